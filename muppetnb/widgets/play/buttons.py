"""The buttons for whatever can be done now."""

from collections.abc import Sequence

import ipywidgets

from muppetnb.engine.controls import Action
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import row, set_class, styled

READY = 32  # more than a stock board has been seen to need; any further ones are made when wanted


class ChoiceButtons:
    """The same few buttons are labelled afresh for each step, so a long game makes no new widgets.

    The first is always on show, and browser/focus.js moves the focus to it after each choice.
    """

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._choices: dict[int, Action] = {}
        self._shown = panel.own(ipywidgets.Layout())
        self._hidden = panel.own(ipywidgets.Layout(display="none"))
        self._style = panel.own(ipywidgets.ButtonStyle())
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

        button = ipywidgets.Button(layout=self._hidden, style=self._style)
        button.on_click(self._panel.guard(lambda _: press()))
        return styled(button, "button")
