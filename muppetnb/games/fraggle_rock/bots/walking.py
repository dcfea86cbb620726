"""Walking distances in the Rock, with nothing in the way."""

from functools import lru_cache

from muppetnb.engine.grid import distances
from muppetnb.games.fraggle_rock.rules.board import Card, RockBoard
from muppetnb.games.fraggle_rock.rules.state import RockState

CARDS_PLANNED = 6  # with more cards than this, trying every order takes too long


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
