"""Who won a run of games, and how long the games took."""

import math
import statistics
from collections.abc import Mapping, Sequence
from fractions import Fraction

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from muppetnb.art.charts import style
from muppetnb.art.charts.chart import Chart
from muppetnb.chance.figures import percent
from muppetnb.chance.intervals import wilson
from muppetnb.errors import Refusal
from muppetnb.text import counted

_ROW = 23  # pixels
_MOST_BARS = 40
_PIECE_COLOURS = {"red": style.VERMILION, "blue": style.BLUE, "green": style.GREEN, "yellow": style.YELLOW}

Scores = Mapping[str, tuple[int, int]]
"""(wins, games) for each name."""


def win_rates(groups: Mapping[str, Scores]) -> Chart:
    """A row for each name under its group's heading: its share of the games, and the 95% interval."""
    scores = next(iter(groups.values()))
    _, games = next(iter(scores.values()))
    if not games:
        raise Refusal("There is nothing to draw yet. Play some games first.")
    rows = sum(1 + len(group) for group in groups.values())
    unfinished = games - sum(wins for wins, _ in scores.values())
    title = f"Who won? {counted(games, 'game')}" + (f", {unfinished:,} unfinished" if unfinished else "")
    figure, axes = style.plot(title, "Share of games won", "", (style.SIZE[0], 115 + _ROW * rows))

    labels: list[str] = []
    words = [f"{title}."]
    for heading, group in groups.items():
        labels.append(heading)
        for name, (wins, _) in group.items():
            colour = (
                _PIECE_COLOURS.get(name, style.GREY) if group.keys() <= _PIECE_COLOURS.keys() else style.SKY
            )
            _estimate(axes, len(labels), wins, games, colour)
            labels.append(style.name(name, 20))
        shares = ", ".join(f"{name} {percent(Fraction(*score))}" for name, score in group.items())
        words.append(f"{heading}: {shares}.")
    axes.set_yticks(range(rows), labels)
    for label in axes.get_yticklabels()[:: len(scores) + 1]:
        label.set_fontweight("bold")
    axes.tick_params(axis="y", length=0, pad=9)
    axes.spines["left"].set_visible(False)

    equal = 1 / len(scores)
    ends = [end for group in groups.values() for score in group.values() for end in wilson(*score)]
    reach = math.ceil(10.5 * max(abs(end - equal) for end in ends)) / 10  # a whole number of tenths
    axes.set(xlim=(max(0, equal - reach), min(1, equal + reach)), ylim=(rows - 0.3, -0.5))
    style.percent_axis(axes.xaxis)
    equal_line = axes.axvline(equal, color=style.GREY, ls="--", lw=1.2, zorder=1)
    sample = Line2D([], [], color=style.INK, marker="o", mfc=style.SKY, ms=7, lw=1.5)
    style.legend(figure, [(sample, "share and 95% interval"), (equal_line, "equal shares")])
    return Chart.of(figure, "\n".join(words))


def _estimate(axes: Axes, row: int, wins: int, games: int, colour: str) -> None:
    low, high = wilson(wins, games)
    axes.plot([low, high], [row, row], color=style.INK, lw=1.5, marker="|", ms=8, mew=1.5, clip_on=False)
    axes.plot(wins / games, row, "o", mfc=colour, mec=style.INK, ms=7, clip_on=False)
    style.write(
        axes, 1.13, row, percent(Fraction(wins, games)), ha="right", transform=axes.get_yaxis_transform()
    )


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
        axis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.yaxis.grid(True, color=style.FAINT)
    middle = f"{median:,.1f}".removesuffix(".0")
    style.legend(
        figure, [(axes.axvline(median, color=style.INK, ls="--", lw=1.2), f"median: {middle} turns")]
    )
    return Chart.of(
        figure, f"{title}. They took {shortest:,} to {longest:,} turns, with a median of {middle}."
    )
