"""A class's results in every lesson and in practice, and what they say of each pupil's skills."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from muppetnb.chance.proportion import Proportion
from muppetnb.classes.pupils import ClassRegister, Pupil
from muppetnb.exercises.record import SkillRecord, skill_records
from muppetnb.language import tr
from muppetnb.lessons.questions import Question
from muppetnb.lessons.skills import SKILLS
from muppetnb.reports.tally import PupilResult, Tally


class SkillScore(NamedTuple):
    """How many of the questions that she tried were right first time."""

    lessons: Proportion
    practice: Proportion
    level: int
    """The highest that she has passed in practice, or 0."""

    @property
    def overall(self) -> Proportion:
        return Proportion(self.lessons.hits + self.practice.hits, self.lessons.tries + self.practice.tries)


class MarksColumn(NamedTuple):
    """The marks for one lesson, assignment or test."""

    id: str
    title: str
    out_of: float
    marks: dict[str, float]
    """By the pupils' ids. Whoever has done nothing that counts is left out."""
    has_unmarked: bool = False

    @property
    def heading(self) -> str:
        return tr("{title} (out of {marks:g})", title=self.title, marks=self.out_of)

    @classmethod
    def of(
        cls, id: str, title: str, questions: Sequence[Question], rows: Iterable[PupilResult]
    ) -> "MarksColumn":
        marks, has_unmarked = {}, False
        for row in rows:
            earned = [
                (row.earned(each), each.takes_mark and row.attempts[each.key].text) for each in questions
            ]
            has_unmarked |= any(mark is None and text for mark, text in earned)
            if counted := [mark for mark, _ in earned if mark is not None]:
                marks[row.pupil.id] = round(sum(counted), 2)
        return cls(id, title, sum(each.marks for each in questions), marks, has_unmarked)


class Results:
    """`tallies` are those of the lessons that somebody has begun, by their ids."""

    def __init__(
        self, register: ClassRegister, lessons: list[Tally], practice: Tally, tasks: Sequence[MarksColumn]
    ) -> None:
        self.register, self.lessons, self.practice_tally, self.tasks = register, lessons, practice, tasks
        self.tallies = {each.plan.id: each for each in lessons if each.rows}
        self.practice, self.skills = cache(self._practice), cache(self._skills)

    @cached_property
    def columns(self) -> list[MarksColumn]:
        columns = (
            MarksColumn.of(id, each.plan.full_title, each.plan.questions, each.rows.values())
            for id, each in self.tallies.items()
        )
        return [each for each in (*columns, *self.tasks) if each.out_of]

    @cached_property
    def skills_met(self) -> list[str]:
        met = {skill for pupil in self.register.rows for skill in self.skills(pupil)}
        return [skill for skill in SKILLS if skill in met]

    def _practice(self, pupil: Pupil) -> dict[str, SkillRecord]:
        """Her record of each skill that she has practised."""
        row = self.practice_tally.rows.get(pupil.id)
        return {id: each for id, each in skill_records(row.work).items() if each.questions} if row else {}

    def _skills(self, pupil: Pupil) -> dict[str, SkillScore]:
        """Her score in each skill that she has met."""
        firsts: defaultdict[str, list[bool]] = defaultdict(list)
        for tally in self.tallies.values():
            for question in tally.plan.questions if pupil.id in tally.rows else ():
                attempt = tally.rows[pupil.id].attempts[question.key]
                if question.is_checked and question.skill and attempt.is_tried:
                    firsts[question.skill].append(attempt.first_time)
        records = defaultdict(SkillRecord, self.practice(pupil))
        return {
            id: SkillScore(
                Proportion(sum(firsts[id]), len(firsts[id])), records[id].first_time, records[id].passed
            )
            for id in [*firsts, *records]
        }
