"""How each kind of step is printed: what is asked, the room to answer it, and what the teacher is told."""

from fractions import Fraction
from functools import singledispatch

from markupsafe import Markup

from muppetnb.chance.formatting import chance_text, percent
from muppetnb.lessons.goes import Collecting
from muppetnb.lessons.kinds.arena.step import Arena
from muppetnb.lessons.kinds.check import Check
from muppetnb.lessons.kinds.choice import MultipleChoice
from muppetnb.lessons.kinds.compare.step import Comparison
from muppetnb.lessons.kinds.diagrams.built import BuiltCheck, BuiltQuestion
from muppetnb.lessons.kinds.diagrams.sketch import Sketch
from muppetnb.lessons.kinds.explain import Explanation
from muppetnb.lessons.kinds.picture.step import Exhibit
from muppetnb.lessons.kinds.predict import Prediction
from muppetnb.lessons.kinds.secret.spinner import SecretSpinner
from muppetnb.lessons.kinds.secret.verdicts import VERDICTS, EvidenceCheck, Verdict
from muppetnb.lessons.kinds.simulate.step import Simulation
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.prose import phrase, prose
from muppetnb.lessons.questions import Question, SelfCheck
from muppetnb.lessons.step import LessonStep
from muppetnb.lessons.typed_numbers import written
from muppetnb.markup import html, html_table

MOST_TALLIED = 9
"""With more outcomes than this, or with real dice, a sheet counts only successes and failures."""

_BLANKS = '<p class="blanks">{% for label in labels %}<span>{{ label }}</span>{% endfor %}</p>'
_WORKING = '<div style="height:3em"></div><p class="blanks"><span style="flex:0 0 45%">Answer</span></p>'
_OPTIONS = '<ol type="A">{% for option in options %}<li>{{ option }}</li>{% endfor %}</ol>'
_ANSWER = '<div class="answer"><b>{{ lead }}</b> {{ words }}</div>'
_FIGURE = """<figure>{{ picture | safe }}<figcaption>
{%- if setting %}<b>{{ setting }}.</b> {% endif %}{{ caption }}</figcaption></figure>"""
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


def pictures(exhibit: Exhibit) -> Markup:
    """At its first setting, and its last."""
    caption, labels = exhibit.caption, list(exhibit.settings)
    views = {label: [exhibit.settings[label]] for label in labels[:1] + labels[-1:]} or {"": []}
    figures = Markup().join(
        html(
            _FIGURE,
            picture=exhibit.draw(*setting).html(),
            setting=label,
            caption=phrase(caption if isinstance(caption, str) else caption(*setting)),
        )
        for label, setting in views.items()
    )
    return html('<div class="figures">{{ figures }}</div>', figures=figures)


@singledispatch
def room_to_answer(step: LessonStep, plan: LessonPlan) -> Markup:
    return blanks("On the computer, we found")


@room_to_answer.register
def _(step: Question, plan: LessonPlan) -> Markup:
    return html(_WORKING)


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


@room_to_answer.register
def _(step: Comparison, plan: LessonPlan) -> Markup:
    return blanks("My guess", "Our results", *["Exact"] * (step.exact is not None))


@room_to_answer.register
def _(step: Collecting, plan: LessonPlan) -> Markup:
    how = plan.notes.real_dice if step is plan.counted else ""
    labels = ["success", "failure"] if how or len(step.outcomes) > MOST_TALLIED else list(step.outcomes)
    table = html_table(["Outcome", "Tally", "Total"], [(label, "", "") for label in labels], "tally")
    counted = blanks(f"{step.measure.name}:", "out of") if step.measure else ""
    page = "<div>{{ how }} Aim for {{ goes }}.</div>{{ table }}{{ counted }}"
    return html(page, how=phrase(how), goes=step.goes, table=table, counted=counted)


@room_to_answer.register
def _(step: SecretSpinner, plan: LessonPlan) -> Markup:
    return blanks(f"We got {step.event} on", f"of our {step.goes} spins")


@room_to_answer.register
def _(step: EvidenceCheck, plan: LessonPlan) -> Markup:
    return prose(step.whole_table) + html(_WORKING)


@room_to_answer.register
def _(step: Verdict, plan: LessonPlan) -> Markup:
    return html(_OPTIONS, options=VERDICTS.values()) + blanks("The truth was")


@singledispatch
def solution(step: LessonStep, plan: LessonPlan) -> Markup:
    return Markup()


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


@solution.register
def _(step: Prediction, plan: LessonPlan) -> Markup:
    compared = (each for each in plan.steps if isinstance(each, Comparison) and each.prediction == step.key)
    exact = next((each.exact for each in compared), None)
    return _answer("Not marked.", "" if exact is None else f"It is {chance_text(exact)}.")


@solution.register
def _(step: Collecting, plan: LessonPlan) -> Markup:
    if not step.measure:
        return _answer(f"Each pair aims for {step.goes}.")
    exact = step.measure.exact
    known = (
        "Its exact chance is not known." if exact is None else f"The exact chance is {chance_text(exact)}."
    )
    pooled = " The tally pools these for the class." * (step is plan.counted)
    return _answer(
        f"Each pair aims for {step.goes},", f"and counts {step.measure.in_a_sentence}. {known}{pooled}"
    )


@solution.register
def _(step: Simulation, plan: LessonPlan) -> Markup:
    return _answer(f"The share settles near {chance_text(step.experiment.p(step.event))}.")


@solution.register
def _(step: Comparison, plan: LessonPlan) -> Markup:
    exact = "" if step.exact is None else f", and the exact {chance_text(step.exact)}"
    return html("<p>Each pair sees its prediction beside its results{{ exact }}.</p>", exact=exact)


@solution.register
def _(step: Arena, plan: LessonPlan) -> Markup:
    return html(
        "<p>Bots play as many games as the pair asks for, at first {{ match }}.</p>", match=step.opening
    )


@solution.register
def _(step: SecretSpinner, plan: LessonPlan) -> Markup:
    chances = f"{step.event} has chance {step.rigged} on those, and {step.fair} on the fair ones."
    return _answer(f"About {step.share} of the spinners are rigged.", f"The event {chances}")


@solution.register
def _(step: Verdict, plan: LessonPlan) -> Markup:
    rule = f"The test says rigged if the p-value is at most {percent(step.spinner.level)}."
    return _answer("Not marked.", f"{rule} The tally sets the verdicts against the truth.")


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
