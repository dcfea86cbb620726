"""A poll, and a game that the class calls, as the projector shows them."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from markupsafe import Markup

from muppetnb.charts.classroom import dot_plot
from muppetnb.charts.deferred import chart_html
from muppetnb.classes import LiveClass
from muppetnb.classes.class_calls import ClassCalls
from muppetnb.classes.polls import ClassPolls
from muppetnb.engine import Game
from muppetnb.engine.art import Marks
from muppetnb.language import N_, tr
from muppetnb.lessons.kinds.poll import answered_so_far
from muppetnb.markup import html
from muppetnb.pages.markbook.answers import phrased
from muppetnb.strategy.calls import Called
from muppetnb.widgets.board_view import BoardView
from muppetnb.widgets.live_sheet import LiveSheet
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, row, styled
from muppetnb.widgets.play.call_it.verdict import Judge, judging_html, verdict_html

TICK_SECONDS = 0.4
ACTIONS_PLAYED = 2
"""On the way to a question. The board jumps over any before them, so that the class isn't kept waiting."""
THE_CLASS, DOT_COLOUR = N_("The class"), "#56b4e9"
NOTHING_CALLED = N_("There are no calls to score.")

_POLL = """<div class="mnb-poll"><div class="mnb-asked mnb-big-question">{{ prompt }}</div>{{ chart }}
{% if sentences %}<ul class="mnb-sentences">
{% for each in sentences %}<li dir="auto">{{ each }}</li>{% endfor %}</ul>{% endif %}
<p class="mnb-so-far">{{ so_far }}</p></div>"""
_QUESTION = '<p class="mnb-call-question">{{ words }}</p>'
_SO_FAR = '<p class="mnb-so-far">{{ words }}</p>'
_BEST = """<h2>{{ tr("The best judges") }}</h2><ol class="mnb-best">
{%- for miss, names in tied.items() %}
<li><b>{% for name in names %}<bdi>{{ name }}</bdi>{{ ", " if not loop.last }}{% endfor %}</b>:
{{ trn("{n} point off on average.", "{n} points off on average.", miss) }}</li>{% endfor %}</ol>"""


def poll_html(polls: ClassPolls, key: str) -> Markup:
    """With no names, and only those sentences that the teacher has allowed."""
    plan, step, answers, allowed = polls.plan(key), polls.steps[key], polls.answers(key), polls.allowed
    works = [] if step.is_written else list(polls.works().values())
    return html(
        _POLL,
        prompt=phrased(step.prompt),
        chart=step.class_chart(plan, works, False),
        sentences=sorted(each.text for each in answers.values() if each.id in allowed),
        so_far=answered_so_far(len(answers)),
    )


def question_html(calls: ClassCalls) -> Markup:
    now = calls.now
    words = tr("The game is over.") if now.stage == "over" else calls.round(now.round).line.question()
    return html(_QUESTION, words=words)


def judged(name: str, made: Sequence[Called]) -> Markup:
    return Markup(judging_html([Judge(name, DOT_COLOUR, made)])) if made else Markup()


def class_html(calls: ClassCalls) -> Markup:
    """How the class has called, with no names. The answer is in it only once the dice have fallen."""
    now, percents = calls.now, sorted(calls.percents_in(calls.now.round).values())
    if now.stage == "over":
        middles = [each for each in map(calls.middle_call, range(calls.rounds_thrown)) if each.percent]
        return question_html(calls) + (
            judged(tr(THE_CLASS), middles) or html(_SO_FAR, words=tr(NOTHING_CALLED))
        )
    _, line, throws = calls.round(now.round)
    drawn, exact = html(_SO_FAR, words=answered_so_far(len(percents))), None
    if now.stage == "thrown":
        exact = line.chance
    if now.stage != "calling" and percents:
        shares = [Fraction(each, 100) for each in percents]
        drawn = chart_html(dot_plot, tr("Each dot is a call"), tr("Chance"), shares, exact)
    if now.stage == "thrown":
        return Markup(verdict_html(tr(THE_CLASS), calls.middle_call(now.round), line, throws)) + drawn
    return question_html(calls) + drawn


def _best_html(calls: ClassCalls) -> Markup:
    """Those who tie share a line, since early on a great many do."""
    tied: dict[int, list[str]] = {}
    for id, made in calls.best().items():
        tied.setdefault(Judge("", "", made).miss, []).append(calls.live.roster.name_of(id))
    return html(_BEST, tied=tied) if tied else Markup()


class CallsWall(Panel):
    """The board, with every hand face up, and the class's calls beside it."""

    def __init__(self, live: LiveClass, game: str) -> None:
        super().__init__(live.lock)
        self._calls = calls = ClassCalls.of(live, game)
        self.game: Game[Any] = calls.game.from_steps(calls.game.steps[: calls.actions_shown + 1])
        self.game.lock = live.lock
        self.view = BoardView(self, self.game, lambda: Marks(hands=frozenset(self.game.players)))
        self._lately, self._sheet = Words("", "lately"), LiveSheet(self)
        stage = column(self.view.canvas, self._lately, classes=["stage"])
        self.show(row(stage, styled(self._sheet, "calls-side"), classes=["calls-wall"]))
        styled(self, "watched")
        self.catch_up()
        self.every(TICK_SECONDS, self.catch_up)

    def catch_up(self) -> None:
        """One action at a time, and the words only when the board has come to rest."""
        calls, game = self._calls, self.game
        if self.view.moving:
            return
        if (behind := calls.actions_shown - game.actions_done) > 0:
            skipped = max(0, behind - ACTIONS_PLAYED)
            if skipped:
                game.replace_with(game.from_steps(calls.game.steps[: game.actions_done + skipped + 1]))
            else:
                game.replay(calls.game.step(game.actions_done + 1).record)
            if calls.now.stage != "thrown":
                self._sheet.drawing = ""
        if not self.view.moving:
            self._lately.say(game.last_step.sentence)
            if game.actions_done == calls.actions_shown:
                self._sheet.drawing = (_best_html(calls) if calls.shows_names else Markup()) + class_html(
                    calls
                )
