"""One class. A server's pages share one object, and other processes hear of changes through its journals."""

import os
import threading
import time
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import pairwise
from pathlib import Path
from typing import Any

import traitlets
from msgspec.structs import replace

import muppetnb.course as course
from muppetnb.classes import pacing, roster
from muppetnb.classes.codes import new_code
from muppetnb.classes.own_lessons import OwnLessons
from muppetnb.classes.pacing import Hold, OwnLesson, Pacing, Projection
from muppetnb.classes.pupil_store import LESSON_TOPIC, ONLY_WORK, PupilStore
from muppetnb.classes.roster import Identified, Member, Roster, RosterChange
from muppetnb.errors import Refusal, SaveError
from muppetnb.language import N_, tr
from muppetnb.lessons.plan import LessonPlan
from muppetnb.scope import current_scope
from muppetnb.storage import Entry, Journal, Store, new_id
from muppetnb.storage.files import delete
from muppetnb.storage.place import Folder
from muppetnb.storage.saves import SAVES
from muppetnb.work.entries import LessonEntry
from muppetnb.work.names import class_id
from muppetnb.work.work import Work

TOPIC = "live"
LONGEST_NAME = 30
MOST_ON_A_DEVICE = 3
MOST_PUPILS = 300
SIGN_IN_HOURS = 8
DOOR_IS_CLOSED = N_("The class is closed to newcomers. Ask your teacher to let you in.")

_ONLINE: dict[Path, set[str]] = {}
_NAMING = roster.Joined, roster.Enrolled, roster.Renamed


class LiveClass(traitlets.HasTraits):
    """Call `refresh` often, and observe `changes`. Pupils, devices, lessons and steps go by their ids."""

    changes = traitlets.Int(0)

    def __init__(self, folder: Folder | None, name: str, id: str = "") -> None:
        """Nothing is written until something changes. With no folder, nothing is ever written."""
        super().__init__()
        self.folder, self.id, self.lock = folder, id or class_id(name), threading.RLock()
        self.name, self.roster = " ".join(name.split()), Roster()
        self._version = self._read_version()
        self._has_news = False  # for other kernels, who are told once it is on disk
        self._open_journals()
        self._fold()

    @property
    def path(self) -> Path:
        """The folder that the class is kept in."""
        return (self.folder.path if self.folder else Path()).resolve()

    def refresh(self) -> bool:
        """Take in changes to the roster and the pacing. While there are none, this looks at one file."""
        with self.lock:
            if self._has_news and not (self._roster_journal.trouble or self._pacing_journal.trouble):
                with suppress(OSError), self._counter.open("ab", buffering=0) as file:
                    file.write(b"." if file.tell() else new_id().encode())
                    self._has_news = False
            before, self._version = self._version, self._read_version()
            if self._version == before:
                return False
            SAVES.look_again()  # or a server would take the journals to be as they were
            if before and self._version[:1] != before[:1]:  # deleted, and perhaps founded again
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

    def join(
        self, device: str, *names: str, is_own: bool = False, has_leave: bool = False
    ) -> tuple[Member, ...]:
        """Add new pupils to a device, and return all who are on it. `Entrance` decides who is new."""
        with self._running():
            self._check_newcomers(tidy := list(map(clean_name, names)), has_leave)
            self.check_room(device, len(tidy))
            self.change_roster(
                [
                    entry
                    for id, name in ((new_id(), name) for name in tidy)
                    for entry in (
                        roster.Joined(id, device, is_own),
                        Identified(name),
                        roster.CodeGiven(id, new_code()),
                    )
                ]
            )
            return self.roster.on(device)

    def ask_in(self, device: str, is_own: bool, pupils: tuple[str, ...] = (), new_name: str = "") -> None:
        """Asking again keeps her number. Somebody new who is never let in leaves no name behind."""
        with self._running():
            if new_name:
                self._check_newcomers([new_name], has_leave=False)
            self.check_room(device, 1)
            last = self.roster.asking.get(device)
            if not last or (last.is_own, last.pupils, self.name_in(last)) != (is_own, pupils, new_name):
                asked = roster.AskedIn(device, pupils, is_own, is_new=bool(new_name))
                if new_name:
                    self._names(asked.id).add(Identified(new_name))
                self.note(asked)
                self.sweep()

    def name_in(self, asked: roster.AskedIn) -> str:
        """Empty unless she asks as somebody new."""
        return "".join(each.name for each in self._names(asked.id).entries) if asked.is_new else ""

    def _check_newcomers(self, names: Sequence[str], has_leave: bool) -> None:
        if any(len(name) > LONGEST_NAME for name in names):
            raise Refusal(tr("That name is too long: the limit is {most} letters.", most=LONGEST_NAME))
        if not (self.roster.door_is_open or has_leave):
            raise Refusal(tr(DOOR_IS_CLOSED))
        if sum(each.has_joined for each in self.roster.pupils.values()) + len(names) > MOST_PUPILS:
            message = N_("The class is full: it has room for {most} names. Tell your teacher.")
            raise Refusal(tr(message, most=MOST_PUPILS))

    def sign_in(self, device: str, pupil: str, is_own: bool = False, shows_code: bool = False) -> None:
        """Put a pupil on a device, beside whoever is there. `Entrance` decides whether it is she."""
        with self._running():
            if device not in self.roster.devices_of(self.pupil(self.roster.leading_id(pupil)).id):
                self.check_room(device, 1)
            self.note(roster.SignedIn(pupil, device, is_own, shows_code))

    def check_room(self, device: str, more: int) -> None:
        if len(self.roster.on(device)) + more > MOST_ON_A_DEVICE:
            raise Refusal(tr("At most {most} can share a device.", most=MOST_ON_A_DEVICE))

    def note_code(self, pupil: str) -> None:
        self.note(roster.CodeNoted(pupil))

    def leave(self, device: str, pupil: str | None = None) -> None:
        """Take one pupil off a device, or everybody. They stay in the class, with their work."""
        with self._running():
            leaving = [each.id for each in self.roster.on(device) if pupil in (None, each.id)]
            self.note(*(roster.Left(id, device) for id in leaving))

    def end_sign_ins(self) -> None:
        """Sign out all who are not on their own devices."""
        self.note(roster.SignInsEnded())
        self.sweep()

    def end_old_sign_ins(self) -> None:
        """End the sign-ins and requests that have had their time. While there are none, it reads no file."""
        with self.lock:
            now, since = self.roster, (time.time() - SIGN_IN_HOURS * 3600) * 1000
            old = [each for each in now.sign_ins if each.at <= since and not each.is_own]
            ends: list[roster.RosterEntry] = [
                roster.Left(now.leading_id(each.pupil), each.device) for each in old
            ]
            ends += [roster.AskedIn(device, ()) for device, each in now.asking.items() if each.at <= since]
            if ends and self.refresh():  # another kernel may have signed her in afresh
                self.end_old_sign_ins()
            elif ends:
                with suppress(SaveError):  # they end all the same, and the journal tries again
                    self._add(self._roster_journal, *ends)

    def code_of(self, ids: Sequence[str]) -> str:
        """The code of the pupil with these ids. If she has none yet, she is given one."""
        self.give_codes(ids)
        return next(self.roster.codes[id] for id in ids if id in self.roster.codes)

    def give_codes(self, *pupils: Sequence[str]) -> None:
        """Give a code to each of these pupils who has none under any of her ids."""
        with self.lock, suppress(SaveError):  # a folder that can't be written to still opens
            if lacking := [ids[0] for ids in pupils if self.roster.codes.keys().isdisjoint(ids)]:
                self.change_roster([roster.CodeGiven(id, new_code()) for id in lacking])

    # What the teacher does to the roster

    def set_door(self, is_open: bool) -> None:
        self.note(roster.DoorSet(is_open))

    def note(self, *entries: roster.RosterEntry) -> None:
        """Add to the roster of a class that is live."""
        with self._running():
            self._add(self._roster_journal, *entries)

    def change_roster(self, entries: Sequence[Entry], act: str = "") -> None:
        """Add entries that are undone together. A name follows its pupil's entry, and goes in her folder."""
        with self.lock:
            stamped = [
                replace(each, act=act) if isinstance(each, RosterChange | Identified) else each
                for each in entries
            ]
            for before, entry in pairwise(stamped):
                if isinstance(before, roster.PupilEntry) and isinstance(entry, Identified):
                    self._names(before.pupil).add(entry)
            self._add(self._roster_journal, *(each for each in stamped if not isinstance(each, Identified)))

    def erase_member(self, pupil: str) -> None:
        """Her folder and her place in the roster. `Markbook.delete_pupil` deletes all that is hers."""
        self.change_roster([roster.Erased(pupil)])
        self.sweep()

    def forget_names(self, pupil: str, name: str) -> None:
        """Rename for good: the earlier names are gone from the disk."""
        with self.lock:
            self._names(pupil).rewrite(lambda entry: replace(entry, name=name))
            self.change_roster([roster.Renamed(pupil)])

    def delete(self) -> None:
        """For good: every name, all the work and both links."""
        with self.lock:
            if self.folder:
                delete(self.store.path())
            self._open_journals()
            self._fold()
            self.sweep()

    def sweep(self) -> None:
        """Erase the stores of those who are deleted. A kernel may have added to one before it heard."""
        with self.lock:
            self.refresh()
            if not self.folder:
                return
            home = self.store.path()
            deleted = [home.with_name(self._person(id)) for id in self.roster.unwanted]
            delete(*(deleted if home.exists() else self.folders()))

    def folders(self, pupils: Iterable[str] | None = None) -> list[Path]:
        """Where the class and these pupils are kept. By default, all pupils."""
        if not self.folder:
            return []
        home = self.store.path()
        if pupils is None:
            return [home, *home.parent.glob(self._person("*"))]
        return [home, *(home.parent / self._person(id) for id in pupils)]

    # What the teacher does to the pacing

    def offer(self, lesson: str, file: Path, trust: bool = False) -> None:
        """Make an own lesson one that can be opened."""
        self._pace(pacing.Offered(lesson, OwnLesson(self.own_lessons.name_of(file), trust)))

    def set_open(self, lesson: str, is_open: bool = True) -> None:
        self._pace(pacing.LessonSet(lesson, is_open))

    def set_paused(self, is_paused: bool = True) -> None:
        self._pace(pacing.PauseSet(is_paused))

    def set_language(self, tag: str) -> None:
        self._pace(pacing.LanguageSet(tag))

    def hold(self, lesson: str, first: int, last: int) -> None:
        """Open a lesson, and keep everybody on these pages of it. They count from 0."""
        if not 0 <= first <= last:
            raise Refusal(tr("The first page can't come after the last."))
        self._pace(pacing.LessonSet(lesson, True), pacing.HoldSet(Hold(lesson, first, last)))

    def release(self) -> None:
        self._pace(pacing.HoldSet(None))

    def set_revealed(self, lesson: str, step: str, is_revealed: bool = True) -> None:
        self._pace(pacing.RevealSet(lesson, step, is_revealed))

    def project(self, view: str = "", *ids: str) -> None:
        self._pace(pacing.ProjectorSet(Projection(view, ids)))

    def put_to_class(self, view: str, *ids: str) -> None:
        """Project something for the pupils to answer, which they couldn't while paused."""
        self.project(view, *ids)
        if self.pacing.is_paused:
            self.set_paused(False)

    def add_to(self, journal: Journal[Any], *entries: Entry) -> None:
        """Add to another of the class's journals, and tell all its pages."""
        with self.lock:
            self._add(journal, *entries)

    def plan(self, lesson: str) -> LessonPlan:
        """As its file is now, or last could be read. A refusal may quote it, so is for the teacher only."""
        if own := self.pacing.own_lessons.get(lesson):
            return self.own_lessons.plan(lesson, own.file, own.trust)
        if lesson.isdecimal():
            return course.plan(int(lesson))
        if not (taught := self.own_lessons.taught.get(lesson)):
            raise Refusal(tr("This class has no lesson called {lesson}.", lesson=lesson))
        return self.own_lessons.plan(lesson, taught.file, False)

    # Pupils and their work

    def pupil(self, id: str) -> Member:
        if id not in self.roster.pupils:
            raise Refusal(tr("That pupil is no longer in the class."))
        return self.roster.pupils[id]

    def seated_on(self, device: str) -> list[str]:
        """The id that each pupil on a device sat down with. She adds to that folder, even once merged."""
        seats = self.roster.seats.get(device, ())
        return list({self.roster.leading_id(each.pupil): each.pupil for each in seats}.values())

    def store_on(self, device: str) -> Store:
        """The store of whoever is on a device."""
        return self.store_of(*seated) if (seated := self.seated_on(device)) else Store(None)

    def store_of(self, pupil: str, *partners: str) -> Store:
        """All her work. Whatever is added to its lessons and practice is added to the partners' too."""
        merged = tuple(id for id in self.pupil(self.roster.leading_id(pupil)).ids if id != pupil)
        people = map(self._person, merged), map(self._person, partners)
        return current_scope().own(  # two tabs must not share a game that is being played
            (self.store, pupil, merged, partners),
            lambda: PupilStore(self.folder, self._person(pupil), *people),
        )

    def work(self, pupil: str, lesson: str) -> Work:
        """All her live work in a lesson, with that of whoever was merged into her."""
        works = [self.own_work(id, lesson) for id in self.pupil(pupil).ids]
        return Work.merged(works) if works[1:] else works[0]

    def own_work(self, account: str, lesson: str) -> Work:
        """What is in one folder. It is the same object until something is added."""
        journal = self.folder_of(account).journal(LESSON_TOPIC + lesson, LessonEntry, ONLY_WORK)
        work = self._works.get(journal)
        if work is None or len(work.entries) != len(journal.entries):
            work = self._works[journal] = Work(lesson, tuple(journal.entries))
        return work

    def online(self) -> set[str]:
        """The devices that are connected to this process."""
        return _ONLINE.setdefault(self.store.path(), set())

    def set_online(self, device: str, is_online: bool) -> None:
        if is_online != (device in self.online()):
            self.online().symmetric_difference_update([device])
            SAVES.announce(self.store.path("online", "devices"))  # to the pages that follow the class

    def _person(self, pupil: str) -> str:
        return f"{self.store.person}-{pupil}"

    def folder_of(self, account: str) -> Store:
        """What is kept under one id alone. It goes when that pupil is deleted."""
        return self.store.shared(account, lambda: Store(self.folder, self._person(account)))

    def _names(self, pupil: str) -> Journal[Identified]:
        return self.folder_of(pupil).journal(TOPIC, Identified, "name")

    def _open_journals(self) -> None:
        self.store = Store(self.folder, f"class-{self.id}")
        """For whatever belongs to the whole class. Keep pupils' ids in it, and never their names."""
        self._roster_journal = self.store.journal(TOPIC, roster.RosterEntry, "roster")
        self._pacing_journal = self.store.journal(TOPIC, pacing.PacingEntry, "pacing")
        self.own_lessons = OwnLessons(self.store)
        self._works: dict[Journal[Any], Work] = {}
        self._identities: dict[str, Journal[Identified]] = {}
        self._folded: set[str] | None = None

    def _fold(self) -> None:
        self._roster_journal.refresh()
        self._pacing_journal.refresh()
        entries = self._roster_journal.entries
        if self._folded is None or len(entries) != len(self._folded):
            for each in entries:  # a name is read only when the roster says that it has changed
                if isinstance(each, _NAMING) and each.id not in (self._folded or ()):
                    self._identities[each.pupil] = self._names(each.pupil)
            self._folded = {each.id for each in entries}
            self.roster = Roster.of(entries, lambda id: self._identities[id].entries)
        self.pacing = Pacing.of(self._pacing_journal.entries)
        self.name = self.roster.class_name or self.name
        self.changes += 1

    @contextmanager
    def _running(self) -> Iterator[None]:
        with self.lock:
            self.refresh()
            if not self.exists:
                raise Refusal(
                    tr("There is no live class called {name} here. It may have been deleted.", name=self.name)
                )
            yield

    def _pace(self, *entries: pacing.PacingEntry) -> None:
        with self._running():
            self._add(self._pacing_journal, *entries)

    def _add(self, journal: Journal[Any], *entries: Entry) -> None:
        journal.add(*entries)
        self._has_news = bool(self.folder)
        if not self.refresh():
            self._fold()
        if self.folder and journal.trouble:
            raise SaveError(journal.trouble)

    @property
    def _counter(self) -> Path:
        """A file that grows with each change, so that nobody has to look through the journals for one."""
        return Store(self.folder, f"class-{self.id}").path("bell")

    def _read_version(self) -> tuple[bytes, int] | tuple[()]:
        """Which counter it is, since a class can be deleted and begun again, and how far it has got."""
        if not self.folder:
            return ()
        try:
            with self._counter.open("rb", buffering=0) as file:
                return file.read(len(self.id)), file.seek(0, os.SEEK_END)
        except OSError:
            return ()


def class_names(folder: Folder) -> list[str]:
    """The names of the live classes in a folder."""
    homes = Store(folder).path().parent.glob(f"class-{'[0-9a-f]' * 12}")
    rosters = (
        Store(folder, home.name).journal(TOPIC, roster.RosterEntry, "roster") for home in sorted(homes)
    )
    return [entry.name for each in rosters for entry in each.entries if isinstance(entry, roster.Founded)]


def clean_name(typed: str) -> str:
    """A typed name, without what can't be seen, which could hide a namesake or turn a line round."""
    joiners = "\u200c\u200d"  # some scripts and emoji need these
    unseen = {c for c in typed if unicodedata.category(c) in ("Cc", "Cf", "Cs") and not c.isspace()}
    kept = (c for c in typed if c in joiners or c not in unseen)
    name = " ".join(unicodedata.normalize("NFC", "".join(kept)).split())
    if not name.strip(joiners + " "):
        raise Refusal(tr("Type your name or your code."))
    return name
