"""The plain shapes that every board picture is made of.

x runs right and y runs down, in picture units (about one screen pixel). Colours are "#rrggbb" or
"#rrggbbaa". Shapes are painted in order, and compare by value, so a painter can skip what has not changed.
"""

from typing import Literal, NamedTuple

Point = tuple[float, float]


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str | None = None
    stroke: str | None = None
    line: float = 1
    radius: float = 0


class Circle(NamedTuple):
    x: float
    y: float
    radius: float
    fill: str | None = None
    stroke: str | None = None
    line: float = 1


class Polygon(NamedTuple):
    points: tuple[Point, ...]
    fill: str | None = None
    stroke: str | None = None
    line: float = 1


class Line(NamedTuple):
    """An open line through the points, with round ends and corners."""

    points: tuple[Point, ...]
    stroke: str
    line: float = 1


class Text(NamedTuple):
    """One line of words, centred on `y`, and made smaller if it would be wider than `max_width`."""

    x: float
    y: float
    text: str
    size: float
    fill: str
    bold: bool = False
    align: Literal["left", "center", "right"] = "center"
    max_width: float | None = None


Shape = Rect | Circle | Polygon | Line | Text
Layer = tuple[Shape, ...]


class Picture(NamedTuple):
    """Layers from back to front. The ones at the back change least often."""

    width: int
    height: int
    layers: tuple[Layer, ...]
