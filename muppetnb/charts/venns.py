"""Drawing a Venn diagram."""

import math
from collections.abc import Sequence
from itertools import compress
from statistics import fmean

from muppetnb.chance.diagrams.venn import RADIUS, FramePoint, Region, Ring, VennDiagram
from muppetnb.chance.limits import TooBig
from muppetnb.charts import style
from muppetnb.charts.chart import Chart
from muppetnb.charts.drawing import (
    AnswerBox,
    DiagramDrawing,
    DiagramShape,
    Lettering,
    Stroke,
    Wash,
    rectangle,
)
from muppetnb.charts.style import text_width, wrapped

_SHADE = "#fbd68a"
_LINE = 1.25  # of the letters' size
_SIZES = (style.LARGE + 1, style.LARGE - 1, style.SMALL, 9)
_TURN = [math.radians(angle) for angle in range(0, 360, 3)]


def draw_venn(venn: VennDiagram) -> Chart:
    return venn_drawing(venn).chart()


def venn_drawing(venn: VennDiagram, inputs: style.Size | None = None) -> DiagramDrawing:
    """`inputs` is the size of its blanks, if it is to be filled in on a screen."""
    width, height = venn.frame
    frame = rectangle(width / 2, height / 2, venn.frame)
    outlines = {region: _overlap([*compress(venn.rings, region.inside)]) or frame for region in venn.regions}
    # Overlaps are painted over the sets that they lie in, so each region ends up in its own colour.
    layers = sorted(venn.regions, key=lambda region: sum(region.inside))
    shapes: list[DiagramShape] = [
        *(Wash(outlines[region], _SHADE if region.shaded else style.PAPER) for region in layers),
        *(Stroke(line, style.INK, 1.4) for line in [frame, *(_overlap([ring]) for ring in venn.rings)]),
        *(_title(ring, width / 2) for ring in venn.rings),
        Lettering(14, height - 16, "ξ", style.LARGE + 1, italic=True),
    ]

    filled = [region for region in venn.regions if region.slot.id not in venn.blanks]
    size = next((size for size in _SIZES if all(_fits(region, size) for region in filled)), _SIZES[-1])
    if any(_height(region, size) > _room(region)[1] for region in filled):
        raise TooBig('There are too many outcomes to write in the regions. Leave out show="outcomes".')
    for region in venn.regions:
        x, y = region.middle
        if region not in filled:
            box = inputs or (44, 26)
            shapes.append(AnswerBox(x, y, box, region.slot.id, outlines[region], sum(region.inside)))
            continue
        lines = [style.fitted(line, 1.3 * _room(region)[0], size) for line in _lines(region, size)]
        if not any(region.inside):  # it grows upwards from its corner
            y -= size * _LINE * max(0, len(lines) - 2) / 2
        shapes.append(Lettering(x, y, "\n".join(lines), size, about=region.slot.about))
    return DiagramDrawing(venn, width, height, shapes, 0.58, is_round=True)


def _title(ring: Ring, middle: float) -> Lettering:
    """Above the upper rings, and below the third."""
    (x, y), size = ring.centre, style.LARGE - 1
    lines = style.in_two_lines(ring.title, 140).splitlines()
    title = "\n".join(style.fitted(line, middle - 26, size, bold=True) for line in lines)
    if x == middle:
        return Lettering(x, y + RADIUS + 22, title, size, bold=True)
    reach = max(abs(x - middle) + 10 * len(lines) ** 2, text_width(title, size, True) / 2 + 18)
    return Lettering(middle + math.copysign(reach, x - middle), y - RADIUS - 19, title, size, bold=True)


def _overlap(rings: Sequence[Ring]) -> list[FramePoint]:
    """The closed outline of what the rings share. It is convex, so its points go round their middle."""
    centres = [ring.centre for ring in rings]
    points = [
        (x + RADIUS * math.cos(turn), y + RADIUS * math.sin(turn)) for x, y in centres for turn in _TURN
    ]
    points = [point for point in points if all(math.dist(point, each) < RADIUS + 0.7 for each in centres)]
    if points:
        x, y = map(fmean, zip(*points, strict=True))
        points.sort(key=lambda point: math.atan2(point[1] - y, point[0] - x))
    return points + points[:1]


def _room(region: Region) -> style.Size:
    if not any(region.inside):
        return 84, 70
    if len(region.inside) == 2:
        return (88, 110) if sum(region.inside) == 1 else (72, 90)
    return (84, 70) if sum(region.inside) == 1 else (62, 40)


def _lines(region: Region, size: float) -> list[str]:
    return wrapped(region.slot.text, _room(region)[0], size)


def _height(region: Region, size: float) -> float:
    return len(_lines(region, size)) * size * _LINE


def _fits(region: Region, size: float) -> bool:
    width, height = _room(region)
    return _height(region, size) <= height and all(text_width(x, size) <= width for x in _lines(region, size))
