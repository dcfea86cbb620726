"""Pictures for lessons: a prediction beside what happened, and a whole class's results."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import TYPE_CHECKING

from muppetnb.chance.formatting import chance_text, percent
from muppetnb.chance.proportion import Proportion
from muppetnb.charts import style
from muppetnb.charts.chart import Chart
from muppetnb.charts.estimates import (
    Estimate,
    Reference,
    Share,
    around_equal_shares,
    interval_plot,
    running_plot,
)
from muppetnb.language import N_, local_numbers, shown_name, tr, trc

if TYPE_CHECKING:
    from matplotlib.axes import Axes

__all__ = [
    "Estimate",
    "amounts",
    "dot_plot",
    "grid",
    "number_dots",
    "pooling",
    "shares_of_wins",
    "side_by_side",
]

HALF_PAGE = (470, 290)
_STACKS = 40


def side_by_side(title: str, estimates: Sequence[Estimate], exact: Share | None) -> Chart:
    """A row for each estimate, on a scale from 0 to 100%."""
    figure = interval_plot(title, tr("Chance"), estimates, Reference.exact(exact), width=680)
    return Chart.of(figure, " ".join([f"{title}.", *map(str, estimates), *_exact_words(exact)]))


def shares_of_wins(wins: Mapping[str, Proportion], goal: float | None) -> Chart:
    """Each player's interval, close up, around an equal share."""
    estimates = [Estimate.of(name, score) for name, score in wins.items()]
    figure = around_equal_shares(tr("Who won?"), estimates, len(wins), goal or 0)
    return Chart.of(figure, " ".join([tr("Games won."), *map(str, estimates)]))


def dot_plot(title: str, measure: str, shares: Sequence[Share], exact: Share | None) -> Chart:
    """A dot for each share, stacked where they are within a fortieth of the scale."""
    figure, axes = style.plot(title, measure, trc("an axis", "How many"), HALF_PAGE)
    _stack(axes, shares, 0, 1)
    style.percent_axis(axes.xaxis)
    if reference := Reference.exact(exact):
        style.legend(figure, reference.draw(axes, upright=True))
    middle = percent(sorted(shares)[len(shares) // 2])
    message = N_("{title}: from {low} to {high}, with {middle} in the middle.")
    words = tr(message, title=title, low=percent(min(shares)), high=percent(max(shares)), middle=middle)
    return Chart.of(figure, " ".join([words, *_exact_words(exact)]))


def number_dots(title: str, numbers: Sequence[Fraction]) -> Chart:
    """`numbers` are in order. Wild ones are only counted, or one joker would squash all the rest."""
    lower, upper = numbers[len(numbers) // 4], numbers[3 * len(numbers) // 4]
    reach = 3 * (upper - lower) or max(abs(upper), Fraction(1))
    near = [float(each) for each in numbers if lower - reach <= each <= upper + reach]
    measure = (
        tr("Answer ({count} off the scale)", count=wild)
        if (wild := len(numbers) - len(near))
        else trc("an axis", "Answer")
    )
    figure, axes = style.plot(title, measure, trc("an axis", "How many"), HALF_PAGE)
    style.write_marks(axes.xaxis)
    _stack(axes, near, near[0], near[-1] - near[0] or max(abs(near[0]), 1))
    message = N_("{title}. {measure}: from {low:g} to {high:g}.")
    return Chart.of(figure, tr(message, title=title, measure=measure, low=near[0], high=near[-1]))


def _stack(axes: "Axes", values: Sequence[Share], start: float, width: float) -> None:
    stacks = Counter(start + width * round((each - start) / width * _STACKS) / _STACKS for each in values)
    dots = [(place, height + 1) for place, count in stacks.items() for height in range(count)]
    top = max(8, *stacks.values())
    across, up = zip(*dots, strict=True)
    axes.plot(across, up, "o", ms=max(2, min(9, 150 / top)), color=style.BLUE, clip_on=False, zorder=3)
    axes.set(xlim=(start - 0.02 * width, start + 1.02 * width), ylim=(0.3, top + 0.7))
    style.number_axis(axes.yaxis)


def pooling(scores: Sequence[Proportion], exact: Share | None) -> Chart:
    """The class's estimate and its interval, as one group after another is added."""
    steps = list(map(Proportion, *map(accumulate, zip(*scores, strict=True))))
    title = tr("All together: {share}", share=percent(Fraction(*steps[-1])))
    figure = running_plot(title, tr("Tries, adding one group at a time"), steps, exact, HALF_PAGE)
    words = str(Estimate.of(tr("All the groups together"), steps[-1]))
    return Chart.of(figure, " ".join([words, *_exact_words(exact)]))


def amounts(title: str, measure: str, values: Mapping[str, Share], most: float = 0) -> Chart:
    """A bar for each average. `most` holds the scale still from one picture to the next."""
    figure, axes = style.plot(title, measure, "", (600, 95 + 30 * len(values)))
    names, lengths = [*map(shown_name, values)], [*map(float, values.values())]
    bars = axes.barh(names, lengths, color=style.SKY, height=0.65)
    figures = [local_numbers(f"{length:.2f}") for length in lengths]
    axes.bar_label(bars, figures, padding=4, size=style.NORMAL, color=style.INK)
    style.write_marks(axes.xaxis)
    axes.set(xlim=(0, math.ceil(1.12 * max(most, *lengths))), ylim=(len(values) - 0.4, -0.6))
    listing = "; ".join(f"{name}: {number}" for name, number in zip(names, figures, strict=True))
    return Chart.of(figure, f"{title}. {measure}. {listing}.")


def grid(title: str, cells: Sequence[Sequence[str]], cell: style.Size, note: str = "") -> Chart:
    """A table of words, with headings along its top and down its side. Long words widen the `cell`."""
    cells, height = [[*map(shown_name, row)] for row in cells], cell[1]
    needed = (
        style.text_width(line, bold=0 in (down, across))
        for down, row in enumerate(cells)
        for across, words in enumerate(row)
        for line in words.split("\n")
    )
    width = max(cell[0], math.ceil(max(needed)) + 8)
    widths = (
        width * len(cells[0]),
        style.text_width(title, style.LARGE, True),
        style.text_width(note, style.SMALL),
    )
    figure, axes = style.sheet((24 + math.ceil(max(widths)), 48 + height * len(cells) + 24 * bool(note)))
    style.write(axes, 12, 18, title, style.LARGE, weight="bold")
    for down, row in enumerate(cells):
        for across, words in enumerate(row):
            x, y, heading = 12 + across * width, 36 + down * height, 0 in (down, across)
            paper = style.PALE_BLUE if heading else style.PAPER
            style.box(axes, x + width / 2, y + height / 2, (width, height), fc=paper, ec=style.GREY, lw=0.6)
            weight = "bold" if heading else "normal"
            style.write(axes, x + width / 2, y + height / 2, words, ha="center", weight=weight)
    style.write(axes, 12, 54 + height * len(cells), note, style.SMALL, color=style.GREY)
    lines = [", ".join(" ".join(words.split()) for words in row if words) + "." for row in cells]
    return Chart.of(figure, "\n".join([f"{title}.", *lines, note]).strip())


def _exact_words(exact: Share | None) -> list[str]:
    return [] if exact is None else [tr("The exact chance is {chance}.", chance=chance_text(exact))]
