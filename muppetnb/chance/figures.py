"""Numbers on their way in (0.1 means 1/10) and on their way out (2/5 = 40%)."""

import math
from decimal import Context, Decimal
from fractions import Fraction
from typing import Any

import numpy as np

_SHORT = 10**9  # a longer fraction tells a reader nothing
_PRINTABLE_BITS = 10_000  # Python refuses to print whole numbers much longer than this


def as_fraction(value: Any) -> Fraction | None:
    """The number that whoever typed `value` meant, or None if it is no finite number."""
    if isinstance(value, int | np.integer | np.bool_):
        return Fraction(int(value))
    if isinstance(value, Fraction):
        return value
    if not isinstance(value, float | np.floating | Decimal) or not math.isfinite(value):
        return None
    typed = Decimal(str(value))
    simple = Fraction(typed).limit_denominator(1_000_000)
    came_from_a_sum = len(typed.as_tuple().digits) > 14 and math.isclose(simple, typed, rel_tol=1e-13)
    return simple if came_from_a_sum else Fraction(typed)


def is_short(value: Fraction | float) -> bool:
    """Whether `value` is a fraction worth writing out."""
    return not isinstance(value, float) and max(abs(value.numerator), value.denominator) < _SHORT


def decimal_text(value: Fraction | float, digits: int = 4) -> str:
    """`value` to so many significant digits, however huge or tiny; whole parts are never rounded away."""
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    top, bottom = value.as_integer_ratio()
    if 10 ** (digits - 1) * bottom <= abs(top) < 10**15 * bottom:
        return f"{round(Fraction(top, bottom)):,}"
    rounded = Context(prec=digits).divide(Decimal(top), Decimal(bottom)).normalize()
    return f"{rounded:f}" if -7 < rounded.adjusted() < 15 else f"{rounded:e}"


def percent(chance: Fraction | float) -> str:
    """40%, 16.7% or 0.0123%. Only the impossible is 0%, and only the certain 100%."""
    text = decimal_text(chance * 100, 3)
    return "over 99.9%" if text == "100" and chance < 1 else f"{text}%"


def fraction_text(value: Fraction | float) -> str:
    """2/5, or a decimal where the fraction is too long to read."""
    return str(value) if is_short(value) else f"≈ {decimal_text(value)}"


def chance_text(chance: Fraction | float) -> str:
    """2/5 = 40%, 1/6 ≈ 16.7%, or just ≈ 2.57% where the fraction is too long to read."""
    rounded = percent(chance)
    if not is_short(chance):
        return rounded if rounded.startswith("over") else f"≈ {rounded}"
    if rounded.startswith("over"):
        return f"{chance}, {rounded}"
    return f"{chance} {'=' if Fraction(rounded[:-1]) == chance * 100 else '≈'} {rounded}"


def number_text(value: Fraction | float) -> str:
    """3, 5/2 = 2.5 or 10/3 ≈ 3.333."""
    if not is_short(value) or value == int(value):
        return fraction_text(value)
    rounded = decimal_text(value)
    return f"{value} {'=' if Fraction(rounded.replace(',', '')) == value else '≈'} {rounded}"


class Exact(Fraction):
    """A Fraction that a notebook also shows as a decimal."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"Fraction({self.numerator}, {self.denominator})" if self._prints else f"<Fraction {self}>"

    def __str__(self) -> str:
        return super().__str__() if self._prints else fraction_text(self)

    def __format__(self, spec: str, /) -> str:
        """As in f"{chance:.1%}", which Python 3.11 refuses for a plain Fraction."""
        return format(float(self) if spec.endswith(tuple("eEfFgG%")) else str(self), spec)

    @property
    def _prints(self) -> bool:
        return max(abs(self.numerator), self.denominator).bit_length() < _PRINTABLE_BITS

    def _repr_html_(self) -> str:
        return self._text() + ("" if is_short(self) else " (an exact fraction, too long to show)")

    def _text(self) -> str:
        return number_text(self)


class Probability(Exact):
    """A Fraction that a notebook also shows as a percentage."""

    __slots__ = ()

    def _text(self) -> str:
        return chance_text(self)


class Rounded(float):
    """A float that says so, where a Fraction might have been expected."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return f"≈ {decimal_text(self, 7)} (worked out in decimals, not as an exact fraction)"
