"""The `simulate` step: thousands of trials at once."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, Self

from markupsafe import Markup

from muppetnb.chance import TooBig
from muppetnb.chance.events import as_test, event_name
from muppetnb.chance.formatting import chance_text
from muppetnb.chance.outcomes import label
from muppetnb.chance.proportion import Proportion
from muppetnb.language import ENGLISH, N_, speaking, tr
from muppetnb.lessons.file.events import named, outcome_among, outcomes_of
from muppetnb.lessons.file.fields import Key, KeyFault, LessonScope, StepId
from muppetnb.lessons.file.translation import Translation
from muppetnb.lessons.goes import MAX_TOLD_APART, ExperimentStep
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.printed import answer_box
from muppetnb.lessons.progress import questions_answered_by
from muppetnb.lessons.prose import plain
from muppetnb.lessons.registry import register_kind
from muppetnb.lessons.renaming import OutcomeNames, outcome_id
from muppetnb.lessons.step import Title
from muppetnb.work.entries import Simulated
from muppetnb.work.work import Work

_OTHER = N_("other")
_SOME_HIT, _SOME_MISS = "earlier hits", "earlier misses"
"""Stand for stored trials whose outcomes are not known."""


@register_kind("simulate", panel="muppetnb.lessons.kinds.simulate.widgets:SimulationPanel")
@dataclass(frozen=True, kw_only=True)
class Simulation(ExperimentStep):
    """Thousands of trials, in the lab's explorer."""

    prompt: Title = N_("Let the computer try")
    reveal: Annotated[StepId, Key("The exact chance shows once this step is done.")] = ""
    given_ids: Annotated[
        Mapping[str, Any], Key("Ids to store outcomes by, each with its outcome.", name="outcomes")
    ] = field(default_factory=dict)
    outcomes: Mapping[Any, str] = field(default_factory=dict)
    """Each outcome, with the id that it is stored by."""

    task = N_("a run of the simulation")

    def prepared(self, scope: LessonScope) -> Self:
        experiment, event = self.experiment, named(self.event, self.name) if self.name else self.event
        names = self.shown_names
        if len(outcomes_of(experiment)) > MAX_TOLD_APART:
            name, happened = self._event_id(scope), as_test(event)
            names = {**names, name: self.event_words, _OTHER: tr(_OTHER)}
            experiment, event = experiment.map(lambda each: name if happened(each) else _OTHER), name
        outcomes = {outcome: outcome_id(outcome) for outcome in outcomes_of(experiment)}
        for id, written in self.given_ids.items():
            if (outcome := outcome_among(written, outcomes)) is None:
                raise KeyFault(
                    "outcomes",
                    tr("The experiment can't give {outcome}.", outcome=label(written, quoted=True)),
                )
            outcomes[outcome] = id
        return replace(self, experiment=experiment, event=event, outcomes=outcomes, shown_names=names)

    def _event_id(self, scope: LessonScope) -> str:
        """Its name as the file has it, since trials are stored by that."""
        if scope.translation.changes_nothing:
            return self.event_words
        with speaking(ENGLISH):
            scope = replace(scope, translation=Translation())
            event = scope.event(self.written["event"], self.experiment)
            return plain(scope.text(self.written.get("name", ""))) or event_name(event)

    def printed_solution(self, plan: LessonPlan) -> Markup:
        return answer_box(
            tr("The share settles near {chance}.", chance=chance_text(self.experiment.p(self.event)))
        )

    def is_done(self, work: Work) -> bool:
        return bool(work.simulated(self.key).tries)

    def tells(self, plan: LessonPlan, chance: Fraction | float) -> tuple[str, ...]:
        is_this = self.experiment.p(self.event) == chance
        return (self.key, *questions_answered_by(chance, plan, [self.reveal])) if is_this else ()

    @cached_property
    def names(self) -> OutcomeNames:
        hits = set(filter(self.is_hit, self.outcomes))
        try:
            return OutcomeNames(self.experiment.exact(), hits)
        except TooBig:
            return OutcomeNames(self.experiment.listing(), hits)

    def is_hit(self, outcome: Any) -> bool:
        return outcome == _SOME_HIT if outcome in (_SOME_HIT, _SOME_MISS) else as_test(self.event)(outcome)

    def entry_for(self, counts: Counter[Any]) -> Simulated:
        misses, hits = dict[str, int](), dict[str, int]()
        for outcome, count in counts.items():
            id = self.outcomes.get(outcome) or outcome_id(outcome)
            (hits if self.is_hit(outcome) else misses)[id] = count
        return Simulated(self.key, *self.score_of(counts), misses, hits, self.names.stamp)

    def counts_in(self, run: Simulated) -> Counter[Any]:
        """Stored trials by today's outcomes: none, if they are of another experiment.

        Those whose outcomes were not kept, or can't be followed, stay hits or misses.
        """
        if self.names.has_changed(run.stamp):
            return Counter()
        stored = run.misses | run.kinds_of_hit
        unlisted = {id: int(id) for id in stored if run.stamp and id.isdecimal()}  # from an endless tail
        given = {id: outcome for outcome, id in self.outcomes.items() if id in self.given_ids}
        outcomes = unlisted | self.names.follow(run.stamp) | given
        if run.stamp and stored.keys() <= outcomes.keys() and sum(stored.values()) == run.tries:
            return Counter({outcomes[id]: count for id, count in stored.items()})
        counts: Counter[Any] = Counter()
        for vague, kept, total in [
            (_SOME_HIT, run.kinds_of_hit, run.hits),
            (_SOME_MISS, run.misses, run.tries - run.hits),
        ]:
            alike = [outcome for outcome in self.outcomes if self.is_hit(outcome) == self.is_hit(vague)]
            known = Counter({outcomes[id]: kept[id] for id in kept if outcomes.get(id, vague) in alike})
            known[alike[0] if len(alike) == 1 else vague] += total - known.total()
            counts += known
        return counts

    def score_of(self, counts: Counter[Any]) -> Proportion:
        return Proportion(sum(counts[outcome] for outcome in filter(self.is_hit, counts)), counts.total())

    def runs(self, work: Work) -> list[Counter[Any]]:
        """A pupil's trials, run by run."""
        return list(filter(None, map(self.counts_in, work.remembered(self.key, Simulated))))

    def simulated(self, work: Work) -> Proportion:
        return self.score_of(sum(self.runs(work), Counter()))
