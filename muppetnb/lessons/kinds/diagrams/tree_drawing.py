"""A tree as HTML, with the pupil's boxes on its branches. It narrows to fit, and keeps its height."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple

from markupsafe import Markup

from muppetnb.chance.diagrams.tree import TreeDiagram, TreeNode
from muppetnb.lessons.kinds.diagrams.drawings import framed
from muppetnb.markup import html

_TOP, _TALLEST = 30, 340
_BOX, _LETTER = 84, 8.5

_TREE = """\
<div class="mnb-branches"
 style="width:{{ width }}px;min-width:{{ (width * 0.72) | int }}px;height:{{ height }}px">
<svg viewBox="0 0 {{ width }} {{ height }}" preserveAspectRatio="none" aria-hidden="true">
{% for look, points in lines %}
<polyline class="{{ look }}" points="{{ points | map('round', 1) | join(' ') }}"/>
{% endfor %}</svg>
{% for look, x, y, room, content in pieces %}<span class="mnb-spot mnb-{{ look }}" style="top:{{ y }}px;
left:{{ (100 * x / width) | round(2) }}%;width:{{ (100 * room / width) | round(2) }}%">{{ content }}</span>
{% endfor %}</div>"""


class _Piece(NamedTuple):
    look: str
    x: float  # of its middle
    y: float
    room: float
    content: str


def tree_html(tree: TreeDiagram, boxes: Mapping[str, Markup]) -> Markup:
    """The chances of whole paths have a column only if they are among the `boxes`."""
    plan = _TreePlan(tree, boxes)
    content = html(_TREE, width=plan.width, height=plan.height, lines=plan.lines(), pieces=plan.pieces())
    return framed("tree", "Frequency tree" if tree.out_of else "Tree diagram", content, tree.remark)


def _room(texts: list[str], most: int) -> float:
    return min(most, 18 + _LETTER * max(map(len, texts)))


class _TreePlan:
    def __init__(self, tree: TreeDiagram, boxes: Mapping[str, Markup]) -> None:
        self.tree, self.boxes = tree, boxes
        self.nodes = {node.id: node for node in tree.nodes}
        self.ends = [(node, node.end) for node in tree.nodes if node.end]
        depth = max(node.column for node in tree.nodes)
        self.columns = [[node for node in tree.nodes if node.column == n] for n in range(depth + 1)]
        self.row = min(68, _TALLEST // len(self.ends))
        self.height = _TOP + self.row * len(self.ends)
        widest_fork = max(Counter(node.parent for node in tree.nodes).values())
        self.straight = self.row >= 56 and widest_fork <= 3  # or the boxes need a level stretch

        labels = [_room([node.label for node in nodes], 130) for nodes in self.columns[1:]]
        self.fan = {1: 130, 2: 90}.get(depth, 36)
        self.labels = [0.0, *labels]
        widths = (self.fan + _BOX + 8 + label for label in labels)
        self.edges = list(accumulate(widths, initial=_BOX if tree.out_of else 10))  # where each column ends
        told = all(end.words.strip("()") in (n.label, ", ".join(self._labels_to(n))) for n, end in self.ends)
        self.outcomes = 0 if told else _room(["Outcome", *(end.words for _, end in self.ends)], 170)
        self.paths = _BOX + 16 if any(end.slot and end.slot.id in boxes for _, end in self.ends) else 0
        self.width = round(self.edges[-1] + 22 + self.outcomes + self.paths)

    def lines(self) -> Iterator[tuple[str, list[float]]]:
        for node in self.tree.nodes[1:]:
            (x0, y0), (x, y) = self._start(node), self._finish(node)
            bend = x if self.straight or self.tree.out_of else x0 + self.fan
            yield "mnb-branch", [x0, y0, bend, y, x, y]
        for node, end in self.ends:
            if end.back_to:
                yield from self._loop(node, self.nodes[end.back_to])

    def pieces(self) -> Iterator[_Piece]:
        """Stage by stage, which is the order in which a tree is filled in."""
        for column, nodes in enumerate(self.columns):
            if column:
                left, right = self.edges[column - 1 : column + 1]
                names = dict.fromkeys(fork.stage for fork in self.columns[column - 1] if fork.stage)
                yield _Piece(
                    "stage-name", (left + right) / 2, 10, right - left, " / ".join(names) or f"stage {column}"
                )
            for node in nodes:
                yield from self._pieces_of(node)
        left = self.edges[-1] + 22
        if self.outcomes:
            x = left + self.outcomes / 2
            yield _Piece("stage-name", x, 10, self.outcomes, "Outcome")
            yield from (_Piece("outcome", x, self._y(n), self.outcomes, end.words) for n, end in self.ends)
        if self.paths:
            x = left + self.outcomes + self.paths / 2
            yield _Piece("stage-name", x, 10, self.paths, "Probability")
            for node, end in self.ends:
                if end.slot:
                    yield _Piece("number", x, self._y(node), _BOX, self.boxes[end.slot.id])

    def _pieces_of(self, node: TreeNode) -> Iterator[_Piece]:
        right, y, label = self.edges[node.column], self._y(node), self.labels[node.column]
        if node.column:
            x = self._finish(node)[0]
            yield _Piece("label", x + label / 2, y, label, node.label)
        if self.tree.out_of:
            yield _Piece("number", right - _BOX / 2, y, _BOX, self.boxes[node.id])
        elif node.column:
            x0, y0 = self._start(node)
            along = (x0 + 0.62 * (x - x0), y0 + 0.62 * (y - y0))
            yield _Piece(
                "number", *(along if self.straight else (x - 4 - _BOX / 2, y)), _BOX, self.boxes[node.id]
            )

    def _loop(self, tip: TreeNode, fork: TreeNode) -> Iterator[tuple[str, list[float]]]:
        """Out to the right, over the top of the fork's branches, and down to the fork."""
        below = [node for node, _ in self.ends if not fork.column or node.id.startswith(f"{fork.id}.")]
        lane = self.edges[max(node.column for node in below)] + 12
        over = self._y(below[0]) - self.row / 2
        x = self.edges[fork.column] - (_BOX if self.tree.out_of else self.labels[fork.column]) / 2
        y = self._y(fork) - (18 if fork.column or self.tree.out_of else 8)
        start = [self.edges[tip.column], self._y(tip)]
        yield "mnb-loop", [*start, lane, start[1], lane, over, x, over, x, y]
        yield "mnb-arrow", [x - 5, y - 9, x, y, x + 5, y - 9]

    def _labels_to(self, node: TreeNode) -> list[str]:
        return [*self._labels_to(self.nodes[node.parent]), node.label] if node.parent else []

    def _y(self, node: TreeNode) -> float:
        return _TOP + self.row * (node.row + 0.5)

    def _start(self, node: TreeNode) -> tuple[float, float]:
        return self.edges[node.column - 1], self._y(self.nodes[node.parent or ""])

    def _finish(self, node: TreeNode) -> tuple[float, float]:
        count = _BOX + 4 if self.tree.out_of else 0
        return self.edges[node.column] - self.labels[node.column] - count, self._y(node)
