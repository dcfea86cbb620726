"""The switches that turn cards face up, and the hand in words."""

from collections.abc import Callable
from typing import Any

import ipywidgets
import traitlets

from muppetnb.engine.game import Game
from muppetnb.widgets.parts import Words, column, row, set_visible, styled
from muppetnb.widgets.play.screen import Screen


class HandBox:
    def __init__(self, game: Game[Any], screen: Screen, in_words: Callable[[Any], str]) -> None:
        self._game, self._screen, self._in_words = game, screen, in_words
        self.peek = styled(ipywidgets.ToggleButton(description="Show my cards"), "button", "small")
        traitlets.link((screen, "peeking"), (self.peek, "value"))
        switches = row(self.peek)
        if screen.can_open_hands:
            open_hands = ipywidgets.Checkbox(description="Open hands", indent=False)
            traitlets.link((screen, "open_hands"), (open_hands, "value"))
            switches.children += (open_hands,)
        self._words = Words("", "quiet", "live")
        self.box = column(switches, self._words)

    def refresh(self) -> None:
        game, screen = self._game, self._screen
        set_visible(self.peek, len(screen.people) > 1 and screen.has_secrets and not game.winner)
        self._words.say(self._in_words(game.state) if screen.cards_are_up and not game.winner else "")
