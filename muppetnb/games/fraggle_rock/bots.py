"""Fraggle Rock's bots: greedy, which goes by walking distance, and the expert, which asks the solver."""

from contextlib import suppress
from functools import lru_cache
from random import Random

from muppetnb.chance import TooBig
from muppetnb.engine.grid import distances
from muppetnb.engine.state import View
from muppetnb.games.fraggle_rock.rules import Card, RockBoard, RockMove, RockState
from muppetnb.games.fraggle_rock.solver import NoSureFinish, best_play, solve
from muppetnb.strategy.bots import lowest

CARDS_PLANNED = 6  # with more cards than this, trying every order takes too long


def greedy_fraggle(view: View[RockState], rng: Random) -> RockMove | str:
    """Both dice, since they give more points, and then the move that leaves the shortest walk."""
    state = view.state
    if state.phase == "roll":
        return "both"
    moves: tuple[RockMove, ...] = state.options
    todo = state.hands[state.seat]
    return lowest(moves, [round_trip(state.board, move.to, todo - move.collects) for move in moves], rng)


def expert_fraggle(view: View[RockState], rng: Random) -> RockMove | str:
    """Where the solver has no answer, the game still has to go on, so it plays greedily."""
    if _can_solve(view.state.board, view.state.todo[view.player]):
        with suppress(NoSureFinish):
            choice: RockMove | str = best_play(view.state).choice
            return choice
    return greedy_fraggle(view, rng)


@lru_cache(maxsize=1024)
def _can_solve(board: RockBoard, todo: frozenset[Card]) -> bool:
    """Remembered, because the solver may work for a long time before it gives up."""
    try:
        solve(todo, board)
    except TooBig:
        return False
    return True


def steps_left(state: RockState, player: str) -> int:
    """Cards that the state hides don't count."""
    known = state.todo[player].intersection(state.board.card_at.values())
    return round_trip(state.board, state.positions[player], known)


@lru_cache(maxsize=256)
def steps_to(board: RockBoard, goal: str) -> dict[str, int]:
    """The steps to `goal` from every space. A space with no way there counts as further than any other.

    A jump counts as one step, and what never opens is a wall.
    """
    tables = (board.cave, board.garden)
    walls = {space for table in tables for space in table[0].closed if all(space in s.closed for s in table)}
    landings = {board.landing(face) for face in board.green.faces if isinstance(face, int)}

    def ways_in(space: str) -> list[str]:
        on_foot = [near for near in board.neighbours[space] if near != board.well and space not in walls]
        return [*on_foot, board.well] if space in landings else on_foot

    return dict.fromkeys(board.neighbours, len(board.neighbours)) | distances(goal, ways_in)


@lru_cache(maxsize=50_000)
def round_trip(board: RockBoard, start: str, todo: frozenset[Card]) -> int:
    """The shortest walk that collects everything and ends in the pool."""
    if not todo:
        return steps_to(board, board.pool)[start]
    stops = sorted(
        (steps_to(board, space)[start], space) for space in board.card_at if board.card_at[space] in todo
    )
    return min(
        steps + round_trip(board, space, todo - {board.card_at[space]})
        for steps, space in (stops if len(stops) <= CARDS_PLANNED else stops[:1])
    )
