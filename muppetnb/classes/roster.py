"""Who is in a class, and which devices act as whom.

The entries hold only ids. A name is kept with its pupil's work, so that deleting the one deletes the other.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Self

from muppetnb.storage import Entry
from muppetnb.storage.journal import Id
from muppetnb.work.names import folded


class Founded(Entry, frozen=True):
    name: str


class DoorSet(Entry, frozen=True):
    is_open: bool


class Arrived(Entry, frozen=True):
    device: str


class PupilEntry(Entry, frozen=True):
    pupil: Id


class Joined(PupilEntry, frozen=True):
    """A new pupil, beside whoever is on the device."""

    device: str


class Moved(PupilEntry, frozen=True):
    """Off every other device, and onto this one: beside whoever is there, or in their place."""

    device: str
    beside: bool = False


class Left(PupilEntry, frozen=True):
    device: str


class Renamed(PupilEntry, frozen=True):
    """Tells other kernels to read the name again."""


class Merged(PupilEntry, frozen=True):
    into: Id


class Removed(PupilEntry, frozen=True):
    pass


class Restored(PupilEntry, frozen=True):
    pass


class Erased(PupilEntry, frozen=True):
    pass


RosterEntry = (
    Founded | DoorSet | Arrived | Joined | Moved | Left | Renamed | Merged | Removed | Restored | Erased
)


@dataclass
class Member:
    """A pupil of the class."""

    id: str
    name: str = ""
    """Unlike any other in the class: a second Ann is "Ann (2)"."""
    namesake: str | None = None
    """The id of the pupil who had this name first. She may be the same person, on another device."""
    merged: tuple[str, ...] = ()
    """The ids of those whose work has become hers."""


@dataclass
class Roster:
    class_name: str = ""
    """Empty until the class is founded, and once it is deleted."""
    door_is_open: bool = True
    pupils: dict[str, Member] = field(default_factory=dict)
    """By id, in the order of joining."""
    removed: dict[str, Member] = field(default_factory=dict)
    erased: list[str] = field(default_factory=list)
    devices: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The ids of the pupils on each device that has ever come, in the order of first coming."""

    @classmethod
    def of(cls, entries: Iterable[RosterEntry], name_of: Callable[[str], str]) -> Self:
        roster = cls()
        for entry in entries:
            roster._apply(entry)
        roster._name_everybody(name_of)
        return roster

    def on(self, device: str) -> tuple[Member, ...]:
        return tuple(self.pupils[id] for id in self.devices.get(device, ()))

    def devices_of(self, pupil: str) -> list[str]:
        return [device for device, pupils in self.devices.items() if pupil in pupils]

    def number_of(self, device: str) -> int:
        """What a device shows on its screen, for the teacher to know it by."""
        return list(self.devices).index(device) + 1

    def now_known_as(self, pupil: str) -> Member | None:
        """The pupil who has this id, or has been merged with it."""
        return next((each for each in self.pupils.values() if pupil in (each.id, *each.merged)), None)

    def _apply(self, entry: RosterEntry) -> None:
        """Two kernels can act at once, so an entry about a pupil who has just gone does nothing."""
        match entry:
            case Founded():
                self.class_name = entry.name
            case DoorSet():
                self.door_is_open = entry.is_open
            case Arrived():
                self.devices.setdefault(entry.device, ())
            case Joined():
                self.pupils[entry.pupil] = Member(entry.pupil)
                self.devices[entry.device] = (*self.devices.get(entry.device, ()), entry.pupil)
            case Restored() if entry.pupil in self.removed:
                self.pupils[entry.pupil] = self.removed.pop(entry.pupil)
            case Erased():
                self._unseat(entry.pupil, self.devices)
                if pupil := self.pupils.pop(entry.pupil, None) or self.removed.pop(entry.pupil, None):
                    self.erased += [pupil.id, *pupil.merged]
            case PupilEntry() if entry.pupil in self.pupils:
                self._change(self.pupils[entry.pupil], entry)

    def _change(self, pupil: Member, entry: PupilEntry) -> None:
        match entry:
            case Moved():
                self._unseat(pupil.id, self.devices)
                staying = self.devices.get(entry.device, ()) if entry.beside else ()
                self.devices[entry.device] = (*staying, pupil.id)
            case Left():
                self._unseat(pupil.id, [entry.device])
            case Removed():
                self._unseat(pupil.id, self.devices)
                self.removed[pupil.id] = self.pupils.pop(pupil.id)
            case Merged() if entry.into in self.pupils and entry.into != pupil.id:
                self.pupils[entry.into].merged += (pupil.id, *self.pupils.pop(pupil.id).merged)
                for device, ids in self.devices.items():
                    after = (entry.into if id == pupil.id else id for id in ids)
                    self.devices[device] = tuple(dict.fromkeys(after))

    def _unseat(self, pupil: str, devices: Iterable[str]) -> None:
        for device in self.devices.keys() & devices:
            self.devices[device] = tuple(id for id in self.devices[device] if id != pupil)

    def _name_everybody(self, name_of: Callable[[str], str]) -> None:
        first: dict[str, str] = {}
        uses: Counter[str] = Counter()
        for pupil in self.pupils.values():
            typed = pupil.name = name_of(pupil.id)
            pupil.namesake = first.get(folded(typed))
            while folded(pupil.name) in first:
                uses[folded(typed)] += 1
                pupil.name = f"{typed} ({uses[folded(typed)] + 1})"
            first[folded(pupil.name)] = pupil.id
        for pupil in self.removed.values():
            pupil.name = name_of(pupil.id)
