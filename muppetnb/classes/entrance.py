"""Signing in to a class: by a name that nobody has claimed, by a code, or with the teacher's leave."""

import re
from collections import Counter
from contextlib import suppress
from math import ceil
from typing import NamedTuple

from muppetnb.classes import roster
from muppetnb.classes.codes import read_code
from muppetnb.classes.live_class import LiveClass, clean_name
from muppetnb.classes.pupils import Pupil
from muppetnb.classes.record import ClassRecord
from muppetnb.classes.task_book import TaskBook
from muppetnb.classes.wrong_codes import WrongCodes
from muppetnb.errors import Refusal
from muppetnb.language import ENGLISH, N_, speaking, tr
from muppetnb.work.names import is_short_for, name_key, partners_in

MOST_SCANS_KEPT = 500
WRONG_CODE = N_("That is nobody's code in this class. Check it, or type your name.")
CODE_IS_HELD = N_("Your code is being checked, which takes a few seconds. Keep this page open.")
IN_A_TEST = N_("Somebody's test is still running on this device. Only your teacher can let anybody else in.")
DURING_A_TEST = N_("A test is going on, so your teacher has to let you in.")


class NameTaken(Refusal):
    """The name alone lets nobody in. The message never says whose it is."""


class CodeHeld(Refusal):
    """It has not been looked at. Her page waits, and then gives it again."""


class SignInRequest(NamedTuple):
    """Somebody who waits for the teacher to let her in."""

    id: str
    device: str
    number: int
    """It is on her screen too, so that the teacher can tell who is asking."""
    pupils: list[Pupil]
    """Those whom her name fits."""
    new_name: str = ""
    """If she says that she is new to the class."""

    @property
    def choices(self) -> list[str]:
        """The ids of those whom she can be let in as. An empty one stands for somebody new."""
        return [*(each.id for each in self.pupils), *[""] * bool(self.new_name)]


class Entrance:
    """Decides who a typed name or code is. A name never leads to work that is somebody's already.

    While a test is being sat, a name lets in nobody without the teacher, or it would be a way to the lessons.
    """

    def __init__(self, live: LiveClass) -> None:
        self.live, self._record = live, ClassRecord.of(live)
        self.wrong_codes = WrongCodes()
        self._scan_refusals, self._held_scans = dict[str, str](), dict[str, str]()

    @classmethod
    def of(cls, live: LiveClass) -> "Entrance":
        return live.store.shared("entrance", lambda: cls(live))

    def enter(
        self, device: str, typed: str, is_own: bool = False, as_newcomer: bool = False, was_held: bool = False
    ) -> None:
        """Sign in beside whoever is on the device. `as_newcomer` says that she is not the name's owner."""
        with self.live.lock:
            if code := read_code(typed):
                return self._sign_in(device, *self._owner_of(device, code, was_held), is_own)
            name = clean_name(typed)
            match self._fitting(name):
                case fitting if as_newcomer or not fitting:
                    if (parts := partners_in(name))[1:] and not fitting and any(map(self._fitting, parts)):
                        raise Refusal(tr("Sign in one at a time. You can add a partner next."))
                    if self._sitters():
                        self.live.ask_in(device, is_own, new_name=name)
                        raise Refusal(tr(DURING_A_TEST))
                    self._join(device, name, is_own)
                case fitting if self._is_kept_from(device, fitting):
                    raise NameTaken(tr(IN_A_TEST))
                case [pupil] if self._is_free(pupil, name):
                    if self._sitters():
                        self.ask(device, name, is_own)
                        raise Refusal(tr(DURING_A_TEST))
                    self._sign_in(device, pupil, pupil.id, is_own, shows_code=True)
                case [_]:
                    raise NameTaken(tr("That name is taken. If it is yours, type your code."))
                case _:
                    raise NameTaken(
                        tr("That name fits more than one pupil. Type your whole name, or your code.")
                    )

    def scan(self, device: str, code: str) -> None:
        """Sign in by a card's QR code, in place of whoever was on the device."""
        with self.live.lock, speaking(ENGLISH):  # who will read a refusal is not known yet
            try:
                self.live.end_old_sign_ins()
                pupil, account = self._owner_of(device, code := read_code(code) or "")
                if pupil.id not in [each.id for each in self.live.roster.on(device)]:
                    self.live.leave(device)
                    self._sign_in(device, pupil, account, is_own=False)
            except Refusal as refusal:
                is_held = isinstance(refusal, CodeHeld)
                kept = self._held_scans if is_held else self._scan_refusals
                kept[device] = code if is_held else str(refusal)
                if len(kept) > MOST_SCANS_KEPT:  # no page came for it
                    del kept[next(iter(kept))]
                with suppress(Refusal):  # she must not take the last pupil's work for her own
                    self.live.leave(device)

    def held_scan(self, device: str) -> str:
        """The code on the device's card, if that was left for its page to give. It is told only once."""
        return self._held_scans.pop(device, "")

    def scan_refusal(self, device: str) -> str:
        """Why the device's card was refused, if it was. It is told only once."""
        reason = self._scan_refusals.pop(device, "")
        if reason in (WRONG_CODE, IN_A_TEST):
            return tr(reason)
        return reason and (self._why_shut(device) or reason)

    def ask(self, device: str, name: str, is_own: bool = False) -> None:
        """Ask the teacher to be let in as the pupil with this name."""
        with self.live.lock:
            if not (fitting := self._fitting(clean_name(name))):
                raise Refusal(tr("Type your name first."))
            self.live.ask_in(device, is_own, tuple(each.id for each in fitting))

    def withdraw(self, device: str) -> None:
        if device in self.live.roster.asking:
            self.live.note(roster.AskedIn(device, ()))
            self.live.sweep()

    def requests(self) -> list[SignInRequest]:
        """The oldest first."""
        register = self._record.register
        pupils = {id: each for each in register.signing_in for id in each.ids}
        requests = []
        for device, asked in register.roster.asking.items():
            name = self.live.name_in(asked)
            found = self._fitting(name) if name else [pupils[id] for id in asked.pupils if id in pupils]
            requests.append(SignInRequest(asked.id, device, asked.number, list(dict.fromkeys(found)), name))
        return [each for each in requests if each.choices]

    def clear_requests(self) -> list[SignInRequest]:
        """Those that leave nothing to choose: she can be only one pupil, and nobody else asks to be her."""
        plain = [each for each in self.requests() if not each.choices[1:]]
        claims = [(each.choices[0], name_key(each.new_name)) for each in plain]
        times = Counter(claims)
        return [each for each, claim in zip(plain, claims, strict=True) if times[claim] == 1]

    def let_in(self, request: str, choice: str) -> None:
        """A request goes by its id, so that one which has changed since the teacher saw it is not granted."""
        with self.live.lock:
            for each in self.requests():
                if each.id == request and choice in each.choices:
                    is_own = self.live.roster.asking[each.device].is_own
                    if pupil := next((found for found in each.pupils if found.id == choice), None):
                        self._sign_in(each.device, pupil, pupil.id, is_own, shows_code=True)
                    else:
                        self._join(each.device, each.new_name, is_own, has_leave=True)
                    self.live.sweep()

    def _fitting(self, name: str) -> list[Pupil]:
        """Those with this very name, or else those whom it is short for or has stood for before."""
        register, key = self._record.register, name_key(name)
        names = {each: re.sub(r" \(\d+\)$", "", each.name) for each in register.signing_in}
        if not key:  # it is all punctuation
            return [each for each in names if names[each] == name]

        def has_gone_by_it(pupil: Pupil) -> bool:
            signed = [each.signature for each in pupil.sources]
            return key in map(name_key, [*signed, *map(register.roster.name_of, pupil.ids)])

        same = [each for each in names if key in (name_key(names[each]), name_key(each.name))]
        return same or [each for each in names if is_short_for(name, names[each]) or has_gone_by_it(each)]

    def _is_free(self, pupil: Pupil, name: str) -> bool:
        """She is on the list, has never signed in, and has nothing that a stranger could see or spoil."""
        record = self._record
        is_blank = pupil.is_listed and not (pupil.sources or pupil.typed or record.has_typed_marks(pupil))
        return is_blank and self.live.roster.door_is_open and record.register.sure_of(name) is pupil

    def _join(self, device: str, name: str, is_own: bool, has_leave: bool = False) -> None:
        is_namesake = bool(self._fitting(name))
        newcomer = self.live.join(device, name, is_own=is_own, has_leave=has_leave)[-1]
        # Her name would put her work in the other's row, now or when that pupil is brought back.
        if is_namesake or any(is_short_for(name, each.name) for each in self._record.register.removed):
            self._record.keep_apart(newcomer.id)

    def _sitters(self) -> dict[Pupil, list[str]]:
        """Those who are sitting a test, with their ids."""
        register, book = self._record.register, TaskBook.of(self.live)
        pupils = register.signing_in if any(each.is_test for each in book.list.tasks.values()) else []
        return {each: ids for each in pupils if book.being_sat(ids := register.code_holders(each))}

    def _is_kept_from(self, device: str, pupils: list[Pupil]) -> bool:
        """A test keeps its device until it is over or goes on elsewhere, or she could practise as another."""
        sitters, now = self._sitters(), self.live.roster
        users = {each.id for each in now.on(device)}
        users |= {id for id, devices in now.signed_out_of.items() if device in devices}
        return any(map(users.intersection, sitters.values())) and sitters.keys().isdisjoint(pupils)

    def _why_shut(self, device: str) -> str:
        if (wait := ceil(self.wrong_codes.shut_seconds(device))) <= 0:
            return ""
        return tr(
            "There were too many wrong codes. Try again in {seconds} s, or type your name.", seconds=wait
        )

    def _owner_of(self, device: str, code: str, was_held: bool = False) -> tuple[Pupil, str]:
        """The pupil with this code, and the id that it was given to. Each wrong one makes the device wait."""
        if why := self._why_shut(device):
            raise Refusal(why)
        if code and not was_held and self.wrong_codes.held_seconds:
            raise CodeHeld(tr(CODE_IS_HELD))
        register = self._record.register
        for pupil in register.signing_in:
            for id in register.code_holders(pupil):
                if register.roster.codes.get(id) == code:
                    if self._is_kept_from(device, [pupil]):
                        raise Refusal(tr(IN_A_TEST))
                    return pupil, id
        self.wrong_codes.note(device)
        raise Refusal(tr(WRONG_CODE))

    def _sign_in(
        self, device: str, pupil: Pupil, account: str, is_own: bool, shows_code: bool = False
    ) -> None:
        self._record.gather_work(pupil)
        is_hers = self.live.roster.leading_id(account) == pupil.id
        self.live.sign_in(device, account if is_hers else pupil.id, is_own, shows_code)
