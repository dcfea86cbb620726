"""Changing the steps of a lesson file, and leaving its comments and layout as they are."""

import codecs
import os
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
import tomlkit
from tomlkit.container import OutOfOrderTableProxy
from tomlkit.items import AoT, Table

from muppetnb.errors import Refusal
from muppetnb.lessons.file.fields import checked_id
from muppetnb.lessons.file.folder import MAX_FILE_BYTES, is_zipped
from muppetnb.lessons.file.reader import kinds_for, read_source
from muppetnb.lessons.file.records import record_from
from muppetnb.lessons.file.sections import FileSection, sections, written_id
from muppetnb.lessons.registry import OTHER_BLOCKS
from muppetnb.storage.files import read_bytes, write_atomically
from muppetnb.text import quoted, suggestion

_LONGEST_INLINE = 70


class LessonDocument:
    """A lesson's text, to edit step by step. Nothing is written until `save`, and faults may remain."""

    def __init__(self, path: str | os.PathLike[str], trust: bool = False) -> None:
        """`trust` is needed only for the kinds of step that the lesson's Python file defines."""
        if is_zipped(Path(path)):
            raise Refusal(f"{Path(path).name} can't be edited as it is. Extract it, and open the .md file.")
        self._on_disk = read_bytes(path, MAX_FILE_BYTES, Refusal)
        source = read_source(path, trust)
        self.path, self.kinds, self._lines = source.path, kinds_for(source), source.text.split("\n")

    @property
    def text(self) -> str:
        return "\n".join(self._lines)

    @property
    def ids(self) -> list[str]:
        """Of its steps, in their order."""
        return [id for block in self._blocks() if block.kind in self.kinds and (id := written_id(block))]

    def record(self, id: str) -> Any:
        block = self._step(id)
        try:
            return record_from(self.kinds[block.kind], **tomllib.loads(block.text))
        except tomllib.TOMLDecodeError as error:
            raise Refusal(f"The step {id!r} is not TOML: {error}.") from None

    def new_record(self, kind: str, /, **keys: Any) -> Any:
        if kind not in self.kinds:
            raise Refusal(f"There is no kind of step called {quoted(kind)}.{suggestion(kind, self.kinds)}")
        return record_from(self.kinds[kind], **keys)

    def change(self, record: Any) -> None:
        """Rewrite the keys that differ, in the step with this record's id."""
        record = self._checked(record)
        id = checked_id(record.id)
        block, old = self._step(id), self.record(id)
        if old.block_name != record.block_name:
            raise Refusal(f"The step {id!r} is of the kind {block.kind}. Another kind needs a new id.")
        document = tomlkit.parse(f"{block.text}\n")
        _update(document, old, record)
        if (toml := document.as_string().removesuffix("\n")) != block.text:
            span = _span(block)
            self._lines[span.start + 1 : span.stop - 1] = toml.rstrip("\n").split("\n")

    def add(self, record: Any, *, before: str = "", after: str = "") -> None:
        """Beside the step with that id, or else at the end."""
        record, document = self._checked(record), tomlkit.document()
        if (id := checked_id(record.id)) in map(written_id, self._blocks()):
            raise Refusal(f"The id {id!r} is in use. Each step needs its own.")
        _update(document, {}, record)
        self._insert(
            [f"```{record.block_name}", *document.as_string().rstrip().split("\n"), "```"], before, after
        )

    def remove(self, id: str) -> None:
        span = _span(self._step(id))
        has_gap = (
            not self._lines[span.start - 1].strip() and not "".join(self._lines[span.stop :][:1]).strip()
        )
        del self._lines[span.start - has_gap : span.stop]

    def move(self, id: str, *, before: str = "", after: str = "") -> None:
        """Only its block moves, and the text around it stays."""
        lines = self._lines[_span(self._step(id))]
        self._place(before, after)
        if id not in (before, after):
            self.remove(id)
            self._insert(lines, before, after)

    def save(self) -> None:
        """Refused if somebody else has changed the file. Its line ends stay as they were."""
        if read_bytes(self.path, MAX_FILE_BYTES, Refusal) != self._on_disk:
            raise Refusal(f"{self.path.name} has been changed since it was opened here. Open it again.")
        text = self.text.replace("\n", "\r\n") if b"\r\n" in self._on_disk else self.text
        content = text.encode("utf-8-sig" if self._on_disk.startswith(codecs.BOM_UTF8) else "utf-8")
        if len(content) > MAX_FILE_BYTES:
            raise Refusal(f"{self.path.name} would be too big: the limit is {MAX_FILE_BYTES:,} bytes.")
        write_atomically(self.path, content)
        self._on_disk = content

    def _checked(self, record: Any) -> Any:
        return self.new_record(record.block_name, **_keys(record))

    def _blocks(self) -> list[FileSection]:
        blocks = sections(self.text, [*self.kinds, *OTHER_BLOCKS])
        return [block for block in blocks if block.kind in (*self.kinds, "experiment")]

    def _step(self, id: str) -> FileSection:
        for block in self._blocks():
            if block.kind in self.kinds and written_id(block) == id:
                return block
        raise Refusal(f"{self.path.name} has no step {quoted(id)}.{suggestion(id, self.ids)}")

    def _place(self, before: str, after: str) -> int:
        if before and after:
            raise Refusal("Give either before or after, and not both.")
        if before or after:
            span = _span(self._step(before or after))
            return int(span.start if before else span.stop)
        return self.text.rstrip().count("\n") + 1

    def _insert(self, lines: list[str], before: str, after: str) -> None:
        at = self._place(before, after)
        self._lines[at:at] = [*lines, ""] if before else ["", *lines]


def _span(block: FileSection) -> slice:
    """Its lines, with both fences."""
    return slice(block.line - 1, block.line + block.text.count("\n") + 2)


def _keys(table: Any) -> dict[str, Any]:
    keys = msgspec.structs.asdict(table) if isinstance(table, msgspec.Struct) else table
    return {name: value for name, value in keys.items() if value is not msgspec.UNSET}


def _update(toml: Any, old: Any, new: Any) -> None:
    """Make a tomlkit table or array that holds `old` hold `new`, and touch only what differs."""
    if isinstance(new, list):
        return _update_list(toml, old, new)
    before, after = _keys(old), _keys(new)
    for name in before.keys() - after.keys():
        del toml[name]
    for name, value in after.items():
        if name in before:
            _set(toml, name, before[name], value)
        else:
            toml[name] = _item(value, may_be_table=isinstance(toml, tomlkit.TOMLDocument))
    if isinstance(new, dict) and list(toml) != list(new):  # the order of an author's own keys can matter
        as_spelt = {key.key: key for key, _ in getattr(toml.value, "body", ()) if key}
        for name in new:
            toml[as_spelt.get(name, name)] = toml.pop(name)


def _update_list(toml: Any, old: list[Any], new: list[Any]) -> None:
    shared = min(len(old), len(new))
    tail = next((at for at in range(shared) if not _same(old[-1 - at], new[-1 - at])), shared)
    for at in range(shared - tail):
        _set(toml, at, old[at], new[at])
    for _ in range(len(old) - shared):
        del toml[shared - tail]
    for at in range(shared - tail, len(new) - tail):
        is_table = isinstance(toml, AoT)
        toml.insert(at, tomlkit.item(msgspec.to_builtins(new[at])) if is_table else _item(new[at]))


def _set(toml: Any, place: str | int, old: Any, new: Any) -> None:
    if _same(old, new):
        return
    item = toml[place]
    if isinstance(item, OutOfOrderTableProxy) or (isinstance(item, Table) and item.is_super_table()):
        del toml[place]  # tomlkit can't change a table of dotted keys in place
        toml[place] = _item(new)
    elif new and type(old) is type(new) and isinstance(new, list | dict | msgspec.Struct):
        _update(item, old, new)
    else:
        toml[place] = _item(new)


def _same(old: Any, new: Any) -> bool:
    """Unlike ==, this tells 0 from false, and one order of keys from another."""
    return msgspec.json.encode(old) == msgspec.json.encode(new)


def _item(value: Any, may_be_table: bool = False) -> Any:
    """Text stays on one line, so that none can end its block. TeX goes in single quotes if it can."""
    if isinstance(value, str) and "\\" in value:
        with suppress(ValueError):
            return tomlkit.string(value, literal=True)
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_item, value))
        return array.multiline(len(array.as_string()) > _LONGEST_INLINE)
    if isinstance(value, dict | msgspec.Struct):
        is_long = may_be_table and len(msgspec.json.encode(value)) > _LONGEST_INLINE
        table = tomlkit.table() if is_long else tomlkit.inline_table()
        table.update({name: _item(each) for name, each in _keys(value).items()})
        return table
    return tomlkit.item(value)
