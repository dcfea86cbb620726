"""The game in words: what has happened, and where everything stands."""

import ipywidgets

from muppetnb.art.words import describe, landmarks
from muppetnb.widgets.parts import html_list
from muppetnb.widgets.play.pages.page import Page

LINES_SHOWN = 200


class HistoryPage(Page):
    def build(self) -> ipywidgets.Widget:
        return ipywidgets.HTML()

    def refresh(self) -> None:
        steps = self.game.steps
        newest_first = range(len(steps))[::-1]
        lines = [f"{number + 1}. {steps[number].sentence}" for number in newest_first[:LINES_SHOWN]]
        if len(steps) > LINES_SHOWN:
            lines.append("The earlier lines are in the game's .history.")
        self.box.value = html_list(lines, "History, newest first")


class WordsPage(Page):
    def build(self) -> ipywidgets.Widget:
        return ipywidgets.HTML()

    def refresh(self) -> None:
        state = self.game.state
        self.box.value = html_list([*describe(state)[1:], *landmarks(state)], "The position")
