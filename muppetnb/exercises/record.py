"""How a pupil is doing on each skill. It reads the stored marks, so it outlasts any template."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from muppetnb.chance.proportion import Proportion
from muppetnb.exercises.variants import Exercise, remade
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.skills import SKILLS
from muppetnb.lessons.templates import LEVELS
from muppetnb.work.attempts import Attempt, MarkedTry, attempt_at
from muppetnb.work.entries import NumbersDrawn, Practised, StepEntry, Tried
from muppetnb.work.work import Work

PRACTICE = LessonPlan(id="practice", title="Practice")
"""Practice is kept, signed and handed in as if it were a lesson with this id."""

RUN_TO_PASS = 3
RUN_TO_GO_DOWN = 2

_KEY = re.compile(r"([a-z-]+)\.([123])\.\w+\.[0-9a-f]+")


class Asked(NamedTuple):
    """A question that she answered."""

    key: str
    skill: str
    level: int
    attempt: Attempt

    @property
    def first_time(self) -> bool:
        return self.attempt.first_time

    @property
    def solved(self) -> bool:
        return self.attempt.right


@dataclass
class SkillRecord:
    questions: list[Asked] = field(default_factory=list)
    passed: int = 0
    """The highest level with a run of RUN_TO_PASS right first time, or 0."""
    level: int = 1
    """The level to try next."""
    run: int = 0
    """At that level: how many in a row were right first time, or minus how many were not."""

    @property
    def first_time(self) -> Proportion:
        return Proportion(sum(asked.first_time for asked in self.questions), len(self.questions))

    def add(self, asked: Asked) -> None:
        self.questions.append(asked)
        run = self.run if asked.level == self.level else 0
        self.level, self.run = asked.level, max(run, 0) + 1 if asked.first_time else min(run, 0) - 1
        if self.run >= RUN_TO_PASS:
            self.passed = max(self.passed, self.level)
            self._move_to(self.level + 1)
        elif self.run <= -RUN_TO_GO_DOWN:
            self._move_to(self.level - 1)

    def _move_to(self, level: int) -> None:
        if level in LEVELS:
            self.level, self.run = level, 0


def attempt_of(work: Work, key: str) -> Attempt:
    """What she did about the practice question with this key, with the marks that she was given."""

    def marked(tried: Tried) -> MarkedTry | None:
        if not isinstance(tried, Practised):
            return None
        return MarkedTry(tried.text, tried.right, tried.misconception, tried.text, tried.text, tried.mistake)

    return attempt_at(work, key, marked, checked=True)


def variant_of(work: Work, key: str) -> Exercise | None:
    """The question with this key, made again from the numbers in her work, if it still can be."""
    return remade(key, next((tuple(drawn.numbers) for drawn in work.at_step(key, NumbersDrawn)), ()))


def latest_key(work: Work) -> str:
    """The key of the question that she last did anything with."""
    return next((entry.step for entry in reversed(work.entries) if isinstance(entry, StepEntry)), "")


def questions_asked(work: Work) -> Iterator[Asked]:
    """The questions that she answered, in the order of their first tries. Unknown skills are left out."""
    for key in dict.fromkeys(entry.step for entry in work.entries if isinstance(entry, Practised)):
        if (found := _KEY.fullmatch(key)) and found[1] in SKILLS:
            yield Asked(key, found[1], int(found[2]), attempt_of(work, key))


def skill_records(work: Work) -> dict[str, SkillRecord]:
    """A record for every skill, in the course's order."""
    records = {skill: SkillRecord() for skill in SKILLS}
    for asked in questions_asked(work):
        records[asked.skill].add(asked)
    return records
