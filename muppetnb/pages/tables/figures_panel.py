"""The class's figures from its finished games, which grow as games end."""

from statistics import median

from muppetnb.chance.rows import Row
from muppetnb.charts.deferred import chart_html
from muppetnb.charts.tournament import game_lengths, win_rates
from muppetnb.classes import LiveClass
from muppetnb.classes.tables import Tables
from muppetnb.classes.tables.class_table import TOPIC
from muppetnb.classes.tables.figures import TableFigures, class_figures
from muppetnb.language import N_, local_numbers, speaking, tr, trc
from muppetnb.markup import html, html_table
from muppetnb.widgets.bare import BareHTML
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import row, set_visible, styled
from muppetnb.widgets.transfer import rows_button

POLL_SECONDS = 1
NONE_YET = N_("<p>No game at a table has finished yet.</p>")
_FIGURES = """<section class="mnb-game-figures"><h3>{{ title }}</h3>
<p>{{ trn("{n:,} game.", "{n:,} games.", games) }} \
{{ tr("The median game took {turns:g} turns and {minutes:.1f} minutes.", turns=turns, minutes=minutes) }}
{% if undone %} {{ tr("In {count}, a throw was undone and thrown again.", count=undone) }}{% endif %}</p>
<div>{{ wins }}{{ lengths }}{{ table }}</div></section>"""


class FiguresPanel(Panel):
    def __init__(self, live: LiveClass, download: bool = True) -> None:
        super().__init__(live.lock)
        self._live, self._drawn_at = live, -1
        self.figures: list[TableFigures] = []
        self._drawn: dict[tuple[str, int], str] = {}
        self._sheet = BareHTML(tr(NONE_YET))
        self._download = row(*[rows_button(self, "games", self._rows, "small")] if download else [])
        self.show(self._sheet, self._download)
        styled(self, "tables")
        self.follow_saves(f"{live.store.person}/{TOPIC}", self.catch_up, POLL_SECONDS)
        self.catch_up()

    def catch_up(self) -> None:
        tables = Tables.of(self._live)
        tables.refresh()
        if tables.changes != self._drawn_at:
            self._drawn_at, self.figures = tables.changes, class_figures(self._live)
            keyed = {(each.title, len(each.games)): each for each in self.figures}
            self._drawn = {key: self._drawn.get(key) or _draw(each) for key, each in keyed.items()}
            self._sheet.value = "".join(self._drawn.values()) or tr(NONE_YET)
            set_visible(self._download, self.figures)

    def _rows(self) -> list[Row]:
        with speaking("en"):  # so that one class's files can be joined to another's
            return [line for each in class_figures(self._live) for line in each.rows()]


def _draw(figures: TableFigures) -> str:
    scores = [(label, score) for _, group in figures.groups for label, score in group.items()]
    lines = [(label, local_numbers(f"{score.tries:,}"), *score.cells()) for label, score in scores]
    return html(
        _FIGURES,
        title=figures.title,
        games=len(figures.games),
        turns=median(figures.turns),
        minutes=median(game.minutes for game in figures.games),
        undone=sum(game.throws_undone > 0 for game in figures.games),
        wins=chart_html(win_rates, figures.groups),
        lengths=chart_html(game_lengths, figures.turns),
        table=html_table(
            ["", trc("games", "Played"), trc("games", "Won"), trc("of games", "Share"), tr("95% interval")],
            lines,
        ),
    )
