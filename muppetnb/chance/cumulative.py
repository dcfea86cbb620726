"""What goes into and comes out of a summary: limits, quantiles and square roots."""

import math
from fractions import Fraction
from typing import Any

from muppetnb.chance.distribution import answer
from muppetnb.chance.formatting import as_fraction
from muppetnb.errors import Refusal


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
