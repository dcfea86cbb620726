"""An assignment in a notebook or on the static site. It goes back to the teacher as a hand-in."""

from collections.abc import Callable

from muppetnb.classes.homework import MAX_HOMEWORK_BYTES, Homework
from muppetnb.classes.sittings import Sitting
from muppetnb.classes.task_titles import title_of
from muppetnb.errors import Refusal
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
from muppetnb.widgets.parts import TextArea, Words, column, row, set_visible
from muppetnb.widgets.transfer import UploadButton
from muppetnb.work.entries import Addressed

SEND = N_(
    "When you have finished, send your teacher the code or the file. Until then, she can't see any of it."
)
NO_FILE = N_("This lesson has pictures or a translation, in a file that your teacher has for you.")


class HomeworkPanel(Panel):
    """With no `code`, it asks for one."""

    def __init__(self, store: Store, code: str | None = None) -> None:
        super().__init__()
        self._store = store
        if code is None:
            box = self.own(TextArea(tr("Your assignment")))
            opening = single_clicks(
                self.button(tr("Open it"), lambda: self._open(Homework.from_code(box.value)), "primary"),
                self._file_button(self._open),
            )
            self.show(
                column(
                    Words(tr("Paste the code or the link that you were given.")),
                    box,
                    opening,
                    classes=["card"],
                )
            )
        else:
            self._open(Homework.from_code(code))

    def _file_button(self, take: Callable[[Homework], object]) -> UploadButton:
        return UploadButton(
            self,
            tr("Open the file"),
            lambda name, content: take(Homework.from_file(name, content)),
            accept=".json",
            max_bytes=MAX_HOMEWORK_BYTES,
        )

    def _take_files(self, sent: Homework) -> None:
        """The class's file will do for one who came by her own link."""
        if sent.task.id != self._homework.task.id:
            raise Refusal(tr("That file is for another assignment: {title}.", title=title_of(sent.task)))
        sent.keep_files(self._store)
        self.book.plan = self._homework.plan(self._store)

    def _open(self, homework: Homework) -> None:
        self._homework, here = homework, self._store
        task, person = homework.task, f"home-{homework.pupil}"
        # Her own code has its own store, so that two in one family never meet in it.
        store = (
            here.shared(person, lambda: Store(here.folder, person, "assignment")) if homework.pupil else here
        )
        work: Panel
        if task.lesson:
            homework.keep_files(here)
            plan = homework.plan(here)
            self.book = Workbook(plan, store)
            work = PageView(self.book, desk=False)
            work.hold(*pages_of(task, plan) or [None])
            self._questions = questions_of(task, plan)
        else:
            self.book, self._questions = store.shared(PRACTICE, lambda: PracticeBook(store)), []
            work = PracticePanel(store, desk=False, goal=goal_of(task, Sitting("")))
        self.book.not_before = task.at  # or with a slow clock, her practice would be too early to count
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
        self._lack = row(Words(tr(NO_FILE), "callout"), self._file_button(self._take_files))
        top = (
            Words(title_of(task), "heading"),
            Words(" ".join(filter(None, [*about, tr(SEND)]))),
            buttons,
            self._lack,
            self._warning,
        )
        signing = [] if homework.pupil else [StartPanel(self.book, needs_name=True)]
        self.show(column(*top, classes=["card", "desk"]), *signing, work)
        self.watch(self.book, "changes", self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        work, asked = self.book.work, self._questions
        number = sum(each.is_done(work) for each in asked)
        done = tr("{done} of {count} questions done.", done=number, count=len(asked)) if asked else ""
        unsigned = tr("Type your whole name below, or it can't be marked.")
        self._progress.say(done if work.name else f"{done} {unsigned}")
        self._warning.say(warning(self.book))
        set_visible(self._lack, self._homework.is_lacking(self.book.plan))

    def __repr__(self) -> str:
        return tr("Choose Run > Run All Cells, and your assignment appears here.")
