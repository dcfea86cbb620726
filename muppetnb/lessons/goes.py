"""The bases of the steps that run an experiment, and of those that count goes by how they end."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated

from markupsafe import Markup

from muppetnb.chance.events import any_of, event_name
from muppetnb.chance.formatting import chance_text
from muppetnb.chance.proportion import Proportion
from muppetnb.errors import Refusal
from muppetnb.lessons.file.fields import EventOf, ExperimentId, Key, Markdown, PlainText, Positive, Texts
from muppetnb.lessons.file.variables import values_in_words
from muppetnb.lessons.printed import answer_box, blanks
from muppetnb.lessons.progress import told_chance
from muppetnb.lessons.prose import phrase
from muppetnb.lessons.step import ExactChance, LessonStep
from muppetnb.markup import html, html_table
from muppetnb.text import listed, quoted
from muppetnb.work.entries import DrawnValues, Goes
from muppetnb.work.work import Work

if TYPE_CHECKING:
    from muppetnb.lessons.plan import LessonPlan

MAX_TOLD_APART = 200
"""Of an experiment with more outcomes, only whether the event happened is kept."""
MOST_TALLIED = 9
"""With more outcomes than this, or with real dice, a worksheet counts only successes and failures."""


@dataclass(frozen=True, kw_only=True)
class ExperimentStep(LessonStep):
    """A step that runs an experiment and watches for one event."""

    experiment: Annotated[ExperimentId, Key("The experiment to run.")]
    event: Annotated[EventOf, Key("What counts as a success.")]
    name: Annotated[PlainText, Key('What the event is called, such as "Pairs that match".')] = ""

    @property
    def event_words(self) -> str:
        return self.name or event_name(self.event)


@dataclass(frozen=True)
class Measure:
    """What a class pools: of the goes that end in one of `among`, those that end in `hit`."""

    name: Annotated[Markdown, Key('What is counted, such as "Jumps that work".')]
    hit: Annotated[Markdown, Key("The outcome that is a success.")]
    among: Annotated[Texts, Key("The outcomes that count as tries, if not all do.")] = ()
    go: Annotated[
        ExperimentId | None, Key("An experiment over the labels, for the exact chance.", name="experiment")
    ] = None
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
        return (self.go.given(any_of(self.among)) if self.among else self.go).p(any_of(self.hits) or self.hit)


@dataclass(frozen=True, kw_only=True)
class Collecting(LessonStep):
    """A step whose goes are counted by how they end."""

    goes: Annotated[Positive, Key("How many goes pupils aim for.")] = 20
    noun: Annotated[PlainText, Key("What one go is called.")] = "go"
    by_hand: Annotated[int | bool, Key("The goes before quick ones are offered, or false for never.")] = 5
    outcomes: Mapping[str, str] = field(default_factory=dict)
    """Each outcome's label, with the id that it is stored by."""
    measure: Measure | None = None

    def offers_quick_goes(self, work: Work) -> bool:
        return self.by_hand is not False and work.counts(self.key).total() >= self.by_hand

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
        return sum(map(self.counts_in, self._own_goes(work)), Counter())

    def goes_by_label(self, work: Work) -> dict[str, int]:
        counts = self.counts(work)
        return {label: counts[id] for label, id in self.outcomes.items()}

    def score(self, work: Work) -> Proportion:
        scores = [self.score_in(goes) for goes in self._own_goes(work)]
        return Proportion(sum(each.hits for each in scores), sum(each.tries for each in scores))

    def _own_goes(self, work: Work) -> list[Goes]:
        """Not those that she made with a partner's numbers, which are of another experiment."""
        own = {pair for pair in self.values if pair[0] in self.uses}
        names = {name for name, _ in own}
        return [each for each in work.goes(self.key) if {p for p in each.values if p[0] in names} <= own]

    def summary(self, plan: "LessonPlan", works: Mapping[str, Work]) -> Markup:
        """Where the experiment varies, each has a row of its own. Partners' goes count once."""
        if not (self.uses and self.measure):
            return Markup()
        by_values = defaultdict[DrawnValues, dict[str, Goes]](dict)
        for goes in (each for work in works.values() for each in work.goes(self.key) if each.values):
            by_values[tuple(pair for pair in goes.values if pair[0] in self.uses)][goes.id] = goes
        rows = []
        for values, all_goes in sorted(by_values.items(), key=str):
            if (step := self.with_values(values)) and step.measure:
                score, exact = step.score(Work(plan.id, tuple(all_goes.values()))), step.measure.exact
                rows.append((values_in_words(values), *score, "" if exact is None else chance_text(exact)))
        return html_table(["Numbers", "Successes", "Tries", "Exact chance"], rows) if rows else Markup()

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

    def room_to_answer(self, plan: "LessonPlan") -> Markup:
        how = plan.notes.real_dice if self is plan.played else ""
        labels = ["success", "failure"] if how or len(self.outcomes) > MOST_TALLIED else list(self.outcomes)
        table = html_table(["Outcome", "Tally", "Total"], [(label, "", "") for label in labels], "tally")
        aim = html("<div>{{ how }} Aim for {{ goes }}.</div>", how=phrase(how), goes=self.goes)
        return aim + table + (blanks(f"{self.measure.name}:", "out of") if self.measure else "")

    def printed_solution(self, plan: "LessonPlan") -> Markup:
        if not self.measure:
            return answer_box(f"Each pair aims for {self.goes}.")
        exact = self.measure.exact
        words = [
            f"and counts {self.measure.in_a_sentence}.",
            "Its exact chance is not known."
            if exact is None
            else f"The exact chance is {chance_text(exact)}.",
            "The tally pools these for the class." if self is plan.counted else "",
        ]
        return answer_box(f"Each pair aims for {self.goes},", " ".join(words).strip())
