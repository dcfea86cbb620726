"""The lines of odds as buttons. One that is pressed shows why, and is tried from this very position."""

from functools import partial

import ipywidgets

from muppetnb.art.odds_style import odds_style
from muppetnb.chance.figures import percent
from muppetnb.markup import html
from muppetnb.strategy.turn_odds import Line, Odds
from muppetnb.strategy.turn_odds.reasons import reasons_html
from muppetnb.strategy.turn_odds.table import chances_html, top_html
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, row, set_class, set_visible, styled

TRIES = 1000

_WHY = """<div class="odds-reasons">{% for reasons, hits, share in columns %}{{ reasons }}
<p class="odds-tried">Tried {{ tries }} times: <b>{{ hits }}</b> ({{ share }})</p>{% endfor %}</div>"""


class OddsLines:
    """The open line hides the others, to make room, and stays open for as long as the odds have it."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._odds, self._private = Odds("", {}, ()), False
        self._opened: str | None = None
        self._rows: dict[str, ipywidgets.Box] = {}
        self._top, self._why = ipywidgets.HTML(), styled(ipywidgets.HTML(), "odds-why", "live")
        self._list, self._notes = column(), Words("", "quiet")
        self.try_again = panel.button(f"Try it {TRIES:,} times again", self._draw, "small")
        style = styled(ipywidgets.HTML(odds_style()), "asset")
        self.box = column(style, self._top, self._list, self._why, self._notes, classes=["odds"])

    def show(self, odds: Odds, *, private: bool) -> None:
        """`private` says whether the lines that depend on hidden cards may be seen."""
        if (odds, private) != (self._odds, self._private):
            self._odds, self._private = odds, private
            self._draw()

    def _toggle(self, key: str) -> None:
        self._opened = None if key == self._opened else key
        self._draw()

    def _draw(self) -> None:
        odds = self._odds if self._private else self._odds.public
        if self._opened not in odds:
            self._opened = None
        for line in odds:
            if line.key not in self._rows:
                button = self._panel.button("", partial(self._toggle, line.key))
                self._rows[line.key] = self._panel.own(row(button, ipywidgets.HTML(), classes=["odds-line"]))
        for key, box in self._rows.items():
            button, chances = box.children
            chances.value = chances_html(odds[key]) if key in odds else ""
            if key in odds:
                button.description = odds[key].label
            set_class(box, "mnb-opened", key == self._opened)
            set_visible(box, self._opened in (None, key))
        self._list.children = [self._rows[line.key] for line in odds]
        self._top.value = top_html(odds)
        self._why.value = _why(odds[self._opened]) if self._opened else ""
        set_visible(self.try_again, self._opened)
        how = "Click the line again to see them all." if self._opened else "Click a line to see why."
        self._notes.say(" ".join([how] * bool(odds.lines) + self._odds.notes(private=self._private)))


def _why(line: Line) -> str:
    samples = {key: line.experiment(key).simulate(TRIES) for key in line.columns}
    columns = [
        (reasons_html(line, key), f"{sample.count(True):,}", percent(sample.p(True)))
        for key, sample in samples.items()
    ]
    return html(_WHY, columns=columns, tries=f"{TRIES:,}")
