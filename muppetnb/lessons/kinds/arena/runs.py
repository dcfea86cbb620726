"""Many games of one match, and whether they show it to be fair."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random

from muppetnb.chance.proportion import Proportion
from muppetnb.engine.state import State
from muppetnb.strategy.bots import Bot
from muppetnb.strategy.match import Match
from muppetnb.strategy.tournaments import Rates
from muppetnb.strategy.tournaments.playing import Schedule
from muppetnb.strategy.tournaments.series import Series
from muppetnb.work.entries import Played

TURN_LIMIT = 500

VERDICTS = {
    True: "Fair! Every interval is inside the fair zone.",
    False: "Not fair: an interval is wholly outside the fair zone.",
    None: "Too early to say. Play more games.",
}


@dataclass(frozen=True)
class Standing:
    """How some games of a match went."""

    match: Match
    games: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    turns: int = 0

    @classmethod
    def of(cls, match: Match, played: Played) -> "Standing":
        return cls(match, played.games, Counter(played.wins), played.turns)

    def __add__(self, other: "Standing") -> "Standing":
        return Standing(
            self.match, self.games + other.games, self.wins + other.wins, self.turns + other.turns
        )

    @property
    def rates(self) -> dict[str, Proportion]:
        return {player: Proportion(self.wins[player], self.games) for player in self.match.seats}

    def summary(self, goal: float | None) -> str:
        """With a `goal`, it gives the verdict."""
        words = [f"{self.games:,} games." if self.games else "No games yet."]
        if unfinished := self.games - self.wins.total():
            words.append(f"{unfinished:,} had no winner after {TURN_LIMIT} turns.")
        if goal and self.games:
            words.append(VERDICTS[is_fair(self.rates, goal)])
            words.append(f"A game lasts about {self.turns / self.games:.0f} turns.")
        return " ".join(words)


class _Fixtures(Schedule):
    def __init__(self, match: Match, seed: int | None) -> None:
        super().__init__(seed, TURN_LIMIT)
        self._match, self._bots = match, match.seats

    def set_up(self, number: int, rng: Random) -> tuple[State, dict[str, Bot]]:
        return self._match.opening(number, rng), self._bots


class Run(Series):
    """The games of a match so far."""

    def __init__(self, match: Match, seed: int | None = None) -> None:
        super().__init__(_Fixtures(match, seed), match.board)
        self.match = match

    @property
    def rates(self) -> Rates:
        return self._by_player("By player", self.match.seats)

    def since(self, games: int) -> Standing:
        """How it went after the first so many games."""
        results = self.results[games:]
        wins = Counter(result.winner for result in results if result.winner)
        return Standing(self.match, len(results), wins, sum(result.turns for result in results))

    @property
    def turns(self) -> int:
        return sum(result.turns for result in self.results)

    def _subject(self) -> str:
        return str(self.match)

    def _tables(self) -> list[Rates]:
        return [self.rates]


def is_fair(rates: Mapping[str, Proportion], goal: float) -> bool | None:
    """True if every interval is within `goal` of an equal share, False if one is all outside, else None."""
    least, most = 1 / len(rates) - goal, 1 / len(rates) + goal
    intervals = [rate.interval for rate in rates.values()]
    if any(high < least or low > most for low, high in intervals):
        return False
    return all(least <= low and high <= most for low, high in intervals) or None
