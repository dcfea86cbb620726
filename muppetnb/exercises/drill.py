"""A pupil practising: which question comes next, and keeping what she does with it."""

import secrets
from collections.abc import Sequence

from muppetnb.errors import Refusal
from muppetnb.exercises.record import SkillRecord, latest_key, skill_records, source_of
from muppetnb.exercises.variants import Exercise, exercise
from muppetnb.lessons.questions import Mark
from muppetnb.lessons.workbook import Workbook
from muppetnb.work.entries import Practised

SEEDS = 1_000_000
LOOKS_FOR_A_NEW_ONE = 60


class Drill:
    """It takes its `skills` in turn. With no `level`, each is asked at the level that her record suggests."""

    def __init__(self, book: Workbook, skills: Sequence[str], level: int | None = None) -> None:
        self.book, self.skills, self.level = book, skills, level
        self._seeds: dict[str, int] = {}
        self._turn = -1
        self.question = self._unfinished() or self._new()

    @property
    def records(self) -> dict[str, SkillRecord]:
        return skill_records(self.book.work)

    @property
    def is_finished(self) -> bool:
        return self._is_finished(self.question.key)

    def next(self) -> None:
        self.question = self._new()

    def answer(self, typed: str) -> Mark:
        """Mark and record an answer. One that is Unclear is not recorded."""
        with self.book.lock:
            work, check = self.book.catch_up(), self.question.check
            if self.is_finished:
                raise Refusal("This one is finished. Go on to the next question.")
            mark = check.mark(typed)
            if work.answer(check.key).tries[-1:] != [typed]:
                is_known = any(mark.reply == known.reply for known in check.misconceptions)
                self.book.add(Practised(check.key, typed, mark.right, mark.reply if is_known else ""))
            return mark

    def help(self) -> None:
        """Give the next hint, and after the last one the answer."""
        if not self.is_finished:
            self.book.help_with(self.question.check)

    def _is_finished(self, key: str) -> bool:
        work = self.book.work
        return work.answer(key).shown or any(tried.right for tried in work.at_step(key, Practised))

    def _unfinished(self) -> Exercise | None:
        """The question that she left half done, if it fits what is wanted and can still be made."""
        key = latest_key(self.book.work)
        if not (source := source_of(key)) or self._is_finished(key):
            return None
        question = exercise(*source)
        fits = question.key == key and question.skill in self.skills and self.level in (None, question.level)
        return question if fits else None

    def _new(self) -> Exercise:
        """One that she has not met, as long as there are any."""
        records = self.records
        if self._turn < 0:
            counts = [len(records[skill].questions) for skill in self.skills]
            self._turn = counts.index(min(counts))
        else:
            self._turn += 1
        skill = self.skills[self._turn % len(self.skills)]
        met = {asked.tries[0].step.rpartition(".")[2] for asked in records[skill].questions}
        for _ in range(LOOKS_FOR_A_NEW_ONE):
            self._seeds[skill] = self._seeds.get(skill, secrets.randbelow(SEEDS)) + 1
            question = exercise(skill, self.level or records[skill].level, self._seeds[skill])
            if question.fingerprint not in met:
                break
        return question
