"""A turntable: a wheel whose top sector lists what is closed now."""

from collections.abc import Iterator
from functools import lru_cache

from muppetnb.engine.art.geometry import arc, placed, polar
from muppetnb.engine.art.icons import arrowhead, sign
from muppetnb.engine.art.layout import WIDTH
from muppetnb.engine.art.palette import CREAM, GOLD, INK, SHADOW, STOP, WHITE, mix
from muppetnb.engine.art.shapes import Circle, Layer, Line, Polygon, Shape, Text
from muppetnb.games.fraggle_rock.art.scenery import TRASH_HEAP
from muppetnb.games.fraggle_rock.art.terrain import Spot
from muppetnb.games.fraggle_rock.rules.board import Setting, Turntable

RADIUS = 62
MOST_SECTORS = 10
"""A longer turntable shows only the positions round the present one."""


@lru_cache(maxsize=128)
def turntable(settings: Turntable, position: float | None, spot: Spot, colour: str) -> Layer:
    """`position` is fractional while the wheel turns, and None in print, where a counter marks it."""
    shapes = (
        Circle(1, 3, RADIUS, SHADOW),
        Circle(0, 0, RADIUS - 1, mix(colour, INK, 0.35), INK, 1.5),
        *_sectors(settings, position, colour),
        *_hub(None if position is None else round(position) % len(settings), colour),
    )
    signs = () if position is None else _signs(spot, min(len(settings), MOST_SECTORS))
    return (*placed(shapes, spot.x, spot.y, spot.radius / RADIUS), *signs)


def _signs(spot: Spot, sectors: int) -> Iterator[Shape]:
    yield from sign(spot.x, spot.y - spot.radius + 7, "closed", STOP, WHITE)
    if sectors > 1:
        x, y = polar(spot.x, spot.y, spot.radius + 4, 1.12 * max(1 / sectors, 0.12))
        yield from sign(min(x, WIDTH - 18), y, "next", INK, CREAM)


def _sectors(settings: Turntable, position: float | None, colour: str) -> Iterator[Shape]:
    count = len(settings) if position is None else min(len(settings), MOST_SECTORS)
    now = round(position or 0)
    for ahead in range(count - 2, -2, -1) if count > 1 else [0]:
        index = (now + ahead) % len(settings)
        angle = (now + ahead - (position or 0)) / count
        is_now = ahead == 0 and position is not None
        fill = GOLD if is_now else mix(CREAM, colour, 0.08 + 0.14 * (index % 2))
        rim = arc(0, 0, RADIUS - 6, angle - 0.5 / count, angle + 0.5 / count)
        yield Polygon(((0, 0), *rim) if count > 1 else rim, fill, mix(colour, INK, 0.35), 1.2)
        yield from _label(settings[index], angle, min(44, 250 / count), STOP if is_now else INK)


def _label(setting: Setting, angle: float, width: float, ink: str) -> Iterator[Shape]:
    letters = " ".join(setting.letters).upper()
    ink = mix(ink, INK, 0.3)
    if setting.heap:
        yield from placed(TRASH_HEAP, *polar(0, 0, 42, angle), min(11, width * 0.4))
        yield Text(*polar(0, 0, 26.5, angle), letters, 11, ink, bold=True, max_width=width * 0.6)
    else:
        yield Text(*polar(0, 0, 39, angle), letters or "–", 13, ink, bold=True, max_width=width * 0.92)


def _hub(position: int | None, colour: str) -> Iterator[Shape]:
    """The arrow shows the way that the wheel turns; on a printed board, the way that the counter goes."""
    way = 1 if position is None else -1
    yield Circle(0, 0, 20, mix(colour, INK, 0.35), INK, 1)
    yield Line(arc(0, 0, 14, way * 0.22, way * 0.98), WHITE, 2.4)
    yield from placed([arrowhead(WHITE)], *polar(0, 0, 14, way * 0.02), 5.2, way * 0.28)
    if position is not None:
        yield Text(0, 0.5, str(position), 14, WHITE, bold=True, max_width=19)
