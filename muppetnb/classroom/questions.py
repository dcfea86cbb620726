"""The kinds of question, and how each replies to an answer."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from string import ascii_uppercase
from typing import ClassVar, NamedTuple

from muppetnb.chance.formatting import as_fraction
from muppetnb.classroom.typed_numbers import NumberKind, TypedNumber, Unclear, read, written

MAX_WRITING = 1_000
TRY_AGAIN = "Have another go, or ask for a hint."
CUT_OFF = "Very nearly. Round your last digit: don't just drop the ones after it. Or give a fraction."
CLOSE = "That is close, but an estimate won't do here. Work it out exactly, or ask for a hint."


class Mark(NamedTuple):
    right: bool
    reply: str


@dataclass(frozen=True)
class LessonStep:
    """One cell of a lesson. It stays shut until the steps that it `needs` are done."""

    key: str
    prompt: str
    _: KW_ONLY
    needs: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class Question(LessonStep):
    label: ClassVar[str] = ""
    """What follows its number in the heading."""

    def mark(self, typed: str) -> Mark:
        """Raises Unclear if the answer can't be marked."""
        raise NotImplementedError

    def stored(self, typed: str) -> str:
        """An answer in the form that is kept, which means the same after the lesson is reworded."""
        return typed


@dataclass(frozen=True, kw_only=True)
class Prediction(Question):
    """A guess at a chance. It is locked in, and never marked."""

    label = ": your prediction"

    def mark(self, typed: str) -> Mark:
        return Mark(True, f"Locked in: {written(self.value(typed), 'chance')}. We'll see how close you are.")

    def value(self, typed: str) -> Fraction:
        return read(typed, "chance").value


class Misconception(NamedTuple):
    """A known misconception: the answer that it leads to, and what to say."""

    value: Fraction | int
    reply: str


@dataclass(frozen=True, kw_only=True)
class SelfCheck(Question):
    hints: Sequence[str]
    worked: str

    @property
    def solution(self) -> str:
        """The right answer, as it is shown."""
        raise NotImplementedError

    def shown(self, typed: str) -> str:
        """An answer in a standard form, so that equal answers can be counted together."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Check(SelfCheck):
    """A question with a number for its answer. `within` is for one that asks for an estimate."""

    answer: Fraction | float
    kind: NumberKind = "chance"
    misconceptions: Sequence[Misconception] = ()
    within: float = 0

    @property
    def solution(self) -> str:
        return written(self.answer, self.kind)

    def mark(self, typed: str) -> Mark:
        """Right is the answer, or the answer rounded to two figures or more that fits no misconception."""
        figure, answer = self._read(typed), self._exact
        near = (figure.is_precise and figure.rounds(answer)) or abs(figure.value - answer) <= self.within
        if figure.value == answer or (near and not any(map(figure.fits, self._mistaken_values))):
            return Mark(True, self.worked)
        if known := self._misconception(figure):
            return Mark(False, known.reply)
        if near or (figure.value and figure.rounds(answer)):
            raise Unclear("That is rounded too roughly to mark. Give another digit, or a fraction.")
        if figure.is_precise and figure.cuts_off(answer):
            return Mark(False, CUT_OFF)
        return Mark(False, CLOSE if abs(figure.value - answer) <= abs(answer) / 25 else TRY_AGAIN)

    def shown(self, typed: str) -> str:
        known = self._misconception(figure := self._read(typed))
        return written(Fraction(known.value) if known else figure.value, self.kind)

    @property
    def _exact(self) -> Fraction:
        return as_fraction(self.answer) or Fraction(0)

    @property
    def _mistaken_values(self) -> list[Fraction]:
        return [Fraction(known.value) for known in self.misconceptions]

    def _read(self, typed: str) -> TypedNumber:
        return read(typed, self.kind, [*self._mistaken_values, self._exact])

    def _misconception(self, figure: TypedNumber) -> Misconception | None:
        """The nearest that explains this figure. One that it only rounds must beat the answer to it."""
        misconceptions = [known for known in self.misconceptions if figure.points_to(Fraction(known.value))]
        known = min(misconceptions, key=lambda known: abs(figure.value - known.value), default=None)
        return known if known and (figure.value == known.value or not figure.rounds(self._exact)) else None


class Option(NamedTuple):
    id: str
    text: str
    reply: str = ""
    """Why it is wrong. The right option has no reply."""


@dataclass(frozen=True, kw_only=True)
class MultipleChoice(SelfCheck):
    """Multiple choice. An answer is an option's id, its words or its letter."""

    options: Sequence[Option]

    @property
    def lettered(self) -> dict[str, Option]:
        return dict(zip(ascii_uppercase, self.options, strict=False))

    @property
    def solution(self) -> str:
        return next(option.text for option in self.options if not option.reply)

    def mark(self, typed: str) -> Mark:
        reply = self._option(typed).reply
        return Mark(not reply, reply or self.worked)

    def shown(self, typed: str) -> str:
        return self._option(typed).text

    def stored(self, typed: str) -> str:
        return self._option(typed).id

    def _option(self, typed: str) -> Option:
        names = {letter.casefold(): option for letter, option in self.lettered.items()}
        names |= {option.text.casefold().rstrip("."): option for option in self.options}
        names |= {option.id.casefold(): option for option in self.options}
        if option := names.get(typed.strip().casefold().rstrip(".")):
            return option
        raise Unclear("Pick one of the answers first.")


@dataclass(frozen=True, kw_only=True)
class Explanation(Question):
    """A few sentences in the pupil's own words. Only a teacher can mark them."""

    model: str
    label = ": in your own words"

    def mark(self, typed: str) -> Mark:
        if len(typed) > MAX_WRITING:
            raise Unclear(f"That has {len(typed):,} characters. Shorten it to {MAX_WRITING:,} or fewer.")
        if len(typed.strip()) < 10:
            raise Unclear("Write a sentence or two first.")
        return Mark(True, self.model)
