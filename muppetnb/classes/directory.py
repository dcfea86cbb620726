"""Where a teacher's classes are kept, so that each is found from any folder.

A class stays in the folder that it began in. The directory itself is in her user data folder, with the
classes that she makes on the page of all her classes, and the lessons that she uploads there.
"""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from muppetnb.classes.changes import KINDS, TOPIC, Titled
from muppetnb.classes.live_class import TOPIC as LIVE
from muppetnb.classes.live_class import LiveClass, class_names
from muppetnb.classes.roster import Founded, RosterEntry
from muppetnb.errors import Refusal, SaveError
from muppetnb.language import tr
from muppetnb.storage import Entry, Journal, Store, stable_id
from muppetnb.storage.place import Folder
from muppetnb.storage.store import HIDDEN
from muppetnb.work.names import class_id

HOME_VARIABLE = "MUPPETNB_HOME"
_JOURNAL = "directory"


class KnownClass(msgspec.Struct, frozen=True):
    name: str
    folder: str
    origin: str
    """The id of its first entry. A copy or a backup has the same, and another class of its name doesn't."""

    @property
    def key(self) -> str:
        """Unlike the class's id, it tells apart two of one name."""
        return stable_id(class_id(self.name), self.folder)

    @property
    def path(self) -> Path:
        return Path(self.folder)

    @property
    def is_there(self) -> bool:
        """False while its folder is moved or unplugged."""
        return os.path.isdir(self.path / HIDDEN)

    def reachable_path(self) -> Path:
        if not self.is_there:
            raise Refusal(
                tr(
                    "{name} is kept in {folder}, which can't be found. Plug its drive in. If it has moved, "
                    "or you want a new one, name the folder. {advice}",
                    name=self.name,
                    folder=self.folder,
                    advice=_naming_the_folder(self.name),
                )
            )
        return self.path

    def store(self) -> Store:
        return Store(Folder(self.reachable_path()))

    def live(self) -> LiveClass:
        return LiveClass(self.store().folder, self.name)


class Remembered(Entry, frozen=True):
    known: KnownClass


class Forgotten(Entry, frozen=True):
    key: str


class NetworkSet(Entry, frozen=True):
    is_let_in: bool


class BackedUp(Entry, frozen=True):
    pass


class ClassDirectory:
    """Nothing is written until something changes. Other processes' changes are seen."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = (path or _user_folder()).expanduser().resolve()

    @property
    def changes(self) -> int:
        """It goes up whenever a class is remembered or forgotten."""
        return len(list((self.path / _JOURNAL).glob("*.jsonl")))  # each change has a file of its own

    def classes(self) -> list[KnownClass]:
        """By name. One whose folder is missing is among them, unless it has been found in another."""
        remembered = self._remembered().values()
        found = [now for each in remembered if each.is_there and (now := class_in(each.path, each.name))]
        origins = {each.origin for each in found}
        missing = [each for each in remembered if not each.is_there and each.origin not in origins]
        return sorted([*found, *missing], key=_in_order)

    def get(self, key: str) -> KnownClass | None:
        known = self._remembered().get(key)
        return class_in(known.path, known.name) if known and known.is_there else known

    def named(self, name: str) -> list[KnownClass]:
        return [each for each in self.classes() if class_id(each.name) == class_id(name)]

    def find(self, name: str, nearby: Iterable[Path] = ()) -> KnownClass | None:
        """The class of this name in a folder `nearby`, or else her only one. None if she has none."""
        if near := next(filter(None, (class_in(folder, name) for folder in nearby)), None):
            return near
        found = self.named(name)
        if found[1:]:
            folders = "".join(f"\n  {each.folder}" for each in found)
            fault = tr("More than one class is called {name}:", name=name)
            raise Refusal(f"{fault}{folders}\n{_naming_the_folder(name)}")
        return found[0] if found else None

    def remember(self, folder: Path) -> list[KnownClass]:
        """Note every class in a folder, and return them. They open even if that can't be saved."""
        found, known = classes_in(folder), self._remembered()
        if new := [Remembered(each) for each in found if known.get(each.key) != each]:
            with suppress(SaveError):
                self._add(*new)
        return found

    def forget(self, key: str) -> None:
        """Take a class off the list. Its folder is not touched."""
        self._add(Forgotten(key))

    def made_folder(self, *names: str) -> Path:
        """Her own folder, or one inside it."""
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            (folder := self.path.joinpath(*names)).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            advice = tr("Set {variable} to a folder that you can write to.", variable=HOME_VARIABLE)
            fault = tr("{folder} can't be made: {cause}.", folder=error.filename, cause=error.strerror)
            raise SaveError(f"{fault} {advice}") from None
        return folder

    def make(self, name: str) -> KnownClass:
        """A new class, in her own folder."""
        if taken := self.named(name):
            raise Refusal(tr("You already have a class called {name}.", name=taken[0].name))
        LiveClass(Folder(self.made_folder()), name).found()
        self.remember(self.path)
        return self.named(name)[0]

    @property
    def lets_network_in(self) -> bool:
        choices = [each.is_let_in for each in self._entries() if isinstance(each, NetworkSet)]
        return choices[-1] if choices else False

    def set_network(self, is_let_in: bool) -> None:
        self._add(NetworkSet(is_let_in))

    @property
    def backed_up_at(self) -> int:
        """Milliseconds since 1970, or 0 if never."""
        return max((each.at for each in self._entries() if isinstance(each, BackedUp)), default=0)

    def note_backup(self) -> None:
        with suppress(SaveError):  # on a full disk, the backup is what matters
            self._add(BackedUp())

    def _journal(self) -> Journal[Entry]:
        """Read afresh, since a server hears only of what is written to its classes' stores."""
        kinds = Remembered | Forgotten | NetworkSet | BackedUp
        return Journal(_JOURNAL, kinds, lambda: self.path / _JOURNAL)

    def _entries(self) -> list[Entry]:
        return self._journal().entries

    def _remembered(self) -> dict[str, KnownClass]:
        known = {}
        for entry in self._entries():
            if isinstance(entry, Remembered):
                known[entry.known.key] = entry.known
            elif isinstance(entry, Forgotten):
                known.pop(entry.key, None)
        return known

    def _add(self, *entries: Entry) -> None:
        self.made_folder()
        (journal := self._journal()).add(*entries)
        if journal.trouble:
            raise SaveError(journal.trouble)


def class_in(folder: Path, name: str) -> KnownClass | None:
    """The live class or markbook of this name in a folder."""
    with suppress(OSError):
        place, id = Folder(folder), class_id(name)
        roster = Store(place, f"class-{id}").journal(LIVE, RosterEntry, "roster")
        entries = [*roster.entries, *Store(place).journal(TOPIC, KINDS, id).entries]
        if namings := [each for each in entries if isinstance(each, Founded | Titled)]:
            first = min(namings, key=lambda each: (each.at, each.id))
            return KnownClass(first.name, str(folder.resolve()), first.id)
    return None


def classes_in(folder: Path) -> list[KnownClass]:
    if not os.path.isdir(folder / HIDDEN):
        return []
    books = Store(Folder(folder)).journals(TOPIC, KINDS)
    titles = [entry.name for book in books for entry in book.entries if isinstance(entry, Titled)]
    found = (class_in(folder, name) for name in {*titles, *class_names(Folder(folder))})
    return sorted(set(filter(None, found)), key=_in_order)


def _naming_the_folder(name: str) -> str:
    return tr(
        'Use `muppetnb class "{name}" FOLDER`, or in a notebook mnb.markbook("{name}", folder="FOLDER").',
        name=name,
    )


def _in_order(known: KnownClass) -> tuple[str, str]:
    """9C comes before 10A."""
    return re.sub(r"\d+", lambda number: number[0].zfill(6), known.name.casefold()), known.folder


def _user_folder() -> Path:
    import platformdirs  # which JupyterLite lacks, and never asks for

    return Path(os.environ.get(HOME_VARIABLE) or platformdirs.user_data_dir("muppetnb", appauthor=False))
