"""Odds straight from a state's `chance`: all that a simple game needs."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from muppetnb.chance import Die
from muppetnb.chance.outcomes import in_order, label
from muppetnb.engine.definition import definition_of
from muppetnb.engine.state import State
from muppetnb.strategy.turn_odds.columns import Column, OddsCase
from muppetnb.strategy.turn_odds.lines import Prospects
from muppetnb.strategy.turn_odds.table import Odds

Counts = Callable[[Any, Any], bool]
"""(outcome, the state after it): does this count?"""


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
        return Odds(f"{words.player(state.turn)} has to choose first", {}, ())
    if dice is None:
        dice = {"die": chance.faces} if isinstance(chance, Die) else {}
    faces = {name: tuple(sides) for name, sides in dice.items()}
    note = " ".join(words.caveats(state.board))
    column = Column("the roll", f"{words.headline(state)}.", faces, note=note, chance=chance)
    results = [(OddsCase(o, p, label(o)), state.after(o)) for o, p in chance.exact().items()]
    rolls = Prospects(f"{state.board.game}/{state.phase}", {state.phase: column}, {state.phase: results})
    return Odds(title, rolls.columns, tuple(rolls.line(key, *line) for key, line in lines.items()))


def outcome_odds(state: State) -> Odds:
    """A line for each outcome, for a game that has no odds of its own."""
    outcomes = [] if state.chance is None else in_order(state.chance.exact())
    lines = {str(o): (label(o), f"the result is {label(o)}", partial(_same, o)) for o in outcomes}
    return chance_odds(state, definition_of(state.board).words.headline(state), lines)


def _same(wanted: object, outcome: object, after: State) -> bool:
    return outcome == wanted
