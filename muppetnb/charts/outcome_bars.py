"""A bar for each outcome: its exact chance, its share of a sample, or one laid over the other."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from statistics import NormalDist
from typing import TYPE_CHECKING, Any

import numpy as np

from muppetnb.chance import Experiment, Sample, display
from muppetnb.chance.diagrams.captions import chance_if_known, given_remark
from muppetnb.chance.events import NO_EVENT, Event, Test, as_test, event_name
from muppetnb.chance.formatting import as_fraction, chance_text, decimal_text, is_short, percent
from muppetnb.charts import style
from muppetnb.charts.chart import Chart
from muppetnb.errors import Refusal
from muppetnb.language import tr, trn

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_NAMED = 40
_MOST_NAMED_NUMBERS = 20
_MOST_ON_A_LINE = 150
_VISIBLE = 1 / 2000  # of the tallest bar
_EXACT_MARK: dict[str, Any] = {"ls": "", "marker": "D", "ms": 7, "color": style.INK, "mec": style.PAPER}

Shares = Mapping[Any, Fraction]


def exact_bars(experiment: Experiment[Any], event: Event = NO_EVENT, *, normal: bool = False) -> Chart:
    """A bar for each outcome's chance."""
    total, given = chance_if_known(experiment, event), given_remark(experiment)
    curve = _normal_curve(experiment) if normal else None
    return bars(chances=experiment.listing(), event=event, total=total, given=given, curve=curve)


def sample_bars(
    sample: Sample[Any],
    event: Event = NO_EVENT,
    *,
    exact: bool = True,
    normal: bool = False,
    size: style.Size | None = None,
) -> Chart:
    """A bar for each outcome's share of the trials. A normal curve has the sample's own mean and spread."""
    if event is not NO_EVENT:
        sample.count(event)  # refuses a mistyped event
    chances, given = sample.exact_listing() if exact else None, given_remark(sample.experiment)
    curve = _normal_curve(sample) if normal else None
    return bars(counts=sample.counts, chances=chances, event=event, size=size, given=given, curve=curve)


def bars(
    *,
    counts: Mapping[Any, int] | None = None,
    chances: Shares | None = None,
    event: Event = NO_EVENT,
    size: style.Size | None = None,
    total: Fraction | None = None,
    given: str = "",
    curve: NormalDist | None = None,
) -> Chart:
    """Bars for the counts if there are any, and otherwise for the chances. `total` is the event's chance."""
    if not (counts or chances):
        raise Refusal(tr("There is nothing to draw yet. Run some trials first."))
    trials = sum(counts.values()) if counts else 0
    chances = chances or {}
    heights = {outcome: Fraction(n, trials) for outcome, n in counts.items()} if counts else chances
    marks = chances if counts else {}
    tallest = _without_gaps({**heights, **{key: max(p, heights.get(key, p)) for key, p in marks.items()}})
    happens = as_test(event)
    title = (
        trn("Results of {n:,} trial", "Results of {n:,} trials", trials) if counts else tr("Exact chances")
    )
    heading = (
        title
        if total is None
        else tr("{title}: {chance} is highlighted", title=title, chance=chance_text(total))
    )
    measure = tr("Share of trials") if counts else tr("Chance")

    on_a_line = (curve is not None or len(tallest) > _MOST_NAMED_NUMBERS) and all(map(_is_number, tallest))
    shown = _visible(tallest) if on_a_line else display.likeliest(tallest, _MOST_NAMED)
    left_out = _left_out(heights, marks, shown)
    width, height = size or style.SIZE
    widest = max(style.text_width(style.name(outcome), style.SMALL) for outcome in shown[:_MOST_NAMED])
    crowded = not on_a_line and (widest + 4) * len(shown) > width - 90
    upright = not crowded or (len(shown) > 14 and widest < 80)
    if upright:
        figure, axes = style.plot(heading, f"{tr('Outcome')}{left_out}", measure, (width, height), given)
        axes.tick_params("x", labelrotation=90 if crowded else 0)
    else:
        height = max(height, 110 + 15 * len(shown))
        figure, axes = style.plot(heading, f"{measure}{left_out}", tr("Outcome"), (width, height), given)
    style.percent_axis(axes.yaxis if upright else axes.xaxis)
    key: style.LegendEntries = []
    if event is not NO_EVENT:
        key.append((style.swatch(style.ORANGE), style.name(event_name(event), 18 if curve else 28)))
        key += [] if curve and marks else [(style.swatch(style.SKY), tr("the rest"))]  # as there is room
    if on_a_line:
        bar_width = _on_a_number_line(axes, shown, heights, marks, happens)
        key += _lay_over(axes, curve, bar_width) if curve else []
    else:
        captions = [
            decimal_text(counts.get(key, 0)) if counts else _short(heights.get(key, 0)) for key in shown
        ]
        _named(axes, shown, heights, marks, happens, captions, upright)

    if marks:
        key.append((axes.plot([], [], **_EXACT_MARK)[0], tr("exact chance")))
    style.legend(figure, key)
    figures = display.counts_text(counts) if counts else display.chances_text(chances)
    words = [given, tr("Bar chart. {title}. {figures}.", title=title, figures=figures)]
    if marks:
        words.append(tr("Exact chances laid over them. {chances}.", chances=display.chances_text(marks)))
    if event is not NO_EVENT:
        lit = event_name(event)
        lit = (
            lit
            if total is None
            else tr("{event}, with chance {chance}", event=lit, chance=chance_text(total))
        )
        words.append(tr("Highlighted: {event}.", event=lit))
    if curve:
        words.append(tr("A normal curve lies over the bars: {measures}.", measures=_measures(curve)))
    return Chart.of(figure, "\n".join(filter(None, [*words, left_out.strip()])))


def _normal_curve(source: Experiment[Any] | Sample[Any]) -> NormalDist:
    mean, variance = source.mean(), source.variance()
    if not (0 < variance < 1e300 and -1e300 < mean < 1e300):
        raise Refusal("A normal curve needs outcomes that vary, and by a finite amount. Plot it without one.")
    return NormalDist(float(mean), math.sqrt(variance))


def _measures(curve: NormalDist) -> str:
    return tr("mean {mean}, sd {sd}", mean=decimal_text(curve.mean), sd=decimal_text(curve.stdev, 3))


def _lay_over(axes: Axes, curve: NormalDist, bar_width: float) -> style.LegendEntries:
    """The curve has the same area as the bars."""
    left, right = axes.get_xlim()
    across = np.linspace(
        min(left, curve.mean - 3 * curve.stdev), max(right, curve.mean + 3 * curve.stdev), 241
    )
    up = [curve.pdf(x) * bar_width for x in across]
    (line,) = axes.plot(across, up, color=style.VERMILION, lw=2, zorder=1.5)
    axes.set(xlim=(across[0], across[-1]), ylim=(0, max(axes.get_ylim()[1], 1.08 * max(up))))
    return [(line, tr("normal: {measures}", measures=_measures(curve)))]


def _is_number(outcome: Any) -> bool:
    return as_fraction(outcome) is not None and abs(outcome) < 1e300


def _without_gaps(tallest: Shares) -> Shares:
    """Whole numbers that did not come up keep their place between those that did."""
    if not all(type(number) is int for number in tallest) or max(tallest) - min(tallest) > _MOST_ON_A_LINE:
        return tallest
    stride = math.gcd(*(number - min(tallest) for number in tallest)) or 1
    return {n: tallest.get(n, Fraction(0)) for n in range(min(tallest), max(tallest) + 1, stride)}


def _short(chance: Fraction | int) -> str:
    return str(chance) if is_short(chance) and chance.denominator < 10_000 else percent(chance)


def _visible(tallest: Shares) -> list[Any]:
    """The numbers in order, without the tails that are too flat to see."""
    least = float(max(tallest.values())) * _VISIBLE
    seen = [number for number, share in tallest.items() if float(share) >= least]
    low, high = min(seen), max(seen)
    return sorted(number for number in tallest if low <= number <= high)


def _left_out(heights: Shares, marks: Shares, shown: Sequence[Any]) -> str:
    rest = max(display.chance_outside(shares, shown) for shares in (heights, marks) if shares)
    if not rest:
        return ""
    share = percent(rest) if rest * 10_000 >= 1 else tr("under 0.01%")
    return " " + tr("(others left out: {share} in all)", share=share)


def _named(
    axes: Axes,
    shown: Sequence[Any],
    heights: Shares,
    marks: Shares,
    happens: Test,
    captions: Sequence[str],
    upright: bool,
) -> None:
    places = range(len(shown))
    lengths = [float(heights.get(outcome, 0)) for outcome in shown]
    exact = [float(marks.get(outcome, math.nan)) for outcome in shown]
    colours = [style.ORANGE if heights.get(key) and happens(key) else style.SKY for key in shown]
    names = [style.name(outcome) for outcome in shown]
    tips = [max(length, mark) for length, mark in zip(lengths, exact, strict=True)]
    if upright:
        axes.bar(places, lengths, 0.72, color=colours)
        axes.plot(places, exact, **_EXACT_MARK)
        axes.set_xticks(places, names)
        axes.set(xlim=(-0.7, len(shown) - 0.3), ylim=(0, max(tips) * 1.14))
    else:
        axes.barh(places, lengths, 0.72, color=colours)
        axes.plot(exact, places, **_EXACT_MARK)
        axes.set_yticks(places, names)
        axes.set(ylim=(len(shown) - 0.4, -0.6), xlim=(0, max(tips) * 1.18))
    room = (axes.bbox.width + 20) / len(shown)
    if upright and max(style.text_width(text, style.SMALL) for text in captions) > room:
        return
    clear = max(tips) * (0.17 if upright else 0.03 * (2 + max(map(len, captions))))
    for place, length, tip, text in zip(places, lengths, tips, captions, strict=True):
        end = length if tip - length > clear else tip  # a count stays by its bar, unless a mark is in the way
        at, offset, align = ((place, end), (0, 11), "center") if upright else ((end, place), (7, 0), "left")
        axes.annotate(
            text, at, offset, textcoords="offset points", ha=align, va="center", size=style.SMALL, c=style.INK
        )


def _on_a_number_line(
    axes: Axes, shown: Sequence[Any], heights: Shares, marks: Shares, happens: Test
) -> float:
    """Where there are too many numbers for a bar each, neighbours share one. Returns the bars' width."""
    numbers = [float(number) for number in shown]
    gap = min((high - low for low, high in pairwise(numbers) if high > low), default=1)
    per_bar = math.ceil(((numbers[-1] - numbers[0]) / gap + 1) / _MOST_ON_A_LINE)
    width = gap * per_bar
    totals: defaultdict[float, list[float]] = defaultdict(lambda: [0.0, 0.0, 0.0])
    for outcome, number in zip(shown, numbers, strict=True):
        middle = numbers[0] + ((number - numbers[0] + gap / 2) // width + 0.5) * width - gap / 2
        totals[middle][outcome in heights and happens(outcome)] += float(heights.get(outcome, 0))
        totals[middle][2] += float(marks.get(outcome, 0))
    middles, (rest, event, exact) = list(totals), zip(*totals.values(), strict=True)
    axes.bar(middles, event, width * 0.86, color=style.ORANGE)
    axes.bar(middles, rest, width * 0.86, bottom=event, color=style.SKY)
    if marks:
        axes.plot(middles, [p or math.nan for p in exact], **{**_EXACT_MARK, "ms": 4, "mew": 0.4})
    if per_bar > 1:
        axes.set_ylabel(tr("{measure}, in bars {width:.3g} wide", measure=axes.get_ylabel(), width=width))
    axes.set_ylim(0, 1.08 * max(max(one + other, mark) for one, other, mark in totals.values()))
    style.number_axis(axes.xaxis, 12 if max(map(abs, numbers)) < 100 else 8, whole=gap >= 1)
    return width
