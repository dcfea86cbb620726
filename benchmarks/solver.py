"""The solver beside a plain one that lists every walk, and what it costs in use: python -m benchmarks.solver

Each measure runs in a fresh process, so that nothing is cached and the peak memory is its own.
"""

import gc
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations
from multiprocessing import get_context
from statistics import fmean
from timeit import repeat

from muppetnb import FraggleRock, MuppetShow, best_play, odds
from muppetnb.strategy import solve
from tests.strategy.plain_solver import plain_solve

HAND = frozenset({3, 9, "radish"})
BOARD = FraggleRock().board


def plain() -> float:
    gc.disable()  # or it spends half its time searching its lists for garbage
    turns = plain_solve(BOARD, HAND)
    return fmean(turns[BOARD.pool, *start, HAND] for start in BOARD.turntable_starts)


def cold() -> float:
    return solve(HAND).average_turns()


def every_hand() -> float:
    return fmean(solve([*cards, "radish"]).average_turns() for cards in combinations(BOARD.targets, 2))


def biggest_hand() -> float:
    return solve([*range(1, 8), "radish"]).average_turns()


def measure(work: Callable[[], float]) -> tuple[float, float, float]:
    """(CPU seconds, peak megabytes of the whole process, the answer)"""
    start = time.process_time()
    answer = work()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return time.process_time() - start, peak / (2**20 if sys.platform == "darwin" else 2**10), answer


def afresh(work: Callable[[], float]) -> tuple[float, float, float]:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(measure, work).result()


def milliseconds(call: Callable[[], object]) -> float:
    return 1000 * min(repeat(call, timer=time.process_time, number=50, repeat=5)) / 50


def main() -> None:
    results = {
        "Plain solver, targets 3 and 9": min(afresh(plain) for _ in range(2)),
        "Solver, targets 3 and 9": min(afresh(cold) for _ in range(5)),
        "Solver, all 66 hands": afresh(every_hand),
        "Solver, 8 cards": afresh(biggest_hand),
    }
    print("| Cold solve | CPU seconds | Peak MB | Average turns |\n|---|---:|---:|---:|")
    for name, (seconds, megabytes, turns) in results.items():
        print(f"| {name} | {seconds:.2f} | {megabytes:.0f} | {turns:.6f} |")
    slow, quick, *_ = (seconds for seconds, _, _ in results.values())
    print(f"\nThe solver is {slow / quick:.0f} times as fast as the plain one.\n")

    rock, moving, show = FraggleRock(seed=1), FraggleRock(seed=1), MuppetShow(seed=1)
    moving.roll(green=6, red=3)
    calls = {
        "Hint: which dice": lambda: best_play(rock).both,
        "Hint: which move": lambda: best_play(moving).move,
        "Map of where both dice are better": lambda: best_play(rock).both_saves,
        "Fraggle Rock odds, as HTML": lambda: odds(rock).html(),
        "Muppet Show odds, as HTML": lambda: odds(show).html(),
    }
    print("| Once solved | Milliseconds |\n|---|---:|")
    for name, call in calls.items():
        print(f"| {name} | {milliseconds(call):.2f} |")


if __name__ == "__main__":
    main()
