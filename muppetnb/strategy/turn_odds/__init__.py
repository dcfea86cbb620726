"""Exact odds for a turn, found by trying every roll or spin on the rules themselves."""

from muppetnb.engine.game import Game
from muppetnb.engine.view import View
from muppetnb.games.fraggle_rock.odds import rock_odds
from muppetnb.games.fraggle_rock.rules.state import RockState
from muppetnb.games.muppet_show.odds import show_odds
from muppetnb.games.muppet_show.rules.state import ShowState
from muppetnb.strategy.position import state_of
from muppetnb.strategy.turn_odds.columns import Case
from muppetnb.strategy.turn_odds.lines import OddsLine
from muppetnb.strategy.turn_odds.table import Odds

__all__ = ["Case", "Odds", "OddsLine", "odds"]

Asked = Game[RockState] | Game[ShowState] | View[RockState] | View[ShowState] | RockState | ShowState


def odds(game: Asked) -> Odds:
    """The chances for the coming turn, or for what is left of a turn that is under way.

    >>> from muppetnb import FraggleRock
    >>> rock = FraggleRock(players=1)
    >>> rock.arrange(cave=4)
    >>> odds(rock)["trash heap"]["both"]
    Fraction(1, 2)
    """
    state = state_of(game)
    if state.winner:
        return Odds(f"{state.winner.title()} has won, so there is no turn to come", {}, ())
    return rock_odds(state) if isinstance(state, RockState) else show_odds(state)
