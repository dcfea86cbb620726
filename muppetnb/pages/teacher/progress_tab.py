"""The grid, and beside it whatever in it was chosen: or else who needs help, and with what."""

from collections.abc import Callable

import ipywidgets
from markupsafe import Markup

from muppetnb.markup import html
from muppetnb.pages.teacher.answers import QuestionsTab, mistake_list, tries_card
from muppetnb.pages.teacher.class_charts import ClassCharts
from muppetnb.pages.teacher.grid import Choice, PupilGrid, whereabouts
from muppetnb.pages.teacher.invitation import invitation_card
from muppetnb.pages.teacher.pupil_tools import PupilTools
from muppetnb.pages.teacher.tab import TabContext
from muppetnb.text import listed
from muppetnb.widgets.parts import column, row, set_visible, styled

MISTAKES_AT_A_GLANCE = 2

_GLANCE = """<section class="mnb-note"><h2>{{ "Stuck" if stuck else "Nobody is stuck" }}
<small>{{ here }} of {{ pupils }} connected</small></h2><ul class="mnb-chips">{% for row, place in stuck %}
<li><button class="mnb-is-stuck" data-act="tries {{ row.id }} {{ place }}">
<bdi>{{ row.name }}</bdi> on {{ place + 1 }}</button></li>{% endfor %}</ul>
{% if mistakes %}<h3>Commonest mistakes</h3>{{ mistakes }}{% endif %}</section>"""
_PUPIL = """<section class="mnb-note"><h2><bdi>{{ name }}</bdi></h2><p>{{ where }}.</p>
<p>{{ "Device " + devices if devices else "On no device" }}.</p></section>"""


class ProgressTab(QuestionsTab):
    def __init__(self, context: TabContext) -> None:
        super().__init__(context)
        self._chosen: Choice | None = None
        self._grid, self._charts = PupilGrid(self.overview), ClassCharts(self.overview, context.book)
        choosing: dict[str, Callable[..., object]] = {
            "tries": lambda pupil, place: self._choose((pupil, int(place))),
            "pupil": lambda pupil: self._choose((pupil, None)),
            "question": lambda place: self._choose(("", int(place))),
        }
        self.grid, self.details = styled(self.sheet(**choosing), "roll"), self.question_sheet(**choosing)
        self._chart, self._tools = self.sheet(), PupilTools(self.live, context.ask)
        self._back = self.button("Back to the whole class", self._go_back, "small")
        self._invitation = ipywidgets.HTML(invitation_card(context.invitation))
        beside = column(self._back, self.notice, self.details, self._tools, self._chart, classes=["margin"])
        self._both = row(self.grid, beside, classes=["at-a-glance"])
        self.show(self._invitation, self._both)

    def catch_up(self) -> None:
        if self._chosen and self._chosen[0] and not self.overview.row(self._chosen[0]):
            self._chosen = None
        pupil, place = self._chosen or ("", None)
        set_visible(self._invitation, not self.overview.rows)
        set_visible(self._both, self.overview.rows)
        set_visible(self._back, self._chosen)
        self.grid.drawing = self._grid.drawn(self._chosen)
        self.details.drawing = self._details(pupil, place)
        self._tools.turn_to(pupil if place is None else "")
        self._chart.drawing = "" if self._chosen else self._charts.in_brief()

    def _choose(self, choice: Choice) -> None:
        self._chosen = None if choice == self._chosen else choice

    def _go_back(self) -> None:
        self._chosen = None
        self.catch_up()

    def _details(self, pupil: str, place: int | None) -> Markup:
        if not (chosen := self.overview.row(pupil)):
            return self._glance() if place is None else self.question_card(place)
        if place is not None:
            return tries_card(self.plan.questions[place], place, chosen)
        roster = self.live.roster
        devices = listed(map(roster.number_of, roster.devices_of(pupil)))
        return html(_PUPIL, name=chosen.name, where=whereabouts(self.overview, chosen), devices=devices)

    def _glance(self) -> Markup:
        overview, places = self.overview, range(len(self.plan.questions))
        mistakes = [(n + 1, each) for n in places for each in overview.mistakes(n) if each.pupils > 1]
        mistakes.sort(key=lambda each: -each[1].pupils)
        return html(
            _GLANCE,
            stuck=overview.stuck(),
            here=sum(each.is_online for each in overview.rows),
            pupils=len(overview.rows),
            mistakes=mistake_list(mistakes[:MISTAKES_AT_A_GLANCE]),
        )
