"""How a pupil is doing on each skill, read off her entries. It makes no question, so it outlasts them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from muppetnb.chance.proportion import Proportion
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.skills import SKILLS
from muppetnb.lessons.templates import LEVELS
from muppetnb.work.entries import Hinted, Practised, StepEntry
from muppetnb.work.work import Work

PRACTICE = LessonPlan(id="practice", title="Practice")
"""Practice is kept, signed and handed in as if it were a lesson with this id."""

RUN_TO_PASS = 3
RUN_TO_GO_DOWN = 2

_KEY = re.compile(r"([a-z-]+)\.([123])\.([0-9]+)\.[0-9a-f]+")


class Asked(NamedTuple):
    """A question that she answered."""

    skill: str
    level: int
    tries: list[Practised]
    first_time: bool
    """Her first try was right, and came before any hint."""

    @property
    def solved(self) -> bool:
        return any(each.right for each in self.tries)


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


def source_of(key: str) -> tuple[str, int, int] | None:
    """The skill, level and seed in a question's key, unless the skill is from a later release."""
    found = _KEY.fullmatch(key)
    return (found[1], int(found[2]), int(found[3])) if found and found[1] in SKILLS else None


def latest_key(work: Work) -> str:
    """Of the question that she last did anything with."""
    return next((entry.step for entry in reversed(work.entries) if isinstance(entry, StepEntry)), "")


def questions_asked(work: Work) -> Iterator[Asked]:
    """In the order of their first tries."""
    hinted: set[str] = set()
    seen: set[str] = set()
    for entry in work.entries:
        if isinstance(entry, Hinted):
            hinted.add(entry.step)
        elif isinstance(entry, Practised) and entry.step not in seen and (source := source_of(entry.step)):
            seen.add(entry.step)
            tries = work.at_step(entry.step, Practised)
            yield Asked(source[0], source[1], tries, entry.right and entry.step not in hinted)


def skill_records(work: Work) -> dict[str, SkillRecord]:
    """One for every skill, in the course's order."""
    records = {skill: SkillRecord() for skill in SKILLS}
    for asked in questions_asked(work):
        records[asked.skill].add(asked)
    return records
