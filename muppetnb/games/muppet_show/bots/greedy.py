"""The bot that doesn't think ahead: the yardstick for every other."""

from functools import lru_cache
from random import Random

from muppetnb.engine.view import View
from muppetnb.games.muppet_show.bots.walking import steps_to
from muppetnb.games.muppet_show.rules.board import ShowBoard
from muppetnb.games.muppet_show.rules.cast import CAST
from muppetnb.games.muppet_show.rules.moves import ShowMove
from muppetnb.games.muppet_show.rules.state import ShowState
from muppetnb.strategy.bots.policies import lowest

OWN_STEP, RIVAL_STEP = 10, -9  # between equals, getting on beats holding a rival back


def greedy_muppet(view: View[ShowState], rng: Random) -> ShowMove:
    """The move that most shortens its own walk or lengthens a rival's."""
    state = view.state
    costs = _costs(state.board, state.players, view.player)
    changes = [costs[piece][to] - costs[piece][path[0]] for piece, to, path in state.options]
    return lowest(state.options, changes, rng)


@lru_cache(maxsize=32)
def _costs(board: ShowBoard, players: tuple[str, ...], player: str) -> dict[str, dict[str, int]]:
    """For each piece and space, its steps from home: bad if they are its own, good if a rival's."""
    weights = dict.fromkeys(board.colours, 0) | dict.fromkeys(players, RIVAL_STEP) | {player: OWN_STEP}
    return {
        piece: {space: weights[CAST[piece].colour] * steps for space, steps in steps_to(board, final).items()}
        for piece, final in zip(board.pieces, board.finals, strict=True)
    }
