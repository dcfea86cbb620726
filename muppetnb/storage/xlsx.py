"""Sheets as an .xlsx file, in which text is never a formula, a date or a number."""

import io
import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from muppetnb.storage.spreadsheets import looks_like_formula

NARROWEST, WIDEST = 13, 60

# XML can't hold most control characters. The format writes them as _x0007_, so such text is escaped too.
_ESCAPED = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


class XlsxSheet(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[object]]
    number_format: str = "General"


def to_xlsx(sheets: Sequence[XlsxSheet]) -> bytes:
    """The headings and the first column stay in view, and each column has a filter."""
    import openpyxl  # slow to import, and pupils never need it
    from openpyxl.styles import Alignment, Font, NamedStyle, PatternFill
    from openpyxl.utils import get_column_letter

    book, wrapped = openpyxl.Workbook(write_only=True), Alignment(vertical="top", wrap_text=True)
    plain, bold = Font(name="Calibri", size=11), Font(name="Calibri", size=11, bold=True, color="FFFFFF")
    fill = PatternFill("solid", fgColor="5B3CC4")
    book.add_named_style(NamedStyle("heading", bold, fill, alignment=wrapped, number_format="@"))
    book.add_named_style(NamedStyle("words", plain, alignment=wrapped, number_format="@"))
    for title, headings, rows, number_format in sheets:
        figures = NamedStyle(title, plain, alignment=Alignment("center", "top"), number_format=number_format)
        book.add_named_style(figures)
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "B2"
        sheet.auto_filter.ref = f"A1:{get_column_letter(len(headings))}{len(rows) + 1}"
        for number, column in enumerate(zip_longest([""] * len(headings), *rows), 1):
            longest = max(len(cell) for cell in column if isinstance(cell, str))
            sheet.column_dimensions[get_column_letter(number)].width = min(
                max(longest + 2, NARROWEST), WIDEST
            )
        sheet.append([_cell(sheet, heading, "heading") for heading in headings])
        for row in rows:
            sheet.append([_cell(sheet, each, "words" if isinstance(each, str) else title) for each in row])
    book.save(file := io.BytesIO())
    return file.getvalue()


def _cell(sheet: Any, value: Any, style: str) -> object:
    from openpyxl.cell import WriteOnlyCell

    if value is None or value == "":
        return None
    is_text = isinstance(value, str)
    cell = WriteOnlyCell(sheet, _ESCAPED.sub(lambda c: f"_x{ord(c[0]):04X}_", value) if is_text else value)
    cell.style = style
    if is_text:
        cell.data_type = "s"
        if looks_like_formula(value):
            cell.quotePrefix = True
    return cell
