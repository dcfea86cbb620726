"""The two bots that don't think ahead. They are the yardsticks for every other bot."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Any, TypeVar

from muppetnb.engine.view import View
from muppetnb.games.fraggle_rock.rules.moves import RockMove
from muppetnb.games.fraggle_rock.rules.state import RockState
from muppetnb.games.muppet_show.rules.board import ShowBoard
from muppetnb.games.muppet_show.rules.cast import CAST
from muppetnb.games.muppet_show.rules.moves import ShowMove
from muppetnb.games.muppet_show.rules.state import ShowState
from muppetnb.strategy.bots.walking import round_trip, steps_to

OWN_STEP, RIVAL_STEP = 10, -9  # between equals, getting on beats holding a rival back

T = TypeVar("T")


def random_choice(view: View[Any], rng: Random) -> Any:
    return rng.choice(view.options)


def greedy_muppet(view: View[ShowState], rng: Random) -> ShowMove:
    """The move that most shortens its own walk or lengthens a rival's."""
    state = view.state
    costs = _costs(state.board, state.players, view.player)
    changes = [costs[piece][to] - costs[piece][path[0]] for piece, to, path in state.options]
    return lowest(state.options, changes, rng)


def greedy_fraggle(view: View[RockState], rng: Random) -> RockMove | str:
    """Both dice, since they give more points, and then the move that leaves the shortest walk."""
    state = view.state
    if state.phase == "roll":
        return "both"
    moves: tuple[RockMove, ...] = state.options
    todo = view.todo
    return lowest(moves, [round_trip(state.board, move.to, todo - move.collects) for move in moves], rng)


def lowest(options: Sequence[T], scores: Sequence[float], rng: Random) -> T:
    """The option with the lowest score. Luck settles a tie, so that no direction is favoured."""
    best = min(scores)
    if scores.count(best) == 1:
        return options[scores.index(best)]
    return rng.choice([option for option, score in zip(options, scores, strict=True) if score == best])


@lru_cache(maxsize=32)
def _costs(board: ShowBoard, players: tuple[str, ...], player: str) -> dict[str, dict[str, int]]:
    """For each piece and space, its steps from home: bad if they are its own, good if a rival's."""
    weights = dict.fromkeys(board.colours, 0) | dict.fromkeys(players, RIVAL_STEP) | {player: OWN_STEP}
    return {
        piece: {space: weights[CAST[piece].colour] * steps for space, steps in steps_to(board, final).items()}
        for piece, final in zip(board.pieces, board.finals, strict=True)
    }
