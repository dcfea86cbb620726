"""Many games of one match, and whether they show it to be fair."""

from collections.abc import Mapping
from random import Random

from muppetnb.lessons.matches import BOTS, Match
from muppetnb.lessons.rock_match import RockMatch
from muppetnb.rules import State
from muppetnb.strategy.bots import Bot
from muppetnb.strategy.tournaments import Rate, Rates
from muppetnb.strategy.tournaments.playing import Schedule
from muppetnb.strategy.tournaments.series import Series

TURN_LIMIT = 500

AnyMatch = Match | RockMatch


class _Fixtures(Schedule):
    def __init__(self, match: AnyMatch, seed: int | None) -> None:
        super().__init__(seed, TURN_LIMIT)
        self._match, self._bots = match, {player: BOTS[name] for player, name in match.seats.items()}

    def set_up(self, number: int, rng: Random) -> tuple[State, dict[str, Bot]]:
        return self._match.opening(number, rng), self._bots


class Run(Series):
    """The games of a match so far."""

    def __init__(self, match: AnyMatch, seed: int | None = None) -> None:
        super().__init__(_Fixtures(match, seed), match.board)
        self.match = match

    @property
    def rates(self) -> Rates:
        return self._by_player("By player", self.match.seats)

    @property
    def turns(self) -> int:
        return sum(result.turns for result in self.results)

    def _subject(self) -> str:
        return str(self.match)

    def _tables(self) -> list[Rates]:
        return [self.rates]


def is_fair(rates: Mapping[str, Rate], goal: float) -> bool | None:
    """True if every interval is within `goal` of an equal share, False if one is all outside, else None."""
    least, most = 1 / len(rates) - goal, 1 / len(rates) + goal
    intervals = [rate.interval for rate in rates.values()]
    if any(high < least or low > most for low, high in intervals):
        return False
    return all(least <= low and high <= most for low, high in intervals) or None
