"""A pupil practising: keeping what she does, and choosing the next question."""

import secrets
from collections.abc import Sequence

from muppetnb.exercises.record import PRACTICE, SkillRecord, latest_key, skill_records, variant_of
from muppetnb.exercises.variants import Exercise, exercise, question_key
from muppetnb.lessons.questions import Question
from muppetnb.lessons.workbook import Workbook
from muppetnb.storage import Entry, Journal, Store
from muppetnb.work.entries import LessonEntry, Revealed, StepEntry

SEEDS = 1_000_000
LOOKS_FOR_A_NEW_ONE = 60
LATELY = 100


class Posed(Entry, frozen=True):
    """A practice question came on her screen. It is apart from her work, as a bookmark is."""

    key: str


def posed_in(store: Store) -> Journal[Posed]:
    return store.journal("app", Posed, "practice")


class PracticeBook(Workbook):
    """A workbook whose questions are made as they are wanted. It keeps their numbers with her tries."""

    def __init__(self, store: Store) -> None:
        super().__init__(PRACTICE, store)
        self.posed: dict[str, Exercise] = {}
        self._numbered: set[tuple[str, str]] = set()

    def is_done(self, key: str) -> bool:
        parts = self.posed[question_key(key)].parts
        return all(part.question.is_done(self.work) for part in parts if part.question.key == key)

    def draft(self, question: Question, typed: str) -> None:
        """Typing is kept only in a question with parts, so one that she skips seldom leaves anything."""
        if len(self.posed[question_key(question.key)].parts) > 1:
            super().draft(question, typed)

    def add(self, entry: LessonEntry) -> None:
        with self._caught_up():
            question = isinstance(entry, StepEntry) and self.posed.get(question_key(entry.step))
            # Even if the work has the numbers already: a partner's may not.
            if question and (self.journal.id, question.key) not in self._numbered:
                super().add(question.drawn)
                self._numbered.add((self.journal.id, question.key))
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
        question = variant_of(work := self.book.work, latest_key(work))
        if not question or question.is_done(work):
            return None
        if any(work.at_step(part.question.key, Revealed) for part in question.parts):
            return None  # it was handed back with its solution, and can earn her nothing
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
        lately = [variant_of(self.book.work, asked.key) for asked in records[skill].questions[-LATELY:]]
        met = {each.gist for each in lately if each}
        for _ in range(LOOKS_FOR_A_NEW_ONE):
            self._seeds[skill] = self._seeds.get(skill, secrets.randbelow(SEEDS)) + 1
            question = exercise(skill, self.level or records[skill].level, self._seeds[skill])
            if question.gist not in met:
                break
        return question
