"""Drawing a two-way table."""

import textwrap
from itertools import product

from muppetnb.chance.diagrams.table import TableDiagram
from muppetnb.charts import style
from muppetnb.charts.chart import Chart
from muppetnb.charts.drawing import AnswerBox, DiagramDrawing, DiagramShape, Lettering, rectangle
from muppetnb.charts.style import text_width
from muppetnb.language import trc

_LINE = 15


def draw_table(table: TableDiagram) -> Chart:
    """The chance of every cell, row and column, with the event's cells shaded."""
    return table_drawing(table).chart()


def table_drawing(table: TableDiagram, inputs: style.Size | None = None) -> DiagramDrawing:
    """On paper a blank is the whole cell. On a screen it is one of the `inputs`, beside its outcome."""
    cells = {(cell.row, cell.column): cell for cell in table.cells}
    blank = {place for place, cell in cells.items() if cell.slot.id in table.blanks}
    texts = {place: _lines(cell.outcome) for place, cell in cells.items() if inputs or place not in blank}
    texts |= {place: f"{texts[place]}\n{cells[place].slot.text}".strip() for place in cells.keys() - blank}
    totals = [trc("of a row or column", "total")] * ((len(table.rows), len(table.columns)) in cells)
    heads = [_lines(column) for column in [*table.columns, *totals]]
    down, *sides = (_side(name) for name in [table.down, *table.rows, *totals])
    across = style.name(table.across, 40)

    beside = max([0, *(text_width(texts[place]) + 4 for place in blank if texts.get(place))])
    least = max(50, beside + inputs[0] + 14) if inputs else 62 if blank else 50
    width = max(least, *(text_width(text, bold=True) + 14 for text in [*texts.values(), *heads]))
    height = max(37 if blank else 0, 14 + _height(*texts.values()), _height(*sides) + 4)
    if inputs and len(sides) <= 4:
        width, height = max(width, inputs[0] + 22), max(height, 44)
    left = 12 + max(text_width(side, bold=True) for side in [down, *sides])
    top = 14 + 16 * bool(across) + _height(down, *heads)

    def heading(x: float, text: str) -> Lettering:
        return Lettering(x, top - 6 - _height(text) / 2, text, bold=True)

    shapes: list[DiagramShape] = [
        Lettering(left, 10, across, bold=True, colour=style.GREY, align="left"),
        heading(left - 12, down)._replace(colour=style.GREY, align="right"),
        *(heading(left + width * (column + 0.5), head) for column, head in enumerate(heads)),
    ]
    for row, column in product(range(len(sides)), range(len(heads))):
        x, y, size = left + width * (column + 0.5), top + height * (row + 0.5), (width - 3, height - 3)
        if not column:
            shapes.append(Lettering(left - 12, y, sides[row], bold=True, align="right"))
        cell, text = cells.get((row, column)), texts.get((row, column), "–")
        words = Lettering(
            x, y, text, bold=bool(inputs), tile=size, fill=style.PALE_BLUE if cell else style.FAINT
        )
        if row == len(table.rows) or column == len(table.columns):
            words = words._replace(tile=None, colour=style.INK if inputs else style.GREY)
        if cell is None:
            shapes.append(words)
        elif (row, column) not in blank:
            look = (
                words._replace(bold=True, fill=style.PALE_ORANGE, edge=style.ORANGE) if cell.shaded else words
            )
            shapes.append(look._replace(about=cell.slot.about))
        elif inputs:
            box = AnswerBox(x + beside / 2, y, inputs, cell.slot.id, rectangle(x, y, size))
            shapes += [words._replace(text=""), Lettering(x - inputs[0] / 2 - 2, y, text), box]
        else:
            shapes.append(AnswerBox(x, y, size))
    right = left + max(width * len(heads), text_width(across, bold=True))
    return DiagramDrawing(table, right, top + height * len(sides), shapes, 0.8)


def _lines(text: str) -> str:
    return textwrap.fill(text, 12, max_lines=4, placeholder="…")


def _side(name: str) -> str:
    return "\n".join(style.name(line) for line in style.in_two_lines(name, 110).split("\n"))


def _height(*texts: str) -> float:
    return _LINE * (1 + max((text.count("\n") for text in texts), default=0))
