"""Why a Fraggle can't move, or can't move there, in words that a child can use."""

from muppetnb.games.fraggle_rock.rules.moves import legal_moves
from muppetnb.games.fraggle_rock.rules.state import FRAGGLE_NAMES, RockState
from muppetnb.text import counted, sentence


def why_not_there(state: RockState, to: str) -> str:
    board, name, start = state.board, FRAGGLE_NAMES[state.turn], state.at[state.seat]
    points = counted(state.points, "point")
    if to in state.closed:
        return f"{sentence(_obstacle(state, to))} is closed, so {name} can't go there."
    for move in legal_moves(board, state.turn, start, state.points, frozenset(), state.hands[state.seat]):
        if move.to == to:
            blocked = [space for space in move.path[1:] if space in state.closed]
            if blocked:
                return f"{sentence(_obstacle(state, blocked[0]))} is closed and blocks the way to {to}."
    away = board.distances_from(start).get(to)
    if away is None:
        return f"No path leads from {start} to {to}."
    if away > state.points:
        return f"{to} is {counted(away, 'space')} away, and {name} has only {points}."
    if away and away == state.points:
        return f"The way to {to} leads through the well or the pool, and the move would end there."
    return f"{name} must use all {points} without stepping straight back, and that can't end on {to}."


def why_stuck(state: RockState, points: int) -> str:
    """Why the player on turn has no move, with the turntables already turned."""
    here = state.at[state.seat]
    if here in state.closed and here in state.board.traps:
        return f"{_obstacle(state, here)} is closed"
    return "every way out is closed" if points else "the roll has no points"


def _obstacle(state: RockState, space: str) -> str:
    kind = "trap" if space in state.board.traps else "hole"
    return f"{kind} {state.board.grid.marks[space].upper()} at {space}"
