"""Doing something a little later, without holding up the kernel."""

import asyncio
import time
from collections.abc import Callable

BURST = 20
CALLS_PER_SECOND = 20


def later(seconds: float, callback: Callable[[], object]) -> bool:
    """False if nothing can be scheduled, as in a plain script.

    The loop is looked up each time, because clicks may run on another thread than the cells.
    """
    try:
        asyncio.get_running_loop().call_later(seconds, callback)
    except RuntimeError:
        return False
    return True


class Throttle:
    """Passes calls on at once, but folds a flood of them into a few, of which one comes last.

    Jupyter drops a kernel's messages past a thousand a second, and a loop of moves in a cell would get there.
    """

    def __init__(self, callback: Callable[[], object]) -> None:
        self._callback = callback
        self._allowance, self._checked = float(BURST), time.monotonic()
        self._owed = False

    def __call__(self) -> None:
        now = time.monotonic()
        self._allowance = min(BURST, self._allowance + (now - self._checked) * CALLS_PER_SECOND)
        self._checked = now
        if self._allowance >= 1:
            self._allowance -= 1
            self._callback()
        elif not self._owed:
            self._owed = True
            if not later(1 / CALLS_PER_SECOND, self._catch_up):
                self._catch_up()

    def _catch_up(self) -> None:
        self._owed = False
        self._callback()
