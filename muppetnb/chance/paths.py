"""An experiment's tree for a picture: as much as fits, every path's chance, and a route to an event."""

import math
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain
from numbers import Real
from random import Random
from typing import Any

from muppetnb.chance.events import Event, Test, as_test, members
from muppetnb.chance.nodes import Branch, Dropped, Fork, Leaf, Node, Passed, past_conditions
from muppetnb.chance.outcomes import in_order, label
from muppetnb.language import trn

MAX_ROWS = 40
MAX_DEPTH = 5
_FOLDED_ROWS = 22
_LOOK_AHEAD = 2_000  # nodes read inside one folded part
_LOOK_DEEP = 50

Route = tuple[int, ...]
"""Which branch to take at each fork, counting from 0."""

_Found = tuple[Route, Node]
_Choice = Callable[[Sequence[Branch], int], int]  # from the branches and the depth

_NEARBY = 3_000  # branches read in order
_EFFORT = 80_000  # branches read in all
_LONGEST = 2_000


@dataclass(eq=False)
class TreePath:
    """The way from the root to a node. One that ends at a fork and has no children is folded."""

    node: Fork | Leaf | Dropped
    label: str = ""
    factors: tuple[Fraction, ...] = ()  # the chances on its branches
    divisors: tuple[Fraction, ...] = ()  # the chances of the conditions it has met
    denominators: tuple[int, ...] = ()  # of the factors, as they were counted
    children: list["TreePath"] = field(default_factory=list)
    on_route: bool = False

    @property
    def chance(self) -> Fraction:
        return math.prod(self.factors, start=Fraction(1)) / math.prod(self.divisors)

    @property
    def denominator(self) -> int | None:
        """Of its chance, with nothing cancelled. Dividing by a condition's chance leaves no such thing."""
        return None if self.divisors else math.prod(self.denominators)

    @property
    def folded(self) -> bool:
        return isinstance(self.node, Fork) and not self.children

    def along(self, branch: Branch) -> "TreePath":
        denominators = (*self.denominators, branch.out_of or Fraction(branch.chance).denominator)
        return _arrive(branch.node, branch.label, (*self.factors, branch.chance), self.divisors, denominators)

    def everything(self) -> Iterator["TreePath"]:
        yield self
        for child in self.children:
            yield from child.everything()

    def tips(self) -> list["TreePath"]:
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


def start(root: Node) -> TreePath:
    return _arrive(root, "", (), (), ())


def follow(root: Node, route: Route) -> list[TreePath]:
    """The path so far, after each step of the route."""
    steps = [start(root)]
    for number in route:
        assert isinstance(steps[-1].node, Fork)
        steps.append(steps[-1].along(steps[-1].node.branches[number]))
    return steps[1:]


def unfold(root: Node, route: Route = ()) -> TreePath:
    """The whole tree if it fits. Otherwise the route or, with none, as many first paths as fit."""
    whole, folded = start(root), start(root)
    _open(whole, MAX_ROWS, ())
    if not any(tip.folded for tip in whole.tips()):
        return whole
    _open(folded, _FOLDED_ROWS, route[:MAX_DEPTH])
    return folded


def _open(path: TreePath, room: int, route: Route) -> int:
    """Open forks along the route, or from the top down, in at most so many rows. Returns the rows used."""
    if not isinstance(path.node, Fork) or len(path.factors) >= MAX_DEPTH:
        return 1
    branches = path.node.branches
    shown = list(range(len(branches)))
    allowed = (room - 1) // len(route) + 1 if route else room  # each fork on the route gets its share
    if len(branches) > allowed:
        if allowed < 4 and not route:
            return 1
        shown = sorted(list(dict.fromkeys([*route[:1], *shown]))[: max(1, allowed // 2)])
    opened = {number: path.along(branches[number]) for number in shown}
    path.children = list(opened.values())
    if rest := tuple(branch for number, branch in enumerate(branches) if number not in opened):
        path.children.append(path.along(_bundle(rest)))
    rows = len(path.children)
    if route:
        path.on_route = opened[route[0]].on_route = True
        return rows + _open(opened[route[0]], room - rows + 1, route[1:]) - 1
    for child in opened.values():
        rows += _open(child, room - rows + 1, ()) - 1
    return rows


def _arrive(
    node: Node,
    label: str,
    factors: tuple[Fraction, ...],
    divisors: tuple[Fraction, ...],
    denominators: tuple[int, ...],
) -> TreePath:
    while isinstance(node, Passed):
        divisors, node = divisors if node.chance == 1 else (*divisors, node.chance), node.node
    return TreePath(node, label, factors, divisors, denominators)


def _bundle(branches: tuple[Branch, ...]) -> Branch:
    chance = sum((branch.chance for branch in branches), Fraction(0))
    inside = Fork("", lambda: (Branch(one.label, one.chance / chance, one.node) for one in branches))
    return Branch(trn("{n:,} other", "{n:,} others", len(branches)), chance, inside, branches[0].out_of)


def route_to(root: Node, event: Event) -> Route | None:
    """A way to an outcome of the event, always the same one, or None if none was found."""
    happens, search = as_test(event), _Search(root)
    named = () if callable(event) else event[:1] if isinstance(event, range) else members(event)
    wanted = next(iter(in_order(named)), None)
    for route, node in chain(
        search.nearby(), search.by_name(wanted), search.by_size(wanted), search.at_random()
    ):
        if isinstance(node, Leaf) and happens(node.outcome):
            return route
    return None


class _Search:
    def __init__(self, root: Node) -> None:
        self.root, self.effort = past_conditions(root), 0

    def nearby(self) -> Iterator[_Found]:
        """The shortest paths first."""
        waiting: deque[_Found] = deque([((), self.root)])
        while waiting:
            yield (found := waiting.popleft())
            route, node = found
            if isinstance(node, Fork) and self.effort < _NEARBY:
                self.effort += len(node.branches)
                waiting += (((*route, n), past_conditions(b.node)) for n, b in enumerate(node.branches))

    def by_name(self, wanted: Any) -> Iterator[_Found]:
        """The outcome (3, 1, 4) lies along the branches 3, 1 and 4."""

        def choose(branches: Sequence[Branch], depth: int) -> int:
            name = label(wanted[depth]) if depth < len(wanted) else ""
            return next((n for n, branch in enumerate(branches) if branch.label == name), 0)

        if isinstance(wanted, tuple):
            yield self._descend(choose)

    def by_size(self, wanted: Any) -> Iterator[_Found]:
        """A total, a count or a wait changes steadily as a path keeps lower in the tree, so halve."""
        yield (top := self._lower(0))
        first = getattr(top[1], "outcome", None)
        if not (isinstance(wanted, Real) and isinstance(first, Real)):
            return
        short, beyond = 0, None
        while self.effort < _EFFORT and short < _EFFORT and (beyond is None or beyond - short > 1):
            drop = 2 * short + 1 if beyond is None else (short + beyond) // 2
            yield (found := self._lower(drop))
            outcome = getattr(found[1], "outcome", None)
            if isinstance(outcome, Real) and (outcome < wanted) == (first < wanted):
                short = drop
            else:
                beyond = drop

    def at_random(self) -> Iterator[_Found]:
        """Each try has its own favourite branches, so rare runs such as ten sixes come up too."""
        rng = Random(0)
        favour: defaultdict[str, float] = defaultdict(lambda: rng.random() ** 4 + 1e-9)

        def choose(branches: Sequence[Branch], depth: int) -> int:
            return rng.choices(range(len(branches)), [favour[branch.label] for branch in branches])[0]

        while self.effort < _EFFORT:
            favour.clear()
            yield self._descend(choose)

    def _lower(self, drop: int) -> _Found:
        """The path that passes over so many branches as early as it can, and then keeps to the top."""

        def choose(branches: Sequence[Branch], depth: int) -> int:
            nonlocal drop
            taken = min(drop, len(branches) - 1)
            drop -= taken
            return taken

        return self._descend(choose)

    def _descend(self, choose: _Choice) -> _Found:
        route: list[int] = []
        node = self.root
        self.effort += 1
        while isinstance(node, Fork) and len(route) < _LONGEST and self.effort < _EFFORT:
            self.effort += len(node.branches)
            route.append(choose(node.branches, len(route)))
            node = past_conditions(node.branches[route[-1]].node)
        return tuple(route), node
