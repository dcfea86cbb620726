"""Long play without a browser: python -m benchmarks.endurance"""

import gc
import random
import statistics
import time
import tracemalloc
from collections.abc import Callable
from typing import Any

import muppetnb as mnb
from muppetnb.engine.board_file import board_from_data
from muppetnb.games.fraggle_rock.rules.board import RockBoard
from muppetnb.games.muppet_show.rules.board import ShowBoard
from tests.boards import act
from tests.invariants import check_step

GAMES = 1000
ACTIONS = 1000
KINDS: dict[str, Callable[[int], Any]] = {
    "The Muppet Show": lambda seed: mnb.MuppetShow(2 + seed % 3, seed=seed),
    "Fraggle Rock": lambda seed: mnb.FraggleRock(1 + seed % 5, targets=1 + seed % 2, seed=seed),
}


def checked_steps(state: Any, rng: random.Random) -> int:
    """Play at random to the end, checking the invariants after every step."""
    steps = 0
    while not state.winner:
        after = state.after(state.chance.draw(rng) if state.chance else rng.choice(state.options))
        check_step(state, after)
        state, steps = after, steps + 1
    return steps


def random_games() -> None:
    print("| Random games | Finished | Steps checked | Longest | CPU seconds |\n|---|---:|---:|---:|---:|")
    for name, new_game in KINDS.items():
        start = time.process_time()
        lengths = [checked_steps(new_game(seed).state, random.Random(seed)) for seed in range(GAMES)]
        seconds = time.process_time() - start
        print(f"| {name} | {len(lengths):,} | {sum(lengths):,} | {max(lengths):,} | {seconds:.0f} |")


def enlarged(board: ShowBoard | RockBoard) -> ShowBoard | RockBoard:
    """The board with ten times the spaces: a wider and deeper stage, or a maze of paths on top."""
    rows = [row.split() for row in board.grid.text.splitlines()]
    wanted = 10 * len(board.neighbours)
    if isinstance(board, ShowBoard):
        rows = [[*row[:6], *["."] * 27, *row[6:]] for row in rows]
    else:
        rows = [[*row, *["#"] * 25] for row in rows]
    while sum(mark not in "#O" for row in rows for mark in row) < wanted:
        is_wall = isinstance(board, RockBoard) and len(rows) % 2 == 1
        row = ["#" if is_wall and column % 5 else "." for column in range(len(rows[0]))]
        rows.insert(3 if isinstance(board, ShowBoard) else 0, row)
    return board_from_data(board.data | {"map": "\n".join(map(" ".join, rows))})


def cost_of_live_play(game: Any) -> tuple[float, float]:
    """(CPU seconds to open the board, median CPU milliseconds for an action on it)"""
    start = time.process_time()
    table, rng, costs = mnb.play(game, keep=False), random.Random(1), []
    opened = time.process_time() - start
    while len(costs) < ACTIONS and not game.winner:
        start = time.process_time()
        act(game, rng)
        costs.append(time.process_time() - start)
    assert not table.error.text
    table.close()
    return opened, 1000 * statistics.median(costs)


def megabytes_of_live_play(game: Any) -> float:
    gc.collect()
    tracemalloc.start()
    cost_of_live_play(game)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def big_boards() -> None:
    print(f"\n| {ACTIONS:,} random actions, live board | Spaces | Seconds to open | ms an action | Peak MB |")
    print("|---|---:|---:|---:|---:|")
    for kind in (mnb.MuppetShow, mnb.FraggleRock):
        cost_of_live_play(kind(seed=2))  # the imports are not the board's cost
        for size, board in (("stock", kind().board), ("ten times", enlarged(kind().board))):
            # A board with a new name finds nothing in the caches.
            timed, traced = (kind(seed=1, board=board.with_rules(name=name)) for name in ("timed", "traced"))
            opened, each = cost_of_live_play(timed)
            figures = f"{opened:.2f} | {each:.1f} | {megabytes_of_live_play(traced):.0f}"
            print(f"| {board.title}, {size} | {len(board.neighbours):,} | {figures} |")


if __name__ == "__main__":
    random_games()
    big_boards()
