"""The work of the live class that has a markbook's name. It is read where it lies, and never copied."""

from typing import NamedTuple

from muppetnb.classes import LiveClass
from muppetnb.work.work import Work


class LiveWork(NamedTuple):
    """One pupil's, in one lesson, as it is now."""

    id: str
    """Hers in the roster."""
    lesson: str
    name: str
    work: Work


def live_works(live: LiveClass | None, lesson: str) -> list[LiveWork]:
    """Of all who have begun the lesson."""
    if not live:
        return []
    with live.lock:
        works = [(pupil, live.work(pupil.id, lesson)) for pupil in live.roster.pupils.values()]
    return [LiveWork(pupil.id, lesson, pupil.name, work) for pupil, work in works if work.entries]
