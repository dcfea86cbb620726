"""Everything that one pupil has done in one lesson, read off its entries."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self, TypeVar

from msgspec.structs import replace

from muppetnb.chance.proportion import Proportion
from muppetnb.work.entries import (
    Drafted,
    DrawnValues,
    Forgot,
    Goes,
    Hinted,
    LessonEntry,
    NumbersDealt,
    Shown,
    Signed,
    Simulated,
    StepEntry,
    Tried,
    without_readings,
)

StepEntryT = TypeVar("StepEntryT", bound=StepEntry)


@dataclass
class Answer:
    tries: list[str] = field(default_factory=list)
    hints: int = 0
    shown: bool = False
    draft: str | None = None
    """What was typed after the last try. For an explanation, that is its improved form."""

    @property
    def last_stored(self) -> str:
        return "".join(self.tries[-1:]) if self.draft is None else self.draft

    @property
    def latest(self) -> str:
        """What stands in the question's box."""
        return without_readings(self.last_stored)


@dataclass(frozen=True)
class Work:
    lesson: str
    """The lesson's id."""
    entries: tuple[LessonEntry, ...] = ()
    """Oldest first."""

    @classmethod
    def of(cls, lesson: str, entries: Iterable[LessonEntry]) -> Self:
        """Each entry once and in its place, however many copies they come from."""
        once = {entry.id: entry for entry in entries}
        return cls(lesson, tuple(sorted(once.values(), key=lambda entry: (entry.at, entry.id))))

    @classmethod
    def merged(cls, works: Sequence["Work"]) -> Self:
        """The union of one or more works of a lesson: what they share counts once."""
        return cls.of(works[0].lesson, (entry for work in works for entry in work.entries))

    @cached_property
    def ids(self) -> frozenset[str]:
        """Of all but the drafts, since a hand-in leaves out those that were overtaken."""
        return frozenset(entry.id for entry in self.entries if not isinstance(entry, Drafted))

    @cached_property
    def name(self) -> str:
        return next((entry.name for entry in reversed(self.entries) if isinstance(entry, Signed)), "")

    @cached_property
    def values(self) -> list[DrawnValues]:
        """The sets of numbers in it: first those that were worked with, and each kind oldest first."""
        found = (
            each.values
            for kind in (StepEntry, NumbersDealt)
            for each in self.entries
            if isinstance(each, kind)
        )
        return list(dict.fromkeys(filter(None, found)))

    @property
    def is_blank(self) -> bool:
        """Nothing has been done in it, though it may have been dealt its numbers."""
        return all(isinstance(entry, NumbersDealt) for entry in self.entries)

    def at_step(self, key: str, kind: type[StepEntryT]) -> list[StepEntryT]:
        return [entry for entry in self._by_step.get(key, ()) if isinstance(entry, kind)]

    def remembered(self, key: str, kind: type[StepEntryT], match: str = "") -> list[StepEntryT]:
        """The step's results for one match, or for none, since they were last forgotten."""
        kept: list[StepEntryT] = []
        for entry in self._by_step.get(key, ()):
            if getattr(entry, "match", "") == match:
                if isinstance(entry, Forgot):
                    kept.clear()
                elif isinstance(entry, kind):
                    kept.append(entry)
        return kept

    def answer(self, key: str) -> Answer:
        answer = Answer()
        for entry in self._by_step.get(key, ()):
            match entry:
                case Tried():
                    answer.tries.append(entry.text)
                    answer.draft = None
                case Drafted():
                    answer.draft = entry.text
                case Hinted():
                    answer.hints += 1
                case Shown():
                    answer.shown = True
        return answer

    def goes(self, key: str) -> list[Goes]:
        """A step's goes, each once: totals from format 1 that overlap are joined."""
        parts: dict[str, Goes] = {}
        for goes in self.at_step(key, Goes):
            if earlier := parts.get(part := goes.total_of or goes.id):
                goes = replace(goes, counts=dict(Counter(earlier.counts) | Counter(goes.counts)))
            parts[part] = goes
        return list(parts.values())

    def counts(self, key: str) -> Counter[str]:
        """How many goes ended each way, by the ids that they were stored with."""
        return sum((Counter(goes.counts) for goes in self.goes(key)), Counter())

    def simulated(self, key: str) -> Proportion:
        runs = self.remembered(key, Simulated)
        return Proportion(sum(run.hits for run in runs), sum(run.tries for run in runs))

    def without_old_drafts(self) -> "Work":
        texts = {entry.step: entry for entry in self.entries if isinstance(entry, Tried | Drafted)}
        kept = [each for each in self.entries if not isinstance(each, Drafted) or texts[each.step] is each]
        return Work(self.lesson, tuple(kept))

    @cached_property
    def _by_step(self) -> dict[str, list[StepEntry]]:
        steps: dict[str, list[StepEntry]] = {}
        for entry in self.entries:
            if isinstance(entry, StepEntry):
                steps.setdefault(entry.step, []).append(entry)
        return steps
