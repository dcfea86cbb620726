"""Opening the lesson on show, and holding the class to some of its pages."""

from muppetnb.classes.lessons import lesson_ids
from muppetnb.language import tr, trc
from muppetnb.pages.markbook.tab import Chooser, Tab
from muppetnb.pages.teacher.view import LiveView
from muppetnb.widgets.parts import row, set_class, set_visible, styled


class PaceBar(Tab):
    """A hold is on whole parts of a lesson, which go here by the page numbers that pupils see."""

    view: LiveView

    def lay_out(self) -> None:
        self._first = Chooser(
            self, tr("Pages"), lambda page: self._set_range(int(page), max(int(page), self._range[1]))
        )
        self._last = Chooser(
            self,
            trc("a range of pages", "to"),
            lambda page: self._set_range(min(int(page), self._range[0]), int(page)),
        )
        self._range, self._lesson, self._ends = (0, 0), "", row(self._first, self._last)
        self._open = self.button(
            tr("Open it to the class"), lambda: self.view.live.set_open(self._lesson), "primary"
        )
        self._hold = self.button("", self._hold_or_release)
        self.show(row(self._open, self._ends, self._hold, classes=["once"]))
        styled(self, "pace")

    @property
    def keeps_own_inputs(self) -> bool:
        return bool(self.view.live.pacing.hold)

    def draw(self) -> None:
        view, hold = self.view, self.view.live.pacing.hold
        numbered = [
            (screen.page, f"{number}. {view.plan.pages[screen.page].title or tr('The start')}")
            for number, screen in enumerate(view.screens, 1)
        ]
        firsts, lasts = dict(reversed(numbered)), dict(numbered)
        if self._lesson != view.lesson or not lasts.keys() >= set(self._range):
            self._lesson, self._range = view.lesson, (min(lasts, default=0), max(lasts, default=0))
        holds_this = hold and hold.lesson == view.lesson
        if hold and holds_this:
            self._range = hold.first, hold.last
        self._first.offer([(firsts[page], str(page)) for page in lasts], str(self._range[0]))
        self._last.offer([(lasts[page], str(page)) for page in lasts], str(self._range[1]))
        is_open = view.lesson in view.live.pacing.open_lessons
        set_visible(self._open, not is_open and view.lesson in lesson_ids(view.live))
        set_visible(self._ends, is_open and (holds_this or not hold))
        set_visible(self._hold, hold or (is_open and lasts))
        release = (
            tr("Let them go on")
            if holds_this
            else tr("Let them leave lesson {lesson}", lesson=hold and hold.lesson)
        )
        self._hold.description = release if hold else tr("Hold the class")
        set_class(self._hold, "mod-active", hold)

    def _hold_or_release(self) -> None:
        if self.view.live.pacing.hold:
            self.view.live.release()
        else:
            self.view.live.hold(self._lesson, *self._range)

    def _set_range(self, first: int, last: int) -> None:
        """One end pushes the other along, and a hold follows both."""
        self._range = first, last
        if (hold := self.view.live.pacing.hold) and hold.lesson == self._lesson:
            self.view.live.hold(self._lesson, first, last)
