"""The lessons that the teacher has opened: the list of them, and one of them page by page."""

import logging
from collections.abc import Callable, Sequence
from functools import partial

from muppetnb.classes import LiveClass, Member
from muppetnb.classes.lessons import plan_of
from muppetnb.classes.pupil_store import LESSON_TOPIC
from muppetnb.errors import Refusal
from muppetnb.language import N_, tr, trn
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.workbook import Workbook
from muppetnb.pages.lesson.page_view import PageView
from muppetnb.storage import Store
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, heading, row, styled

FOLLOW_SECONDS, FILE_SECONDS = 0.25, 2
NONE_OPEN = N_("No lesson is open yet. It will appear here when your teacher opens one.")
BROKEN = N_("This lesson can't be opened just now. Tell your teacher.")


def _plan(live: LiveClass, lesson: str) -> LessonPlan | None:
    """The lesson, or None if its file is faulty. The fault is only logged, since it may quote an answer."""
    try:
        return plan_of(live, lesson)
    except Refusal as refusal:
        logging.getLogger(__name__).error("%s", refusal)
        return None


class LessonList(Panel):
    """The open lessons, the newest first."""

    def __init__(self, live: LiveClass, pupil: str, enter: Callable[[str], object], tasks: Panel) -> None:
        super().__init__(live.lock)
        lines = []
        for lesson in reversed(live.pacing.open_lessons):
            if plan := _plan(live, lesson):
                work = live.work(pupil, lesson)
                done = sum(question.is_done(work) for question in plan.questions)
                progress = Words(
                    trn(
                        "{done} of {n} questions done",
                        "{done} of {n} questions done",
                        len(plan.questions),
                        done=done,
                    ),
                    "aside",
                )
                lines.append(row(self.button(plan.full_title, partial(enter, lesson)), progress))
            else:
                lines.append(Words(tr(BROKEN), "callout"))
        self.show(
            tasks, heading(tr("Lessons")), column(*lines or [Words(tr(NONE_OPEN))], classes=["lesson-list"])
        )
        styled(self, "seating")


class PacedLesson(Panel):
    """A lesson that keeps to the pages that the teacher allows, and follows her reveals and corrections."""

    def __init__(
        self,
        live: LiveClass,
        lesson: str,
        partners: Sequence[Member] = (),
        pages: Callable[[LessonPlan], tuple[int, int] | None] = lambda _: None,
    ) -> None:
        """`pages` gives those that an assignment keeps to."""
        super().__init__(live.lock)
        self._live, self._lesson, self._partners, self._pages = live, lesson, partners, pages
        styled(self, "paced")
        if plan := _plan(live, lesson):
            self._open(plan)
        else:
            self.show(self.own(Words(tr(BROKEN), "callout")))
        self.follow_saves(Store.here().followed(LESSON_TOPIC), self.catch_up, FOLLOW_SECONDS)
        if lesson in live.pacing.own_lessons:  # no save tells of an edit to its file
            self.every(FILE_SECONDS, self.catch_up)

    def catch_up(self) -> None:
        """Take in a corrected lesson file, and work that another of her pages has saved."""
        try:
            plan = plan_of(self._live, self._lesson)
        except Refusal:
            return
        if not hasattr(self, "view"):
            self._open(plan)
        self.view.book.catch_up()
        if plan is not self.view.book.plan:
            self.view.book.plan = plan
            self._keep_pace()

    def _open(self, plan: LessonPlan) -> None:
        self.view = PageView(Workbook(plan, Store.here()), desk=False)
        self.watch(self._live, "changes", self._keep_pace)
        self._keep_pace()
        self.show(self.view)

    def _keep_pace(self) -> None:
        live, hold = self._live, self._live.pacing.hold
        if hold and hold.lesson == self._lesson:
            self.view.hold(hold.first, hold.last)
        else:
            self.view.hold(*self._pages(self.view.book.plan) or [None])
        partners = [
            live.work(each.id, self._lesson) for each in self._partners if each.id in live.roster.pupils
        ]
        revealed = [step for lesson, step in live.pacing.revealed if lesson == self._lesson]
        self.view.book.reveal(revealed, partners)
