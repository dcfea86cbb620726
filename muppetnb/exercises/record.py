"""How a pupil is doing on each skill. Each try is marked again from its question's stored numbers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from muppetnb.chance.proportion import Proportion
from muppetnb.exercises.variants import Exercise, is_seeded, question_key, remade
from muppetnb.language import N_
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.questions import Question
from muppetnb.lessons.skills import SKILLS
from muppetnb.lessons.templates import LEVELS
from muppetnb.work.attempts import Attempt, AttemptState, MarkedTry, attempt_at
from muppetnb.work.entries import LessonEntry, NumbersDrawn, Practised, StepEntry, Tried
from muppetnb.work.work import Work


class _PracticePlan(LessonPlan):
    """Its questions are made as they are wanted, so they have no numbers."""

    def heading(self, question: Question) -> str:
        return ""


PRACTICE = _PracticePlan(id="practice", title=N_("Practice"))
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
    at: int
    """When she first tried it, in milliseconds since 1970."""

    @property
    def verified(self) -> bool:
        """It was marked from its numbers. Those of the first release have only the marks that they claim."""
        return not is_seeded(self.key)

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


class Goal(NamedTuple):
    """Practice that is set: `target` different questions to get right, on these skills and at this level."""

    skills: Sequence[str]
    level: int | None = None
    target: int = 10
    since: int = 0
    """Questions that were first tried before this moment don't count."""

    def fits(self, asked: Asked) -> bool:
        is_wanted = asked.skill in self.skills and self.level in (None, asked.level)
        return is_wanted and asked.verified and asked.at >= self.since

    def solved(self, work: Work) -> list[Asked]:
        """The questions that count. One that is copied under another key counts once."""
        different: dict[str, Asked] = {}
        for asked in questions_asked(work):
            if self.fits(asked) and asked.solved and (question := variant_of(work, asked.key)):
                different.setdefault(question.in_english, asked)
        return list(different.values())


def attempt_of(work: Work, key: str) -> Attempt:
    """What she did about the practice question with this key, over all its parts."""
    if is_seeded(key):
        return attempt_at(work, key, lambda tried: _as_first_marked(work, tried), checked=True)
    question = variant_of(work, key)
    parts = [part.question.attempt(work) for part in question.parts] if question else []
    states = {part.state for part in parts}
    if states <= {AttemptState.NOT_TRIED, AttemptState.FIRST_TIME} and states != {AttemptState.FIRST_TIME}:
        state = AttemptState.NOT_TRIED  # right so far is neither a hit nor a miss
    elif AttemptState.SHOWN in states:
        state = AttemptState.SHOWN
    elif not all(part.right for part in parts):
        state = AttemptState.NOT_YET
    else:
        state = states.pop() if len(states) == 1 else AttemptState.IN_THE_END
    tries = tuple(tried for part in parts for tried in part.tries)
    return Attempt(state, tries, sum(part.hints for part in parts), work.answer(key).latest)


def _as_first_marked(work: Work, tried: Tried) -> MarkedTry | None:
    if isinstance(tried, Practised):
        return MarkedTry(tried.text, tried.right, tried.misconception, tried.text, tried.text, tried.mistake)
    return _marked_again(work, tried)


def _marked_again(work: Work, tried: Tried) -> MarkedTry | None:
    question = variant_of(work, tried.step)
    return question.check.marked_try(work, tried.text) if question else None


def without_false_claims(work: Work) -> Work:
    """A try of the first release's kind carries its mark, and keeps it only if its question bears that out.

    Those questions are slow to find again, so this is done once, as a hand-in arrives.
    """

    def checked(entry: LessonEntry) -> LessonEntry:
        if not (isinstance(entry, Practised) and entry.right):
            return entry
        marked = _marked_again(work, entry)
        return entry if marked and marked.right else replace(entry, right=False)

    return Work(work.lesson, tuple(map(checked, work.entries)))


def variant_of(work: Work, key: str) -> Exercise | None:
    """The question with this key, made again from the numbers in her work, if it still can be."""
    return remade(key, next((tuple(drawn.numbers) for drawn in work.at_step(key, NumbersDrawn)), ()))


def latest_key(work: Work) -> str:
    """The key of the question that she last did anything with."""
    return question_key(
        next((each.step for each in reversed(work.entries) if isinstance(each, StepEntry)), "")
    )


def questions_asked(work: Work) -> Iterator[Asked]:
    """The questions that she answered, in the order of their first tries. Unknown skills are left out."""
    first_tries: dict[str, int] = {}
    for entry in work.entries:
        if isinstance(entry, Tried):
            first_tries.setdefault(question_key(entry.step), entry.at)
    for key, at in first_tries.items():
        if (found := _KEY.fullmatch(key)) and found[1] in SKILLS and (did := attempt_of(work, key)).is_tried:
            yield Asked(key, found[1], int(found[2]), did, at)


def skill_records(work: Work) -> dict[str, SkillRecord]:
    """A record for every skill, in the course's order."""
    records = {skill: SkillRecord() for skill in SKILLS}
    for asked in questions_asked(work):
        records[asked.skill].add(asked)
    return records
