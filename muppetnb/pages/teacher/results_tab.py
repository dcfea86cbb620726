"""The class's charts, with a place to type in what real dice gave."""

from markupsafe import Markup

from muppetnb.classes.changes import GroupCount
from muppetnb.lessons.exact_answers import ExactAnswer
from muppetnb.markup import html
from muppetnb.pages.markbook.tally_inbox import TallyInbox
from muppetnb.pages.teacher.class_charts import ClassCharts
from muppetnb.pages.teacher.tab import CHARTS, TabContext, TeachersTab, toggle
from muppetnb.widgets.parts import column

_NOTHING_YET = Markup('<p class="mnb-note">The charts appear here as the pupils predict and play.</p>')
_BY_HAND = """<div class="mnb-spread"><h2>{{ "Real dice, and work" if pools else "Work" }} from elsewhere</h2>
{{ project }}</div><ul class="mnb-chips">{% for group in groups %}
<li><bdi>{{ group.name or "A group" }}</bdi>: {{ group.hits }} in {{ group.tries }}
<button class="mnb-button mnb-small" data-act="remove {{ group.id }}">Take out</button></li>
{% endfor %}</ul>"""


class ResultsTab(TeachersTab):
    def __init__(self, context: TabContext) -> None:
        super().__init__(context)
        self._charts = ClassCharts(self.overview, context.book)
        self._pictures = self.sheet(reveal=self._reveal_exact)
        self._by_hand = self.sheet(remove=lambda id: context.book.remove([id]))
        inbox = TallyInbox(context.book, self.plan, self.live.lock)
        inbox.turn_to(context.book, self.plan)
        self.show(self.notice, self._pictures, column(self._by_hand, inbox, classes=["card", "desk"]))

    def catch_up(self) -> None:
        self._pictures.drawing = self._charts.drawn(self._reveal_button) or _NOTHING_YET
        self._by_hand.drawing = html(
            _BY_HAND,
            pools=self.plan.pools,
            project=self.projecting("Project these charts", CHARTS, self.plan.id),
            groups=[each for each in self._charts.tally.results if isinstance(each, GroupCount)],
        )

    def _reveal_button(self, id: str, answer: ExactAnswer) -> Markup:
        return toggle("Reveal the exact answer", answer.is_revealed(self.live.pacing.revealed), "reveal", id)

    def _reveal_exact(self, id: str) -> None:
        if answer := self._charts.answers.get(id):
            self.reveal("the exact answer", answer.steps)
