"""Rows on their way from a spreadsheet, and to one, which must take nobody's text for a formula."""

import csv
import io
import os
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from muppetnb.errors import Refusal
from muppetnb.language import N_, tr
from muppetnb.storage.files import write_atomically

FORMULA_STARTS = tuple("=+-@\t\r")
ZIP_START = b"PK\x03\x04"
MAX_TEXT = 500_000
MAX_UNPACKED_BYTES = 20_000_000
MAX_CELLS = 2_000_000

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_CONVERTED = re.compile(rf"true|false|#.*|(?=.*\d)(?:[\d\s.,:/()%$£€e+-]|[ap]m|{_MONTH})+", re.I)
_CONTROL_PICTURES = {code: 0x2400 + code for code in range(32) if chr(code) not in "\t\n\r"}


class Verbatim(str):
    """Somebody's own words. In CSV, 1/2 and 007 get a ' in front, or they would open as a date and as 7."""


def to_csv(rows: Iterable[Mapping[str, object]], headings: Sequence[str] = ()) -> bytes:
    """UTF-8, with the mark in front that tells Excel so. The headings are by default every key.

    >>> to_csv([{"name": "=1+1", "gain": -2}]).decode("utf-8-sig").split()
    ['name,gain', "'=1+1,-2"]
    """
    rows = list(rows)
    headings = headings or list(dict.fromkeys(key for row in rows for key in row))
    file = io.StringIO()
    table = csv.writer(file)
    table.writerow(map(_as_text, headings))
    table.writerows([_as_text(row.get(heading)) for heading in headings] for row in rows)
    return file.getvalue().encode("utf-8-sig")


def save_csv(rows: Iterable[Mapping[str, object]], path: str | os.PathLike[str]) -> None:
    """Write the `rows()` of a sample, a game or a tournament to a file for a spreadsheet, pandas or CODAP."""
    write_atomically(path, to_csv(rows))


def split_cells(text: str) -> list[list[str]]:
    """Pasted cells or CSV, split at tabs, semicolons or commas: the first that divides the most rows.

    >>> split_cells("Ann, Bo;0,4\\n'=Kim; 8")
    [['Ann, Bo', '0,4'], ['=Kim', '8']]
    """
    if len(text) > MAX_TEXT:
        raise Refusal(tr("This table is too long: the limit is {limit:,} characters.", limit=MAX_TEXT))
    splits = [_split(text.removeprefix("\ufeff"), separator) for separator in "\t;,"]
    return max(splits, key=lambda rows: sum(len(row) > 1 for row in rows))


def xlsx_sheets(content: bytes) -> dict[str, str]:
    """Each visible sheet that has anything in it, as the text that copying its cells would give."""
    import openpyxl  # slow to import, and pupils never need it

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).filelist) > MAX_UNPACKED_BYTES:
            raise Refusal(
                tr("This file unpacks to more than the limit of {limit:,} bytes.", limit=MAX_UNPACKED_BYTES)
            )
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it passes over
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            texts = {each.title: _copied(each) for each in book.worksheets if each.sheet_state == "visible"}
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise
        raise Refusal(
            tr("This file is damaged, or is not .xlsx. Save it as .xlsx, or paste its cells.")
        ) from error
    return {title: text for title, text in texts.items() if text.strip()}


def looks_like_formula(text: str) -> bool:
    return text.lstrip("' ").startswith(FORMULA_STARTS)


def _as_text(cell: object) -> object:
    if isinstance(cell, Verbatim):
        cell = cell.translate(_CONTROL_PICTURES)
        if len(cell) < 40 and _CONVERTED.fullmatch(cell.strip()):
            return f"'{cell}"
    return f"'{cell}" if isinstance(cell, str) and looks_like_formula(cell) and cell != "-" else cell


def _as_typed(cell: str) -> str:
    return (cell[1:] if cell.startswith("'") and looks_like_formula(cell) else cell).strip()


def _split(text: str, separator: str) -> list[list[str]]:
    rows = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        return [[_as_typed(cell.strip()) for cell in row] for row in rows]
    except csv.Error as error:
        raise Refusal(
            tr("Row {number} can't be read: {reason}.", number=rows.line_num, reason=error)
        ) from None


def _copied(sheet: Any) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(_values(sheet))
    return text.getvalue().rstrip()


def _values(sheet: Any) -> Iterator[Sequence[object]]:
    sheet.reset_dimensions()  # some programs state too small a size
    cells = 0
    for row in sheet.iter_rows(values_only=True):
        if (cells := cells + max(1, len(row))) > MAX_CELLS:
            message = N_("The sheet {title} is too big: the limit is {limit:,} cells.")
            raise Refusal(tr(message, title=sheet.title, limit=MAX_CELLS))
        yield row
