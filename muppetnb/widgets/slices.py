"""Long work in short slices, so that the page still answers clicks."""

import time
from collections.abc import Callable

from muppetnb.widgets.panel import Panel

PAUSE_SECONDS = 0.01


class Slices:
    """Calls `work` as often as was asked for, and `report` after each slice. `left` is still to do."""

    def __init__(
        self, panel: Panel, work: Callable[[], object], report: Callable[[], object], seconds: float
    ) -> None:
        self._panel, self._work, self._report, self._seconds = panel, work, report, seconds
        self.left = 0
        self._waiting = False

    def add(self, times: int) -> None:
        self.left += times
        if not self._waiting:
            self._go_on()

    def stop(self) -> None:
        self.left = 0

    def _go_on(self) -> None:
        self._waiting = False
        try:
            while self.left and not self._waiting:
                until = time.monotonic() + self._seconds
                while self.left and time.monotonic() < until:
                    self.left -= 1
                    self._work()
                self._report()
                self._waiting = bool(self.left) and self._panel.later(PAUSE_SECONDS, self._go_on)
        finally:
            if not self._waiting:  # after an exception, the next click starts afresh
                self.stop()
