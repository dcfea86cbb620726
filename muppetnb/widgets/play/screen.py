"""Who is looking at a board, and who may act on it."""

from typing import Any

import traitlets

from muppetnb.engine.definition import definition_of
from muppetnb.engine.errors import IllegalMove
from muppetnb.engine.game import Game
from muppetnb.engine.view import View
from muppetnb.widgets.play.seats import Seats


class Screen(traitlets.HasTraits):
    """All the people in a game share this screen. The table and its pages ask it, and never the seats.

    A person on turn may look at their own cards, which turn face down before anyone else sits down.
    A lone person has nobody to hide them from.
    """

    peeking = traitlets.Bool(False)
    open_hands = traitlets.Bool(False)
    can_open_hands = True

    def __init__(self, game: Game[Any], seats: Seats, open_hands: bool) -> None:
        super().__init__(open_hands=bool(open_hands))
        self._game, self._seats = game, seats
        self._has_cards = definition_of(game.board_kind).controls.hand is not None
        self._deal, self._looking = game.step(0), game.turn

    @property
    def people(self) -> list[str]:
        """The players who sit here."""
        return self._seats.people

    @property
    def may_act(self) -> bool:
        return bool(self._game.winner) or self._game.turn in self.people

    def expect_turn(self) -> None:
        if not self.may_act:
            raise IllegalMove("It is the bot's turn. If it is waiting, click the button that lets it play.")

    @property
    def face_up(self) -> frozenset[str]:
        game, people = self._game, self.people
        same_deal = game.step(0) is self._deal
        if not self._has_cards:
            return frozenset()
        if game.winner or (self.open_hands and same_deal):
            return frozenset(game.players)
        if len(people) == 1:
            return frozenset(people)
        looks = self.peeking and same_deal and game.turn == self._looking and game.turn in people
        return frozenset({game.turn} if looks else ())

    @property
    def cards_are_up(self) -> bool:
        """May something be shown that depends on the hand of the player on turn?"""
        return not self._has_cards or self._game.turn in self.face_up

    @property
    def known(self) -> Game[Any] | View[Any]:
        """What odds are worked out from."""
        return self._game

    @property
    def has_secrets(self) -> bool:
        return self._has_cards and not self.open_hands

    def turn_up(self) -> None:
        self.peeking = self.peeking or not self.cards_are_up

    def hide_from_next_player(self) -> None:
        game = self._game
        if game.step(0) is not self._deal:
            self.open_hands = self.peeking = False
        if game.turn != self._looking:
            self.peeking = False
        self._deal, self._looking = game.step(0), game.turn
