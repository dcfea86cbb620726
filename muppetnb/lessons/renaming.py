"""Follows stored results when an experiment's outcomes are renamed, translated or put in another order.

Results are stored by their outcomes' labels, with a stamp of the experiment. A word's role is all that can be
said of it without words: the chances of the outcomes that it is part of, and which of those are in the event.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from fractions import Fraction
from hashlib import sha256
from typing import Any

from muppetnb.chance.outcomes import in_order, label
from muppetnb.work.entries import MAX_WORD, MAX_WORDS, ExperimentStamp


def outcome_id(outcome: Any) -> str:
    """What an outcome is stored by."""
    words = label(outcome, 10_000)
    return words if len(words) <= 60 else sha256(words.encode()).hexdigest()[:16]


class OutcomeNames:
    """Today's outcomes of an experiment, and what they were called when a stamp was made.

    >>> before = OutcomeNames({"red": Fraction(2, 3), "blue": Fraction(1, 3)}, hits={"red"})
    >>> OutcomeNames({"bleu": Fraction(1, 3), "rouge": Fraction(2, 3)}, hits={"rouge"}).follow(before.stamp)
    {'blue': 'bleu', 'red': 'rouge'}
    """

    def __init__(self, chances: Mapping[Any, Fraction], hits: Collection[Any]) -> None:
        self._chances, self._hits = {each: f"{float(p):.12g}" for each, p in chances.items()}, hits
        self._are_hands = _are_hands(chances)
        outcomes_with: defaultdict[str, list[Any]] = defaultdict(list)
        for outcome in chances:
            for word in _words_in(outcome):
                outcomes_with[word].append(outcome)
        self._roles = {word: self._role(word, outcomes) for word, outcomes in outcomes_with.items()}
        self._words = sorted(self._roles, key=lambda word: (self._roles[word], word))
        can_be_stored = len(self._words) <= MAX_WORDS and all(len(word) <= MAX_WORD for word in self._words)
        self.stamp = ExperimentStamp(
            _digest(f"{outcome_id(outcome)} {chance}" for outcome, chance in self._chances.items()),
            self._described(chances, self._roles.__getitem__),
            tuple(self._words) if can_be_stored else (),
        )
        self._followed: dict[ExperimentStamp | None, dict[str, Any]] = {}

    def follow(self, stamp: ExperimentStamp | None) -> dict[str, Any]:
        """Today's outcomes by the ids that they had then, as far as that is certain."""
        if stamp not in self._followed:
            then = self.words_then(stamp)
            self._followed[stamp] = {
                outcome_id(self._reworded(outcome, then.__getitem__)): outcome
                for outcome in self._chances
                if not self.has_changed(stamp) and _words_in(outcome) <= then.keys()
            }
        return self._followed[stamp]

    def has_changed(self, stamp: ExperimentStamp | None) -> bool:
        """Whether it is another experiment now: neither the same with a new event, nor the same reworded."""
        return bool(stamp and stamp.experiment != self.stamp.experiment and stamp.shape != self.stamp.shape)

    def is_reworded(self, stamp: ExperimentStamp) -> bool:
        """Whether its outcomes have other names now, and nothing else is different."""
        return stamp.experiment != self.stamp.experiment and stamp.shape == self.stamp.shape

    def words_then(self, stamp: ExperimentStamp | None) -> dict[str, str]:
        """What each of today's words was then. One that can't be told is left out."""
        if stamp is None or stamp.experiment == self.stamp.experiment:
            return {word: word for word in self._words}
        if not self.is_reworded(stamp) or len(stamp.words) != len(self._words):
            return {}
        by_role: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for now, then in zip(self._words, stamp.words, strict=True):
            by_role[self._roles[now]][now] = then
        found: dict[str, str] = {}
        for alike in by_role.values():
            kept = alike.keys() & alike.values()
            found |= {word: word for word in kept}
            if len(alike) - len(kept) == 1:
                found |= zip(alike.keys() - kept, set(alike.values()) - kept, strict=True)
        return found

    def _role(self, word: str, outcomes: Iterable[Any]) -> str:
        return self._described(outcomes, lambda other: "this" if other == word else "other")

    def _described(self, outcomes: Iterable[Any], rename: Callable[[str], str]) -> str:
        return _digest(
            f"{label(self._reworded(each, rename), 10_000)} {self._chances[each]} {each in self._hits}"
            for each in outcomes
        )

    def _reworded(self, outcome: Any, rename: Callable[[str], str]) -> Any:
        if type(outcome) not in (tuple, frozenset):
            return rename(outcome) if isinstance(outcome, str) else outcome
        parts = [self._reworded(part, rename) for part in outcome]
        return type(outcome)(in_order(parts) if self._are_hands else parts)


def _words_in(outcome: Any) -> set[str]:
    if type(outcome) in (tuple, frozenset):
        return {word for part in outcome for word in _words_in(part)}
    return {outcome} if isinstance(outcome, str) else set()


def _are_hands(outcomes: Collection[Any]) -> bool:
    """Whether each is a sorted handful from one bag, so that new names would sort it afresh."""
    if not all(type(outcome) is tuple and list(outcome) == in_order(outcome) for outcome in outcomes):
        return False
    places = {pair for outcome in outcomes for pair in enumerate(outcome)}
    return len(places) > len({part for _, part in places})  # or they are two things that happen to sort


def _digest(lines: Iterable[str]) -> str:
    return sha256("\n".join(sorted(lines)).encode()).hexdigest()[:8]
