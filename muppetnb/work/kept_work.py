"""The works that a store holds for one lesson, and which of them a notebook should open."""

from muppetnb.errors import SaveError
from muppetnb.storage import Journal, Store, stable_id
from muppetnb.storage.files import read_text
from muppetnb.work import hand_in
from muppetnb.work.entries import LessonEntry
from muppetnb.work.names import made_longer
from muppetnb.work.work import Work


class KeptWork:
    """Works go by their journals' ids. `remark` tells of files in format 1 that can't be opened."""

    def __init__(self, store: Store, lesson: str) -> None:
        self._store, self._lesson, self._topic = store, lesson, f"lesson-{lesson}"
        self.remark = ""
        self._own_file: str | None = None
        self._set_aside: set[str] = set()
        self._bring_in_files()

    def journal(self, id: str | None = None) -> Journal[LessonEntry]:
        return self._store.journal(self._topic, LessonEntry, id)

    def works(self) -> dict[str, Work]:
        """The latest first. One that lives on whole in another, under the same name, is left out."""
        journals = self._store.journals(self._topic, LessonEntry)
        works = {journal.id: Work(self._lesson, tuple(journal.entries)) for journal in journals}
        for id, work in reversed(list(works.items())):
            if any(_lives_on(work, other) for other in works.values() if other is not work):
                del works[id]
        return works

    def last_open(self) -> str | None:
        """The work that this notebook last had open."""
        return self._store.last_open(self._topic) or self._own_file

    def only_work(self) -> str | None:
        """The one work that there is, unless somebody has started afresh since."""
        works, latest = self.works(), self._store.last_open(self._topic, anywhere=True)
        started_afresh = not self.journal(latest).entries if latest else works.keys() <= self._set_aside
        return next(iter(works)) if len(works) == 1 and not started_afresh else None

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
                self.remark = f"{error} It has been left as it is."
                continue
            if work.lesson != self._lesson:
                continue
            id = stable_id(file.parent.name, [entry.id for entry in work.entries[:1]], file.name)
            self.journal(id).merge(work.entries)
            if file.name != current:
                self._set_aside.add(id)
            elif file.parent.name == self._store.notebook:
                self._own_file = id


def _lives_on(work: Work, other: Work) -> bool:
    same_name = bool(work.name) and made_longer(work.name, other.name)
    whole = {entry.id for entry in work.without_old_drafts().entries} <= {entry.id for entry in other.entries}
    return whole and (same_name or len(work.entries) == len(other.entries))
