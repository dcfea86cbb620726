"""Before a shared game: finding or opening a table, and waiting at it for the others."""

from collections.abc import Callable
from functools import partial

import ipywidgets

from muppetnb.classes.tables import ClassTable, Tables
from muppetnb.engine.definition import registered_games
from muppetnb.markup import html
from muppetnb.pages.tables.company import SeatList
from muppetnb.strategy.bots import bot_names, usual_bot
from muppetnb.text import counted
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, row, set_visible, styled

NO_TABLES = "No table has a free seat. Open one, and the others will see it here."
_HEADING = "<h2>{{ words }}</h2>"
_TABLE = "<b>{{ title }}</b>{{ details }}<br>With {{ company }}"


def _heading(words: str) -> ipywidgets.HTML:
    return ipywidgets.HTML(html(_HEADING, words=words))


class TableCard(Panel):
    """One table in the lobby. A button keeps its place when its seat goes, so no tap lands on another."""

    def __init__(
        self, tables: Tables, table: ClassTable, device: str, guard: Callable[..., Callable[[], None]]
    ) -> None:
        super().__init__(tables.live.lock)
        self._table, self._words = table, ipywidgets.HTML()
        called = table.definition.words.player
        self._seats = {
            player: self._offer(f"Play {called(player)}", guard(partial(tables.sit, device, table, player)))
            for player in table.state.seats
        }
        self._back = self._offer("Take my seat back", guard(partial(tables.come_back, device, table)))
        self.show(self._words, row(*self._seats.values(), self._back))
        styled(self, "table-card")

    def refresh(self) -> None:
        table, state = self._table, self._table.state
        assert state.laid
        fields, settings = table.definition.controls.set_up, state.laid.settings
        details = [f"{f.label.lower()}: {settings[f.keyword]}" for f in fields if f.keyword in settings]
        self._words.value = html(
            _TABLE,
            title=table.title,
            details="".join(f", {each}" for each in [counted(len(state.seats), "seat"), *details]),
            company=table.company(),
        )
        for player, button in self._seats.items():
            set_visible(button, not state.begun)
            button.disabled = player not in state.free
        set_visible(self._back, state.begun)

    def _offer(self, label: str, action: Callable[[], object]) -> ipywidgets.Button:
        return self.button(label, action, "primary")


class Lobby(Panel):
    def __init__(self, tables: Tables, device: str) -> None:
        super().__init__(tables.live.lock)
        self._tables, self._device = tables, device
        self._cards: dict[str, TableCard] = {}
        self._list, self._none = column(classes=["table-cards"]), Words(NO_TABLES)
        games = [(each.game.board_kind.title, id) for id, each in registered_games().items()]
        self._game = ipywidgets.Dropdown(description="Game", options=games)
        self._players = ipywidgets.Dropdown(description="Seats")
        self._settings: dict[str, dict[str, ipywidgets.Dropdown]] = {}
        self._form = column()
        self.watch(self._game, "value", self._fill_form)
        self._fill_form()
        start = self.button("Open a table", self._open, "primary")
        new = column(
            _heading("Open a table"), self._game, self._form, start, classes=["lobby-card", "new-table"]
        )
        join = column(_heading("Take a seat"), self._none, self._list, classes=["lobby-card", "free-seats"])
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
            self._settings[id] = {
                field.keyword: self.own(
                    ipywidgets.Dropdown(
                        description=field.label, options=field.options, value=getattr(usual, field.keyword)
                    )
                )
                for field in definition.controls.set_up
            }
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
        bots = [(f"{name} bots", name) for name in bot_names(board)]
        self._bot = ipywidgets.Dropdown(description="Spare seats", options=bots, value=usual_bot(board))
        self._start = self.button("", lambda: table.begin(device, self._bot.value), "primary")
        buttons = row(self._start, self.button("Leave the table", partial(table.get_up, device)))
        parts = _heading(table.title), self._seats.box, self._words, self._bot, buttons, self.notice
        self.show(row(column(*parts, classes=["lobby-card", "waiting-room"])))
        styled(self, "lobby")
        self.catch_up()

    def catch_up(self) -> None:
        free = len(self._table.state.free)
        self._seats.refresh()
        self._words.say(
            "The others can take a seat from their own devices." if free else "Everybody is here."
        )
        self._start.description = f"Start with {counted(free, 'bot')}" if free else "Start"
        set_visible(self._bot, free)
