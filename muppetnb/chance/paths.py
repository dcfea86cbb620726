"""As much of an experiment's tree as fits in a picture, with the chance of every path."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from muppetnb.chance.events import Test
from muppetnb.chance.nodes import Branch, Dropped, Fork, Leaf, Node, Passed

MAX_ROWS = 40
MAX_DEPTH = 5
_FOLDED_ROWS = 22
_LOOK_AHEAD = 2_000  # nodes read inside one folded part
_LOOK_DEEP = 50


@dataclass(eq=False)
class Path:
    """The way from the root to a node. One that ends at a fork and has no children is folded."""

    node: Fork | Leaf | Dropped
    label: str = ""
    factors: tuple[Fraction, ...] = ()  # the chances on its branches
    divisors: tuple[Fraction, ...] = ()  # the chances of the conditions it has met
    children: list["Path"] = field(default_factory=list)

    @property
    def chance(self) -> Fraction:
        return math.prod(self.factors, start=Fraction(1)) / math.prod(self.divisors)

    @property
    def folded(self) -> bool:
        return isinstance(self.node, Fork) and not self.children

    def along(self, branch: Branch) -> "Path":
        return _arrive(branch.node, branch.label, (*self.factors, branch.chance), self.divisors)

    def everything(self) -> Iterator["Path"]:
        yield self
        for child in self.children:
            yield from child.everything()

    def tips(self) -> list["Path"]:
        return [path for path in self.everything() if not path.children]

    def share(self, happens: Test) -> Fraction | None:
        """What this path adds to the event's chance, or None if too much is folded away to tell."""
        total, waiting, seen = Fraction(0), [self], 0
        while waiting:
            path = waiting.pop()
            if isinstance(path.node, Leaf) and happens(path.node.outcome):
                total += path.chance
            elif isinstance(path.node, Fork):
                seen += len(path.node.branches)
                if seen > _LOOK_AHEAD or len(path.factors) > _LOOK_DEEP:
                    return None
                waiting.extend(map(path.along, path.node.branches))
        return total


def start(root: Node) -> Path:
    return _arrive(root, "", (), ())


def unfold(root: Node) -> Path:
    """The whole tree if it fits. Otherwise its first paths, followed as far as there is room."""
    whole, folded = start(root), start(root)
    _open(whole, MAX_ROWS)
    if not any(tip.folded for tip in whole.tips()):
        return whole
    _open(folded, _FOLDED_ROWS)
    return folded


def _open(path: Path, room: int) -> int:
    """Open forks from the top down, using at most so many rows. Returns the rows used."""
    if not isinstance(path.node, Fork) or len(path.factors) >= MAX_DEPTH:
        return 1
    branches = path.node.branches
    bundled = len(branches) > room
    if bundled:
        if room < 4:
            return 1
        branches = (*branches[: room // 2], _bundle(branches[room // 2 :]))
    path.children = [path.along(branch) for branch in branches]
    rows = len(branches)
    for child in path.children[:-1] if bundled else path.children:
        rows += _open(child, room - rows + 1) - 1
    return rows


def _arrive(node: Node, label: str, factors: tuple[Fraction, ...], divisors: tuple[Fraction, ...]) -> Path:
    while isinstance(node, Passed):
        divisors, node = divisors if node.chance == 1 else (*divisors, node.chance), node.node
    return Path(node, label, factors, divisors)


def _bundle(branches: tuple[Branch, ...]) -> Branch:
    chance = sum((branch.chance for branch in branches), Fraction(0))
    inside = Fork("", lambda: (branch._replace(chance=branch.chance / chance) for branch in branches))
    return Branch(f"{len(branches):,} others", chance, inside)
