"""An endless distribution, exactly: a few geometric series, each with a formula for its outcomes."""

import functools
import itertools
import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from muppetnb.chance.distribution import exactly
from muppetnb.chance.endless.formulas import Formula, Stuck, Substitution
from muppetnb.chance.outcomes import pieces

new_variable = itertools.count(1).__next__


class Tail(Fraction):
    """Stands for the ratio of a variable that is not geometric. Only its first two moments are known."""

    moment: Callable[[int], Fraction]


class Ray(NamedTuple):
    """For all whole values from 0 up of its variables n, the outcome has chance weight * ∏ ratios[n] ** n."""

    weight: Fraction
    ratios: dict[int, Fraction]
    outcome: Any  # a plain outcome, a Formula, or a tuple with formulas in it

    @property
    def chance(self) -> Fraction:
        return self.weight / math.prod(1 - ratio for ratio in self.ratios.values())

    def within(self, case: Substitution) -> "Ray":
        if any(isinstance(self.ratios[variable], Tail) for variable in (case.variable, *case.multiples)):
            raise Stuck
        ratios = dict(self.ratios)
        ratio = ratios.pop(case.variable)
        for variable, multiple in case.multiples.items():
            ratios[variable] = ratios.get(variable, 1) * ratio**multiple
        return Ray(self.weight * ratio**case.start, ratios, within(self.outcome, case))

    def moment(self, power: int) -> Fraction | None:
        """What it adds to the mean of that power of the outcome, or None if that has no end."""
        if not isinstance(self.outcome, Formula):
            return self.chance * exactly(self.outcome, "have a mean or a variance") ** power
        total = Fraction(0)
        for monomial, factor in (self.outcome**power).terms.items():
            parts = {variable: (p, base) for variable, p, base in monomial}
            for variable, ratio in self.ratios.items():
                p, base = parts.get(variable, (0, 1))
                if isinstance(ratio, Tail):
                    if base != 1 or p > 2:
                        raise Stuck
                    factor *= ratio.moment(p) if p else 1
                elif abs(ratio * base) >= 1:
                    return None
                else:
                    factor *= _series(p, ratio * base)
            total += factor
        return self.weight * total


def geometric(chance: Fraction) -> Ray:
    variable = new_variable()
    return Ray(chance, {variable: 1 - chance}, Formula.variable(variable) + 1)


def longest_wait(chance: Fraction, waits: int) -> list[Ray]:
    """By inclusion and exclusion, from the shortest of some of the waits. Half the weights are negative."""
    variable, rays = new_variable(), []
    for some in range(1, waits + 1):
        miss = (1 - chance) ** some
        weight = (-1) ** (some + 1) * math.comb(waits, some) * (1 - miss)
        rays.append(Ray(weight, {variable: miss}, Formula.variable(variable) + 1))
    return rays


def with_tail(chances: Sequence[Fraction], moment: Callable[[int], Fraction]) -> list[Ray]:
    """The chances of 0, 1, 2 and so on, and one ray for all the rest. `moment(p)` is the mean p-th power."""
    rays = [Ray(chance, {}, number) for number, chance in enumerate(chances) if chance]
    start, rest, variable, tail = len(chances), 1 - chance_of(rays), new_variable(), Tail(0)

    def beyond(power: int) -> Fraction:
        whole = sum(
            math.comb(power, p) * (-start) ** (power - p) * (moment(p) if p else 1) for p in range(power + 1)
        )
        return Fraction(whole - sum(ray.weight * (ray.outcome - start) ** power for ray in rays)) / rest

    tail.moment = functools.cache(beyond)
    return [*rays, Ray(rest, {variable: tail}, Formula.variable(variable) + start)] if rest else rays


def chance_of(rays: Iterable[Ray]) -> Fraction:
    return sum((ray.chance for ray in rays), Fraction(0))


def formulas_in(outcome: Any) -> list[Formula]:
    return [piece for piece in pieces([outcome]) if isinstance(piece, Formula)]


def _series(power: int, ratio: Fraction) -> Fraction:
    """The sum of n**power * ratio**n over all n."""
    sums = [1 / (1 - ratio)]
    for p in range(1, power + 1):
        sums.append(ratio * sum(math.comb(p, j) * sums[j] for j in range(p)) / (1 - ratio))
    return sums[-1]


def within(outcome: Any, case: Substitution) -> Any:
    if isinstance(outcome, Formula):
        return outcome.within(case)
    if isinstance(outcome, tuple) and formulas_in(outcome):
        return getattr(type(outcome), "_make", type(outcome))(within(part, case) for part in outcome)
    return outcome


def outcome_key(outcome: Any) -> Any:
    if isinstance(outcome, Formula):
        return Formula, frozenset(outcome.terms.items())
    return type(outcome), tuple(map(outcome_key, outcome)) if isinstance(outcome, tuple) else outcome


def merged(rays: Iterable[Ray]) -> list[Ray]:
    alike: dict[Hashable, Ray] = {}
    for ray in rays:
        used = {variable for formula in formulas_in(ray.outcome) for variable in formula.variables}
        ratios = {n: ratio for n, ratio in ray.ratios.items() if n in used or n < 0}
        weight = ray.weight / math.prod(1 - ratio for n, ratio in ray.ratios.items() if n not in ratios)
        key = outcome_key(ray.outcome), frozenset(ratios.items())
        alike[key] = Ray(weight + alike[key].weight if key in alike else weight, ratios, ray.outcome)
    return list(alike.values())


def joined_rays(first: Ray, second: Ray, outcome: Any) -> Ray:
    if first.ratios.keys() & second.ratios.keys():  # a stage that calls itself twice over
        raise Stuck
    return Ray(first.weight * second.weight, first.ratios | second.ratios, outcome)
