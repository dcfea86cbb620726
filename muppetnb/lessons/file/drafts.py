"""A lesson that is being edited. Its file takes each finished change, and the rest wait in a draft."""

import os
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import count
from pathlib import Path
from typing import NamedTuple

import msgspec

from muppetnb.errors import Refusal
from muppetnb.language import N_, tr
from muppetnb.lessons.file.faults import FaultyLesson, LineFault
from muppetnb.lessons.file.folder import MAX_FILE_BYTES
from muppetnb.lessons.file.reader import plan_from, read_source
from muppetnb.lessons.file.ready import ready_part
from muppetnb.lessons.file.sections import HEAD
from muppetnb.lessons.file.writer import LessonDocument
from muppetnb.lessons.plan import LessonPlan, LessonSource
from muppetnb.storage.files import delete, read_bytes, write_atomically

MOST_UNDONE = 200
MAX_DRAFT_BYTES = 10 * MAX_FILE_BYTES
NO_PICTURE = N_("Now choose the picture.")


class _HeldBack(msgspec.Struct, omit_defaults=True):
    base: str
    """The file's text when the draft was last saved."""
    text: str
    coming: str | None = None
    """What the file was about to be given. If it got that, then that is the base."""


class _Change(NamedTuple):
    before: str
    after: str
    field: object


class _Hunk(NamedTuple):
    start: int
    stop: int
    lines: list[str]

    def clashes_with(self, other: "_Hunk") -> bool:
        return self.start < other.stop and other.start < self.stop


def draft_of(lesson: Path) -> Path:
    return lesson.with_name(f"{lesson.name}.draft")


class LessonDraft:
    """Every change is saved at once, and merged with whatever has been done to the file elsewhere.

    Where both changed one line, the other edit wins, and this one's whole text goes in a file of its own.
    """

    def __init__(self, path: str | os.PathLike[str], trust: bool = False) -> None:
        self._trust, self._file = trust, LessonDocument(path, trust)
        self.path, self.text = self._file.path, self._file.text
        self._seen, self._source = self.text, read_source(path, trust)
        self.undoable: list[_Change] = []
        self.redoable: list[_Change] = []
        self.set_aside: Path | None = None
        """The file that last took a text which could not be merged."""
        with suppress(FaultyLesson):
            plan_from(self._source)  # refused if it needs Python that is not trusted
        self.save()

    @property
    def document(self) -> LessonDocument:
        """A copy of the text to edit, and then to give to `change`."""
        return self._file.with_text(self.text)

    @property
    def is_saved(self) -> bool:
        return self.text == self._seen

    def put_aside(self, content: bytes) -> None:
        files = (self.path.with_name(f"{self.path.stem}-set-aside-{number}.txt") for number in count(1))
        file = next(each for each in files if not each.exists() or each.read_bytes() == content)
        write_atomically(file, content)
        self.set_aside = file

    def source_of(self, text: str) -> LessonSource:
        return self._source._replace(text=text)

    def read(self, text: str) -> tuple[LessonPlan | None, list[LineFault]]:
        """A text's plan with its doubts, or no plan and its faults."""
        no_files = [
            LineFault(at, tr(NO_PICTURE))
            for at, line in enumerate(text.split("\n"), 1)
            if line.startswith("![") and line.endswith("]()")
        ]
        try:
            plan = plan_from(self.source_of(text))
        except FaultyLesson as faulty:
            return None, faulty.faults + no_files
        except Refusal as refusal:
            return None, [LineFault(1, str(refusal))]
        return (None, no_files) if no_files else (plan, list(plan.doubts))

    def change(self, text: str, field: object = None) -> None:
        """Changes in a row to one `field` are undone together."""
        if text == self.text:
            return
        goes_on = field is not None and [(field, self.text)] == [
            (c.field, c.after) for c in self.undoable[-1:]
        ]
        before = self.undoable.pop().before if goes_on else self.text
        self.undoable = [*self.undoable[-MOST_UNDONE:], _Change(before, text, field)]
        self.text, self.redoable = text, []
        self.save()

    def undo(self) -> None:
        self._reverse(self.undoable, self.redoable)

    def redo(self) -> None:
        self._reverse(self.redoable, self.undoable)

    def save(self) -> None:
        """Take in what was done elsewhere, and write what is new here. After a refusal, call it again."""
        file = LessonDocument(self.path, self._trust)
        kept = self._kept() or _HeldBack(file.text, file.text)
        stored = kept.text if kept.coming == file.text else self._merged(kept.base, kept.text, file.text)
        self.text, self._seen = self._merged(self._seen, self.text, stored), stored
        if self.text != kept.text or kept.base != file.text or kept.coming:
            self._write(file)
        self._seen = self.text

    def _write(self, file: LessonDocument) -> None:
        """The draft goes first, so that nothing is lost or doubled wherever this is cut short."""
        ready = self._ready(file)
        if ready != file.text:
            if ready != self.text:
                self._hold_back(_HeldBack(file.text, self.text, ready))
            file.with_text(ready).save()
        if ready == self.text:
            delete(draft_of(self.path))
        else:
            self._hold_back(_HeldBack(ready, self.text))

    def _ready(self, file: LessonDocument) -> str:
        """What the file should hold. One that was broken by hand takes every change, as it is mended."""
        plan, faults = self.read(self.text)
        if plan or not (self.read(file.text)[0] or (_is_blank(file) and not _is_blank(self.document))):
            return self.text
        try:
            return ready_part(file, self.document, faults, lambda text: self.read(text)[0])
        except Refusal:  # such as a block that is never closed
            return file.text

    def _hold_back(self, held: _HeldBack) -> None:
        if len(content := msgspec.json.encode(held)) > MAX_DRAFT_BYTES:
            message = N_("{name} would be too big: the limit is {most:,} bytes.")
            raise Refusal(tr(message, name=self.path.name, most=MAX_FILE_BYTES))
        write_atomically(draft_of(self.path), content)

    def _kept(self) -> _HeldBack | None:
        if not (file := draft_of(self.path)).exists():
            return None
        try:
            return msgspec.json.decode(content := read_bytes(file, MAX_DRAFT_BYTES, Refusal), type=_HeldBack)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            self.put_aside(content)
            delete(file)
            return None

    def _merged(self, base: str, ours: str, theirs: str) -> str:
        text, is_whole = merged(base, ours, theirs)
        if not is_whole:
            self.put_aside(ours.encode())
        return text

    def _reverse(self, changes: list[_Change], reversed_ones: list[_Change]) -> None:
        self.save()
        if not changes:
            return
        before, after, _ = changes.pop()
        text, is_whole = merged(after, before, self.text)
        if not is_whole:
            raise Refusal(tr("That can't be taken back, since the same lines have been changed elsewhere."))
        reversed_ones.append(_Change(self.text, text, None))
        self.text = text
        self.save()


def _is_blank(document: LessonDocument) -> bool:
    return document.text.rstrip().endswith(HEAD)


def merged(base: str, ours: str, theirs: str) -> tuple[str, bool]:
    r"""Both edits of `base`, and whether all of ours is there. Where they clash, theirs stands.

    >>> merged("a\nb\nc", "A\nb\nc", "a\nb\nC")
    ('A\nb\nC', True)
    >>> merged("a\nb", "one\nb", "two\nb")
    ('two\nb', False)
    """
    if theirs in (base, ours) or ours == base:
        return (theirs if ours == base else ours), True
    lines = base.split("\n")
    standing = _hunks(lines, theirs)
    wanted = [hunk for hunk in _hunks(lines, ours) if hunk not in standing]
    taken = [hunk for hunk in wanted if not any(map(hunk.clashes_with, standing))]
    for start, stop, new in sorted(taken + standing, key=lambda hunk: hunk[:2], reverse=True):
        lines[start:stop] = new
    return "\n".join(lines), len(taken) == len(wanted)


def _hunks(base: list[str], text: str) -> list[_Hunk]:
    lines = text.split("\n")
    edits = SequenceMatcher(None, base, lines, autojunk=False).get_opcodes()
    return [_Hunk(start, stop, lines[first:end]) for how, start, stop, first, end in edits if how != "equal"]
