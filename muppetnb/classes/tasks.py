"""The assignments and tests that a class has been set, and the clock that times its tests."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from time import monotonic
from typing import Annotated, Self

import msgspec

from muppetnb.storage import Entry, Journal
from muppetnb.storage.journal import Id

SAVE_EVERY_MS = 5_000
LONGEST_TICK_SECONDS = 30
"""After a longer gap the computer was asleep, and nobody could work."""


class QuestionPattern(msgspec.Struct, frozen=True):
    """What one question of a test on skills has in common for all pupils."""

    skill: str
    level: int
    template: str


class Task(Entry, frozen=True, kw_only=True):
    """An assignment or a test. It is on a `lesson`, or else on `skills`."""

    title: str
    is_test: bool = False
    pupils: tuple[Id, ...] = ()
    """Empty for the whole class, with whoever joins it later."""
    due: Annotated[int, msgspec.Meta(ge=0, lt=10**13)] = 0
    """In milliseconds since 1970, or 0."""
    lesson: str = ""
    pages: tuple[int, int] | None = None
    """The first and the last, from 0."""
    questions: tuple[str, ...] = ()
    """The keys of the questions that were on those pages."""
    skills: tuple[str, ...] = ()
    level: int | None = None
    target: int = 0
    is_personal: bool = False
    """Each pupil has skills of her own. A newcomer has these."""
    minutes: int = 0
    text: str = ""
    """Of a test's lesson file, as it was when the test was set."""
    patterns: tuple[QuestionPattern, ...] = ()
    worth: dict[str, int] = {}  # noqa: RUF012 (msgspec copies it)
    """A test's marks, by the labels of its questions."""
    was_set: bool = True
    """If not, it is a lesson that was done in class, and is here only to be handed back."""

    def is_for(self, ids: Collection[str]) -> bool:
        return not self.pupils or any(id in self.pupils for id in ids)


class TaskChanged(Entry, frozen=True):
    """None leaves a thing as it was."""

    task: Id
    is_open: bool | None = None
    is_withdrawn: bool | None = None
    due: int | None = None


class SiteNamed(Entry, frozen=True):
    address: str


TaskEntry = Task | TaskChanged | SiteNamed


@dataclass
class TaskList:
    """What the entries add up to. Tasks go by their ids, the oldest first."""

    tasks: dict[str, Task] = field(default_factory=dict)
    withdrawn: dict[str, Task] = field(default_factory=dict)
    open_tests: dict[str, int] = field(default_factory=dict)
    """Those that a pupil may start, and when each was opened."""
    site: str = ""
    """The address of the teacher's static site."""

    @classmethod
    def of(cls, entries: Iterable[TaskEntry]) -> Self:
        found, known, gone = cls(), dict[str, Task](), dict[str, bool]()
        for entry in entries:
            match entry:
                case Task():
                    known[entry.id] = entry
                case SiteNamed():
                    found.site = entry.address
                case TaskChanged(task=id) if id in known:
                    if entry.due is not None:
                        known[id] = msgspec.structs.replace(known[id], due=entry.due)
                    if entry.is_open:
                        found.open_tests[id] = entry.at
                    elif entry.is_open is not None:
                        found.open_tests.pop(id, None)
                    if entry.is_withdrawn is not None:
                        gone[id] = entry.is_withdrawn
        for id, task in known.items():
            (found.withdrawn if gone.get(id) else found.tasks)[id] = task
        return found


class ClockRead(Entry, frozen=True):
    reading: int
    until: int


class SittingClock:
    """Milliseconds in which the class was served and not paused. It stands still while no test needs it.

    Its reading is saved every few seconds, so a crash gives the pupils those seconds again.
    After a restore it has two computers' readings. The furthest counts, so time that is up stays up.
    """

    def __init__(self, journal: Journal[ClockRead]) -> None:
        self._journal, self._reading = journal, 0.0
        self._running_since: float | None = None
        self._furthest, self._entries_read = ClockRead(0, 0), 0

    @property
    def reading(self) -> int:
        return max(round(self._reading), self._saved.reading)

    def tick(self, is_paused: bool) -> None:
        """Whatever serves the class calls this every second or so."""
        now, saved = monotonic(), self._saved
        if self._running_since is not None and now - self._running_since <= LONGEST_TICK_SECONDS:
            self._reading += (now - self._running_since) * 1000
        self._reading = max(min(self._reading, saved.until), saved.reading)
        self._running_since = None if is_paused else now
        if saved.reading < saved.until and self.reading >= min(saved.reading + SAVE_EVERY_MS, saved.until):
            self._journal.add(ClockRead(self.reading, saved.until))

    def run_until(self, reading: int) -> None:
        if reading > self._saved.until:
            self._journal.add(ClockRead(self.reading, reading))

    @property
    def _saved(self) -> ClockRead:
        self._journal.refresh()
        if self._entries_read != len(entries := self._journal.entries):
            reading = max((each.reading for each in entries), default=0)
            self._furthest = ClockRead(reading, max((each.until for each in entries), default=0))
            self._entries_read = len(entries)
        return self._furthest
