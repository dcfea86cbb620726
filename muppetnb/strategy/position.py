"""The position that somebody asks about, whether they hand over a game, a view or a state."""

from muppetnb.engine.game import Game
from muppetnb.engine.view import View
from muppetnb.errors import Refusal
from muppetnb.games.fraggle_rock.rules.state import RockState
from muppetnb.games.muppet_show.rules.state import ShowState
from muppetnb.text import quoted

RED_DIE = "The stock red die's faces are our assumption."


def state_of(game: object) -> RockState | ShowState:
    state = game.state if isinstance(game, Game | View) else game
    if not isinstance(state, RockState | ShowState):
        raise Refusal(f"This needs a game, such as FraggleRock(), not {quoted(game)}.")
    return state


def cards_are_hidden(state: RockState) -> bool:
    """Whether this is a rival's view, which lacks the cards or the moves of the player on turn."""
    unknown = state.hands[state.seat].difference(state.board.card_at.values())
    return bool(unknown) or (state.stage == "move" and not state.options)
