"""Telling the teacher that work can't be saved."""

import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from muppetnb.classes.live_class import LiveClass
from muppetnb.language import N_, tr
from muppetnb.storage import new_id
from muppetnb.storage.journal import unsaved
from muppetnb.text import listed

SECONDS_BETWEEN_PROBES = 10

_DISK = N_(
    "The class's work can't be saved: {cause}. Make room on the disk, or make it writable, and keep the "
    "class running. What pupils do meanwhile is then saved by itself."
)
_PUPILS = N_(
    "The latest work of {names} is not saved. Check that the class's folder has room and is writable, and "
    "keep the class running. The work is then saved by itself."
)


def saving_trouble(live: LiveClass) -> str:
    """What to tell the teacher if this process can't save work. Otherwise it is empty."""
    ids = {place.partition("/")[0].removeprefix(f"{live.store.person}-") for place in unsaved()}
    if names := {pupil.name for pupil in map(live.roster.now_known_as, ids) if pupil}:
        return tr(_PUPILS, names=listed(sorted(names)))
    cause = _probe(live.store.path(), time.monotonic() // SECONDS_BETWEEN_PROBES)
    return cause and tr(_DISK, cause=cause)


@lru_cache(maxsize=16)
def _probe(folder: Path, period: float) -> str:
    """Try a write, once in each period, so that she hears of a full disk before a pupil does."""
    probe = folder / f".{new_id()}.tmp"
    try:
        probe.write_bytes(bytes(4096))
    except OSError as error:
        return "" if isinstance(error, FileNotFoundError) else str(error.strerror)
    finally:
        with suppress(OSError):
            probe.unlink()
    return ""
