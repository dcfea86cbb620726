"""An endless distribution in floats, without the paths that are too unlikely to matter."""

import math
import operator
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from muppetnb.chance.chains.durations import Duration
from muppetnb.chance.distribution import size_of
from muppetnb.chance.limits import SIMULATE, Endless, TooBig, TooDeep
from muppetnb.chance.outcomes import added_up
from muppetnb.chance.stages.arithmetic import Combined
from muppetnb.chance.stages.process import Mapped, Process, Then, Together
from muppetnb.chance.stages.repeated import Extreme
from muppetnb.chance.stages.retries import Conditioned, Exploding, Tries

_STAGE_WORK = 30  # what making a stage costs, in paths
_MAY_BE_LOST = 3e-13
_LEAST_FLOAT = 1e-305

Likeliest = dict[Any, float]  # the likeliest outcome first


class Leaky(TooBig):
    """The paths that were left out add up to too much. Following rarer ones may mend it."""


class Trimmer:
    def __init__(self) -> None:
        self._work_left: float = 0
        self._deep = False  # stages go on for ever, so it is no use trying to list each one
        self._known: dict[Process[Any], tuple[float, Likeliest]] = {}
        self._open: dict[Process[Any], Likeliest] = {}  # the `then`s under way, each with its chances so far
        self._loops: set[Process[Any]] = set()
        self._next: dict[tuple[Process[Any], Any], Process[Any]] = {}

    def nearly_all(self, stage: Process[Any], least: float, work: int) -> Likeliest:
        """The chances, by all paths with a chance of at least `least`. Next to nothing is missing."""
        self._work_left = work
        return self._checked(stage, least)

    def likeliest(self, stage: Process[Any], least: float, work: int) -> Likeliest:
        """The same, however much is missing."""
        self._work_left = work
        return self._shares(stage, least)

    def _checked(self, stage: Process[Any], least: float) -> Likeliest:
        try:
            shares = self._shares(stage, least)
        except RecursionError:
            raise TooDeep from None
        if 1 - math.fsum(shares.values()) > _MAY_BE_LOST:
            raise Leaky(f"This experiment may never end, or has too many rare outcomes. {SIMULATE}")
        return shares

    def _shares(self, stage: Process[Any], least: float) -> Likeliest:
        if least > 1:
            return {}
        if stage in self._open:
            self._loops.add(stage)
            return self._open[stage]
        if stage not in self._known or self._known[stage][0] > least:
            work_out = self._rounds if isinstance(stage, Then) else self._once
            self._known[stage] = least, work_out(stage, least)
        return self._known[stage][1]

    def _once(self, stage: Process[Any], least: float) -> Likeliest:
        return dict(sorted(added_up(self._paths(stage, least)).items(), key=lambda item: -item[1]))

    def _rounds(self, stage: Process[Any], least: float) -> Likeliest:
        """A stage that calls itself is followed round once more each time, until that adds nothing."""
        self._open[stage] = {}
        try:
            while True:
                so_far, shares = self._open[stage], self._once(stage, least)
                if stage not in self._loops:
                    return shares
                self._known.clear()  # the stages inside it were worked out from too little
                if all(p - so_far.get(x, 0) <= max(least, p * 1e-15) for x, p in shares.items()):
                    return shares
                self._open[stage] = shares
        finally:
            del self._open[stage]

    def _paths(self, stage: Process[Any], least: float) -> list[tuple[Any, float]]:
        if isinstance(stage, Exploding) and stage.small_faces:
            return self._explosions(stage, least)
        plain = stage.plainly() or stage
        if not (self._deep and isinstance(plain, Then | Mapped | Together)):
            try:
                distribution = stage.listed
            except Endless as refusal:
                self._deep = self._deep or isinstance(refusal, TooDeep)
            else:
                self._spend(len(distribution.weights))
                return [
                    (outcome, weight / distribution.total) for outcome, weight in distribution.weights.items()
                ]
        if isinstance(stage, Extreme):
            return self._extremes(stage, least)
        summed = plain if isinstance(plain, Combined) else stage
        if isinstance(summed, Combined) and summed.sign == "+":
            sides = [self._shares(side, least) for side in (summed.before, summed.other)]
            if all(map(_is_a_run_of_whole_numbers, sides)):
                return self._sums(sides, least)
        plain = plain.plainly() or plain
        if isinstance(plain, Mapped):
            olds = self._shares(plain.before, least)
            self._spend(len(olds))
            return [(plain.function(old), share) for old, share in olds.items()]
        if isinstance(plain, Then):
            paths = []
            for outcome, share in self._shares(plain.before, least).items():
                paths += self._onward(share, self._shares(self._after(plain, outcome), least / share), least)
            return paths
        if isinstance(plain, Together):
            paths = [((), 1.0)]
            for part in plain.parts:
                lasts = self._shares(part, least)
                paths = [
                    ((*so_far, x), p) for so_far, share in paths for x, p in self._onward(share, lasts, least)
                ]
            return paths
        if isinstance(plain, Conditioned):
            return self._kept(plain, least)
        if isinstance(plain, Tries):
            return list(self._waits(plain, least))
        if isinstance(plain, Duration):
            return plain.likely(least, self._spend)
        raise TooBig(f"This experiment has no last outcome, and can't be worked out. {SIMULATE}")

    def _sums(self, sides: list[Likeliest], least: float) -> list[tuple[int, float]]:
        one, other = ([side.get(k, 0.0) for k in range(min(side), max(side) + 1)] for side in sides)
        self._spend(len(one) + len(other) + len(one) * len(other) / 2_000)
        sums = enumerate(np.convolve(one, other).tolist(), sum(map(min, sides)))
        return [(total, share) for total, share in sums if share >= least]

    def _explosions(self, stage: Exploding, least: float) -> list[tuple[int, float]]:
        faces = stage.before.listed.weights
        paths, last, reach = [], 0, max(faces)
        for total, chance in enumerate(stage.chances(operator.truediv)):
            self._spend(1 + len(faces) / 10)
            if chance >= least:
                paths.append((last := total, chance))
            elif total > last + reach:  # none of the totals that later ones come from is likely enough
                break
        return paths

    def _extremes(self, stage: Extreme, least: float) -> list[tuple[Any, float]]:
        shares = self._checked(stage.base, max(_LEAST_FLOAT, min(least, 1e-20) / stage.times))
        self._spend(len(shares))
        paths, better = [], 0.0
        for result in sorted(shares, key=size_of, reverse=stage.highest):
            if better < 1:
                none_better = math.exp(stage.times * math.log1p(-better))
                part = shares[result] / (1 - better)
                reached = -math.expm1(stage.times * math.log1p(-part)) if part < 1 else 1
                paths.append((result, none_better * reached))
            better += shares[result]
        return [(result, chance) for result, chance in paths if chance]

    def _after(self, stage: Then[Any], outcome: Any) -> Process[Any]:
        if (stage, outcome) not in self._next:
            self._spend(_STAGE_WORK)
            self._next[stage, outcome] = stage.follow(outcome)
        return self._next[stage, outcome]

    def _onward(self, share: float, nexts: Likeliest, least: float) -> list[tuple[Any, float]]:
        paths = []
        for outcome, chance in nexts.items():
            if share * chance < least:
                break
            paths.append((outcome, share * chance))
        self._spend(1 + len(paths))
        return paths

    def _kept(self, stage: Conditioned[Any], least: float) -> list[tuple[Any, float]]:
        attempt = stage.attempt
        succeeds: Callable[[Any], bool] = attempt.succeeds
        least *= float(attempt.chance)
        if least < _LEAST_FLOAT:
            raise TooBig("What is given is too rare to work out in decimals. Choose a likelier event.")
        kept = {x: share for x, share in self._checked(attempt.base, least).items() if succeeds(x)}
        total = math.fsum(kept.values())
        return [(outcome, share / total) for outcome, share in kept.items()]

    def _waits(self, stage: Tries, least: float) -> Iterator[tuple[int, float]]:
        chance, decay = float(stage.attempt.chance), stage.decay
        tries = 1 + math.log(least) / decay if decay else math.inf
        self._spend(tries)
        return ((misses + 1, chance * math.exp(misses * decay)) for misses in range(math.ceil(tries)))

    def _spend(self, work: float) -> None:
        if work > self._work_left:
            raise TooBig(
                f"This experiment has no last outcome, and too many likely ones to add up. {SIMULATE}"
            )
        self._work_left -= work


def _is_a_run_of_whole_numbers(shares: Likeliest) -> bool:
    return set(map(type, shares)) == {int} and max(shares) - min(shares) < 4 * len(shares)
