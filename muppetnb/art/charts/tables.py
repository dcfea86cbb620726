"""The two-way table: one stage down the side, the other along the top."""

import textwrap
from fractions import Fraction
from typing import Any, NamedTuple

from matplotlib.patches import Rectangle

from muppetnb.art.charts import style
from muppetnb.art.charts.chart import Chart
from muppetnb.art.charts.style import text_width, write
from muppetnb.art.charts.tree_words import brief
from muppetnb.chance import Experiment, TooBig
from muppetnb.chance.events import NO_EVENT, Event, as_test, event_name
from muppetnb.chance.figures import chance_text
from muppetnb.chance.nodes import Fork, Leaf
from muppetnb.chance.outcomes import in_order, label
from muppetnb.chance.paths import start
from muppetnb.errors import Refusal
from muppetnb.text import counted

_MOST_SIDE = 20
_MARGIN, _LINE = 16, 15
_TOO_BIG = f"A two-way table has room for {_MOST_SIDE} rows and {_MOST_SIDE} columns. Try .tree() or .plot()."


class _Cell(NamedTuple):
    outcome: Any
    chance: Fraction
    text: str  # the outcome, where the row and the column don't already tell it


class _Grid(NamedTuple):
    down: str
    across: str
    rows: list[str]
    columns: list[str]
    cells: dict[tuple[str, str], _Cell]

    def total(self, row: str | None, column: str | None) -> Fraction:
        """The chance of a row, a column or (with neither) the whole table."""
        inside = (cell for (r, c), cell in self.cells.items() if row in (None, r) and column in (None, c))
        return sum((cell.chance for cell in inside), Fraction(0))


def two_way_table(experiment: Experiment[Any], event: Event = NO_EVENT, *, pairs: bool = False) -> Chart:
    """The chance of every cell, row and column, with the event's cells shaded."""
    grid = (None if pairs else _by_stages(experiment)) or _by_pairs(experiment)
    if max(len(grid.rows), len(grid.columns)) > _MOST_SIDE:
        raise TooBig(_TOO_BIG)
    happens = as_test(event)
    shaded = {place for place, cell in grid.cells.items() if happens(cell.outcome)}
    footer = ""
    if event is not NO_EVENT:
        cells = counted(len(shaded), "cell")
        footer = f"Shaded, {cells}: P({event_name(event)}) is {chance_text(experiment.p(event))}"
    words = [f"Two-way table: {grid.down} down the side, {grid.across} along the top."]
    for row in grid.rows:
        entries = (
            f"{column}: {cell.text + ', ' if cell.text else ''}{brief(cell.chance)}"
            + (" (shaded)" if (row, column) in shaded else "")
            for column in grid.columns
            if (cell := grid.cells.get((row, column)))
        )
        words.append(f"{row} with {'; '.join(entries)}. Total {brief(grid.total(row, None))}.")
    return _drawn(grid, shaded, footer, "\n".join(filter(None, [*words, footer])))


def _by_stages(experiment: Experiment[Any]) -> _Grid | None:
    """None unless every path has just two stages."""
    trunk = start(experiment.stages())
    if not isinstance(trunk.node, Fork) or len(trunk.node.branches) > _MOST_SIDE:
        return None
    rows, columns, names, cells = [], [], [], {}
    for first in map(trunk.along, trunk.node.branches):
        if isinstance(first.node, Leaf):
            return None
        if not isinstance(first.node, Fork):
            continue
        rows.append(first.label)
        names.append(str(first.node.name))
        for second in map(first.along, first.node.branches):
            place = first.label, second.label
            if isinstance(second.node, Fork) or place in cells:
                return None
            columns.append(second.label)
            if isinstance(second.node, Leaf):
                outcome = second.node.outcome
                told = isinstance(outcome, tuple) and tuple(map(label, outcome)) == place
                cells[place] = _Cell(outcome, second.chance, "" if told else label(outcome))
    across = " / ".join(filter(None, dict.fromkeys(names))) or "stage 2"
    return _Grid(str(trunk.node.name or "stage 1"), across, rows, list(dict.fromkeys(columns)), cells)


def _by_pairs(experiment: Experiment[Any]) -> _Grid:
    chances = experiment.exact()
    if not all(isinstance(outcome, tuple) and len(outcome) == 2 for outcome in chances):
        raise Refusal(
            "A two-way table needs two stages, as in together(green, red), or outcomes that are pairs. "
            "For anything else, try .tree()."
        )
    rows, columns = (_headings({pair[side] for pair in chances}) for side in (0, 1))
    cells = {(rows[pair[0]], columns[pair[1]]): _Cell(pair, chance, "") for pair, chance in chances.items()}
    return _Grid("first", "second", list(rows.values()), list(columns.values()), cells)


def _headings(values: set[Any]) -> dict[Any, str]:
    """A different heading for each value, even for 1 and "1"."""
    headings = {value: label(value) for value in in_order(values)}
    if len(set(headings.values())) == len(headings):
        return headings
    return {value: f"{heading} [{number}]" for number, (value, heading) in enumerate(headings.items(), 1)}


def _drawn(grid: _Grid, shaded: set[tuple[str, str]], footer: str, description: str) -> Chart:
    def wrapped(text: str) -> list[str]:
        return textwrap.wrap(style.plain(text), 12, max_lines=4, placeholder="…")

    texts = {place: [*wrapped(cell.text), brief(cell.chance)] for place, cell in grid.cells.items()}
    heads = [wrapped(column) for column in [*grid.columns, "total"]]
    sides = [style.name(row) for row in [*grid.rows, "total"]]
    down = style.name(grid.down)
    width = 14 + max(
        36, *(text_width(line, bold=True) for lines in [*texts.values(), *heads] for line in lines)
    )
    height = 14 + _LINE * max(map(len, texts.values()))
    left = _MARGIN + 12 + max(text_width(side, bold=True) for side in [down, *sides])
    top = 42 + _LINE * max(map(len, heads))
    right, bottom = left + width * len(heads), top + height * len(grid.rows) + 30
    across = style.name(grid.across, 40)
    full = max(right, left + text_width(across, bold=True), _MARGIN + text_width(footer, bold=True))
    figure, axes = style.sheet((round(full) + _MARGIN, bottom + (40 if footer else 10)))

    write(axes, left, 20, across, weight="bold", color=style.GREY)
    write(axes, left - 12, top - 14, down, weight="bold", color=style.GREY, ha="right")
    for c, (column, head) in enumerate(zip([*grid.columns, None], heads, strict=True)):
        x = left + width * (c + 0.5)
        write(axes, x, top - 7, "\n".join(head), weight="bold", ha="center", va="bottom")
        for r, row in enumerate([*grid.rows, None]):
            y = top + height * r + (15 if row is None else height / 2)
            if c == 0:
                write(axes, left - 12, y, sides[r], weight="bold", ha="right")
            if row is None or column is None:
                write(axes, x, y, brief(grid.total(row, column)), color=style.GREY, ha="center")
                continue
            lines, marked = texts.get((row, column)), (row, column) in shaded
            box = Rectangle((x - width / 2 + 1.5, y - height / 2 + 1.5), width - 3, height - 3, lw=1.6)
            fill = style.PALE_ORANGE if marked else style.PALE_BLUE if lines else style.FAINT
            box.set(facecolor=fill, edgecolor=style.ORANGE if marked else "none")
            axes.add_artist(box)
            write(axes, x, y, "\n".join(lines or ["–"]), ha="center", weight="bold" if marked else "normal")
    write(axes, _MARGIN, bottom + 18, footer, weight="bold")
    return Chart.of(figure, description)
