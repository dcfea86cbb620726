"""Points, outlines and routes. Angles are in whole turns, clockwise from twelve o'clock."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from math import atan2, cos, dist, sin, tau
from random import Random

from muppetnb.engine.art.shapes import Circle, Layer, Line, Point, Polygon, Rect, Shape, Text

Points = tuple[Point, ...]


def polar(x: float, y: float, radius: float, angle: float) -> Point:
    return x + radius * sin(angle * tau), y - radius * cos(angle * tau)


def heading(start: Point, end: Point) -> float:
    return atan2(end[0] - start[0], start[1] - end[1]) / tau


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def arc(x: float, y: float, radius: float, start: float, end: float) -> Points:
    steps = max(2, round(abs(end - start) * 36))
    return tuple(polar(x, y, radius, start + (end - start) * step / steps) for step in range(steps + 1))


def ring(x: float, y: float, radii: Sequence[float], first: float = 0) -> Points:
    """Corners spread evenly round a point, one for each radius."""
    return tuple(polar(x, y, radius, first + index / len(radii)) for index, radius in enumerate(radii))


def star(x: float, y: float, radius: float, tips: int = 5, waist: float = 0.46) -> Points:
    return ring(x, y, [radius, radius * waist] * tips)


def oval(x: float, y: float, across: float, down: float) -> Points:
    return tuple((x + across * dx, y + down * dy) for dx, dy in ring(0, 0, [1] * 24))


def blob(x: float, y: float, radius: float, rng: Random, rough: float = 0.15, corners: int = 7) -> Points:
    """A pebble's outline."""
    radii = [radius * rng.uniform(1 - rough, 1 + rough) for _ in range(corners)]
    return rounded(ring(x, y, radii, rng.random()), times=1)


def rounded(outline: Points, times: int = 2, cut: float = 0.25) -> Points:
    """A closed outline with its corners cut off."""
    for _ in range(times):
        outline = _corners_cut((*outline, outline[0]), cut)
    return outline


def curved(route: Points) -> Points:
    """An open line with its corners cut off, and its ends where they were."""
    for _ in range(2):
        route = (route[0], *_corners_cut(route, 0.25), route[-1])
    return route


def _corners_cut(points: Points, cut: float) -> Points:
    return tuple(between(start, end, share) for start, end in pairwise(points) for share in (cut, 1 - cut))


def length(route: Points) -> float:
    return sum(dist(start, end) for start, end in pairwise(route))


def part_of(route: Points, share: float) -> Points:
    """The route as far as this share of its length."""
    reached = [0, *accumulate(dist(start, end) for start, end in pairwise(route))]
    goal = reached[-1] * min(share, 1)
    leg = bisect_left(reached, goal)
    if leg == 0:
        return route[0], route[0]
    rest = (goal - reached[leg - 1]) / (reached[leg] - reached[leg - 1])
    return (*route[:leg], between(route[leg - 1], route[leg], rest))


def placed(shapes: Iterable[Shape], x: float, y: float, scale: float = 1, angle: float = 0) -> Layer:
    """Shapes drawn round (0, 0), scaled, turned and moved. Rects and Texts stay upright."""
    across, down = scale * cos(angle * tau), scale * sin(angle * tau)

    def moved(px: float, py: float) -> Point:
        return x + px * across - py * down, y + px * down + py * across

    def copy(shape: Shape) -> Shape:
        match shape:
            case Rect(left, top, width, height, fill, stroke, line, radius):
                size = width * scale, height * scale
                return Rect(*moved(left, top), *size, fill, stroke, line * scale, radius * scale)
            case Circle(px, py, radius, fill, stroke, line):
                return Circle(*moved(px, py), radius * scale, fill, stroke, line * scale)
            case Polygon(points, fill, stroke, line):
                return Polygon(tuple(moved(*point) for point in points), fill, stroke, line * scale)
            case Line(points, stroke, line):
                return Line(tuple(moved(*point) for point in points), stroke, line * scale)
            case Text(px, py, text, size, fill, bold, align, widest):
                return Text(*moved(px, py), text, size * scale, fill, bold, align, widest and widest * scale)

    return tuple(map(copy, shapes))


def square(
    x: float, y: float, side: float, fill: str | None, stroke: str | None = None, line: float = 1
) -> Rect:
    """A square with soft corners, centred on the point."""
    return Rect(x - side / 2, y - side / 2, side, side, fill, stroke, line, side * 0.2)
