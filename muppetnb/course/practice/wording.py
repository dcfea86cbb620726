"""The names, phrases and ways of writing numbers that the templates share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial

from muppetnb.chance.formatting import plain_decimal
from muppetnb.games.fraggle_rock.rules.dice import TURN, Face
from muppetnb.language import NC_, local_numbers, tr, trc
from muppetnb.lessons.templates import Value
from muppetnb.text import listed, separated

FRAGGLES = ("Gobo", "Mokey", "Wembley", "Boober")
MUPPETS = ("Miss Piggy", "Rowlf", "Fozzie", "Scooter", "Animal", "Statler", "Waldorf")
COLOURS = ("red", "blue", "green", "yellow")
_COLOUR_NAMES = {
    "red": NC_("of a counter", "red"),
    "blue": NC_("of a counter", "blue"),
    "green": NC_("of a counter", "green"),
    "yellow": NC_("of a counter", "yellow"),
    "white": NC_("of a counter", "white"),
    "black": NC_("of a counter", "black"),
}


def saying(**values: object) -> Callable[..., str]:
    """`tr`, with a template's values named once for all its sentences. Call it `say`, to have them extracted.

    >>> say = saying(who="Gobo", n=3)
    >>> say("{who} is dealt a hand of {n}.")
    'Gobo is dealt a hand of 3.'
    """
    return partial(tr, **values)


def colour_name(colour: str) -> str:
    return tr(_COLOUR_NAMES[colour])


def counters_text(counts: Mapping[str, int]) -> str:
    return listed(trc("counters", "{n} {colour}", n=n, colour=colour_name(id)) for id, n in counts.items())


def bag_text(counts: Mapping[str, int]) -> str:
    return tr("A bag holds {colours} counters.", colours=counters_text(counts))


def die_text(name: str, faces: Sequence[Face]) -> str:
    return tr("{die} has the faces {faces} (↻ is the turn symbol).", die=name, faces=faces_text(faces))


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


def ncr(n: int, r: int) -> str:
    return f"C({n}, {r})"


def binomial(n: int, p: object) -> str:
    return f"B({separated([n, p])})"


def dec(value: Value) -> str:
    return local_numbers(plain_decimal(value).replace(",", "")).replace("-", "−")
