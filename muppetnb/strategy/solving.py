"""Best play and the review, for a game that has a solver."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from muppetnb.engine.board import Board
from muppetnb.engine.definition import definition_of, registered_games
from muppetnb.engine.game import AnyPosition, Game, state_of
from muppetnb.errors import Refusal
from muppetnb.text import listed, quoted


class Groundwork(NamedTuple):
    """The slow part of best play in one game, which can be done in another process."""

    work: Callable[[], Any]
    keep: Callable[[Any], object]
    """It is given the result of `work`, back in this process."""


class Solver(NamedTuple):
    """A game's own answers to the three functions below. Their options are the game's too."""

    solve: Callable[..., Any]
    """(todo, board or None, **options)"""
    best_play: Callable[..., Any]
    """(state, **options)"""
    review: Callable[[Any, str | None], Any]
    """(game, player or None)"""
    groundwork: Callable[[Any], Groundwork | None] = lambda game: None
    """(game), for a solver that is slow at first. None once there is nothing left to do."""


def solve(todo: Iterable[Any], board: Board | None = None, **options: Any) -> Any:
    """Best play from everywhere, for a player alone who has this left to do. It needs no game.

    Without a `board`, it is the first game that has a solver. For Fraggle Rock's options, see `best_play`.

    >>> round(solve([3, 9, "radish"]).average_turns(), 6)
    16.327849
    """
    if not isinstance(board, Board | None):
        raise Refusal(f"{quoted(board)} is not a board. Use a game's .board, or load_board().")
    return _solver(board or _solved_games()[0]).solve(todo, board, **options)


def best_play(game: AnyPosition, **options: Any) -> Any:
    """The best choice for the player on turn, and what the others cost.

    In Fraggle Rock, `dice="green"` or `"both"` always rolls those dice, and `well=False` enters the well only
    when there is no other move.
    """
    state = state_of(game)
    return _solver(state.board).best_play(state, **options)


def review(game: Game[Any], player: str | None = None) -> Any:
    """Why each player took more or fewer turns than expected: luck, their choices, or their rivals.

    Until the game is over, it leaves out those who have cards to hide, except the `player` who is named.
    """
    if not isinstance(game, Game):
        raise Refusal(f"A review needs a game of {_titles('or')}, with its history.")
    return _solver(game.board_kind).review(game, player)


def _solver(board: Board | type[Board]) -> Solver:
    if (solver := definition_of(board).solver) is None:
        raise Refusal(
            f"Only {_titles('and')} can be solved. For a good move in {board.title}, try bot_move(game)."
        )
    return solver


def _solved_games() -> list[type[Board]]:
    return [definition.game.board_kind for definition in registered_games().values() if definition.solver]


def _titles(joiner: str) -> str:
    return listed((board.title for board in _solved_games()), joiner)
