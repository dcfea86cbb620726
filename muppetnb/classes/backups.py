"""One file with all of a teacher's classes and lessons. It is gzipped JSON, with each journal's lines.

Journals are only added to, so restoring adds the lines that are missing, and newer work stays.
A backup may come from anybody, so restoring one brings back lessons' Python files but never trust in them.
"""

import gzip
import io
import json
import os
import re
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from muppetnb.classes.changes import KINDS, TOPIC, Change, Contents, Listed, Marked, Placed
from muppetnb.classes.directory import ClassDirectory, KnownClass, class_in
from muppetnb.classes.library import LessonLibrary
from muppetnb.classes.live_class import LiveClass
from muppetnb.classes.sittings import SittingBegun
from muppetnb.classes.task_book import TaskBook
from muppetnb.classes.tasks import ClockRead
from muppetnb.errors import Refusal, SaveError
from muppetnb.language import N_, tr
from muppetnb.lessons.file.drafts import draft_of
from muppetnb.lessons.file.folder import MAX_FILE_BYTES, lesson_text, picture_bytes, translations_of
from muppetnb.lessons.file.translation import LanguageCode
from muppetnb.lessons.pictures import picture_files_in, picture_name
from muppetnb.storage import Store, new_id
from muppetnb.storage.files import read_text, write_atomically
from muppetnb.storage.journal import Entry, Id, save_all
from muppetnb.storage.place import Folder
from muppetnb.storage.saves import SAVES
from muppetnb.storage.store import OWNER
from muppetnb.work.names import class_id

ENDING = ".mnbackup"
MAX_FILE = 200_000_000
MAX_UNPACKED = 1_000_000_000
FORMAT = 1

_NAME = "[a-z0-9][a-z0-9_-]{0,79}"
_JournalPath = Annotated[str, msgspec.Meta(pattern=rf"^{_NAME}/{_NAME}/{_NAME}\Z")]
_LessonId = Annotated[str, msgspec.Meta(pattern=rf"^{_NAME}\Z")]
_Line = Annotated[str, msgspec.Meta(pattern=r"^[^\r\n]+\Z")]
_TABLES_LOG, _PACING, _CLOCK, _SITTINGS = "tables-bell", "live/pacing", "live/clock", "tasks/sittings"


class SavedLesson(msgspec.Struct):
    text: str
    changed_at: Annotated[int, msgspec.Meta(ge=0, lt=10**10)]
    """Seconds since 1970."""
    pictures: dict[str, bytes] = {}
    draft: bytes = b""
    """What the editor holds back until it is finished."""
    translations: tuple[tuple[LanguageCode, bytes], ...] = ()
    python: bytes = b""

    def __post_init__(self) -> None:
        for name in self.pictures:
            picture_name(name)  # which refuses one that leads out of the folder


class SavedClass(msgspec.Struct):
    known: KnownClass
    journals: dict[_JournalPath, list[_Line]]
    """By "person/topic/journal"."""
    tables: list[Id]
    """In the order of their last use."""
    lessons: dict[_LessonId, SavedLesson] = {}
    """Those that it was given as files, from outside the library."""

    def __post_init__(self) -> None:
        id, lines = class_id(self.known.name), chain(*self.journals.values())
        if not all(_is_of(id, path) for path in self.journals) or self.known.origin not in map(_id_of, lines):
            raise ValueError("A class holds its first entry, and no journals but its own.")


class _Heading(msgspec.Struct):
    muppetnb: Literal["backup"]
    format: int


class Backup(_Heading):
    made_at: Annotated[int, msgspec.Meta(ge=0, lt=10**10)]
    classes: list[SavedClass]
    lessons: dict[_LessonId, SavedLesson]


def make_backup(directory: ClassDirectory) -> bytes:
    """Of the classes that are there. It holds no link, so it lets nobody in to the teacher's pages."""
    save_all()
    library = LessonLibrary(directory)
    try:
        classes = [_saved(each, library) for each in directory.classes() if each.is_there]
        lessons = {
            file.stem: SavedLesson(
                read_text(file, MAX_FILE_BYTES, SaveError),
                int(file.stat().st_mtime),
                library.pictures_of(file.stem),
                _bytes_of(draft_of(file)),
                translations_of(file),
                _bytes_of(file.with_suffix(".py")),
            )
            for file in library.files()
        }
    except OSError as error:
        message = N_("No backup was made. {file} can't be read: {cause}.")
        raise SaveError(tr(message, file=error.filename, cause=error.strerror)) from None
    content = msgspec.json.encode(Backup("backup", FORMAT, int(time.time()), classes, lessons))
    return gzip.compress(content, compresslevel=4)


def read_backup(name: str, content: bytes) -> Backup:
    """All of it is checked here, before anything is written."""
    try:
        with gzip.open(io.BytesIO(content)) as stream:
            unpacked = stream.read(MAX_UNPACKED)
        if msgspec.json.decode(unpacked, type=_Heading).format > FORMAT:
            raise Refusal(tr("{file} was made by a newer muppetnb. Upgrade, and then restore it.", file=name))
        return msgspec.json.decode(unpacked, type=Backup)
    except (OSError, EOFError, zlib.error, msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise Refusal(
            tr("{file} is damaged, or is not a muppetnb backup. Nothing was changed.", file=name)
        ) from None


def restore(directory: ClassDirectory, backup: Backup) -> list[str]:
    """Returns a sentence about each class, and about each lesson that differs."""
    told, library = [], LessonLibrary(directory)
    for id, lesson in backup.lessons.items():
        here = library.pictures_of(id)
        library.keep_pictures(id, {name: each for name, each in lesson.pictures.items() if name not in here})
        if (file := library.file_of(id)).exists() and file.read_bytes() == lesson.text.encode():
            _restore_beside(directory, file, lesson)
        elif file.exists() and file.stat().st_mtime >= lesson.changed_at:
            told.append(tr("Your lesson {lesson} is newer than the backup's, and stays as it is.", lesson=id))
        else:
            library.keep(id, lesson.text, lesson.pictures, lesson.translations)
            os.utime(file, (lesson.changed_at, lesson.changed_at))
            _restore_beside(directory, file, lesson)
            told.append(tr("Your lesson {lesson} was brought back.", lesson=id))
    return [*(_restore_class(directory, each) for each in backup.classes), *told]


def _restore_beside(directory: ClassDirectory, file: Path, lesson: SavedLesson) -> None:
    if lesson.draft and not draft_of(file).exists():
        write_atomically(draft_of(file), lesson.draft)
    if lesson.python and not (python := file.with_suffix(".py")).exists():
        for live in (each.live() for each in directory.classes() if each.is_there):
            for id, offered in live.pacing.own_lessons.items():
                if offered.trust and live.own_lessons.path_of(offered.file) == file.resolve():
                    live.offer(id, file)  # what she trusted there was another file
        write_atomically(python, lesson.python)


def _bytes_of(file: Path) -> bytes:
    return file.read_bytes() if file.is_file() else b""


def _saved(known: KnownClass, library: LessonLibrary) -> SavedClass:
    id, root = class_id(known.name), known.store().path().parent
    folders = [root / OWNER / TOPIC / id, *root.glob(f"class-{id}*/*/*/")]
    journals = {each.relative_to(root).as_posix(): list(_lines_in(each).values()) for each in folders}
    lessons = dict(_given_as_files(known.live(), library))
    return SavedClass(
        known, {path: each for path, each in journals.items() if each}, _tables(root, id), lessons
    )


def _given_as_files(live: LiveClass, library: LessonLibrary) -> Iterator[tuple[str, SavedLesson]]:
    own = live.own_lessons
    for id, known in (own.taught | live.pacing.own_lessons).items():
        if (file := own.path_of(known.file)) in library.files():
            continue
        python = _bytes_of(file.with_suffix(".py"))
        with suppress(Refusal):  # its results are saved all the same
            try:
                plan = live.plan(id)
            except Refusal:  # it may need Python that is not trusted yet
                text = lesson_text(file)
                pictures, translations = dict(_pictures_in(text, file)), translations_of(file)
            else:
                assert plan.source
                text, pictures, translations = plan.source.text, plan.picture_files, plan.source.translations
            yield id, SavedLesson(text, 0, pictures, translations=translations, python=python)


def _pictures_in(text: str, lesson: Path) -> Iterator[tuple[str, bytes]]:
    for written in picture_files_in(text):
        with suppress(Refusal):
            yield (name := picture_name(written)), picture_bytes(lesson, name)


def _find_lessons(live: LiveClass, saved: SavedClass, library: LessonLibrary) -> None:
    """Give the class a file for each of its lessons whose own is not on this computer."""
    own, offered = live.own_lessons, live.pacing.own_lessons
    for id, known in (own.taught | offered).items():
        file, lesson = library.file_of(id), saved.lessons.get(id)
        if own.path_of(known.file).exists() or not (lesson or file.exists()):
            continue
        if lesson:
            text = own.taught[id].text if id in own.taught else lesson.text  # which may be newer
            file = library.keep_apart(id, text, lesson.pictures, lesson.translations)
            if lesson.python:
                write_atomically(file.with_suffix(".py"), lesson.python)
        if id in offered:
            live.offer(id, file)
        own.note_move(id, file)
        with suppress(Refusal):  # it may need its Python
            own.plan(id, own.name_of(file), trust=False)


def _restore_class(directory: ClassDirectory, saved: SavedClass) -> str:
    name, id = saved.known.name, class_id(saved.known.name)
    same = [each for each in directory.named(name) if each.is_there and each.origin == saved.known.origin]
    if same:
        folder = max(same, key=lambda each: each.folder == saved.known.folder).path
    else:  # never in one folder with another class of its name, or the two would be mixed
        folder = directory.made_folder(*["restored", new_id()] if class_in(directory.path, name) else [])
    live, store = LiveClass(Folder(folder), name), Store(Folder(folder))
    root, deleted, is_changed = store.path().parent, _deleted_since(saved, store, live), False
    unfinished, reading = TaskBook.of(live).unfinished(), TaskBook.of(live).clock.reading
    try:
        # Shortest first, which puts the class's name before its pupils: a restore that fails can be repeated.
        for path in sorted(saved.journals, key=len):
            present = _lines_in(root / path).keys() | deleted
            missing = [line for line in saved.journals[path] if _id_of(line) not in present]
            if path == f"class-{id}/{_PACING}":
                missing = list(_without_trust(missing))
            if missing and path.split("/")[0].removeprefix(f"class-{id}-") not in live.roster.unwanted:
                (root / path).mkdir(parents=True, exist_ok=True)
                write_atomically(root / path / f"{new_id()}.jsonl", "\n".join([*missing, ""]))
                SAVES.announce(root / path)
                is_changed = True
        logged = set(_tables(root, id))
        if tables := [each for each in saved.tables if each not in logged]:
            with (root / f"class-{id}" / _TABLES_LOG).open("ab") as log:
                log.write("\n".join([*tables, ""]).encode())
    except OSError as error:
        values = {"name": name, "folder": folder, "cause": error.strerror}
        raise SaveError(tr("{name} can't be restored to {folder}: {cause}.", **values)) from None
    finally:
        directory.remember(folder)
    _find_lessons(LiveClass(Folder(folder), name), saved, LessonLibrary(directory))
    if not is_changed:
        return tr("{name} already has all that is in the backup.", name=name)
    live.change_roster([])  # which has the open copies of the class read their roster again
    live.sweep()
    if same:
        _join_clocks(TaskBook.of(LiveClass(Folder(folder), name)), saved, unfinished, reading)
        return tr("{name} has got back what it lacked, and keeps all that is newer.", name=name)
    if directory.named(name)[1:]:
        return tr(
            "{name} was brought back. You have another class of that name, and the two are kept apart.",
            name=name,
        )
    return tr("{name} was brought back.", name=name)


def _join_clocks(tasks: TaskBook, saved: SavedClass, here: set[tuple[str, str]], reading: int) -> None:
    """Who sits a test on only one of the two computers keeps the time that she had left there."""
    home = f"class-{tasks.live.id}"
    there = {
        (account, each.task)
        for account in tasks.live.roster.accounts
        for each in _entries(saved, f"{home}-{account}/{_SITTINGS}", SittingBegun)
    }
    their_reading = max((each.reading for each in _entries(saved, f"{home}/{_CLOCK}", ClockRead)), default=0)
    tasks.make_up_time(here - there, reading)
    tasks.make_up_time(there - here, their_reading)


def _entries(saved: SavedClass, journal: str, kinds: Any) -> Iterator[Any]:
    for line in saved.journals.get(journal, ()):
        with suppress(msgspec.DecodeError):
            yield msgspec.json.decode(line, type=kinds)


def _without_trust(pacing: Iterable[str]) -> Iterator[str]:
    for line in pacing:
        with suppress(ValueError, RecursionError):
            match entry := json.loads(line):
                case {"source": {"trust": _} as source}:
                    entry["source"] = {**source, "trust": False}
            yield json.dumps(entry)


def _deleted_since(saved: SavedClass, store: Store, live: LiveClass) -> set[str]:
    """The ids of the backup's marks and names for pupils who have been deleted for good since."""
    here = store.journal(TOPIC, KINDS, live.id)
    theirs: list[Entry] = list(_entries(saved, f"{OWNER}/{TOPIC}/{live.id}", KINDS))
    results = {new.id for each in theirs if isinstance(each, Change) and each.id in here for new in each.adds}
    gone = live.roster.erased | (results - Contents(here.entries).known.keys())
    return {
        each.id
        for each in theirs
        if (isinstance(each, Listed | Placed) and gone)
        or (isinstance(each, Marked) and (each.pupil in gone or (each.results and gone >= {*each.results})))
    }


def _is_of(id: str, journal: str) -> bool:
    return journal == f"{OWNER}/{TOPIC}/{id}" or journal.startswith((f"class-{id}/", f"class-{id}-"))


def _lines_in(journal: Path) -> dict[str, str]:
    """By their entries' ids. Those of kinds that this release doesn't know are kept too."""
    lines = (line for file in sorted(journal.glob("[!.]*.jsonl")) for line in _whole_lines(file))
    return {_id_of(line): line for line in lines}


def _whole_lines(file: Path) -> Iterable[str]:
    """The last may still be being written."""
    lines = file.read_bytes().rpartition(b"\n")[0].splitlines()
    return (line.decode(errors="replace") for line in lines if line.strip())


class _WithId(msgspec.Struct):
    id: str


def _id_of(line: str) -> str:
    try:
        return msgspec.json.decode(line, type=_WithId).id
    except (msgspec.DecodeError, RecursionError):
        return line


def _tables(root: Path, id: str) -> list[str]:
    log = root / f"class-{id}" / _TABLES_LOG
    ids = [each for each in _whole_lines(log) if re.fullmatch("[0-9a-f]{12}", each)] if log.exists() else []
    return list(dict.fromkeys(reversed(ids)))[::-1]
