"""Changing a lesson file, and leaving its comments and layout as they are."""

import codecs
import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from copy import copy
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple, Self

from muppetnb.errors import Refusal
from muppetnb.language import N_, tr
from muppetnb.lessons.file.experiments import ExperimentKeys
from muppetnb.lessons.file.fields import checked_id
from muppetnb.lessons.file.folder import MAX_FILE_BYTES, is_zipped
from muppetnb.lessons.file.reader import kinds_for, read_source
from muppetnb.lessons.file.records import record_from
from muppetnb.lessons.file.sections import HEAD, HEADING, TEXT, FileSection, head_of, sections, written_id
from muppetnb.lessons.file.toml_edits import keys_of, rewritten
from muppetnb.lessons.pictures import picture_alone
from muppetnb.lessons.plan import LessonHead
from muppetnb.lessons.prose import MARKDOWN
from muppetnb.lessons.registry import OTHER_BLOCKS
from muppetnb.storage.files import read_bytes, write_atomically
from muppetnb.text import quoted, suggestion

EXPERIMENT, PICTURE = "experiment", "![]"


class FilePiece(NamedTuple):
    """The head, a heading, a paragraph, a picture or a block."""

    kind: str
    """As a FileSection's, or PICTURE."""
    text: str
    start: int
    stop: int
    """Its lines with any fences, counted from 0."""

    @property
    def id(self) -> str:
        return written_id(FileSection(self.kind, self.text, self.start + 1))

    @property
    def table(self) -> dict[str, Any] | None:
        """Its keys, or None if it is not TOML."""
        try:
            return tomllib.loads(self.text)
        except (ValueError, RecursionError):
            return None


class LessonDocument:
    """A lesson's text, to edit. Nothing is written until `save`, and faults may remain.

    Steps are named by their ids. Anything at all is named by its place in `pieces`.
    """

    def __init__(self, path: str | os.PathLike[str], trust: bool = False) -> None:
        """`trust` is needed only for the kinds of step that the lesson's Python file defines."""
        if is_zipped(Path(path)):
            message = N_("{name} can't be edited as it is. Extract it, and open the .md file.")
            raise Refusal(tr(message, name=Path(path).name))
        self._on_disk = read_bytes(path, MAX_FILE_BYTES, Refusal)
        source = read_source(path, trust)
        self.path, self.kinds, self._lines = source.path, kinds_for(source), source.text.split("\n")

    @property
    def text(self) -> str:
        return "\n".join(self._lines)

    def with_text(self, text: str) -> Self:
        """Another document for the same file."""
        other = copy(self)
        other._lines = text.split("\n")
        return other

    @property
    def declarations(self) -> dict[str, type]:
        """The dataclass that declares the keys of each kind of piece that has any."""
        return {HEAD: LessonHead, EXPERIMENT: ExperimentKeys, **self.kinds}

    @property
    def pieces(self) -> list[FilePiece]:
        found = sections(self.text, [*self.kinds, *OTHER_BLOCKS])
        return [piece for section in found for piece in self._pieces_of(section)]

    def write(self, at: int, content: str | Mapping[str, Any]) -> None:
        """Give a piece other text, or other keys. Of those, only the ones that differ are rewritten."""
        piece = self.pieces[at]
        if not isinstance(content, str):
            if piece.table is None:
                raise Refusal(tr("The block on line {line} is not TOML.", line=piece.start + 1))
            content = rewritten(piece.text, piece.table, content)
        self._rewrite(piece, content)

    def insert(self, after: int, kind: str, content: str | Mapping[str, Any]) -> None:
        text = content if isinstance(content, str) else rewritten("", {}, content)
        if text.strip():
            self._put(self.pieces[after].stop, _lines_of(kind, text))

    def delete(self, *places: int) -> None:
        pieces = self.pieces
        for at in sorted(places, reverse=True):
            self._cut(pieces[at])

    def move_after(self, at: int, after: int) -> None:
        piece, other = self.pieces[at], self.pieces[after]
        lines, length = self._lines[piece.start : piece.stop], len(self._lines)
        if at != after:
            self._cut(piece)
            self._put(other.stop - (length - len(self._lines)) * (after > at), lines)

    @property
    def ids(self) -> list[str]:
        """Of its steps, in their order."""
        return [piece.id for piece in self.pieces if piece.kind in self.kinds and piece.id]

    def record(self, id: str) -> Any:
        piece = self.pieces[self._place_of(id)]
        try:
            return record_from(self.kinds[piece.kind], **tomllib.loads(piece.text))
        except tomllib.TOMLDecodeError as error:
            raise Refusal(tr("The step {id!r} is not TOML: {error}.", id=id, error=error)) from None

    def new_record(self, kind: str, /, **keys: Any) -> Any:
        if kind not in self.kinds:
            raise Refusal(f"There is no kind of step called {quoted(kind)}.{suggestion(kind, self.kinds)}")
        return record_from(self.kinds[kind], **keys)

    def change(self, record: Any) -> None:
        """Rewrite the keys that differ, in the step with this record's id."""
        record = self._checked(record)
        id = checked_id(record.id)
        piece, old = self.pieces[self._place_of(id)], self.record(id)
        if old.block_name != record.block_name:
            raise Refusal(f"The step {id!r} is of the kind {piece.kind}. Another kind needs a new id.")
        self._rewrite(piece, rewritten(piece.text, old, record))

    def add(self, record: Any, *, before: str = "", after: str = "") -> None:
        """Beside the step with that id, or else at the end."""
        record = self._checked(record)
        taken = [piece.id for piece in self.pieces if piece.kind in (*self.kinds, EXPERIMENT)]
        if (id := checked_id(record.id)) in taken:
            raise Refusal(f"The id {id!r} is in use. Each step needs its own.")
        self.insert(self._neighbour(before, after), record.block_name, keys_of(record))

    def remove(self, id: str) -> None:
        self.delete(self._place_of(id))

    def move(self, id: str, *, before: str = "", after: str = "") -> None:
        """Only its block moves, and the text around it stays."""
        at, neighbour = self._place_of(id), self._neighbour(before, after)
        if id not in (before, after):
            self.move_after(at, neighbour)

    def save(self) -> None:
        """Refused if somebody else has changed the file. Its line ends stay as they were."""
        if read_bytes(self.path, MAX_FILE_BYTES, Refusal) != self._on_disk:
            raise Refusal(
                tr("{name} has been changed since it was opened here. Open it again.", name=self.path.name)
            )
        text = self.text.replace("\n", "\r\n") if b"\r\n" in self._on_disk else self.text
        content = text.encode("utf-8-sig" if self._on_disk.startswith(codecs.BOM_UTF8) else "utf-8")
        if len(content) > MAX_FILE_BYTES:
            message = N_("{name} would be too big: the limit is {most:,} bytes.")
            raise Refusal(tr(message, name=self.path.name, most=MAX_FILE_BYTES))
        write_atomically(self.path, content)
        self._on_disk = content

    def _checked(self, record: Any) -> Any:
        return self.new_record(record.block_name, **keys_of(record))

    def _place_of(self, id: str) -> int:
        for at, piece in enumerate(self.pieces):
            if piece.kind in self.kinds and piece.id == id:
                return at
        raise Refusal(f"{self.path.name} has no step {quoted(id)}.{suggestion(id, self.ids)}")

    def _neighbour(self, before: str, after: str) -> int:
        """The piece to go after."""
        if before and after:
            raise Refusal("Give either before or after, and not both.")
        return self._place_of(before or after) - bool(before) if before or after else len(self.pieces) - 1

    def _pieces_of(self, section: FileSection) -> Iterator[FilePiece]:
        kind, text, start = section.kind, section.text, section.line - 1
        if kind == TEXT:
            for each in _paragraphs(text):
                yield each._replace(start=start + each.start, stop=start + each.stop)
        elif kind == HEADING:
            yield FilePiece(kind, text, start, start + 1)
        elif kind == HEAD:
            yield FilePiece(kind, text.removesuffix("\n"), start, start + text.count("\n") + 2)
        else:
            is_empty = not text and bool(self._lines[start + 1].strip())
            yield FilePiece(kind, text, start, start + text.count("\n") + 3 - is_empty)

    def _rewrite(self, piece: FilePiece, text: str) -> None:
        if text == piece.text:
            return
        if not text.strip() and piece.kind not in self.declarations:
            self._cut(piece)
        elif piece.kind in self.declarations:
            self._lines[piece.start + 1 : piece.stop - 1] = text.split("\n")
        else:
            self._lines[piece.start : piece.stop] = _lines_of(piece.kind, text)

    def _cut(self, piece: FilePiece) -> None:
        has_gap = not self._lines[piece.start - 1].strip() and self._is_blank(piece.stop)
        del self._lines[piece.start - has_gap : piece.stop]

    def _put(self, line: int, lines: list[str]) -> None:
        self._lines[line:line] = ["", *lines, *[""] * (not self._is_blank(line))]

    def _is_blank(self, line: int) -> bool:
        return not "".join(self._lines[line : line + 1]).strip()


def with_head(text: str, changes: Mapping[str, Any]) -> str:
    """With these keys of its head changed, or taken out for None."""
    head, lines = head_of(text), text.split("\n")
    old = tomllib.loads(head.text)
    new = {name: value for name, value in {**old, **changes}.items() if value is not None}
    lines[head.line : head.line + head.text.count("\n")] = [rewritten(head.text.rstrip("\n"), old, new)]
    return "\n".join(lines)


def _lines_of(kind: str, text: str) -> list[str]:
    if kind == HEADING:
        return [f"## {' '.join(text.split())}"]
    lines = text.strip("\n").rstrip().split("\n")
    if kind in (TEXT, PICTURE):
        return lines
    fence = "`" * max([3, *(len(each) + 1 for each in re.findall(r"(?m)^\s*(`{3,})", text))])
    return [fence + kind, *lines, fence]


@lru_cache(maxsize=512)
def _paragraphs(passage: str) -> list[FilePiece]:
    """A list or a table is one. Their lines are counted from the passage's first."""
    lines, found = passage.split("\n"), []
    tops = {token.map[0] for token in MARKDOWN.parse(passage) if token.level == 0 and token.map}
    for top, end in pairwise([0, *sorted(at for at in tops if at and not lines[at - 1]), len(lines)]):
        text = "\n".join(lines[top:end]).rstrip()
        kind = PICTURE if picture_alone(text) else TEXT
        found.append(FilePiece(kind, text, top, top + text.count("\n") + 1))
    return found
