"""A squared map for a board to be drawn on. Spaces are named as in chess: c4."""

from collections.abc import Callable, Iterable, Mapping
from string import ascii_lowercase
from typing import Any

from muppetnb.engine import fields
from muppetnb.engine.board import Board
from muppetnb.engine.errors import BoardError, IllegalMove
from muppetnb.language import N_, tr, trn
from muppetnb.text import listed, quoted

MAX_SIDE = 100
NO_SPACE = "#"
SIDEWAYS = ((0, -1), (-1, 0), (1, 0), (0, 1))
DIAGONAL = ((-1, -1), (1, -1), (-1, 1), (1, 1))

Neighbours = dict[str, tuple[str, ...]]


def column_name(column: int) -> str:
    """
    >>> column_name(0), column_name(25), column_name(26)
    ('a', 'z', 'aa')
    """
    laps, letter = divmod(column, 26)
    return (column_name(laps - 1) if laps else "") + ascii_lowercase[letter]


class Grid:
    """`marks` holds what the map says in each cell, and `cells` its (column, row) from the top left."""

    def __init__(self, text: str) -> None:
        rows = [line.split() for line in text.splitlines() if line.strip()]
        _check_shape(rows)
        self.width, self.height = len(rows[0]), len(rows)
        self.text = "\n".join(" ".join(row) for row in rows)
        self.cells = {
            f"{column_name(column)}{self.height - row}": (column, row)
            for row in range(self.height)
            for column in range(self.width)
        }
        self.marks = {name: rows[row][column] for name, (column, row) in self.cells.items()}

    def marked(self, mark: str) -> list[str]:
        return [name for name, found in self.marks.items() if found == mark]

    def only(self, mark: str, meaning: str) -> str:
        """The one cell with this mark."""
        found = self.marked(mark)
        if not found:
            raise BoardError(
                tr("map: {meaning} is missing. Mark one space with {mark}.", meaning=meaning, mark=mark)
            )
        if len(found) > 1:
            message = N_("map: {meaning} ({mark}) is at {spaces}, but there must be only one.")
            raise BoardError(tr(message, meaning=meaning, mark=mark, spaces=listed(found[:5])))
        return found[0]

    def neighbours(self, spaces: Iterable[str], steps: Iterable[tuple[int, int]]) -> Neighbours:
        names = {self.cells[space]: space for space in spaces}
        return {
            name: tuple(names[near] for across, down in steps if (near := (x + across, y + down)) in names)
            for (x, y), name in names.items()
        }


class GridBoard(Board):
    """A board with a `map` among its keys."""

    neighbours: Neighbours
    """Every space, with the spaces that touch it side to side."""

    def read(self, data: Mapping[str, Any]) -> Mapping[str, Any]:
        self.grid = Grid(fields.text(data["map"], "map"))
        return {"map": self.grid.text}

    def distances_from(self, start: str) -> dict[str, int]:
        """In steps from side to side, with nothing in the way."""
        return distances(start, self.neighbours.__getitem__)

    def __repr__(self) -> str:
        return f"<Board {self.name!r}: {len(self.neighbours)} spaces>"


def _check_shape(rows: list[list[str]]) -> None:
    if not rows:
        raise BoardError(tr("map: it is empty."))
    widths = [len(row) for row in rows]
    if max(len(rows), *widths) > MAX_SIDE:
        message = N_("map: it is {width} by {height}, and the limit is {limit} by {limit}.")
        raise BoardError(tr(message, width=max(widths), height=len(rows), limit=MAX_SIDE))
    usual = max(widths, key=widths.count)
    for index, width in enumerate(widths):
        if width != usual:
            raise BoardError(
                trn(
                    "map: row {row} (counting from the bottom) has {n} cell, but the others have {usual}. "
                    "Leave gaps between cells, and write # where there is no space.",
                    "map: row {row} (counting from the bottom) has {n} cells, but the others have {usual}. "
                    "Leave gaps between cells, and write # where there is no space.",
                    width,
                    row=len(rows) - index,
                    usual=usual,
                )
            )


def distances(start: str, onward: Callable[[str], Iterable[str]]) -> dict[str, int]:
    """The fewest steps from `start` to every space that can be reached."""
    steps = {start: 0}
    queue = [start]
    for space in queue:
        for near in onward(space):
            if near not in steps:
                steps[near] = steps[space] + 1
                queue.append(near)
    return steps


def find_space(typed: object, spaces: Neighbours) -> str:
    """The space that somebody typed, in either letter case."""
    space = str(typed).strip().lower()
    if space not in spaces:
        raise IllegalMove(tr("There is no space called {typed} on this board.", typed=quoted(typed)))
    return space
