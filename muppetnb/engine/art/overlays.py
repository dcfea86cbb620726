"""What is laid over a map: tints, trails, hints, moves on offer and the winner's banner."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from muppetnb.engine.art.game_art import Tints
from muppetnb.engine.art.geometry import Points, heading, length, part_of, placed, square, star
from muppetnb.engine.art.icons import arrowhead
from muppetnb.engine.art.layout import WIDTH, Layout
from muppetnb.engine.art.palette import BRASS, GOLD, INK, SEAT_COLOURS, SHADOW, WHITE, faded, ink_on, mix
from muppetnb.engine.art.shapes import Circle, Layer, Line, Point, Polygon, Rect, Shape, Text

OFFER = "#18e0ff"
HINT = "#ff3ea5"


def tints(layout: Layout, painted: Tints) -> Iterator[Shape]:
    side = layout.cell * 0.9
    for space, colour, label in painted:
        x, y = layout.centre(space)
        fill = mix(WHITE, colour, int(colour[7:] or "ff", 16) / 255)  # a see-through colour, as on white
        yield square(x, y, side, fill, mix(fill, INK, 0.55), side / 30)
        if label and layout.detailed:
            yield Text(x, y, label, max(11, side * 0.38), ink_on(fill), bold=True, max_width=side - 2)


def trail(layout: Layout, route: Points, colour: str) -> Layer:
    """A faint line from where a piece set off."""
    colour, width = mix(colour, INK, 0.28), layout.piece_radius * 0.28
    return Line(route, faded(colour, 0.55), width), Circle(*route[0], width * 1.1, faded(colour, 0.7))


def hint(layout: Layout, spaces: tuple[str, ...]) -> Layer:
    """A bold arrow. It stops short of the last space's middle, where there may be a number."""
    if len(set(spaces)) < 2:
        return ()
    route, width = layout.centres(spaces), layout.piece_radius * 0.34
    shaft = part_of(route, 1 - layout.cell * 0.42 / length(route))
    head = placed([arrowhead(HINT, WHITE)], *shaft[-1], width * 1.9, heading(*route[-2:]))
    return Line(shaft, WHITE, width * 1.7), Line(shaft, HINT, width), *head


def halo(at: Point, radius: float, *, chosen: bool) -> Layer:
    """Behind a piece that may move: a disc, or a starburst once the piece is chosen."""
    if chosen:
        return (Polygon(star(*at, radius * 1.7, tips=14, waist=0.8), OFFER, INK, radius * 0.08),)
    return (Circle(*at, radius * 1.36, OFFER, WHITE, radius * 0.12),)


def end_space(layout: Layout, space: str, *, plain: bool) -> Layer:
    """A space to click. Unless it is plain, its middle stays clear, to show what is printed there."""
    at, radius = layout.centre(space), layout.piece_radius
    if plain:
        disc = Circle(*at, radius * 0.86, OFFER, INK, radius * 0.1)
        return disc, Circle(*at, radius * 0.42, OFFER, WHITE, radius * 0.26)
    side = radius * 2.2
    return square(*at, side, None, INK, radius * 0.38), square(*at, side, None, OFFER, radius * 0.24)


@lru_cache(maxsize=16)
def banner(words: str, colour: str) -> Layer:
    """A ribbon in the winner's colour, in a shower of confetti."""
    x, y = WIDTH / 2, 138
    tail = ((120, -16), (196, -16), (178, 10), (196, 36), (120, 36))
    return (
        *_confetti(x, y),
        *(
            Polygon(tuple((x + side * dx, y + dy) for dx, dy in tail), mix(colour, INK, 0.3), INK, 2)
            for side in (-1, 1)
        ),
        Rect(x - 150, y - 24, 304, 56, SHADOW, radius=8),
        Rect(x - 152, y - 29, 304, 56, colour, INK, 2.5, 8),
        Rect(x - 146, y - 23, 292, 44, None, WHITE, 1.5, 5),
        *(Polygon(star(x + side * 124, y, 14), GOLD, mix(BRASS, INK, 0.5), 1.5) for side in (-1, 1)),
        Text(x, y, words, 30, ink_on(colour), bold=True, max_width=210),
    )


def _confetti(x: float, y: float) -> Iterator[Shape]:
    rng = Random(0)
    colours = [WHITE, HINT, OFFER, *SEAT_COLOURS]
    for index in range(44):
        colour = colours[index % len(colours)]
        scrap = (
            Polygon(star(0, 0, 1.3), colour) if index % 3 == 0 else Line(((-0.7, 0), (0.7, 0)), colour, 0.7)
        )
        at = x + (index / 43 - 0.5) * 500, y + rng.choice((-1, 1)) * rng.uniform(30, 100)
        yield from placed([scrap], *at, rng.uniform(4.5, 7), rng.random())
