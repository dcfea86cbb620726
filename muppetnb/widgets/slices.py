"""Long work in short slices, so that the page still answers clicks, and the work can be stopped."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Generic, TypeVar

from muppetnb.scope import current_scope, work_for
from muppetnb.widgets.panel import Panel

T = TypeVar("T")

PAUSE_SECONDS = 0.01
SECONDS_IN_A_WORKER = 0.25
"""Other pages' charts wait that long for it."""


class Slices(Generic[T]):
    """Does numbered pieces of work, on a server in its workers. `left` is how many are still to do.

    `next_work` gives a function from a piece's number to its result, and the first number that is not done.
    `take` is given each slice's results.
    """

    def __init__(
        self,
        panel: Panel,
        next_work: Callable[[], tuple[Callable[[int], T], int]],
        take: Callable[[list[T]], object],
        seconds: float,
    ) -> None:
        self._panel, self._next_work, self._take = panel, next_work, take
        self._seconds = min(seconds, SECONDS_IN_A_WORKER) if current_scope().is_served else seconds
        self.left = 0
        self._job: Future[list[T]] | None = None
        self._is_waiting = False

    def add(self, times: int) -> None:
        self.left += times
        if not self._is_waiting:
            self._go_on()

    def stop(self) -> None:
        self.left = 0
        if self._job:
            self._job.cancel()

    def _go_on(self) -> None:
        self._is_waiting = False
        while self.left and not self._is_waiting:  # it goes round only where there are no timers
            work, first = self._next_work()
            self._is_waiting = True
            self._job = self._panel.in_background(
                partial(work_for, self._seconds, work, range(first, first + self.left)), self._took
            )
            self._job.add_done_callback(self._forget_if_failed)

    def _took(self, results: list[T]) -> None:
        self.left -= len(results)
        try:
            self._take(results)
        except Exception:
            self.left = 0
            raise
        finally:
            self._is_waiting = bool(self.left) and self._panel.later(PAUSE_SECONDS, self._go_on)

    def _forget_if_failed(self, job: Future[list[T]]) -> None:
        """The next click then starts afresh."""
        if job.cancelled() or job.exception():
            self.left, self._is_waiting = 0, False
