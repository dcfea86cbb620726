"""A hint from the game's strongest bot."""

from typing import Any

import ipywidgets

from muppetnb.engine.art import Marks
from muppetnb.engine.errors import IllegalMove
from muppetnb.engine.history import Step
from muppetnb.strategy.bots import bot_move, bot_names
from muppetnb.widgets.parts import column, html_list, row, set_visible, styled
from muppetnb.widgets.play.pages.page import Page


class CoachPage(Page):
    """Advice may depend on the cards, so asking for it turns the asker's cards face up."""

    title = "Coach"

    def build(self) -> ipywidgets.Widget:
        self._hinted_at: Step[Any] | None = None
        self._route: tuple[str, ...] = ()
        self.advice = styled(ipywidgets.HTML(), "live")
        self.requests = row(self.table.button("Hint", self._hint))
        return column(self.requests, self.advice)

    def advise(self) -> tuple[list[str], tuple[str, ...]]:
        """The lines of a hint, and the spaces to join with an arrow."""
        bot = bot_names(self.game.board)[-1]
        words, route = self.table.picker.hint(bot_move(self.game, bot))
        return [f"The {bot} bot would {words}."], route

    @property
    def hint_holds(self) -> bool:
        return self._hinted_at is self.game.last_step and self.table.screen.cards_are_up

    def refresh(self) -> None:
        set_visible(self.requests, not self.game.winner)
        if not self.hint_holds:
            self.advice.value = ""

    def marks(self, marks: Marks) -> Marks:
        return marks._replace(route=self._route) if self.hint_holds else marks

    def _hint(self) -> None:
        if not self.table.screen.may_act:
            raise IllegalMove("The bot needs no hint. Ask again on your own turn.")
        self.table.screen.turn_up()
        lines, self._route = self.advise()
        self._hinted_at = self.game.last_step
        self.advice.value = html_list(lines, "Hint")
        self.table.redraw()
