"""Checks on the values in a board file. Each error starts with the place in the file."""

from collections.abc import Mapping, Sequence
from typing import Any

from muppetnb.engine.errors import BoardError
from muppetnb.text import quoted, suggestion

MAX_ENTRIES = 100


def table(
    value: object, place: str, required: Sequence[str], optional: Sequence[str] = ()
) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise BoardError(f"{place}: expected a [{place}] section, but found {quoted(value)}.")
    known = [*required, *optional]
    for key in value:
        if key not in known:
            raise BoardError(f"{place}: {quoted(key)} doesn't belong here.{suggestion(str(key), known)}")
    for key in required:
        if key not in value:
            raise BoardError(f"{place}: {key!r} is missing.")
    return value


def text(value: object, place: str) -> str:
    if not isinstance(value, str):
        raise BoardError(f"{place}: expected text in quotes, but found {quoted(value)}.")
    return value.strip()


def entries(value: object, place: str, *, may_be_empty: bool = False) -> Sequence[Any]:
    if not isinstance(value, list | tuple):
        raise BoardError(f"{place}: expected a list in [square brackets], but found {quoted(value)}.")
    if not value and not may_be_empty:
        raise BoardError(f"{place}: the list is empty.")
    if len(value) > MAX_ENTRIES:
        raise BoardError(f"{place}: the list has {len(value)} entries, and the limit is {MAX_ENTRIES}.")
    return value
