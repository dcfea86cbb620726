"""Stages that draw from a bag without putting anything back."""

import itertools
import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any

import numpy as np

from muppetnb.chance.limits import MAX_OUTCOMES, SIMULATE, TooBig
from muppetnb.chance.mistakes import Vocabulary
from muppetnb.chance.nodes import Branch, Fork, Node
from muppetnb.chance.outcomes import in_order
from muppetnb.chance.stages.counting import count_selections, multisets, sequences, without
from muppetnb.chance.stages.process import Mapped, Process, Spun
from muppetnb.chance.stages.repeated import Matches
from muppetnb.chance.stages.rolling import Batch, Codes, Roller, of_rows
from muppetnb.chance.stages.streams import Selection, Weighted
from muppetnb.language import shown_name, trc

_MOST_WORK = 5_000_000  # groupings handled for one answer


class _FromBag(Selection):
    def __init__(self, contents: Mapping[Any, int], size: int, absent: Sequence[Any]) -> None:
        self.contents, self.size, self._absent = contents, size, absent

    @property
    def least_rolls(self) -> int:
        return self.size

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """Any kind may be asked about in any place, though a sorted hand may never have it there."""
        kinds = [*self.contents, *self._absent]
        few = kinds[: MAX_OUTCOMES // (self.size + 1)]
        return Vocabulary(dict.fromkeys((kind,) * self.size for kind in few), len(few) == len(kinds))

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
                return [Branch.counted(x, n, items, rest((*so_far, x), left)) for x, n in left.items()]

            if len(so_far) == self.size:
                return after(so_far)
            name = shown_name(self.name) or trc("from a bag", "draw")
            return Fork(f"{name} {len(so_far) + 1}", branches)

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


class MatchesInHand(Matches):
    """The sizes of the groups of equal items among so many drawn, largest first."""

    def __init__(self, contents: dict[Any, int], size: int, name: str) -> None:
        super().__init__(Spun(contents, name), size)
        self._taken = Taken(contents, size, name)

    def plainly(self) -> Process[Any]:
        return Mapped(self._taken, self.summary)

    def ways(self) -> Weighted[tuple[int, ...]]:
        """Kind by kind, each adds a group or nothing. Hands with the same groups so far count as one."""
        hands: Counter[tuple[int, ...]] = Counter({(): 1})
        work = 0
        for count in self._taken.contents.values():
            work += len(hands) * min(count, self.times)
            if work > _MOST_WORK:
                raise TooBig(f"These {self.times:,} items can be grouped in too many ways. {SIMULATE}")
            for groups, ways in list(hands.items()):
                for group in range(1, min(count, self.times - sum(groups)) + 1):
                    hands[tuple(sorted((*groups, group), reverse=True))] += ways * math.comb(count, group)
        return ((groups, ways) for groups, ways in hands.items() if sum(groups) == self.times)

    def draw(self, rng: Random) -> tuple[int, ...]:
        return self.summary(self._taken.draw(rng))

    def rolled(self, roller: Roller, trials: int) -> tuple[Sequence[Any], Codes]:
        return list(self._taken.contents), self._taken.deal(roller, trials)

    def grow(self, after: Callable[[tuple[int, ...]], Node]) -> Node:
        return self.plainly().grow(after)
