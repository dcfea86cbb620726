"""A stand-in for endlessly many numbers at once, such as 3 + 2n for n = 0, 1, 2, ...

A user's function can do arithmetic with it. When the function asks something whose answer depends on n, the
formula says how to split its cases so that the answer is the same throughout each. So an answer holds for
every n by algebra, and is never a pattern guessed from the first few.
"""

from __future__ import annotations

import itertools
import math
from fractions import Fraction
from typing import Any, NamedTuple, NoReturn

from muppetnb.chance.decimals import TypedDecimal
from muppetnb.chance.formatting import as_fraction

_MOST_CASES = 1_000
_HIGHEST_POWER = 20

Scalar = int | Fraction
Monomial = tuple[tuple[int, int, Scalar], ...]  # for each variable n: (n, p, b), which stands for n**p * b**n


class Substitution(NamedTuple):
    """The variable is replaced by `start` plus multiples of variables, perhaps itself among them."""

    variable: int
    start: int
    multiples: dict[int, int]


class Stuck(BaseException):
    """The formula can't answer. It is no Exception, which a user's function might catch."""

    raised = 0  # a function that has swallowed one all the same is found out by this

    def __init__(self, *cases: Substitution) -> None:
        self.cases = cases  # that together are all the cases; with none, algebra can't help
        Stuck.raised += 1


def first_or_later(variable: int) -> Stuck:
    return Stuck(Substitution(variable, 0, {}), Substitution(variable, 1, {variable: 1}))


def _stuck(*arguments: Any) -> NoReturn:
    raise Stuck


class Formula:
    """A sum of monomials. A variable numbered below 0 is wholly unknown, and nothing can be asked of it."""

    __array_ufunc__ = None

    def __init__(self, terms: dict[Monomial, Scalar], decimal: bool = False) -> None:
        self.terms = {monomial: factor for monomial, factor in terms.items() if factor}
        self.decimal = decimal  # whether Python would have a float here

    @classmethod
    def variable(cls, number: int) -> Formula:
        return cls({((number, 1, 1),): 1})

    @property
    def variables(self) -> set[int]:
        return {variable for monomial in self.terms for variable, _, _ in monomial}

    def plain(self) -> Any:
        """An ordinary number, if no variable is left."""
        if any(self.terms):
            return self
        number = self.terms.get((), 0)
        return (
            TypedDecimal(number) if self.decimal else number.numerator if number.denominator == 1 else number
        )

    def within(self, case: Substitution) -> Any:
        value = Formula({(): case.start, **{((other, 1, 1),): m for other, m in case.multiples.items()}})
        terms: dict[Monomial, Scalar] = {}
        for monomial, factor in self.terms.items():
            term = Formula({tuple(part for part in monomial if part[0] != case.variable): factor})
            for variable, power, base in monomial:
                if variable == case.variable:
                    for part in [value] * power + ([] if base == 1 else [value._as_power_of(base)]):
                        term = term._times(part)
            for new, amount in term.terms.items():
                terms[new] = terms.get(new, 0) + amount
        return Formula(terms, self.decimal).plain()

    def __add__(self, other: Any) -> Any:
        if (formula := _as_formula(other)) is None:
            return NotImplemented
        sums = {monomial: self.terms.get(monomial, 0) + factor for monomial, factor in formula.terms.items()}
        return Formula(self.terms | sums, self.decimal or formula.decimal).plain()

    def __mul__(self, other: Any) -> Any:
        return NotImplemented if (formula := _as_formula(other)) is None else self._times(formula).plain()

    def __neg__(self) -> Any:
        return self * -1

    def __sub__(self, other: Any) -> Any:
        return NotImplemented if (formula := _as_formula(other)) is None else self + formula * -1

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __abs__(self) -> Any:
        return self if self >= 0 else -self

    def __truediv__(self, other: Any) -> Any:
        return self * _inverse(other)

    def __rtruediv__(self, other: Any) -> Any:
        return _inverse(self) * other

    def __mod__(self, other: Any) -> Any:
        modulus = as_fraction(other) or _stuck()
        for monomial, factor in self.terms.items():
            period = (factor / modulus).denominator
            for variable, _, base in monomial:
                if variable < 0 or base.denominator > 1 or period > (_MOST_CASES if base == 1 else 1):
                    raise Stuck
                if period > 1:
                    raise Stuck(*(Substitution(variable, rest, {variable: period}) for rest in range(period)))
        return Formula(
            {(): self.terms.get((), 0) % modulus}, self.decimal or isinstance(other, float)
        ).plain()

    def __floordiv__(self, other: Any) -> Any:
        return (self - self % other) * (1 / (as_fraction(other) or _stuck()))

    def __pow__(self, power: Any) -> Any:
        if type(power) is not int or not 0 <= power <= _HIGHEST_POWER:
            raise Stuck
        return math.prod([self] * power)

    def __rpow__(self, base: Any) -> Any:
        power = self._as_power_of(as_fraction(base) or _stuck())
        return Formula(power.terms, self.decimal or isinstance(base, float)).plain()

    def __ge__(self, other: Any) -> bool:
        return _never_negative(self - other, self)

    def __le__(self, other: Any) -> bool:
        return _never_negative(other - self, self)

    def __gt__(self, other: Any) -> bool:
        return not self <= other

    def __lt__(self, other: Any) -> bool:
        return not self >= other

    def __eq__(self, other: object) -> bool:
        if isinstance(other, str | tuple | None) and min(self.variables) >= 0:
            return False
        return self >= other and self <= other

    def __bool__(self) -> bool:
        return self != 0

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(name) if name.startswith("_") else Stuck()

    __radd__, __rmul__ = __add__, __mul__
    __hash__ = __index__ = __float__ = __repr__ = __format__ = _stuck

    def _times(self, other: Formula) -> Formula:
        terms: dict[Monomial, Scalar] = {}
        for (one, a), (two, b) in itertools.product(self.terms.items(), other.terms.items()):
            monomial = _product(one, two) if one and two else one or two
            terms[monomial] = terms.get(monomial, 0) + a * b
        return Formula(terms, self.decimal or other.decimal)

    def _as_power_of(self, base: Scalar) -> Formula:
        whole = all(
            factor.denominator == 1 and abs(factor.numerator) < 10_000 for factor in self.terms.values()
        )
        if not (whole and self._is_linear) or min(self.variables, default=0) < 0:
            raise Stuck
        powers = {monomial: Fraction(base) ** int(factor) for monomial, factor in self.terms.items()}
        parts = tuple(sorted((monomial[0][0], 0, b) for monomial, b in powers.items() if monomial and b != 1))
        return Formula({parts: powers.get((), 1)})

    @property
    def _is_linear(self) -> bool:
        return all(len(monomial) == 1 and monomial[0][1:] == (1, 1) for monomial in self.terms if monomial)


def _as_formula(value: Any) -> Formula | None:
    if isinstance(value, Formula):
        return value
    number = value if type(value) is int else as_fraction(value)
    return None if number is None else Formula({(): number}, isinstance(value, float))


def _product(one: Monomial, two: Monomial) -> Monomial:
    parts = {variable: (power, base) for variable, power, base in one}
    for variable, power, base in two:
        old_power, old_base = parts.get(variable, (0, 1))
        parts[variable] = old_power + power, old_base * base
    return tuple(sorted((variable, *part) for variable, part in parts.items() if part != (0, 1)))


def _inverse(value: Any) -> Any:
    """1 / value, for a number or for a power such as 2**n."""
    formula = _as_formula(value)
    if formula is None or len(formula.terms) != 1:
        raise Stuck
    ((monomial, factor),) = formula.terms.items()
    if any(power for _, power, _ in monomial):
        raise Stuck
    return Formula(
        {tuple((n, 0, 1 / Fraction(b)) for n, _, b in monomial): 1 / Fraction(factor)}, True
    ).plain()


def _never_negative(gap: Any, asked: Formula) -> bool:
    """True if `gap` is never below 0, and False if it always is."""
    if not isinstance(gap, Formula):
        return bool(gap >= 0)
    if min(gap.variables | asked.variables) < 0:
        raise Stuck
    low: Scalar | float = 0
    high: Scalar | float = 0
    for monomial, factor in gap.terms.items():
        for variable, _, base in monomial:
            if base < 0:
                raise Stuck(
                    Substitution(variable, 0, {variable: 2}), Substitution(variable, 1, {variable: 2})
                )
        least = 0 if any(power or base < 1 for _, power, base in monomial) else factor
        grows = any(power or base > 1 for _, power, base in monomial)
        most = (math.inf if factor > 0 else -math.inf) if grows else factor
        low, high = low + min(least, most), high + max(least, most)
    if low >= 0 or high < 0:
        return low >= 0
    if gap._is_linear and low == -math.inf and high == math.inf:  # a race: either may be the larger
        ranked = sorted((factor, monomial[0][0]) for monomial, factor in gap.terms.items() if monomial)
        (_, down), (_, up) = ranked[0], ranked[-1]
        raise Stuck(Substitution(up, 0, {up: 1, down: 1}), Substitution(down, 1, {up: 1, down: 1}))
    alone = [monomial[0][0] for monomial in gap.terms if len(monomial) == 1]
    raise first_or_later(max(alone or gap.variables))
