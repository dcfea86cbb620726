"""Walking along a chain, as an experiment: for some steps, or to its end."""

import contextlib
import math
from collections.abc import Callable, Iterable
from random import Random
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from muppetnb.chance.chains.absorbing import EXACT_STATES
from muppetnb.chance.distribution import Distribution
from muppetnb.chance.limits import MAX_STATES, MAX_STEPS, SIMULATE, TooBig
from muppetnb.chance.nodes import Branch, Fork, Node
from muppetnb.chance.outcomes import Register, branch_label
from muppetnb.chance.progress import with_progress
from muppetnb.chance.stages.process import Certain, Process
from muppetnb.chance.stages.rolling import Batch, Codes, Roller, joined
from muppetnb.language import trc

T = TypeVar("T")
NextMove = Callable[[Any], Process[Any] | None]

_EXACT_WORK, _FLOAT_WORK = 5_000_000, 120_000_000  # moves followed, over all the steps
_EXACT_BITS = 20_000
_FLOAT_BITS = 1_100  # as far down as floats reach
_NEARBY = 2_000
_CROWD = 30  # walkers per state below which arrays no longer pay


class Walk:
    """From the start, until an end or the last step allowed."""

    def __init__(self, start: Any, step: NextMove, steps: int | None = None) -> None:
        self.start, self.step, self.steps = start, step, steps

    def one(self, rng: Random, state: Any, taken: int = 0) -> tuple[Any, int]:
        while (move := self._move(state, taken)) is not None:
            state, taken = move.draw(rng), taken + 1
        return state, taken

    def many(self, roller: Roller, trials: int) -> tuple[Batch[Any], Codes]:
        """Where each walker stops, and after how many steps."""
        walkers, here = np.arange(trials), Batch([self.start], np.zeros(trials, np.intp))
        stops: list[Any] = []
        codes, steps = np.empty(trials, np.intp), np.empty(trials, np.intp)
        taken = 0
        while len(walkers) >= _CROWD * len(here.values):
            moving, moved = [], []
            for state, places in here.groups():
                if (move := self._move(state, taken)) is None:
                    codes[walkers[places]], steps[walkers[places]] = len(stops), taken
                    stops.append(state)
                else:
                    moving.append(walkers[places])
                    moved.append(move.run(roller, len(places)))
            if not moving:
                return Batch(stops, codes), steps
            walkers, here, taken = np.concatenate(moving), joined(moved).distinct(), taken + 1
        rng = roller.one_by_one()
        for walker, code in zip(walkers.tolist(), here.codes.tolist(), strict=True):
            state, last = self.one(rng, here.values[code], taken)
            codes[walker], steps[walker] = len(stops), last
            stops.append(state)
            roller.rolls += last - taken
        return Batch(stops, codes), steps

    def grow(self, after: Callable[[Any, int], Node], state: Any, taken: int = 0) -> Node:
        move = self._move(state, taken)
        if move is None:
            return after(state, taken)
        chances, total = move.distribution.chances.items(), move.distribution.total
        return Fork(
            trc("a tree's stage", "step {number}", number=taken + 1),
            lambda: (Branch(branch_label(x), p, self.grow(after, x, taken + 1), total) for x, p in chances),
        )

    def distribution_after(self, steps: int) -> Distribution[Any]:
        """In whole numbers for as long as that is quick, and from there on in floats."""
        weights, work = {self.start: 1}, 0
        for steps_left in with_progress(range(steps, 0, -1), steps, "steps"):
            onward = {state: move.distribution for state in weights if (move := self.step(state)) is not None}
            if not onward:
                break
            moves = sum(len(move.weights) for move in onward.values())
            slow = work + moves * steps_left > _EXACT_WORK or max(weights.values()).bit_length() > _EXACT_BITS
            if slow or len(weights) > EXACT_STATES or any(move.rounded for move in onward.values()):
                return self._in_floats(weights, steps_left)
            weights, work = _one_step(weights, onward), work + moves
        return Distribution(weights)

    def _in_floats(self, weights: dict[Any, int], steps: int) -> Distribution[Any]:
        register: Register[Any] = Register()
        states, total = register.outcomes, sum(weights.values())
        for state in weights:
            register.number(state)
        here = np.array([weight / total for weight in weights.values()])
        columns: list[NDArray[Any]] = [np.empty(0, np.intp), np.empty(0, np.intp), np.empty(0)]
        known = work = 0
        for steps_left in range(steps, 0, -1):
            links = []
            for number in range(known, known := len(states)):
                move = (self.step(states[number]) or Certain(states[number])).distribution
                links += [(number, register.number(to), n / move.total) for to, n in move.weights.items()]
            if links:
                columns = list(map(np.append, columns, zip(*links, strict=True)))
            sources, targets, shares = columns
            work += len(shares)
            if work + len(shares) * steps_left > _FLOAT_WORK or len(states) > MAX_STATES:
                raise TooBig(f"Following this chain for {self.steps:,} steps is too much work. {SIMULATE}")
            here = np.bincount(targets, here.take(sources) * shares, len(states))
        ratios = zip(states, map(float.as_integer_ratio, here.tolist()), strict=True)
        return Distribution(
            {state: (top << _FLOAT_BITS) // bottom for state, (top, bottom) in ratios if top}, True
        )

    def _move(self, state: Any, taken: int) -> Process[Any] | None:
        if taken > MAX_STEPS:
            raise TooBig(
                f"A walk along this chain had not ended after {MAX_STEPS:,} steps, too long to simulate."
            )
        return None if taken == self.steps else self.step(state)


def _one_step(weights: dict[Any, int], distributions: dict[Any, Distribution[Any]]) -> dict[Any, int]:
    common = math.lcm(*{distribution.total for distribution in distributions.values()})
    after = {state: weight * common for state, weight in weights.items() if state not in distributions}
    for state, distribution in distributions.items():
        scale = weights[state] * (common // distribution.total)
        for target, weight in distribution.weights.items():
            after[target] = after.get(target, 0) + scale * weight
    return after


class Whereabouts(Process[T]):
    """The state in which a walk stops."""

    def __init__(self, walk: Walk, solve: Callable[[], Distribution[T]]) -> None:
        self.walk, self.solve = walk, solve

    def ruled_out(self) -> Iterable[Any]:
        """The chain's states, or the nearest if they are many."""
        states, seen = [self.walk.start], {self.walk.start}
        with contextlib.suppress(Exception):  # step() need not work further than the walk goes
            for state in states:
                if len(states) < _NEARBY and (move := self.walk.step(state)) is not None:
                    states += [target for target in move.distribution.weights if target not in seen]
                    seen.update(move.distribution.weights)
        return states

    def work_out(self) -> Distribution[T]:
        return self.solve()

    def draw(self, rng: Random) -> T:
        state: T = self.walk.one(rng, self.walk.start)[0]
        return state

    def run(self, roller: Roller, trials: int) -> Batch[T]:
        return self.walk.many(roller, trials)[0].distinct()

    def grow(self, after: Callable[[T], Node]) -> Node:
        return self.walk.grow(lambda state, taken: after(state), self.walk.start)
