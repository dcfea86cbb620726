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
        self._owed = self._has_timer = False

    def __call__(self) -> None:
        now = time.monotonic()
        self._allowance = min(self._burst, self._allowance + (now - self._checked) * self._per_second)
        self._checked = now
        if self._allowance >= 1:
            self._pass_on()
        else:
            self._owed = True
            self._has_timer = self._has_timer or later(1 / self._per_second, self._catch_up)
            if not self._has_timer:
                self._pass_on()

    def _catch_up(self) -> None:
        self._has_timer = False
        if self._owed:
            self._pass_on()

    def _pass_on(self) -> None:
        self._allowance, self._owed = max(self._allowance - 1, -1), False
        self._callback()
