"""Setting up another game on the same board."""

import re
from collections.abc import Sequence
from enum import Enum, auto

import ipywidgets

from muppetnb.errors import Refusal
from muppetnb.language import N_, tr, trc, trn
from muppetnb.strategy.bots import AnyBot, bot_called, bot_names
from muppetnb.text import listed, quoted
from muppetnb.widgets.bare import BareDropdown
from muppetnb.widgets.parts import TextBox, column, row
from muppetnb.widgets.play.pages.page import Page


class Seat(Enum):
    """What a seat's list holds, if not a bot."""

    EMPTY = auto()
    PERSON = auto()


class NewGamePage(Page):
    title, after_game = N_("New game"), N_("Play again")
    fills_side = True

    def build(self) -> ipywidgets.Widget:
        self._controls = self.table.definition.controls
        self._seats: dict[str, ipywidgets.Dropdown] = {}
        self._seat_lists = column()
        self._first = self._list(tr("Who starts"))
        self._settings = {
            field.keyword: self._list(tr(field.label), field.options) for field in self._controls.set_up
        }
        self._seed = TextBox(tr("Seed"), placeholder=tr("empty for a surprise"))
        self.table.watch(self._seed, "value", self.table.question.withdraw)
        start = self.table.button(trc("a game", "Start"), self._start, "primary")
        reseat = self.table.button(tr("Only change the bots"), self._reseat)
        settings = (self._seat_lists, self._first, *self._settings.values(), self._seed)
        return column(*settings, row(start, reseat), classes=["form"])

    def opened(self) -> None:
        game, everybody = self.game, self._controls.seats(self.game)
        for player in everybody:
            if player not in self._seats:
                self._seats[player] = self._list(game.words.player(player))
            sitting = game.bots.get(player, Seat.PERSON) if player in game.players else Seat.EMPTY
            self._seats[player].options = [
                (tr("not playing"), Seat.EMPTY),
                (tr("a person"), Seat.PERSON),
                *((tr("{bot} bot", bot=bot_called(name)), name) for name in bot_names(game.board)),
                *[(tr("your own bot"), sitting)] * (not isinstance(sitting, Seat | str)),
            ]
            self._seats[player].value = sitting
        self._seat_lists.children = [self._seats[player] for player in everybody]
        self._first.options = [
            (tr(self._controls.who_starts), ""),
            *((game.words.player(player), player) for player in everybody),
        ]
        self._first.index = self._first.index or 0
        for keyword, setting in self._settings.items():
            if getattr(game, keyword) in setting.options:
                setting.value = getattr(game, keyword)

    def _list(self, label: str, options: Sequence[object] = ()) -> ipywidgets.Dropdown:
        dropdown = self.table.own(BareDropdown(description=label, options=options))
        self.table.watch(dropdown, "value", self.table.question.withdraw)  # it was about the old settings
        return dropdown

    @property
    def _players(self) -> list[str]:
        everybody = self._controls.seats(self.game)
        return [player for player in everybody if self._seats[player].value is not Seat.EMPTY]

    @property
    def _bots(self) -> dict[str, AnyBot]:
        chosen = {player: self._seats[player].value for player in self._players}
        return {player: bot for player, bot in chosen.items() if bot is not Seat.PERSON}

    def _start(self) -> None:
        self.table.question.withdraw()
        settings = {keyword: setting.value for keyword, setting in self._settings.items()}
        settings |= {"board": self.game.board, "seed": self._read_seed(), "first": self._first.value or None}
        game = type(self.game)(self._players, **settings)
        game.seat(self._bots)
        self.table.switch_to(game)

    def _reseat(self) -> None:
        if changed := set(self._players) ^ set(self.game.players):
            names = listed(seat.description for player, seat in self._seats.items() if player in changed)
            raise Refusal(
                trn(
                    "{names} can't join or leave this game. Click Start for one with other players.",
                    "{names} can't join or leave this game. Click Start for one with other players.",
                    len(changed),
                    names=names,
                )
            )
        self.game.seat(self._bots)
        self.table.keep_now()
        self.table.open_page(None)

    def _read_seed(self) -> int | None:
        typed = self._seed.value.strip()
        if typed and not re.fullmatch(r"-?[0-9]{1,30}", typed):
            message = N_("A seed is a whole number, such as 7, not {typed}. Or leave it empty.")
            raise Refusal(tr(message, typed=quoted(typed)))
        return int(typed) if typed else None
