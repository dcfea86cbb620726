"""The class's charts. They name nobody, and hold an exact answer only once it is revealed."""

from collections.abc import Callable, Set

from markupsafe import Markup

from muppetnb.chance import wilson
from muppetnb.chance.formatting import interval_text, percent
from muppetnb.chance.proportion import Proportion
from muppetnb.charts.classroom import dot_plot, pooling
from muppetnb.charts.deferred import chart_html
from muppetnb.charts.estimates import Share
from muppetnb.language import N_, cached_by_language, tr
from muppetnb.lessons.step import LessonStep
from muppetnb.markup import html
from muppetnb.pages.markbook.answers import phrased
from muppetnb.reports.tally import Tally

_SECTION = """<section class="mnb-note" style="--charts:{{ charts | length or 1 }}"><h2>{{ title }}</h2>
<div class="mnb-spread"><div class="mnb-asked">{{ words }}</div>{{ button }}</div>
<div class="mnb-chart-row">{{ charts | join }}</div></section>"""


def class_charts(
    tally: Tally, revealed: Set[str], button: Callable[[LessonStep], Markup] = lambda _: Markup()
) -> Markup:
    """`revealed` holds keys of steps, and a `button` goes beside each chart. Empty if there is no chart."""
    plan, works = tally.plan, list(tally.works.values())
    sections = [goes_chart(tally, revealed, button(plan.board), pooled=True)] if tally.dots else []
    for question in plan.questions:
        if chart := question.class_chart(plan, works, _exact(tally, question, revealed) is not None):
            words = {"title": plan.heading(question), "words": phrased(question.prompt)}
            sections.append(html(_SECTION, **words, button=button(question), charts=[chart]))
    return (
        html('<div class="mnb-class-charts">{{ all | join }}</div>', all=sections) if sections else Markup()
    )


def goes_chart(tally: Tally, revealed: Set[str], button: str = "", pooled: bool = False) -> Markup:
    """A dot for each pupil's or group's own goes, and if `pooled`, the estimate from all of them."""
    exact, charts = _exact(tally, tally.plan.board, revealed), []
    if scores := tuple(group.counted for group in tally.groups if group.counted.tries):
        charts = [_dots(tuple(sorted(each.p for each in tally.dots)), exact)]
        charts += [_pooled(scores, exact)] if pooled else []
    return html(
        _SECTION, title=tally.plan.measure.name, words=pooled_words(tally), button=button, charts=charts
    )


def pooled_words(tally: Tally) -> str:
    if not (pooled := tally.pooled).tries:
        return tr("No goes yet.")
    interval = interval_text(*wilson(*pooled))
    message = N_("{hits:,} in {tries:,}, or {share}. The 95% interval is {interval}.")
    return tr(message, hits=pooled.hits, tries=pooled.tries, share=percent(pooled.p), interval=interval)


def _exact(tally: Tally, step: LessonStep, revealed: Set[str]) -> Share | None:
    exact = step.exact_chance(tally.plan)
    return exact.chance if exact and not revealed.isdisjoint(exact.steps) else None


@cached_by_language(8)
def _dots(shares: tuple[Share, ...], exact: Share | None) -> Markup:
    return chart_html(dot_plot, tr("Each dot is a pupil or a group"), tr("Share of successes"), shares, exact)


@cached_by_language(8)
def _pooled(scores: tuple[Proportion, ...], exact: Share | None) -> Markup:
    return chart_html(pooling, scores, exact)
