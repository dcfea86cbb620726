"""A tree, table or Venn diagram as plain shapes: x runs right and y down, in pixels.

A chart paints the shapes with matplotlib, and a lesson shows the same shapes as HTML, with inputs on them.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from muppetnb.chance.diagrams.notation import Diagram
from muppetnb.chance.diagrams.venn import FramePoint
from muppetnb.charts import style
from muppetnb.charts.chart import Chart
from muppetnb.charts.style import text_width, wrapped

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PAPER_BOX = 44, 24
"""The size of a box that is filled in by hand."""

_MARGIN, _LINE = 16, 19
_ANSWER = 90, 26
_NARROWEST = 520  # that long notes are wrapped to


class Stroke(NamedTuple):
    points: Sequence[FramePoint]
    colour: str = style.GREY
    width: float = 1.1
    dashes: tuple[float, ...] = ()

    def paint(self, axes: Axes) -> None:
        look: dict[str, Any] = {"dashes": self.dashes} if self.dashes else {"solid_capstyle": "round"}
        axes.plot(*zip(*self.points, strict=True), color=self.colour, lw=self.width, zorder=2, **look)


class Wash(NamedTuple):
    """An area of colour, behind everything else."""

    outline: Sequence[FramePoint]
    colour: str

    def paint(self, axes: Axes) -> None:
        axes.fill(*zip(*self.outline, strict=True), fc=self.colour, lw=0, zorder=1)


class Lettering(NamedTuple):
    """Lines of text centred on `y`, on a tile of colour if they have a `tile` size."""

    x: float
    y: float
    text: str
    size: float = style.NORMAL
    bold: bool = False
    colour: str = style.INK
    align: str = "center"
    italic: bool = False
    about: str = ""  # which number it is, for a screen reader
    tile: style.Size | None = None
    fill: str = style.PAPER
    edge: str = "none"
    radius: float = 0

    def paint(self, axes: Axes) -> None:
        if self.tile:
            look = {"fc": self.fill, "ec": self.edge, "lw": 1.2, "zorder": 2.5}
            style.box(axes, self.x, self.y, self.tile, self.radius, **look)
        font = {"weight": "bold" if self.bold else "normal", "style": "italic" if self.italic else "normal"}
        style.write(axes, self.x, self.y, self.text, self.size, color=self.colour, ha=self.align, **font)


class AnswerBox(NamedTuple):
    """A blank place. If it is one to shade, a click anywhere within its `outline` shades it."""

    x: float
    y: float
    size: style.Size
    id: str = ""
    outline: Sequence[FramePoint] = ()
    layer: int = 0  # of outlines that overlap, the highest is on top

    def paint(self, axes: Axes) -> None:
        style.box(axes, self.x, self.y, self.size, 2, fc=style.PAPER, ec=style.INK, lw=0.8, zorder=3.5)


DiagramShape = Stroke | Wash | Lettering | AnswerBox


class DiagramDrawing(NamedTuple):
    diagram: Diagram
    width: float
    height: float
    shapes: Sequence[DiagramShape]  # in the order in which they are read and filled in
    least_scale: float
    """How far a narrow screen may squeeze it before it has to scroll."""
    is_round: bool = False
    """It has circles, so its height has to shrink with its width."""

    def chart(self) -> Chart:
        """With what is given above it, and the conclusion and notes below."""
        diagram, room = self.diagram, max(self.width, _NARROWEST)
        above = wrapped(diagram.remark, room, bold=True)
        below = [line for part in diagram.conclusion.splitlines() for line in wrapped(part, room, bold=True)]
        notes = [line for note in diagram.notes for line in wrapped(note, room, style.SMALL)]
        asks = bool(diagram.blanks and below)
        top, y = -_LINE * len(above) - 8 * bool(above), self.height + 20 + 10 * asks
        captions = [Lettering(0, top + 10 + _LINE * n, line, bold=True) for n, line in enumerate(above)]
        captions += [Lettering(0, y + _LINE * n, line, bold=True) for n, line in enumerate(below)]
        y += _LINE * len(below) + 10 * asks
        captions += [
            Lettering(0, y + _LINE * n, line, style.SMALL, colour=style.GREY) for n, line in enumerate(notes)
        ]
        shapes = [*self.shapes, *(caption._replace(align="left") for caption in captions)]
        right = max([self.width, *(text_width(each.text, each.size, each.bold) for each in captions)])
        if asks:
            start = text_width(below[-1], bold=True) + 8
            shapes.append(AnswerBox(start + _ANSWER[0] / 2, y - _LINE - 10, _ANSWER))
            right = max(right, start + _ANSWER[0])

        top, bottom = top - 10, y + _LINE * len(notes) - (0 if below or notes else 10)
        figure, axes = style.sheet((round(right + 2 * _MARGIN), round(bottom - top)))
        axes.set(xlim=(-_MARGIN, right + _MARGIN), ylim=(bottom, top))
        for shape in shapes:
            shape.paint(axes)
        return Chart.of(figure, diagram.description)


def rectangle(x: float, y: float, size: style.Size) -> list[FramePoint]:
    """The outline of a rectangle that is centred on (x, y)."""
    corners = (-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)
    return [(x + across * size[0] / 2, y + down * size[1] / 2) for across, down in corners]
