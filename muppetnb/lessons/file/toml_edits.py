"""Changing some TOML, and leaving its comments and layout as they are."""

from contextlib import suppress
from typing import Any

import msgspec
import tomlkit
from tomlkit.container import Container, OutOfOrderTableProxy
from tomlkit.items import AoT, Table

_LONGEST_INLINE = 70


def rewritten(toml: str, old: Any, new: Any) -> str:
    """The text that holds `new`, where `toml` holds `old`. Each is a record or a dict."""
    update(document := tomlkit.parse(f"{toml}\n" if toml else ""), old, new)
    text = document.as_string().removesuffix("\n")
    return toml if text == toml else text.rstrip("\n")


def inline(value: Any) -> str:
    """
    >>> inline({"has": ["red", 2]})
    '{has = ["red", 2]}'
    """
    return " ".join(line.strip() for line in _item(value).as_string().split("\n"))


def keys_of(table: Any) -> dict[str, Any]:
    keys = msgspec.structs.asdict(table) if isinstance(table, msgspec.Struct) else table
    return {name: value for name, value in keys.items() if value is not msgspec.UNSET}


def update(toml: Any, old: Any, new: Any) -> None:
    """Make a tomlkit table or array that holds `old` hold `new`, and touch only what differs."""
    if isinstance(new, list):
        return _update_list(toml, old, new)
    before, after = keys_of(old), keys_of(new)
    for name in before.keys() - after.keys():
        del toml[name]
    for name, value in after.items():
        if name in before:
            _set(toml, name, before[name], value)
        else:
            toml[name] = _item(value, may_be_table=isinstance(toml, tomlkit.TOMLDocument))
    is_block = isinstance(toml, tomlkit.TOMLDocument)
    if isinstance(new, dict) and not is_block and list(toml) != list(new):  # her own keys' order can matter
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
    if new and isinstance(new, dict | msgspec.Struct) and (lines := _dotted_lines(toml, place)):
        _update_dotted(lines, keys_of(old), keys_of(new))
    elif isinstance(item, OutOfOrderTableProxy) or (isinstance(item, Table) and item.is_super_table()):
        del toml[place]  # tomlkit can't put anything else in the place of such a table
        toml[place] = _item(new)
    elif new and type(old) is type(new) and isinstance(new, list | dict | msgspec.Struct):
        update(item, old, new)
    else:
        toml[place] = _item(new)


def _dotted_lines(toml: Any, place: str | int) -> list[Table]:
    """tomlkit holds each line such as `wrong."1/2" = "No."` as a table of its own."""
    container = toml.value if isinstance(toml, Table) else toml
    body = container.body if isinstance(container, Container) else ()
    found = [(key, item) for key, item in body if key and key.key == place]
    names = [name for _, item in found if isinstance(item, Table) for name in item]
    is_flat = all(key.is_dotted() for key, _ in found) and len(names) == len(set(names))
    return [item for _, item in found if isinstance(item, Table)] if is_flat else []


def _update_dotted(lines: list[Table], old: dict[str, Any], new: dict[str, Any]) -> None:
    """Take every key out with its comment, and deal them back in their new order."""
    held = {}
    for line in lines:
        for name in list(line):
            if name in new:
                _set(line, name, old[name], new[name])
                held[name] = next((key, item) for key, item in line.value.body if key and key.key == name)
            del line[name]
    homes = iter(lines)
    for name, value in new.items():
        next(homes, lines[-1]).append(*held.get(name, (name, _item(value))))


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
        table.update({name: _item(each) for name, each in keys_of(value).items()})
        return table
    return tomlkit.item(value)
