"""The `play` step: an experiment run go by go, with no board."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, Self

from muppetnb.chance import Spinner, TooBig
from muppetnb.chance.events import as_test
from muppetnb.chance.outcomes import in_order, label, shown
from muppetnb.chance.proportion import Proportion
from muppetnb.errors import Refusal
from muppetnb.language import ENGLISH, N_, current_language, property_by_language, tr
from muppetnb.lessons.file.events import outcome_among, outcomes_of
from muppetnb.lessons.file.experiments import look_of
from muppetnb.lessons.file.fields import Apparatus, Key, LessonScope
from muppetnb.lessons.goes import MAX_TOLD_APART, Collecting, ExperimentStep, Measure
from muppetnb.lessons.registry import register_kind
from muppetnb.lessons.renaming import OutcomeNames, outcome_id
from muppetnb.lessons.step import Title
from muppetnb.text import quoted, sentence, separated
from muppetnb.work.entries import MAX_DRAFT, Goes
from muppetnb.work.names import folded

MAX_TYPED_GOES = 1_000

_YES, _NO = N_("yes"), N_("no")
_EARLIER = " (earlier)"


@register_kind("play", panel="muppetnb.lessons.kinds.play.widgets:PlayPanel")
@dataclass(frozen=True, kw_only=True)
class PlayStep(Collecting, ExperimentStep):
    """Draws, rolls or spins, made by clicking or with real things."""

    prompt: Title = N_("Try it")
    look: Annotated[Apparatus, Key("What it is drawn as, if not as its experiment suggests.")] = "die"

    task = N_("a go at the experiment")

    def prepared(self, scope: LessonScope) -> Self:
        usual_look = scope.looks.get(str(self.written["experiment"]).strip(), look_of(self.experiment))
        hits = [words for outcome, words in self.labels.items() if self.is_hit(outcome)] or [_YES]
        name, chance = self.event_words, self.experiment.p(self.event)
        heading = sentence(name) if self.name else tr("Goes that give {event}", event=name)
        ids = {words: outcome_id(outcome) for outcome, words in self.labels.items()}
        return replace(
            self,
            look=self.look if "look" in self.written else usual_look,
            noun=self.noun or "go",
            outcomes=ids or {_YES: _YES, _NO: _NO},
            measure=Measure(heading, name, go=Spinner({hits[0]: chance, "": 1 - chance}), hits=hits),
        )

    @cached_property
    def labels(self) -> Mapping[Any, str]:
        """The label of each outcome. Empty if there are too many to keep apart."""
        try:
            outcomes = self.experiment.exact()
        except TooBig:
            return {}
        if len(outcomes) <= MAX_TOLD_APART:
            return {each: label(each, 1_000) for each in in_order(outcomes)}
        return {}

    @property
    def example(self) -> str:
        """How to type some results."""
        return separated(re.sub(r"[()]|[,;](?!\d)", "", self.named(each)) for each in list(self.outcomes)[:2])

    def named(self, name: str) -> str:
        if name not in self.outcomes and name.endswith(_EARLIER):
            return tr("{outcome} (earlier)", outcome=self.named(name.removesuffix(_EARLIER)))
        return self._shown_labels.get(name, name)

    @property_by_language
    def _shown_labels(self) -> dict[str, str]:
        with self.in_own_words():
            labels = {words: shown(outcome, 1_000) for outcome, words in self.labels.items()}
        return labels or {_YES: tr(_YES), _NO: tr(_NO)}

    @property_by_language
    def _in_own_words(self) -> dict[Any, str]:
        """The label of each outcome as this language spells it. Empty if two are spelt alike."""
        outcomes = list(self.labels or outcomes_of(self.experiment))
        with self.in_own_words():
            labels = {_spelt(outcome): self.label_of(outcome) for outcome in outcomes}
        labels = labels if len(labels) == len(outcomes) else {}
        return labels if self.labels else labels | {folded(tr(word)): word for word in (_YES, _NO)}

    @cached_property
    def names(self) -> OutcomeNames:
        if self.labels:
            return OutcomeNames(self.experiment.exact(), set(filter(self.is_hit, self.labels)))
        chance = Fraction(self.experiment.p(self.event))
        return OutcomeNames({_YES: chance, _NO: 1 - chance}, {_YES})

    def entry_for(self, counts: Counter[str]) -> Goes:
        return Goes(self.key, dict(+counts), stamp=self.names.stamp, hits=self.score_of(counts).hits)

    def counts_in(self, goes: Goes) -> Counter[str]:
        followed, counts = self.names.follow(goes.stamp), Counter[str]()
        for id, number in goes.counts.items():
            if id in followed:
                counts[outcome_id(followed[id])] += number
            elif not goes.stamp and (meant := outcome_among(id, self.labels)) is not None:
                counts[outcome_id(meant)] += number
            else:
                counts[id + _EARLIER if id in self.outcomes.values() else id] += number
        return counts

    def score_in(self, goes: Goes) -> Proportion:
        """After a mere rewording, the successes are known even if the outcomes can't all be told apart."""
        if goes.stamp and self.names.is_reworded(goes.stamp):
            return Proportion(goes.hits, sum(goes.counts.values()))
        return super().score_in(goes)

    def is_hit(self, outcome: Any) -> bool:
        return as_test(self.event)(outcome)

    def label_of(self, outcome: Any) -> str:
        return self.labels[outcome] if self.labels else _YES if self.is_hit(outcome) else _NO

    def id_of(self, outcome: object) -> str:
        """The id of an outcome, given as itself or as somebody types it."""
        if words := self._label_meant(outcome):
            return self.outcomes[words]
        message = N_("A {noun} can't end in {result}. Results are like {example}.")
        raise Refusal(tr(message, result=quoted(outcome), example=self.example, **self.nouns))

    def typed_results(self, typed: str) -> Counter[str]:
        """Count results like "red red, red blue x 3" or "4 6 1". An ambiguous comma is refused."""
        results: Counter[str] = Counter()
        has_commas = any(re.search(r"\d,\d", each) for each in self._shown_labels.values())
        comma = r"(?!(?<=\d),\d)" * has_commas + r",(?![^(]*\))"
        for line in filter(str.strip, re.split(r"[;\n]", typed[:MAX_DRAFT])):
            for part in [line] if self._label_meant(line) else re.split(comma, line):
                many = (
                    None if self._label_meant(part) else re.fullmatch(r"(.+?) ?[x×*] ?([0-9]{1,9}) *", part)
                )
                words, times = (many[1], int(many[2])) if many else (part, 1)
                apart = not many and all(map(self._label_meant, words.split()))
                for each in words.split() if apart and not self._label_meant(words) else [words.strip()]:
                    self.id_of(each)
                    results[self._label_shown_as(each) or each] += times
        if not 0 < results.total() <= MAX_TYPED_GOES or len(typed) > MAX_DRAFT:
            message = N_("Type from 1 to {most:,} results, with commas between: {example}.")
            raise Refusal(tr(message, most=MAX_TYPED_GOES, example=self.example))
        return results

    def _label_shown_as(self, typed: object) -> str:
        if (current_language() is ENGLISH and not self.shown_names) or not isinstance(typed, str):
            return ""
        return self._in_own_words.get(outcome_among(folded(typed), self._in_own_words), "")

    def _label_meant(self, written: object) -> str:
        if isinstance(written, str) and written in self.outcomes:
            return written
        if words := self._label_shown_as(written):
            return words
        if self.labels:
            return self.labels.get(outcome_among(written, self.labels), "")
        if (word := str(written).strip().lower()) in self.outcomes:
            return word
        found = outcome_among(written, outcomes_of(self.experiment))
        return "" if found is None else self.label_of(found)


def _spelt(outcome: Any) -> Any:
    return tuple(map(_spelt, outcome)) if type(outcome) is tuple else folded(shown(outcome, 1_000))
