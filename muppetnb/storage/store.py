"""One person's work in one folder: `.muppetnb/store-1/PERSON/TOPIC/JOURNAL/`."""

import re
from collections.abc import Callable, Hashable, Iterator
from functools import cached_property, partial
from pathlib import Path
from typing import Any, TypeVar, cast

from muppetnb.scope import PerPage
from muppetnb.storage.journal import Entry, Journal, new_id
from muppetnb.storage.place import Folder, notebook_name, working_folder

HIDDEN = ".muppetnb"
FORMAT = 1
OWNER = "own"
"""Whoever has the folder, as against the visitors to a server."""

T = TypeVar("T")

_here: PerPage["Store"] = PerPage()


class Opened(Entry, frozen=True):
    notebook: str
    topic: str
    journal: str


class Store:
    """A topic, such as "lesson-2" or "fraggle-rock", has any number of journals."""

    def __init__(self, folder: Folder | None, person: str = OWNER, notebook: str = "") -> None:
        """With no folder, journals last only as long as this store."""
        self.folder, self.person, self.notebook = folder, _plain(person), notebook
        self._open: dict[tuple[str, str], Journal[Any]] = {}
        self._shared: dict[Hashable, object] = {}

    @classmethod
    def here(cls) -> "Store":
        """This page's store. It is found once, so that a later `%cd` or rename can't lose the work."""
        if (store := _here.get()) is None:
            _here.set(store := cls(working_folder(), notebook=notebook_name()))
        return store

    @staticmethod
    def use(store: "Store | None") -> None:
        """Make this the page's store, as a server does for a visitor. With None, it is found afresh."""
        _here.set(store)

    def journal(self, topic: str, kinds: Any, id: str | None = None) -> Journal[Any]:
        """The journal with this id, or a new one. Nothing is on disk until it has an entry."""
        key = _plain(topic), _plain(id or new_id())
        if key in self._open:
            self._open[key].refresh()
        else:
            self._open[key] = Journal(key[1], kinds, partial(self.path, *key) if self.folder else None)
        return self._open[key]

    def journals(self, topic: str, kinds: Any) -> list[Journal[Any]]:
        """All that have an entry, the latest first."""
        ids = {id for of, id in self._open if of == topic}
        if self.folder:
            ids |= {path.name for path in self.path(_plain(topic)).glob("*/") if _is_plain(path.name)}
        found = [self.journal(topic, kinds, id) for id in sorted(ids)]
        return sorted((each for each in found if each.entries), key=lambda each: -each.last_changed)

    def save(self) -> str:
        """Write now whatever its journals could not write before. Returns the trouble, if any is left."""
        failed = [journal for journal in list(self._open.values()) if self.folder and journal.trouble]
        return max((journal.save() for journal in failed), default="")

    def followed(self, topic: str = "") -> tuple[str, ...]:
        """For `Panel.follow_saves`: where its journals are, of the topics that begin so."""
        return (f"{self.person}/{topic}",)

    def last_open(self, topic: str, anywhere: bool = False) -> str | None:
        """The id of the journal that this notebook last had open, or that any notebook last changed to."""
        self._openings.refresh()
        notes = (note for note in reversed(self._openings.entries) if note.topic == topic)
        return next((note.journal for note in notes if anywhere or note.notebook == self.notebook), None)

    def note_open(self, topic: str, id: str) -> None:
        if self.last_open(topic) != id:
            self._openings.add(Opened(self.notebook, topic, id))

    def shared(self, key: Hashable, make: Callable[[], T]) -> T:
        """The one object for this key, made when it is first asked for. It lasts as long as the store."""
        if key not in self._shared:
            self._shared[key] = make()
        return cast(T, self._shared[key])

    def released_files(self, pattern: str) -> Iterator[Path]:
        """What release 0.1 kept in `.muppetnb/NOTEBOOK.ipynb/`. Read these, and leave them as they are."""
        if self.folder and self.person == OWNER:
            yield from sorted((self.folder.path / HIDDEN).glob(f"*.ipynb/{pattern}"))

    def path(self, *names: str) -> Path:
        """Where a store that has a folder keeps something."""
        assert self.folder
        return self.folder.path.joinpath(HIDDEN, f"store-{FORMAT}", self.person, *names)

    @cached_property
    def _openings(self) -> Journal[Opened]:
        return self.journal("opened", Opened, "notebooks")


def _is_plain(name: str) -> bool:
    return bool(re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,79}", name))


def _plain(name: str) -> str:
    """Names become folders, so none may lead elsewhere, or differ from another only in its capitals."""
    if not _is_plain(name):
        raise ValueError(f"{name!r} can't name a folder of the store.")
    return name
