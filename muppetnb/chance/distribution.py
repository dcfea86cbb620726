"""The exact chances of an experiment's outcomes."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Generic, TypeVar, cast

from muppetnb.chance.events import Event, as_test
from muppetnb.chance.formatting import Exact, Probability, Rounded, as_fraction
from muppetnb.chance.outcomes import label
from muppetnb.errors import Refusal

T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True)
class Distribution(Generic[T_co]):
    """Whole-number weights, all above zero. They add up far faster than Fractions do."""

    weights: dict[T_co, int]
    rounded: bool = False  # the weights come from a big chain's floats, so every answer is a float

    @cached_property
    def total(self) -> int:
        return sum(self.weights.values())

    @cached_property
    def chances(self) -> dict[T_co, Fraction]:
        return {outcome: self._share(weight) for outcome, weight in self.weights.items()}

    @cached_property
    def listing(self) -> dict[T_co, Fraction]:
        """Out of very many outcomes, those too rare to see are skipped: their fractions are the slow ones."""
        least = max(self.weights.values()) >> 20 if len(self.weights) > 200 else 0
        return {outcome: self._share(weight) for outcome, weight in self.weights.items() if weight > least}

    def p(self, event: Event) -> Fraction:
        happens = as_test(event)
        return self._share(sum(weight for outcome, weight in self.weights.items() if happens(outcome)))

    def mean(self) -> Fraction:
        return answer(self._moment(1), self.rounded)

    def variance(self) -> Fraction:
        return answer(self._moment(2) - self._moment(1) ** 2, self.rounded)

    def at_most(self, limit: Fraction) -> Fraction:
        return self._tail(operator.le, limit)

    def at_least(self, limit: Fraction) -> Fraction:
        return self._tail(operator.ge, limit)

    def quantile(self, share: Fraction) -> Any:
        """The smallest outcome with at least that share of the chance at or below it."""
        wanted = math.ceil(share * self.total)
        for outcome in sorted(self.weights, key=size_of):
            wanted -= self.weights[outcome]
            if wanted <= 0:
                break
        return outcome

    def _tail(self, compare: Callable[[Any, Any], bool], limit: Fraction) -> Fraction:
        edge = size_of(limit)  # whole numbers compare far faster than Fractions
        return self._share(sum(weight for x, weight in self.weights.items() if compare(size_of(x), edge)))

    def _share(self, weight: int) -> Fraction:
        return answer(weight / self.total, True) if self.rounded else Probability(weight, self.total)

    def _moment(self, power: int) -> Fraction:
        terms = (
            exactly(x, "have a mean or a variance") ** power * weight for x, weight in self.weights.items()
        )
        return Fraction(sum(terms), self.total)


def answer(value: Fraction | float, rounded: bool, kind: type[Exact] = Exact) -> Fraction:
    """`value` ready to show. A float stands in for the Fraction only downstream of a very big chain."""
    return cast(Fraction, Rounded(value)) if rounded else kind(value)


def size_of(outcome: Any) -> int | Fraction:
    return exactly(outcome, "be put in order of size")


def exactly(outcome: Any, job: str) -> int | Fraction:
    """The number that an outcome stands for. `job` ends the sentence "Only numbers can ..."."""
    if type(outcome) is int:
        return outcome
    number = as_fraction(outcome)
    if number is not None:
        return number.numerator if number.denominator == 1 else number
    name = label(outcome, quoted=True)
    fix = (
        "Turn each tuple into a number first, as in .map(sum)."
        if isinstance(outcome, tuple)
        else f"Give it a value with .map(...), or leave it out with .again_on({name})."
    )
    raise Refusal(f"Only numbers can {job}, and {name} is not one. {fix}")


def square_root(variance: Fraction | float) -> Fraction:
    """A Fraction if there is one, and otherwise a float that says it is rounded."""
    if isinstance(variance, float):
        return answer(math.sqrt(variance), rounded=True)
    square = (variance.numerator * variance.denominator) << 128
    root = math.isqrt(square)
    return answer(Fraction(root, variance.denominator << 64), rounded=root * root != square)


def as_limit(value: Any) -> Fraction:
    number = as_fraction(value)
    if number is None:
        raise Refusal(f"The limit must be a number, as in .at_most(3), not {value!r}.")
    return number


def as_share(value: Any) -> Fraction:
    share = as_fraction(value)
    if share is None or not 0 <= share <= 1:
        raise Refusal(f"A quantile needs a number from 0 to 1, such as 0.9 for 90%, not {value!r}.")
    return share


def no_extreme(share: Fraction) -> Refusal:
    end = "smallest" if share < Fraction(1, 2) else "largest"
    return Refusal(f"This experiment has no {end} outcome. Ask for a quantile such as 0.01 or 0.99.")
