"""Exact odds for a turn, found by trying every roll or spin on the rules themselves."""

from muppetnb.engine.definition import definition_of
from muppetnb.strategy.position import AnyPosition, state_of
from muppetnb.strategy.turn_odds.lines import OddsLine
from muppetnb.strategy.turn_odds.one_throw import chance_odds, outcome_odds
from muppetnb.strategy.turn_odds.table import Odds

__all__ = ["Odds", "OddsLine", "chance_odds", "odds"]


def odds(game: AnyPosition) -> Odds:
    """The chances for the coming turn, or for what is left of a turn that is under way.

    >>> from muppetnb import FraggleRock
    >>> rock = FraggleRock(players=1)
    >>> rock.arrange(cave=4)
    >>> odds(rock)["trash heap"]["both"]
    Fraction(1, 2)
    """
    state = state_of(game)
    definition = definition_of(state.board)
    if state.winner:
        return Odds(f"{definition.words.player(state.winner)} has won, so there is no turn to come", {}, ())
    return (definition.odds or outcome_odds)(state)
