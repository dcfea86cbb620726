"""Who is in a class, whose each piece of work is, and who is signed in on which device.

The entries hold only ids and codes. A pupil's name and details are in her own folder, with her live work.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

from muppetnb.storage import Entry
from muppetnb.storage.journal import Id
from muppetnb.work.names import UniqueNames, name_key


class Identified(Entry, frozen=True, tag="signed"):
    """A pupil's name, in her own folder. The last one counts."""

    name: str
    details: dict[str, str] | None = None
    """What a class list says of her, such as `school_id` and `email`. None leaves them as they were."""
    act: str = ""


class Founded(Entry, frozen=True):
    """The class has been started live."""

    name: str


class DoorSet(Entry, frozen=True):
    is_open: bool


class Arrived(Entry, frozen=True):
    """From release 0.2, which numbered the devices."""

    device: str


class CodeGiven(Entry, frozen=True):
    """Of two that are given at once the first stands, so only one that `replaces` changes a code."""

    pupil: Id
    code: str
    replaces: bool = False


class CodeNoted(Entry, frozen=True):
    """She has been shown her code, and says that she has it."""

    pupil: Id


class AskedIn(Entry, frozen=True):
    """Somebody asks to be let in, as one of these pupils or as new. With neither, she no longer asks."""

    device: str
    pupils: tuple[Id, ...]
    is_own: bool = False
    is_new: bool = False
    """Then her name is in a folder with this entry's id, until she is answered."""

    @property
    def number(self) -> int:
        return 100 + int(self.id, 16) % 900


class SignInsEnded(Entry, frozen=True):
    """The lesson is over. Only those on their own devices stay signed in."""


class RosterChange(Entry, frozen=True, kw_only=True):
    """A change that can be undone, together with all others that have the same `act`."""

    act: str = ""


class ClassListed(RosterChange, frozen=True):
    """The class list, in place of any before it."""

    pupils: tuple[Id, ...]


class Attached(RosterChange, frozen=True):
    """Whose some work is. With no pupils it waits to be placed, whoever its name fits."""

    sources: tuple[str, ...]
    pupils: tuple[Id, ...]


class PupilEntry(RosterChange, frozen=True):
    pupil: Id


class Enrolled(PupilEntry, frozen=True):
    """A new pupil, who came from a class list, a hand-in or the teacher."""


class Joined(PupilEntry, frozen=True):
    """A new pupil, who came on a device, beside whoever is there."""

    device: str
    is_own: bool = False


class SignedIn(PupilEntry, frozen=True):
    """Beside whoever is there. She leaves every other device, except her own if she has it alone."""

    device: str
    is_own: bool = False
    shows_code: bool = False


class Moved(PupilEntry, frozen=True):
    """From release 0.2. Onto this device and no other: beside whoever is there, or in their place."""

    device: str
    beside: bool = False


class Left(PupilEntry, frozen=True):
    device: str


class Renamed(PupilEntry, frozen=True):
    """Her new name is in her folder."""


class Merged(PupilEntry, frozen=True):
    into: Id


class Removed(PupilEntry, frozen=True):
    pass


class Restored(PupilEntry, frozen=True):
    pass


class Erased(PupilEntry, frozen=True):
    pass


class Undone(Entry, frozen=True):
    act: str


_AboutPupils = Enrolled | Joined | Renamed | Merged | Removed | Restored | Erased
_AboutSignIns = SignedIn | Left | SignInsEnded | AskedIn | CodeGiven | CodeNoted | Arrived | Moved
RosterEntry = Founded | DoorSet | ClassListed | Attached | Undone | _AboutPupils | _AboutSignIns


class SignIn(NamedTuple):
    pupil: str
    """The id that she signed in with, whatever was merged since."""
    device: str
    at: int
    is_own: bool = False
    shows_code: bool = False


@dataclass
class Member:
    """A pupil's record in the roster."""

    id: str
    name: str = ""
    """Unlike that of any other who has joined live: a second Ann is "Ann (2)"."""
    typed_name: str = ""
    all_names: tuple[str, ...] = ()
    """Every one that she has had, or that was somebody's who was merged into her."""
    details: dict[str, str] = field(default_factory=dict)
    has_borrowed_id: bool = False
    """Her `school_id` came from somebody of another name, who was merged into her."""
    has_joined: bool = False
    merged: tuple[str, ...] = ()
    """The ids of those whose work has become hers."""

    @property
    def ids(self) -> tuple[str, ...]:
        return self.id, *self.merged


@dataclass
class Roster:
    """What the entries add up to. Two kernels can act at once, so one about a pupil who has gone is void."""

    class_name: str = ""
    """Empty until the class is founded, and once it is deleted."""
    door_is_open: bool = True
    pupils: dict[str, Member] = field(default_factory=dict)
    """By id, in the order of their coming."""
    removed: dict[str, Member] = field(default_factory=dict)
    erased: set[str] = field(default_factory=set)
    sign_ins: list[SignIn] = field(default_factory=list)
    """Those that have not ended, oldest first."""
    signed_out_of: dict[str, set[str]] = field(default_factory=dict)
    """The devices that each pupil has left since she last signed in."""
    asking: dict[str, AskedIn] = field(default_factory=dict)
    """By device."""
    asked_as_new: set[str] = field(default_factory=set)
    codes: dict[str, str] = field(default_factory=dict)
    """By the id that each was given to."""
    acts: dict[str, list[RosterChange]] = field(default_factory=dict)
    """The changes that stand, oldest first."""
    _members: dict[str, Member] = field(default_factory=dict)
    _merged_into: dict[str, Merged] = field(default_factory=dict)
    _undone: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, entries: Iterable[RosterEntry], identities: Callable[[str], Iterable[Identified]]) -> Self:
        roster = cls()
        for entry in entries:
            roster._apply(entry)
        roster._name_everybody(identities)
        return roster

    @property
    def class_list(self) -> list[Member]:
        ids = dict.fromkeys(self.leading_id(id) for each in self._lists[-1:] for id in each.pupils)
        return [self.pupils[id] for id in ids if id in self.pupils]

    @property
    def ever_listed(self) -> set[str]:
        return {self.leading_id(id) for each in self._lists for id in each.pupils}

    @property
    def _lists(self) -> list[ClassListed]:
        return [each for act in self.acts.values() for each in act if isinstance(each, ClassListed)]

    @property
    def attachments(self) -> dict[str, tuple[str, ...]]:
        """The ids of the pupils that each source of work has been attached to."""
        return {
            source: tuple({self.leading_id(id): None for id in ids if id in self._members})
            for source, ids in self.unmerged_attachments.items()
        }

    @cached_property
    def unmerged_attachments(self) -> dict[str, tuple[str, ...]]:
        attached = (each for act in self.acts.values() for each in act if isinstance(each, Attached))
        return {id: each.pupils for each in sorted(attached, key=lambda each: each.at) for id in each.sources}

    @cached_property
    def seats(self) -> dict[str, list[SignIn]]:
        """The sign-ins on each device that has any."""
        seats: dict[str, list[SignIn]] = {}
        for each in self.sign_ins:
            seats.setdefault(each.device, []).append(each)
        return seats

    @property
    def accounts(self) -> list[str]:
        """Every id that has a folder: also of those who are merged or removed."""
        return list(self._members)

    @property
    def unwanted(self) -> set[str]:
        """The ids whose folders must go."""
        return self.erased | (self.asked_as_new - {each.id for each in self.asking.values()})

    @property
    def devices(self) -> dict[str, tuple[str, ...]]:
        """The ids of the pupils on each device."""
        return {device: tuple(each.id for each in self.on(device)) for device in self.seats}

    def on(self, device: str) -> tuple[Member, ...]:
        ids = dict.fromkeys(self.leading_id(each.pupil) for each in self.seats.get(device, ()))
        return tuple(self.pupils[id] for id in ids)

    def sign_ins_of(self, pupil: str) -> list[SignIn]:
        pupil = self.leading_id(pupil)
        ids = {pupil, *(id for id in self._merged_into if self.leading_id(id) == pupil)}
        return [each for each in self.sign_ins if each.pupil in ids]

    def devices_of(self, pupil: str) -> list[str]:
        return list(dict.fromkeys(each.device for each in self.sign_ins_of(pupil)))

    def leading_id(self, id: str) -> str:
        """The id of the pupil that this one has been merged into, or else itself."""
        while id in self._merged_into:
            id = self._merged_into[id].into
        return id

    def now_known_as(self, id: str) -> Member | None:
        return self.pupils.get(self.leading_id(id))

    def has_act(self, act: str) -> bool:
        return act in self.acts or act in self._undone

    def name_of(self, id: str) -> str:
        """Even of a pupil who is merged or removed. Empty if she has been deleted."""
        return self._members[id].name if id in self._members else ""

    def _apply(self, entry: RosterEntry) -> None:
        match entry:
            case SignedIn():  # first, since a year has thousands
                if self.now_known_as(entry.pupil):
                    self._sign_in(SignIn(entry.pupil, entry.device, entry.at, entry.is_own, entry.shows_code))
            case Founded():
                self.class_name = entry.name
            case DoorSet():
                self.door_is_open = entry.is_open
            case Arrived():
                pass
            case CodeGiven():
                if entry.replaces or entry.pupil not in self.codes:
                    self.codes[entry.pupil] = entry.code
            case CodeNoted():
                for each in self.sign_ins_of(entry.pupil):
                    self.sign_ins[self.sign_ins.index(each)] = each._replace(shows_code=False)
            case AskedIn():
                self.asking.pop(entry.device, None)
                self.asking |= {entry.device: entry} if entry.pupils or entry.is_new else {}
                self.asked_as_new.update([entry.id] * entry.is_new)
            case SignInsEnded():
                self.sign_ins, self.asking = [each for each in self.sign_ins if each.is_own], {}
            case Undone():
                self._undo(entry.act)
            case PupilEntry() if not self._change(entry):
                pass
            case Renamed() if not entry.act:  # by a release that noted no act beside the name
                pass
            case _:
                self.acts.setdefault(entry.act or entry.id, []).append(entry)

    def _change(self, entry: PupilEntry) -> bool:
        """Apply an entry, and say whether it is one that can be undone."""
        id = entry.pupil
        match entry:
            case Enrolled():
                self.pupils[id] = self._members.setdefault(id, Member(id))
                self.erased.discard(id)
            case Joined():
                self.pupils[id] = self._members[id] = Member(id, has_joined=True)
                self._sign_in(SignIn(id, entry.device, entry.at, entry.is_own, shows_code=True))
            case Restored() if id in self.removed:
                self.pupils[id] = self.removed.pop(id)
            case Erased() if id in self.pupils or id in self.removed:
                self._erase(id)
            case _ if id not in self.pupils:
                pass
            case Moved():
                if not entry.beside:
                    self.sign_ins = [each for each in self.sign_ins if each.device != entry.device]
                self._sign_out(id)
                self._sign_in(SignIn(id, entry.device, entry.at, shows_code=True))
            case Left():
                self.signed_out_of.setdefault(id, set()).add(entry.device)
                self._sign_out(id, lambda each: each.device == entry.device)
            case Removed():
                self._sign_out(id)
                self.removed[id] = self.pupils.pop(id)
                return True
            case Merged() if entry.into in self.pupils and entry.into != id:
                self._merged_into[id] = entry
                del self.pupils[id]
                return True
            case Renamed():
                return True
        return False

    def _undo(self, act: str) -> None:
        self._undone.add(act)
        for entry in reversed(self.acts.pop(act, [])):
            if isinstance(entry, Removed):
                self._change(Restored(entry.pupil))
            elif isinstance(entry, Merged) and self._merged_into.get(entry.pupil) is entry:
                del self._merged_into[entry.pupil]
                self.pupils[entry.pupil] = self._members[entry.pupil]

    def _erase(self, pupil: str) -> None:
        self._sign_out(pupil)
        for id in [id for id in self._members if self.leading_id(id) == pupil]:
            self.erased.add(id)
            for each in (self._members, self.pupils, self.removed, self._merged_into, self.codes):
                each.pop(id, None)

    def _sign_in(self, new: SignIn) -> None:
        def ends(old: SignIn) -> bool:
            """A partner who went on at her own device would add to her work."""
            is_shared = any(each.device == old.device and each is not old for each in self.sign_ins)
            return old.device != new.device and (is_shared or not old.is_own)

        self._members[new.pupil].has_joined = True
        self.asking.pop(new.device, None)
        self.signed_out_of.pop(self.leading_id(new.pupil), None)
        self._sign_out(new.pupil, ends)
        if here := [each for each in self.sign_ins_of(new.pupil) if each.device == new.device]:
            kept = here[0]._replace(is_own=new.is_own, shows_code=new.shows_code or here[0].shows_code)
            self.sign_ins[self.sign_ins.index(here[0])] = kept._replace(at=new.at) if here[0].is_own else kept
        else:
            self.sign_ins.append(new)

    def _sign_out(self, pupil: str, ends: Callable[[SignIn], bool] = lambda _: True) -> None:
        for each in list(filter(ends, self.sign_ins_of(pupil))):
            self.sign_ins.remove(each)

    def _name_everybody(self, identities: Callable[[str], Iterable[Identified]]) -> None:
        for member in self._members.values():
            member.name = member.typed_name = "No name"
            for place, each in enumerate(identities(member.id)):
                if not place or each.act not in self._undone:
                    member.name = member.typed_name = each.name
                    member.all_names += (each.name,)
                    member.details = member.details if each.details is None else each.details
        for id in self._merged_into:
            other, pupil = self._members[id], self._members[self.leading_id(id)]
            pupil.merged, pupil.has_joined = (*pupil.merged, id), pupil.has_joined or other.has_joined
            if "school_id" in other.details.keys() - pupil.details.keys():
                pupil.has_borrowed_id = name_key(other.name) != name_key(pupil.name)
            pupil.details = other.details | pupil.details
            pupil.all_names += other.all_names
        names = UniqueNames()
        for pupil in self.pupils.values():
            if pupil.has_joined:
                pupil.name = names.unique(pupil.name)
