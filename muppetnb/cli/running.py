"""Telling that a server is running already, by a lock that the system lets go of however it stops."""

import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from muppetnb.errors import Refusal
from muppetnb.storage.files import delete, write_atomically

STARTING_SECONDS = 90
"""How long a second start waits for the first one's links. A double click makes both at once."""


class RunningNote:
    """One server's lock, and its links."""

    def __init__(self, folder: Path, name: str) -> None:
        self._lock, self._links = FileLock(folder / f"{name}.lock"), folder / f"{name}.json"

    def claim(self) -> dict[str, str]:
        """The links of the server that is running. If there is none, this process is now the one."""
        deadline = time.monotonic() + STARTING_SECONDS
        while time.monotonic() < deadline:
            with suppress(Timeout):
                self._lock.acquire(blocking=False)
                delete(self._links)  # left by one that was killed
                return {}
            with suppress(OSError, msgspec.DecodeError):
                return msgspec.json.decode(self._links.read_bytes(), type=dict[str, str])
            time.sleep(0.2)
        raise Refusal("muppetnb is still starting. Wait a little, and try again.")

    def others(self) -> list[str]:
        """The names of the other servers that are running, or starting."""
        files = (each for each in self._links.parent.glob("*.lock") if each.stem != self._links.stem)
        return [each.stem for each in files if _is_held(each)]

    def publish(self, links: Mapping[str, str]) -> None:
        write_atomically(self._links, msgspec.json.encode(links))

    def release(self) -> None:
        if self._lock.is_locked:
            delete(self._links)
            self._lock.release()


def _is_held(file: Path) -> bool:
    with suppress(Timeout), FileLock(file, timeout=0):
        return False
    return True
