"""The steps that run an experiment with no board: go by go, or thousands at once."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Annotated, Any, Self

from msgspec import Meta

from muppetnb.chance import Experiment, TooBig
from muppetnb.chance.events import Event, as_test, event_name
from muppetnb.chance.outcomes import in_order, label
from muppetnb.classroom.activities import Collecting, Measure
from muppetnb.classroom.entries import Simulated
from muppetnb.classroom.lesson_file.events import named, outcome_among
from muppetnb.classroom.lesson_file.keys import StepKeys
from muppetnb.classroom.prose import plain
from muppetnb.classroom.step import LessonStep
from muppetnb.classroom.work import Work
from muppetnb.text import sentence

MAX_TOLD_APART = 200
"""Of an experiment with more outcomes, only whether the event happened is kept."""


@dataclass(frozen=True, kw_only=True)
class Draws(Collecting):
    """Goes of an experiment, made by clicking or with real things."""

    experiment: Experiment[Any]
    event: Event
    kept_apart: Mapping[Any, str]
    """Each outcome's label. Empty if there are too many."""

    deed = "a go at the experiment"

    @classmethod
    def read(cls, keys: StepKeys) -> Self:
        experiment = keys.experiment()
        event = _named_event(keys, experiment)
        name, happened = event_name(event), as_test(event)
        labels = {outcome: label(outcome, 1_000) for outcome in _told_apart(experiment)}
        outcomes = {words: _id(outcome) for outcome, words in labels.items()} or {"yes": "yes", "no": "no"}
        hits = [words for outcome, words in labels.items() if happened(outcome)] if labels else ["yes"]
        go = experiment.map(labels.__getitem__ if labels else lambda each: "yes" if happened(each) else "no")
        return cls(
            keys.id,
            keys.text("title", "Try it"),
            experiment=experiment,
            event=event,
            kept_apart=labels,
            outcomes=outcomes,
            measure=Measure(
                f"Goes that give {name}" if "name" not in keys else sentence(name), name, go=go, hits=hits
            ),
            goes=keys.get("goes", Annotated[int, Meta(ge=1, le=1_000)], 20),
            by_hand=keys.get("by_hand", Annotated[int, Meta(ge=0)], 5),
            noun=plain(keys.text("noun", "go")),
        )

    def id_of(self, outcome: object) -> str:
        """Of an outcome itself, or of its words as somebody types them."""
        if (found := outcome_among(outcome, self.kept_apart)) is not None:
            return self.outcomes[self.kept_apart[found]]
        if not self.kept_apart and not isinstance(outcome, str) and self.experiment.p({outcome}):
            return "yes" if as_test(self.event)(outcome) else "no"
        return super().id_of(outcome)


@dataclass(frozen=True, kw_only=True)
class Simulation(LessonStep):
    """The lab's explorer. It shows the exact answer once the step `reveal` is done."""

    experiment: Experiment[Any]
    event: Event
    reveal: str = ""
    outcomes: Mapping[Any, str] = field(default_factory=dict)
    """Each outcome, with the id that it is stored by. Not needed where there are only two."""

    deed = "a run of the simulation"

    @classmethod
    def read(cls, keys: StepKeys) -> Self:
        experiment = keys.experiment()
        event = _named_event(keys, experiment)
        if not _told_apart(experiment):
            name, happened = event_name(event), as_test(event)
            experiment, event = experiment.map(lambda each: name if happened(each) else "other"), name
        outcomes = {outcome: _id(outcome) for outcome in experiment.exact()}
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
            alike = [outcome for outcome in self.experiment.exact() if as_test(self.event)(outcome) == hit]
            known[alike[0] if len(alike) == 1 or (hit and alike) else "other"] += total - known.total()
            counts += known
        return counts

    def _ids(self, hits: bool) -> dict[Any, str]:
        happened = as_test(self.event)
        return {outcome: id for outcome, id in self.outcomes.items() if happened(outcome) == hits}


def _named_event(keys: StepKeys, experiment: Experiment[Any]) -> Event:
    event = keys.event(experiment)
    return named(event, plain(keys.text("name"))) if "name" in keys else event


def _told_apart(experiment: Experiment[Any]) -> list[Any]:
    try:
        outcomes = list(experiment.exact())
    except TooBig:
        return []
    return in_order(outcomes) if len(outcomes) <= MAX_TOLD_APART else []


def _id(outcome: Any) -> str:
    words = label(outcome, 10_000)
    return words if len(words) <= 60 else sha256(words.encode()).hexdigest()[:16]
