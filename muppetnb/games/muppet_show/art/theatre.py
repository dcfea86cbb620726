"""The backdrop: the stage with its walls, lights and curtains."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import ceil
from random import Random

from muppetnb.engine.art.geometry import Points, arc, curved, heading, oval, placed, star
from muppetnb.engine.art.icons import sign
from muppetnb.engine.art.layout import HEIGHT, TRAY_TOP, WIDTH, Layout
from muppetnb.engine.art.palette import BRASS, CREAM, GOLD, INK, SHADOW, faded, mix
from muppetnb.engine.art.shapes import Circle, Layer, Line, Polygon, Rect, Shape, Text
from muppetnb.games.muppet_show.art.stage import floor, layout_of, starts
from muppetnb.games.muppet_show.rules.board import ShowBoard

WALL = "#33204d"
VELVET = ("#c81d35", "#9c1229", "#e0334a", "#b01730")
DEEP_VELVET = "#5e0a1e"
LIGHT = "#fff6c8"
TIE_HEIGHT = 250


@lru_cache(maxsize=16)
def backdrop(board: ShowBoard) -> Layer:
    layout = layout_of(board)
    reach = min(layout.left - 21, 150)
    return (
        *_wall(layout),
        *floor(layout),
        *starts(board),
        *_spotlights(layout),
        *_footlights(layout),
        *_audience(layout.bottom + 46),
        *_wings(reach),
        *_curtain(0, reach),
        *_curtain(WIDTH, -reach),
        *_backstage_signs(board, reach),
        *_valance(),
        *_marquee(board.name),
        *layout.row_numbers(layout.left - 10, CREAM),
        *layout.row_numbers(layout.right + 10, CREAM),
        *layout.column_letters(layout.bottom + 14, CREAM),
    )


def _wall(layout: Layout) -> Iterator[Shape]:
    rng = Random(0)
    skirting = layout.top + layout.cell
    yield Rect(0, 0, WIDTH, HEIGHT, WALL)
    for row in range(int(skirting // 11)):
        for column in range(WIDTH // 26):
            if rng.random() < 0.6:
                brick = mix(WALL, "#8a5a9c", rng.uniform(0.1, 0.32))
                yield Rect(column * 26 + row % 2 * 13, row * 11, 24, 9, brick, radius=1.5)
    yield Rect(0, skirting, WIDTH, TRAY_TOP - skirting, "#3d2430")
    for y in range(ceil(skirting), TRAY_TOP, 13):
        yield Line(((0, y), (WIDTH, y)), "#2c1824", 1)


def _spotlights(layout: Layout) -> Iterator[Shape]:
    width, height = layout.right - layout.left, layout.bottom - layout.top
    for lamp, across in (((layout.left - 2, 27), 0.34), ((layout.right + 2, 27), 0.66)):
        x, y, radius = layout.left + width * across, layout.top + height * 0.52, width * 0.15
        pool = oval(x, y, radius, min(radius * 0.55, height * 0.3))
        (_, first), *_, (_, last) = sorted((heading(lamp, point) % 1, point) for point in pool)
        yield Polygon((lamp, first, last), faded(LIGHT, 0.17))
        yield Polygon(pool, faded(LIGHT, 0.26))
        yield from placed(_LAMP, *lamp, 10, heading(lamp, (x, y)))


_LAMP: Layer = (
    Circle(0, -0.8, 1.3, faded(LIGHT, 0.25)),
    Polygon(((-0.75, -0.8), (0.75, -0.8), (0.5, 0.9), (-0.5, 0.9)), "#15101d", "#8f86a3", 0.1),
    Polygon(oval(0, -0.8, 0.75, 0.3), LIGHT),
)


def _footlights(layout: Layout) -> Iterator[Shape]:
    edge, columns = layout.bottom, layout.board.grid.width
    lamps = [layout.left + column * layout.cell for column in range(0, columns + 1, ceil(34 / layout.cell))]
    for x in lamps:
        for radius in (27, 21, 15, 10):
            yield Polygon(arc(x, edge + 1, radius, -0.25, 0.25), faded("#ffe97a", 0.2))
    yield Rect(0, edge, WIDTH, TRAY_TOP - edge, DEEP_VELVET)
    yield Rect(0, edge, WIDTH, 4, GOLD, BRASS)
    for x in lamps:
        yield Circle(x, edge + 1, 6, "#fffdf0", GOLD)
        yield Polygon(arc(x, edge + 3, 8, 0.25, 0.75), BRASS, GOLD)


def _audience(front_row: float) -> Iterator[Shape]:
    """Heads and shoulders, where a shallow stage leaves room for them."""
    for row, y in enumerate(range(int(front_row), TRAY_TOP - 8, 30)):
        shade = mix(DEEP_VELVET, INK, min(0.45 + 0.2 * row, 1))
        for x in range(20 + row % 2 * 20, WIDTH, 40):
            yield from (Circle(x, y, 10, shade), Polygon(arc(x, y + 26, 19, -0.25, 0.25), shade))


def _curtain(wall: float, reach: float) -> Iterator[Shape]:
    """Drawn back towards the wall at x = `wall`, and tied."""

    def fold(share: float) -> Points:
        widths = ((1, 0), (1, 110), (0.86, 190), (0.42, TIE_HEIGHT - 6), (0.42, TIE_HEIGHT + 6), (0.7, 310))
        return curved(tuple((wall + reach * share * width, y) for width, y in (*widths, (0.8, TRAY_TOP))))

    yield Polygon((*fold(0), *fold(1.06)[::-1]), SHADOW)
    for index, (inner, outer) in enumerate(pairwise(fold(step / 8) for step in range(9))):
        yield Polygon((*inner, *outer[::-1]), VELVET[index % 4], VELVET[index % 4], 0.5)
    yield Line(fold(1), GOLD, 2.5)
    knot = wall + reach * 0.46
    rope = curved(((wall, TIE_HEIGHT - 8), (wall + reach * 0.25, TIE_HEIGHT + 5), (knot, TIE_HEIGHT)))
    yield from (Line(rope, BRASS, 7), Line(rope, GOLD, 4))
    yield Line(((knot, TIE_HEIGHT), (knot, TIE_HEIGHT + 22)), GOLD, 2)
    yield from placed(_TASSEL, knot, TIE_HEIGHT + 22)


_TASSEL: Layer = (Polygon(((-2, 0), (2, 0), (6, 18), (-6, 18)), GOLD, BRASS), Circle(0, 0, 4, GOLD, BRASS))


def _wings(reach: float) -> Iterator[Shape]:
    """Props, half hidden behind the curtains."""
    if reach > 70:
        yield from placed(_TRUNKS, reach * 0.72, TIE_HEIGHT + 40, 20)
        yield from placed(_DRUM, WIDTH - reach * 0.75, TIE_HEIGHT + 34, 18)


_TRUNKS: Layer = (
    Rect(-1, -0.4, 2, 1.3, "#2f6f86", INK, 0.06, 0.12),
    Rect(-0.55, -0.4, 1.1, 1.3, None, BRASS, 0.1),
    Rect(-0.7, -1.3, 1.4, 0.9, "#9a5b2c", INK, 0.06, 0.12),
    Polygon(star(0, -0.83, 0.32), GOLD),
    Polygon(star(0, 0.27, 0.34), CREAM),
)
_DRUM: Layer = (
    Line(((-0.75, -1.5), (0.1, -0.6), (0.7, -1.55)), "#e9b673", 0.12),
    Rect(-0.95, -0.55, 1.9, 1.5, "#2f6f86", INK, 0.06, 0.25),
    Line(tuple((step * 0.3, 0.3 + 0.45 * (-1) ** step) for step in range(-3, 4)), GOLD, 0.08),
    Polygon(oval(0, -0.52, 0.96, 0.32), CREAM, BRASS, 0.1),
)


def _backstage_signs(board: ShowBoard, reach: float) -> Iterator[Shape]:
    """On each side where Sets wait at the edge of the stage."""
    layout = layout_of(board)
    bays = [board.starts[index] for index in board.sets]
    for column, x in ((0, layout.left - 56), (board.grid.width - 1, layout.right + 56)):
        heights = [layout.centre(bay)[1] for bay in bays if board.grid.cells[bay][0] == column]
        if heights and reach > 70:
            yield from sign(x, sum(heights) / len(heights), "Backstage", INK, GOLD)


def _valance() -> Iterator[Shape]:
    swag = WIDTH / 12
    for index in range(12):
        x = (index + 0.5) * swag
        for depth, colour in ((21, VELVET[1]), (15, VELVET[0]), (8, VELVET[2])):
            drape = tuple((x + dx * swag * 0.54, dy * depth) for dx, dy in arc(0, 0, 1, 0.25, 0.75))
            yield Polygon(drape, colour, GOLD if depth == 21 else None, 2)


def _marquee(title: str) -> Iterator[Shape]:
    middle, half = WIDTH / 2, 132
    yield Rect(middle - half, 1, 2 * half, 26, DEEP_VELVET, GOLD, 2, 9)
    for step in range(-10, 11):
        for y in (1.5, 27):
            yield Circle(middle + step * 12.2, y, 1.9, "#fffdf0", BRASS, 0.6)
    for side in (-1, 1):
        yield Polygon(star(middle + side * (half - 16), 14.5, 7), GOLD)
    yield Text(middle, 14.5, title, 17, GOLD, bold=True, max_width=2 * half - 56)
