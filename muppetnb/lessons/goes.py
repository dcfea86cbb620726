"""The base of the steps that count goes by how they end."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from muppetnb.chance import Experiment
from muppetnb.chance.events import Event
from muppetnb.chance.proportion import Proportion
from muppetnb.errors import Refusal
from muppetnb.lessons.file.events import named
from muppetnb.lessons.file.keys import StepKeys
from muppetnb.lessons.progress import told_chance
from muppetnb.lessons.prose import plain
from muppetnb.lessons.step import ExactChance, LessonStep
from muppetnb.text import listed, quoted
from muppetnb.work.entries import Goes
from muppetnb.work.work import Work

if TYPE_CHECKING:
    from muppetnb.lessons.plan import LessonPlan


@dataclass(frozen=True)
class Measure:
    """What a class counts: of the goes that end in one of `among`, those that end in `hit`."""

    name: str
    hit: str
    among: Sequence[str] = ()
    """Empty for all goes."""
    go: Experiment[str] | None = None
    """One go as an experiment. None if it is too tangled to work out."""
    hits: Sequence[str] = ()
    """The outcomes that count, where `hit` is not one itself but a name for several."""

    @property
    def in_a_sentence(self) -> str:
        return self.name[0].lower() + self.name[1:]

    def score(self, counts: Mapping[str, int]) -> Proportion:
        hits = sum(counts.get(key, 0) for key in self.hits or [self.hit])
        return Proportion(hits, sum(counts.get(key, 0) for key in self.among or counts))

    @property
    def exact(self) -> Fraction | None:
        if self.go is None:
            return None
        return (self.go.given(set(self.among)) if self.among else self.go).p(set(self.hits) or self.hit)


@dataclass(frozen=True, kw_only=True)
class Collecting(LessonStep):
    """A step whose goes are counted by how they end."""

    outcomes: Mapping[str, str]
    """Each outcome's label, with the id that it is stored by."""
    goes: int
    measure: Measure | None = None
    by_hand: int | None = 3
    """The goes before quick ones are offered. None for never."""
    noun: str = "go"

    def is_done(self, work: Work) -> bool:
        return bool(work.counts(self.key))

    def exact_chance(self, plan: "LessonPlan") -> ExactChance | None:
        """Where no other step tells it, this one does, so that it can still be shown on the charts."""
        if not self.measure or (chance := self.measure.exact) is None:
            return None
        return ExactChance(chance, told_chance(plan, chance).steps or (self.key,))

    def entry_for(self, counts: Counter[str]) -> Goes:
        """The entry that stores these goes, which are counted by their outcomes' ids."""
        return Goes(self.key, dict(+counts))

    def counts_in(self, goes: Goes) -> Counter[str]:
        """Stored goes, by the ids of today's outcomes. One that can't be followed keeps its stored id."""
        return Counter(goes.counts)

    def score_in(self, goes: Goes) -> Proportion:
        """The successes among stored goes. Goes that are not certainly one or the other are left out."""
        return self.score_of(self.counts_in(goes))

    def counts(self, work: Work) -> Counter[str]:
        """All of a pupil's goes, as `counts_in` gives them."""
        return sum(map(self.counts_in, work.goes(self.key)), Counter())

    def goes_by_label(self, work: Work) -> dict[str, int]:
        counts = self.counts(work)
        return {label: counts[id] for label, id in self.outcomes.items()}

    def score(self, work: Work) -> Proportion:
        scores = [self.score_in(goes) for goes in work.goes(self.key)]
        return Proportion(sum(each.hits for each in scores), sum(each.tries for each in scores))

    def score_of(self, by_id: Mapping[str, int]) -> Proportion:
        by_label = {label: by_id.get(id, 0) for label, id in self.outcomes.items()}
        return self.measure.score(by_label) if self.measure else Proportion(0, 0)

    def id_of(self, outcome: object) -> str:
        ids = {name.casefold(): id for label, id in self.outcomes.items() for name in (id, label)}
        if id := ids.get(" ".join(str(outcome).casefold().split())):
            return id
        raise Refusal(
            f"A {self.noun} can't end in {quoted(outcome)}, only {listed(map(repr, self.outcomes), 'or')}."
        )


MAX_TOLD_APART = 200
"""Of an experiment with more outcomes, only whether the event happened is kept."""


def named_event(keys: StepKeys, experiment: Experiment[Any]) -> Event:
    event = keys.event(experiment)
    return named(event, plain(keys.text("name"))) if "name" in keys else event
