"""The usual mistakes in a two-way table and a Venn diagram, and the numbers that each would leave."""

from collections.abc import Iterator
from fractions import Fraction

from muppetnb.chance.diagrams.table import TableDiagram
from muppetnb.chance.diagrams.venn import OUTSIDE, VennDiagram
from muppetnb.language import N_
from muppetnb.lessons.kinds.diagrams.built import Mistake
from muppetnb.lessons.kinds.diagrams.fill_in import Addition, Trace

TRANSPOSED = Mistake(
    "transposed",
    N_("Rows and columns swapped"),
    N_("Rows and columns have changed places. For each cell, read its row's heading and then its column's."),
)
WRONG_TOTAL = Mistake(
    "wrong-total",
    N_("A share of the wrong total"),
    N_("That is a share of one row or column. Every number in this table is out of the total in its corner."),
)
TOTAL_IN_CELL = Mistake(
    "total-in-cell",
    N_("A total written in a cell"),
    N_("That is the total of a whole row or column. A cell holds only what fits both of its headings."),
)
TOTALS_ADDED = Mistake(
    "totals-added",
    N_("Added for “and”"),
    N_("You added. Needing both things to happen can't be more likely than needing just one of them."),
)
AS_INDEPENDENT = Mistake(
    "as-independent",
    N_("Multiplied as if independent"),
    N_("You multiplied the two chances. That works only if neither changes the other, and here one does."),
)
CELLS_ALIKE = Mistake(
    "all-alike",
    N_("Took the cells as equally likely"),
    N_("You shared equally between the cells. Are they equally likely? Count the ways for each."),
)
ROW_SUM = Mistake(
    "row-sum", N_("A row that doesn't add up"), N_("Each row must add up to its total. One doesn't.")
)
COLUMN_SUM = Mistake(
    "column-sum", N_("A column that doesn't add up"), N_("Each column must add up to its total. One doesn't.")
)
COUNTED_TWICE = Mistake(
    "counted-twice",
    N_("An overlap counted twice"),
    N_(
        "You have counted an overlap twice. Fill in the very middle first, and take it off as you work "
        "outwards."
    ),
)
TAKEN_TWICE = Mistake(
    "taken-twice",
    N_("The middle taken off twice"),
    N_("You took the very middle off twice, once with each overlap. It is in the ring only once."),
)
NO_OUTSIDE = Mistake(
    "no-outside",
    N_("Nothing left outside"),
    N_("Some are in none of the sets. Add up all that is inside the rings: what is left goes outside."),
)
EITHER = Mistake(
    "either",
    N_("“Or” in the overlap"),
    N_("The overlap is for what is in both sets, not for what is in either."),
)
SETS_SWAPPED = Mistake(
    "swapped", N_("Sets swapped"), N_("Two sets have changed places. Read each ring's label.")
)
REGION_SUM = Mistake(
    "region-sum",
    N_("Regions that don't add up"),
    N_(
        "Everything is in exactly one region, so the regions and the outside add up to the whole. Yours "
        "don't."
    ),
)


def in_a_table(table: TableDiagram) -> Iterator[Trace | Addition]:
    slots, last_row, last_column = table.slots, len(table.rows), len(table.columns)
    at = {(cell.row, cell.column): cell.slot.value for cell in table.cells}
    whole = at[last_row, last_column]
    if last_row == last_column:
        turned = {cell.slot.id: at.get((cell.column, cell.row), Fraction(0)) for cell in table.cells}
        totals = {cell.slot.id for cell in table.cells if last_row in (cell.row, cell.column)}
        for ids in slots, set(slots) - totals, totals:
            yield Trace(TRANSPOSED, {id: turned[id] for id in ids})
    inner = [(s.id, s.value, at[r, last_column], at[last_row, c]) for r, c, s, *_ in table.inner_cells]
    yield Trace(AS_INDEPENDENT, {id: row * column / whole for id, _, row, column in inner})
    yield Trace(CELLS_ALIKE, {id: whole / len(inner) for id, *_ in inner})
    for id, value, row, column in inner:
        for total in filter(None, (row, column)):
            yield Trace(TOTAL_IN_CELL, {id: total})
            yield Trace(WRONG_TOTAL, {id: whole * value / total})
        yield Trace(TOTALS_ADDED, {id: row + column})
    for mistake, side, last in (ROW_SUM, 0, last_row), (COLUMN_SUM, 1, last_column):
        for line in range(last + 1):
            *parts, sum_id = (cell.slot.id for cell in table.cells if cell[side] == line)
            yield Addition(mistake, parts, sum_id)


def in_a_venn(venn: VennDiagram) -> Iterator[Trace | Addition]:
    own = {id: slot.value for id, slot in venn.slots.items()}
    whole, outside = sum(own.values(), Fraction(0)), own.pop(OUTSIDE)
    letters = [ring.letter for ring in venn.rings]
    within = {id: sum((own[other] for other in own if set(id) <= set(other)), Fraction(0)) for id in own}

    if any(within[id] != own[id] for id in own):
        yield from (Trace(COUNTED_TWICE, {id: within[id]}) for id in own)
        yield Trace(COUNTED_TWICE, {OUTSIDE: whole - sum(within[letter] for letter in letters)})
        yield Trace(COUNTED_TWICE, within)
    if outside:
        yield Trace(NO_OUTSIDE, {OUTSIDE: Fraction(0)})
    if len(letters) == 3:
        yield from (Trace(TAKEN_TWICE, {letter: own[letter] - own["ABC"]}) for letter in letters)
    else:
        both = within["A"] * within["B"] / whole
        yield Trace(SETS_SWAPPED, {"A": own["B"], "B": own["A"]})
        yield Trace(AS_INDEPENDENT, {"AB": both})
        yield Trace(AS_INDEPENDENT, {"AB": both, "A": within["A"] - both, "B": within["B"] - both})
        yield Trace(EITHER, {"AB": whole - outside})
        yield Trace(TOTALS_ADDED, {"AB": within["A"] + within["B"]})
    yield Addition(REGION_SUM, list(venn.slots), whole)
