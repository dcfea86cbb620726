"""A plain model of a class's results in one lesson. It uses none of the package."""

from dataclasses import dataclass, field
from typing import NamedTuple

FIRST, LATER, WRONG, SHOWN = "Right first time", "Right after tries or hints", "Not right yet", "Answer shown"
ANSWERED, NOT_TRIED = "Answered", "Not tried"


class Event(NamedTuple):
    """Partners who did something together have the same event."""

    time: int
    kind: str  # "try", "hint", "ask" (for the answer), "reveal" (by the teacher) or "goes"
    key: str
    value: object = None


class Mark(NamedTuple):
    time: int
    text: str
    mark: int
    comment: str


@dataclass(eq=False)
class Person:
    """Somebody who has joined or handed in. Merging two changes nothing but `merged_into`."""

    name: str
    live: set = field(default_factory=set)
    handed_in: set = field(default_factory=set)
    marks: list = field(default_factory=list)
    merged_into: "Person | None" = None
    is_removed: bool = False

    @property
    def pupil(self):
        return self.merged_into.pupil if self.merged_into else self


def values(events, kind, key):
    return [each.value for each in sorted(events) if (each.kind, each.key) == (kind, key)]


def result(events, key, right_answer):
    """Right first time: her first try was right, with no hint before it and the answer not yet shown."""
    events = [each for each in sorted(events) if each.key == key]
    kinds = [each.kind for each in events]
    rights = [place for place, each in enumerate(events) if each.kind == "try" and each.value == right_answer]
    if rights and not {"ask", "reveal"} & set(before := kinds[: rights[0]]):
        return LATER if before else FIRST
    if "ask" in kinds or ("reveal" in kinds and "try" in kinds[kinds.index("reveal") :]):
        return SHOWN
    return WRONG if "try" in kinds else NOT_TRIED


def total(scores):
    scores = list(scores)
    return sum(hits for hits, _ in scores), sum(tries for _, tries in scores)


class PlainClass:
    """The lesson has a prediction `guess`, goes, the checked questions in `answers`, and a written `why`."""

    def __init__(self, answers):
        self.answers, self.people, self.typed = answers, [], {}

    @property
    def pupils(self):
        return [each for each in self.people if not each.merged_into and not each.is_removed]

    def parts(self, pupil):
        return [each for each in self.people if each.pupil is pupil]

    def events(self, pupil):
        return {event for each in self.parts(pupil) for event in each.live | each.handed_in}

    def live_events(self, pupil):
        return {event for each in self.parts(pupil) for event in each.live}

    def written(self, pupil):
        return "".join(values(self.events(pupil), "try", "why")[-1:])

    def standing_mark(self, pupil):
        """The latest for the answer as it is now, or else the latest."""
        marks = sorted(mark for each in self.parts(pupil) for mark in each.marks)
        return ([None, *marks, *(each for each in marks if each.text == self.written(pupil))])[-1]

    def state(self, pupil, key):
        if key in self.answers:
            return result(self.events(pupil), key, self.answers[key])
        return ANSWERED if values(self.events(pupil), "try", key) else NOT_TRIED

    def count(self, pupil, *states):
        return sum(self.state(pupil, key) in states for key in self.answers)

    def goes(self, pupil):
        return frozenset(each for each in self.events(pupil) if each.kind == "goes")

    def score(self, pupil):
        return total(each.value for each in self.goes(pupil))

    def pooled(self):
        goes = {each for pupil in self.pupils for each in self.goes(pupil)}
        return total([*(each.value for each in goes), *self.typed.values()])

    def dots(self):
        sets = {self.goes(pupil) for pupil in self.pupils} - {frozenset()}
        return sorted([*(total(each.value for each in goes) for goes in sets), *self.typed.values()])

    def row(self, pupil, key):
        """As `Markbook.rows` should have it, with a choice's answers by their ids."""
        events, state, is_checked = self.events(pupil), self.state(pupil, key), key in self.answers
        tries = values(events, "try", key)[: 1 if key == "guess" else None]
        mark = self.standing_mark(pupil) if key == "why" else None
        return {
            "right": state in (FIRST, LATER) if is_checked else None,
            "first_try": state == FIRST if is_checked else None,
            "tries": len(tries),
            "hints": len(values(events, "hint", key)),
            "answer_shown": state == SHOWN,
            "first_answer": "".join(tries[:1]),
            "last_answer": "".join(tries[-1:]),
            "mark": mark and mark.mark,
            "comment": mark.comment if mark else "",
            "changed_since_marked": bool(mark) and mark.text != self.written(pupil),
        }
