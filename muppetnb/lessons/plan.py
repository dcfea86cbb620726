"""A lesson: its steps for the pupils, and its notes for the teacher."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Annotated, NamedTuple

from markupsafe import Markup
from msgspec import Meta

from muppetnb.errors import Refusal
from muppetnb.lessons.file.fields import BlockId, Key, Markdown, PlainText, Texts, step_id
from muppetnb.lessons.file.games import MatchKeys
from muppetnb.lessons.goes import Collecting, Measure
from muppetnb.lessons.questions import Question
from muppetnb.lessons.step import LessonBlock, LessonStep
from muppetnb.strategy.match import Match
from muppetnb.text import quoted, suggestion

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
    standards: Annotated[Texts, Key("The codes of the standards that it covers.")] = ()
    match: Annotated[Sequence[NamedMatch], Key("Bots' games whose results the guide gives.")] = ()

    @property
    def matches(self) -> dict[str, Match]:
        return {each.name: each.match for each in self.match}


@dataclass(frozen=True, kw_only=True)
class LessonHead(Notes):
    """All the keys between the two lines of +++."""

    id: Annotated[BlockId, Key("What its work is stored and handed in under.")]
    title: Annotated[PlainText, Key("Its title.")]
    number: Annotated[int, Meta(ge=1, le=999), Key("Its place in a course.")] = 0
    slug: Annotated[str, Meta(pattern=r"^[a-z0-9-]{0,60}$"), Key("A short name for its files.")] = ""
    topic: Annotated[PlainText, Key("What it teaches, for lists of lessons.")] = ""
    count: Annotated[str, step_id(Collecting), Key("The step whose goes the class pools.")] = ""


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
    notes: Notes = field(default_factory=Notes)
    source: LessonSource | None = None
    definitions: tuple[str, ...] = ()
    """The text that its steps draw on: the Python file and the experiment blocks."""

    @property
    def stem(self) -> str:
        """The name of its notebook and of its guide."""
        return self.source.path.stem if self.source else f"lesson-{self.number}-{self.slug}"

    @property
    def full_title(self) -> str:
        return f"Lesson {self.number}: {self.title}" if self.number else self.title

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
            raise Refusal(f"Lesson {self.id} has no goes to pool. Its answers come with the pupils' codes.")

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

    def heading(self, question: Question) -> str:
        return f"Question {self.questions.index(question) + 1}{question.label}"

    def name(self, key: str) -> str:
        """A step, as the end of "This opens after ..."."""
        step = self.step(key)
        return f"{step.task} {self.questions.index(step) + 1}" if isinstance(step, Question) else step.task
