"""Who won a run of games, and how long the games took."""

import math
import statistics
from collections.abc import Mapping, Sequence
from fractions import Fraction

from muppetnb.chance.formatting import percent
from muppetnb.chance.proportion import Proportion
from muppetnb.charts import style
from muppetnb.charts.chart import Chart
from muppetnb.charts.estimates import Estimate, around_equal_shares
from muppetnb.errors import Refusal
from muppetnb.text import counted

_MOST_BARS = 40
_NAMED_COLOURS = {"red": style.VERMILION, "blue": style.BLUE, "green": style.GREEN, "yellow": style.YELLOW}


def win_rates(groups: Sequence[tuple[str, Mapping[str, Proportion]]]) -> Chart:
    """A row for each name under its group's heading: its share of the games, and the 95% interval."""
    _, scores = groups[0]
    _, games = next(iter(scores.values()))
    if not games:
        raise Refusal("There is nothing to draw yet. Play some games first.")
    unfinished = games - sum(wins for wins, _ in scores.values())
    title = f"Who won? {counted(games, 'game')}" + (f", {unfinished:,} unfinished" if unfinished else "")
    rows: list[Estimate | str] = []
    words = [f"{title}."]
    for heading, group in groups:
        rows.append(heading)
        colours = _NAMED_COLOURS if group.keys() <= _NAMED_COLOURS.keys() else {}
        for name, score in group.items():
            rows.append(Estimate(style.name(name, 20), Fraction(*score), score.interval, colours.get(name)))
        shares = ", ".join(f"{name} {percent(Fraction(*score))}" for name, score in group.items())
        words.append(f"{heading}: {shares}.")
    return Chart.of(around_equal_shares(title, rows, len(scores)), "\n".join(words))


def game_lengths(lengths: Sequence[int], unfinished: int = 0) -> Chart:
    """A histogram of the turns that the finished games took."""
    if not lengths:
        raise Refusal("There is nothing to draw yet: no game has finished.")
    shortest, longest, median = min(lengths), max(lengths), statistics.median(lengths)
    title = f"How long? {counted(len(lengths), 'game')}"
    title += f", and {unfinished:,} unfinished" if unfinished else ""
    figure, axes = style.plot(title, "Turns, counting every player", "Games")
    width = math.ceil((longest - shortest + 1) / _MOST_BARS)
    edges = [start - 0.5 for start in range(shortest, longest + width + 1, width)]
    axes.hist(lengths, edges, color=style.SKY, edgecolor=style.PAPER, lw=0.8)
    axes.set_xlim(left=0)
    for axis in (axes.xaxis, axes.yaxis):
        style.number_axis(axis)
    axes.yaxis.grid(True, color=style.FAINT)
    middle = f"{median:,.1f}".removesuffix(".0")
    style.legend(
        figure, [(axes.axvline(median, color=style.INK, ls="--", lw=1.2), f"median: {middle} turns")]
    )
    return Chart.of(
        figure, f"{title}. They took {shortest:,} to {longest:,} turns, with a median of {middle}."
    )
