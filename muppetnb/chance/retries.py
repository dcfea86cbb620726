"""Stages that try an experiment again and again: until it suits, or to count its successes."""

from collections.abc import Callable
from fractions import Fraction
from random import Random
from typing import TypeVar

import numpy as np

from muppetnb.chance import limits
from muppetnb.chance.attempt import Attempt
from muppetnb.chance.events import Event, as_test, check_event, members
from muppetnb.chance.figures import Probability, as_fraction
from muppetnb.chance.law import Law, answer
from muppetnb.chance.limits import SIMULATE, TooBig
from muppetnb.chance.nodes import Dropped, Fork, Node, Passed
from muppetnb.chance.process import Process
from muppetnb.chance.rolling import Batch, Codes, Roller, joined, of_numbers

T = TypeVar("T")

_LISTED_TRIES = 200


class Kept(Process[T]):
    """The first try that succeeds. Rolling again and conditioning differ only in how the tree is drawn."""

    def __init__(self, attempt: Attempt, loops: bool) -> None:
        self.attempt, self.loops = attempt, loops

    def work_out(self) -> Law[T]:
        law = self.attempt.base.law
        kept = {outcome: weight for outcome, weight in law.weights.items() if self.attempt.succeeds(outcome)}
        return Law(kept, law.rounded)

    def draw(self, rng: Random) -> T:
        outcome: T = self.attempt.first_success(rng)[1]
        return outcome

    def run(self, roller: Roller, trials: int) -> Batch[T]:
        successes = self.attempt.successes(roller, trials)
        return joined(
            [batch.only(places, self.attempt.succeeds) for batch, places in successes if len(places)]
        )

    def grow(self, after: Callable[[T], Node]) -> Node:
        start: Node | None = None

        def sort(outcome: T) -> Node:
            if self.attempt.succeeds(outcome):
                return Passed(self.attempt.chance, after(outcome))
            return Dropped(_first_fork(start) if self.loops else None)

        start = self.attempt.base.grow(sort)
        return start


def _first_fork(node: Node | None) -> Fork | None:
    while isinstance(node, Passed):
        node = node.node
    return node if isinstance(node, Fork) else None


class Counted(Process[int]):
    """The successes in a fixed number of tries: the binomial law."""

    def __init__(self, attempt: Attempt, times: int) -> None:
        self.attempt, self.times = attempt, times

    def work_out(self) -> Law[int]:
        wins, ways = self.attempt.chance.as_integer_ratio()
        losses, times = ways - wins, self.times
        if not (wins and losses):
            return Law({times if wins else 0: 1}, self.attempt.rounded)
        if times**2 * ways.bit_length() > limits.MAX_BITS:
            raise TooBig(f"The exact fractions for {times:,} tries are too long to work out. {SIMULATE}")
        weights = {0: losses**times}
        for k in range(times):
            weights[k + 1] = weights[k] * ((times - k) * wins) // ((k + 1) * losses)
        return Law(weights, self.attempt.rounded)

    def mean(self) -> Fraction:
        return answer(self.times * self.attempt.chance, self.attempt.rounded)

    def variance(self) -> Fraction:
        return answer(self.times * self.attempt.chance * (1 - self.attempt.chance), self.attempt.rounded)

    def draw(self, rng: Random) -> int:
        return sum(self.attempt.succeeds(self.attempt.base.draw(rng)) for _ in range(self.times))

    def run(self, roller: Roller, trials: int) -> Batch[int]:
        counts, done = np.zeros(trials, np.intp), 0
        for batch in roller.batches(self.attempt.base, trials * self.times):
            owners = (done + np.flatnonzero(batch.hits(self.attempt.succeeds))) // self.times
            counts += np.bincount(owners, minlength=trials)
            done += len(batch)
        return of_numbers(counts)

    def grow(self, after: Callable[[int], Node]) -> Node:
        def rest(done: int, count: int) -> Node:
            if done == self.times:
                return after(count)
            done += 1
            return self.attempt.fork(done, lambda: rest(done, count + 1), lambda: rest(done, count))

        return rest(0, 0)


class Tries(Process[int]):
    """The number of tries up to and including the first success: the geometric law."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt

    def work_out(self) -> Law[int]:
        if self.attempt.chance == 1:
            return Law({1: 1}, self.attempt.rounded)
        raise TooBig(
            "until() has no last outcome, so its chances can't all be listed. Ask until() itself for p(k), "
            "at_most(k), at_least(k), mean() or variance(), or estimate with .simulate(10_000)."
        )

    def listing(self) -> dict[int, Fraction]:
        chances = {1: self.p(1)}
        while len(chances) < _LISTED_TRIES and self.misses(len(chances)) * 1000 > 1:
            chances[len(chances) + 1] = self.p(len(chances) + 1)
        return chances

    def misses(self, times: int) -> Fraction:
        """The chance that so many tries all fail."""
        miss = 1 - self.attempt.chance
        if times * (miss.denominator - 1).bit_length() > limits.MAX_POWER_BITS:
            raise TooBig(f"The exact fraction for {times:,} tries is too long to work out. {SIMULATE}")
        return miss ** max(0, times)

    def probability(self, chance: Fraction) -> Fraction:
        return answer(chance, self.attempt.rounded, Probability)

    def p(self, event: Event) -> Fraction:
        if callable(event):
            return self.law.p(event)
        if isinstance(event, range) and event.step == 1 and event:
            return self.probability(self.misses(event.start - 1) - self.misses(event.stop - 1))
        if isinstance(event, range) and event[limits.MAX_REPEATS :]:
            raise TooBig(f"That range is too long to add up. {SIMULATE}")
        check_event(event, [1])
        numbers = map(as_fraction, members(event))
        tries = {int(k) for k in numbers if k is not None and k >= 1 and k.denominator == 1}
        chances = (self.misses(k - 1) * self.attempt.chance for k in filter(as_test(event), tries))
        return self.probability(sum(chances, Fraction(0)))

    def mean(self) -> Fraction:
        return answer(1 / self.attempt.chance, self.attempt.rounded)

    def variance(self) -> Fraction:
        return answer((1 - self.attempt.chance) / self.attempt.chance**2, self.attempt.rounded)

    def draw(self, rng: Random) -> int:
        return self.attempt.first_success(rng)[0]

    def run(self, roller: Roller, trials: int) -> Batch[int]:
        moments: list[Codes] = []
        done = 0
        for batch, places in self.attempt.successes(roller, trials):
            moments.append(done + places)
            done += len(batch)
        return of_numbers(np.diff(np.concatenate(moments), prepend=-1).astype(np.intp))

    def grow(self, after: Callable[[int], Node]) -> Node:
        def rest(number: int) -> Node:
            return self.attempt.fork(number, lambda: after(number), lambda: rest(number + 1))

        return rest(1)
