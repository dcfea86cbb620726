"""Stages that try an experiment again and again: until it suits, to count its successes, or to add up."""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any, TypeVar

import numpy as np

from muppetnb.chance import limits
from muppetnb.chance.distribution import Distribution, answer, no_extreme
from muppetnb.chance.events import Event, as_test, frozen, members
from muppetnb.chance.formatting import Probability, as_fraction
from muppetnb.chance.limits import LISTED_OUTCOMES, LISTED_SHARE, SIMULATE, Endless, TooBig
from muppetnb.chance.nodes import Dropped, Fork, Node, Passed, past_conditions
from muppetnb.chance.stages.arithmetic import Combined
from muppetnb.chance.stages.one_try import OneTry
from muppetnb.chance.stages.process import Certain, Mapped, Process, Then
from muppetnb.chance.stages.rolling import Batch, Codes, Roller, joined, of_numbers

T = TypeVar("T")

_EXACT_WORK = 15_000_000  # bits in all the powers for one answer, long ones counting for more
_FAR = 1e300  # tries that a float can still count

_SMALL = 100


class Conditioned(Process[T]):
    """The first try that succeeds. Rolling again and conditioning differ only in how the tree is drawn."""

    def __init__(self, attempt: OneTry, loops: bool) -> None:
        self.attempt, self.loops = attempt, loops

    def ruled_out(self) -> Iterable[Any]:
        return self.attempt.base.vocabulary.outcomes

    def sorts(self) -> bool:
        return self.attempt.base.sorts()

    def check_order(self, outcome: tuple[Any, ...]) -> None:
        self.attempt.base.check_order(outcome)

    def words(self) -> set[str]:
        return self.attempt.base.words()

    @property
    def least_rolls(self) -> int:
        return self.attempt.base.least_rolls

    def work_out(self) -> Distribution[T]:
        once = self.attempt.base.distribution
        kept = {outcome: weight for outcome, weight in once.weights.items() if self.attempt.succeeds(outcome)}
        return Distribution(kept, once.rounded)

    def draw(self, rng: Random) -> T:
        outcome: T = self.attempt.first_success(rng)[1]
        return outcome

    def run(self, roller: Roller, trials: int) -> Batch[T]:
        successes, succeeds = self.attempt.successes(roller, trials), self.attempt.succeeds
        return joined([batch.only(places, succeeds) for batch, places in successes if len(places)])

    def grow(self, after: Callable[[T], Node]) -> Node:
        start: Node | None = None

        def sort(outcome: T) -> Node:
            if self.attempt.succeeds(outcome):
                return Passed(self.attempt.chance, after(outcome))
            first = past_conditions(start) if self.loops and start else None
            return Dropped(first if isinstance(first, Fork) else None)

        start = self.attempt.base.grow(sort)
        return start


class Counted(Process[int]):
    """The successes in a fixed number of tries: the binomial distribution."""

    numeric = True

    def __init__(self, attempt: OneTry, times: int) -> None:
        self.attempt, self.times = attempt, times

    @property
    def least_rolls(self) -> int:
        return self.times * self.attempt.base.least_rolls

    def work_out(self) -> Distribution[int]:
        wins, ways = self.attempt.chance.as_integer_ratio()
        losses, times = ways - wins, self.times
        if not (wins and losses):
            return Distribution({times if wins else 0: 1}, self.attempt.rounded)
        if times**2 * ways.bit_length() > limits.MAX_BITS:
            raise TooBig(f"The exact fractions for {times:,} tries are too long to work out. {SIMULATE}")
        weights = {0: losses**times}
        for k in range(times):
            weights[k + 1] = weights[k] * ((times - k) * wins) // ((k + 1) * losses)
        return Distribution(weights, self.attempt.rounded)

    def mean(self) -> Fraction:
        return answer(self.times * self.attempt.chance, self.attempt.rounded)

    def variance(self) -> Fraction:
        return answer(self.times * self.attempt.chance * (1 - self.attempt.chance), self.attempt.rounded)

    def draw(self, rng: Random) -> int:
        if self.least_rolls > limits.MAX_DRAWN_ROLLS:
            raise TooBig(f"{self.times:,} tries are too many to draw one by one. Use .simulate(1).")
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
    """The number of tries up to and including the first success: the geometric distribution."""

    numeric = True

    def __init__(self, attempt: OneTry) -> None:
        self.attempt = attempt

    def work_out(self) -> Distribution[int]:
        if self.attempt.chance == 1:
            return Distribution({1: 1}, self.attempt.rounded)
        raise Endless

    def listing(self) -> dict[int, Fraction]:
        tries = min(LISTED_OUTCOMES, self.quantile(Fraction(str(LISTED_SHARE))))
        return {k: self.chance(k) for k in range(1, tries + 1)}

    @property
    def decay(self) -> float:
        """The logarithm of the chance of a miss."""
        chance = self.attempt.chance
        if chance < Fraction(1, 2):
            return math.log1p(-chance)
        return math.log(chance.denominator - chance.numerator) - math.log(chance.denominator)

    def misses(self, times: int) -> Fraction:
        """The chance that so many tries all fail."""
        return (1 - self.attempt.chance) ** times

    def chance(self, event: Event) -> Fraction:
        if callable(event):
            return super().chance(event)
        if isinstance(event, range) and event.step == 1:
            return self._within([(event.start, event.stop)] if event else [])
        if isinstance(event, range) and event[limits.MAX_REPEATS :]:
            first, last = sorted((event[0], event[-1]))
            return super().chance(frozen(lambda k: first <= k <= last and (k - first) % event.step == 0))
        numbers = (k if type(k) is int else as_fraction(k) for k in members(event))
        tries = sorted(
            filter(as_test(event), {int(k) for k in numbers if k and k >= 1 and k.denominator == 1})
        )
        runs = [
            [k for _, k in run] for _, run in itertools.groupby(enumerate(tries), lambda at: at[1] - at[0])
        ]
        return self._within([(run[0], run[-1] + 1) for run in runs])

    def at_most(self, limit: Fraction) -> Fraction:
        return self._within([(1, max(1, math.floor(limit) + 1))])

    def at_least(self, limit: Fraction) -> Fraction:
        return self._within([(math.ceil(limit), None)])

    def quantile(self, share: Fraction) -> int:
        if share <= self.attempt.chance:
            return 1
        if share == 1:
            raise no_extreme(share)
        rest = 1 - share
        tries = (math.log(rest.numerator) - math.log(rest.denominator)) / (self.decay or -5e-324)
        if tries > 1e12:
            raise TooBig("This event is too rare for its quantiles to be worked out. Ask for the mean().")
        nearest = round(tries)
        if math.isclose(tries, nearest, rel_tol=1e-13):  # too close for floats to tell
            return nearest if self.at_most(Fraction(nearest)) >= share else nearest + 1
        return math.ceil(tries)

    def _within(self, runs: Sequence[tuple[int, int | None]]) -> Fraction:
        """The chance that it takes from `start` tries up to but not including `stop`, for any of the runs."""
        spans = [(max(0, start - 1), None if stop is None else max(0, stop - 1)) for start, stop in runs]
        bits = (self.attempt.chance.denominator - 1).bit_length()
        longest = [bits * max(start, stop or 0) for start, stop in spans]
        if (
            max(longest, default=0) <= limits.MAX_POWER_BITS
            and sum(n * (1 + n // 20_000) for n in longest) <= _EXACT_WORK
        ):
            parts = (self.misses(start) - (0 if stop is None else self.misses(stop)) for start, stop in spans)
            return answer(sum(parts, Fraction(0)), self.attempt.rounded, Probability)
        decay = self.decay
        floats = (
            math.exp(min(start, _FAR) * decay)
            * (1 if stop is None else -math.expm1(min(stop - start, _FAR) * decay))
            for start, stop in spans
        )
        return answer(math.fsum(floats), rounded=True)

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


class Exploding(Then[Any]):
    """The attempt succeeds when a roll is the last."""

    def __init__(self, attempt: OneTry) -> None:
        super().__init__(attempt.base, self._onward)
        self.attempt = attempt

    def mean(self) -> Fraction:
        mean = self.before.mean() / self.attempt.chance
        return answer(mean, self.attempt.rounded or isinstance(mean, float))

    def variance(self) -> Fraction:
        mean, added_to = self.mean(), Mapped(self.before, self._unless_last).mean()
        square = (
            self.before.variance() + self.before.mean() ** 2 + 2 * added_to * mean
        ) / self.attempt.chance
        return answer(square - mean**2, isinstance(square, float))

    def exact_variance(self) -> Fraction | None:
        return self.variance()

    def first_chances(self, last: int) -> list[Fraction] | None:
        """With one face to explode on, the algebra can do better."""
        if self.small_faces is None or len(self.small_faces[1]) < 2:
            return None
        return list(itertools.islice(self.chances(Fraction), last + 1))

    @cached_property
    def small_faces(self) -> tuple[dict[int, int], dict[int, int]] | None:
        """The weights of the faces that stop and of those that go on, if all are small whole numbers."""
        try:
            faces = self.before.listed
        except TooBig:
            return None
        if faces.rounded or not all(type(face) is int and 0 <= face <= _SMALL for face in faces.weights):
            return None
        stops = {face: weight for face, weight in faces.weights.items() if self.attempt.succeeds(face)}
        goes = {face: weight for face, weight in faces.weights.items() if face not in stops}
        return None if 0 in goes else (stops, goes)

    def chances(self, divide: Callable[[Any, int], Any]) -> Iterator[Any]:
        """With `small_faces`: the chance of a total of 0, 1, 2 and so on, each from those before it."""
        stops, goes = self.small_faces or ({}, {})
        chances: list[Any] = []
        for total in itertools.count():
            onward = sum(weight * chances[total - face] for face, weight in goes.items() if face <= total)
            chances.append(divide(stops.get(total, 0) + onward, self.before.listed.total))
            yield chances[-1]

    def _onward(self, face: Any) -> Process[Any]:
        return Certain(face) if self.attempt.succeeds(face) else Combined(Certain(face), "+", self)

    def _unless_last(self, face: Any) -> Any:
        return 0 if self.attempt.succeeds(face) else face
