"""What a lesson with no Python can count on a board: a throw, a space, the turns taken or the winner."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from muppetnb.engine.definition import definition_of
from muppetnb.engine.game import Game
from muppetnb.engine.state import Transition
from muppetnb.lessons.file.keys import StepKeys
from muppetnb.text import listed, quoted, suggestion

Happenings = Sequence[Transition[Any]]
MOST_TURNS = 1_000


class Gauge(NamedTuple):
    readings: Callable[[Happenings], Iterator[object]]
    """Those that a go has given so far."""
    possible: Collection[object]
    may_pass: bool = False
    """After a reading that has no outcome, the go carries on."""


def turns_begun(events: Happenings) -> int:
    return bool(events) + sum(map(_ends_a_turn, events[:-1]))


def read_ending(
    keys: StepKeys, game: Game[Any], labels: Mapping[str, str]
) -> Callable[[Happenings], str | None]:
    """What gives a go's outcome, once it has one. `labels` has the outcomes by their ids."""
    if callable(keys.get("read")):
        return keys.function("read")
    gauge = _GAUGES[keys.get("read", Literal["throw", "space", "turns", "winner"])](keys, game)
    possible, when = list(map(_spelt, gauge.possible)), keys.table("when")
    label_of: dict[str, str] = {}
    rest: list[str] = []
    for id, label in labels.items():
        readings = when.get(id, list[Any]) if id in when else [id] * (id in possible)
        rest += [] if id in when or readings else [id]
        for reading in map(_spelt, readings):
            if reading not in possible:
                raise keys.fault("when", f"A go can't give {quoted(reading)}.{suggestion(reading, possible)}")
            if label_of.setdefault(reading, label) != label:
                raise keys.fault("when", f"{quoted(reading)} stands for two outcomes.")
    if len(rest) > 1:
        raise keys.fault(
            "outcomes", f"Say under `when` what {listed(rest)} stand for. One may take the rest."
        )
    left_out = [reading for reading in possible if reading not in label_of]
    if not rest and left_out and not (gauge.may_pass and label_of):
        raise keys.fault(
            "outcomes", f"No outcome stands for {quoted(left_out[0])}. Add one to take the rest."
        )
    otherwise = labels[rest[0]] if rest else None

    def ending(events: Happenings) -> str | None:
        return next(filter(None, (label_of.get(_spelt(r), otherwise) for r in gauge.readings(events))), None)

    return ending


def _spelt(reading: object) -> str:
    """The same for a value of the game's and for that value in TOML."""
    parts = reading if isinstance(reading, list | tuple) else [reading]
    return ", ".join(str(part).strip().lower() for part in parts)


def _ends_a_turn(event: Transition[Any]) -> bool:
    words = definition_of(event.after.board).words
    return bool(event.after.winner) or words.begins_turn(event.before, event.after)


def _throw(keys: StepKeys, game: Game[Any]) -> Gauge:
    def readings(events: Happenings) -> Iterator[object]:
        return (event.outcome for event in events if event.before.chance is not None)

    states = [game.state, *map(game.state.after, game.state.options)]
    return Gauge(
        readings, [throw for state in states if state.chance for throw in state.chance.exact()], True
    )


def _space(keys: StepKeys, game: Game[Any]) -> Gauge:
    pieces, piece = getattr(game.state, "positions", {}), keys.get("piece", str, game.turn)
    if piece not in pieces:
        raise keys.fault(
            "piece", f"Say which `piece` to watch. There is {listed(map(repr, pieces)) or 'none'}."
        )
    turns = keys.get("turns", int, 1)

    def readings(events: Happenings) -> Iterator[object]:
        ends = enumerate(filter(_ends_a_turn, events), 1)
        return (end.after.positions[piece] for turn, end in ends if turn >= turns or end.after.winner)

    return Gauge(readings, getattr(game.board, "neighbours", ()))


def _turns(keys: StepKeys, game: Game[Any]) -> Gauge:
    def readings(events: Happenings) -> Iterator[object]:
        return (turns_begun(events) for last in events[-1:] if last.after.winner)

    return Gauge(readings, range(1, MOST_TURNS + 1))


def _winner(keys: StepKeys, game: Game[Any]) -> Gauge:
    return Gauge(
        lambda events: (last.after.winner for last in events[-1:] if last.after.winner), game.players
    )


_GAUGES = {"throw": _throw, "space": _space, "turns": _turns, "winner": _winner}
