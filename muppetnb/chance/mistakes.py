"""Telling an event that was mistyped from one that is only impossible."""

from __future__ import annotations

import contextlib
from collections.abc import Collection, Iterable, Set
from functools import cached_property
from itertools import islice
from typing import Any

from muppetnb.chance.comparisons import Compared, Derived, Place
from muppetnb.chance.events import AnyOf, Event, members
from muppetnb.chance.formatting import as_fraction
from muppetnb.chance.outcomes import in_order, label, pieces
from muppetnb.errors import Refusal
from muppetnb.text import listed

_LOOKED_AT = 5_000  # outcomes that are searched for the one that was meant


def _kind(outcome: Any) -> str:
    if isinstance(outcome, str):
        return "word"
    if isinstance(outcome, tuple):
        return "tuple"
    return "number" if isinstance(outcome, int | float) or as_fraction(outcome) is not None else "other"


def _letters(outcome: Any) -> str:
    return "".join(sign for sign in str(outcome).casefold() if sign not in " (),[]'\"")


def _pooled(tuples: Iterable[tuple[Any, ...]]) -> list[set[Any]]:
    """What stands in each place. Places with a word in common, such as two bags' colours, share all words."""
    places = [set(place) for place in zip(*tuples, strict=True)]
    words = [frozenset(part for part in place if isinstance(part, str)) for place in places]
    pools = {own: own.union(*(other for other in set(words) if own & other)) for own in set(words)}
    return [place | pools[own] for place, own in zip(places, words, strict=True)]


class Vocabulary:
    """Outcomes that it makes sense to ask about. If it is not `complete`, a new word may be one too.

    Where there are numbers, any number may be asked about. `words` are others that a function could give.
    """

    def __init__(self, outcomes: Collection[Any], complete: bool, words: Collection[str] = ()) -> None:
        self.outcomes, self.complete, self.words = outcomes, complete, words

    def check(self, event: Event) -> None:
        """Refuse an outcome, or a set with one in it, that could never come up."""
        if isinstance(event, AnyOf) or not self.outcomes:
            return
        if isinstance(event, Set) and any(isinstance(outcome, frozenset) for outcome in self.outcomes):
            return
        if isinstance(event, tuple) and "tuple" not in self.kinds and all(map(self._allows, event)):
            raise Refusal(
                f"{event!r} in round brackets is one outcome, and this experiment gives no tuples. "
                f"For any one of them, write {{{', '.join(map(repr, event))}}}."
            )
        lists_parts = isinstance(event, list) and event and not any(isinstance(part, tuple) for part in event)
        if lists_parts and self.kinds == {"tuple"}:
            raise Refusal(f"This experiment gives tuples. For that one outcome, write {tuple(event)!r}.")
        named = event[:1] if isinstance(event, range) else members(event)
        if unknown := in_order(member for member in named if not self._allows(member)):
            way_out = " If the set is meant to name others too, write any_of({...})." * (len(named) > 1)
            name = label(unknown[0], quoted=True)
            raise Refusal(f"{name} is not an outcome here. {self._advice(unknown[0])}{way_out}")

    def rules_out(self, comparison: Compared) -> bool:
        """Whether none of the parts that were held against the value could ever be that value."""
        parts = map(self._at, comparison.places)
        return all(part.outcomes and not part._allows(comparison.value) for part in parts)

    def check_comparison(self, comparison: Compared) -> None:
        if self.rules_out(comparison):
            name, place = label(comparison.value, quoted=True), next(iter(comparison.places))
            what = "a part of an outcome" if place else "an outcome"
            if any(isinstance(step, Derived) for step in place):
                what = "what it makes of an outcome"
            raise Refusal(
                f"This function compares {what} with {name}, which it can never be. "
                f"{self._at(place)._advice(comparison.value)} "
                "If you do mean it, test with `in any_of({...})`."
            )

    @cached_property
    def kinds(self) -> set[str]:
        return set(map(_kind, {type(outcome): outcome for outcome in self.outcomes}.values()))

    @cached_property
    def spoken(self) -> set[str]:
        """The words in the outcomes."""
        return {piece for piece in pieces(self.outcomes) if isinstance(piece, str)}

    @cached_property
    def _places(self) -> dict[int, list[Vocabulary]]:
        """For each length of tuple, what can stand in each place."""
        tuples: dict[int, list[tuple[Any, ...]]] = {}
        for outcome in self.outcomes:
            if isinstance(outcome, tuple):
                tuples.setdefault(len(outcome), []).append(outcome)
        unplaced = set(self.words) - self.spoken if self.words else ()
        return {
            size: [Vocabulary(place, self.complete, unplaced) for place in _pooled(alike)]
            for size, alike in tuples.items()
        }

    def _at(self, place: Place) -> Vocabulary:
        """What that part of an outcome can be."""
        if not place:
            return self
        step, part = place[0], Vocabulary((), complete=False)
        with contextlib.suppress(Exception):  # a property need not work for every outcome
            if isinstance(step, str):
                part = Vocabulary({getattr(outcome, step) for outcome in self.outcomes}, self.complete)
            elif not isinstance(step, Derived):
                part = self._places[step[0]][step[1]]
            elif not step.cut or len(self._places) == 1:
                words = () if step.cut else step.of(self.words)
                part = Vocabulary(step.of(self.outcomes), self.complete, words)
        return part._at(place[1:])

    def _allows(self, member: Any) -> bool:
        kind = _kind(member)
        if kind == "tuple":
            if len(member) not in self._places:
                return len(self._places) > 1
            return all(map(Vocabulary._allows, self._places[len(member)], member))
        if kind == "word" and (member in self.outcomes or (member in self.words and kind in self.kinds)):
            return True
        if not self.complete:
            return self.kinds != {"tuple"} and not self._twins(member)
        if kind == "other":
            alike = frozenset if isinstance(member, set) else type(member)
            return any(isinstance(outcome, alike) for outcome in self.outcomes)
        return kind == "number" and kind in self.kinds

    def _twins(self, member: Any) -> list[Any]:
        """The outcomes that are written the same but for capitals, spaces, quotes and brackets."""
        if "number" in self.kinds:
            if _kind(member) == "number":
                return []
            if isinstance(member, str) and member.strip().removeprefix("-").isdecimal():
                return [int(member[:50])]
        typed = _letters(member)
        return [outcome for outcome in islice(self.outcomes, _LOOKED_AT) if _letters(outcome) == typed]

    def _advice(self, member: Any) -> str:
        if twins := self._twins(member):
            return f"Did you mean {label(twins[0], quoted=True)}?"
        if isinstance(member, tuple) and len(member) in self._places:
            places = zip(self._places[len(member)], member, strict=True)
            place, part = next((place, part) for place, part in places if not place._allows(part))
            return f"{label(part, quoted=True)} can't stand in that place. {place._advice(part)}"
        some = in_order(islice(self.outcomes, 200))
        if self.kinds != {"tuple"}:
            return f"Ask about one such as {listed([label(one, quoted=True) for one in some[:6]], 'or')}."
        if len(self._places) > 1:
            return f"Each is a tuple, such as {label(some[-1], quoted=True)}."
        example = f"Each is a tuple of {len(some[0])}, such as {label(some[0], quoted=True)}."
        if _kind(member) == "number" and all(_kind(part) == "number" for part in some[0]):
            return f"{example} For their total, write .map(sum) first."
        return f"{example} Write it out in full, in round brackets, or ask about its parts with a function."


def check_sorted(typed: tuple[Any, ...], parts: Iterable[Any]) -> None:
    """Refuse what was typed if its parts are not in that order."""
    if (right := tuple(parts)) != typed:
        raise Refusal(
            "Order is ignored here, so each outcome is written one way only. "
            f"For {label(typed, quoted=True)}, write {label(right, 200, quoted=True)}."
        )
