"""Seeing what a function compares an outcome with, by handing it look-alikes that take notes."""

import contextlib
import enum
import functools
import sys
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any, NamedTuple

from muppetnb.chance.decimals import TypedDecimal, settled
from muppetnb.chance.outcomes import pieces

Place = tuple[tuple[int, int] | str, ...]
"""The way to a part of an outcome. Each step is a tuple's length and an index, or a property's name."""

_SIMPLE = (str, int, Fraction, TypedDecimal)
_JUDGED = (str, int, float, Fraction, tuple, list, set, frozenset, dict, enum.Enum)  # others may define ==


class Compared(NamedTuple):
    """One `==`, `in` or the like in a function: a value, and the parts that it was held against."""

    value: Any
    places: dict[Place, None]


class Watched:
    """Behaves as `plain` does."""

    plain: Any
    place: Place
    notes: dict[Any, Compared]

    def __eq__(self, other: object) -> bool:
        return self._compare(other)

    def __ne__(self, other: object) -> bool:
        return not self._compare(other)

    def __hash__(self) -> int:
        return hash(self.plain)

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return settled, (self.plain,)  # a function's cache may have kept it

    def _compare(self, other: Any) -> bool:
        if isinstance(other, _JUDGED) and not any(isinstance(piece, Watched) for piece in pieces([other])):
            caller = sys._getframe(2)
            while caller.f_back and caller.f_code.co_name == "__contains__":
                caller = caller.f_back
            key = caller.f_code, caller.f_lasti, repr(other)
            self.notes.setdefault(key, Compared(other, {})).places[self.place] = None
        return bool(self.plain == getattr(other, "plain", other))

    def _property(self, name: str) -> Any:
        return _watched(getattr(self.plain, name), (*self.place, name), self.notes)


@functools.lru_cache(maxsize=64)
def _look_alike(kind: type) -> type:
    """A tuple's properties, such as a card's colour, are parts of it too."""
    names = [name for name, member in vars(kind).items() if isinstance(member, property)]
    parts = {name: property(functools.partial(Watched._property, name=name)) for name in names}
    return type(kind.__name__, (Watched, kind), parts if issubclass(kind, tuple) else {})


def _watched(value: Any, place: Place, notes: dict[Any, Compared]) -> Any:
    made: Any
    kind: type = type(value)
    if isinstance(value, tuple):
        parts = [_watched(part, (*place, (len(value), at)), notes) for at, part in enumerate(value)]
        made = tuple.__new__(_look_alike(kind), parts)
    elif kind in _SIMPLE:
        made = _look_alike(kind)(value)
    else:
        return value
    made.plain, made.place, made.notes = value, place, notes
    return made


def comparisons(function: Callable[[Any], Any], outcomes: Iterable[Any]) -> Iterable[Compared]:
    """Those that the function makes when it is given these outcomes."""
    notes: dict[Any, Compared] = {}
    for outcome in outcomes:
        with contextlib.suppress(Exception):  # if the fault is its own, the real outcome will meet it too
            function(_watched(outcome, (), notes))
    return notes.values()
