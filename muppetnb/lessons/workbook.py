"""A pupil working through a lesson. Every change is saved at once, and announced to the widgets."""

import itertools
import secrets
import threading
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import msgspec
import traitlets

from muppetnb.errors import Refusal, SaveError
from muppetnb.lessons.goes import Collecting
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.questions import Mark, Question, SelfCheck
from muppetnb.lessons.step import LessonStep
from muppetnb.storage import Store
from muppetnb.text import quoted
from muppetnb.work.bookmarks import Bookmarks
from muppetnb.work.entries import (
    MAX_COUNT,
    MAX_DRAFT,
    MAX_NAME,
    Drafted,
    Goes,
    Hinted,
    LessonEntry,
    Resumed,
    Shown,
    Signed,
    Tried,
)
from muppetnb.work.kept_work import KeptWork
from muppetnb.work.work import Work


class Workbook(traitlets.HasTraits):
    """Observe `changes`. While it is `undecided` whose work to open, anything done begins a new work."""

    changes = traitlets.Int(0)

    def __init__(self, plan: LessonPlan, store: Store) -> None:
        super().__init__()
        self.plan, self.lock = plan, threading.RLock()
        self.kept, self.saves = KeptWork(store, plan.id), store.folder is not None
        self.bookmarks = Bookmarks(store, plan.id)
        self.lacking: frozenset[str] = frozenset()
        self.revealed: frozenset[str] = frozenset()
        own = self.kept.last_open()
        found = own or self.kept.only_work()
        self.journal = self.kept.journal(found)
        self.undecided = not found and len(self.kept.works()) > 1
        self._work = Work(plan.id)
        # Somebody's signed work, opened only because it was the one here. Whatever is added goes on a copy.
        self._borrowed = not own and bool(self.work.name)
        self._settled = found is not None and not self._borrowed
        self._ids = itertools.count(secrets.randbits(47))  # ids that count on make short codes
        if self._settled and self.journal.entries:
            self.kept.note_open(self.journal.id)

    @property
    def work(self) -> Work:
        if len(self._work.entries) != len(self.journal.entries):
            self._work = Work(self.plan.id, tuple(self.journal.entries))
        return self._work

    def catch_up(self) -> Work:
        """The work, with what other kernels have added to it."""
        with self.lock:
            if not (self._settled or self.undecided) and (begun := self.kept.last_open()):
                self.open(begun)  # by another kernel of this notebook
            elif self.journal.refresh():
                self.changes += 1
            return self.work

    def hand_in(self) -> Work:
        if self.undecided:
            raise Refusal("Several people's work is kept here. Choose yours first, at the top of the lesson.")
        return self.catch_up().without_old_drafts()

    def answer(self, question: Question, typed: str) -> Mark:
        """Mark and record an answer. One that is Unclear is not recorded."""
        with self._caught_up() as work:
            if question.locks and self.is_done(question.key):
                raise Refusal("Your prediction is locked in. A wrong one teaches just as much!")
            mark, text = question.mark_in(work, typed), question.stored(typed)
            if (
                question.key in self.revealed
                and isinstance(question, SelfCheck)
                and not question.is_done(work)
            ):
                self.add(Shown(question.key))  # or copying it down would count as getting it right
            if work.answer(question.key).tries[-1:] == [text]:
                self.draft(question, text)
            else:
                self.add(Tried(question.key, text))
            return mark

    def draft(self, question: Question, typed: str) -> None:
        if len(typed) > MAX_DRAFT:
            raise Refusal(f"That is too long to keep: the limit is {MAX_DRAFT:,} characters.")
        with self._caught_up() as work:
            if typed != work.answer(question.key).latest:
                self.add(Drafted(question.key, typed))

    def help_with(self, question: SelfCheck) -> None:
        """Give the next hint, and after the last one the answer."""
        with self._caught_up() as work:
            answer = work.answer(question.key)
            if answer.hints < len(question.hints):
                self.add(Hinted(question.key))
            elif answer.tries:
                self.add(Shown(question.key))
            else:
                raise Refusal("Check one answer of your own first. Your best guess will do.")

    def count(self, trial: Collecting, outcomes: Iterable[Any] | Mapping[Any, int]) -> None:
        """Record some goes: all of them, or none if one is refused."""
        counts: Counter[str] = Counter()
        for outcome, goes in (
            outcomes.items() if isinstance(outcomes, Mapping) else ((o, 1) for o in outcomes)
        ):
            if type(goes) is not int or not 0 <= goes <= MAX_COUNT:
                raise Refusal(f"{quoted(goes)} is not a number of goes.")
            counts[trial.id_of(outcome)] += goes
        if counts.total():
            self.add(Goes(trial.key, dict(+counts)))

    def sign(self, name: str) -> None:
        if not isinstance(name, str) or len(name) > MAX_NAME:
            raise Refusal(f"A name is text, of {MAX_NAME} letters at most.")
        with self._caught_up() as work:
            if (tidy := " ".join(name.split())) == work.name:
                return
            if self._borrowed:
                self._branch_off(work, Signed(tidy))
            else:
                self.add(Signed(tidy))

    def add(self, entry: LessonEntry) -> None:
        with self._caught_up() as work:
            if self._borrowed:
                self.journal, self._borrowed = self.kept.journal(), False
                self.journal.merge(work.entries)
            self.journal.merge(self._stamped([entry], self.journal.last_changed))
            self._settle()

    def open(self, id: str | None) -> None:
        """Change to other work that is kept here, or with None to a new one. Nothing is deleted."""
        with self.lock:
            self.journal, self._work = self.kept.journal(id), Work(self.plan.id)
            self._borrowed = False
            self._settle()

    def go_on_from(self, work: Work) -> None:
        """It becomes a work of its own, since what is here already may be a partner's."""
        self.check_lesson(work)
        with self._caught_up() as here:
            if not work.entries:
                self.open(None)
            elif here.entries[:-1] != work.entries or not isinstance(here.entries[-1], Resumed):
                self._branch_off(work)  # unless it is the same code twice running

    def check_lesson(self, work: Work) -> None:
        if work.lesson != self.plan.id:
            raise SaveError(f"That work is from lesson {work.lesson}, and this is lesson {self.plan.id}.")

    def is_done(self, key: str) -> bool:
        return self.plan.step(key).is_done(self.work)

    def waiting_for(self, step: LessonStep) -> list[str]:
        """The names of the steps that have to be done first. A step that is begun is never shut."""
        if self.undecided:
            return ["you say who is working, at the top of the lesson"]
        return [self.plan.name(key) for key in self.needs_of(step)]

    def needs_of(self, step: LessonStep) -> list[str]:
        """The keys of the steps that keep it shut."""
        return [] if step.is_begun(self.work) or step.key in self.revealed else self.outstanding(step.needs)

    def outstanding(self, keys: Iterable[str]) -> list[str]:
        """Those that are neither done nor revealed. For one that is lacking, what that would wait for."""
        found: list[str] = []
        for key in keys:
            if not (self.is_done(key) or key in self.revealed):
                found += self.outstanding(self.plan.step(key).needs) if key in self.lacking else [key]
        return list(dict.fromkeys(found))

    def do_without(self, keys: Iterable[str]) -> None:
        """These steps are not in the pupil's notebook, so nothing may wait for them."""
        with self.lock:
            if self.lacking != (lacking := frozenset(keys)):
                self.lacking = lacking
                self.changes += 1

    def reveal(self, keys: Iterable[str]) -> None:
        """The teacher has shown the class the answers of these steps. It is no part of the pupil's work."""
        with self.lock:
            if self.revealed != (revealed := frozenset(keys)):
                self.revealed = revealed
                self.changes += 1

    @contextmanager
    def _caught_up(self) -> Iterator[Work]:
        with self.lock:
            yield self.catch_up()

    def _branch_off(self, work: Work, *more: LessonEntry) -> None:
        journal = self.kept.journal()
        journal.merge([*work.entries, *self._stamped([Resumed(), *more], work.entries[-1].at)])
        self.open(journal.id)

    def _stamped(self, entries: list[LessonEntry], after: int) -> list[LessonEntry]:
        try:
            msgspec.json.decode(msgspec.json.encode(entries), type=list[LessonEntry])
        except (UnicodeError, msgspec.ValidationError) as fault:  # it could never be read again
            raise Refusal(f"That can't be kept: {fault}.") from None
        first = max(int(time.time()) * 1000, after + 1)  # whole seconds pack smaller
        return [
            msgspec.structs.replace(entry, id=f"{next(self._ids):012x}", at=at)
            for at, entry in enumerate(entries, first)
        ]

    def _settle(self) -> None:
        self._settled, self.undecided = True, False
        self.kept.note_open(self.journal.id)
        self.changes += 1
