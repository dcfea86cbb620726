"""A lesson: its steps for the pupils, and its notes for the teacher."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from muppetnb.classroom.activities import Measure, Trial
from muppetnb.classroom.questions import LessonStep, Prediction, Question
from muppetnb.errors import Refusal
from muppetnb.strategy.match import Match
from muppetnb.text import quoted, suggestion

STAGES = ("Predict", "Play", "Collect", "Simulate", "Work it out", "Explain and hand in")


@dataclass(frozen=True, kw_only=True)
class Notes:
    ages: str
    before: str
    """What pupils need to know already."""
    aims: Sequence[str]
    minutes: tuple[int, int, int, int, int, int]
    """For each of STAGES."""
    real_dice: str
    """How to do one go away from the screen, in words for the pupils' tally sheet."""
    discussion: Sequence[str]
    standards: Sequence[str]
    background: Sequence[str] = ()
    matches: Mapping[str, Match] = field(default_factory=dict)
    """Simulations whose results the teacher should know beforehand."""


@dataclass(frozen=True, kw_only=True, eq=False)
class LessonPlan:
    number: int
    slug: str
    title: str
    topic: str
    measure: Measure
    """What is counted on the step "board", and pooled for the whole class."""
    steps: Sequence[LessonStep]
    notes: Notes

    @property
    def id(self) -> str:
        """What its work is stored and handed in under."""
        return str(self.number)

    @property
    def stem(self) -> str:
        """The name of its notebook and of its guide."""
        return f"lesson-{self.number}-{self.slug}"

    @property
    def board(self) -> Trial:
        trial = self.step("board")
        assert isinstance(trial, Trial)
        return trial

    @cached_property
    def questions(self) -> list[Question]:
        return [step for step in self.steps if isinstance(step, Question)]

    def step(self, key: str) -> LessonStep:
        steps = {step.key: step for step in self.steps}
        if key not in steps:
            raise Refusal(f"Lesson {self.number} has no step {quoted(key)}.{suggestion(str(key), steps)}")
        return steps[key]

    def heading(self, question: Question) -> str:
        return f"Question {self.questions.index(question) + 1}{question.label}"

    def name(self, key: str) -> str:
        """A step, as the end of "This opens after ..."."""
        step = self.step(key)
        if not isinstance(step, Question):
            return "a go on the board above" if isinstance(step, Trial) else "a run of the simulation above"
        kind = "your prediction in question" if isinstance(step, Prediction) else "question"
        return f"{kind} {self.questions.index(step) + 1}"
