"""A game, a position in it, or a match between bots, as a lesson file sets them up."""

import dataclasses
import inspect
from collections.abc import Callable
from typing import Any

from muppetnb.engine.definition import GameDefinition, registered_games
from muppetnb.engine.game import Game
from muppetnb.errors import Refusal
from muppetnb.lessons.file.keys import StepKeys
from muppetnb.strategy.match import Match, match_from
from muppetnb.text import listed, quoted, suggestion

_ARRANGEMENT = dict[str, str | int | dict[str, str | list[str | int]]]


def read_start(keys: StepKeys) -> Callable[[int], Game[Any]]:
    """What makes a fresh game from a seed."""
    if "start" in keys:
        return keys.function("start")
    kind = _read_game(keys).game
    players, first = keys.get("players", int | list[str], 2), keys.get("first", str, None)
    arrangement = keys.get("arrange", _ARRANGEMENT, {})

    def start(seed: int) -> Game[Any]:
        game: Any = kind(players, first=first, seed=seed)
        if arrangement:
            game.arrange(**arrangement)
        return game  # type: ignore[no-any-return]

    with keys.at("players"):
        kind(players, seed=0)
    with keys.at("first"):
        game = kind(players, first=first, seed=0)
    with keys.at("arrange"):
        known = inspect.signature(game.arrange).parameters if hasattr(game, "arrange") else {}
        for name in arrangement.keys() - known:
            raise Refusal(f"{game.board.title} has no {quoted(name)} to arrange.{suggestion(name, known)}")
        try:
            start(0)
        except (TypeError, AttributeError):
            raise Refusal('Write it like arrange = { positions = { gobo = "p4" }, cave = 0 }.') from None
    return start


def read_match(keys: StepKeys) -> Match:
    definition = _read_game(keys)
    if not (kind := definition.match):
        raise keys.fault("game", f"{definition.game.board_kind.title} has no matches for bots to play.")
    settings, fields = keys.table("settings"), dataclasses.fields(kind)  # type: ignore[arg-type]
    given = {field.name: settings.get(field.name, field.type) for field in fields if field.name in settings}
    with keys.at("settings"):
        return match_from(kind(**given).key)  # which checks each id


def _read_game(keys: StepKeys) -> GameDefinition:
    games, id = registered_games(), keys.get("game", str).strip()
    if id not in games:
        raise keys.fault("game", f"There is no game {quoted(id)}, only {listed(map(repr, games))}.")
    return games[id]
