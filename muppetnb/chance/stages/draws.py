"""Stages that draw from a bag without putting anything back."""

import itertools
import math
from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any

import numpy as np

from muppetnb.chance.nodes import Branch, Fork, Node
from muppetnb.chance.outcomes import in_order, label
from muppetnb.chance.stages.counting import count_selections, multisets, sequences, without
from muppetnb.chance.stages.rolling import Batch, Codes, Roller, of_rows
from muppetnb.chance.stages.streams import Selection, Weighted


class _FromBag(Selection):
    def __init__(self, contents: Mapping[Any, int], size: int, absent: Sequence[Any]) -> None:
        self.contents, self.size, self._absent = contents, size, absent

    @property
    def least_rolls(self) -> int:
        return self.size

    def ruled_out(self) -> list[tuple[Any, ...]]:
        return [(kind,) * self.size for kind in self._absent]


class Taken(_FromBag):
    """So many items, in the order in which they were drawn."""

    noun = "orders"
    advice = "If the order doesn't matter, use .hand(...). "

    def __init__(self, contents: Mapping[Any, int], size: int, name: str, absent: Sequence[Any] = ()) -> None:
        super().__init__(contents, size, absent)
        self.name = name
        self._edges = list(itertools.accumulate(contents.values()))
        self._kinds, self._items = list(contents), self._edges[-1]

    def count(self, most: int) -> int:
        return count_selections(list(self.contents.values()), self.size, most, ordered=True)

    def bits(self) -> int:
        return self.size * self._items.bit_length()

    def ways(self) -> Weighted[tuple[Any, ...]]:
        if len(self._kinds) == self._items:
            return zip(itertools.permutations(self._kinds, self.size), itertools.repeat(1))
        return sequences(self.contents, self.size)

    def draw(self, rng: Random) -> tuple[Any, ...]:
        items = rng.sample(range(self._items), self.size)
        return tuple(self._kinds[bisect_right(self._edges, item)] for item in items)

    def run(self, roller: Roller, trials: int) -> Batch[tuple[Any, ...]]:
        return of_rows(self._kinds, self.deal(roller, trials))

    def deal(self, roller: Roller, trials: int) -> Codes:
        """A row for each trial, of places in the list of kinds."""
        return np.searchsorted(self._edges, roller.deal(self._items, self.size, trials), side="right")

    def grow(self, after: Callable[[tuple[Any, ...]], Node]) -> Node:
        def rest(so_far: tuple[Any, ...], before: Mapping[Any, int]) -> Node:
            def branches() -> list[Branch]:
                left, items = without(before, so_far[-1]) if so_far else before, self._items - len(so_far)
                return [Branch.counted(label(x), n, items, rest((*so_far, x), left)) for x, n in left.items()]

            if len(so_far) == self.size:
                return after(so_far)
            return Fork(f"{self.name or 'draw'} {len(so_far) + 1}", branches)

        return rest((), self.contents)


class Unordered(_FromBag):
    """So many items, sorted: the order in which they were drawn is forgotten."""

    noun = "hands"
    advice = "Keep only what matters about each item first, as in bag.map(...).hand(...). "

    def __init__(self, contents: Mapping[Any, int], size: int, name: str, absent: Sequence[Any] = ()) -> None:
        super().__init__({kind: contents[kind] for kind in in_order(contents)}, size, absent)
        self._as_drawn = Taken(contents, size, name)
        self._sorted = Taken(self.contents, size, name)

    def count(self, most: int) -> int:
        return count_selections(list(self.contents.values()), self.size, most, ordered=False)

    def bits(self) -> int:
        items = sum(self.contents.values())
        return min(items, self.size * items.bit_length())

    def ways(self) -> Weighted[tuple[Any, ...]]:
        counts = list(self.contents.values())
        if max(counts) == 1:
            return zip(itertools.combinations(self.contents, self.size), itertools.repeat(1))
        return multisets(self.contents, self.size, lambda kind, _, copies: math.comb(counts[kind], copies))

    def draw(self, rng: Random) -> tuple[Any, ...]:
        return self._tidy(self._as_drawn.draw(rng))

    def run(self, roller: Roller, trials: int) -> Batch[tuple[Any, ...]]:
        return of_rows(list(self.contents), np.sort(self._sorted.deal(roller, trials)))

    def grow(self, after: Callable[[tuple[Any, ...]], Node]) -> Node:
        return self._as_drawn.grow(lambda drawn: after(self._tidy(drawn)))

    def sorts(self) -> bool:
        return True

    @cached_property
    def _places(self) -> dict[Any, int]:
        return {kind: place for place, kind in enumerate(self.contents)}

    def _tidy(self, drawn: tuple[Any, ...]) -> tuple[Any, ...]:
        return tuple(sorted(drawn, key=self._places.__getitem__))
