"""What a teacher pastes and uploads, sorted into hand-ins and tables."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from muppetnb.classes.results.counts import count_figures
from muppetnb.errors import Refusal
from muppetnb.language import N_, tr
from muppetnb.storage import codes
from muppetnb.storage.files import read_bytes
from muppetnb.storage.spreadsheets import ZIP_START, xlsx_sheets
from muppetnb.text import listed, quoted
from muppetnb.work import hand_in
from muppetnb.work.work import Work

MAX_CODES = 500
MAX_UPLOAD_BYTES = 5_000_000

_FILE_NAME = re.compile(r"[^\n]{1,500}\.(?:xlsx?|ods|[ct]sv|txt|json)", re.I)


class Note(NamedTuple):
    text: str
    refused: bool = False
    """It tells of something that was offered and not added."""


class Report(list[Note]):
    """A note on everything that was done or left undone."""

    @property
    def refusals(self) -> list[str]:
        return [note.text for note in self if note.refused]

    def __repr__(self) -> str:
        return "\n".join(note.text for note in self)


def is_file_name(text: object) -> bool:
    return isinstance(text, str) and bool(_FILE_NAME.fullmatch(text))


def text_of(source: object, sheet: str | None) -> str:
    """Text is itself, unless it is the name of a file."""
    if isinstance(source, str) and not is_file_name(source):
        return _coded(source, tr("This text"))
    return one_sheet(with_results(sheets_of(source)), sheet)


def one_sheet(sheets: Mapping[str, str], title: str | None) -> str:
    """The text of the sheet with this title, or of the only one."""
    if title is None and len(sheets) == 1:
        (title,) = sheets
    if title is None or title not in sheets:
        choices = listed((f"sheet={each!r}" for each in sheets), "or")
        raise Refusal(
            tr("Which of the sheets is it? Paste its cells, or from code say {choices}.", choices=choices)
        )
    return sheets[title]


def sheets_of(file: object) -> dict[str, str]:
    if not isinstance(file, str | os.PathLike):
        raise Refusal(f"Give text, or the name of a file, not {quoted(file)}.")
    return texts_in(read_bytes(file, MAX_UPLOAD_BYTES, Refusal), Path(file).name)


def texts_in(content: bytes, name: str) -> dict[str, str]:
    """A spreadsheet's sheets by their titles, or any other file's text. A hand-in's is its code."""
    import charset_normalizer  # pupils never need it

    if len(content) > MAX_UPLOAD_BYTES:
        raise Refusal(tr("{file} is too big: the limit is {most:,} bytes.", file=name, most=MAX_UPLOAD_BYTES))
    if content.startswith(ZIP_START):
        return xlsx_sheets(content) or {"": ""}
    readings = charset_normalizer.from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"])
    # Other text is hardly ever valid UTF-8, but UTF-8 may look the more usual when it is read as other text.
    text = next((each for each in readings if "utf_8" in each.could_be_from_charset), readings.best())
    if text is None:
        raise Refusal(
            tr("{file} is neither .xlsx nor text. Save it as .xlsx, or paste its cells.", file=name)
        )
    return {"": _coded(str(text), name)}


def with_results(sheets: dict[str, str]) -> dict[str, str]:
    """The sheets that hold more than notes, or all of them if none does."""
    filled = {title: text for title, text in sheets.items() if has_codes(text) or count_figures(_cells(text))}
    return filled or sheets


def has_codes(text: str) -> bool:
    if len(text) > codes.MAX_CODE_LENGTH:
        raise Refusal(tr("This is too long: the limit is {most:,} characters.", most=codes.MAX_CODE_LENGTH))
    return bool(codes.find_codes(text))


def works_in(text: str) -> tuple[list[Work], Report]:
    """The work in every good code, and a note on whatever else looks like results."""
    found, works, report = codes.find_codes(text), [], Report()
    if len(found) > MAX_CODES:
        raise Refusal(tr("There are too many codes here: the limit is {most}.", most=MAX_CODES))
    if any(count_figures(_cells(line)) > 1 for line in text.splitlines() if not codes.find_codes(line)):
        report.append(
            Note(tr("Only the codes were read. Paste the rows of numbers on their own."), refused=True)
        )
    if stray := _headless_code(text, found):
        report.append(
            Note(tr("A code has lost its beginning. Look for {start}", start=stray[:20]), refused=True)
        )
    for number, code in enumerate(found, 1):
        try:
            works.append(hand_in.from_code(code))
        except Refusal as fault:
            message = N_("Code {number} of {count} was not added. {fault}")
            report.append(Note(tr(message, number=number, count=len(found), fault=fault), refused=True))
    return works, report


def _coded(text: str, source: str) -> str:
    return hand_in.to_code(hand_in.from_json(text, source)) if text.lstrip().startswith("{") else text


def _cells(text: str) -> list[str]:
    return [cell.strip() for cell in re.split(r"[\t\n;,]", text)]


def _headless_code(text: str, codes_found: Sequence[str]) -> str:
    """The first long string of a code's letters that is part of no code."""
    whole, place = "".join(codes_found), 0
    for letters in re.findall(r"[A-Za-z0-9+/]{60,}", text):
        if (place := whole.find(letters, place)) < 0:
            return str(letters)
    return ""
