"""A chain's states in a row. Moves to the right arch over it, and moves to the left hang under it."""

import math
from collections import defaultdict
from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch, Polygon

from muppetnb.art.charts import style
from muppetnb.art.charts.chart import Chart
from muppetnb.art.charts.style import text_width, write
from muppetnb.art.charts.tree_words import brief
from muppetnb.chance import Chain, TooBig
from muppetnb.chance.outcomes import in_order, label

_MOST_STATES = 10
_WHEN_FOLDED = 6
_HALF_BOX = 16
_RISE = 27  # how much higher an arch is for each state it passes

Moves = dict[tuple[int, int], Fraction]


def chain_diagram(chain: Chain[Any]) -> Chart:
    """The states nearest the start. Any others share one box."""
    states = _nearest(chain)
    places = {state: place for place, state in enumerate(states)}
    moves: Moves = defaultdict(Fraction)
    ends = set()
    for state, place in places.items():
        if (step := chain.step(state)) is None:
            ends.add(place)
            continue
        for target, chance in step.exact().items():
            moves[place, places.get(target, len(states))] += chance
    folded = any(target == len(states) for _, target in moves)
    names = [label(state) for state in states] + (["others"] if folded else [])
    try:
        summary = chain.summary()
    except TooBig:
        summary = "too big to solve"
    title = f"Chain from {label(chain.start, 24)}: {summary}"

    boxes = [style.name(name, 16) for name in names]
    box = max(62, *(text_width(name) + 18 for name in boxes))
    pitch = box + 34
    above = max([1.4, *(target - source + 0.4 for source, target in moves)]) * _RISE
    below = max([0, *(source - target + 0.4 for source, target in moves)]) * _RISE
    middle = 56 + above + _HALF_BOX
    note = "Orange: the start. Thick border: an end." + (
        " Moves from the others are left out." if folded else ""
    )
    width = max(pitch * len(names), text_width(title, style.LARGE, True), text_width(note, style.SMALL)) + 32
    figure, axes = style.sheet((round(width), round(middle + _HALF_BOX + below + 46)))
    xs = [width / 2 + pitch * (place - (len(names) - 1) / 2) for place in range(len(names))]

    write(axes, 16, 20, title, style.LARGE, weight="bold")
    write(axes, 16, middle + _HALF_BOX + below + 28, note, style.SMALL, color=style.GREY)
    for place, (x, name) in enumerate(zip(xs, boxes, strict=True)):
        shape = FancyBboxPatch(
            (x - box / 2, middle - _HALF_BOX), box, 2 * _HALF_BOX, "round,pad=0,rounding_size=10"
        )
        fill = style.FAINT if place == len(states) else style.PALE_BLUE
        shape.set(fc=style.PALE_ORANGE if place == places[chain.start] else fill, ec=style.INK)
        shape.set_linewidth(3 if place in ends else 0.8)
        axes.add_artist(shape)
        write(axes, x, middle, name, ha="center")
    for (source, target), chance in moves.items():
        # Longer moves start and land nearer the middle of a box, so that arches nest and never cross there.
        inset = math.copysign(box * (0.46 - 0.22 * abs(target - source) / len(names)), target - source)
        x0, x1 = (
            (xs[source] - 5, xs[source] + 5) if source == target else (xs[source] + inset, xs[target] - inset)
        )
        rise = _RISE * (target - source) if source != target else 24
        _arrow(axes, x0, x1, middle - math.copysign(_HALF_BOX + 1, rise), rise, chance, source == target)

    words = [f"{title}."]
    for place, name in enumerate(names[: len(states)]):
        onward = (f"to {names[to]} {brief(chance)}" for (at, to), chance in moves.items() if at == place)
        words.append(f"{name} is an end." if place in ends else f"From {name}: {', '.join(onward)}.")
    return Chart.of(figure, "\n".join(words))


def _nearest(chain: Chain[Any]) -> list[Any]:
    """In their natural order, running away from the start if it is at one end."""
    found = [chain.start]
    for state in found:
        if (step := chain.step(state)) is not None:
            found += [target for target in step.exact() if target not in found]
        if len(found) > _MOST_STATES:
            found = found[:_WHEN_FOLDED]
            break
    numbers = [state for state in found if isinstance(state, int | float)]
    if chain.start not in numbers:
        return sorted(found, key=lambda state: chain.step(state) is None)
    ordered = in_order(numbers)[:: -1 if chain.start == max(numbers) else 1]
    return ordered + [state for state in found if state not in numbers]


def _arrow(axes: Axes, x0: float, x1: float, y: float, rise: float, chance: Fraction, loop: bool) -> None:
    turn = np.linspace(0, math.pi, 60)
    xs = (x0 + x1) / 2 - (x1 - x0) / 2 * np.cos(turn) - (7 * np.sin(2 * turn) if loop else 0)
    ys = y - rise * np.sin(turn)
    colour = style.GREY if loop else style.BLUE if rise > 0 else style.VERMILION
    points = np.column_stack([xs, ys])
    shaft = points[: np.flatnonzero(np.hypot(*(points - points[-1]).T) > 7)[-1] + 1]
    along = (points[-1] - shaft[-1]) / np.hypot(*(points[-1] - shaft[-1]))
    base, side = points[-1] - 9 * along, 3.4 * np.array([-along[1], along[0]])
    axes.plot(*shaft.T, color=colour, lw=0.9 + 1.6 * float(chance))
    axes.add_artist(Polygon([points[-1], base + side, base - side], color=colour, lw=0))
    paper = {"fc": style.PAPER, "ec": "none", "pad": 1.5}
    write(
        axes,
        (x0 + x1) / 2,
        y - rise - (8 if loop else 0),
        brief(chance),
        style.SMALL,
        ha="center",
        bbox=paper,
    )
