"""Slowing down whoever guesses at pupils' codes, without shutting anybody out."""

import time
from collections import deque

REMEMBERED_SECONDS = 600
FREE_ON_A_DEVICE, LONGEST_SHUT_SECONDS = 3, 60
FREE_IN_A_CLASS, LONGEST_HELD_SECONDS = 10, 10


class WrongCodes:
    """A class's recent ones. Addresses play no part, since a whole school may have one.

    A guesser can drop her cookie and be a new device, so after many of them every code is held for some
    seconds before it is looked at. An open page has to sit that out, and a class has only so many of those.
    """

    def __init__(self) -> None:
        self._tries = deque[tuple[str, float]](maxlen=1000)

    def note(self, device: str) -> None:
        self._tries.append((device, time.monotonic()))

    @property
    def held_seconds(self) -> int:
        return min(max(len(self._recent()) - FREE_IN_A_CLASS, 0), LONGEST_HELD_SECONDS)

    def shut_seconds(self, device: str) -> float:
        """For how much longer the device may try no code."""
        times = [at for each, at in self._recent() if each == device]
        if (over := len(times) - FREE_ON_A_DEVICE) < 0:
            return 0
        return max(times[-1] + min(LONGEST_SHUT_SECONDS, 2 << over) - time.monotonic(), 0)

    def _recent(self) -> deque[tuple[str, float]]:
        while self._tries and time.monotonic() - self._tries[0][1] > REMEMBERED_SECONDS:
            self._tries.popleft()
        return self._tries
