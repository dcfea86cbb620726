"""Frequencies as estimates of a chance: one sample as it grows, and many samples side by side."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from muppetnb.chance import Sample
from muppetnb.chance.diagrams.captions import given_remark
from muppetnb.chance.events import Event, event_name
from muppetnb.chance.formatting import chance_text, interval_text, percent
from muppetnb.chance.proportion import Proportion, band
from muppetnb.charts import style
from muppetnb.charts.chart import Chart
from muppetnb.charts.estimates import Estimate, Reference, interval_plot, running_plot
from muppetnb.errors import Refusal
from muppetnb.language import N_, tr, trn


def convergence(
    sample: Sample[Any], event: Event, exact: Fraction | None = None, size: style.Size = style.SIZE
) -> Chart:
    """The running frequency.

    With the exact chance, the band is where 95% of samples of each size fall. Without it, the band is the
    sample's own 95% interval, which gives nothing away.
    """
    interval, steps = sample.interval(event), [Proportion(hits, n) for n, hits in sample.running(event)]
    edges = None if exact is None else [band(float(exact), step.tries) for step in steps]
    name, given, share = event_name(event), given_remark(sample.experiment), sample.p(event)
    title = tr(
        "So far: {event}, {share}", event=name, share=percent(Fraction(sample.count(event), sample.trials))
    )
    figure = running_plot(title, tr("Trials"), steps, exact, size, edges, given)

    milestones = [step for step in steps[:-1] if step.tries in (10, 50)] + steps[-1:]
    story = ", ".join(
        trn("{share} after {n:,} trial", "{share} after {n:,} trials", n, share=percent(Fraction(hits, n)))
        for hits, n in milestones
    )
    message = N_("Running frequency of {event}: {story}. 95% interval: {interval}.")
    words = [given, tr(message, event=name, story=story, interval=interval_text(*interval))]
    if exact is not None and edges:
        if edges[-1][0] <= share <= edges[-1][1]:
            verdict = N_("The exact chance is {chance}, and the frequency ends inside its 95% band.")
        else:
            verdict = N_("The exact chance is {chance}, and the frequency ends outside its 95% band.")
        words.append(tr(verdict, chance=chance_text(exact)))
    return Chart.of(figure, "\n".join(filter(None, words)))


def many_classes(
    samples: Sequence[Sample[Any]],
    event: Event,
    exact: Fraction | None = None,
    names: Sequence[str] | None = None,
    size: style.Size = style.SIZE,
    top: float = 0,
) -> Chart:
    """Each sample's frequency and 95% interval. The intervals that miss the exact chance stand out.

    `top` holds the scale still from one picture to the next.
    """
    if not samples:
        raise Refusal("There is nothing to draw yet. Add a sample first.")
    intervals = [sample.interval(event) for sample in samples]
    shares = [Fraction(sample.count(event), sample.trials) for sample in samples]
    estimates = list(map(Estimate, names or [""] * len(samples), shares, intervals))
    sizes, given = {sample.trials for sample in samples}, given_remark(samples[0].experiment)
    title = trn("{n:,} class", "{n:,} classes", len(samples))
    if len(sizes) == 1:
        title = trn("{classes}, {n:,} trial each", "{classes}, {n:,} trials each", min(sizes), classes=title)
    figure = interval_plot(
        f"{title}: {event_name(event)}",
        tr("Share of trials"),
        estimates,
        Reference.exact(exact),
        scale=(0, top or min(1, 1.5 * max(float(exact or 0), *(high for _, high in intervals)))),
        width=size[0],
        height=size[1],
        crowd=tr("Class"),
        remark=given,
    )

    low, high = percent(min(shares)), percent(max(shares))
    spread = tr(
        "Their shares of {event} run from {low} to {high}.", event=event_name(event), low=low, high=high
    )
    words = [given, f"{title}. {spread}"]
    if exact is not None:
        held = sum(not estimate.misses(exact) for estimate in estimates)
        message = N_("{held} of their {count} intervals hold the exact chance, {chance}.")
        words.append(tr(message, held=held, count=len(samples), chance=chance_text(exact)))
    return Chart.of(figure, "\n".join(filter(None, words)))
