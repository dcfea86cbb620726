"""The tunnels and garden paths, and what is printed on their spaces."""

from collections.abc import Iterator
from itertools import pairwise
from math import dist
from random import Random

from muppetnb.engine import Circle, Layer, Line, Point, Polygon, Shape, Text, placed
from muppetnb.engine.art.geometry import Points, between, blob, curved, heading, polar, ring, rounded, square
from muppetnb.engine.art.icons import arrowhead
from muppetnb.engine.art.layout import Layout
from muppetnb.engine.art.palette import CREAM, INK, WHITE, mix
from muppetnb.games.fraggle_rock.art.scenery import RADISH, SOIL, TRASH_HEAP, pool
from muppetnb.games.fraggle_rock.art.terrain import layout_of
from muppetnb.games.fraggle_rock.rules.board import RockBoard
from muppetnb.language import trc

TUNNEL = ("#170c2b", "#6b3f45", "#b06f3f")
VERGE, TRACK = "#3f8a36", "#b98d55"
CAVE_STONE, GARDEN_STONE = "#f6d49a", "#f7eed3"
TARGET = "#8e2fc4"
ARROW = "#f2711c"
MOST_DOTS, MOST_SHADOWS = 800, 300
"""Limits on the shapes that a big map's spaces cost."""
GEM = rounded(ring(0, 0, [1.08] * 6), times=1, cut=0.08)


def paths(board: RockBoard) -> Iterator[Shape]:
    layout = layout_of(board)
    garden = [space for space in board.neighbours if space in board.in_garden]
    caves = [space for space in board.neighbours if space not in board.in_garden]
    mouths = [near for space in garden for near in board.neighbours[space] if near not in board.in_garden]
    if not layout.detailed:
        yield from _strokes(layout, caves, CAVE_STONE, 0.8)
        yield from _strokes(layout, garden + mouths, GARDEN_STONE, 0.8)
        return
    yield from _strokes(layout, garden, VERGE, 1.02)
    yield from _tunnels(layout, caves)
    yield from _strokes(layout, garden + mouths, TRACK, 0.88)


def _strokes(layout: Layout, spaces: list[str], colour: str, width: float) -> Iterator[Shape]:
    for across, down in ((1, 0), (0, 1)):
        for start, end in layout.runs(spaces, across, down):
            if start != end:
                yield Line((start, end), colour, layout.cell * width)


def _tunnels(layout: Layout, caves: list[str]) -> Iterator[Shape]:
    """They snake from side to side, and swell into a chamber at every target."""
    rng, cell = Random(0), layout.cell
    runs = [run for step in ((1, 0), (0, 1)) for run in layout.runs(caves, *step) if run[0] != run[1]]
    courses = [_snaking(start, end, cell, rng) for start, end in runs]
    rooms = [space for space in caves if layout.board.grid.marks[space].isdigit()]
    chambers = [blob(*layout.centre(room), cell * 0.62, rng, rough=0.08) for room in rooms]
    for colour, extra in zip(TUNNEL, (0.34, 0.16, 0), strict=True):
        yield from (Line(course, colour, cell * (0.8 + extra)) for course in courses)
        yield from (Polygon(chamber, colour, colour, cell * (0.02 + extra)) for chamber in chambers)


def _snaking(start: Point, end: Point, cell: float, rng: Random) -> Points:
    bends, sideways = max(2, round(dist(start, end) / cell * 1.1)), heading(start, end) + 0.25
    swings = (
        polar(*between(start, end, bend / bends), cell * rng.uniform(0.1, 0.2) * (-1) ** bend, sideways)
        for bend in range(1, bends)
    )
    return curved((start, *swings, end))


def spaces(board: RockBoard) -> Iterator[Shape]:
    layout = layout_of(board)
    size = layout.piece_radius
    yield from placed(pool(), *layout.centre(board.pool), size * 2.6)
    if layout.detailed:
        yield from _stones(board, layout)
    elif len(board.neighbours) <= MOST_DOTS:
        yield from (Circle(*at, layout.cell * 0.24, TRACK) for at in layout.centres(board.grid.marked(".")))
    yield from _arrow(board, layout)
    for number, space in board.targets.items():
        yield from placed(gem(number), *layout.centre(space), size)
    yield from placed(
        (square(0, 0, 2.25, SOIL, "#f3c98b", 0.14), *RADISH), *layout.centre(board.radish), size
    )
    yield from placed(well_space(), *layout.centre(board.well), size)
    if board.heap:
        yield from placed(_HEAP_SPACE, *layout.centre(board.heap), size)


def _stones(board: RockBoard, layout: Layout) -> Iterator[Shape]:
    rng, cell = Random(board.grid.text), layout.cell
    for space in board.neighbours:
        if board.grid.marks[space] == "." and space not in board.arrow:
            stone = mix(
                GARDEN_STONE if space in board.in_garden else CAVE_STONE, "#d99a5b", rng.uniform(0, 0.25)
            )
            outline = rounded(blob(*layout.centre(space), cell * 0.43, rng, rough=0.13, corners=6), times=1)
            if len(board.neighbours) <= MOST_SHADOWS:
                yield Polygon(tuple((x, y + cell * 0.05) for x, y in outline), "#74452a")
            yield Polygon(outline, stone)


def _arrow(board: RockBoard, layout: Layout) -> Iterator[Shape]:
    """From the well back along the spaces where a failed jump lands, counted out."""
    if not board.arrow:
        return
    route, cell = layout.centres((board.well, *board.arrow)), layout.cell
    tip = between(route[-2], route[-1], 1.45)
    yield Line((*route, tip), ARROW, cell * 0.3)
    yield from placed([arrowhead(ARROW)], *tip, cell * 0.36, heading(*route[-2:]))
    for back, (previous, at) in enumerate(pairwise(route), 1):
        pointer = Polygon(
            rounded(((0, -1.3), (1, -0.45), (1, 0.9), (-1, 0.9), (-1, -0.45)), 1, 0.1), CREAM, ARROW, 0.22
        )
        onward = heading(at, route[back + 1]) if back + 1 < len(route) else heading(previous, at)
        yield from placed([pointer], *at, cell * 0.36, onward)
        yield Text(*at, str(back), cell * 0.44, "#a83c00", bold=True, max_width=cell * 0.58)


def gem(number: int) -> Layer:
    """A target."""
    return (
        Polygon(GEM, TARGET, "#ffd9ff", 0.13),
        Polygon((*GEM[-3:], *GEM[:3]), "#ffffff30"),
        Text(0, 0.02, str(number), 1.1, WHITE, bold=True, max_width=1.5),
    )


def well_space() -> Layer:
    label = Text(0, 0, trc("on the well's space", "Jump"), 0.79, INK, bold=True, max_width=1.96)
    return square(0, 0, 2.2, "#ffdd2e", WHITE, 0.14), label


_HEAP_SPACE: Layer = (Circle(0, 0, 1.08, "#2fbf57", WHITE, 0.14), *placed(TRASH_HEAP, 0, -0.06, 0.7))
