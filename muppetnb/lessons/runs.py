"""Many games of one match, and whether they show it to be fair."""

from collections import Counter
from collections.abc import Mapping
from random import Random

from muppetnb.lessons.matches import BOTS, Match
from muppetnb.lessons.rock_match import RockMatch
from muppetnb.rules import State
from muppetnb.strategy.bots import Bot
from muppetnb.strategy.tournaments import Rate
from muppetnb.strategy.tournaments.playing import Schedule

TURN_LIMIT = 500

AnyMatch = Match | RockMatch


class Run(Schedule):
    """The games so far. Only the wins and the number of turns are kept."""

    def __init__(self, match: AnyMatch, seed: int | None = None) -> None:
        super().__init__(seed, TURN_LIMIT)
        self.match, self.turns = match, 0
        self._bots = {player: BOTS[name] for player, name in match.seats.items()}
        self._wins: Counter[str | None] = Counter()

    def set_up(self, number: int, rng: Random) -> tuple[State, dict[str, Bot]]:
        return self.match.opening(number, rng), self._bots

    def add(self, games: int) -> "Run":
        for _ in range(games):
            result = self.play(self.games)
            self._wins[result.winner] += 1
            self.turns += result.turns
        return self

    @property
    def games(self) -> int:
        return self._wins.total()

    @property
    def unfinished(self) -> int:
        return self._wins[None]

    @property
    def rates(self) -> dict[str, Rate]:
        return {player: Rate(self._wins[player], self.games) for player in self.match.seats}


def is_fair(rates: Mapping[str, Rate], goal: float) -> bool | None:
    """True if every interval is within `goal` of an equal share, False if one is all outside, else None."""
    least, most = 1 / len(rates) - goal, 1 / len(rates) + goal
    intervals = [rate.interval for rate in rates.values()]
    if any(high < least or low > most for low, high in intervals):
        return False
    return all(least <= low and high <= most for low, high in intervals) or None
