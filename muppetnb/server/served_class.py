"""A class as a server holds it: one markbook, which all of its pages share, and the keys to its links."""

from contextlib import suppress
from functools import cached_property

import msgspec

from muppetnb.classes import LiveClass
from muppetnb.classes.directory import KnownClass
from muppetnb.classes.lessons import release_if_stale
from muppetnb.classes.task_book import TaskBook
from muppetnb.errors import SaveError
from muppetnb.reports.classes import of_class
from muppetnb.reports.markbook import Markbook
from muppetnb.server.links import KEYS_FILE, ClassKeys
from muppetnb.storage import Store
from muppetnb.storage.saves import SAVES
from muppetnb.work.names import class_id


class ServedClass:
    def __init__(self, known: KnownClass) -> None:
        self.known, self._store = known, known.store()
        self._own_store = Store(self._store.folder, f"class-{class_id(known.name)}")

    @cached_property
    def book(self) -> Markbook:
        SAVES.look(self._store.path().parent)
        return of_class(self._store, self.known.name)

    @property
    def live(self) -> LiveClass:
        return self.book.school_class

    @property
    def keys(self) -> ClassKeys | None:
        """Read afresh, since another process may renew them, or delete the class and them with it."""
        with suppress(SaveError):
            return ClassKeys.kept_in(file) if (file := self._own_store.path(KEYS_FILE)).exists() else None
        return None

    def keys_or_new(self, renewed: bool = False) -> ClassKeys:
        return (ClassKeys.renewed if renewed else ClassKeys.kept_in)(self._own_store.path(KEYS_FILE))

    def keep(self, keys: ClassKeys, port: int) -> None:
        msgspec.structs.replace(keys, port=port).keep_in(self._own_store.path(KEYS_FILE))

    def ready(self) -> LiveClass:
        """The class, up to date for a new page."""
        self.catch_up()
        release_if_stale(self.live)
        return self.live

    def have_pages_look(self) -> None:
        """For a change that is in no journal, such as who is connected."""
        if "book" in vars(self):
            SAVES.tell(f"{self._own_store.person}/server")

    def catch_up(self) -> None:
        """Take in what a notebook has added. Until a page has wanted the class, there is nothing to do."""
        if "book" in vars(self):
            SAVES.look(self._store.path().parent)
            self.book.refresh()
            TaskBook.of(self.live).tick()  # a test's time runs even while no pupil's page is open
