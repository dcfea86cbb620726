"""The kinds of question, and how each replies to an answer."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from string import ascii_uppercase
from typing import ClassVar, NamedTuple, Self

from muppetnb.chance.formatting import as_fraction
from muppetnb.classroom.lesson_file.keys import StepKeys
from muppetnb.classroom.options import TRY_AGAIN, Option, bare, kept_as_words, read_options
from muppetnb.classroom.prose import plain
from muppetnb.classroom.step import LessonStep
from muppetnb.classroom.typed_numbers import NumberKind, TypedNumber, Unclear, read, written
from muppetnb.classroom.work import Work
from muppetnb.errors import Refusal

MAX_WRITING = 1_000
CUT_OFF = "Very nearly. Round your last digit: don't just drop the ones after it. Or give a fraction."
CLOSE = "That is close, but an estimate won't do here. Work it out exactly, or ask for a hint."


class Mark(NamedTuple):
    right: bool
    reply: str


@dataclass(frozen=True, kw_only=True)
class Question(LessonStep):
    label: ClassVar[str] = ""
    """What follows its number in the heading."""
    locks: ClassVar[bool] = False
    """The first answer is locked in."""
    deed = "question"

    def mark(self, typed: str) -> Mark:
        """Raises Unclear if the answer can't be marked."""
        raise NotImplementedError

    def as_typed(self, answer: object) -> str:
        """An answer from code, as its widget would give it."""
        return "" if answer is None else str(answer)

    def mark_in(self, work: Work, typed: str) -> Mark:
        """The mark in this piece of work. It differs only where a question is about the pupil's own goes."""
        return self.mark(typed)

    def stored(self, typed: str) -> str:
        """An answer in the form that is kept, which means the same after the lesson is reworded."""
        return typed

    def marks(self, work: Work) -> list[tuple[str, Mark]]:
        """Each try, with its mark. If it locks, only the first counts, though merged copies may hold more."""
        marked = []
        for typed in work.answer(self.key).tries:
            with suppress(Unclear):
                marked.append((typed, self.mark_in(work, typed)))
        return marked[:1] if self.locks else marked

    def is_done(self, work: Work) -> bool:
        return work.answer(self.key).shown or any(mark.right for _, mark in self.marks(work))

    def is_begun(self, work: Work) -> bool:
        return bool(work.answer(self.key).tries)


@dataclass(frozen=True, kw_only=True)
class Prediction(Question):
    """A guess at a chance. It is locked in, and never marked."""

    label = ": your prediction"
    deed = "your prediction in question"
    locks = True
    is_tall = False

    @classmethod
    def read(cls, keys: StepKeys) -> Self:
        return cls(keys.id, keys.text("ask"))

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

    is_tall = False

    @classmethod
    def read(cls, keys: StepKeys) -> Self:
        answer, wrong, known = keys.number("answer"), keys.wrong_answers(), {}
        for value in wrong:
            with wrong.at(value):
                known[value] = Misconception(_exactly(wrong.as_number(value)), wrong.text(value))
        check = cls(
            keys.id,
            keys.text("ask"),
            answer=answer,
            kind=keys.get("kind", NumberKind, "chance"),
            misconceptions=tuple(known.values()),
            within=abs(float(keys.number("within", 0))),
            hints=keys.texts("hints"),
            worked=keys.text("worked", ""),
        )
        with keys.at("answer"):
            check._check_answer()
        for value, misconception in known.items():
            with wrong.at(value):
                check._check_misconception(value, misconception)
        return check

    def _check_answer(self) -> None:
        if self.kind == "chance" and not 0 <= self.answer <= 1:
            raise Refusal('A chance runs from 0 to 1. For any other number, add kind = "number".')
        if self.kind == "count" and (self.answer < 0 or self._exact.denominator > 1):
            raise Refusal('A count is a whole number from 0 up. For any other, use kind = "number".')

    def _check_misconception(self, value: str, known: Misconception) -> None:
        digits = (
            re.fullmatch(r"(-?[0-9]*\.?[0-9]+) ?(%?)", value.strip()) if re.search("[.%]", value) else None
        )
        as_typed = read(digits[1], "number").times(Fraction(1, 100) if digits[2] else 1) if digits else None
        rounds = as_typed and as_typed.is_precise and as_typed.rounds(self._exact)
        if rounds or abs(known.value - self._exact) <= self.within:
            raise Refusal(f"{value} is listed as wrong, but is right: the answer is {self.solution}.")
        if self._mistaken_values.count(Fraction(known.value)) > 1:
            raise Refusal(f"{value} is listed twice, in different forms.")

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
        return _exactly(self.answer)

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


def _exactly(number: Fraction | float) -> Fraction:
    return as_fraction(number) or Fraction(0)


@dataclass(frozen=True, kw_only=True)
class MultipleChoice(SelfCheck):
    """Multiple choice. An answer is an option's id, its words or its letter."""

    options: Sequence[Option]
    has_ids: bool = True
    """If its author gave the options none, an answer is kept as its words."""

    is_tall = False

    @classmethod
    def read(cls, keys: StepKeys) -> Self:
        options, has_ids = read_options(keys), "option" in keys
        hints, worked = keys.texts("hints"), keys.text("worked", "")
        return cls(keys.id, keys.text("ask"), options=options, has_ids=has_ids, hints=hints, worked=worked)

    @property
    def lettered(self) -> dict[str, Option]:
        return dict(zip(ascii_uppercase, self.options, strict=False))

    @property
    def solution(self) -> str:
        return next(option.text for option in self.options if not option.reply)

    def mark(self, typed: str) -> Mark:
        reply = self.option(typed).reply
        return Mark(not reply, reply or self.worked)

    def shown(self, typed: str) -> str:
        return plain(self.option(typed).text)

    def stored(self, typed: str) -> str:
        option = self._offered(typed)
        return option.id if self.has_ids else option.as_words

    def option(self, typed: str) -> Option:
        """The one that an answer means, even if it was given before the options were reworded."""
        return kept_as_words(typed, self.options) or self._offered(typed)

    def _offered(self, typed: str) -> Option:
        names = {letter.casefold(): option for letter, option in self.lettered.items()}
        names |= {bare(option.text): option for option in self.options}
        names |= {option.id.casefold(): option for option in self.options}
        if option := names.get(typed.strip().casefold()) or names.get(bare(typed)):
            return option
        raise Unclear("Pick one of the answers first.")


@dataclass(frozen=True, kw_only=True)
class Explanation(Question):
    """A few sentences in the pupil's own words. Only a teacher can mark them."""

    model: str
    label = ": in your own words"
    is_tall = False

    @classmethod
    def read(cls, keys: StepKeys) -> Self:
        return cls(keys.id, keys.text("ask"), model=keys.text("model"))

    def mark(self, typed: str) -> Mark:
        if len(typed) > MAX_WRITING:
            raise Unclear(f"That has {len(typed):,} characters. Shorten it to {MAX_WRITING:,} or fewer.")
        if len(typed.strip()) < 10:
            raise Unclear("Write a sentence or two first.")
        return Mark(True, self.model)
