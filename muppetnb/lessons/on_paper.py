"""How each kind of step is printed: what is asked, the room to answer it, and what the teacher is told."""

from fractions import Fraction
from functools import singledispatch

from markupsafe import Markup

from muppetnb.lessons.kinds.check import Check
from muppetnb.lessons.kinds.choice import MultipleChoice
from muppetnb.lessons.kinds.diagrams.built import BuiltCheck, BuiltQuestion
from muppetnb.lessons.kinds.diagrams.sketch import Sketch
from muppetnb.lessons.kinds.explain import Explanation
from muppetnb.lessons.kinds.predict import Prediction
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.prose import phrase
from muppetnb.lessons.questions import Question, SelfCheck
from muppetnb.lessons.step import LessonStep
from muppetnb.lessons.typed_numbers import written
from muppetnb.markup import html, html_table

_BLANKS = '<p class="blanks">{% for label in labels %}<span>{{ label }}</span>{% endfor %}</p>'
_OPTIONS = '<ol type="A">{% for option in options %}<li>{{ option }}</li>{% endfor %}</ol>'
_ANSWER = '<div class="answer"><b>{{ lead }}</b> {{ words }}</div>'
_HINTS = "<p><b>Hints.</b> {% for hint in hints %}({{ loop.index }}) {{ hint }} {% endfor %}</p>"


def blanks(*labels: str) -> Markup:
    return html(_BLANKS, labels=labels)


def asked(step: LessonStep) -> Markup:
    """A question's words, with its options if it has any."""
    if not isinstance(step, Question):
        return Markup()
    options = [phrase(option.text) for option in step.options] if isinstance(step, MultipleChoice) else []
    words = html("<div>{{ words }}</div>", words=phrase(step.prompt))
    return words + html(_OPTIONS, options=options) if options else words


def pictures(step: LessonStep) -> Markup:
    return step.room_to_answer(LessonPlan(id="", title=""))


@singledispatch
def room_to_answer(step: LessonStep, plan: LessonPlan) -> Markup:
    return step.room_to_answer(plan)


@room_to_answer.register
def _(step: Prediction, plan: LessonPlan) -> Markup:
    return blanks("My guess", "because")


@room_to_answer.register
def _(step: MultipleChoice, plan: LessonPlan) -> Markup:
    return html('<p class="quiet">Ring one letter.</p>')


@room_to_answer.register
def _(step: Explanation, plan: LessonPlan) -> Markup:
    return html('<div class="lines" style="--lines:1"></div>') * 3


@room_to_answer.register
def _(step: BuiltQuestion, plan: LessonPlan) -> Markup:
    return step.drawn()


@singledispatch
def solution(step: LessonStep, plan: LessonPlan) -> Markup:
    return step.printed_solution(plan)


@solution.register
def _(step: SelfCheck, plan: LessonPlan) -> Markup:
    return _answer(f"Answer: {step.solution.rstrip('.')}.", step.worked)


@solution.register
def _(step: MultipleChoice, plan: LessonPlan) -> Markup:
    letter = next(letter for letter, option in step.lettered.items() if not option.reply)
    return _answer(f"Answer: {letter}.", step.worked)


@solution.register
def _(step: BuiltCheck, plan: LessonPlan) -> Markup:
    return step.drawn_solved() + _answer("The answer is on the diagram.", step.worked)


@solution.register
def _(step: Sketch, plan: LessonPlan) -> Markup:
    return step.drawn_solved() + _answer("Not marked. These are the true bars.", step.worked)


@solution.register
def _(step: Explanation, plan: LessonPlan) -> Markup:
    return _answer("A good answer.", step.model)


def help_given(step: LessonStep) -> Markup:
    """What a pupil who is wrong or stuck is told."""
    wrong: list[tuple[object, str]] = []
    if isinstance(step, Check):
        wrong = [(written(Fraction(known.value), step.kind), known.reply) for known in step.misconceptions]
    elif isinstance(step, MultipleChoice):
        wrong = [(letter, option.reply) for letter, option in step.lettered.items() if option.reply]
    elif isinstance(step, BuiltCheck):
        wrong = [(mistake.name, mistake.reply) for mistake in step.usual_mistakes]
    rows = [(answer, phrase(reply)) for answer, reply in wrong]
    table = html_table(["Wrong answer", "What the pupil is told"], rows, "mistakes") if rows else Markup()
    hints = list(map(phrase, step.hints)) if isinstance(step, SelfCheck) else []
    return table + html(_HINTS, hints=hints) if hints else table


def _answer(lead: str, words: str = "") -> Markup:
    return html(_ANSWER, lead=lead, words=phrase(words))
