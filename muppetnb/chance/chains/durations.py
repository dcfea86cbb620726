"""The number of steps that a chain takes to end."""

import graphlib
import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cached_property
from random import Random

import numpy as np

from muppetnb.chance.chains import absorbing
from muppetnb.chance.chains.walks import Walk
from muppetnb.chance.distribution import Distribution, answer
from muppetnb.chance.endless.algebra import Algebra
from muppetnb.chance.endless.formulas import Formula, Stuck
from muppetnb.chance.endless.rays import geometric
from muppetnb.chance.events import Event, as_test, edges
from muppetnb.chance.formatting import Probability, as_fraction
from muppetnb.chance.limits import Endless
from muppetnb.chance.nodes import Node
from muppetnb.chance.stages.process import Process
from muppetnb.chance.stages.rolling import Batch, Roller, of_numbers

_EXACT_WORK = 2_000_000  # moves followed in whole numbers, long ones counting for more

Moves = Mapping[int, Mapping[int, int]]  # from the start, 0. A state that is not a key is an end.


class Duration(Process[int]):
    numeric = True

    def __init__(self, walk: Walk, moves: Moves, rounded: bool, mean: Callable[[], Fraction]) -> None:
        self.walk, self.moves, self.rounded, self._mean = walk, moves, rounded, mean

    def work_out(self) -> Distribution[int]:
        try:
            graphlib.TopologicalSorter(self.moves).prepare()
        except graphlib.CycleError:
            raise Endless from None
        ended = self._first(len(self.moves))
        if ended is None:
            raise Endless
        weights = {k: ways * self._scale ** (len(ended) - k) for k, ways in enumerate(ended) if ways}
        return Distribution(weights, self.rounded)

    def chance(self, event: Event) -> Fraction:
        if callable(event):
            chance = self._by_algebra(event)
        else:
            chance = self._up_to(max((as_fraction(k) or 0 for k in edges(event)), default=0), as_test(event))
        return super().chance(event) if chance is None else answer(chance, self.rounded, Probability)

    def at_most(self, limit: Fraction) -> Fraction:
        chance = self._up_to(limit, lambda steps: True)
        return super().at_most(limit) if chance is None else answer(chance, self.rounded, Probability)

    def at_least(self, limit: Fraction) -> Fraction:
        chance = self._up_to(math.ceil(limit) - 1, lambda steps: True)
        return super().at_least(limit) if chance is None else answer(1 - chance, self.rounded, Probability)

    def listing(self) -> dict[int, Fraction]:
        chances = super().listing()
        ended = self._first(max(chances))
        if ended is None or self.rounded:
            return chances
        return {steps: Probability(ended[steps], self._scale**steps) for steps in chances}

    def mean(self) -> Fraction:
        return self._mean()

    def variance(self) -> Fraction:
        if self._variance is None:
            return super().variance()
        return answer(self._variance, self.exact_variance() is None)

    def exact_variance(self) -> Fraction | None:
        return None if self.rounded or isinstance(self._variance, float) else self._variance

    def first_chances(self, last: int) -> list[Fraction] | None:
        ended = None if self.rounded else self._first(last)
        return [Fraction(ways, self._scale**steps) for steps, ways in enumerate(ended)] if ended else None

    @cached_property
    def _variance(self) -> Fraction | float | None:
        return absorbing.variance(self.moves, 0)

    def likely(self, least: float, spend: Callable[[float], None]) -> list[tuple[int, float]]:
        """The chance of each number of steps, in floats, until less than `least` is left."""
        totals = {state: sum(row.values()) for state, row in self.moves.items()}
        links = [(s, t, w / totals[s]) for s, row in self.moves.items() for t, w in row.items()]
        sources, targets, shares = map(np.array, zip(*links, strict=True))
        is_end = np.array([state not in self.moves for state in range(targets.max() + 1)])
        here, chances, cost = np.eye(1, len(is_end))[0], [], 4 + len(links) / 150
        if self.mean() * cost > 1e6:  # refuse at once
            spend(math.inf)
        while (left := here.sum()) >= least:
            spend(cost)
            here = np.bincount(targets, here.take(sources) * shares, len(is_end))
            here *= left / here.sum()  # or rounding would leak a little at every step
            chances.append(float(here[is_end].sum()))
            here[is_end] = 0
        return [(steps, chance) for steps, chance in enumerate(chances, 1) if chance]

    def draw(self, rng: Random) -> int:
        return self.walk.one(rng, self.walk.start)[1]

    def run(self, roller: Roller, trials: int) -> Batch[int]:
        return of_numbers(self.walk.many(roller, trials)[1])

    def grow(self, after: Callable[[int], Node]) -> Node:
        return self.walk.grow(lambda state, taken: after(taken), self.walk.start)

    @cached_property
    def _scale(self) -> int:
        return math.lcm(*{sum(row.values()) for row in self.moves.values()})

    def _first(self, steps: int) -> list[int] | None:
        """For k from 0 to `steps`, the chance of ending at step k, times `_scale`**k. None if it is slow."""
        ended: list[int] = []
        here, work = {0: 1}, 0.0
        while here and len(ended) <= steps:
            ended.append(sum(ways for state, ways in here.items() if state not in self.moves))
            after: dict[int, int] = {}
            for state, ways in here.items():
                if row := self.moves.get(state):
                    each = ways * (self._scale // sum(row.values()))
                    for target, weight in row.items():
                        after[target] = after.get(target, 0) + each * weight
                    work += (3 + len(row)) * (1 + ways.bit_length() / 1_000)
            if work > _EXACT_WORK:
                return None
            here = after
        return ended

    def _up_to(self, limit: Fraction | int, happens: Callable[[int], bool]) -> Fraction | None:
        ended = self._first(math.floor(limit))
        if ended is None:
            return None
        total = 0
        for steps, ways in enumerate(ended):
            total = total * self._scale + (ways if happens(steps) else 0)
        return Fraction(total, self._scale ** max(0, len(ended) - 1))

    def _by_algebra(self, event: Event) -> Fraction | None:
        """For an event that is proved to repeat itself from some number of steps on."""
        every = geometric(Fraction(1, 2))
        try:
            rays = Algebra().where([every._replace(outcome=every.outcome - 1)], event)
        except Stuck:
            return None
        runs = [sorted(ray.outcome.terms.items()) for ray in rays if isinstance(ray.outcome, Formula)]
        firsts = [int(run[0][1]) if len(run) > 1 else 0 for run in runs]
        strides = [int(run[-1][1]) for run in runs]
        period = math.lcm(*strides)
        last = max([0, *firsts, *(ray.outcome for ray in rays if not isinstance(ray.outcome, Formula))])

        def in_the_end(steps: int) -> bool:
            return any((steps - first) % stride == 0 for first, stride in zip(firsts, strides, strict=True))

        early, unlike = self._up_to(last, as_test(event)), self._up_to(last, in_the_end)
        if early is None or unlike is None or period * len(self.moves) > absorbing.EXACT_STATES:
            return None
        clocked = {
            state * period + tick: {to * period + (tick + 1) % period: weight for to, weight in row.items()}
            for state, row in self.moves.items()
            for tick in range(period)
        }
        ends, _, rounded = absorbing.solve(clocked, 0)
        if rounded:
            return None
        repeating = Fraction(
            sum(ways for end, ways in ends.items() if in_the_end(end % period)), sum(ends.values())
        )
        return repeating - unlike + early
