"""Wins as shares of the games, with their 95% intervals."""

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

from markupsafe import Markup

from muppetnb.chance.proportion import Proportion
from muppetnb.charts.odds_style import rates_style
from muppetnb.markup import bar, html_table
from muppetnb.text import listed, quoted

if TYPE_CHECKING:
    from muppetnb.charts import Chart


class Rates(dict[str, Proportion]):
    """The same games, shared out in one way: by bot, by seat or by player. Nobody wins an unfinished one."""

    def __init__(self, heading: str, names: Iterable[str], winners: Iterable[str], games: int) -> None:
        wins = Counter(winners)
        super().__init__((name, Proportion(wins[name], games)) for name in names)
        self.heading = heading

    def __missing__(self, name: object) -> Proportion:
        raise KeyError(f"There is no {quoted(name)} here. Choose {listed(map(repr, self), 'or')}.")

    def plot(self) -> "Chart":
        return plot_rates([self])

    def __repr__(self) -> str:
        return "\n".join([self.heading, *(f"  {name}: {rate}" for name, rate in self.items())])

    def _repr_html_(self) -> str:
        return str(rates_table([self]))


def plot_rates(groups: list[Rates]) -> "Chart":
    from muppetnb.charts.tournament import win_rates

    return win_rates([(rates.heading, rates) for rates in groups])


def rates_table(groups: list[Rates]) -> Markup:
    return Markup().join([rates_style(), *map(_table, groups)])


def _table(rates: Rates) -> Markup:
    rows = [(name, *rate.cells(), bar(rate.p if rate.tries else 0)) for name, rate in rates.items()]
    return html_table([rates.heading, "Wins", "Share", "95% interval", ""], rows, "mnb-rates")
