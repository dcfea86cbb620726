"""Setting up another game on the same board."""

import re
from typing import Any

import ipywidgets

from muppetnb.errors import Refusal
from muppetnb.games.fraggle_rock.game import FraggleRock
from muppetnb.games.fraggle_rock.rules.state import FRAGGLES
from muppetnb.games.muppet_show.game import MuppetShow
from muppetnb.games.muppet_show.rules.cast import COLOURS
from muppetnb.strategy.bots import BOTS, AnyBot
from muppetnb.text import quoted
from muppetnb.widgets.parts import column, row, set_visible
from muppetnb.widgets.play.pages.page import Page

NOBODY, PERSON, OWN_BOT = "not playing", "a person", "your own bot"
BY_CHANCE = "the highest number"


class NewGamePage(Page):
    fills_side = True

    def build(self) -> ipywidgets.Widget:
        everybody = COLOURS if isinstance(self.game, MuppetShow) else FRAGGLES
        self._seats = {player: ipywidgets.Dropdown(description=player.title()) for player in everybody}
        self._first = ipywidgets.Dropdown(
            description="Who starts", options=[BY_CHANCE, *map(str.title, everybody)]
        )
        self._cards = ipywidgets.Dropdown(description="Cards each", options=[1, 2])
        self._seed = ipywidgets.Text(description="Seed", placeholder="empty for a surprise")
        set_visible(self._cards, isinstance(self.game, FraggleRock))
        for setting in (*self._seats.values(), self._first, self._cards, self._seed):
            self.table.watch(setting, "value", self.table.question.withdraw)  # it was about the old settings
        start = self.table.button("Start", self._start, "primary")
        reseat = self.table.button("Only change the bots", self._reseat)
        return column(
            *self._seats.values(), self._first, self._cards, self._seed, row(start, reseat), classes=["form"]
        )

    def opened(self) -> None:
        game, bots = self.game, self.table.seats.bots
        for player, seat in self._seats.items():
            bot = bots.get(player)
            seat.options = [NOBODY, PERSON, *(f"{name} bot" for name in BOTS), *[OWN_BOT] * callable(bot)]
            playing = PERSON if bot is None else OWN_BOT if callable(bot) else f"{bot} bot"
            seat.value = playing if player in game.players else NOBODY
            set_visible(seat, isinstance(game, FraggleRock) or player in game.board.colours)
        if isinstance(game, FraggleRock) and game.targets in self._cards.options:
            self._cards.value = game.targets

    def _start(self) -> None:
        self.table.question.withdraw()
        players = [player for player, seat in self._seats.items() if seat.value != NOBODY]
        settings: dict[str, Any] = {"board": self.game.board, "seed": self._read_seed()}
        if self._first.value != BY_CHANCE:
            settings["first"] = self._first.value
        if isinstance(self.game, FraggleRock):
            settings["targets"] = self._cards.value
        game = type(self.game)(players, **settings)
        game.seat(self._chosen_bots())
        self.table.switch_to(game)

    def _reseat(self) -> None:
        self.table.seats.bots = self._chosen_bots()
        self.table.keep_now()
        self.table.open_page(None)

    def _chosen_bots(self) -> dict[str, AnyBot]:
        return {
            player: self.table.seats.bots[player]
            if seat.value == OWN_BOT
            else seat.value.removesuffix(" bot")
            for player, seat in self._seats.items()
            if seat.value not in (NOBODY, PERSON)
        }

    def _read_seed(self) -> int | None:
        typed = self._seed.value.strip()
        if typed and not re.fullmatch(r"-?[0-9]{1,30}", typed):
            raise Refusal(f"A seed is a whole number, such as 7, not {quoted(typed)}. Or leave it empty.")
        return int(typed) if typed else None
