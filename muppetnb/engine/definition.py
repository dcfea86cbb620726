"""The one object through which the rest of the package knows a game."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from muppetnb.engine.board import Board
    from muppetnb.engine.game import Game


@dataclass(frozen=True, kw_only=True, eq=False)
class GameDefinition:
    game: "type[Game[Any]]"
    """Its actions and saves. Its `board_kind` reads the board, and gives the game's id and title."""


_REGISTERED: dict[str, GameDefinition] = {}


def register_game(definition: GameDefinition) -> GameDefinition:
    """Make a game known. A save can name only a game that is, so opening one never imports anything."""
    _REGISTERED[definition.game.board_kind.game] = definition
    return definition


def registered_games() -> dict[str, GameDefinition]:
    return dict(_REGISTERED)


def definition_of(board: "Board | type[Board]") -> GameDefinition:
    return _REGISTERED[board.game]
