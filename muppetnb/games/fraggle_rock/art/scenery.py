"""Landmarks, and what grows between the paths. Each is drawn round (0, 0) with a radius of about 1."""

from collections.abc import Callable, Iterator
from random import Random

from muppetnb.engine.art.geometry import arc, blob, curved, oval, placed, ring, rounded, star
from muppetnb.engine.art.palette import CREAM, GOLD, INK, SHADOW, WHITE, faded, mix
from muppetnb.engine.art.shapes import Circle, Layer, Line, Polygon, Rect, Shape

Prop = Callable[[Random], Iterator[Shape]]

LEAF, DARK_LEAF = "#57b947", "#246b31"

WATER = "#35c4f0"
SOIL = "#6b4226"
_BULB = rounded(
    ((-0.62, -0.4), (0.62, -0.4), (0.66, 0.42), (0.06, 0.78), (0, 1.25), (-0.06, 0.78), (-0.66, 0.42))
)
_LEAF = Polygon(oval(0, -0.42, 0.2, 0.42), LEAF, DARK_LEAF, 0.07)

RADISH: Layer = (
    *(shape for lean in (-0.1, 0.1, 0) for shape in placed([_LEAF], 0, -0.25, 1, lean)),
    Polygon(_BULB, "#f0386b", "#7d1236", 0.08),
    Line(arc(0, 0.12, 0.36, 0.72, 0.87), "#ffc2d4", 0.12),
)

WELL: Layer = (
    Polygon(oval(0.05, 0.78, 0.92, 0.26), SHADOW),
    Rect(-0.68, 0.12, 1.36, 0.78, "#a9a6b8", INK, 0.05, 0.2),
    Line(
        ((-0.66, 0.56), (-0.3, 0.62), (-0.3, 0.88), (-0.3, 0.62), (0.25, 0.62), (0.25, 0.88)), "#6e6a82", 0.05
    ),
    Line(((0, 0.4), (0, 0.62), (0.25, 0.62), (0.66, 0.56)), "#6e6a82", 0.05),
    Polygon(oval(0, 0.16, 0.72, 0.27), "#d6d3e0", INK, 0.05),
    Polygon(oval(0, 0.16, 0.52, 0.16), "#14335e"),
    Line(((-0.6, 0.14), (-0.6, -0.55), (0.6, -0.55), (0.6, 0.14)), SOIL, 0.12),
    Line(((0, -0.5), (0, -0.2)), CREAM, 0.05),
    Rect(-0.12, -0.26, 0.24, 0.22, "#c98a4b", INK, 0.04, 0.04),
    Polygon(((-0.92, -0.48), (-0.5, -1.02), (0.5, -1.02), (0.92, -0.48)), "#d9482f", INK, 0.05),
    Line(((-0.68, -0.74), (0.68, -0.74)), "#a52f1e", 0.05),
)

_HEAP_LEFT = ((-1.05, 0.75), (-0.85, 0), (-0.45, -0.15), (-0.2, -0.9))
_HEAP_RIGHT = ((0.35, -0.7), (0.5, -0.1), (0.9, 0.1), (1.05, 0.75))
TRASH_HEAP: Layer = (
    Polygon(oval(0, 0.72, 1.08, 0.2), SHADOW),
    Polygon(curved((*_HEAP_LEFT, *_HEAP_RIGHT)), "#8a5a2e", "#3f2512", 0.06),
    *placed([Polygon(oval(0, 0, 0.24, 0.11), "#e58a2b")], -0.1, -0.42, 1, 0.1),
    *placed([Polygon(oval(0, 0, 0.22, 0.1), "#a8c23a")], 0.68, 0.5, 1, -0.08),
    Circle(-0.55, 0.42, 0.22, "#77707f", "#2a2530", 0.15),
    Polygon(((0.12, -0.22), (0.42, -0.34), (0.58, 0.08), (0.28, 0.2)), "#cfd6e0", INK, 0.04),
    Line(((0.22, 0), (0.48, -0.11)), "#e0334a", 0.14),
    Line(((-0.15, 0.3), (0.08, 0.52), (0.36, 0.46)), "#ffe14d", 0.13),
    Line(((-0.3, 0.02), (-0.52, -0.28)), "#3fbf9a", 0.2),
    Line(((-0.52, -0.28), (-0.66, -0.48)), "#3fbf9a", 0.09),
)


def crystals(rng: Random) -> Iterator[Shape]:
    colour = rng.choice(("#5ee6ff", "#ff7ad9", "#b48cff", "#6dffc4"))
    yield Circle(0, 0, 1.15, faded(colour, 0.09))
    yield Circle(0, 0, 0.8, faded(colour, 0.1))
    shard = (
        Polygon(
            ((-0.17, 0), (-0.24, -1.1), (0, -1.5), (0.24, -1.1), (0.17, 0)), mix(colour, "#3b2a80", 0.35)
        ),
        Polygon(((-0.17, 0), (-0.24, -1.1), (0, -1.5), (0, 0)), mix(colour, WHITE, 0.25)),
    )
    for x, size, lean in (
        (-0.2, rng.uniform(0.6, 0.8), -0.1),
        (0.2, rng.uniform(0.55, 0.8), 0.1),
        (0, 1, 0.005),
    ):
        yield from placed(shard, x, 0.68, size, lean)
    yield Polygon(oval(0, 0.7, 0.55, 0.16), "#57408a")


def toadstools(rng: Random) -> Iterator[Shape]:
    colour = rng.choice(("#ff8a5c", "#ff6fae", "#ffc857"))
    toadstool = (
        Rect(-0.15, -0.8, 0.3, 0.8, "#e6d3f0", radius=0.1),
        Polygon(arc(0, -0.7, 0.62, -0.25, 0.25), colour, colour, 0.1),
        Circle(-0.22, -0.92, 0.11, CREAM),
        Circle(0.2, -1.04, 0.09, CREAM),
    )
    yield from placed(toadstool, -0.25, 0.7, 1)
    yield from placed(toadstool, 0.55, 0.7, 0.6)


def stalagmites(rng: Random) -> Iterator[Shape]:
    for x, height in ((-0.5, rng.uniform(0.8, 1.2)), (0.5, rng.uniform(0.7, 1.1)), (0, 1.7)):
        tip = (x, 0.75 - height)
        yield Polygon(((x - 0.34, 0.75), tip, (x + 0.34, 0.75)), "#5c448f", "#5c448f", 0.08)
        yield Polygon(((x - 0.34, 0.75), tip, (x - 0.04, 0.75)), "#7c62b3")


def glint(rng: Random) -> Iterator[Shape]:
    yield Polygon(star(0, 0, 0.7, tips=4, waist=0.28), faded(rng.choice((CREAM, "#9be9ff")), 0.6))


def bush(rng: Random) -> Iterator[Shape]:
    yield Polygon(oval(0.05, 0.62, 1, 0.3), faded(DARK_LEAF, 0.4))
    for colour, shrink in ((DARK_LEAF, 1), ("#3a9440", 0.8)):
        for x, y, radius in ((-0.48, 0.2, 0.52), (0.48, 0.2, 0.52), (0, -0.15, 0.68)):
            yield Circle(x, y - (1 - shrink) * 0.3, radius * shrink, colour)
    berry = rng.choice(("#ffd9e8", "#ffb347"))
    for x, y in ring(0, 0, [0.45, 0.55, 0.3, 0.5], rng.random()):
        yield Circle(x, y * 0.7, 0.09, berry)


def flowers(rng: Random) -> Iterator[Shape]:
    petals = rounded(star(0, 0, 0.75, tips=6, waist=0.4))
    for x, y, size in ((-0.4, -0.25, 0.9), (0.45, 0.2, 0.7)):
        yield Line(((x, y), (x * 0.7, 0.85)), DARK_LEAF, 0.1)
        head = (Polygon(petals, rng.choice((WHITE, "#ffb3d9", "#c9a7ff"))), Circle(0, 0, 0.2, GOLD))
        yield from placed(head, x, y, size)


def cabbage(rng: Random) -> Iterator[Shape]:
    yield Polygon(rounded(star(0, 0, 1, tips=6, waist=0.62)), "#2f8a55", DARK_LEAF, 0.06)
    yield Polygon(blob(0, 0, 0.52, rng), "#b6e69a", DARK_LEAF, 0.06)
    yield Line(arc(0.15, 0, 0.3, 0.55, 0.95), "#5fae5a", 0.07)


def grass(rng: Random) -> Iterator[Shape]:
    lean = rng.uniform(-0.15, 0.15)
    blades = ((-0.55, -0.2), (-0.15, 0.4), (lean, -0.55), (0.15, 0.4), (0.55, -0.25))
    yield Line(blades, faded(DARK_LEAF, 0.55), 0.2)


CAVE_PROPS: tuple[Prop, ...] = (crystals, stalagmites, crystals, toadstools)
GARDEN_PROPS: tuple[Prop, ...] = (bush, flowers, cabbage, flowers)


def radish_bed() -> Iterator[Shape]:
    yield Rect(-0.92, -0.82, 1.84, 1.7, SOIL, "#c08a4e", 0.12, 0.2)
    for y in (-0.38, 0.36):
        yield Line(((-0.72, y + 0.26), (0.72, y + 0.26)), "#4d2d18", 0.14)
        for x in (-0.52, 0, 0.52):
            yield from placed(RADISH, x, y, 0.36)


def pool() -> Iterator[Shape]:
    """It spreads under the spaces next to it, which become stepping stones."""
    shore = rounded(blob(0, 0, 1.1, Random(3), rough=0.06, corners=9), times=1)
    yield Polygon(shore, "#1583c9", "#d9f4ff", 0.09)
    yield Circle(0, 0, 0.8, "#22a5e0")
    yield Circle(0, 0, 0.46, WATER, WHITE, 0.05)
    for y in (-0.2, 0, 0.2):
        ripple = tuple((step * 0.09, y + 0.045 * (-1) ** step) for step in range(-3, 4))
        yield Line(curved(ripple), WHITE, 0.05)
    for x, y in ring(0, 0, [0.76] * 4, first=1 / 8):
        yield Circle(x, y, 0.07, None, faded(WHITE, 0.8), 0.03)
