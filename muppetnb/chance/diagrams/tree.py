"""A tree diagram: one column for each stage, and one row for each path."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from typing import Any, NamedTuple

from muppetnb.chance.diagrams.captions import given_remark, p_of, refuse_if_mistyped
from muppetnb.chance.diagrams.notation import Blank, Diagram, Notation, Slot, blanks_among
from muppetnb.chance.diagrams.working import Working
from muppetnb.chance.events import NO_EVENT, Event, event_name
from muppetnb.chance.experiment import Experiment
from muppetnb.chance.nodes import Dropped, Fork, Leaf
from muppetnb.chance.outcomes import shown
from muppetnb.chance.paths import TreePath
from muppetnb.language import shown_name, tr, trc

ROOT = "start"


class PathEnd(NamedTuple):
    words: str  # its outcome, or why it has none
    is_outcome: bool
    dropped: bool  # it is ruled out, or rolled again
    back_to: str | None  # the id of the node where it is rolled again
    slot: Slot | None  # the whole path's chance, with an id such as "path 2.1"
    working: str  # how that is worked out


class TreeNode(NamedTuple):
    id: str  # "2.1" is reached by the second branch, and then the first
    parent: str | None
    label: str
    column: int
    row: float  # a fork stands midway between its first and last branches
    slot: Slot | None  # the chance on its branch or, in a frequency tree, how many reach it; by the same id
    stage: str  # the name of the fork here, if it has one
    in_event: bool
    end: PathEnd | None


@dataclass(frozen=True)
class TreeDiagram(Diagram):
    nodes: tuple[TreeNode, ...]  # each is followed by all that grows from it
    out_of: int | None

    @property
    def title(self) -> str:
        return tr("Frequency tree") if self.out_of else tr("Tree diagram")

    @property
    def slots(self) -> dict[str, Slot]:
        slots = (slot for node in self.nodes for slot in (node.slot, node.end and node.end.slot))
        return {slot.id: slot for slot in slots if slot}

    def _in_words(self) -> list[str]:
        return [f"{self.title}.", *map(self._outline, self.nodes)]

    def _outline(self, node: TreeNode) -> str:
        text = trc("an empty box", "blank") if node.id in self.blanks else node.slot and node.slot.text
        name = node.label if node.column else trc("a tree's root", "start")
        branch = f"{'  ' * node.column}{name}" + (f" ({text})" if node.slot else "")
        if node.end is None and node.stage:
            return tr("{branch}, then {stage}:", branch=branch, stage=node.stage)
        if node.end is None:
            return tr("{branch}, then one of:", branch=branch)
        working = (
            trc("an empty box", "blank")
            if node.end.slot and node.end.slot.id in self.blanks
            else node.end.working
        )
        facts = filter(None, [node.end.words, working, trc("a path", "highlighted") if node.in_event else ""])
        return f"{branch} → {'; '.join(facts)}"


def tree_diagram(
    experiment: Experiment[Any],
    event: Event = NO_EVENT,
    *,
    show: str = "fractions",
    blank: Blank = False,
    out_of: int | None = None,
) -> TreeDiagram:
    """With blanks, the event is only asked about: which paths belong to it is part of the answer."""
    notation = Notation(show, out_of)
    workings = Working(experiment, NO_EVENT if blank else event, notation)
    nodes = tuple(_Layout(workings).nodes(workings.trunk, ROOT, None, ()))
    tree = TreeDiagram(nodes, notation.out_of, remark=given_remark(experiment))
    warnings = notation.warnings(tree.slots.values())
    if not blank:
        conclusion = f"{workings.example()}\n{workings.conclusion()}".strip()
        return replace(tree, conclusion=conclusion, notes=(*workings.notes(), *warnings))
    refuse_if_mistyped(experiment, event)
    return replace(
        tree,
        nodes=tuple(map(_without_working, nodes)),
        blanks=blanks_among(tree.slots, blank) - ({ROOT} if blank is True else set()),
        conclusion="" if event is NO_EVENT else f"{p_of(event_name(event), experiment)} =",
        notes=tuple(warnings),
    )


def _without_working(node: TreeNode) -> TreeNode:
    if node.end and node.end.slot:
        return node._replace(end=node.end._replace(working=node.end.slot.text))
    return node


def _then(before: str, branch: str) -> str:
    return tr("{before}, then {branch}", before=before, branch=branch)


class _Layout:
    def __init__(self, workings: Working) -> None:
        self.workings, self.notation = workings, workings.notation
        self._forks: dict[Fork, str] = {}

    def nodes(
        self, path: TreePath, id: str, parent: str | None, labels: tuple[str, ...]
    ) -> Iterator[TreeNode]:
        stage, about = "", reduce(_then, labels) if labels else trc("a tree's root", "everything")
        if isinstance(path.node, Fork):
            self._forks[path.node], stage = id, shown_name(str(path.node.name))
        marked = self.workings.in_event(path) or self.workings.on_example(path)
        end = None if path.children else self._end(path, id, about)
        slot = self._slot(path, id, about)
        yield TreeNode(id, parent, shown(path.label), len(labels), self._row(path), slot, stage, marked, end)
        for number, child in enumerate(path.children, 1):
            yield from self.nodes(
                child, f"{id}.{number}" if labels else str(number), id, (*labels, shown(child.label))
            )

    def _row(self, path: TreePath) -> float:
        if not path.children:
            return self.workings.tips.index(path)
        return (self._row(path.children[0]) + self._row(path.children[-1])) / 2

    def _slot(self, path: TreePath, id: str, about: str) -> Slot | None:
        if self.notation.out_of:
            return self.notation.slot(id, about, math.prod(path.factors, start=Fraction(1)))
        return (
            self.notation.slot(id, about, path.factors[-1], path.denominators[-1]) if path.factors else None
        )

    def _end(self, tip: TreePath, id: str, about: str) -> PathEnd:
        words, is_outcome = self.workings.ending(tip), isinstance(tip.node, Leaf)
        if isinstance(tip.node, Dropped):
            back_to = tip.node.back_to
            return PathEnd(words, False, True, self._forks.get(back_to) if back_to else None, None, "")
        if self.notation.out_of:
            return PathEnd(words, is_outcome, False, None, None, "")
        slot = self.notation.slot(
            f"path {id}", tr("the whole path: {path}", path=about), tip.chance, tip.denominator
        )
        return PathEnd(words, is_outcome, False, None, slot, self.workings.product(tip))
