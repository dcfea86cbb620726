"""Who is on a device: joining, sharing it with a partner, and handing it on."""

from collections.abc import Callable
from functools import partial

import ipywidgets

from muppetnb.classes import LiveClass, Member
from muppetnb.classes.live_class import DOOR_IS_CLOSED, MOST_ON_A_DEVICE
from muppetnb.markup import html
from muppetnb.text import listed
from muppetnb.widgets.confirmation import Confirmation
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import TextBox, Words, column, row, set_visible, styled

PARTNERS = (
    "What you do from then on counts for each of you. "
    "If your partner has joined already, ask your teacher to move them here."
)


def heading(text: str) -> ipywidgets.HTML:
    return ipywidgets.HTML(html("<h2>{{ text }}</h2>", text=text))


class JoinForm(Panel):
    def __init__(self, live: LiveClass, device: str) -> None:
        super().__init__(live.lock)
        self._live, self._device = live, device
        self._name = styled(TextBox("Your name", placeholder="First name or nickname"), "first-box")
        self._partner = TextBox("Partner", placeholder="Your partner's name")
        self._sharing = self.button("Two of us share this device", self._share)
        self._door = Words("", "callout", "live")
        set_visible(self._partner, False)
        buttons = row(self.button("Join", self._join, "primary"), self._sharing)
        number = live.roster.number_of(device)
        moving = f"Joined before, on another device? Ask your teacher to move you to device {number}."
        form = column(self._name, self._partner, buttons, classes=["form"])
        self.show(heading("Who is here?"), self._door, form, self.notice, Words(moving, "aside"))
        styled(self, "seating")
        self.watch(live, "changes", self._show_door)
        self._show_door()

    def _show_door(self) -> None:
        self._door.say("" if self._live.roster.door_is_open else DOOR_IS_CLOSED)

    def _share(self) -> None:
        set_visible(self._partner, True)
        set_visible(self._sharing, False)

    def _join(self) -> None:
        self._live.join(self._device, self._name.value, *filter(str.strip, [self._partner.value]))


class DevicePanel(Panel):
    """It is built afresh whenever those on the device change."""

    def __init__(self, live: LiveClass, device: str, go_back: Callable[[], object]) -> None:
        super().__init__(live.lock)
        self._live, self._device = live, device
        pupils, self._confirmation = live.roster.on(device), Confirmation(self)
        partner = TextBox("Partner", placeholder="A name that is new to the class")
        adding = column(
            partner,
            row(self.button("Add a partner", lambda: live.join(device, partner.value), "primary")),
            Words(PARTNERS, "aside"),
            classes=["form"],
        )
        set_visible(adding, len(pupils) < MOST_ON_A_DEVICE)
        partners = pupils if len(pupils) > 1 else ()
        leaving = [self.button(f"{each.name} is leaving", partial(self._ask, each)) for each in partners]
        handing_on = self.button("Hand this device to the next pupil", partial(self._ask, *pupils))
        back = self.button("Back", go_back)
        title = heading(f"{listed(each.name for each in pupils)}, on device {live.roster.number_of(device)}")
        self.show(title, adding, self.notice, row(*leaving, handing_on, back), self._confirmation.box)
        styled(self, "seating")

    def _ask(self, *leaving: Member) -> None:
        names = listed(each.name for each in leaving)
        self._confirmation.ask(
            f"Take {names} off this device? The work is kept, and only your teacher can open it here again.",
            "Yes",
            partial(self._live.leave, self._device, leaving[0].id if len(leaving) == 1 else None),
        )
