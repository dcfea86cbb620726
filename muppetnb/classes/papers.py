"""One pupil's version of a test: dealing it, and keeping what it asks in words and numbers."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import count, islice
from string import ascii_lowercase
from typing import NamedTuple

import msgspec
from markupsafe import Markup

from muppetnb.classes.tasks import QuestionPattern, Task
from muppetnb.errors import Refusal
from muppetnb.exercises.variants import Exercise, exercise, remade
from muppetnb.language import ENGLISH, N_, current_language, speaking, tr
from muppetnb.lessons.file.reader import plan_from
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.prose import plain
from muppetnb.lessons.questions import Question, SelfCheck
from muppetnb.lessons.step import LessonStep, Passage
from muppetnb.lessons.templates import TEMPLATES
from muppetnb.lessons.typed_numbers import Unclear
from muppetnb.storage import stable_id
from muppetnb.work.entries import DrawnValues

LOOKS = 25


class AskedPart(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A question, or one part of it, as it was put to her."""

    label: str
    marks: int
    skill: str = ""
    screen: int = 0
    passages: tuple[str, ...] = ()
    """The Markdown that leads up to it in a lesson."""
    story: str = ""
    table: tuple[tuple[str, ...], ...] = ()
    picture: str = ""
    """In words."""
    prompt: str = ""
    options: tuple[str, ...] = ()
    solution: str = ""
    worked: str = ""


class Paper(msgspec.Struct, frozen=True, omit_defaults=True):
    seed: str
    parts: tuple[AskedPart, ...]
    values: DrawnValues = ()
    drawn: tuple[tuple[str, tuple[int | float | str, ...]], ...] = ()
    """Each practice question's key and numbers."""


class PosedPart(NamedTuple):
    """A part, with what can draw it and mark it. It has no `question` if this release would ask another."""

    asked: AskedPart
    question: Question | None = None
    figures: Callable[[], Markup] = Markup

    def with_reading(self, typed: str) -> str:
        """Text that is not even of the question's form stays, and is refused when it is marked."""
        with suppress(Unclear):
            return self.question.with_reading(typed) if self.question and typed else typed
        return typed


def posed(question: Question, label: str, marks: int, **context: object) -> PosedPart:
    asked = AskedPart(
        label=label,
        marks=marks,
        skill=question.skill,
        prompt=question.prompt,
        options=tuple(question.choices.values()),
        solution=question.solution,
        worked=question.worked if isinstance(question, SelfCheck) else "",
    )
    return PosedPart(msgspec.structs.replace(asked, **context), question)


def exercise_parts(question: Exercise, number: int, seed: str = "") -> Iterator[PosedPart]:
    problem = question.problem
    for letter, (part, marks) in zip(ascii_lowercase, question.parts, strict=False):
        label = f"{number}{letter}" if question.parts[1:] else str(number)
        each = posed(part.in_own_order(seed), label, marks, skill=question.skill, screen=number - 1)
        if letter == "a":
            table = tuple(tuple(map(str, row)) for row in problem.table)
            picture = problem.picture.description if problem.picture else ""
            asked = msgspec.structs.replace(each.asked, story=question.story, table=table, picture=picture)
            each = each._replace(asked=asked, figures=question.picture_html)
        yield each


def lesson_parts(plan: LessonPlan, pages: tuple[int, int] | None) -> Iterator[PosedPart]:
    """A screen for each page that asks something. Text after its last question may tell answers, and goes."""
    passages, pictures, screen = list[str](), list[LessonStep](), 0
    for page in plan.pages[pages[0] : pages[1] + 1] if pages else plan.pages:
        has_asked = False
        for block in page.blocks:
            if type(block) is Passage:
                passages.append(block.text)
            elif isinstance(block, LessonStep) and block.is_picture and not block.needs:
                pictures.append(block)
            elif isinstance(block, Question) and fits_a_test(block):
                words = " ".join(plain(each.prompt) for each in pictures)
                context = {"screen": screen, "passages": tuple(passages), "picture": words}
                part = posed(block, plan.label(block), block.marks, **context)
                yield part._replace(figures=_figures_of(pictures, plan))
                passages, pictures, has_asked = [], [], True
        if has_asked:
            passages, pictures, screen = [], [], screen + 1


def fits_a_test(question: Question) -> bool:
    """It has marks, needs no goes of her own, and states no other question's answer."""
    return bool(question.marks) and type(question).mark_in is Question.mark_in and not question.gives_away


def as_it_was_set(task: Task, plan: LessonPlan) -> LessonPlan:
    assert plan.source
    return plan if plan.source.text == task.text else plan_from(plan.source._replace(text=task.text))


def deal(task: Task, plan: LessonPlan | None, seed: str) -> Paper:
    """In English, or as its lesson is written, whoever asks. `plan` is that lesson as it is now."""
    with speaking(ENGLISH):
        return _dealt(task, plan, seed)


def _dealt(task: Task, plan: LessonPlan | None, seed: str) -> Paper:
    if plan:
        plan = as_it_was_set(task, plan.as_written()).variant(seed)
        parts = lesson_parts(plan.in_own_order(seed), task.pages)
        return Paper(seed, tuple(each.asked for each in parts), tuple(plan.values.items()))
    questions: list[Exercise] = []
    for number, pattern in enumerate(task.patterns, 1):
        questions.append(_fresh(task, pattern, number, seed, questions))
    asked = (part.asked for n, each in enumerate(questions, 1) for part in exercise_parts(each, n, seed))
    return Paper(seed, tuple(asked), drawn=tuple((each.key, each.numbers) for each in questions))


def pose(task: Task, paper: Paper, plan: Callable[[], LessonPlan]) -> list[PosedPart]:
    """The paper, with its questions made again from its numbers where they still can be.

    It has its own words, but for questions that can be put just as they are in the page's language.
    """
    with speaking(ENGLISH):
        same = {_essence(each.asked): each for each in _remade(task, paper, lambda: plan().as_written())}
    parts = [same.get(_essence(each), PosedPart(each))._replace(asked=each) for each in paper.parts]
    if current_language() is ENGLISH and not (task.lesson and _is_translated_into_english(plan)):
        return parts
    worded = {_substance(each): each for each in _remade(task, paper, lambda: plan().in_current_language())}
    return [_in_place_of(each, worded.get(_substance(each), each)) for each in parts]


def _is_translated_into_english(plan: Callable[[], LessonPlan]) -> bool:
    with suppress(Refusal):
        return (source := plan().source) is not None and source != source.as_written
    return False


def _in_place_of(dealt: PosedPart, part: PosedPart) -> PosedPart:
    asked = msgspec.structs.replace(part.asked, marks=dealt.asked.marks, screen=dealt.asked.screen)
    return part._replace(asked=asked)


def _remade(task: Task, paper: Paper, plan: Callable[[], LessonPlan]) -> list[PosedPart]:
    made: list[PosedPart] = []
    if task.lesson:
        with suppress(Refusal):
            whole = as_it_was_set(task, plan())
            if variant := whole.variants.reading(paper.values).plan if whole.variants else whole:
                made += lesson_parts(variant.in_own_order(paper.seed), task.pages)
    for number, drawn in enumerate(paper.drawn, 1):
        made += exercise_parts(question, number, paper.seed) if (question := remade(*drawn)) else ()
    return made


def _essence(part: AskedPart) -> object:
    return part.label, part.solution, part.options


def _substance(part: PosedPart) -> object:
    """What no translation may change."""
    question = part.question
    return question and (part.asked.label, question.key, question.exact_answer, tuple(question.choices))


def _figures_of(pictures: Sequence[LessonStep], plan: LessonPlan) -> Callable[[], Markup]:
    return lambda: Markup().join(each.room_to_answer(plan) for each in pictures)


def _fresh(task: Task, pattern: QuestionPattern, number: int, seed: str, asked: list[Exercise]) -> Exercise:
    """It is worth the same as everybody else's. If it can be helped, she has not been asked it already."""
    skill, level, first = pattern.skill, pattern.level, int(stable_id(seed, number), 16)
    kinds = range(len(TEMPLATES[skill, level]))
    kind = next((n for n in kinds if exercise(skill, level, 0, n, True).template == pattern.template), 0)
    worth = {
        label: marks for label, marks in task.worth.items() if label.rstrip(ascii_lowercase) == str(number)
    }
    found, gists = None, {each.gist for each in asked}
    for question in (exercise(skill, level, each, kind, True) for each in islice(count(first), LOOKS)):
        if {part.asked.label: part.asked.marks for part in exercise_parts(question, number)} == worth:
            found = question
            if question.gist not in gists:
                break
    if not found:
        message = N_("Question {number} of this test can no longer be made. The test has to be set again.")
        raise Refusal(tr(message, number=number))
    return found
