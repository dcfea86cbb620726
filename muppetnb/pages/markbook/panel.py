"""The page that polls a class, and the two that a notebook shows: the markbook and the tally."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from muppetnb.classes.changes import TOPIC
from muppetnb.errors import Refusal
from muppetnb.language import N_, tr, trn
from muppetnb.lessons.widgets.looks import lesson_title, single_clicks
from muppetnb.pages.markbook.grids import LessonsTab, QuestionsTab, SkillsTab
from muppetnb.pages.markbook.marking import MarkingTab
from muppetnb.pages.markbook.marks_out import MarksOutTab
from muppetnb.pages.markbook.pupils import ClassListTab, DeletingTab, PupilTab
from muppetnb.pages.markbook.tab import Chooser, ClassView, TabFrame, follow_class
from muppetnb.pages.markbook.tally_tab import OutcomeCheck, TallyTab
from muppetnb.pages.tasks.teacher import TasksTab
from muppetnb.reports import classes
from muppetnb.reports.markbook import Markbook
from muppetnb.storage import Store
from muppetnb.storage.spreadsheets import to_csv
from muppetnb.storage.xlsx import to_xlsx
from muppetnb.widgets.parts import TextBox, Words, column, row, set_visible, styled
from muppetnb.widgets.transfer import DownloadButton

TALLY = N_("Tally and codes")


class ClassPage(TabFrame):
    """The outermost frame, and the only panel of a page that follows what is saved."""

    poll_seconds = 3.0

    def __init__(self, view: ClassView, first: str = "") -> None:
        self._is_catching_up = False
        super().__init__(view, first)
        styled(self, "teaching")
        view.catch_up = self.catch_up
        self.catch_up()
        follow_class(self, self.book, self.catch_up, self.poll_seconds)

    @property
    def book(self) -> Markbook:
        return self.view.book

    def lay_out(self) -> None:
        super().lay_out()
        self._trouble, self._outcomes = Words("", "callout", "live"), OutcomeCheck(self.view)
        self.warnings = column(self.notice, self._trouble, self._outcomes, classes=["warnings"])

    def catch_up(self) -> None:
        if not self._is_catching_up:
            self._is_catching_up = True
            try:
                self.view.refresh()
                self.refresh()
                self._outcomes.refresh()
                can_correct = self._outcomes.has_matches and isinstance(self.tab, TallyTab)
                set_visible(self._outcomes, self.view.tally.lost_outcomes or can_correct)
                self._trouble.say(" ".join(filter(None, self.troubles())))
            finally:
                self._is_catching_up = False

    def troubles(self) -> list[str]:
        """What can't be read or saved."""
        unsaved = self.book.journal.trouble
        return [
            self.book.remark,
            unsaved and tr("{trouble} Download the results to keep them.", trouble=unsaved),
        ]


class MarkbookTabs(TabFrame):
    """The markbook's tabs, with its downloads."""

    tabs: ClassVar = {
        N_("Lessons"): LessonsTab,
        N_("Questions"): QuestionsTab,
        N_("Skills"): SkillsTab,
        N_("One pupil"): PupilTab,
        N_("Written answers"): MarkingTab,
        N_("Tasks"): TasksTab,
        N_("Marks out"): MarksOutTab,
        N_("Class list"): ClassListTab,
        TALLY: TallyTab,
        N_("Delete"): DeletingTab,
    }

    def lay_out(self) -> None:
        super().lay_out()
        self._size = Words("", "heading")
        self._to_place = self.button("", partial(self.turn_to, "Class list"), "small", "to-place")
        downloads = (
            DownloadButton(self, label, partial(self._file, kind), "small")
            for label, kind in ((tr("Download .xlsx"), ".xlsx"), (tr("Download CSV"), ".csv"))
        )
        self.top = row(self._size, self._to_place, row(*downloads, classes=["far-end"]))
        self.card = column(self.top, self.buttons, self.floor, classes=["card", "markbook"])
        self.show(self.card)

    def draw(self) -> None:
        super().draw()
        register = self.view.register
        pupils = trn("{n:,} pupil", "{n:,} pupils", len(register.pupils))
        self._size.say(f"{self.view.book.name}: {pupils}")
        self._to_place.description = trn("{n} to place", "{n} to place", len(register.unplaced))
        set_visible(self._to_place, register.unplaced)

    def _file(self, kind: str) -> tuple[str, Callable[[], bytes]]:
        book = self.view.book
        make = partial(to_csv, book.rows()) if kind == ".csv" else partial(to_xlsx, book.sheets())
        return tr("{class_name} markbook{kind}", class_name=book.name, kind=kind), make


class NotebookPage(ClassPage):
    """A page on which the teacher chooses among her classes, or starts another."""

    def lay_out(self) -> None:
        super().lay_out()
        self._books: dict[str, Markbook] = {}
        self._store = Store.here() if Store.here().folder else self.book.store
        """The notebook's, though the class may be kept in another folder."""
        self._class, self._new_name = Chooser(self, tr("Class"), self._choose_class), TextBox(tr("New class"))
        self._lesson = Chooser(self, tr("Lesson"), partial(setattr, self.view, "lesson"))
        start = self.button(tr("Start this class"), self._start_class, "primary", "small")
        starting = styled(single_clicks(self._new_name, start), "form", "far-end")
        self.choices = row(self._class, styled(self._lesson, "wide"), starting, classes=["class-choice"])
        self._turn_to_class(self.book)

    def draw(self) -> None:
        super().draw()
        book, key = self.book, classes.key_of(self.book, self._store)
        if book.journal.entries or book.school_class.exists:
            self._store.note_open(TOPIC, key)
        self._class.offer(sorted((self._label(each), id) for id, each in self._books.items()), key)
        self._lesson.offer([(lesson_title(plan), id) for id, plan in book.plans.items()], self.view.lesson)

    def _label(self, book: Markbook) -> str:
        has_namesake = sum(each.journal.id == book.journal.id for each in self._books.values()) > 1
        return f"{book.name} ({book.school_class.path})" if has_namesake else book.name

    def _choose_class(self, id: str) -> None:
        self._turn_to_class(self._books[id])

    def _start_class(self) -> None:
        if not self._new_name.value.strip():
            raise Refusal(tr("Type the class's name first."))
        book = classes.found_or_new(self._store, self._new_name.value)
        book.keep_name()
        self._new_name.value = ""
        self._turn_to_class(book)

    def _turn_to_class(self, book: Markbook) -> None:
        """The teacher's own lessons go with her to the next class."""
        for id, plan in self.book.plans.items():
            if id not in book.plans:
                book.learn(plan)
        self.view.book = book
        for each in (book, *classes.all_markbooks(self._store)):
            if (key := classes.key_of(each, self._store)) not in self._books:
                self._books[key] = each
                self.follow(each, "changes", self.catch_up)


class MarkbookPanel(NotebookPage, MarkbookTabs):
    """What a markbook shows as a cell's value."""

    def __init__(self, book: Markbook) -> None:
        has_work = any(pupil.sources for pupil in book.register.rows)
        super().__init__(ClassView(book, book.latest_lesson), "" if has_work else TALLY)

    def lay_out(self) -> None:
        super().lay_out()
        self.card.children = self.choices, self.top, self.buttons, self.warnings, self.floor
        self.show(self.card)

    def __repr__(self) -> str:
        return repr(self.book)


class TallyPanel(NotebookPage):
    """What `mnb.tally` returns: the markbook's tally alone, for a projector."""

    tabs: ClassVar = {TALLY: TallyTab}

    def __init__(self, book: Markbook, lesson: int | str) -> None:
        super().__init__(ClassView(book, book.plan(lesson).id))

    def lay_out(self) -> None:
        super().lay_out()
        self.show(column(self.choices, self.warnings, self.floor, classes=["card", "markbook"]))

    def __repr__(self) -> str:
        return f"<The class's tally for lesson {self.view.lesson}>"
