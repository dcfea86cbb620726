"""Whose target cards are face up (F11)."""

import ipywidgets

from muppetnb.games.fraggle_rock.game import FraggleRock
from muppetnb.games.fraggle_rock.rules.moves import card_names
from muppetnb.text import listed
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, row, set_visible, styled
from muppetnb.widgets.play.seats import Seats


class Cards:
    """A person on turn may look at their own cards. They turn face down before anyone else sits down.

    A lone person has nobody to hide them from.
    """

    def __init__(self, panel: Panel, game: FraggleRock, seats: Seats, open_hands: bool) -> None:
        self._game, self._seats = game, seats
        self._deal, self._looking = game.step(0), game.turn
        self.peek = styled(ipywidgets.ToggleButton(description="Show my cards"), "button", "small")
        self.open_hands = ipywidgets.Checkbox(open_hands, description="Open hands", indent=False)
        self._words = Words("", "quiet", "live")
        self.box = column(row(self.peek, self.open_hands), self._words)
        panel.watch(game, "state", self._hide_from_next_player)

    @property
    def face_up(self) -> frozenset[str]:
        game, people = self._game, self._seats.people
        same_deal = game.step(0) is self._deal
        if game.winner or (self.open_hands.value and same_deal):
            return frozenset(game.players)
        if len(people) == 1:
            return frozenset(people)
        looks = self.peek.value and same_deal and game.turn == self._looking and game.turn in people
        return frozenset({game.turn} if looks else ())

    def turn_up(self) -> None:
        self.peek.value = True

    def refresh(self) -> None:
        game = self._game
        set_visible(self.peek, len(self._seats.people) > 1 and not (self.open_hands.value or game.winner))
        todo = game.todo[game.turn]
        left = [
            f"{card_names(frozenset({card}))} at {at}"
            for at, card in game.board.card_at.items()
            if card in todo
        ]
        places = listed(left) if left else "the way back to the pool"
        shown = game.turn in self.face_up and not game.winner
        self._words.say(f"Left to find: {places}." if shown else "")

    def _hide_from_next_player(self) -> None:
        game = self._game
        if game.step(0) is not self._deal:
            self.open_hands.value = self.peek.value = False
        if game.turn != self._looking:
            self.peek.value = False
        self._deal, self._looking = game.step(0), game.turn
