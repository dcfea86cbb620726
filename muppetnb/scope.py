"""Which page the running code belongs to. A notebook or a script is one page, and a server has many."""

import asyncio
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Generic, TypeVar, cast

T = TypeVar("T")
Callback = Callable[[], object]


class Scope:
    """A page's own values, and how it waits and works. This is a kernel's: a server's pages override it."""

    is_served = False

    def __init__(self) -> None:
        self.values: dict[Hashable, Any] = {}

    @contextmanager
    def entered(self) -> Iterator[None]:
        """Whatever is made or looked up in here is this page's."""
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)

    def own(self, key: Hashable, make: Callable[[], T]) -> T:
        """This page's one object for a key, made when it is first asked for."""
        if key not in self.values:
            self.values[key] = make()
        return cast(T, self.values[key])

    def notify(self, callback: Callback) -> None:
        """Call an observer of this page's, whichever page made the change."""
        callback()

    def later(self, seconds: float, callback: Callback) -> bool:
        """False if nothing can be scheduled, as in a plain script.

        The loop is looked up each time, because clicks may run on another thread than the cells.
        """
        try:
            asyncio.get_running_loop().call_later(seconds, callback)
        except RuntimeError:
            return False
        return True

    def submit(self, work: Callable[[], T]) -> Future[T]:
        """Start heavy work. A kernel has nobody else to keep waiting, and does it at once."""
        done: Future[T] = Future()
        try:
            done.set_result(work())
        except Exception as error:
            done.set_exception(error)
        return done


_current = ContextVar("scope", default=Scope())  # noqa: B039  # the kernel's is meant to be shared


def current_scope() -> Scope:
    return _current.get()


class PerPage(Generic[T]):
    """A variable of which each page has its own. It is None until that page sets it."""

    def get(self) -> T | None:
        return current_scope().values.get(self)

    def set(self, value: T | None) -> None:
        current_scope().values[self] = value


def work_for(seconds: float, work: Callable[[int], T], numbers: range) -> list[T]:
    """As many pieces as fit. It is here so that a worker need not import widgets, which take 15 MB."""
    results, until = [], time.monotonic() + seconds
    for number in numbers:
        results.append(work(number))
        if time.monotonic() >= until:
            break
    return results
