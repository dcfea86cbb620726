"""Where the pupils of a live class are now, and who is stuck."""

import time
from collections.abc import Callable
from typing import NamedTuple

from muppetnb.classes.lessons import is_asking
from muppetnb.classes.live_class import LiveClass
from muppetnb.classes.pupil_store import ONLY_WORK
from muppetnb.classes.pupils import Pupil
from muppetnb.exercises.drill import posed_in
from muppetnb.exercises.record import PRACTICE
from muppetnb.language import tr, trc
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.screens import screens
from muppetnb.reports.practising import Practising
from muppetnb.reports.tally import PupilResult
from muppetnb.work.attempts import AttemptState
from muppetnb.work.bookmarks import Bookmarks
from muppetnb.work.work import Work

QUIET_SECONDS_TO_BE_STUCK = 120
LATELY_SECONDS = 3600
IN_PRACTICE = "P"


class Presence(NamedTuple):
    page: str
    """The number of her page in the lesson, or IN_PRACTICE, "away" or "off"."""
    words: str
    """Where she is, in sentences."""
    is_online: bool
    here: tuple[str, ...]
    """The keys of the steps that are on her screen now."""
    stuck: tuple[str, ...]
    """The keys of the questions on which she is stuck."""
    practising: Practising | None = None
    is_stuck_in_practice: bool = False


class Lookout:
    """Finds where each pupil is in one lesson."""

    def __init__(
        self,
        live: LiveClass,
        plan: LessonPlan,
        elsewhere: Callable[[str], str],
        moved_at: Callable[[str], int],
    ) -> None:
        """From an id in the roster, they tell what she has open in place of this lesson, and since when."""
        self._moved_at = moved_at
        self._practice: dict[str, tuple[object, Practising]] = {}
        self.live, self.plan, self.screens = live, plan, screens(plan)
        self._elsewhere, self._paused_at = elsewhere, 0.0
        self._numbers = {screen.id: number for number, screen in enumerate(self.screens, 1)}
        self._pages: dict[str, int | None] = {}

    def presence(self, pupils: list[Pupil], results: dict[str, PupilResult]) -> dict[str, Presence]:
        """Of those who have joined, by their ids."""
        if self.live.pacing.is_paused or is_asking(self.live):
            self._paused_at = time.time()
        online, roster = self.live.online(), self.live.roster
        joined = ((each, [id for id in each.accounts if id in roster.pupils]) for each in pupils)
        return {each.id: self._of(ids, results.get(each.id), online) for each, ids in joined if ids}

    def _of(self, accounts: list[str], result: PupilResult | None, online: set[str]) -> Presence:
        roster = self.live.roster
        devices = [device for id in accounts for device in roster.devices_of(id)]
        device = max(devices, key=online.__contains__, default=None)
        leader = roster.on(device)[0].id if device else accounts[0]  # a shared device shows the first's page
        elsewhere = self._elsewhere(leader) if device in online else ""
        if device in online or leader not in self._pages:  # nobody turns a page while she is not connected
            bookmarks = Bookmarks(self.live.store_of(leader), self.plan.id)
            self._pages[leader] = self._numbers.get(bookmarks.find(ONLY_WORK) or bookmarks.find("") or "")
        number = self._pages[leader]
        screen = self.screens[number - 1] if number else None
        here: tuple[str, ...] = ()
        practising, is_quiet = self._practising(leader) if device in online else (None, False)
        if practising:
            page = IN_PRACTICE
            words = tr("In practice: {skill}, {level}.", skill=practising.skill, level=practising.level)
        elif device not in online or elsewhere:
            page = trc("in another room", "away") if elsewhere else trc("not connected", "off")
            words = tr("In {place}.", place=elsewhere) if elsewhere else tr("Not connected.")
            words = words if device else tr("Not signed in.")
            if screen:
                words += " " + tr("Was on page {number}, {title}.", number=number, title=screen.title)
        elif screen:
            page, words = str(number), tr("On page {number}, {title}.", number=number, title=screen.title)
            here = tuple(step.key for step in screen.steps)
        else:
            page, words = "", tr("Has not opened this lesson.")
        stuck = [*(self._stuck(result, here) if result else ()), *self._holding_up(result, here)]
        is_stuck = bool(practising and practising.is_stuck(is_quiet))
        return Presence(
            page, words, device in online, here, tuple(dict.fromkeys(stuck)), practising, is_stuck
        )

    def _practising(self, pupil: str) -> tuple[Practising | None, bool]:
        """Her practice, if her room has put a question to her, and whether she has gone quiet at it."""
        posed, moved_at = posed_in(self.live.store_of(pupil)).entries[-1:], self._moved_at(pupil)
        if not posed or posed[0].at < moved_at:
            return None, False
        work = self.live.work(pupil, PRACTICE.id)
        facts = posed, len(work.entries)
        if pupil not in self._practice or self._practice[pupil][0] != facts:
            since = max(moved_at, posed[0].at - LATELY_SECONDS * 1000)
            self._practice[pupil] = facts, Practising.of(work, posed[0].key, since)
        last = max(self._paused_at, *(each.at / 1000 for each in [*posed, *work.entries[-1:]]))
        return self._practice[pupil][1], time.time() - last >= QUIET_SECONDS_TO_BE_STUCK

    def _holding_up(self, result: PupilResult | None, here: tuple[str, ...]) -> list[str]:
        """While the class is held, the earlier questions that keep a latecomer's page shut."""
        plan, pacing = self.plan, self.live.pacing
        if not pacing.hold or pacing.hold.lesson != plan.id:
            return []
        work, questions = result.work if result else Work(plan.id, ()), [each.key for each in plan.questions]
        revealed = {key for lesson, key in pacing.revealed if lesson == plan.id}
        return [
            need if need in questions else step.key
            for step in map(plan.step, here)
            if not (step.is_begun(work) or step.key in revealed)
            for need in step.needs
            if not (need in here or need in revealed or plan.step(need).is_done(work))
            if need in questions or step.key in questions
        ]

    def _stuck(self, result: PupilResult, here: tuple[str, ...]) -> tuple[str, ...]:
        """After three wrong tries, or after one or a hint on the page where she has then gone quiet."""
        last = max(self._paused_at, result.work.entries[-1].at / 1000)
        quiet_at = here if time.time() - last >= QUIET_SECONDS_TO_BE_STUCK else ()
        return tuple(
            key
            for key, each in result.attempts.items()
            if each.is_stuck
            or (
                key in quiet_at and (each.state is AttemptState.NOT_YET or (each.hints and not each.is_tried))
            )
        )
