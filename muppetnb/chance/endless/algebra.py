"""Working an endless experiment out as rays, by handing its functions formulas in place of numbers."""

import contextlib
import operator
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial, reduce
from typing import Any

from muppetnb.chance.decimals import settled
from muppetnb.chance.endless.formulas import Formula, Stuck, Substitution, first_or_later
from muppetnb.chance.endless.rays import (
    Ray,
    chance_of,
    formulas_in,
    geometric,
    joined_rays,
    longest_wait,
    merged,
    new_variable,
    outcome_key,
    with_tail,
    within,
)
from muppetnb.chance.events import Event, as_test, edges
from muppetnb.chance.formatting import as_fraction
from muppetnb.chance.functions import Rule, likeness
from muppetnb.chance.limits import Endless
from muppetnb.chance.outcomes import pieces
from muppetnb.chance.stages import nesting
from muppetnb.chance.stages.process import Certain, Mapped, Process, Then, Together
from muppetnb.chance.stages.repeated import Extreme
from muppetnb.chance.stages.retries import Conditioned, Tries

_WORK = 15_000  # rays handled for one answer, the longer ones counting for more: under a second
_KNOWN_UP_TO = 60  # where a stage is no geometric series; two such can still stand side by side
_TRIED = (0, 7, 40)  # values of a formula's variables
_TELLS_TYPES = ("type", "isinstance", "hasattr", "getattr", "id")  # these would see through a formula


def _asked(function: Callable[[Any], Any], outcome: Any) -> Any:
    """`function(outcome)`, where a formula gets an answer only if its numbers would all get the same."""
    if not formulas_in((outcome, *getattr(function, "held", ()))):
        return function(outcome)
    if isinstance(function, Rule) and any(map(function.mentions, _TELLS_TYPES)):
        raise Stuck
    raised = Stuck.raised
    try:
        result = function(outcome)
    except Exception:  # real numbers will meet it again, if it is the function's fault
        raise Stuck from None
    if Stuck.raised != raised or _tells_formula_from_number(function, outcome, result):
        raise Stuck
    return result


def _tells_formula_from_number(function: Callable[[Any], Any], outcome: Any, result: Any) -> bool:
    """A `match` statement or a library can ask for a type unseen, so real numbers are tried as well."""
    variables = {variable for formula in formulas_in(outcome) for variable in formula.variables}
    holds_formulas = formulas_in(tuple(getattr(function, "held", ())))
    if isinstance(result, Process) or holds_formulas or min(variables, default=-1) < 0:
        return False
    for value in _TRIED:
        cases = (Substitution(variable, value, {}) for variable in variables)
        number, expected = reduce(within, cases, (outcome, result))
        try:
            if function(number) != expected:
                return True
        except Exception:  # as above
            return True
    return False


def among(event: Event) -> Callable[[Any], bool]:
    """For listed outcomes: whether a ray's outcome is one. A formula is split until it is past them all."""
    numbers = [number for piece in pieces(edges(event)) if (number := as_fraction(piece)) is not None]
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
        self._carrying: list[tuple[Then[Any], int, int]] = []  # the same, with the place of a running total

    def rays(self, stage: Process[Any]) -> list[Ray]:
        if isinstance(stage, Certain):
            return [Ray(Fraction(1), {}, stage.outcome)]
        for first, place, unknown in self._carrying:
            if isinstance(stage, Then) and _differences(first, stage) == [place]:
                total = _rule(stage).held[place]
                return [Ray(Fraction(1), {unknown: Fraction(0)}, Formula.variable(unknown) + total)]
        try:
            distribution = stage.listed
        except (Endless, Stuck):  # stuck if it has an outer stage's formula in it
            return self._unlisted(stage)
        self._spend(len(distribution.weights))
        if distribution.rounded:
            raise Stuck
        return [
            Ray(Fraction(weight, distribution.total), {}, outcome)
            for outcome, weight in distribution.weights.items()
        ]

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
            rays = merged(parts)

    def where(self, rays: list[Ray], event: Event, happens: bool = True) -> list[Ray]:
        test = partial(_holds, event) if callable(event) else among(event)
        return [ray for ray, holds in self.split(rays, test) if holds == happens]

    def _unlisted(self, stage: Process[Any]) -> list[Ray]:
        if isinstance(stage, Tries) and not stage.attempt.rounded:
            return [geometric(stage.attempt.chance)]
        if isinstance(stage, Extreme) and isinstance(stage.base, Tries) and not stage.base.attempt.rounded:
            chance, times = stage.base.attempt.chance, stage.times
            self._spend(times**2 * chance.denominator.bit_length() // 10 if stage.highest else times // 10)
            return longest_wait(chance, times) if stage.highest else [geometric(1 - (1 - chance) ** times)]
        if chances := stage.first_chances(_KNOWN_UP_TO):
            return with_tail(chances, partial(_moment, stage))
        if isinstance(stage, Mapped):
            results = self.split(self.rays(stage.before), partial(_asked, stage.function))
            return merged(ray._replace(outcome=result) for ray, result in results)
        if isinstance(stage, Together):
            return self._together(stage)
        if isinstance(stage, Then):
            return self._carried(stage) if stage.too_deep else self._then(stage)
        if isinstance(stage, Conditioned):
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
            rays = [joined_rays(ray, last, (*ray.outcome, last.outcome)) for ray in rays for last in more]
        return rays

    def _then(self, stage: Then[Any]) -> list[Ray]:
        if unknown := self._open.get(stage):
            return [Ray(Fraction(1), {unknown: Fraction(0)}, Formula.variable(unknown))]
        firsts = self.rays(stage.before)
        unknown = self._open[stage] = -new_variable()
        try:
            return _without_loops(self._followed(firsts, stage.follow), unknown)
        finally:
            del self._open[stage]

    def _followed(self, firsts: list[Ray], follow: Callable[[Any], Process[Any]]) -> list[Ray]:
        pairs = self.split(firsts, lambda outcome: self.rays(_asked(follow, outcome)))
        return merged(joined_rays(ray, last, last.outcome) for ray, lasts in pairs for last in lasts)

    def _carried(self, stage: Then[Any]) -> list[Ray]:
        """A stage that calls itself with a running total.

        Run from an unknown total, it must give that total plus something that doesn't depend on it.
        """
        firsts = self.rays(stage.before)
        nexts = (_asked(stage.follow, ray.outcome) for ray in firsts)
        changes = (_differences(stage, after) for after in nexts if isinstance(after, Then))
        place = next((places[0] for places in changes if len(places) == 1), None)
        if place is None:
            self._spend(_WORK // 4)  # listing each stage that follows is slow to fail
            return self._then(stage)
        start, total, unknown = _rule(stage).held[place], Formula.variable(-new_variable()), -new_variable()
        general = Then(stage.before, _rule(stage).holding(place, total))
        self._carrying.append((general, place, unknown))
        try:
            rays = self._followed(firsts, general.follow)
        finally:
            self._carrying.pop()
        added = [
            ray._replace(outcome=_asked(lambda pair: pair[0] - pair[1], (ray.outcome, total))) for ray in rays
        ]
        if as_fraction(start) is None or any(
            total.variables & f.variables for ray in added for f in formulas_in(ray.outcome)
        ):
            raise Stuck
        return [ray._replace(outcome=settled(ray.outcome + start)) for ray in _without_loops(added, unknown)]

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > _WORK:
            raise Stuck


def runs_away(step: Callable[[Any], Process[Any] | None], state: Any, next_state: Any) -> bool:
    """Whether it is proved that a chain can go on making this same move, ever further."""
    steps = Formula.variable(new_variable())
    with contextlib.suppress(Stuck, Exception), nesting.inside():
        move = _asked(step, _further(state, next_state, steps))
        onward = outcome_key(_further(state, next_state, steps + 1))
        rays = Algebra().rays(move) if move and next_state != state else []
        return any(outcome_key(ray.outcome) == onward for ray in rays)
    return False


def _further(state: Any, next_state: Any, steps: Formula) -> Any:
    if isinstance(state, tuple):
        parts = (_further(*pair, steps) for pair in zip(state, next_state, strict=True))
        return getattr(type(state), "_make", tuple)(parts)
    return state if state == next_state else state + steps * (next_state - state)


def _moment(stage: Process[Any], power: int) -> Fraction:
    mean, variance = stage.mean(), stage.exact_variance() if power == 2 else 0
    if isinstance(mean, float) or variance is None:
        raise Stuck
    return mean**power + variance


def _rule(stage: Then[Any]) -> Rule:
    if not isinstance(stage.follow, Rule):
        raise Stuck
    return stage.follow


def _differences(one: Then[Any], other: Then[Any]) -> list[int]:
    """If the stages differ only in values that their functions hold: the places of those values."""
    ours, theirs = _rule(one), _rule(other)
    if one.before.likeness != other.before.likeness or len(ours.held) != len(theirs.held):
        return []
    places = [i for i, value in enumerate(ours.held) if likeness(value) != likeness(theirs.held[i])]
    for place in places:
        theirs = theirs.holding(place, ours.held[place])
    return places if likeness(ours.function) == likeness(theirs.function) else []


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
        variable = new_variable()
        rounds = Ray(Fraction(1), {variable: chance / onward}, Formula.variable(variable) * added)
        ends = [
            joined_rays(ray, rounds, _asked(partial(operator.add, ray.outcome), rounds.outcome))
            for ray in ends
        ]
    return ends
