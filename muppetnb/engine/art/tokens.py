"""The playing pieces: an outline, with eyes and initials. Their radius is about 1."""

from math import cos, sin, tau

from muppetnb.engine.art.geometry import Points, oval, placed, ring, rounded, star
from muppetnb.engine.art.palette import INK, SHADOW, WHITE, ink_on, mix
from muppetnb.engine.art.shapes import Circle, Layer, Line, Polygon, Text

ASLEEP = "#9a93a8"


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
