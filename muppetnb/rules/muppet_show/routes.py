"""Every way across an empty stage, worked out once, so that finding the legal moves is quick."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from muppetnb.rules.grid import DIAGONAL, SIDEWAYS, Grid

ROUTES_KEPT = 1_000_000


class ShowMove(NamedTuple):
    piece: str
    to: str
    path: tuple[str, ...]

    def __repr__(self) -> str:
        return f"<{self.piece} {self.path[0]} to {self.to}>"


Ways = tuple[tuple[int, ShowMove], ...]
"""The routes to one end space, straightest first, each with the bits of the spaces that it enters."""


class Routes:
    def __init__(self, grid: Grid, spaces: list[str], longest: int) -> None:
        self._cells = grid.cells
        self.sideways = grid.neighbours(spaces, SIDEWAYS)
        self.diagonal = grid.neighbours(spaces, DIAGONAL)
        self.bit = {space: 1 << index for index, space in enumerate(spaces)}
        self.on_empty_stage = lru_cache(ROUTES_KEPT // 3**longest)(self._on_empty_stage)

    def clear_of(self, occupied: int, piece: str, start: str, steps: int, diagonal: bool) -> list[ShowMove]:
        """One move for each space that can be reached without touching another piece (rule 3)."""
        moves = []
        for ways in self.on_empty_stage(piece, start, steps, diagonal):
            for entered, move in ways:
                if not entered & occupied:
                    moves.append(move)
                    break
        return moves

    def _on_empty_stage(self, piece: str, start: str, steps: int, diagonal: bool) -> tuple[Ways, ...]:
        near = self.diagonal if diagonal else self.sideways
        paths: list[tuple[str, ...]] = [(start,)]
        for _ in range(steps):  # the whole count (M1), and no space twice (M2)
            paths = [(*path, space) for path in paths for space in near[path[-1]] if space not in path]
        by_end: dict[str, list[tuple[int, ShowMove]]] = {}
        for path in sorted(paths, key=lambda path: (self._cells[path[-1]], self._bends(path))):
            entered = sum(self.bit[space] for space in path[1:])
            by_end.setdefault(path[-1], []).append((entered, ShowMove(piece, path[-1], path)))
        return tuple(tuple(ways) for ways in by_end.values())

    def _bends(self, path: tuple[str, ...]) -> int:
        cells = [self._cells[space] for space in path]
        headings = [(x - from_x, y - from_y) for (from_x, from_y), (x, y) in pairwise(cells)]
        return sum(heading != before for before, heading in pairwise(headings))
