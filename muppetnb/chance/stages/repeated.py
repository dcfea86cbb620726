"""Many runs of one stage, summed up without listing every order in which they can fall."""

import itertools
import math
from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from random import Random
from typing import Any, TypeVar

import numpy as np

from muppetnb.chance.distribution import Distribution, exactly
from muppetnb.chance.formatting import as_fraction
from muppetnb.chance.limits import MAX_REPEATS, check_size, whole_number
from muppetnb.chance.mistakes import check_sorted
from muppetnb.chance.nodes import Node
from muppetnb.chance.outcomes import in_order, label
from muppetnb.chance.stages.counting import count_partitions, count_selections, multisets, partitions
from muppetnb.chance.stages.process import Mapped, Process, Together
from muppetnb.chance.stages.rolling import Batch, Codes, Roller, joined, of_rows
from muppetnb.chance.stages.streams import Selection, Weighted
from muppetnb.errors import Refusal
from muppetnb.text import counted

T = TypeVar("T")

_MAX_UNEVEN_GROUPINGS = 40_000


class Repeated(Process[T]):
    def __init__(self, base: Process[Any], times: int) -> None:
        self.base, self.times = base, times

    @abstractmethod
    def summary(self, results: Sequence[Any]) -> T:
        """The outcome, if the runs gave these results."""

    def plainly(self) -> Process[Any]:
        return Mapped(Together([self.base] * self.times), self.summary)

    @property
    def least_rolls(self) -> int:
        return self.times * self.base.least_rolls

    def draw(self, rng: Random) -> T:
        return self.summary([self.base.draw(rng) for _ in range(self.times)])

    def grow(self, after: Callable[[T], Node]) -> Node:
        return Together([self.base] * self.times).grow(lambda results: after(self.summary(results)))

    def rolled(self, roller: Roller, trials: int) -> tuple[Sequence[Any], Codes]:
        """The different results, and a row of places among them for each trial."""
        if not self.times:
            return [], np.zeros((trials, 0), np.intp)
        batch = joined(list(roller.batches(self.base, trials * self.times))).distinct()
        return batch.values, batch.codes.reshape(trials, self.times)


class Extreme(Repeated[Any]):
    """The highest result, or the lowest."""

    def __init__(self, base: Process[Any], times: int, highest: bool) -> None:
        super().__init__(base, times)
        self.highest = highest

    def summary(self, results: Sequence[Any]) -> Any:
        return (max if self.highest else min)(results)

    def ruled_out(self) -> Iterable[Any]:
        return self.base.vocabulary.outcomes

    def work_out(self) -> Distribution[Any]:
        """The best is k if no run is better than k, but not all are worse."""
        once = self.base.distribution
        if any(as_fraction(result) is None for result in once.weights):
            return self.plainly().distribution
        check_size(len(once.weights), self.times * once.total.bit_length())
        ranked = sorted(once.weights, reverse=not self.highest)
        so_far = itertools.accumulate(map(once.weights.__getitem__, ranked), initial=0)
        no_better = (ways**self.times for ways in so_far)
        weights = (ways - worse for worse, ways in itertools.pairwise(no_better))
        return Distribution(dict(zip(ranked, weights, strict=True)), once.rounded)

    def run(self, roller: Roller, trials: int) -> Batch[Any]:
        return self.plainly().run(roller, trials)


class _Tuples(Repeated[tuple[Any, ...]], Selection):
    @property
    def rounded(self) -> bool:  # type: ignore[override]
        return self.base.distribution.rounded

    def bits(self) -> int:
        return self.times * self.base.distribution.total.bit_length()


class Pool(_Tuples):
    """The results, sorted: all of them, or only the highest or lowest few."""

    advice = "Keep fewer with highest= or lowest=, or ask for .total(...) or .count(...). "

    def __init__(self, base: Process[Any], times: int, keep: int, highest: bool) -> None:
        super().__init__(base, times)
        self.size, self.highest = keep, highest

    def summary(self, results: Sequence[Any]) -> tuple[Any, ...]:
        return tuple(self._in_order(results)[self._kept])

    def plainly(self) -> Process[Any]:
        if self.size == 1 < self.times:
            return Together([Extreme(self.base, self.times, self.highest)])
        return super().plainly()

    def count(self, most: int) -> int:
        return count_selections([self.size] * len(self._faces), self.size, most, ordered=False)

    def ways(self) -> Weighted[tuple[Any, ...]]:
        """Face by face from the best: once enough are kept, the other runs only have to be no better."""
        faces = self._faces[::-1] if self.highest else self._faces
        weights = [self.base.distribution.weights[face] for face in faces]
        worse = [self.base.distribution.total - so_far for so_far in itertools.accumulate(weights)]

        def ways(face: int, chosen: int, copies: int) -> int:
            runs, weight, rest = self.times - chosen, weights[face], worse[face]
            if not rest:  # the worst face takes all the runs that are left
                return int(weight**runs)
            if chosen + copies < self.size or copies == runs:
                return int(math.comb(runs, copies) * weight**copies)
            too_few = (math.comb(runs, k) * weight**k * rest ** (runs - k) for k in range(copies))
            return int((weight + rest) ** runs - sum(too_few))

        kept = multisets(dict.fromkeys(faces, self.size), self.size, ways)
        return ((best_first[::-1], weight) for best_first, weight in kept) if self.highest else kept

    def run(self, roller: Roller, trials: int) -> Batch[tuple[Any, ...]]:
        results, rows = self.rolled(roller, trials)
        faces = self._in_order(results)
        places = {face: place for place, face in enumerate(faces)}
        ranks = np.array([places[result] for result in results], np.intp).take(rows)
        return of_rows(faces, np.sort(ranks)[:, self._kept])

    def ruled_out(self) -> list[tuple[Any, ...]]:
        return [(result,) * self.size for result in self.base.ruled_out()]

    def words(self) -> set[str]:
        return self.base.words()

    def sorts(self) -> bool:
        return True

    @cached_property
    def _faces(self) -> list[Any]:
        return self._in_order(list(self.base.distribution.weights))

    @property
    def _kept(self) -> slice:
        return slice(self.times - self.size, None) if self.highest else slice(self.size)

    def _in_order(self, results: Sequence[Any]) -> list[Any]:
        if self.size < self.times and not all(isinstance(result, tuple) for result in results):
            return sorted(results, key=lambda result: exactly(result, "be highest or lowest"))
        return in_order(results)


def pool_of(base: Process[Any], times: int, highest: int | None, lowest: int | None) -> Pool:
    times = whole_number(times, "The number of runs", 0, MAX_REPEATS)
    if highest is not None and lowest is not None:
        raise Refusal("Give highest= or lowest=, not both. For the middle ones, use .map(...).")
    asked = lowest if highest is None else highest
    keep = times if asked is None else whole_number(asked, "The number to keep", 0)
    if keep > times:
        raise Refusal(f"You can't keep {keep:,} of {counted(times, 'run')}. Keep {times:,} at most.")
    return Pool(base, times, keep, highest is not None)


class Matches(_Tuples):
    """The sizes of the groups of equal results, largest first."""

    noun = "groupings"

    @property
    def size(self) -> int:  # type: ignore[override]
        return min(self.times, len(self.base.distribution.weights))

    def summary(self, results: Sequence[Any]) -> tuple[int, ...]:
        return tuple(sorted(Counter(results).values(), reverse=True))

    def most(self) -> int:
        return super().most() if self._even else min(super().most(), _MAX_UNEVEN_GROUPINGS)

    def count(self, most: int) -> int:
        return count_partitions(self.times, self.size, most)

    def ways(self) -> Weighted[tuple[int, ...]]:
        weights = list(self.base.distribution.weights.values())
        groupings = partitions(self.times, self.size)
        if self._even:
            choices = [math.perm(len(weights), groups) for groups in range(self.size + 1)]
            return ((groups, ways * choices[len(groups)]) for groups, ways in groupings)
        chosen = _different_faces(Counter(weights))
        return ((groups, ways * chosen(groups)) for groups, ways in groupings)

    def run(self, roller: Roller, trials: int) -> Batch[tuple[int, ...]]:
        rows = np.sort(self.rolled(roller, trials)[1])
        groups = (np.diff(rows, prepend=rows[:, :1]) != 0).cumsum(axis=1)
        width = int(groups.max(initial=0)) + 1
        cells = groups + width * np.arange(trials)[:, None]
        sizes = np.bincount(cells.ravel(), minlength=width * trials).reshape(trials, width)
        padded = of_rows(range(int(sizes.max()) + 1), np.sort(sizes)[:, ::-1])
        return Batch([tuple(filter(None, sizes)) for sizes in padded.values], padded.codes)

    def check_order(self, outcome: tuple[Any, ...]) -> None:
        if not all(type(group) is int for group in outcome):
            return
        if sum(outcome) != self.times or min(outcome, default=1) < 1:
            raise Refusal(
                f"The groups must add up to {self.times:,}, and {label(outcome)} is no such outcome. "
                "A result that matches no other is a group of 1, so one pair in four runs is (2, 1, 1)."
            )
        check_sorted(outcome, sorted(outcome, reverse=True))

    @cached_property
    def _even(self) -> bool:
        return len(set(self.base.distribution.weights.values())) == 1


def _different_faces(weights: Counter[int]) -> Callable[[tuple[int, ...]], int]:
    """The weight of giving each group a face of its own, where so many faces have each weight."""

    @cache
    def any_face(group: int) -> int:
        return int(sum(faces * weight**group for weight, faces in weights.items()))

    @cache
    def chosen(groups: tuple[int, ...]) -> int:
        if not groups:
            return 1
        last, others = groups[-1], groups[:-1]
        weight = any_face(last) * chosen(others)
        for size, copies in Counter(others).items():  # take away the ways in which it shares another's face
            place = others.index(size)
            merged = sorted([*others[:place], size + last, *others[place + 1 :]], reverse=True)
            weight -= copies * chosen(tuple(merged))
        return weight

    return chosen
