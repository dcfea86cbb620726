"""How strong and how quick the bots are: python -m benchmarks.bots"""

import statistics
import time

from muppetnb import FraggleRock, MuppetShow
from muppetnb.strategy.bots import bot_move
from muppetnb.strategy.tournaments import tournament

TIMED_GAMES = 10
MATCHES = [
    (MuppetShow, ["expert", "greedy"], 2000),
    (MuppetShow, ["expert", "greedy", "greedy"], 900),
    (MuppetShow, ["expert", "greedy", "greedy", "greedy"], 960),
    (MuppetShow, ["expert", "expert"], 500),
    (MuppetShow, ["greedy", "random"], 500),
    (MuppetShow, ["random", "random"], 500),
    (FraggleRock, ["expert", "greedy"], 2000),
    (FraggleRock, ["greedy", "random"], 500),
]
FAIRNESS = [(MuppetShow, ["red", "yellow"]), (MuppetShow, ["red", "blue"]), (FraggleRock, ["gobo", "mokey"])]
FAIRNESS_GAMES = 10_000


def thinking_times(kind: type[MuppetShow | FraggleRock], players: int) -> list[float]:
    """The milliseconds of each choice. A board with a new name shares no tables, so it starts cold."""
    board = kind().board.with_rules(name=f"Cold start for {players}")
    times = []
    for seed in range(TIMED_GAMES):
        game = kind(players, seed=seed, board=board)
        while not game.winner:
            if game.state.options:
                start = time.process_time()
                choice = bot_move(game, "expert")
                times.append(1000 * (time.process_time() - start))
                game.choose(choice)
            else:
                game.take_chance()
    return times


def print_thinking_times() -> None:
    print("| Expert in | Players | First choice, ms | Slowest, ms | Median, ms |\n|---|---:|---:|---:|---:|")
    for kind, players in [(MuppetShow, 2), (MuppetShow, 4), (FraggleRock, 2)]:
        times = thinking_times(kind, players)
        figures = f"{times[0]:.0f} | {max(times):.0f} | {statistics.median(times):.2f}"
        print(f"| {kind.board_kind.title} | {players} | {figures} |")


def print_matches() -> None:
    print("| Game | Bots | Games | First-named wins | 95% interval | Median turns | Unfinished | ms a game |")
    print("|---|---|---:|---:|---:|---:|---:|---:|")
    for kind, bots, games in MATCHES:
        start = time.process_time()
        result = tournament(kind, bots, games, seed=1, progress=False)
        pace = 1000 * (time.process_time() - start) / games
        _, share, interval = result.by_bot[result.entrants[0]].cells()
        rest = f"{statistics.median(result.lengths):.0f} | {result.unfinished} | {pace:.1f}"
        print(f"| {kind.board_kind.title} | {', '.join(bots)} | {games:,} | {share} | {interval} | {rest} |")


def print_fairness() -> None:
    print(f"| {FAIRNESS_GAMES:,} greedy games | Starter wins | First-named wins | Median turns | ms a game |")
    print("|---|---:|---:|---:|---:|")
    for kind, players in FAIRNESS:
        start = time.process_time()
        result = tournament(kind, ["greedy"] * 2, FAIRNESS_GAMES, seed=1, players=players, progress=False)
        pace = 1000 * (time.process_time() - start) / FAIRNESS_GAMES
        shares = f"{result.by_seat['first'].p:.1%} | {result.by_colour[players[0]].p:.1%}"
        turns = statistics.median(result.lengths)
        print(f"| {' against '.join(players)} | {shares} | {turns:.0f} | {pace:.1f} |")


if __name__ == "__main__":
    for table in (print_thinking_times, print_matches, print_fairness):
        table()
        print()
