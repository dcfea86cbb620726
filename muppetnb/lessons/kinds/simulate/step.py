"""The `simulate` step: thousands of trials at once."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from muppetnb.chance import Experiment
from muppetnb.chance.events import Event, as_test, event_name
from muppetnb.chance.outcomes import label
from muppetnb.lessons.file.events import outcome_among, outcomes_of
from muppetnb.lessons.file.keys import StepKeys
from muppetnb.lessons.goes import MAX_TOLD_APART, named_event, outcome_id
from muppetnb.lessons.step import LessonStep
from muppetnb.work.entries import Simulated
from muppetnb.work.work import Work

_OTHER = "other"


@dataclass(frozen=True, kw_only=True)
class Simulation(LessonStep):
    """The lab's explorer. It shows the exact answer once the step `reveal` is done."""

    experiment: Experiment[Any]
    event: Event
    reveal: str = ""
    outcomes: Mapping[Any, str] = field(default_factory=dict)
    """Each outcome, with the id that it is stored by. Not needed where there are only two."""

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

    def hits_in(self, counts: Counter[Any]) -> int:
        happened = as_test(self.event)
        return sum(count for outcome, count in counts.items() if happened(outcome))

    def entry_for(self, counts: Counter[Any]) -> Simulated:
        hits, misses = self._ids(True), self._ids(False)

        def by_id(ids: Mapping[Any, str]) -> dict[str, int]:
            return {id: counts[outcome] for outcome, id in ids.items() if counts[outcome]}

        return Simulated(
            self.key,
            self.hits_in(counts),
            counts.total(),
            by_id(misses),
            by_id(hits) if len(hits) > 1 else {},
        )

    def counts_of(self, run: Simulated) -> Counter[Any]:
        """Trials whose outcomes were not kept, or are gone from the lesson, stay hits or misses."""
        counts: Counter[Any] = Counter()
        for hit, kept, total in [
            (True, run.kinds_of_hit, run.hits),
            (False, run.misses, run.tries - run.hits),
        ]:
            known = Counter({outcome: kept.get(id, 0) for outcome, id in self._ids(hit).items()})
            alike = list(self._ids(hit)) or [
                each for each in outcomes_of(self.experiment) if (each == self.event) == hit
            ]
            is_vague = not alike or (len(alike) > 1 and isinstance(self.event, str))
            known[_OTHER if is_vague else alike[-1]] += total - known.total()
            counts += known
        return counts

    def _ids(self, hits: bool) -> dict[Any, str]:
        happened = as_test(self.event)
        return {outcome: id for outcome, id in self.outcomes.items() if happened(outcome) == hits}
