"""The tabs that hold another part's widget: the games at the tables, and the markbook."""

from muppetnb.classes.tables import Tables
from muppetnb.markup import html
from muppetnb.pages.markbook import MarkbookPanel
from muppetnb.pages.tables import FiguresPanel
from muppetnb.pages.teacher.tab import FIGURES, TABLE, TabContext, TeachersTab

_TABLES = """<section class="mnb-note"><h2>{{ "Tables in play" if tables else "No table is in play" }}</h2>
<ul class="mnb-writing">{% for table, button in tables %}
<li><span><b>{{ table.title }}</b> <bdi>{{ table.company(names=True) }}</bdi></span>{{ button }}</li>
{% endfor %}</ul></section><div class="mnb-spread"><h2>Finished games</h2>{{ figures }}</div>"""


class GamesTab(TeachersTab):
    outlasts_leaving = False

    def __init__(self, context: TabContext) -> None:
        super().__init__(context)
        self._tables = self.sheet()
        self.show(self.notice, self._tables, FiguresPanel(self.live))

    def catch_up(self) -> None:
        tables = Tables.of(self.live)
        tables.refresh()
        self._tables.drawing = html(
            _TABLES,
            tables=[(each, self.projecting("Project", TABLE, each.id)) for each in tables.in_play()],
            figures=self.projecting("Project the figures", FIGURES),
        )


class MarkbookTab(TeachersTab):
    outlasts_leaving = False

    def __init__(self, context: TabContext) -> None:
        super().__init__(context)
        self.show(MarkbookPanel(context.book, other_classes=False))
