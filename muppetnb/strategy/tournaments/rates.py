"""Wins as shares of the games, with their 95% intervals."""

import math
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from muppetnb.chance.formatting import interval_text, percent
from muppetnb.chance.intervals import wilson
from muppetnb.markup import html
from muppetnb.text import listed, quoted

if TYPE_CHECKING:
    from muppetnb.charts import Chart

_TABLE = """<table class="tex2jax_ignore mathjax_ignore" style="margin-left:0">
{% for rates in groups %}
<tbody><tr><th scope="col" style="text-align:left">{{ rates.heading }}</th>
<th scope="col">Wins</th><th scope="col">Share</th><th scope="col">95% interval</th><td></td></tr>
{% for name, rate in rates.items() %}
<tr><th scope="row" style="text-align:left;font-weight:normal">{{ name }}</th>
{% for cell in rate.cells() %}<td>{{ cell }}</td>{% endfor %}
<td><div style="background:#56b4e9;height:0.8em;width:{{ 120 * rate.wins // (rate.games or 1) }}px"></div>
</td></tr>
{% endfor %}
</tbody>
{% endfor %}
</table>"""


class Rate(NamedTuple):
    wins: int
    games: int
    """Unfinished games count as played, and as won by nobody."""

    @property
    def p(self) -> float:
        return self.wins / self.games if self.games else math.nan

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.wins, self.games) if self.games else (0.0, 1.0)

    def cells(self) -> tuple[str, str, str]:
        """The wins, the share and the interval, as a table shows them."""
        share = percent(Fraction(*self)) if self.games else "–"
        return f"{self.wins:,}", share, interval_text(*self.interval)

    def __repr__(self) -> str:
        wins, share, interval = self.cells()
        return f"{wins} of {self.games:,}, {share} (95% interval {interval})"


class Rates(dict[str, Rate]):
    """The same games, shared out in one way: by bot, by seat or by colour."""

    def __init__(self, heading: str, names: Iterable[str], winners: Iterable[str], games: int) -> None:
        wins = Counter(winners)
        super().__init__((name, Rate(wins[name], games)) for name in names)
        self.heading = heading

    def __missing__(self, name: object) -> Rate:
        raise KeyError(f"There is no {quoted(name)} here. Choose {listed(map(repr, self), 'or')}.")

    def plot(self) -> "Chart":
        return plot_rates([self])

    def __repr__(self) -> str:
        return "\n".join([self.heading, *(f"  {name}: {rate}" for name, rate in self.items())])

    def _repr_html_(self) -> str:
        return rates_table([self])


def plot_rates(groups: list[Rates]) -> "Chart":
    from muppetnb.charts.tournament import win_rates

    return win_rates({rates.heading: rates for rates in groups})


def rates_table(groups: list[Rates]) -> str:
    return html(_TABLE, groups=groups)
