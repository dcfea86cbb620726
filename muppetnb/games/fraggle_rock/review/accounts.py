"""One player's turns, accounted for.

At every moment a player is heading for some total: the turns finished, plus the turns that best play still
needs. Each action changes that total, and the change is put down to whoever or whatever caused it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from muppetnb.engine.history import Step
from muppetnb.games.fraggle_rock.rules.state import RockState
from muppetnb.games.fraggle_rock.solver import best_play
from muppetnb.games.fraggle_rock.solver.advice import RockOption, option_words, turns_needed
from muppetnb.games.fraggle_rock.solver.solution import TIE

WORTH_NAMING = 0.005
MOST_NAMED = 3


class Decision(NamedTuple):
    """A choice that was not the best."""

    step: int
    """Its place in `game.history`. The History page counts from 1."""
    turn: int
    state: RockState
    chosen: RockOption
    best: RockOption
    cost: float

    def __repr__(self) -> str:
        chosen, best = option_words(self.chosen, self.state), option_words(self.best, self.state)
        return (
            f"History line {self.step + 1}, on {self.state.at[self.state.seat]}: choosing to {chosen} "
            f"cost {self.cost:.2f} turns. It was better to {best}."
        )


@dataclass
class Account:
    """`taken + still_needed - expected == luck + choices + rivals`. Above 0 means more turns."""

    player: str
    expected: float = 0.0
    """With best play from the start. Arranging the board adds or takes away here."""
    taken: int = 0
    """Finished turns."""
    still_needed: float = 0.0
    luck: float = 0.0
    choices: float = 0.0
    rivals: float = 0.0
    mistakes: list[Decision] = field(default_factory=list)

    @property
    def total(self) -> float:
        return self.taken + self.still_needed

    @property
    def costliest(self) -> list[Decision]:
        """The few mistakes that cost most, worst first."""
        named = [choice for choice in self.mistakes if choice.cost >= WORTH_NAMING]
        return sorted(named, key=lambda choice: -round(choice.cost, 6))[:MOST_NAMED]


def account_of(steps: Sequence[Step[RockState]], seat: int) -> Account:
    account = Account(steps[0].state.players[seat])

    def reach(state: RockState, *, own_turn: bool = False) -> float:
        """Move on to this state, and tell how many turns that added to the total."""
        before = account.total
        account.taken += own_turn and state.stage in ("choose", "over")
        account.still_needed = turns_needed(state, seat)
        return account.total - before

    def choose(number: int, start: RockState, option: RockOption) -> None:
        turn = account.taken + 1
        cost = reach(start.after(option), own_turn=True)
        if cost > TIE:
            account.choices += cost
            account.mistakes.append(Decision(number, turn, start, option, best_play(start).choice, cost))

    for number, (previous, step) in enumerate(pairwise(steps), 1):
        if not step.transition:
            continue
        start = previous.state
        if not previous.transition:  # the board has just been set up or arranged
            account.expected += reach(start)
        if start.seat != seat:
            account.rivals += reach(step.state)
        elif start.stage == "move":
            choose(number, start, step.transition.outcome)
        else:
            if start.stage == "choose":
                choose(number, start, step.transition.before.stage)
            account.luck += reach(step.state, own_turn=True)
    account.expected += reach(steps[-1].state)
    return account
