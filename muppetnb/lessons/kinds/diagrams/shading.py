"""Shading an event: regions of a Venn diagram, or cells of a sample space."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Self

from markupsafe import Markup

from muppetnb.chance.diagrams.regions import read_regions
from muppetnb.chance.diagrams.table import table_diagram
from muppetnb.chance.diagrams.venn import OUTSIDE, venn_diagram
from muppetnb.chance.dice import Die
from muppetnb.errors import Refusal
from muppetnb.lessons.file.keys import StepKeys
from muppetnb.lessons.kinds.diagrams.built import BuiltCheck, Mistake
from muppetnb.lessons.kinds.diagrams.diagrams import cell_meanings, check_sets, fitted_table, region_meanings
from muppetnb.lessons.kinds.diagrams.drawings import table_html, tick_box, venn_html
from muppetnb.lessons.kinds.diagrams.set_mistakes import TRANSPOSED
from muppetnb.lessons.typed_numbers import Unclear

OPPOSITE = Mistake(
    "opposite", "Shaded the complement", "You have shaded just the opposite: where the event does not happen."
)
AND_FOR_OR = Mistake(
    "and-for-or", "Read ∪ as “and”", "∪ means “or”: shade whatever is in one, or in the other, or in both."
)
OR_FOR_AND = Mistake(
    "or-for-and", "Read ∩ as “or”", "∩ means “and”: shade only what fits both parts at the same time."
)
NO_NOT = Mistake("no-not", "Overlooked a “not”", "You have missed a “not”. A′ is everything outside A.")
NO_OVERLAP = Mistake(
    "no-overlap", "Left out the overlap", "The overlap belongs too: what is in both sets is in each of them."
)
NO_OUTSIDE = Mistake(
    "no-outside", "Left out the outside", "Nearly. What about the region that is outside all of the rings?"
)
ONE_ORDER = Mistake(
    "one-order",
    "Only one order of each pair",
    "You have each pair in one order only. The other order is a different cell, and it counts as well.",
)
TOO_FEW = Mistake("too-few", "Shaded too little", "All that you have shaded belongs, but there is more.")
TOO_MANY = Mistake("too-many", "Shaded too much", "You have all of it, and also some that doesn't belong.")
ELSEWHERE = Mistake(
    "other", "Some other shading", "Some of that doesn't belong, and some is missing. Test each part in turn."
)

Shaded = frozenset[str]


@dataclass(frozen=True, kw_only=True)
class Shading(BuiltCheck):
    """It is marked as a whole, since a cross on a part would tell how to put it right."""

    parts: Mapping[str, str]
    """Each one's id, and its name in words."""
    answer: Shaded
    mistaken: Sequence[tuple[Mistake, Shaded]]
    mirrors: Mapping[str, str]
    """For a cell of a table, the cell with the same pair in the other order."""
    drawing: Callable[[Mapping[str, Markup]], Markup]

    @classmethod
    def read(cls, keys: StepKeys) -> Self:
        shadable = _cells(keys) if "experiment" in keys else _regions(keys)
        if not shadable.answer:
            raise Refusal("There is nothing to shade: this event is empty.")
        return cls(
            keys.id,
            keys.text("ask"),
            hints=keys.texts("hints")
            or ("Take each part in turn, and ask whether the event happens there.",),
            worked=keys.text("worked", ""),
            **shadable._asdict(),
        )

    @property
    def places(self) -> list[str]:
        return list(self.parts)

    @property
    def solution(self) -> str:
        return "; ".join(about for id, about in self.parts.items() if id in self.answer)

    @property
    def usual_mistakes(self) -> list[Mistake]:
        possible = [each for each, parts in self.mistaken if parts != self.answer and parts & {*self.parts}]
        return [*possible, OPPOSITE, TOO_FEW, TOO_MANY]

    def diagnose(self, typed: str) -> Mistake | None:
        if not (shaded := frozenset(self.filling(typed))):
            raise Unclear("Shade something first: tap or click it, or use Tab and the space bar.")
        if shaded == self.answer:
            return None
        for mistake, parts in [*self.mistaken, (OPPOSITE, frozenset(self.parts) - self.answer)]:
            if shaded == parts:
                return mistake
        if not shaded < self.answer:
            return TOO_MANY if shaded > self.answer else ELSEWHERE
        others = {self.mirrors.get(id) for id in shaded if self.mirrors.get(id) != id}
        return ONE_ORDER if others == self.answer - shaded else TOO_FEW

    def drawn(self, typed: str = "", *, live: bool = False) -> Markup:
        shaded = Shaded()
        with suppress(Unclear):
            shaded = frozenset(self.filling(typed))
        return self._drawn(shaded, live)

    def drawn_solved(self) -> Markup:
        return self._drawn(self.answer, False)

    def _drawn(self, shaded: Shaded, live: bool) -> Markup:
        return self.drawing({id: tick_box(id, about, id in shaded, live) for id, about in self.parts.items()})


class _Shadable(NamedTuple):
    parts: dict[str, str]
    meanings: dict[str, str]
    answer: Shaded
    mistaken: list[tuple[Mistake, Shaded]]
    mirrors: dict[str, str]
    drawing: Callable[[Mapping[str, Markup]], Markup]


def _regions(keys: StepKeys) -> _Shadable:
    check_sets(keys, names := keys.get("sets", list[str]))
    venn = venn_diagram(Die([0]), [{0}] * len(names), names=names)  # only its shape is wanted
    letters = "".join(ring.letter for ring in venn.rings)

    def meant_by(notation: str) -> Shaded:
        regions, _ = read_regions(notation, letters)
        return frozenset(region.slot.id for region in venn.regions if region.inside in regions)

    with keys.at("region"):
        _, symbols = read_regions(keys.get("region", str), letters)
    answer = meant_by(symbols)
    mistaken = [
        (AND_FOR_OR, meant_by(symbols.replace("∪", "∩"))),
        (OR_FOR_AND, meant_by(symbols.replace("∩", "∪"))),
        (NO_NOT, meant_by(symbols.replace("′", ""))),
        (NO_OUTSIDE, answer - {OUTSIDE}),
        (NO_OVERLAP, answer - {region.slot.id for region in venn.regions if sum(region.inside) > 1}),
    ]
    parts = {id: slot.about for id, slot in venn.slots.items()}
    return _Shadable(
        parts, region_meanings(venn, names), answer, mistaken, {}, partial(venn_html, venn, shading=True)
    )


def _cells(keys: StepKeys) -> _Shadable:
    event = keys.event(experiment := keys.experiment())
    with keys.at("experiment"):
        table = fitted_table(keys, table_diagram(experiment, event, pairs=keys.get("pairs", bool, False)))
    cells = [cell for cell in table.cells if cell.row < len(table.rows) and cell.column < len(table.columns)]
    ids = {(table.rows[cell.row], table.columns[cell.column]): cell.slot.id for cell in cells}
    mirrors = {id: ids[second, first] for (first, second), id in ids.items() if (second, first) in ids}
    answer = frozenset(cell.slot.id for cell in cells if cell.shaded)
    mistaken = [(TRANSPOSED, frozenset(mirrors.get(id, "") for id in answer))]
    parts = {cell.slot.id: ": ".join(filter(None, [cell.slot.about, cell.outcome])) for cell in cells}
    return _Shadable(
        parts, cell_meanings(table), answer, mistaken, mirrors, partial(table_html, table, shading=True)
    )
