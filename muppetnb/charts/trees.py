"""Drawing a tree diagram, with chances on its branches or frequencies at their ends."""

from collections import Counter
from itertools import accumulate
from typing import Any

from muppetnb.chance.diagrams.tree import PathEnd, TreeDiagram, TreeNode
from muppetnb.charts import style
from muppetnb.charts.chart import Chart
from muppetnb.charts.diagram_sheet import MARGIN, diagram_sheet
from muppetnb.charts.style import text_width, write

_TOP = 40
_BLANK = 44, 24  # a box to write a number in
_BLANK_WORKING = 170


def draw_tree(tree: TreeDiagram) -> Chart:
    """The event's paths are highlighted and added up."""
    return Chart.of(_Drawing(tree).figure, tree.description)


class _Drawing:
    def __init__(self, tree: TreeDiagram) -> None:
        self.tree, self.nodes = tree, {node.id: node for node in tree.nodes}
        self.ends = [(node, node.end) for node in tree.nodes if node.end]
        depth = max(node.column for node in tree.nodes)
        self.columns = [[node for node in tree.nodes if node.column == n] for n in range(depth + 1)]
        self._measure()
        self.figure, self.axes = diagram_sheet(
            tree, (self.right + MARGIN, _TOP + self.row * len(self.ends) + 8)
        )

        self._headings()
        root, *others = tree.nodes
        if tree.out_of:
            self._node(root)
        else:
            self.axes.plot(self.edges[0], self._y(root), "o", color=style.INK, ms=7, zorder=4)
        for node in others:
            self._branch(node)
            self._node(node)
        for node, end in self.ends:
            self._end(node, end)

    def _measure(self) -> None:
        """A branch is a straight line, as in an exam. In a crowded tree its label needs a level stretch."""
        paths, depth = len(self.ends), len(self.columns) - 1
        widest_fork = max(Counter(node.parent for node in self.tree.nodes).values())
        self.straight = paths <= 9 and depth <= 3 and widest_fork <= 3
        self.row = 46 if self.straight else 30 if paths <= 12 or self.tree.blanks else 21
        self.longest = 24 if depth <= 2 else 12
        self.fan = 54 if depth <= 3 else 24  # the part of a branch that spreads out
        self.boxes = [max(map(self._box_width, nodes)) for nodes in self.columns]
        self.runs = [
            max(self._number_width(node, style.SMALL) for node in nodes) + 18 for nodes in self.columns
        ]
        if self.tree.out_of:
            self.runs = [8] * len(self.columns)
        elif self.straight:
            self.runs = [run + 26 for run in self.runs]
        widths = (self.fan + run + box for run, box in zip(self.runs[1:], self.boxes[1:], strict=True))
        first = MARGIN + (self.boxes[0] if self.tree.out_of else 4.0)
        self.edges = list(accumulate(widths, initial=first))  # where each column's boxes end
        self.outcomes = self.edges[-1] + 32
        widest = max(
            text_width(text, bold=True) for text in ["Outcome", *(end.words for _, end in self.ends)]
        )
        self.workings = self.right = self.outcomes + widest
        if not self.tree.out_of:
            self.workings += 18
            self.right = self.workings + max(52, *(self._working_width(end) for _, end in self.ends))

    def _y(self, node: TreeNode) -> float:
        return _TOP + self.row * (node.row + 0.5)

    def _name(self, node: TreeNode) -> str:
        return style.name(node.label, self.longest)

    def _number_width(self, node: TreeNode, size: float) -> float:
        if node.id in self.tree.blanks:
            return _BLANK[0]
        return text_width(node.slot.text, size, bold=True) if node.slot else 0

    def _count_width(self, column: int) -> float:
        return max(self._number_width(node, style.NORMAL) for node in self.columns[column]) + 16

    def _box_width(self, node: TreeNode) -> float:
        name = text_width(self._name(node)) + 14 if node.column else 0
        return name + (self._count_width(node.column) if self.tree.out_of else 0)

    def _working_width(self, end: PathEnd) -> float:
        return _BLANK_WORKING if self._is_blank(end) else text_width(end.working, bold=True)

    def _is_blank(self, end: PathEnd) -> bool:
        return end.slot is not None and end.slot.id in self.tree.blanks

    def _headings(self) -> None:
        headings = [(self.outcomes, "Outcome", "left")]
        headings += [] if self.tree.out_of else [(self.workings, "Chance", "left")]
        for column, forks in enumerate(self.columns[:-1], 1):
            names = dict.fromkeys(fork.stage for fork in forks if fork.stage and not fork.end)
            left, right = self.edges[column - 1 : column + 1]
            name = style.name(" / ".join(names) or f"stage {column}", 40)
            name = style.fitted(name, right - left - 8, bold=True)
            headings.append(
                (right - max(self.boxes[column], text_width(name, bold=True)) / 2, name, "center")
            )
        for x, text, align in headings:
            write(self.axes, x, 20, text, weight="bold", color=style.GREY, ha=align)

    def _branch(self, node: TreeNode) -> None:
        x0, y0 = self.edges[node.column - 1], self._y(self.nodes[node.parent or ""])
        x, y = self.edges[node.column] - self.boxes[node.column], self._y(node)
        bend = x if self.straight else x0 + self.fan
        colour, weight = (style.ORANGE, 2.8) if node.in_event else (style.GREY, 1.1)
        self.axes.plot([x0, bend, x], [y0, y, y], color=colour, lw=weight, zorder=1 + node.in_event)
        if self.tree.out_of or node.slot is None:
            return
        along = 0.64  # nearer its end, where the branches have spread apart
        at = (x0 + along * (x - x0), y0 + along * (y - y0)) if self.straight else ((bend + x) / 2 - 1, y)
        if node.id in self.tree.blanks:
            style.blank(self.axes, *at, _BLANK)
        else:
            size, paper = (
                style.NORMAL if self.straight else style.SMALL,
                {"fc": style.PAPER, "ec": "none", "pad": 2},
            )
            write(self.axes, *at, node.slot.text, size, ha="center", bbox=paper)

    def _node(self, node: TreeNode) -> None:
        right, y, width = self.edges[node.column], self._y(node), self.boxes[node.column]
        height = 24 if self.row >= 30 else 18
        dropped = node.end is not None and node.end.dropped
        fill = style.PALE_ORANGE if node.in_event else style.FAINT if dropped else style.PALE_BLUE
        edge = style.ORANGE if node.in_event else "none"
        style.box(self.axes, right - width / 2, y, (width, height), 6, fc=fill, ec=edge, zorder=2.5)
        count = self._count_width(node.column) if self.tree.out_of else 0
        write(self.axes, right - (width + count) / 2, y, self._name(node), ha="center")
        if count and node.slot:
            style.box(
                self.axes, right - count / 2, y, (count, height), 6, fc=style.PAPER, ec=style.INK, zorder=2.6
            )
            if node.id not in self.tree.blanks:
                write(self.axes, right - count / 2, y, node.slot.text, ha="center", weight="bold")

    def _end(self, node: TreeNode, end: PathEnd) -> None:
        x, y = self.edges[node.column], self._y(node)
        if end.back_to:
            self._loop(node, self.nodes[end.back_to])
        else:
            self.axes.plot([x + 3, self.outcomes - 9], [y, y], ":", color=style.GREY, lw=0.8, zorder=0)
        if node.in_event:
            strip = self.right - self.outcomes + 12, 20
            style.box(self.axes, (self.outcomes + self.right) / 2, y, strip, fc=style.PALE_ORANGE)
        look: dict[str, Any] = {"weight": "bold" if node.in_event else "normal"}
        aside: dict[str, Any] = {} if end.is_outcome else {"color": style.GREY, "style": "italic"}
        write(self.axes, self.outcomes, y, end.words, **look, **aside)
        if self._is_blank(end):
            style.blank(self.axes, self.workings + _BLANK_WORKING / 2, y, (_BLANK_WORKING, _BLANK[1]))
        else:
            write(self.axes, self.workings, y, end.working, **look)

    def _loop(self, tip: TreeNode, fork: TreeNode) -> None:
        """Out to the right, over the top of the fork's branches, and down to the fork."""
        below = [node for node, _ in self.ends if not fork.column or node.id.startswith(f"{fork.id}.")]
        lane = self.edges[max(node.column for node in below)] + 14
        over = self._y(below[0]) - self.row / 2 - (0 if fork.column else 4)
        x = self.edges[fork.column] - (10 if fork.column or self.tree.out_of else 0)
        y, landing = self._y(tip), self._y(fork) - (17 if self.row >= 30 else 14)
        xs, ys = [self.edges[tip.column], lane, lane, x, x], [y, y, over, over, landing]
        # From the arrow's head backwards, so that the dashes of loops that share a lane coincide.
        self.axes.plot(xs[::-1], ys[::-1], color=style.BLUE, lw=1.3, dashes=(4, 2), zorder=0.5)
        self.axes.plot(x, landing, "v", color=style.BLUE, ms=7, zorder=3)
