"""Names that are ids as well, such as a lesson's outcomes. They stay, and are shown in other words."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

_names: ContextVar[Mapping[str, str] | None] = ContextVar("names", default=None)


@contextmanager
def naming(names: Mapping[str, str]) -> Iterator[None]:
    """Whatever is drawn in here shows these words for those names."""
    token = _names.set(names)
    try:
        yield
    finally:
        _names.reset(token)


def current_names() -> Mapping[str, str]:
    return _names.get() or {}


def shown_name(name: str) -> str:
    """
    >>> with naming({"pool": "piscina"}):
    ...     shown_name("pool"), shown_name("well")
    ('piscina', 'well')
    """
    return current_names().get(name, name)
