"""The `check` step: a question with a number for its answer."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Annotated, Any, Self

from muppetnb.chance.formatting import as_fraction
from muppetnb.errors import Refusal
from muppetnb.language import N_, tr
from muppetnb.lessons.file.fields import (
    AskedEvent,
    Key,
    KeyFault,
    KeyPath,
    LaterNumber,
    LessonScope,
    Markdown,
    Number,
    Written,
    at_key,
)
from muppetnb.lessons.file.values import names_in
from muppetnb.lessons.kinds.usual_mistakes import Misconception as Misconception
from muppetnb.lessons.kinds.usual_mistakes import usual_mistakes, working
from muppetnb.lessons.prose import plain
from muppetnb.lessons.questions import TRY_AGAIN, Mark, SelfCheck
from muppetnb.lessons.registry import register_kind
from muppetnb.lessons.typed_numbers import (
    PLACEHOLDERS,
    STORED,
    NumberKind,
    Terms,
    TypedNumber,
    Unclear,
    check_working,
    read,
    written,
)
from muppetnb.storage import stable_id
from muppetnb.work.work import Work

CUT_OFF = N_("Very nearly. Round your last digit: don't just drop the ones after it. Or give a fraction.")
CLOSE = N_("That is close, but an estimate won't do here. Work it out exactly.")
TOO_ROUGH = N_("That is rounded too roughly to mark. Give another digit, or a fraction.")

Unit = Annotated[str, Written("text", str, lambda written, at: at.scope.text(written))]
"""Translated, but not read as Markdown, which would take the sign from "> x"."""


@dataclass(frozen=True)
class WrongAnswer:
    answer: Annotated[LaterNumber, Key("The wrong answer, written in any way that a right one can be.")]
    reply: Annotated[Markdown, Key("The reply to it.")]


@register_kind("check")
@dataclass(frozen=True, kw_only=True)
class Check(SelfCheck):
    """A question with a number for its answer."""

    answer: Annotated[Number, Key("The right answer.")]
    kind: Annotated[NumberKind, Key("What sort of number the answer is.", usual=True)] = "chance"
    within: Annotated[Number, Key("For an estimate: how far from the answer it may be.")] = 0
    wrong: Annotated[
        Mapping[str, Markdown],
        Key(
            "Each usual wrong answer, with the reply to it.",
            usual=True,
            columns=(N_("Wrong answer"), N_("Reply")),
            is_by_number=True,
        ),
    ] = field(default_factory=dict)
    unit: Annotated[Unit, Key('What may stand beside the number, such as "g" or "X ≥".')] = ""
    allow_working: Annotated[bool, Key("Accept working with no result, such as 10C2.")] = False
    wrong_events: Annotated[
        Sequence[WrongAnswer], Key("Wrong answers that are the chances of events.", name="mistake")
    ] = ()
    misconceptions: Sequence[Misconception] = ()
    story: str = ""
    """What is shown above it in practice, which may name the answer's unit."""

    is_tall = False
    takes_number = True

    def prepared(self, scope: LessonScope) -> Self:
        check = replace(self, within=abs(float(self.within)))
        with at_key("answer"):
            check._check_answer()
        listed: list[tuple[KeyPath, Any, str]] = [
            (("wrong", text), text, reply) for text, reply in self.wrong.items()
        ]
        listed += [(("mistake", at), each.answer, each.reply) for at, each in enumerate(self.wrong_events)]
        for path, value, reply in listed:
            try:
                with at_key(*path):
                    check = check._with_misconception(value, reply, scope)
            except KeyFault:
                if not scope.is_lenient:
                    raise
        if isinstance(answer := self.written["answer"], dict):
            return check._with_what_follows(scope.asked_event(answer))
        if not self.within and (meant := _rounded_from(str(answer))):
            cause = tr(
                'Do you mean {meant}? As it stands, that is marked wrong. Write "{meant}", or if it is '
                'exactly {answer}, write "{exact}".',
                meant=meant,
                answer=str(answer),
                exact=self._exact,
            )
            scope.doubts.append(("answer", cause))
        return check

    def _with_misconception(self, value: Any, reply: str, scope: LessonScope) -> Self:
        known = Misconception(_exactly(scope.number(value)), reply)
        if isinstance(value, dict):
            known = known._replace(id=stable_id(str(value)), name=plain(reply))
        elif scope.values.used and names_in(str(value)):
            known = known._replace(id=value, name=value.replace("@", ""))
        check = replace(self, misconceptions=(*self.misconceptions, known))
        check._check_misconception(str(known.value if isinstance(value, dict) else value), known)
        return check

    def _with_what_follows(self, asked: AskedEvent) -> Self:
        """The author's own mistakes and working come first."""
        usual = [
            each
            for each in usual_mistakes(asked)
            if each.value not in self._mistaken_values and abs(each.value - self._exact) > self.within
        ]
        return replace(
            self, misconceptions=(*self.misconceptions, *usual), worked=self.worked or working(asked)
        )

    def mistake_name(self, id: str) -> str:
        return next((known.name for known in self.misconceptions if known.id == id), "")

    def _check_answer(self) -> None:
        if self.kind == "chance" and not 0 <= self.answer <= 1:
            raise Refusal(tr('A chance runs from 0 to 1. For any other number, set its kind to "number".'))
        if self.kind == "count" and (self.answer < 0 or self._exact.denominator > 1):
            raise Refusal(tr('A count is a whole number from 0 up. For any other, set its kind to "number".'))

    def _check_misconception(self, value: str, known: Misconception) -> None:
        if not known.reply:
            raise Refusal(tr("The reply to {value} is empty.", value=value))
        digits = (
            re.fullmatch(r"(-?[0-9]*\.?[0-9]+) ?(%?)", value.strip()) if re.search("[.%]", value) else None
        )
        as_typed = read(digits[1], "number").times(Fraction(1, 100) if digits[2] else 1) if digits else None
        rounds = as_typed and as_typed.is_precise and as_typed.rounds(self._exact)
        if rounds or abs(known.value - self._exact) <= self.within:
            message = N_("{value} is listed as wrong, but is right: the answer is {solution}.")
            raise Refusal(tr(message, value=value, solution=self.solution))
        if self._mistaken_values.count(Fraction(known.value)) > 1:
            raise Refusal(tr("{value} is listed twice, in different forms.", value=value))

    @property
    def solution(self) -> str:
        return written(self.answer, self.kind)

    @property
    def exact_answer(self) -> Fraction | float:
        return self.answer

    @property
    def placeholder(self) -> str:
        return tr(PLACEHOLDERS[self.kind])

    def wrong_answers(self) -> list[tuple[str, str]]:
        return [(written(Fraction(known.value), self.kind), known.reply) for known in self.misconceptions]

    def mark(self, typed: str) -> Mark:
        figure = self._read(typed, self._terms)
        check_working(typed, self.kind, figure)
        if (mark := self.mark_figure(figure)).right:
            self.check_rounding(figure)
        return mark

    def check_rounding(self, figure: TypedNumber) -> None:
        """Turn away a round number that is only near: 10 for 9.6, 100 for 104, or 100% for 0.999."""
        answer = self._exact
        has_one_figure = abs(answer) < 10 * figure.last_place and not figure.with_a_zero.rounds(answer)
        is_certain = self.kind == "chance" and figure.value == 1
        is_whole = answer.denominator == 1 and abs(answer) < 1000  # tests ask for three figures
        if abs(figure.value - answer) > self.within and (has_one_figure or is_certain or is_whole):
            raise Unclear(tr(TOO_ROUGH))

    def check_legible(self, typed: str) -> None:
        check_working(typed, self.kind, read(typed, self.kind, (), self._terms))

    def mark_stored(self, stored: str, work: Work | None = None) -> Mark:
        return self.mark_figure(self._read(stored, STORED))

    def mark_figure(self, figure: TypedNumber) -> Mark:
        """Right is the answer, or the answer rounded to two figures or more that fits no misconception."""
        answer = self._exact
        near = (figure.is_precise and figure.rounds(answer)) or abs(figure.value - answer) <= self.within
        if figure.value == answer or (near and not any(map(figure.fits, self._mistaken_values))):
            return Mark(True, self.worked)
        with_a_zero = figure.with_a_zero
        if (
            with_a_zero.is_precise
            and with_a_zero.rounds(answer)
            and not any(map(figure.rounds, self._mistaken_values))
        ):
            return Mark(True, self.worked)
        if known := self._misconception(figure):
            return Mark(False, known.reply, known.id or str(known.value))
        if near or (figure.value and figure.rounds(answer)):
            raise Unclear(tr(TOO_ROUGH))
        if figure.is_precise and figure.cuts_off(answer):
            return Mark(False, tr(CUT_OFF), "cut-off")
        if abs(figure.value - answer) <= abs(answer) / 25:
            return Mark(False, tr(CLOSE), "estimated")
        return Mark(False, tr(TRY_AGAIN))

    def shown(self, typed: str) -> str:
        known = self._misconception(figure := self._read(typed, STORED))
        return written(Fraction(known.value) if known else figure.value, self.kind)

    @property
    def _terms(self) -> Terms:
        return Terms(f"{self.story} {self.prompt}", self.unit, self.allow_working)

    @property
    def _exact(self) -> Fraction:
        return _exactly(self.answer)

    @property
    def _mistaken_values(self) -> list[Fraction]:
        return [Fraction(known.value) for known in self.misconceptions]

    def _read(self, typed: str, terms: Terms) -> TypedNumber:
        return read(typed, self.kind, [*self._mistaken_values, self._exact], terms)

    def _misconception(self, figure: TypedNumber) -> Misconception | None:
        """The nearest that explains this figure. One that it only rounds must beat the answer to it."""
        misconceptions = [known for known in self.misconceptions if figure.points_to(Fraction(known.value))]
        known = min(misconceptions, key=lambda known: abs(figure.value - known.value), default=None)
        return known if known and (figure.value == known.value or not figure.rounds(self._exact)) else None


def _rounded_from(written: str) -> Fraction | None:
    """The simple fraction that a decimal such as 0.333 or 16.7% is probably short for."""
    if not (found := re.fullmatch(r"(-?[0-9]{0,9}\.?([0-9]{1,20})) ?(%?)", written.strip())) or not found[2]:
        return None
    digits = found[1].partition(".")[2]
    places, value = len(digits) + 2 * len(found[3]), Fraction(found[1]) / (100 if found[3] else 1)
    for bottom in (3, 6) if places == 2 else range(3, 13 if places == 3 else 37) if places > 2 else ():
        near = Fraction(round(value * bottom), bottom)
        is_cut_off = 0 < abs(near) - abs(value) < Fraction(1, 10**places) and near.denominator == 3
        if 10**20 % near.denominator and (round(near, places) == value or is_cut_off):
            return near
    return None


def _exactly(number: Fraction | float) -> Fraction:
    return as_fraction(number) or Fraction(0)
