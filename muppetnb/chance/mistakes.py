"""Telling an event that was mistyped from one that is only impossible."""

import difflib
from collections.abc import Collection, Iterable, Iterator, Set
from functools import cached_property
from typing import Any

from muppetnb.chance.events import Event, members
from muppetnb.chance.formatting import as_fraction
from muppetnb.chance.outcomes import in_order, label
from muppetnb.errors import Refusal
from muppetnb.text import listed

_LOOKED_AT = 5_000  # words compared with a typed one


def _kind(outcome: Any) -> str:
    if isinstance(outcome, str):
        return "word"
    if isinstance(outcome, tuple):
        return "tuple"
    return "number" if isinstance(outcome, int | float) or as_fraction(outcome) is not None else "other"


def _squashed(text: str) -> str:
    return "".join(text.casefold().split())


def _words_in(outcomes: Iterable[Any]) -> Iterator[str]:
    """An outcome such as a playing card names those that are not among its parts in `also_known_by`."""
    for outcome in outcomes:
        if isinstance(outcome, str):
            yield outcome
        elif isinstance(outcome, tuple | frozenset):
            yield from _words_in([*outcome, *getattr(outcome, "also_known_by", ())])


class Vocabulary:
    """Outcomes that it makes sense to ask about. If it is not `complete`, a new word may be one too."""

    def __init__(self, outcomes: Collection[Any], complete: bool, words: Collection[str] = ()) -> None:
        self.outcomes, self.complete, self.words = outcomes, complete, words

    def check(self, event: Event) -> None:
        """Refuse an event that would quietly have no chance because of how it was typed."""
        if callable(event) or not self.outcomes:
            return
        if isinstance(event, Set) and any(isinstance(outcome, frozenset) for outcome in self.outcomes):
            return
        if isinstance(event, tuple) and "tuple" not in self._kinds:
            raise Refusal(
                f"{event!r} in round brackets is one outcome, and this experiment gives no tuples. "
                f"For any one of them, write {{{', '.join(map(repr, event))}}}."
            )
        lists_parts = isinstance(event, list) and event and not any(isinstance(part, tuple) for part in event)
        if lists_parts and self._kinds == {"tuple"}:
            raise Refusal(f"This experiment gives tuples. For that one outcome, write {tuple(event)!r}.")
        named = event[:1] if isinstance(event, range) else members(event)
        # A set such as the vowels may well name more than this experiment gives.
        loosely = any(member in self.outcomes for member in named)
        for member in named:
            if not self._allows(member) and (not loosely or self._twins(member) or self._misspelt(member)):
                raise Refusal(f"{label(member, quoted=True)} is not an outcome here. {self._advice(member)}")

    def check_words(self, words: Collection[str]) -> None:
        """The same for a function that tells no two outcomes apart, and is written with these words."""
        for word in sorted(set(words) - self.spoken):
            twins = [known for known in self.spoken if _squashed(known) == _squashed(word)]
            for known in [*sorted(twins), *self._misspelt(word)]:
                if known not in words:
                    raise Refusal(f"{word!r} is not an outcome here. Did you mean {known!r}?")

    def check_quoted_numbers(self, words: Collection[str]) -> None:
        if self._kinds == {"number"} and (quoted := sorted(filter(str.isdecimal, words))):
            self.check(quoted[0])

    @cached_property
    def _kinds(self) -> set[str]:
        return set(map(_kind, {type(outcome): outcome for outcome in self.outcomes}.values()))

    @cached_property
    def spoken(self) -> set[str]:
        """The words in the outcomes."""
        return set(_words_in(self.outcomes))

    @cached_property
    def _places(self) -> dict[int, list["Vocabulary"]]:
        """For each length of tuple, what can stand in each place."""
        tuples: dict[int, list[tuple[Any, ...]]] = {}
        for outcome in self.outcomes:
            if isinstance(outcome, tuple):
                tuples.setdefault(len(outcome), []).append(outcome)
        words = {*self.words, *self.spoken}
        return {
            size: [Vocabulary(set(place), self.complete, words) for place in zip(*alike, strict=True)]
            for size, alike in tuples.items()
        }

    def _allows(self, member: Any) -> bool:
        kind = _kind(member)
        if kind == "tuple":
            if len(member) not in self._places:
                return len(self._places) > 1
            return all(map(Vocabulary._allows, self._places[len(member)], member))
        if kind == "word" and (member in self.outcomes or (member in self.words and kind in self._kinds)):
            return True
        if self.complete:
            if kind == "other":
                return any(type(member) is type(outcome) for outcome in self.outcomes)
            return kind == "number" and kind in self._kinds
        if kind == "word" and self._kinds == {"number"} and member.strip(" -").replace(".", "").isdigit():
            return False
        return self._kinds != {"tuple"} and not self._twins(member) and not self._misspelt(member)

    def _twins(self, member: Any) -> list[Any]:
        """The outcomes that are written the same but for capitals, spaces, quotes and brackets."""

        def spelling(outcome: Any) -> str:
            return "".join(sign for sign in _squashed(str(outcome)) if sign not in "(),'\"")

        if _kind(member) == "number" and "number" in self._kinds:
            return []
        typed = spelling(member)
        few = zip(self.outcomes, range(_LOOKED_AT), strict=False)
        return [outcome for outcome, _ in few if spelling(outcome) == typed]

    def _misspelt(self, member: Any) -> list[str]:
        """The words that are a letter away. "back 5" is no misspelt "back 4", nor "HHHHT" a "HHHH"."""
        if not isinstance(member, str) or not member.isalpha() or len(set(member)) < 3:
            return []
        alike = [word for word in self.spoken if abs(len(word) - len(member)) <= 1]
        return difflib.get_close_matches(member[:50], alike[:_LOOKED_AT], n=1, cutoff=0.85)

    def _likely(self, member: Any) -> list[Any]:
        if twins := self._twins(member):
            return twins
        if isinstance(member, tuple) and len(member) in self._places:
            places = zip(self._places[len(member)], member, strict=True)
            parts = [[part] if place._allows(part) else place._likely(part) for place, part in places]
            if all(parts):
                return [tuple(part[0] for part in parts)]
            return [member[::-1]] if self._allows(member[::-1]) else []
        if isinstance(member, str) and "number" in self._kinds and member.strip().isdecimal():
            return [int(member[:50])]
        words = {word.casefold(): word for word in self.outcomes if isinstance(word, str)}
        typed = str(member).casefold()[:50]
        close = difflib.get_close_matches(typed, sorted(words)[:_LOOKED_AT], n=1)
        within = [word for word in sorted(words) if typed in word.split() or word == typed[:1]]
        return [words[word] for word in close or within]

    def _advice(self, member: Any) -> str:
        if likely := self._likely(member):
            return f"Did you mean {label(likely[0], quoted=True)}?"
        some = in_order(outcome for outcome, _ in zip(self.outcomes, range(200), strict=False))
        if self._kinds != {"tuple"}:
            return (
                f"Ask about an outcome such as {listed([label(one, quoted=True) for one in some[:6]], 'or')}."
            )
        if len(self._places) > 1:
            return f"Each is a tuple, such as {label(some[-1], quoted=True)}."
        example = f"Each is a tuple of {len(some[0])}, such as {label(some[0], quoted=True)}."
        if _kind(member) == "number" and all(_kind(part) == "number" for part in some[0]):
            return f"{example} For their total, write .map(sum) first."
        return f"{example} Write it out in full, or ask with a function of the tuple."


def check_sorted(typed: tuple[Any, ...], parts: Iterable[Any]) -> None:
    """Refuse what was typed if its parts are not in that order."""
    if (right := tuple(parts)) != typed:
        raise Refusal(
            "Order is ignored here, so each outcome is written one way only. "
            f"For {label(typed, quoted=True)}, write {label(right, 200, quoted=True)}."
        )
