"""Which players are bots, and what that means for taking turns and for undo."""

from collections.abc import Mapping
from typing import Any, ClassVar
from weakref import WeakValueDictionary

import traitlets

from muppetnb.errors import Refusal
from muppetnb.game import Game, Step
from muppetnb.rules import IllegalMove
from muppetnb.rules.players import find_player
from muppetnb.strategy.bots import AnyBot, bot_move, check_bot


class Seats(traitlets.HasTraits):
    """All boards of a game share its seats, or the bots from an earlier run of a cell would play on."""

    bots: dict[str, AnyBot] = traitlets.Dict()  # type: ignore[assignment]
    _by_game: ClassVar["WeakValueDictionary[int, Seats]"] = WeakValueDictionary()

    def __init__(self, game: Game[Any]) -> None:
        super().__init__()
        self._game = game

    @classmethod
    def at(cls, game: Game[Any], bots: Mapping[str, AnyBot]) -> "Seats":
        if not isinstance(bots, Mapping):
            raise Refusal(f'Say who the bot plays, as in bots={{"{game.players[-1]}": "expert"}}.')
        for bot in bots.values():
            check_bot(bot)
        seats = cls._by_game.setdefault(id(game), cls(game))
        seats.bots = {find_player(player, game.players): bot for player, bot in bots.items()}
        return seats

    @property
    def people(self) -> list[str]:
        return [player for player in self._game.players if player not in self.bots]

    @property
    def bot_on_turn(self) -> bool:
        return self._game.turn in self.bots and not self._game.winner

    def took(self, step: Step[Any]) -> bool:
        """Was this step a bot's?"""
        return step.event is not None and step.event.before.turn in self.bots

    def let_bot_act(self) -> None:
        game = self._game
        if game.state.options:
            game.choose(bot_move(game, self.bots[game.turn]))
        else:
            game.take_chance()

    def undo(self) -> None:
        """Back to where a person last had to act."""
        if self.people and self._game.can_undo and all(map(self.took, self._game.steps[1:])):
            raise IllegalMove("There is nothing to undo: only the bots have played.")
        self._game.undo()
        while self.bot_on_turn and self.people and self._game.can_undo:
            self._game.undo()

    def redo(self) -> None:
        self._game.redo()
        while self.bot_on_turn and self.people and self._game.can_redo:
            self._game.redo()
