"""Stages whose outcomes can be gone through one by one, even when there are too many to hold."""

import itertools
from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any, TypeVar

from muppetnb.chance.distribution import Distribution
from muppetnb.chance.events import Event, as_test
from muppetnb.chance.formatting import Probability
from muppetnb.chance.limits import MAX_BITS, MAX_HELD, MAX_OUTCOMES, SIMULATE, TooBig
from muppetnb.chance.nodes import Node
from muppetnb.chance.outcomes import Register
from muppetnb.chance.progress import with_progress
from muppetnb.chance.stages.process import Mapped, Process
from muppetnb.chance.stages.retries import Conditioned
from muppetnb.chance.stages.rolling import Batch, Roller

T = TypeVar("T")
Weighted = Iterator[tuple[T, int]]

MAX_STREAMED = 25_000_000  # outcomes gone through for one answer
_MAX_STREAMED_VALUES = 400_000_000  # inside them all
_PIECE = 256  # outcomes between two looks at the clock
_NARROW = "Ask for a chance with .p(event), or sum each one up first with .map(...)."


class Stream(Process[T]):
    @property
    @abstractmethod
    def flows(self) -> bool:
        """Whether the outcomes are too many to hold, but few enough to go through."""

    @abstractmethod
    def stream(self) -> Weighted[T]:
        """The outcomes with their weights, behind a progress bar. An outcome may come more than once."""

    def chance(self, event: Event) -> Fraction:
        try:
            return super().chance(event)
        except TooBig:
            if not self.flows:
                raise
        happens, hits, total = as_test(event), 0, 0
        for outcome, weight in self.stream():
            total += weight
            if happens(outcome):
                hits += weight
        return Probability(hits, total)


class Selection(Stream[tuple[Any, ...]]):
    """Tuples of up to `size` parts, which can be counted before they are listed."""

    size: int
    noun = "outcomes"
    advice = ""  # on how to make them fewer
    rounded = False

    @abstractmethod
    def count(self, most: int) -> int:
        """The number of outcomes, or any number above `most`."""

    @abstractmethod
    def bits(self) -> int:
        """About how long a weight can be."""

    @abstractmethod
    def ways(self) -> Weighted[tuple[Any, ...]]:
        """Each outcome once, with its weight."""

    def examples(self) -> list[tuple[Any, ...]]:
        rng = Random(0)
        return [self.draw(rng) for _ in range(1 + 300 // (1 + self.least_rolls))]

    def most(self) -> int:
        """How many outcomes are worth waiting for."""
        return min(MAX_STREAMED, _MAX_STREAMED_VALUES // (self.size + 1), 10 * MAX_BITS // (self.bits() + 1))

    @cached_property
    def number(self) -> int:
        most = self.most()
        number = self.count(most)
        if number > most:
            raise TooBig(f"There are more than {most:,} {self.noun} to go through. {self.advice}{SIMULATE}")
        return number

    @property
    def _fits(self) -> bool:
        room = min(MAX_OUTCOMES, MAX_HELD // (self.size + 1), MAX_BITS // (self.bits() + 1))
        return self.number <= room

    @property
    def flows(self) -> bool:
        try:
            return not self._fits and not self.rounded
        except TooBig:
            return False

    def work_out(self) -> Distribution[tuple[Any, ...]]:
        if not self._fits:
            advice = _NARROW if self.flows else SIMULATE
            raise TooBig(f"There are {self.number:,} {self.noun}, too many to list. {advice}")
        return Distribution(dict(self.stream()), self.rounded)

    def stream(self) -> Weighted[tuple[Any, ...]]:
        ways = self.ways()
        pieces = iter(lambda: list(itertools.islice(ways, _PIECE)), [])
        watched = with_progress(pieces, self.number, self.noun, len)
        return itertools.chain.from_iterable(watched)


class Downstream(Stream[T]):
    """A `map`, `given` or `again_on` after outcomes that are too many to hold."""

    flows = True

    def __init__(self, stage: Mapped[T] | Conditioned[T], source: Stream[Any]) -> None:
        self.before = self.stage = stage
        self.source = source

    def words(self) -> set[str]:
        return self.stage.words()

    def examples(self) -> Collection[Any]:
        return self.stage.examples()

    def sorts(self) -> bool:
        return self.stage.sorts()

    def check_order(self, outcome: tuple[Any, ...]) -> None:
        self.stage.check_order(outcome)

    def ruled_out(self) -> Iterable[Any]:
        return self.stage.ruled_out()

    def stream(self) -> Weighted[T]:
        if isinstance(self.stage, Mapped):
            function = self.stage.function
            self.source.check_function(function)
            return ((function(outcome), weight) for outcome, weight in self.source.stream())
        succeeds = self.stage.attempt.succeeds
        return (way for way in self.source.stream() if succeeds(way[0]))

    def work_out(self) -> Distribution[T]:
        too_many = TooBig(f"There are more than {MAX_OUTCOMES:,} outcomes, too many to list. {_NARROW}")
        if self._fewest > MAX_OUTCOMES:
            raise too_many
        register: Register[T] = Register()
        weights: dict[int, int] = {}
        for outcome, weight in self.stream():
            number = register.number(outcome)
            if number == MAX_OUTCOMES:
                raise too_many
            weights[number] = weights.get(number, 0) + weight
        return Distribution(dict(zip(register.outcomes, weights.values(), strict=True)))

    @property
    def _fewest(self) -> Fraction:
        """About how many outcomes a condition leaves, where that can be told without going through them."""
        if isinstance(self.stage, Conditioned) and isinstance(self.source, Selection):
            return self.stage.attempt.chance * self.source.number
        return Fraction(0)

    def draw(self, rng: Random) -> T:
        return self.stage.draw(rng)

    def run(self, roller: Roller, trials: int) -> Batch[T]:
        return self.stage.run(roller, trials)

    def grow(self, after: Callable[[T], Node]) -> Node:
        return self.stage.grow(after)


def downstream(source: Process[Any], stage: Mapped[T] | Conditioned[T]) -> Process[T]:
    """The stage, made to go through its source's outcomes one by one if they can't be held."""
    return Downstream(stage, source) if isinstance(source, Stream) and source.flows else stage
