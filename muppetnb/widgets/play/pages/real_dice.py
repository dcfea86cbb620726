"""Playing with real dice or spinners, and typing in what they showed."""

from typing import Any

import ipywidgets

from muppetnb.engine.errors import IllegalMove
from muppetnb.games.fraggle_rock.rules.dice import TURN
from muppetnb.games.muppet_show.game import MuppetShow
from muppetnb.widgets.parts import Words, column, row
from muppetnb.widgets.play.pages.page import Page

WAYS_TO_TYPE_THE_SYMBOL = {"t", "c", "turn symbol"}


class RealDicePage(Page):
    def build(self) -> ipywidgets.Widget:
        if isinstance(self.game, MuppetShow):
            names, advice = ("Act", "Scene"), "Type what your own two spinners show."
        else:
            names, advice = (
                ("Green", "Red"),
                "Type a number, or t for the turn symbol. Leave Red empty if you didn't roll it.",
            )
        self._fields = [ipywidgets.Text(description=name) for name in names]
        use = self.table.button("Use these", self._use, "primary")
        return column(Words(advice, "quiet"), row(*self._fields), row(use), classes=["form"])

    def _use(self) -> None:
        game = self.game
        first, second = (self._read(field) for field in self._fields)
        if isinstance(game, MuppetShow):
            if not (first and second):
                raise IllegalMove("Type both the Act and the Scene.")
            game.spin(first, second)
        elif not first:
            raise IllegalMove("Type what the green die shows.")
        elif game.phase != "jump":
            game.roll(green=first, red=second)
        elif second:
            raise IllegalMove("A jump uses only the green die. Leave Red empty.")
        else:
            game.jump(first)
        for field in self._fields:
            field.value = ""

    @staticmethod
    def _read(field: ipywidgets.Text) -> Any:
        typed = field.value.strip().lower()
        return TURN if typed in WAYS_TO_TYPE_THE_SYMBOL else typed or None
