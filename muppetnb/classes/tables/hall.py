"""All the tables of a class."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from operator import itemgetter
from typing import Any

from muppetnb.classes.live_class import LiveClass
from muppetnb.classes.tables.class_table import TOPIC, ClassTable
from muppetnb.classes.tables.state import Laid
from muppetnb.engine.definition import registered_games
from muppetnb.errors import Refusal
from muppetnb.storage import new_id

LATELY = 60
"""So many tables are looked through for a seat. A year's worth would slow every pupil's page."""


class Tables:
    """A bell has a line for each change, with its table's id, so that a quiet class costs one file's look."""

    def __init__(self, live: LiveClass) -> None:
        self.live, self._bell = live, live.store.path("tables-bell")
        self.changes = 0
        """How much of the bell has been heard."""
        self._ids: dict[str, None] = {}
        self._open: dict[str, ClassTable] = {}
        self.refresh()

    @classmethod
    def of(cls, live: LiveClass) -> "Tables":
        return live.store.shared(TOPIC, lambda: cls(live))

    def refresh(self) -> bool:
        """Take in what has happened at any table, and say whether anything has."""
        with self.live.lock:
            rung = b""
            with suppress(OSError), self._bell.open("rb", buffering=0) as bell:
                bell.seek(self.changes)
                rung = b"".join(bell.readall().rpartition(b"\n")[:2])
            self.changes += len(rung)
            changed = dict.fromkeys(line.decode() for line in reversed(rung.split()) if line.isalnum())
            self._ids = changed | self._ids if changed else self._ids
            for id in self._open.keys() & changed:
                self._open[id].refresh()
            return bool(changed)

    def table(self, id: str) -> ClassTable:
        if id not in self._open:
            self._open[id] = ClassTable(self.live, id, self._ring)
        return self._open[id]

    def all(self, most: int | None = None) -> list[ClassTable]:
        """The `most` last used, in the order of opening. None is empty, or of an unknown game."""
        games, tables = registered_games(), map(self.table, self._ids)
        known = ((laid.at, each) for each in tables if (laid := each.state.laid) and laid.game in games)
        occupied = ((at, each) for at, each in known if len(each.state.free) < len(each.state.seats))
        return [each for _, each in sorted(islice(occupied, most), key=itemgetter(0))]

    def waiting(self) -> list[ClassTable]:
        return [each for each in self.all(LATELY) if each.state.free and each.is_attended]

    def in_play(self) -> list[ClassTable]:
        begun = (each for each in self.all(LATELY) if each.state.begun)
        return [each for each in begun if not each.state.winner and each.is_attended]

    def table_of(self, device: str) -> ClassTable | None:
        """Where this device sits, or sat until it went away."""
        return next((each for each in reversed(self.all(LATELY)) if each.seats_now(device)), None)

    def left_by(self, device: str) -> list[ClassTable]:
        """The games that she got up from, and can go back to."""
        return [each for each in self.all(LATELY) if each.seats_of(device) and not each.state.winner]

    def open(self, device: str, game: str, players: int, settings: Mapping[str, Any] = {}) -> ClassTable:
        """A new table, with this device in its first seat."""
        with self.live.lock:
            self._expect_standing(device)
            seats = registered_games()[game].game(players, **settings).players
            table = self.table(new_id())
            table.lay(device, Laid(game, seats, dict(settings)))
            return table

    def sit(self, device: str, table: ClassTable, player: str) -> None:
        with self.live.lock:
            self._expect_standing(device)
            table.sit(device, player)

    def come_back(self, device: str, table: ClassTable) -> None:
        with self.live.lock:
            self._expect_standing(device)
            table.come_back(device)

    def _expect_standing(self, device: str) -> None:
        self.refresh()
        if self.table_of(device):
            raise Refusal("You are at a table already.")

    def _ring(self, id: str) -> None:
        with suppress(OSError), self._bell.open("ab") as bell:  # the table's journal tells of a full disk
            bell.write(f"{id}\n".encode())
        self.refresh()
