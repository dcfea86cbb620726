"""Doing something a little later, without holding up the kernel."""

import time
from collections.abc import Callable

from muppetnb.scope import current_scope

BURST = 20
CALLS_PER_SECOND = 20


def later(seconds: float, callback: Callable[[], object]) -> bool:
    """False if nothing can be scheduled, as in a plain script. It is forgotten if the page closes."""
    return current_scope().later(seconds, callback)


class Throttle:
    """Passes calls on at once, but folds a flood of them into a few, of which one comes last.

    Jupyter drops a kernel's messages past a thousand a second, and a loop of moves in a cell would get there.
    """

    def __init__(self, callback: Callable[[], object], burst: int = 0, per_second: float = 0) -> None:
        self._callback, self._burst = callback, burst or BURST
        self._per_second = per_second or CALLS_PER_SECOND
        self._allowance, self._checked = float(self._burst), time.monotonic()
        self._owed = False

    def __call__(self) -> None:
        now = time.monotonic()
        self._allowance = min(self._burst, self._allowance + (now - self._checked) * self._per_second)
        self._checked = now
        if self._allowance >= 1:
            self._allowance -= 1
            self._callback()
        elif not self._owed:
            self._owed = True
            if not later(1 / self._per_second, self._catch_up):
                self._catch_up()

    def _catch_up(self) -> None:
        self._owed = False
        self._callback()
