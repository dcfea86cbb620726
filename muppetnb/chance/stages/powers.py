"""The weights of a sum of many runs: the coefficients of a polynomial's power."""

import heapq
import math

from muppetnb.chance.limits import MAX_BITS, MAX_OUTCOMES, SIMULATE, TooBig

_MAX_WORK = 4_000_000  # multiplications of short numbers: a second or two
_TRIAL_WORK = 1_000_000  # spent before giving up, where the number of sums can't be told beforehand
_BITS_SQUARED = 250_000  # multiplying numbers whose lengths have this product takes as long as one step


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
