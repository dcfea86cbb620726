"""The classes that a folder has markbooks for."""

import os
from collections.abc import Iterable
from pathlib import PurePath

from muppetnb.classes import released
from muppetnb.classes.changes import KINDS, TOPIC
from muppetnb.classes.live_class import class_names
from muppetnb.classes.results.counts import read_name
from muppetnb.course import LessonFile, find_plan
from muppetnb.reports.markbook import Markbook
from muppetnb.storage import Store
from muppetnb.storage.store import OWNER
from muppetnb.work.names import class_id

FIRST_CLASS = "My class"


def markbook(
    name: str | None = None, lessons: Iterable[LessonFile] | LessonFile = (), *, trust: bool = False
) -> Markbook:
    """A class's markbook, kept in this folder. With no name: the one that was last open here.

    It remembers `lessons`, the files of your own. With `trust`, the Python files beside them are run.

    >>> book = markbook("8B")
    >>> book.add("Ann,8,20\\nBo,11,25", lesson=2)
    Added 2 groups.
    >>> tuple(book.pooled(2))
    (19, 45)
    """
    store = Store.here()
    files = [lessons] if isinstance(lessons, str | os.PathLike) else lessons
    plans = [find_plan(file, trust) for file in files]
    book = last_used(store) if name is None else of_class(store, name)
    for plan in plans:
        book.learn(plan)
    return book


def of_class(store: Store, name: str) -> Markbook:
    """The markbook of this name, whatever its capitals and spaces."""
    earlier = {class_id(each): (each, files) for each, files in released.tally_files(store).items()}
    known_as, files = earlier.get(class_id(name), (None, []))
    book = _book(store, class_id(name), known_as or read_name(name))
    book.take_in_released(files)
    return book


def markbooks(store: Store) -> list[Markbook]:
    """Every markbook in the folder, the one that changed last first."""
    for name in released.tally_files(store):
        of_class(store, name)
    books = [_book(store, each.id, "") for each in store.journals(TOPIC, KINDS)]
    live = class_names(store.folder) if store.folder and store.person == OWNER else []
    return list(dict.fromkeys([*books, *(_book(store, class_id(name), name) for name in live)]))


def last_used(store: Store) -> Markbook:
    books = markbooks(store)
    stem = PurePath(store.notebook).stem.strip()
    for id in (store.last_open(TOPIC), stem and class_id(stem)):
        if book := next((book for book in books if book.journal.id == id), None):
            return book
    return books[0] if books else of_class(store, FIRST_CLASS)


def _book(store: Store, id: str, name: str) -> Markbook:
    """A kernel has one object for each class, so that a change from code shows at once in its widgets."""
    return store.shared((TOPIC, id), lambda: Markbook(store, id, name))
