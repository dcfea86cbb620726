"""The odds of the turn as buttons that show why."""

from functools import partial

import ipywidgets

from muppetnb.chance.formatting import percent
from muppetnb.charts.odds_style import odds_style
from muppetnb.language import N_, tr
from muppetnb.markup import tr_html
from muppetnb.strategy import odds
from muppetnb.strategy.turn_odds import Odds, OddsLine
from muppetnb.strategy.turn_odds.table import chances_html, reasons_html, top_html
from muppetnb.widgets.bare import BareHTML
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, row, set_class, set_visible, styled
from muppetnb.widgets.play.pages.page import Page

TRIES = 1000

HELD_BACK = N_("While Call it is on, the odds of a throw come after the call.")


class OddsLines:
    """`box` has the lines, and `why_box` the open one, which stays open for as long as the odds have it."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._odds, self._private = Odds("", {}, ()), False
        self._opened: str | None = None
        self._rows: dict[str, ipywidgets.Box] = {}
        self._top, self._why = BareHTML(), styled(BareHTML(), "odds-why", "live")
        self._list, self._notes = column(), Words("", "quiet")
        self._again = panel.button(tr("Try it {tries:,} times again", tries=TRIES), self._draw, "small")
        buttons = column(self._again, panel.button(tr("Close"), self._close, "small"))
        self.why_box = panel.own(row(self._why, buttons, classes=["odds", "odds-foot"]))
        set_visible(self.why_box, False)  # or the page would jump as it opens
        style = styled(BareHTML(odds_style()), "asset")
        self.box = column(style, self._top, self._list, self._notes, classes=["odds"])

    def show(self, odds: Odds, *, private: bool) -> None:
        """`private` says whether the lines that depend on hidden cards may be seen."""
        if (odds, private) != (self._odds, self._private):
            self._odds, self._private = odds, private
            self._draw()

    def _toggle(self, key: str) -> None:
        self._opened = None if key == self._opened else key
        self._draw()
        if self._opened:
            self._again.focus()  # which brings it into view, and the keyboard with it

    def _close(self) -> None:
        if self._opened:
            self._rows[self._opened].children[0].focus()
            self._toggle(self._opened)

    def _draw(self) -> None:
        odds = self._odds if self._private else self._odds.public
        if self._opened not in odds:
            self._opened = None
        for line in odds:
            if line.key not in self._rows:
                button = self._panel.button("", partial(self._toggle, line.key))
                self._rows[line.key] = self._panel.own(row(button, BareHTML(), classes=["odds-line"]))
        for key, box in self._rows.items():
            button, chances = box.children
            chances.value = chances_html(odds[key]) if key in odds else ""
            if key in odds:
                button.description = odds[key].label
            set_class(box, "mnb-opened", key == self._opened)
        self._list.children = [self._rows[line.key] for line in odds]
        self._top.value = top_html(odds)
        self._why.value = _why(odds[self._opened]) if self._opened else ""
        set_visible(self.why_box, self._opened)
        how = [tr("Click a line to see why, and to try it.")] if odds.lines else []
        self._notes.say(" ".join(how + self._odds.notes(private=self._private)))


def _why(line: OddsLine) -> str:
    return "".join(reasons_html(line, column, _tried(line, column)) for column in line.columns)


def _tried(line: OddsLine, column: str) -> str:
    sample = line.experiment(column).simulate(TRIES)
    hits, share = sample.count(True), percent(sample.p(True))
    return tr_html("Tried {tries:,} times: <b>{hits:,}</b> ({share})", tries=TRIES, hits=hits, share=share)


class OddsPage(Page):
    title = N_("Odds")

    def build(self) -> ipywidgets.Widget:
        self._lines = OddsLines(self.table)
        self.foot = (self._lines.why_box,)
        return self._lines.box

    def refresh(self) -> None:
        chances = odds(self.table.screen.known)
        shown = chances if self.table.caller.may_show(chances) else Odds(tr(HELD_BACK), {}, ())
        if shown is chances and self.table.is_open(self):
            self.table.caller.note_seen()
        self._lines.show(shown, private=self.table.screen.cards_are_up)
