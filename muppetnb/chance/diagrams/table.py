"""A two-way table: one stage down the side, the other along the top."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from muppetnb.chance.diagrams.captions import given_remark, p_of
from muppetnb.chance.diagrams.notation import Blank, Diagram, Notation, Slot, blanks_among, decimal
from muppetnb.chance.diagrams.venn import region_chances
from muppetnb.chance.events import NO_EVENT, Event, as_test, event_name
from muppetnb.chance.experiment import Experiment
from muppetnb.chance.limits import TooBig
from muppetnb.chance.nodes import Fork, Leaf
from muppetnb.chance.outcomes import in_order, shown
from muppetnb.chance.paths import start
from muppetnb.errors import Refusal
from muppetnb.language import N_, shown_name, tr, trc, trn
from muppetnb.text import separated

_MOST_SIDE = 20
_TOO_BIG = f"A two-way table has room for {_MOST_SIDE} rows and {_MOST_SIDE} columns. Try .tree() or .plot()."


class TableCell(NamedTuple):
    """Rows and columns count from 0. The totals stand in one more of each."""

    row: int
    column: int
    slot: Slot  # its id counts from 1: "2,1" is the second row's first cell, and "2,total" is its total
    outcome: str = ""  # where the row and the column don't already tell it
    shaded: bool = False


@dataclass(frozen=True)
class TableDiagram(Diagram):
    down: str
    across: str
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    cells: tuple[TableCell, ...]  # a pair that can't happen has none

    @property
    def title(self) -> str:
        return tr("Two-way table")

    @property
    def slots(self) -> dict[str, Slot]:
        return {cell.slot.id: cell.slot for cell in self.cells}

    @property
    def inner_cells(self) -> tuple[TableCell, ...]:
        """Without the totals."""
        return tuple(cell for cell in self.cells if "total" not in cell.slot.id)

    def _in_words(self) -> Iterator[str]:
        message = N_("{title}: {down} down the side, {across} along the top.")
        yield tr(message, title=self.title, down=self.down, across=self.across)
        for row, heading in enumerate([*self.rows, None]):
            *cells, total = (cell for cell in self.cells if cell.row == row)
            entries = "; ".join(f"{self.columns[cell.column]}: {self._words(cell)}" for cell in cells)
            if heading is None:
                yield tr("Totals of {cells}. Total {total}.", cells=entries, total=self._words(total))
            else:
                yield tr(
                    "{row} with {cells}. Total {total}.", row=heading, cells=entries, total=self._words(total)
                )

    def _words(self, cell: TableCell) -> str:
        if cell.slot.id in self.blanks:
            return trc("an empty box", "blank")
        words = separated(filter(None, [cell.outcome, cell.slot.text]))
        return tr("{number} (shaded)", number=words) if cell.shaded else words


class _Pair(NamedTuple):
    outcome: Any
    chance: Fraction
    words: str = ""
    denominator: int | None = None


class _Grid(NamedTuple):
    down: str
    across: str
    rows: list[str]
    columns: list[str]
    pairs: dict[tuple[str, str], _Pair]


def table_diagram(
    experiment: Experiment[Any],
    event: Event = NO_EVENT,
    *,
    pairs: bool = False,
    show: str = "fractions",
    blank: Blank = False,
    out_of: int | None = None,
) -> TableDiagram:
    notation = Notation(show, out_of)
    grid = (None if pairs else _by_stages(experiment)) or _by_pairs(experiment)
    if max(len(grid.rows), len(grid.columns)) > _MOST_SIDE:
        raise TooBig(_TOO_BIG)
    total = None if event is NO_EVENT else experiment.p(event)
    denominators = {pair.denominator for pair in grid.pairs.values()}
    ways = denominators.pop() if len(denominators) == 1 else None
    cells = _cells(grid, event, notation, ways)
    blanks = blanks_among([cell.slot.id for cell in cells], blank)
    if blank is True and notation.out_of:  # how many there are in all is part of the question
        blanks -= {"total,total"}

    conclusion = "" if total is None else p_of(event_name(event), experiment)
    if blanks:
        cells = [cell._replace(shaded=False) for cell in cells]
        conclusion += " =" if conclusion else ""
    elif total is not None:
        count = sum(cell.shaded for cell in cells)
        shaded = trn("Shaded, {n} cell: {chance}", "Shaded, {n} cells: {chance}", count, chance=conclusion)
        size = notation.out_of
        step = f"{decimal(total * size)}/{decimal(size)}" if size else notation.step(total, ways)
        conclusion = notation.equation([shaded, step], total)
    return replace(_diagram(experiment, grid, cells, notation), blanks=blanks, conclusion=conclusion)


def table_of_sets(
    experiment: Experiment[Any],
    sets: Mapping[str, Event],
    *,
    show: str = "fractions",
    out_of: int | None = None,
) -> TableDiagram:
    """The first event or not down the side, and the second or not along the top."""
    if len(sets) != 2:
        raise Refusal(f"A two-way table takes two sets, not {len(sets)}.")
    notation, (chances, ways) = Notation(show, out_of), region_chances(experiment, list(sets.values()))
    rows, columns = ({True: name, False: tr("not {event}", event=name)} for name in map(shown_name, sets))
    pairs = {(rows[a], columns[b]): _Pair((a, b), chance, "", ways) for (a, b), chance in chances.items()}
    grid = _Grid("", "", list(rows.values()), list(columns.values()), pairs)
    return _diagram(experiment, grid, _cells(grid, NO_EVENT, notation, ways), notation)


def _diagram(
    experiment: Experiment[Any], grid: _Grid, cells: list[TableCell], notation: Notation
) -> TableDiagram:
    notes, remark = tuple(notation.warnings(cell.slot for cell in cells)), given_remark(experiment)
    rows, columns = tuple(grid.rows), tuple(grid.columns)
    return TableDiagram(grid.down, grid.across, rows, columns, tuple(cells), remark=remark, notes=notes)


def _cells(grid: _Grid, event: Event, notation: Notation, ways: int | None) -> list[TableCell]:
    cells, happens = [], as_test(event)
    for (r, row), (c, column) in product(enumerate([*grid.rows, None]), enumerate([*grid.columns, None])):
        id = f"{'total' if row is None else r + 1},{'total' if column is None else c + 1}"
        if row is None or column is None:
            inside = (
                p.chance for at, p in grid.pairs.items() if row in (None, at[0]) and column in (None, at[1])
            )
            about = (
                tr("total of row {row}", row=row)
                if row
                else tr("total of column {column}", column=column)
                if column
                else tr("grand total")
            )
            cells.append(TableCell(r, c, notation.slot(id, about, sum(inside, Fraction(0)), ways)))
        elif pair := grid.pairs.get((row, column)):
            slot = notation.slot(
                id, tr("{row} with {column}", row=row, column=column), pair.chance, pair.denominator
            )
            cells.append(TableCell(r, c, slot, pair.words, happens(pair.outcome)))
    return cells


def _by_stages(experiment: Experiment[Any]) -> _Grid | None:
    """None unless every path has just two stages."""
    trunk = start(experiment.stages())
    if not isinstance(trunk.node, Fork) or len(trunk.node.branches) > _MOST_SIDE:
        return None
    rows, columns, names, pairs = [], [], [], {}
    for first in map(trunk.along, trunk.node.branches):
        if isinstance(first.node, Leaf):
            return None
        if not isinstance(first.node, Fork):
            continue
        rows.append(shown(first.label))
        names.append(shown_name(str(first.node.name)))
        for second in map(first.along, first.node.branches):
            place = shown(first.label), shown(second.label)
            if isinstance(second.node, Fork) or place in pairs:
                return None
            columns.append(place[1])
            if isinstance(second.node, Leaf):
                outcome = second.node.outcome
                told = isinstance(outcome, tuple) and tuple(map(shown, outcome)) == place
                pairs[place] = _Pair(
                    outcome, second.chance, "" if told else shown(outcome), second.denominator
                )
    across = " / ".join(filter(None, dict.fromkeys(names))) or tr("stage {number}", number=2)
    columns = list(dict.fromkeys(rows if set(rows) == set(columns) else columns))
    return _Grid(
        str(shown_name(trunk.node.name) or tr("stage {number}", number=1)), across, rows, columns, pairs
    )


def _by_pairs(experiment: Experiment[Any]) -> _Grid:
    chances = experiment.exact()
    if not all(isinstance(outcome, tuple) and len(outcome) == 2 for outcome in chances):
        raise Refusal(
            "A two-way table needs two stages, as in together(green, red), or outcomes that are pairs. "
            "For anything else, try .tree()."
        )
    rows, columns = (_headings({pair[side] for pair in chances}) for side in (0, 1))
    pairs = {(rows[pair[0]], columns[pair[1]]): _Pair(pair, chance) for pair, chance in chances.items()}
    return _Grid(
        trc("part of a pair", "first"),
        trc("part of a pair", "second"),
        list(rows.values()),
        list(columns.values()),
        pairs,
    )


def _headings(values: set[Any]) -> dict[Any, str]:
    """A different heading for each value, even for 1 and "1"."""
    headings = {value: shown(value) for value in in_order(values)}
    if len(set(headings.values())) == len(headings):
        return headings
    return {value: f"{heading} [{number}]" for number, (value, heading) in enumerate(headings.items(), 1)}
