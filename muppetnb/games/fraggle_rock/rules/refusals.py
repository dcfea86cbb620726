"""Why a Fraggle can't move, or can't move there, in words that a child can use."""

from muppetnb.games.fraggle_rock.rules.moves import legal_moves
from muppetnb.games.fraggle_rock.rules.state import FRAGGLE_NAMES, RockState
from muppetnb.language import N_, tr, trn
from muppetnb.text import sentence


def points_text(points: int) -> str:
    return trn("{n} point", "{n} points", points)


def why_not_there(state: RockState, to: str) -> str:
    board, name, start = state.board, FRAGGLE_NAMES[state.turn], state.at[state.seat]
    points = points_text(state.points)
    if to in state.closed:
        return sentence(
            tr("{obstacle} is closed, so {name} can't go there.", obstacle=_obstacle(state, to), name=name)
        )
    for move in legal_moves(board, state.turn, start, state.points, frozenset(), state.hands[state.seat]):
        if move.to == to:
            blocked = [space for space in move.path[1:] if space in state.closed]
            if blocked:
                obstacle = _obstacle(state, blocked[0])
                return sentence(
                    tr("{obstacle} is closed and blocks the way to {to}.", obstacle=obstacle, to=to)
                )
    away = board.distances_from(start).get(to)
    if away is None:
        return tr("No path leads from {start} to {to}.", start=start, to=to)
    if away > state.points:
        return trn(
            "{to} is {n} space away, and {name} has only {points}.",
            "{to} is {n} spaces away, and {name} has only {points}.",
            away,
            to=to,
            name=name,
            points=points,
        )
    if away and away == state.points:
        return tr("The way to {to} leads through the well or the pool, and the move would end there.", to=to)
    message = N_("{name} must use all {points} without stepping straight back, and that can't end on {to}.")
    return tr(message, name=name, points=points, to=to)


def why_stuck(state: RockState, points: int) -> str:
    """Why the player on turn has no move, with the turntables already turned."""
    name, here = FRAGGLE_NAMES[state.turn], state.at[state.seat]
    if here in state.closed and here in state.board.traps:
        trap = _obstacle(state, here)
        return tr("{name} can't move, because {trap} is closed, so the turn passes.", name=name, trap=trap)
    if points:
        return tr("{name} can't move, because every way out is closed, so the turn passes.", name=name)
    return tr("{name} can't move, because the roll has no points, so the turn passes.", name=name)


def _obstacle(state: RockState, space: str) -> str:
    kind = N_("trap {letter} at {space}") if space in state.board.traps else N_("hole {letter} at {space}")
    return tr(kind, letter=state.board.grid.marks[space].upper(), space=space)
