"""Who sits at a board: which players are bots, who may act, and whose cards are face up."""

from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets
import traitlets

from muppetnb.engine import Board, Game, IllegalMove, Step, View, definition_of
from muppetnb.engine.players import find_player
from muppetnb.errors import Refusal
from muppetnb.language import tr
from muppetnb.strategy.bots import AnyBot, bot_move, bot_names, check_bot
from muppetnb.widgets.bare import BareCheckbox
from muppetnb.widgets.parts import Words, column, row, set_visible, styled


def playable(bots: Mapping[str, AnyBot], board: Board) -> dict[str, AnyBot]:
    """Without any name in a save that is no bot's. That seat goes to a person."""
    names = bot_names(board)
    return {player: bot for player, bot in bots.items() if not isinstance(bot, str) or bot in names}


class Seats:
    """The game holds its bots for all its boards, or those from an earlier run of a cell would play on."""

    def __init__(self, game: Game[Any], bots: Mapping[str, AnyBot] | None) -> None:
        self._game = game
        game.seat(playable(game.usual_bots, game.board) if bots is None else self._checked(bots), usual=False)

    @property
    def bots(self) -> dict[str, AnyBot]:
        return self._game.bots

    @property
    def people(self) -> list[str]:
        return [player for player in self._game.players if player not in self.bots]

    @property
    def bot_on_turn(self) -> bool:
        return self._game.turn in self.bots and not self._game.winner

    def took(self, step: Step[Any]) -> bool:
        """Was this step a bot's?"""
        return step.transition is not None and step.transition.before.turn in self.bots

    def let_bot_act(self) -> None:
        game = self._game
        if game.state.options:
            game.choose(bot_move(game, self.bots[game.turn]))
            if self._is_half_way:
                game.take_chance()
        else:
            game.take_chance()

    def undo(self) -> None:
        """Back to where a person last had to act."""
        actions = map(self._game.step, range(1, self._game.actions_done + 1))
        if self.people and self._game.can_undo and all(map(self.took, actions)):
            raise IllegalMove(tr("There is nothing to undo: only the bots have played."))
        self._game.undo()
        while self._needs_nobody and self._game.can_undo:
            self._game.undo()

    def redo(self) -> None:
        self._game.redo()
        while self._needs_nobody and self._game.can_redo:
            self._game.redo()

    @property
    def _needs_nobody(self) -> bool:
        if self.bot_on_turn:
            return bool(self.people)
        return self._is_half_way

    @property
    def _is_half_way(self) -> bool:
        return definition_of(self._game.board_kind).controls.picker.is_half_way(self._game.last_step)

    def _checked(self, bots: Mapping[str, AnyBot]) -> dict[str, AnyBot]:
        players, board = self._game.players, self._game.board
        if not isinstance(bots, Mapping):
            raise Refusal(f'Say who the bot plays, as in bots={{"{players[-1]}": "{bot_names(board)[-1]}"}}.')
        names = {player: check_bot(bot, board).name for player, bot in bots.items()}
        return {
            find_player(player, players): names[player] if isinstance(bot, str) else bot
            for player, bot in bots.items()
        }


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
            raise IllegalMove(
                tr("It is the bot's turn. If it is waiting, click the button that lets it play.")
            )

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


class HandBox:
    """The switches that turn cards face up, and the hand in words."""

    def __init__(self, game: Game[Any], screen: Screen, in_words: Callable[[Any], str]) -> None:
        self._game, self._screen, self._in_words = game, screen, in_words
        self.peek = styled(ipywidgets.ToggleButton(tooltip=""), "button", "small", "peek")
        traitlets.link((screen, "peeking"), (self.peek, "value"))
        switches = row(self.peek)
        if screen.can_open_hands:
            open_hands = BareCheckbox(description=tr("Open hands"), indent=False)
            traitlets.link((screen, "open_hands"), (open_hands, "value"))
            switches.children += (open_hands,)
        self._words = Words("", "quiet", "live")
        self.box = column(switches, self._words)

    def refresh(self) -> None:
        game, screen = self._game, self._screen
        self.peek.description = tr("Show {name}'s cards", name=game.words.player(game.turn))
        set_visible(self.peek, len(screen.people) > 1 and screen.has_secrets and not game.winner)
        self._words.say(self._in_words(game.state) if screen.cards_are_up and not game.winner else "")
