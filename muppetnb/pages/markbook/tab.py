"""What a teacher's tabs have in common: the view that they share, their base class, and their frame."""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import ClassVar
from urllib.parse import quote, unquote

from markupsafe import Markup

from muppetnb.classes.changes import TOPIC
from muppetnb.language import tr
from muppetnb.lessons.questions import Question
from muppetnb.markup import html
from muppetnb.reports.markbook import Markbook
from muppetnb.reports.presence import Presence
from muppetnb.scope import current_scope
from muppetnb.widgets.bare import BareDropdown
from muppetnb.widgets.live_sheet import LiveSheet
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import column, row, set_class, set_visible, styled

CHART_SECONDS = 3
CLOCK_SECONDS = 2
"""For what changes with no save: charts that are due, who has gone quiet, and a lesson's file."""

_BUTTON = """<button class="mnb-button mnb-small{{ ' mod-active' if is_on }}" data-act="{{ act }}"
{%- if is_on is not none %} aria-pressed="{{ is_on | lower }}"{% endif %}>{{ label }}</button>"""


def act(*parts: str) -> str:
    """The `data-act` of a button on a tab's sheet: the name of an action, and its arguments."""
    return " ".join(map(quote, parts))


def sheet_button(label: str, *parts: str, is_on: bool | None = None) -> Markup:
    return html(_BUTTON, label=label, act=act(*parts), is_on=is_on)


def follow_class(panel: Panel, book: Markbook, catch_up: Callable[[], object], seconds: float) -> None:
    """Have a page catch up whenever the class changes, about once in `seconds` at most."""
    live = book.school_class
    places = live.store.person, *book.store.followed(TOPIC)
    panel.follow_saves(places, catch_up, seconds)
    if current_scope().is_served:
        panel.every(CLOCK_SECONDS, catch_up)


class ClassView:
    """The class and the lesson that a page shows, as they were at its last poll. All its tabs read this."""

    def __init__(self, book: Markbook, lesson: str) -> None:
        self.book, self.lesson, self.lock = book, lesson, book.lock
        self.pupil = ""
        """The id of the pupil last looked at, who stays chosen from tab to tab."""
        self.presence: dict[str, Presence] = {}
        """Where each pupil is now, on the page of a live class."""
        self.actions: dict[str, Callable[..., object]] = {}
        """For the buttons that this view adds to any tab's sheet."""
        self.gestures = 0
        self.catch_up: Callable[[], None] = self.refresh
        self._charted_at, self._charted_for = 0.0, object()
        self.refresh()

    def refresh(self) -> None:
        book = self.book
        if self.lesson not in book.plans:  # the class was deleted, and its own lessons with it
            self.lesson = book.latest_lesson
        self.tally, self.register = book.tally(self.lesson), book.register
        self.plan = self.tally.plan
        by_the_teacher = book, book.contents, self.plan, self.register
        if by_the_teacher != self._charted_for or time.monotonic() >= self._charted_at + CHART_SECONDS:
            self.charted = self.tally
            """The tally for charts, which are slow to draw. Pupils' live work reaches it a little later."""
            self._charted_at, self._charted_for = time.monotonic(), by_the_teacher

    def facts(self) -> tuple[object, ...]:
        """While these stay the same, nothing is drawn again."""
        return self.gestures, self.tally, self.charted, self.register, self.book.contents, self.presence

    def reveal_button(self, question: Question) -> Markup:
        """Only a live class has pupils' pages to reveal an answer on."""
        return Markup()

    def written_answer(self, question: Question, pupil: str) -> tuple[str, Markup]:
        """What a pupil wrote, and any button that goes beside it."""
        return self.tally.rows[pupil].attempts[question.key].text, Markup()


class Tab(Panel):
    """A panel that draws a view. It never polls: its page does, and calls `refresh`."""

    outlasts_leaving = False
    """If so, it is only hidden while another tab is on show, so that what was half done in it stays."""

    def __init__(self, view: ClassView) -> None:
        super().__init__(view.lock)
        self.view, self._drawn = view, object()
        styled(self, "tab")
        self.lay_out()

    def lay_out(self) -> None:
        raise NotImplementedError

    def draw(self) -> None:
        raise NotImplementedError

    def facts(self) -> object:
        return self.view.facts()

    def refresh(self) -> None:
        if (facts := self.facts()) != self._drawn:
            self.draw()
            self._drawn = facts

    def guard(self, callback: Callable[..., object]) -> Callable[..., None]:
        """Whatever the teacher does, the page then catches up."""

        def gesture(*arguments: object) -> None:
            try:
                callback(*arguments)
            finally:
                self.view.gestures += 1
                self.view.catch_up()

        return super().guard(gesture)

    def sheet(self, **actions: Callable[..., object]) -> LiveSheet:
        def run(action: Callable[..., object], *arguments: str) -> None:
            action(*map(unquote, arguments))

        known = self.view.actions | actions
        sheet = LiveSheet(self, {name: partial(run, action) for name, action in known.items()})
        sheet.add_class("tex2jax_ignore").add_class("mathjax_ignore")  # a pupil's $ is no formula
        return sheet


class Chooser(BareDropdown):
    """A list of labels and ids. `chosen` gets the id that the teacher picks, and never one set by `offer`."""

    value: str
    options: Sequence[tuple[str, str]]

    def __init__(self, tab: Tab, label: str, chosen: Callable[[str], object] = lambda _: None) -> None:
        super().__init__(description=label)
        self._is_offering, picked = False, tab.guard(chosen)
        tab.watch(self, "value", lambda: self._is_offering or picked(self.value))

    def offer(self, options: Sequence[tuple[str, str]], id: str | None = None, nothing: str = "") -> str:
        """Returns the choice: `id` or else as it was, or failing that the first, which may be `nothing`."""
        options = [(nothing, ""), *options] if nothing else list(options)
        id, ids = self.value if id is None else id, [each for _, each in options]
        self._is_offering = True
        if list(self.options) != options:
            self.options = options
        self.index = ids.index(id) if id in ids else 0 if ids else None
        self._is_offering = False
        return self.value or ""


class TabFrame(Tab):
    """A row of buttons, and under it the tab that was last pressed."""

    tabs: ClassVar[Mapping[str, type[Tab]]]
    button_look = "tab"

    def __init__(self, view: ClassView, first: str = "") -> None:
        self.wanted = first or next(iter(self.tabs))
        self._open: dict[str, Tab] = {}
        super().__init__(view)

    @property
    def tab(self) -> Tab:
        return self._open[self.wanted]

    def lay_out(self) -> None:
        self._buttons = {
            name: self.button(tr(name), partial(self.turn_to, name), self.button_look) for name in self.tabs
        }
        self.buttons = self.own(row(*self._buttons.values(), classes=["tab-buttons"]))
        self.floor = column(classes=["tabs"])
        self.show(self.buttons, self.floor)

    def turn_to(self, name: str) -> None:
        self.wanted = name

    @property
    def whereabouts(self) -> tuple[str, ...]:
        return *self._open, self.wanted

    def return_to(self, *names: str) -> None:
        for name in names:  # the hidden ones too, for what is half done in them
            self.turn_to(name)
            self.draw()
            self.tab.refresh()

    def draw(self) -> None:
        if self.wanted not in self._open:
            self._open[self.wanted] = self.tabs[self.wanted](self.view)
        left = [name for name, tab in self._open.items() if tab is not self.tab and not tab.outlasts_leaving]
        closing = [self._open.pop(name) for name in left]
        self.floor.children = list(self._open.values())
        for tab in closing:
            tab.close()
        for name, tab in self._open.items():
            set_visible(tab, name == self.wanted)
        for name, button in self._buttons.items():
            set_class(button, "mod-active", name == self.wanted)

    def refresh(self) -> None:
        super().refresh()
        self.tab.refresh()
