"""Which players are bots, and what that means for taking turns and for undo."""

from collections.abc import Mapping
from typing import Any

from muppetnb.engine.board import Board
from muppetnb.engine.definition import definition_of
from muppetnb.engine.errors import IllegalMove
from muppetnb.engine.game import Game
from muppetnb.engine.history import Step
from muppetnb.engine.players import find_player
from muppetnb.errors import Refusal
from muppetnb.strategy.bots import AnyBot, bot_move, bot_names, check_bot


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
            raise IllegalMove("There is nothing to undo: only the bots have played.")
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
