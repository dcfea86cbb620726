"""The works that a store holds for one lesson, and which of them a notebook should open."""

from muppetnb.errors import SaveError
from muppetnb.language import tr
from muppetnb.storage import Journal, Store, stable_id
from muppetnb.storage.files import read_text
from muppetnb.work import hand_in
from muppetnb.work.entries import LessonEntry, Resumed
from muppetnb.work.names import made_longer, may_become
from muppetnb.work.work import Work


class KeptWork:
    """One lesson's works, by journal id. `remark` tells of files in format 1 that can't be opened."""

    def __init__(self, store: Store, lesson: str) -> None:
        self._store, self._lesson, self._topic = store, lesson, f"lesson-{lesson}"
        self.remark = ""
        self._own_file: str | None = None
        self._set_aside: set[str] = set()
        self._bring_in_files()

    def journal(self, id: str | None = None) -> Journal[LessonEntry]:
        return self._store.journal(self._topic, LessonEntry, id)

    def works(self) -> dict[str, Work]:
        """The latest first. One that another continues, under the same name, is left out."""
        journals = self._store.journals(self._topic, LessonEntry)
        works = {journal.id: Work(self._lesson, tuple(journal.entries)) for journal in journals}
        for id, work in reversed(list(works.items())):
            if work.is_blank or any(
                _is_continued(work, other) for other in works.values() if other is not work
            ):
                del works[id]
        return works

    def last_open(self) -> str | None:
        """The work that this notebook last had open."""
        return self._store.last_open(self._topic) or self._own_file

    def to_open(self) -> tuple[str | None, bool]:
        """The work that this notebook should open, and whether it may be somebody else's.

        That is its own, as far as any notebook has taken it. Failing that, it is the only work that there
        is, unless somebody has started afresh since.
        """
        works = self.works()
        if own := self.last_open():
            work = Work(self._lesson, tuple(self.journal(own).entries))
            later = [id for id in works if own not in works and _is_continued(work, works[id])]
            return (later[0], _came_by_code(work, works[later[0]])) if later else (own, False)
        latest = self._store.last_open(self._topic, anywhere=True)
        is_blank = Work(self._lesson, tuple(self.journal(latest).entries)).is_blank if latest else False
        started_afresh = is_blank if latest else works.keys() <= self._set_aside
        if len(works) != 1 or started_afresh:
            return None, False
        [(id, work)] = works.items()
        return id, bool(work.name)

    def note_open(self, id: str) -> None:
        self._store.note_open(self._topic, id)

    def _bring_in_files(self) -> None:
        current = f"{self._topic}.json"
        files = self._store.released_files
        for file in [*files(current), *files(f"{self._topic}-earlier-*.json")]:
            source = f"{file.parent.name}/{file.name}"
            try:
                work = hand_in.from_json(read_text(file, hand_in.MAX_FILE_BYTES, SaveError), source)
            except SaveError as error:
                self.remark = tr("{error} It has been left as it is.", error=error)
                continue
            if work.lesson != self._lesson:
                continue
            id = stable_id(file.parent.name, [entry.id for entry in work.entries[:1]], file.name)
            self.journal(id).merge(work.entries)
            if file.name != current:
                self._set_aside.add(id)
            elif file.parent.name == self._store.notebook:
                self._own_file = id


def _is_continued(work: Work, other: Work) -> bool:
    """Does the other hold all of this work, under the same name?"""
    if not {entry.id for entry in work.without_old_drafts().entries} <= {entry.id for entry in other.entries}:
        return False
    is_respelt = may_become(work.name, other.name) and not _came_by_code(work, other)
    same_name = bool(work.name) and (made_longer(work.name, other.name) or is_respelt)
    return same_name or len(work.entries) == len(other.entries)


def _came_by_code(work: Work, later: Work) -> bool:
    return any(isinstance(entry, Resumed) and entry.id not in work.ids for entry in later.entries)
