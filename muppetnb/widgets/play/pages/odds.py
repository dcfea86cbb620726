"""The odds of the turn, following the game."""

import ipywidgets

from muppetnb.strategy.turn_odds import odds
from muppetnb.widgets.play.pages.page import Page


class OddsPage(Page):
    def build(self) -> ipywidgets.Widget:
        return ipywidgets.HTML()

    def refresh(self) -> None:
        cards = self.table.cards
        self.box.value = odds(self.game.state).html(private=not cards or self.game.turn in cards.face_up)
