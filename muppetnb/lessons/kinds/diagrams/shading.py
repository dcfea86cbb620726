"""The `shade` step: shading an event, as regions of a Venn diagram or as cells of a sample space."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal

from markupsafe import Markup

from muppetnb.chance.diagrams.regions import read_regions
from muppetnb.chance.diagrams.table import TableDiagram, table_diagram
from muppetnb.chance.diagrams.venn import OUTSIDE, VennDiagram, venn_diagram
from muppetnb.chance.dice import Die
from muppetnb.chance.events import NO_EVENT
from muppetnb.errors import Refusal
from muppetnb.lessons.file.fields import EventOf, ExperimentId, Key, KeyFault, at_key
from muppetnb.lessons.kinds.diagrams.built import BuiltCheck, Mistake
from muppetnb.lessons.kinds.diagrams.diagrams import TableSides, check_sets
from muppetnb.lessons.kinds.diagrams.drawings import shading_html
from muppetnb.lessons.kinds.diagrams.places import Filling, Meaning, meanings_of
from muppetnb.lessons.kinds.diagrams.set_mistakes import TRANSPOSED
from muppetnb.lessons.registry import register_kind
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


def overlooked_not(part: str) -> Mistake:
    return Mistake(
        "no-not", "Overlooked a “not”", f"You have missed a “not”. {part}′ is everything outside {part}."
    )


@register_kind("shade")
@dataclass(frozen=True, kw_only=True)
class Shading(TableSides, BuiltCheck):
    """An event to shade. It is marked as a whole, since a cross on a part would tell how to put it right."""

    sets: Annotated[
        list[str] | dict[Literal["A", "B", "C"], str] | None,
        Key("The names of a Venn diagram's sets.", usual=True),
    ] = None
    region: Annotated[str | None, Key('What to shade on it, such as "cats and not dogs".', usual=True)] = None
    experiment: Annotated[ExperimentId | None, Key("Or an experiment of two stages, for a table.")] = None
    event: Annotated[EventOf, Key("The event whose cells are to be shaded.")] = NO_EVENT

    usual_hint = "Take each part in turn, and ask whether the event happens there."

    def check_keys(self) -> None:
        if not self.answer:
            raise Refusal("There is nothing to shade: this event is empty.")

    @cached_property
    def diagram(self) -> TableDiagram | VennDiagram:
        """With the answer shaded on it."""
        if self.sets is not None and self.region is not None and self.experiment is None:
            return self._venn(self.region)
        if self.experiment is None or self.event is NO_EVENT or self.sets or self.region:
            raise Refusal("To shade, give either sets and a region, or an experiment and an event.")
        with at_key("experiment"):
            return self.fitted(table_diagram(self.experiment, self.event, pairs=self.pairs))

    @cached_property
    def parts(self) -> dict[str, str]:
        """Each one's id, and its name in words."""
        if isinstance(self.diagram, VennDiagram):
            return {id: slot.about for id, slot in self.diagram.slots.items()}
        cells = self.diagram.inner_cells
        return {cell.slot.id: ": ".join(filter(None, [cell.slot.about, cell.outcome])) for cell in cells}

    @cached_property
    def answer(self) -> Shaded:
        return _shaded_on(self.diagram)

    @cached_property
    def mistaken(self) -> list[tuple[Mistake, Shaded]]:
        """What each of the usual mistakes would shade."""
        if isinstance(venn := self.diagram, TableDiagram):
            return [(TRANSPOSED, frozenset(self._mirrors.get(id, "") for id in self.answer))]
        letters, names = "ABC"[: len(venn.rings)], [ring.name for ring in venn.rings]
        _, symbols = read_regions(self.region or "", letters, names)
        misread = {AND_FOR_OR: ("∪", "∩"), OR_FOR_AND: ("∩", "∪")}
        negated = re.search(r"([A-C]|\([^()]*\))′", symbols)
        misread[overlooked_not(negated[1] if negated else "A")] = "′", ""
        return [
            *((each, _shaded_on(self._venn(symbols.replace(*swap)))) for each, swap in misread.items()),
            (NO_OUTSIDE, self.answer - {OUTSIDE}),
            (NO_OVERLAP, self.answer - {region.slot.id for region in venn.regions if sum(region.inside) > 1}),
        ]

    @property
    def places(self) -> list[str]:
        return list(self.parts)

    @property
    def meanings(self) -> dict[str, Meaning]:
        meanings = meanings_of(self.diagram).items()
        return {id: each._replace(figures=(each.figures, id in self.answer)) for id, each in meanings}

    @property
    def solution(self) -> str:
        return "; ".join(about for id, about in self.parts.items() if id in self.answer)

    @property
    def usual_mistakes(self) -> list[Mistake]:
        possible = [each for each, parts in self.mistaken if parts != self.answer and parts & {*self.parts}]
        return [*possible, OPPOSITE, TOO_FEW, TOO_MANY]

    def entered(self, typed: str) -> str:
        return "; ".join(self.parts[id] for id in self.filling(typed))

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
        others = {self._mirrors.get(id) for id in shaded if self._mirrors.get(id) != id}
        return ONE_ORDER if others == self.answer - shaded else TOO_FEW

    def draw(self, filling: Filling, live: bool) -> Markup:
        return shading_html(self.diagram, self.parts, filling, live)

    def drawn_solved(self) -> Markup:
        return shading_html(self.diagram, self.parts, self.answer, False)

    @cached_property
    def _mirrors(self) -> dict[str, str]:
        """For a cell of a table, the cell with the same pair in the other order."""
        if isinstance(table := self.diagram, VennDiagram):
            return {}
        ids = {(table.rows[cell.row], table.columns[cell.column]): cell.slot.id for cell in table.inner_cells}
        return {id: ids[second, first] for (first, second), id in ids.items() if (second, first) in ids}

    def _venn(self, region: str) -> VennDiagram:
        """Only its shape and its shading are wanted, so any experiment will do."""
        sets: dict[Any, str] = self.sets if isinstance(self.sets, dict) else dict(enumerate(self.sets or ()))
        check_sets(names := [name for _, name in sorted(sets.items())])
        if len(sets) == 2 and "C" in sets:
            raise KeyFault("sets", "Call two sets A and B.")
        with at_key("region"):
            return venn_diagram(Die([0]), [{0}] * len(names), names=names, shade=region)


def _shaded_on(diagram: TableDiagram | VennDiagram) -> Shaded:
    parts = diagram.cells if isinstance(diagram, TableDiagram) else diagram.regions
    return frozenset(part.slot.id for part in parts if part.shaded)
