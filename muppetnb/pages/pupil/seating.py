"""Who is on a device: signing in, sharing it with a partner, and signing out."""

from collections.abc import Callable
from functools import partial

from muppetnb.classes import LiveClass, Member
from muppetnb.classes.entrance import CODE_IS_HELD, CodeHeld, Entrance, NameTaken
from muppetnb.classes.live_class import MOST_ON_A_DEVICE
from muppetnb.language import N_, tr, trc
from muppetnb.markup import html
from muppetnb.pages.whereabouts import self_storing
from muppetnb.text import listed
from muppetnb.widgets.bare import BareCheckbox, BareHTML
from muppetnb.widgets.confirmation import Confirmation
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import TextBox, Words, column, heading, is_visible, row, set_visible, styled

PARTNERS = N_("What you do from then on counts for each of you.")
OWN_DEVICE = N_("This is my own device: keep me signed in")
SOMEBODY_ELSE = N_("Add your surname or its first letter, so that your teacher can tell you apart.")
WAITING = N_("Your teacher has been asked to let you in. Your number is {number}.")
NOT_LET_IN = N_("You were not let in. Type your code, or speak to your teacher.")
CLOSED = N_("The class is closed to newcomers. If you have a code, it still works.")

_CODE = """{% set bold %}<b class="mnb-pupil-code" translate="no" dir="ltr">{{ code }}</b>{% endset %}
<p>{{ tr_html("The code for <bdi>{name}</bdi> is {code}", name=name, code=bold) }}</p>
<p>{{ tr("Write it down, and keep it to yourself. It opens your work on any device.") }}</p>"""


class SignInForm(Panel):
    """One box for a name or a code. It signs in the first pupil on a device, or a partner."""

    def __init__(self, live: LiveClass, device: str, label: str, action: str) -> None:
        super().__init__(live.lock)
        self._live, self._device, self._entrance = live, device, Entrance.of(live)
        self._box = styled(TextBox(label), "first-box")
        self._own = self.own(BareCheckbox(description=tr(OWN_DEVICE), indent=False))
        self._taken_name, self._is_somebody_else = "", False
        self._held = ""
        self._choices = row(
            self.button(tr("Ask my teacher"), self._ask), self.button(tr("I am somebody else"), self._disown)
        )
        self._state = Words("", "callout", "live")
        self._cancel = row(self.button(trc("to be let in", "Stop asking"), self._stop_asking))
        self.options = column(self._own)
        sending = row(self.button(action, self._submit, "primary"))
        self.show(
            self._state,
            self._cancel,
            column(self._box, self.notice, self._choices, self.options, sending, classes=["form"]),
        )
        set_visible(self._choices, False)
        set_visible(self._cancel, False)
        self.notice.say(self._entrance.scan_refusal(device))
        if scanned := self._entrance.held_scan(device):
            self._hold(scanned)
        self.watch(live, "changes", self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        roster = self._live.roster
        asked = roster.asking.get(self._device)
        self._state.say(
            tr(WAITING, number=asked.number) if asked else "" if roster.door_is_open else tr(CLOSED)
        )
        if not asked and is_visible(self._cancel):
            self.notice.say(tr(NOT_LET_IN))
        set_visible(self._cancel, asked)

    def _stop_asking(self) -> None:
        set_visible(self._cancel, False)
        self._entrance.withdraw(self._device)

    def _submit(self) -> None:
        typed = self._box.value
        is_newcomer = self._is_somebody_else and typed == self._taken_name
        try:
            self._entrance.enter(self._device, typed, self._own.value, is_newcomer)
        except CodeHeld:
            self._hold(typed)
        except NameTaken:
            self._taken_name, self._is_somebody_else = typed, False
            set_visible(self._choices, True)
            raise

    def _hold(self, code: str) -> None:
        """One wait has one code checked, which is the last that she gave."""
        if not self._held:
            self.later(self._entrance.wrong_codes.held_seconds, self._give_held)
        self._held = code
        self.notice.say(tr(CODE_IS_HELD))

    def _give_held(self) -> None:
        code, self._held = self._held, ""
        self._entrance.enter(self._device, code, self._own.value, was_held=True)

    def _ask(self) -> None:
        self._entrance.ask(self._device, self._taken_name, self._own.value)
        set_visible(self._choices, False)

    def _disown(self) -> None:
        """She may keep the very same name, but only by sending it once more."""
        self._box.value, self._is_somebody_else = self._taken_name, True
        set_visible(self._choices, False)
        self.notice.say(tr(SOMEBODY_ELSE))


class Welcome(Panel):
    """What a device shows while nobody is signed in."""

    def __init__(self, live: LiveClass, device: str) -> None:
        super().__init__(live.lock)
        form = SignInForm(live, device, tr("Your name or code"), tr("Join"))
        self.sharing = BareCheckbox(description=tr("Two of us share this device"), indent=False)
        form.options.children = [*form.options.children, self.sharing]
        self.show(heading(tr("Who is here?")), form)
        styled(self, "seating")


class CodeNotice(Panel):
    """Shows a pupil her code, until she says that she has it."""

    def __init__(self, live: LiveClass, pupil: Member) -> None:
        super().__init__(live.lock)
        told = BareHTML(html(_CODE, name=pupil.name, code=live.code_of(pupil.ids)))
        noted = self.button(tr("I have written it down"), partial(live.note_code, pupil.id))
        self.show(row(styled(told, "live"), noted))
        styled(self, "code-notice")


class DevicePanel(Panel):
    """It is built afresh whenever those on the device change."""

    def __init__(self, live: LiveClass, device: str, go_back: Callable[[], object]) -> None:
        super().__init__(live.lock)
        self._live, self._device = live, device
        pupils, self._confirmation = live.roster.on(device), Confirmation(self)
        form = SignInForm(live, device, tr("Partner's name or code"), tr("Add a partner"))
        form.options.children = [Words(tr(PARTNERS), "aside")]
        set_visible(form, len(pupils) < MOST_ON_A_DEVICE)
        first = live.roster.seats[device][0]
        own = self_storing(BareCheckbox(first.is_own, description=tr(OWN_DEVICE), indent=False))
        self.watch(own, "value", lambda: live.sign_in(device, first.pupil, own.value))
        partners = pupils if len(pupils) > 1 else ()
        set_visible(own, not partners)
        leaving = [
            self.button(tr("{name} is leaving", name=each.name), partial(self._ask, each))
            for each in partners
        ]
        buttons = row(
            *leaving,
            self.button(tr("Sign out"), partial(self._ask, *pupils)),
            self.button(tr("Back"), go_back),
        )
        self.show(heading(listed(each.name for each in pupils)), form, own, buttons, self._confirmation.box)
        styled(self, "seating")

    def _ask(self, *leaving: Member) -> None:
        names = listed(each.name for each in leaving)
        self._confirmation.ask(
            tr("Sign {names} out? The work is kept, and a pupil's code opens it on any device.", names=names),
            tr("Yes"),
            partial(self._live.leave, self._device, leaving[0].id if len(leaving) == 1 else None),
        )
