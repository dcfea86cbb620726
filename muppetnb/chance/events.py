"""An event is one outcome, a set (or list or range) of outcomes, or a function that says yes or no."""

from collections.abc import Callable, Collection, Iterator, Set
from functools import partial
from typing import Any, TypeAlias

from muppetnb.chance.outcomes import apply, confused, in_order, label
from muppetnb.errors import Refusal

Event: TypeAlias = Any
Test = Callable[[Any], bool]


NAMELESS = "the event"


class _NoEvent:
    def __repr__(self) -> str:
        return "NO_EVENT"


NO_EVENT: Event = _NoEvent()  # for optional arguments: None could be an outcome


def members(event: Event) -> Collection[Any]:
    """The outcomes named by an event that is not a function. A tuple is one outcome."""
    return event if isinstance(event, Set | list | range) else (event,)


def as_test(event: Event) -> Test:
    """A function that says whether an outcome belongs to the event."""
    if callable(event):
        return partial(_says_yes, event)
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
    return partial(_is_among, wanted)


def _says_yes(function: Callable[[Any], object], outcome: Any) -> bool:
    return bool(apply(function, outcome))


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


def check_event(event: Event, outcomes: Collection[Any]) -> None:
    """Catch (2, 3) typed for {2, 3} and [2, 3] for (2, 3), which would quietly have no chance."""
    if isinstance(event, tuple) and not any(isinstance(outcome, tuple) for outcome in outcomes):
        raise Refusal(
            f"{event!r} in round brackets is one outcome, and this experiment gives no tuples. "
            f"For any one of them, write {{{', '.join(map(repr, event))}}}."
        )
    lists_parts = isinstance(event, list) and event and not any(isinstance(part, tuple) for part in event)
    if lists_parts and all(isinstance(outcome, tuple) for outcome in outcomes):
        raise Refusal(f"This experiment gives tuples. For that one outcome, write {tuple(event)!r}.")


def event_name(event: Event) -> str:
    """A few words for the event, to go in a title. A function made with `def` gives its name."""
    if callable(event):
        name = getattr(event, "__name__", "<lambda>")
        return NAMELESS if name == "<lambda>" else name.replace("_", " ").strip()
    if isinstance(event, range) and event.step == 1 and event[2:]:
        return f"{event[0]} to {event[-1]}"
    named = event[:30] if isinstance(event, range) else members(event)
    return label(" or ".join(map(label, in_order(named))) or "nothing", 40)
