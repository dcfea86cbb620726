"""An `experiment` block: where the chance comes from, and then what is done with it, in the order written."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from math import comb, prod
from typing import Annotated, Any

from msgspec import Meta

from muppetnb.chance import Bag, Die, Experiment, Spinner, deck, together
from muppetnb.chance.events import as_test
from muppetnb.chance.outcomes import label
from muppetnb.engine.definition import registered_games
from muppetnb.errors import Refusal
from muppetnb.language import N_, tr
from muppetnb.lessons.file.events import outcomes_of
from muppetnb.lessons.file.fields import (
    Apparatus,
    BlockId,
    ExperimentId,
    Key,
    KeyFault,
    LaterEvent,
    LessonScope,
    Name,
    Number,
    at_key,
)
from muppetnb.text import listed, quoted, suggestion

MAX_KINDS = 100
MAX_DRAWS = 100
MAX_WAYS = 20_000
MAX_ROLLS = 10_000

_Faces = Annotated[list[int | float | str], Meta(min_length=1, max_length=MAX_KINDS)]
_Sides = Annotated[int, Meta(ge=1, le=MAX_KINDS)]
_Draws = Annotated[int, Meta(ge=1, le=MAX_DRAWS)]
_Counts = Annotated[dict[str, Annotated[int, Meta(ge=0, le=1_000_000)]], Meta(max_length=MAX_KINDS)]

_SOURCES = ("bag", "die", "spinner", "game", "together", "value")


@dataclass(frozen=True, kw_only=True)
class ExperimentKeys:
    """One source of chance, and then stages, which apply in the order that they are written in."""

    id: Annotated[BlockId, Key("What steps call it by.")]
    name: Annotated[Name, Key("What a tree calls a bag, a die or a spinner.")] = ""
    bag: Annotated[
        _Counts | _Faces | None,
        Key("How many it holds of each kind, or a list of items.", usual=True, columns=("Item", "How many")),
    ] = None
    die: Annotated[_Sides | _Faces | None, Key("How many faces it has, or a list of them.", usual=True)] = (
        None
    )
    spinner: Annotated[
        Mapping[str, Number] | None, Key("The size of each sector.", usual=True, columns=("Sector", "Size"))
    ] = None
    game: Annotated[str, Key("The name of one of the games' experiments.")] = ""
    together: Annotated[Sequence[ExperimentId], Key("Earlier experiments, run side by side.")] = ()
    value: Annotated[ExperimentId | None, Key("An experiment from the Python file.")] = None
    take: Annotated[_Draws, Key("Draw so many from a bag, in order, and put none back.", usual=True)] = 1
    hand: Annotated[_Draws, Key("Draw so many from a bag, and ignore their order.")] = 1
    repeat: Annotated[_Draws, Key("Run it so many times, each afresh.", usual=True)] = 1
    total: Annotated[
        bool | _Draws, Key("Add up so many runs, or with true the draws so far.", usual=True)
    ] = False
    count: Annotated[LaterEvent, Key("Count the draws that are in this event.")] = None
    times: Annotated[_Draws | None, Key("Count over so many runs.")] = None
    rename: Annotated[
        Mapping[str, LaterEvent] | None, Key("A new name for each event.", columns=("New name", "Event"))
    ] = None
    again_on: Annotated[LaterEvent, Key("Run it again whenever this event happens.")] = None
    given: Annotated[LaterEvent, Key("This event is known to have happened.")] = None
    until: Annotated[LaterEvent, Key("Count the runs that it takes to get this event.")] = None

    def built(self, names: Collection[str], scope: LessonScope) -> Experiment[Any]:
        """`names` are the keys that were given, in their order."""
        if len(sources := [name for name in names if name in _SOURCES]) != 1:
            raise Refusal(tr("An experiment has just one of {keys}.", keys=listed(_SOURCES, "or")))
        if self.name and sources[0] not in _SOURCES[:3]:
            raise KeyFault("name", tr("Only a bag, a die or a spinner can have a name."))
        if self.times and self.count is None:
            raise KeyFault("times", tr("times goes with count. To run it several times, use repeat."))
        with at_key(sources[0]):
            experiment = self._source(sources[0], scope)
        is_spun = any(self.game.strip() in each.spun for each in registered_games().values())
        scope.looks[self.id] = "spinner" if is_spun else look_of(experiment)
        rolls = sum(scope.rolls.get(id(part), 1) for part in self.together) or 1
        for name in names:
            with at_key(name):
                scope.rolls[id(experiment)] = rolls
                if (rolls := rolls * self._runs(name, experiment, scope)) > MAX_ROLLS:
                    message = N_(
                        "One go of this would take about {rolls:,} rolls or draws. The limit is {most:,}."
                    )
                    raise Refusal(tr(message, rolls=round(rolls), most=MAX_ROLLS))
                if (later := self._after(name, experiment, scope)) is not experiment or name == "together":
                    scope.note_names(experiment)
                    del scope.rolls[id(experiment)]
                    scope.spend(len(outcomes_of(experiment := later)))
        scope.rolls[id(experiment)] = rolls
        return experiment

    def _runs(self, name: str, experiment: Experiment[Any], scope: LessonScope) -> float:
        """How many times this key runs the experiment in one go, on average."""
        value = getattr(self, name)
        if name in ("until", "given", "again_on"):
            chance = float(experiment.p(scope.event(value, experiment)))
            return 1 / ((1 - chance if name == "again_on" else chance) or 1)
        if name == "count":
            return self.times or 1
        return max(1, value) if name in ("take", "hand", "repeat", "total") else 1

    def _source(self, name: str, scope: LessonScope) -> Experiment[Any]:
        if isinstance(self.bag, dict):
            return Bag({_face(kind): count for kind, count in self.bag.items()}, name=self.name)
        if self.bag:
            return Bag(map(_face, self.bag), name=self.name)
        if self.die:
            faces = range(1, self.die + 1) if isinstance(self.die, int) else map(_face, self.die)
            return Die(faces, name=self.name)
        if self.spinner is not None:
            return Spinner(
                {_face(scope.values.filled(sector)): size for sector, size in self.spinner.items()},
                name=self.name,
            )
        if self.value is not None:
            return self.value
        return _of_a_game(self.game.strip()) if name == "game" else _together(self.together)

    def _after(self, name: str, experiment: Experiment[Any], scope: LessonScope) -> Experiment[Any]:
        """The experiment once this key is applied. A key that is no stage changes nothing."""
        value = getattr(self, name)
        match name:
            case "take" | "hand":
                return _drawn(experiment, name, value)
            case "repeat":
                _check_ways(_ways(experiment) ** value)
                return experiment.repeat(value)
            case "total":
                return _total(experiment, value)
            case "count" if self.times:
                return experiment.count(scope.event(value, experiment), self.times)
            case "count":
                return _count(experiment, value, scope)
            case "rename":
                return _rename(experiment, value, scope)
            case "again_on" | "given" | "until":
                experiment = getattr(experiment, name)(scope.event(value, experiment))
        return experiment


def look_of(experiment: Experiment[Any]) -> Apparatus:
    return "bag" if isinstance(experiment, Bag) else "spinner" if isinstance(experiment, Spinner) else "die"


def _face(written: object) -> Any:
    """The keys of a TOML table are always text, even when they are numbers."""
    face = written.strip() if isinstance(written, str) else written
    return int(face) if isinstance(face, str) and re.fullmatch(r"0|-?[1-9][0-9]{0,8}", face) else face


def _of_a_game(name: str) -> Experiment[Any]:
    known: dict[str, Any] = {"deck": deck}
    for definition in registered_games().values():
        known |= definition.experiments
    if name not in known:
        hint = suggestion(name, known) or " " + tr("There are {names}.", names=listed(known))
        raise Refusal(tr("No game has an experiment {name}.", name=quoted(name)) + hint)
    return known[name]()  # type: ignore[no-any-return]


def _together(parts: Sequence[Experiment[Any]]) -> Experiment[Any]:
    if not 2 <= len(parts) <= 10:
        raise Refusal(tr("together takes the ids of 2 to 10 experiments, in [ ]."))
    _check_ways(prod(map(_ways, parts)))
    return together(*parts)


def _drawn(bag: Experiment[Any], how: str, number: int) -> Experiment[Any]:
    if not isinstance(bag, Bag):
        raise Refusal(tr("{key} draws from a bag. To roll, spin or draw again afresh, use repeat.", key=how))
    if number > bag.size:
        raise Refusal(tr("This bag holds only {size}. To put each one back, use repeat.", size=bag.size))
    _check_ways(_selections(list(bag.contents.values()), number, ordered=how == "take"))
    return bag.take(number) if how == "take" else bag.hand(number)


def _total(experiment: Experiment[Any], times: int) -> Experiment[Any]:
    outcomes = list(experiment.exact())
    of_parts = all(isinstance(outcome, tuple) for outcome in outcomes)
    numbers = [part for outcome in outcomes for part in outcome] if of_parts else outcomes
    if times is False or of_parts != (times is True):
        raise Refusal(tr("Write total = true to add up several draws, or total = 2 for the sum of two runs."))
    if not all(isinstance(number, int | float) for number in numbers):
        raise Refusal(tr("total adds up numbers, and this experiment gives other things. Rename them first."))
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


def _count(experiment: Experiment[Any], event: object, scope: LessonScope) -> Experiment[Any]:
    outcomes = list(experiment.exact())
    if not all(isinstance(outcome, tuple) for outcome in outcomes):
        raise Refusal(tr("count needs times = how many runs, unless it follows take, hand or repeat."))
    parts = Die(dict.fromkeys(part for outcome in outcomes for part in outcome).keys())
    wanted = as_test(scope.event(event, parts))
    return experiment.map(lambda outcome: sum(map(wanted, outcome)))


def _rename(experiment: Experiment[Any], events: Mapping[str, Any], scope: LessonScope) -> Experiment[Any]:
    tests = {_face(new): as_test(scope.event(old, experiment)) for new, old in events.items()}
    for outcome in experiment.listing():
        if len(names := [new for new, test in tests.items() if test(outcome)]) > 1:
            message = N_("The outcome {outcome} would be both {names}.")
            raise Refusal(tr(message, outcome=label(outcome), names=listed(names[:2])))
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
            tr(
                "This experiment is too big to work out: a lesson's can have {most:,} outcomes at most. Draw "
                "fewer, or use total or count in place of repeat.",
                most=MAX_WAYS,
            )
        )
