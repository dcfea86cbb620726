"""A block exactly as its file has it: a msgspec record, whose type is made from the keys that it declares."""

import dataclasses
import re
from collections.abc import Mapping, Sequence
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import msgspec
from msgspec import Meta

from muppetnb.errors import Refusal
from muppetnb.language import tr
from muppetnb.lessons.file.blocks import unwrapped
from muppetnb.lessons.file.faults import in_plain_words
from muppetnb.lessons.file.fields import declared_keys

_NAME = r"\s*@[A-Za-z_][A-Za-z0-9_]*\s*"


@cache
def record_type(kind: type) -> type[msgspec.Struct]:
    """A key that the file leaves out is UNSET. `msgspec.json.schema` gives the type's JSON Schema."""
    fields = [
        (
            name,
            Annotated[_as_written(key.type), Meta(description=key.declared.description, extra={"key": key})],
            msgspec.NODEFAULT if key.required else msgspec.UNSET,
        )
        for name, key in declared_keys(kind).items()
    ]
    about = {"__doc__": kind.__doc__, "block_name": getattr(kind, "block_name", "")}
    return msgspec.defstruct(
        kind.__name__, fields, namespace=about, kw_only=True, frozen=True, forbid_unknown_fields=True
    )


def record_from(kind: type, /, **keys: Any) -> msgspec.Struct:
    """Refused if a key is missing, unknown or of the wrong type."""
    try:
        return msgspec.convert(msgspec.to_builtins(keys), record_type(kind))
    except (msgspec.ValidationError, TypeError) as error:
        raise Refusal(tr("Those keys won't do: {cause}.", cause=in_plain_words(str(error)))) from None


def _as_written(hint: Any) -> Any:
    kind, how = unwrapped(hint)
    if how:
        return Annotated[_or_name(how.type), Meta(extra_json_schema={"format": how.format})]
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        return _or_name(record_type(kind))
    if get_origin(kind) is Mapping:
        return _or_name(dict[str, _as_written(get_args(kind)[1])])  # type: ignore[misc]
    if get_origin(kind) is Sequence:
        item: Any = _as_written(get_args(kind)[0])
        return Any if unwrapped(item)[0] is Any else list[item] | item
    return _or_name(kind)


def _or_name(kind: Any) -> Any:
    """With "@NAME" as well. A union can hold only one type of text, so a Literal becomes a pattern."""
    members = get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)
    if any((each.__origin__ if get_origin(each) is Annotated else each) in (Any, str) for each in members):
        return kind
    literals = [
        each for each in members if get_origin(each) is Literal and isinstance(get_args(each)[0], str)
    ]
    words = [word for each in literals for word in get_args(each)]
    pattern = f"^(?:{'|'.join([*map(re.escape, words), _NAME])})$".replace(r"\-", "-")
    text = Annotated[str, Meta(pattern=pattern, examples=words or None)]
    return Union[*(each for each in members if each not in literals), text]
