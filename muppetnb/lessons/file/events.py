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
from muppetnb.language import N_, local_numbers, shown_name, tr
from muppetnb.lessons.file.values import NamedValues
from muppetnb.text import listed, quoted, suggestion

MAX_NESTING = 6
_PLACES = {"first": 0, "second": 1, "third": 2}
_IN_PLACE = {"first": N_("{event} first"), "second": N_("{event} second"), "third": N_("{event} third")}
_LIMITS = {"at_least": N_("at least {number}"), "at_most": N_("at most {number}")}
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
        raise Refusal(tr("This event never happens in that experiment."))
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
        raise Refusal(tr("Conditions can be nested {most} deep at most.", most=MAX_NESTING))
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
    some = listed([*labels[:6], *[tr("others")] * (len(labels) > 6)])
    hint = suggestion(label(_as_tuple(written)), labels) if isinstance(written, str) else ""
    raise Refusal(
        tr("The experiment can't give {outcome}.", outcome=quoted(written))
        + (hint or " " + tr("It gives {outcomes}.", outcomes=some))
    )


def _conditions(table: dict[str, Any], outcomes: list[Any], values: NamedValues, depth: int) -> Event:
    """All of them have to hold."""
    parts = [
        _condition(key, written, outcomes, values, depth + 1)
        for key, written in table.items()
        if key != "name"
    ]
    if not parts:
        message = N_("An event in {{ }} needs a condition: {conditions}.")
        raise Refusal(tr(message, conditions=listed(_CONDITIONS[:-1], "or")))
    name = shown_name(values.filled(str(table.get("name", "")))) or listed(words for words, _ in parts)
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
        is_several = listed(["", ""], "or") in words
        return tr(
            "not {event}", event=f"({words})" if is_several else words
        ), lambda outcome: not test(outcome)
    if key in ("any", "all"):
        if not isinstance(written, list) or not written:
            raise Refusal(tr("{key} needs a list of events in [ ].", key=key))
        names, tests = zip(*map(inner, written), strict=True)
        joiner, combine = ("or", any) if key == "any" else ("and", all)
        return listed(names, joiner), lambda outcome: combine(each(outcome) for each in tests)
    if key in _LIMITS:
        limit, holds = as_fraction(values.resolved(written)), ge if key == "at_least" else le
        if limit is None or not any(isinstance(outcome, Real) for outcome in outcomes):
            raise Refusal(tr("{key} needs a number, and an experiment that gives numbers.", key=key))
        words = tr(_LIMITS[key], number=local_numbers(label(values.resolved(written))))
        return words, lambda outcome: not isinstance(outcome, str | tuple) and holds(outcome, limit)
    if key not in _CONDITIONS:
        hint = suggestion(key, _CONDITIONS) or " " + tr("There are {names}.", names=listed(_CONDITIONS))
        raise Refusal(tr("There is no condition {name}.", name=quoted(key)) + hint)
    place = _PLACES.get(key, 0)
    if not all(isinstance(outcome, tuple) and len(outcome) > place for outcome in outcomes):
        message = N_("{key} needs an experiment with {least} or more draws, such as take gives.")
        raise Refusal(tr(message, key=key, least=max(2, place + 1)))
    if key == "same":
        if not isinstance(written, bool):
            raise Refusal(tr("same has to be true or false."))
        return tr("all the same") if written else tr(
            "not all the same"
        ), lambda o: (len(set(o)) == 1) == written
    if key == "has":
        words, test = inner(written, (part for outcome in outcomes for part in outcome))
        return tr("at least one {event}", event=words), lambda outcome: any(map(test, outcome))
    words, test = inner(written, (outcome[place] for outcome in outcomes))
    return tr(_IN_PLACE[key], event=words), lambda outcome: test(outcome[place])
