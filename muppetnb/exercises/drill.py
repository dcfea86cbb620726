"""A pupil practising: keeping what she does, and choosing the next question."""

import secrets
from collections.abc import Sequence

from muppetnb.exercises.record import PRACTICE, SkillRecord, attempt_of, latest_key, skill_records, variant_of
from muppetnb.exercises.variants import Exercise, exercise
from muppetnb.lessons.questions import Question
from muppetnb.lessons.workbook import Workbook
from muppetnb.storage import Store
from muppetnb.work.entries import LessonEntry, NumbersDrawn, Practised, StepEntry, Tried

SEEDS = 1_000_000
LOOKS_FOR_A_NEW_ONE = 60
LATELY = 100


class PracticeBook(Workbook):
    """A workbook whose questions are made as they are wanted. It keeps their numbers, and each try's mark."""

    def __init__(self, store: Store) -> None:
        super().__init__(PRACTICE, store)
        self.posed: dict[str, Exercise] = {}
        self._numbered: set[tuple[str, str]] = set()

    def is_done(self, key: str) -> bool:
        attempt = attempt_of(self.work, key)
        return attempt.right or attempt.shown

    def draft(self, question: Question, typed: str) -> None:
        """Typing is not kept, so a question that she skips leaves nothing in her code."""

    def add(self, entry: LessonEntry) -> None:
        with self._caught_up():
            if isinstance(entry, StepEntry) and (question := self.posed.get(entry.step)):
                if (
                    self.journal.id,
                    entry.step,
                ) not in self._numbered:  # even if it has them: a partner may not
                    super().add(NumbersDrawn(entry.step, list(question.numbers)))
                    self._numbered.add((self.journal.id, entry.step))
                if isinstance(entry, Tried):
                    mark = question.check.mark(entry.text)
                    entry = Practised(entry.step, entry.text, mark.right, mistake=mark.mistake)
            super().add(entry)


class Drill:
    """Asks about its `skills` in turn. With no `level`, each is at the level that her record suggests."""

    def __init__(self, book: PracticeBook, skills: Sequence[str], level: int | None = None) -> None:
        self.book, self.skills, self.level = book, skills, level
        self._seeds: dict[str, int] = {}
        self._turn = -1
        self._pose(self._unfinished() or self._new())

    @property
    def records(self) -> dict[str, SkillRecord]:
        return skill_records(self.book.work)

    def next(self) -> None:
        self._pose(self._new())

    def _pose(self, question: Exercise) -> None:
        self.question = self.book.posed[question.key] = question

    def _unfinished(self) -> Exercise | None:
        """The question that she left half done, if it fits what is wanted and can still be made."""
        question = variant_of(self.book.work, latest_key(self.book.work))
        if not question or self.book.is_done(question.key):
            return None
        return question if question.skill in self.skills and self.level in (None, question.level) else None

    def _new(self) -> Exercise:
        """A question that she has not met lately, as long as there are any."""
        records = self.records
        if self._turn < 0:
            counts = [len(records[skill].questions) for skill in self.skills]
            self._turn = counts.index(min(counts))
        else:
            self._turn += 1
        skill = self.skills[self._turn % len(self.skills)]
        met = {repr(variant_of(self.book.work, asked.key)) for asked in records[skill].questions[-LATELY:]}
        for _ in range(LOOKS_FOR_A_NEW_ONE):
            self._seeds[skill] = self._seeds.get(skill, secrets.randbelow(SEEDS)) + 1
            question = exercise(skill, self.level or records[skill].level, self._seeds[skill])
            if repr(question) not in met:
                break
        return question
