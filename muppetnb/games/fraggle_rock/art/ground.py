"""The rock and grass between the spaces, shared out among the things that stand there."""

from collections.abc import Iterable, Iterator
from itertools import product
from math import dist
from typing import NamedTuple

from muppetnb.engine.art.layout import TRAY_TOP, Layout
from muppetnb.engine.art.shapes import Point

RULER_GAP, RULER_WIDTH = 11, 19
"""The strips with the row numbers and column letters."""
SIGHT = 3
"""How many cells away a space still matters."""


class Spot(NamedTuple):
    x: float
    y: float
    radius: float


class Ground:
    def __init__(self, layout: Layout, border: float, right: float, taken: Iterable[Spot] = ()) -> None:
        """The garden begins at x = `border`."""
        self.layout, self.border, self.right, self.taken = layout, border, right, list(taken)
        self._spaces = {layout.board.grid.cells[space] for space in layout.board.neighbours}

    def room(self, x: float, y: float) -> float:
        """The radius of the largest circle here that touches no space, nothing taken and no edge."""
        layout = self.layout
        column, row = layout.cell_at(x, y)
        nearby = product(range(column - SIGHT, column + SIGHT + 1), range(row - SIGHT, row + SIGHT + 1))
        return min(
            x,
            self.right - x,
            y,
            TRAY_TOP - y,
            self._from_rulers(x, y),
            (SIGHT - 0.5) * layout.cell,
            *(
                dist((x, y), layout.point(*cell)) - layout.cell * 0.52
                for cell in nearby
                if cell in self._spaces
            ),
            *(dist((x, y), spot[:2]) - spot.radius for spot in self.taken),
        )

    def claim(self, cell: str, largest: float) -> Spot:
        """Take a roomy spot close to this cell, on its side of the border."""
        near, border = self.layout.centre(cell), self.border
        side = 1 if near[0] > border else -1
        spots = [
            Spot(x, y, min(self.room(x, y), largest, side * (x - border))) for x, y in self._around(near, 6)
        ]
        best = max(spots, key=lambda spot: spot.radius - 0.3 * dist(near, spot[:2]))
        self.taken.append(best)
        return best

    def claim_strip(self, near: Point, width: float, height: float) -> Point | None:
        """Take the closest place for a sign, if there is one."""
        for x, y in sorted(self._around(near, 7), key=lambda point: dist(point, near)):
            discs = [Spot(x + (width - height) * step / 4, y, height / 2) for step in range(-2, 3)]
            if all(self.room(disc.x, disc.y) >= disc.radius - 3 for disc in discs):
                self.taken += discs
                return x, y
        return None

    def _from_rulers(self, x: float, y: float) -> float:
        layout = self.layout
        left, bottom = layout.left - RULER_GAP, layout.bottom + RULER_GAP
        nearest = (left, min(max(y, layout.top), bottom)), (min(max(x, left), layout.right), bottom)
        return min(dist((x, y), point) for point in nearest) - RULER_WIDTH / 2

    def _around(self, near: Point, quarters: int) -> Iterator[Point]:
        for across, down in product(range(-quarters, quarters + 1), repeat=2):
            yield near[0] + across * self.layout.cell / 4, near[1] + down * self.layout.cell / 4
