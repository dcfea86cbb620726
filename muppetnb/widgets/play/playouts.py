"""Playing positions out for a board, a few games at a time, so that no click has to wait."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from muppetnb.engine.game import Game, view_after
from muppetnb.scope import Callback, current_scope
from muppetnb.strategy.tournaments import Result, WinningChances
from muppetnb.strategy.tournaments.chances import Endings, GameBatch, play_batches
from muppetnb.widgets.panel import Panel

GAMES = 400
"""Enough for a 95% interval of 5 points either way, whatever the chance."""
SEED = 0
"""Not the game's. It is fixed so that all who know the same see the same figures."""
BATCHES_FOR_A_WORKER = 10
PAUSE_SECONDS = 0.005


def chances_for(game: Game[Any], hands: Collection[str]) -> WinningChances:
    """The estimate for somebody who sees these players' cards, with no game played yet."""
    return WinningChances(Endings(view_after(game.steps, hands), None, SEED))


class Playouts:
    """Plays batches in a server's workers, or between a kernel's clicks.

    A plain script has no timers, and gets only the first batch unless the work `must_finish`.
    """

    def __init__(self, panel: Panel, must_finish: bool = False) -> None:
        self._panel, self._must_finish = panel, must_finish
        self._batches: Iterator[GameBatch] | None = None

    def start(
        self, batches: Iterable[GameBatch], report: Callback = lambda: None, then: Callback = lambda: None
    ) -> None:
        """Drop any earlier work. `report` is called after each piece of this one, and `then` at its end."""
        self._batches, self._report, self._then = iter(batches), report, then
        go_on = partial(self._play_piece, self._batches)
        if not self._panel.later(PAUSE_SECONDS, go_on):
            go_on()
            while self._must_finish and self._batches:
                go_on()

    def stop(self) -> None:
        self._batches = None

    def _play_piece(self, batches: Iterator[GameBatch]) -> None:
        def take(results: list[list[Result]]) -> None:
            if batches is self._batches:
                for batch, played in zip(piece, results, strict=True):
                    batch.chances.results += played
                self._report()
                self._panel.later(PAUSE_SECONDS, partial(self._play_piece, batches))

        if batches is not self._batches:
            return
        if piece := list(islice(batches, BATCHES_FOR_A_WORKER if current_scope().is_served else 1)):
            work = [(batch.chances.endings, batch.numbers) for batch in piece]
            self._panel.in_background(partial(play_batches, work), take)
        else:
            self.stop()
            self._then()
