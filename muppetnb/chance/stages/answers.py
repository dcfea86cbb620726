"""The exact answers that any stage gives, from its list of outcomes or, if that is endless, without one."""

from __future__ import annotations

import contextlib
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from muppetnb.chance.comparisons import Compared
from muppetnb.chance.distribution import Distribution
from muppetnb.chance.events import AnyOf, Condition, Event, as_test, frozen, members
from muppetnb.chance.functions import Rule
from muppetnb.chance.limits import Endless, TooBig, TooDeep
from muppetnb.chance.mistakes import Vocabulary, check_sorted
from muppetnb.chance.outcomes import in_order
from muppetnb.chance.stages import nesting
from muppetnb.errors import Refusal

if TYPE_CHECKING:
    from muppetnb.chance.endless.distribution import EndlessDistribution
    from muppetnb.chance.stages.process import Process

T_co = TypeVar("T_co", covariant=True)

_WATCHED = 100  # outcomes that a function is watched on
_WATCHED_CLOSELY = 5_000  # if it is written with a word that none of them has


class Answers(ABC, Generic[T_co]):
    before: Process[Any] | None = None  # the stage that this one carries on from
    numeric = False  # whether it gives only numbers, whatever they are
    too_deep = False  # whether listing it ran out of stack
    _busy = False

    @abstractmethod
    def work_out(self) -> Distribution[T_co]: ...

    def ruled_out(self) -> Iterable[Any]:
        """Outcomes that can't happen, but that it is no mistake to ask about."""
        return ()

    def words(self) -> set[str]:
        """The same for words that the user's functions could give."""
        return set()

    def sorts(self) -> bool:
        """Whether its tuples are sorted because their order is ignored."""
        return False

    def check_order(self, outcome: tuple[Any, ...]) -> None:
        """Refuse a tuple such as (6, 1), if this stage would have written it (1, 6)."""
        if self.sorts():
            check_sorted(outcome, in_order(outcome))

    def examples(self) -> Collection[Any]:
        """A few outcomes, for when they can't all be listed."""
        return ()

    @cached_property
    def _worked_out(self) -> Distribution[T_co] | TooBig:
        if self._busy:  # it is one of its own later stages
            raise Endless
        earlier, stage = [], self.before
        while stage and "_worked_out" not in vars(stage):
            earlier.append(stage)
            stage = stage.before
        self._busy, self.too_deep = True, False
        try:
            # First things first, or hundreds of stages would recurse too deep.
            for stage in reversed(earlier):
                _ = stage._worked_out
            return self.work_out()
        except (RecursionError, TooDeep):  # never remembered: an inner stage may be fine on its own
            self.too_deep = True
            raise TooDeep from None
        except TooBig as refusal:
            return type(refusal)(*refusal.args)
        finally:
            self._busy = False

    @property
    def listed(self) -> Distribution[T_co]:
        """The distribution, by going through the outcomes of each stage."""
        if isinstance(distribution := self._worked_out, TooBig):
            raise type(distribution)(*distribution.args)
        return distribution

    @property
    def distribution(self) -> Distribution[T_co]:
        try:
            return self.listed
        except Endless:
            if nesting.is_inside() or (distribution := self._endless.finite) is None:
                raise
            return distribution

    @cached_property
    def _endless(self) -> EndlessDistribution:
        from muppetnb.chance.endless.distribution import EndlessDistribution

        return EndlessDistribution(cast("Process[T_co]", self))

    @property
    def _any_distribution(self) -> Distribution[T_co] | EndlessDistribution:
        try:
            return self.distribution
        except Endless:
            return self._endless

    @cached_property
    def vocabulary(self) -> Vocabulary:
        if self.numeric:
            return Vocabulary([1], complete=True)
        try:
            outcomes, complete = list(self.distribution.weights), True
        except Endless:
            outcomes, complete = self._endless.examples(), False
        except TooBig:
            outcomes, complete = list(self.examples()), False
        return Vocabulary(dict.fromkeys([*outcomes, *self.ruled_out()]), complete, self.words())

    def gives(self, event: Event) -> bool:
        """Whether each outcome that the event names is on the list of those that can happen."""
        with contextlib.suppress(TooBig, TypeError):
            if not self.numeric and not isinstance(event, range):
                weights = self.distribution.weights
                return all(member in weights for member in members(event))
        return False

    def check(self, event: Event) -> None:
        """Refuse an event that is mistyped."""
        if callable(event):
            self.check_function(condition := frozen(event))
            if self._is_only_a_number(condition):
                raise Refusal(
                    f"An event says True or False, and this function gives numbers such as "
                    f"{condition.number_given}, which all count as True. Compare each, using == or >."
                )
        elif not self.gives(event):
            with contextlib.suppress(RecursionError):
                for member in () if isinstance(event, range | AnyOf) else members(event):
                    if isinstance(member, tuple):
                        self.check_order(member)
                self.vocabulary.check(event)

    def _is_only_a_number(self, event: Condition) -> bool:
        """As `sum(dice)` is, and `dice[0] or dice[1] == 6`. But `dice.count(6)` can say no, by 0."""
        if event.may_be_mistyped and not nesting.is_inside():
            with contextlib.suppress(Exception):  # whoever asks will meet the function's own faults
                is_suspect = all(map(event, self._spread(_WATCHED))) and event.number_given
                return bool(is_suspect and self.chance(event) == 1)
        return False

    def check_function(self, function: object) -> None:
        """Refuse a user's function that compares an outcome, or a part of one, with what it can never be."""
        if not isinstance(function, Rule) or not function.may_be_mistyped or nesting.is_inside():
            return
        is_suspect = function.words and not function.words <= self.vocabulary.spoken
        for comparison in function.comparisons(self._spread(_WATCHED_CLOSELY if is_suspect else _WATCHED)):
            self.check_comparison(comparison)

    def check_comparison(self, comparison: Compared) -> None:
        self.vocabulary.check_comparison(comparison)
        if isinstance(comparison.value, tuple) and () in comparison.places:
            self.check_order(comparison.value)

    def _spread(self, most: int) -> list[Any]:
        """All of its outcomes if they are few, and otherwise some from all over."""
        try:
            outcomes = [1, 2, 3] if self.numeric else list(self.distribution.weights)
        except TooBig:
            outcomes = [*self.examples()] or [*self.vocabulary.outcomes]
        return outcomes if len(outcomes) <= most else Random(0).sample(outcomes, most)

    def listing(self) -> dict[T_co, Fraction]:
        return self._any_distribution.listing

    def p(self, event: Event) -> Fraction:
        event = frozen(event)
        as_test(event)  # refuses what is no event at all
        self.check(event)
        return self.chance(event)

    def chance(self, event: Event) -> Fraction:
        return self._any_distribution.p(event)

    def mean(self) -> Fraction:
        return self._any_distribution.mean()

    def variance(self) -> Fraction:
        return self._any_distribution.variance()

    def at_most(self, limit: Fraction) -> Fraction:
        return self._any_distribution.at_most(limit)

    def at_least(self, limit: Fraction) -> Fraction:
        return self._any_distribution.at_least(limit)

    def quantile(self, share: Fraction) -> Any:
        return self._any_distribution.quantile(share)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("_endless", "likeness")}
