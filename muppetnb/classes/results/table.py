"""A table as it was read: a role for each column and a tick for each row, for a teacher to correct."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from muppetnb.errors import Refusal
from muppetnb.language import N_, tr
from muppetnb.text import listed, quoted

MAX_ROWS, MAX_COLUMNS, MAX_CELL = 500, 50, 1_000
OPEN_QUOTE = N_('A quotation mark (") here swallows the rows after it. Take it out.')

_KEEP_OR_SKIP = N_("Count it with keep=[{number}], or leave it out with skip=[{number}].")
_MEND_OR_SKIP = N_("Mend it, or leave it out with skip=[{number}].")

Columns = Mapping[str | int, str]
"""The roles of columns, each of which goes by its heading or by its number from 1."""


@dataclass
class TableRow:
    number: int
    cells: list[str]
    read_as: str = ""
    """What it holds, in words. A row without this can't be ticked."""
    ticked: bool = False
    remark: str = ""
    in_doubt: bool = False
    """Somebody has to say whether it counts."""

    def leave_out(self, reason: str) -> None:
        self.ticked, self.in_doubt, self.remark = False, False, reason

    def query(self, question: str, ticked: bool = False) -> None:
        self.ticked, self.in_doubt, self.remark = ticked, True, question

    def __str__(self) -> str:
        return tr(
            "Row {number} ({cells})", number=self.number, cells=quoted(" | ".join(filter(None, self.cells)))
        )


RowT = TypeVar("RowT", bound=TableRow)


class Table(ABC, Generic[RowT]):
    """`roles` and the rows' ticks begin as the table suggests. Change them with `choose` and `tick`."""

    ROLES: ClassVar[Mapping[str, str]]
    """Each role that a column can have, with its label."""

    def __init__(self, text: str, cells: Iterable[list[str]], row_type: type[RowT]) -> None:
        self.text, self._row_type = text, row_type
        self._typed = [row_type(*each) for each in _filled_rows(cells)]
        self.width = max((len(row.cells) for row in self._typed), default=0)
        self.roles = ["ignore"] * self.width
        self._heading: RowT | None = None
        self._ticks: dict[int, bool] = {}
        self._chosen: set[int] = set()

    @property
    def headings(self) -> list[str]:
        return self.padded(self._heading)

    @property
    @abstractmethod
    def column_fault(self) -> str:
        """Why no row can be read with these columns, if none can."""

    @property
    @abstractmethod
    def summary(self) -> str:
        """A sentence on what the ticked rows come to."""

    def padded(self, row: TableRow | None) -> list[str]:
        """The row's cells, one for every column."""
        return [*(row.cells if row else []), *[""] * self.width][: self.width]

    def choose(self, roles: Columns) -> None:
        """Say what columns hold."""
        for column, role in roles.items():
            if role not in self.ROLES:
                raise Refusal(f"A column can hold {listed(self.ROLES, 'or')}, not {quoted(role)}.")
            if column not in [*self.headings, *range(1, self.width + 1)]:
                raise Refusal(f"This table has no column {quoted(column)}.")
            place = self.headings.index(column) if isinstance(column, str) else column - 1
            self.roles[place] = role
            self._chosen.add(place)
        self._read()

    def tick(self, numbers: Iterable[int], counts: bool) -> None:
        """Say whether rows count. They go by their numbers from 1, as in a spreadsheet."""
        for number in numbers:
            if number not in [row.number for row in (self.rows if counts else self._typed)]:
                raise Refusal(f"This table has nothing to count in row {quoted(number)}.")
            self._ticks[number] = counts
        self._read()

    def settle(self, columns: Columns | None, skip: Iterable[int], keep: Iterable[int]) -> None:
        """Take the corrections that code gives, and refuse the table if a doubt remains."""
        self.choose(columns or {})
        self.tick(skip, counts=False)
        self.tick(keep, counts=True)
        self.insist_on_certainty()

    def insist_on_certainty(self) -> None:
        """Refuse a table with any doubt. For code, where nobody looks at it before it is added."""
        doubts = [self._column_advice()]
        if row := next((row for row in self.rows if row.in_doubt), None):
            advice = _KEEP_OR_SKIP if row.read_as else _MEND_OR_SKIP
            doubts.append(f"{row}: {row.remark} {tr(advice, number=row.number)}")
        if any(doubts):
            raise Refusal(" ".join([tr("Nothing was added."), *filter(None, doubts)]))

    @abstractmethod
    def _column_advice(self) -> str:
        """What code has to say about the columns, if anything."""

    @abstractmethod
    def _read_row(self, row: RowT) -> None:
        """Tick the row, leave it out or query it. A Refusal is a query."""

    @abstractmethod
    def _compare_rows(self) -> None:
        """Leave out or query the rows that stand out beside the others, such as totals and repeats."""

    def _cells(self, row: TableRow, role: str) -> list[str]:
        return [cell for cell, its in zip(self.padded(row), self.roles, strict=True) if its == role]

    def _is_above_heading(self, row: TableRow) -> bool:
        return self._heading is not None and row.number < self._heading.number

    def _read(self) -> None:
        self.rows = [self._row_type(row.number, row.cells) for row in self._typed if row is not self._heading]
        if self.column_fault:
            return
        for row in self.rows:
            try:
                if self._heading and row.cells == self._heading.cells:
                    row.leave_out(tr("It repeats the headings."))
                else:
                    self._read_row(row)
            except Refusal as fault:
                row.query(str(fault))
        self._compare_rows()
        for row in self.rows:
            if row.number in self._ticks and (row.read_as or not self._ticks[row.number]):
                row.ticked, row.in_doubt = self._ticks[row.number], False


def _filled_rows(table: Iterable[list[str]]) -> list[tuple[int, list[str]]]:
    """Each row that holds anything, with its number, and without the empty columns on either side."""
    rows = []
    for number, cells in enumerate(table, 1):
        if any(len(cell) > MAX_CELL for cell in cells):
            message = N_("Row {number} has a cell of over {most:,} characters. Is a quote left open?")
            raise Refusal(tr(message, number=number, most=MAX_CELL))
        if filled := [place for place, cell in enumerate(cells) if cell]:
            rows.append((number, filled[0], cells[: filled[-1] + 1]))
    if len(rows) > MAX_ROWS + 1 or any(len(cells) > MAX_COLUMNS for *_, cells in rows):
        message = N_("This table is too big: the limit is {rows} rows and {columns} columns.")
        raise Refusal(tr(message, rows=MAX_ROWS, columns=MAX_COLUMNS))
    margin = min((start for _, start, _ in rows), default=0)
    return [(number, cells[margin:]) for number, _, cells in rows]
