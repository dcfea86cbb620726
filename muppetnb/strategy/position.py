"""The position that somebody asks about, whether they hand over a game, a view or a state."""

from typing import Any

from muppetnb.engine.board import Board
from muppetnb.engine.game import Game
from muppetnb.engine.state import State
from muppetnb.engine.view import View
from muppetnb.errors import Refusal
from muppetnb.text import quoted

AnyPosition = Game[Any] | View[Any] | State


def state_of(game: AnyPosition) -> State:
    state: State = game.state if isinstance(game, Game | View) else game
    if not (isinstance(getattr(state, "board", None), Board) and hasattr(state, "after")):
        raise Refusal(f"This needs a game, such as FraggleRock(), not {quoted(game)}.")
    return state
