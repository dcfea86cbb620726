"""Arithmetic on outcomes. It is done in fractions, so 0.1 + 0.2 is 0.3."""

import operator
from collections.abc import Callable
from fractions import Fraction
from random import Random
from typing import Any

import numpy as np

from muppetnb.chance.decimals import TypedDecimal, settled
from muppetnb.chance.distribution import Distribution, answer, exactly
from muppetnb.chance.endless.formulas import Formula
from muppetnb.chance.limits import MAX_OUTCOMES, MAX_POWER_BITS, SIMULATE, TooBig, check_size
from muppetnb.chance.nodes import Node
from muppetnb.chance.outcomes import added_up, label
from muppetnb.chance.stages.process import Certain, Mapped, Process, Together
from muppetnb.chance.stages.rolling import Batch, Roller, of_numbers
from muppetnb.errors import Refusal

Exactly = int | Fraction


def as_outcome(number: Exactly, decimal: bool) -> Any:
    """A result, written as a decimal if it came from decimals."""
    if number.denominator == 1:
        return number.numerator
    return TypedDecimal(number) if decimal else number


def is_decimal(outcome: Any) -> bool:
    return isinstance(outcome, float | np.floating)


def _power(base: Exactly, exponent: Exactly) -> Exactly | float:
    if exponent.denominator != 1:
        if base < 0:
            raise Refusal(f"{base} is negative, so it has no power {exponent}. Take abs(...) first.")
        return float(float(base) ** float(exponent))
    base_bits = (max(abs(base.numerator), base.denominator) - 1).bit_length()
    if abs(exponent.numerator) * base_bits > MAX_POWER_BITS:
        raise TooBig("This power is too long to work out. Use a smaller exponent.")
    return Fraction(base) ** int(exponent)


_OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": _power,
}


class Combined(Process[Any]):
    """`before sign other`, for two independent stages. A plain number is a stage that is certain."""

    before: Process[Any]
    numeric = True
    _pairs = 0  # gone through for this step and those before it

    def __init__(self, before: Process[Any], sign: str, other: Process[Any]) -> None:
        self.before, self.sign, self.other = before, sign, other

    def plainly(self) -> Process[Any]:
        return Mapped(Together([self.before, self.other]), lambda pair: self.result(*pair))

    @property
    def least_rolls(self) -> int:
        first, steps = self._steps()
        return first.least_rolls + sum(step.other.least_rolls for step in steps)

    def result(self, left: Any, right: Any) -> Any:
        if type(left) is Formula or type(right) is Formula:
            return {**_OPERATIONS, "/": operator.truediv, "**": operator.pow}[self.sign](left, right)
        job = "be used in arithmetic"
        try:
            number = _OPERATIONS[self.sign](exactly(left, job), exactly(right, job))
        except ZeroDivisionError:
            raise Refusal(
                f"This can come to {label(left)} {self.sign} {label(right)}, which divides by 0. "
                "Leave that outcome out first, as in .again_on(0)."
            ) from None
        if isinstance(number, int | float):
            return settled(number)
        return as_outcome(number, is_decimal(left) or is_decimal(right))

    def work_out(self) -> Distribution[Any]:
        left, right = self.before.distribution, self.other.distribution
        ways = len(left.weights) * len(right.weights)
        self._pairs = ways + (self.before._pairs if isinstance(self.before, Combined) else 0)
        if self._pairs > MAX_OUTCOMES:
            raise TooBig(
                f"This arithmetic has more than {MAX_OUTCOMES:,} pairs of outcomes to go through. "
                f"For the sum of many runs, use .total(...). {SIMULATE}"
            )
        check_size(ways, (left.total * right.total).bit_length())
        pairs = (
            (self.result(x, y), v * w) for x, v in left.weights.items() for y, w in right.weights.items()
        )
        return Distribution(added_up(pairs), left.rounded or right.rounded)

    def mean(self) -> Fraction:
        first, steps = self._steps(by_rule=True)
        if not steps:
            return super().mean()
        mean = first.mean()
        for step in steps:
            mean = (operator.truediv if step.sign == "/" else _OPERATIONS[step.sign])(mean, step.other.mean())
        return answer(mean, isinstance(mean, float))

    def variance(self) -> Fraction:
        first, steps = self._steps(by_rule=True)
        if not steps:
            return super().variance()
        mean, variance = first.mean(), first.variance()
        for step in steps:
            other = step.other.mean()
            sign, other = ("*", 1 / other) if step.sign == "/" else (step.sign, other)
            spread = step.other.variance()
            variance = variance * (spread + other**2) + spread * mean**2 if sign == "*" else variance + spread
            mean = _OPERATIONS[sign](mean, other)
        return answer(variance, isinstance(variance, float))

    def draw(self, rng: Random) -> Any:
        first, steps = self._steps()
        outcome = first.draw(rng)
        for step in steps:
            outcome = step.result(outcome, step.other.draw(rng))
        return outcome

    def run(self, roller: Roller, trials: int) -> Batch[Any]:
        first, steps = self._steps()
        left = first.run(roller, trials)
        for step in steps:
            right = step.other.run(roller, trials)
            pairs = of_numbers(left.codes * len(right.values) + right.codes)
            places = (divmod(pair, len(right.values)) for pair in pairs.values)
            results = [step.result(left.values[i], right.values[j]) for i, j in places]
            left = Batch(results, pairs.codes).distinct()
        return left

    def grow(self, after: Callable[[Any], Node]) -> Node:
        first, steps = self._steps()

        def rest(done: int, so_far: Any) -> Node:
            if done == len(steps):
                return after(so_far)
            step = steps[done]
            return step.other.grow(lambda outcome: rest(done + 1, step.result(so_far, outcome)))

        return first.grow(lambda outcome: rest(0, outcome))

    @property
    def _has_rule(self) -> bool:
        """Whether the mean and variance follow from those of the two sides."""
        if self.sign == "/":
            return isinstance(self.other, Certain) and self.other.outcome != 0
        return self.sign in ("+", "-", "*")

    def _steps(self, by_rule: bool = False) -> tuple[Process[Any], list["Combined"]]:
        """A long sum from left to right: its first term and each step. Recursion would go too deep."""
        first: Process[Any] = self
        steps = []
        while isinstance(first, Combined) and (first._has_rule or not by_rule):
            steps.append(first)
            first = first.before
        return first, steps[::-1]
