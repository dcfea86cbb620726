"""Where each pupil had got to. It is apart from her work, so turning a page adds nothing to a hand-in."""

from muppetnb.storage import Entry, Store, stable_id
from muppetnb.work.entries import ShortId


class Bookmark(Entry, frozen=True):
    work: ShortId
    """Empty for a work with nothing in it yet, whose id doesn't outlast the kernel."""
    screen: str
    step: ShortId = ""
    """The first that she still had to do there."""


class Bookmarks:
    def __init__(self, store: Store, lesson: str) -> None:
        self._journal = store.journal("bookmarks", Bookmark, stable_id(lesson))

    def latest(self, work: str) -> Bookmark | None:
        self._journal.refresh()
        return next((mark for mark in reversed(self._journal.entries) if mark.work == work), None)

    def find(self, work: str) -> str | None:
        return mark.screen if (mark := self.latest(work)) else None

    def put(self, work: str, screen: str, step: str = "") -> None:
        if not (mark := self.latest(work)) or (mark.screen, mark.step) != (screen, step):
            self._journal.add(Bookmark(work, screen, step))
