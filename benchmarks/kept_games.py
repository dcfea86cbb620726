"""What it costs to keep games, as they grow longer and more: python -m benchmarks.kept_games

Times are CPU time. The short game and the long one take turns, so that both meet the same machine.
"""

import random
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import muppetnb as mnb
from muppetnb.engine.kept import Recorder
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from muppetnb.widgets.play.pages.load import LoadPage
from tests.boards import act

LENGTHS = (300, 3000)
TIMED_ACTIONS = 200
GAMES, ACTIONS_EACH = 300, 100


def milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def play_on(game: Any, rng: random.Random) -> None:
    """A win puts the pieces back, so that the history goes on growing."""
    if game.winner:
        game.arrange(game.step(0).state.positions)
    else:
        act(game, rng)


def game_of(actions: int, seed: int) -> mnb.MuppetShow:
    game, rng = mnb.MuppetShow(seed=seed), random.Random(seed)
    while game.actions_done < actions:
        play_on(game, rng)
    return game


def cost_of_an_action(folder: Path) -> None:
    Store.use(store := Store(Folder(folder)))
    alone = [game_of(length, seed=1) for length in LENGTHS]
    recorders = [Recorder(game, store) for game in alone]
    tables = [mnb.play(game_of(length, seed), animate=False) for seed, length in enumerate(LENGTHS, 2)]
    keeping: list[list[float]] = [[], []]
    playing: list[list[float]] = [[], []]
    rng = random.Random(1)
    for _ in range(TIMED_ACTIONS):
        for which in range(len(LENGTHS)):
            play_on(alone[which], rng)
            keeping[which].append(milliseconds(recorders[which].record))
            playing[which].append(milliseconds(partial(play_on, tables[which].game, rng)))
    print(f"| ms, median | At {LENGTHS[0]:,} actions | At {LENGTHS[1]:,} | Ratio |\n|---|---:|---:|---:|")
    for name, times in (("Keeping an action", keeping), ("An action on a live board, kept", playing)):
        short, long = map(median, times)
        print(f"| {name} | {short:.2f} | {long:.2f} | {long / short:.2f} |")


def cost_of_the_list(folder: Path) -> None:
    store = Store(Folder(folder))
    for seed in range(GAMES):
        Recorder(game_of(ACTIONS_EACH, seed), store).record()
    Store.use(Store(Folder(folder)))
    table = mnb.play(mnb.MuppetShow())
    first, again = (milliseconds(partial(table.open_page, LoadPage)) for _ in range(2))
    print(f"\nLoad with {GAMES} games of {ACTIONS_EACH} actions: {first:.0f} ms, then {again:.0f} ms.")


if __name__ == "__main__":
    for measure in (cost_of_an_action, cost_of_the_list):
        with tempfile.TemporaryDirectory() as scratch:
            measure(Path(scratch))
