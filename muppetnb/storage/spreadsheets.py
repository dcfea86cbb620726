"""Rows on their way to a spreadsheet, which must take nobody's text for a formula."""

import csv
import io
import os
from collections.abc import Iterable, Mapping, Sequence

from muppetnb.storage.files import write_atomically

FORMULA_STARTS = tuple("=+-@\t\r")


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
    write_atomically(path, to_csv(rows).decode())


def looks_like_formula(text: str) -> bool:
    return text.lstrip("' ").startswith(FORMULA_STARTS)


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and looks_like_formula(cell) else cell
