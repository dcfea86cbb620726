"""Answers about an experiment with no last outcome: by algebra if that can be done, and else in floats."""

import bisect
import contextlib
import itertools
import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cached_property
from typing import Any

from muppetnb.chance.distribution import Distribution, answer, exactly, no_extreme, size_of
from muppetnb.chance.endless.algebra import Algebra
from muppetnb.chance.endless.formulas import Stuck
from muppetnb.chance.endless.rays import Ray, chance_of, formulas_in
from muppetnb.chance.endless.trimming import Leaky, Likeliest, Trimmer
from muppetnb.chance.events import Event, as_test
from muppetnb.chance.formatting import Probability
from muppetnb.chance.limits import LISTED_OUTCOMES, LISTED_SHARE, TooBig, TooDeep
from muppetnb.chance.outcomes import added_up, in_order
from muppetnb.chance.stages import nesting
from muppetnb.chance.stages.process import Process
from muppetnb.errors import Refusal

_DEPTHS = (1e-20, 1e-25, 1e-35, 1e-60, 1e-280)  # the least likely path followed, attempt by attempt
_WORK, _SPARE_WORK = 400_000, 30_000  # paths followed in each of the first two attempts, and in later ones
_CLOSE = 1e-12


class EndlessDistribution:
    def __init__(self, stage: Process[Any]) -> None:
        self._stage, self._trimmer = stage, Trimmer()
        self._trimmed: list[Likeliest] = []
        self._depths = list(_DEPTHS)  # those still to try

    @cached_property
    def finite(self) -> Distribution[Any] | None:
        """The whole distribution, if it has a last outcome after all, as "odd or even" has."""
        if self._rays is None or any(formulas_in(ray.outcome) for ray in self._rays):
            return None
        common = math.lcm(*(ray.chance.denominator for ray in self._rays))
        return Distribution(added_up((ray.outcome, int(ray.chance * common)) for ray in self._rays))

    def examples(self) -> list[Any]:
        with contextlib.suppress(TooBig, RecursionError, OverflowError), nesting.inside():
            return list(Trimmer().likeliest(self._stage, 1e-6, _SPARE_WORK))
        return []

    def p(self, event: Event) -> Fraction:
        if (rays := self._where(event)) is not None:
            return Probability(chance_of(rays))
        happens = as_test(event)
        for shares in self._ever_deeper():
            chance = math.fsum(share for outcome, share in shares.items() if happens(outcome))
            if chance > 1e-6:
                break
        return answer(chance / math.fsum(shares.values()), rounded=True)

    def at_most(self, limit: Fraction) -> Fraction:
        return self.p(lambda x: (x if formulas_in(x) else size_of(x)) <= limit)

    def at_least(self, limit: Fraction) -> Fraction:
        return self.p(lambda x: (x if formulas_in(x) else size_of(x)) >= limit)

    def quantile(self, share: Fraction) -> Any:
        try:
            shares = next(self._ever_deeper())
        except TooBig:
            if (proved := self._proved_quantile(share)) is None:
                raise
            return proved
        outcomes = sorted(shares, key=size_of)
        if not _CLOSE < share < 1 - _CLOSE:
            extreme = outcomes[0 if share < _CLOSE else -1]
            if shares[extreme] < _CLOSE:
                raise no_extreme(share)
            return extreme
        for outcome, so_far in zip(outcomes, itertools.accumulate(shares[x] for x in outcomes), strict=True):
            if so_far > share + 1e-10:
                break
            if so_far > share - 1e-10:  # too close for these floats to tell
                chance = self._stage.at_most(Fraction(size_of(outcome)))
                if chance >= (share - _CLOSE if isinstance(chance, float) else share):
                    break
        return outcome

    def mean(self) -> Fraction:
        with contextlib.suppress(Stuck):
            return answer(self._moment("mean", 1), rounded=False)
        return answer(self._settled("mean", lambda x: x), rounded=True)

    def variance(self) -> Fraction:
        with contextlib.suppress(Stuck):
            return answer(self._moment("variance", 2) - self._moment("variance", 1) ** 2, rounded=False)
        mean = self._settled("variance", lambda x: x)
        spread = self._settled("variance", lambda x: (x - mean) ** 2 if abs(x) < 1e100 else x * x)
        return answer(spread, rounded=True)

    @cached_property
    def listing(self) -> dict[Any, Fraction]:
        shares = self._roughly if self._rays is not None and self._roughly else next(self._ever_deeper())
        enough = sum(so_far < LISTED_SHARE for so_far in itertools.accumulate(shares.values())) + 1
        shown = in_order(itertools.islice(shares, min(enough, LISTED_OUTCOMES)))
        if (rays := self._where(set(shown))) is not None:
            exact = added_up((ray.outcome, ray.chance) for ray in rays)
            if exact.keys() == set(shown):
                return {outcome: Probability(exact[outcome]) for outcome in shown}
        shares = next(self._ever_deeper())
        return {outcome: answer(shares[outcome], rounded=True) for outcome in shown}

    @cached_property
    def _rays(self) -> list[Ray] | None:
        try:
            with nesting.inside():
                return Algebra().rays(self._stage)
        except (Stuck, RecursionError, TooDeep):
            return None

    @cached_property
    def _roughly(self) -> Likeliest:
        """Good enough only to tell which outcomes to ask the algebra about."""
        for least in (1e-10, 1e-7, 1e-5):
            with contextlib.suppress(TooBig, RecursionError, OverflowError), nesting.inside():
                return Trimmer().likeliest(self._stage, least, _WORK // 4)
        return {}

    def _proved_quantile(self, share: Fraction) -> Any:
        if self._rays is None:
            return None
        numbers = {Fraction(size_of(outcome)): outcome for outcome in self._roughly}
        ranked = sorted(numbers)
        place = bisect.bisect_left(ranked, share, key=self.at_most)
        is_proved = place < len(ranked) and 1 - self.at_least(ranked[place]) < share
        return numbers[ranked[place]] if is_proved else None

    def _where(self, event: Event) -> list[Ray] | None:
        try:
            return None if self._rays is None else Algebra().where(self._rays, event)
        except Stuck:
            return None

    def _moment(self, name: str, power: int) -> Fraction:
        if self._rays is None:
            raise Stuck
        total = Fraction(0)
        for ray in self._rays:
            if (moment := ray.moment(power)) is None:
                raise Refusal(
                    f"This experiment has no {name}: the sum grows without end, because its rare outcomes "
                    "are so large. Ask for its median(), or set a limit, as in .map(lambda x: min(x, 1000))."
                )
            total += moment
        return total

    def _ever_deeper(self) -> Iterator[Likeliest]:
        """The chances, with less and less left out, for as long as that is quick."""
        yield from self._trimmed
        while self._depths:
            try:
                with nesting.inside():
                    shares = self._trimmer.nearly_all(
                        self._stage, self._depths[0], _WORK if len(self._trimmed) < 2 else _SPARE_WORK
                    )
            except (TooBig, OverflowError) as refusal:
                if isinstance(refusal, Leaky) and len(self._depths) > 1:
                    del self._depths[0]
                elif self._trimmed:
                    self._depths.clear()
                else:
                    raise
            else:
                del self._depths[0]
                self._trimmed.append(shares)
                yield shares

    def _settled(self, name: str, value: Callable[[Any], Any]) -> float:
        """The mean of the values, if ever rarer outcomes have stopped making any difference to it."""
        sizes: list[float] = []
        with contextlib.suppress(OverflowError):
            for shares in self._ever_deeper():
                terms = [_times(value(exactly(x, "have a mean or a variance")), p) for x, p in shares.items()]
                sizes.append(math.fsum(map(abs, terms)))
            is_steady = len(sizes) > 1 and math.isclose(*sizes[-2:], rel_tol=_CLOSE / 10)
            if is_steady and not _rising(shares, terms):
                return math.fsum(terms)
        raise Refusal(
            f"This experiment's {name} can't be given: the sum grows without end, or settles too slowly to "
            "tell. Ask for its median(), or set a limit, as in .map(lambda x: min(x, 1000))."
        )


def _times(value: Any, chance: float) -> float:
    return float(value) * chance if abs(value) < 1e300 else float(value * Fraction(chance))


def _rising(shares: Likeliest, terms: list[float]) -> bool:
    """Whether the rarest outcomes of all have begun to count for more again, as factorials do."""
    rare = [abs(term) for term, chance in zip(terms, shares.values(), strict=True) if chance < 1e-100]
    tenth = len(rare) // 10
    return tenth > 0 and sum(rare[-tenth:]) > sum(rare[-2 * tenth : -tenth])
