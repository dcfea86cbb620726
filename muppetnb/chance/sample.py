"""What came up when an experiment was run, by the computer or with real dice."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np

from muppetnb.chance import display
from muppetnb.chance.decimals import settled
from muppetnb.chance.distribution import Distribution, as_limit, as_share
from muppetnb.chance.events import NO_EVENT, Event, as_test, frozen, members
from muppetnb.chance.functions import Rule
from muppetnb.chance.limits import TooBig, whole_number
from muppetnb.chance.mistakes import Vocabulary
from muppetnb.chance.outcomes import added_up, label
from muppetnb.chance.proportion import wilson
from muppetnb.chance.rows import MAX_TRIAL_ROWS, Order, OrderedTrials, Row, trial_rows
from muppetnb.chance.simulation import in_stretches, thinned
from muppetnb.chance.stages.rolling import Batch
from muppetnb.errors import Refusal
from muppetnb.text import counted

if TYPE_CHECKING:
    from muppetnb.chance.experiment import Experiment
    from muppetnb.charts import Chart

T_co = TypeVar("T_co", covariant=True)

_WATCHED = 300  # outcomes that a function is watched on


class Sample(Generic[T_co]):
    """Results, from `experiment.simulate(...)` or typed in: a list in order, or a dict of counts.

    Name the experiment they came from, and charts can show its exact chances too. `+` pools samples.

    >>> ours = Sample(["red", "blue", "red"]) + Sample({"red": 1, "blue": 4})
    >>> ours.trials, ours.p("red")
    (8, 0.375)
    """

    def __init__(
        self, results: Iterable[T_co] | Mapping[T_co, int] = (), experiment: Experiment[Any] | None = None
    ) -> None:
        self.experiment = experiment
        self._stretches: list[Counter[T_co]]
        order: list[OrderedTrials] = []
        if isinstance(results, Mapping):
            counts = added_up(
                (settled(x), whole_number(n, f"The count of {label(x)}", 0)) for x, n in results.items()
            )
            self._stretches = [+Counter(counts)] if any(counts.values()) else []
        else:
            values = [settled(result) for result in results]
            self._stretches = in_stretches([Batch(values, np.arange(len(values)))] if values else [], order)
        self._counts = _pooled(self._stretches)
        if experiment is not None and self._counts:
            experiment._process.check(set(self._counts))
        self._order: Order = order or self._stretches

    @classmethod
    def from_stretches(
        cls, stretches: list[Counter[Any]], experiment: Experiment[Any] | None, order: Order | None = None
    ) -> Sample[Any]:
        """From the counts of one run of trials after another."""
        sample = cls((), experiment)
        sample._stretches, sample._counts = stretches, _pooled(stretches)
        sample._order = order if order and sample.trials <= MAX_TRIAL_ROWS else stretches
        return sample

    @property
    def trials(self) -> int:
        return sum(self._counts.values())

    @property
    def counts(self) -> Counter[T_co]:
        """How often each outcome came up."""
        return Counter(self._counts)

    def count(self, event: Event) -> int:
        """How often the event happened."""
        return sum(self._counts[outcome] for outcome in self._matching(event))

    def p(self, event: Event, *, given: Event = NO_EVENT) -> float:
        """The share of trials in which the event happened. With `given`, of those in which that did."""
        if given is NO_EVENT:
            return self.count(event) / self._distribution().total
        known = self._matching(given)
        if not known:
            raise Refusal("What is given never happened in this sample. Run more trials.")
        both = known & self._matching(event)
        return sum(self._counts[x] for x in both) / sum(self._counts[x] for x in known)

    def at_most(self, limit: float | Fraction) -> float:
        """The share of trials that gave this number or a smaller one."""
        return float(self._distribution().at_most(as_limit(limit)))

    def at_least(self, limit: float | Fraction) -> float:
        """The share of trials that gave this number or a larger one."""
        return float(self._distribution().at_least(as_limit(limit)))

    def interval(self, event: Event) -> tuple[float, float]:
        """The 95% Wilson interval: the chances that could well have given this sample."""
        return wilson(self.count(event), self._distribution().total)

    def mean(self) -> float:
        return float(self._distribution().mean())

    def variance(self) -> float:
        """The estimate of the experiment's variance: the squared distances from the mean, over n - 1."""
        distribution = self._distribution()
        if distribution.total < 2:
            raise Refusal("One trial tells nothing about the spread. A variance needs at least two.")
        return float(distribution.variance() * distribution.total / (distribution.total - 1))

    def sd(self) -> float:
        """The square root of `variance()`."""
        return math.sqrt(self.variance())

    def quantile(self, share: float | Fraction) -> Any:
        """The smallest result k with `at_most(k) >= share`."""
        return self._distribution().quantile(as_share(share))

    def median(self) -> float:
        """The middle result, or halfway between the middle two."""
        trials = self._distribution().total
        middle = (self.quantile(Fraction(place, trials)) for place in ((trials + 1) // 2, trials // 2 + 1))
        return float(sum(map(as_limit, middle)) / 2)

    def running(self, event: Event) -> list[tuple[int, int]]:
        """(trials so far, successes so far): after each of the first 50 trials, then ever more thinly."""
        matching = self._matching(event)
        trials = itertools.accumulate(stretch.total() for stretch in self._stretches)
        hits = (sum(stretch[key] for key in matching.intersection(stretch)) for stretch in self._stretches)
        return list(zip(trials, itertools.accumulate(hits), strict=True))

    def rows(self) -> list[Row]:
        """One flat dict for each trial, in the order that they happened, for pandas or a CSV.

        >>> Sample([("H", 3)]).rows()
        [{'trial': 1, 'outcome_1': 'H', 'outcome_2': 3}]
        """
        return trial_rows(self._order, self._counts)

    def exact_p(self, event: Event) -> Fraction | None:
        """The chance that `p(event)` estimates, if it is known and can be worked out."""
        try:
            return None if self.experiment is None else self.experiment.p(event)
        except TooBig:
            return None

    def exact_listing(self) -> dict[Any, Fraction] | None:
        """The chances that the counts estimate, if they are known and can be worked out."""
        try:
            return None if self.experiment is None else self.experiment.listing()
        except TooBig:
            return None

    def plot(self, event: Event = NO_EVENT, *, exact: bool = True, normal: bool = False) -> Chart:
        """A bar for each outcome, with the exact chances laid over them unless `exact` is False."""
        from muppetnb.charts import sample_bars

        return sample_bars(self, event, exact=exact, normal=normal)

    def convergence(self, event: Event, *, exact: bool = True) -> Chart:
        """The event's running frequency, in its 95% band."""
        from muppetnb.charts import convergence

        return convergence(self, event, self.exact_p(event) if exact else None)

    def __add__(self, other: Sample[Any]) -> Sample[Any]:
        if not isinstance(other, Sample):
            return NotImplemented
        sources = {self.experiment, other.experiment} - {None}
        stretches = thinned([*self._stretches, *other._stretches])
        added_up([*self._counts.items(), *other._counts.items()])  # refuses True beside 1
        return Sample.from_stretches(
            stretches, sources.pop() if len(sources) == 1 else None, [*self._order, *other._order]
        )

    def __repr__(self) -> str:
        counts = f": {display.counts_text(self._counts)}" if self._counts else ""
        return f"<Sample of {counted(self.trials, 'trial')}{counts}>"

    def _repr_html_(self) -> str | None:
        return display.counts_html(self._counts) if self._counts else None

    def _distribution(self) -> Distribution[T_co]:
        if not self._counts:
            raise Refusal("This sample has no trials yet, so there is nothing to estimate from.")
        return Distribution(self._counts)

    def _matching(self, event: Event) -> set[T_co]:
        event = frozen(event)
        matching = set(filter(as_test(event), self._counts))
        if callable(event):
            if event.may_be_mistyped:
                self._check_function(event)
            if event.number_given and len(matching) == len(self._counts) and self.experiment is not None:
                self.experiment._process.check(event)
        elif isinstance(event, range) or len(matching) < len(members(event)):
            if self.experiment is not None:
                self.experiment._process.check(event)
            if self.experiment is None or not self.experiment._process.vocabulary.outcomes:
                Vocabulary(self._counts, complete=False).check(event)
        return matching

    def _check_function(self, event: Rule) -> None:
        """The experiment may be slow to work out, so it is asked only about tuples and unseen values."""
        seen = Vocabulary(self._counts, complete=self.experiment is not None)
        for comparison in event.comparisons(itertools.islice(self._counts, _WATCHED)):
            if self.experiment is None:
                seen.check_comparison(comparison)
            elif seen.rules_out(comparison) or isinstance(comparison.value, tuple):
                self.experiment._process.check_comparison(comparison)


class Classes(tuple[Sample[T_co], ...]):
    """One sample for each class."""

    @property
    def pooled(self) -> Sample[T_co]:
        return sum(self, Sample())

    def plot(self, event: Event, *, exact: bool = True) -> Chart:
        """Each class's frequency with its 95% interval, side by side."""
        from muppetnb.charts import many_classes

        return many_classes(self, event, self[0].exact_p(event) if exact else None)

    def __repr__(self) -> str:
        return f"<{len(self)} classes; compare them with .plot(event). Together: {self.pooled!r}>"


def _pooled(stretches: Iterable[Counter[T_co]]) -> Counter[T_co]:
    counts: Counter[T_co] = Counter()
    for stretch in stretches:
        counts.update(stretch)
    return counts
