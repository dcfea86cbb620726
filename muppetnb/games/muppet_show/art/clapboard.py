"""The clapboard, with a spinner for the Act and one for the Scene."""

from collections.abc import Iterator
from math import ceil

from muppetnb.engine.art.geometry import arc, placed, polar
from muppetnb.engine.art.palette import GOLD, INK, MUTED, STOP, WHITE
from muppetnb.engine.art.shapes import Circle, Layer, Polygon, Rect, Shape, Text
from muppetnb.engine.art.timing import slowing
from muppetnb.games.muppet_show.rules.board import ShowBoard
from muppetnb.games.muppet_show.rules.script import Spin
from muppetnb.language import cached_by_language, tr

SLATE = Rect(6, 391, 228, 84, "#17171d", "#d8d3e0", 1.5, 4)
CONTROLS = {"spin": SLATE}
DIAL_RADIUS = 34
MOST_SECTORS = 40
MOST_NUMBERS = 12
SECTOR_COLOURS = ("#fff8e6", "#cfe4ff", "#ffd9df")

_NEEDLE: Layer = (
    Polygon(((0, -20), (4.5, 1), (0, 8), (-4.5, 1)), STOP, INK, 1),
    Circle(0, 0, 2.4, GOLD, INK, 0.8),
)


@cached_by_language(64)
def clapboard(board: ShowBoard, spin: Spin | None, earlier: Spin | None = None, share: float = 1) -> Layer:
    """Showing `spin`; or, while `share` is under 1, on the way to it from the earlier one."""
    shapes: list[Shape] = [SLATE]
    dials = ((tr("Act"), 46, board.acts), (tr("Scene"), 194, board.scenes))
    for index, (name, x, spinner) in enumerate(dials):
        count = len(spinner.faces)
        start, end = (_angle(shown[index], count) if shown else 0 for shown in (earlier, spin))
        result = spin[index] if spin and share == 1 else None
        angle = end - (end - start + 2 + index) * (1 - slowing(share))
        shapes += placed((*_dial(count, result), *placed(_NEEDLE, 0, 0, 1, angle)), x, 438.5)
        y = 424 + 28 * index
        shapes.append(Text(85, y, name, 12, MUTED, bold=True, align="left", max_width=38))
        shapes.append(Text(140, y, str(result or "?"), 22, GOLD if result else MUTED, True, max_width=30))
    opening = 0.016 * min(1, 5 * (1 - share))
    return (*shapes, *placed(_clapper(), SLATE.x, SLATE.y + 11, 1, -opening))


def _angle(number: int, count: int) -> float:
    return (number - 0.5) / count


def _dial(count: int, result: int | None) -> Iterator[Shape]:
    def sector(number: int, colour: str) -> Polygon:
        return Polygon(((0, 0), *arc(0, 0, DIAL_RADIUS, (number - 1) / count, number / count)), colour)

    yield Circle(0, 0, DIAL_RADIUS, SECTOR_COLOURS[0])
    if count <= MOST_SECTORS:
        yield from (sector(n, SECTOR_COLOURS[2 if n == count and n % 2 else 1]) for n in _shaded(count))
    if result:
        yield sector(result, GOLD)
    yield Circle(0, 0, DIAL_RADIUS, None, "#8f86a3", 1.5)
    size = 14 if count <= 6 else 11
    for number in range(1, count + 1, ceil(count / MOST_NUMBERS)):
        yield Text(*polar(0, 0, 26, _angle(number, count)), str(number), size, INK, bold=True, max_width=14)


def _shaded(count: int) -> list[int]:
    """Every other sector, and the last, which would otherwise match the first beside it."""
    return [number for number in range(2, count + 1) if number % 2 == 0 or number == count]


def _clapper() -> Iterator[Shape]:
    """Hinged at its bottom left corner."""
    length = SLATE.width
    yield Polygon(((0, 0), (0, -11), (length, -11), (length, 0)), "#17171d", "#d8d3e0", 1.5)
    for x in range(10, int(length) - 20, 28):
        yield Polygon(((x, 0), (x + 8, -11), (x + 22, -11), (x + 14, 0)), WHITE)
