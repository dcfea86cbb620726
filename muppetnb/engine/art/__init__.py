"""Both boards as pictures made of plain shapes.

Every picture has four layers: the backdrop, the fixtures, the tray, and the pieces with their marks.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from muppetnb.engine.art.layout import Layout
from muppetnb.engine.art.marks import NO_MARKS, Marks
from muppetnb.engine.art.palette import player_colour
from muppetnb.engine.art.shapes import Picture, Point
from muppetnb.engine.art.timing import FRAME_SECONDS
from muppetnb.engine.board import Board
from muppetnb.engine.grid import find_space
from muppetnb.engine.state import State, Transition
from muppetnb.games.fraggle_rock import art as rock
from muppetnb.games.fraggle_rock.rules.board import RockBoard
from muppetnb.games.fraggle_rock.rules.state import RockState
from muppetnb.games.muppet_show import art as show
from muppetnb.games.muppet_show.rules.board import ShowBoard
from muppetnb.games.muppet_show.rules.state import ShowState

__all__ = [
    "FRAME_SECONDS",
    "Marks",
    "blank",
    "centre",
    "control_at",
    "frames",
    "picture",
    "player_colour",
    "space_at",
]


def picture(state: State, events: Sequence[Transition[Any]] = (), marks: Marks = NO_MARKS) -> Picture:
    """The position, with the last spin or roll and the last move of `events` (oldest first)."""
    if isinstance(state, ShowState):
        return show.picture(state, events, marks)
    assert isinstance(state, RockState)
    return rock.picture(state, events, marks)


def frames(state: State, events: Sequence[Transition[Any]], marks: Marks = NO_MARKS) -> Iterator[Picture]:
    """The last event as a film, a picture every FRAME_SECONDS, ending on the `picture` of the same."""
    if events:
        animate = show.frames if isinstance(state, ShowState) else rock.frames
        yield from animate(events, marks._replace(moves=(), selected=None, route=()))
    yield picture(state, events, marks)


def blank(board: Board) -> Picture:
    """The board without pieces or tray, to print and play on with real counters."""
    if isinstance(board, ShowBoard):
        return show.blank(board)
    assert isinstance(board, RockBoard)
    return rock.blank(board)


def centre(board: Board, space: str) -> Point:
    return _layout(board).centre(find_space(space, board.neighbours))


def space_at(board: Board, x: float, y: float) -> str | None:
    return _layout(board).space_at(x, y)


def control_at(board: Board, x: float, y: float) -> str | None:
    """The clapboard is "spin", the green die "green", and the red die "both"."""
    controls = show.CONTROLS if isinstance(board, ShowBoard) else rock.CONTROLS
    for name, box in controls.items():
        if 0 <= x - box.x <= box.width and 0 <= y - box.y <= box.height:
            return name
    return None


def _layout(board: Board) -> Layout:
    if isinstance(board, ShowBoard):
        return show.layout_of(board)
    assert isinstance(board, RockBoard)
    return rock.layout_of(board)
