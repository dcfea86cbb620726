"""What the whole class sees on the wall. It is sent no name and no answer until the teacher asks."""

from contextlib import suppress

from markupsafe import Markup

from muppetnb.classes import Projection
from muppetnb.classes.class_calls import CALLS
from muppetnb.classes.polls import CLOSED_POLL, OPEN_POLL, ClassPolls
from muppetnb.errors import Refusal
from muppetnb.markup import html
from muppetnb.pages.asking.wall import CallsWall, poll_html
from muppetnb.pages.markbook.answers import phrased
from muppetnb.pages.markbook.charts import class_charts
from muppetnb.pages.markbook.tab import ClassView, follow_class
from muppetnb.pages.pupil.page import ended
from muppetnb.pages.tables import FiguresPanel, WatchedTable
from muppetnb.pages.teacher.invitation import Inviting, current, invitation_card, invitation_line
from muppetnb.pages.teacher.view import (
    CHARTS,
    EXPLANATIONS,
    FIGURES,
    TABLE,
    learn_lesson,
    projected_writing,
    revealed_in,
)
from muppetnb.reports.markbook import Markbook
from muppetnb.widgets.bare import BareHTML
from muppetnb.widgets.live_sheet import LiveSheet
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import column, row, styled

POLL_SECONDS = 0.5

_JOIN = """{{ card }}<p class="mnb-joined">{{ trn("{n} pupil so far", "{n} pupils so far", joined) }}</p>"""
_SIDE_BY_SIDE = """<div class="mnb-asked mnb-big-question">{{ prompt }}</div><div class="mnb-side-by-side">
{% for text in texts %}<section class="mnb-note"><h2>{{ "ABCD"[loop.index0] }}</h2>
<p dir="auto">{{ text }}</p></section>{% endfor %}</div>"""


class ProjectorPage(Panel):
    """Until the teacher chooses something, it has the link, and then the charts of the lesson in hand."""

    def __init__(self, book: Markbook, invitation: Inviting) -> None:
        self._book, self._inviting = book, invitation
        self.live = self._book.school_class
        super().__init__(self.live.lock)
        self._view: ClassView | None = None
        self._built_for: Projection | None = None
        self._drawn: object = None
        self.wall, self._link, self._floor = LiveSheet(self), BareHTML(), column(classes=["floor"])
        title = BareHTML(html("<h1>{{ name }}</h1>", name=self.live.name))
        self.show(row(title, self._link, classes=["marquee"]), self.wall, self._floor)
        styled(self, "app", "teaching", "projector")
        self.catch_up()
        follow_class(self, book, self.catch_up, POLL_SECONDS)

    def catch_up(self) -> None:
        self.live.refresh()
        projection = self._projection()
        with suppress(Refusal):  # it may quote an answer, so only the teacher's page tells it
            if projection != self._built_for:
                self._build(projection)
            if self._view:
                self._view.refresh()
        invitation = current(self._inviting)
        is_poll = projection.view in (OPEN_POLL, CLOSED_POLL)
        poll = poll_html(ClassPolls(self.live), projection.ids[0]) if is_poll else ""
        if (facts := (self.live.changes, self._view and self._view.charted, invitation, poll)) != self._drawn:
            self._drawn = facts
            line = invitation_line(invitation, self.live.roster.door_is_open)
            self._link.value = line if self.live.exists else ""
            wall = "" if self._floor.children else poll or self._wall(projection) or self._how_to_join()
            self.wall.drawing = wall

    def _projection(self) -> Projection:
        pacing = self.live.pacing
        in_hand = pacing.lesson_in_hand
        return pacing.projection if pacing.projection.view or not in_hand else Projection(CHARTS, (in_hand,))

    def _build(self, projection: Projection) -> None:
        earlier, self._floor.children = self._floor.children, []
        self._built_for, self._view = projection, None
        for panel in earlier:
            panel.close()
        if projection.view == TABLE:
            self._floor.children = [WatchedTable(self.live, projection.ids[0])]
        elif projection.view == CALLS:
            self._floor.children = [CallsWall(self.live, projection.ids[0])]
        elif projection.view == FIGURES:
            self._floor.children = [FiguresPanel(self.live, download=False)]
        elif projection.view in (CHARTS, EXPLANATIONS):
            learn_lesson(self._book, projection.ids[0])
            self._view = ClassView(self._book, projection.ids[0])

    def _wall(self, projection: Projection) -> Markup:
        if not (view := self._view) or view.lesson != projection.ids[0]:
            return Markup()
        if projection.view == CHARTS:
            return class_charts(view.charted, revealed_in(self.live, view.lesson))
        texts = projected_writing(self.live, view.tally, projection.ids[1]).values()
        prompt = next((each.prompt for each in view.plan.questions if each.key == projection.ids[1]), "")
        return html(_SIDE_BY_SIDE, prompt=phrased(prompt), texts=texts) if texts else Markup()

    def _how_to_join(self) -> Markup:
        if not self.live.exists:
            return ended()
        joined = len(self.live.roster.pupils)
        return html(_JOIN, card=invitation_card(current(self._inviting)), joined=joined)
