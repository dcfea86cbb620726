"""An assignment in a notebook or on the static site. It goes back to the teacher as a hand-in."""

from pathlib import Path

from muppetnb.classes.homework import Homework
from muppetnb.classes.sittings import Sitting
from muppetnb.classes.task_titles import title_of
from muppetnb.exercises.drill import PracticeBook
from muppetnb.exercises.record import PRACTICE
from muppetnb.language import N_, tr
from muppetnb.lessons.widgets.looks import single_clicks
from muppetnb.lessons.workbook import Workbook
from muppetnb.pages.lesson.desk import StartPanel, copy_button, download_button, warning
from muppetnb.pages.lesson.page_view import PageView
from muppetnb.pages.lesson.practice_panel import PracticePanel
from muppetnb.reports.task_results import day, goal_of, pages_of, questions_of
from muppetnb.storage import Store
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import TextArea, Words, column, row
from muppetnb.work.entries import Addressed

SEND = N_(
    "When you have finished, send your teacher the code or the file. Until then, she can't see any of it."
)


class HomeworkPanel(Panel):
    """With no `code`, it asks for one."""

    def __init__(self, store: Store, code: str | None = None) -> None:
        super().__init__()
        self._store = store
        if code is None:
            box = self.own(TextArea(tr("Your assignment")))
            opening = single_clicks(self.button(tr("Open it"), lambda: self._open(box.value), "primary"))
            self.show(
                column(
                    Words(tr("Paste the code or the link that you were given.")),
                    box,
                    opening,
                    classes=["card"],
                )
            )
        else:
            self._open(code)

    def _open(self, code: str) -> None:
        homework, here = Homework.from_code(code), self._store
        task, person = homework.task, f"home-{homework.pupil}"
        # Her own code has its own store, so that two in one family never meet in it.
        store = (
            here.shared(person, lambda: Store(here.folder, person, "assignment")) if homework.pupil else here
        )
        work: Panel
        if task.lesson:
            plan = homework.plan(here.folder.path if here.folder else Path())
            self.book = Workbook(plan, store)
            work = PageView(self.book, desk=False)
            work.hold(*pages_of(task, plan) or [None])
            self._questions = questions_of(task, plan)
        else:
            self.book, self._questions = store.shared(PRACTICE, lambda: PracticeBook(store)), []
            work = PracticePanel(store, desk=False, goal=goal_of(task, Sitting("")))
        if homework.pupil and not any(isinstance(each, Addressed) for each in self.book.work.entries):
            self.book.sign(homework.name)
            self.book.add(Addressed(homework.pupil))
        self._progress, self._warning = Words("", "live"), Words("", "callout", "live")
        about = [
            tr("For {name}.", name=homework.name) if homework.pupil else "",
            tr("Due {day}.", day=day(task.due)) if task.due else "",
        ]
        buttons = row(
            copy_button(self, self.book, tr("Copy my code")), download_button(self, self.book), self._progress
        )
        top = (
            Words(title_of(task), "heading"),
            Words(" ".join(filter(None, [*about, tr(SEND)]))),
            buttons,
            self._warning,
        )
        self.show(
            column(*top, classes=["card", "desk"]), *([] if homework.pupil else [StartPanel(self.book)]), work
        )
        self.watch(self.book, "changes", self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        work, asked = self.book.work, self._questions
        number = sum(each.is_done(work) for each in asked)
        done = tr("{done} of {count} questions done.", done=number, count=len(asked)) if asked else ""
        unsigned = tr("Type your whole name below, or it can't be marked.")
        self._progress.say(done if work.name else f"{done} {unsigned}")
        self._warning.say(warning(self.book))

    def __repr__(self) -> str:
        return tr("Choose Run > Run All Cells, and your assignment appears here.")
