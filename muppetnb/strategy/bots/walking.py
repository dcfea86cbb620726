"""Walking distances: what the greedy bots go by, and a handy ruler for a bot of your own."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from muppetnb.engine.grid import distances, find_space
from muppetnb.engine.players import find_player
from muppetnb.engine.view import View
from muppetnb.games.fraggle_rock.rules.board import Card, RockBoard
from muppetnb.games.muppet_show.rules.board import ShowBoard
from muppetnb.games.muppet_show.rules.state import ShowState

CARDS_PLANNED = 6  # with more cards than this, trying every order takes too long


def walking_distance(view: View[Any], option: Any = None, *, player: str | None = None) -> int:
    """The steps you still have to walk to win: now, or after one of `view.options`.

    Nothing is in the way on this walk. Name a `player` to measure a rival, whose hidden cards don't count.

    >>> from muppetnb.game import MuppetShow
    >>> walking_distance(MuppetShow(first="red").view())
    32
    """
    state = view.state if option is None else view.state.after(option)
    player = view.player if player is None else find_player(player, state.players)
    board = state.board
    if isinstance(state, ShowState):
        return sum(steps_to(board, board.finals[piece])[state.at[piece]] for piece in board.teams[player])
    known = state.todo[player].intersection(board.card_at.values())
    return round_trip(board, state.positions[player], known)


def steps_between(view: View[Any], start: str, end: str) -> int:
    """The fewest steps from one space to another, with nothing in the way.

    >>> from muppetnb.game import MuppetShow
    >>> steps_between(MuppetShow().view(), "a7", "c3")
    6
    """
    spaces = view.board.neighbours
    return steps_to(view.board, find_space(end, spaces))[find_space(start, spaces)]


@lru_cache(maxsize=256)
def steps_to(board: ShowBoard | RockBoard, goal: str) -> dict[str, int]:
    """The steps to `goal` from every space. A space with no way there counts as further than any other."""
    ways_in = _ways_in(board) if isinstance(board, RockBoard) else board.neighbours.__getitem__
    steps = dict.fromkeys(board.neighbours, len(board.neighbours)) | distances(goal, ways_in)
    if isinstance(board, ShowBoard):  # some stages can only be crossed with diagonal steps
        diagonally = distances(goal, lambda space: board.neighbours[space] + board.routes.diagonal[space])
        for space, count in diagonally.items():
            if steps[space] == len(steps):
                steps[space] += count
    return steps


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


def _ways_in(board: RockBoard) -> Callable[[str], list[str]]:
    """Where a Fraggle can come from. A jump counts as one step, and what never opens is a wall."""
    tables = (board.cave, board.garden)
    walls = {space for table in tables for space in table[0].closed if all(space in s.closed for s in table)}
    landings = {board.landing(face) for face in board.green.faces if isinstance(face, int)}

    def ways_in(space: str) -> list[str]:
        on_foot = [near for near in board.neighbours[space] if near != board.well and space not in walls]
        return [*on_foot, board.well] if space in landings else on_foot

    return ways_in
