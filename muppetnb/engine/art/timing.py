"""The pace of animations, and how a piece travels."""

from collections.abc import Iterator
from math import pi, sin
from typing import NamedTuple

from muppetnb.engine.art.geometry import Points, part_of
from muppetnb.engine.art.shapes import Point

FRAME_SECONDS = 1 / 25


class Pose(NamedTuple):
    """A piece on its way."""

    piece: str
    at: Point
    trail: Points = ()
    size: float = 1
    tilt: float = 0


def shares(seconds: float) -> list[float]:
    """How far along each frame is. 0 and 1 are left out: they are the pictures before and after."""
    steps = round(seconds / FRAME_SECONDS)
    return [step / steps for step in range(1, steps)]


def slowing(share: float) -> float:
    return 1 - (1 - share) ** 2


def smoothly(share: float) -> float:
    return share * share * (3 - 2 * share)


def walk(piece: str, route: Points, longest: float = 0.96) -> Iterator[Pose]:
    """Hop from space to space."""
    hops = len(route) - 1
    for share in shares(min(0.3 + 0.11 * hops, longest)):
        so_far = part_of(route, share)
        swing = sin(share * hops * pi)
        yield Pose(piece, so_far[-1], so_far, 1 + 0.2 * abs(swing), 0.025 * swing)
