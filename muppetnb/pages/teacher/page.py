"""The teacher's page: the controls along the top, and one tab at a time underneath."""

from functools import partial

import ipywidgets

from muppetnb.classes import LiveClass
from muppetnb.classes.lessons import lesson_ids, plan_of
from muppetnb.errors import Refusal
from muppetnb.markup import html
from muppetnb.pages.pupil.page import ENDED
from muppetnb.pages.teacher.answers import AnswersTab
from muppetnb.pages.teacher.class_tab import ClassTab
from muppetnb.pages.teacher.invitation import Invitation, invitation_line
from muppetnb.pages.teacher.other_tabs import GamesTab, MarkbookTab
from muppetnb.pages.teacher.pace_bar import PaceBar
from muppetnb.pages.teacher.progress_tab import ProgressTab
from muppetnb.pages.teacher.results_tab import ResultsTab
from muppetnb.pages.teacher.tab import TabContext, TeachersTab
from muppetnb.pages.teacher.titles import lesson_title, room_instead_of
from muppetnb.reports.classes import of_class
from muppetnb.reports.overview import ClassOverview
from muppetnb.storage import Store
from muppetnb.widgets.confirmation import Confirmation
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import column, row, set_class, set_visible, styled

POLL_SECONDS = 0.5
TABS: dict[type[TeachersTab], str] = {
    ProgressTab: "Progress",
    ResultsTab: "Results",
    AnswersTab: "Answers",
    GamesTab: "Games",
    MarkbookTab: "Markbook",
    ClassTab: "Class",
}
_PROJECTOR = '<a class="mnb-button mnb-door" href="projector" target="projector">Projector ↗</a>'


class TeacherPage(Panel):
    def __init__(self, live: LiveClass, invitation: Invitation) -> None:
        super().__init__(live.lock)
        self.live, self._invitation = live, invitation
        self.book = of_class(Store(live.folder), live.name)
        self._tabs: dict[type[TeachersTab], TeachersTab] = {}
        self._wanted: type[TeachersTab] = ProgressTab if live.pacing.open_lessons else ClassTab
        self._opened = list(live.pacing.open_lessons)
        self._listing = False  # while it is, the choice of lesson changes by itself
        self._lay_out()
        hold = live.pacing.hold
        for lesson in [*([hold.lesson] if hold else []), *reversed(self._opened), lesson_ids(live)[0]]:
            try:
                self._turn_to(lesson)
                break
            except Refusal as refusal:  # an own lesson's file has gone wrong
                self.notice.say(str(refusal))
        self.watch(self._lesson, "value", self._pick_lesson)
        self.watch(live, "changes", self._hear)
        self._is_catching_up = False
        self._poll()

    @property
    def tab(self) -> TeachersTab:
        return self._tabs[self._wanted]

    def catch_up(self) -> None:
        self._is_catching_up = True
        try:
            self.overview.refresh()
            self._follow_the_class()
            self._show_controls()
            self._show_tab()
        finally:
            self._is_catching_up = False

    def _lay_out(self) -> None:
        self._doors = {
            kind: self.button(name, partial(self._enter, kind), "door") for kind, name in TABS.items()
        }
        self._pause = self.button(
            "", lambda: self.live.set_paused(not self.live.pacing.is_paused), "door", "command"
        )
        self._lesson = styled(ipywidgets.Dropdown(description="Showing"), "lesson-choice")
        self._link, self._ended, self._pace_holder = ipywidgets.HTML(), ipywidgets.HTML(), row()
        self._confirmation, self._floor = Confirmation(self), column(classes=["tabs"])
        title = ipywidgets.HTML(html("<h1>{{ name }}</h1>", name=self.live.name))
        self._clear = self.button("Clear the projector", self.live.project, "door", "command")
        commands = row(self._clear, self._pause, ipywidgets.HTML(_PROJECTOR), classes=["once"])
        self._strip = row(self._lesson, self._pace_holder, styled(self._link, "far-end"), classes=["strip"])
        marquee = row(title, row(*self._doors.values()), commands, classes=["marquee"])
        asking = styled(self._confirmation.box, "pop-up", "once")
        self.show(marquee, self._strip, asking, self.notice, self._ended, self._floor)
        styled(self, "app", "teaching")

    def _poll(self) -> None:
        self.later(POLL_SECONDS, self._poll)
        self.catch_up()

    def _hear(self) -> None:
        if not self._is_catching_up:
            self.catch_up()

    def _enter(self, kind: type[TeachersTab]) -> None:
        self._wanted = kind
        self._confirmation.withdraw()
        self.catch_up()

    def _pick_lesson(self) -> None:
        if not self._listing:
            self.notice.say("")
            try:
                self._turn_to(self._lesson.value)
            finally:
                self.catch_up()

    def _turn_to(self, lesson: str) -> None:
        plan = plan_of(self.live, lesson)
        self.book.learn(plan)
        self.overview = ClassOverview(self.live, plan, partial(room_instead_of, self.live, lesson))
        self._confirmation.withdraw()
        earlier = [*self._pace_holder.children, *self._tabs.values()]
        self._pace, self._tabs = PaceBar(self.overview), {}
        self._pace_holder.children, self._floor.children = [self._pace], []
        for panel in earlier:
            panel.close()

    def _follow_the_class(self) -> None:
        """To a lesson that has just been opened."""
        before, self._opened = self._opened, list(self.live.pacing.open_lessons)
        if self._opened and self._opened[-1] not in (*before, self.overview.plan.id):
            self._turn_to(self._opened[-1])

    def _show_controls(self) -> None:
        live, is_paused = self.live, self.live.pacing.is_paused
        self._ended.value = "" if live.exists else ENDED
        set_visible(self._strip, live.exists)
        set_visible(self._floor, live.exists)
        self._pause.description = "Paused: carry on" if is_paused else "Pause everybody"
        set_visible(self._clear, live.pacing.projection.view)
        set_class(self._pause, "mod-active", is_paused)
        for kind, door in self._doors.items():
            set_class(door, "mod-active", kind is self._wanted)
        self._link.value = invitation_line(self._invitation, live.roster.door_is_open)
        self._listing, lessons = True, [(lesson_title(live, self.book, id), id) for id in lesson_ids(live)]
        if list(self._lesson.options) != lessons:
            self._lesson.options = lessons
        self._lesson.value = self.overview.plan.id if self.overview.plan.id in lesson_ids(live) else None
        self._listing = False
        self._pace.catch_up()

    def _show_tab(self) -> None:
        if self._wanted not in self._tabs:
            context = TabContext(self.overview, self.book, self._invitation, self._confirmation.ask)
            self._tabs[self._wanted] = self._wanted(context)
        left = [kind for kind in self._tabs if kind is not self._wanted and not kind.outlasts_leaving]
        closing = [self._tabs.pop(kind) for kind in left]
        self._floor.children = list(self._tabs.values())
        for tab in closing:
            tab.close()
        for kind, tab in self._tabs.items():
            set_visible(tab, kind is self._wanted)
        self.tab.catch_up()
