"""Opening the lesson on show, and holding the class to some of its pages."""

from functools import partial

import ipywidgets

from muppetnb.reports.overview import ClassOverview
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import row, set_class, set_visible, styled


class PaceBar(Panel):
    """A hold is on whole parts of a lesson, which go here by the page numbers that pupils see."""

    def __init__(self, overview: ClassOverview) -> None:
        super().__init__(overview.live.lock)
        self._live, self._lesson = overview.live, overview.plan.id
        numbered = [
            (screen.page, f"{number}. {overview.plan.pages[screen.page].title or 'The start'}")
            for number, screen in enumerate(overview.screens, 1)
        ]
        firsts, lasts = sorted(dict(reversed(numbered)).items()), dict(numbered).items()
        self._first = ipywidgets.Dropdown(
            description="Pages", options=[(text, page) for page, text in firsts]
        )
        self._last = ipywidgets.Dropdown(description="to", options=[(text, page) for page, text in lasts])
        self._last.index = len(lasts) - 1 if lasts else None
        self._open = self.button("Open it to the class", lambda: self._live.set_open(self._lesson), "primary")
        self._hold = self.button("", self._hold_or_release)
        self._range = row(self._first, self._last)
        self._heard: object = None
        self._following = False  # while it is, the range changes by itself
        for end in (self._first, self._last):
            self.watch(end, "value", partial(self._range_changed, end))
        self.show(row(self._open, self._range, self._hold, classes=["once"]))
        styled(self, "pace")

    @property
    def _holds_this(self) -> bool:
        return bool((hold := self._live.pacing.hold) and hold.lesson == self._lesson)

    def catch_up(self) -> None:
        hold, is_open = self._live.pacing.hold, self._lesson in self._live.pacing.open_lessons
        if hold and self._holds_this and hold != self._heard:
            pages, self._following = [page for _, page in self._first.options], True
            if hold.first in pages and hold.last in pages:
                self._first.value, self._last.value = hold.first, hold.last
            self._following = False
        self._heard = hold
        set_visible(self._open, not is_open)
        set_visible(self._range, is_open and (self._holds_this or not hold))
        set_visible(self._hold, hold or (is_open and self._first.options))
        release = "Let them go on" if self._holds_this else f"Let them leave lesson {hold and hold.lesson}"
        self._hold.description = release if hold else "Hold the class"
        set_class(self._hold, "mod-active", hold)

    def _hold_or_release(self) -> None:
        if self._live.pacing.hold:
            self._live.release()
        else:
            self._live.hold(self._lesson, self._first.value, self._last.value)

    def _range_changed(self, end: ipywidgets.Dropdown) -> None:
        """One end pushes the other along, and a hold follows both."""
        if self._following:
            return
        if self._first.value > self._last.value:
            (self._last if end is self._first else self._first).value = end.value
        elif self._holds_this:
            self._live.hold(self._lesson, self._first.value, self._last.value)
