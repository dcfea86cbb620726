"""How many turns a Muppet needs to get home from each space, given the Script."""

from collections import Counter
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from muppetnb.engine.grid import Neighbours
from muppetnb.games.muppet_show.bots.walking import steps_to
from muppetnb.games.muppet_show.rules.board import ShowBoard
from muppetnb.games.muppet_show.rules.script import Instruction

TURNS_AHEAD = 20
NEAREST = 400  # spaces worked out round a final position. Further off, walking distance is guide enough

Indexes = NDArray[np.intp]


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
