"""News of what has been saved, so that a server's pages need not look at the disk for it.

A journal is named here by its place, "PERSON/TOPIC/JOURNAL". A server hears of its own writes directly.
For those of other processes, it keeps a file in each store's folder, to which every writer adds a byte.
"""

import os
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

COUNTER = ".saves"

Where = str | tuple[str, ...]
"""How the places of some journals begin."""


def place_of(journal_folder: Path) -> str:
    return "/".join(journal_folder.parts[-3:])


def stores_of(journal_folder: Path) -> Path:
    return journal_folder.parent.parent.parent


class SaveNews:
    """Journals in a folder that `look` has not been given read the disk whenever they are asked to."""

    def __init__(self) -> None:
        self._sizes: dict[Path, int] = {}
        self._writes: Counter[str] = Counter()
        self._outside_writes = 0
        self._listeners: dict[Callable[[], object], Where] = {}

    @property
    def is_watching(self) -> bool:
        return bool(self._sizes)

    def version(self, stores: Path | None, place: str) -> tuple[int, int] | None:
        """It changes whenever that journal may have. None if its folder of stores is not watched."""
        return (self._outside_writes, self._writes[place]) if stores in self._sizes else None

    def listen(self, where: Where, callback: Callable[[], object]) -> Callable[[], object]:
        """Returns what stops it."""
        self._listeners[callback] = where
        return lambda: self._listeners.pop(callback)

    def announce(self, journal_folder: Path) -> None:
        """Tell this process, and any that watches the store, that a journal has been written to."""
        stores = stores_of(journal_folder)
        with suppress(OSError), open(os.open(stores / COUNTER, os.O_WRONLY | os.O_APPEND), "wb", 0) as file:
            file.write(b".")
            if stores in self._sizes:
                self._sizes[stores] += 1
        if self._sizes:
            self.tell(place_of(journal_folder))

    def tell(self, place: str) -> None:
        """Tell only this process. The place need not be a journal's."""
        self._writes[place] += 1
        for callback in [each for each, where in self._listeners.items() if place.startswith(where)]:
            callback()

    def look(self, stores: Path) -> None:
        """Watch a folder of stores for other processes' writes. Call this often: it asks for one size."""
        counter, size = stores / COUNTER, -1
        with suppress(OSError):
            if stores not in self._sizes or not counter.exists():
                counter.write_bytes(b"")
            size = counter.stat().st_size
        before, self._sizes[stores] = self._sizes.get(stores), size
        if size != before:
            self.announce_all()

    def look_again(self) -> None:
        for stores in list(self._sizes):
            self.look(stores)

    def announce_all(self) -> None:
        """Any journal may have changed, as when files have been copied in."""
        self._outside_writes += 1
        for callback in list(self._listeners):
            callback()


SAVES = SaveNews()
