"""Small emblems, each drawn round (0, 0) with a radius of about 1."""

from muppetnb.engine.art.geometry import arc, placed, polar
from muppetnb.engine.art.palette import CREAM, GO, GOLD, INK, WHITE
from muppetnb.engine.art.shapes import Circle, Layer, Line, Polygon, Rect, Text

TICK: Layer = (
    Circle(0, 0, 1, GO, WHITE, 0.2),
    Line(((-0.48, 0.02), (-0.12, 0.4), (0.5, -0.36)), WHITE, 0.3),
)
PADLOCK: Layer = (
    Circle(0, 0, 1, INK, GOLD, 0.16),
    Line(((-0.27, 0), *arc(0, -0.32, 0.27, -0.25, 0.25), (0.27, 0)), GOLD, 0.17),
    Rect(-0.48, -0.14, 0.96, 0.72, GOLD, radius=0.12),
)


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
