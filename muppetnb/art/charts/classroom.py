"""Pictures for lessons: a prediction beside what happened, and a whole class's results."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from muppetnb.art.charts import style
from muppetnb.art.charts.chart import Chart
from muppetnb.chance import wilson
from muppetnb.chance.figures import chance_text, percent

HALF_PAGE = (470, 290)
_ROW = 36  # pixels
_STACKS = 40

Share = Fraction | float
Scores = Sequence[tuple[int, int]]
"""(successes, tries) for each group."""


class Estimate(NamedTuple):
    label: str
    share: Share
    interval: tuple[float, float] | None = None

    @classmethod
    def of(cls, label: str, hits: int, tries: int) -> "Estimate":
        return cls(f"{label}: {hits:,} in {tries:,}", Fraction(hits, tries), wilson(hits, tries))


def side_by_side(title: str, estimates: Sequence[Estimate], exact: Share | None) -> Chart:
    """A row for each estimate, on a scale from 0 to 100%."""
    figure, axes = style.plot(title, "Chance", "", (680, 125 + _ROW * len(estimates)))
    key = _rows(axes, estimates)
    axes.set_xlim(0, 1)
    key += _exact_line(axes, exact, upright=True)
    if key:
        style.legend(figure, key)
    return Chart.of(figure, " ".join([f"{title}.", *map(_in_words, estimates), *_exact_words(exact)]))


def shares_of_wins(wins: Mapping[str, tuple[int, int]], goal: float | None) -> Chart:
    """Each player's interval, close up, around an equal share."""
    estimates = [Estimate.of(name, *score) for name, score in wins.items()]
    equal = 1 / len(wins)
    figure, axes = style.plot("Who won?", "Share of games won", "", (560, 125 + _ROW * len(wins)))
    key = _rows(axes, estimates)
    key.append((axes.axvline(equal, color=style.INK, ls="--", lw=1.2), "equal shares"))
    if goal:
        key.append((axes.axvspan(equal - goal, equal + goal, color=style.PALE_ORANGE, zorder=0), "fair"))
    reach = max(0.08, *(1.15 * abs(end - equal) for score in wins.values() for end in wilson(*score)))
    axes.set_xlim(max(0, equal - reach), min(1, equal + reach))
    style.legend(figure, key)
    return Chart.of(figure, " ".join(["Games won.", *map(_in_words, estimates)]))


def dot_plot(title: str, measure: str, shares: Sequence[Share], exact: Share | None) -> Chart:
    """A dot for each share, stacked where they are within a fortieth of the scale."""
    figure, axes = style.plot(title, measure, "How many", HALF_PAGE)
    stacks = Counter(round(share * _STACKS) / _STACKS for share in shares)
    dots = [(place, height + 1) for place, count in stacks.items() for height in range(count)]
    top = max(8, *stacks.values())
    across, up = zip(*dots, strict=True)
    axes.plot(across, up, "o", ms=max(2, min(9, 150 / top)), color=style.BLUE, clip_on=False, zorder=3)
    axes.set(xlim=(-0.02, 1.02), ylim=(0.3, top + 0.7))
    axes.yaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    style.percent_axis(axes.xaxis)
    if key := _exact_line(axes, exact, upright=True):
        style.legend(figure, key)
    middle = percent(sorted(shares)[len(shares) // 2])
    words = f"{title}: from {percent(min(shares))} to {percent(max(shares))}, with {middle} in the middle."
    return Chart.of(figure, " ".join([words, *_exact_words(exact)]))


def pooling(scores: Scores, exact: Share | None) -> Chart:
    """The class's estimate and its interval, as one group after another is added."""
    hits, tries = (list(accumulate(column)) for column in zip(*scores, strict=True))
    shares = [hit / n for hit, n in zip(hits, tries, strict=True)]
    lows, highs = zip(*map(wilson, hits, tries), strict=True)
    title = f"All together: {percent(Fraction(hits[-1], tries[-1]))}"
    figure, axes = style.plot(title, "Tries, adding one group at a time", "Share so far", HALF_PAGE)
    shade = axes.fill_between(tries, lows, highs, color=style.PALE_BLUE, lw=6 if len(tries) == 1 else 0)
    (line,) = axes.plot(tries, shares, "o-", color=style.BLUE, lw=1.8, ms=4, clip_on=False)
    ends = [*lows, *highs, shares[0] if exact is None else float(exact)]
    axes.set(xlim=(0, 1.04 * tries[-1]), ylim=(max(0, min(ends) - 0.05), min(1, max(ends) + 0.05)))
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    style.percent_axis(axes.yaxis)
    style.legend(
        figure, [(line, "pooled"), (shade, "95% interval"), *_exact_line(axes, exact, upright=False)]
    )
    words = _in_words(Estimate.of("All the groups together", hits[-1], tries[-1]))
    return Chart.of(figure, " ".join([words, *_exact_words(exact)]))


def amounts(title: str, measure: str, values: Mapping[str, Share], most: float = 0) -> Chart:
    """A bar for each average. `most` holds the scale still from one picture to the next."""
    figure, axes = style.plot(title, measure, "", (600, 95 + 30 * len(values)))
    lengths = [float(value) for value in values.values()]
    bars = axes.barh(list(values), lengths, color=style.SKY, height=0.65)
    axes.bar_label(
        bars, [f"{length:.2f}" for length in lengths], padding=4, size=style.NORMAL, color=style.INK
    )
    axes.set(xlim=(0, math.ceil(1.12 * max(most, *lengths))), ylim=(len(values) - 0.4, -0.6))
    listing = "; ".join(f"{name}: {length:.2f}" for name, length in zip(values, lengths, strict=True))
    return Chart.of(figure, f"{title}. {measure}. {listing}.")


def grid(title: str, cells: Sequence[Sequence[str]], cell: style.Size, note: str = "") -> Chart:
    """A table of words, with headings along its top and down its side."""
    width, height = cell
    figure, axes = style.sheet((24 + width * len(cells[0]), 48 + height * len(cells) + 24 * bool(note)))
    style.write(axes, 12, 18, title, style.LARGE, weight="bold")
    for down, row in enumerate(cells):
        for across, words in enumerate(row):
            x, y, heading = 12 + across * width, 36 + down * height, 0 in (down, across)
            paper = style.PALE_BLUE if heading else style.PAPER
            axes.add_patch(Rectangle((x, y), width, height, fc=paper, ec=style.GREY, lw=0.6))
            weight = "bold" if heading else "normal"
            style.write(axes, x + width / 2, y + height / 2, words, ha="center", weight=weight)
    style.write(axes, 12, 54 + height * len(cells), note, style.SMALL, color=style.GREY)
    lines = [", ".join(" ".join(words.split()) for words in row if words) + "." for row in cells]
    return Chart.of(figure, "\n".join([f"{title}.", *lines, note]).strip())


def _rows(axes: Axes, estimates: Sequence[Estimate]) -> list[tuple[Artist, str]]:
    key: list[tuple[Artist, str]] = []
    for row, (_, share, interval) in enumerate(estimates):
        if interval:
            (line,) = axes.plot(interval, [row, row], color=style.BLUE, lw=2, marker="|", ms=9, clip_on=False)
            key = [(line, "95% interval")]
        marker, colour = ("o", style.BLUE) if interval else ("D", style.ORANGE)
        axes.plot(float(share), row, marker, mfc=colour, mec=style.INK, ms=8, clip_on=False, zorder=4)
        style.write(axes, 1.04, row, percent(share), weight="bold", transform=axes.get_yaxis_transform())
    axes.set_yticks(range(len(estimates)), [estimate.label for estimate in estimates], size=style.NORMAL)
    axes.set_ylim(len(estimates) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0, pad=10)
    axes.spines["left"].set_visible(False)
    style.percent_axis(axes.xaxis)
    return key


def _exact_line(axes: Axes, exact: Share | None, upright: bool) -> list[tuple[Artist, str]]:
    if exact is None:
        return []
    line = (axes.axvline if upright else axes.axhline)(float(exact), color=style.INK, ls="--", lw=1.2)
    return [(line, f"exact: {chance_text(exact)}")]


def _exact_words(exact: Share | None) -> list[str]:
    return [] if exact is None else [f"The exact chance is {chance_text(exact)}."]


def _in_words(estimate: Estimate) -> str:
    interval = (
        " (95% interval {} to {})".format(*map(percent, estimate.interval)) if estimate.interval else ""
    )
    return f"{estimate.label}, {percent(estimate.share)}{interval}."
