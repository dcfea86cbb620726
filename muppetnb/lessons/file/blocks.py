"""Reading the TOML of one block into the dataclass that declares its keys."""

import dataclasses
import re
import tomllib
from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, cast, get_args, get_origin

import msgspec

from muppetnb.errors import Refusal
from muppetnb.language import N_, tr
from muppetnb.lessons.file.faults import LineFault, bad_toml, in_plain_words
from muppetnb.lessons.file.fields import (
    KeyContext,
    KeyFault,
    KeyPath,
    LessonScope,
    Written,
    at_key,
    declared_keys,
)
from muppetnb.text import listed, quoted, suggestion

BlockT = TypeVar("BlockT")

MAX_ITEMS = 100
KEY_MISSING = N_("The key {name!r} is missing here.")

_FEW = msgspec.Meta(max_length=MAX_ITEMS)
_Table = Annotated[dict[str, Any], _FEW]


def unwrapped(hint: Any) -> tuple[Any, Written | None]:
    """A field's type without its annotations or `| None`, and how it is written if it says so."""
    if get_origin(hint) is Annotated:
        notes = [note for note in hint.__metadata__ if isinstance(note, Written)]
        inner, written = unwrapped(hint.__origin__)
        limits = [note for note in hint.__metadata__ if isinstance(note, msgspec.Meta)]
        return Annotated[inner, *limits] if limits else inner, notes[-1] if notes else written
    if get_origin(hint) in (Union, UnionType) and NoneType in get_args(hint):
        return unwrapped(Union[*(each for each in get_args(hint) if each is not NoneType)])
    return hint, None


class TomlBlock:
    """The TOML that follows `line` in a lesson file."""

    def __init__(self, source: str, line: int, scope: LessonScope) -> None:
        self._lines, self._line, self._scope = source.split("\n"), line, scope
        try:
            self.table = tomllib.loads(source)
        except (ValueError, RecursionError) as error:
            raise bad_toml(str(error), source, line) from None

    def read(self, kind: type[BlockT]) -> BlockT:
        """Raises KeyFault."""
        return cast(BlockT, self._table(kind, self.table, (), {}))

    @contextmanager
    def with_lines(self) -> Iterator[None]:
        """Give a fault in a key the line of that key."""
        try:
            yield
        except KeyFault as fault:
            raise LineFault(self.line_of(*self._present(fault.path)), str(fault), fault.path) from None

    def line_of(self, *path: str | int) -> int:
        """tomllib keeps no lines, so each key is looked for where a line begins, from its table's line on."""
        line, found = self._line, list[int]()
        for part in path:
            if isinstance(part, str):
                begins = re.compile(rf"""\s*\[*\s*["']?{re.escape(part)}["']?\s*[=\].]""")
                numbered = enumerate(self._lines, self._line + 1)
                found = [at for at, text in numbered if at > line and begins.match(text)]
            place = part if isinstance(part, int) else 0
            line = found[place] if place < len(found) else line
        return line

    def _present(self, path: KeyPath) -> KeyPath:
        """Without its last key if that is missing, since a later table may have one of the same name."""
        table: Any = self.table
        with suppress(LookupError, TypeError):
            for part in path[:-1]:
                table = table[part]
            if isinstance(table, dict) and path[-1] not in table:
                return path[:-1]
        return path

    def _table(self, kind: type, table: Mapping[str, Any], path: KeyPath, outer: Any) -> Any:
        keys, given = declared_keys(kind), ChainMap[str, Any]({}, outer)
        self._refuse_stray_keys(kind, table, path)
        for name, key in keys.items():
            if name in table:
                at = KeyContext(self._scope, name, self.line_of(*path, name), given)
                with at_key(name):
                    given[name] = self._value(key.type, table[name], (*path, name), at)
                    if key.required and isinstance(given[name], str) and not given[name]:
                        raise Refusal(tr("{name} is empty.", name=name))
            elif key.required:
                raise KeyFault(name, tr(KEY_MISSING, name=name))
        return kind(**{keys[name].field: value for name, value in given.maps[0].items()})

    def _refuse_stray_keys(self, kind: type, table: Mapping[str, Any], path: KeyPath) -> None:
        """Those that are unknown, and those that TOML took as part of a [table] above them."""
        keys = declared_keys(kind)
        absent = [name for name in keys if name not in table]
        for name, value in table.items():
            if name not in keys:
                needed = [each for each in absent if keys[each].required]
                near = [each for each in keys if each == name.lower()] or get_close_matches(
                    name, needed, 1, 0.65
                )
                hint = " " + tr("Did you mean {name!r}?", name=near[0]) if near else suggestion(name, keys)
                hint = hint or " " + tr("The keys here are {keys}.", keys=listed(keys))
                raise KeyFault(name, tr("There is no key {name} here.", name=quoted(name)) + hint)
            inner = unwrapped(keys[name].type)[0]
            for late in keys if isinstance(value, dict) and get_origin(inner) is Mapping else ():
                text = self._lines[self.line_of(*path, name, late) - self._line - 1]
                is_misplaced = late in absent if keys[late].required else name == "wrong"
                if late in value and is_misplaced and re.match(rf"\s*{late}\s*=", text):
                    cause = tr(
                        "Move {late} up, above [{name}]. If it is meant to be there, put it in quotes.",
                        late=late,
                        name=name,
                    )
                    raise KeyFault((name, late), cause)

    def _value(self, hint: Any, written: Any, path: KeyPath, at: KeyContext) -> Any:
        kind, how = unwrapped(hint)
        if how:
            return how.read(written, at)
        value = self._scope.values.resolved(written)
        if isinstance(kind, type) and dataclasses.is_dataclass(kind):
            return self._table(kind, _converted(value, _Table, at.name), path, at.earlier)
        if get_origin(kind) is Sequence:
            items = value if isinstance(value, list | tuple) else [written]
            parts = dict(enumerate(_converted(items, Annotated[list[Any], _FEW], at.name)))
            return tuple(self._items(get_args(kind)[0], parts, path, at).values())
        if get_origin(kind) is Mapping:
            return self._items(get_args(kind)[1], _converted(value, _Table, at.name), path, at)
        value = self._scope.values.resolved_within(written)
        return value if kind is Any else _converted(value, kind, at.name)

    def _items(self, hint: Any, items: Mapping[Any, Any], path: KeyPath, at: KeyContext) -> dict[Any, Any]:
        read = {}
        for place, written in items.items():
            with at_key(place):
                read[place] = self._value(hint, written, (*path, place), at)
        return read


def _converted(value: Any, kind: Any, name: str) -> Any:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise Refusal(f"{name}: {in_plain_words(str(error))}.") from None
