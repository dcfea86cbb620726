"""The lessons that the teacher has opened: the list of them, and one of them page by page."""

import logging
from collections.abc import Callable
from functools import partial

from muppetnb.classes import LiveClass
from muppetnb.classes.lessons import plan_of
from muppetnb.errors import Refusal
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.workbook import Workbook
from muppetnb.pages.lesson.page_view import PageView
from muppetnb.pages.pupil.seating import heading
from muppetnb.storage import Store
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, row, styled

NONE_OPEN = "No lesson is open yet. It will appear here when your teacher opens one."
BROKEN = "This lesson can't be opened just now. Tell your teacher."


def _plan(live: LiveClass, lesson: str) -> LessonPlan | None:
    """What is wrong with a file is for the teacher, since it may quote an answer."""
    try:
        return plan_of(live, lesson)
    except Refusal as refusal:
        logging.getLogger(__name__).error("%s", refusal)
        return None


class LessonList(Panel):
    """The newest comes first."""

    def __init__(self, live: LiveClass, pupil: str, enter: Callable[[str], object]) -> None:
        super().__init__(live.lock)
        lines = []
        for lesson in reversed(live.pacing.open_lessons):
            if plan := _plan(live, lesson):
                work = live.work(pupil, lesson)
                done = sum(question.is_done(work) for question in plan.questions)
                progress = Words(f"{done} of {len(plan.questions)} questions done", "aside")
                lines.append(row(self.button(plan.full_title, partial(enter, lesson)), progress))
            else:
                lines.append(Words(BROKEN, "callout"))
        self.show(heading("Lessons"), column(*lines or [Words(NONE_OPEN)], classes=["lesson-list"]))
        styled(self, "seating")


class PacedLesson(Panel):
    """Keeps to the pages that the teacher allows, and shows what the teacher reveals."""

    def __init__(self, live: LiveClass, lesson: str) -> None:
        super().__init__(live.lock)
        self._live, self._lesson = live, lesson
        styled(self, "paced")
        if not (plan := _plan(live, lesson)):
            self.show(Words(BROKEN, "callout"))
            return
        self.view = PageView(Workbook(plan, Store.here()), desk=False)
        self.watch(live, "changes", self._keep_pace)
        self._keep_pace()
        self.show(self.view)

    def _keep_pace(self) -> None:
        pacing = self._live.pacing
        if pacing.hold and pacing.hold.lesson == self._lesson:
            self.view.hold(pacing.hold.first, pacing.hold.last)
        else:
            self.view.hold(None)
        self.view.reveal(step for lesson, step in pacing.revealed if lesson == self._lesson)
