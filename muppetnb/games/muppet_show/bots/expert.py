"""The Muppet Show expert: it estimates the turns that every team still needs, and stretches its lead."""

import math
from collections.abc import Sequence
from functools import lru_cache
from random import Random

from muppetnb.engine.view import View
from muppetnb.games.muppet_show.bots.turns_to_go import turns_to_go
from muppetnb.games.muppet_show.bots.walking import steps_to
from muppetnb.games.muppet_show.rules.board import ShowBoard
from muppetnb.games.muppet_show.rules.moves import ShowMove
from muppetnb.games.muppet_show.rules.state import ShowState
from muppetnb.strategy.bots.policies import lowest

# These were tuned by play on the stock board.
NEARER_MUPPET = 0.8  # two Muppets share the spins, so the one that is nearer home counts for less
TURNS_PER_SET_STEP = 1.3
SET_IN_THE_WAY = 6.0  # turns lost to a Set on a final position
MUPPET_IN_THE_WAY = 1.0  # a Muppet soon has to move on
FADING = 0.6  # of a spare Set's threat, for each step that it is away from a final position
URGENCY = 0.75  # a power below 1, so that a turn counts for more when a team has few left
CLOSE_RACE = 1.5  # rivals within about this much of the leader matter too


def expert_muppet(view: View[ShowState], rng: Random) -> ShowMove:
    state = view.state
    board = state.board
    teams = _teams(board, state.players)
    own, rivals = teams[view.player], [team for colour, team in teams.items() if colour != view.player]

    def deficit(move: ShowMove) -> float:
        at = list(state.at)
        at[board.index[move.piece]] = move.to
        return own.task(at) - _smallest([rival.task(at) for rival in rivals])

    return lowest(state.options, [deficit(move) for move in state.options], rng)


def _smallest(tasks: list[float]) -> float:
    """A little under the smallest, by more the closer the others are."""
    least = min(tasks)
    if len(tasks) == 1 or least == -math.inf:
        return least
    return least - CLOSE_RACE * math.log(sum(math.exp((least - other) / CLOSE_RACE) for other in tasks))


class Team:
    def __init__(self, board: ShowBoard, colour: str, spare_sets: list[int]) -> None:
        self._board, self._spare_sets = board, spare_sets
        self._pieces = board.teams[colour]
        self._finals = [board.finals[piece] for piece in self._pieces]
        self._steps = [steps_to(board, final) for final in self._finals]

    def task(self, at: Sequence[str]) -> float:
        """How much the team has left to do with the pieces placed so. Minus infinity if it has won."""
        first, second, _ = self._pieces
        away = [steps[at[piece]] for piece, steps in zip(self._pieces, self._steps, strict=True)]
        if not any(away):
            return -math.inf
        one = away[0] and turns_to_go(self._board, first, not away[1])[at[first]]
        other = away[1] and turns_to_go(self._board, second, not away[0])[at[second]]
        turns = max(one, other) + NEARER_MUPPET * min(one, other) + TURNS_PER_SET_STEP * away[2]
        for final, steps, is_away in zip(self._finals, self._steps, away, strict=True):
            if is_away:
                turns += self._hold_up(at, final, steps)
        return math.pow(turns + 1, URGENCY)

    def _hold_up(self, at: Sequence[str], final: str, steps: dict[str, int]) -> float:
        """The turns lost to a piece that stands on this final position, or a spare Set that soon could."""
        if final in at:
            return SET_IN_THE_WAY if at.index(final) in self._board.sets else MUPPET_IN_THE_WAY
        if self._spare_sets:
            return SET_IN_THE_WAY * FADING ** min([steps[at[spare]] for spare in self._spare_sets])
        return 0


@lru_cache(maxsize=16)
def _teams(board: ShowBoard, players: tuple[str, ...]) -> dict[str, Team]:
    spare_sets = [pieces[-1] for colour, pieces in board.teams.items() if colour not in players]
    return {colour: Team(board, colour, spare_sets) for colour in players}
