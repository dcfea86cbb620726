"""Numbers on their way in (0.1 means 1/10) and on their way out (2/5 = 40%)."""

import math
from decimal import ROUND_HALF_UP, Context, Decimal, localcontext
from fractions import Fraction
from numbers import Rational
from typing import Any

import numpy as np

from muppetnb.language import local_numbers, tr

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
    if isinstance(value, Rational):  # a decimal outcome, which knows its own fraction
        return Fraction(value)
    typed = Decimal(str(value))
    if len(typed.as_tuple().digits) <= 14:
        return Fraction(typed)
    # It came from a sum or a division. A short number so close to it is no coincidence.
    simple = Fraction(typed).limit_denominator(1_000_000)
    short = abs(simple.numerator) * simple.denominator < 10**10
    if float(simple) == value or (short and math.isclose(simple, typed, rel_tol=1e-13)):
        return simple
    tidied = Context(prec=15).normalize(typed)
    return Fraction(tidied if len(tidied.as_tuple().digits) <= 12 and abs(typed) < 10**12 else typed)


def is_short(value: Fraction | float) -> bool:
    """Whether `value` is a fraction worth writing out."""
    return not isinstance(value, float) and max(abs(value.numerator), value.denominator) < _SHORT


def decimal_text(value: Fraction | float, digits: int = 4) -> str:
    """`value` to so many significant digits, however huge or tiny; whole parts are never rounded away."""
    return local_numbers(plain_decimal(value, digits))


def plain_decimal(value: Fraction | float, digits: int = 4) -> str:
    """`decimal_text` as English writes it, for text that is read again or stored."""
    number = as_fraction(value)
    if number is None:
        return str(value)
    top, bottom = number.as_integer_ratio()
    if 10 ** (digits - 1) * bottom <= abs(top) < 10**15 * bottom:
        return f"{'-' * (top < 0)}{(2 * abs(top) + bottom) // (2 * bottom):,}"
    rounded = Context(digits, ROUND_HALF_UP).divide(Decimal(top), Decimal(bottom)).normalize()
    return f"{rounded:f}" if -7 < rounded.adjusted() < 15 else f"{rounded:e}"


def percent(chance: Fraction | float, digits: int = 3) -> str:
    """40%, 16.7% or 0.0123%, halves rounded up. Only the impossible is 0%, and only the certain 100%."""
    if _nearly_certain(chance, digits):
        return tr("over {share}", share=local_numbers(f"99.{'9' * (digits - 2)}%"))
    return f"{local_numbers(_hundredths(chance, digits))}%"


def _hundredths(chance: Fraction | float, digits: int = 3) -> str:
    return plain_decimal((as_fraction(chance) or chance) * 100, digits)


def _nearly_certain(chance: Fraction | float, digits: int = 3) -> bool:
    return 0.9 < chance < 1 and _hundredths(chance, digits) == "100"


def interval_text(low: Fraction | float, high: Fraction | float) -> str:
    """31.3% to 48.1%."""
    start, end = interval_ends(low, high)
    return tr("{low} to {high}", low=start, high=end)


def interval_ends(low: Fraction | float, high: Fraction | float) -> tuple[str, str]:
    """As percentages, with as many digits as it takes to tell the ends apart."""
    digits = 3
    while low != high and digits < 17 and _read_alike(low, high, digits):
        digits += 1
    return percent(low, digits), percent(high, digits)


def _read_alike(low: Fraction | float, high: Fraction | float, digits: int) -> bool:
    top = 1 - Fraction(1, 10**digits) if _nearly_certain(high, digits) else high
    return _nearly_certain(low, digits) or _hundredths(low, digits) == _hundredths(top, digits)


def fraction_text(value: Fraction | float) -> str:
    """2/5, or a decimal where the fraction is too long to read."""
    return str(value) if is_short(value) else f"≈ {decimal_text(value)}"


def is_only_approximated(chance: Fraction | float) -> bool:
    """Whether `chance_text` begins with its own sign, so that no equals sign goes before it."""
    return not is_short(chance) and not _nearly_certain(chance)


def chance_text(chance: Fraction | float) -> str:
    """2/5 = 40%, 1/6 ≈ 16.7%, or just ≈ 2.57% where the fraction is too long to read."""
    rounded = percent(chance)
    if is_only_approximated(chance):
        return f"≈ {rounded}"
    if _nearly_certain(chance):
        return f"{chance}, {rounded}" if is_short(chance) else rounded
    return f"{chance} {'=' if Fraction(_hundredths(chance)) == chance * 100 else '≈'} {rounded}"


def number_text(value: Fraction | float) -> str:
    """3, 5/2 = 2.5 or 10/3 ≈ 3.333."""
    if not is_short(value) or value == int(value):
        return fraction_text(value)
    rounded = plain_decimal(value)
    return f"{value} {'=' if Fraction(rounded.replace(',', '')) == value else '≈'} {local_numbers(rounded)}"


class Exact(Fraction):
    """A Fraction that a notebook also shows as a decimal."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"Fraction({self.numerator}, {self.denominator})" if self._prints else f"<Fraction {self}>"

    def __str__(self) -> str:
        return super().__str__() if self._prints else fraction_text(self)

    def __format__(self, spec: str, /) -> str:
        """As in f"{chance:.1%}", which Python 3.11 refuses for a plain Fraction."""
        if not spec.endswith(tuple("fF%")):
            return format(float(self) if spec.endswith(tuple("eEgG")) else str(self), spec)
        with localcontext(prec=60, rounding=ROUND_HALF_UP):
            places = spec if "." in spec else f"{spec[:-1]}.6{spec[-1]}"
            return format(Decimal(self.numerator) / self.denominator, places)

    @property
    def _prints(self) -> bool:
        return max(abs(self.numerator), self.denominator).bit_length() < _PRINTABLE_BITS

    def _repr_html_(self) -> str:
        return self._text() + ("" if is_short(self) else " " + tr("(an exact fraction, too long to show)"))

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
        return tr(
            "≈ {number} (worked out in decimals, not as an exact fraction)", number=decimal_text(self, 7)
        )
