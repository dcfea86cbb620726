"""Walking distances on a clear stage."""

from functools import lru_cache

from muppetnb.engine.grid import distances
from muppetnb.games.muppet_show.rules.board import ShowBoard
from muppetnb.games.muppet_show.rules.state import ShowState


def steps_left(state: ShowState, player: str) -> int:
    board = state.board
    return sum(steps_to(board, board.finals[piece])[state.at[piece]] for piece in board.teams[player])


@lru_cache(maxsize=256)
def steps_to(board: ShowBoard, goal: str) -> dict[str, int]:
    """The steps to `goal` from every space. One that needs a diagonal step is further than all the others."""
    spaces = board.neighbours
    straight, diagonally = board.distances_from(goal), distances(goal, board.touching)
    return {space: straight.get(space, len(spaces) + diagonally.get(space, 0)) for space in spaces}
