"""What the teacher lets the class do, and shows it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

import msgspec

from muppetnb.storage import Entry


class Hold(msgspec.Struct, frozen=True):
    """The only pages that the class may be on. They count from 0, and `last` is one of them."""

    lesson: str
    first: int
    last: int


class OwnLesson(msgspec.Struct, frozen=True):
    file: str
    """From the class's folder, if it is inside that."""
    trust: bool = False


class Projection(msgspec.Struct, frozen=True):
    """What is on the projector. `ids` say what of, such as a lesson, a step and some pupils, or a table."""

    view: str = ""
    ids: tuple[str, ...] = ()


class Offered(Entry, frozen=True):
    lesson: str
    source: OwnLesson


class LessonSet(Entry, frozen=True):
    lesson: str
    is_open: bool


class PauseSet(Entry, frozen=True):
    is_paused: bool


class HoldSet(Entry, frozen=True):
    hold: Hold | None


class RevealSet(Entry, frozen=True):
    lesson: str
    step: str
    is_revealed: bool


class ProjectorSet(Entry, frozen=True):
    projection: Projection


class LanguageSet(Entry, frozen=True):
    tag: str


PacingEntry = Offered | LessonSet | PauseSet | HoldSet | RevealSet | ProjectorSet | LanguageSet


@dataclass
class Pacing:
    """Lessons and steps go by their ids."""

    own_lessons: dict[str, OwnLesson] = field(default_factory=dict)
    open_lessons: list[str] = field(default_factory=list)
    """The one that was opened last comes last."""
    is_paused: bool = False
    hold: Hold | None = None
    revealed: set[tuple[str, str]] = field(default_factory=set)
    """Pairs of lesson and step."""
    projection: Projection = field(default_factory=Projection)
    projected_at: int = 0
    """When it went up."""
    last_projected: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The ids that each view last had."""
    last_opened: str = ""
    """Even if it has been closed since."""
    changed_at: int = 0
    """When the teacher last did any of this, in milliseconds since 1970."""
    language: str = ""
    """For those who have chosen none. If it is empty, each browser says."""

    @property
    def lesson_in_hand(self) -> str:
        """The one that the class is held on, or else the latest that is open. Empty if none is."""
        return self.hold.lesson if self.hold else "".join(self.open_lessons[-1:])

    @classmethod
    def of(cls, entries: Iterable[PacingEntry]) -> Self:
        pacing = cls()
        for entry in entries:
            pacing._apply(entry)
        return pacing

    def _apply(self, entry: PacingEntry) -> None:
        if isinstance(entry, LanguageSet):  # which is no sign that a lesson is going on
            self.language = entry.tag
            return
        self.changed_at = entry.at
        match entry:
            case Offered():
                self.own_lessons[entry.lesson] = entry.source
            case LessonSet(is_open=True) if entry.lesson not in self.open_lessons:
                self.open_lessons.append(entry.lesson)
                self.last_opened = entry.lesson
            case LessonSet(is_open=False) if entry.lesson in self.open_lessons:
                self.is_paused &= entry.lesson != self.lesson_in_hand
                self.open_lessons.remove(entry.lesson)
                if self.hold and self.hold.lesson == entry.lesson:
                    self.hold = None
            case PauseSet():
                self.is_paused = entry.is_paused
            case HoldSet():
                self.hold = entry.hold
            case RevealSet(is_revealed=True):
                self.revealed.add((entry.lesson, entry.step))
            case RevealSet():
                self.revealed.discard((entry.lesson, entry.step))
            case ProjectorSet():
                self.projected_at = self.projected_at if entry.projection == self.projection else entry.at
                self.projection = entry.projection
                self.last_projected[entry.projection.view] = entry.projection.ids
