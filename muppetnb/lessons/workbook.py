"""A pupil working through a lesson. Every change is saved at once, and announced to the widgets."""

import itertools
import secrets
import threading
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import msgspec
import traitlets

from muppetnb.errors import Refusal, SaveError
from muppetnb.language import N_, tr
from muppetnb.lessons.goes import Collecting
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.questions import Mark, Question, SelfCheck
from muppetnb.lessons.step import LessonStep
from muppetnb.storage import Store, new_id
from muppetnb.text import quoted
from muppetnb.work.bookmarks import Bookmarks
from muppetnb.work.entries import (
    MAX_COUNT,
    MAX_DRAFT,
    MAX_NAME,
    Drafted,
    Hinted,
    LessonEntry,
    NumbersDealt,
    Resumed,
    Revealed,
    Shown,
    Signed,
    StepEntry,
    Tried,
    TriedVariant,
    without_readings,
)
from muppetnb.work.kept_work import KeptWork
from muppetnb.work.work import Work


class Workbook(traitlets.HasTraits):
    """One pupil's open work in one lesson. Observe `changes`.

    While it is `undecided` whose work to open, anything that is done begins a new work.
    A lesson that varies is dealt its numbers at once. With a `seed`, they follow from that, and so does the
    order of each question's options.
    """

    changes = traitlets.Int(0)
    not_before = 0
    """A moment that has surely passed, in milliseconds, whatever this computer's clock says."""
    _last_stamp = 0

    def __init__(self, plan: LessonPlan, store: Store, seed: str = "") -> None:
        super().__init__()
        self._plan = self._variant = self._lesson = plan
        self._seed, self._own_seed, self.lock = seed, new_id(), threading.RLock()
        self.kept, self.saves = KeptWork(store, plan.id), store.folder is not None
        self.bookmarks = Bookmarks(store, plan.id)
        self.lacking: frozenset[str] = frozenset()
        self.revealed: frozenset[str] = frozenset()
        # Borrowed work may be somebody else's, so whatever is added goes on a copy.
        found, self._borrowed = self.kept.to_open()
        self.journal = self.kept.journal(found)
        self.undecided = not found and len(self.kept.works()) > 1
        self._work = Work(plan.id)
        self._settled = found is not None and (not self._borrowed or bool(self.kept.last_open()))
        self._trouble_told = self.journal.trouble
        self._ids = itertools.count(secrets.randbits(47))  # ids that count on make short codes
        if self._settled and self.journal.entries and not self.kept.last_open():
            self.kept.note_open(self.journal.id)
        self._plan = plan.in_own_order(seed) if seed else plan
        self._follow_numbers()

    @property
    def work(self) -> Work:
        if len(self._work.entries) != len(self.journal.entries):
            self._work = Work(self.plan.id, tuple(self.journal.entries))
        return self._work

    @property
    def unsaved(self) -> str:
        """What to tell the pupil while a save is failing. Otherwise it is empty."""
        trouble = self.journal.trouble if self.saves else ""
        return trouble and tr(
            "{trouble} Keep this page open: your work is saved as soon as it can be.", trouble=trouble
        )

    @property
    def plan(self) -> LessonPlan:
        """The lesson, with her own numbers. Set it to a corrected one, and the widgets follow."""
        return self._plan

    @plan.setter
    def plan(self, plan: LessonPlan) -> None:
        with self.lock:
            if plan is not self._lesson and plan is not self._plan:
                self._lesson = plan
                self._follow_numbers()
                self.changes += 1

    def catch_up(self) -> Work:
        """The work, with what other kernels have added to it."""
        with self.lock:
            if not (self._settled or self.undecided) and (begun := self.kept.last_open()):
                self.open(begun)  # by another kernel of this notebook
            elif self.journal.refresh() | (self._trouble_told != self.journal.save()):
                self._trouble_told = self.journal.trouble
                self._follow_numbers()
                self.changes += 1
            return self.work

    def hand_in(self) -> Work:
        if self.undecided:
            raise Refusal(
                tr("Several people's work is kept here. Choose yours first, at the top of the lesson.")
            )
        return self.catch_up().without_old_drafts()

    def answer(self, question: Question, typed: str) -> Mark:
        """Mark and record an answer. One that is Unclear is not recorded."""
        with self._caught_up() as work:
            if question.locks and self.is_done(question.key):
                raise Refusal(tr("Your prediction is locked in. A wrong one teaches just as much!"))
            typed = question.with_reading(typed)
            mark, text = question.mark_in(work, typed), question.stored(typed)
            last = work.at_step(question.key, Tried)[-1:]
            if last and last[0].text == text and (not question.uses or last[0].values == question.values):
                self.draft(question, text)
            elif question.uses:
                self.add(TriedVariant(question.key, text, mark.right, values=question.values))
            else:
                self.add(Tried(question.key, text))
            return mark

    def draft(self, question: Question, typed: str) -> None:
        if len(typed) > MAX_DRAFT:
            raise Refusal(tr("That is too long to keep: the limit is {most:,} characters.", most=MAX_DRAFT))
        with self._caught_up() as work:
            if without_readings(typed) != work.answer(question.key).latest:
                self.add(Drafted(question.key, typed))

    def help_with(self, question: SelfCheck) -> None:
        """Give the next hint, and after the last one the answer."""
        with self._caught_up() as work:
            answer = work.answer(question.key)
            if answer.hints < len(question.hints):
                self.add(Hinted(question.key))
            elif not question.show_answer:
                raise Refusal(tr("Your teacher is keeping this answer back."))
            elif answer.tries:
                self.add(Shown(question.key))
            else:
                raise Refusal(tr("Check one answer of your own first. Your best guess will do."))

    def count(self, trial: Collecting, outcomes: Iterable[Any] | Mapping[Any, int]) -> None:
        """Record some goes: all of them, or none if one is refused."""
        counts: Counter[str] = Counter()
        for outcome, goes in (
            outcomes.items() if isinstance(outcomes, Mapping) else ((o, 1) for o in outcomes)
        ):
            if type(goes) is not int or not 0 <= goes <= MAX_COUNT:
                raise Refusal(tr("{value} is not a number of goes.", value=quoted(goes)))
            counts[trial.id_of(outcome)] += goes
        if counts.total():
            self.add(msgspec.structs.replace(trial.entry_for(+counts), values=trial.values))

    def sign(self, name: str) -> None:
        """Put a name on the work. Work that may be somebody else's is copied first."""
        with self._caught_up():
            (self.sign_copy if self._borrowed else self.correct_name)(name)

    def correct_name(self, name: str) -> None:
        """Rename the work itself: it is the same pupil's."""
        with self._caught_up() as work:
            if (tidy := _tidy_name(name)) != work.name:
                self._borrowed = False
                self.add(Signed(tidy))

    def sign_copy(self, name: str) -> None:
        """Go on from a copy of the work under this name, as a partner does. Its owner keeps hers."""
        with self._caught_up() as work:
            if not self._borrowed and all(isinstance(entry, Resumed) for entry in work.entries[-1:]):
                self.correct_name(name)  # it is a copy already, just made from a code
            elif (tidy := _tidy_name(name)) != work.name:
                self._branch_off(work, Signed(tidy))

    def add(self, entry: LessonEntry) -> None:
        if isinstance(entry, StepEntry) and self._plan.values and not entry.values:
            entry = msgspec.structs.replace(entry, values=tuple(self._plan.values.items()))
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
        """Open a hand-in as a work of its own, since what is here already may be a partner's."""
        self.check_lesson(work)
        with self._caught_up() as here:
            if not work.entries:
                self.open(None)
            elif here.entries[:-1] != work.entries or not isinstance(here.entries[-1], Resumed):
                self._branch_off(work)  # unless it is the same code twice running

    def check_lesson(self, work: Work) -> None:
        if work.lesson != self.plan.id:
            message = N_("That work is from lesson {its}, and this is lesson {id}.")
            raise SaveError(tr(message, its=work.lesson, id=self.plan.id))

    def is_done(self, key: str) -> bool:
        return self.plan.step(key).is_done(self.work)

    def waiting_for(self, step: LessonStep) -> list[str]:
        """The names of the steps that have to be done first. A step that is begun is never shut."""
        if self.undecided:
            return [tr("you say who is working, at the top of the lesson")]
        return [self.plan.name(key) for key in self.needs_of(step)]

    def needs_of(self, step: LessonStep) -> list[str]:
        """The keys of the steps that keep it shut."""
        return [] if step.is_begun(self.work) or step.key in self.revealed else self.outstanding(step.needs)

    def outstanding(self, keys: Iterable[str]) -> list[str]:
        """The steps among these that are neither done nor revealed. One with no cell passes on its needs."""
        found: list[str] = []
        for key in keys:
            if self.plan.step(key).holds_back(self.work) and key not in self.revealed:
                found += self.outstanding(self.plan.step(key).needs) if key in self.lacking else [key]
        return list(dict.fromkeys(found))

    def do_without(self, keys: Iterable[str]) -> None:
        """These steps are not in the pupil's notebook, so nothing may wait for them."""
        with self.lock:
            if self.lacking != (lacking := frozenset(keys)):
                self.lacking = lacking
                self.changes += 1

    def reveal(self, keys: Iterable[str], partners: Sequence[Work] = ()) -> None:
        """The teacher is showing the answers of these steps, and of no others.

        It is recorded once for each checked question that she, or a partner at her screen, has not finished.
        """
        with self.lock:
            before, self.revealed = self.revealed, frozenset(keys)
            for question in self.plan.questions:
                if question.key in self.revealed and question.is_checked:
                    works = (self.work, *partners)
                    if any(_is_news(question, work) for work in works):
                        self.add(Revealed(question.key))
            if self.revealed != before:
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
            raise Refusal(tr("That can't be kept: {fault}.", fault=fault)) from None
        # Never the same moment twice, so that the entries of pupils who are merged keep their order.
        now, last = time.time_ns() // 1_000_000, Workbook._last_stamp
        Workbook._last_stamp = last + 1 if 0 <= last - now < 1_000 else now  # the clock may be put back
        first = max(Workbook._last_stamp, after + 1, self.not_before)
        return [
            msgspec.structs.replace(entry, id=f"{next(self._ids):012x}", at=at)
            for at, entry in enumerate(entries, first)
        ]

    def _settle(self) -> None:
        self._settled, self.undecided = True, False
        self.kept.note_open(self.journal.id)
        self._follow_numbers()
        self._trouble_told = self.journal.trouble
        self.changes += 1

    def _follow_numbers(self) -> None:
        """Take the variant that has the work's numbers. If there is none, deal one that keeps what it can."""
        variants = self._lesson.variants
        if not (variant := variants.asked_in(self.work) if variants else self._lesson):
            assert variants
            seed = self._seed or f"{self._own_seed} {self.journal.id}"
            variant = variants.drawn(seed, kept=next(iter(self.work.values), ()))
            if not (self.undecided or self._borrowed):
                dealt = NumbersDealt(values=tuple(variant.values.items()))
                self.journal.merge(self._stamped([dealt], self.journal.last_changed))
                self.kept.note_open(self.journal.id)
                self._settled = True
        if variant is not self._variant:
            self._variant, self._plan = variant, variant.in_own_order(self._seed) if self._seed else variant


def _is_news(question: Question, work: Work) -> bool:
    """Would a reveal tell the pupil with this work an answer that she has neither found nor seen?"""
    attempt = question.attempt(work)
    return not (attempt.right or attempt.shown or work.at_step(question.key, Revealed))


def _tidy_name(name: str) -> str:
    if not isinstance(name, str) or len(name) > MAX_NAME:
        raise Refusal(tr("A name is text, of {most} letters at most.", most=MAX_NAME))
    return " ".join(name.split())
