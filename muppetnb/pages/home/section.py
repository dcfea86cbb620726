"""What the parts of the page of all her classes have in common."""

from collections.abc import Callable
from pathlib import Path

from muppetnb.classes.directory import ClassDirectory, KnownClass
from muppetnb.classes.library import LessonLibrary
from muppetnb.pages.home.host import Host
from muppetnb.widgets.panel import Panel


class HomeView:
    """Her classes and her own lessons, as they were when the page last looked."""

    ask: Callable[[str, str, Callable[[], object]], object]
    """Set by the page. It takes a question, the label of its yes, and what to do then."""
    edit: Callable[[Path], None]
    """Set by the page. It opens a lesson's file in the editor."""
    is_editing = False
    is_on_server = False
    """Only there may she have Python run: elsewhere her link can be overheard."""

    def __init__(self, directory: ClassDirectory, host: Host) -> None:
        self.directory, self.host, self.library = directory, host, LessonLibrary(directory)
        self.catch_up: Callable[[], None] = self.refresh
        self.classes: list[KnownClass] = []
        self._seen: object = None
        self.refresh()

    def refresh(self) -> None:
        """Classes and lessons are slow to read, so that is done only when they may have changed."""
        if self._signs_of_change() != self._seen:
            self.classes, self.own_lessons = self.directory.classes(), self.library.plans()
            self._seen = self._signs_of_change()

    def look_again(self) -> None:
        self._seen = None

    def _signs_of_change(self) -> object:
        classes = [each.is_there and bool(self.host.book(each).live) for each in self.classes]
        return self.directory.changes, classes, [file.stat().st_mtime_ns for file in self.library.files()]


class Section(Panel):
    """A part of the page. It never polls: the page does, and calls `draw`."""

    def __init__(self, view: HomeView) -> None:
        super().__init__()
        self.view = view
        self.lay_out()

    def lay_out(self) -> None:
        raise NotImplementedError

    def draw(self) -> None:
        pass

    def guard(self, callback: Callable[..., object]) -> Callable[..., None]:
        """Whatever the teacher does, the page then catches up."""

        def gesture(*arguments: object) -> None:
            try:
                callback(*arguments)
            finally:
                self.view.look_again()
                self.view.catch_up()

        return super().guard(gesture)
