"""A class's tasks and its pupils' sittings, and all that can be done to them."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from muppetnb.classes import papers, sittings
from muppetnb.classes.live_class import TOPIC, LiveClass
from muppetnb.classes.papers import Paper, PosedPart
from muppetnb.classes.sittings import AnswerGiven, Sitting, SittingEntry
from muppetnb.classes.tasks import ClockRead, SittingClock, Task, TaskChanged, TaskEntry, TaskList
from muppetnb.errors import Refusal, SaveError
from muppetnb.language import ENGLISH, N_, current_language, tr
from muppetnb.lessons.questions import Question
from muppetnb.lessons.typed_numbers import Unclear
from muppetnb.storage import Journal, stable_id
from muppetnb.work.entries import MAX_DRAFT, without_readings

MINUTE = 60_000
UNNAMED = "", "other"
"""The ids of mistakes whose reply only says to try again."""
UNCLEAR = "unclear"
IS_OVER = N_("Your test is over, so that was not kept.")

PupilIds = Sequence[str]
"""All of one pupil's ids. What is new goes under the first."""


class TaskBook:
    """There is one for each class: get it with `of`."""

    def __init__(self, live: LiveClass) -> None:
        self.live, self._journal = live, live.store.journal(TOPIC, TaskEntry, "tasks")
        self.clock = SittingClock(live.store.journal(TOPIC, ClockRead, "clock"))
        self._list, self._listed = TaskList(), 0
        self._folded: dict[str, tuple[object, dict[str, Sitting]]] = {}

    @classmethod
    def of(cls, live: LiveClass) -> "TaskBook":
        return live.store.shared(TaskBook, lambda: cls(live))

    @property
    def list(self) -> TaskList:
        """The same object until it changes."""
        self._journal.refresh()
        if self._listed != len(entries := self._journal.entries):
            self._list, self._listed = TaskList.of(entries), len(entries)
        return self._list

    def add(self, *entries: TaskEntry) -> None:
        self.live.add_to(self._journal, *entries)

    def tick(self) -> None:
        self.clock.tick(self.live.pacing.is_paused)

    def sitting(self, task: Task, ids: PupilIds) -> Sitting:
        found = [each for id in ids if (each := self._sittings(id).get(task.id))]
        lead = self.live.roster.leading_id  # which settles a tie alike on every page
        found.sort(key=lambda each: (each.account != lead(each.account), each.account))
        return sittings.fullest(found) if found[1:] else found[0] if found else Sitting(ids[0])

    def is_for(self, task: Task, ids: PupilIds) -> bool:
        """It was set for her, or she sat it while she was merged with somebody for whom it was."""
        return task.is_for(ids) or self.sitting(task, ids).is_sat

    def note(self, sitting: Sitting, *entries: SittingEntry) -> None:
        """Raises SaveError if they are not on disk yet. They count all the same, and are tried again."""
        (journal := self._journal_of(sitting.account)).add(*entries)
        if self.live.folder and journal.trouble:
            message = N_("{trouble} It is kept for now, and is saved as soon as it can be.")
            raise SaveError(tr(message, trouble=journal.trouble))

    # Sitting a test

    def time_left(self, task: Task, sitting: Sitting) -> int | None:
        """In milliseconds, and below 0 once it is up. None if there is no limit."""
        if not task.minutes:
            return None
        used = 0 if sitting.begun is None else self.clock.reading - sitting.begun - sitting.credit
        return (task.minutes + sitting.extra_minutes) * MINUTE - used

    def ran_out(self, task: Task, sitting: Sitting) -> bool:
        """Her time was up before it was handed in."""
        since_ended = 0 if sitting.ended is None else self.clock.reading - sitting.ended
        return (left := self.time_left(task, sitting)) is not None and left + since_ended <= 0

    def is_under_way(self, task: Task, sitting: Sitting) -> bool:
        if sitting.begun is None or sitting.ended is not None or sitting.back_at:
            return False
        return (left := self.time_left(task, sitting)) is None or left > 0

    def being_sat(self, ids: PupilIds) -> Task | None:
        tests = (each for each in self.list.tasks.values() if each.is_test)
        return next((each for each in tests if self.is_under_way(each, self.sitting(each, ids))), None)

    def may_start(self, task: Task, ids: PupilIds) -> bool:
        sitting = self.sitting(task, ids)
        is_new = not (sitting.is_sat or sitting.back_at)
        return is_new and task.id in self.list.open_tests and task.is_for(ids)

    def is_free_to_ask(self, ids: PupilIds) -> bool:
        """A test comes before a question to the class, unless she has not begun it and that came later."""
        known, asked_at = self.list, self.live.pacing.projected_at
        newer = (each for each in known.tasks.values() if known.open_tests.get(each.id, 0) > asked_at)
        return not (self.being_sat(ids) or any(self.may_start(each, ids) for each in newer))

    def paper(self, task: Task, ids: PupilIds) -> Paper:
        """Her version, which is dealt when it is first wanted, on screen or on paper."""
        if paper := (sitting := self.sitting(task, ids)).paper:
            return paper
        plan = self.live.plan(task.lesson) if task.lesson else None
        paper = papers.deal(task, plan, stable_id(task.id, sitting.account))
        self.note(sitting, sittings.PaperDealt(task.id, paper))
        return paper

    def posed(self, task: Task, ids: PupilIds) -> Sequence[PosedPart]:
        """In the page's language."""
        return self._posed(task, self.paper(task, ids), self.sitting(task, ids))

    def take_up(self, task: Task, ids: PupilIds) -> Sequence[PosedPart]:
        """Her paper, to work on. Its words in this language are kept, so that no release changes them.

        What could not be read in another language is read again, since her page now judges it by this one.
        """
        parts, sitting, tag = self.posed(task, ids), self.sitting(task, ids), current_language().tag
        news: list[SittingEntry] = []
        asked = tuple(each.asked for each in parts)
        if tag not in sitting.wordings and (tag != ENGLISH.tag or asked != self.paper(task, ids).parts):
            news.append(sittings.PaperWorded(task.id, tag, asked))
        for part in parts:
            answer = sitting.answers.get(label := part.asked.label)
            if answer and answer.mistake == UNCLEAR and answer.language != tag:
                news.append(_marked(task.id, label, part.question, part.with_reading(sitting.typed(label))))
        if news and self.is_under_way(task, sitting):
            with suppress(SaveError):  # it is tried again
                self.note(sitting, *news)
        return parts

    def worded(self, task: Task, sitting: Sitting) -> Sitting:
        """With the paper, the answers and their replies in the page's language. No mark changes."""
        languages = {current_language().tag, *(each.language for each in sitting.answers.values())}
        if not sitting.paper or (languages == {ENGLISH.tag} and ENGLISH.tag not in sitting.wordings):
            return sitting
        parts = self._posed(task, sitting.paper, sitting)
        questions = {each.asked.label: each.question for each in parts}
        answers = {label: _reworded(each, questions.get(label)) for label, each in sitting.answers.items()}
        paper = replace(sitting.paper, parts=tuple(each.asked for each in parts))
        return dataclasses.replace(sitting, paper=paper, answers=answers)

    def _posed(self, task: Task, paper: Paper, sitting: Sitting) -> Sequence[PosedPart]:
        parts = papers.pose(task, paper, partial(self.live.plan, task.lesson))
        kept = {each.label: each for each in sitting.wordings.get(current_language().tag, ())}
        return [part._replace(asked=kept.get(part.asked.label, part.asked)) for part in parts]

    def start(self, task: Task, ids: PupilIds) -> None:
        if not self.may_start(task, ids):
            raise Refusal(tr("This test is not open to you just now."))
        self.paper(task, ids)
        self.tick()
        self.note(self.sitting(task, ids), sittings.SittingBegun(task.id, self.clock.reading))
        self.keep_time(task, ids)

    def answer(self, task: Task, ids: PupilIds, part: PosedPart, typed: str) -> None:
        """It takes the place of her last. An empty one takes that back."""
        sitting, label = self.sitting(task, ids), part.asked.label
        if not self.is_under_way(task, sitting):
            raise Refusal(tr(IS_OVER))
        if len(typed) > MAX_DRAFT:
            raise Refusal(tr("That is too long to keep: the limit is {most:,} characters.", most=MAX_DRAFT))
        if typed != sitting.typed(label):
            self.note(sitting, _marked(task.id, label, part.question, part.with_reading(typed)))

    def hand_in(self, task: Task, ids: PupilIds) -> None:
        if self.is_under_way(task, sitting := self.sitting(task, ids)):
            self.note(sitting, sittings.SittingEnded(task.id, self.clock.reading))

    # What the teacher does

    def set_open(self, task: Task, is_open: bool) -> None:
        """Closing it hands in for all, even those whose time is up: a merge could give them more."""
        for sitting in () if is_open else self._not_handed_in(task):
            with suppress(SaveError):  # it is tried again, and the others must not wait for that
                self.note(sitting, sittings.SittingEnded(task.id, self.clock.reading))
        self.add(TaskChanged(task.id, is_open=is_open))

    def close_tests(self) -> None:
        for task in [each for each in self.list.tasks.values() if each.is_test]:
            if task.id in self.list.open_tests or any(self._not_handed_in(task)):
                self.set_open(task, False)

    def _not_handed_in(self, task: Task) -> Iterator[Sitting]:
        found = (self.sitting(task, [id]) for id in self.live.roster.accounts)
        return (each for each in found if each.begun is not None and each.ended is None)

    def give_extra_time(self, task: Task, ids: PupilIds, minutes: int) -> None:
        """If her time was up, what is new runs from now."""
        sitting = self.sitting(task, ids)
        left, added = self.time_left(task, sitting) or 0, sittings.TimeAdded(task.id, minutes)
        if self.ran_out(task, sitting) and minutes > sitting.extra_minutes and not sitting.back_at:
            self.note(sitting, sittings.SittingReopened(task.id, -left))
        self.note(sitting, added)
        for id in ids:
            if (other := self.sitting(task, [id])).extra_minutes > minutes:
                self.note(other, added)
        self.keep_time(task, ids)

    def reopen(self, task: Task, ids: PupilIds) -> None:
        """She goes on with the time that she had left."""
        if (sitting := self.sitting(task, ids)).ended is not None:
            self.note(sitting, sittings.SittingReopened(task.id, self.clock.reading - sitting.ended))
            self.keep_time(task, ids)

    def keep_time(self, task: Task, ids: PupilIds) -> None:
        """Have the clock run until her time is up."""
        if (sitting := self.sitting(task, ids)).begun is not None and (left := self.time_left(task, sitting)):
            self.clock.run_until(self.clock.reading + left)

    # Restoring a backup

    def unfinished(self) -> set[tuple[str, str]]:
        """The account and the test of each sitting that was begun and not handed in."""
        tests = (each for each in self.list.tasks.values() if each.is_test)
        return {(sitting.account, task.id) for task in tests for sitting in self._not_handed_in(task)}

    def make_up_time(self, unfinished: Iterable[tuple[str, str]], reading: int) -> None:
        """These were timed up to `reading`. The rest passed on a computer that knew nothing of them."""
        jump = self.clock.reading - reading
        for account, id in self.unfinished().intersection(unfinished) if jump > 0 else ():
            sitting = self.sitting(task := self.list.tasks[id], [account])
            left = self.time_left(task, sitting)
            if left is not None and left + jump > 0 and not sitting.back_at:
                self.note(sitting, sittings.SittingReopened(id, jump))
                self.keep_time(task, [account])

    def _journal_of(self, account: str) -> Journal[SittingEntry]:
        return self.live.folder_of(account).journal("tasks", SittingEntry, "sittings")

    def _sittings(self, account: str) -> dict[str, Sitting]:
        journal = self._journal_of(account)
        version = journal.rewrites, len(journal.entries)
        if account not in self._folded or self._folded[account][0] != version:
            self._folded[account] = version, sittings.sittings_in(account, journal.entries)
        return self._folded[account][1]


def _marked(task: str, label: str, question: Question | None, typed: str, again: bool = False) -> AnswerGiven:
    """An answer that can't be marked earns nothing, and keeps the reason for the teacher."""
    given, words = partial(AnswerGiven, task, label, typed, language=current_language().tag), typed
    if not (question and question.is_checked and typed):
        return AnswerGiven(task, label, typed, typed)
    try:
        words = question.entered(typed)
        mark = question.mark_stored(typed) if again else question.mark(typed)
    except Unclear as doubt:
        return given(without_readings(words), False, str(doubt), UNCLEAR)
    reply = mark.reply if mark.mistake not in UNNAMED else ""
    return given(without_readings(words), mark.right, reply, mark.mistake)


def _reworded(answer: AnswerGiven, question: Question | None) -> AnswerGiven:
    """It keeps its own words unless the question still finds just the same in it."""
    if answer.language == current_language().tag:
        return answer
    now = _marked(answer.task, answer.label, question, answer.typed, again=answer.mistake != UNCLEAR)
    is_same = (now.right, now.mistake) == (answer.right, answer.mistake)
    return replace(answer, words=now.words, reply=now.reply) if is_same else answer
