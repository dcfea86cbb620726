"""The teacher's page of a live class: the controls along the top, and one tab at a time underneath."""

from functools import partial
from typing import ClassVar

from muppetnb.classes.lessons import end_lesson, is_asking
from muppetnb.classes.saving import saving_trouble
from muppetnb.language import N_, tr
from muppetnb.markup import html
from muppetnb.pages.asking.teacher import AskTab
from muppetnb.pages.markbook.codes import AskingPanel
from muppetnb.pages.markbook.panel import ClassPage
from muppetnb.pages.markbook.tab import Chooser
from muppetnb.pages.pupil.page import ended
from muppetnb.pages.tasks.teacher import TasksTab
from muppetnb.pages.teacher import tabs
from muppetnb.pages.teacher.invitation import Inviting, current, invitation_line
from muppetnb.pages.teacher.pace_bar import PaceBar
from muppetnb.pages.teacher.view import LiveView, learn_lesson, learn_trusted
from muppetnb.reports.markbook import Markbook
from muppetnb.widgets.bare import BareHTML
from muppetnb.widgets.confirmation import Confirmation
from muppetnb.widgets.parts import row, set_class, set_visible, styled

ENDING = N_(
    "End the lesson of {name}? Lessons and tests close, shared devices sign out, and all work is kept."
)

_TITLE = """{% if is_one_of_many %}<a class="mnb-up" href="classes">
{{- tr("← All classes") }}</a>{% endif %}
<h1><bdi>{{ name }}</bdi></h1>"""
_LINKS = """<a class="mnb-button mnb-door" href="{{ projector }}" target="projector">
{{- tr("Projector") }} ↗</a>
<a class="mnb-up" href="sign-out">{{ tr("Sign out") }}</a>"""


class TeacherPage(ClassPage):
    view: LiveView
    poll_seconds, button_look = 1.0, "door"
    tabs: ClassVar = {
        N_("Progress"): tabs.ProgressTab,
        N_("Results"): tabs.ResultsTab,
        N_("Answers"): tabs.AnswersTab,
        N_("Ask"): AskTab,
        N_("Games"): tabs.GamesTab,
        N_("Tasks"): TasksTab,
        N_("Markbook"): tabs.LiveMarkbookTab,
        N_("Class"): tabs.ClassTab,
    }

    def __init__(self, book: Markbook, invitation: Inviting) -> None:
        self.live = book.school_class
        self.live.refresh()
        book.has_trust_button = bool(current(invitation).key)
        learn_trusted(book)
        self._opened = list(self.live.pacing.open_lessons)
        super().__init__(LiveView(book, book.latest_lesson, invitation), "" if self._opened else "Class")
        styled(self, "app")
        if lesson := self.live.pacing.lesson_in_hand:
            self.guard(self._show_lesson)(lesson)

    def lay_out(self) -> None:
        super().lay_out()
        live, self._question = self.live, Confirmation(self)
        self.view.ask = self._question.ask
        self._pause = self.button("", lambda: live.set_paused(not live.pacing.is_paused), "door", "command")
        self._clear = self.button(tr("Clear the projector"), live.project, "door", "command")
        self._lesson, self._pace = Chooser(self, tr("Showing"), self._show_lesson), PaceBar(self.view)
        self._link, self._ended = styled(BareHTML(), "far-end"), BareHTML()
        ending = tr(ENDING, name=live.name), tr("End it"), partial(end_lesson, live)
        self._end = self.button(tr("End the lesson"), partial(self._question.ask, *ending), "door", "command")
        invitation = self.view.invitation
        title = BareHTML(html(_TITLE, name=live.name, is_one_of_many=invitation.key))
        links = BareHTML(html(_LINKS, projector=invitation.link_to("projector")))
        commands = row(self._clear, self._pause, self._end, links, classes=["once"])
        marquee = row(styled(title, "class-title"), self.buttons, commands, classes=["marquee"])
        self._strip = row(styled(self._lesson, "lesson-choice"), self._pace, self._link, classes=["strip"])
        asking = styled(self._question.box, "pop-up", "once")
        self._requests = AskingPanel(self.view)
        self.show(marquee, self._strip, asking, self.warnings, self._requests, self._ended, self.floor)
        self.follow(self.book, "changes", self.catch_up)

    def catch_up(self) -> None:
        """A lesson that has just been opened comes on show."""
        self.live.refresh()
        before, self._opened = self._opened, list(self.live.pacing.open_lessons)
        if self._opened and self._opened[-1] not in before:
            self._show_lesson(self._opened[-1])
        super().catch_up()

    def troubles(self) -> list[str]:
        return [saving_trouble(self.live), *super().troubles()]

    def draw(self) -> None:
        super().draw()
        live, view = self.live, self.view
        self._ended.value = "" if live.exists else ended()
        set_visible(self._strip, live.exists)
        set_visible(self.floor, live.exists)
        self._pause.description = tr("Paused: carry on") if live.pacing.is_paused else tr("Pause everybody")
        set_class(self._pause, "mod-active", live.pacing.is_paused)
        set_visible(self._end, live.exists)
        self._clear.description = tr("Stop asking") if is_asking(live) else tr("Clear the projector")
        set_class(self._clear, "mod-active", is_asking(live))
        set_visible(self._clear, live.pacing.projection.view)
        self._link.value = invitation_line(view.invitation, live.roster.door_is_open)
        titles = view.lesson_titles() | {id: plan.full_title for id, plan in self.book.plans.items()}
        self._lesson.offer([(title, id) for id, title in titles.items()], view.lesson)
        self._pace.refresh()
        self._requests.refresh()

    def _show_lesson(self, lesson: str) -> None:
        self._question.withdraw()
        learn_lesson(self.book, lesson)
        self.view.lesson = lesson
