"""Successes out of tries: a class's results, a bot's wins, a simulation's hits."""

import math
from fractions import Fraction
from typing import NamedTuple

from muppetnb.chance.formatting import interval_text, percent
from muppetnb.chance.intervals import wilson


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
        return f"{self.hits:,}", share, interval_text(*self.interval)

    def __repr__(self) -> str:
        hits, share, interval = self.cells()
        return f"{hits} of {self.tries:,}, {share} (95% interval {interval})"
