"""The bot that doesn't think ahead: the yardstick for every other."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from muppetnb.engine.view import View
from muppetnb.games.muppet_show.bots.walking import steps_to
from muppetnb.games.muppet_show.rules.board import ShowBoard
from muppetnb.games.muppet_show.rules.cast import CAST
from muppetnb.games.muppet_show.rules.moves import ShowMove
from muppetnb.games.muppet_show.rules.state import ShowState
from muppetnb.strategy.bots.policies import lowest


class StepWorth(NamedTuple):
    """What a step is worth to the bot. Between equals, getting on beats holding a rival back."""

    muppet: int = 10
    stage_set: int = 10
    rival: int = 9


EVEN_HANDED = StepWorth()


def greedy_muppet(view: View[ShowState], rng: Random, worth: StepWorth = EVEN_HANDED) -> ShowMove:
    """The move that most shortens its own walk or lengthens a rival's."""
    state = view.state
    costs = _costs(state.board, state.players, view.player, worth)
    changes = [costs[piece][to] - costs[piece][path[0]] for piece, to, path in state.options]
    return lowest(state.options, changes, rng)


@lru_cache(maxsize=32)
def _costs(
    board: ShowBoard, players: tuple[str, ...], player: str, worth: StepWorth
) -> dict[str, dict[str, int]]:
    """For each piece and space, its steps from home: bad if they are its own, good if a rival's."""
    costs = {}
    for piece, final in zip(board.pieces, board.finals, strict=True):
        role = CAST[piece]
        own = worth.stage_set if role.is_set else worth.muppet
        weight = own if role.colour == player else -worth.rival * (role.colour in players)
        costs[piece] = {space: weight * steps for space, steps in steps_to(board, final).items()}
    return costs
