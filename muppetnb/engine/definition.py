"""The one object through which the rest of the package knows a game."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from muppetnb.engine.art.game_art import GameArt
from muppetnb.engine.controls import Controls
from muppetnb.engine.words import GameWords
from muppetnb.errors import Refusal

if TYPE_CHECKING:
    from muppetnb.chance import Experiment
    from muppetnb.engine.board import Board
    from muppetnb.engine.game import Game
    from muppetnb.engine.history import Step
    from muppetnb.strategy import Odds, Policy, Solver, Walking
    from muppetnb.strategy.match import Match


@dataclass(frozen=True, kw_only=True, eq=False)
class GameDefinition:
    game: "type[Game[Any]]"
    """Its actions and saves. Its `board_kind` reads the board, and gives the game's id and title."""
    words: GameWords[Any] = field(default_factory=GameWords)
    art: GameArt[Any] = field(default_factory=GameArt)
    policies: "Mapping[str, Policy]" = field(default_factory=dict)
    """Its bots by name, weakest first, each a `policy(view, rng)`. Every game also has "random"."""
    odds: "Callable[[Any], Odds] | None" = None
    """The odds of a state that is not yet won. By default, a line for each outcome of its `chance`."""
    deal_unseen: Callable[..., Any] | None = None
    """For a game that hides things: `(seen, rng)` gives a whole state, at random, that fits what is seen."""
    clues: "Callable[[Sequence[Step[Any]]], object] | None" = None
    """What these steps show everybody of the hidden things. `deal_unseen` gets it as a third argument."""
    walking: "Walking | None" = None
    solver: "Solver | None" = None
    controls: Controls = field(default_factory=Controls)
    """How a person plays it on a live board."""
    experiments: "Mapping[str, Callable[[], Experiment[Any]]]" = field(default_factory=dict)
    """Its chances, by the names that a lesson file gives as `game`."""
    spun: Collection[str] = ()
    """Those of its `experiments` that a lesson draws as spinners, and not as dice."""
    match: "type[Match] | None" = None
    """Its house rules, for a lesson's arena in which pupils design a fair game."""


_REGISTERED: dict[str, GameDefinition] = {}


def register_game(definition: GameDefinition) -> None:
    """Make a game known. A save can name only a game that is, so opening one never imports anything."""
    _REGISTERED[definition.game.board_kind.game] = definition


def registered_games() -> dict[str, GameDefinition]:
    return dict(_REGISTERED)


def definition_of(board: "Board | type[Board]") -> GameDefinition:
    if board.game not in _REGISTERED:
        raise Refusal(f"{board.title} is not registered. Call register_game(GameDefinition(game=...)) first.")
    return _REGISTERED[board.game]
