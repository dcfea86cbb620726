"""One try at an experiment, and trying again until one succeeds."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any

import numpy as np

from muppetnb.chance import limits
from muppetnb.chance.events import Event, as_test, event_name, frozen, is_a_list, is_nameless
from muppetnb.chance.limits import TooBig
from muppetnb.chance.nodes import Branch, Fork, Node
from muppetnb.chance.outcomes import shown
from muppetnb.chance.stages.process import Process
from muppetnb.chance.stages.rolling import Batch, Codes, Roller
from muppetnb.language import current_language, tr, trc
from muppetnb.language.names import current_names

_MOST_WAYS = 100
_TOO_RARE = "What this experiment waits for is too rare to simulate, or impossible. Choose a likelier event."


class OneTry:
    """One try at an experiment, which succeeds if the event happens (or, if `avoid`, if it does not)."""

    _worded_for: object = None
    _worded = "", ""

    def __init__(self, base: Process[Any], event: Event, avoid: bool = False) -> None:
        self.base, self.event = base, frozen(event)
        self._happens, self.avoid = as_test(self.event), avoid
        self.rounded = False
        self._chance: Fraction | str
        try:
            chance = base.p(self.event)
        except TooBig as refusal:
            self._chance = str(refusal)
        else:
            self.rounded = isinstance(chance, float)
            self._chance = 1 - Fraction(chance) if avoid else Fraction(chance)

    def succeeds(self, outcome: Any) -> bool:
        return self._happens(outcome) != self.avoid

    @property
    def chance(self) -> Fraction:
        if isinstance(self._chance, str):
            raise TooBig(self._chance)
        return self._chance

    @property
    def hopeless(self) -> bool:
        return self._chance == 0

    def _patience(self) -> float:
        """How many misses in a row to put up with."""
        if isinstance(self._chance, str):
            return limits.PATIENCE
        if self._chance.numerator * limits.RAREST < self._chance.denominator:
            raise TooBig(_TOO_RARE)
        return math.inf

    def first_success(self, rng: Random) -> tuple[int, Any]:
        """The number of tries it took, and the outcome."""
        tries, patience = 1, self._patience()
        while not self.succeeds(outcome := self.base.draw(rng)):
            tries += 1
            if tries > patience:
                raise TooBig(_TOO_RARE)
        return tries, outcome

    def successes(self, roller: Roller, wanted: int) -> Iterator[tuple[Batch[Any], Codes]]:
        """Batches of tries, each with the places of its successes, until there are enough of those."""
        tries = found = misses = 0
        patience = self._patience()
        while found < wanted:
            batch = roller.some(self.base, math.ceil((wanted - found) * (tries + 1) / (found + 1)))
            places = np.flatnonzero(batch.hits(self.succeeds))[: wanted - found]
            tries, found = tries + len(batch), found + len(places)
            misses = 0 if len(places) else misses + len(batch)
            if misses > patience:
                raise TooBig(_TOO_RARE)
            yield batch, places

    def _names(self) -> tuple[str, str]:
        """For a success and a failure. A nameless function is told by its outcomes, if they are few."""
        event = self.event
        if isinstance(event, bool) and all(isinstance(outcome, bool) for outcome in self.base.listing()):
            return shown(event), shown(not event)
        if is_nameless(event):
            try:
                outcomes = self.base.distribution.weights
            except TooBig:
                return trc("a try's result", "success"), trc("a try's result", "not success")
            event = set(filter(self.succeeds, outcomes))
            if len(outcomes) - len(event) == 1 < len(event):
                bad = event_name(outcomes.keys() - event)
                return tr("not {event}", event=bad), bad
            if len(event) > 2:
                return trc("a try's result", "success"), trc("a try's result", "not success")
        name = event_name(event)
        return name, trc("a try's result", "other") if is_a_list(event) else tr("not {event}", event=name)

    @cached_property
    def _ways(self) -> int | None:
        """The equally likely ways of one try, if they are few enough to be worth leaving uncancelled."""
        try:
            return self.base.distribution.total if self.base.distribution.total <= _MOST_WAYS else None
        except TooBig:
            return None

    def fork(self, number: int, success: Callable[[], Node], failure: Callable[[], Node]) -> Fork:
        if self._worded_for != (reader := (current_language(), current_names())):
            self._worded_for, self._worded = reader, self._names()
        yes, no = self._worded
        ways = [(yes, self.chance, success), (no, 1 - self.chance, failure)]
        return Fork(
            trc("a tree's stage", "try {number}", number=number),
            lambda: (Branch(name, p, grow(), self._ways) for name, p, grow in ways if p),
        )
