"""The bot that doesn't think ahead: the yardstick for every other."""

from random import Random

from muppetnb.engine.view import View
from muppetnb.games.fraggle_rock.bots.walking import round_trip
from muppetnb.games.fraggle_rock.rules.moves import RockMove
from muppetnb.games.fraggle_rock.rules.state import RockState
from muppetnb.strategy.bots.policies import lowest


def greedy_fraggle(view: View[RockState], rng: Random) -> RockMove | str:
    """Both dice, since they give more points, and then the move that leaves the shortest walk."""
    state = view.state
    if state.phase == "roll":
        return "both"
    moves: tuple[RockMove, ...] = state.options
    todo = state.hands[state.seat]
    return lowest(moves, [round_trip(state.board, move.to, todo - move.collects) for move in moves], rng)
