"""The buttons for whatever can be done now."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import ipywidgets

from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import row, set_visible


class Choice(NamedTuple):
    label: str
    action: Callable[[], object]
    primary: bool = False


class ChoiceButtons:
    """The same few buttons are labelled afresh for each step, and the one last pressed stays on show.

    So the keyboard's focus is never lost, and a long game makes no new widgets.
    """

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._choices: dict[int, Choice] = {}
        self._last_pressed = 0
        self.box = row(classes=["choices"])

    def offer(self, choices: Sequence[Choice]) -> None:
        spare = [self._new_button(slot) for slot in range(len(self.box.children), len(choices))]
        if spare:
            self.box.children = (*self.box.children, *spare)
        slots = [*range(len(choices) - 1), max(len(choices) - 1, self._last_pressed)]
        self._choices = dict(zip(slots, choices, strict=True))
        for slot, button in enumerate(self.box.children):
            if choice := self._choices.get(slot):
                with button.hold_sync():
                    button.description = choice.label
                    (button.add_class if choice.primary else button.remove_class)("mnb-primary")
            set_visible(button, choice)

    def _new_button(self, slot: int) -> ipywidgets.Button:
        def press() -> None:
            if choice := self._choices.get(slot):
                self._last_pressed = slot
                choice.action()

        return self._panel.button("", press)
