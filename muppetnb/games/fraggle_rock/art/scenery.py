"""Things that grow and glitter between the paths. Each is drawn round (0, 0) with a radius of about 1."""

from collections.abc import Callable, Iterator
from random import Random

from muppetnb.engine.art.geometry import arc, blob, oval, placed, ring, rounded, star
from muppetnb.engine.art.palette import CREAM, GOLD, WHITE, faded, mix
from muppetnb.engine.art.shapes import Circle, Line, Polygon, Rect, Shape

Prop = Callable[[Random], Iterator[Shape]]

LEAF, DARK_LEAF = "#57b947", "#246b31"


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
