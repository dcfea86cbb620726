"""The class's charts, which name nobody. Each takes a tenth of a second, so they are redrawn sparingly."""

import time
from collections.abc import Callable
from functools import lru_cache

from markupsafe import Markup

from muppetnb.chance import wilson
from muppetnb.chance.formatting import interval_text, percent
from muppetnb.chance.proportion import Proportion
from muppetnb.charts.classroom import dot_plot, pooling
from muppetnb.charts.estimates import Share
from muppetnb.lessons import exact_answers
from muppetnb.lessons.exact_answers import ExactAnswer
from muppetnb.lessons.kinds.predict import Prediction
from muppetnb.lessons.kinds.secret.verdicts import Verdict
from muppetnb.lessons.kinds.secret.widgets import verdicts_table
from muppetnb.markup import html
from muppetnb.pages.teacher.answers import prompt_of
from muppetnb.reports.markbook import Markbook
from muppetnb.reports.overview import ClassOverview
from muppetnb.reports.tally import Tally

REDRAW_SECONDS = 3
GOES = "goes"
"""Stands for the pooled goes, where the place of a prediction could stand."""

_CHARTS = """<div class="mnb-class-charts">{% for each in sections %}
<section class="mnb-note" style="--charts:{{ each.charts | length or 1 }}"><h2>{{ each.title }}</h2>
<div class="mnb-spread"><div class="mnb-asked">{{ each.words }}</div>{{ each.button }}</div>
<div class="mnb-chart-row">{{ each.charts | join }}</div></section>{% endfor %}</div>"""
_BRIEF = """<section class="mnb-note"><h2>{{ title }}</h2><p>{{ words }}</p>{{ chart }}</section>"""


@lru_cache(12)
def _dots(title: str, measure: str, shares: tuple[Share, ...], exact: Share | None) -> Markup:
    return Markup(dot_plot(title, measure, shares, exact).html())


@lru_cache(2)
def _pooled(scores: tuple[Proportion, ...], exact: Share | None) -> Markup:
    return Markup(pooling(scores, exact).html())


class ClassCharts:
    """What the teacher does shows at once, and what the pupils do within a few seconds."""

    def __init__(self, overview: ClassOverview, book: Markbook) -> None:
        self._overview, self._book, self._plan = overview, book, overview.plan
        self._predictions = {
            str(place): each
            for place, each in enumerate(self._plan.questions)
            if isinstance(each, Prediction)
        }
        self.answers = {GOES: exact_answers.of_the_goes(self._plan)} | {
            id: exact_answers.of_a_prediction(self._plan, each) for id, each in self._predictions.items()
        }
        self._tally: Tally | None = None
        self._counted_at, self._counted_for = 0.0, object()

    @property
    def tally(self) -> Tally:
        by_hand = self._book.contents
        if (
            not self._tally
            or by_hand != self._counted_for
            or time.monotonic() > self._counted_at + REDRAW_SECONDS
        ):
            self._tally = self._book.tally(self._plan.id)
            self._counted_at, self._counted_for = time.monotonic(), by_hand
        return self._tally

    def in_brief(self) -> Markup:
        if not self._plan.pools:
            return Markup()
        tally = self.tally
        chart = self._dot_plot(tally) if tally.pooled.tries else ""
        return html(_BRIEF, title=self._plan.measure.name, words=_pooled_words(tally), chart=chart)

    def drawn(self, button: Callable[[str, ExactAnswer], Markup] = lambda *_: Markup()) -> Markup:
        """`button` goes beside each chart that has an exact answer. Empty while there is nothing to show."""
        tally, sections = self.tally, []

        def add(id: str, title: str, words: str, *charts: Markup) -> None:
            beside = button(id, answer) if (answer := self.answers.get(id)) else ""
            sections.append({"title": title, "words": words, "charts": charts, "button": beside})

        if self._plan.pools and (scores := _scores(tally)):
            pooled = _pooled(scores, self._exact(GOES))
            add(GOES, self._plan.measure.name, _pooled_words(tally), self._dot_plot(tally), pooled)
        for id, question in self._predictions.items():
            if guesses := tuple(sorted(tally.predictions(question))):
                chart = _dots("Each dot is a prediction", "Predicted chance", guesses, self._exact(id))
                add(id, f"Predictions, question {int(id) + 1}", prompt_of(question.prompt), chart)
        for verdict in self._plan.questions:
            if isinstance(verdict, Verdict) and any((findings := tally.findings(verdict)).values()):
                add("", "The class's verdicts", "", verdicts_table(findings))
        return html(_CHARTS, sections=sections) if sections else Markup()

    def _exact(self, id: str) -> Share | None:
        answer = self.answers[id]
        return answer.chance if answer and answer.is_revealed(self._overview.live.pacing.revealed) else None

    def _dot_plot(self, tally: Tally) -> Markup:
        shares = tuple(sorted(score.p for score in _scores(tally)))
        return _dots("Each dot is a pupil or a group", "Share of successes", shares, self._exact(GOES))


def _scores(tally: Tally) -> tuple[Proportion, ...]:
    return tuple(group.counted for group in tally.groups if group.counted.tries)


def _pooled_words(tally: Tally) -> str:
    if not (pooled := tally.pooled).tries:
        return "No goes yet."
    interval = interval_text(*wilson(*pooled))
    return f"{pooled.hits:,} in {pooled.tries:,}, or {percent(pooled.p)}. The 95% interval is {interval}."
