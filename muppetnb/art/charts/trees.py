"""The tree diagram: one column for each stage, and one row for each path."""

from itertools import accumulate
from typing import Any

from matplotlib.patches import FancyBboxPatch, PathPatch, Rectangle
from matplotlib.path import Path as Curve

from muppetnb.art.charts import style
from muppetnb.art.charts.chart import Chart
from muppetnb.art.charts.style import text_width, write
from muppetnb.art.charts.tree_words import Reading, brief, product
from muppetnb.chance import Experiment
from muppetnb.chance.events import NO_EVENT, Event
from muppetnb.chance.nodes import Dropped, Fork, Leaf
from muppetnb.chance.paths import Path, unfold

_MARGIN = 16
_TOP = 46
_NOTE = 19  # the height of a line under the tree


def tree(experiment: Experiment[Any], event: Event = NO_EVENT) -> Chart:
    """Fractions on the branches, products at the leaves, and the event's paths highlighted and added up."""
    reading = Reading(unfold(experiment.stages()), experiment, event)
    return Chart.of(_Drawing(reading).figure, reading.description())


class _Drawing:
    def __init__(self, reading: Reading) -> None:
        self.reading, self.tips = reading, reading.tips
        self.paths = list(reading.trunk.everything())
        self._place()
        footer = [(reading.sum(), True)] if reading.sum() else []
        footer += [(note, False) for note in reading.notes()]
        widths = [text_width(text, style.NORMAL if bold else style.SMALL, bold) for text, bold in footer]
        bottom = _TOP + self.row * len(self.tips) + 6
        size = max([self.right, *(_MARGIN + width for width in widths)]) + _MARGIN
        self.figure, self.axes = style.sheet((round(size), bottom + _NOTE * len(footer) + 12))

        self._headings()
        self.axes.plot(_MARGIN + 4, self.y[reading.trunk], "o", color=style.INK, ms=8, zorder=4)
        for path in self.paths:
            for child in path.children:
                self._branch(path, child)
        for tip in self.tips:
            self._tip(tip)
        for line, (text, bold) in enumerate(footer):
            look: dict[str, Any] = {"weight": "bold"} if bold else {"size": style.SMALL, "color": style.GREY}
            write(self.axes, _MARGIN, bottom + 14 + _NOTE * line, text, **look)

    def _place(self) -> None:
        self.row = 30 if len(self.tips) <= 12 else 21
        self.y = {tip: _TOP + self.row * (index + 0.5) for index, tip in enumerate(self.tips)}
        for path in reversed(self.paths):
            if path.children:
                self.y[path] = (self.y[path.children[0]] + self.y[path.children[-1]]) / 2
        depth = max(len(tip.factors) for tip in self.tips)
        self.stages = [[path for path in self.paths if len(path.factors) == n + 1] for n in range(depth)]
        self.fan = 54 if depth <= 3 else 24  # the part of a branch that spreads out
        self.longest = 24 if depth <= 2 else 12
        self.boxes = [max(text_width(self._name(path)) for path in paths) + 14 for paths in self.stages]
        self.runs = [
            max(text_width(brief(path.factors[-1]), style.SMALL) for path in paths) + 18
            for paths in self.stages
        ]
        columns = (self.fan + run + box for run, box in zip(self.runs, self.boxes, strict=True))
        self.edges = list(accumulate(columns, initial=float(_MARGIN + 4)))  # where each depth's boxes end
        self.endings = self.edges[-1] + 32
        widest = max(
            text_width(text, bold=True) for text in ["Outcome", *map(self.reading.ending, self.tips)]
        )
        self.products = self.endings + widest + 18
        self.right = self.products + max(
            text_width(text, bold=True) for text in ["Chance", *map(product, self.tips)]
        )

    def _name(self, path: Path) -> str:
        return style.name(path.label, self.longest)

    def _headings(self) -> None:
        headings = [(self.endings, "Outcome", "left"), (self.products, "Chance", "left")]
        for depth, (left, right) in enumerate(zip(self.edges, self.edges[1:], strict=False)):
            forks = (path.node for path in self.paths if path.children and len(path.factors) == depth)
            names = dict.fromkeys(fork.name for fork in forks if isinstance(fork, Fork) and fork.name)
            name = style.name(" / ".join(map(str, names)) or f"stage {depth + 1}", 40)
            name = style.fitted(name, right - left - 8, bold=True)
            headings.append((right - max(self.boxes[depth], text_width(name, bold=True)) / 2, name, "center"))
        for x, text, align in headings:
            write(self.axes, x, 20, text, weight="bold", color=style.GREY, ha=align)

    def _branch(self, parent: Path, child: Path) -> None:
        depth = len(parent.factors)
        x0, y0, y = self.edges[depth], self.y[parent], self.y[child]
        bend, box = x0 + self.fan, self.edges[depth + 1] - self.boxes[depth]
        counts = self.reading.counts(child)
        middle = (x0 + bend) / 2
        curve = Curve(
            [(x0, y0), (middle, y0), (middle, y), (bend, y), (box, y)],
            [Curve.MOVETO, Curve.CURVE4, Curve.CURVE4, Curve.CURVE4, Curve.LINETO],
        )
        colour, weight = (style.ORANGE, 2.8) if counts else (style.GREY, 1)
        self.axes.add_artist(PathPatch(curve, fill=False, color=colour, lw=weight, zorder=1 + counts))
        chance, paper = brief(child.factors[-1]), {"fc": style.PAPER, "ec": "none", "pad": 1.5}
        write(self.axes, (bend + box) / 2 - 2, y, chance, style.SMALL, ha="center", bbox=paper)
        dropped = isinstance(child.node, Dropped)
        fill = style.PALE_ORANGE if counts else style.FAINT if dropped else style.PALE_BLUE
        shape = FancyBboxPatch((box, y - 9), self.boxes[depth], 18, "round,pad=0,rounding_size=6", zorder=2.5)
        shape.set(facecolor=fill, edgecolor=style.ORANGE if counts else "none")
        self.axes.add_artist(shape)
        write(self.axes, box + self.boxes[depth] / 2, y, self._name(child), ha="center")

    def _tip(self, tip: Path) -> None:
        x, y, counts = self.edges[len(tip.factors)], self.y[tip], self.reading.counts(tip)
        if isinstance(tip.node, Dropped) and tip.node.back_to:
            self._loop(tip, tip.node.back_to)
        else:
            self.axes.plot([x + 3, self.endings - 9], [y, y], ":", color=style.GREY, lw=0.8, zorder=0)
        if counts:
            strip = Rectangle((self.endings - 6, y - 10), self.right - self.endings + 12, 20, lw=0)
            strip.set_color(style.PALE_ORANGE)
            self.axes.add_artist(strip)
        look: dict[str, Any] = {"weight": "bold" if counts else "normal"}
        aside: dict[str, Any] = {} if isinstance(tip.node, Leaf) else {"color": style.GREY, "style": "italic"}
        write(self.axes, self.endings, y, self.reading.ending(tip), **look, **aside)
        write(self.axes, self.products, y, product(tip), **look)

    def _loop(self, tip: Path, fork: Fork) -> None:
        """Out to the right, over the top of the fork's branches, and down to the fork."""
        target = next(path for path in self.paths if path.node is fork and tip in path.tips())
        lane = self.edges[max(len(end.factors) for end in target.tips())] + 14
        over = self.y[target.tips()[0]] - self.row / 2 - (4 if target is self.reading.trunk else 0)
        x = self.edges[len(target.factors)] - (10 if target.factors else 0)
        y, landing = self.y[tip], self.y[target] - 14
        xs, ys = [self.edges[len(tip.factors)], lane, lane, x, x], [y, y, over, over, landing]
        # From the arrow's head backwards, so that the dashes of loops that share a lane coincide.
        self.axes.plot(xs[::-1], ys[::-1], color=style.BLUE, lw=1.3, dashes=(4, 2), zorder=0.5)
        self.axes.plot(x, landing, "v", color=style.BLUE, ms=7, zorder=3)
