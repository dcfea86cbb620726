"""Who is ahead: each player's chance of winning during a game, and their graph after it."""

from typing import Any

import ipywidgets

from muppetnb.engine import Marks, Step
from muppetnb.language import N_, tr, trc
from muppetnb.markup import html
from muppetnb.strategy import odds
from muppetnb.strategy.bots import bot_called, usual_bot
from muppetnb.strategy.tournaments import WinGraph, WinningChances
from muppetnb.strategy.tournaments.graph import GAMES_EACH
from muppetnb.widgets.bare import BareHTML
from muppetnb.widgets.clock import Throttle
from muppetnb.widgets.live_sheet import LiveSheet
from muppetnb.widgets.parts import Words, column, row, set_visible
from muppetnb.widgets.play.pages.page import Page
from muppetnb.widgets.play.playouts import GAMES, SEED, Playouts, chances_for

HELD_BACK = N_("While Call it is on, the chances come after the throw.")

_CHANCES = """<div class="mnb-ahead" role="group" aria-label="{{ tr('Chances of winning') }}">
{% for name, colour, rate in rows %}{% set low, high = rate.interval %}
<div><b>{{ name }}</b> <b>{{ "%.0f%%" | format(100 * rate.p) if rate.tries else "?" }}</b>
<span>{{ tr("{low:.0%} to {high:.0%}", low=low, high=high) }}</span></div>
<svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
<rect width="{{ rate.p if rate.tries else 0 }}" height="1" fill="{{ colour }}"/>
<path d="M{{ low }} .15V.85M{{ low }} .5H{{ high }}M{{ high }} .15V.85"/></svg>
{% endfor %}
<p>{{ tr("Games that {bot} bots have played on from here, in every seat: {games}.", bot=bot, games=games) }}
{{ tr("Each range is a 95% interval.") }} {{ notes | join(" ") }}</p></div>"""


class AheadPage(Page):
    """It works only while it is open, and only from the cards that are face up."""

    title = N_("Who is ahead?")
    after_game = N_("Where was it won?")

    def build(self) -> ipywidgets.Widget:
        self._playouts = Playouts(self.table)
        self._subject: tuple[Step[Any], frozenset[str]] | None = None
        self._figures: WinningChances | WinGraph | None = None
        self._looking_at: int | None = None
        self._redraw = Throttle(self._draw, burst=2, per_second=4)
        self._chances, self._told = BareHTML(), Words("", "quiet", "live")
        self._graph = LiveSheet(self.table, {"show": lambda number: self._show(int(number))})
        self._stepping = row(
            self.table.button(trc("a position", "Earlier"), lambda: self._step(-1), "small"),
            self.table.button(trc("a position", "Later"), lambda: self._step(1), "small"),
        )
        return column(self._chances, self._graph, self._stepping, self._told)

    @property
    def earlier_step(self) -> int | None:
        return self._looking_at if self._subject and self._subject[0] is self.game.last_step else None

    def marks(self, marks: Marks) -> Marks:
        number = self.earlier_step
        if number is None:
            return marks
        return marks._replace(caption=tr("Looking back at line {number}", number=number))

    def refresh(self) -> None:
        table, game = self.table, self.game
        is_shown = table.is_open(self) and (game.winner or self._is_allowed)
        subject = (game.last_step, table.screen.face_up) if is_shown else None
        if subject and not game.winner:
            table.caller.note_seen(who_wins=True)
        if not (subject and self._subject and subject[0] is self._subject[0] and subject == self._subject):
            self._subject, self._figures, self._looking_at = subject, None, None
            self._playouts.stop()
            if subject:
                self._start(subject[1])
        self._draw()

    @property
    def _is_allowed(self) -> bool:
        caller = self.table.caller
        return not caller.switch.value or caller.may_show(odds(self.table.screen.known))

    def _start(self, hands: frozenset[str]) -> None:
        if self.game.winner:
            self._figures = graph = WinGraph(self.game.steps, hands, None, GAMES_EACH, SEED)
            self._playouts.start(graph.drawing_batches(), self._report, then=lambda: self._check(graph))
        else:
            self._figures = chances_for(self.game, hands)
            self._playouts.start(self._figures.batches(GAMES), self._report, then=self._draw)

    def _check(self, graph: WinGraph) -> None:
        self._playouts.start(graph.checking_batches(), self._report, then=self._draw)

    def _report(self) -> None:
        if self.table.is_open(self):
            self._redraw()
        else:
            self.refresh()  # which stops the bots

    def _draw(self) -> None:
        figures, number = self._figures, self.earlier_step
        is_graph = isinstance(figures, WinGraph)
        self._chances.value = self._chances_html(figures) if isinstance(figures, WinningChances) else ""
        self._graph.drawing = (
            figures.html(clickable=True, marked=number) if isinstance(figures, WinGraph) else ""
        )
        set_visible(self._stepping, is_graph)
        if number is not None:
            message = N_("The board shows line {number}: {event}")
            self._told.say(tr(message, number=number, event=self.game.step(number).sentence))
        else:
            self._told.say(
                tr("Click the graph to see that position.") if is_graph else "" if figures else tr(HELD_BACK)
            )

    def _chances_html(self, chances: WinningChances) -> str:
        definition, state = self.table.definition, chances.endings.seen
        notes = list(definition.words.caveats(state.board))
        if definition.deal_unseen and len(self.table.screen.face_up) < len(state.players):
            notes.append(tr("Cards that are face down are dealt afresh for each game."))
        if chances.unfinished:
            message = N_("Games that nobody won in {limit:,} turns: {count}.")
            notes.append(tr(message, limit=chances.turn_limit, count=chances.unfinished))
        rows = [
            (definition.words.player(player), definition.art.colour(state, player), rate)
            for player, rate in chances.by_player.items()
        ]
        return html(
            _CHANCES, rows=rows, bot=bot_called(usual_bot(state.board)), games=chances.games, notes=notes
        )

    def _step(self, by: int) -> None:
        self._show(by + (self.game.actions_done if self.earlier_step is None else self.earlier_step))

    def _show(self, number: int) -> None:
        if isinstance(self._figures, WinGraph):
            self._looking_at = max(0, number) if number < self.game.actions_done else None
            self.table.view.cut_short()
            self._draw()
