"""Each pupil's part in each task: her paper, answers, time and marks. They are kept in her own folder."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from muppetnb.classes.papers import AskedPart, Paper
from muppetnb.storage import Entry
from muppetnb.storage.journal import Id
from muppetnb.work.entries import without_readings

WHOLE = ""
"""The label of a comment on the whole task."""


class _AboutTask(Entry, frozen=True):
    task: Id


class SkillsChosen(_AboutTask, frozen=True):
    skills: tuple[str, ...]


class PaperDealt(_AboutTask, frozen=True):
    paper: Paper


class PaperWorded(_AboutTask, frozen=True):
    """The words in which she was shown her paper, if they were not English."""

    language: str
    parts: tuple[AskedPart, ...]


class SittingBegun(_AboutTask, frozen=True):
    reading: int
    """Of the class's SittingClock."""


class SittingEnded(_AboutTask, frozen=True):
    reading: int


class SittingReopened(_AboutTask, frozen=True):
    credit: int
    """The milliseconds for which it was shut, which she gets back."""


class TimeAdded(_AboutTask, frozen=True):
    minutes: int
    """In place of any that she was given before."""


class AnswerGiven(_AboutTask, frozen=True):
    """It is marked once, when it is given. Only `typed` may reach her page before it is handed back."""

    label: str
    typed: str
    words: str = ""
    right: bool | None = None
    """None if the teacher has to mark it."""
    reply: str = ""
    mistake: str = ""
    """The same for all who made this known mistake, whatever their numbers."""
    language: str = "en"
    """That of `words` and `reply`."""


class MarkGiven(_AboutTask, frozen=True):
    label: str
    typed: str
    """The answer that it is for."""
    mark: int | float | None
    comment: str = ""


class HandedBack(_AboutTask, frozen=True):
    is_back: bool = True


SittingEntry = (
    SkillsChosen
    | PaperDealt
    | PaperWorded
    | SittingBegun
    | SittingEnded
    | SittingReopened
    | TimeAdded
    | AnswerGiven
    | MarkGiven
    | HandedBack
)


@dataclass
class Sitting:
    """What one pupil's entries for one task add up to. Answers and marks go by the questions' labels."""

    account: str
    """The id whose folder it is in."""
    skills: tuple[str, ...] = ()
    paper: Paper | None = None
    wordings: dict[str, tuple[AskedPart, ...]] = field(default_factory=dict)
    """The paper's parts in each other language that she sat it in."""
    begun: int | None = None
    ended: int | None = None
    credit: int = 0
    extra_minutes: int = 0
    answers: dict[str, AnswerGiven] = field(default_factory=dict)
    tried: set[str] = field(default_factory=set)
    """The labels that she has answered, even if she took that back."""
    marks: dict[str, MarkGiven] = field(default_factory=dict)
    back_at: int = 0
    """When it was handed back, or 0."""
    has_twin: bool = False
    """She sat it under two names that have been merged, and this is the fuller."""

    def typed(self, label: str) -> str:
        return without_readings(self.answers[label].typed) if label in self.answers else ""

    def mark_for(self, label: str) -> MarkGiven | None:
        """The teacher's, unless the answer has changed since."""
        given = self.marks.get(label)
        return given if given and given.typed == self.typed(label) else None

    @property
    def has_marks(self) -> bool:
        return any(each.mark is not None for each in self.marks.values())

    @property
    def is_sat(self) -> bool:
        """On screen or on paper."""
        return self.begun is not None or self.has_marks

    def _apply(self, entry: SittingEntry) -> None:
        match entry:
            case SkillsChosen():
                self.skills = entry.skills
            case PaperDealt():
                self.paper = self.paper or entry.paper
            case PaperWorded():
                self.wordings.setdefault(entry.language, entry.parts)
            case SittingBegun() if self.begun is None:
                self.begun = entry.reading
            case SittingEnded():
                self.ended = entry.reading
            case SittingReopened():
                self.ended, self.credit, self.back_at = None, self.credit + entry.credit, 0
            case TimeAdded():
                self.extra_minutes = entry.minutes
            case AnswerGiven(typed=""):
                self.answers.pop(entry.label, None)
            case AnswerGiven():
                self.answers[entry.label] = entry
                self.tried.add(entry.label)
            case MarkGiven():
                self.marks[entry.label] = entry
            case HandedBack():
                self.back_at = entry.at * entry.is_back


def sittings_in(account: str, entries: Iterable[SittingEntry]) -> dict[str, Sitting]:
    """By the tasks' ids."""
    found: dict[str, Sitting] = {}
    for entry in entries:
        if entry.task not in found:
            found[entry.task] = Sitting(account)
        found[entry.task]._apply(entry)
    return found


def fullest(sittings: Sequence[Sitting]) -> Sitting:
    """The one that counts, for a pupil who has several ids. Two papers' answers are never mixed."""
    best = max(
        sittings,
        key=lambda each: (
            each.is_sat,
            len(each.tried.union(each.marks)),
            each.begun is not None,
            each.back_at,
            bool(each.paper),
        ),
    )
    return replace(
        best,
        skills=next(filter(None, (each.skills for each in sittings)), ()),
        extra_minutes=max(each.extra_minutes for each in sittings),
        has_twin=sum(bool(each.answers or each.has_marks) for each in sittings) > 1,
    )
