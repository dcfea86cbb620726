"""A pupil's own store in a class: with the work of whoever was merged into her, and shared with a partner."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from muppetnb.storage import Journal, Store, new_id
from muppetnb.storage.place import Folder
from muppetnb.work.entries import Hinted, Revealed, Shown, Tried

LESSON_TOPIC = "lesson-"
"""Lessons and practice count for both of a pair. Half a kept game would be of no use to a partner."""
ONLY_WORK = "live"
"""In a class, a pupil has one work for each lesson, so nobody is asked whose to open."""


class _LinkedJournal(Journal[Any]):
    """Also reads the `sources`, and adds to the `copies`."""

    def __init__(
        self,
        id: str,
        kinds: Any,
        folder: Callable[[], Path],
        sources: Sequence[Journal[Any]],
        copies: Sequence[Journal[Any]],
    ) -> None:
        self._sources, self._copies = sources, copies
        super().__init__(id, kinds, folder)

    def merge(self, entries: Iterable[Any]) -> list[Any]:
        new = super().merge(entries)
        for copy in self._copies:
            copy.merge([*self._help_seen(copy, new), *new] if new else [])
            self._write_fault = self._write_fault or copy._write_fault
        return new

    def _help_seen(self, copy: Journal[Any], new: list[Any]) -> list[Any]:
        """The hints and answers on her screen from before a partner came, if this is his first try there."""
        steps = {each.step for each in new if isinstance(each, Tried)}
        steps -= {each.step for each in copy.entries if steps and isinstance(each, Tried)}
        return [
            each
            for each in self.entries
            if isinstance(each, Hinted | Shown | Revealed) and each.step in steps
        ]

    def refresh(self) -> bool:
        with self._lock:
            before = len(self.entries)
            super().refresh()
            for source in self._sources:
                source.refresh()
                for entry in source.entries:
                    self._take(entry)
            return len(self.entries) > before


class PupilStore(Store):
    """Reads the stores of `merged` too, and adds what is done from now on to those of `partners` too.

    A partner's copy of an entry has the same id, so a pair's goes count once in the class's total.
    """

    def __init__(
        self, folder: Folder | None, person: str, merged: Iterable[str] = (), partners: Iterable[str] = ()
    ) -> None:
        super().__init__(folder, person)
        self._merged = [Store(folder, each) for each in merged]
        self._partners = [Store(folder, each) for each in partners]

    def journal(self, topic: str, kinds: Any, id: str | None = None) -> Journal[Any]:
        id = id or new_id()
        if (topic, id) not in self._open and (self._merged or self._partners):
            sharing = self._partners if topic.startswith(LESSON_TOPIC) else []
            sources = [each.journal(topic, kinds, id) for each in self._merged]
            copies = [each.journal(topic, kinds, id) for each in sharing]
            self._open[topic, id] = _LinkedJournal(id, kinds, partial(self.path, topic, id), sources, copies)
        return super().journal(topic, kinds, id)

    def journals(self, topic: str, kinds: Any) -> list[Journal[Any]]:
        for store in self._merged:
            for journal in store.journals(topic, kinds):
                self.journal(topic, kinds, journal.id)
        return super().journals(topic, kinds)

    def followed(self, topic: str = "") -> tuple[str, ...]:
        return tuple(f"{each.person}/{topic}" for each in (self, *self._merged))

    def last_open(self, topic: str, anywhere: bool = False) -> str | None:
        return ONLY_WORK if topic.startswith(LESSON_TOPIC) else super().last_open(topic, anywhere)
