"""A distribution's numbers in order of size: the chance of a tail, and quantiles."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from muppetnb.chance.distribution import Distribution, answer, exactly
from muppetnb.chance.formatting import Probability, as_fraction
from muppetnb.errors import Refusal

_JOB = "be put in order of size"


def at_most(distribution: Distribution[Any], limit: Fraction) -> Fraction:
    return _tail(distribution, operator.le, limit)


def at_least(distribution: Distribution[Any], limit: Fraction) -> Fraction:
    return _tail(distribution, operator.ge, limit)


def quantile(distribution: Distribution[Any], share: Fraction) -> Any:
    """The smallest outcome with at least that share of the chance at or below it."""
    wanted = math.ceil(share * distribution.total)
    for outcome in sorted(distribution.weights, key=lambda outcome: exactly(outcome, _JOB)):
        wanted -= distribution.weights[outcome]
        if wanted <= 0:
            break
    return outcome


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


def _tail(distribution: Distribution[Any], compare: Callable[[Any, Any], bool], limit: Fraction) -> Fraction:
    edge = exactly(limit, _JOB)  # whole numbers compare far faster than Fractions
    weight = sum(
        weight for outcome, weight in distribution.weights.items() if compare(exactly(outcome, _JOB), edge)
    )
    return answer(Fraction(weight, distribution.total), distribution.rounded, Probability)


def no_extreme(share: Fraction) -> Refusal:
    end = "smallest" if share < Fraction(1, 2) else "largest"
    return Refusal(f"This experiment has no {end} outcome. Ask for a quantile such as 0.01 or 0.99.")
