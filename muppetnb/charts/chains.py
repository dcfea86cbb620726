"""A chain's states in a row. Moves to the right arch over it, and moves to the left hang under it."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np

from muppetnb.chance import Chain
from muppetnb.chance.diagrams.notation import brief
from muppetnb.chance.diagrams.states import StateBox, state_diagram
from muppetnb.charts import style
from muppetnb.charts.chart import Chart
from muppetnb.charts.style import text_width, write
from muppetnb.language import tr

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_HALF_BOX = 19
_RISE = 27  # how much higher an arch is for each state it passes


def chain_diagram(chain: Chain[Any]) -> Chart:
    title, boxes, moves = diagram = state_diagram(chain)
    box = max(58, *(text_width(text) + 18 for state in boxes for text in _lines(state)))
    pitch = box + 34
    above = max([1.4, *(target - source + 0.4 for source, target in moves)]) * _RISE
    below = max([0, *(source - target + 0.4 for source, target in moves)]) * _RISE
    middle = 56 + above + _HALF_BOX
    note = tr("Orange: the start.")
    if any(state.chance for state in boxes):
        note += " " + tr("Thick border: an end, with the chance of ending there.")
    elif any(state.is_end for state in boxes):
        note += " " + tr("Thick border: an end.")
    note += " " + tr("Grey: left out.") if any(state.is_gap for state in boxes) else ""
    width = max(pitch * len(boxes), text_width(title, style.LARGE, True), text_width(note, style.SMALL)) + 32
    figure, axes = style.sheet((round(width), round(middle + _HALF_BOX + below + 46)))
    xs = [width / 2 + pitch * (place - (len(boxes) - 1) / 2) for place in range(len(boxes))]

    write(axes, 16, 20, title, style.LARGE, weight="bold")
    write(axes, 16, middle + _HALF_BOX + below + 28, note, style.SMALL, color=style.GREY)
    for x, state in zip(xs, boxes, strict=True):
        fill = style.PALE_ORANGE if state.is_start else style.FAINT if state.is_gap else style.PALE_BLUE
        style.box(
            axes, x, middle, (box, 2 * _HALF_BOX), 10, fc=fill, ec=style.INK, lw=3 if state.is_end else 0.8
        )
        name, *chance = _lines(state)
        write(axes, x, middle - 7 * len(chance), name, ha="center")
        write(axes, x, middle + 9, "".join(chance), style.SMALL - 1, ha="center", color=style.GREY)
    for (source, target), chance_of_move in moves.items():
        # Longer moves start and land nearer the middle of a box, so that arches nest and never cross there.
        inset = math.copysign(box * (0.46 - 0.22 * abs(target - source) / len(boxes)), target - source)
        loop = source == target
        x0, x1 = (xs[source] - 5, xs[source] + 5) if loop else (xs[source] + inset, xs[target] - inset)
        rise = 24 if loop else _RISE * (target - source)
        _arrow(axes, x0, x1, middle - math.copysign(_HALF_BOX + 1, rise), rise, chance_of_move, loop)
    return Chart.of(figure, diagram.description)


def _lines(state: StateBox) -> list[str]:
    return [style.name(state.name, 16), *([] if state.chance is None else [brief(state.chance)])]


def _arrow(
    axes: Axes, x0: float, x1: float, y: float, rise: float, chance: Fraction | None, loop: bool
) -> None:
    turn = np.linspace(0, math.pi, 60)
    xs = (x0 + x1) / 2 - (x1 - x0) / 2 * np.cos(turn) - (7 * np.sin(2 * turn) if loop else 0)
    ys = y - rise * np.sin(turn)
    colour = style.GREY if loop or chance is None else style.BLUE if rise > 0 else style.VERMILION
    points = np.column_stack([xs, ys])
    shaft = points[: np.flatnonzero(np.hypot(*(points - points[-1]).T) > 7)[-1] + 1]
    along = (points[-1] - shaft[-1]) / np.hypot(*(points[-1] - shaft[-1]))
    base, side = points[-1] - 9 * along, 3.4 * np.array([-along[1], along[0]])
    axes.plot(*shaft.T, color=colour, lw=0.9 + 1.6 * float(chance or 0), ls="-" if chance else "--")
    axes.fill(*np.transpose([points[-1], base + side, base - side]), color=colour, lw=0)
    if chance:
        paper, top = {"fc": style.PAPER, "ec": "none", "pad": 1.5}, y - rise - (8 if loop else 0)
        write(axes, (x0 + x1) / 2, top, brief(chance), style.SMALL, ha="center", bbox=paper)
