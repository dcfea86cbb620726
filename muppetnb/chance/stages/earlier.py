"""Asking about the earlier stages of a `then`, by keeping each stage's outcome in a tuple: its path."""

from collections.abc import Callable
from functools import partial
from operator import itemgetter
from typing import Any

from muppetnb.chance.events import NO_EVENT, AnyOf, Event, as_test, event_name, frozen, is_nameless, members
from muppetnb.chance.outcomes import label, pieces
from muppetnb.chance.stages.one_try import OneTry
from muppetnb.chance.stages.process import Mapped, Process, Then
from muppetnb.chance.stages.retries import Conditioned
from muppetnb.errors import Refusal
from muppetnb.text import listed

StageOutcomes = tuple[Any, ...]


class LastStage(Mapped[Any]):
    """How the paths end that are left of `whole`, after a condition on an earlier stage."""

    def __init__(self, paths: Process[StageOutcomes], whole: Process[Any]) -> None:
        super().__init__(paths, itemgetter(-1))
        self.whole = whole


class _OnPath:
    """An event that happens if any of its ways does. A way is a test for each of some stages."""

    def __init__(self, ways: list[dict[int, Event]], name: str) -> None:
        self._ways = [{stage: as_test(event) for stage, event in way.items()} for way in ways]
        self.__name__ = name

    def __call__(self, path: StageOutcomes) -> bool:
        return any(all(test(path[stage]) for stage, test in way.items()) for way in self._ways)


def paths_of(process: Process[Any]) -> Process[StageOutcomes]:
    if isinstance(process, LastStage):
        return process.before
    if isinstance(process, Then):
        return Then(paths_of(process.before), partial(_onward, process.follow))
    if isinstance(process, Conditioned):
        attempt = process.attempt
        return Conditioned(
            OneTry(paths_of(attempt.base), _at_end(attempt.event), attempt.avoid), process.loops
        )
    return Mapped(process, partial(_extended, ()))


def asked_of(process: Process[Any], *events: Event) -> tuple[Process[Any], list[Event]]:
    """The same question, put to the paths if a word in it belongs to an earlier stage and not to the last."""
    stages = _stages(process)
    if len(stages) == 1 or not any(_looks_back(event, stages) for event in events):
        return process, list(events)
    return paths_of(process), [event if event is NO_EVENT else _on_path(event, stages) for event in events]


def _onward(follow: Callable[[Any], Process[Any]], path: StageOutcomes) -> Process[StageOutcomes]:
    return Mapped(follow(path[-1]), partial(_extended, path))


def _extended(path: StageOutcomes, outcome: Any) -> StageOutcomes:
    return (*path, outcome)


def _stages(process: Process[Any]) -> list[Process[Any]]:
    """The experiment as it stood after each stage."""
    stages: list[Process[Any]] = []
    while True:
        if isinstance(process, LastStage):
            process = process.whole
        elif isinstance(process, Conditioned):
            process = process.attempt.base
        elif isinstance(process, Then):
            stages.append(process)
            process = process.before
        else:
            return [process, *reversed(stages)]


def _earlier_with(word: Any, stages: list[Process[Any]]) -> list[int]:
    """The stages that give this word, unless the last one does."""
    if not isinstance(word, str) or stages[-1].gives(word) or word in stages[-1].vocabulary.spoken:
        return []
    return [number for number, stage in enumerate(stages[:-1]) if word in stage.vocabulary.outcomes]


def _looks_back(event: Event, stages: list[Process[Any]]) -> bool:
    if callable(event) or isinstance(event, range) or stages[-1].gives(event):
        return False
    return any(_earlier_with(piece, stages) for piece in pieces(members(event)))


def _at_end(event: Event) -> _OnPath:
    return _OnPath([{-1: event}], "<lambda>" if is_nameless(event) else event_name(event))


def _on_path(event: Event, stages: list[Process[Any]]) -> _OnPath:
    if not _looks_back(event, stages):
        stages[-1].check(event := frozen(event))
        return _at_end(event)
    ways = [_way(member, stages) for member in members(event)]
    for way in () if isinstance(event, AnyOf) else ways:
        for number, outcome in way.items():
            stages[number].check(outcome)
    return _OnPath(ways, listed(map(label, event)) if isinstance(event, tuple) else event_name(event))


def _way(member: Any, stages: list[Process[Any]]) -> dict[int, Event]:
    if isinstance(member, tuple) and _looks_back(member, stages):
        if len(member) != len(stages):
            raise Refusal(f"A path names all {len(stages)} stages in order, and {label(member)} does not.")
        return dict(enumerate(member))
    earlier = _earlier_with(member, stages)
    if len(earlier) > 1:
        raise Refusal(
            f"More than one stage gives {member!r}. "
            f"Say which, as in .paths().p(lambda path: path[{earlier[0]}] == {member!r})."
        )
    return {earlier[0] if earlier else -1: member}
