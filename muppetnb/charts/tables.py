"""Drawing a two-way table."""

import textwrap
from itertools import product

from muppetnb.chance.diagrams.table import TableDiagram
from muppetnb.charts import style
from muppetnb.charts.chart import Chart
from muppetnb.charts.diagram_sheet import MARGIN, diagram_sheet
from muppetnb.charts.style import text_width, write

_LINE = 15


def draw_table(table: TableDiagram) -> Chart:
    """The chance of every cell, row and column, with the event's cells shaded."""
    cells = {(cell.row, cell.column): cell for cell in table.cells}
    texts = {
        place: [*_lines(cell.outcome), cell.slot.text]
        for place, cell in cells.items()
        if cell.slot.id not in table.blanks
    }
    heads = [_lines(column) for column in [*table.columns, "total"]]
    sides = [style.name(row) for row in [*table.rows, "total"]]
    down, across = style.name(table.down), style.name(table.across, 40)
    widest = max(text_width(line, bold=True) for lines in [*texts.values(), *heads] for line in lines)
    width = 14 + max(48 if table.blanks else 36, widest)
    height = max(36 if table.blanks else 0, 14 + _LINE * max(map(len, texts.values()), default=1))
    left = MARGIN + 12 + max(text_width(side, bold=True) for side in [down, *sides])
    top = 42 + _LINE * max(map(len, heads))
    right = left + max(width * len(heads), text_width(across, bold=True))
    figure, axes = diagram_sheet(table, (right + MARGIN, top + height * len(sides) + 10))

    write(axes, left, 20, across, weight="bold", color=style.GREY)
    write(axes, left - 12, top - 14, down, weight="bold", color=style.GREY, ha="right")
    for column, head in enumerate(heads):
        x = left + width * (column + 0.5)
        for number, line in enumerate(reversed(head)):
            write(axes, x, top - 14 - _LINE * number, line, weight="bold", ha="center")
    for row, side in enumerate(sides):
        write(axes, left - 12, top + height * (row + 0.5), side, weight="bold", ha="right")
    for row, column in product(range(len(sides)), range(len(heads))):
        x, y, size = left + width * (column + 0.5), top + height * (row + 0.5), (width - 3, height - 3)
        cell, is_total = cells.get((row, column)), row == len(table.rows) or column == len(table.columns)
        if cell and cell.slot.id in table.blanks:
            style.blank(axes, x, y, size)
            continue
        shaded = bool(cell and cell.shaded)
        if not is_total:
            fill = style.PALE_ORANGE if shaded else style.PALE_BLUE if cell else style.FAINT
            style.box(axes, x, y, size, fc=fill, ec=style.ORANGE if shaded else "none", lw=1.6)
        lines, colour = texts.get((row, column), ["–"]), style.GREY if is_total else style.INK
        for number, line in enumerate(lines):
            at = y + _LINE * (number - (len(lines) - 1) / 2)
            write(axes, x, at, line, ha="center", color=colour, weight="bold" if shaded else "normal")
    return Chart.of(figure, table.description)


def _lines(text: str) -> list[str]:
    return textwrap.wrap(text, 12, max_lines=4, placeholder="…")
