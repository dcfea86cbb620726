"""What happens inside an experiment.

Each kind of stage answers four ways, side by side: exactly (`work_out`), once (`draw`), many times
(`run`) and as a tree (`grow`). `draw` and `run` roll the dice and never read the exact chances.
"""

import itertools
import math
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any, Generic, TypeVar

import numpy as np

from muppetnb.chance import cumulative
from muppetnb.chance.events import Event
from muppetnb.chance.law import Law
from muppetnb.chance.limits import SIMULATE, TooBig, check_size
from muppetnb.chance.nodes import Branch, Fork, Node
from muppetnb.chance.outcomes import added_up, label
from muppetnb.chance.rolling import Batch, Roller, joined

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class _TooDeep(TooBig):
    pass


class Process(ABC, Generic[T_co]):
    before: "Process[Any] | None" = None  # the stage that this one carries on from

    @abstractmethod
    def work_out(self) -> Law[T_co]: ...

    @abstractmethod
    def draw(self, rng: Random) -> T_co: ...

    @abstractmethod
    def run(self, roller: Roller, trials: int) -> Batch[T_co]: ...

    @abstractmethod
    def grow(self, after: Callable[[T_co], Node]) -> Node:
        """The tree of this stage, with `after(outcome)` at the end of each path."""

    @cached_property
    def _worked_out(self) -> Law[T_co] | str:
        earlier, stage = [], self.before
        while stage and "_worked_out" not in vars(stage):
            earlier.append(stage)
            stage = stage.before
        for stage in reversed(earlier):  # first things first, or hundreds of stages would recurse too deep
            _ = stage._worked_out
        try:
            return self.work_out()
        except (RecursionError, _TooDeep):  # never remembered: an inner stage may be fine on its own
            raise _TooDeep(
                "This experiment's stages go on for ever, or too long to follow. To roll again, use "
                f".again_on(...), and for a longer game, a Chain. {SIMULATE}"
            ) from None
        except TooBig as refusal:
            return str(refusal)

    @property
    def law(self) -> Law[T_co]:
        if isinstance(self._worked_out, str):
            raise TooBig(self._worked_out)
        return self._worked_out

    def listing(self) -> dict[T_co, Fraction]:
        return self.law.listing

    def p(self, event: Event) -> Fraction:
        return self.law.p(event)

    def mean(self) -> Fraction:
        return self.law.mean()

    def variance(self) -> Fraction:
        return self.law.variance()

    def at_most(self, limit: Fraction) -> Fraction:
        return cumulative.at_most(self.law, limit)

    def at_least(self, limit: Fraction) -> Fraction:
        return cumulative.at_least(self.law, limit)

    def quantile(self, share: Fraction) -> Any:
        return cumulative.quantile(self.law, share)


class Certain(Process[T]):
    def __init__(self, outcome: T) -> None:
        self.outcome = outcome

    def work_out(self) -> Law[T]:
        return Law(added_up([(self.outcome, 1)]))

    def draw(self, rng: Random) -> T:
        return self.outcome

    def run(self, roller: Roller, trials: int) -> Batch[T]:
        return Batch([self.outcome], np.zeros(trials, np.intp))

    def grow(self, after: Callable[[T], Node]) -> Node:
        return after(self.outcome)


class Spin(Process[T]):
    def __init__(self, weights: dict[T, int], name: str) -> None:
        self.weights, self.name = weights, name

    @cached_property
    def _sectors(self) -> tuple[list[T], list[float]]:
        *edges, total = itertools.accumulate(self.weights.values())
        return list(self.weights), [edge / total for edge in edges]

    def work_out(self) -> Law[T]:
        return Law(self.weights)

    def draw(self, rng: Random) -> T:
        outcomes, edges = self._sectors
        return outcomes[bisect_right(edges, rng.random())]

    def run(self, roller: Roller, trials: int) -> Batch[T]:
        outcomes, edges = self._sectors
        return Batch(outcomes, roller.spin(edges, trials))

    def grow(self, after: Callable[[T], Node]) -> Node:
        chances = self.law.chances.items()
        return Fork(self.name, lambda: (Branch(label(face), p, after(face)) for face, p in chances))


class Roll(Spin[T]):
    def __init__(self, faces: tuple[T, ...], name: str) -> None:
        super().__init__(added_up((face, 1) for face in faces), name)
        self.faces = faces

    def draw(self, rng: Random) -> T:
        faces = self.faces
        return faces[int(rng.random() * len(faces))]

    def run(self, roller: Roller, trials: int) -> Batch[T]:
        return Batch(self.faces, roller.roll(len(self.faces), trials))


class Mapped(Process[T]):
    before: Process[Any]

    def __init__(self, before: Process[Any], function: Callable[[Any], T]) -> None:
        self.before, self.function = before, function

    def work_out(self) -> Law[T]:
        law = self.before.law
        return Law(added_up((self.function(old), weight) for old, weight in law.weights.items()), law.rounded)

    def draw(self, rng: Random) -> T:
        return self.function(self.before.draw(rng))

    def run(self, roller: Roller, trials: int) -> Batch[T]:
        batch = self.before.run(roller, trials)
        return Batch([self.function(value) for value in batch.values], batch.codes)

    def grow(self, after: Callable[[T], Node]) -> Node:
        return self.before.grow(lambda outcome: after(self.function(outcome)))


class Then(Process[T]):
    before: Process[Any]

    def __init__(self, before: Process[Any], follow: Callable[[Any], Process[T]]) -> None:
        self.before, self.follow = before, follow

    def work_out(self) -> Law[T]:
        first = self.before.law
        seconds, ways = [], 0
        for outcome, weight in first.weights.items():
            law = self.follow(outcome).law
            seconds.append((weight, law))
            ways += len(law.weights)
            check_size(ways, first.total.bit_length() + law.total.bit_length())
        common = math.lcm(*{law.total for _, law in seconds})
        scaled = [(weight * (common // law.total), law.weights) for weight, law in seconds]
        weights = added_up((end, scale * weight) for scale, ends in scaled for end, weight in ends.items())
        return Law(weights, first.rounded or any(law.rounded for _, law in seconds))

    def draw(self, rng: Random) -> T:
        return self.follow(self.before.draw(rng)).draw(rng)

    def run(self, roller: Roller, trials: int) -> Batch[T]:
        groups = list(self.before.run(roller, trials).distinct().groups())
        seconds = joined([self.follow(outcome).run(roller, len(places)) for outcome, places in groups])
        codes = np.empty(trials, np.intp)
        codes[np.concatenate([places for _, places in groups])] = seconds.codes
        return Batch(seconds.values, codes)

    def grow(self, after: Callable[[T], Node]) -> Node:
        return self.before.grow(lambda outcome: self.follow(outcome).grow(after))


class Together(Process[tuple[Any, ...]]):
    def __init__(self, parts: Sequence[Process[Any]]) -> None:
        self.parts = parts

    def work_out(self) -> Law[tuple[Any, ...]]:
        laws = [part.law for part in self.parts]
        check_size(math.prod(len(law.weights) for law in laws), sum(law.total.bit_length() for law in laws))
        outcomes = itertools.product(*(law.weights for law in laws))
        weights = map(math.prod, itertools.product(*(law.weights.values() for law in laws)))
        return Law(dict(zip(outcomes, weights, strict=True)), any(law.rounded for law in laws))

    def draw(self, rng: Random) -> tuple[Any, ...]:
        drawn = []
        for part in self.parts:  # quicker than a comprehension, and random play spends its time here
            drawn.append(part.draw(rng))
        return tuple(drawn)

    def run(self, roller: Roller, trials: int) -> Batch[tuple[Any, ...]]:
        batches = [part.run(roller, trials).distinct() for part in self.parts]
        if math.prod(len(batch.values) for batch in batches) > trials:
            columns = [np.fromiter(batch.values, object).take(batch.codes).tolist() for batch in batches]
            return Batch(list(zip(*columns, strict=True)), np.arange(trials))
        codes = np.zeros(trials, np.intp)
        for batch in batches:
            codes = codes * len(batch.values) + batch.codes
        return Batch(list(itertools.product(*(batch.values for batch in batches))), codes)

    def grow(self, after: Callable[[tuple[Any, ...]], Node]) -> Node:
        def rest(so_far: tuple[Any, ...]) -> Node:
            if len(so_far) == len(self.parts):
                return after(so_far)
            return self.parts[len(so_far)].grow(lambda outcome: rest((*so_far, outcome)))

        return rest(())
