"""The sum of many runs of one stage. Its weights are the coefficients of a polynomial's power."""

import heapq
import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from muppetnb.chance.distribution import Distribution, answer, exactly
from muppetnb.chance.limits import MAX_BITS, MAX_OUTCOMES, SIMULATE, TooBig
from muppetnb.chance.stages.arithmetic import Combined, as_outcome, is_decimal
from muppetnb.chance.stages.process import Certain, Process, Together
from muppetnb.chance.stages.repeated import Extreme, Pool, Repeated
from muppetnb.chance.stages.rolling import Batch, Roller, of_numbers

MAX_TERMS = 1_000_000

_MAX_WORK = 4_000_000  # multiplications of short numbers: a second or two
_TRIAL_WORK = 1_000_000  # spent before giving up, where the number of sums can't be told beforehand
_BITS_SQUARED = 250_000  # multiplying numbers whose lengths have this product takes as long as one step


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


def power(weights: dict[int, int], times: int) -> dict[int, int]:
    """The weight of each sum of so many whole numbers, from the smallest sum up.

    If Q is P to the power n, then P Q' = n P' Q. Comparing coefficients gives each of Q's from those before
    it (J. C. P. Miller's recurrence). Only sums that occur are visited, so wide gaps cost nothing.
    """
    least, common = min(weights), math.gcd(*weights.values())
    (_, first), *terms = sorted((number - least, weight // common) for number, weight in weights.items())
    room = _room([0, *(step for step, _ in terms)], sum(weights.values()) // common, times)
    sums: dict[int, int] = {}
    owed, waiting = {0: 0}, [0]
    while waiting:
        place = heapq.heappop(waiting)
        weight = owed.pop(place) // (place * first) if place else first**times
        if not weight:
            continue
        if len(sums) == room:
            raise _too_long(times)
        sums[place + times * least] = weight
        for step, factor in terms:
            share, target = (times * step - place) * factor * weight, place + step
            if target in owed:
                owed[target] += share
            else:
                owed[target] = share
                heapq.heappush(waiting, target)
    return sums


def _room(steps: list[int], total: int, times: int) -> int:
    """How many different sums to put up with."""
    bits = math.ceil(times * math.log2(total)) + 1
    cost = len(steps) * (1 + bits * (total.bit_length() + 100) / _BITS_SQUARED)
    room = min(MAX_OUTCOMES, MAX_BITS // bits, int(_MAX_WORK / cost))
    if times * (len(steps) - 1) >= room:  # even with no gaps there are more
        raise _too_long(times)
    surely_fits = times * steps[-1] // (math.gcd(*steps) or 1) < room
    return room if surely_fits else min(room, int(_TRIAL_WORK / cost))


def _too_long(times: int) -> TooBig:
    return TooBig(
        f"The exact chances for a total of {times:,} runs are too much to work out, "
        f"though mean(), variance() and sd() are not. {SIMULATE}"
    )
