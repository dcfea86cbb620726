"""The game in words: what has happened, and where everything stands."""

import ipywidgets

from muppetnb.widgets.parts import column, html_list, row
from muppetnb.widgets.play.pages.page import Page
from muppetnb.widgets.rows_button import rows_button

LINES_SHOWN = 200


class HistoryPage(Page):
    title = "History"

    def build(self) -> ipywidgets.Widget:
        self._lines = ipywidgets.HTML()
        return column(row(rows_button(self.table, "actions", self.game.rows, "small")), self._lines)

    def refresh(self) -> None:
        newest_first = range(self.game.actions_done, -1, -1)
        lines = [f"{number + 1}. {self.game.step(number).sentence}" for number in newest_first[:LINES_SHOWN]]
        if len(newest_first) > LINES_SHOWN:
            lines.append("The earlier lines are in the game's .history.")
        self._lines.value = html_list(lines, "History, newest first")


class WordsPage(Page):
    title = "In words"

    def build(self) -> ipywidgets.Widget:
        return ipywidgets.HTML()

    def refresh(self) -> None:
        state = self.game.state
        self.box.value = html_list(
            [*self.game.words.describe(state)[1:], *self.game.words.landmarks(state)], "The position"
        )
