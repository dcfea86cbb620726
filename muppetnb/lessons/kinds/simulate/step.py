"""The `simulate` step: thousands of trials at once."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from muppetnb.chance import Experiment, TooBig
from muppetnb.chance.events import Event, as_test, event_name
from muppetnb.chance.outcomes import label
from muppetnb.chance.proportion import Proportion
from muppetnb.lessons.file.events import outcome_among, outcomes_of
from muppetnb.lessons.file.keys import StepKeys
from muppetnb.lessons.goes import MAX_TOLD_APART, named_event
from muppetnb.lessons.kinds.compare.step import questions_answered_by
from muppetnb.lessons.renaming import OutcomeNames, outcome_id
from muppetnb.lessons.step import LessonStep
from muppetnb.work.entries import Simulated
from muppetnb.work.work import Work

if TYPE_CHECKING:
    from muppetnb.lessons.plan import LessonPlan

_OTHER = "other"


@dataclass(frozen=True, kw_only=True)
class Simulation(LessonStep):
    """The lab's explorer. It shows the exact answer once the step `reveal` is done."""

    experiment: Experiment[Any]
    event: Event
    reveal: str = ""
    outcomes: Mapping[Any, str]
    """Each outcome, with the id that it is stored by."""

    task = "a run of the simulation"

    @classmethod
    def read(cls, keys: StepKeys) -> Self:
        experiment = keys.experiment()
        event = named_event(keys, experiment)
        if len(possible := outcomes_of(experiment)) > MAX_TOLD_APART:
            name, happened = event_name(event), as_test(event)
            experiment, event = experiment.map(lambda each: name if happened(each) else _OTHER), name
            possible = [name, _OTHER]
        outcomes = {outcome: outcome_id(outcome) for outcome in possible}
        for id, written in keys.get("outcomes", dict[str, Any], {}).items():
            if (outcome := outcome_among(keys.scope.values.resolved(written), outcomes)) is None:
                raise keys.fault("outcomes", f"The experiment can't give {label(written, quoted=True)}.")
            outcomes[outcome] = id
        return cls(
            keys.id,
            keys.text("title", "Let the computer try"),
            experiment=experiment,
            event=event,
            reveal=keys.step("reveal", default=""),
            outcomes=outcomes,
        )

    def is_done(self, work: Work) -> bool:
        return bool(work.simulated(self.key).tries)

    def tells(self, plan: "LessonPlan", chance: Fraction | float) -> tuple[str, ...]:
        is_this = self.experiment.p(self.event) == chance
        return (self.key, *questions_answered_by(chance, plan, [self.reveal])) if is_this else ()

    @cached_property
    def hits(self) -> set[Any]:
        """The outcomes that give the event."""
        return set(filter(as_test(self.event), self.outcomes))

    @cached_property
    def names(self) -> OutcomeNames:
        try:
            return OutcomeNames(self.experiment.exact(), self.hits)
        except TooBig:
            return OutcomeNames(self.experiment.listing(), self.hits)

    def entry_for(self, counts: Counter[Any]) -> Simulated:
        happened, misses, hits = as_test(self.event), dict[str, int](), dict[str, int]()
        for outcome, count in counts.items():
            (hits if happened(outcome) else misses)[self.outcomes.get(outcome) or outcome_id(outcome)] = count
        return Simulated(self.key, *self.score_of(counts), misses, hits, self.names.stamp)

    def counts_in(self, run: Simulated) -> Counter[Any]:
        """Stored trials by today's outcomes: none, if they are of another experiment.

        Those whose outcomes were not kept, or can't be followed, stay hits or misses.
        """
        if self.names.has_changed(run.stamp):
            return Counter()
        given_ids = {id: outcome for outcome, id in self.outcomes.items() if id != outcome_id(outcome)}
        stored = run.misses | run.kinds_of_hit
        unlisted = {id: int(id) for id in stored if run.stamp and id.isdecimal()}  # from an endless tail
        outcomes = unlisted | self.names.follow(run.stamp) | given_ids
        known = Counter({outcomes[id]: number for id, number in stored.items() if id in outcomes})
        if run.stamp and known.total() == run.tries:
            return known
        counts: Counter[Any] = Counter()
        for is_hit, total in [(True, run.hits), (False, run.tries - run.hits)]:
            alike = [outcome for outcome in self.outcomes if (outcome in self.hits) == is_hit]
            kept = run.kinds_of_hit if is_hit else run.misses
            side = Counter(
                {outcomes[id]: kept[id] for id in kept if id in outcomes and outcomes[id] in alike}
            )
            is_vague = not alike or (len(alike) > 1 and isinstance(self.event, str))
            side[_OTHER if is_vague else alike[-1]] += total - side.total()
            counts += side
        return counts

    def score_of(self, counts: Counter[Any]) -> Proportion:
        happened = as_test(self.event)
        return Proportion(
            sum(count for outcome, count in counts.items() if happened(outcome)), counts.total()
        )

    def runs(self, work: Work) -> list[Counter[Any]]:
        """A pupil's trials, run by run."""
        return list(filter(None, map(self.counts_in, work.remembered(self.key, Simulated))))

    def simulated(self, work: Work) -> Proportion:
        return self.score_of(sum(self.runs(work), Counter()))
