"""A live class in one lesson, as its teacher sees it: who is where, and how each question is going."""

import time
from collections.abc import Callable
from typing import NamedTuple

from muppetnb.classes.live_class import LiveClass
from muppetnb.classes.pupil_store import ONLY_WORK
from muppetnb.classes.roster import Member
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.questions import Question, SelfCheck
from muppetnb.lessons.screens import screens
from muppetnb.reports.live_attempts import LiveMistake, MarkedAnswer, QuestionState, common_mistakes
from muppetnb.work.bookmarks import Bookmarks
from muppetnb.work.work import Work

QUIET_SECONDS_TO_BE_STUCK = 120


class PupilRow(NamedTuple):
    id: str
    name: str
    work: Work
    attempts: tuple[MarkedAnswer, ...]
    """One for each of the lesson's questions."""
    screen: int | None
    """Counting from 0. None if she has not opened the lesson."""
    elsewhere: str
    """What she has open, if it is not this lesson."""
    is_online: bool


class ClassOverview:
    """Call `refresh` often. A row stays the same object until something about it changes."""

    def __init__(
        self, live: LiveClass, plan: LessonPlan, elsewhere: Callable[[str], str] = lambda _: ""
    ) -> None:
        """`elsewhere` tells, from a pupil's id, what she has open in place of this lesson."""
        self.live, self.plan, self.screens = live, plan, screens(plan)
        self.rows: list[PupilRow] = []
        self._elsewhere, self._paused_at = elsewhere, 0.0
        self._marked: dict[str, tuple[Work, tuple[MarkedAnswer, ...]]] = {}
        self._screen_numbers = {screen.id: number for number, screen in enumerate(self.screens)}
        self.refresh()

    def refresh(self) -> None:
        self.live.refresh()
        if self.live.pacing.is_paused:
            self._paused_at = time.time()
        online, before = self.live.online(), {row.id: row for row in self.rows}
        pupils = sorted(self.live.roster.pupils.values(), key=lambda pupil: pupil.name.casefold())
        rows = (self._row(pupil, online) for pupil in pupils)
        self.rows = [before[row.id] if row == before.get(row.id) else row for row in rows]

    def row(self, pupil: str) -> PupilRow | None:
        return next((row for row in self.rows if row.id == pupil), None)

    def is_at(self, screen: int | None, question: Question) -> bool:
        return screen is not None and any(step is question for step in self.screens[screen].steps)

    def stuck(self) -> list[tuple[PupilRow, int]]:
        """Pupils, each with the place of a question in the lesson."""
        places = range(len(self.plan.questions))
        return [(row, n) for row in self.rows for n in places if row.attempts[n].state is QuestionState.STUCK]

    def mistakes(self, place: int) -> list[LiveMistake]:
        return common_mistakes(row.attempts[place] for row in self.rows)

    def _row(self, pupil: Member, online: set[str]) -> PupilRow:
        work, roster = self.live.work(pupil.id, self.plan.id), self.live.roster
        if self._marked.get(pupil.id, [None])[0] is not work:
            self._marked[pupil.id] = work, tuple(MarkedAnswer.at(each, work) for each in self.plan.questions)
        devices = roster.devices_of(pupil.id)
        device = next((each for each in devices if each in online), devices[0] if devices else None)
        leader = roster.devices[device][0] if device else pupil.id  # a shared device shows the first's page
        screen, elsewhere, attempts = (
            self._screen_of(leader),
            self._elsewhere(leader),
            self._marked[pupil.id][1],
        )
        if device in online and not elsewhere and self._has_gone_quiet(work):
            attempts = tuple(
                attempt._replace(state=QuestionState.STUCK)
                if self.is_at(screen, question) and _has_stalled(question, attempt)
                else attempt
                for question, attempt in zip(self.plan.questions, attempts, strict=True)
            )
        return PupilRow(pupil.id, pupil.name, work, attempts, screen, elsewhere, device in online)

    def _screen_of(self, pupil: str) -> int | None:
        bookmarks = Bookmarks(self.live.store_of(pupil), self.plan.id)
        return self._screen_numbers.get(bookmarks.find(ONLY_WORK) or bookmarks.find("") or "")

    def _has_gone_quiet(self, work: Work) -> bool:
        last = max(self._paused_at, work.entries[-1].at / 1000 if work.entries else 0)
        return time.time() - last >= QUIET_SECONDS_TO_BE_STUCK


def _has_stalled(question: Question, attempt: MarkedAnswer) -> bool:
    has_struggled = bool(attempt.tries or attempt.answer.hints)
    return isinstance(question, SelfCheck) and attempt.state is QuestionState.TRYING and has_struggled
