"""An endless distribution, exactly: a few geometric series, each with a formula for its outcomes."""

import itertools
import math
import operator
from collections.abc import Callable, Hashable, Iterable, Iterator
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from muppetnb.chance.events import Event, as_test, members
from muppetnb.chance.figures import as_fraction
from muppetnb.chance.formulas import Case, Formula, Stuck, first_or_later
from muppetnb.chance.functions import Rule
from muppetnb.chance.law import exactly
from muppetnb.chance.limits import Endless
from muppetnb.chance.outcomes import pieces
from muppetnb.chance.process import Certain, Mapped, Process, Then, Together
from muppetnb.chance.retries import Kept, Tries

_WORK = 15_000  # rays handled for one answer, the longer ones counting for more: under a second
_TELLS_TYPES = ("type", "isinstance", "hasattr", "getattr", "id")  # these would see through a formula
_variables = itertools.count(1)


class Ray(NamedTuple):
    """For all whole values from 0 up of its variables n, the outcome has chance weight * ∏ ratios[n] ** n."""

    weight: Fraction
    ratios: dict[int, Fraction]
    outcome: Any  # a plain outcome, a Formula, or a tuple with formulas in it

    @property
    def chance(self) -> Fraction:
        return self.weight / math.prod(1 - ratio for ratio in self.ratios.values())

    def within(self, case: Case) -> "Ray":
        ratios = dict(self.ratios)
        ratio = ratios.pop(case.variable)
        for variable, multiple in case.multiples.items():
            ratios[variable] = ratios.get(variable, 1) * ratio**multiple
        return Ray(self.weight * ratio**case.start, ratios, _within(self.outcome, case))

    def moment(self, power: int) -> Fraction | None:
        """What it adds to the mean of that power of the outcome, or None if that has no end."""
        if not isinstance(self.outcome, Formula):
            return self.chance * exactly(self.outcome, "have a mean or a variance") ** power
        total = Fraction(0)
        for monomial, factor in (self.outcome**power).terms.items():
            parts = {variable: (p, base) for variable, p, base in monomial}
            for variable, ratio in self.ratios.items():
                p, base = parts.get(variable, (0, 1))
                if abs(ratio * base) >= 1:
                    return None
                factor *= _series(p, ratio * base)
            total += factor
        return self.weight * total


def geometric(chance: Fraction) -> Ray:
    variable = next(_variables)
    return Ray(chance, {variable: 1 - chance}, Formula.variable(variable) + 1)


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


def _within(outcome: Any, case: Case) -> Any:
    if isinstance(outcome, Formula):
        return outcome.within(case)
    if isinstance(outcome, tuple) and formulas_in(outcome):
        return getattr(type(outcome), "_make", type(outcome))(_within(part, case) for part in outcome)
    return outcome


def _key(outcome: Any) -> Hashable:
    if isinstance(outcome, Formula):
        return Formula, frozenset(outcome.terms.items())
    return type(outcome), tuple(map(_key, outcome)) if isinstance(outcome, tuple) else outcome


def _merged(rays: Iterable[Ray]) -> list[Ray]:
    alike: dict[Hashable, Ray] = {}
    for ray in rays:
        used = {variable for formula in formulas_in(ray.outcome) for variable in formula.variables}
        ratios = {n: ratio for n, ratio in ray.ratios.items() if n in used or n < 0}
        weight = ray.weight / math.prod(1 - ratio for n, ratio in ray.ratios.items() if n not in ratios)
        key = _key(ray.outcome), frozenset(ratios.items())
        alike[key] = Ray(weight + alike[key].weight if key in alike else weight, ratios, ray.outcome)
    return list(alike.values())


def _joined(first: Ray, second: Ray, outcome: Any) -> Ray:
    if first.ratios.keys() & second.ratios.keys():  # a stage that calls itself twice over
        raise Stuck
    return Ray(first.weight * second.weight, first.ratios | second.ratios, outcome)


def _asked(function: Callable[[Any], Any], outcome: Any) -> Any:
    """`function(outcome)`, where a formula gets an answer only if its numbers would all get the same."""
    if not formulas_in(outcome):
        return function(outcome)
    if isinstance(function, Rule) and any(map(function.mentions, _TELLS_TYPES)):
        raise Stuck
    raised = Stuck.raised
    try:
        result = function(outcome)
    except Exception:  # real numbers will meet it again, if it is the function's fault
        raise Stuck from None
    if Stuck.raised != raised:
        raise Stuck
    return result


def among(event: Event) -> Callable[[Any], bool]:
    """For listed outcomes: whether a ray's outcome is one. A formula is split until it is past them all."""
    listed = [*event[:1], *event[-1:]] if isinstance(event, range) else members(event)
    numbers = [number for piece in pieces(listed) if (number := as_fraction(piece)) is not None]
    low, high, happens = min(numbers, default=1), max(numbers, default=0), as_test(event)

    def is_among(outcome: Any) -> bool:
        for formula in formulas_in(outcome):
            if formula > high or formula < low:
                return False
            raise first_or_later(max(formula.variables))
        return happens(outcome)

    return is_among


class Algebra:
    """Works stages out as rays. It is Stuck if a function does more than algebra can follow, or too much."""

    def __init__(self) -> None:
        self._work = 0
        self._open: dict[Process[Any], int] = {}  # the stages under way, each with its unknown outcome

    def rays(self, stage: Process[Any]) -> list[Ray]:
        if isinstance(stage, Certain):
            return [Ray(Fraction(1), {}, stage.outcome)]
        try:
            law = stage.listed
        except (Endless, Stuck):  # stuck if it has an outer stage's formula in it
            return self._unlisted(stage)
        self._spend(len(law.weights))
        if law.rounded:
            raise Stuck
        return [Ray(Fraction(weight, law.total), {}, outcome) for outcome, weight in law.weights.items()]

    def split(self, rays: list[Ray], function: Callable[[Any], Any]) -> Iterator[tuple[Ray, Any]]:
        """The rays, cut into those for which the function has one answer, with that answer."""
        while rays:
            parts: list[Ray] = []
            for ray in rays:
                self._spend(1 + len(ray.ratios) + ray.weight.denominator.bit_length() // 2_000)
                try:
                    result = function(ray.outcome)
                except Stuck as stuck:
                    if not stuck.cases or not all(
                        {c.variable, *c.multiples} <= ray.ratios.keys() for c in stuck.cases
                    ):
                        raise
                    parts.extend(map(ray.within, stuck.cases))
                else:
                    yield ray, result
            rays = _merged(parts)

    def where(self, rays: list[Ray], event: Event, happens: bool = True) -> list[Ray]:
        test = partial(_holds, event) if callable(event) else among(event)
        return [ray for ray, holds in self.split(rays, test) if holds == happens]

    def _unlisted(self, stage: Process[Any]) -> list[Ray]:
        if isinstance(stage, Tries) and not stage.attempt.rounded:
            return [geometric(stage.attempt.chance)]
        if isinstance(stage, Mapped):
            results = self.split(self.rays(stage.before), partial(_asked, stage.function))
            return _merged(ray._replace(outcome=result) for ray, result in results)
        if isinstance(stage, Together):
            return self._together(stage)
        if isinstance(stage, Then):
            return self._then(stage)
        if isinstance(stage, Kept):
            attempt = stage.attempt
            rays = self.rays(attempt.base)
            if any(variable < 0 for ray in rays for variable in ray.ratios):
                raise Stuck
            kept = self.where(rays, attempt.event, not attempt.avoid)
            chance = chance_of(kept)
            return [ray._replace(weight=ray.weight / chance) for ray in kept]
        if plain := stage.plainly():
            return self._unlisted(plain)
        raise Stuck

    def _together(self, stage: Together) -> list[Ray]:
        rays = [Ray(Fraction(1), {}, ())]
        for part in stage.parts:
            more = self.rays(part)
            self._spend(len(rays) * len(more))
            rays = [_joined(ray, last, (*ray.outcome, last.outcome)) for ray in rays for last in more]
        return rays

    def _then(self, stage: Then[Any]) -> list[Ray]:
        if unknown := self._open.get(stage):
            return [Ray(Fraction(1), {unknown: Fraction(0)}, Formula.variable(unknown))]
        firsts = self.rays(stage.before)
        unknown = self._open[stage] = -next(_variables)
        try:
            pairs = self.split(firsts, lambda outcome: self.rays(_asked(stage.follow, outcome)))
            rays = _merged(_joined(ray, last, last.outcome) for ray, lasts in pairs for last in lasts)
        finally:
            del self._open[stage]
        return _without_loops(rays, unknown)

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > _WORK:
            raise Stuck


def _holds(event: Callable[[Any], Any], outcome: Any) -> bool:
    return operator.truth(_asked(event, outcome))


def _without_loops(rays: list[Ray], unknown: int) -> list[Ray]:
    """Solve a stage that sometimes starts again, and adds a number to what it then gives."""
    ends = [ray for ray in rays if unknown not in ray.ratios]
    loops: dict[Any, Fraction] = {}
    for ray in rays:
        if unknown in ray.ratios:
            added = ray.outcome - Formula.variable(unknown) if isinstance(ray.outcome, Formula) else None
            if len(ray.ratios) > 1 or as_fraction(added) is None:
                raise Stuck
            loops[added] = loops.get(added, 0) + ray.weight
    onward = 1 - loops.pop(0, Fraction(0))
    if len(loops) > 1 or not ends:
        raise Stuck
    ends = [ray._replace(weight=ray.weight / onward) for ray in ends]
    for added, chance in loops.items():
        variable = next(_variables)
        rounds = Ray(Fraction(1), {variable: chance / onward}, Formula.variable(variable) * added)
        ends = [
            _joined(ray, rounds, _asked(partial(operator.add, ray.outcome), rounds.outcome)) for ray in ends
        ]
    return ends
