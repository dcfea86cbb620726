"""A piece of work as entries that are only ever added to, so that merging two copies is a union.

On disk it is a folder with a file for each writer, an entry to a line. No file has two writers, so nothing
needs a lock, which network drives and JupyterLite can't be trusted with.

Only deleting for good rewrites the files. It leaves an empty `.rewritten` file, which tells other kernels to
read them afresh.
"""

import atexit
import hashlib
import os
import secrets
import threading
import time
from bisect import insort
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Generic, TypeVar

import msgspec

from muppetnb.errors import SaveError
from muppetnb.language import tr
from muppetnb.scope import Scope
from muppetnb.storage.files import cause_of, delete, patiently, require_closed, write_atomically
from muppetnb.storage.saves import SAVES, place_of, stores_of

REWRITTEN = ".rewritten"
RETRY_SECONDS = 0.5

Id = Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{12}$")]


def new_id() -> str:
    return secrets.token_hex(6)


def stable_id(*facts: object) -> str:
    """The same id for the same facts, so that what is brought in twice is there once."""
    return hashlib.sha256(msgspec.json.encode(facts)).hexdigest()[:12]


def _now() -> int:
    return time.time_ns() // 1_000_000


class Entry(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="is", tag=str.lower):
    """Something that happened. A subclass's name is stored, so one that is renamed needs its old `tag`."""

    id: Id = msgspec.field(default_factory=new_id)
    at: Annotated[int, msgspec.Meta(ge=0, lt=10**14)] = msgspec.field(default_factory=_now)
    """Milliseconds since 1970."""


EntryT = TypeVar("EntryT", bound=Entry)


class Journal(Generic[EntryT]):
    """The entries of one piece of work, oldest first.

    If a write fails, `trouble` says why, and it is tried again until it works.
    `remark` tells of lines that can't be read. They stay on disk as they are.
    """

    def __init__(self, id: str, kinds: Any, folder: Callable[[], Path] | None = None) -> None:
        """`kinds` is a union of Entry classes. With no `folder`, nothing is read or written."""
        self.id, self._folder = id, folder
        self.entries: list[EntryT] = []
        self._write_fault: OSError | None = None
        self._read_fault: OSError | str | None = None  # or the name of a damaged file
        self._decoder = msgspec.json.Decoder(kinds)
        self._lock = threading.RLock()
        self._known: set[str] = set()
        self._unwritten: list[EntryT] = []
        self._read_up_to: dict[str, int] = {}
        self._own_file = f"{new_id()}.jsonl"
        self._notices: set[str] = set()
        self._will_retry = False
        self._stores = stores_of(folder()) if folder else None
        self.place = place_of(folder()) if folder else ""
        self._version_read: object = None
        self.rewrites = 0
        """It goes up whenever entries may have changed or gone."""
        self.refresh()

    def __contains__(self, entry_id: str) -> bool:
        return entry_id in self._known

    @property
    def trouble(self) -> str:
        if not self._folder:
            return tr("Nothing is saved by itself here.")
        fault = self._write_fault
        return tr("This can't be saved here: {reason}.", reason=cause_of(fault)) if fault else ""

    @property
    def remark(self) -> str:
        if isinstance(fault := self._read_fault, OSError):
            return tr("Some saved work can't be opened: {reason}.", reason=cause_of(fault))
        if fault:
            return tr(
                "Part of {name} is damaged or from a newer muppetnb, and was left as it is.", name=fault
            )
        return ""

    @property
    def last_changed(self) -> int:
        return self.entries[-1].at if self.entries else 0

    def add(self, *entries: EntryT) -> None:
        """Add what has just happened. It comes last, even if another computer's clock was ahead."""
        with self._lock:
            first = max(_now(), self.last_changed + 1)
            self.merge(msgspec.structs.replace(entry, at=at) for at, entry in enumerate(entries, first))

    def merge(self, entries: Iterable[EntryT]) -> list[EntryT]:
        """Add entries from another copy, each in its place. Returns those that were new."""
        with self._lock:
            new = [entry for entry in entries if self._take(entry)]
            if self._folder:
                self._unwritten += new
                self._write(self._folder())
            return new

    def save(self) -> str:
        """Write now whatever could not be written before. Returns the trouble, if there still is any."""
        self.merge(())
        return self.trouble

    def refresh(self) -> bool:
        """Read what other kernels have added, and say whether there was anything."""
        with self._lock:
            if (version := SAVES.version(self._stores, self.place)) and version == self._version_read:
                return False
            before = self.rewrites, len(self.entries)
            try:
                files = list(self._folder().glob("[!.]*")) if self._folder else []
                if (notices := {file.name for file in files if file.suffix == REWRITTEN}) - self._notices:
                    self._notices = notices
                    self._start_again(self._unwritten)
                for file in files:
                    if file.suffix == ".jsonl" and file.name != self._own_file:
                        self._read(file)
                self._version_read = version
            except OSError as error:
                self._read_fault = error.with_traceback(None)
            return (self.rewrites, len(self.entries)) != before

    def rewrite(self, revise: Callable[[EntryT], Any]) -> None:
        """Put what `revise` gives in each entry's place, or drop it for None. Unreadable lines are kept."""

        def revised(line: bytes) -> bytes:
            try:
                entry = revise(self._decoder.decode(line))
            except (msgspec.DecodeError, UnicodeDecodeError):
                return line if line.endswith(b"\n") else b""  # half a line was never an entry
            return msgspec.json.encode(entry) + b"\n" if entry else b""

        self._replace(revise, lambda content: b"".join(map(revised, content.splitlines(keepends=True))))

    def erase(self) -> None:
        """Every line, readable or not."""
        self._replace(lambda _: None, lambda _: b"")

    def _replace(self, revise: Callable[[EntryT], Any], revise_file: Callable[[bytes], bytes]) -> None:
        with self._lock:
            if self._folder and (folder := self._folder()).exists():
                require_closed(*(files := list(folder.glob("*.jsonl"))))
                try:
                    for file in files:
                        # Moved first, so that what its writer adds meanwhile goes to a new file.
                        patiently(file.rename, moved := folder / f"{new_id()}.jsonl")
                        content = revise_file(moved.read_bytes())
                        write_atomically(moved, content) if content else delete(moved)
                    (folder / f"{new_id()}{REWRITTEN}").touch()
                    SAVES.announce(folder)
                except OSError as error:
                    raise SaveError(
                        tr("{path} can't be rewritten: {reason}.", path=folder, reason=cause_of(error))
                    ) from None
            self._unwritten = list(filter(None, map(revise, self._unwritten)))
            self._start_again(
                self._unwritten if self._folder else list(filter(None, map(revise, self.entries)))
            )
            self.refresh()

    def _start_again(self, entries: list[EntryT]) -> None:
        self.entries, self._known, self._read_up_to, self._read_fault = [], set(), {}, None
        self._own_file, self.rewrites = f"{new_id()}.jsonl", self.rewrites + 1
        self._version_read = None
        for entry in entries:
            self._take(entry)

    def _take(self, entry: EntryT) -> bool:
        if entry.id in self._known:
            return False
        self._known.add(entry.id)
        insort(self.entries, entry, key=lambda each: (each.at, each.id))
        return True

    def _read(self, file: Path) -> None:
        start = self._read_up_to.get(file.name, 0)
        if file.stat().st_size <= start:
            return
        with file.open("rb") as stream:
            stream.seek(start)
            whole_lines, end, _ = stream.read().rpartition(b"\n")  # the rest is still being written
        self._read_up_to[file.name] = start + len(whole_lines + end)
        for line in filter(bytes.strip, whole_lines.splitlines()):
            try:
                self._take(self._decoder.decode(line))
            except (msgspec.DecodeError, UnicodeDecodeError):
                self._read_fault = file.name

    def _write(self, folder: Path) -> None:
        file, size = folder / self._own_file, None
        try:
            if self._unwritten:
                folder.mkdir(parents=True, exist_ok=True)
                with file.open("ab") as stream:
                    size = stream.tell()
                    stream.write(msgspec.json.Encoder().encode_lines(self._unwritten))
                    stream.flush()
                    os.fsync(stream.fileno())
        except OSError as error:
            self._write_fault = error.with_traceback(None)
            if size is None or not _cut_back(file, size):
                self._own_file = f"{new_id()}.jsonl"  # the last may be locked, or end in half a line
            _unsaved.add(self)
            self._will_retry = self._will_retry or _call_later(self._retry)
        else:
            written, self._unwritten, self._write_fault = self._unwritten, [], None
            _unsaved.discard(self)
            if written:
                SAVES.announce(folder)

    def _retry(self) -> None:
        with self._lock:
            self._will_retry = False
            self.save()


_unsaved: set[Journal[Any]] = set()


def unsaved() -> list[str]:
    """The places of this process's journals whose latest entries could not be written."""
    return [journal.place for journal in list(_unsaved)]


@atexit.register
def save_all() -> bool:
    """Write whatever this process has failed to write so far, and say whether all of it is now saved."""
    return not [journal for journal in list(_unsaved) if journal.save()]


def _cut_back(file: Path, size: int) -> bool:
    """Undo a failed write, so that retries can use the same file and don't litter a full disk."""
    with suppress(OSError):
        os.truncate(file, size)
        return True
    return False


def _call_later(action: Callable[[], None]) -> bool:
    """On a server's loop, where it outlasts the page. Elsewhere on a thread, as a cell may be running."""
    if not SAVES.is_watching:
        timer = threading.Timer(RETRY_SECONDS, action)
        timer.daemon = True
        with suppress(RuntimeError):  # JupyterLite has no threads
            timer.start()
            return True
    return Scope().later(RETRY_SECONDS, action)
