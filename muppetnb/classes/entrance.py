"""Signing in to a class: by a name that nobody has claimed, by a code, or with the teacher's leave."""

import re
import time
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
from muppetnb.errors import Refusal
from muppetnb.language import ENGLISH, N_, speaking, tr
from muppetnb.work.names import is_short_for, name_key, partners_in

FREE_WRONG_CODES = 3
LONGEST_WAIT_SECONDS = 60
WRONG_CODE = N_("That is nobody's code in this class. Check it, or type your name.")
IN_A_TEST = N_("Somebody's test is still running on this device. Only your teacher can let anybody else in.")


class NameTaken(Refusal):
    """The name alone lets nobody in. The message never says whose it is."""


class SignInRequest(NamedTuple):
    """Somebody who waits for the teacher to let her in."""

    id: str
    device: str
    number: int
    """It is on her screen too, so that the teacher can tell who is asking."""
    pupils: list[Pupil]
    """Those whom her name fits."""


class Entrance:
    """Decides who a typed name or code is. A name never leads to work that is somebody's already."""

    def __init__(self, live: LiveClass) -> None:
        self.live, self._record = live, ClassRecord.of(live)
        self._wrong_codes, self._shut_until = Counter[str](), dict[str, float]()
        self._scan_refusals: dict[str, str] = {}

    @classmethod
    def of(cls, live: LiveClass) -> "Entrance":
        return live.store.shared("entrance", lambda: cls(live))

    def enter(self, device: str, typed: str, is_own: bool = False, as_newcomer: bool = False) -> None:
        """Sign in beside whoever is on the device. `as_newcomer` says that she is not the name's owner."""
        with self.live.lock:
            if code := read_code(typed):
                return self._sign_in(device, *self._owner_of(device, code), is_own)
            name = clean_name(typed)
            match self._fitting(name):
                case fitting if self._is_kept_from(device, [] if as_newcomer else fitting):
                    raise (NameTaken if fitting else Refusal)(tr(IN_A_TEST))
                case fitting if as_newcomer or not fitting:
                    self._join(device, name, is_own, is_namesake=bool(fitting))
                case [pupil] if self._is_free(pupil, name):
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
                pupil, account = self._owner_of(device, read_code(code) or "")
                if pupil.id not in [each.id for each in self.live.roster.on(device)]:
                    self.live.leave(device)
                    self._sign_in(device, pupil, account, is_own=False)
            except Refusal as refusal:
                self._scan_refusals[device] = str(refusal)
                with suppress(Refusal):  # she must not take the last pupil's work for her own
                    self.live.leave(device)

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
            self.live.check_room(device, 1)
            self.live.note(roster.AskedIn(device, tuple(each.id for each in fitting), is_own))

    def withdraw(self, device: str) -> None:
        if device in self.live.roster.asking:
            self.live.note(roster.AskedIn(device, ()))

    def requests(self) -> list[SignInRequest]:
        """The oldest first."""
        register = self._record.register
        pupils = {id: each for each in register.signing_in for id in each.ids}
        return [
            SignInRequest(asked.id, device, asked.number, found)
            for device, asked in register.roster.asking.items()
            if (found := list(dict.fromkeys(pupils[id] for id in asked.pupils if id in pupils)))
        ]

    def clear_requests(self) -> list[SignInRequest]:
        """Those that leave nothing to choose: one pupil fits, and nobody else asks to be her."""
        requests = self.requests()
        claims = Counter(each.pupils[0] for each in requests if not each.pupils[1:])
        return [each for each in requests if not each.pupils[1:] and claims[each.pupils[0]] == 1]

    def let_in(self, request: str, pupil: str) -> None:
        """A request goes by its id, so that one which has changed since the teacher saw it is not granted."""
        with self.live.lock:
            for each in self.requests():
                for found in each.pupils:
                    if (each.id, found.id) == (request, pupil):
                        is_own = self.live.roster.asking[each.device].is_own
                        return self._sign_in(each.device, found, found.id, is_own, shows_code=True)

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
        is_marked = any(each.pupil in pupil.ids for marks in record.contents.marks.values() for each in marks)
        is_blank = pupil.is_listed and not (pupil.sources or pupil.typed or is_marked)
        return is_blank and self.live.roster.door_is_open and record.register.sure_of(name) is pupil

    def _join(self, device: str, name: str, is_own: bool, is_namesake: bool) -> None:
        if (parts := partners_in(name))[1:] and not is_namesake and any(map(self._fitting, parts)):
            raise Refusal(tr("Sign in one at a time. You can add a partner next."))
        newcomer = self.live.join(device, name, is_own=is_own)[-1]
        # Her name would put her work in the other's row, now or when that pupil is brought back.
        if is_namesake or any(is_short_for(name, each.name) for each in self._record.register.removed):
            self._record.keep_apart(newcomer.id)

    def _is_kept_from(self, device: str, pupils: list[Pupil]) -> bool:
        """A test keeps its device until it is over or goes on elsewhere, or she could practise as another."""
        register, being_sat = self._record.register, TaskBook.of(self.live).being_sat
        now = register.roster
        users = {each.id for each in now.on(device)}
        users |= {id for id, devices in now.signed_out_of.items() if device in devices}
        holders = map(register.code_holders, register.signing_in)
        is_in_use = any(being_sat(ids) for ids in holders if users.intersection(ids))
        return is_in_use and not any(being_sat(register.code_holders(each)) for each in pupils)

    def _why_shut(self, device: str) -> str:
        if (wait := ceil(self._shut_until.get(device, 0) - time.monotonic())) <= 0:
            return ""
        return tr(
            "There were too many wrong codes. Try again in {seconds} s, or type your name.", seconds=wait
        )

    def _owner_of(self, device: str, code: str) -> tuple[Pupil, str]:
        """The pupil with this code, and the id that it was given to. Each wrong one makes the device wait."""
        if why := self._why_shut(device):
            raise Refusal(why)
        register = self._record.register
        for pupil in register.signing_in:
            for id in register.code_holders(pupil):
                if register.roster.codes.get(id) == code:
                    if self._is_kept_from(device, [pupil]):
                        raise Refusal(tr(IN_A_TEST))
                    return pupil, id
        self._wrong_codes[device] += 1
        if (over := self._wrong_codes[device] - FREE_WRONG_CODES) >= 0:
            self._shut_until[device] = time.monotonic() + min(LONGEST_WAIT_SECONDS, 2 ** (over + 1))
        raise Refusal(tr(WRONG_CODE))

    def _sign_in(
        self, device: str, pupil: Pupil, account: str, is_own: bool, shows_code: bool = False
    ) -> None:
        self._record.gather_work(pupil)
        is_hers = self.live.roster.leading_id(account) == pupil.id
        self.live.sign_in(device, account if is_hers else pupil.id, is_own, shows_code)
