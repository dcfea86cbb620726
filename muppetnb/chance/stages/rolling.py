"""Many trials at once: the arrays that a simulation passes from stage to stage."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, Protocol, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from muppetnb.chance.events import Test
from muppetnb.chance.limits import check_rolls
from muppetnb.chance.outcomes import Register

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
Codes = NDArray[np.intp]

_BLOCK_TRIALS = 1 << 16  # arrays this long stay in the processor's cache
_BLOCK_ROLLS = 1 << 20
_CROWD = 1_000  # trials for each value
_LONG_DEAL = 100  # from here on, one call for each trial beats one for each draw


@dataclass(frozen=True)
class Batch(Generic[T_co]):
    """Trial i gave `values[codes[i]]`. Every value is possible, but it may repeat or not have come up."""

    values: Sequence[T_co]
    codes: Codes

    def __len__(self) -> int:
        return len(self.codes)

    def hits(self, test: Test) -> NDArray[np.bool_]:
        return np.array([test(value) for value in self.values], dtype=bool).take(self.codes)

    def only(self, places: Codes, passes: Test) -> "Batch[T_co]":
        """Those trials, which all pass the test. Later stages must never see a value that fails it."""
        codes = self.codes.take(places)
        if len(codes) > _CROWD * len(self.values):  # hiding a few values is quicker than renumbering
            stand_in = next(filter(passes, self.values))
            return Batch([value if passes(value) else stand_in for value in self.values], codes)
        seen = np.zeros(len(self.values), bool)
        seen[codes] = True
        values = [self.values[code] for code in np.flatnonzero(seen).tolist()]
        return Batch(values, (seen.cumsum(dtype=np.intp) - 1).take(codes))

    def distinct(self) -> "Batch[T_co]":
        register: Register[T_co] = Register()
        numbers = [register.number(value) for value in self.values]
        if len(register.outcomes) == len(numbers):
            return self
        return Batch(register.outcomes, np.array(numbers).take(self.codes))

    def groups(self) -> Iterator[tuple[T_co, Codes]]:
        """Each value that came up, with the trials that gave it."""
        small = self.codes.astype(np.min_scalar_type(len(self.values)))  # short integers sort in one pass
        order = np.argsort(small, kind="stable")
        start = 0
        for value, count in zip(self.values, np.bincount(self.codes).tolist(), strict=False):
            if count:
                yield value, order[start : start + count]
                start += count


def of_numbers(numbers: NDArray[np.intp]) -> Batch[int]:
    values, codes = np.unique(numbers, return_inverse=True)
    return Batch(values.tolist(), codes)


def of_rows(values: Sequence[T], rows: Codes) -> Batch[tuple[T, ...]]:
    """Trial i gave a tuple of the values at the places `rows[i]`."""
    trials, width = rows.shape
    codes = np.arange(trials)
    if len(values) ** width <= np.iinfo(np.intp).max:  # then make each different tuple only once
        numbers = rows @ len(values) ** np.arange(width)
        _, firsts, codes = np.unique(numbers, return_index=True, return_inverse=True)
        rows = rows[firsts]
    return Batch(list(map(tuple, np.fromiter(values, object).take(rows).tolist())), codes)


def joined(batches: Sequence[Batch[T]]) -> Batch[T]:
    """The batches' trials, one after another."""
    if len(batches) == 1:
        return batches[0]
    values: list[T] = []
    codes, done = np.empty(sum(map(len, batches)), np.intp), 0
    for batch in batches:
        np.add(batch.codes, len(values), out=codes[done : done + len(batch)])
        values.extend(batch.values)
        done += len(batch)
    return Batch(values, codes)


class Runnable(Protocol[T_co]):
    def run(self, roller: "Roller", trials: int) -> Batch[T_co]: ...


class Roller:
    """Rolls the dice of one simulation, and learns what a trial costs so that batches fit in memory."""

    def __init__(self, rng: np.random.Generator, planned: int = 1) -> None:
        # Once it has freed a block this big, glibc stops handing each batch's memory back to the system
        # and fetching it again, which takes a quarter of a simulation's time.
        np.empty(_BLOCK_ROLLS)
        self._rng = rng
        self.rolls, self.planned = 0, planned  # the trials of the whole simulation
        self._spent: WeakKeyDictionary[Runnable[Any], tuple[int, int]] = WeakKeyDictionary()

    def roll(self, faces: int, times: int) -> Codes:
        self.rolls += times
        return self._rng.integers(faces, size=times, dtype=np.intp)

    def spin(self, edges: Sequence[float], times: int) -> Codes:
        self.rolls += times
        return np.searchsorted(edges, self._rng.random(times), side="right")

    def deal(self, items: int, size: int, times: int) -> Codes:
        """So many rows of `size` different items, in the order drawn."""
        self.rolls += size * times
        if size > _LONG_DEAL:
            return np.array([self._rng.choice(items, size, replace=False) for _ in range(times)])
        picks = np.empty((size, times), np.int64)
        for draw in reversed(range(size)):  # each is a place among the items left, so later picks skip it
            picks[draw] = self._rng.integers(items - draw, size=times)
            picks[draw + 1 :] += picks[draw + 1 :] >= picks[draw]
        return picks.T

    def one_by_one(self) -> Random:
        """A source of single draws, for work that arrays would not speed up."""
        return Random(self._rng.bytes(16))

    def some(self, process: Runnable[T], wanted: int) -> Batch[T]:
        """As many of the wanted trials as fit in one batch."""
        rolls, trials = self._spent.get(process, (0, 0))
        cost = max(1, rolls / max(1, trials))
        if rolls >= _BLOCK_ROLLS:
            check_rolls(cost * wanted)
        size = max(1, min(wanted, 64 * trials, _BLOCK_TRIALS, int(_BLOCK_ROLLS / cost)))
        before = self.rolls
        batch = process.run(self, size)
        self._spent[process] = (rolls + self.rolls - before, trials + size)
        return batch

    def batches(self, process: Runnable[T], trials: int) -> Iterator[Batch[T]]:
        while trials:
            batch = self.some(process, trials)
            trials -= len(batch)
            yield batch
