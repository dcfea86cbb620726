"""Whose target cards are face up (F11)."""

import ipywidgets

from muppetnb.game import FraggleRock
from muppetnb.rules.fraggle_rock.moves import card_names
from muppetnb.text import listed
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import Words, column, row, set_visible, styled
from muppetnb.widgets.play.seats import Seats


class Cards:
    """A person on turn may look at their own cards. They turn face down before anyone else sits down."""

    def __init__(self, panel: Panel, game: FraggleRock, seats: Seats, open_hands: bool) -> None:
        self._game, self._seats = game, seats
        self._looking: str | None = None
        self.peek = styled(ipywidgets.ToggleButton(description="Show my cards"), "button", "small")
        self.open_hands = ipywidgets.Checkbox(open_hands, description="Open hands", indent=False)
        self._words = Words("", "quiet", "live")
        self.box = column(row(self.peek, self.open_hands), self._words)
        panel.watch(self.peek, "value", self._note_who_looks)
        panel.watch(game, "state", self._hide_from_next_player)

    @property
    def face_up(self) -> frozenset[str]:
        game = self._game
        if self.open_hands.value or game.winner:
            return frozenset(game.players)
        return frozenset({game.turn} if game.turn == self._looking and not self._seats.bot_on_turn else ())

    def refresh(self) -> None:
        game = self._game
        set_visible(self.peek, not self.open_hands.value)
        todo = game.todo[game.turn]
        left = [
            f"{card_names(frozenset({card}))} at {at}"
            for at, card in game.board.card_at.items()
            if card in todo
        ]
        places = listed(left) if left else "the way back to the pool"
        shown = game.turn in self.face_up and not game.winner
        self._words.say(f"Left to find: {places}." if shown else "")

    def _note_who_looks(self) -> None:
        people = self._seats.people
        self._looking = (people[0] if len(people) == 1 else self._game.turn) if self.peek.value else None

    def _hide_from_next_player(self) -> None:
        if self._game.turn != self._looking and self._seats.people != [self._looking]:
            self.peek.value = False
