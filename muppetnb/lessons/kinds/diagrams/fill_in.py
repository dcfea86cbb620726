"""A diagram with a number to give in each of its places, marked place by place."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from markupsafe import Markup

from muppetnb.chance.diagrams.notation import Slot
from muppetnb.language import N_, tr, trn
from muppetnb.lessons.kinds.check import CUT_OFF, Check, Misconception
from muppetnb.lessons.kinds.diagrams.built import BuiltCheck, Mistake, filling_of, typed_from
from muppetnb.lessons.kinds.diagrams.drawings import BoxMark, FilledBox
from muppetnb.lessons.kinds.diagrams.places import Filling
from muppetnb.lessons.questions import Mark
from muppetnb.lessons.readings import with_reading
from muppetnb.lessons.typed_numbers import NumberKind, TypedNumber, Unclear, check_working, read
from muppetnb.work.entries import without_readings
from muppetnb.work.work import Work

CUT_SHORT = Mistake("cut-off", N_("Digits dropped, not rounded"), CUT_OFF)
ROUGH = Mistake(
    "rough",
    N_("Rounded too roughly"),
    N_("That is rounded too roughly to mark. Give another digit, or fractions."),
)
UNEXPLAINED = Mistake("other", N_("Some other slip"), N_("Look again at each ✗, or ask for a hint."))


class Trace(NamedTuple):
    """The numbers that a mistake leaves in some places. It takes all of them to show it."""

    mistake: Mistake
    values: Mapping[str, Fraction]


class Addition(NamedTuple):
    """Places that must add up to another place, or to a number."""

    mistake: Mistake
    parts: Sequence[str]
    whole: str | Fraction


@dataclass(frozen=True, kw_only=True)
class FillIn(BuiltCheck):
    """Each of its `places` is one of its `slots`, and is marked as a question of its own would be."""

    @property
    def slots(self) -> Mapping[str, Slot]:
        raise NotImplementedError

    @property
    def kind(self) -> NumberKind:
        return "chance"

    def mistakes(self) -> Iterable[Trace | Addition]:
        """The ways to tell each of the usual mistakes on this diagram."""
        raise NotImplementedError

    def draw_boxes(self, boxes: Iterable[FilledBox], live: bool) -> Markup:
        raise NotImplementedError

    @cached_property
    def traces(self) -> list[Trace]:
        return [each for each in self.mistakes() if isinstance(each, Trace)]

    @cached_property
    def additions(self) -> list[Addition]:
        return [each for each in self.mistakes() if isinstance(each, Addition)]

    @property
    def solution(self) -> str:
        return "; ".join(f"{self.slots[id].about}: {self.slots[id].text}" for id in self.places)

    @property
    def usual_mistakes(self) -> list[Mistake]:
        found = [
            mistake
            for mistake, values in self.traces
            if any(values[id] != self.slots[id].value for id in self.places if id in values)
            and (self.kind != "count" or all(value.denominator == 1 for value in values.values()))
        ]
        return list(dict.fromkeys([*found, *(addition.mistake for addition in self.additions)]))

    def is_right(self, id: str, text: str) -> bool:
        return self._checks[id].mark_figure(self.figure(id, text)).right

    def with_reading(self, typed: str) -> str:
        return typed_from({id: with_reading(text) for id, text in filling_of(typed).items()})

    def mark(self, typed: str) -> Mark:
        for id, text in self.filling(typed).items():
            if self._verdict(id, text) == "right":
                with self._at(id):
                    check_working(text, self.kind, figure := self.figure(id, text))
                    self._checks[id].check_rounding(figure)
        if (mark := super().mark(typed)).mistake == ROUGH.id:
            raise Unclear(ROUGH.told)
        return mark

    def check_legible(self, typed: str) -> None:
        for id, text in self.filling(typed).items():
            with self._at(id):
                check_working(text, self.kind, read(text, self.kind))

    def entered(self, typed: str) -> str:
        filling = self.filling(without_readings(typed))
        return "; ".join(f"{self.slots[id].about}: {text}" for id, text in filling.items())

    def mark_stored(self, stored: str, work: Work | None = None) -> Mark:
        return super().mark(stored)

    def fits(self, figure: TypedNumber, value: Fraction) -> bool:
        """Whether somebody who meant `value` would have given this."""
        return figure.points_to(value)

    def diagnose(self, typed: str) -> Mistake | None:
        """A diagram that is unfinished, with nothing wrong so far, is not yet a try."""
        filling = self.filling(typed)
        verdicts = {id: self._verdict(id, text) for id, text in filling.items()}
        if wrong := {id for id in filling if verdicts[id] == "wrong"}:
            figures = {id: self.figure(id, filling[id]) for id in filling if verdicts[id] != "unclear"}
            return next(self._explanations(figures, wrong), UNEXPLAINED)
        for id, text in filling.items():
            with self._at(id):
                self.is_right(id, text)
        if not filling:
            raise Unclear(tr("Fill in the diagram first."))
        if left := len(self.places) - len(filling):
            raise Unclear(
                trn("Right so far, with {n} more to go.", "Right so far, with {n} more to go.", left)
            )
        return None

    def draw(self, filling: Filling, live: bool) -> Markup:
        boxes = {
            id: FilledBox(id, self.slots[id].about, without_readings(filling.get(id, "")))
            for id in self.places
        }
        boxes |= {id: boxes[id]._replace(verdict=self._verdict(id, text)) for id, text in filling.items()}
        return self.draw_boxes(boxes.values(), live)

    def drawn_solved(self) -> Markup:
        slots = (self.slots[id] for id in self.places)
        return self.draw_boxes([FilledBox(slot.id, slot.about, slot.text) for slot in slots], False)

    @cached_property
    def _checks(self) -> dict[str, Check]:
        checks = {}
        for id in self.places:
            answer = self.slots[id].value
            known = [
                Misconception(values[id], mistake.reply)
                for mistake, values in self.traces
                if values.get(id, answer) != answer
            ]
            checks[id] = Check(id, "", answer=answer, kind=self.kind, misconceptions=known)
        return checks

    @contextmanager
    def _at(self, id: str) -> Iterator[None]:
        """Name the place in what an unclear answer is told."""
        try:
            yield
        except Unclear as doubt:
            raise Unclear(tr("At “{place}”: {doubt}", place=self.slots[id].about, doubt=doubt)) from None

    def _verdict(self, id: str, text: str) -> BoxMark:
        try:
            return "right" if self.is_right(id, text) else "wrong"
        except Unclear:
            return "unclear"

    def figure(self, id: str, text: str) -> TypedNumber:
        foreseen = [values[id] for _, values in self.traces if id in values]
        return read(text, self.kind, [*foreseen, self.slots[id].value])

    def _explanations(self, figures: Mapping[str, TypedNumber], wrong: set[str]) -> Iterator[Mistake]:
        """The likeliest first: a trace that accounts for many wrong numbers is no accident."""
        if all(figures[id].value and figures[id].rounds(self.slots[id].value) for id in wrong):
            yield ROUGH  # though 0.3, for 3/9, is also just what a mistake would give
        for mistake, values in sorted(self.traces, key=lambda trace: -len(wrong & set(trace.values))):
            filled = [id for id in values if id in figures]
            if wrong & set(values) and all(self.fits(figures[id], values[id]) for id in filled):
                yield mistake
        if all(figures[id].is_precise and figures[id].cuts_off(self.slots[id].value) for id in wrong):
            yield CUT_SHORT
        known = {id: TypedNumber(slot.value) for id, slot in self.slots.items() if id not in self.places}
        known |= figures
        for mistake, parts, whole in self.additions:
            total = known.get(whole) if isinstance(whole, str) else TypedNumber(whole)
            if total and wrong & {*parts, whole} and all(id in known for id in parts):
                terms = [total.times(-1), *(known[id] for id in parts)]
                rounding = sum((term.last_place / 2 for term in terms if term.is_precise), Fraction(0))
                if abs(sum((term.value for term in terms), Fraction(0))) > rounding:
                    yield mistake
