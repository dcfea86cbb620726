"""Arithmetic in exact fractions, as pupils and authors write it. It is parsed, and never run as code."""

import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput

from muppetnb.chance.formatting import as_fraction
from muppetnb.errors import Refusal
from muppetnb.language import N_, tr
from muppetnb.text import listed, quoted, suggestion

MAX_LENGTH = 300
MAX_DEPTH = 60
MAX_DIGITS = 3_000
MAX_FACTORIAL = 1_000

_GRAMMAR = r"""
?start: either | sum
?either: both ("or" both)*
?both: test ("and" test)*
?test: sum (COMPARISON sum)+ -> compare | "not" test -> deny | "(" either ")"
?sum: product | sum "+" product -> add | sum _MINUS product -> subtract
?product: signed | product _TIMES signed -> multiply | product _OVER signed -> divide
    | product "mod" signed -> mod | product beside -> multiply
?beside: bracket | bracket _POWER signed -> power
?signed: power | _MINUS signed -> negate | "+" signed
?power: choice | choice _POWER signed
?choice: atom | atom _CHOOSE atom -> c | atom _ARRANGE atom -> p
?atom: NUMBER | NAME | bracket | atom "!" -> factorial | atom "%" -> percent
    | FUNCTION "(" sum ("," sum)* ")" -> call | "√" (NUMBER | NAME | bracket) -> sqrt
?bracket: "(" sum ")"

NUMBER: /([0-9]+(\.[0-9]+)?|\.[0-9]+)(e[-+]?[0-9]{1,2}(?![0-9]))?/i
NAME: /@([A-Z_][A-Z0-9_]*|\{[A-Z_][A-Z0-9_]*\})/i
FUNCTION: /(?!mod|not|or|and|x)[a-z]+(?=\s*\()/i
COMPARISON.2: /[<>=!]=|[<>=≤≥≠]/
_POWER.2: "^" | "**"
_MINUS: /[-−]/
_TIMES: /[*×x·]/
_OVER: /[\/÷]/
_CHOOSE.2: /choose|ncr|c/i
_ARRANGE.2: /npr|p/i
%ignore /\s+/
"""
_TOO_BIG = N_("That arithmetic makes a number that is too big to work with.")
_MOST_BITS = MAX_DIGITS * 10 // 3


class NotArithmetic(Refusal):
    """The text can't be parsed, as against arithmetic that has no value, such as 1/0."""


def calculate(text: str, values: Mapping[str, object] | None = None) -> Fraction:
    """The value of some arithmetic, in which @name stands for one of `values`.

    >>> calculate("@red / (@red + 10C2) * 3!", {"red": 5})
    Fraction(3, 5)
    """
    if _is_condition(tree := _parsed(text)):
        raise Refusal(f"{quoted(text)} is a condition, where a number is needed.")
    return _value(tree, values or {})


def holds(text: str, values: Mapping[str, object] | None = None) -> bool:
    """Whether a condition is true.

    >>> holds("2 < @red <= 5 and not @red mod 2 = 0", {"red": 5})
    True
    """
    if not _is_condition(tree := _parsed(text)):
        raise Refusal(f"{quoted(text)} is not a condition. It needs a sign such as <, >=, = or !=.")
    return _truth(tree, values or {})


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr")


@lru_cache(maxsize=1_000)
def _parsed(text: str) -> Any:
    if len(text) > MAX_LENGTH:
        raise Refusal(tr("Arithmetic can have {most} characters at most.", most=MAX_LENGTH))
    try:
        tree = _parser().parse(text)
    except UnexpectedInput as error:
        if getattr(error, "token", None) == "":
            raise NotArithmetic(
                tr("The arithmetic {text} stops too soon. Check its brackets.", text=quoted(text))
            ) from None
        raise NotArithmetic(
            tr(
                "The arithmetic {text} can't be read from {rest} on. It can have numbers, @names, brackets "
                "and + - * / ^ !.",
                text=quoted(text),
                rest=quoted(text[error.pos_in_stream :]),
            )
        ) from None
    level: list[Any] = [tree]
    for _ in range(MAX_DEPTH):
        level = [child for each in level if isinstance(each, Tree) for child in each.children]
    if level:
        raise Refusal(tr("Arithmetic can be {most} steps deep at most.", most=MAX_DEPTH))
    return tree


def _is_condition(tree: Any) -> bool:
    return isinstance(tree, Tree) and tree.data in ("either", "both", "deny", "compare")


def _truth(tree: Any, values: Mapping[str, object]) -> bool:
    if tree.data == "compare":
        sides = pairwise(_value(side, values) for side in tree.children[::2])
        return all(_COMPARISONS[sign](*pair) for sign, pair in zip(tree.children[1::2], sides, strict=True))
    truths = (_truth(child, values) for child in tree.children)
    return any(truths) if tree.data == "either" else all(truths) == (tree.data == "both")


def _value(tree: Any, values: Mapping[str, object]) -> Fraction:
    if isinstance(tree, Token):
        return Fraction(tree) if tree.type == "NUMBER" else _named(tree.strip("@{}"), values)
    name, *parts = tree.children if tree.data == "call" else (tree.data, *tree.children)
    if not (function := (_FUNCTIONS if tree.data == "call" else _FUNCTIONS | _OPERATORS).get(name.lower())):
        name, known = quoted(str(name)), listed(_FUNCTIONS)
        raise NotArithmetic(tr("Arithmetic has no function {name}. It has {known}.", name=name, known=known))
    numbers = [_value(part, values) for part in parts]
    try:
        result = Fraction(function(*numbers))
    except ZeroDivisionError:
        raise Refusal(tr("That arithmetic divides by 0.")) from None
    except OverflowError:
        raise Refusal(tr(_TOO_BIG)) from None
    except TypeError:
        raise Refusal(tr("{name}( ) has too many or too few numbers in its brackets.", name=name)) from None
    if _bits(result) > _MOST_BITS:
        raise Refusal(tr(_TOO_BIG))
    return result


def _named(name: str, values: Mapping[str, object]) -> Fraction:
    if name not in values:
        raise Refusal(tr("There is no value called @{name}.", name=name) + suggestion(name, values))
    if isinstance(values[name], str) or (number := as_fraction(values[name])) is None:
        raise Refusal(tr("@{name} is not a number, so arithmetic can't use it.", name=name))
    return number


def _bits(number: Fraction) -> int:
    return max(abs(number.numerator), number.denominator).bit_length()


def _counted(number: Fraction) -> int:
    if number.denominator > 1 or not 0 <= number <= MAX_FACTORIAL:
        raise Refusal(
            tr("Factorials, nCr and nPr need whole numbers from 0 to {most:,}.", most=MAX_FACTORIAL)
        )
    return int(number)


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    """A root that is no fraction is as near as a float can be."""
    if (_bits(base) - 1) * abs(exponent) > _MOST_BITS or abs(exponent) > _MOST_BITS:
        raise Refusal(tr(_TOO_BIG))
    if exponent.denominator == 1:
        return base**exponent.numerator
    if base < 0:
        raise Refusal(tr("That arithmetic takes a root of a number below 0."))
    if exponent.denominator <= 10:
        root = Fraction(*(round(part ** (1 / exponent.denominator)) for part in base.as_integer_ratio()))
        if root**exponent.denominator == base:
            return root**exponent.numerator
    return Fraction(math.pow(base, exponent))


def _rounded(number: Fraction, places: Fraction = Fraction(0)) -> Fraction:
    """Halves go away from 0, as at school."""
    scale = _power(Fraction(10), places) * (-1 if number < 0 else 1)
    return math.floor(number * scale + Fraction(1, 2)) / scale


_OPERATORS: dict[str, Callable[..., Fraction | int]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": operator.truediv,
    "mod": operator.mod,
    "negate": operator.neg,
    "power": _power,
    "percent": lambda number: number / 100,
    "factorial": lambda n: math.factorial(_counted(n)),
}
_FUNCTIONS: dict[str, Callable[..., Fraction | int]] = {
    **dict.fromkeys(("c", "ncr"), lambda n, r: math.comb(_counted(n), _counted(r))),
    **dict.fromkeys(("p", "npr"), lambda n, r: math.perm(_counted(n), _counted(r))),
    "sqrt": lambda number: _power(number, Fraction(1, 2)),
    "gcd": lambda a, b: Fraction(math.gcd(a.numerator, b.numerator), math.lcm(a.denominator, b.denominator)),
    "abs": abs,
    "min": min,
    "max": max,
    "round": _rounded,
    "floor": math.floor,
    "ceil": math.ceil,
}
_COMPARISONS: dict[str, Callable[[Fraction, Fraction], bool]] = {
    "<": operator.lt,
    ">": operator.gt,
    **dict.fromkeys(("<=", "≤"), operator.le),
    **dict.fromkeys((">=", "≥"), operator.ge),
    **dict.fromkeys(("=", "=="), operator.eq),
    **dict.fromkeys(("!=", "≠"), operator.ne),
}
