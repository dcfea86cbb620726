"""Drawing a tree diagram, with chances on its branches or frequencies at their ends."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from muppetnb.chance.diagrams.tree import PathEnd, TreeDiagram, TreeNode
from muppetnb.charts import style
from muppetnb.charts.chart import Chart
from muppetnb.charts.drawing import PAPER_BOX, AnswerBox, DiagramDrawing, DiagramShape, Lettering, Stroke
from muppetnb.charts.style import text_width
from muppetnb.language import tr
from muppetnb.text import separated

_TOP = 28
_BLANK_WORKING = 170
_TALLEST_ON_SCREEN = 290


def draw_tree(tree: TreeDiagram) -> Chart:
    """The event's paths are highlighted and added up."""
    return tree_drawing(tree).chart()


def tree_drawing(tree: TreeDiagram, inputs: style.Size | None = None) -> DiagramDrawing:
    """With the size of its `inputs`, it is to be filled in on a screen, and is as compact as it can be."""
    plan = _TreePlan(tree, inputs)
    least_scale = 0.85 if plan.outcomes and plan.workings else 0.6 if plan.straight else 0.72
    return DiagramDrawing(tree, plan.right, _TOP + plan.row * len(plan.ends), [*plan.shapes()], least_scale)


class _TreePlan:
    def __init__(self, tree: TreeDiagram, inputs: style.Size | None) -> None:
        self.tree, self.inputs, self.box = tree, inputs, inputs or PAPER_BOX
        self.nodes = {node.id: node for node in tree.nodes}
        self.ends = [(node, node.end) for node in tree.nodes if node.end]
        paths, depth = len(self.ends), max(node.column for node in tree.nodes)
        self.columns = [[node for node in tree.nodes if node.column == n] for n in range(depth + 1)]

        # A branch is a straight line, as in an exam. In a crowded tree its number needs a level stretch.
        widest_fork = max(Counter(node.parent for node in tree.nodes).values())
        self.straight = paths <= (6 if inputs else 9) and depth <= 3 and widest_fork <= 3
        self.row = 46 if self.straight else 30 if paths <= 12 or tree.blanks else 21
        if inputs:
            self.row = min(58, _TALLEST_ON_SCREEN // paths)
        # The part of a branch that spreads out
        self.fan = 24 if depth > 3 else 28 if inputs and (depth == 3 or tree.out_of) else 54
        self.labels = [max(map(self._label_width, nodes)) for nodes in self.columns]
        numbers = [max(map(self._number_width, nodes)) for nodes in self.columns]
        self.counts = [width + 16 if tree.out_of else 0 for width in numbers]
        runs = [8 if tree.out_of else width + (40 if self.straight else 12) for width in numbers]
        widths = (self.fan + sum(each) for each in zip(runs, self.labels, self.counts, strict=True))
        self.edges = list(accumulate([self.counts[0] or 4, *list(widths)[1:]]))  # where each column ends

        # Where each of the last two columns starts, or 0 if it is left out
        self.outcomes = self.workings = 0.0
        self.right, self.heading = self.edges[-1] + 16, tr("Probability") if inputs else tr("Chance")
        if not (inputs and all(map(self._is_told, self.ends))):
            self.outcomes = self.right + (8 if inputs else 16)
            self.right = self.outcomes + _widest(tr("Outcome"), *(end.words for _, end in self.ends))
        if any(end.slot for _, end in self.ends):
            self.workings = self.right + 18
            self.right = self.workings + max(
                _widest(self.heading), *(self._working(end) for _, end in self.ends)
            )

    def shapes(self) -> Iterator[DiagramShape]:
        """Stage by stage, which is the order in which a tree is filled in."""
        root, *others = self.tree.nodes
        for node in sorted(others, key=lambda node: node.in_event):
            yield Stroke(self._corners(node), *((style.ORANGE, 2.8) if node.in_event else (style.GREY, 1.1)))
        if not self.tree.out_of:
            yield Stroke(
                [(self.edges[0] + nudge, self._y(root)) for nudge in (0, 0.1)], style.INK, 8
            )  # a dot
        for column, nodes in enumerate(self.columns):
            if column:
                yield self._stage_name(column)
            for node in nodes:
                yield from self._node(node)
        for x, heading in (self.outcomes, tr("Outcome")), (self.workings, self.heading):
            if x:
                yield Lettering(x, 10, heading, bold=True, colour=style.GREY, align="left")
        for node, end in self.ends:
            yield from self._end(node, end)

    def _y(self, node: TreeNode) -> float:
        return _TOP + self.row * (node.row + 0.5)

    def _name(self, node: TreeNode) -> str:
        if self.inputs:
            return style.in_two_lines(style.name(node.label, 60), 80)
        return style.name(node.label, 24 if len(self.columns) <= 3 else 12)

    def _label_width(self, node: TreeNode) -> float:
        return text_width(self._name(node)) + (22 if self.inputs else 14) if node.column else 0

    def _number_width(self, node: TreeNode) -> float:
        if node.id in self.tree.blanks:
            return self.box[0]
        return _widest(node.slot.text) if node.slot else 0

    def _working(self, end: PathEnd) -> float:
        """The width of a path's working, or of the box for it."""
        if end.slot and end.slot.id in self.tree.blanks:
            return self.inputs[0] + 10 if self.inputs else _BLANK_WORKING
        return _widest(end.working)

    def _is_told(self, path: tuple[TreeNode, PathEnd]) -> bool:
        """Whether the path's labels already say what its outcome is."""
        (node, end), labels = path, list[str]()
        while node.parent:
            labels, node = [node.label, *labels], self.nodes[node.parent]
        return end.words.strip("()") in (*labels[-1:], separated(labels))

    def _stage_name(self, column: int) -> Lettering:
        names = dict.fromkeys(fork.stage for fork in self.columns[column - 1] if fork.stage and not fork.end)
        left, right = self.edges[column - 1 : column + 1]
        name = style.fitted(
            style.name(" / ".join(names) or tr("stage {number}", number=column), 40),
            right - left - 8,
            bold=True,
        )
        x = right - max(self.labels[column] + self.counts[column], _widest(name)) / 2
        return Lettering(x, 10, name, bold=True, colour=style.GREY)

    def _corners(self, node: TreeNode) -> list[tuple[float, float]]:
        """Where the branch to a node starts, bends and ends."""
        start, y = (self.edges[node.column - 1], self._y(self.nodes[node.parent or ""])), self._y(node)
        x = self.edges[node.column] - self.labels[node.column] - self.counts[node.column]
        return [start, (x if self.straight else start[0] + self.fan, y), (x, y)]

    def _node(self, node: TreeNode) -> Iterator[DiagramShape]:
        """Its label, and its number: on its branch, or in a frequency tree after the label."""
        right, label, count = self.edges[node.column], self.labels[node.column], self.counts[node.column]
        y, height = self._y(node), 24 if self.row >= 30 else 18
        if node.column:
            dropped = node.end is not None and node.end.dropped
            fill = style.PALE_ORANGE if node.in_event else style.FAINT if dropped else style.PALE_BLUE
            name = Lettering(right - count - label / 2, y, self._name(node), tile=(label, height), radius=6)
            yield name._replace(fill=fill, edge=style.ORANGE if node.in_event else "none")
        if node.slot is None:
            return
        number = Lettering(
            right - count / 2, y, node.slot.text, bold=bool(self.inputs), about=node.slot.about
        )
        if self.tree.out_of:
            number = number._replace(bold=True, tile=(count - 2, height), edge=style.INK, radius=6)
        else:
            (x0, y0), (bend, _), (x, _) = self._corners(node)
            along = 0.64  # nearer its end, where the branches have spread apart
            x, y = (x0 + along * (x - x0), y0 + along * (y - y0)) if self.straight else ((bend + x) / 2, y)
            size = style.NORMAL if self.straight or self.inputs else style.SMALL
            number = number._replace(
                x=x, y=y, size=size, tile=(text_width(number.text, size, number.bold) + 4, size + 4)
            )
        box = (count - 4, height) if count and not self.inputs else self.box
        yield AnswerBox(number.x, y, box, node.id) if node.id in self.tree.blanks else number

    def _end(self, node: TreeNode, end: PathEnd) -> Iterator[DiagramShape]:
        y, next_column = self._y(node), self.outcomes or self.workings
        if end.back_to:
            yield from self._loop(node, self.nodes[end.back_to])
        elif next_column:
            yield Stroke([(self.edges[node.column] + 3, y), (next_column - 9, y)], width=0.8, dashes=(1, 2))
        if node.in_event:
            strip = self.right - self.outcomes + 12, 20
            yield Lettering((self.outcomes + self.right) / 2, y, "", tile=strip, fill=style.PALE_ORANGE)
        words = Lettering(self.outcomes, y, end.words, bold=node.in_event, align="left")
        if self.outcomes:
            yield words if end.is_outcome else words._replace(colour=style.GREY, italic=True)
        if end.slot and end.slot.id in self.tree.blanks:
            width = self._working(end)
            yield AnswerBox(self.workings + width / 2, y, (width, self.box[1]), end.slot.id)
        elif end.slot:
            yield words._replace(x=self.workings, text=end.working, about=end.slot.about)

    def _loop(self, tip: TreeNode, fork: TreeNode) -> Iterator[Stroke]:
        """Out to the right, over the top of the fork's branches, and down to the fork."""
        below = [node for node, _ in self.ends if not fork.column or node.id.startswith(f"{fork.id}.")]
        lane = self.edges[max(node.column for node in below)] + 14
        over = self._y(below[0]) - self.row / 2 - (0 if fork.column else 4)
        x = self.edges[fork.column] - (10 if fork.column or self.tree.out_of else 0)
        y, landing = self._y(tip), self._y(fork) - (14 if self.row >= 30 else 11)
        # From the arrow's head backwards, so that the dashes of loops that share a lane coincide.
        route = [(x, landing), (x, over), (lane, over), (lane, y), (self.edges[tip.column], y)]
        yield Stroke(route, style.BLUE, 1.3, (4, 2))
        yield Stroke([(x - 4, landing - 7), (x, landing), (x + 4, landing - 7)], style.BLUE, 1.6)


def _widest(*texts: str) -> float:
    return max(text_width(text, bold=True) for text in texts)
