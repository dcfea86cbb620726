"""The Muppet Show's bots.

Greedy goes by walking distance. The expert estimates the turns that each team needs, and stretches its lead.
"""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from muppetnb.engine.grid import Neighbours, distances
from muppetnb.engine.state import View
from muppetnb.games.muppet_show.rules import CAST, Instruction, ShowBoard, ShowMove, ShowState
from muppetnb.strategy.bots import lowest

# The expert's weights, tuned by play on the stock board.
NEARER_MUPPET = 0.8  # two Muppets share the spins, so the one that is nearer home counts for less
TURNS_PER_SET_STEP = 1.3
SET_IN_THE_WAY = 6.0  # turns lost to a Set on a final position
MUPPET_IN_THE_WAY = 1.0  # a Muppet soon has to move on
FADING = 0.6  # of a spare Set's threat, for each step that it is away from a final position
URGENCY = 0.75  # a power below 1, so that a turn counts for more when a team has few left
CLOSE_RACE = 1.5  # rivals within about this much of the leader matter too

TURNS_AHEAD = 20
NEAREST = 400  # spaces worked out round a final position. Further off, walking distance is guide enough

Indexes = NDArray[np.intp]


def steps_left(state: ShowState, player: str) -> int:
    board = state.board
    return sum(steps_to(board, board.finals[piece])[state.at[piece]] for piece in board.teams[player])


@lru_cache(maxsize=256)
def steps_to(board: ShowBoard, goal: str) -> dict[str, int]:
    """The steps to `goal` from every space. One that needs a diagonal step is further than all the others."""
    spaces = board.neighbours
    straight, diagonally = board.distances_from(goal), distances(goal, board.touching)
    return {space: straight.get(space, len(spaces) + diagonally.get(space, 0)) for space in spaces}


class StepWorth(NamedTuple):
    """What a step is worth to the bot. Between equals, getting on beats holding a rival back."""

    muppet: int = 10
    stage_set: int = 10
    rival: int = 9


EVEN_HANDED = StepWorth()


def greedy_muppet(view: View[ShowState], rng: Random, worth: StepWorth = EVEN_HANDED) -> ShowMove:
    """The yardstick for other bots: the move that most shortens its own walk or lengthens a rival's."""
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


@lru_cache(maxsize=128)
def turns_to_go(board: ShowBoard, muppet: int, partner_home: bool) -> dict[str, float]:
    """Expected turns for one Muppet on a clear stage, while a rival nudges it the worst way at every chance.

    Once its partner is home, it has to go round that partner, and to take every move whether it helps or not.
    """
    steps = steps_to(board, board.finals[muppet])
    spaces = sorted(steps, key=steps.__getitem__)[:NEAREST]  # the final position comes first
    partner = next(sum(team[:2]) - muppet for team in board.teams.values() if muppet in team)
    wall = board.finals[partner] if partner_home else None
    chances = {line: count / len(board.script) for line, count in Counter(board.script.values()).items()}
    ends = {line: _ends_by_index(board, spaces, line, wall) for line in chances if line.kind != "set"}

    turns = np.array([steps[space] for space in spaces], dtype=float)
    for _ in range(TURNS_AHEAD):
        nudged = turns + sum(
            chances[line] * (turns[ends[line]].max(axis=0) - turns) for line in ends if line.kind == "other"
        )
        nudged[0] = 0
        turns = 1 + nudged
        for line in ends:
            if line.kind != "other":
                change = nudged[ends[line]].min(axis=0) - nudged
                forced = partner_home and line.kind != "either"
                turns += chances[line] * (change if forced else np.minimum(change, 0))
        turns[0] = 0

    beyond = float(turns.max()) - steps[spaces[-1]]
    return {space: beyond + count for space, count in steps.items()} | dict(
        zip(spaces, turns.tolist(), strict=True)
    )


def _ends_by_index(board: ShowBoard, spaces: list[str], line: Instruction, wall: str | None) -> Indexes:
    """A column of end spaces for each space, padded by repeating. With no move, a Muppet stays put."""
    index = {space: number for number, space in enumerate(spaces)}
    columns = [
        [index[end] for end in _ends(board, space, line.steps, line.kind == "diagonal", wall) if end in index]
        or [index[space]]
        for space in spaces
    ]
    longest = max(map(len, columns))
    return np.array([column + column[:1] * (longest - len(column)) for column in columns]).T


@lru_cache(maxsize=50_000)
def _ends(board: ShowBoard, start: str, steps: int, diagonal: bool, wall: str | None) -> tuple[str, ...]:
    """Where so many steps can end. Exact up to 4 steps, and close beyond, where listing routes is slow."""
    near: Neighbours = board.routes.diagonal if diagonal else board.routes.sideways
    headings = {(start, start)}
    for _ in range(steps):
        headings = {
            (space, here)
            for here, back in headings
            for space in near[here]
            if space not in (back, start, wall)
        }
    return tuple({space for space, _ in headings})
