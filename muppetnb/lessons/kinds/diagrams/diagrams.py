"""Trees, two-way tables and Venn diagrams to fill in, as a lesson file describes them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import compress
from typing import Any, ClassVar, Literal, Self

from muppetnb.chance.diagrams.diagram import Diagram
from muppetnb.chance.diagrams.notation import Notation, Slot, blanks_among
from muppetnb.chance.diagrams.table import TableDiagram, table_diagram, table_of_sets
from muppetnb.chance.diagrams.tree import ROOT, tree_diagram
from muppetnb.chance.diagrams.venn import VennDiagram, venn_diagram
from muppetnb.chance.events import Event
from muppetnb.chance.experiment import Experiment
from muppetnb.chance.paths import TreePath, unfold
from muppetnb.errors import Refusal
from muppetnb.lessons.file.keys import StepKeys
from muppetnb.lessons.kinds.diagrams import set_mistakes, tree_mistakes
from muppetnb.lessons.kinds.diagrams.drawings import boxes, table_html, venn_html
from muppetnb.lessons.kinds.diagrams.fill_in import Addition, Drawing, FillIn, Trace
from muppetnb.lessons.kinds.diagrams.tree_drawing import tree_html

# What fits on a screen beside its question
MOST_PATHS, MOST_STAGES = 9, 3
MOST_ROWS, MOST_COLUMNS = 7, 8

_GRAND_TOTAL = "total,total"  # it is given, and as 1, since 56/56 would tell the denominator


@dataclass(frozen=True, kw_only=True)
class _DiagramFillIn(FillIn):
    hint: ClassVar[str]
    """For a step that has none of its own."""

    @classmethod
    def _of(
        cls,
        keys: StepKeys,
        diagram: Diagram,
        meanings: Mapping[str, str],
        slots: Mapping[str, Slot],
        blank: Iterable[str],
        mistakes: tuple[Iterable[Trace], Iterable[Addition]],
        drawing: Drawing,
    ) -> Self:
        if diagram.notes:  # a blank diagram's only note is that its frequencies are not whole
            raise keys.fault("out_of", " ".join(diagram.notes))
        with keys.at("given"):
            blanks = set(blank) - blanks_among(slots, _ids(keys, "given") or [])
        if not blanks:
            raise Refusal("Nothing is left blank for the pupil to fill in.")
        return cls(
            keys.id,
            keys.text("ask"),
            hints=keys.texts("hints") or (cls.hint,),
            worked=keys.text("worked", ""),
            meanings=meanings,
            slots=slots,
            blanks=blanks,
            kind="count" if _out_of(keys) else "chance",
            traces=list(mistakes[0]),
            additions=list(mistakes[1]),
            drawing=drawing,
        )


class TreeFillIn(_DiagramFillIn):
    hint = "Stand where a branch starts. How many ways can it go from there, and how many take this branch?"

    @classmethod
    def read(cls, keys: StepKeys) -> Self:
        experiment, out_of = keys.experiment(), _out_of(keys)
        with keys.at("experiment"):
            trunk = _fitted_tree(experiment)
            tree = tree_diagram(experiment, show=_style(keys), out_of=out_of, blank=True)
        branches = [node.id for node in sorted(tree.nodes, key=lambda node: node.column) if node.slot]
        paths = [id for id in tree.slots if id not in branches]
        parts = {"branches": branches, "paths": paths, "all": branches + paths}
        wanted = keys.get("blank", Literal["branches", "paths", "all"] | list[str | int], "branches")
        blank = set(parts[wanted]) - {ROOT} if isinstance(wanted, str) else _blank(keys, tree.slots)
        shown = parts["all" if set(paths) & {*blank, *(_ids(keys, "given") or [])} else "branches"]
        return cls._of(
            keys,
            tree,
            {id: slot.about for id, slot in tree.slots.items()},
            {id: tree.slots[id] for id in shown},
            blank,
            (tree_mistakes.tree_traces(trunk, out_of), tree_mistakes.tree_additions(trunk, out_of)),
            lambda spaces, live: tree_html(tree, boxes(spaces, live)),
        )


class FrequencyTreeFillIn(TreeFillIn):
    hint = "Work from the left. Each number is shared out between the branches that leave it."

    @classmethod
    def read(cls, keys: StepKeys) -> Self:
        keys.get("out_of", int)  # which a tree of chances may leave out
        return super().read(keys)


class TableFillIn(_DiagramFillIn):
    hint = "Put in what you know first. Then look for a row or a column with just one gap."

    @classmethod
    def read(cls, keys: StepKeys) -> Self:
        experiment, show, out_of = keys.experiment(), _style(keys), _out_of(keys)
        if "sets" in keys:
            with keys.at("sets"):
                table = table_of_sets(experiment, _sets(keys, experiment), show=show, out_of=out_of)
        else:
            with keys.at("experiment"):
                pairs = keys.get("pairs", bool, False)
                table = table_diagram(experiment, pairs=pairs, show=show, out_of=out_of)
        table = fitted_table(keys, table)
        return cls._of(
            keys,
            table,
            cell_meanings(table),
            table.slots
            | {_GRAND_TOTAL: Notation(out_of=out_of).slot(_GRAND_TOTAL, "grand total", Fraction(1))},
            _blank(keys, table.slots) - {_GRAND_TOTAL},
            (set_mistakes.table_traces(table), set_mistakes.table_additions(table)),
            lambda spaces, live: table_html(table, boxes(spaces, live)),
        )


class VennFillIn(_DiagramFillIn):
    hint = "Start in the very middle and work outwards. Do the outside last."

    @classmethod
    def read(cls, keys: StepKeys) -> Self:
        sets = _sets(keys, experiment := keys.experiment())
        check_sets(keys, list(sets))
        venn = venn_diagram(
            experiment, list(sets.values()), names=list(sets), show=_style(keys), out_of=_out_of(keys)
        )
        return cls._of(
            keys,
            venn,
            region_meanings(venn, list(sets)),
            venn.slots,
            _blank(keys, venn.slots),
            (set_mistakes.venn_traces(venn), set_mistakes.venn_additions(venn)),
            lambda spaces, live: venn_html(venn, boxes(spaces, live)),
        )


def fitted_table(keys: StepKeys, table: TableDiagram) -> TableDiagram:
    if len(table.rows) > MOST_ROWS or len(table.columns) > MOST_COLUMNS:
        raise keys.fault(
            "experiment", f"This table has room for {MOST_ROWS} rows and {MOST_COLUMNS} columns."
        )
    return replace(
        table, down=keys.get("down", str, table.down), across=keys.get("across", str, table.across)
    )


def cell_meanings(table: TableDiagram) -> dict[str, str]:
    """Where rows and columns have different headings, it doesn't matter which go down the side."""
    rows, columns, alike = [*table.rows, ""], [*table.columns, ""], set(table.rows) & set(table.columns)
    headings = {cell.slot.id: [rows[cell.row], columns[cell.column]] for cell in table.cells}
    return {id: "\n".join(pair if alike else sorted(pair)) for id, pair in headings.items()}


def region_meanings(venn: VennDiagram, names: Sequence[str]) -> dict[str, str]:
    return {region.slot.id: "\n".join(sorted(compress(names, region.inside))) for region in venn.regions}


def check_sets(keys: StepKeys, names: Sequence[str]) -> None:
    if len(names) not in (2, 3):
        raise keys.fault("sets", f"A Venn diagram takes two or three sets, not {len(names)}.")


def _fitted_tree(experiment: Experiment[Any]) -> TreePath:
    trunk = unfold(experiment.stages())
    if not trunk.children:
        raise Refusal("This experiment has no branches to fill in.")
    tips = trunk.tips()
    if len(tips) > MOST_PATHS or any(tip.folded or len(tip.factors) > MOST_STAGES for tip in tips):
        raise Refusal(
            f"A tree to fill in has room for {MOST_PATHS} paths of {MOST_STAGES} stages. "
            "Group some of the outcomes together, or use fewer stages."
        )
    return trunk


def _sets(keys: StepKeys, experiment: Experiment[Any]) -> dict[str, Event]:
    sets = keys.table("sets")
    return {name: sets.event(experiment, name) for name in sets}


def _style(keys: StepKeys) -> str:
    return str(keys.get("show", Literal["fractions", "decimals"], "fractions"))


def _out_of(keys: StepKeys) -> int | None:
    out_of: int | None = keys.get("out_of", int, None)
    return out_of


def _ids(keys: StepKeys, name: str) -> list[str] | None:
    return list(map(str, keys.get(name, list[str | int]))) if name in keys else None


def _blank(keys: StepKeys, slots: Mapping[str, Slot]) -> set[str]:
    with keys.at("blank"):
        wanted = _ids(keys, "blank")
        return set(blanks_among(slots, True if wanted is None else wanted))
