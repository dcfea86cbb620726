"""A tap counts only in the position that the player saw. The other half is browser/taps.js."""

from typing import Any

import ipywidgets
import traitlets

from muppetnb.engine.game import Game
from muppetnb.errors import Refusal
from muppetnb.widgets.browser import Scripted
from muppetnb.widgets.painter import Painter
from muppetnb.widgets.panel import Panel


class AimedTaps(Scripted):
    """Over a stalled connection, two taps on Roll would otherwise arrive as a roll and a move.

    It is never displayed. It lends the panel its classes, and so gets the taps on `canvas` and `choices`.
    """

    role = "aimed"
    scene = traitlets.Int().tag(sync=True)

    def __init__(self, panel: Panel, game: Game[Any], canvas: Painter, choices: ipywidgets.Box) -> None:
        super().__init__()
        self._panel, self._game, self._canvas, self._choices = panel, game, canvas, choices
        self._shown = game.last_step
        for name in panel.own(self)._dom_classes:
            panel.add_class(name)

    def receive(self, message: dict[str, Any], buffers: list[memoryview]) -> None:
        self._panel.guard(self._canvas.repaint if "repaint" in message else lambda: self._tap(message))()

    def catch_up(self) -> None:
        """Call just before the position's buttons are sent, so that no tap on them seems late."""
        if self._shown is not self._game.last_step:
            self._shown = self._game.last_step
            self.scene += 1

    def _tap(self, tap: dict[str, Any]) -> None:
        self.catch_up()
        button = self._choices.children[tap["slot"]] if "slot" in tap else None
        if tap["scene"] != self.scene or (button and button.description != tap["label"]):
            raise Refusal("The game had moved on, so that tap did nothing.")
        if button:
            button.click()
        else:
            self._canvas.click(tap["across"], tap["down"])
