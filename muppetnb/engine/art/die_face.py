"""A die, seen from above. It reaches about 1 from its middle."""

from collections.abc import Iterator

from muppetnb.engine.art.geometry import arc, placed, ring
from muppetnb.engine.art.palette import INK, WHITE, mix
from muppetnb.engine.art.shapes import Circle, Polygon, Shape, Text

_CUBE = tuple(
    point
    for quarter, (x, y) in enumerate(ring(0, 0, [1] * 4, first=1 / 8))
    for point in arc(x, y, 0.3, quarter / 4, (quarter + 1) / 4)
)
_CORNERS = ((-1, 1), (1, -1), (-1, -1), (1, 1), (-1, 0), (1, 0))


def die_face(face: int | None, colour: str) -> Iterator[Shape]:
    """Pips up to six, and then figures. None is a die that is not yet rolled."""
    yield from placed([Polygon(_CUBE, mix(colour, INK, 0.5))], 0, 0.12)
    yield Polygon(_CUBE, colour, mix(colour, WHITE, 0.35), 0.06)
    if face is None:
        yield Text(0, 0.04, "?", 1.2, mix(colour, WHITE, 0.6), bold=True)
    elif not 0 <= face <= 6:
        yield Text(0, 0.04, str(face), 1.2, WHITE, bold=True, max_width=1.6)
    else:
        pips = _CORNERS[: face // 2 * 2] + ((0, 0),) * (face % 2)
        yield from (Circle(x * 0.48, y * 0.5, 0.185, WHITE) for x, y in pips)
