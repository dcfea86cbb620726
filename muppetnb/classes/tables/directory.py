"""All the tables of a class: opening one, and finding a seat or a game in play."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from operator import itemgetter
from typing import Any

from muppetnb.classes.live_class import LiveClass
from muppetnb.classes.tables.class_table import TOPIC, ClassTable
from muppetnb.classes.tables.state import TableOpened
from muppetnb.engine.definition import registered_games
from muppetnb.errors import Refusal
from muppetnb.language import tr
from muppetnb.storage import new_id

RECENT_TABLES = 60
"""How many tables are searched for a seat. A year's worth would slow every pupil's page."""


class Tables:
    """A class's tables. One log has a table's id for each change, so a poll reads only that file."""

    def __init__(self, live: LiveClass) -> None:
        self.live, self._change_log = live, live.store.path("tables-bell")
        self.changes = 0
        """How many bytes of the change log have been read."""
        self._ids: dict[str, None] = {}
        self._open: dict[str, ClassTable] = {}
        self.refresh()

    @classmethod
    def of(cls, live: LiveClass) -> "Tables":
        return live.store.shared(TOPIC, lambda: cls(live))

    def refresh(self) -> bool:
        """Take in what has happened at any table, and say whether anything has."""
        with self.live.lock:
            news = b""
            with suppress(OSError), self._change_log.open("rb", buffering=0) as log:
                log.seek(self.changes)
                news = b"".join(log.readall().rpartition(b"\n")[:2])
            self.changes += len(news)
            changed = dict.fromkeys(line.decode() for line in reversed(news.split()) if line.isalnum())
            self._ids = changed | self._ids if changed else self._ids
            for id in self._open.keys() & changed:
                self._open[id].refresh()
            return bool(changed)

    def table(self, id: str) -> ClassTable:
        if id not in self._open:
            self._open[id] = ClassTable(self.live, id, self._log_change)
        return self._open[id]

    def all(self, most: int | None = None) -> list[ClassTable]:
        """The `most` last used tables, oldest first, without empty ones and those of an unknown game."""
        games, tables = registered_games(), map(self.table, self._ids)
        known = (
            (opened.at, each) for each in tables if (opened := each.state.opened) and opened.game in games
        )
        occupied = ((at, each) for at, each in known if len(each.state.free) < len(each.state.seats))
        return [each for _, each in sorted(islice(occupied, most), key=itemgetter(0))]

    def waiting(self) -> list[ClassTable]:
        return [each for each in self.all(RECENT_TABLES) if each.state.free and each.has_anyone_present]

    def in_play(self) -> list[ClassTable]:
        begun = (each for each in self.all(RECENT_TABLES) if each.state.begun)
        return [each for each in begun if not each.state.winner and each.has_anyone_present]

    def table_of(self, device: str) -> ClassTable | None:
        """The table at which this device has a seat that it has not left."""
        for table in (tables := self.all(RECENT_TABLES)):
            if table.seats_of(device):
                table.free_parted_partners()
        return next((each for each in reversed(tables) if each.active_seats(device)), None)

    def left_by(self, device: str) -> list[ClassTable]:
        """The unfinished games that this device has left, and can go back to."""
        return [each for each in self.all(RECENT_TABLES) if each.seats_of(device) and not each.state.winner]

    def open(self, device: str, game: str, players: int, settings: Mapping[str, Any] = {}) -> ClassTable:
        """A new table, with this device in its first seat."""
        with self.live.lock:
            self._expect_unseated(device)
            seats = registered_games()[game].game(players, **settings).players
            table = self.table(new_id())
            table.open(device, TableOpened(game, seats, dict(settings)))
            return table

    def sit(self, device: str, table: ClassTable, player: str) -> None:
        with self.live.lock:
            self._expect_unseated(device)
            table.sit(device, player)

    def come_back(self, device: str, table: ClassTable) -> None:
        with self.live.lock:
            self._expect_unseated(device)
            table.come_back(device)

    def _expect_unseated(self, device: str) -> None:
        self.refresh()
        if self.table_of(device):
            raise Refusal(tr("You are at a table already."))

    def _log_change(self, id: str) -> None:
        with (
            suppress(OSError),
            self._change_log.open("ab") as log,
        ):  # the table's journal tells of a full disk
            log.write(f"{id}\n".encode())
        self.refresh()
