"""Holes and traps: open, closed, or neither on a printed board. Each is drawn round (0, 0)."""

from collections.abc import Iterator

from muppetnb.engine.art.geometry import placed, square
from muppetnb.engine.art.palette import GO, INK, STOP, WHITE
from muppetnb.engine.art.shapes import Circle, Layer, Line, Shape, Text
from muppetnb.games.fraggle_rock.art.paths import TARGET
from muppetnb.games.fraggle_rock.art.terrain import layout_of
from muppetnb.games.fraggle_rock.rules.board import RockBoard

OPEN_HOLE = "#1f78e6"
NEUTRAL = "#756d88"

BARS: Layer = (
    *(Line(((x, -1), (x, 1)), INK, 0.12) for x in (-0.52, 0.52)),
    square(0, 0, 2, None, INK, 0.16),
)
"""Wide enough apart to see who is caught."""
_CROSS: Layer = tuple(Line(((-0.42, -0.42 * way), (0.42, 0.42 * way)), WHITE, 0.28) for way in (-1, 1))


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
