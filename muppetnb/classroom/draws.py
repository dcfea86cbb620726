"""The steps that run an experiment with no board: go by go, or thousands at once."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Annotated, Any, Self

from msgspec import Meta

from muppetnb.chance import Experiment, Spinner, TooBig
from muppetnb.chance.events import Event, as_test, event_name
from muppetnb.chance.outcomes import in_order, label
from muppetnb.classroom.activities import Collecting, Measure
from muppetnb.classroom.entries import MAX_DRAFT, Simulated
from muppetnb.classroom.lesson_file.events import named, outcome_among, outcomes_of
from muppetnb.classroom.lesson_file.experiments import look_of
from muppetnb.classroom.lesson_file.keys import Apparatus, StepKeys
from muppetnb.classroom.prose import plain
from muppetnb.classroom.step import LessonStep
from muppetnb.classroom.work import Work
from muppetnb.errors import Refusal
from muppetnb.text import quoted, sentence

MAX_TOLD_APART = 200
"""Of an experiment with more outcomes, only whether the event happened is kept."""
MAX_TYPED_GOES = 1_000

_YES, _NO, _OTHER = "yes", "no", "other"


@dataclass(frozen=True, kw_only=True)
class Draws(Collecting):
    """Goes of an experiment, made by clicking or with real things."""

    experiment: Experiment[Any]
    event: Event
    labels: Mapping[Any, str]
    """Of each outcome. Empty if there are too many to keep apart."""
    look: Apparatus = "die"

    deed = "a go at the experiment"

    @classmethod
    def read(cls, keys: StepKeys) -> Self:
        experiment = keys.experiment()
        event = _named_event(keys, experiment)
        labels = {outcome: label(outcome, 1_000) for outcome in _told_apart(experiment)}
        usual_look = keys.scope.looks.get(str(keys.get("experiment")).strip(), look_of(experiment))
        step = cls(
            keys.id,
            keys.text("title", "Try it"),
            experiment=experiment,
            event=event,
            labels=labels,
            look=keys.get("look", Apparatus, usual_look),
            outcomes={words: _id(outcome) for outcome, words in labels.items()} or {_YES: _YES, _NO: _NO},
            goes=keys.get("goes", Annotated[int, Meta(ge=1, le=MAX_TYPED_GOES)], 20),
            by_hand=keys.get("by_hand", Annotated[int, Meta(ge=0)], 5),
            noun=plain(keys.text("noun", "")) or "go",
        )
        hits = [words for outcome, words in labels.items() if step.is_hit(outcome)] or [_YES]
        name, chance = event_name(event), experiment.p(event)
        measure = Measure(
            sentence(name) if "name" in keys else f"Goes that give {name}",
            name,
            go=Spinner({hits[0]: chance, "": 1 - chance}),
            hits=hits,
        )
        return replace(step, measure=measure)

    @property
    def example(self) -> str:
        """How to type some results."""
        return ", ".join(re.sub(r"[(),]", "", words) for words in list(self.outcomes)[:2])

    def is_hit(self, outcome: Any) -> bool:
        return as_test(self.event)(outcome)

    def label_of(self, outcome: Any) -> str:
        return self.labels[outcome] if self.labels else _YES if self.is_hit(outcome) else _NO

    def id_of(self, outcome: object) -> str:
        """Of an outcome itself, or of its words as somebody types them."""
        if words := self._label_meant(outcome):
            return self.outcomes[words]
        raise Refusal(f"A {self.noun} can't end in {quoted(outcome)}. Results are like {self.example}.")

    def typed_results(self, typed: str) -> Counter[str]:
        """Such as "red red, red blue x 3", or "4 6 1". Where a comma could part two draws, it is refused."""
        results: Counter[str] = Counter()
        for line in filter(str.strip, re.split(r"[;\n]", typed[:MAX_DRAFT])):
            for part in [line] if self._label_meant(line) else re.split(r",(?![^(]*\))", line):
                many = (
                    None if self._label_meant(part) else re.fullmatch(r"(.+?) ?[x×*] ?([0-9]{1,9}) *", part)
                )
                words, times = (many[1], int(many[2])) if many else (part, 1)
                apart = not many and all(map(self._label_meant, words.split()))
                for each in words.split() if apart and not self._label_meant(words) else [words.strip()]:
                    self.id_of(each)
                    results[each] += times
        if not 0 < results.total() <= MAX_TYPED_GOES or len(typed) > MAX_DRAFT:
            raise Refusal(f"Type from 1 to {MAX_TYPED_GOES:,} results, with commas between: {self.example}.")
        return results

    def _label_meant(self, written: object) -> str:
        if isinstance(written, str) and written in self.outcomes:
            return written
        if self.labels:
            return self.labels.get(outcome_among(written, self.labels), "")
        if (word := str(written).strip().lower()) in self.outcomes:
            return word
        found = outcome_among(written, outcomes_of(self.experiment))
        return "" if found is None else self.label_of(found)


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
        if len(possible := outcomes_of(experiment)) > MAX_TOLD_APART:
            name, happened = event_name(event), as_test(event)
            experiment, event = experiment.map(lambda each: name if happened(each) else _OTHER), name
            possible = [name, _OTHER]
        outcomes = {outcome: _id(outcome) for outcome in possible}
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
