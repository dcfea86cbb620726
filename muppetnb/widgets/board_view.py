"""A live picture of a game."""

import time
from collections.abc import Callable, Iterator
from typing import Any

from muppetnb.engine import Game, Picture
from muppetnb.engine.art import FRAME_SECONDS, Marks, frames, picture
from muppetnb.engine.art.still import mimebundle
from muppetnb.widgets.painter import Painter
from muppetnb.widgets.panel import Panel, in_gesture


class BoardView:
    """Keeps `canvas` in step with the game. The model moves at once, and the picture catches up.

    Only actions that a click or a timer set off are animated: a running cell lets no timer fire.
    """

    def __init__(
        self, panel: Panel, game: Game[Any], marks: Callable[[], Marks] = Marks, animate: bool = True
    ) -> None:
        self._panel, self._game, self._marks = panel, game, marks
        self.animate = animate
        self.earlier_step: Callable[[], int | None] = lambda: None
        """The number of a step to show in place of the last."""
        self._shown = game.last_step
        self._film: Iterator[Picture] | None = None
        self._hands_in_film: frozenset[str] = frozenset()
        self.canvas = panel.own(Painter(self.picture()))
        self.canvas.on_client_ready(panel.guard(self.canvas.repaint))
        panel.follow(game, "state", self.redraw)

    @property
    def moving(self) -> bool:
        """Is an animation running?"""
        return self._film is not None

    def picture(self) -> Picture:
        """The position as it is now, whatever an animation is showing."""
        if (number := self.earlier_step()) is not None:
            step = self._game.step(number)
            return picture(step.state, [step.transition] if step.transition else [], self._marks())
        return picture(self._game.state, self._game.recent_transitions, self._marks())

    def still(self, marks: Marks) -> tuple[dict[str, Any], dict[str, Any]]:
        """What stands for the panel where no kernel runs."""
        return mimebundle(picture(self._game.state, self._game.recent_transitions, marks), repr(self._panel))

    def redraw(self) -> None:
        """Show the position. An animation that is already on its way there goes on.

        Only cards that have turned face down stop it.
        """
        game, step = self._game, self._game.last_step
        if self.moving and step is self._shown and self._hands_in_film <= self._marks().hands:
            return
        one_step_on = step.transition is not None and game.step(game.actions_done - 1) is self._shown
        self._shown, self._film = step, None
        if one_step_on and self.animate and in_gesture():
            marks = self._marks()
            self._film, self._hands_in_film = frames(step.state, game.recent_transitions, marks), marks.hands
            self._roll_film(self._film, due=time.monotonic())
        else:
            self.canvas.paint(self.picture())

    def cut_short(self) -> None:
        self._film = None
        self.redraw()

    def _roll_film(self, film: Iterator[Picture], due: float) -> None:
        if film is not self._film:
            return
        frame = next(film, None)
        while frame and (due := due + FRAME_SECONDS) < time.monotonic():  # a slow machine drops frames
            frame = next(film, None)
        if not frame or not self._panel.later(due - time.monotonic(), lambda: self._roll_film(film, due)):
            self._film, frame = None, self.picture()
        self.canvas.paint(frame)
