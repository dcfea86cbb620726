"""What a template makes: one question with its numbers, and whether it is fit to ask."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from fractions import Fraction
from random import Random
from typing import NamedTuple, Self

from muppetnb.lessons.skills import checked_skill
from muppetnb.lessons.typed_numbers import NumberKind, written

LEVELS = {1: "Starter", 2: "Core", 3: "Stretch"}
SMALLEST_CHANCE = Fraction(1, 1000)
LONGEST_FRACTION = 2_000

Value = Fraction | float

_NUMBER = re.compile(r"(\d+(?:/\d+|\.\d+)?)(%?)")


class Illustration(NamedTuple):
    """A picture, which is drawn only when somebody looks at it."""

    description: str
    svg: Callable[[], str]


@dataclass(frozen=True)
class Problem:
    """All its words are plain text."""

    ask: str
    answer: Value
    hint: str
    working: str
    """The worked solution, as far as the last equals sign."""
    wrong: Mapping[Value, str]
    """What each misconception leads to, and the reply."""
    kind: NumberKind = "chance"
    _: KW_ONLY
    within: float = 0
    first_step: str = ""
    """A further hint, with which the worked solution also begins."""
    table: Sequence[Sequence[object]] = ()
    """The first row and the first column are headings."""
    picture: Illustration | None = None

    def showing(self, picture: Illustration) -> Self:
        return replace(self, picture=picture)

    @property
    def solution(self) -> str:
        return self._written(self.answer)

    @property
    def worked(self) -> str:
        joint = " " if self.solution.startswith("≈") else " = "
        return f"{self.first_step} {self.working}{joint}{self.solution}.".strip()

    @property
    def mistakes(self) -> dict[Value, str]:
        """Those that a pupil could give as her answer."""
        whole = self.kind == "count"
        return {value: reply for value, reply in self.wrong.items() if not whole or value == int(value) >= 0}

    @property
    def usual_mistakes(self) -> list[tuple[str, str]]:
        """The first few, written out for a key."""
        return [(self._written(value), reply) for value, reply in self.mistakes.items()][:3]

    @property
    def is_fit(self) -> bool:
        """It can't be got right by a stock guess, by copying a number, or by a known mistake."""
        answer = self.answer
        if answer in (0, 1) or not self.mistakes:
            return False
        if self.kind == "chance" and (answer == 0.5 or not SMALLEST_CHANCE < answer < 0.99):
            return False
        if self.kind == "count" and answer != int(answer):
            return False
        if any(map(self._could_pass, self.mistakes)):
            return False
        shown = f"{self.ask} {[str(cell) for row in self.table for cell in row]}"
        shown += self.picture.description if self.picture else ""
        stated = {Fraction(digits) / (100 if sign else 1) for digits, sign in set(_NUMBER.findall(shown))}
        return not any(map(self._is_answer, stated))

    def _written(self, value: Value) -> str:
        """Without a fraction that nobody would write."""
        exact = Fraction(value)
        return written(float(value) if exact.denominator > LONGEST_FRACTION else exact, self.kind).replace(
            "-", "−"
        )

    def _is_answer(self, number: Fraction) -> bool:
        """Exactly, or as far as two significant figures or the question's leeway go."""
        leeway = 0 if self.kind == "count" else max(self.within, _second_digit(float(self.answer)) / 2)
        return abs(float(number) - abs(float(self.answer))) <= leeway + 1e-12

    def _could_pass(self, mistake: Value) -> bool:
        """Rounded or cut off at two significant figures, it might be taken for the answer."""
        if self.kind == "count":
            return mistake == self.answer
        digit = _second_digit(max(abs(float(mistake)), abs(float(self.answer))))
        return abs(float(mistake - self.answer)) <= 1.5 * digit + self.within + 1e-12


def _second_digit(number: float) -> float:
    return 10.0 ** (math.floor(math.log10(abs(number))) - 1)


Template = Callable[[Random], Problem | None]
"""It returns None if the numbers that it drew make no sense."""

TEMPLATES: dict[tuple[str, int], list[Template]] = {}


def asks(skill: str, level: int) -> Callable[[Template], Template]:
    """Enter a template for a skill and a level."""

    def enter(template: Template) -> Template:
        TEMPLATES.setdefault((checked_skill(skill), level), []).append(template)
        return template

    return enter
