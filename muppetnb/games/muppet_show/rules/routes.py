"""Every way across an empty stage, worked out once, so that finding the legal moves is quick."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import itemgetter, or_
from typing import NamedTuple

from muppetnb.engine.grid import DIAGONAL, MAX_SIDE, SIDEWAYS, Grid

ROUTES_KEPT = 1_000_000


class ShowMove(NamedTuple):
    piece: str
    to: str
    path: tuple[str, ...]

    def __repr__(self) -> str:
        return f"<{self.piece} {self.path[0]} to {self.to}>"


Route = tuple[int, tuple[str, ...]]
"""(the bits of the spaces that it enters, its path)"""
Ways = tuple[tuple[int, ShowMove], ...]
"""The routes to one end space, straightest first, as one piece's moves."""


class Routes:
    def __init__(self, grid: Grid, spaces: list[str], longest: int) -> None:
        self.sideways = grid.neighbours(spaces, SIDEWAYS)
        self.diagonal = grid.neighbours(spaces, DIAGONAL)
        self.bit = {space: 1 << index for index, space in enumerate(spaces)}
        # Numbered column by column, so two steps head the same way if they add the same amount.
        self._number = {space: x * MAX_SIDE + y for space, (x, y) in grid.cells.items()}
        kept: int = ROUTES_KEPT // 3**longest
        self._routes = lru_cache(kept)(self._list_routes)  # shared by all the pieces
        self._moves = lru_cache(kept)(self._list_moves)

    def clear_of(
        self, occupied: int, piece: str, start: str, steps: int, diagonal: bool
    ) -> Sequence[ShowMove]:
        """One move for each space that can be reached without touching another piece (rule 3)."""
        crossed, straightest, ends = self._moves(piece, start, steps, diagonal)
        if not crossed & occupied:
            return straightest
        moves = []
        for ways in ends:
            for entered, move in ways:
                if not entered & occupied:
                    moves.append(move)
                    break
        return moves

    def _list_moves(
        self, piece: str, start: str, steps: int, diagonal: bool
    ) -> tuple[int, tuple[ShowMove, ...], list[Ways]]:
        """The bits that the straightest moves cross, those moves, and all the ways to each end."""
        ends = [
            tuple([(entered, ShowMove(piece, end, path)) for entered, path in routes])
            for end, routes in self._routes(start, steps, diagonal).items()
        ]
        return reduce(or_, [ways[0][0] for ways in ends], 0), tuple([ways[0][1] for ways in ends]), ends

    def _list_routes(self, start: str, steps: int, diagonal: bool) -> dict[str, list[Route]]:
        near, bit, number = self.diagonal if diagonal else self.sideways, self.bit, self._number
        # Each walk is (where it is, its straight legs, its last step, the bits entered, its path).
        walks: list[tuple[int, int, int, int, tuple[str, ...]]] = [(number[start], 0, 0, 0, (start,))]
        for _ in range(steps):  # the whole count (M1), and no space twice (M2)
            walks = [
                (there, legs + (there - here != heading), there - here, entered | bit[space], (*path, space))
                for here, legs, heading, entered, path in walks
                for space in near[path[-1]]
                if space not in path
                for there in [number[space]]
            ]
        by_end: dict[str, list[Route]] = {}
        for _, _, _, entered, path in sorted(walks, key=itemgetter(0, 1)):
            by_end.setdefault(path[-1], []).append((entered, path))
        return by_end
