"""Events as a lesson file writes them: an outcome, a list of outcomes, or a table of conditions."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from numbers import Real
from operator import ge, le
from typing import Any

from muppetnb.chance import Experiment, TooBig
from muppetnb.chance.events import Event, as_test, event_name
from muppetnb.chance.formatting import as_fraction
from muppetnb.chance.outcomes import label
from muppetnb.errors import Refusal
from muppetnb.lessons.file.values import NamedValues
from muppetnb.text import listed, quoted, suggestion

MAX_NESTING = 6
_PLACES = {"first": 0, "second": 1, "third": 2}
_CONDITIONS = ["is", "not", "any", "all", "at_least", "at_most", "has", "same", *_PLACES, "name"]

_Test = Callable[[Any], bool]


def event_from(written: Any, experiment: Experiment[Any], values: NamedValues) -> Event:
    """It refuses outcomes that the experiment can't give."""
    if values.is_name(written) and not values.is_drawn(written):
        event = values.resolved(written)
        if not callable(event):
            experiment.p(event)
        return event
    event = _event(written, outcomes_of(experiment), values, 0)
    if not experiment.p(event):
        raise Refusal("This event never happens in that experiment.")
    return event


def named(event: Event, name: str) -> Event:
    """The same event, which charts then call by this name."""
    test = as_test(event)

    def happens(outcome: Any) -> bool:
        return test(outcome)

    happens.__name__ = name
    return happens


def outcome_among(written: Any, outcomes: Iterable[Any]) -> Any:
    """The outcome that was meant, whatever its capitals, brackets and commas. None if there is none."""
    labels, spellings, hands = _index(*outcomes)
    words = _spelling(written)
    for found in (labels.get(label(_as_tuple(written), 10_000)), spellings.get(words)):
        if found is not None:
            return found
    return hands.get(tuple(sorted(words.split())))


@lru_cache(maxsize=8, typed=True)
def _index(*outcomes: Any) -> tuple[dict[str, Any], dict[str, Any], dict[tuple[str, ...], Any]]:
    """By label, by spelling, and where the order of draws never matters, by spelling in any order."""
    spellings = {_spelling(outcome): outcome for outcome in outcomes}
    hands = {tuple(sorted(words.split())): outcome for words, outcome in spellings.items()}
    unordered = len(hands) == len(outcomes) and all(isinstance(outcome, tuple) for outcome in outcomes)
    return {label(outcome, 10_000): outcome for outcome in outcomes}, spellings, hands if unordered else {}


def _as_tuple(written: Any) -> Any:
    return tuple(map(_as_tuple, written)) if isinstance(written, list | tuple) else written


def _spelling(outcome: Any) -> str:
    words = label(_as_tuple(outcome), 10_000).casefold().translate(str.maketrans("(),", "   "))
    return " ".join(words.split())


def outcomes_of(experiment: Experiment[Any]) -> list[Any]:
    """Of an endless experiment, all but the far tail."""
    try:
        return list(experiment.exact())
    except TooBig:
        return list(experiment.listing())


def _event(written: Any, outcomes: list[Any], values: NamedValues, depth: int) -> Event:
    if depth > MAX_NESTING:
        raise Refusal(f"Conditions can be nested {MAX_NESTING} deep at most.")
    if values.is_name(written) and not values.is_drawn(written):
        return values.resolved(written)
    if isinstance(written, dict):
        return _conditions(written, outcomes, values, depth)
    written = values.resolved_within(written)
    if (one := outcome_among(written, outcomes)) is not None and (
        isinstance(one, tuple) or not isinstance(written, list)
    ):
        return one
    if isinstance(written, list) and written:
        return {_outcome(values.resolved(each), outcomes) for each in written}
    return _outcome(written, outcomes)


def _outcome(written: Any, outcomes: list[Any]) -> Any:
    if (found := outcome_among(written, outcomes)) is not None:
        return found
    labels = [label(outcome) for outcome in outcomes[:200]]
    some = listed([*labels[:6], *["others"] * (len(labels) > 6)])
    hint = suggestion(label(_as_tuple(written)), labels) if isinstance(written, str) else ""
    raise Refusal(f"The experiment can't give {quoted(written)}.{hint or f' It gives {some}.'}")


def _conditions(table: dict[str, Any], outcomes: list[Any], values: NamedValues, depth: int) -> Event:
    """All of them have to hold."""
    parts = [
        _condition(key, written, outcomes, values, depth + 1)
        for key, written in table.items()
        if key != "name"
    ]
    if not parts:
        raise Refusal(f"An event in {{ }} needs a condition: {listed(_CONDITIONS[:-1], 'or')}.")
    name = values.filled(str(table.get("name", ""))) or " and ".join(words for words, _ in parts)
    return named(lambda outcome: all(test(outcome) for _, test in parts), name)


def _condition(
    key: str, written: Any, outcomes: list[Any], values: NamedValues, depth: int
) -> tuple[str, _Test]:
    """Its words, and its test."""

    def inner(part: Any, among: Iterable[Any] = outcomes) -> tuple[str, _Test]:
        event = _event(part, list(dict.fromkeys(among)), values, depth)
        return event_name(event), as_test(event)

    if key == "is":
        return inner(written)
    if key == "not":
        words, test = inner(written)
        return f"not {words}" if " or " not in words else f"not ({words})", lambda outcome: not test(outcome)
    if key in ("any", "all"):
        if not isinstance(written, list) or not written:
            raise Refusal(f"{key} needs a list of events in [ ].")
        names, tests = zip(*map(inner, written), strict=True)
        joiner, combine = ("or", any) if key == "any" else ("and", all)
        return listed(names, joiner), lambda outcome: combine(each(outcome) for each in tests)
    if key in ("at_least", "at_most"):
        limit, holds = as_fraction(values.resolved(written)), ge if key == "at_least" else le
        if limit is None or not any(isinstance(outcome, Real) for outcome in outcomes):
            raise Refusal(f"{key} needs a number, and an experiment that gives numbers.")
        words = f"{key.replace('_', ' ')} {label(values.resolved(written))}"
        return words, lambda outcome: not isinstance(outcome, str | tuple) and holds(outcome, limit)
    if key not in _CONDITIONS:
        hint = suggestion(key, _CONDITIONS) or f" There are {listed(_CONDITIONS)}."
        raise Refusal(f"There is no condition {quoted(key)}.{hint}")
    place = _PLACES.get(key, 0)
    if not all(isinstance(outcome, tuple) and len(outcome) > place for outcome in outcomes):
        raise Refusal(
            f"{key} needs an experiment with {max(2, place + 1)} or more draws, such as take gives."
        )
    if key == "same":
        if not isinstance(written, bool):
            raise Refusal("same has to be true or false.")
        return "all the same" if written else "not all the same", lambda o: (len(set(o)) == 1) == written
    if key == "has":
        words, test = inner(written, (part for outcome in outcomes for part in outcome))
        return f"at least one {words}", lambda outcome: any(map(test, outcome))
    words, test = inner(written, (outcome[place] for outcome in outcomes))
    return f"{words} {key}", lambda outcome: test(outcome[place])
