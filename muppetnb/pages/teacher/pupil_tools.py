"""Renaming, merging, moving and removing one pupil."""

from collections.abc import Callable
from functools import partial

import ipywidgets

from muppetnb.classes import LiveClass
from muppetnb.errors import Refusal
from muppetnb.text import listed, quoted
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import TextBox, row, set_visible, styled


class PupilTools(Panel):
    def __init__(self, live: LiveClass, ask: Callable[[str, str, Callable[[], object]], object]) -> None:
        super().__init__(live.lock)
        self._live, self._ask, self._pupil = live, ask, ""
        self._name, self._device = (
            TextBox("Name"),
            TextBox("To device", placeholder="The number on its screen"),
        )
        self._other = ipywidgets.Dropdown(description="Same as")
        self.show(
            row(self._name, self.button("Rename", self._rename, "small", "primary"), classes=["form"]),
            row(self._device, self.button("Move", self._move, "small", "primary"), classes=["form"]),
            row(self._other, self.button("Merge", self._merge, "small", "primary")),
            row(self.button("Remove from the class", self._remove, "small")),
        )
        styled(self, "pupil-tools")

    def turn_to(self, pupil: str) -> None:
        """With no id, hide. What is half typed stays, as long as the pupil is the same."""
        pupils = self._live.roster.pupils
        is_new, self._pupil = pupil != self._pupil, pupil
        set_visible(self, pupil in pupils)
        if pupil not in pupils:
            return
        if is_new:
            self._name.value, self._device.value = pupils[pupil].name, ""
            self.notice.say("")
        chosen = pupils[pupil].namesake if is_new else self._other.value
        others = sorted((each.name, each.id) for each in pupils.values() if each.id != pupil)
        if list(self._other.options) != (options := [("Choose a pupil", ""), *others]):
            self._other.options = options
            self._other.value = chosen if chosen in pupils and chosen != pupil else ""

    def _rename(self) -> None:
        self._live.rename(self._pupil, self._name.value)

    def _move(self) -> None:
        roster, typed, name = (
            self._live.roster,
            self._device.value.strip(),
            self._live.pupil(self._pupil).name,
        )
        devices = {str(number): device for number, device in enumerate(roster.devices, 1)}
        if not (device := devices.get(typed.casefold().removeprefix("device").strip())):
            raise Refusal(f"No device has the number {quoted(typed)}. Each shows its own at the top right.")
        there = listed(each.name for each in roster.on(device) if each.id != self._pupil)
        question = f"Open {name}'s work on device {roster.number_of(device)}, and nowhere else?"
        question += f" That takes {there} off it." * bool(there)
        self._ask(question, "Move the pupil", partial(self._live.move, self._pupil, device))

    def _merge(self) -> None:
        if not self._other.value:
            raise Refusal('Choose a pupil beside "Same as" first.')
        pupil, other = self._live.pupil(self._pupil), self._live.pupil(self._other.value)
        question = (
            f"Are {pupil.name} and {other.name} one person? {other.name} gets the work of both, for good."
        )
        self._ask(question, "Merge them", partial(self._live.merge, pupil.id, other.id))

    def _remove(self) -> None:
        pupil = self._live.pupil(self._pupil)
        question = f'Remove {pupil.name} from the class? The work is kept, and "Class" can bring it back.'
        self._ask(question, "Remove", partial(self._live.remove, pupil.id))
