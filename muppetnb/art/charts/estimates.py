"""Frequencies as estimates of a chance: one sample as it grows, and many samples side by side."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator

from muppetnb.art.charts import style
from muppetnb.art.charts.chart import Chart
from muppetnb.chance import Sample
from muppetnb.chance.events import Event, event_name
from muppetnb.chance.figures import chance_text, percent
from muppetnb.chance.intervals import band, wilson
from muppetnb.errors import Refusal
from muppetnb.text import counted

_MOST_NAMES = 40


def convergence(
    sample: Sample[Any], event: Event, exact: Fraction | None = None, size: style.Size = style.SIZE
) -> Chart:
    """The running frequency.

    With the exact chance, the band is where 95% of samples of each size fall. Without it, the band is the
    sample's own 95% interval, which gives nothing away.
    """
    low, high = sample.interval(event)
    steps = sample.running(event)
    trials, shares = [n for n, _ in steps], [hits / n for n, hits in steps]
    edges = [wilson(hits, n) if exact is None else band(float(exact), n) for n, hits in steps]
    lows, highs = zip(*edges, strict=True)
    name = event_name(event)

    figure, axes = style.plot(
        f"So far: {name}, {percent(shares[-1])}", "Trials", "Share of trials so far", size
    )
    shade = axes.fill_between(trials, lows, highs, color=style.PALE_BLUE, lw=3 if len(steps) == 1 else 0)
    dots = "o" if len(steps) <= 20 else ""
    (line,) = axes.plot(trials, shares, color=style.BLUE, lw=1.8, marker=dots, ms=4, zorder=3, clip_on=False)
    axes.plot(trials[-1], shares[-1], "o", color=style.BLUE, ms=6, zorder=3, clip_on=False)
    key: list[tuple[Artist, str]] = [
        (line, "frequency"),
        (shade, "95% interval" if exact is None else "95% band"),
    ]
    key += _exact_line(axes, exact)
    _trials_axis(axes, trials[-1])
    style.percent_axis(axes.yaxis)
    settled = highs[len(highs) // 3 :]
    axes.set_ylim(0, min(1, max(2.5 * max(settled), 1.05 * max(shares))))
    style.legend(figure, key)

    milestones = [(n, hits) for n, hits in steps if n in (10, 50) and n < sample.trials] + steps[-1:]
    story = ", ".join(f"{percent(Fraction(hits, n))} after {counted(n, 'trial')}" for n, hits in milestones)
    words = f"Running frequency of {name}: {story}. 95% interval: {percent(low)} to {percent(high)}."
    if exact is not None:
        where = "inside" if lows[-1] <= shares[-1] <= highs[-1] else "outside"
        words += f"\nThe exact chance is {chance_text(exact)}, and the frequency ends {where} its 95% band."
    return Chart.of(figure, words)


def many_classes(
    samples: Sequence[Sample[Any]],
    event: Event,
    exact: Fraction | None = None,
    names: Sequence[str] | None = None,
    size: style.Size = style.SIZE,
) -> Chart:
    """Each sample's frequency and 95% interval. The intervals that miss the exact chance stand out."""
    if not samples:
        raise Refusal("There is nothing to draw yet. Add a sample first.")
    places = range(1, len(samples) + 1)
    shares = [sample.p(event) for sample in samples]
    intervals = [sample.interval(event) for sample in samples]
    missed = [exact is not None and not low <= exact <= high for low, high in intervals]
    sizes = {sample.trials for sample in samples}
    title = f"{len(samples):,} {'class' if len(samples) == 1 else 'classes'}"
    title += f", {counted(min(sizes), 'trial')} each" if len(sizes) == 1 else ""

    figure, axes = style.plot(f"{title}: {event_name(event)}", "Class", "Share of trials", size)
    dot = max(1.5, min(6, size[0] / len(samples) / 2))
    key: list[tuple[Artist, str]] = []
    for miss, colour, marker, meaning in (
        (False, style.BLUE, "o", "share and 95% interval"),
        (True, style.VERMILION, "s", "interval misses"),
    ):
        if chosen := [index for index in range(len(samples)) if missed[index] == miss]:
            across = [places[index] for index in chosen]
            lows, highs = zip(*(intervals[index] for index in chosen), strict=True)
            axes.vlines(across, lows, highs, color=colour, lw=dot / 3, alpha=0.7)
            axes.plot(
                across, [shares[index] for index in chosen], marker, color=colour, ms=dot, clip_on=False
            )
            key.append((Line2D([], [], color=colour, marker=marker), meaning))
    key += _exact_line(axes, exact)
    style.percent_axis(axes.yaxis)
    axes.set(xlim=(0.3, len(samples) + 0.7), ylim=(0, min(1, 1.5 * max(high for _, high in intervals))))
    if names is not None and len(names) <= _MOST_NAMES:
        axes.set_xticks(places, [style.name(name, 14) for name in names], rotation=45, ha="right")
    else:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    style.legend(figure, key)

    spread = f"from {percent(min(shares))} to {percent(max(shares))}"
    words = f"{title}. Their shares of {event_name(event)} run {spread}."
    if exact is not None:
        held = missed.count(False)
        words += f"\n{held} of their {len(samples)} intervals hold the exact chance, {chance_text(exact)}."
    return Chart.of(figure, words)


def _exact_line(axes: Axes, exact: Fraction | None) -> list[tuple[Artist, str]]:
    if exact is None:
        return []
    return [(axes.axhline(float(exact), color=style.INK, ls="--", lw=1.2), f"exact: {chance_text(exact)}")]


def _trials_axis(axes: Axes, trials: int) -> None:
    if trials > 200:
        axes.set_xscale("log")
        axes.set_xlabel("Trials (each mark is ten times the last)")
        axes.set_xticks([10**power for power in range(len(str(trials)))])
        axes.xaxis.set_minor_locator(NullLocator())
    else:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.set_xlim(1 if trials > 200 else 0, max(10, trials) * (1.15 if trials > 200 else 1.02))
    axes.xaxis.set_major_formatter(
        FuncFormatter(lambda n, _: f"{n / 1e6:,.0f}M" if n >= 1e6 else f"{n:,.0f}")
    )
