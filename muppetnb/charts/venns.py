"""Drawing a Venn diagram."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from muppetnb.chance.diagrams.venn import RADIUS, Region, Ring, VennDiagram
from muppetnb.chance.limits import TooBig
from muppetnb.charts import style
from muppetnb.charts.chart import Chart
from muppetnb.charts.diagram_sheet import MARGIN, diagram_sheet, wrapped
from muppetnb.charts.style import text_width, write

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SHADE = "#fbd68a"
_LINE = 1.25  # of the letters' size
_SIZES = (style.LARGE + 1, style.LARGE - 1, style.SMALL, 9)


def draw_venn(venn: VennDiagram) -> Chart:
    width, height = venn.frame
    figure, axes = diagram_sheet(venn, (width + 2 * MARGIN, height + MARGIN + 10))
    middle = MARGIN + width / 2, MARGIN + height / 2
    # Overlaps are painted over the sets that they lie in, so each region ends up in its own colour.
    for region in sorted(venn.regions, key=lambda region: sum(region.inside)):
        colour = _SHADE if region.shaded else style.PAPER
        if rings := [ring for ring, is_in in zip(venn.rings, region.inside, strict=True) if is_in]:
            axes.fill(*_overlap(rings).T, fc=colour, lw=0, zorder=1)
        else:
            style.box(axes, *middle, venn.frame, fc=colour, ec=style.INK, lw=1.4, zorder=0)
    for ring in venn.rings:
        axes.fill(*_overlap([ring]).T, fill=False, ec=style.INK, lw=1.4, zorder=2)
        _title(axes, ring, venn)
    write(axes, MARGIN + 10, MARGIN + height - 16, "ξ", style.LARGE + 1, style="italic")

    filled = [region for region in venn.regions if region.slot.id not in venn.blanks]
    size = next((size for size in _SIZES if all(_fits(region, size) for region in filled)), _SIZES[-1])
    if any(_height(region, size) > _room(region)[1] for region in filled):
        raise TooBig('There are too many outcomes to write in the regions. Leave out show="outcomes".')
    for region in venn.regions:
        x, y = (MARGIN + place for place in region.middle)
        if region not in filled:
            style.blank(axes, x, y, (44, 26))
            continue
        lines = [style.fitted(line, 1.3 * _room(region)[0], size) for line in _lines(region, size)]
        if not any(region.inside):  # it grows upwards from its corner
            y -= size * _LINE * max(0, len(lines) - 2) / 2
        for number, line in enumerate(lines):
            write(axes, x, y + size * _LINE * (number - (len(lines) - 1) / 2), line, size, ha="center")
    return Chart.of(figure, venn.description)


def _title(axes: Axes, ring: Ring, venn: VennDiagram) -> None:
    """Above the upper rings, and below the third."""
    (x, y), middle = ring.centre, venn.frame[0] / 2
    title = style.fitted(ring.title, middle - 20, style.LARGE - 1, bold=True)
    if x == middle:
        y += RADIUS + 18
    else:
        reach = max(abs(x - middle) + 10, text_width(title, style.LARGE - 1, True) / 2 + 10)
        x, y = middle + math.copysign(reach, x - middle), y - RADIUS - 16
    write(axes, MARGIN + x, MARGIN + y, title, style.LARGE - 1, weight="bold", ha="center")


def _overlap(rings: Sequence[Ring]) -> NDArray[np.float64]:
    """The outline of what the rings share. It is convex, so its points go in order round their middle."""
    turn = np.linspace(0, 2 * math.pi, 180, endpoint=False)
    circle = RADIUS * np.column_stack([np.cos(turn), np.sin(turn)])
    points = np.concatenate([circle + ring.centre for ring in rings])
    for ring in rings:
        points = points[np.hypot(*(points - ring.centre).T) <= RADIUS + 1e-6]
    across, down = (points - points.mean(axis=0)).T
    return np.asarray(points[np.argsort(np.arctan2(down, across))] + MARGIN)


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
