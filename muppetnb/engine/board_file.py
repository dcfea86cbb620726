"""Boards from TOML files: the two that ship with the package, and anybody's own."""

import os
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import TypeVar

from muppetnb.engine.board import Board
from muppetnb.engine.errors import BoardError
from muppetnb.games.fraggle_rock.rules.board import RockBoard
from muppetnb.games.muppet_show.rules.board import ShowBoard
from muppetnb.storage.files import read_text
from muppetnb.text import listed, quoted

MAX_FILE_BYTES = 200_000
STOCK_FOLDER = Path(__file__).parent.with_name("games")
KINDS: dict[str, type[ShowBoard | RockBoard]] = {kind.game: kind for kind in (ShowBoard, RockBoard)}

BoardT = TypeVar("BoardT", bound=Board)


def load_board(path: str | os.PathLike[str]) -> ShowBoard | RockBoard:
    """Read a board file, or raise BoardError with the place and the cause of its first fault."""
    text = read_text(path, MAX_FILE_BYTES, BoardError)
    try:
        return board_from_text(text)
    except BoardError as error:
        raise BoardError(f"{Path(path).name}: {error}") from None


def board_from_text(text: str) -> ShowBoard | RockBoard:
    if text.lstrip().startswith("{"):
        raise BoardError("this looks like a saved game, not a board. Open it with mnb.load().")
    try:
        data = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise BoardError(f"this is not complete, well-formed TOML: {error}") from None
    return board_from_data(data)


def board_from_data(data: object) -> ShowBoard | RockBoard:
    game = data.get("game") if isinstance(data, Mapping) else None
    if not isinstance(data, Mapping) or not isinstance(game, str) or game not in KINDS:
        found = "it is missing" if game is None else f"found {quoted(game)}"
        raise BoardError(f"game: expected {listed(map(repr, KINDS), 'or')}, but {found}.")
    return KINDS[game](data)


@cache
def _stock_board(game: str) -> Board:
    return load_board(STOCK_FOLDER / game.replace("-", "_") / "board.toml")


def board_or_stock(board: object, kind: type[BoardT]) -> BoardT:
    """The given board if it is of this kind; the stock board if none is given."""
    if board is None:
        board = _stock_board(kind.game)
    if isinstance(board, kind):
        return board
    if isinstance(board, Board):
        raise BoardError(f"This is a board for {board.title}, not for {kind.title}.")
    raise BoardError(f"{quoted(board)} is not a board. Read its file with mnb.load_board(path) first.")
