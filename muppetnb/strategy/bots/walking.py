"""Walking distances: what the greedy bots go by, and a handy ruler for a bot of your own."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from muppetnb.engine.definition import definition_of
from muppetnb.engine.grid import find_space
from muppetnb.engine.players import find_player
from muppetnb.engine.view import View
from muppetnb.errors import Refusal


class Walking(NamedTuple):
    """How a game measures walks."""

    steps_left: Callable[[Any, str], int]
    """(state, player): what that player still has to walk to win."""
    steps_to: Callable[[Any, str], Mapping[str, int]]
    """(board, goal): the steps there from every space."""


def walking_distance(view: View[Any], option: Any = None, *, player: str | None = None) -> int:
    """The steps you still have to walk to win: now, or after one of `view.options`.

    Nothing is in the way on this walk. Name a `player` to measure a rival, whose hidden cards don't count.

    >>> from muppetnb import MuppetShow
    >>> walking_distance(MuppetShow(first="red").view())
    32
    """
    state = view.state if option is None else view.state.after(option)
    player = view.player if player is None else find_player(player, state.players)
    return _walking(view).steps_left(state, player)


def steps_between(view: View[Any], start: str, end: str) -> int:
    """The fewest steps from one space to another, with nothing in the way.

    >>> from muppetnb import MuppetShow
    >>> steps_between(MuppetShow().view(), "a7", "c3")
    6
    """
    steps_to, spaces = _walking(view).steps_to, view.board.neighbours
    return steps_to(view.board, find_space(end, spaces))[find_space(start, spaces)]


def _walking(view: View[Any]) -> Walking:
    if (walking := definition_of(view.board).walking) is None:
        raise Refusal(f"Nobody walks in {view.board.title}, so there is no distance to measure.")
    return walking
