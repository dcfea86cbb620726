"""Steps a second of random play on states, beside OpenSpiel's Python game: python -m benchmarks.random_play

A step is one `after` or one `apply_action`. Every game is played from a fresh deal to its end, and no deal is
used twice.
"""

import random
import time
from collections.abc import Callable
from functools import partial
from statistics import median

import pyspiel
from open_spiel.python.games import tic_tac_toe  # noqa: F401  importing it registers the game

from muppetnb import FraggleRock, MuppetShow

ROUNDS = 9
SECONDS_A_ROUND = 0.4
TIC_TAC_TOE = "OpenSpiel python_tic_tac_toe"

PlayOne = Callable[[random.Random], int]
"""Plays a whole game, and says how many steps it took."""


def play_ours(kind: type[MuppetShow | FraggleRock], rng: random.Random) -> int:
    state, steps = kind(seed=rng.getrandbits(60)).state, 0
    while True:
        if options := state.options:
            state = state.after(rng.choice(options))
        elif chance := state.chance:
            state = state.after(chance.draw(rng))
        else:
            return steps
        steps += 1


def play_theirs(game: pyspiel.Game, rng: random.Random) -> int:
    state, steps = game.new_initial_state(), 0
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
        steps += 1
    return steps


def steps_a_second(play: PlayOne, rng: random.Random) -> float:
    start, steps = time.process_time(), 0
    while (seconds := time.process_time() - start) < SECONDS_A_ROUND:
        steps += play(rng)
    return steps / seconds


def main() -> None:
    games: dict[str, PlayOne] = {
        "The Muppet Show": partial(play_ours, MuppetShow),
        "Fraggle Rock": partial(play_ours, FraggleRock),
        TIC_TAC_TOE: partial(play_theirs, pyspiel.load_game("python_tic_tac_toe")),
    }
    rng = random.Random(1)
    rounds = [{name: steps_a_second(play, rng) for name, play in games.items()} for _ in range(ROUNDS)]
    usual = {name: median(rates[name] for rates in rounds) for name in games}
    print(f"| Game | Steps a second, median of {ROUNDS} rounds | First round | × tic-tac-toe |")
    print("|---|---:|---:|---:|")
    for name, rate in usual.items():
        first, ratio = rounds[0][name], rate / usual[TIC_TAC_TOE]
        print(f"| {name} | {round(rate, -3):,.0f} | {round(first, -3):,.0f} | {ratio:.2f} |")


if __name__ == "__main__":
    main()
