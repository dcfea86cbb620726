"""The rock and grass between the spaces, shared out among the things that stand there."""

from collections.abc import Callable, Iterator
from itertools import product
from math import dist
from typing import NamedTuple

from muppetnb.art.boards.layout import TRAY_TOP, WIDTH, Layout
from muppetnb.art.shapes import Point

SIGHT = 3
"""How many cells away a space still matters."""


class Spot(NamedTuple):
    x: float
    y: float
    radius: float


class Ground:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.taken: list[Spot] = []
        self._spaces = {layout.board.grid.cells[space] for space in layout.board.neighbours}

    def room(self, x: float, y: float) -> float:
        """The radius of the largest circle here that touches no space, nothing taken and no edge."""
        layout = self.layout
        column, row = layout.cell_at(x, y)
        nearby = product(range(column - SIGHT, column + SIGHT + 1), range(row - SIGHT, row + SIGHT + 1))
        return min(
            x - 16,
            WIDTH - x,
            y,
            TRAY_TOP - 14 - y,
            (SIGHT - 0.5) * layout.cell,
            *(
                dist((x, y), layout.point(*cell)) - layout.cell * 0.52
                for cell in nearby
                if cell in self._spaces
            ),
            *(dist((x, y), spot[:2]) - spot.radius for spot in self.taken),
        )

    def claim(self, near: Point, largest: float, suits: Callable[[float], bool]) -> Spot:
        """Take a roomy spot close by, at an x that suits."""
        spots = [Spot(x, y, min(self.room(x, y), largest)) for x, y in self._around(near, 6) if suits(x)]
        best = max(spots, key=lambda spot: spot.radius - 0.3 * dist(near, spot[:2]))
        self.taken.append(best)
        return best

    def claim_strip(self, near: Point, width: float, height: float) -> Point | None:
        """Take the closest place for a sign, if there is one."""
        for x, y in sorted(self._around(near, 8), key=lambda point: dist(point, near)):
            discs = [Spot(x + (width - height) * step / 4, y, height / 2) for step in range(-2, 3)]
            if all(self.room(disc.x, disc.y) >= disc.radius - 2 for disc in discs):
                self.taken += discs
                return x, y
        return None

    def _around(self, near: Point, quarters: int) -> Iterator[Point]:
        for across, down in product(range(-quarters, quarters + 1), repeat=2):
            yield near[0] + across * self.layout.cell / 4, near[1] + down * self.layout.cell / 4
