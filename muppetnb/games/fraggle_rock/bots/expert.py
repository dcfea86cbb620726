"""The Fraggle Rock expert: the solver's best play, as if it were alone on the board."""

from contextlib import suppress
from functools import lru_cache
from random import Random

from muppetnb.chance import TooBig
from muppetnb.engine.view import View
from muppetnb.games.fraggle_rock.bots.greedy import greedy_fraggle
from muppetnb.games.fraggle_rock.rules.board import Card, RockBoard
from muppetnb.games.fraggle_rock.rules.moves import RockMove
from muppetnb.games.fraggle_rock.rules.state import RockState
from muppetnb.games.fraggle_rock.solver import NoSureFinish, best_play, solve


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
