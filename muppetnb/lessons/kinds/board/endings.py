"""What a lesson with no Python can count on a board: a throw, a space, the turns taken or the winner."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from muppetnb.engine.definition import definition_of
from muppetnb.engine.game import Game
from muppetnb.engine.state import Transition
from muppetnb.language import N_, tr
from muppetnb.lessons.file.fields import KeyFault
from muppetnb.text import listed, quoted, suggestion

Happenings = Sequence[Transition[Any]]
Ending = Callable[[Happenings], str | None]
"""Gives the label of a go's outcome, once it has one."""
MOST_TURNS = 1_000


class Readings(NamedTuple):
    """Something to read off a go: the values that it has given so far, and all that it could give."""

    so_far: Callable[[Happenings], Iterator[object]]
    possible: Collection[object]
    may_pass: bool = False
    """After a reading that has no outcome, the go carries on."""


def readings_of(what: str, game: Game[Any], piece: str, turns: int) -> Readings:
    """`what` is the block's `read`. Only a space has a use for `piece` and `turns`."""

    def throws(events: Happenings) -> Iterator[object]:
        return (event.outcome for event in events if event.before.chance is not None)

    def spaces(events: Happenings) -> Iterator[object]:
        ends = enumerate(filter(_ends_a_turn, events), 1)
        return (end.after.positions[piece] for turn, end in ends if turn >= turns or end.after.winner)

    def at_the_end(events: Happenings) -> Iterator[object]:
        if events and (winner := events[-1].after.winner):
            yield winner if what == "winner" else turns_begun(events)

    if what == "throw":
        states = [game.state, *map(game.state.after, game.state.options)]
        return Readings(
            throws, [each for state in states if state.chance for each in state.chance.exact()], True
        )
    if what == "space":
        if piece not in (pieces := getattr(game.state, "positions", {})):
            raise KeyFault(
                "piece",
                tr("Say which `piece` to watch. There is {pieces}.", pieces=listed(map(repr, pieces))),
            )
        return Readings(spaces, getattr(game.board, "neighbours", ()))
    return Readings(at_the_end, game.players if what == "winner" else range(1, MOST_TURNS + 1))


def ending_from(readings: Readings, labels: Mapping[str, str], when: Mapping[str, Sequence[Any]]) -> Ending:
    """`labels` has the outcomes by their ids, and `when` the readings that each id stands for."""
    for id in sorted(when.keys() - labels):
        message = N_("There is no key {key} in outcomes.{suggestion}")
        raise KeyFault(("when", id), tr(message, key=quoted(id), suggestion=suggestion(id, labels)))
    possible, label_of = list(map(_spelt, readings.possible)), dict[str, str]()
    for id, label in labels.items():
        for reading in map(_spelt, when.get(id, [id] * (id in possible))):
            if reading not in possible:
                message = N_("A go can't give {reading}.{suggestion}")
                raise KeyFault(
                    "when", tr(message, reading=quoted(reading), suggestion=suggestion(reading, possible))
                )
            if label_of.setdefault(reading, label) != label:
                raise KeyFault("when", tr("{reading} stands for two outcomes.", reading=quoted(reading)))
    if len(rest := [id for id in labels if id not in when and id not in possible]) > 1:
        raise KeyFault(
            "outcomes",
            tr("Say under `when` what {outcomes} stand for. One may take the rest.", outcomes=listed(rest)),
        )
    left_out = [reading for reading in possible if reading not in label_of]
    if not rest and left_out and not (readings.may_pass and label_of):
        raise KeyFault(
            "outcomes",
            tr("No outcome stands for {reading}. Add one to take the rest.", reading=quoted(left_out[0])),
        )
    otherwise = labels[rest[0]] if rest else None

    def ending(events: Happenings) -> str | None:
        return next(filter(None, (label_of.get(_spelt(r), otherwise) for r in readings.so_far(events))), None)

    return ending


def turns_begun(events: Happenings) -> int:
    return bool(events) + sum(map(_ends_a_turn, events[:-1]))


def _spelt(reading: object) -> str:
    """A reading as text, which is the same whether it comes from the game or from TOML."""
    parts = reading if isinstance(reading, list | tuple) else [reading]
    return ", ".join(str(part).strip().lower() for part in parts)


def _ends_a_turn(event: Transition[Any]) -> bool:
    words = definition_of(event.after.board).words
    return bool(event.after.winner) or words.begins_turn(event.before, event.after)
