"""Holes and traps, each drawn round (0, 0), and the turntables, whose top sector lists what is closed."""

from collections.abc import Iterator

from muppetnb.engine import Circle, Layer, Line, Polygon, Shape, Text
from muppetnb.engine.art.geometry import arc, placed, polar, square
from muppetnb.engine.art.icons import arrowhead, sign, sign_width
from muppetnb.engine.art.layout import WIDTH
from muppetnb.engine.art.palette import CREAM, GO, GOLD, INK, SHADOW, STOP, WHITE, mix
from muppetnb.games.fraggle_rock.art.paths import TARGET
from muppetnb.games.fraggle_rock.art.scenery import TRASH_HEAP
from muppetnb.games.fraggle_rock.art.terrain import Spot, layout_of
from muppetnb.games.fraggle_rock.rules.board import RockBoard, Setting, Turntable
from muppetnb.language import cached_by_language, trc

OPEN_HOLE = "#1f78e6"
NEUTRAL = "#756d88"

BARS: Layer = (*(Line(((x, -1), (x, 1)), INK, 0.12) for x in (-0.52, 0.52)), square(0, 0, 2, None, INK, 0.16))
"""Wide enough apart to see who is caught."""
_CROSS: Layer = tuple(Line(((-0.42, -0.42 * way), (0.42, 0.42 * way)), WHITE, 0.28) for way in (-1, 1))

RADIUS = 62
MOST_SECTORS = 10
"""A longer turntable shows only the positions round the present one."""


def obstacles(board: RockBoard, closed: frozenset[str] | None) -> Iterator[Shape]:
    layout = layout_of(board)
    for space, letter in (board.holes | board.traps).items():
        is_closed = None if closed is None else space in closed
        if space in board.holes:
            drawing = hole(letter, is_closed)
        else:
            row = board.grid.cells[space][1]
            runs_across = any(board.grid.cells[near][1] == row for near in board.neighbours[space])
            drawing = trap(letter, is_closed, runs_across)
        yield from placed(drawing, *layout.centre(space), layout.piece_radius)


def hole(letter: str, closed: bool | None) -> Iterator[Shape]:
    yield Circle(0, 0, 1.04, _colour(closed, OPEN_HOLE), WHITE, 0.15)
    yield from _CROSS if closed else [Text(0, 0.02, letter.upper(), 1.15, WHITE, bold=True)]


def trap(letter: str, closed: bool | None, runs_across: bool) -> Iterator[Shape]:
    """The square holes on both sides of the path show whether the cage is down."""
    colour = _colour(closed, GO)
    yield square(0, 0, 2, {None: "#e6e2ee", True: "#ff6b63", False: "#c9f2b8"}[closed], colour, 0.16)
    if closed:
        yield from (*BARS, Line(((0, -1), (0, 1)), INK, 0.12))
    else:
        yield Text(0, 0.02, letter.upper(), 1.15, INK, bold=True)
    for side in (-1.38, 1.38):
        x, y = (0, side) if runs_across else (side, 0)
        yield square(x, y, 0.66, colour, WHITE, 0.11)


def _colour(closed: bool | None, when_open: str) -> str:
    return NEUTRAL if closed is None else STOP if closed else when_open


def tags(board: RockBoard, closed: frozenset[str], tinted: set[str]) -> Iterator[Shape]:
    """Letters and numbers that are covered up, repeated in their space's corner. Closed ones are square."""
    layout = layout_of(board)
    colours = dict.fromkeys(board.targets.values(), TARGET)
    colours |= dict.fromkeys(board.holes, OPEN_HOLE) | dict.fromkeys(board.traps, GO)
    for space, colour in colours.items():
        if layout.detailed and (space in closed or space in tinted):
            x, y = layout.centre(space)
            shut, corner = space in closed, layout.cell * 0.42
            plate = square(0, 0, 1.9, STOP, WHITE, 0.16) if shut else Circle(0, 0, 1, colour, WHITE, 0.16)
            label = Text(0, 0.04, board.grid.marks[space].upper(), 1.6, WHITE, bold=True, max_width=1.7)
            yield from placed((plate, label), x + corner, y - corner, layout.cell * 0.21)


@cached_by_language(128)
def turntable(settings: Turntable, position: float | None, spot: Spot, colour: str) -> Layer:
    """`position` is fractional while the wheel turns, and None in print, where a counter marks it."""
    shapes = (
        Circle(1, 3, RADIUS, SHADOW),
        Circle(0, 0, RADIUS - 1, mix(colour, INK, 0.35), INK, 1.5),
        *_sectors(settings, position, colour),
        *_hub(None if position is None else round(position) % len(settings), colour),
    )
    signs = () if position is None else _signs(spot, min(len(settings), MOST_SECTORS))
    return (*placed(shapes, spot.x, spot.y, spot.radius / RADIUS), *signs)


def _signs(spot: Spot, sectors: int) -> Iterator[Shape]:
    yield from sign(spot.x, spot.y - spot.radius + 7, trc("on a turntable", "closed"), STOP, WHITE)
    if sectors > 1:
        words = trc("on a turntable", "next")
        x, y = polar(spot.x, spot.y, spot.radius + 4, 1.12 * max(1 / sectors, 0.12))
        yield from sign(min(x, WIDTH - 2 - sign_width(words) / 2), y, words, INK, CREAM)


def _sectors(settings: Turntable, position: float | None, colour: str) -> Iterator[Shape]:
    count = len(settings) if position is None else min(len(settings), MOST_SECTORS)
    now = round(position or 0)
    for ahead in range(count - 2, -2, -1) if count > 1 else [0]:
        index = (now + ahead) % len(settings)
        angle = (now + ahead - (position or 0)) / count
        is_now = ahead == 0 and position is not None
        fill = GOLD if is_now else mix(CREAM, colour, 0.08 + 0.14 * (index % 2))
        rim = arc(0, 0, RADIUS - 6, angle - 0.5 / count, angle + 0.5 / count)
        yield Polygon(((0, 0), *rim) if count > 1 else rim, fill, mix(colour, INK, 0.35), 1.2)
        yield from _label(settings[index], angle, min(44, 250 / count), STOP if is_now else INK)


def _label(setting: Setting, angle: float, width: float, ink: str) -> Iterator[Shape]:
    letters = " ".join(setting.letters).upper()
    ink = mix(ink, INK, 0.3)
    if setting.heap:
        yield from placed(TRASH_HEAP, *polar(0, 0, 42, angle), min(11, width * 0.4))
        yield Text(*polar(0, 0, 26.5, angle), letters, 11, ink, bold=True, max_width=width * 0.6)
    else:
        yield Text(*polar(0, 0, 39, angle), letters or "–", 13, ink, bold=True, max_width=width * 0.92)


def _hub(position: int | None, colour: str) -> Iterator[Shape]:
    """The arrow shows the way that the wheel turns; on a printed board, the way that the counter goes."""
    way = 1 if position is None else -1
    yield Circle(0, 0, 20, mix(colour, INK, 0.35), INK, 1)
    yield Line(arc(0, 0, 14, way * 0.22, way * 0.98), WHITE, 2.4)
    yield from placed([arrowhead(WHITE)], *polar(0, 0, 14, way * 0.02), 5.2, way * 0.28)
    if position is not None:
        yield Text(0, 0.5, str(position), 14, WHITE, bold=True, max_width=19)
