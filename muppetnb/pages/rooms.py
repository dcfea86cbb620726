"""A page's rooms, of which one is on show at a time."""

from collections.abc import Callable, Container
from typing import Any, NamedTuple

import ipywidgets

from muppetnb.engine.definition import registered_games
from muppetnb.language import tr
from muppetnb.storage import Entry, Store
from muppetnb.widgets.play import play


class Room(NamedTuple):
    title: str
    build: Callable[[], ipywidgets.Box]


def game_rooms() -> dict[str, Room]:
    return {name: _game_room(definition.game) for name, definition in registered_games().items()}


def _game_room(kind: Any) -> Room:
    return Room(tr(kind.board_kind.title), lambda: play(kind(), carry_on=True))


class Entered(Entry, frozen=True):
    room: str


class Visits:
    """The rooms that somebody has entered, so that a visit can start where the last one ended."""

    def __init__(self, store: Store) -> None:
        self._journal = store.journal("app", Entered, "rooms")

    def latest(self, among: Container[str]) -> str | None:
        return next((visit.room for visit in reversed(self._journal.entries) if visit.room in among), None)

    @property
    def last_entered_at(self) -> int:
        return self._journal.last_changed

    def note(self, room: str, again: bool = False) -> None:
        if again or [visit.room for visit in self._journal.entries[-1:]] != [room]:
            self._journal.add(Entered(room))
