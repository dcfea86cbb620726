"""The odds of the turn, following the game, and an estimate of who will win."""

from typing import Any

import ipywidgets

from muppetnb.game import Step
from muppetnb.strategy import odds, winning_chances
from muppetnb.strategy.tournaments import WinningChances
from muppetnb.widgets.parts import column, html_list, row
from muppetnb.widgets.play.pages.page import Page

GAMES = 400
GAMES_AT_A_TIME = 20


class OddsPage(Page):
    def build(self) -> ipywidgets.Widget:
        self._odds = ipywidgets.HTML()
        self._estimate = ipywidgets.HTML()
        self._estimated_at: Step[Any] | None = None
        ask = self.table.button("Who will win?", self._start_estimate, "small")
        return column(row(ask), self._estimate, self._odds)

    def refresh(self) -> None:
        self._odds.value = odds(self.game.state).html(private=self.table.cards_are_up)
        if self._estimated_at is not self.game.steps[-1]:
            self._estimate.value = ""

    def _start_estimate(self) -> None:
        step = self._estimated_at = self.game.steps[-1]
        self._play_on(winning_chances(self.game, games=GAMES_AT_A_TIME, progress=False), step)

    def _play_on(self, chances: WinningChances, step: Step[Any]) -> None:
        """A few games at a time, so that the board still answers clicks."""
        if step is not self.game.steps[-1]:
            return

        def more() -> None:
            self._play_on(chances.play(GAMES_AT_A_TIME, progress=False), step)

        if chances.games < GAMES and not self.table.later(0, more):
            return more()
        lines = [f"{player.title()}: {rate}" for player, rate in chances.by_player.items()]
        self._estimate.value = html_list(
            ["If greedy bots played on from here:", *lines], "Chances of winning"
        )
