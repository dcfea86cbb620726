"""Tables of group results, as people paste, save and open them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from muppetnb.errors import Refusal
from muppetnb.lessons.entries import MAX_COUNT, MAX_NAME
from muppetnb.lessons.reading import Unclear, read
from muppetnb.lessons.stations import Score
from muppetnb.text import listed, quoted

MAX_TABLE_LENGTH = 500_000
MAX_GROUPS = 500
HEADINGS = {
    "group": "group groups name names team pupil student pair table",
    "successes": "successes success successful hits hit wins won worked pool",
    "tries": "tries trials goes attempts total jumps spins rolls turns games",
    "failures": "failures failure fails failed unsuccessful misses missed losses lost not",
}
LAYOUT = "Use the headings Group, Successes and Tries."

_FORMULA_STARTS = "=+-@\t\r"
_TOTAL = r"(?:grand |whole |class |sub-?)?(?:totals?(?: \(.*)?|sum|all|overall|altogether|everyone|class)\W*"
_AVERAGE = r"(?:class )?(?:average|mean|median)\W*"


class Row(NamedTuple):
    name: str
    score: Score


class _Line(NamedTuple):
    number: int
    cells: list[str]

    @property
    def figures(self) -> int:
        return sum(bool(re.fullmatch(r"-?\d[\d.,' ]*%?", cell)) for cell in self.cells)

    def cell(self, place: int) -> str:
        return "".join(self.cells[place : place + 1])

    def __str__(self) -> str:
        return f"Row {self.number} ({quoted(' | '.join(filter(None, self.cells)))})"


def make_row(name: str, successes: str, tries: str) -> Row:
    return _checked(name, _count(successes, "successes"), _count(tries, "tries"))


def read_table(text: str) -> tuple[list[Row], list[str]]:
    """The rows, and a remark on each line left out. One bad row refuses the table, with a ValueError."""
    lines = _lines(text)
    heading = next((line for line in lines if _columns(line)), None)
    if heading:
        titles, body = lines[: lines.index(heading)], lines[lines.index(heading) + 1 :]
        columns = _columns(heading)
    else:
        first = next((place for place, line in enumerate(lines) if not _is_title(line)), len(lines))
        titles, body = lines[:first], lines[first:]
        columns = _guessed_columns(body)
    if stray := next((line for line in titles if line.figures > 1), None):
        raise Refusal(f"{stray} stands above the headings. Move it under them, or delete it.")
    rows: list[Row] = []
    remarks = [f"{line} was read as a title." for line in titles]
    if not heading:
        remarks.append(f"There were no headings, so the columns were read as {listed(columns)}.")
    for line in body:
        if heading and _columns(line) == columns:
            remarks.append(f"{line} repeats the headings.")
            continue
        if re.fullmatch(_AVERAGE, line.cell(columns.get("group", 0)).lower()):
            remarks.append(f"{line} is an average, so it is not counted.")
            continue
        try:
            row = _row(line, columns, width=len(heading.cells) if heading else max(columns.values()) + 1)
            if _is_the_total(row, rows):
                remarks.append(f"{line} is the total, so it is not counted again.")
            elif line is body[-1] and len(rows) > 1 and row.score == _added_up(rows):
                raise Refusal(
                    "it is the sum of the rows above. Name it Total, or if it is a group, move it up."
                )
            else:
                rows.append(row)
        except ValueError as fault:
            raise Refusal(f"{line}: {fault}") from None
    if not rows:
        raise Refusal(f"There are no results here. {LAYOUT}")
    return rows, remarks


def has_results(text: str) -> bool:
    return any(line.figures > 1 for line in _lines(text))


def to_csv(rows: Iterable[Row]) -> str:
    """For a spreadsheet, which must take no name for a formula. The mark in front tells it the encoding."""
    file = io.StringIO()
    table = csv.writer(file)
    table.writerow(["Group", "Successes", "Tries"])
    table.writerows(["'" * _looks_like_formula(name) + name, *score] for name, score in rows)
    return "\ufeff" + file.getvalue()


def same_name(one: str, other: str) -> bool:
    return bool(one) and one.casefold() == other.casefold()


def tidy_name(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))


def _looks_like_formula(name: str) -> bool:
    return name.lstrip("' ").startswith(tuple(_FORMULA_STARTS))


def _lines(text: str) -> list[_Line]:
    """The lines that are not blank, split at whichever separator finds the most numbers."""
    if len(text) > MAX_TABLE_LENGTH:
        raise Refusal(f"This table is too long: the limit is {MAX_TABLE_LENGTH:,} characters.")
    splits = [_split(text.removeprefix("\ufeff"), separator) for separator in "\t;,"]
    return max(splits, key=lambda lines: sum(2 * bool(_columns(line)) + (line.figures > 1) for line in lines))


def _split(text: str, separator: str) -> list[_Line]:
    rows = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    lines = []
    try:
        for number, cells in enumerate(rows, 1):
            tidied = [cell.strip() for cell in cells]
            while tidied and not tidied[-1]:
                tidied.pop()
            lines += [_Line(number, tidied)] if tidied else []
            if len(lines) > 2 * MAX_GROUPS:
                raise Refusal(f"This table has too many rows: the limit is {MAX_GROUPS} groups.")
    except csv.Error as error:
        raise Refusal(f"Row {rows.line_num} can't be read: {error}.") from None
    return lines


def _meaning(cell: str) -> str | None:
    if re.search(r"%|\d|\b(?:rate|share|percent\w*)\b", cell.lower()):
        return None
    words = set(
        re.findall(r"[a-z]+", unicodedata.normalize("NFKD", cell).encode("ascii", "ignore").decode().lower())
    )
    for column in ("failures", "successes", "tries", "group"):  # as in "not worked" and "total successes"
        if words & set(HEADINGS[column].split()):
            return column
    return None


def _columns(line: _Line) -> dict[str, int]:
    """Where each column is, if this line holds the headings."""
    meanings = [_meaning(cell) for cell in line.cells]
    if "successes" not in meanings or not {"tries", "failures"} & set(meanings):
        return {}
    if twice := next((name for name in ("successes", "tries", "failures") if meanings.count(name) > 1), None):
        raise Refusal(f"{line} has two columns that could be the {twice}. {LAYOUT}")
    if "group" not in meanings and meanings[0] is None:
        meanings[0] = "group"
    return {name: meanings.index(name) for name in HEADINGS if name in meanings}


def _is_title(line: _Line) -> bool:
    return sum(map(bool, line.cells)) == 1 and not re.search(
        r"^[\d\s]+$|\d\D+\d+$", "".join(line.cells)[-100:]
    )


def _guessed_columns(body: Sequence[_Line]) -> dict[str, int]:
    """With no headings: the name if there is one, the successes, and the tries."""
    if not body:
        return {}
    first = body[0]
    if len(first.cells) > 1 and not first.figures:
        raise Refusal(f"{first} has no numbers, and I don't know those headings. {LAYOUT}")
    if len(first.cells) not in (2, 3):
        raise Refusal(f"{first} needs a name, the successes and the tries, with commas or tabs between.")
    return {name: place for place, name in enumerate(["group", "successes", "tries"][-len(first.cells) :])}


def _row(line: _Line, columns: dict[str, int], width: int) -> Row:
    if len(line.cells) > width:
        raise Refusal(f"it has {len(line.cells)} cells, and the table has {width} columns.")
    if any("\n" in cell and re.search(r"\d[,;\t] *\d", cell) for cell in line.cells):
        raise Refusal('a quotation mark (") here swallows the rows after it. Take it out.')
    cells = {name: line.cell(place) for name, place in columns.items()}
    name = cells.pop("group", "")
    counts = {column: _count(cell, column) for column, cell in cells.items()}
    tries = counts["successes"] + counts.get("failures", 0)
    if "failures" in counts and counts.setdefault("tries", tries) != tries:
        raise Refusal("its successes and failures don't add up to its tries.")
    unguarded = name[1:] if name.startswith("'") and _looks_like_formula(name) else name
    return _checked(unguarded, counts["successes"], counts["tries"])


def _count(cell: str, column: str) -> int:
    if not cell.strip():
        raise Refusal(f"the number of {column} is missing.")
    try:
        return int(read(cell, "count").value)
    except Unclear:
        raise Refusal(f"the {column} must be a whole number from 0 up, not {quoted(cell)}.") from None


def _checked(name: str, successes: int, tries: int) -> Row:
    if successes > tries:
        raise Refusal(f"there can't be {successes:,} successes in {tries:,} tries.")
    if tries > MAX_COUNT:
        raise Refusal(f"there can be {MAX_COUNT:,} tries at most.")
    if len(name := tidy_name(name)) > MAX_NAME:
        raise Refusal(f"a name can have {MAX_NAME} letters at most.")
    return Row(name, Score(successes, tries))


def _added_up(rows: Sequence[Row]) -> Score:
    return Score(sum(row.score.hits for row in rows), sum(row.score.tries for row in rows))


def _is_the_total(row: Row, above: Sequence[Row]) -> bool:
    total = _added_up(above)
    if re.fullmatch(_TOTAL, row.name.lower()):
        if not any(row.score == _added_up(above[first:]) for first in range(len(above))):  # or a subtotal
            raise Refusal(f"the rows above add up to {total.hits:,} in {total.tries:,}. Mend or delete it.")
        return True
    if not row.name and row.score == total and len(above) > 1 and all(other.name for other in above):
        return True
    if any(same_name(row.name, other.name) for other in above):
        raise Refusal("an earlier row has the same name. Rename one of them, or add them up.")
    return False
