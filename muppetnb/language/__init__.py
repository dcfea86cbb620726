"""Words and numbers in the language of the page that is running.

A message is a whole English sentence with named values, and is its own key in the catalogues.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache, partial, wraps
from threading import get_ident
from typing import Any, Generic, ParamSpec, TypeVar

from muppetnb.language.languages import CONTEXT_ENDS, ENGLISH, Language, find_language
from muppetnb.language.names import current_names, naming, shown_name
from muppetnb.scope import current_scope

__all__ = [
    "ENGLISH",
    "NC_",
    "N_",
    "Language",
    "cached_by_language",
    "current_language",
    "in_current_language",
    "local_numbers",
    "naming",
    "property_by_language",
    "set_language",
    "shown_name",
    "speaking",
    "tr",
    "trc",
    "trn",
]

P = ParamSpec("P")
T = TypeVar("T")

_CHOSEN = "language"
"""Its key among a page's values. One that is spoken for a while has a thread's id as its key."""


def current_language() -> Language:
    values = current_scope().values
    return values.get(get_ident()) or values.get(_CHOSEN, ENGLISH)  # type: ignore[no-any-return]


def set_language(tag: str) -> None:
    """Show what comes next in this language: "en", "es", or "es-MX" for that country's numbers."""
    current_scope().values[_CHOSEN] = find_language(tag)


@contextmanager
def speaking(language: Language | str) -> Iterator[None]:
    """Another language for a while, on this page and this thread alone."""
    values, thread = current_scope().values, get_ident()
    before = values.get(thread)
    values[thread] = find_language(language) if isinstance(language, str) else language
    try:
        yield
    finally:
        values[thread] = before


def tr(message: str, /, **values: object) -> str:
    """The message in the page's language. Never call it on import, nor on a user's text.

    >>> tr("{name} has won!", name="Gobo")
    'Gobo has won!'
    """
    return current_language().translated(message, values)


def trc(context: str, message: str, /, **values: object) -> str:
    """For English that can mean two things. The context tells a translator which."""
    return tr(NC_(context, message), **values)


def trn(one: str, many: str, n: Any, /, **values: object) -> str:
    """The form of a message that suits the number `n`.

    >>> trn("Move {n} space.", "Move {n} spaces.", 3)
    'Move 3 spaces.'
    """
    return current_language().counted(one, many, n, {"n": n, **values})


def N_(message: str) -> str:
    """Marks a constant for the catalogues. `tr` translates it where it is shown."""
    return message


def NC_(context: str, message: str) -> str:
    """Like `N_`, with a context. The result is a key, which only `tr` can show."""
    return f"{context}{CONTEXT_ENDS}{message}"


def local_numbers(text: str) -> str:
    """Our own text, whose numbers are written 1,234.5, with the page's marks. Apply it once."""
    return current_language().numbers_in(text)


def in_current_language(work: Callable[[], T]) -> Callable[[], T]:
    """`work`, which keeps to this page's language wherever it runs, even in another process."""
    return (
        work
        if (language := current_language()) is ENGLISH
        else partial(_run_in, language.tag, current_names(), work)
    )


def _run_in(tag: str, names: Mapping[str, str], work: Callable[[], T]) -> T:
    with speaking(tag), naming(names):
        return work()


def cached_by_language(most: int | None = None) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """`lru_cache`, for a function whose result holds words or written numbers."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        kept = lru_cache(most, typed=True)(lambda _, /, *values, **named: function(*values, **named))
        return wraps(function)(lambda *values, **named: kept(current_language(), *values, **named))

    return decorate


class property_by_language(Generic[T]):
    """`cached_property`, for a value that holds words, on an object that pages share."""

    def __init__(self, make: Callable[[Any], T]) -> None:
        self._make, self.__doc__ = make, make.__doc__

    def __get__(self, owner: object, kind: object = None) -> T:
        if owner is None:
            return self  # type: ignore[return-value]
        kept: dict[Language, T] = vars(owner).setdefault(f"{self._make.__name__} by language", {})
        if (language := current_language()) not in kept:
            kept[language] = self._make(owner)
        return kept[language]
