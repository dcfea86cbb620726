"""One device's place at a shared table: what it may see, and when it may act."""

from typing import Any

from muppetnb.classes.tables import GameCopy
from muppetnb.engine.errors import IllegalMove
from muppetnb.engine.state import ONLOOKER
from muppetnb.engine.view import View
from muppetnb.widgets.play.screen import Screen
from muppetnb.widgets.play.seats import Seats


class SharedSeats(Seats):
    """Its `people` are those on this device. The others are neither here nor bots."""

    def __init__(self, copy: GameCopy) -> None:
        super().__init__(copy.game, copy.game.bots)
        self._copy = copy

    @property
    def people(self) -> list[str]:
        return self._copy.own_seats

    def undo(self) -> None:
        self._copy.ask_to_undo()


class SeatScreen(Screen):
    """A rival's cards stay face down for good, even once the game is won."""

    can_open_hands = False

    def __init__(self, copy: GameCopy, seats: SharedSeats) -> None:
        super().__init__(copy.game, seats, open_hands=False)
        self._table = copy.table

    @property
    def may_act(self) -> bool:
        game = self._game
        return game.turn in self.people and game.turn not in game.bots and not game.winner

    def expect_turn(self) -> None:
        game = self._game
        if not self.people:
            raise IllegalMove("You are only watching.")
        if game.winner:
            raise IllegalMove(game.words.not_now(game.state))
        if not self.may_act:
            whose = "the bot" if game.turn in game.bots else self._table.name_of(game.turn)
            raise IllegalMove(f"It is {whose}'s turn.")

    @property
    def face_up(self) -> frozenset[str]:
        return super().face_up.intersection(self.people)

    @property
    def known(self) -> View[Any]:
        return View.of(self._game.state, next(iter(self.face_up)) if len(self.face_up) == 1 else ONLOOKER)
