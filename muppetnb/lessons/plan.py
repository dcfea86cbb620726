"""A lesson: its steps for the pupils, and its notes for the teacher."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from markupsafe import Markup
from msgspec import Meta

from muppetnb.errors import Refusal
from muppetnb.language import ENGLISH, Language, current_language, speaking, tr, trn
from muppetnb.lessons.file.borrowing import course_number
from muppetnb.lessons.file.faults import LineFault
from muppetnb.lessons.file.fields import (
    BlockId,
    Key,
    Markdown,
    PlainText,
    Texts,
    Untranslated,
    Written,
    step_id,
)
from muppetnb.lessons.file.games import MatchKeys
from muppetnb.lessons.file.translation import Catalogues
from muppetnb.lessons.goes import Collecting, Measure
from muppetnb.lessons.pictures import LessonPicture
from muppetnb.lessons.questions import Question
from muppetnb.lessons.step import LessonBlock, LessonStep
from muppetnb.lessons.variants import Variants
from muppetnb.strategy.match import Match
from muppetnb.text import quoted, suggestion
from muppetnb.work.entries import DrawnValue

_Minutes = Annotated[int, Meta(ge=0, le=600)]


@dataclass(frozen=True, kw_only=True)
class NamedMatch(MatchKeys):
    name: Annotated[Markdown, Key("What the guide calls it.")]


@dataclass(frozen=True, kw_only=True)
class Notes:
    """The keys of a lesson's head that are for the teacher."""

    ages: Annotated[Markdown, Key("Whom it is for.")] = ""
    before: Annotated[Markdown, Key("What pupils need to know already.")] = ""
    aims: Annotated[Texts, Key("What they should learn.")] = ()
    minutes: Annotated[Sequence[_Minutes], Key("For each page, or one figure for the whole lesson.")] = ()
    real_dice: Annotated[Markdown, Key("How to do one go away from the screen.")] = ""
    discussion: Annotated[Texts, Key("Questions to put to the class.")] = ()
    standards: Annotated[Sequence[Untranslated], Key("The codes of the standards that it covers.")] = ()
    match: Annotated[Sequence[NamedMatch], Key("Bots' games whose results the guide gives.")] = ()

    @property
    def matches(self) -> dict[str, Match]:
        return {each.name: each.match for each in self.match}


@dataclass(frozen=True, kw_only=True)
class LessonHead(Notes):
    """All the keys between the two lines of +++."""

    id: Annotated[BlockId, Key("What its work is stored and handed in under.")]
    title: Annotated[PlainText, Key("What pupils see it called.")]
    number: Annotated[int, Meta(ge=1, le=999), Key("Its place in a course.")] = 0
    slug: Annotated[str, Meta(pattern=r"^[a-z0-9-]{0,60}$"), Key("A short name for its files.")] = ""
    topic: Annotated[PlainText, Key("What it teaches, for lists of lessons.")] = ""
    based_on: Annotated[
        int, Written("course", int, course_number), Key("The lesson of the course whose @NAMES it uses.")
    ] = 0
    count: Annotated[str, step_id(Collecting), Key("The step whose goes the class pools.")] = ""
    show_answer: Annotated[bool, Key('Whether "Show the answer" is offered, unless a question says.')] = True
    vary: Annotated[
        Any,
        Written("variables", dict[str, Any], lambda written, at: written),
        Key(
            "Values that differ from pupil to pupil. Name one red, and then write @red anywhere.", usual=True
        ),
    ] = None


class LessonPage(NamedTuple):
    title: str
    """Empty for the opening page."""
    blocks: Sequence[LessonBlock]

    @property
    def steps(self) -> list[LessonStep]:
        return [block for block in self.blocks if isinstance(block, LessonStep)]


class LessonSource(NamedTuple):
    """The files that a lesson was read from, as they were then."""

    path: Path
    text: str
    code: str | None = None
    """The Python file beside it, if there is one."""
    trusted: bool = False
    translations: Catalogues = ()

    @property
    def as_written(self) -> "LessonSource":
        """What gives its own words when it is read in English."""
        return self._replace(
            translations=tuple(each for each in self.translations if each[0] != ENGLISH.code)
        )


@dataclass(frozen=True, kw_only=True, eq=False)
class LessonPlan:
    id: str
    """What its work is stored and handed in under."""
    title: str
    number: int = 0
    slug: str = ""
    topic: str = ""
    pages: Sequence[LessonPage] = ()
    steps: Sequence[LessonStep] = ()
    counted: Collecting | None = None
    """The step whose goes are pooled for the whole class."""
    played: Collecting | None = None
    """The step that has a pupil's own goes. It is the one that is pooled, unless its experiment varies."""
    notes: Notes = field(default_factory=Notes)
    source: LessonSource | None = None
    definitions: tuple[str, ...] = ()
    """The text that its steps draw on: the Python file and the experiment blocks."""
    values: Mapping[str, DrawnValue] = field(default_factory=dict)
    """The numbers that it was read with."""
    variants: Variants | None = None
    pictures: Mapping[str, LessonPicture] = field(default_factory=dict)
    """By their files' names."""
    doubts: Sequence[LineFault] = ()
    """Faults that `check` refuses, though the lesson opens."""
    language: Language = ENGLISH
    """That of the page which it was read for."""

    def in_current_language(self) -> "LessonPlan":
        """The same lesson, with the same numbers, for the page that is running."""
        from muppetnb.lessons.file.reader import plan_from

        if self.language == current_language() or not self.source:
            return self
        plan = plan_from(self.source)
        return (plan.variants and plan.variants.reading(tuple(self.values.items())).plan) or plan

    def as_written(self) -> "LessonPlan":
        """The example in its file's own words, for what is stored. No translation changes it."""
        from muppetnb.lessons.file.reader import plan_from

        with speaking(ENGLISH):
            return plan_from(self.source.as_written) if self.source else self

    @property
    def varies(self) -> bool:
        return self.variants is not None

    @property
    def examples(self) -> list["LessonPlan"]:
        """This variant and many others."""
        return [self, *(each.plan for each in (self.variants.tried if self.variants else ()) if each.plan)]

    @property
    def picture_files(self) -> dict[str, bytes]:
        """By their names, which may vary too."""
        return {name: each.content for plan in self.examples for name, each in plan.pictures.items()}

    @property
    def all_faults(self) -> list[LineFault]:
        """What is wrong with it, though it opens: its doubts, and the draws that break it."""
        doubts = {(each.line, str(each)): each for plan in self.examples for each in plan.doubts}
        return [*doubts.values(), *(self.variants.faults() if self.variants else ())]

    def variant(self, seed: object) -> "LessonPlan":
        """The lesson with the numbers that this seed draws."""
        return self.variants.drawn(seed) if self.variants else self

    def in_own_order(self, seed: object) -> "LessonPlan":
        """With each question's options shuffled. Answers are stored and marked as in any other order."""
        steps = {step.key: step.in_own_order(seed) for step in self.steps}
        pages = [
            LessonPage(title, [steps[each.key] if isinstance(each, LessonStep) else each for each in blocks])
            for title, blocks in self.pages
        ]
        return replace(self, pages=pages, steps=list(steps.values()))

    @property
    def stem(self) -> str:
        """The name of its notebook and of its guide."""
        return self.source.path.stem if self.source else f"lesson-{self.number}-{self.slug}"

    @property
    def full_title(self) -> str:
        return (
            tr("Lesson {number}: {title}", number=self.number, title=self.title)
            if self.number
            else self.title
        )

    @property
    def board(self) -> Collecting:
        """The step whose goes are pooled. Refused if there is none."""
        self.insist_on_goes()
        assert self.counted
        return self.counted

    @property
    def pools(self) -> bool:
        return bool(self.counted and self.counted.measure)

    def insist_on_goes(self) -> None:
        if not self.pools:
            raise Refusal(
                tr("Lesson {id} has no goes to pool. Its answers come with the pupils' codes.", id=self.id)
            )

    @property
    def measure(self) -> Measure:
        assert self.board.measure
        return self.board.measure

    @cached_property
    def questions(self) -> list[Question]:
        return [step for step in self.steps if isinstance(step, Question)]

    def step(self, key: str) -> LessonStep:
        steps = {step.key: step for step in self.steps}
        if key not in steps:
            raise Refusal(f"Lesson {self.id} has no step {quoted(key)}.{suggestion(str(key), steps)}")
        return steps[key]

    @property
    def styles(self) -> Markup:
        """The <style> elements that its steps need, on paper and in a teacher's reports."""
        return Markup().join(dict.fromkeys(step.styles() for step in self.steps))

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Each question's number, by its key. Parts share one, until a page ends or a letter comes again."""
        pages = {step.key: at for at, page in enumerate(self.pages) for step in page.steps}
        numbers, number, parts, page = {}, 0, set[str](), None
        for question in self.questions:
            if not (question.part and parts) or question.part in parts or pages.get(question.key) != page:
                number, parts, page = number + 1, set(), pages.get(question.key)
            parts |= {question.part} - {""}
            numbers[question.key] = number
        return numbers

    def label(self, question: Question) -> str:
        """Its number, with its part: "3" or "1a"."""
        part = f".{question.part}" if question.part[:1].isdigit() else question.part
        return f"{self.numbers[question.key]}{part}"

    @property
    def labelled(self) -> list[tuple[str, Question]]:
        return [(self.label(question), question) for question in self.questions]

    def heading(self, question: Question) -> str:
        worth = trn("({n} mark)", "({n} marks)", question.marks) if question.written.get("marks") else ""
        return f"{tr(question.heading, number=self.label(question))} {worth}".strip()

    def name(self, key: str) -> str:
        """A step, as the end of "This opens after ..."."""
        step = self.step(key)
        return tr(step.task, number=self.label(step) if isinstance(step, Question) else "")
