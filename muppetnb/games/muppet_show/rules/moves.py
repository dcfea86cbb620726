"""Which pieces an instruction lets a player move, and where to."""

from muppetnb.games.muppet_show.rules.board import ShowBoard
from muppetnb.games.muppet_show.rules.routes import ShowMove
from muppetnb.games.muppet_show.rules.script import Instruction

__all__ = ["ShowMove", "Stride", "legal_moves", "strides"]

Stride = tuple[int, int, bool]
"""(the piece's index, its number of steps, whether they are diagonal)"""


def strides(
    board: ShowBoard, players: tuple[str, ...], player: str, at: tuple[str, ...], instruction: Instruction
) -> list[Stride]:
    """What the instruction allows, before asking whether the way is clear."""
    kind, steps = instruction
    finals = board.finals
    if kind == "other":  # neither absent colours (M8) nor locked Muppets (rule 4)
        rivals = [muppet for rival in players if rival != player for muppet in board.teams[rival][:2]]
        return [(muppet, steps, False) for muppet in rivals if at[muppet] != finals[muppet]]
    allowed = [(piece, steps, False) for piece in board.sets] if kind in ("set", "either") else []
    if kind == "set":
        return allowed
    first, second, own_set = board.teams[player]
    own = [(muppet, steps, kind == "diagonal") for muppet in (first, second) if at[muppet] != finals[muppet]]
    return (own or [(own_set, 1, False)]) + allowed  # rule 5 and M7


def legal_moves(board: ShowBoard, at: tuple[str, ...], allowed: list[Stride]) -> tuple[ShowMove, ...]:
    routes = board.routes
    occupied = sum(map(routes.bit.__getitem__, at))
    moves: list[ShowMove] = []
    for piece, steps, diagonal in allowed:
        moves += routes.clear_of(occupied, board.pieces[piece], at[piece], steps, diagonal)
    if len(allowed) > len(board.sets) and allowed[0][0] in board.sets:  # M7 offers the own Set twice
        offered: dict[tuple[str, str], ShowMove] = {}
        for move in moves:  # a repeat moves to the end, since seeded games depend on this order
            offered[move.piece, move.to] = offered.pop((move.piece, move.to), move)
        return tuple(offered.values())
    return tuple(moves)
