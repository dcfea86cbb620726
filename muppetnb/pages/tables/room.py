"""A pupil's room for shared games: the lobby, the waiting room or the board, whichever is due."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets

from muppetnb.classes import LiveClass
from muppetnb.classes.tables import ClassTable, GameCopy, Tables
from muppetnb.classes.tables.class_table import TOPIC
from muppetnb.engine.definition import registered_games
from muppetnb.language import N_, tr, trc, trn
from muppetnb.markup import html
from muppetnb.pages.tables.seat_list import SeatList
from muppetnb.pages.tables.shared_table import SharedTable
from muppetnb.strategy.bots import bot_called, bot_names, usual_bot
from muppetnb.widgets.bare import BareDropdown, BareHTML
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, heading, row, set_visible, styled

NO_TABLES = N_("No table has a free seat. Open one, and the others will see it here.")
_TABLE = "<b>{{ title }}</b>{{ details }}<br>{{ tr('With {players}', players=players) }}"

POLL_SECONDS = 0.1
PRESENCE_SECONDS = 2
"""How often presence is recorded and checked. It is not in the change log."""


class TableCard(Panel):
    """One table in the lobby. A button keeps its place when its seat goes, so no tap lands on another."""

    def __init__(
        self, tables: Tables, table: ClassTable, device: str, guard: Callable[..., Callable[[], None]]
    ) -> None:
        super().__init__(tables.live.lock)
        self._table, self._words = table, BareHTML()
        called, self._seats = table.definition.words.player, {}
        for player in table.state.seats:
            sit = guard(partial(tables.sit, device, table, player))
            self._seats[player] = self.button(
                trc("take a seat", "Play {player}", player=called(player)), sit, "primary"
            )
        come_back = guard(partial(tables.come_back, device, table))
        self._back = self.button(tr("Take my seat back"), come_back, "primary")
        self.show(self._words, row(*self._seats.values(), self._back))
        styled(self, "table-card")

    def refresh(self) -> None:
        table, state = self._table, self._table.state
        assert state.opened
        fields, settings = table.definition.controls.set_up, state.opened.settings
        details = [f"{tr(f.label).lower()}: {settings[f.keyword]}" for f in fields if f.keyword in settings]
        self._words.value = html(
            _TABLE,
            title=table.title,
            details="".join(
                f", {each}" for each in [trn("{n} seat", "{n} seats", len(state.seats)), *details]
            ),
            players=table.who_plays(),
        )
        for player, button in self._seats.items():
            set_visible(button, not state.begun)
            button.disabled = player not in state.free
        set_visible(self._back, state.begun)


class Lobby(Panel):
    def __init__(self, tables: Tables, device: str) -> None:
        super().__init__(tables.live.lock)
        self._tables, self._device = tables, device
        self._cards: dict[str, TableCard] = {}
        self._list, self._none = column(classes=["table-cards"]), Words(tr(NO_TABLES))
        games = [(each.game.board_kind.title, id) for id, each in registered_games().items()]
        self._game = BareDropdown(description=trc("a kind of game", "Game"), options=games)
        self._players = BareDropdown(description=tr("Seats"))
        self._settings: dict[str, dict[str, ipywidgets.Dropdown]] = {}
        self._form = column()
        self.watch(self._game, "value", self._fill_form)
        self._fill_form()
        start = self.button(tr("Open a table"), self._open, "primary")
        new = column(
            heading(tr("Open a table")), self._game, self._form, start, classes=["lobby-card", "new-table"]
        )
        join = column(
            heading(tr("Take a seat")), self._none, self._list, classes=["lobby-card", "free-seats"]
        )
        self.show(self.notice, row(join, new))
        styled(self, "lobby")
        self.catch_up()

    def catch_up(self) -> None:
        tables = self._tables
        shown = {each.id: each for each in (*tables.waiting(), *tables.left_by(self._device)[:-4:-1])}
        gone = [self._cards.pop(id) for id in self._cards.keys() - shown]
        for id, table in shown.items():
            if id not in self._cards:
                self._cards[id] = TableCard(tables, table, self._device, self.guard)
            self._cards[id].refresh()
        self._list.children = list(self._cards.values())
        set_visible(self._none, not shown)
        for card in gone:
            card.close()

    def _fill_form(self) -> None:
        id = self._game.value
        definition = registered_games()[id]
        usual = definition.game(max(2, definition.game.fewest_players))
        if id not in self._settings:
            self._settings[id] = {}
            for keyword, label, options in definition.controls.set_up:
                menu = BareDropdown(description=tr(label), options=options, value=getattr(usual, keyword))
                self._settings[id][keyword] = self.own(menu)
        self._players.options = range(len(usual.players), len(definition.controls.seats(usual)) + 1)
        self._players.index = 0
        self._form.children = [self._players, *self._settings[id].values()]

    def _open(self) -> None:
        settings = {keyword: each.value for keyword, each in self._settings[self._game.value].items()}
        self._tables.open(self._device, self._game.value, self._players.value, settings)


class WaitingRoom(Panel):
    def __init__(self, table: ClassTable, device: str) -> None:
        super().__init__(table.live.lock)
        self._table, board = table, table.definition.game.board_kind
        self._seats, self._words = SeatList(self, table, device), Words("", "live")
        bots = [(tr("{bot} bots", bot=bot_called(name)), name) for name in bot_names(board)]
        self._bot = BareDropdown(description=tr("Spare seats"), options=bots, value=usual_bot(board))
        self._start = self.button("", lambda: table.begin(device, self._bot.value), "primary")
        buttons = row(self._start, self.button(tr("Leave the table"), partial(table.leave, device)))
        parts = heading(table.title), self._seats.box, self._words, self._bot, buttons, self.notice
        self.show(row(column(*parts, classes=["lobby-card", "waiting-room"])))
        styled(self, "lobby")
        self.catch_up()

    def catch_up(self) -> None:
        free = len(self._table.state.free)
        self._seats.refresh()
        self._words.say(
            tr("The others can take a seat from their own devices.") if free else tr("Everybody is here.")
        )
        self._start.description = (
            trn("Start with {n} bot", "Start with {n} bots", free) if free else trc("a game", "Start")
        )
        set_visible(self._bot, free)


class _TableFollower(Panel):
    def __init__(self, live: LiveClass) -> None:
        super().__init__(live.lock)
        self.live, self.tables = live, Tables.of(live)
        self.inside: Lobby | WaitingRoom | SharedTable | None = None
        self._built_for: object = None
        self._seen: tuple[Any, ...] = ()
        self._content = column()
        self.show(self.notice, self._content)
        styled(self, "tables")
        self.follow_saves(
            (f"{live.store.person}/{TOPIC}", f"{live.store.person}/live"), self.catch_up, POLL_SECONDS
        )
        self.every(PRESENCE_SECONDS, self.catch_up)
        self.catch_up()

    def catch_up(self) -> None:
        raise NotImplementedError

    def _has_news(self, *facts: object) -> bool:
        before, self._seen = self._seen, (self.live.changes, time.time() // PRESENCE_SECONDS, *facts)
        return self._seen != before

    def _put(self, inside: Lobby | WaitingRoom | SharedTable | None, built_for: object) -> None:
        old, self.inside, self._built_for = self.inside, inside, built_for
        self._content.children = [inside] if inside else []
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
        if not (before and before.active_seats(self.device)):  # a player has no need of the other tables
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
            if before and not table and before.lost_race_for_seat(self.device) and self.inside:
                self.inside.notice.say(tr("Somebody was quicker, so that seat has gone."))
        elif self.inside:
            self.inside.catch_up()

    def _build(self, table: ClassTable | None) -> Lobby | WaitingRoom | SharedTable:
        if not table:
            return Lobby(self.tables, self.device)
        if not table.state.begun:
            return WaitingRoom(table, self.device)
        return SharedTable(GameCopy(table, self.device))


class WatchedTable(_TableFollower):
    """For the projector: no hand is shown, nothing can be done, and nobody is named."""

    def __init__(self, live: LiveClass, table_id: str) -> None:
        self._table = Tables.of(live).table(table_id)
        self._message = Words()
        super().__init__(live)
        self.show(self.notice, self._message, self._content)

    def catch_up(self) -> None:
        table = self._table
        table.refresh()
        if not self._has_news(table.state):
            return
        begun = table.state.begun
        self._message.say("" if begun else tr("This table's game has not begun."))
        if begun != self._built_for:
            self._put(SharedTable(GameCopy(table, None), names=False) if begun else None, begun)
        elif self.inside:
            self.inside.catch_up()
