"""Successes out of tries, and how far such a frequency may stray from the chance behind it."""

import math
from fractions import Fraction
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from muppetnb.chance.formatting import interval_text, percent
from muppetnb.errors import Refusal
from muppetnb.language import N_, local_numbers, tr

_TAIL = 0.025
_Z = NormalDist().inv_cdf(1 - _TAIL)


class Proportion(NamedTuple):
    """
    >>> Proportion(8, 20)
    8 of 20, 40% (95% interval 21.9% to 61.3%)
    """

    hits: int
    tries: int

    @property
    def wins(self) -> int:
        """The hits, where the tries are games."""
        return self.hits

    @property
    def games(self) -> int:
        return self.tries

    @property
    def p(self) -> float:
        return self.hits / self.tries if self.tries else math.nan

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval. With no tries, the chance could be anything."""
        return wilson(*self) if self.tries else (0.0, 1.0)

    def cells(self) -> tuple[str, str, str]:
        """The hits, the share and the interval, as a table shows them."""
        share = percent(Fraction(*self)) if self.tries else "–"
        return local_numbers(f"{self.hits:,}"), share, interval_text(*self.interval)

    def __repr__(self) -> str:
        hits, share, interval = self.cells()
        message = N_("{hits} of {tries:,}, {share} (95% interval {interval})")
        return tr(message, hits=hits, tries=self.tries, share=share, interval=interval)


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """The 95% Wilson interval for a chance, from so many successes in so many trials."""
    if not 0 <= successes <= trials or trials < 1:
        raise Refusal(f"There can't be an interval for {successes} successes in {trials} trials.")
    middle = successes + _Z**2 / 2
    reach = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    low, high = (middle - reach) / (trials + _Z**2), (middle + reach) / (trials + _Z**2)
    return 0.0 if successes == 0 else low, 1.0 if successes == trials else high


def band(chance: float, trials: int) -> tuple[float, float]:
    """Where the frequency falls at least 95% of the time, by the binomial distribution itself."""
    if not 0 <= chance <= 1 or trials < 1:
        raise Refusal(f"There can't be a band for a chance of {chance} in {trials} trials.")
    if chance in (0, 1):
        return float(chance), float(chance)
    mean, reach = trials * chance, 7 * math.sqrt(trials * chance * (1 - chance)) + 12
    counts = np.arange(max(0, int(mean - reach)), min(trials, int(mean + reach)) + 1)
    growth = np.log((trials - counts[:-1]) / counts[1:]) + math.log(chance / (1 - chance))
    logs = np.concatenate([[0.0], growth.cumsum()])
    so_far = np.exp(logs - logs.max()).cumsum()
    low, high = counts[np.searchsorted(so_far / so_far[-1], [_TAIL, 1 - _TAIL])].tolist()
    return low / trials, high / trials
