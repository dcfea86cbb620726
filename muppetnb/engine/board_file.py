"""Boards from TOML files: those that come with a game, and anybody's own."""

import os
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from muppetnb.engine.board import FORMAT, Board
from muppetnb.engine.definition import registered_games
from muppetnb.engine.errors import BoardError
from muppetnb.language import tr
from muppetnb.storage.files import read_text
from muppetnb.text import listed, quoted

MAX_FILE_BYTES = 200_000

BoardT = TypeVar("BoardT", bound=Board)

_in_use = WeakValueDictionary[tuple[type[Board], str], Board]()


def load_board(path: str | os.PathLike[str]) -> Board:
    """Read a board file, or raise BoardError with the place and the cause of its first fault."""
    text = read_text(path, MAX_FILE_BYTES, BoardError)
    try:
        return board_from_text(text)
    except BoardError as error:
        raise BoardError(f"{Path(path).name}: {error}") from None


def board_from_text(text: str) -> Board:
    if text.lstrip().startswith("{"):
        raise BoardError(tr("this looks like a saved game, not a board. Open it with mnb.load()."))
    try:
        data = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise BoardError(tr("this is not complete, well-formed TOML: {error}", error=error)) from None
    return board_from_data(data)


def board_from_data(data: Mapping[str, Any]) -> Board:
    """Only a registered game can be named, so nothing is ever imported for a file's sake."""
    games = registered_games()
    game = data.get("game")
    if isinstance(game, str) and game in games:
        return _shared(games[game].game.board_kind(data))
    known = listed(map(repr, games), "or")
    if game is None:
        raise BoardError(tr("game: expected {games}, but it is missing.", games=known))
    found = tr("game: expected {games}, but found {found}.", games=known, found=quoted(game))
    raise BoardError(f"{found} " + tr("A game of your own has to be run or imported first."))


@cache
def _stock_board(kind: type[Board]) -> Board:
    if isinstance(kind.stock, Path):
        return _shared(kind(tomllib.loads(kind.stock.read_text(encoding="utf-8"))))
    return _shared(kind({"format": FORMAT, "game": kind.game, **kind.stock}))


def _shared(board: Board) -> Board:
    """An equal one, if it is in use. Each save has a board, whose copy and routes the caches would keep."""
    return _in_use.setdefault((type(board), repr(board.data)), board)


def board_or_stock(board: object, kind: type[BoardT]) -> BoardT:
    """The given board if it is of this kind; the stock board if none is given."""
    if board is None:
        board = _stock_board(kind)  # type: ignore[arg-type]  # mypy takes Board.__hash__ for the class's
    if isinstance(board, kind):
        return board
    if isinstance(board, Board):
        raise BoardError(
            tr("This is a board for {other}, not for {game}.", other=board.title, game=kind.title)
        )
    raise BoardError(f"{quoted(board)} is not a board. Read its file with mnb.load_board(path) first.")
