"""Where everything goes on a Fraggle Rock board: the grid, the turntables, the landmarks and the slide."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import product
from math import dist, hypot, sin
from typing import NamedTuple

from muppetnb.engine.art.geometry import Points, curved, part_of
from muppetnb.engine.art.icons import sign_width
from muppetnb.engine.art.layout import TRAY_TOP, WIDTH, Layout
from muppetnb.engine.art.shapes import Point
from muppetnb.engine.grid import DIAGONAL, SIDEWAYS
from muppetnb.games.fraggle_rock.rules.board import TURNTABLE_MARK, RockBoard
from muppetnb.language import cached_by_language, trc

RULER_GAP, RULER_WIDTH = 11, 19
"""The strips with the row numbers and column letters."""
SIGHT = 3
"""How many cells away a space still matters."""

TURNTABLE_RADIUS, SMALLEST_TURNTABLE = 64, 52
LANDMARK_RADIUS = 33
SHELF_LEFT = WIDTH - 2 * TURNTABLE_RADIUS - 22
"""Where the map has no room for the turntables, they go on a shelf to its right."""

Cell = tuple[int, int]


class Spot(NamedTuple):
    x: float
    y: float
    radius: float


class Ground:
    """The rock and grass between the spaces, shared out among the things that stand there."""

    def __init__(self, layout: Layout, border: float, right: float, taken: Iterable[Spot] = ()) -> None:
        """The garden begins at x = `border`."""
        self.layout, self.border, self.right, self.taken = layout, border, right, list(taken)
        self._spaces = {layout.board.grid.cells[space] for space in layout.board.neighbours}

    def room(self, x: float, y: float) -> float:
        """The radius of the largest circle here that touches no space, nothing taken and no edge."""
        layout = self.layout
        column, row = layout.cell_at(x, y)
        nearby = product(range(column - SIGHT, column + SIGHT + 1), range(row - SIGHT, row + SIGHT + 1))
        spaces = (layout.point(*cell) for cell in nearby if cell in self._spaces)
        edges = x, self.right - x, y, TRAY_TOP - y
        return min(
            *edges,
            self._from_rulers(x, y),
            (SIGHT - 0.5) * layout.cell,
            *(dist((x, y), space) - layout.cell * 0.52 for space in spaces),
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


class Terrain(NamedTuple):
    layout: Layout
    turntables: tuple[Spot, ...]
    """The cave's, then the garden's."""
    has_shelf: bool
    landmarks: dict[str, Spot]
    """The ground beside the well, the radish bed and the Trash Heap, by their spaces."""
    signs: dict[str, Point]
    slide: Points
    ground: Ground


@lru_cache(maxsize=16)
def layout_of(board: RockBoard) -> Layout:
    return plan_of(board).layout


@cached_by_language(16)
def plan_of(board: RockBoard) -> Terrain:
    ground = _ground(board, WIDTH)
    turntables = tuple(_marked_turntables(board, ground))
    has_shelf = len(turntables) < 2 or any(spot.radius < SMALLEST_TURNTABLE for spot in turntables)
    if has_shelf:
        ground = _ground(board, SHELF_LEFT)
        turntables = tuple(Spot(SHELF_LEFT + TURNTABLE_RADIUS + 7, y, TURNTABLE_RADIUS) for y in (108, 294))
    layout = ground.layout
    ground.taken.append(Spot(*layout.centre(board.pool), layout.cell))
    ground.taken += [Spot(*layout.centre(trap), layout.cell * 0.75) for trap in board.traps]
    places = filter(None, (board.well, board.radish, board.heap))
    landmarks = {space: ground.claim(space, LANDMARK_RADIUS) for space in places}
    slide = _slide(board, ground, landmarks[board.well])
    ground.taken += [Spot(x, y, layout.cell * 0.24) for x, y in slide[::3]]
    named = {
        trc("a sign", "Well"): landmarks[board.well][:2],
        trc("a sign", "Pool"): layout.centre(board.pool),
    }
    named |= {trc("a sign", "Trash Heap"): landmarks[board.heap][:2]} if board.heap else {}
    named[trc("a sign", "Slide")] = part_of(slide, 0.25)[-1]
    signs = {
        name: at for name, near in named.items() if (at := ground.claim_strip(near, sign_width(name), 15))
    }
    return Terrain(layout, turntables, has_shelf, landmarks, signs, slide, ground)


def _ground(board: RockBoard, right: float) -> Ground:
    top = 6 if board.grid.height <= 20 else 14  # pieces are bigger than a tall map's cells
    layout = Layout.fitted(board, 20, top, right - 10, TRAY_TOP - 19)
    return Ground(layout, layout.left + board.garden_from * layout.cell, right)


def _marked_turntables(board: RockBoard, ground: Ground) -> Iterator[Spot]:
    marked = board.grid.marked(TURNTABLE_MARK)
    for in_garden in (False, True):
        for cell in [cell for cell in marked if (cell in board.in_garden) == in_garden][:1]:
            yield ground.claim(cell, TURNTABLE_RADIUS)


def _slide(board: RockBoard, ground: Ground, well: Spot) -> Points:
    """From the well to the pool, through solid rock where it can, with a gentle wave."""
    layout = ground.layout
    mouth = (well.x, well.y + well.radius * 0.55) if well.radius > 0 else layout.centre(board.well)
    cells = _cheapest_route(
        _digging_costs(board, ground), layout.cell_at(*mouth), board.grid.cells[board.pool]
    )
    waves = (layout.point(column, row + 0.13 * sin(column * 1.9)) for column, row in cells[1:-1])
    return curved((mouth, *waves, layout.centre(board.pool)))


def _digging_costs(board: RockBoard, ground: Ground) -> dict[Cell, float]:
    """The cells of the map and a border round it, which is a last resort."""
    grid, layout = board.grid, ground.layout
    costs = {
        (column, row): 99.0 for column in range(-2, grid.width + 2) for row in range(-2, grid.height + 2)
    }
    for name, cell in grid.cells.items():
        covered = any(dist(layout.point(*cell), spot[:2]) < spot.radius for spot in ground.taken)
        is_plain = grid.marks[name] == "."
        costs[cell] = 30 if covered else 1 if name not in board.neighbours else 6 if is_plain else 12
    return costs


def _cheapest_route(costs: dict[Cell, float], start: Cell, goal: Cell) -> list[Cell]:
    came_from: dict[Cell, Cell] = {}
    queue = [(0.0, start, start)]
    while goal not in came_from:
        spent, cell, previous = heappop(queue)
        if cell in came_from:
            continue
        came_from[cell] = previous
        for across, down in SIDEWAYS + DIAGONAL:
            if (onward := (cell[0] + across, cell[1] + down)) in costs:
                corners = costs[onward[0], cell[1]] + costs[cell[0], onward[1]] if across and down else 0
                heappush(queue, (spent + hypot(across, down) * costs[onward] + corners * 0.4, onward, cell))
    route = [goal]
    while route[-1] != start:
        route.append(came_from[route[-1]])
    return route[::-1]
