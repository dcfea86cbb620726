"""An event is one outcome, a set (or list or range) of outcomes, or a function that says yes or no."""

import copy
import dis
import inspect
from collections.abc import Callable, Collection, Iterable, Iterator, KeysView, Set
from functools import lru_cache, partial
from numbers import Real
from types import CodeType
from typing import Any, TypeAlias

from muppetnb.chance.decimals import PLAIN, by_value
from muppetnb.chance.formatting import as_fraction
from muppetnb.chance.functions import Rule
from muppetnb.chance.outcomes import confused, in_order, label, pieces, shown
from muppetnb.errors import Refusal
from muppetnb.language import shown_name, tr
from muppetnb.text import listed

Event: TypeAlias = Any
Test = Callable[[Any], bool]


class _NoEvent:
    def __repr__(self) -> str:
        return "NO_EVENT"

    def __reduce__(self) -> str:
        """By name, so that it is still the one and only in the process that draws a chart."""
        return "NO_EVENT"


NO_EVENT: Event = _NoEvent()  # for optional arguments: None could be an outcome


class AnyOf(frozenset[Any]):
    """A set of outcomes that need not all occur."""


def any_of(outcomes: Iterable[Any]) -> AnyOf:
    """The event "any of these that occur". A plain set that names an unknown word is refused as a slip.

    >>> from muppetnb.chance import Die
    >>> Die(list("banana")).p(any_of(set("aeiou")))
    Fraction(1, 2)
    """
    if isinstance(outcomes, str) or not isinstance(outcomes, Iterable):
        raise Refusal('any_of() takes a set, as in any_of({"red", "pink"}) or any_of(set("aeiou")).')
    return AnyOf(outcomes)


class Condition(Rule):
    """An event that is given by a function."""

    ready = frozenset({bool})
    number_given: Any = None
    """One of its results that was a number other than 0 and 1. That is a slip if it never says no."""

    def finish(self, result: Any) -> bool:
        if result is None:
            raise Refusal(
                "An event says True or False, and this function gives None. "
                "Check that every way through it ends in a `return`."
            )
        if hasattr(result, "_process"):
            raise Refusal(
                "An event says yes or no, and this function gives an experiment. Use .then(...) first."
            )
        if result and (advice := self._always_true(result)):
            raise Refusal(f"An event says True or False, and this function gives {advice}")
        if isinstance(result, Real) and result not in (0, 1):
            self.number_given = result
        return bool(result)

    def _always_true(self, result: Any) -> str:
        """What a result is, and what to write, if Python would take it for True whatever the outcome."""
        kind = type(result)
        if kind in (int, str) and result in _after_or(getattr(self.function, "__code__", None)):
            return f"{result!r}. After `or`, write the whole comparison again: x == ... or x == {result!r}."
        if isinstance(result, str):
            return f"the word {result!r}. Compare it with the word that you want, using ==."
        if isinstance(result, Iterator) or (kind in (list, tuple, set) and {*map(type, result)} == {bool}):
            return "several answers. Put them in all(...) or any(...)."
        return "a function. Call it, with round brackets." if inspect.isroutine(result) else ""


@lru_cache(maxsize=256)
def _after_or(code: CodeType | None) -> list[Any]:
    """The constants that stand alone after an `or`, as the 2 does in `n == 1 or 2`."""
    steps = [each for each in dis.get_instructions(code) if each.opname != "NOT_TAKEN"] if code else []
    names = [each.opname for each in steps]
    return [
        step.argval
        for at, step in enumerate(steps)
        if (names[at - 1] == "JUMP_IF_TRUE_OR_POP" or names[at - 2 : at] == ["POP_JUMP_IF_TRUE", "POP_TOP"])
        and step.opname in ("LOAD_CONST", "LOAD_SMALL_INT", "RETURN_CONST")
        and (step.opname == "RETURN_CONST" or names[at + 1].startswith(("RETURN", "JUMP", "COPY")))
    ]


def frozen(event: Event) -> Event:
    """The event as it is now, whatever happens later to a list or a variable."""
    if callable(event):
        return event if isinstance(event, Condition) else Condition(event)
    if isinstance(event, KeysView):
        return set(event)
    return copy.copy(event) if isinstance(event, set | list) else event


def members(event: Event) -> Collection[Any]:
    """The outcomes named by an event that is not a function. A tuple is one outcome."""
    return event if isinstance(event, Set | list | range) else (event,)


def edges(event: Event) -> Collection[Any]:
    """Its members, but of a range, which may be huge, only the first and the last."""
    return [*event[:1], *event[-1:]] if isinstance(event, range) else members(event)


def as_test(event: Event) -> Test:
    """A function that says whether an outcome belongs to the event."""
    if callable(event):
        condition: Condition = frozen(event)
        return condition.__call__  # quicker than calling the object
    if isinstance(event, range):
        return partial(_in_range, event)
    if isinstance(event, Iterator):
        raise Refusal("Put the event's outcomes in curly brackets, as in {n for n in range(7) if n > 3}.")
    try:
        wanted = {member: member for member in members(event)}
    except TypeError:
        raise Refusal(
            f"{label(event)} is no event. Give one outcome, a set such as {{2, 3}}, or a function."
        ) from None
    if isinstance(event, Set):  # outcomes can be sets themselves, such as hands of cards
        wanted[frozenset(event)] = frozenset(event)
    if all(type(piece) in PLAIN or as_fraction(piece) is None for piece in pieces(wanted)):
        return partial(_is_among, wanted)
    return partial(_has_a_value_among, {by_value(member): member for member in wanted})


def _has_a_value_among(wanted: dict[Any, Any], outcome: Any) -> bool:
    value = by_value(outcome)
    return value in wanted and _is_among({outcome: wanted[value]}, outcome)


def _is_among(wanted: dict[Any, Any], outcome: Any) -> bool:
    if outcome not in wanted:
        return False
    if confused(outcome, wanted[outcome]):
        raise Refusal(
            f"This experiment gives {outcome!r}, not {wanted[outcome]!r}. Ask about {outcome!r} instead."
        )
    return True


def _in_range(span: range, outcome: Any) -> bool:
    try:  # `in` would compare a word with every number of a long range
        return bool(outcome == int(outcome)) and int(outcome) in span
    except (TypeError, ValueError, OverflowError):
        return False


def is_nameless(event: Event) -> bool:
    return callable(event) and getattr(event, "__name__", "<lambda>") == "<lambda>"


def is_a_list(event: Event) -> bool:
    """Whether its name lists several outcomes, so that "not" before it would be ambiguous."""
    return not callable(event) and not _is_a_span(event) and len(set(edges(event))) > 1


def _is_a_span(event: Event) -> bool:
    return isinstance(event, range) and event.step == 1 and bool(event[2:])


def event_name(event: Event) -> str:
    """A few words for the event, to go in a title. A function made with `def` gives its name."""
    if callable(event):
        return tr("the event") if is_nameless(event) else shown_name(event.__name__.replace("_", " ").strip())
    if _is_a_span(event):
        return tr("{low} to {high}", low=event[0], high=event[-1])
    named = event[:30] if isinstance(event, range) else members(event)
    return label(listed(map(shown, in_order(named)), "or"), 40)
