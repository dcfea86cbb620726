"""What must hold after every action of any game."""

from itertools import pairwise

from muppetnb.games.muppet_show.rules.cast import CAST
from muppetnb.games.muppet_show.rules.state import ShowState


def check_step(before, after):
    assert (after.chance is None) == (bool(after.options) or after.phase == "over")
    assert set(after.at) <= set(after.board.neighbours)
    assert (after.winner is not None) == (after.phase == "over")
    (_check_show if isinstance(after, ShowState) else _check_rock)(before, after)


def _check_show(before, after):
    assert len(set(after.at)) == len(after.at)
    for piece, was, now in zip(after.board.pieces, before.at, after.at, strict=True):
        if was != now and not CAST[piece].is_set:
            assert not before.is_home(piece)
            assert CAST[piece].colour in after.players
    for move in after.options:
        assert (move.path[0], move.path[-1]) == (after.at[after.board.index[move.piece]], move.to)
        assert not set(move.path[1:]) & set(after.at)
    assert [player for player in after.players if after.pieces_home(player) == 3] == [after.winner] * bool(
        after.winner
    )


def _check_rock(before, after):
    board = after.board
    assert all(now <= was for was, now in zip(before.hands, after.hands, strict=True))
    assert after.at.count(board.well) == (after.phase == "jump")
    for move in after.options if after.phase == "move" else ():
        assert all(space in board.neighbours[behind] for behind, space in pairwise(move.path))
        assert not set(move.path[1:]) & after.closed
        assert (
            move.collects == {board.card_at.get(space) for space in move.path[1:]} & after.hands[after.seat]
        )
    home = [
        p
        for p, space, hand in zip(after.players, after.at, after.hands, strict=True)
        if space == board.pool and not hand
    ]
    assert home == [after.winner] * bool(after.winner)
