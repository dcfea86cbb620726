"""Checks on the values in a board file. Each error starts with the place in the file."""

from collections.abc import Mapping, Sequence
from typing import Any

from muppetnb.engine.errors import BoardError
from muppetnb.language import N_, tr
from muppetnb.text import quoted, suggestion

MAX_ENTRIES = 100


def table(
    value: object, place: str, required: Sequence[str], optional: Sequence[str] = ()
) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise BoardError(
            tr("{place}: expected a [{place}] section, but found {found}.", place=place, found=quoted(value))
        )
    known = [*required, *optional]
    for key in value:
        if key not in known:
            raise BoardError(
                tr("{place}: {key} doesn't belong here.", place=place, key=quoted(key))
                + suggestion(str(key), known)
            )
    for key in required:
        if key not in value:
            raise BoardError(tr("{place}: {key!r} is missing.", place=place, key=key))
    return value


def text(value: object, place: str) -> str:
    if not isinstance(value, str):
        raise BoardError(
            tr("{place}: expected text in quotes, but found {found}.", place=place, found=quoted(value))
        )
    return value.strip()


def entries(value: object, place: str, *, may_be_empty: bool = False) -> Sequence[Any]:
    if not isinstance(value, list | tuple):
        message = N_("{place}: expected a list in [square brackets], but found {found}.")
        raise BoardError(tr(message, place=place, found=quoted(value)))
    if not value and not may_be_empty:
        raise BoardError(tr("{place}: the list is empty.", place=place))
    if len(value) > MAX_ENTRIES:
        message = N_("{place}: the list has {count} entries, and the limit is {limit}.")
        raise BoardError(tr(message, place=place, count=len(value), limit=MAX_ENTRIES))
    return value
