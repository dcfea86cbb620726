"""Opening saves and codes. Every action is played again through the rules, and no code is run."""

import os
from pathlib import Path
from typing import Any

import msgspec

from muppetnb.engine.board_file import board_from_data
from muppetnb.engine.errors import BoardError
from muppetnb.engine.game import MAX_ACTIONS, SAVE_FORMAT
from muppetnb.errors import SaveError
from muppetnb.games.fraggle_rock.game import FraggleRock
from muppetnb.games.muppet_show.game import MuppetShow
from muppetnb.games.muppet_show.rules.board import ShowBoard
from muppetnb.storage import codes
from muppetnb.storage.files import read_text
from muppetnb.text import quoted

MAX_SAVE_BYTES = 10_000_000

AnyGame = MuppetShow | FraggleRock


def load(path: str | os.PathLike[str]) -> AnyGame:
    """Open a file that `game.save` wrote."""
    if str(path).lstrip().startswith("MNBGAME:"):
        raise SaveError("This is a game's code, not the name of a file. Open it with mnb.from_code().")
    return from_text(read_text(path, MAX_SAVE_BYTES, SaveError), Path(path).name)


def from_code(text: str) -> AnyGame:
    """Open a `game.code`, even after a chat or mail program has wrapped or padded it."""
    return restore(codes.unpack("MNBGAME", text), "This code")


def game_saved_in(file: Path) -> str | None:
    """Which game a file is a save of, such as "fraggle-rock", without playing it through."""
    try:
        save = codes.parse_json(read_text(file, MAX_SAVE_BYTES, SaveError), file.name)
    except SaveError:
        return None
    match save:
        case {"muppetnb": "game", "board": {"game": str(game)}}:
            return game
    return None


def from_text(text: str, name: str) -> AnyGame:
    """Open the text of a file, which may hold a save or a pasted code."""
    if text.lstrip().startswith("{"):
        return restore(codes.parse_json(text, name), name)
    if codes.find_codes(text):
        return from_code(text)
    if not text.strip():
        raise SaveError(f"{name} is empty.")
    advice = " If it is a board, open it with mnb.load_board()." if name.lower().endswith(".toml") else ""
    raise SaveError(f"{name} is not a saved game, or its beginning is lost.{advice}")


def restore(save: Any, source: str) -> AnyGame:
    """The game in a save's data. `source` names the save in a refusal."""
    _check_outline(save, source)
    try:
        board = board_from_data(save["board"])
    except BoardError as error:
        raise SaveError(f"{source} has a faulty board: {error}") from None
    try:
        game = (
            MuppetShow._reopen(board, save["setup"])
            if isinstance(board, ShowBoard)
            else FraggleRock._reopen(board, save["setup"])
        )
    except KeyError as error:
        raise SaveError(f"{source} has a faulty set-up: {error} is missing.") from None
    except (ValueError, TypeError, AttributeError) as error:
        raise SaveError(f"{source} has a faulty set-up: {error}") from None
    for number, action in enumerate(save["actions"], 1):
        try:
            game._replay(action)
        except ValueError as error:
            raise SaveError(f"{source} goes wrong at action {number}, {quoted(action)}: {error}") from None
    game.seat(_read_bots(save.get("bots", {}), source))
    return game


def _read_bots(saved: object, source: str) -> dict[str, str]:
    try:
        bots = msgspec.convert(saved, dict[str, str])
    except msgspec.ValidationError:
        raise SaveError(f"{source} is damaged: its 'bots' are not a name for each player.") from None
    return {player: name.strip().lower() for player, name in bots.items()}


def _check_outline(save: Any, source: str) -> None:
    kind = save.get("muppetnb") if isinstance(save, dict) else None
    if kind != "game":
        holds = f" It holds {quoted(kind)}." if kind else ""
        raise SaveError(f"{source} is not a saved game.{holds}")
    codes.check_format(save.get("format"), SAVE_FORMAT, source)
    for key, shape in (("board", dict), ("setup", dict), ("actions", list)):
        if not isinstance(save.get(key), shape):
            raise SaveError(f"{source} is damaged: its {key!r} is missing or of the wrong kind.")
    if type(save["setup"].get("seed")) is not int:
        raise SaveError(f"{source} has a faulty set-up: its seed is not a whole number.")
    if len(save["actions"]) > MAX_ACTIONS:
        raise SaveError(f"{source} has {len(save['actions']):,} actions, and the limit is {MAX_ACTIONS:,}.")
