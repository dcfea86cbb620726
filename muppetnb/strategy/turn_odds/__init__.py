"""Exact odds for a turn, found by trying every roll or spin on the rules themselves."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from muppetnb.chance import Die
from muppetnb.chance.outcomes import in_order, shown
from muppetnb.engine import State, definition_of
from muppetnb.engine.game import AnyPosition, state_of
from muppetnb.language import tr
from muppetnb.strategy.turn_odds.lines import Column, OddsCase, OddsLine, Prospects
from muppetnb.strategy.turn_odds.table import Odds

__all__ = ["Odds", "OddsLine", "chance_odds", "odds"]

Counts = Callable[[Any, Any], bool]
"""(outcome, the state after it): does this count?"""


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
        return Odds(
            tr("{name} has won, so there is no turn to come", name=definition.words.player(state.winner)),
            {},
            (),
        )
    return (definition.odds or outcome_odds)(state)


def chance_odds(
    state: State,
    title: str,
    lines: Mapping[str, tuple[str, str, Counts]],
    dice: Mapping[str, Sequence[Any]] | None = None,
) -> Odds:
    """The odds of `state.chance`. `lines` gives each key a label, a clause to follow "the chance that", and
    a test of `(outcome, state after it)`. Where a choice comes next, there are no lines.

    If the chance is two dice together, give the faces of each by name in `dice`, for a table of the rolls.
    """
    chance, words = state.chance, definition_of(state.board).words
    if chance is None:
        return Odds(tr("{name} has to choose first", name=words.player(state.turn)), {}, ())
    if dice is None:
        dice = {tr("die"): chance.faces} if isinstance(chance, Die) else {}
    faces = {name: tuple(sides) for name, sides in dice.items()}
    note = " ".join(words.caveats(state.board))
    column = Column(tr("the roll"), f"{words.headline(state)}.", faces, note=note, chance=chance)
    results = [(OddsCase(o, p, shown(o)), state.after(o)) for o, p in chance.exact().items()]
    rolls = Prospects(f"{state.board.game}/{state.phase}", {state.phase: column}, {state.phase: results})
    return Odds(title, rolls.columns, tuple(rolls.line(key, *line) for key, line in lines.items()))


def outcome_odds(state: State) -> Odds:
    """A line for each outcome, for a game that has no odds of its own."""
    outcomes = [] if state.chance is None else in_order(state.chance.exact())
    lines = {
        str(o): (shown(o), tr("the result is {outcome}", outcome=shown(o)), partial(_same, o))
        for o in outcomes
    }
    return chance_odds(state, definition_of(state.board).words.headline(state), lines)


def _same(wanted: object, outcome: object, after: State) -> bool:
    return outcome == wanted
