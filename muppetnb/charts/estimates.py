"""The two ways to draw estimates of a chance: side by side with their intervals, and as one of them grows."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from muppetnb.chance.formatting import chance_text, interval_text, percent
from muppetnb.chance.proportion import Proportion
from muppetnb.charts import style
from muppetnb.language import tr, trc

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_NAMES = 40
_MOST_DOTS = 20
_LONG_RUN = 200  # times the first step: beyond that the start would be squeezed out of sight

Share = Fraction | float
Interval = tuple[float, float]


class Estimate(NamedTuple):
    """One with no interval is a guess."""

    label: str
    share: Share
    interval: Interval | None = None
    colour: str | None = None

    @classmethod
    def of(cls, label: str, score: Proportion) -> Estimate:
        return cls(
            tr("{label}: {hits:,} in {tries:,}", label=label, hits=score.hits, tries=score.tries),
            Fraction(*score),
            score.interval,
        )

    def misses(self, chance: Share) -> bool:
        return self.interval is not None and not self.interval[0] <= chance <= self.interval[1]

    def __str__(self) -> str:
        interval = (
            " " + tr("(95% interval {interval})", interval=interval_text(*self.interval))
            if self.interval
            else ""
        )
        return f"{self.label}, {percent(self.share)}{interval}."


class Reference(NamedTuple):
    """A dashed line to hold estimates against, with a strip of what counts as fair on either side."""

    share: Share
    label: str
    fair_within: float = 0

    @classmethod
    def exact(cls, chance: Share | None) -> Reference | None:
        return None if chance is None else cls(chance, tr("exact: {chance}", chance=chance_text(chance)))

    def draw(self, axes: Axes, upright: bool) -> style.LegendEntries:
        line, strip = (axes.axvline, axes.axvspan) if upright else (axes.axhline, axes.axhspan)
        share, reach = float(self.share), self.fair_within
        key: style.LegendEntries = [(line(share, color=style.INK, ls="--", lw=1.2), self.label)]
        if reach:
            key.append(
                (
                    strip(share - reach, share + reach, color=style.PALE_ORANGE, zorder=0),
                    trc("a game", "fair"),
                )
            )
        return key


def interval_plot(
    title: str,
    measure: str,
    rows: Sequence[Estimate | str],
    reference: Reference | None,
    *,
    scale: Interval = (0, 1),
    width: float = style.SIZE[0],
    crowd: str = "",
    height: float | None = None,
    remark: str = "",
) -> Figure:
    """A row for each estimate; a string is a heading.

    Say what a `crowd` is made of, such as "Class", and its estimates stand shoulder to shoulder instead,
    with those that miss the reference picked out.
    """
    size = width, height or 120 + (34 if len(rows) <= 5 else 24) * len(rows)
    figure, axes = style.plot(title, *((crowd, measure) if crowd else (measure, "")), size, remark)
    dot = max(1.5, min(6, width / len(rows) / 2)) if crowd else 8
    alike: dict[tuple[str, str, str], list[tuple[int, Estimate]]] = {}
    for place, row in enumerate(rows, 1):
        if isinstance(row, Estimate):
            alike.setdefault(_look(row, reference if crowd else None), []).append((place, row))
    key: dict[str, Artist] = {}
    for (meaning, marker, colour), members in alike.items():
        places, shares = [place for place, _ in members], [float(row.share) for _, row in members]
        look: dict[str, Any] = {"marker": marker, "ms": dot, "color": colour, "clip_on": False, "zorder": 4}
        look |= {} if crowd else {"mec": style.INK}
        axes.plot(*((places, shares) if crowd else (shares, places)), ls="", **look)
        if intervals := [row.interval for _, row in members if row.interval]:
            lows, highs = zip(*intervals, strict=True)
            whiskers, ink = (axes.vlines, colour) if crowd else (axes.hlines, style.INK)
            whiskers(places, lows, highs, color=ink, lw=min(1.8, dot / 3), clip_on=False, zorder=3)
            (sample,) = axes.plot([], [], marker=marker, ms=7, color=ink, mfc=colour)
            key.setdefault(meaning, sample)
    (_name_columns if crowd else _name_rows)(axes, rows, scale)
    marks = reference.draw(axes, upright=not crowd) if reference else []
    style.legend(figure, [*((key[meaning], meaning) for meaning in sorted(key, reverse=True)), *marks])
    return figure


def around_equal_shares(
    title: str, rows: Sequence[Estimate | str], players: int, fair_within: float = 0
) -> Figure:
    """Shares of games won, close up."""
    equal = 1 / players
    ends = [end for row in rows if isinstance(row, Estimate) for end in row.interval or ()]
    reach = max(0.08, *(1.15 * abs(end - equal) for end in ends))
    reference = Reference(equal, tr("equal shares"), fair_within)
    scale = max(0, equal - reach), min(1, equal + reach)
    return interval_plot(title, tr("Share of games won"), rows, reference, scale=scale)


def running_plot(
    title: str,
    measure: str,
    steps: Sequence[Proportion],
    exact: Share | None,
    size: style.Size,
    band: Sequence[Interval] | None = None,
    remark: str = "",
) -> Figure:
    """The share at each step, in its own 95% interval unless a band is given."""
    tries, shares = [step.tries for step in steps], [step.p for step in steps]
    lows, highs = zip(*(band or [step.interval for step in steps]), strict=True)
    figure, axes = style.plot(title, measure, tr("Share so far"), size, remark)
    shade = axes.fill_between(tries, lows, highs, color=style.PALE_BLUE, lw=5 if len(steps) == 1 else 0)
    look: dict[str, Any] = {"color": style.BLUE, "zorder": 3, "clip_on": False}
    (line,) = axes.plot(tries, shares, lw=1.8, marker="o" if len(steps) <= _MOST_DOTS else "", ms=4, **look)
    axes.plot(tries[-1], shares[-1], "o", ms=6, **look)
    key: style.LegendEntries = [
        (line, tr("frequency")),
        (shade, tr("95% band") if band else tr("95% interval")),
    ]
    if reference := Reference.exact(exact):
        key += reference.draw(axes, upright=False)
    _tries_axis(axes, tries[0], tries[-1])
    style.percent_axis(axes.yaxis)
    seen = [*shares, *lows, *highs[len(highs) // 3 :], *([] if exact is None else [float(exact)])]
    axes.set_ylim(max(0, min(seen) - 0.05), min(1, 1.3 * max(seen)) or 1)
    style.legend(figure, key)
    return figure


def _look(estimate: Estimate, held_against: Reference | None) -> tuple[str, str, str]:
    """What its mark means, and the mark's shape and colour."""
    if estimate.interval is None:
        return "", "D", style.ORANGE
    if held_against and estimate.misses(held_against.share):
        return tr("interval misses"), "s", style.VERMILION
    return tr("share and 95% interval"), "o", estimate.colour or style.BLUE


def _name_rows(axes: Axes, rows: Sequence[Estimate | str], scale: Interval) -> None:
    names = [row if isinstance(row, str) else row.label for row in rows]
    axes.set_yticks(range(1, len(rows) + 1), [style.name(name, 50) for name in names], size=style.NORMAL)
    for place, (row, name) in enumerate(zip(rows, axes.get_yticklabels(), strict=False), 1):
        if isinstance(row, str):
            name.set_fontweight("bold")
        else:
            edge = axes.get_yaxis_transform()
            style.write(axes, 1.04, place, percent(row.share), weight="bold", transform=edge)
    axes.set(xlim=scale, ylim=(len(rows) + 0.6, 0.4))
    axes.tick_params(axis="y", length=0, pad=10)
    axes.spines["left"].set_visible(False)
    style.percent_axis(axes.xaxis)


def _name_columns(axes: Axes, rows: Sequence[Estimate | str], scale: Interval) -> None:
    names = [style.name(row if isinstance(row, str) else row.label, 14) for row in rows]
    if any(names) and len(names) <= _MOST_NAMES:
        axes.set_xticks(range(1, len(rows) + 1), names, rotation=45, ha="right", rotation_mode="anchor")
    else:
        style.number_axis(axes.xaxis)
    axes.set(xlim=(0.3, len(rows) + 0.7), ylim=scale)
    style.percent_axis(axes.yaxis)


def _tries_axis(axes: Axes, first: int, last: int) -> None:
    if last <= _LONG_RUN * first:
        style.number_axis(axes.xaxis, 6)
        axes.set_xlim(0, max(10, last) * 1.03)
        return
    axes.set_xscale("log")
    axes.set_xlabel(tr("{measure} (each mark is ten times the last)", measure=axes.get_xlabel()))
    axes.set_xticks([10**power for power in range(len(str(last)))])
    axes.set_xticks([], minor=True)
    axes.set_xlim(first, last * 1.15)
    style.write_marks(axes.xaxis, _tries_mark)


def _tries_mark(tries: float) -> str:
    return f"{tries / 1e6:,.0f}M" if tries >= 1e6 else f"{tries:,.0f}"
