"""Outcomes are any hashable values. Here they are added up, put in order and named."""

import numbers
import re
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import Any, Generic, TypeVar

import numpy as np

from muppetnb.chance.decimals import TypedDecimal
from muppetnb.errors import Refusal
from muppetnb.language import local_numbers, shown_name
from muppetnb.text import separated

T = TypeVar("T")
U = TypeVar("U")
Weight = TypeVar("Weight", int, float, Fraction)

_DECIMAL = re.compile(r"-?\d+\.\d+(e-?\d+)?")


def apply(function: Callable[[T], U], outcome: T) -> U:
    """Call a user's function; if it fails, say on which outcome."""
    try:
        return function(outcome)
    except Exception as error:
        blame(error, outcome)
        raise


def blame(error: Exception, outcome: Any) -> None:
    name = label(outcome, quoted=True)
    wordy = isinstance(error, TypeError) and isinstance(outcome, str)
    hint = f" It is a word: deal with it first, as in `x != {name} and x > 3`." if wordy else ""
    error.add_note(f"This happened for the outcome {name}.{hint}")


def pieces(outcomes: Iterable[Any]) -> Iterator[Any]:
    """The outcomes, with tuples and sets taken apart."""
    for outcome in outcomes:
        if isinstance(outcome, tuple | frozenset):
            yield from pieces(outcome)
        else:
            yield outcome


def confused(one: Any, other: Any) -> bool:
    """Whether two equal values are equal only because Python takes True for 1 and False for 0."""
    if one is other:
        return False
    if isinstance(one, tuple) and isinstance(other, tuple):
        return any(map(confused, one, other))
    return isinstance(one, bool | np.bool_) != isinstance(other, bool | np.bool_)


class Register(Generic[T]):
    """Numbers the distinct outcomes in the order they are met."""

    def __init__(self) -> None:
        self.outcomes: list[T] = []
        self._numbers: dict[T, int] = {}

    def number(self, outcome: T) -> int:
        try:
            number = self._numbers.setdefault(outcome, len(self.outcomes))
        except TypeError:
            raise Refusal(
                f"{label(outcome)} can't be an outcome, because it can be changed. "
                "Use tuple(...) instead of a list, or frozenset(...) instead of a set."
            ) from None
        if number == len(self.outcomes):
            if outcome != outcome:
                raise Refusal("nan can't be an outcome, because it is not equal to itself. Use a word.")
            if type(outcome) is TypedDecimal:  # 0.3 and 3/10 are one outcome, but have two hashes
                number = self._numbers[outcome] = self._numbers.setdefault(outcome.exact, number)  # type: ignore[attr-defined]
                if number < len(self.outcomes):
                    return number
            self.outcomes.append(outcome)
        elif confused(self.outcomes[number], outcome):
            raise Refusal(
                f"Both {self.outcomes[number]!r} and {outcome!r} are outcomes, but Python can't tell True "
                'from 1 or False from 0. Use words such as "yes" and "no" instead.'
            )
        return number


def added_up(weighted: Iterable[tuple[T, Weight]]) -> dict[T, Weight]:
    """The total weight of each outcome."""
    register: Register[T] = Register()
    totals: dict[int, Weight] = {}
    for outcome, weight in weighted:
        number = register.number(outcome)
        totals[number] = totals.get(number, 0) + weight
    return dict(zip(register.outcomes, totals.values(), strict=True))


def in_order(outcomes: Iterable[T]) -> list[T]:
    """Numbers by size, then words, then tuples, then the rest: any mixture can be put in order."""
    return sorted(outcomes, key=_rank)


def _rank(outcome: Any) -> tuple[int, Any]:
    if isinstance(outcome, numbers.Real):
        return 0, outcome
    if isinstance(outcome, str):
        parts = re.split(r"([0-9]{1,9})", outcome)  # so that "back 10" comes after "back 9"
        return 1, ([int(part) if index % 2 else part for index, part in enumerate(parts)], outcome)
    if isinstance(outcome, tuple):
        return 2, tuple(map(_rank, outcome))
    return 3, label(outcome)


def label(outcome: Any, longest: int = 60, *, quoted: bool = False) -> str:
    """An outcome as one short line of plain text. It is the same in every language, so it can be stored."""
    return _one_line(repr(outcome) if quoted else _words(outcome, str, ", ".join), longest)


class _LabelOfParts(str):
    outcome: Any


def branch_label(outcome: Any) -> str:
    """Its `label`, from which `shown` can still word each part of a tuple or a set."""
    if not isinstance(outcome, tuple | frozenset):
        return label(outcome)
    words = _LabelOfParts(label(outcome))
    words.outcome = outcome
    return words


def labelled(outcome: Any) -> Any:
    """The tuple or set that a `branch_label` stands for. Anything else is itself."""
    return outcome.outcome if isinstance(outcome, _LabelOfParts) else outcome


def shown(outcome: Any, longest: int = 60) -> str:
    """Its label for a reader, with the page's decimal mark and the words of any `naming`."""
    return _one_line(_words(labelled(outcome), _for_a_reader, separated), longest)


def _one_line(text: str, longest: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= longest else text[: longest - 1] + "…"


def _for_a_reader(text: str) -> str:
    return local_numbers(text) if _DECIMAL.fullmatch(text) else shown_name(text)


def _words(outcome: Any, write: Callable[[str], str], join: Callable[[Iterable[str]], str]) -> str:
    if type(outcome) is tuple:
        return f"({join(_words(part, write, join) for part in outcome)})"
    if isinstance(outcome, frozenset):
        return f"{{{join(_words(part, write, join) for part in in_order(outcome))}}}"
    if isinstance(outcome, Fraction) and outcome.denominator.bit_length() > 64:
        return write(f"{float(outcome):.6g}")
    return write(str(outcome))
