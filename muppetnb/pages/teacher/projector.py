"""What the whole class sees on the wall. No name, and no answer that is not revealed, is ever sent to it."""

import ipywidgets
from markupsafe import Markup

from muppetnb.classes import LiveClass, Projection
from muppetnb.classes.lessons import plan_of
from muppetnb.errors import Refusal
from muppetnb.markup import html
from muppetnb.pages.tables import FiguresPanel, WatchedTable
from muppetnb.pages.teacher.answers import prompt_of
from muppetnb.pages.teacher.class_charts import ClassCharts
from muppetnb.pages.teacher.invitation import Invitation, invitation_card, invitation_line
from muppetnb.pages.teacher.tab import CHARTS, EXPLANATIONS, FIGURES, TABLE
from muppetnb.reports.classes import of_class
from muppetnb.reports.overview import ClassOverview
from muppetnb.storage import Store
from muppetnb.text import counted
from muppetnb.widgets.live_sheet import LiveSheet
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import column, row, styled
from muppetnb.work.entries import Drafted, Tried

POLL_SECONDS = 0.5

_JOIN = '{{ card }}<p class="mnb-joined">{{ joined }} so far</p>'
_SIDE_BY_SIDE = """<div class="mnb-asked mnb-big-question">{{ prompt }}</div><div class="mnb-side-by-side">
{% for text in texts %}<section class="mnb-note"><h2>{{ "ABCD"[loop.index0] }}</h2>
<p dir="auto">{{ text }}</p></section>{% endfor %}</div>"""


class ProjectorPage(Panel):
    """Until the teacher chooses something, it has the link, and then the charts of the lesson in hand."""

    def __init__(self, live: LiveClass, invitation: Invitation) -> None:
        super().__init__(live.lock)
        self.live, self._invitation = live, invitation
        self._book = of_class(Store(live.folder), live.name)
        self._lesson: tuple[ClassOverview, ClassCharts] | None = None
        self._built_for: Projection | None = None
        self.wall, self._link, self._floor = LiveSheet(self), ipywidgets.HTML(), column(classes=["floor"])
        title = ipywidgets.HTML(html("<h1>{{ name }}</h1>", name=live.name))
        self.show(row(title, self._link, classes=["marquee"]), self.wall, self._floor)
        styled(self, "app", "teaching", "projector")
        self._poll()

    def catch_up(self) -> None:
        self.live.refresh()
        self._link.value = invitation_line(self._invitation, self.live.roster.door_is_open)
        projection = self._projection()
        if projection != self._built_for:
            self._built_for = projection
            self._build(projection)
        self.wall.drawing = "" if self._floor.children else self._drawn(projection) or self._how_to_join()

    def _poll(self) -> None:
        self.later(POLL_SECONDS, self._poll)
        self.catch_up()

    def _projection(self) -> Projection:
        pacing = self.live.pacing
        in_hand = [pacing.hold.lesson] if pacing.hold else pacing.open_lessons[-1:]
        return pacing.projection if pacing.projection.view or not in_hand else Projection(CHARTS, (*in_hand,))

    def _build(self, projection: Projection) -> None:
        earlier, self._floor.children, self._lesson = self._floor.children, [], None
        for panel in earlier:
            panel.close()
        try:
            if projection.view == TABLE:
                self._floor.children = [WatchedTable(self.live, projection.ids[0])]
            elif projection.view == FIGURES:
                self._floor.children = [FiguresPanel(self.live, download=False)]
            elif projection.view in (CHARTS, EXPLANATIONS):
                overview = ClassOverview(self.live, plan_of(self.live, projection.ids[0]))
                self._book.learn(overview.plan)
                self._lesson = overview, ClassCharts(overview, self._book)
        except Refusal:  # it may quote an answer, so only the teacher's page tells it
            pass

    def _drawn(self, projection: Projection) -> Markup:
        if not self._lesson:
            return Markup()
        overview, charts = self._lesson
        if projection.view == CHARTS:
            return charts.drawn()
        overview.refresh()
        _, key, *chosen = projection.ids
        entries = (entry for each in overview.rows for entry in each.work.entries if entry.id in chosen)
        written = {entry.id: entry.text for entry in entries if isinstance(entry, Tried | Drafted)}
        texts = [written[id] for id in chosen if id in written]
        prompt = next((each.prompt for each in overview.plan.questions if each.key == key), "")
        return html(_SIDE_BY_SIDE, prompt=prompt_of(prompt), texts=texts) if texts else Markup()

    def _how_to_join(self) -> Markup:
        joined = counted(len(self.live.roster.pupils), "pupil")
        return html(_JOIN, card=invitation_card(self._invitation), joined=joined)
