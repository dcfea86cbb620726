"""The tournaments that the guides quote. They take a minute to play, so their results are kept in a file.

After a change to a bot or a board, play them again: python -m muppetnb.reports.pack.simulated
"""

import json
from pathlib import Path

from muppetnb.chance.proportion import Proportion
from muppetnb.course import plans
from muppetnb.lessons.kinds.arena.runs import Run
from muppetnb.strategy.match import Match

GAMES, SEED = 10_000, 1
_FILE = Path(__file__).with_name("simulated.json")


def rates(match: Match) -> dict[str, Proportion]:
    """A match that is not in the file, such as an own lesson's, is played now."""
    wins = json.loads(_FILE.read_text(encoding="utf-8")).get(match.key)
    if wins is None:
        return dict(Run(match, SEED).play(GAMES, progress=False).rates)
    return {player: Proportion(wins[player], GAMES) for player in match.seats}


def replay() -> None:
    runs = [
        Run(match, SEED).play(GAMES, progress=False)
        for plan in plans()
        for match in plan.notes.matches.values()
    ]
    wins = {run.match.key: {colour: rate.wins for colour, rate in run.rates.items()} for run in runs}
    _FILE.write_text(json.dumps(wins, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    replay()
