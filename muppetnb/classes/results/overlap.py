"""Whether a table has been here before."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from muppetnb.classes.changes import GroupCount, downloaded_id
from muppetnb.classes.results.counts import groups_text, score_text
from muppetnb.errors import Refusal
from muppetnb.language import tr, trn
from muppetnb.text import listed

Again = Literal["replace", "correct", "add"]
"""Take out all of the earlier table, or only its rows that come again, or nothing."""
RowPair = tuple[GroupCount, GroupCount]
"""An earlier row, and the new row that seems to be it."""


class Overlap(NamedTuple):
    earlier: list[GroupCount]
    """All of the tables that seem to be coming again."""
    new: Sequence[GroupCount]
    pairs: list[RowPair]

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

    def replaced(self, again: Again) -> list[GroupCount]:
        return {"replace": self.earlier, "correct": [old for old, _ in self.pairs], "add": []}[again]

    def __str__(self) -> str:
        rows = [
            tr("{group} with {score}", group=old.name or tr("a group"), score=score_text(old.score))
            for old, _ in self.pairs
        ]
        shown = listed(rows[:3] + [trn("{n} more", "{n} more", len(rows) - 3)] * (len(rows) > 3))
        if len(self.earlier) > len(rows):
            groups = groups_text(len(self.earlier))
            return tr("The tally already has {rows}, in a table of {groups}.", rows=shown, groups=groups)
        return tr("The tally already has {rows}.", rows=shown)


class ComesAgain(Refusal):
    """Only the teacher knows whether these are the same groups."""

    def __init__(self, overlap: Overlap) -> None:
        super().__init__(
            tr(
                'Nothing was added. {overlap} Say again="replace" to take out that table, "correct" to take '
                'out only the rows that come again, or "add" if these are other groups.',
                overlap=overlap,
            )
        )
        self.overlap = overlap


def find_overlap(new: Sequence[GroupCount], present: Sequence[GroupCount]) -> Overlap | None:
    """The table that is most like this one, and any other from which a group surely comes again."""
    tables: dict[str, list[GroupCount]] = {}
    for row in present:
        tables.setdefault(row.table, []).append(row)

    def likeness(table: list[GroupCount]) -> tuple[int, int]:
        pairs = _pairs(table, new)
        return len(pairs), sum(old.score == row.score for old, row in pairs)

    found, left = Overlap([], new, []), list(new)
    for table in sorted(tables.values(), key=likeness)[::-1]:  # the latest of equals first
        pairs = _pairs(table, left)
        sure = any(_same_row(*pair) for pair in pairs) or sum(_same_name(*p) for p in pairs) == len(table)
        if pairs and (sure or not found.pairs):
            found = Overlap(found.earlier + table, new, found.pairs + pairs)
            left = [row for row in left if row not in [each for _, each in pairs]]
    return found if found.pairs else None


def _pairs(table: Sequence[GroupCount], new: Sequence[GroupCount]) -> list[RowPair]:
    """Figures alone pair rows only if they pair all of the table, or half of it where names are missing."""
    partners: dict[GroupCount, GroupCount] = {}

    def pair_by(alike: Callable[[GroupCount, GroupCount], bool]) -> None:
        left = [row for row in new if row not in partners.values()]
        for old in [old for old in table if old not in partners]:
            if row := next((row for row in left if alike(old, row)), None):
                partners[old] = row
                left.remove(row)

    for alike in (_same_id, _same_row, _same_name):
        pair_by(alike)
    named, by_name = sum(any(row.name for row in rows) for rows in (table, new)), bool(partners)
    pair_by(lambda old, row: old.score == row.score and not (by_name and old.name and row.name))
    needed = max(2, len(table)) if named == 2 else max(1 + named, min(len(table), len(new)) / 2)
    return list(partners.items()) if by_name or len(partners) >= needed else []


def _same_row(old: GroupCount, new: GroupCount) -> bool:
    return _same_id(old, new) or (_same_name(old, new) and old.score == new.score)


def _begins_with(new: Sequence[GroupCount], table: Sequence[GroupCount]) -> bool:
    """Three or more figures in the same order are hardly ever an accident, whatever the names."""
    return len(table) > 2 and [row.score for row in new[: len(table)]] == [row.score for row in table]


def _same_id(old: GroupCount, new: GroupCount) -> bool:
    return new.known_as == downloaded_id(old)


def _same_name(old: GroupCount, new: GroupCount) -> bool:
    return bool(old.name) and old.name.casefold() == new.name.casefold()
