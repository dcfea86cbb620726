"""What the editor calls the keys and the kinds of step. It follows from their records."""

import dataclasses
from collections.abc import Iterator
from typing import Any, Literal, get_args, get_origin

from muppetnb.language import trc
from muppetnb.lessons.file.blocks import unwrapped
from muppetnb.lessons.file.experiments import ExperimentKeys
from muppetnb.lessons.file.fields import declared_keys
from muppetnb.lessons.plan import LessonHead
from muppetnb.lessons.registry import OTHER_BLOCKS, registered_kinds

CONTEXT = "in the editor"
_OF_THE_FORMS = ("condition", "outcomes", "value", "values")


def in_words(key: str) -> str:
    return trc(CONTEXT, _english(key))


def about_kind(kind: type) -> str:
    return trc(CONTEXT, _first_line(kind))


def declared_words() -> list[str]:
    """The English of all of these, for the catalogues."""
    kinds = registered_kinds()
    keys = [key for block in (LessonHead, ExperimentKeys, *kinds.values()) for key in _keys_in(block)]
    return [*map(_english, (*kinds, *OTHER_BLOCKS, *keys, *_OF_THE_FORMS)), *map(_first_line, kinds.values())]


def _english(key: str) -> str:
    words = key.replace("_", " ").replace("-", " ")
    return words[:1].upper() + words[1:]


def _first_line(kind: type) -> str:
    return (kind.__doc__ or "").split("\n")[0]


def _keys_in(hint: Any) -> Iterator[str]:
    """With those of the tables inside it, and the words that a key can be."""
    hint, written = unwrapped(hint)
    if written:
        return
    if get_origin(hint) is Literal:
        yield from (word for word in get_args(hint) if isinstance(word, str))
    elif isinstance(hint, type) and dataclasses.is_dataclass(hint):
        for name, key in declared_keys(hint).items():
            yield from (name, *(each.lower() for each in key.declared.columns), *_keys_in(key.type))
    else:
        yield from (key for inner in get_args(hint) for key in _keys_in(inner))
