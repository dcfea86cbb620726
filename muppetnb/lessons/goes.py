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
from muppetnb.language import shown_name, tr, trc
from muppetnb.language.grammar import Inflected, form_of
from muppetnb.lessons.file.fields import (
    EventOf,
    ExperimentId,
    Key,
    Markdown,
    PlainText,
    Positive,
    Untranslated,
)
from muppetnb.lessons.file.variables import values_in_words
from muppetnb.lessons.printed import answer_box, blanks
from muppetnb.lessons.progress import told_chance
from muppetnb.lessons.prose import phrase
from muppetnb.lessons.step import ExactChance, LessonStep
from muppetnb.markup import html, html_table
from muppetnb.text import listed, quoted
from muppetnb.work.entries import DrawnValues, Goes
from muppetnb.work.names import folded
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
        with self.in_own_words():
            return self.name or shown_name(event_name(self.event))


@dataclass(frozen=True)
class Measure:
    """What a class pools: of the goes that end in one of `among`, those that end in `hit`."""

    name: Annotated[Markdown, Key('What is counted, such as "Jumps that work".')]
    hit: Annotated[Untranslated, Key("The outcome that is a success.")]
    among: Annotated[Sequence[Untranslated], Key("The outcomes that count as tries, if not all do.")] = ()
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

    def noun_for(self, goes: int) -> str:
        """What so many goes are called. A translated noun brings its gender and its other forms."""
        noun = trc("of an experiment", "go") if self.noun in ("", "go") else self.noun
        if goes == 1:
            return noun
        if not isinstance(noun, Inflected):
            return f"{noun}es" if noun.split()[-1] == "go" else trc("a usual plural", "{noun}s", noun=noun)
        plural = f"{next(iter(noun.forms))}p"
        return Inflected({plural: form_of(noun, plural), **noun.forms})

    @property
    def nouns(self) -> dict[str, str]:
        """As the values of a message."""
        return {"noun": self.noun_for(1), "nouns": self.noun_for(2)}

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
        if not rows:
            return Markup()
        return html_table(
            [tr("Numbers"), tr("Successes"), trc("goes that count", "Tries"), tr("Exact chance")], rows
        )

    def score_of(self, by_id: Mapping[str, int]) -> Proportion:
        by_label = {label: by_id.get(id, 0) for label, id in self.outcomes.items()}
        return self.measure.score(by_label) if self.measure else Proportion(0, 0)

    def id_of(self, outcome: object) -> str:
        """From its id, its label or the words that it is shown in, whatever their capitals and accents."""
        ids = {folded(self.named(label)): id for label, id in self.outcomes.items()}
        ids |= {folded(name): id for label, id in self.outcomes.items() for name in (id, label)}
        if id := self.outcomes.get(str(outcome)) or ids.get(folded(str(outcome))):
            return id
        raise Refusal(
            tr(
                "A {noun} can't end in {result}, only {outcomes}.",
                result=quoted(outcome),
                outcomes=listed((repr(self.named(each)) for each in self.outcomes), "or"),
                **self.nouns,
            )
        )

    def room_to_answer(self, plan: "LessonPlan") -> Markup:
        how = plan.notes.real_dice if self is plan.played else ""
        labels = (
            [trc("of a go", "success"), trc("of a go", "failure")]
            if how or len(self.outcomes) > MOST_TALLIED
            else list(map(self.named, self.outcomes))
        )
        table = html_table(
            [tr("Outcome"), trc("strokes that count", "Tally"), tr("Total")],
            [(label, "", "") for label in labels],
            "tally",
        )
        aim = html(
            "<div>{{ how }} {{ aim }}</div>", how=phrase(how), aim=tr("Aim for {goes}.", goes=self.goes)
        )
        return (
            aim
            + table
            + (blanks(f"{self.measure.name}:", trc("between two blanks", "out of")) if self.measure else "")
        )

    def printed_solution(self, plan: "LessonPlan") -> Markup:
        aim = tr("Each pair aims for {goes}.", goes=self.goes)
        if not self.measure:
            return answer_box(aim)
        exact = self.measure.exact
        words = [
            tr("They count {measure}.", measure=self.measure.in_a_sentence),
            tr("Its exact chance is not known.")
            if exact is None
            else tr("The exact chance is {chance}.", chance=chance_text(exact)),
            tr("The tally pools these for the class.") if self is plan.counted else "",
        ]
        return answer_box(aim, " ".join(words).strip())
