"""How deep inside other stages the lab is working, so that a function that calls itself can be stopped."""

import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from muppetnb.chance.limits import MAX_NESTED_STAGES, SIMULATE, TooBig

_WRITTEN_OUT = 6  # anything deeper comes from a function that calls itself

_PLACE: ContextVar[tuple[int, Iterator[int]] | None] = ContextVar("place", default=None)


def depth() -> int:
    place = _PLACE.get()
    return place[0] if place else 0


def is_inside() -> bool:
    return _PLACE.get() is not None


@contextmanager
def inside() -> Iterator[None]:
    deep, stages = _PLACE.get() or (0, itertools.count())
    if deep >= _WRITTEN_OUT and next(stages) > MAX_NESTED_STAGES:
        raise TooBig(
            f"This function calls itself in more than {MAX_NESTED_STAGES:,} different ways. {SIMULATE}"
        )
    token = _PLACE.set((deep + 1, stages))
    try:
        yield
    finally:
        _PLACE.reset(token)
