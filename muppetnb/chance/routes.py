"""Finding one path of an event in a tree that is far too big to read through."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from numbers import Real
from random import Random
from typing import Any

from muppetnb.chance.events import Event, as_test, members
from muppetnb.chance.nodes import Branch, Fork, Leaf, Node, past_conditions
from muppetnb.chance.outcomes import in_order, label

Route = tuple[int, ...]
"""Which branch to take at each fork, counting from 0."""

_Found = tuple[Route, Node]
_Choice = Callable[[Sequence[Branch], int], int]  # from the branches and the depth

_NEARBY = 3_000  # branches read in order
_EFFORT = 80_000  # branches read in all
_LONGEST = 2_000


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
