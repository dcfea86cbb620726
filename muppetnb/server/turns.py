"""The queue for what pages do by themselves, which gives way to whatever browsers ask for."""

import asyncio
import time
from collections import deque
from collections.abc import Callable

TURN_SECONDS = 0.003
GAP_SECONDS = 0.001
"""A message takes the loop several rounds to read. In this gap it gets them all."""


class Turns:
    def __init__(self) -> None:
        self._waiting: deque[Callable[[], object]] = deque()
        self._is_due = False

    def add(self, callback: Callable[[], object]) -> None:
        self._waiting.append(callback)
        self._schedule()

    def _schedule(self) -> None:
        if self._waiting and not self._is_due:
            self._is_due = True
            asyncio.get_running_loop().call_later(GAP_SECONDS, self._take)

    def _take(self) -> None:
        until = time.perf_counter() + TURN_SECONDS
        try:
            while self._waiting and time.perf_counter() < until:
                self._waiting.popleft()()
        finally:
            self._is_due = False
            self._schedule()
