"""The `shade` step: shading an event, as regions of a Venn diagram or as cells of a sample space."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from markupsafe import Markup

from muppetnb.chance.diagrams.regions import read_regions
from muppetnb.chance.diagrams.table import TableDiagram, table_diagram
from muppetnb.chance.diagrams.venn import OUTSIDE, VennDiagram, venn_diagram
from muppetnb.chance.dice import Die
from muppetnb.chance.events import NO_EVENT
from muppetnb.errors import Refusal
from muppetnb.language import N_, property_by_language, tr
from muppetnb.lessons.file.fields import EventOf, ExperimentId, Key, KeyFault, LessonScope, at_key
from muppetnb.lessons.kinds.diagrams.built import BuiltCheck, Mistake
from muppetnb.lessons.kinds.diagrams.diagrams import TableSides, check_sets
from muppetnb.lessons.kinds.diagrams.drawings import shading_html
from muppetnb.lessons.kinds.diagrams.places import Filling, Meaning, meanings_of
from muppetnb.lessons.kinds.diagrams.set_mistakes import TRANSPOSED
from muppetnb.lessons.registry import register_kind
from muppetnb.lessons.typed_numbers import Unclear

OPPOSITE = Mistake(
    "opposite",
    N_("Shaded the complement"),
    N_("You have shaded just the opposite: where the event does not happen."),
)
AND_FOR_OR = Mistake(
    "and-for-or",
    N_("Read ∪ as “and”"),
    N_("∪ means “or”: shade whatever is in one, or in the other, or in both."),
)
OR_FOR_AND = Mistake(
    "or-for-and", N_("Read ∩ as “or”"), N_("∩ means “and”: shade only what fits both parts at the same time.")
)
NO_OVERLAP = Mistake(
    "no-overlap",
    N_("Left out the overlap"),
    N_("The overlap belongs too: what is in both sets is in each of them."),
)
NO_OUTSIDE = Mistake(
    "no-outside",
    N_("Left out the outside"),
    N_("Nearly. What about the region that is outside all of the rings?"),
)
ONE_ORDER = Mistake(
    "one-order",
    N_("Only one order of each pair"),
    N_("You have each pair in one order only. The other order is a different cell, and it counts as well."),
)
TOO_FEW = Mistake(
    "too-few", N_("Shaded too little"), N_("All that you have shaded belongs, but there is more.")
)
TOO_MANY = Mistake(
    "too-many", N_("Shaded too much"), N_("You have all of it, and also some that doesn't belong.")
)
ELSEWHERE = Mistake(
    "other",
    N_("Some other shading"),
    N_("Some of that doesn't belong, and some is missing. Test each part in turn."),
)

Shaded = frozenset[str]


def overlooked_not(part: str) -> Mistake:
    return Mistake(
        "no-not",
        N_("Overlooked a “not”"),
        N_("You have missed a “not”. {part}′ is everything outside {part}."),
        part,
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

    usual_hint = N_("Take each part in turn, and ask whether the event happens there.")

    def prepared(self, scope: LessonScope) -> Self:
        for name in self._set_names:
            scope.name(name)
        return super().prepared(scope)

    def check_keys(self) -> None:
        if not self.answer:
            raise Refusal(tr("There is nothing to shade: this event is empty."))

    @property_by_language
    def diagram(self) -> TableDiagram | VennDiagram:
        """With the answer shaded on it."""
        if self.sets is not None and self.region is not None and self.experiment is None:
            return self._venn(self.region)
        if self.experiment is None or self.event is NO_EVENT or self.sets or self.region:
            raise Refusal(tr("To shade, give either sets and a region, or an experiment and an event."))
        with at_key("experiment"), self.in_own_words():
            return self.fitted(table_diagram(self.experiment, self.event, pairs=self.pairs))

    @property_by_language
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
        _, symbols = read_regions(self.region or "", "ABC"[: len(venn.rings)], self._set_names)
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
        with self.by_ids():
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
            raise Unclear(tr("Shade something first: tap or click it, or use Tab and the space bar."))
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
        with self.in_own_words():
            return shading_html(self.diagram, self.parts, filling, live)

    def drawn_solved(self) -> Markup:
        return self.draw(dict.fromkeys(self.answer, ""), False)

    @cached_property
    def _mirrors(self) -> dict[str, str]:
        """For a cell of a table, the cell with the same pair in the other order."""
        with self.by_ids():
            table = self.diagram
        if isinstance(table, VennDiagram):
            return {}
        ids = {(table.rows[cell.row], table.columns[cell.column]): cell.slot.id for cell in table.inner_cells}
        return {id: ids[second, first] for (first, second), id in ids.items() if (second, first) in ids}

    @property
    def _set_names(self) -> list[str]:
        sets: dict[Any, str] = self.sets if isinstance(self.sets, dict) else dict(enumerate(self.sets or ()))
        return [name for _, name in sorted(sets.items())]

    def _venn(self, region: str) -> VennDiagram:
        """Only its shape and its shading are wanted, so any experiment will do."""
        check_sets(names := self._set_names)
        if isinstance(self.sets, dict) and len(names) == 2 and "C" in self.sets:
            raise KeyFault("sets", tr("Call two sets A and B."))
        with at_key("region"), self.in_own_words():
            return venn_diagram(Die([0]), [{0}] * len(names), names=names, shade=region)


def _shaded_on(diagram: TableDiagram | VennDiagram) -> Shaded:
    parts = diagram.cells if isinstance(diagram, TableDiagram) else diagram.regions
    return frozenset(part.slot.id for part in parts if part.shaded)
