"""What happens inside an experiment.

Each kind of stage answers four ways, side by side: exactly (`work_out`), once (`draw`), many times
(`run`) and as a tree (`grow`). `draw` and `run` roll the dice and never read the exact chances.
"""

from __future__ import annotations

import contextlib
import itertools
import math
from abc import abstractmethod
from bisect import bisect_right
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any, TypeVar

import numpy as np

from muppetnb.chance.decimals import settled
from muppetnb.chance.distribution import Distribution
from muppetnb.chance.functions import likeness
from muppetnb.chance.limits import MAX_OUTCOMES, SIMULATE, TooBig, check_rolls, check_size
from muppetnb.chance.mistakes import Vocabulary
from muppetnb.chance.nodes import Branch, Fork, Node
from muppetnb.chance.outcomes import added_up
from muppetnb.chance.stages import nesting
from muppetnb.chance.stages.answers import Answers
from muppetnb.chance.stages.rolling import Batch, Roller, joined

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

_EXAMPLES = 1_000
_LOOK_INSIDE = 2  # `then`s within `then`s that are searched for outcomes that were ruled out


class Process(Answers[T_co]):
    @abstractmethod
    def draw(self, rng: Random) -> T_co: ...

    @abstractmethod
    def run(self, roller: Roller, trials: int) -> Batch[T_co]: ...

    @abstractmethod
    def grow(self, after: Callable[[T_co], Node]) -> Node:
        """The tree of this stage, with `after(outcome)` at the end of each path."""

    def plainly(self) -> Process[Any] | None:
        """The same in terms of `map` and `together`, for when its own way needs a last outcome."""
        return None

    def first_chances(self, last: int) -> list[Fraction] | None:
        """If it gives whole numbers from 0 up, with no last one: the exact chance of each up to `last`."""
        return None

    def exact_variance(self) -> Fraction | None:
        """The variance that goes with `first_chances`, if it is a Fraction."""
        return None

    @property
    def likeness(self) -> Hashable:
        """Equal only for stages that behave alike."""
        return self

    @property
    def least_rolls(self) -> int:
        return self.before.least_rolls if self.before else 1


class Certain(Process[T]):
    def __init__(self, outcome: T) -> None:
        self.outcome: T = settled(outcome)

    def work_out(self) -> Distribution[T]:
        return Distribution(added_up([(self.outcome, 1)]))

    def draw(self, rng: Random) -> T:
        return self.outcome

    def run(self, roller: Roller, trials: int) -> Batch[T]:
        return Batch([self.outcome], np.zeros(trials, np.intp))

    def grow(self, after: Callable[[T], Node]) -> Node:
        return after(self.outcome)


class Spun(Process[T]):
    def __init__(self, weights: dict[T, int], name: str, weightless: Sequence[T] = ()) -> None:
        self.weights, self.name, self._weightless = weights, name, weightless

    def ruled_out(self) -> Iterable[Any]:
        return self._weightless

    @cached_property
    def likeness(self) -> Hashable:
        key: Hashable = likeness([self.name, getattr(self, "faces", None) or self.weights])
        return key

    @cached_property
    def _sectors(self) -> tuple[list[T], list[float]]:
        *edges, total = itertools.accumulate(self.weights.values())
        return list(self.weights), [edge / total for edge in edges]

    def work_out(self) -> Distribution[T]:
        return Distribution(self.weights)

    def draw(self, rng: Random) -> T:
        outcomes, edges = self._sectors
        return outcomes[bisect_right(edges, rng.random())]

    def run(self, roller: Roller, trials: int) -> Batch[T]:
        outcomes, edges = self._sectors
        return Batch(outcomes, roller.spin(edges, trials))

    def grow(self, after: Callable[[T], Node]) -> Node:
        ways, total = self.distribution.weights.items(), self.distribution.total
        return Fork(self.name, lambda: (Branch.counted(x, n, total, after(x)) for x, n in ways))


class Rolled(Spun[T]):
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

    def ruled_out(self) -> Iterable[Any]:
        return self._images(self.before.ruled_out())

    def words(self) -> set[str]:
        return _new_words(self.function, self.before)

    def examples(self) -> Collection[Any]:
        images = self._images(itertools.islice(self.before.vocabulary.outcomes, _EXAMPLES))
        return [image for image in images if not isinstance(image, tuple)]  # a few don't show every length

    def sorts(self) -> bool:
        olds = itertools.islice(self.before.vocabulary.outcomes, _EXAMPLES) if self.before.sorts() else ()
        pairs = [(old, new) for old in olds for new in self._images([old]) if isinstance(new, tuple)]
        return bool(pairs) and all(itertools.starmap(_keeps_order, pairs))

    def _images(self, outcomes: Iterable[Any]) -> set[T]:
        images = set()
        for outcome in outcomes:
            with contextlib.suppress(Exception):  # the function was never meant for a ruled-out outcome
                images.add(self.function(outcome))
        return images

    def work_out(self) -> Distribution[T]:
        olds = self.before.distribution
        weights = added_up((self.function(old), weight) for old, weight in olds.weights.items())
        self.before.check_function(self.function)
        return Distribution(weights, olds.rounded)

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

    def ruled_out(self) -> Iterable[Any]:
        if nesting.depth() >= _LOOK_INSIDE:
            return ()
        with nesting.inside():
            outcomes = [outcome for stage in self._some_next().values() for outcome in stage.ruled_out()]
            for outcome in itertools.islice(self.before.ruled_out(), _EXAMPLES):
                with contextlib.suppress(Exception):  # the function was never meant for this outcome
                    outcomes += self.follow(outcome).distribution.weights
        return outcomes

    def words(self) -> set[str]:
        return _new_words(self.follow, self.before)

    def sorts(self) -> bool:
        if nesting.depth() >= _LOOK_INSIDE:
            return False
        with nesting.inside():
            verdicts = [
                self.before.sorts() and _keeps_order(old, stage.outcome)
                if isinstance(stage, Certain)
                else stage.sorts()
                for old, stage in self._some_next().items()
                if stage is not self and isinstance(getattr(stage, "outcome", ()), tuple)
            ]
        return bool(verdicts) and all(verdicts)

    def _some_next(self) -> dict[Any, Process[T]]:
        try:
            firsts = itertools.islice(self.before.distribution.weights, _EXAMPLES)
            return {outcome: self.follow(outcome) for outcome in firsts}
        except TooBig:
            return {}

    def work_out(self) -> Distribution[T]:
        first = self.before.distribution
        self.before.check_function(self.follow)
        with nesting.inside():
            return self._after(first)

    def _after(self, first: Distribution[Any]) -> Distribution[T]:
        seconds, ways = [], 0
        for outcome, weight in first.weights.items():
            second = self.follow(outcome).distribution
            seconds.append((weight, second))
            ways += len(second.weights)
            check_size(ways, first.total.bit_length() + second.total.bit_length())
        common = math.lcm(*{second.total for _, second in seconds})
        scaled = [(weight * (common // second.total), second.weights) for weight, second in seconds]
        weights = added_up((end, scale * weight) for scale, ends in scaled for end, weight in ends.items())
        return Distribution(weights, first.rounded or any(second.rounded for _, second in seconds))

    def draw(self, rng: Random) -> T:
        return self.follow(self.before.draw(rng)).draw(rng)

    def run(self, roller: Roller, trials: int) -> Batch[T]:
        groups = list(self.before.run(roller, trials).distinct().groups())
        nexts = [(self.follow(outcome), len(places)) for outcome, places in groups]
        check_rolls(sum(stage.least_rolls * times for stage, times in nexts) * roller.planned / trials)
        seconds = joined([stage.run(roller, times) for stage, times in nexts])
        codes = np.empty(trials, np.intp)
        codes[np.concatenate([places for _, places in groups])] = seconds.codes
        return Batch(seconds.values, codes)

    def grow(self, after: Callable[[T], Node]) -> Node:
        return self.before.grow(lambda outcome: self.follow(outcome).grow(after))


class Together(Process[tuple[Any, ...]]):
    def __init__(self, parts: Sequence[Process[Any]]) -> None:
        self.parts = parts

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """Enough tuples to show all that can stand in each place."""
        known = {part: part.vocabulary for part in self.parts}
        columns = {part: list(known[part].outcomes) for part in known}
        if not all(columns.values()):
            return Vocabulary((), complete=False)
        rows = range(min(max(map(len, columns.values()), default=1), MAX_OUTCOMES // (len(self.parts) + 1)))
        tuples = [tuple(columns[part][row % len(columns[part])] for part in self.parts) for row in rows]
        complete = all(known[part].complete and len(columns[part]) <= len(rows) for part in known)
        return Vocabulary(dict.fromkeys(tuples), complete, self.words())

    def ruled_out(self) -> Iterable[Any]:
        some = any(True for part in set(self.parts) for _ in part.ruled_out())
        return self.vocabulary.outcomes if some else ()

    def words(self) -> set[str]:
        return {word for part in set(self.parts) for word in part.words()}

    @property
    def least_rolls(self) -> int:
        return sum(part.least_rolls for part in self.parts)

    def check_order(self, outcome: tuple[Any, ...]) -> None:
        for part, result in zip(self.parts, outcome, strict=False):
            if isinstance(result, tuple):
                part.check_order(result)

    def work_out(self) -> Distribution[tuple[Any, ...]]:
        parts = [part.distribution for part in self.parts]
        ways, runs = math.prod(len(part.weights) for part in parts), len(parts)
        if ways > MAX_OUTCOMES:
            instead = "For their sum, write a + b + c."
            if len(set(self.parts)) == 1:
                instead = f"For their sum, write .total({runs}), or if order doesn't matter, .pool({runs})."
            raise TooBig(f"These {runs:,} runs can go too many ways to list. {instead} {SIMULATE}")
        check_size(ways, sum(part.total.bit_length() for part in parts))
        outcomes = itertools.product(*(part.weights for part in parts))
        weights = map(math.prod, itertools.product(*(part.weights.values() for part in parts)))
        return Distribution(dict(zip(outcomes, weights, strict=True)), any(part.rounded for part in parts))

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


def _keeps_order(old: Any, new: Any) -> bool:
    """Whether the new tuple is the old one, or some of its parts in their order."""
    parts = iter(old if isinstance(old, tuple) else ())
    return all(part in parts for part in new)


def _new_words(function: Callable[[Any], Any], before: Process[Any]) -> set[str]:
    """A word that a function only compares its outcomes with is not one that it could give."""
    written: set[str] = getattr(function, "words", set())
    return (written and written - before.vocabulary.spoken) | before.words()
