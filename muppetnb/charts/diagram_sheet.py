"""The paper that a diagram is drawn on, with what is given above it and the conclusion and notes below."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from muppetnb.chance.diagrams.diagram import Diagram
from muppetnb.charts import style
from muppetnb.charts.style import text_width, write

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MARGIN = 16
_LINE, _ANSWER = 19, 90
_NARROWEST = 520  # that long notes are wrapped to


def diagram_sheet(diagram: Diagram, size: style.Size) -> tuple[Figure, Axes]:
    """The diagram itself goes between (0, 0) and `size`, margins included."""
    room = max(size[0] - 2 * MARGIN, _NARROWEST)
    above = [(line, True) for line in wrapped(diagram.remark, room, style.NORMAL, True)]
    conclusion = [line for part in diagram.conclusion.splitlines() for line in wrapped(part, room, bold=True)]
    below = [(line, True) for line in conclusion]
    below += [(line, False) for note in diagram.notes for line in wrapped(note, room, style.SMALL)]
    asks = bool(diagram.blanks and conclusion)
    widths = [text_width(line, style.NORMAL if bold else style.SMALL, bold) for line, bold in above + below]
    width = max([size[0], *(text + 2 * MARGIN + asks * (_ANSWER + 8) for text in widths)])
    top, gap = _LINE * len(above) + 8 * bool(above), 10 * asks
    bottom = size[1] + _LINE * len(below) + 12 * bool(below) + 2 * gap
    figure, axes = style.sheet((round(width), round(top + bottom)))
    axes.set_ylim(bottom, -top)

    for number, (line, _) in enumerate(above):
        write(axes, MARGIN, 20 - top + _LINE * number, line, weight="bold")
    for number, (line, bold) in enumerate(below):
        y = size[1] + 10 + _LINE * number + gap * (1 if bold else 2)
        look: dict[str, Any] = {"weight": "bold"} if bold else {"size": style.SMALL, "color": style.GREY}
        write(axes, MARGIN, y, line, **look)
        if asks and number == len(conclusion) - 1:
            style.blank(axes, MARGIN + text_width(line, bold=True) + 8 + _ANSWER / 2, y, (_ANSWER, 26))
    return figure, axes


def wrapped(text: str, width: float, size: float = style.NORMAL, bold: bool = False) -> list[str]:
    """Lines no wider than `width`, unless one word is."""
    lines: list[str] = []
    used, space = 0.0, size * 0.4
    for word in text.split():
        length = text_width(word, size, bold) + space
        if lines and used + length <= width + space:
            lines[-1], used = f"{lines[-1]} {word}", used + length
        else:
            lines.append(word)
            used = length
    return lines
