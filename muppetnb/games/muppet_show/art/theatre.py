"""The theatre: its floor, dressing rooms and final positions, and the walls, lights and curtains."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import ceil
from random import Random

from muppetnb.engine import Circle, Layer, Line, Polygon, Rect, Shape, Text
from muppetnb.engine.art.geometry import Points, arc, curved, heading, oval, placed, square, star
from muppetnb.engine.art.icons import sign
from muppetnb.engine.art.layout import HEIGHT, TRAY_TOP, WIDTH, Layout
from muppetnb.engine.art.palette import BRASS, CREAM, GOLD, INK, SHADOW, WHITE, faded, mix
from muppetnb.games.muppet_show.art.pieces import PLAYER_COLOURS, ghost
from muppetnb.games.muppet_show.rules import CAST, ShowBoard
from muppetnb.games.muppet_show.rules.cast import team_name
from muppetnb.language import cached_by_language, tr

WOOD = ("#e9b673", "#d9a05b")
JOINT = "#7d4a22"

WALL = "#33204d"
VELVET = ("#c81d35", "#9c1229", "#e0334a", "#b01730")
DEEP_VELVET = "#5e0a1e"
LIGHT = "#fff6c8"
TIE_HEIGHT = 250


@lru_cache(maxsize=16)
def layout_of(board: ShowBoard) -> Layout:
    return Layout.fitted(board, 62, 41, WIDTH - 62, 361)


def floor(layout: Layout) -> Iterator[Shape]:
    half = layout.cell / 2
    rows = list(layout.runs(layout.board.neighbours, 1, 0))
    for (left, y), (right, _) in rows:
        yield Rect(left - half, y - half, right - left + layout.cell, layout.cell, WOOD[0], JOINT, half / 16)
    if layout.detailed:
        yield from _floorboards(layout)
    else:
        for column in range(1, layout.board.grid.width):
            x = layout.left + column * layout.cell
            yield Line(((x, layout.top), (x, layout.bottom)), faded(JOINT, 0.6), half / 12)


def _floorboards(layout: Layout) -> Iterator[Shape]:
    """Chequered, which makes diagonals easy to follow."""
    rng, cell = Random(layout.board.grid.text), layout.cell
    for space in layout.board.neighbours:
        x, y = layout.centre(space)
        wood = mix(WOOD[sum(layout.board.grid.cells[space]) % 2], JOINT, rng.uniform(0, 0.06))
        yield Rect(x - cell / 2, y - cell / 2, cell, cell, wood, JOINT, cell / 34)
        if cell >= 30:
            yield Rect(x - cell / 2, y - cell / 6, cell, cell / 3, None, faded(JOINT, 0.16), 0.8)
            grain_x, grain_y = x + cell * rng.uniform(-0.4, 0.1), y + cell * rng.choice((-0.33, 0, 0.33))
            yield Line(((grain_x, grain_y), (grain_x + cell * 0.3, grain_y)), faded(JOINT, 0.14), 1)


def starts(board: ShowBoard) -> Iterator[Shape]:
    layout = layout_of(board)
    for piece, space in zip(board.pieces, board.starts, strict=True):
        colour = PLAYER_COLOURS[CAST[piece].colour]
        x, y = layout.centre(space)
        has_headroom = layout.space_at(x, y - layout.cell) is None
        drawing = (
            _backstage(colour) if CAST[piece].is_set else _door(colour, -0.82 if has_headroom else -0.48)
        )
        yield from placed(drawing, x, y, layout.cell)


def _door(colour: str, top: float) -> Layer:
    def arch(half: float) -> tuple[tuple[float, float], ...]:
        crown = tuple((x, top + 0.3 + y * 0.62) for x, y in arc(0, 0, half, -0.25, 0.25))
        return ((-half, 0.49), *crown, (half, 0.49))

    return (
        Polygon(arch(0.48), "#f7dfa5", INK, 0.03),
        Polygon(arch(0.41), mix(colour, INK, 0.22)),
        Rect(-0.27, 0.02, 0.5, 0.36, mix(colour, INK, 0.08), mix(colour, INK, 0.45), 0.025, 0.04),
        Circle(0.32, -0.02, 0.045, GOLD, INK, 0.015),
        Polygon(star(0, top + 0.27, 0.19), "#fff0a8", mix(BRASS, INK, 0.5), 0.025),
    )


def _backstage(colour: str) -> Layer:
    """A dark bay, taped out on the floor."""
    corner = Line(((-0.4, -0.18), (-0.4, -0.4), (-0.18, -0.4)), colour, 0.07)
    return (
        Rect(-0.5, -0.5, 1, 1, mix("#4a3a4d", colour, 0.18), JOINT, 0.03),
        *(shape for quarter in range(4) for shape in placed([corner], 0, 0, 1, quarter / 4)),
        Polygon(star(0, 0, 0.17), faded(colour, 0.6)),
    )


def name_plates(board: ShowBoard) -> Iterator[Shape]:
    """Each start and home for a printed board: in words and in black and white, for photocopies."""
    layout = layout_of(board)
    for piece, start, home in zip(board.pieces, board.starts, board.finals, strict=True):
        yield from placed(_plate(piece, tr("START"), WHITE, INK), *layout.centre(start), layout.cell)
        yield from placed(_plate(piece, tr("HOME"), INK, WHITE), *layout.centre(home), layout.cell)


def _plate(piece: str, word: str, band: str, ink: str) -> Layer:
    colour = CAST[piece].colour
    return (
        Rect(-0.47, -0.47, 0.94, 0.94, WHITE, PLAYER_COLOURS[colour], 0.06),
        Rect(-0.44, 0.24, 0.88, 0.2, band),
        Text(0, 0.34, word, 0.19, ink, True, max_width=0.84),
        Text(0, -0.34, team_name(colour), 0.18, INK, True, max_width=0.84),
        *placed(ghost(piece, INK), 0, 0, 0.21),
    )


def finals(board: ShowBoard, players: tuple[str, ...]) -> Iterator[Shape]:
    """Each piece's outline in a pool of light. Those of the colours that nobody plays stay dim."""
    layout = layout_of(board)
    for piece, space in zip(board.pieces, board.finals, strict=True):
        x, y = layout.centre(space)
        colour = PLAYER_COLOURS[CAST[piece].colour]
        in_play = CAST[piece].colour in players
        if in_play:
            yield square(
                x, y, layout.piece_radius * 2.15, mix(colour, "#fffbe8", 0.82), colour, layout.cell / 18
            )
        ink = mix(colour, INK, 0.52) if in_play else faded(JOINT, 0.4)
        yield from placed(ghost(piece, ink), x, y, layout.piece_radius * 0.84)


@cached_by_language(16)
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
            yield from sign(x, sum(heights) / len(heights), tr("Backstage"), INK, GOLD)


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
