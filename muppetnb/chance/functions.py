"""A user's function as the lab calls it: with the meaning it had at first, and with no dice of its own."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Hashable, Iterable
from contextvars import ContextVar
from dataclasses import dataclass, field
from fractions import Fraction
from types import CellType, FunctionType, MethodType
from typing import Any

from muppetnb.chance.comparisons import STAND_INS, Compared, comparisons
from muppetnb.chance.decimals import PLAIN, TypedDecimal, settled
from muppetnb.chance.outcomes import apply, blame
from muppetnb.chance.snapshots import OWN_DICE, Snapshot, home_of, put_back, standing_in
from muppetnb.errors import Refusal

_SLOW_SECONDS = 0.02
_CLOSELY = 64  # calls at first, and then one in so many, are made twice
_MOST_STAGES = 20_000
_VALUES: frozenset[type] = frozenset({int, str, bool, type(None), Fraction, TypedDecimal, range})


@dataclass
class _Family:
    """What a function shares with those that it makes, such as the lambdas inside a `then`."""

    calls: int = 0
    late: list[Callable[[], bool]] = field(default_factory=list)
    stages: dict[Hashable, Any] = field(default_factory=dict)


_RUNNING: ContextVar[Rule | None] = ContextVar("running", default=None)


class Rule:
    """Generators that it is seen to hold are refused outright. Any other shows when it is asked twice."""

    ready: frozenset[type] = PLAIN  # the types of result that need no `finish`
    makes_stages = False

    def __init__(self, function: Callable[[Any], Any]) -> None:
        parent = _RUNNING.get()
        self.__name__ = getattr(function, "__name__", "<lambda>")
        self._original = function
        self._family: _Family = parent._family if parent else _Family()
        self._snapshot: Snapshot = Snapshot(parent._snapshot.pins if parent else {}, home_of(function))
        # One that is made inside another sees only some of the cases that it was written for.
        self.may_be_mistyped = not parent and bool(home_of(function))
        snapshot = self._snapshot
        self.function = (
            snapshot.function(function) if type(function) is FunctionType else snapshot.of(function)
        )
        if isinstance(function, MethodType):
            snapshot.words.update(word for word in _constants(function) if isinstance(word, str))
        self._family.late.extend(snapshot.late)
        self._unchecked = 0  # calls that can go straight through
        self._shares = not parent or len(snapshot.pins) == len(parent._snapshot.pins)
        self._names: set[str] = snapshot.names | (parent._names if parent else set())

    @property
    def words(self) -> set[str]:
        """The strings that it is written with."""
        return self._snapshot.words

    def comparisons(self, outcomes: Iterable[Any]) -> Iterable[Compared]:
        """What it compares these outcomes, and their parts, with. One with words is watched further."""
        running, replaced = _RUNNING.set(self), put_back(self._snapshot.pins)
        try:
            with standing_in(self.function, STAND_INS):
                return comparisons(self.function, outcomes, follows=bool(self.words))
        finally:
            _RUNNING.reset(running)
            put_back(replaced)

    def mentions(self, name: str) -> bool:
        return name in self._names

    def finish(self, result: Any) -> Any:
        return settled(result)

    def __call__(self, outcome: Any) -> Any:
        if self._unchecked:
            self._unchecked -= 1
            try:
                result = self.function(outcome)
            except Exception as error:
                blame(error, outcome)
                raise
        else:
            result = self._carefully(outcome)
        return result if type(result) in self.ready else self.finish(result)

    def _carefully(self, outcome: Any) -> Any:
        family, pins = self._family, self._snapshot.pins
        if family.late:  # such as its own name, in `again = die.then(lambda face: again ...)`
            waiting, family.late = family.late, []
            family.late += [fill for fill in waiting if not fill()]
        running, replaced = _RUNNING.set(self), pins and put_back(pins)
        try:
            result = apply(self.function, outcome)
            family.calls += 1
            quick = family.calls >= _CLOSELY and not (self.makes_stages or pins or family.late)
            if quick or family.calls < _CLOSELY or family.calls % _CLOSELY == 0:
                self._ask_again(outcome, result, 12 if family.calls <= 2 else 1)
            self._unchecked = 2 * _CLOSELY if quick else 0
            return result
        finally:
            _RUNNING.reset(running)
            if replaced:
                put_back(replaced)

    def _ask_again(self, outcome: Any, result: Any, times: int) -> None:
        gist, enough = _gist(result), time.process_time() + _SLOW_SECONDS
        for _ in range(times):
            if _gist(apply(self.function, outcome)) != gist:
                self._family.calls = 0
                raise Refusal(OWN_DICE)
            if time.process_time() > enough:
                break

    def stage(self, before: Any, make: Callable[[], Any]) -> Any:
        """`make()`, or the stage made earlier from the same function, values and stage before.

        A `then` that calls itself so becomes a loop, and one that meets a case twice works it out once.
        """
        if not self._shares:
            return make()
        stages = self._family.stages
        if len(stages) > _MOST_STAGES:
            stages.clear()
        key = before.likeness, likeness(self.function)
        if key not in stages:
            stages[key] = make()
        return stages[key]

    @property
    def held(self) -> list[Any]:
        """The values of the local variables that it reads from the function around it."""
        cells = getattr(self.function, "__closure__", None) or ()
        return [] if CellType() in cells else [cell.cell_contents for cell in cells]

    def holding(self, place: int, value: Any) -> Rule:
        """The same rule, with another value for one of those."""
        old, rule = self.function, object.__new__(type(self))
        cells = tuple(CellType(value) if i == place else cell for i, cell in enumerate(old.__closure__ or ()))
        new = FunctionType(old.__code__, old.__globals__, old.__name__, old.__defaults__, cells)
        new.__kwdefaults__ = old.__kwdefaults__
        vars(rule).update(vars(self), function=new)
        return rule

    def __deepcopy__(self, memo: dict[int, Any]) -> Rule:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        original = self._original
        module = sys.modules.get(getattr(original, "__module__", None) or "")
        if type(original) is FunctionType and getattr(module, original.__qualname__, None) is original:
            # Pickle stores such a function by its name, so the values that it reads go beside it.
            read = self.function.__globals__
            data = {} if read is original.__globals__ else {n: v for n, v in read.items() if _is_data(n, v)}
            return _unpickled, (type(self), original, data)
        return type(self), (self.function,)


def _is_data(name: str, value: Any) -> bool:
    return not name.startswith("__") and (
        type(value) in _VALUES or isinstance(value, list | dict | set | tuple)
    )


def _unpickled(kind: type[Rule], function: Callable[[Any], Any], data: dict[str, Any]) -> Rule:
    rule = kind(function)
    rule.function.__globals__.update(data)
    return rule


def _constants(method: MethodType) -> tuple[Any, ...]:
    return method.__func__.__code__.co_consts if isinstance(method.__func__, FunctionType) else ()


def _gist(value: Any) -> Any:
    """As much of a result as must be the same every time."""
    kind = type(value)
    if kind in _VALUES:
        return value
    if issubclass(kind, tuple | list):
        return tuple(map(_gist, value))
    if issubclass(kind, frozenset | set):
        return frozenset(map(_gist, value))
    if stage := getattr(value, "_process", None):
        for _ in range(10):
            stage = stage.before or stage
        return _gist(list(getattr(stage, "weights", {}).items()))
    return repr(value) if hasattr(kind, "is_integer") or hasattr(kind, "__dataclass_fields__") else kind


class _Itself:
    """A key that is equal only for the very same object."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Itself) and self.value is other.value

    def __hash__(self) -> int:
        return id(self.value)


def likeness(value: Any, inside: tuple[int, ...] = ()) -> Any:
    """A key that two values share only if they behave alike."""
    kind = type(value)
    if kind in _VALUES:
        return kind, value
    if id(value) in inside:
        return inside.index(id(value))
    inside = (*inside, id(value))
    if kind in (tuple, list) or issubclass(kind, set | frozenset):
        return kind, *(likeness(part, inside) for part in value)
    if kind is dict:
        return kind, likeness(list(value.items()), inside)
    if kind is FunctionType and CellType() not in (cells := value.__closure__ or ()):
        held = [[cell.cell_contents for cell in cells], value.__defaults__, value.__kwdefaults__]
        return _Itself(value.__code__), _Itself(value.__globals__), likeness(held, inside)
    stage = getattr(value, "_process", None)
    return stage.likeness if stage else _Itself(value)
