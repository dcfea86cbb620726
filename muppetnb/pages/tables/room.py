"""Shows whichever of the lobby, the waiting room and the board is due, and keeps it up to date."""

import time
from typing import Any

from muppetnb.classes import LiveClass
from muppetnb.classes.tables import ClassTable, GameCopy, Tables
from muppetnb.pages.tables.lobby import Lobby, WaitingRoom
from muppetnb.pages.tables.shared_table import SharedTable
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, styled

POLL_SECONDS = 0.25
SECONDS_BETWEEN_ROUNDS = 2
"""How often presence is noted and looked for. It rings no bell."""


class _TableFollower(Panel):
    def __init__(self, live: LiveClass) -> None:
        super().__init__(live.lock)
        self.live, self.tables = live, Tables.of(live)
        self.inside: Lobby | WaitingRoom | SharedTable | None = None
        self._built_for: object = None
        self._seen: tuple[Any, ...] = ()
        self._floor = column()
        self.show(self.notice, self._floor)
        styled(self, "tables")
        self._poll()

    def catch_up(self) -> None:
        raise NotImplementedError

    def _poll(self) -> None:
        self.later(POLL_SECONDS, self._poll)
        self.catch_up()

    def _has_news(self, *facts: object) -> bool:
        before, self._seen = self._seen, (self.live.changes, time.time() // SECONDS_BETWEEN_ROUNDS, *facts)
        return self._seen != before

    def _put(self, inside: Lobby | WaitingRoom | SharedTable | None, built_for: object) -> None:
        old, self.inside, self._built_for = self.inside, inside, built_for
        self._floor.children = [inside] if inside else []
        if old:
            old.close()


class TableRoom(_TableFollower):
    """A pupil's room. Where she sits is in the tables' journals, so a reload brings her back."""

    def __init__(self, live: LiveClass, device: str) -> None:
        self.device = device
        self._table: ClassTable | None = None
        super().__init__(live)

    def catch_up(self) -> None:
        before = self._table
        if before:
            before.refresh()
        if not (before and before.seats_now(self.device)):  # a player has no need of the other tables
            self.tables.refresh()
            self._table = self.tables.table_of(self.device)
        table = self._table
        if not self._has_news(table.state if table else self.tables.changes):
            return
        if table:
            table.note_presence(self.device)
        wanted = (table.id, table.state.begun, table.seats_of(self.device)) if table else Lobby
        if wanted != self._built_for:
            self._put(self._build(table), wanted)
            if before and not table and before.has_turned_away(self.device) and self.inside:
                self.inside.notice.say("Somebody was quicker, so that seat has gone.")
        elif self.inside:
            self.inside.catch_up()

    def _build(self, table: ClassTable | None) -> Lobby | WaitingRoom | SharedTable:
        if not table:
            return Lobby(self.tables, self.device)
        if not table.state.begun:
            return WaitingRoom(table, self.device)
        return SharedTable(GameCopy(table, self.device))


class WatchedTable(_TableFollower):
    """For the projector: no hand is shown, nothing can be done, and without `names` nobody is named."""

    def __init__(self, live: LiveClass, table_id: str, names: bool = False) -> None:
        self._table, self._names = Tables.of(live).table(table_id), names
        self._sign = Words()
        super().__init__(live)
        self.show(self.notice, self._sign, self._floor)

    def catch_up(self) -> None:
        table = self._table
        table.refresh()
        if not self._has_news(table.state):
            return
        begun = table.state.begun
        self._sign.say("" if begun else "This table's game has not begun.")
        if begun != self._built_for:
            self._put(SharedTable(GameCopy(table, None), self._names) if begun else None, begun)
        elif self.inside:
            self.inside.catch_up()
