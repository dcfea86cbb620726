"""One class, as one kernel sees it. Kernels tell each other things only through its journals."""

import os
import shutil
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import traitlets

from muppetnb.classes import pacing, roster
from muppetnb.classes.pacing import Hold, OwnLesson, Pacing, Projection
from muppetnb.classes.pupil_store import LESSON_TOPIC, ONLY_WORK, PupilStore
from muppetnb.classes.roster import Member, Roster
from muppetnb.errors import Refusal, SaveError
from muppetnb.storage import Entry, Journal, Store, new_id
from muppetnb.storage.place import Folder
from muppetnb.work.entries import LessonEntry, Signed
from muppetnb.work.names import class_id
from muppetnb.work.work import Work

TOPIC = "live"
LONGEST_NAME = 30
MOST_ON_A_DEVICE = 3
MOST_PUPILS = 300
DOOR_IS_CLOSED = "The class is closed to newcomers. Ask your teacher to let you in."


class LiveClass(traitlets.HasTraits):
    """Call `refresh` often, and observe `changes`. Pupils, devices, lessons and steps go by their ids."""

    changes = traitlets.Int(0)

    def __init__(self, folder: Folder, name: str) -> None:
        """Nothing is written until the class is founded."""
        super().__init__()
        self.folder, self.id, self.lock = folder, class_id(name), threading.RLock()
        self.name = " ".join(name.split())
        self._rung = self._listen()
        self._open_journals()
        self._fold()

    def refresh(self) -> bool:
        """Take in changes to the roster and the pacing. While there are none, this looks at one file."""
        with self.lock:
            before, self._rung = self._rung, self._listen()
            if self._rung == before:
                return False
            if before and self._rung[:1] != before[:1]:  # deleted, and perhaps founded again
                self._open_journals()
            self._fold()
            return True

    @property
    def exists(self) -> bool:
        return bool(self.roster.class_name)

    def found(self) -> None:
        with self.lock:
            self.refresh()
            if not self.exists:
                self._add(self._roster_journal, roster.Founded(self.name))

    # What a device does

    def arrive(self, device: str) -> None:
        """Give the device a number, by which the teacher can move a pupil to it."""
        with self._running():
            if device not in self.roster.devices:
                self._note(roster.Arrived(device))

    def join(self, device: str, *names: str) -> tuple[Member, ...]:
        """Add new pupils to a device, and return all who are on it. A name never leads to anybody's work."""
        with self._running():
            tidy = [_read_name(name) for name in names]
            if not self.roster.door_is_open:
                raise Refusal(DOOR_IS_CLOSED)
            if len(self.roster.pupils) + len(tidy) > MOST_PUPILS:
                raise Refusal(f"The class is full: it has room for {MOST_PUPILS} names. Tell your teacher.")
            self._check_room(device, len(tidy))
            self._note(*(roster.Joined(self._sign(new_id(), name), device) for name in tidy))
            return self.roster.on(device)

    def leave(self, device: str, pupil: str | None = None) -> None:
        """Take one pupil off a device, or everybody. They stay in the class, with their work."""
        with self._running():
            leaving = [each.id for each in self.roster.on(device) if pupil in (None, each.id)]
            self._note(*(roster.Left(id, device) for id in leaving))

    # What the teacher does to the roster

    def set_door(self, is_open: bool) -> None:
        self._note(roster.DoorSet(is_open))

    def rename(self, pupil: str, name: str) -> None:
        with self._running():
            self._note(roster.Renamed(self._sign(self.pupil(pupil).id, _read_name(name))))

    def move(self, pupil: str, device: str, beside: bool = False) -> None:
        """Put a pupil on this device and no other: in the place of whoever is there, or `beside` them."""
        with self._running():
            if device not in self.roster.devices:
                raise Refusal("That device hasn't opened the class's link.")
            if beside and pupil not in self.roster.devices[device]:
                self._check_room(device, 1)
            self._note(roster.Moved(self.pupil(pupil).id, device, beside))

    def merge(self, pupil: str, into: str) -> None:
        """They are one person. `into` keeps her name, and has the work and the devices of both."""
        with self._running():
            if self.pupil(pupil) is self.pupil(into):
                raise Refusal("Choose two different pupils to merge.")
            self._note(roster.Merged(pupil, into))

    def remove(self, pupil: str) -> None:
        """Out of the class and off her device. Her work is kept, and `restore` brings it back."""
        with self._running():
            self._note(roster.Removed(self.pupil(pupil).id))

    def restore(self, pupil: str) -> None:
        self._note(roster.Restored(pupil))

    def delete_pupil(self, pupil: str) -> None:
        """For good: her name and her work. A partner keeps his copy of what they did together."""
        with self._running():
            member = self.roster.removed.get(pupil) or self.pupil(pupil)
            self._note(roster.Erased(member.id))
            self.sweep()

    def forget_names(self, pupil: str, name: str) -> None:
        """Rename for good: the earlier names are gone from the disk."""
        with self._running():
            self._names(pupil).erase()
            self._note(roster.Renamed(self._sign(pupil, _read_name(name[:LONGEST_NAME]))))

    def delete(self) -> None:
        """For good: every name, all the work and both links."""
        with self.lock:
            _erase(self.store.path())
            self.sweep()

    def sweep(self) -> None:
        """Erase the stores of those who are deleted. A kernel may have added to one before it heard."""
        with self.lock:
            self.refresh()
            home = self.store.path()
            deleted = [home.with_name(self._person(id)) for id in self.roster.erased]
            for path in deleted if home.exists() else list(home.parent.glob(self._person("*"))):
                _erase(path)

    # What the teacher does to the pacing

    def offer(self, lesson: str, file: Path, trust: bool = False) -> None:
        """Make an own lesson one that can be opened."""
        file, home = file.resolve(), self.folder.path.resolve()
        source = OwnLesson((file.relative_to(home) if file.is_relative_to(home) else file).as_posix(), trust)
        self._pace(pacing.Offered(lesson, source))

    def set_open(self, lesson: str, is_open: bool = True) -> None:
        self._pace(pacing.LessonSet(lesson, is_open))

    def set_paused(self, is_paused: bool = True) -> None:
        self._pace(pacing.PauseSet(is_paused))

    def hold(self, lesson: str, first: int, last: int) -> None:
        """Open a lesson, and keep everybody on these pages of it. They count from 0."""
        if not 0 <= first <= last:
            raise Refusal("The first page can't come after the last.")
        self._pace(pacing.LessonSet(lesson, True), pacing.HoldSet(Hold(lesson, first, last)))

    def release(self) -> None:
        self._pace(pacing.HoldSet(None))

    def set_revealed(self, lesson: str, step: str, is_revealed: bool = True) -> None:
        self._pace(pacing.RevealSet(lesson, step, is_revealed))

    def project(self, view: str = "", *ids: str) -> None:
        self._pace(pacing.ProjectorSet(Projection(view, ids)))

    # Pupils and their work

    def pupil(self, id: str) -> Member:
        if id not in self.roster.pupils:
            raise Refusal("That pupil is no longer in the class.")
        return self.roster.pupils[id]

    def store_of(self, pupil: str, *partners: str) -> Store:
        """All her work. Whatever is added to its lessons and practice is added to the partners' too."""
        merged = self.pupil(pupil).merged
        people = map(self._person, merged), map(self._person, partners)
        return self.store.shared(
            (pupil, merged, partners), lambda: PupilStore(self.folder, self._person(pupil), *people)
        )

    def work(self, pupil: str, lesson: str) -> Work:
        """As it is now. It is the same object until something is added, so `is` tells of a change."""
        journal = self.store_of(pupil).journal(LESSON_TOPIC + lesson, LessonEntry, ONLY_WORK)
        work = self._works.get(journal)
        if work is None or len(work.entries) != len(journal.entries):
            work = self._works[journal] = Work(lesson, tuple(journal.entries))
        return work

    def online(self) -> set[str]:
        """The devices that are connected, as the server last noted them."""
        return {file.name for file in self.store.path("online").glob("[!.]*")}

    def set_online(self, device: str, is_online: bool) -> None:
        file = self.store.path("online", device)
        with suppress(OSError):
            file.parent.mkdir(exist_ok=True)
            file.touch() if is_online else file.unlink()

    def _person(self, pupil: str) -> str:
        return f"{self.store.person}-{pupil}"

    def _names(self, pupil: str) -> Journal[Signed]:
        store = self.store.shared(pupil, lambda: Store(self.folder, self._person(pupil)))
        return store.journal(TOPIC, Signed, "name")

    def _name_of(self, pupil: str) -> str:
        return next((entry.name for entry in reversed(self._names(pupil).entries)), "No name")

    def _sign(self, pupil: str, name: str) -> str:
        _write(self._names(pupil), Signed(name))
        return pupil

    def _check_room(self, device: str, more: int) -> None:
        if len(self.roster.on(device)) + more > MOST_ON_A_DEVICE:
            raise Refusal(f"At most {MOST_ON_A_DEVICE} can share a device.")

    def _open_journals(self) -> None:
        self.store = Store(self.folder, f"class-{self.id}")
        """For whatever belongs to the whole class. Keep pupils' ids in it, and never their names."""
        self._roster_journal = self.store.journal(TOPIC, roster.RosterEntry, "roster")
        self._pacing_journal = self.store.journal(TOPIC, pacing.PacingEntry, "pacing")
        self._works: dict[Journal[Any], Work] = {}

    def _fold(self) -> None:
        self._roster_journal.refresh()
        self._pacing_journal.refresh()
        self.roster = Roster.of(self._roster_journal.entries, self._name_of)
        self.pacing = Pacing.of(self._pacing_journal.entries)
        self.name = self.roster.class_name or self.name
        self.changes += 1

    @contextmanager
    def _running(self) -> Iterator[None]:
        with self.lock:
            self.refresh()
            if not self.exists:
                raise Refusal(f"There is no live class called {self.name} here. It may have been deleted.")
            yield

    def _note(self, *entries: roster.RosterEntry) -> None:
        with self._running():
            self._add(self._roster_journal, *entries)

    def _pace(self, *entries: pacing.PacingEntry) -> None:
        with self._running():
            self._add(self._pacing_journal, *entries)

    def _add(self, journal: Journal[Any], *entries: Entry) -> None:
        _write(journal, *entries)
        with self._bell.open("ab") as bell:
            bell.write(b"." if bell.tell() else new_id().encode())
        self.refresh()

    @property
    def _bell(self) -> Path:
        """A file that grows with each change, so that nobody has to look through the journals for one."""
        return Store(self.folder, f"class-{self.id}").path("bell")

    def _listen(self) -> tuple[bytes, int] | tuple[()]:
        """Which bell it is, and how often it has rung."""
        try:
            with self._bell.open("rb", buffering=0) as bell:
                return bell.read(len(self.id)), bell.seek(0, os.SEEK_END)
        except OSError:
            return ()


def class_names(folder: Folder) -> list[str]:
    """Of the live classes in a folder."""
    homes = Store(folder).path().parent.glob(f"class-{'[0-9a-f]' * 12}")
    rosters = (
        Store(folder, home.name).journal(TOPIC, roster.RosterEntry, "roster") for home in sorted(homes)
    )
    return [entry.name for each in rosters for entry in each.entries[:1] if isinstance(entry, roster.Founded)]


def _read_name(typed: str) -> str:
    """Without what can't be seen, which could hide a namesake or turn a line of the teacher's page round."""
    joiners = "\u200c\u200d"  # some scripts and emoji need these
    unseen = {c for c in typed if unicodedata.category(c) in ("Cc", "Cf", "Cs") and not c.isspace()}
    kept = (c for c in typed if c in joiners or c not in unseen)
    name = " ".join(unicodedata.normalize("NFC", "".join(kept)).split())
    if not name.strip(joiners + " "):
        raise Refusal("Type a first name or a nickname.")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"That name is too long: the limit is {LONGEST_NAME} letters.")
    return name


def _write(journal: Journal[Any], *entries: Entry) -> None:
    journal.add(*entries)
    if journal.trouble:
        raise SaveError(journal.trouble)


def _erase(folder: Path) -> None:
    try:
        shutil.rmtree(folder)
    except FileNotFoundError:
        pass
    except OSError as error:
        raise SaveError(f"{error.filename} can't be deleted: {error.strerror}.") from None
