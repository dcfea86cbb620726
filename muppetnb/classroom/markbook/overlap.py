"""Whether a table has been here before."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from muppetnb.classroom.markbook.changes import Row, downloaded_id
from muppetnb.errors import Refusal
from muppetnb.text import counted, listed

Again = Literal["replace", "correct", "add"]
"""Take out all of the earlier table, or only its rows that come again, or nothing."""


class Overlap(NamedTuple):
    earlier: list[Row]
    """All of the tables that seem to be coming again."""
    new: Sequence[Row]
    pairs: list[tuple[Row, Row]]
    """(an earlier row, the new row that seems to be it)."""

    @property
    def is_certain(self) -> bool:
        """The earlier rows come again unchanged, and they are too many for that to be an accident."""
        if any(old.score != new.score for old, new in self.pairs):
            return False
        if all(_same_id(*pair) for pair in self.pairs):
            return True
        if all(_same_name(*pair) for pair in self.pairs):
            return len(self.pairs) == len(self.earlier) > 1
        renamed = any(old.name and new.name and not _same_name(old, new) for old, new in self.pairs)
        return _begins_with(self.new, self.earlier) and not renamed

    @property
    def unchanged(self) -> set[str]:
        """The ids of both rows of each pair that says nothing new."""
        same = [(old, new) for old, new in self.pairs if old.score == new.score]
        return {
            id for old, new in same if old.name or not new.name or new.known_as for id in (old.id, new.id)
        }

    def replaced(self, again: Again) -> list[Row]:
        return {"replace": self.earlier, "correct": [old for old, _ in self.pairs], "add": []}[again]

    def __str__(self) -> str:
        rows = [f"{old.name or 'a group'} with {old.hits:,} in {old.tries:,}" for old, _ in self.pairs]
        shown = listed(rows[:3] + [f"{len(rows) - 3} more"] * (len(rows) > 3))
        among = f", in a table of {counted(len(self.earlier), 'group')}" * (len(self.earlier) > len(rows))
        return f"The tally already has {shown}{among}."


class ComesAgain(Refusal):
    """Only the teacher knows whether these are the same groups."""

    def __init__(self, overlap: Overlap) -> None:
        super().__init__(
            f'Nothing was added. {overlap} Say again="replace" to take out that table, "correct" to take out '
            'only the rows that come again, or "add" if these are other groups.'
        )
        self.overlap = overlap


def find_overlap(new: Sequence[Row], present: Sequence[Row]) -> Overlap | None:
    """The table that is most like this one, and any other whose groups all come again by name."""
    tables: dict[str, list[Row]] = {}
    for row in present:
        tables.setdefault(row.table, []).append(row)

    def likeness(table: list[Row]) -> tuple[int, int]:
        pairs = _pairs(table, new)
        return len(pairs), sum(old.score == row.score for old, row in pairs)

    found, left = Overlap([], new, []), list(new)
    for table in reversed(sorted(tables.values(), key=likeness)):  # noqa: C413  (the latest of equals first)
        pairs = _pairs(table, left)
        sure = [pair for pair in pairs if _same_id(*pair) or _same_name(*pair)]
        if pairs and (not found.pairs or len(sure) == len(table) or any(_same_id(*pair) for pair in pairs)):
            found = Overlap(found.earlier + table, new, found.pairs + pairs)
            left = [row for row in left if row not in [each for _, each in pairs]]
    return found if found.pairs else None


def _pairs(table: Sequence[Row], new: Sequence[Row]) -> list[tuple[Row, Row]]:
    """In the order of the earlier table. Figures alone pair rows only if they pair half of them."""
    partners: dict[str, Row] = {}

    def pair_by(alike: Callable[[Row, Row], bool]) -> None:
        taken = {row.id for row in partners.values()}
        for old in [old for old in table if old.id not in partners]:
            if row := next((row for row in new if row.id not in taken and alike(old, row)), None):
                partners[old.id] = row
                taken.add(row.id)

    pair_by(_same_id)
    pair_by(lambda old, row: _same_name(old, row) and old.score == row.score)
    pair_by(_same_name)
    sure = dict(partners)
    pair_by(lambda old, row: not (old.name and row.name) and old.score == row.score)
    has_names = any(row.name for row in (*table, *new))
    if not sure and len(partners) < max(1 + has_names, min(len(table), len(new)) / 2):
        return list(zip(table, new, strict=False)) if _begins_with(new, table) else []
    return [(old, partners[old.id]) for old in table if old.id in partners]


def _begins_with(new: Sequence[Row], table: Sequence[Row]) -> bool:
    """Three or more figures in the same order are hardly ever an accident, whatever the names."""
    return len(table) > 2 and [row.score for row in new[: len(table)]] == [row.score for row in table]


def _same_id(old: Row, new: Row) -> bool:
    return new.known_as == downloaded_id(old)


def _same_name(old: Row, new: Row) -> bool:
    return bool(old.name) and old.name.casefold() == new.name.casefold()
