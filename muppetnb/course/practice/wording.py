"""The names, phrases and ways of writing numbers that the templates share."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from muppetnb.chance.formatting import plain_decimal
from muppetnb.games.fraggle_rock.rules.dice import TURN, Face
from muppetnb.language import local_numbers
from muppetnb.lessons.templates import Value
from muppetnb.text import listed, separated

FRAGGLES = ("Gobo", "Mokey", "Wembley", "Boober")
MUPPETS = ("Miss Piggy", "Rowlf", "Fozzie", "Scooter", "Animal", "Statler", "Waldorf")
COLOURS = ("red", "blue", "green", "yellow")
SYMBOL = "(↻ is the turn symbol)"
POINTS = "(the turn symbol ↻ is worth 0 points)"


def bag_text(counts: Mapping[str, int]) -> str:
    return f"A bag holds {listed(f'{count} {colour}' for colour, count in counts.items())} counters."


def faces_text(faces: Sequence[Face]) -> str:
    return ", ".join("↻" if face == TURN else str(face) for face in faces)


def unreduced(top: int, bottom: int) -> str:
    """
    >>> unreduced(2, 6), unreduced(1, 6)
    ('2/6 = 1/3', '1/6')
    """
    return " = ".join(dict.fromkeys([f"{top}/{bottom}", str(Fraction(top, bottom))]))


def raised(exponent: int) -> str:
    return str(exponent).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


def power(base: Fraction, exponent: int) -> str:
    if exponent == 1:
        return str(base)
    return (str(base) if base.denominator == 1 else f"({base})") + raised(exponent)


def added(terms: Iterable[object]) -> str:
    """A sum, ready to be divided.

    >>> added([3, 4]), added([3])
    ('(3 + 4)', '3')
    """
    text = " + ".join(map(str, terms))
    return f"({text})" if "+" in text else text


def times(n: int) -> str:
    return {1: "once", 2: "twice"}.get(n, f"{n} times")


def ncr(n: int, r: int) -> str:
    return f"C({n}, {r})"


def binomial(n: int, p: object) -> str:
    return f"B({separated([n, p])})"


def dec(value: Value) -> str:
    return local_numbers(plain_decimal(value).replace(",", "")).replace("-", "−")
