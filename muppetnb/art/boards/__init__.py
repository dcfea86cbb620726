"""Both boards as pictures made of plain shapes."""

from collections.abc import Iterator, Sequence
from typing import Any

from muppetnb.art.boards.marks import NO_MARKS, Marks
from muppetnb.art.shapes import Circle, Picture, Point, Rect, Shape, Text
from muppetnb.rules import Board, Event, ShowBoard, State

FRAME_SECONDS = 1 / 25
COLOURS = {"red": "#e5383b", "blue": "#2f7de1", "green": "#2fa84f", "yellow": "#ffd23f"}
COLOURS |= {"gobo": "#ff8c1a", "mokey": "#a05ce6", "wembley": "#ffd23f", "boober": "#14b8a6"}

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


def player_colour(player: str) -> str:
    return COLOURS[player]


def _cell(board: Board) -> float:
    return min(690 / board.grid.width, 364 / board.grid.height)


def centre(board: Board, space: str) -> Point:
    column, row = board.grid.cells[space]
    return 20 + (column + 0.5) * _cell(board), 6 + (row + 0.5) * _cell(board)


def space_at(board: Board, x: float, y: float) -> str | None:
    cell = ((x - 20) // _cell(board), (y - 6) // _cell(board))
    return next((space for space in board.neighbours if board.grid.cells[space] == cell), None)


def control_at(board: Board, x: float, y: float) -> str | None:
    if y < 390 or x > 170:
        return None
    return "spin" if isinstance(board, ShowBoard) else "green" if x < 88 else "both"


def blank(board: Board) -> Picture:
    spaces = (Circle(*centre(board, space), _cell(board) * 0.46, "#f3dfb4") for space in board.neighbours)
    return Picture(720, 480, ((Rect(0, 0, 720, 480, "#2b1b3d"), *spaces), (), (), ()))


def picture(state: State, events: Sequence[Event[Any]] = (), marks: Marks = NO_MARKS) -> Picture:
    board = state.board
    ends = [move.to for move in marks.moves if marks.selected in (None, move.piece)]
    pieces: list[Shape] = [Circle(*centre(board, end), 6, "#ffffff", "#000000") for end in ends]
    for piece, space in state.positions.items():
        x, y = centre(board, space)
        pieces += [Circle(x, y, 13, COLOURS[piece.split("-")[0]]), Text(x, y, piece, 11, "#000000")]
    tray = (Rect(8, 392, 160, 80, "#ffffff"), Text(88, 432, f"{state.turn}: {len(events)}", 14, "#000000"))
    return Picture(720, 480, (blank(board).layers[0], (), tray, tuple(pieces)))


def frames(state: State, events: Sequence[Event[Any]], marks: Marks = NO_MARKS) -> Iterator[Picture]:
    yield picture(state, events, marks)
