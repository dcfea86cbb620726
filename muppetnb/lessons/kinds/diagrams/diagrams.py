"""The `tree`, `frequency-tree`, `table` and `venn` steps: an experiment's diagram, to fill in."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Literal, Self

from markupsafe import Markup

from muppetnb.chance.diagrams.notation import Diagram, Notation, Slot
from muppetnb.chance.diagrams.table import TableDiagram, table_diagram, table_of_sets
from muppetnb.chance.diagrams.tree import ROOT, TreeDiagram, tree_diagram
from muppetnb.chance.diagrams.venn import VennDiagram, venn_diagram
from muppetnb.chance.paths import TreePath, unfold
from muppetnb.errors import Refusal
from muppetnb.language import N_, property_by_language, shown_name, tr
from muppetnb.lessons.file.fields import EventOf, ExperimentId, Key, KeyFault, LessonScope, Name, at_key
from muppetnb.lessons.kinds.diagrams import set_mistakes, tree_mistakes
from muppetnb.lessons.kinds.diagrams.drawings import FilledBox, fill_in_html
from muppetnb.lessons.kinds.diagrams.fill_in import Addition, FillIn, Trace
from muppetnb.lessons.kinds.diagrams.places import Meaning, PlaceName, meanings_of, places_named
from muppetnb.lessons.registry import register_kind
from muppetnb.lessons.typed_numbers import NumberKind

# What fits on a screen beside its question
MOST_PATHS, MOST_STAGES = 9, 3
MOST_ROWS, MOST_COLUMNS = 7, 8

_GRAND_TOTAL = "total,total"

_TreeBlank = Literal["branches", "paths", "all"] | list[PlaceName]
_Sets = Annotated[Mapping[str, EventOf], Key("The name and the event of each set.")]


@dataclass(frozen=True, kw_only=True)
class DiagramFillIn(FillIn):
    """The keys and the marking that trees, tables and Venn diagrams share."""

    experiment: Annotated[ExperimentId, Key("The experiment that the diagram shows.")]
    out_of: Annotated[int | None, Key("Ask for frequencies out of this many, and not for chances.")] = None
    show: Annotated[Literal["fractions", "decimals"], Key("How given chances are written.")] = "fractions"
    blank: Annotated[list[PlaceName] | None, Key("The places to fill in, if not all.")] = None
    given: Annotated[list[PlaceName] | None, Key("The places that are filled in already.")] = None

    @property
    def diagram(self) -> Diagram:
        raise NotImplementedError

    def prepared(self, scope: LessonScope) -> Self:
        for name in getattr(self, "sets", ()):
            scope.name(name)
        return super().prepared(scope)

    @cached_property
    def meanings(self) -> dict[str, Meaning]:
        with self.by_ids():
            return meanings_of(self.diagram)

    @property
    def kind(self) -> NumberKind:
        return "count" if self.out_of else "chance"

    @property_by_language
    def slots(self) -> Mapping[str, Slot]:
        return self.diagram.slots

    @cached_property
    def places(self) -> list[str]:
        blanks = self._wanted() - self._given() - {_GRAND_TOTAL}
        return [id for id in self.slots if id in blanks]

    def check_keys(self) -> None:
        with at_key("out_of"):
            Notation(out_of=self.out_of)
        if self.diagram.notes:  # a blank diagram's only note is that its frequencies are not whole
            raise KeyFault("out_of", " ".join(self.diagram.notes))
        if not self.places:
            raise Refusal(tr("Nothing is left blank for the pupil to fill in."))

    def draw_boxes(self, boxes: Iterable[FilledBox], live: bool) -> Markup:
        with self.in_own_words():
            return fill_in_html(self.diagram, boxes, live)

    def _wanted(self) -> set[str]:
        with at_key("blank"):
            return set(self.slots) if self.blank is None else places_named(self.blank, self.meanings)

    def _given(self) -> set[str]:
        with at_key("given"):
            return places_named(self.given or [], self.meanings)


@register_kind("tree")
@dataclass(frozen=True, kw_only=True)
class TreeFillIn(DiagramFillIn):
    """A tree diagram, with the chance of each branch or path to give."""

    blank: Annotated[_TreeBlank, Key("The places to fill in.")] = "branches"  # type: ignore[assignment]

    usual_hint = N_(
        "Stand where a branch starts. How many ways can it go from there, and how many take this branch?"
    )

    @property_by_language
    def diagram(self) -> TreeDiagram:
        with at_key("experiment"), self.in_own_words():
            tips = self._trunk.tips()
            if not self._trunk.children:
                raise Refusal(tr("This experiment has no branches to fill in."))
            if len(tips) > MOST_PATHS or any(tip.folded or len(tip.factors) > MOST_STAGES for tip in tips):
                message = N_(
                    "A tree to fill in has room for {paths} paths of {stages} stages. Group some of the "
                    "outcomes together, or use fewer stages."
                )
                raise Refusal(tr(message, paths=MOST_PATHS, stages=MOST_STAGES))
            return tree_diagram(self.experiment, show=self.show, out_of=self.out_of, blank=True)

    @property_by_language
    def slots(self) -> dict[str, Slot]:
        """Stage by stage, and then the whole paths."""
        branches = sorted(self.diagram.nodes, key=lambda node: node.column)
        return {node.id: node.slot for node in branches if node.slot} | self.diagram.slots

    def draw_boxes(self, boxes: Iterable[FilledBox], live: bool) -> Markup:
        """The paths' chances have a column only if one of them is asked for or given."""
        nodes = self.diagram.nodes
        if not self._paths & (self._wanted() | self._given()):
            nodes = tuple(node._replace(end=node.end and node.end._replace(slot=None)) for node in nodes)
        with self.in_own_words():
            return fill_in_html(replace(self.diagram, nodes=nodes), boxes, live)

    def mistakes(self) -> Iterable[Trace | Addition]:
        return tree_mistakes.in_a_tree(self._trunk, self.out_of)

    @cached_property
    def _trunk(self) -> TreePath:
        return unfold(self.experiment.stages())

    @property
    def _paths(self) -> set[str]:
        return self.slots.keys() - {node.id for node in self.diagram.nodes}

    def _wanted(self) -> set[str]:
        if not isinstance(self.blank, str):
            return super()._wanted()
        every = self.slots.keys() - {ROOT}
        return {"branches": every - self._paths, "paths": self._paths, "all": every}[self.blank]


@register_kind("frequency-tree")
@dataclass(frozen=True, kw_only=True)
class FrequencyTreeFillIn(TreeFillIn):
    """A frequency tree, with how many go each way to give."""

    out_of: Annotated[int, Key("How many there are in all.")] = field()

    usual_hint = N_("Work from the left. Each number is shared out between the branches that leave it.")


@dataclass(frozen=True, kw_only=True)
class TableSides:
    """The keys of any step that shows a two-way table."""

    pairs: Annotated[bool, Key("Its sides are the two parts of each outcome, and not the stages.")] = False
    down: Annotated[Name | None, Key("The name of the rows.")] = None
    across: Annotated[Name | None, Key("The name of the columns.")] = None

    def fitted(self, table: TableDiagram) -> TableDiagram:
        if len(table.rows) > MOST_ROWS or len(table.columns) > MOST_COLUMNS:
            message = N_("This table has room for {rows} rows and {columns} columns.")
            raise Refusal(tr(message, rows=MOST_ROWS, columns=MOST_COLUMNS))
        down = table.down if self.down is None else shown_name(self.down)
        return replace(
            table, down=down, across=table.across if self.across is None else shown_name(self.across)
        )


@register_kind("table")
@dataclass(frozen=True, kw_only=True)
class TableFillIn(TableSides, DiagramFillIn):
    """A two-way table of two stages or two sets, with its cells and totals to give."""

    sets: _Sets = field(default_factory=dict)

    usual_hint = N_("Put in what you know first. Then look for a row or a column with just one gap.")

    @property_by_language
    def diagram(self) -> TableDiagram:
        if self.sets and self.pairs:
            raise KeyFault("pairs", tr("A table has either sets or pairs, and not both."))
        with at_key("sets" if self.sets else "experiment"), self.in_own_words():
            if self.sets:
                table = table_of_sets(self.experiment, self.sets, show=self.show, out_of=self.out_of)
            else:
                table = table_diagram(self.experiment, pairs=self.pairs, show=self.show, out_of=self.out_of)
            whole = Notation(out_of=self.out_of).slot(_GRAND_TOTAL, tr(tr("grand total")), Fraction(1))
            cells = *table.cells[:-1], table.cells[-1]._replace(slot=whole)  # 56/56 would tell too much
            return self.fitted(replace(table, cells=cells))

    def mistakes(self) -> Iterable[Trace | Addition]:
        return set_mistakes.in_a_table(self.diagram)


@register_kind("venn")
@dataclass(frozen=True, kw_only=True)
class VennFillIn(DiagramFillIn):
    """A Venn diagram of two or three sets, with the number in each region to give."""

    sets: _Sets

    usual_hint = N_("Start in the very middle and work outwards. Do the outside last.")

    @property_by_language
    def diagram(self) -> VennDiagram:
        check_sets(names := list(self.sets))
        events = list(self.sets.values())
        with self.in_own_words():
            return venn_diagram(self.experiment, events, names=names, show=self.show, out_of=self.out_of)

    def mistakes(self) -> Iterable[Trace | Addition]:
        return set_mistakes.in_a_venn(self.diagram)


def check_sets(names: list[str]) -> None:
    if len(names) not in (2, 3):
        raise KeyFault("sets", tr("A Venn diagram takes two or three sets, not {count}.", count=len(names)))
