"""A game by the pupils' own rules, against each other or against bots."""

from collections.abc import Callable

import ipywidgets

from muppetnb.strategy.bots import usual_bot
from muppetnb.strategy.match import Match
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, row, set_visible
from muppetnb.widgets.play import GameTable


class TryOut:
    """The board takes the place of the `bench` where rules are set, so the two never disagree on show.

    A game waits while the pupils look at the bench, and is there again if they come back with its rules.
    """

    def __init__(self, panel: Panel, bench: ipywidgets.Box, match: Callable[[], Match]) -> None:
        self._bench, self._match = bench, match
        self._playing: tuple[Match, GameTable] | None = None
        self.buttons = row(
            panel.button("Play each other", lambda: self._enter(with_bots=False)),
            panel.button("Play the bots", lambda: self._enter(with_bots=True)),
        )
        self.box = column(classes=["try-out"])
        self._show(board=False)

    def _show(self, board: bool) -> None:
        set_visible(self.box, board)
        set_visible(self._bench, not board)

    def _enter(self, with_bots: bool) -> None:
        match = self._match()
        if not self._playing or self._playing[0] != match:
            if self._playing:
                self._playing[1].close()
            self._playing = match, self._table_for(match)
            self.box.children = [self._playing[1]]
        game = self._playing[1].game
        game.seat(dict.fromkeys(game.players[1:] if with_bots else (), usual_bot(game.board)))
        self._show(board=True)

    def _table_for(self, match: Match) -> GameTable:
        table = GameTable(match.game(), {}, animate=True, open_hands=False)
        tools = row(
            table.button("Back to the design", lambda: self._show(board=False), "small"),
            table.button("Undo", table.seats.undo, "small"),
            table.button("New game", lambda: table.game.replace_with(match.game()), "small"),
        )
        table.lay_out([tools, Words(f"Your rules: {match}.", "quiet"), table.turn_box, table.notice], [])
        return table
