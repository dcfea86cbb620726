"""Playing with real dice or spinners, and typing in what they showed."""

import ipywidgets

from muppetnb.widgets.parts import TextBox, Words, column, row
from muppetnb.widgets.play.pages.page import Page


class RealDicePage(Page):
    title = "Real dice"

    def build(self) -> ipywidgets.Widget:
        self._dice = self.table.definition.controls.real_dice
        self._fields = [TextBox(label) for label in self._dice.fields]
        use = self.table.button("Use these", self._use, "primary")
        return column(Words(self._dice.advice, "quiet"), row(*self._fields), row(use), classes=["form"])

    def _use(self) -> None:
        self.table.screen.expect_turn()
        self._dice.use(self.game, *(field.value.strip() for field in self._fields))
        for field in self._fields:
            field.value = ""
