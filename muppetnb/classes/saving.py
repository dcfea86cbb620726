"""Telling the teacher that work can't be saved, when the disk that would carry the news may be full.

Each device has an empty file, made beforehand, whose time it sets while its saves fail. That needs no room.
On a read-only disk not even that works, so the teacher's page also tries a write of its own.
"""

import os
import time
from contextlib import suppress

from muppetnb.classes.live_class import LiveClass
from muppetnb.storage import new_id
from muppetnb.text import listed

SECONDS_TO_LAPSE = 10
"""A page that is gone no longer renews its alarm."""

_TOPIC = "unsaved"
_DISK = (
    "The class's work can't be saved: {cause}. Make room on the disk, or make it writable, and keep the "
    "class running. What pupils do meanwhile is then saved by itself."
)
_PUPILS = (
    "The latest work of {names} is not saved. Check that the class's folder has room and is writable, and "
    "keep the class running. The work is then saved by itself."
)


def set_unsaved(live: LiveClass, device: str, is_unsaved: bool) -> None:
    """Raise, renew or clear a device's alarm. Clear it when the page opens, so that its file is there."""
    file, moment = live.store.path(_TOPIC, device), time.time() if is_unsaved else 0
    with suppress(OSError):
        if not file.exists():
            file.parent.mkdir(exist_ok=True)
            file.touch()
        os.utime(file, (moment, moment))


def saving_trouble(live: LiveClass) -> str:
    """What to tell the teacher if work can't be saved. Otherwise it is empty. It is cheap enough to poll."""
    names = [pupil.name for device in _alarms(live) for pupil in live.roster.on(device)]
    if names:
        return _PUPILS.format(names=listed(sorted(names)))
    probe = live.store.path(f".{new_id()}.tmp")
    try:
        probe.write_bytes(bytes(4096))
    except OSError as error:
        return "" if isinstance(error, FileNotFoundError) else _DISK.format(cause=error.strerror)
    finally:
        with suppress(OSError):
            probe.unlink()
    return ""


def _alarms(live: LiveClass) -> list[str]:
    with suppress(OSError):
        files, since = live.store.path(_TOPIC).iterdir(), time.time() - SECONDS_TO_LAPSE
        return [file.name for file in files if file.stat().st_mtime > since]
    return []
