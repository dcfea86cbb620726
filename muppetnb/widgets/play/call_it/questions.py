"""Which question a throw gets, if any."""

import copy
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from muppetnb.engine.controls import Picker
from muppetnb.engine.game import Game
from muppetnb.engine.state import State, Transition
from muppetnb.strategy.turn_odds import OddsLine
from muppetnb.widgets.play.call_it.book import Called

Gesture = Callable[[Picker[Any]], object]
"""A click or a button, as what it does to a picker."""

ACTIONS_IN_A_TURN = 2
ROUNDS_OF_REST = 6
"""Before a person gets the same question with the same answer again. Anybody else gets it after one."""


def throws_since(game: Game[Any], number: int) -> list[Transition[Any]]:
    steps = map(game.step, range(number + 1, game.actions_done + 1))
    return [step.transition for step in steps if step.transition and step.transition.before.chance]


def dice_in_hand(picker: Picker[Any], gesture: Gesture) -> State | None:
    """The state that this gesture would throw from. It is rehearsed on a copy, so no game has to tell."""
    stand_in = type(picker)(copy.deepcopy(picker.game), picker.hands)
    stand_in.pick(picker.picked)
    gesture(stand_in)
    throws = throws_since(stand_in.game, picker.game.actions_done)
    return throws[0].before if throws else None


def is_new_throw(game: Game[Any], calls: Sequence[Called]) -> bool:
    """Not one that was undone, nor one that is only being thrown again."""
    last = game.last_step.transition
    again = last is not None and last.before == game.state
    return not (again or game.can_redo or any(call.number >= game.actions_done for call in calls))


def line_to_ask(game: Game[Any], lines: Iterable[OddsLine], calls: Sequence[Called]) -> OddsLine | None:
    """A new question before an old one, then the line that has waited longest, then the last listed.

    A game lists its lines from the dice themselves up to winning, so the last matters most.
    """

    def has_rested(line: OddsLine) -> bool:
        return all(
            (game.actions_done - call.number) / (ACTIONS_IN_A_TURN * len(game.players))
            > (ROUNDS_OF_REST if call.player == game.turn else 1)
            for call in calls
            if call.asked(line)
        )

    def staleness(line: OddsLine) -> tuple[int, int]:
        last_asked = max((call.number for call in calls if call.line == line.id), default=-1)
        return sum(call.asked(line) for call in calls), last_asked

    in_doubt = [line for line in lines if len(line.columns) == 1 and 0 < line.chance < 1]
    return min(filter(has_rested, reversed(in_doubt)), key=staleness, default=None)
