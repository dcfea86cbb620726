"""The buttons for whatever can be done now, and the check that a tap was meant for this position."""

import math
import time
from collections.abc import Sequence
from typing import Any

import ipywidgets
import traitlets

from muppetnb.engine import Action, Game
from muppetnb.errors import Refusal
from muppetnb.language import N_, tr
from muppetnb.widgets.bare import BareButton, DisplayLayout
from muppetnb.widgets.browser import Scripted
from muppetnb.widgets.painter import Painter
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import css, row, set_class
from muppetnb.widgets.play.screen import HandBox

READY = 32  # more than a stock board has been seen to need; any further ones are made when wanted
LATEST_SECONDS = 4.5  # a little before browser/connection.js says that taps do nothing
SECONDS_TO_NOTICE = 3  # that a throw has passed the turn on
MOVED_ON = N_("The game had moved on, so that tap did nothing.")


class ChoiceButtons:
    """The same few buttons are labelled afresh for each step, so a long game makes no new widgets.

    The first is always on show, and browser/focus.js moves the focus to it after each choice.
    """

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._choices: dict[int, Action] = {}
        self._shown = panel.own(DisplayLayout())
        self._hidden = panel.own(DisplayLayout(display="none"))
        self.box = row(*map(self._new_button, range(READY)), classes=["choices"])

    def offer(self, choices: Sequence[Action]) -> None:
        spare = [self._new_button(slot) for slot in range(len(self.box.children), len(choices))]
        if spare:
            self.box.children = (*self.box.children, *spare)
        self._choices = dict(enumerate(choices))
        for slot, button in enumerate(self.box.children):
            choice = self._choices.get(slot)
            with button.hold_sync():
                button.layout = self._shown if choice else self._hidden
                button.description = choice.label if choice else ""
                set_class(button, "mnb-primary", choice and choice.primary)

    def _new_button(self, slot: int) -> ipywidgets.Button:
        def press() -> None:
            if choice := self._choices.get(slot):
                choice.action()

        button = BareButton(layout=self._hidden, _dom_classes=css("button"))
        button.on_click(self._panel.guard(lambda _: press()))
        return button


class AimedTaps(Scripted):
    """Drops a tap that was aimed at an earlier position, or was held up. The other half is browser/taps.js.

    Over a stalled connection, two taps on Roll would otherwise arrive as a roll and a move.
    It is never displayed. It lends the panel its classes, and so gets the taps on `canvas` and `choices`.
    """

    role = "aimed"
    scene = traitlets.Int().tag(sync=True)

    def __init__(
        self, panel: Panel, game: Game[Any], canvas: Painter, choices: ipywidgets.Box, hand: HandBox | None
    ) -> None:
        super().__init__()
        self._panel, self._game, self._canvas, self._choices = panel, game, canvas, choices
        self._hand = hand
        self._shown, self._shown_at = game.last_step, -math.inf
        self._least_lag = math.inf
        """How far this clock is ahead of the browser's, by the quickest message."""
        for name in panel.own(self)._dom_classes:
            panel.add_class(name)

    def receive(self, message: dict[str, Any], buffers: list[memoryview]) -> None:
        lag = time.time() - message["at"] / 1000 if "at" in message else -math.inf
        if "repaint" in message:
            told = self._panel.notice.text  # of taps that were held up, perhaps
            self._panel.guard(self._canvas.repaint)()
            self._panel.notice.say(told)
        elif "scene" not in message:
            self._least_lag = lag
        elif lag > self._least_lag + LATEST_SECONDS:
            self._panel.notice.say(tr("A tap was held up on the way, so it did nothing."))
            self._least_lag = -math.inf  # nor do those behind it, until the browser has told the time afresh
            self.send({})
        else:
            self._least_lag = min(lag, self._least_lag)
            self._panel.guard(self._peek if "peek" in message else self._tap)(message)

    def catch_up(self) -> None:
        """Call just before the position's buttons are sent, so that no tap on them seems late."""
        if self._shown is not self._game.last_step:
            self._shown, self._shown_at = self._game.last_step, time.monotonic()
            self.scene += 1

    def _peek(self, tap: dict[str, Any]) -> None:
        """Turn the cards up or down, unless the tap may be that of the player before."""
        assert self._hand
        self.catch_up()
        peek, last = self._hand.peek, self._shown.transition
        if tap["peek"] != peek.description:
            raise Refusal(tr(MOVED_ON))
        passed_on = last and last.before.chance is not None and last.before.turn != last.after.turn
        if passed_on and not peek.value and time.monotonic() < self._shown_at + SECONDS_TO_NOTICE:
            name = self._game.words.player(self._game.turn)
            raise Refusal(tr("The turn has just passed to {name}, so the cards stayed face down.", name=name))
        peek.value = not peek.value

    def _tap(self, tap: dict[str, Any]) -> None:
        self.catch_up()
        button = self._choices.children[tap["slot"]] if "slot" in tap else None
        if tap["scene"] != self.scene or (button and button.description != tap["label"]):
            raise Refusal(tr(MOVED_ON))
        if button:
            button.click()
        else:
            self._canvas.click(tap["across"], tap["down"])
