"""A move, and every way across an empty stage, worked out once so that finding the legal moves is quick."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import itemgetter, or_
from typing import NamedTuple

from muppetnb.engine.grid import DIAGONAL, MAX_SIDE, SIDEWAYS, Grid

BITS_KEPT = 1_200_000_000  # about enough for every route of ten steps on the stock stage
FEWEST_KEPT = 16
DETOURS_KEPT = 50_000


class ShowMove(NamedTuple):
    piece: str
    to: str
    path: tuple[str, ...]

    def __repr__(self) -> str:
        return f"<{self.piece} {self.path[0]} to {self.to}>"


Spaces = tuple[str, ...]
Ways = tuple[int, ...]
"""The routes to one end space, straightest first, each as the bits of the spaces that it enters.

Ten steps give many thousands from each start, and only as bits are they small enough to keep.
"""


class Routes:
    def __init__(self, grid: Grid, spaces: list[str], longest: int) -> None:
        self.sideways = grid.neighbours(spaces, SIDEWAYS)
        self.diagonal = grid.neighbours(spaces, DIAGONAL)
        self.bit = {space: 1 << index for index, space in enumerate(spaces)}
        # Numbered column by column, so two steps head the same way if they add the same amount.
        self._number = {space: x * MAX_SIDE + y for space, (x, y) in grid.cells.items()}
        kept: int = max(FEWEST_KEPT, BITS_KEPT // (3**longest * len(spaces)))
        self._ends = lru_cache(kept)(self._list_ends)  # shared by all the pieces
        self._moves = lru_cache(kept)(self._list_moves)
        self._detour = lru_cache(DETOURS_KEPT)(self._find_detour)

    def clear_of(
        self, occupied: int, piece: str, start: str, steps: int, diagonal: bool
    ) -> Sequence[ShowMove]:
        """One move for each space that can be reached without touching another piece (rule 3)."""
        crossed, straightest, ends = self._moves(piece, start, steps, diagonal)
        if not crossed & occupied:
            return straightest
        moves = []
        for move, ways in zip(straightest, ends, strict=True):
            if not ways[0] & occupied:
                moves.append(move)
            elif not self.bit[move.to] & occupied:
                for entered in ways:
                    if not entered & occupied:
                        moves.append(
                            ShowMove(piece, move.to, self._detour(start, move.to, entered, diagonal))
                        )
                        break
        return moves

    def _list_moves(
        self, piece: str, start: str, steps: int, diagonal: bool
    ) -> tuple[int, tuple[ShowMove, ...], list[Ways]]:
        """The bits that the straightest moves cross, those moves, and all the ways to each end."""
        paths, ends = self._ends(start, steps, diagonal)
        moves = tuple(ShowMove(piece, path[-1], path) for path in paths)
        return reduce(or_, [ways[0] for ways in ends], 0), moves, ends

    def _list_ends(self, start: str, steps: int, diagonal: bool) -> tuple[list[Spaces], list[Ways]]:
        """For each end space, the straightest path there, and all the ways."""
        by_end: dict[str, tuple[Spaces, list[int]]] = {}
        for entered, path in self._walks(start, steps, diagonal, within=(1 << len(self.bit)) - 1):
            by_end.setdefault(path[-1], (path, []))[1].append(entered)
        return [path for path, _ in by_end.values()], [tuple(ways) for _, ways in by_end.values()]

    def _find_detour(self, start: str, end: str, entered: int, diagonal: bool) -> Spaces:
        walks = self._walks(start, entered.bit_count(), diagonal, within=entered)
        return next(path for _, path in walks if path[-1] == end)

    def _walks(self, start: str, steps: int, diagonal: bool, within: int) -> list[tuple[int, Spaces]]:
        """(the bits entered, the path) of each walk on these spaces: by end, and then straightest first."""
        near, bit, number = self.diagonal if diagonal else self.sideways, self.bit, self._number
        within &= ~bit[start]
        # Each walk is (where it is, its straight legs, its last step, the bits still free, its path).
        walks: list[tuple[int, int, int, int, Spaces]] = [(number[start], 0, 0, within, (start,))]
        for _ in range(steps):  # the whole count (M1), and no space twice (M2)
            walks = [
                (there, legs + (there - here != heading), there - here, free ^ bit[space], (*path, space))
                for here, legs, heading, free, path in walks
                for space in near[path[-1]]
                if free & bit[space]
                for there in [number[space]]
            ]
        return [(within ^ free, path) for _, _, _, free, path in sorted(walks, key=itemgetter(0, 1))]
