"""The sum of many runs of one stage."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from muppetnb.chance.distribution import Distribution, answer, exactly
from muppetnb.chance.stages.arithmetic import Combined, as_outcome, is_decimal
from muppetnb.chance.stages.powers import power
from muppetnb.chance.stages.process import Certain, Process, Together
from muppetnb.chance.stages.repeated import Extreme, Pool, Repeated
from muppetnb.chance.stages.rolling import Batch, Roller, of_numbers

MAX_TERMS = 1_000_000


class Total(Repeated[Any]):
    """The sum of the results."""

    numeric = True

    def plainly(self) -> Process[Any]:
        if self.times < 2:
            return Combined(Certain(0), "+", self.base if self.times else Certain(0))
        half = Total(self.base, self.times // 2)
        return Combined(Combined(half, "+", half), "+", self.base if self.times % 2 else Certain(0))

    def summary(self, results: Sequence[Any]) -> Any:
        return as_outcome(sum(exactly(x, "be added up") for x in results), any(map(is_decimal, results)))

    def work_out(self) -> Distribution[Any]:
        distribution = self.base.distribution
        wholes, outcome = _in_whole_units(list(distribution.weights))
        sums = power(dict(zip(wholes, distribution.weights.values(), strict=True)), self.times)
        return Distribution({outcome(whole): weight for whole, weight in sums.items()}, distribution.rounded)

    def mean(self) -> Fraction:
        return self._scaled(self.base.mean())

    def variance(self) -> Fraction:
        return self._scaled(self.base.variance())

    def run(self, roller: Roller, trials: int) -> Batch[Any]:
        results, rows = self.rolled(roller, trials)
        wholes, outcome = _in_whole_units(results)
        fits = max(map(abs, wholes), default=0) * self.times <= np.iinfo(np.intp).max
        sums = of_numbers(np.array(wholes, np.intp if fits else object).take(rows).sum(axis=1))
        return Batch([outcome(whole) for whole in sums.values], sums.codes)

    def _scaled(self, moment: Fraction) -> Fraction:
        return answer(self.times * moment, isinstance(moment, float))


def summed_up(process: Process[Any], function: Callable[[Any], Any]) -> Process[Any] | None:
    """A quick way to the `sum`, `max` or `min` of each tuple, if they hold all the runs of one stage."""
    if isinstance(process, Pool) and process.size == process.times:
        base, times = process.base, process.times
    elif isinstance(process, Together) and len(set(process.parts)) == 1:
        base, times = process.parts[0], len(process.parts)
    else:
        return None
    if function is sum:
        return Total(base, times)
    return Extreme(base, times, function is max) if times and (function is max or function is min) else None


def added(left: Process[Any], right: Process[Any]) -> Process[Any]:
    """`left + right`. Python's `sum([d6] * 100)` starts from 0, and so becomes one quick total."""
    if isinstance(left, Certain) and type(left.outcome) is int and left.outcome == 0:
        return Total(right, 1)
    if isinstance(left, Total) and left.base is right:
        return Total(right, left.times + 1)
    return Combined(left, "+", right)


def _in_whole_units(results: Sequence[Any]) -> tuple[list[int], Callable[[int], Any]]:
    """The numbers as multiples of one unit, and the way back from such a multiple to an outcome."""
    numbers = [exactly(result, "be added up") for result in results]
    parts, decimal = math.lcm(*(number.denominator for number in numbers)), any(map(is_decimal, results))
    wholes = [int(number * parts) for number in numbers]
    return wholes, int if parts == 1 else lambda whole: as_outcome(Fraction(whole, parts), decimal)
