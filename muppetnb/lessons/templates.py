"""Templates of practice questions: how one draws its numbers, and the problem that it makes of them."""

import math
import re
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from random import Random
from typing import Any, NamedTuple, TypeVar

from muppetnb.language import N_, tr
from muppetnb.lessons.questions import SelfCheck
from muppetnb.lessons.skills import checked_skill
from muppetnb.lessons.typed_numbers import NumberKind, written
from muppetnb.text import listed

LEVELS = {1: N_("Starter"), 2: N_("Core"), 3: N_("Stretch")}
SMALLEST_CHANCE = Fraction(1, 1000)
LONGEST_FRACTION = 2_000

T = TypeVar("T")
Value = Fraction | float
WrongValue = tuple[str, Value, str]
"""A misconception's id, the answer that it leads to, and the reply."""
FactTable = Sequence[Sequence[object]]
"""Its first row and its first column are headings."""

_NUMBER = re.compile(r"(\d+(?:/\d+|\.\d+)?)(%?)")
_DRAW = re.compile(r"\b(Draw|Sketch) (a|the) ")


class Illustration(NamedTuple):
    """A picture, which is drawn only when somebody looks at it."""

    description: str
    svg: Callable[[], str]


class Draws:
    """The generator that a template draws from. It draws as `Random` does, or replays stored `numbers`.

    An option is stored by its id, never by its place: a number or a name as itself, a function by its name,
    and a tuple by its first item. Numbers that no longer fit the template raise LookupError.
    """

    def __init__(self, source: Random | Iterable[float | str]) -> None:
        self._source = source if isinstance(source, Random) else deque(source)
        self.numbers: list[float | str] = []

    def randint(self, low: int, high: int) -> int:
        return self.choice(range(low, high + 1))

    def randrange(self, start: int, stop: int, step: int) -> int:
        return self.choice(range(start, stop, step))

    def uniform(self, low: float, high: float) -> float:
        if not low <= (drawn := float(self._draw(1, lambda rng: [rng.uniform(low, high)])[0])) <= high:
            raise LookupError(drawn)
        return drawn

    def chance(self, p: float) -> bool:
        return bool(self._draw(1, lambda rng: [int(rng.random() < p)])[0])

    def choice(self, options: Sequence[T]) -> T:
        return self._pick(options, 1, lambda rng: [rng.choice(options)])[0]

    def one_of(self, by_id: Mapping[str, T]) -> T:
        """For options that are words, which need ids of their own."""
        return by_id[self.choice(list(by_id))]

    def choices(self, options: Sequence[T], k: int) -> list[T]:
        return self._pick(options, k, lambda rng: rng.choices(options, k=k))

    def sample(self, options: Sequence[T], k: int) -> list[T]:
        return self._pick(options, k, lambda rng: rng.sample(options, k))

    def tally(self, weights: Sequence[float], trials: int) -> list[int]:
        """How often each outcome comes in so many trials."""
        outcomes = range(len(weights))
        return self._pick(
            range(trials + 1),
            len(weights),
            lambda rng: map(rng.choices(outcomes, weights, k=trials).count, outcomes),
        )

    def until(self, draw: Callable[[], T], will_do: Callable[[T], bool]) -> T:
        """Draw again and again, and keep only the numbers of the draw that will do."""
        start = len(self.numbers)
        while not will_do(drawn := draw()):
            del self.numbers[start:]
        return drawn

    def _pick(self, options: Sequence[T], count: int, fresh: Callable[[Random], Iterable[T]]) -> list[T]:
        by_id = {_id_of(option): option for option in options}
        return [by_id[id] for id in self._draw(count, lambda rng: [*map(_id_of, fresh(rng))])]

    def _draw(self, count: int, fresh: Callable[[Random], list[float | str]]) -> list[float | str]:
        source = self._source
        drawn = fresh(source) if isinstance(source, Random) else [source.popleft() for _ in range(count)]
        self.numbers += drawn
        return drawn


def _id_of(option: Any) -> float | str:
    if isinstance(option, tuple):
        return _id_of(option[0])
    return option if isinstance(option, int) else getattr(option, "__name__", str(option))


class Problem:
    """One question with its numbers, in plain text.

    `working` is the worked solution as far as the last equals sign. `first_step` is a further hint, with
    which the worked solution also begins. A question in parts has a `story`, and parts `before` or `after`
    this one: other problems, or questions of a lesson's kinds, whose keys are filled in later.

    `is_fit` and `needs_a_drawing` read its words, so they are asked only of a problem made in English.
    """

    def __init__(
        self,
        ask: str,
        answer: Value,
        hint: str,
        working: str,
        *wrong: WrongValue,
        kind: NumberKind = "chance",
        within: float = 0,
        first_step: str = "",
        table: FactTable = (),
        picture: Illustration | None = None,
        story: str = "",
        before: Sequence["Problem | SelfCheck"] = (),
        after: Sequence["Problem | SelfCheck"] = (),
    ) -> None:
        self.ask, self.answer, self.kind, self.within = ask, answer, kind, within
        self.hint, self.first_step, self.working = hint, first_step, working
        self.table, self.picture = table, picture
        self.story, self.before, self.after = story, before, after
        self._slips: dict[Value, dict[str, str]] = {}
        for id, value, reply in wrong:
            if kind != "count" or value == int(value) >= 0:
                same = next((each for each in self._slips if math.isclose(each, value)), value)
                self._slips.setdefault(same, {})[id] = reply

    @property
    def parts(self) -> list["Problem | SelfCheck"]:
        return [*self.before, self, *self.after]

    @property
    def mistakes(self) -> dict[Value, tuple[str, str]]:
        """The id and the reply for each wrong answer that a pupil could give."""
        return {value: ("+".join(sorted(each)), _reply_to(each)) for value, each in self._slips.items()}

    @property
    def tells_mistakes_apart(self) -> bool:
        """No two of them lead to one value. Only a stored question is shown without this."""
        return all(len(each) == 1 for each in self._slips.values())

    @property
    def needs_a_drawing(self) -> bool:
        """It asks for a diagram that it doesn't give, or its hint does. On paper that takes room."""
        return bool(_DRAW.search(f"{self.ask} {self.hint}"))

    @property
    def solution(self) -> str:
        return self._written(self.answer)

    @property
    def worked(self) -> str:
        joint = " " if self.solution.startswith("≈") else " = "
        return f"{self.first_step} {self.working}{joint}{self.solution}.".strip()

    @property
    def usual_mistakes(self) -> list[tuple[str, str]]:
        """The first few, written out for a key."""
        return [(self._written(value), reply) for value, (_, reply) in self.mistakes.items()][:3]

    @property
    def is_fit(self) -> bool:
        """It can't be got right by a stock guess, by copying a number, or by a known mistake."""
        answer = self.answer
        if answer in (0, 1) or not self._slips:
            return False
        if self.kind == "chance" and (answer == 0.5 or not SMALLEST_CHANCE < answer < 0.99):
            return False
        if self.kind == "count" and answer != int(answer):
            return False
        if any(map(self._could_pass, self._slips)):
            return False
        shown = f"{self.story} {self.ask} {[str(cell) for row in self.table for cell in row]}"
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


def _reply_to(slips: Mapping[str, str]) -> str:
    if len(slips) == 1:
        return next(iter(slips.values()))
    quotes = [tr("“{words}”", words=reply) for reply in slips.values()]
    either = reduce(lambda most, last: listed([most, last], "or"), quotes)
    return tr("More than one slip gives that answer. See which is yours: {replies}", replies=either)


def _second_digit(number: float) -> float:
    return 10.0 ** (math.floor(math.log10(abs(number))) - 1)


Template = Callable[[Draws], Problem | None]
"""It returns None if the numbers that it drew make no sense. It is run again with them for each language."""

TEMPLATES: dict[tuple[str, int], list[Template]] = {}
EVERYDAY: set[Template] = set()
"""Those that need no knowledge of the games."""


def asks(skill: str, level: int, everyday: bool = False) -> Callable[[Template], Template]:
    """Register a template for a skill and a level. Its name is its id, which is stored with pupils' work."""

    def enter(template: Template) -> Template:
        TEMPLATES.setdefault((checked_skill(skill), level), []).append(template)
        if everyday:
            EVERYDAY.add(template)
        return template

    return enter
