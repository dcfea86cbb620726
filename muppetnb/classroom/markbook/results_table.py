"""A table of groups' results as it was read, for a teacher to correct before it is added."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, get_args

from muppetnb.classroom.entries import MAX_NAME
from muppetnb.classroom.lesson_plan import LessonPlan
from muppetnb.classroom.markbook import columns
from muppetnb.classroom.markbook.columns import ID_HEADING, Role
from muppetnb.classroom.markbook.counts import is_figure, is_score, read_name, read_score
from muppetnb.classroom.markbook.table_rows import TableLine, untick_repeats, untick_summaries
from muppetnb.errors import Refusal
from muppetnb.storage.spreadsheets import split_cells
from muppetnb.text import listed, quoted

MAX_ROWS = 500
MAX_COLUMNS = 50
MAX_CELL = 1_000

_UNDIVIDED = r"(?:^|[\s,;])\d{1,3}[\s,;/]+\d{1,3}$"  # "Sam 4 20", but no date
_ABSENT = r"absent|abs\.?|away|ill|sick|off|n/?a|[-–—]+"


class _Row(NamedTuple):
    number: int
    cells: list[str]

    @property
    def figures(self) -> int:
        return sum(is_figure(cell) + is_score(cell) for cell in self.cells)


class ResultsTable:
    """`roles` and the lines' ticks begin as the table suggests. Change them with `choose` and `tick`."""

    def __init__(self, text: str, plan: LessonPlan) -> None:
        self.text, self.plan, self._rows = text, plan, _filled_rows(text)
        self.width = max(len(row.cells) for row in self._rows)
        self._first = next((row for row in self._rows if row.figures > 1), None)
        self._heading = self._find_heading()
        self._ticks: dict[int, bool] = {}
        self._chosen: set[int] = set()
        self.headings = _padded(self._heading.cells if self._heading else [], self.width)
        self.roles, self.doubt = self._suggested_columns()
        self.lines = self._read()

    def choose(self, roles: Mapping[str | int, Role]) -> None:
        """Say what columns hold. A column goes by its heading, or by its number from 1."""
        for column, role in roles.items():
            if role not in get_args(Role):
                raise Refusal(f"A column can hold {listed(get_args(Role), 'or')}, not {quoted(role)}.")
            if column not in [*self.headings, *range(1, self.width + 1)]:
                raise Refusal(f"This table has no column {quoted(column)}.")
            place = self.headings.index(column) if isinstance(column, str) else column - 1
            self.roles[place] = role
            self._chosen.add(place)
        self.doubt, self.lines = "", self._read()

    def tick(self, numbers: Iterable[int], counts: bool) -> None:
        """Say whether rows count. They go by their numbers from 1, as in a spreadsheet."""
        for number in numbers:
            if number not in [line.number for line in self.lines]:
                raise Refusal(f"This table has no results in row {quoted(number)}.")
            self._ticks[number] = counts
        self.lines = self._read()

    @property
    def column_fault(self) -> str:
        """Why no row can be read with these columns, if none can."""
        hits = [cell for row in self._rows for cell in self._cells(row.cells, "successes")]
        if "successes" not in self.roles:
            return "No column is known to hold the successes."
        if not {"tries", "failures"} & set(self.roles) and not any(map(is_score, hits)):
            return "No column is known to hold the tries."
        return self.doubt

    def insist_on_certainty(self) -> None:
        """For code, where nobody looks at the table before it is added."""
        if fault := self.column_fault:
            raise Refusal(
                f"Nothing was added. {fault} Use the headings Group, Successes and Tries, or say what each "
                'column holds, by heading or number: columns={"Goals": "successes", 3: "tries", 4: "ignore"}.'
            )
        if line := next((line for line in self.lines if line.in_doubt), None):
            way_in = f"Count it with keep=[{line.number}]" if line.score else "Mend it"
            raise Refusal(
                f"Nothing was added. {line}: {line.remark} "
                f"{way_in}, or leave it out with skip=[{line.number}]."
            )

    def _find_heading(self) -> _Row | None:
        """The first row that names the most columns, or else the last row of words above the figures."""
        words = [
            row for row in self._rows if not row.figures and sum(map(bool, row.cells)) >= min(2, self.width)
        ]
        roles = {
            row.number: set(columns.from_headings(row.cells, self.plan).roles) - {"ignore"} for row in words
        }
        if named := [row for row in words if "successes" in roles[row.number]]:
            return max(named, key=lambda row: len(roles[row.number]))
        above = [row for row in words if not self._first or row.number < self._first.number]
        return next((row for row in reversed(above) if not any(map(_is_absent, row.cells))), None)

    def _suggested_columns(self) -> columns.Columns:
        if not self._heading:
            first = self._first.cells if self._first else []
            roles = columns.without_headings(first, any(map(is_score, first)))
            return columns.Columns((roles + ["ignore"] * self.width)[: self.width])
        roles, doubt = columns.from_headings(self.headings, self.plan)
        body = [_padded(row.cells, self.width) for row in self._rows if row.figures > 1]
        if not any(any(self._cells(cells, "name", roles)) for cells in body):
            for place, heading in enumerate(self.headings):  # whatever stands before the counts names the row
                if roles[place] not in ("name", "ignore"):
                    break
                if columns.may_name_rows(heading) and any(cells[place] for cells in body):
                    roles[place] = "name"
        return columns.Columns(roles, doubt)

    def _cells(self, cells: Sequence[str], role: Role, roles: Sequence[Role] = ()) -> list[str]:
        pairs = zip(_padded(cells, self.width), roles or self.roles, strict=True)
        return [cell for cell, its in pairs if its == role]

    def _read(self) -> list[TableLine]:
        lines = [TableLine(*row) for row in self._rows if row is not self._heading]
        if self.column_fault:
            return lines
        for line in lines:
            try:
                self._read_line(line)
            except Refusal as fault:
                line.remark, line.in_doubt = str(fault), True
        untick_summaries(lines)
        untick_repeats(lines, from_a_form=any(map(columns.is_when_sent, self.headings)))
        for line in lines:
            if line.number in self._ticks and (line.score or not self._ticks[line.number]):
                line.ticked, line.in_doubt = self._ticks[line.number], False
        return lines

    def _read_line(self, line: TableLine) -> None:
        cells, heading = line.cells, self._heading
        counts = [self._cells(cells, role) for role in ("successes", "failures", "tries")]
        is_above = heading and line.number < heading.number
        if any("\n" in cell and re.search(r"\d[,;\t] *\d", cell) for cell in cells):
            raise Refusal('A quotation mark (") here swallows the rows after it. Take it out.')
        if heading and cells == heading.cells:
            line.remark = "It repeats the headings."
        elif len(cells) == 1 and not is_score(cells[0]) and re.search(_UNDIVIDED, cells[0][-50:]):
            raise Refusal("It needs commas or tabs between the name, the successes and the tries.")
        elif is_above and _Row(line.number, cells).figures < 2:
            line.remark = "It is a title."
        elif (len(cells) == 1 and not is_figure(cells[0])) or _has_no_results(cells, *counts):
            line.remark = "It has no results."
        else:
            line.name = read_name(" ".join(self._cells(cells, "name")))
            line.score, line.ticked = read_score(*counts), True
            if ID_HEADING in self.headings:
                line.known_as = _padded(cells, self.width)[self.headings.index(ID_HEADING)][:MAX_NAME]
            if is_above:
                line.query("It stands above the headings. Is it a group?")
            elif self._spills_over(cells):
                line.query(f"It has {len(cells)} cells, more than the table has columns. Is it read rightly?")

    def _spills_over(self, cells: Sequence[str]) -> bool:
        model = self._heading or self._first
        beyond = range(len(model.cells) if model else self.width, len(cells))
        return any(is_figure(cells[place]) and place not in self._chosen for place in beyond)


def _filled_rows(text: str) -> list[_Row]:
    rows = []
    for number, cells in enumerate(split_cells(text), 1):
        if any(len(cell) > MAX_CELL for cell in cells):
            raise Refusal(
                f"Row {number} has a cell of over {MAX_CELL:,} characters. Is a quotation mark left open?"
            )
        if filled := [place for place, cell in enumerate(cells, 1) if cell]:
            rows.append(_Row(number, cells[: filled[-1]]))
    if not rows:
        raise Refusal("There are no results here.")
    if len(rows) > MAX_ROWS + 1 or any(len(row.cells) > MAX_COLUMNS for row in rows):
        raise Refusal(f"This table is too big: the limit is {MAX_ROWS} rows and {MAX_COLUMNS} columns.")
    margin = min(next(place for place, cell in enumerate(row.cells) if cell) for row in rows)
    return [_Row(number, cells[margin:]) for number, cells in rows]


def _padded(cells: Sequence[str], width: int) -> list[str]:
    return [*cells, *[""] * (width - len(cells))]


def _is_absent(cell: str) -> bool:
    return bool(re.fullmatch(_ABSENT, cell.lower()))


def _has_no_results(cells: list[str], successes: list[str], failures: list[str], tries: list[str]) -> bool:
    """A sheet may have the tries filled in beforehand, or add up an empty row to 0."""
    if not all(not cell or _is_absent(cell) for cell in successes + failures):
        return False
    return any(map(_is_absent, cells)) or not any(cell.strip("0") for cell in tries)
