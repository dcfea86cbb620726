"""A served page's trials, a few at a time, so that a slow experiment holds nobody up and can be stopped."""

import math
import time
from collections.abc import Callable
from typing import Any

from muppetnb.chance import Sample
from muppetnb.language import tr, trc
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import set_visible

SLICE_SECONDS = 0.02
FIRST_PIECE, MOST_GROWTH = 1, 30


class LongRun:
    """`take` is given the trials once they are all done, or stopped. A quick experiment needs no wait.

    They run on the server's loop, since a lesson's own Python may not travel to a worker.
    """

    def __init__(
        self, panel: Panel, simulate: Callable[[int], Sample[Any]], take: Callable[[Sample[Any]], object]
    ) -> None:
        self._panel, self._simulate, self._take = panel, simulate, take
        self._left, self._done, self._is_due = 0, Sample[Any](), False
        self._piece, self._quickest = FIRST_PIECE, math.inf
        self.stop_button = panel.button(trc("trials", "Stop"), self.stop)
        set_visible(self.stop_button, False)

    def add(self, trials: int) -> None:
        self._left += trials
        if not self._is_due:
            self._go_on()

    def stop(self) -> None:
        done, self._done, self._left = self._done, Sample(), 0
        set_visible(self.stop_button, False)
        if done.trials:
            self._take(done)

    def _go_on(self) -> None:
        self._is_due, until = False, time.perf_counter() + SLICE_SECONDS
        try:
            while self._left:
                self._do_a_piece()
                if time.perf_counter() > until:
                    break
            self._is_due = bool(self._left) and self._panel.later(0, self._go_on)
        finally:
            if self._is_due:
                self.stop_button.description = tr("Stop ({count:,} to go)", count=self._left)
                set_visible(self.stop_button, True)
            else:
                self.stop()

    def _do_a_piece(self) -> None:
        """The next is sized to fill a slice, or twice the time that even the smallest takes."""
        trials, began = min(self._piece, self._left), time.perf_counter()
        self._done += self._simulate(trials)
        self._left -= trials
        seconds = max(time.perf_counter() - began, 1e-6)
        self._quickest = min(self._quickest, seconds)
        if trials == self._piece or seconds > SLICE_SECONDS:
            growth = min(MOST_GROWTH, max(SLICE_SECONDS, 2 * self._quickest) / seconds)
            self._piece = math.ceil(trials * growth)
