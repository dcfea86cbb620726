"""Who is in a class, whose each piece of work is, and which devices act as whom.

The entries hold only ids. A pupil's name and details are kept in her own folder, with her live work.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Self

from muppetnb.storage import Entry
from muppetnb.storage.journal import Id
from muppetnb.work.names import UniqueNames, folded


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
    device: str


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


class Moved(PupilEntry, frozen=True):
    """Off every other device, and onto this one: beside whoever is there, or in their place."""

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


_AboutPupils = Enrolled | Joined | Moved | Left | Renamed | Merged | Removed | Restored | Erased
RosterEntry = Founded | DoorSet | Arrived | ClassListed | Attached | Undone | _AboutPupils


@dataclass
class Member:
    """A pupil's record in the roster."""

    id: str
    name: str = ""
    """Unlike that of any other who has joined live: a second Ann is "Ann (2)"."""
    typed_name: str = ""
    details: dict[str, str] = field(default_factory=dict)
    has_joined: bool = False
    namesake: str | None = None
    """The id of the pupil who joined with this name first. She may be the same person, on another device."""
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
    seats: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """For each device that has come, the ids that its pupils sat down with, whatever was merged since."""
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
        lists = [each for act in self.acts.values() for each in act if isinstance(each, ClassListed)]
        ids = dict.fromkeys(map(self.leading_id, lists[-1].pupils if lists else ()))
        return [self.pupils[id] for id in ids if id in self.pupils]

    @property
    def attachments(self) -> dict[str, tuple[str, ...]]:
        """The ids of the pupils that each source of work has been attached to."""
        attached = (each for act in self.acts.values() for each in act if isinstance(each, Attached))
        return {
            source: tuple({self.leading_id(id): None for id in each.pupils if id in self._members})
            for each in sorted(attached, key=lambda each: each.at)
            for source in each.sources
        }

    @property
    def devices(self) -> dict[str, tuple[str, ...]]:
        """The ids of the pupils on each device."""
        return {device: tuple(each.id for each in self.on(device)) for device in self.seats}

    def on(self, device: str) -> tuple[Member, ...]:
        ids = dict.fromkeys(map(self.leading_id, self.seats.get(device, ())))
        return tuple(self.pupils[id] for id in ids)

    def devices_of(self, pupil: str) -> list[str]:
        return [device for device, ids in self.seats.items() if pupil in map(self.leading_id, ids)]

    def number_of(self, device: str) -> int:
        """What a device shows on its screen, for the teacher to know it by."""
        return list(self.seats).index(device) + 1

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
            case Founded():
                self.class_name = entry.name
            case DoorSet():
                self.door_is_open = entry.is_open
            case Arrived():
                self.seats.setdefault(entry.device, ())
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
                self.seats[entry.device] = (*self.seats.get(entry.device, ()), id)
            case Restored() if id in self.removed:
                self.pupils[id] = self.removed.pop(id)
            case Erased() if id in self.pupils or id in self.removed:
                self._erase(id)
            case _ if id not in self.pupils:
                pass
            case Moved():
                self.pupils[id].has_joined = True
                self._unseat(id, self.seats)
                self.seats[entry.device] = (*(self.seats.get(entry.device, ()) if entry.beside else ()), id)
            case Left():
                self._unseat(id, [entry.device])
            case Removed():
                self._unseat(id, self.seats)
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
        self._unseat(pupil, self.seats)
        for id in [id for id in self._members if self.leading_id(id) == pupil]:
            self.erased.add(id)
            for each in (self._members, self.pupils, self.removed, self._merged_into):
                each.pop(id, None)

    def _unseat(self, pupil: str, devices: Iterable[str]) -> None:
        for device in self.seats.keys() & devices:
            self.seats[device] = tuple(id for id in self.seats[device] if self.leading_id(id) != pupil)

    def _name_everybody(self, identities: Callable[[str], Iterable[Identified]]) -> None:
        for member in self._members.values():
            member.name = member.typed_name = "No name"
            for place, each in enumerate(identities(member.id)):
                if not place or each.act not in self._undone:
                    member.name = member.typed_name = each.name
                    member.details = member.details if each.details is None else each.details
        for id in self._merged_into:
            other, pupil = self._members[id], self._members[self.leading_id(id)]
            pupil.merged, pupil.has_joined = (*pupil.merged, id), pupil.has_joined or other.has_joined
            pupil.details = other.details | pupil.details
        first, names = dict[str, str](), UniqueNames()
        for pupil in self.pupils.values():
            if pupil.has_joined:
                pupil.namesake, pupil.name = first.get(folded(pupil.name)), names.unique(pupil.name)
                first[folded(pupil.name)] = pupil.id
