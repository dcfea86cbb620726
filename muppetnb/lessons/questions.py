"""What every question has: how its answers are marked, stored and printed."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, ClassVar, NamedTuple, Self

from markupsafe import Markup
from msgspec import Meta

from muppetnb.language import N_, property_by_language, tr
from muppetnb.lessons.file.fields import Key, KeyFault, Markdown, Texts
from muppetnb.lessons.printed import answer_box
from muppetnb.lessons.prose import phrase
from muppetnb.lessons.readings import with_reading
from muppetnb.lessons.step import LessonStep
from muppetnb.lessons.typed_numbers import Unclear
from muppetnb.markup import html, html_table
from muppetnb.work.attempts import Attempt, AttemptState, MarkedTry, attempt_at
from muppetnb.work.entries import Tried, TriedVariant, without_readings
from muppetnb.work.work import Work

if TYPE_CHECKING:
    from muppetnb.lessons.plan import LessonPlan

TRY_AGAIN = N_("Have another go.")

_MOST_REMEMBERED = 2_000
_WORKING = """<div style="height:3em"></div>
{#- #}<p class="blanks"><span style="flex:0 0 45%">{{ tr("Answer") }}</span></p>"""
_HINTS = """<p><b>{{ tr("Hints.") }}</b> {% for hint in hints %}({{ loop.index }}) {{ hint }} {% endfor -%}
</p>"""


class _RightAndReply(NamedTuple):
    right: bool
    reply: str


class Mark(_RightAndReply):
    """The pair `(right, reply)`. `mistake` is the id of the known misconception that it shows, if any."""

    mistake: str

    def __new__(cls, right: bool, reply: str, mistake: str = "") -> Self:
        mark = super().__new__(cls, right, reply)
        mark.mistake = mistake
        return mark


@dataclass(frozen=True)
class Question(LessonStep):
    """A step with a number, whose answers are kept as tries."""

    prompt: Annotated[Markdown, Key("The question.", name="ask")]
    _: KW_ONLY
    part: Annotated[
        str,
        Meta(pattern=r"^\w{0,4}$"),
        Key('Such as "a". Parts in a row share a screen and a number.', usual=True),
    ] = ""
    marks: Annotated[int, Meta(ge=0, le=100), Key("What it is worth.", usual=True)] = 1

    heading: ClassVar[str] = N_("Question {number}")
    locks: ClassVar[bool] = False
    """The first answer is locked in."""
    is_guess: ClassVar[bool] = False
    """It asks for a guess at a chance, which a tally sheet can ask for too."""
    is_checked: ClassVar[bool] = False
    """It marks itself right or wrong."""
    takes_mark: ClassVar[bool] = False
    """It is a written answer, which the teacher marks."""
    task = N_("question {number}")
    panel = "muppetnb.lessons.widgets.asking:QuestionPanel"

    def __post_init__(self) -> None:
        if not (self.is_checked or self.takes_mark):
            if self.written.get("marks"):
                raise KeyFault("marks", "This kind of question is never marked. Take marks out.")
            object.__setattr__(self, "marks", 0)

    def attempt(self, work: Work) -> Attempt:
        """What the pupil with this work did about it."""
        return attempt_at(
            work,
            self.key,
            lambda tried: self._marked_as_asked(work, tried),
            checked=self.is_checked,
            locks=self.locks,
        )

    def _marked_as_asked(self, work: Work, tried: Tried) -> MarkedTry | None:
        """By the numbers of that try. If an edit has taken those away, it keeps the mark that it got."""
        asked = self.with_values(tried.values)
        if isinstance(tried, TriedVariant) and not (
            asked and asked.uses and asked.uses <= dict(tried.values).keys()
        ):
            words = without_readings(tried.text).partition("\n")[0] if self.is_checked else tried.text
            return MarkedTry(tried.text, tried.right, "", words, words, values=tried.values)
        marked = asked.marked_try(work, tried.text) if asked else None
        if not (marked and asked and asked.uses):
            return marked
        return marked._replace(
            values=asked.values, standard=asked.mistake_name(marked.mistake) or marked.standard
        )

    def mistake_name(self, id: str) -> str:
        """Words for a misconception that are the same whatever a pupil's numbers. Empty if there are none."""
        return ""

    def marked_try(self, work: Work, stored: str) -> MarkedTry | None:
        """None if it can't be read. A class gives the same few answers, so the results are remembered."""
        if stored in self._marked:
            return self._marked[stored]
        marked = None
        with suppress(Unclear):
            mark, words, standard = self.mark_stored(stored, work), self.in_words(stored), self.shown(stored)
            marked = MarkedTry(stored, mark.right, mark.reply, words, standard, mark.mistake)
        if type(self).mark_in is Question.mark_in and len(self._marked) < _MOST_REMEMBERED:
            self._marked[stored] = marked
        return marked

    @property_by_language
    def _marked(self) -> dict[str, MarkedTry | None]:
        return {}

    @property
    def is_written(self) -> bool:
        """Its answers are in pupils' own words, so only those that the teacher picks are projected."""
        return self.takes_mark

    @property
    def takes_number(self) -> bool:
        """Its answer is typed, and is read as a number."""
        return False

    def with_reading(self, typed: str) -> str:
        """A new answer in the page's language, made ready to be marked and stored in any."""
        return with_reading(typed) if self.takes_number else typed

    @property
    def placeholder(self) -> str:
        """What the empty box for its answer shows."""
        return ""

    @property
    def solution(self) -> str:
        """The right answer or a model answer, as it is shown. Empty if there is none."""
        return ""

    @property
    def exact_answer(self) -> Fraction | float | None:
        """The right answer, if that is one number."""
        return None

    def printed_question(self) -> Markup:
        return html("<div>{{ words }}</div>", words=phrase(self.prompt))

    def room_to_answer(self, plan: "LessonPlan") -> Markup:
        return html(_WORKING)

    def in_words(self, typed: str) -> str:
        """A stored answer, for a teacher to read."""
        return without_readings(typed)

    def shown(self, typed: str) -> str:
        """An answer in a standard form, so that equal answers can be counted together."""
        return self.in_words(typed)

    def drawn(self, typed: str) -> Markup:
        """A picture of a stored answer, if it has one."""
        return Markup()

    def entered(self, typed: str) -> str:
        """An answer in words that say nothing of whether it is right."""
        return self.in_words(typed)

    @property
    def choices(self) -> dict[str, str]:
        """The words of each option by its id, if it is answered by picking one."""
        return {}

    def blank_diagram(self) -> Markup:
        """With empty inputs, if it is answered on one."""
        return Markup()

    def drawn_solved(self) -> Markup:
        """A picture of its solution, if it has one."""
        return Markup()

    def check_legible(self, typed: str) -> None:
        """Raise Unclear if an answer can't be read. It is for tests, so must not depend on what is right."""

    def mark(self, typed: str) -> Mark:
        """Raises Unclear if the answer can't be marked."""
        raise NotImplementedError

    def as_typed(self, answer: object) -> str:
        """An answer from code, as its widget would give it."""
        return "" if answer is None else str(answer)

    def mark_in(self, work: Work, typed: str) -> Mark:
        """The mark in this piece of work. It differs only where a question is about the pupil's own goes."""
        return self.mark(typed)

    def mark_stored(self, stored: str, work: Work | None = None) -> Mark:
        """The mark for a try that was accepted once. Rules that only turn new answers away don't apply."""
        return self.mark(stored) if work is None else self.mark_in(work, stored)

    def stored(self, typed: str) -> str:
        """An answer in the form that is kept, which means the same after the lesson is reworded."""
        return typed

    def is_done(self, work: Work) -> bool:
        return self.attempt(work).state not in (AttemptState.NOT_TRIED, AttemptState.NOT_YET)

    def is_begun(self, work: Work) -> bool:
        return bool(work.answer(self.key).tries)


@dataclass(frozen=True, kw_only=True)
class SelfCheck(Question):
    """A question that marks itself, and gives hints."""

    hints: Annotated[Texts, Key("Given one at a time, before the answer is offered.", usual=True)] = ()
    worked: Annotated[Markdown, Key("The working, shown with the right answer.")] = ""
    show_answer: Annotated[bool, Key('Whether "Show the answer" is offered.')] = True

    is_checked = True
    panel = "muppetnb.lessons.widgets.asking:SelfCheckPanel"

    def holds_back(self, work: Work) -> bool:
        """With no answer to ask for, a pupil who is stuck could never go on."""
        return super().holds_back(work) and (self.show_answer or not self.attempt(work).is_stuck)

    def wrong_answers(self) -> Sequence[tuple[str, str]]:
        """For the guide: each known wrong answer, with the reply to it."""
        return ()

    def printed_solution(self, plan: "LessonPlan") -> Markup:
        return answer_box(tr("Answer: {answer}.", answer=self.solution.rstrip(".")), self.worked)

    def printed_help(self) -> Markup:
        rows = [(answer, phrase(reply)) for answer, reply in self.wrong_answers()]
        headings = [tr("Wrong answer"), tr("What the pupil is told")]
        table = html_table(headings, rows, "mistakes") if rows else Markup()
        return table + html(_HINTS, hints=map(phrase, self.hints)) if self.hints else table
