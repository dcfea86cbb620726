"""Where a chain that is sure to end does end, and after how many steps on average.

States are taken out one at a time, the least connected first, and their traffic is passed on to their
neighbours. Nothing is ever subtracted, so floats stay accurate even for a chain that hardly ever ends.
"""

import heapq
import math
import operator
from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from muppetnb.chance.limits import TooBig

EXACT_STATES = 1_500
_EXACT_WORK = 30_000_000  # sums of short whole numbers: several seconds
_SPARSE_LINKS = 150  # a state with more ways through it than this is left to numpy
_DENSE_CELLS = 12_000_000
_FLOW_WORK = 1_000_000_000

_ENTRY = -1  # an extra state that leads to the start, and is the only one left in the end
_STEPS = -2  # an extra column: the steps a move stands for, on the same scale as its row's weights

Weights = dict[int, Any]  # next state -> weight: all whole numbers, or all floats


class Absorption(NamedTuple):
    """Each end's weight, and the mean number of steps times the sum of those weights."""

    ends: Weights
    steps: Any
    rounded: bool


def solve(moves: Mapping[int, Mapping[int, int]], start: int) -> Absorption:
    """`moves[state]` holds the weights of the next states. A state that is not a key is an end."""
    if len(moves) <= EXACT_STATES:
        network = _Network(moves, start, _in_lowest_terms)
        network.shrink(most_work=_EXACT_WORK)
        if len(network.rows) == 1:
            row = network.rows[_ENTRY]
            return Absorption(row, row.pop(_STEPS), rounded=False)
    try:
        with np.errstate(divide="raise", over="raise", invalid="raise"):
            network = _Network(moves, start, _as_shares)
            network.shrink(most_links=_SPARSE_LINKS)
            if len(network.rows) ** 2 > _DENSE_CELLS:
                network.shrink(most_links=4 * _SPARSE_LINKS)
            row = _finish(network.rows)
        if math.isfinite(row[_STEPS]):
            return Absorption(row, row.pop(_STEPS), rounded=True)
    except ArithmeticError:
        pass
    raise TooBig("This chain does end, but it takes more steps than a float can hold.")


def variance(moves: Mapping[int, Mapping[int, int]], start: int) -> Fraction | float | None:
    """The variance of the number of steps, or None if the chain is too tangled.

    A walk's length squared is the sum, over its steps, of twice the steps still to go, less one.
    """
    for exact in [True, False] if len(moves) <= EXACT_STATES else [False]:
        tidy, work = (_in_lowest_terms, _EXACT_WORK) if exact else (_as_shares, _EXACT_WORK // 10)
        first = _Network(moves, start, tidy)
        first.shrink(most_work=work)
        if len(first.rows) == 1:
            means = first.means(Fraction if exact else operator.truediv)
            second = _Network(moves, start, tidy, {state: 2 * mean - 1 for state, mean in means.items()})
            second.shrink()
            row = second.rows[_ENTRY]
            square = (Fraction if exact else operator.truediv)(row[_STEPS], _weight(row))
            return max(square - means.get(start, 0) ** 2, 0 * square)
    return None


def _weight(row: Weights) -> Any:
    return sum(weight for state, weight in row.items() if state != _STEPS)


def _in_lowest_terms(row: Weights) -> Weights:
    common = math.gcd(*row.values())
    return row if common == 1 else {state: weight // common for state, weight in row.items()}


def _as_shares(row: Weights) -> Weights:
    total = _weight(row)
    return {state: weight / total for state, weight in row.items()}


class _Network:
    def __init__(
        self,
        moves: Mapping[int, Mapping[int, int]],
        start: int,
        tidy: Callable[[Weights], Weights],
        costs: Weights | None = None,
    ) -> None:
        """`costs[state]` is what a step from there counts for, if not 1."""
        self.tidy = tidy
        self.removed: list[tuple[int, Weights]] = []
        self.rows = {_ENTRY: tidy({start: 1, _STEPS: 0})}
        self.sources: defaultdict[int, set[int]] = defaultdict(set, {start: {_ENTRY}})
        for state, weights in moves.items():
            cost, scale = (costs[state] if costs else 1).as_integer_ratio()
            onward = {target: weight * scale for target, weight in weights.items() if target != state}
            self.rows[state] = tidy({**onward, _STEPS: cost * sum(weights.values())})
            for target in onward:
                self.sources[target].add(state)

    def shrink(self, most_work: float = math.inf, most_links: float = math.inf) -> None:
        queue = [(self._links(state), -state) for state in self.rows if state != _ENTRY]
        heapq.heapify(queue)
        work = ahead = 0.0
        while queue and work + ahead < most_work:
            links, state = heapq.heappop(queue)
            state = -state
            if state not in self.rows or links != self._links(state):
                continue
            if links > most_links:
                return
            neighbours = self.sources[state] | self.rows[state].keys()
            cost = self._remove(state)
            work, ahead = work + cost, cost * len(self.rows) / 4  # a low guess, to give a tangle up early
            for neighbour in neighbours:
                if neighbour in self.rows and neighbour != _ENTRY:
                    heapq.heappush(queue, (self._links(neighbour), -neighbour))

    def means(self, divide: Callable[[Any, Any], Any]) -> Weights:
        """Once all states are out: the mean steps from each, found by putting them back, last first."""
        means: Weights = {}
        for state, row in reversed(self.removed):
            onward = sum(weight * means.get(target, 0) for target, weight in row.items())
            means[state] = divide(row[_STEPS] + onward, _weight(row))
        return means

    def _links(self, state: int) -> int:
        return len(self.sources[state]) * len(self.rows[state])

    def _remove(self, state: int) -> float:
        """Pass the state's traffic on. Returns the work done, which grows with the length of the numbers."""
        row, sources, work = self.rows.pop(state), self.sources.pop(state), 0.0
        self.removed.append((state, row))
        total = _weight(row)
        for source in sources:
            through = self.rows[source].pop(state)
            merged = {target: weight * total for target, weight in self.rows[source].items()}
            for target, weight in row.items():
                merged[target] = merged.get(target, 0) + through * weight
            merged.pop(source, None)  # staying put only costs steps, which are counted already
            self.rows[source] = self.tidy(merged)
            work += len(merged) * (1 + int(merged[_STEPS]).bit_length() / 500) ** 2
        for target in row.keys() - {_STEPS}:
            self.sources[target] |= sources - {target}
            self.sources[target].discard(state)
        return work


def _finish(rows: dict[int, Weights]) -> Weights:
    """The entry's row once all the other, well connected, states are gone too."""
    exits = [*sorted({target for row in rows.values() for target in row} - {*rows, _STEPS}), _STEPS]
    place = {state: index for index, state in enumerate([*rows, *exits])}
    sources = np.repeat(np.arange(len(rows)), [len(row) for row in rows.values()])
    targets = np.array([place[target] for row in rows.values() for target in row])
    weights = np.array([weight for row in rows.values() for weight in row.values()])
    if len(rows) * len(place) <= _DENSE_CELLS:
        matrix = np.zeros((len(rows), len(place)))
        matrix[sources, targets] = weights
        shares = _leave(matrix)[0]
    else:
        shares = _flow(sources, targets, weights, len(rows))
    return dict(zip(exits, shares.tolist(), strict=True))


def _leave(matrix: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each row's state, how it leaves all those states: the columns after theirs. Half at a time."""
    size, half = len(matrix), len(matrix) // 2
    if size == 1:
        only: NDArray[np.float64] = matrix[:, 1:] / matrix[0, 1:-1].sum()
        return only
    first = _leave(matrix[:half])
    second = _leave(matrix[half:, half:] + matrix[half:, :half] @ first)
    return np.vstack([first[:, size - half :] + first[:, : size - half] @ second, second])


def _flow(sources: NDArray[Any], targets: NDArray[Any], weights: NDArray[Any], states: int) -> NDArray[Any]:
    """Pour chance in at the entry and follow it, until what is left is too little for a float to notice."""
    inside = np.eye(1, states)[0]
    left = np.zeros(targets.max() + 1 - states)
    for _ in range(_FLOW_WORK // len(weights)):
        moved = np.bincount(targets, inside.take(sources) * weights)
        inside, left = moved[:states], left + moved[states:]
        if inside.sum() < 1e-18:
            return left
    raise TooBig("This chain is too big and too tangled to solve. Estimate it with .steps().simulate(1_000).")
