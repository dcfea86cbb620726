"""Emblems, dice and playing pieces, each drawn round (0, 0) with a radius of about 1."""

from collections.abc import Iterator
from math import cos, sin, tau

from muppetnb.engine.art.geometry import Points, arc, oval, placed, polar, ring, rounded, star
from muppetnb.engine.art.palette import CREAM, GO, GOLD, INK, SHADOW, WHITE, ink_on, mix
from muppetnb.engine.art.shapes import Circle, Layer, Line, Polygon, Rect, Shape, Text

TICK: Layer = (Circle(0, 0, 1, GO, WHITE, 0.2), Line(((-0.48, 0.02), (-0.12, 0.4), (0.5, -0.36)), WHITE, 0.3))
PADLOCK: Layer = (
    Circle(0, 0, 1, INK, GOLD, 0.16),
    Line(((-0.27, 0), *arc(0, -0.32, 0.27, -0.25, 0.25), (0.27, 0)), GOLD, 0.17),
    Rect(-0.48, -0.14, 0.96, 0.72, GOLD, radius=0.12),
)

_CUBE = tuple(
    point
    for quarter, (x, y) in enumerate(ring(0, 0, [1] * 4, first=1 / 8))
    for point in arc(x, y, 0.3, quarter / 4, (quarter + 1) / 4)
)
_CORNERS = ((-1, 1), (1, -1), (-1, -1), (1, 1), (-1, 0), (1, 0))

ASLEEP = "#9a93a8"


def arrowhead(colour: str, edge: str | None = None) -> Polygon:
    """Pointing up."""
    return Polygon(((0, -1), (0.9, 0.6), (-0.9, 0.6)), colour, edge, 0.2)


def turn_symbol(colour: str) -> Layer:
    """The C-shaped arrow on the dice."""
    head = placed([arrowhead(colour)], *polar(0, 0, 0.72, 0.1), 0.52, 0.37)
    return Line(arc(0, 0, 0.72, 0.36, 1.07), colour, 0.32), *head


def sign(x: float, y: float, words: str, fill: str = "#5b3418", edge: str = "#e9b872") -> Layer:
    """A name plate, in picture units."""
    width = sign_width(words)
    return (
        Rect(x - width / 2, y - 7.5, width, 15, fill, edge, 1, 4),
        Text(x, y, words, 11, CREAM, bold=True, max_width=width - 4),
    )


def sign_width(words: str) -> float:
    return 5.7 * len(words) + 10


def die_face(face: int | None, colour: str) -> Iterator[Shape]:
    """Pips up to six, and then figures. None is a die that is not yet rolled."""
    yield from placed([Polygon(_CUBE, mix(colour, INK, 0.5))], 0, 0.12)
    yield Polygon(_CUBE, colour, mix(colour, WHITE, 0.35), 0.06)
    if face is None:
        yield Text(0, 0.04, "?", 1.2, mix(colour, WHITE, 0.6), bold=True)
    elif not 0 <= face <= 6:
        yield Text(0, 0.04, str(face), 1.2, WHITE, bold=True, max_width=1.6)
    else:
        pips = _CORNERS[: face // 2 * 2] + ((0, 0),) * (face % 2)
        yield from (Circle(x * 0.48, y * 0.5, 0.185, WHITE) for x, y in pips)


def _heart() -> Points:
    angles = [step * tau / 28 for step in range(28)]
    curve = [(sin(t) ** 3, 13 * cos(t) - 5 * cos(2 * t) - 2 * cos(3 * t) - cos(4 * t)) for t in angles]
    return tuple((1.04 * abs(x) ** 0.8 * (1 if x > 0 else -1), -0.07 - height / 14.5) for x, height in curve)


HEART = _heart()
ROUND = ring(0, 0, [0.95] * 28)
BURST = rounded(star(0, 0, 1.12, tips=9, waist=0.7), times=1, cut=0.16)
GROUND_SHADOW = Polygon(oval(0.06, 0.8, 0.95, 0.34), SHADOW)


def token(colour: str, outline: Points, initials: str, *, asleep: bool = False) -> Layer:
    colour = mix(colour, ASLEEP, 0.86) if asleep else colour
    size = 1.02 if len(initials) == 1 else 0.8
    return (
        Polygon(outline, INK, INK, 0.34),
        Polygon(outline, colour, colour if asleep else WHITE, 0.13),
        *(shape for side in (-1, 1) for shape in placed(_SHUT_EYE if asleep else _EYE, side * 0.31, -0.68)),
        Text(0, 0.17, initials, size, ink_on(colour), bold=True, max_width=1.35),
    )


_EYE: Layer = (Circle(0, 0, 0.31, WHITE, INK, 0.08), Circle(0.03, 0.05, 0.14, INK))
_SHUT_EYE: Layer = (
    Circle(0, 0, 0.31, "#bdb6c7", INK, 0.08),
    Line(((-0.2, 0.02), (0, 0.12), (0.2, 0.02)), INK, 0.08),
)
