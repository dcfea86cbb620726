"""An `experiment` block: where the chance comes from, and then what is done with it, in the order written."""

import re
from collections.abc import Callable
from math import comb
from typing import Annotated, Any

from msgspec import Meta

from muppetnb.chance import Bag, Die, Experiment, Spinner, deck, together
from muppetnb.chance.events import as_test
from muppetnb.chance.outcomes import label
from muppetnb.engine.definition import registered_games
from muppetnb.errors import Refusal
from muppetnb.lessons.file.events import event_from
from muppetnb.lessons.file.keys import Apparatus, StepKeys
from muppetnb.text import listed, quoted, suggestion

MAX_KINDS = 100
MAX_DRAWS = 100
MAX_WAYS = 20_000

_Faces = Annotated[list[int | float | str], Meta(min_length=1, max_length=MAX_KINDS)]
_Sides = Annotated[int, Meta(ge=1, le=MAX_KINDS)]
_Draws = Annotated[int, Meta(ge=1, le=MAX_DRAWS)]
_Counts = Annotated[dict[str, Annotated[int, Meta(ge=0, le=1_000_000)]], Meta(max_length=MAX_KINDS)]


def read_experiment(keys: StepKeys) -> Experiment[Any]:
    sources, stages = [name for name in _SOURCES if name in keys], [name for name in _STAGES if name in keys]
    if len(sources) != 1:
        if not sources:
            keys.finish()
        raise Refusal(f"An experiment has just one of {listed(_SOURCES, 'or')}.")
    with keys.at(sources[0]):
        experiment = _SOURCES[sources[0]](keys)
    keys.scope.looks.setdefault(keys.id, look_of(experiment))
    for name in (name for name in keys if name in stages):
        with keys.at(name):
            experiment = _STAGES[name](experiment, keys)
    return experiment


def look_of(experiment: Experiment[Any]) -> Apparatus:
    return "bag" if isinstance(experiment, Bag) else "spinner" if isinstance(experiment, Spinner) else "die"


def _face(written: object) -> Any:
    """The keys of a TOML table are always text, even when they are numbers."""
    face = written.strip() if isinstance(written, str) else written
    return int(face) if isinstance(face, str) and re.fullmatch(r"0|-?[1-9][0-9]{0,8}", face) else face


def _bag(keys: StepKeys) -> Experiment[Any]:
    items, name = keys.get("bag", _Counts | _Faces), keys.text("name", "")
    if isinstance(items, dict):
        return Bag({_face(kind): count for kind, count in items.items()}, name=name)
    return Bag(map(_face, items), name=name)


def _die(keys: StepKeys) -> Experiment[Any]:
    faces = keys.get("die", _Sides | _Faces)
    return Die(
        range(1, faces + 1) if isinstance(faces, int) else map(_face, faces), name=keys.text("name", "")
    )


def _spinner(keys: StepKeys) -> Experiment[Any]:
    weights = keys.get("spinner", Annotated[dict[str, Any], Meta(max_length=MAX_KINDS)])
    sectors = {_face(sector): keys.as_number(weight) for sector, weight in weights.items()}
    return Spinner(sectors, name=keys.text("name", ""))


def _of_a_game(keys: StepKeys) -> Experiment[Any]:
    known: dict[str, Callable[[], Experiment[Any]]] = {"deck": deck}
    for definition in registered_games().values():
        known |= definition.experiments
    if (name := keys.get("game", str).strip()) not in known:
        hint = suggestion(name, known) or f" There are {listed(known)}."
        raise Refusal(f"No game has an experiment {quoted(name)}.{hint}")
    if any(name in definition.spun for definition in registered_games().values()):
        keys.scope.looks[keys.id] = "spinner"
    return known[name]()


def _together(keys: StepKeys) -> Experiment[Any]:
    ids = keys.get("together", Annotated[list[str], Meta(min_length=2, max_length=10)])
    line, parts, ways = keys.line_of("together"), [], 1
    for id in ids:
        parts.append(StepKeys({"experiment": id}, "", line, keys.scope).experiment())
        _check_ways(ways := ways * _ways(parts[-1]))
    return together(*parts)


def _drawn(how: str) -> Callable[[Experiment[Any], StepKeys], Experiment[Any]]:
    def draw(bag: Experiment[Any], keys: StepKeys) -> Experiment[Any]:
        if not isinstance(bag, Bag):
            raise Refusal(f"{how} draws from a bag. To roll, spin or draw again afresh, use repeat.")
        if (number := keys.get(how, _Draws)) > bag.size:
            raise Refusal(f"This bag holds only {bag.size}. To put each one back, use repeat.")
        _check_ways(_selections(list(bag.contents.values()), number, ordered=how == "take"))
        return bag.take(number) if how == "take" else bag.hand(number)

    return draw


def _repeat(experiment: Experiment[Any], keys: StepKeys) -> Experiment[Any]:
    _check_ways(_ways(experiment) ** (times := keys.get("repeat", _Draws)))
    return experiment.repeat(times)


def _total(experiment: Experiment[Any], keys: StepKeys) -> Experiment[Any]:
    times = keys.get("total", bool | _Draws)
    outcomes = list(experiment.exact())
    of_parts = all(isinstance(outcome, tuple) for outcome in outcomes)
    numbers = [part for outcome in outcomes for part in outcome] if of_parts else outcomes
    if times is False or of_parts != (times is True):
        raise Refusal("Write total = true to add up several draws, or total = 2 for the sum of two runs.")
    if not all(isinstance(number, int | float) for number in numbers):
        raise Refusal("total adds up numbers, and this experiment gives other things. Rename them first.")
    if of_parts:
        return experiment.map(sum)
    whole = all(isinstance(number, int) for number in numbers)
    sums = (
        _selections([times] * len(numbers), times, ordered=False)
        if len(numbers) <= MAX_KINDS
        else MAX_WAYS + 1
    )
    _check_ways(min(sums, int(max(numbers) - min(numbers)) * times + 1) if whole else sums)
    return experiment.total(times)


def _count(experiment: Experiment[Any], keys: StepKeys) -> Experiment[Any]:
    if "times" in keys:
        return experiment.count(keys.event(experiment, "count"), keys.get("times", _Draws))
    outcomes = list(experiment.exact())
    if not all(isinstance(outcome, tuple) for outcome in outcomes):
        raise Refusal("count needs times = how many runs, unless it follows take, hand or repeat.")
    parts = Die(dict.fromkeys(part for outcome in outcomes for part in outcome).keys())
    wanted = as_test(keys.event(parts, "count"))
    return experiment.map(lambda outcome: sum(map(wanted, outcome)))


def _rename(experiment: Experiment[Any], keys: StepKeys) -> Experiment[Any]:
    table = keys.get("rename", Annotated[dict[str, Any], Meta(max_length=MAX_KINDS)])
    tests = {
        _face(new): as_test(event_from(old, experiment, keys.scope.values)) for new, old in table.items()
    }
    for outcome in experiment.listing():
        if len(names := [new for new, test in tests.items() if test(outcome)]) > 1:
            raise Refusal(f"The outcome {label(outcome)} would be both {listed(names[:2])}.")
    return experiment.map(
        lambda outcome: next((new for new, test in tests.items() if test(outcome)), outcome)
    )


def _ways(experiment: Experiment[Any]) -> int:
    outcomes = experiment.exact()
    size = max(len(label(outcome, 1_000)) for outcome in outcomes)
    bits = max(chance.denominator.bit_length() for chance in outcomes.values())
    return len(outcomes) if size < 1_000 and bits < 1_000 else MAX_WAYS + 1


def _selections(counts: list[int], number: int, ordered: bool) -> int:
    """How many different results so many draws can have."""
    ways = [1] + [0] * number
    for count in counts:
        ways = [
            sum(ways[n - k] * (comb(n, k) if ordered else 1) for k in range(min(n, count) + 1))
            for n in range(number + 1)
        ]
    return ways[number]


def _check_ways(ways: int) -> None:
    if ways > MAX_WAYS:
        raise Refusal(
            f"This experiment is too big to work out: a lesson's can have {MAX_WAYS:,} outcomes at most. "
            "Draw fewer, or use total or count in place of repeat."
        )


_SOURCES: dict[str, Callable[[StepKeys], Experiment[Any]]] = {
    "bag": _bag,
    "die": _die,
    "spinner": _spinner,
    "game": _of_a_game,
    "together": _together,
    "value": lambda keys: keys.experiment("value"),
}
_STAGES: dict[str, Callable[[Experiment[Any], StepKeys], Experiment[Any]]] = {
    "take": _drawn("take"),
    "hand": _drawn("hand"),
    "repeat": _repeat,
    "total": _total,
    "count": _count,
    "rename": _rename,
    "again_on": lambda experiment, keys: experiment.again_on(keys.event(experiment, "again_on")),
    "given": lambda experiment, keys: experiment.given(keys.event(experiment, "given")),
    "until": lambda experiment, keys: experiment.until(keys.event(experiment, "until")),
}
