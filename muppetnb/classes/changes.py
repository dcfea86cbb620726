"""What a markbook's journal holds. Taking something out is one more entry: only erasing.py loses anything."""

from collections.abc import Iterable
from functools import cached_property
from typing import Literal, NamedTuple

import msgspec

from muppetnb.chance.proportion import Proportion
from muppetnb.classes.own_lessons import Taught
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
Cause = Literal["add", "replace", "remove", "clear", "restore", "undo", "import"]


def downloaded_id(result: Received) -> str:
    """A result's id in a download. The letter in front keeps a spreadsheet from taking it for a number."""
    return (isinstance(result, GroupCount) and result.known_as) or f"g{result.id}"


class Titled(Entry, frozen=True):
    """The class's name."""

    name: str


class Change(Entry, frozen=True):
    """One act of the teacher's. It is one entry, so that all of it happens or none."""

    cause: Cause
    adds: tuple[Received, ...] = ()
    removes: tuple[str, ...] = ()
    restores: tuple[str, ...] = ()
    undoes: str = ""


class Marked(Entry, frozen=True):
    """A teacher's mark and comment, for one pupil's answer to one question."""

    results: tuple[str, ...]
    """The ids of the hand-ins and live accounts that held the answer, as far as they were hers alone."""
    lesson: str
    question: str
    answer: str
    """As the teacher read it."""
    mark: int | float | None
    comment: str
    pupil: str = ""
    """Empty in a mark from release 0.2, which is for whoever has those results."""
    was_right: bool = False
    """By the computer's marking, when this was given."""


class OutcomesMatched(Entry, frozen=True):
    """The teacher says which of a lesson's outcomes some stored ones have become. "" leaves one out."""

    lesson: str
    outcomes: dict[str, str]


class OtherGoes(Entry, frozen=True):
    """The teacher says that these typed rows are in none of the pupils' work that has come so far."""

    rows: tuple[str, ...]


class Listed(Entry, frozen=True):
    """A class list from release 0.2."""

    names: tuple[str, ...]


class Placed(Entry, frozen=True):
    """Whose some work is, by the pupils' names, from release 0.2."""

    results: tuple[str, ...]
    pupils: tuple[str, ...]


KINDS = Titled | Change | Marked | OutcomesMatched | OtherGoes | Taught | Listed | Placed


class TakenOut(NamedTuple):
    change: Change
    results: list[Received]


class Contents:
    """What a journal's entries come to."""

    def __init__(self, entries: Iterable[KINDS]) -> None:
        self.name = ""
        self.known: dict[str, Received] = {}
        self.came_at: dict[str, int] = {}
        """When each result was first added."""
        self.marks: dict[str, list[Marked]] = {}
        self.matched_outcomes: dict[str, dict[str, str]] = {}
        self.other_goes: dict[str, frozenset[str]] = {}
        """For each typed row that the teacher has vouched for, the results that had come by then."""
        self.to_migrate: list[Taught | Listed | Placed] = []
        """Entries from release 0.2, which belong with the class's roster and lessons."""
        self._changes: list[Change] = []
        self._taken_out_by: dict[str, Change] = {}
        for entry in entries:
            match entry:
                case Titled():
                    self.name = entry.name
                case Change():
                    self._apply(entry)
                case Marked():
                    self.marks.setdefault(entry.lesson, []).append(entry)
                case OutcomesMatched():
                    self.matched_outcomes.setdefault(entry.lesson, {}).update(entry.outcomes)
                case OtherGoes():
                    self.other_goes |= dict.fromkeys(entry.rows, frozenset(self.known))
                case _:
                    self.to_migrate.append(entry)
        self.standing = [each for each in self.known.values() if each.id in self]
        """The results that are not taken out."""

    def __contains__(self, result_id: str) -> bool:
        return result_id in self.known and result_id not in self._taken_out_by

    @cached_property
    def marked_on_paper(self) -> set[tuple[str, str]]:
        """Each lesson and pupil with a mark that was given for no stored answer."""
        given = (each for marks in self.marks.values() for each in marks if not (each.answer or each.results))
        latest = {(each.lesson, each.pupil, each.question): each for each in given}
        return {
            (each.lesson, each.pupil) for each in latest.values() if each.mark is not None or each.comment
        }

    def results(self, lesson: str) -> list[Received]:
        return [each for each in self.standing if each.lesson == lesson]

    def taken_out(self, lesson: str) -> list[TakenOut]:
        """The latest first."""
        found: dict[str, TakenOut] = {}
        for result in self.known.values():
            if result.lesson == lesson and (change := self._taken_out_by.get(result.id)):
                found.setdefault(change.id, TakenOut(change, [])).results.append(result)
        return sorted(found.values(), key=lambda each: -each.change.at)

    def reversal(self, lesson: str) -> Change | None:
        """What undoes this lesson's part of the last change to it that still stands."""
        here, undone = {id for id, each in self.known.items() if each.lesson == lesson}, set()
        for change in reversed(self._changes):
            put_in = tuple(id for id in (*(each.id for each in change.adds), *change.restores) if id in here)
            taken_out = tuple(id for id in change.removes if id in here)
            if (put_in or taken_out) and change.cause == "undo":
                undone.add(change.undoes)
            elif (put_in or taken_out) and change.cause != "import" and change.id not in undone:
                return Change("undo", removes=put_in, restores=taken_out, undoes=change.id)
        return None

    def _apply(self, change: Change) -> None:
        self._changes.append(change)
        for result in change.adds:
            self.came_at.setdefault(result.id, change.at)
        self.known |= {result.id: result for result in change.adds}
        for id in (*(result.id for result in change.adds), *change.restores):
            self._taken_out_by.pop(id, None)
        self._taken_out_by |= dict.fromkeys(change.removes, change)
