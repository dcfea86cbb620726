"""A Fraggle Rock board as arrays, so that every walk from every position can be followed at once.

A *setting* is one pair of turntable positions, and a *position* is a space with a setting. Positions are
numbered space by space: `space * settings + setting`.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from muppetnb.games.fraggle_rock.rules import DICE, RockBoard, RockState
from muppetnb.games.fraggle_rock.rules.dice import Worth
from muppetnb.games.fraggle_rock.rules.moves import NOTHING

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Ranks = NDArray[np.int32]

BLOCKED = np.iinfo(np.int32).max
"""The rank of a walk that can't be made: worse than any that can."""


class Rolls(NamedTuple):
    """The different rolls of the green die, or of both dice."""

    chances: Floats
    walks: Indices
    """[roll, position] -> the walk that follows, as `points * positions + the position it sets off from`."""


def worth_chances(board: RockBoard, dice: str) -> dict[Worth, float]:
    chances: dict[Worth, float] = {}
    for roll, chance in (board.both if dice == "both" else board.green).exact().items():
        worth = board.worths[dice][roll]
        chances[worth] = chances.get(worth, 0) + float(chance)
    return chances


@lru_cache(maxsize=16)
def space_numbers(board: RockBoard) -> dict[str, int]:
    return {space: number for number, space in enumerate(board.neighbours)}


class Maze:
    """A *step* is a move from one space to the next. It tells a walk where it is and where it came from."""

    def __init__(self, board: RockBoard) -> None:
        self.board = board
        self.spaces = space_numbers(board)
        self.settings = list(product(range(len(board.cave)), range(len(board.garden))))
        self.positions = np.arange(len(self.spaces) * len(self.settings)).reshape(len(self.spaces), -1)
        self.most_points = board.most_points
        shut = [board.closed(*setting) for setting in self.settings]
        self._closed = np.array([[space in closed for closed in shut] for space in self.spaces])
        self._link_steps()
        self.rolls = {dice: self._rolls(worth_chances(board, dice)) for dice in DICE}
        numbers = [face for face in board.green.faces if isinstance(face, int)]
        self.landings = {
            space: count / len(numbers) for space, count in Counter(map(board.landing, numbers)).items()
        }

    def steps_into(self, space: str) -> Indices:
        return np.flatnonzero(self._leads_to[:-1] == self.spaces[space])

    def best_walks(self, stops: Ranks, endings: Sequence[tuple[Indices, Ranks]]) -> Ranks:
        """[points, space, setting] -> the lowest rank on which a walk of so many points can end.

        `stops[space, setting]` is the rank of running out of points there. An ending is the steps into a
        space that settles a walk early, and its rank by [points left over, setting].
        """
        best = np.empty((self.most_points + 1, *stops.shape), np.int32)
        best[0] = stops
        taking = stops[self._leads_to]  # the best end for a walk that takes this step first
        for left_over in range(self.most_points):
            for steps, ranks in endings:
                taking[steps] = ranks[left_over]
            np.maximum(taking, self._walls, out=taking)
            taking.take(self._first_steps, axis=0).min(axis=0, out=best[left_over + 1])
            taking = taking.take(self._next_steps, axis=0).min(axis=0)
        return best

    def _link_steps(self) -> None:
        """One more step, always walled off, pads the tables where there are fewer ways on."""
        near = self.board.neighbours
        steps = {step: n for n, step in enumerate((here, to) for here in near for to in near[here])}

        def table(rows: list[list[int]]) -> Indices:
            width = max(1, *map(len, rows))
            return np.array([row + [len(steps)] * (width - len(row)) for row in rows]).T.copy()

        self._first_steps = table([[steps[here, to] for to in near[here]] for here in near])
        onward = [[steps[here, to] for to in near[here] if to != behind] for behind, here in steps]  # F5
        self._next_steps = table([*onward, []])
        self._leads_to = np.array([self.spaces[to] for _, to in steps] + [0])
        self._walls = np.where(self._closed[self._leads_to], BLOCKED, 0).astype(np.int32)
        self._walls[-1] = BLOCKED

    def _rolls(self, chances: dict[Worth, float]) -> Rolls:
        turned = {symbols: self._turned(symbols) for symbols in {worth.symbols for worth in chances}}
        walks = []
        for symbols, points in chances:
            start, may_walk = turned[symbols]
            walks.append((start + may_walk * points * self.positions.size).ravel())
        return Rolls(np.array(list(chances.values())), np.array(walks))

    def _turned(self, symbols: int) -> tuple[Indices, NDArray[np.bool_]]:
        """The position that each one becomes after so many turn symbols, and whether it may then walk."""
        board = self.board
        after = np.empty_like(self.positions)
        to_heap = np.empty(after.shape, bool)
        for garden_half in (False, True):
            half = [space for space in self.spaces if (space in board.in_garden) == garden_half]
            rows = [self.spaces[space] for space in half]
            for column, setting in enumerate(self.settings if half else ()):
                state = RockState(board, ("gobo",), (half[0],), (NOTHING,), (NOTHING,), *setting, seat=0)
                cave, garden, to_heap[rows, column] = state.turntables_after(symbols)
                after[rows, column] = self.positions[rows, cave * len(board.garden) + garden]
        if board.heap:
            after[to_heap] = self.positions[self.spaces[board.heap], after[to_heap] % len(self.settings)]
        is_trap = np.array([[space in board.traps] for space in self.spaces])
        trapped = (self._closed & is_trap).ravel()[after]  # F10
        return after, ~to_heap & ~trapped


@lru_cache(maxsize=2)
def maze_of(board: RockBoard) -> Maze:
    return Maze(board)
