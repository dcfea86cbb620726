"""Are positions that are given 70% won 70% of the time? python -m benchmarks.calibration

Greedy bots play games, each with its own cards and dice. From each, one position is drawn, and a player's
chance is estimated from her view of it, as the board's page does but with fewer playouts.
"""

import time
from random import Random
from statistics import fmean

import muppetnb as mnb
from muppetnb.chance.proportion import Proportion
from muppetnb.engine.game import view_after
from muppetnb.widgets.play.playouts import GAMES

POSITIONS = 800
PLAYOUTS = 100
LATEST_ACTION = 60  # fixed beforehand, as a game's own length says something of who won it
TIMED_ROUNDS = 5


def forecast(kind, seed):
    """(the favourite's chance, did she win?), or None if the game ended before the position drawn."""
    game, rng = kind(seed=seed), Random(seed)
    number, viewer = rng.randrange(LATEST_ACTION), rng.choice(game.players)
    while not game.winner:
        game.choose(mnb.bot_move(game, "greedy")) if game.state.options else game.take_chance()
    if number >= game.actions_done:
        return None
    view = view_after(game.steps[: number + 1], [viewer])
    chances = mnb.win_chances(view, games=PLAYOUTS, seed=seed, progress=False)
    favourite = max(game.players, key=chances.p)
    return chances.p(favourite), favourite == game.winner


def seconds(work, *arguments, **options):
    start = time.process_time()
    work(*arguments, progress=False, **options)
    return time.process_time() - start


def main():
    for kind in (mnb.MuppetShow, mnb.FraggleRock):
        forecasts = list(filter(None, (forecast(kind, seed) for seed in range(POSITIONS))))
        print(kind.board_kind.title)
        for tenths in range(5, 11):
            if alike := [(chance, won) for chance, won in forecasts if int(10 * chance + 0.5) == tenths]:
                chances, wins = zip(*alike, strict=True)
                print(f"  given {fmean(chances):.0%}: won {Proportion(sum(wins), len(wins))}")
        page = games = 0
        for seed in range(TIMED_ROUNDS):
            page += seconds(mnb.win_chances, kind(seed=seed), games=GAMES)
            games += seconds(mnb.tournament, kind, ["greedy", "greedy"], games=500)
        print(f"  {GAMES} playouts of an opening take {page / games:.2f} times as long as 500 greedy games")


if __name__ == "__main__":
    main()
