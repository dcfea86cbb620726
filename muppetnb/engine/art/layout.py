"""Where a board's grid lies in the picture."""

from collections.abc import Iterable, Iterator
from math import ceil
from typing import NamedTuple

from muppetnb.engine.art.shapes import Point, Text
from muppetnb.engine.grid import GridBoard, column_name

WIDTH, HEIGHT = 720, 480
TRAY_TOP = 386
LARGEST_CELL = 60
SMALLEST_DETAILED_CELL = 18
LABEL_SPACING = 19


class Layout(NamedTuple):
    board: GridBoard
    left: float
    top: float
    cell: float

    @staticmethod
    def fitted(board: GridBoard, left: float, top: float, right: float, bottom: float) -> "Layout":
        """The grid as large as it can be, in the middle of this area."""
        columns, rows = board.grid.width, board.grid.height
        cell = min((right - left) / columns, (bottom - top) / rows, LARGEST_CELL)
        return Layout(board, (left + right - cell * columns) / 2, (top + bottom - cell * rows) / 2, cell)

    @property
    def right(self) -> float:
        return self.left + self.cell * self.board.grid.width

    @property
    def bottom(self) -> float:
        return self.top + self.cell * self.board.grid.height

    @property
    def detailed(self) -> bool:
        """Is there room to decorate each space?"""
        return self.cell >= SMALLEST_DETAILED_CELL

    @property
    def piece_radius(self) -> float:
        return max(self.cell * 0.43, 6)

    def point(self, column: float, row: float) -> Point:
        return self.left + (column + 0.5) * self.cell, self.top + (row + 0.5) * self.cell

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        return int((x - self.left) // self.cell), int((y - self.top) // self.cell)

    def centre(self, space: str) -> Point:
        return self.point(*self.board.grid.cells[space])

    def centres(self, spaces: Iterable[str]) -> tuple[Point, ...]:
        return tuple(map(self.centre, spaces))

    def space_at(self, x: float, y: float) -> str | None:
        column, row = self.cell_at(x, y)
        name = f"{column_name(max(column, 0))}{self.board.grid.height - row}"
        return name if column >= 0 and name in self.board.neighbours else None

    def runs(self, spaces: Iterable[str], across: int, down: int) -> Iterator[tuple[Point, Point]]:
        """The first and last centre of each unbroken line of these spaces. Big maps need few shapes so."""
        cells = dict.fromkeys(self.board.grid.cells[space] for space in spaces)
        for first in cells:
            column, row = first
            if (column - across, row - down) not in cells:
                while (column + across, row + down) in cells:
                    column, row = column + across, row + down
                yield self.point(*first), self.point(column, row)

    def column_letters(self, y: float, colour: str) -> Iterator[Text]:
        for column in range(0, self.board.grid.width, ceil(LABEL_SPACING / self.cell)):
            yield Text(self.point(column, 0)[0], y, column_name(column), 12, colour, bold=True)

    def row_numbers(self, x: float, colour: str) -> Iterator[Text]:
        rows = self.board.grid.height
        for number in range(1, rows + 1, ceil(LABEL_SPACING / self.cell)):
            yield Text(x, self.point(0, rows - number)[1], str(number), 11.5, colour, bold=True, max_width=16)
