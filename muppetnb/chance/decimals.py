"""Decimal outcomes that mean what was typed: 0.1 + 0.2 is 0.3."""

from __future__ import annotations

import numbers
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from muppetnb.chance.formatting import as_fraction

_MOST_BITS = 2_000  # past this, as after years of compound interest, the float is all that is kept
PLAIN: frozenset[type] = frozenset({int, str, bool, type(None)})


def _arithmetic(operation: Callable[[Any, Any], Any]) -> tuple[Any, Any]:
    def forward(self: TypedDecimal, other: Any) -> Any:
        if (number := _exactly(other)) is None:
            return operation(float(self), other)
        return TypedDecimal(operation(self.exact, number))

    def backward(self: TypedDecimal, other: Any) -> Any:
        if (number := _exactly(other)) is None:
            return operation(other, float(self))
        return TypedDecimal(operation(number, self.exact))

    return forward, backward


def _comparison(operation: Callable[[Any, Any], Any]) -> Any:
    def compare(self: TypedDecimal, other: Any) -> Any:
        if isinstance(other, float):
            return operation(float(self), float(settled(other)))
        return operation(self.exact if isinstance(other, Fraction) else float(self), other)

    return compare


class TypedDecimal(float):
    """A float that knows the fraction it stands for, and does its arithmetic with that.

    >>> settled(0.1) + 0.2
    0.3
    """

    __slots__ = ("exact",)
    exact: Fraction

    def __new__(cls, exact: Fraction | float) -> TypedDecimal:
        self = super().__new__(cls, exact)
        fraction = exact if type(exact) is Fraction else Fraction(exact)
        self.exact = fraction if fraction.denominator.bit_length() < _MOST_BITS else Fraction(float(self))
        return self

    __add__, __radd__ = _arithmetic(operator.add)
    __sub__, __rsub__ = _arithmetic(operator.sub)
    __mul__, __rmul__ = _arithmetic(operator.mul)
    __truediv__, __rtruediv__ = _arithmetic(operator.truediv)
    __floordiv__, __rfloordiv__ = _arithmetic(operator.floordiv)
    __mod__, __rmod__ = _arithmetic(operator.mod)
    __eq__, __ne__ = _comparison(operator.eq), _comparison(operator.ne)
    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)
    __hash__ = float.__hash__

    def __divmod__(self, other: Any) -> tuple[float, float]:
        return self // other, self % other

    def __rdivmod__(self, other: Any) -> tuple[float, float]:
        return other // self, other % self

    def __pow__(self, power: Any, modulus: None = None) -> Any:
        if type(power) is int and abs(power) < _MOST_BITS:
            return TypedDecimal(self.exact**power)
        return settled(float(self) ** power)

    def __neg__(self) -> TypedDecimal:
        return TypedDecimal(-self.exact)

    def __abs__(self) -> TypedDecimal:
        return TypedDecimal(abs(self.exact))

    def __round__(self, digits: Any = None) -> Any:
        return round(self.exact) if digits is None else TypedDecimal(round(self.exact, digits))

    def as_integer_ratio(self) -> tuple[int, int]:
        return self.exact.as_integer_ratio()

    def __reduce__(self) -> tuple[Any, ...]:
        return TypedDecimal, (self.exact,)

    @property
    def numerator(self) -> int:
        return self.exact.numerator

    @property
    def denominator(self) -> int:
        return self.exact.denominator


numbers.Rational.register(TypedDecimal)  # so that a Fraction compares itself with the decimal, not the float


def _exactly(value: Any) -> Fraction | int | None:
    kind = type(value)
    if kind is int:
        return int(value)
    if issubclass(kind, float):
        return getattr(settled(value), "exact", None)
    return as_fraction(value) if issubclass(kind, int | Fraction | np.integer) else None


def settled(outcome: Any) -> Any:
    """The outcome with a TypedDecimal for every float in it. If it has none, it is the very same object."""
    kind = type(outcome)
    if kind in PLAIN or kind is TypedDecimal:
        return outcome
    if issubclass(kind, float | np.floating):
        return _typed(outcome)
    if issubclass(kind, tuple | frozenset) and not PLAIN.issuperset(map(type, outcome)):
        parts = [settled(part) for part in outcome]
        if any(map(operator.is_not, parts, outcome)):
            return getattr(kind, "_make", kind)(parts)
    return outcome


@lru_cache(maxsize=4096, typed=True)
def _typed(value: float) -> float:
    exact = as_fraction(value)
    return value if exact is None else TypedDecimal(exact)


def by_value(outcome: Any) -> Any:
    """A key that is the same for 0.3, Decimal("0.3") and Fraction(3, 10), also inside tuples and sets."""
    if type(outcome) in PLAIN:
        return outcome
    if isinstance(outcome, tuple | frozenset):
        return (tuple if isinstance(outcome, tuple) else frozenset)(map(by_value, outcome))
    number = None if isinstance(outcome, np.bool_) else as_fraction(outcome)
    return outcome if number is None else number
