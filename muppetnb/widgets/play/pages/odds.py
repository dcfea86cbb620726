"""The odds of the turn, following the game, and an estimate of who will win."""

from typing import Any

import ipywidgets

from muppetnb.engine.history import Step
from muppetnb.strategy import Odds, odds, winning_chances
from muppetnb.strategy.bots import usual_bot
from muppetnb.strategy.tournaments import WinningChances
from muppetnb.widgets.parts import column, html_list, row
from muppetnb.widgets.play.pages.odds_lines import OddsLines
from muppetnb.widgets.play.pages.page import Page
from muppetnb.widgets.slices import Slices

GAMES = 400
SLICE_SECONDS = 0.1
HELD_BACK = Odds("While Call it is on, the odds of a throw come after the call.", {}, ())


class OddsPage(Page):
    title = "Odds"
    _chances: WinningChances

    def build(self) -> ipywidgets.Widget:
        self._lines = OddsLines(self.table)
        self.foot = (self._lines.why_box,)
        self._estimate = ipywidgets.HTML()
        self._estimated_at: Step[Any] | None = None
        self._slices = Slices(self.table, self._play_one, self._show_estimate, SLICE_SECONDS)
        ask = self.table.button("Who will win?", self._start_estimate, "small")
        return column(row(ask), self._estimate, self._lines.box)

    def refresh(self) -> None:
        chances = odds(self.table.screen.known)
        shown = chances if self.table.caller.may_show(chances) else HELD_BACK
        if shown is chances and self.table.is_open(self):
            self.table.caller.note_odds_seen()
        self._lines.show(shown, private=self.table.screen.cards_are_up)
        if self._estimated_at is not self.game.last_step:
            self._slices.stop()
            self._estimate.value = ""

    def _start_estimate(self) -> None:
        self._estimated_at = self.game.last_step
        self._chances = winning_chances(self.table.screen.known, games=0, progress=False)
        self._slices.stop()
        self._slices.add(GAMES)

    def _play_one(self) -> None:
        self._chances.play(1, progress=False)

    def _show_estimate(self) -> None:
        lines = [
            f"{self.game.words.player(player)}: {rate}" for player, rate in self._chances.by_player.items()
        ]
        self._estimate.value = html_list(
            [f"If {usual_bot(self.game.board)} bots played on from here:", *lines], "Chances of winning"
        )
