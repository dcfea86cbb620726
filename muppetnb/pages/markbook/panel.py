"""The markbook's frame: which class, which tab, and the downloads."""

import threading
from functools import partial

from muppetnb.classes.changes import TOPIC
from muppetnb.pages.markbook.class_choice import ClassChoice
from muppetnb.pages.markbook.marking import MarkingTab
from muppetnb.pages.markbook.people import ClassListTab, DeletingTab
from muppetnb.pages.markbook.results import ByLessonTab, ByQuestionTab, BySkillTab, PupilTab
from muppetnb.pages.markbook.tab import InView, RollTab
from muppetnb.pages.markbook.tally_panel import LOOK_AGAIN_SECONDS, TallyPanel
from muppetnb.reports.markbook import Markbook
from muppetnb.text import counted
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, row, set_class, set_visible, styled
from muppetnb.widgets.transfer import DownloadButton

TABS: dict[type[RollTab] | type[TallyPanel], str] = {
    ByLessonTab: "Lessons",
    ByQuestionTab: "Questions",
    BySkillTab: "Skills",
    PupilTab: "One pupil",
    MarkingTab: "Written answers",
    ClassListTab: "Class list",
    TallyPanel: "Tally and codes",
    DeletingTab: "Delete",
}


class MarkbookPanel(Panel):
    """What a markbook shows as a cell's value. Without `other_classes`, it keeps to this one."""

    def __init__(self, book: Markbook, other_classes: bool = True) -> None:
        super().__init__(threading.RLock())
        self.book, self._followed = book, set[Markbook]()
        self.tab: RollTab | TallyPanel | None = None
        self._in_view = InView(lesson=book.latest_lesson)
        self._classes = ClassChoice(self, self._turn_to) if other_classes else None
        self._title, self._unsaved, self._stage = Words("", "heading"), Words("", "callout"), column()
        self._buttons = {
            kind: self.button(label, partial(self._open, kind), "tab") for kind, label in TABS.items()
        }
        self._to_place = self.button("", partial(self._open, ClassListTab), "small", "to-place")
        downloads = (
            DownloadButton(self, label, partial(self._file, kind), "small")
            for label, kind in (("Download .xlsx", ".xlsx"), ("Download CSV", ".csv"))
        )
        choosing = [self._classes.box] if self._classes else []
        top = row(*choosing, self._title, self._to_place, styled(row(*downloads), "at-the-end"))
        tabs = row(*self._buttons.values(), classes=["markbook-tabs"])
        self.show(column(top, tabs, self.notice, self._unsaved, self._stage, classes=["card", "markbook"]))
        self._turn_to(book)
        self.later(LOOK_AGAIN_SECONDS, self._look_again)

    def _turn_to(self, book: Markbook) -> None:
        self.book = book
        if book not in self._followed:
            self._followed.add(book)
            self.follow(book, "changes", self._refresh)
        if not book.roll.parcels:
            self._open(TallyPanel)
        else:
            self._open(type(self.tab) if self.tab else ByLessonTab)

    def _open(self, kind: type[RollTab] | type[TallyPanel]) -> None:
        before, book = self.tab, self.book
        if isinstance(before, TallyPanel):
            self._in_view.lesson = before.lesson.value
        if issubclass(kind, TallyPanel):
            lesson = self._in_view.lesson if self._in_view.lesson in book.plans else book.latest_lesson
            self.tab = TallyPanel(book, lesson, other_classes=False)
        else:
            self.tab = kind(book, self._in_view, self._lock)
        self._stage.children = [self.tab]
        if before:
            before.close()
        for each, button in self._buttons.items():
            set_class(button, "mnb-primary", each is kind)
        self._refresh()

    def _file(self, kind: str) -> tuple[str, bytes]:
        return f"{self.book.name} markbook{kind}", self.book.as_file(kind)

    def _look_again(self) -> None:
        self.later(LOOK_AGAIN_SECONDS, self._look_again)
        self._refresh()

    def _refresh(self) -> None:
        book, roll = self.book, self.book.roll
        if book.journal.entries:
            book.store.note_open(TOPIC, book.journal.id)
        pupils = counted(len(roll.pupils), "pupil")
        self._title.say(pupils if self._classes else f"{book.name}: {pupils}")
        self._to_place.description = f"{len(roll.unplaced)} to place"
        set_visible(self._to_place, roll.unplaced)
        if self._classes:
            self._classes.show(book)
        if isinstance(self.tab, RollTab):
            self._unsaved.say(f"{book.remark} {book.journal.trouble}".strip())
            self.tab.refresh()
        else:
            self._unsaved.say("")  # the tally says it

    def __repr__(self) -> str:
        return repr(self.book)
