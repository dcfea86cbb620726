"""How big a question may be. Past these limits the lab refuses at once instead of freezing the notebook."""

import operator
from typing import Any

from muppetnb.errors import Refusal

MAX_FACES = 10_000
MAX_REPEATS = 10_000
MAX_OUTCOMES = 500_000  # listed exactly, or told apart in one sample
MAX_HELD = 20_000_000  # values inside all the outcomes of one sample, or all the states of one chain
MAX_BITS = 400_000_000  # in all the whole numbers behind one exact answer
MAX_POWER_BITS = 500_000  # in one fraction
MAX_TRIALS = 1_000_000_000
MAX_ROLLS = 10_000_000_000  # in one simulation, re-rolls included
RAREST = 1_000_000  # nobody waits for an event rarer than one in this many tries
PATIENCE = 200_000  # misses in a row, when the event's chance is not known
MAX_CLASSES = 1_000
MAX_STATES = 100_000
MAX_MOVES = 2_000_000  # between all the states of a chain
MAX_STEPS = 100_000
MAX_DRAWN_ROLLS = 2_000_000  # in a single draw
MAX_NESTED_STAGES = 2_000  # made by a function that calls itself, for one exact answer
LISTED_OUTCOMES, LISTED_SHARE = 200, 0.999  # as much of an endless distribution as is shown

SIMULATE = "Estimate it instead with .simulate(10_000)."


class TooBig(Refusal):
    """A fair question whose answer would take too much time or memory."""


class Endless(TooBig):
    """There is no last outcome, so they can't be listed. Most questions have an answer all the same."""

    message = (
        "This experiment has no last outcome, so its chances can't all be listed. Ask for .p(event), "
        ".at_most(k), .mean() or .plot(), or see the likeliest with .listing()."
    )

    def __init__(self, message: str = "") -> None:
        super().__init__(message or self.message)


class TooDeep(Endless):
    message = (
        "This experiment's stages go on for ever, or too long to follow. To roll again, use .again_on(...) "
        "or .explode(...); to add up many rolls, .total(n); and for a longer game, a Chain."
    )


def check_rolls(rolls: float) -> None:
    if rolls > MAX_ROLLS:
        raise TooBig(
            f"This simulation needs more than {MAX_ROLLS:,} rolls. "
            "Ask for fewer trials, fewer repeats or a less rare event."
        )


def check_size(ways: int, bits: int) -> None:
    """Refuse to list so many ways for an experiment to go, each with a weight of so many bits."""
    if ways > MAX_OUTCOMES:
        raise TooBig(f"This experiment can go more than {MAX_OUTCOMES:,} ways, too many to list. {SIMULATE}")
    if ways * bits > MAX_BITS:
        raise TooBig(f"This experiment's exact fractions are too long to work out. {SIMULATE}")


def fill_memory(outcomes: list[Any]) -> bool:
    """Whether these are too much to keep, judging by the latest."""
    return len(outcomes) * _values_in(outcomes[-1]) > MAX_HELD


def _values_in(outcome: Any) -> int:
    """A long word or a huge number counts for as many values as would take the same room."""
    if isinstance(outcome, tuple):
        return sum(map(_values_in, outcome))
    if isinstance(outcome, str):
        return 1 + len(outcome) // 8
    return 1 + outcome.bit_length() // 64 if isinstance(outcome, int) else 1


def whole_number(value: Any, what: str, least: int, most: int | None = None) -> int:
    """`value` as an int. A float such as 1e6 will do."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not hasattr(value, "__index__") or value < least:
        raise Refusal(f"{what} must be a whole number from {least} up, not {value!r}.")
    if most is not None and value > most:
        raise TooBig(f"{what} can be {most:,} at most.")
    return operator.index(value)
