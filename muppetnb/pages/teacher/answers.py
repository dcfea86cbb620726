"""What pupils have answered: one pupil's tries, and the whole class's answers to a question."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from statistics import median

from markupsafe import Markup

from muppetnb.chance.formatting import percent
from muppetnb.errors import Refusal
from muppetnb.lessons.kinds.diagrams.built import BuiltQuestion
from muppetnb.lessons.kinds.explain import Explanation
from muppetnb.lessons.kinds.predict import Prediction
from muppetnb.lessons.kinds.secret.verdicts import Verdict
from muppetnb.lessons.kinds.secret.widgets import verdicts_table
from muppetnb.lessons.prose import phrase, plain
from muppetnb.lessons.questions import Question, SelfCheck
from muppetnb.markup import html
from muppetnb.pages.teacher.tab import EXPLANATIONS, TabContext, TeachersTab, toggle
from muppetnb.reports.live_attempts import LiveMistake, QuestionState
from muppetnb.reports.overview import PupilRow
from muppetnb.text import counted
from muppetnb.widgets.live_sheet import LiveSheet
from muppetnb.work.entries import Drafted, Tried
from muppetnb.work.work import Work

COMMONEST = 3
MOST_SIDE_BY_SIDE = 4
prompt_of = cache(phrase)

_TRIES = """<section class="mnb-note"><h2><bdi>{{ name }}</bdi>, question {{ number }}</h2>
<div class="mnb-asked">{{ prompt }}</div>
<p><i class="{{ state.look }}" aria-hidden="true">{{ state.sign }}</i> {{ state.words | capitalize }}
{{- help }}.</p><ol class="mnb-try-list">{% for each in tries %}<li>
{% if is_marked %}<b>{{ "✓" if each.mark.right else "✗" }} {{ each.shown if not built or not each.mark.right
 else "Right" }}</b>{% if not each.mark.right %}<div>{{ phrase(each.mark.reply) }}</div>{% endif %}
{% elif not built %}<q>{{ each.typed }}</q>{% endif %}
{{ built.drawn(each.typed) if built }}</li>{% endfor %}</ol>
{% if draft %}<h3>Since then, not checked</h3>{{ built.drawn(draft) if built else draft }}{% endif %}
{% if solution %}<p>The answer: <b>{{ solution }}</b></p>{% endif %}</section>"""
_MISTAKES = """<ul class="mnb-mistake-list">{% for number, each in mistakes %}<li><b>{{ each.pupils }}×</b>
<div>{% if number %}<button data-act="question {{ number - 1 }}">Question {{ number }}</button>: {% endif %}
<b>{{ each.shown }}</b>{% if each.reply %}<div>{{ phrase(each.reply) }}</div>{% endif %}</div></li>
{% endfor %}</ul>"""
_QUESTION = """<section class="mnb-note"><h2>{{ heading }}</h2><div class="mnb-asked">{{ prompt }}</div>
<div class="mnb-shares">{% for state, count in states %}
<span class="{{ state.look }}" style="flex:{{ count }}"
 role="img" aria-label="{{ count }} {{ state.words }}" title="{{ count }} {{ state.words }}">
{{- state.sign }} {{ count }}</span>{% endfor %}</div>{{ body }}</section>"""
_MARKED = """<p class="mnb-spread"><span>The answer: <b>{{ solution }}</b></span>{{ reveal }}</p>
{% if mistakes %}<h3>Commonest mistakes</h3>{{ mistakes }}{% endif %}"""
_WRITTEN = """<ul class="mnb-writing" tabindex="0" aria-label="What they wrote">
{% for name, text, button in texts %}
<li><span><b><bdi>{{ name }}</bdi></b> <bdi>{{ text }}</bdi></span>{{ button }}</li>{% endfor %}</ul>"""
_SKETCHES = """<div class="mnb-sketches" tabindex="0" role="group" aria-label="Their sketches">
{% for name, drawn in sketches %}<div><b><bdi>{{ name }}</bdi></b>{{ drawn }}</div>{% endfor %}</div>
<p>{{ reveal }}</p>"""


def tries_card(question: Question, place: int, row: PupilRow) -> Markup:
    state, tries, answer = row.attempts[place]
    built, is_marked = (
        question if isinstance(question, BuiltQuestion) else None,
        isinstance(question, SelfCheck),
    )
    is_new = answer.draft and answer.draft not in answer.tries[-1:]
    return html(
        _TRIES,
        name=row.name,
        number=place + 1,
        prompt=prompt_of(question.prompt),
        state=state,
        help=f", with {counted(answer.hints, 'hint')}" * bool(answer.hints),
        tries=tries,
        built=built,
        is_marked=is_marked,
        draft=answer.draft if is_new and (built or not is_marked) else "",
        solution=plain(question.solution) if isinstance(question, SelfCheck) and not built else "",
        phrase=prompt_of,
    )


def mistake_list(mistakes: list[tuple[int, LiveMistake]]) -> Markup:
    """Each with its question's number, or 0 where that goes without saying."""
    return html(_MISTAKES, mistakes=mistakes, phrase=prompt_of) if mistakes else Markup()


def last_writing(work: Work, question: Explanation) -> Tried | Drafted | None:
    """What she handed in, as she has improved it since."""
    tries = work.at_step(question.key, Tried)
    texts: list[Tried | Drafted] = [*tries, *work.at_step(question.key, Drafted)]
    return max((each for each in texts if each.text.strip()), key=lambda each: each.at) if tries else None


class QuestionsTab(TeachersTab):
    """A tab that can show how the class has answered a question."""

    def __init__(self, context: TabContext) -> None:
        super().__init__(context)
        self._sketches: dict[tuple[str, str], Markup] = {}

    def question_sheet(self, **actions: Callable[..., object]) -> LiveSheet:
        return self.sheet(reveal=self._reveal_question, show=self._show_writing, **actions)

    def question_card(self, place: int) -> Markup:
        question = self.plan.questions[place]
        counts = Counter(row.attempts[place].state for row in self.overview.rows)
        states = [(state, counts[state]) for state in QuestionState if counts[state]]
        heading, prompt = self.plan.heading(question), prompt_of(question.prompt)
        return html(
            _QUESTION, heading=heading, prompt=prompt, states=states, body=self._body(question, place)
        )

    def _body(self, question: Question, place: int) -> Markup:
        given = [
            (row, row.attempts[place].tries[0].typed)
            for row in self.overview.rows
            if row.attempts[place].tries
        ]
        reveal = toggle(
            "Reveal the answer", (self.plan.id, question.key) in self.live.pacing.revealed, "reveal", place
        )
        match question:
            case SelfCheck():
                mistakes = mistake_list([(0, each) for each in self.overview.mistakes(place)[:COMMONEST]])
                return html(_MARKED, solution=plain(question.solution), reveal=reveal, mistakes=mistakes)
            case Prediction() if given:
                guesses = sorted(question.value(typed) for _, typed in given)
                figures = map(percent, (guesses[0], guesses[-1], median(guesses)))
                return html(
                    "<p>{{ words }}</p>", words="From {} to {}, with a median of {}.".format(*figures)
                )
            case Explanation() if given:
                return html(_WRITTEN, texts=[self._writing(row, question, place) for row, _ in given])
            case BuiltQuestion():
                sketches = [(row.name, self._sketch(question, typed)) for row, typed in given]
                return html(_SKETCHES, sketches=sketches, reveal=reveal)
            case Verdict():
                return verdicts_table(question.findings(row.work for row in self.overview.rows))
        return Markup()

    def _sketch(self, question: BuiltQuestion, typed: str) -> Markup:
        if (question.key, typed) not in self._sketches:
            self._sketches[question.key, typed] = question.drawn(typed)
        return self._sketches[question.key, typed]

    def _writing(self, row: PupilRow, question: Explanation, place: int) -> tuple[str, str, Markup]:
        """One that is on the projector is listed as it stands there, whatever she has typed since."""
        shown = set(self._on_the_projector(question))
        hers = (each for each in row.work.entries if each.id in shown and isinstance(each, Tried | Drafted))
        entry = next(hers, None) or last_writing(row.work, question)
        assert entry
        return row.name, entry.text, toggle("Project", entry.id in shown, "show", place, entry.id)

    def _on_the_projector(self, question: Question) -> tuple[str, ...]:
        projection = self.live.pacing.projection
        is_this = (projection.view, *projection.ids[:2]) == (EXPLANATIONS, self.plan.id, question.key)
        still_here = (
            {each.id for row in self.overview.rows for each in row.work.entries} if is_this else set()
        )
        return tuple(id for id in projection.ids[2:] if id in still_here)

    def _show_writing(self, place: str, entry: str) -> None:
        """The projector is given entries and not pupils, so that nobody can change what the teacher chose."""
        question = self.plan.questions[int(place)]
        shown = self._on_the_projector(question)
        chosen = [id for id in shown if id != entry] if entry in shown else [*shown, entry]
        if len(chosen) > MOST_SIDE_BY_SIDE:
            raise Refusal(f"The projector has room for {MOST_SIDE_BY_SIDE}. Take one off first.")
        self.live.project(*((EXPLANATIONS, self.plan.id, question.key, *chosen) if chosen else ()))

    def _reveal_question(self, place: str) -> None:
        self.reveal(f"the answer to question {int(place) + 1}", (self.plan.questions[int(place)].key,))


class AnswersTab(QuestionsTab):
    def __init__(self, context: TabContext) -> None:
        super().__init__(context)
        self._cards = self.question_sheet()
        self.show(self.notice, self._cards)

    def catch_up(self) -> None:
        cards = map(self.question_card, range(len(self.plan.questions)))
        self._cards.drawing = html('<div class="mnb-notes">{{ cards | join }}</div>', cards=cards)
