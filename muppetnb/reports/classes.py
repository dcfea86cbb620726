"""Finding a class's markbook: in this folder, or wherever the teacher's directory says that it is."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path, PurePath

from muppetnb.classes import released
from muppetnb.classes.changes import KINDS, TOPIC
from muppetnb.classes.directory import ClassDirectory, KnownClass
from muppetnb.classes.live_class import class_names
from muppetnb.classes.results.counts import read_name
from muppetnb.course import LessonFile, find_plan
from muppetnb.errors import Refusal
from muppetnb.language import N_, tr
from muppetnb.reports.markbook import Markbook
from muppetnb.storage import Store, stable_id
from muppetnb.storage.place import Folder
from muppetnb.storage.store import OWNER
from muppetnb.work.names import class_id

FIRST_CLASS = N_("My class")
USUAL_FOLDERS = "muppetnb-notebooks", "muppetnb-teacher"
"""Those that the commands make, in the folder where they are run."""


def markbook(
    name: str | None = None,
    lessons: Iterable[LessonFile] | LessonFile = (),
    *,
    trust: bool = False,
    folder: str | os.PathLike[str] | None = None,
) -> Markbook:
    """A class's markbook, from any folder. A new one is kept here. With no name: the one last open here.

    With `folder`, it is the one that is kept there, or a new one there.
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
    if folder is None:
        book = last_used(store) if name is None else found_or_new(store, name)
    elif os.path.isdir(path := Path(folder).expanduser()):
        _remember(there := _store_in(store, path.resolve()))
        book = last_used(there) if name is None else _begun(there, name)
    else:
        raise Refusal(f"There is no folder {folder}.")
    for plan in plans:
        book.learn(plan)
    return book


def found_or_new(store: Store, name: str) -> Markbook:
    """The class of this name in the store's folder, or else in another. Failing both, a new one here."""
    if (directory := _directory(store)) and store.folder:
        _remember(store)
        if known := directory.find(name, [store.folder.path]):
            return _of_known(store, known)
    return _begun(store, name)


def of_class(store: Store, name: str) -> Markbook:
    """The folder's own markbook of this name, whatever its capitals and spaces."""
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


def all_markbooks(store: Store) -> list[Markbook]:
    """The folder's, and then those of the teacher's other classes, each with the latest first."""
    _remember(store)
    known = directory.classes() if (directory := _directory(store)) else []
    others = [_of_known(store, each) for each in known if each.is_there]
    others.sort(key=lambda book: -max(book.journal.last_changed, book.school_class.pacing.changed_at))
    return list(dict.fromkeys([*markbooks(store), *others]))


def last_used(store: Store, anywhere: bool = False) -> Markbook:
    """With `anywhere`, a folder that has had no class open gives the latest of any folder."""
    books, stem = all_markbooks(store), PurePath(store.notebook).stem.strip()
    here = [book for book in books if book.store is store]
    last = [book for book in books if key_of(book, store) == store.last_open(TOPIC)]
    named = [book for book in here if stem and book.journal.id == class_id(stem)]
    return next(iter([*last, *named, *(books if anywhere else here)]), None) or _begun(store, tr(FIRST_CLASS))


def key_of(book: Markbook, store: Store) -> str:
    """Its id if it is in this store. Two classes of one name in two folders have different keys."""
    return book.journal.id if book.store is store else stable_id(book.journal.id, str(book.school_class.path))


def remember_classes(directory: ClassDirectory, folder: Path) -> list[KnownClass]:
    """Put on her list the classes in a folder, and in the commands' usual folders inside it."""
    folders = [each for each in (folder, *(folder / name for name in USUAL_FOLDERS)) if os.path.isdir(each)]
    for each in folders:
        for name in released.tally_files(store := Store(Folder(each))):
            of_class(store, name)
    return [known for each in folders for known in directory.remember(each)]


def _directory(store: Store) -> ClassDirectory | None:
    """There is none for a server's visitor, where nothing is kept, or in a browser, which has one folder."""
    if not store.folder or store.person != OWNER or sys.platform == "emscripten":
        return None
    return store.shared(ClassDirectory, ClassDirectory)


def _remember(store: Store) -> None:
    if (directory := _directory(store)) and store.folder:
        markbooks(store)  # which takes in the first release's tallies
        directory.remember(store.folder.path)


def _begun(store: Store, name: str) -> Markbook:
    """The folder's markbook of this name, which goes into the directory once it has something in it."""
    book = of_class(store, name)

    def remember(_: object) -> None:
        if book.journal.entries:
            book.unobserve(remember, "changes")
            _remember(store)

    book.observe(remember, "changes")
    return book


def _of_known(store: Store, known: KnownClass) -> Markbook:
    return of_class(_store_in(store, known.reachable_path()), known.name)


def _store_in(store: Store, folder: Path) -> Store:
    is_here = store.folder and store.folder.path.resolve() == folder
    return store if is_here else store.shared(folder, lambda: Store(Folder(folder)))


def _book(store: Store, id: str, name: str) -> Markbook:
    """A kernel has one object for each class, so that a change from code shows at once in its widgets."""
    return store.shared((TOPIC, id), lambda: Markbook(store, id, name))
