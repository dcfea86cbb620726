"""Any game as pictures made of plain shapes.

All the pictures of one game have the same number of layers, with those that change least at the back.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from muppetnb.engine.art.game_art import NO_MARKS, GameArt, Marks
from muppetnb.engine.art.shapes import Picture, Point
from muppetnb.engine.art.timing import FRAME_SECONDS
from muppetnb.engine.board import Board
from muppetnb.engine.grid import GridBoard, find_space
from muppetnb.engine.state import State, Transition

__all__ = [
    "FRAME_SECONDS",
    "GameArt",
    "Marks",
    "blank",
    "centre",
    "control_at",
    "frames",
    "picture",
    "space_at",
]


def picture(state: State, transitions: Sequence[Transition[Any]] = (), marks: Marks = NO_MARKS) -> Picture:
    return _art(state.board).picture(state, transitions, marks)


def frames(
    state: State, transitions: Sequence[Transition[Any]], marks: Marks = NO_MARKS
) -> Iterator[Picture]:
    """The last transition as a film, a picture every FRAME_SECONDS, ending on the `picture` of the same."""
    if transitions:
        yield from _art(state.board).frames(transitions, marks._replace(moves=(), selected=None, route=()))
    yield picture(state, transitions, marks)


def blank(board: Board) -> Picture:
    return _art(board).blank(board)


def centre(board: GridBoard, space: str) -> Point:
    layout = _art(board).layout(board)
    assert layout
    return layout.centre(find_space(space, board.neighbours))


def space_at(board: Board, x: float, y: float) -> str | None:
    layout = _art(board).layout(board)
    return layout.space_at(x, y) if layout else None


def control_at(board: Board, x: float, y: float) -> str | None:
    for name, box in _art(board).controls.items():
        if 0 <= x - box.x <= box.width and 0 <= y - box.y <= box.height:
            return name
    return None


def _art(board: Board) -> GameArt[Any]:
    from muppetnb.engine.definition import definition_of  # which needs GameArt for its default

    return definition_of(board).art
