"""Seeing what a function compares an outcome with, by handing it look-alikes that take notes."""

import enum
import functools
import itertools
import sys
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any, NamedTuple

from muppetnb.chance.decimals import TypedDecimal, settled
from muppetnb.chance.outcomes import label, pieces
from muppetnb.errors import Refusal


class Derived(NamedTuple):
    """What a method makes of a part, such as a word in capitals or the sum of two numbers."""

    method: str
    cut: tuple[Any, ...] = ()
    """The start, stop and step of a slice."""

    def of(self, parts: Iterable[Any]) -> set[Any]:
        if self.method in _ARITHMETIC:
            return {0}  # which stands for any number
        arguments = [slice(*self.cut)] if self.cut else []
        return {getattr(part, self.method)(*arguments) for part in parts}


Place = tuple[Derived | tuple[int, int] | str, ...]
"""The way to a part of an outcome. A plain step is a tuple's length and an index, or a property's name."""

_RESPELLINGS = ("upper", "lower", "title", "capitalize", "casefold", "strip")
_ARITHMETIC = ("__add__", "__radd__", "__sub__", "__rsub__", "__mul__", "__rmul__", "__mod__", "__floordiv__")
_SIMPLE = (str, int, Fraction, TypedDecimal)
# Others may define ==.
_JUDGED = (str, int, float, Fraction, tuple, list, set, frozenset, dict, range, enum.Enum)
_NOTHING_YET = ("", ())  # as a loop starts with, in `last = ""`


class Compared(NamedTuple):
    """One `==`, `in` or the like in a function: a value, and the parts that it was held against."""

    value: Any
    places: dict[Place, None]


class Watched:
    """Behaves as `plain` does."""

    plain: Any
    place: Place
    notes: dict[Any, Compared]
    follows: bool
    """Whether what is `Derived` from it is watched too."""

    def __eq__(self, other: object) -> bool:
        return self._compare(other)

    def __ne__(self, other: object) -> bool:
        return not self._compare(other)

    def __hash__(self) -> int:
        return hash(self.plain)

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return settled, (self.plain,)  # a function's cache may have kept it

    def _compare(self, other: Any) -> bool:
        is_judged = isinstance(other, _JUDGED) and other not in _NOTHING_YET
        if is_judged and not any(isinstance(piece, Watched) for piece in pieces([other])):
            caller = sys._getframe(2)
            while caller.f_back and caller.f_code.co_name == "__contains__":
                caller = caller.f_back
            key = caller.f_code, caller.f_lasti, repr(other)
            self.notes.setdefault(key, Compared(other, {})).places[self.place] = None
        return bool(self.plain == getattr(other, "plain", other))

    def _property(self, name: str) -> Any:
        return _watched(getattr(self.plain, name), (*self.place, name), self.notes, self.follows)

    def _derived(self, *arguments: Any, name: str) -> Any:
        result = getattr(super(), name)(*arguments)
        if name == "__getitem__":
            if not isinstance(cut := arguments[0], slice):
                return result
            step, result = Derived(name, (cut.start, cut.stop, cut.step)), self.plain[cut]
        elif name in _RESPELLINGS and arguments:
            return result
        elif name in _ARITHMETIC:
            return _watched(result, (Derived(name),), self.notes, True)
        else:
            step = Derived(name)
        return _watched(result, (*self.place, step), self.notes, True)


@functools.lru_cache(maxsize=64)
def _look_alike(kind: type, follows: bool) -> type:
    """A tuple's properties, such as a card's colour, are parts of it too."""
    is_tuple = issubclass(kind, tuple)
    names = [name for name, member in vars(kind).items() if is_tuple and isinstance(member, property)]
    members: dict[str, Any] = {"follows": follows}
    members |= {name: property(functools.partial(Watched._property, name=name)) for name in names}
    if follows:
        methods = {tuple: ("__getitem__",), str: _RESPELLINGS, int: _ARITHMETIC}.get(kind, ())
        members |= {name: functools.partialmethod(Watched._derived, name=name) for name in methods}
    return type(kind.__name__, (Watched, kind), members)


def _watched(value: Any, place: Place, notes: dict[Any, Compared], follows: bool) -> Any:
    made: Any
    kind: type = type(value)
    if isinstance(value, tuple):
        parts = [_watched(part, (*place, (len(value), at)), notes, follows) for at, part in enumerate(value)]
        made = tuple.__new__(_look_alike(kind, follows), parts)
    elif kind in _SIMPLE:
        made = _look_alike(kind, follows)(value)
    else:
        return value
    made.plain, made.place, made.notes = value, place, notes
    return made


class _NeverEqual(Refusal):
    """Unlike the function's other faults, the real outcome would not meet it."""


class _Gathered:
    """What `list`, `sorted` or `set` makes while a function is watched."""

    alike: tuple[type, ...]
    advice: str

    def __eq__(self, other: object) -> bool:
        if isinstance(other, _JUDGED) and other and not isinstance(other, self.alike):
            raise _NeverEqual(
                f"This function compares a {self.alike[0].__name__} with {label(other, quoted=True)}, "
                f"which it can never be. {self.advice}"
            )
        return super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other


class _List(_Gathered, list[Any]):
    alike, advice = (list,), "Write a list in square brackets, or put tuple(...) round this one."


class _Set(_Gathered, set[Any]):
    alike, advice = (set, frozenset), "Write a set in curly brackets, or put len(...) round this one."

    def __eq__(self, other: Any) -> bool:
        """Python compares members only where their hashes agree, so a misspelt one would go unseen."""
        if isinstance(other, self.alike):
            for part, member in itertools.product(self, other):
                if isinstance(part, Watched):
                    part._compare(member)
        return super().__eq__(other)


class _Sorted(_List):
    def __eq__(self, other: Any) -> bool:
        is_typed = type(other) is list and {*map(type, other)} == {str}  # words of the outcome are Watched
        if is_typed and other != sorted(other) and any(isinstance(part, Watched) for part in self):
            raise _NeverEqual(f"sorted(...) puts words in alphabetical order, so write {sorted(other)!r}.")
        return super().__eq__(other)


def _sorted(parts: Iterable[Any], **how: Any) -> list[Any]:
    return (_List if how else _Sorted)(sorted(parts, **how))


STAND_INS = {"list": _List, "set": _Set, "sorted": _sorted}
"""For Python's own, in a function that is being watched."""


def comparisons(function: Callable[[Any], Any], outcomes: Iterable[Any], follows: bool) -> Iterable[Compared]:
    """Those that the function makes when it is given these outcomes."""
    notes: dict[Any, Compared] = {}
    for outcome in outcomes:
        try:
            function(_watched(outcome, (), notes, follows))
        except _NeverEqual as slip:
            raise Refusal(*slip.args) from None
        except Exception:  # if the fault is its own, the real outcome will meet it too
            continue
    return notes.values()
