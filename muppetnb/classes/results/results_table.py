"""A table of groups' results as it was read, for a teacher to correct before it is added."""

import re
from collections.abc import Iterable, Mapping
from typing import get_args

from muppetnb.classes.results.columns import (
    ID_HEADING,
    ColumnRole,
    from_headings,
    further_hits,
    is_when_sent,
    role_of,
)
from muppetnb.classes.results.counts import is_figure, is_score, read_name, read_score
from muppetnb.classes.results.table_rows import TableRow, untick_repeats, untick_summaries
from muppetnb.errors import Refusal
from muppetnb.lessons.plan import LessonPlan
from muppetnb.storage.spreadsheets import split_cells
from muppetnb.text import listed, quoted
from muppetnb.work.entries import MAX_NAME

MAX_ROWS, MAX_COLUMNS, MAX_CELL = 500, 50, 1_000

_UNDIVIDED = r"(?:^|[\s,;:])\d{1,3}(?:[\s,;/-]+| (?:in|of|out of) )\d{1,3}$"  # "Sam 4 20", but no date
_ABSENT = re.compile(r".*\babsent\b.*|abs\.?|away|not here|ill|sick|off|n/?a|[-–—]+", re.IGNORECASE)


class ResultsTable:
    """`roles` and the rows' ticks begin as the table suggests. Change them with `choose` and `tick`."""

    def __init__(self, text: str, plan: LessonPlan) -> None:
        self.text, self.plan, self._typed = text, plan, _filled_rows(text)
        self.width = max(len(row.cells) for row in self._typed)
        first = next((row for row in self._typed if row.figures > 1), TableRow(len(text) + 1, []))
        self._heading = self._find_heading(first)
        self._expected_cells = len((self._heading or first).cells) or self.width
        self.headings = self._padded(self._heading.cells if self._heading else [])
        self.roles = from_headings(self.headings, plan)
        if (
            not self._heading
        ):  # a name if there is room for one, the successes, and the tries if they are apart
            usual: list[ColumnRole] = ["name", "successes", "tries"]
            usual = usual[:2] if any(map(is_score, first.cells)) else usual
            if first.cells and len(usual) - len(first.cells) in (0, 1):
                self.roles[: len(first.cells)] = usual[-len(first.cells) :]
        self._ticks: dict[int, bool] = {}
        self._chosen: set[int] = set()
        self._read()

    def choose(self, roles: Mapping[str | int, ColumnRole]) -> None:
        """Say what columns hold. A column goes by its heading, or by its number from 1."""
        for column, role in roles.items():
            if role not in get_args(ColumnRole):
                raise Refusal(f"A column can hold {listed(get_args(ColumnRole), 'or')}, not {quoted(role)}.")
            if column not in [*self.headings, *range(1, self.width + 1)]:
                raise Refusal(f"This table has no column {quoted(column)}.")
            place = self.headings.index(column) if isinstance(column, str) else column - 1
            self.roles[place] = role
            self._chosen.add(place)
        self._read()

    def tick(self, numbers: Iterable[int], counts: bool) -> None:
        """Say whether rows count. They go by their numbers from 1, as in a spreadsheet."""
        for number in numbers:
            if number not in [row.number for row in self.rows]:
                raise Refusal(f"This table has no results in row {quoted(number)}.")
            self._ticks[number] = counts
        self._read()

    @property
    def column_fault(self) -> str:
        """Why no row can be read with these columns, if none can."""
        hits = [cell for row in self._typed for cell in self._cells(row, "successes")]
        worded = [role_of(heading, self.plan) for heading in self.headings]
        if "successes" not in self.roles:
            return "No column is known to hold the successes."
        if not {"tries", "failures"} & set(self.roles) and not any(map(is_score, hits)):
            return "No column is known to hold the tries."
        successes = self.roles.count("successes") - further_hits(self.headings, self.plan)
        twice = max(successes, worded.count("tries"), worded.count("failures")) > 1
        return "Two columns could be the same thing." if twice and not self._chosen else ""

    def insist_on_certainty(self) -> None:
        """For code, where nobody looks at the table before it is added."""
        if fault := self.column_fault:
            raise Refusal(
                f"Nothing was added. {fault} Use the headings Group, Successes and Tries, or say what each "
                'column holds, by heading or number: columns={"Goals": "successes", 3: "tries", 4: "ignore"}.'
            )
        if row := next((row for row in self.rows if row.in_doubt), None):
            way_in = f"Count it with keep=[{row.number}]" if row.score else "Mend it"
            way_out = f"leave it out with skip=[{row.number}]"
            raise Refusal(f"Nothing was added. {row}: {row.remark} {way_in}, or {way_out}.")

    def _find_heading(self, first: TableRow) -> TableRow | None:
        """The first row that names the most columns, or else the last row of words above the figures."""
        words = [row for row in self._typed if not row.figures and len(row.cells) >= min(2, self.width)]
        roles = {row.number: set(from_headings(row.cells, self.plan)) - {"ignore"} for row in words}
        if named := [row for row in words if "successes" in roles[row.number]]:
            return max(named, key=lambda row: len(roles[row.number]))
        above = [row for row in words if row.number < first.number and not _is_absent(row)]
        return above[-1] if above else None

    def _padded(self, cells: list[str]) -> list[str]:
        return cells + [""] * (self.width - len(cells))

    def _cells(self, row: TableRow, role: ColumnRole) -> list[str]:
        return [cell for cell, its in zip(self._padded(row.cells), self.roles, strict=True) if its == role]

    def _read(self) -> None:
        self.rows = [TableRow(row.number, row.cells) for row in self._typed if row is not self._heading]
        if self.column_fault:
            return
        for row in self.rows:
            try:
                self._read_row(row)
            except Refusal as fault:
                row.query(str(fault))
        untick_summaries(self.rows)
        untick_repeats(self.rows, from_a_form=any(map(is_when_sent, self.headings)))
        for row in self.rows:
            if row.number in self._ticks and (row.score or not self._ticks[row.number]):
                row.ticked, row.in_doubt = self._ticks[row.number], False

    def _read_row(self, row: TableRow) -> None:
        cells, heading = row.cells, self._heading
        hits, misses, tries = (self._cells(row, role) for role in ("successes", "failures", "tries"))
        is_above = heading and row.number < heading.number
        is_blank = all(not cell or _ABSENT.fullmatch(cell) for cell in hits + misses)
        untried = _is_absent(row) or not any(cell.strip("0") for cell in tries)
        if any("\n" in cell and re.search(r"\d[,;\t] *\d", cell) for cell in cells):
            raise Refusal('A quotation mark (") here swallows the rows after it. Take it out.')
        if len(cells) == 1 and not is_score(cells[0]) and re.search(_UNDIVIDED, cells[0][-50:]):
            raise Refusal("It needs commas or tabs between the name, the successes and the tries.")
        if heading and cells == heading.cells:
            row.leave_out("It repeats the headings.")
        elif is_above and row.figures < 2:
            row.leave_out("It is a title.")
        elif (len(cells) == 1 and not row.figures) or (is_blank and untried):
            row.leave_out("It has no results.")
        else:
            row.name = read_name(" ".join(self._cells(row, "name")))
            row.score, row.ticked = read_score(hits, misses, tries), True
            row.known_as = dict(zip(self.headings, cells, strict=False)).get(ID_HEADING, "")[:MAX_NAME]
            beyond = set(range(self._expected_cells, len(cells))) - self._chosen
            if is_above:
                row.query("It stands above the headings. Is it a group?")
            elif not heading and role_of(row.name, self.plan) == "successes":
                row.query("It is named like a column. Is the table on its side?")
            elif any(is_figure(cells[place]) for place in beyond):
                row.query(f"It has {len(cells)} cells, more than the table has columns. Is it read rightly?")


def _filled_rows(text: str) -> list[TableRow]:
    rows = []
    for number, cells in enumerate(split_cells(text), 1):
        if any(len(cell) > MAX_CELL for cell in cells):
            raise Refusal(f"Row {number} has a cell of over {MAX_CELL:,} characters. Is a quote left open?")
        if filled := [place for place, cell in enumerate(cells, 1) if cell]:
            rows.append(TableRow(number, cells[: filled[-1]]))
    if not rows:
        raise Refusal("There are no results here.")
    if len(rows) > MAX_ROWS + 1 or any(len(row.cells) > MAX_COLUMNS for row in rows):
        raise Refusal(f"This table is too big: the limit is {MAX_ROWS} rows and {MAX_COLUMNS} columns.")
    margin = min(next(place for place, cell in enumerate(row.cells) if cell) for row in rows)
    return [TableRow(row.number, row.cells[margin:]) for row in rows]


def _is_absent(row: TableRow) -> bool:
    return any(map(_ABSENT.fullmatch, row.cells))
