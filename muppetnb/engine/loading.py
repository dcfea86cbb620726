"""Opening saves and codes. Every action is played again through the rules, and no code is run."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from muppetnb.engine.board_file import board_from_data
from muppetnb.engine.definition import definition_of
from muppetnb.engine.game import Game
from muppetnb.engine.saves import MAX_ACTIONS, SAVE_FORMAT, Save, read_record
from muppetnb.errors import Refusal, SaveError
from muppetnb.language import N_, tr
from muppetnb.storage import codes
from muppetnb.storage.files import read_text
from muppetnb.text import quoted

MAX_SAVE_BYTES = 10_000_000


def load(path: str | os.PathLike[str]) -> Game[Any]:
    """Open a file that `game.save` wrote."""
    if str(path).lstrip().startswith("MNBGAME:"):
        raise SaveError(tr("This is a game's code, not the name of a file. Open it with mnb.from_code()."))
    return from_text(read_text(path, MAX_SAVE_BYTES, SaveError), Path(path).name)


def from_code(text: str) -> Game[Any]:
    """Open a `game.code`, even after a chat or mail program has wrapped or padded it."""
    return restore(codes.unpack("MNBGAME", text), tr("This code"))


def game_saved_in(file: Path) -> str | None:
    """The id of the game that a file is a save of, without playing it through."""
    try:
        save = codes.parse_json(read_text(file, MAX_SAVE_BYTES, SaveError), file.name)
    except SaveError:
        return None
    match save:
        case {"muppetnb": "game", "board": {"game": str(game)}}:
            return game
    return None


def from_text(text: str, name: str) -> Game[Any]:
    """Open the text of a file, which may hold a save or a pasted code."""
    if text.lstrip().startswith("{"):
        return restore(codes.parse_json(text, name), name)
    if codes.find_codes(text):
        return from_code(text)
    if not text.strip():
        raise SaveError(tr("{name} is empty.", name=name))
    advice = (
        " " + tr("If it is a board, open it with mnb.load_board().") if name.lower().endswith(".toml") else ""
    )
    raise SaveError(tr("{name} is not a saved game, or its beginning is lost.", name=name) + advice)


def restore(save: Any, source: str) -> Game[Any]:
    """The game in a save's data. `source` names the save in a refusal."""
    outline = _read_outline(save, source)
    with _blaming(tr("{source} has a faulty board", source=source)):
        board = board_from_data(outline.board)
    kind = definition_of(board).game
    with _blaming(tr("{source} has a faulty set-up", source=source)):
        game = kind.from_steps([kind.opening(board, read_record(outline.setup, kind.set_up_kind))])
    for number, action in enumerate(outline.actions, 1):
        try:
            game.replay(action)
        except Refusal as error:
            message = N_("{source} goes wrong at action {number}, {action}: {error}")
            raise SaveError(
                tr(message, source=source, number=number, action=quoted(action), error=error)
            ) from None
    game.seat(_read_bots(save.get("bots", {}), source))
    return game


@contextmanager
def _blaming(culprit: str) -> Iterator[None]:
    try:
        yield
    except Refusal as error:
        raise SaveError(f"{culprit}: {error}") from None


def _read_bots(saved: object, source: str) -> dict[str, str]:
    try:
        bots = msgspec.convert(saved, dict[str, str])
    except (msgspec.ValidationError, UnicodeEncodeError):
        raise SaveError(
            tr("{source} is damaged: its 'bots' are not a name for each player.", source=source)
        ) from None
    return {player: name.strip().lower() for player, name in bots.items()}


def _read_outline(save: Any, source: str) -> Save:
    kind = save.get("muppetnb") if isinstance(save, dict) else None
    if kind != "game":
        holds = " " + tr("It holds {kind}.", kind=quoted(kind)) if kind else ""
        raise SaveError(tr("{source} is not a saved game.", source=source) + holds)
    codes.check_format(save.get("format"), SAVE_FORMAT, source)
    with _blaming(tr("{source} is damaged", source=source)):
        outline = read_record(save, Save)
    if len(outline.actions) > MAX_ACTIONS:
        message = N_("{source} has {count:,} actions, and the limit is {limit:,}.")
        raise SaveError(tr(message, source=source, count=len(outline.actions), limit=MAX_ACTIONS))
    return outline
