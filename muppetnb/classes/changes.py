"""What a markbook's journal holds. Taking something out is one more entry: only erasing.py loses anything."""

from collections.abc import Iterable
from functools import cached_property
from typing import Literal, NamedTuple

import msgspec

from muppetnb.chance.proportion import Proportion
from muppetnb.classes.live_work import LiveWork
from muppetnb.errors import Refusal
from muppetnb.storage import Entry, new_id, stable_id
from muppetnb.work import hand_in
from muppetnb.work.work import Work

TOPIC = "markbook"


class GroupCount(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, tag="row"):
    """What a group counted, as the teacher typed or pasted it."""

    id: str = msgspec.field(default_factory=new_id)
    lesson: str
    name: str
    hits: int
    tries: int
    table: str
    """The same for rows that came together."""
    known_as: str = ""
    """Its id in the markbook that it was downloaded from."""

    def __post_init__(self) -> None:
        if not 0 <= self.hits <= self.tries:
            raise Refusal("more successes than tries")

    @property
    def score(self) -> Proportion:
        return Proportion(self.hits, self.tries)


class HandIn(msgspec.Struct, frozen=True, kw_only=True, dict=True, tag="hand-in"):
    """A pupil's work as it arrived. Its id comes from its code, so that it can be here only once."""

    id: str
    lesson: str
    code: str

    @classmethod
    def of(cls, work: Work) -> "HandIn":
        code = hand_in.to_code(work)
        return cls(id=stable_id(code), lesson=work.lesson, code=code)

    @cached_property
    def work(self) -> Work:
        return hand_in.from_code(self.code)


Received = GroupCount | HandIn
Tallied = Received | LiveWork
Cause = Literal["add", "replace", "remove", "clear", "restore", "undo", "import"]


def downloaded_id(result: Tallied) -> str:
    """The letter in front keeps a spreadsheet from taking it for a number."""
    return (isinstance(result, GroupCount) and result.known_as) or f"g{result.id}"


class Titled(Entry, frozen=True):
    """The class's name."""

    name: str


class Taught(Entry, frozen=True):
    """A lesson of the teacher's own. Its text is kept, so that its results outlast its file."""

    lesson: str
    file: str
    text: str
    has_python: bool


class Change(Entry, frozen=True):
    """One act of the teacher's. It is one entry, so that all of it happens or none."""

    cause: Cause
    adds: tuple[Received, ...] = ()
    removes: tuple[str, ...] = ()
    restores: tuple[str, ...] = ()
    undoes: str = ""


class Listed(Entry, frozen=True):
    """The class list, in place of any before it."""

    names: tuple[str, ...]


class Placed(Entry, frozen=True):
    """The teacher says whose some work is. `results` are the ids of hand-ins, or of pupils in the roster."""

    results: tuple[str, ...]
    pupils: tuple[str, ...]
    """With none, it waits, whoever its name fits."""


class Marked(Entry, frozen=True):
    """The teacher's word on a written answer, which stays with the work whoever it is placed with."""

    results: tuple[str, ...]
    lesson: str
    question: str
    answer: str
    """As she read it."""
    mark: int | float | None
    comment: str


KINDS = Titled | Taught | Change | Listed | Placed | Marked


class TakenOut(NamedTuple):
    change: Change
    results: list[Received]


class Contents:
    """What a journal's entries come to."""

    def __init__(self, entries: Iterable[KINDS]) -> None:
        self.name = ""
        self.known: dict[str, Received] = {}
        self.taught: dict[str, Taught] = {}
        self.class_list: tuple[str, ...] = ()
        self.placings: dict[str, Placed] = {}
        self.marks: dict[tuple[str, str, str], Marked] = {}
        self._changes: list[Change] = []
        self._taken_out_by: dict[str, Change] = {}
        for entry in entries:
            if isinstance(entry, Titled):
                self.name = entry.name
            elif isinstance(entry, Taught):
                self.taught[entry.lesson] = entry
            elif isinstance(entry, Listed):
                self.class_list = entry.names
            elif isinstance(entry, Placed):
                self.placings |= dict.fromkeys(entry.results, entry)
            elif isinstance(entry, Marked):
                self.marks |= {(id, entry.lesson, entry.question): entry for id in entry.results}
            else:
                self._apply(entry)

    def __contains__(self, result_id: str) -> bool:
        return result_id in self.known and result_id not in self._taken_out_by

    def results(self, lesson: str) -> list[Received]:
        return [each for each in self.known.values() if each.lesson == lesson and each.id in self]

    def taken_out(self, lesson: str) -> list[TakenOut]:
        """The latest first."""
        found: dict[str, TakenOut] = {}
        for result in self.known.values():
            if result.lesson == lesson and (change := self._taken_out_by.get(result.id)):
                found.setdefault(change.id, TakenOut(change, [])).results.append(result)
        return sorted(found.values(), key=lambda each: -each.change.at)

    def reversal(self, lesson: str) -> Change | None:
        """What undoes the last change to this lesson that still stands."""
        undone = {change.undoes for change in self._changes}
        for change in reversed(self._changes):
            put_in = (*(result.id for result in change.adds), *change.restores)
            lessons = {self.known[id].lesson for id in (*put_in, *change.removes) if id in self.known}
            if lesson in lessons and change.cause not in ("undo", "import") and change.id not in undone:
                return Change("undo", removes=put_in, restores=change.removes, undoes=change.id)
        return None

    def _apply(self, change: Change) -> None:
        self._changes.append(change)
        self.known |= {result.id: result for result in change.adds}
        for id in (*(result.id for result in change.adds), *change.restores):
            self._taken_out_by.pop(id, None)
        self._taken_out_by |= dict.fromkeys(change.removes, change)
