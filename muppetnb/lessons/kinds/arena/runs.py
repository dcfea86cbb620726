"""Many games of one match, and whether they show it to be fair."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Self

from muppetnb.chance.formatting import percent
from muppetnb.chance.proportion import Proportion
from muppetnb.engine.definition import definition_of
from muppetnb.engine.state import State
from muppetnb.language import N_, tr, trn
from muppetnb.strategy.bots import Bot
from muppetnb.strategy.match import Match
from muppetnb.strategy.tournaments import Rates
from muppetnb.strategy.tournaments.playing import Result, Schedule
from muppetnb.strategy.tournaments.series import Series
from muppetnb.text import separated
from muppetnb.work.entries import Played

TURN_LIMIT = 500

VERDICTS = {
    True: N_("Fair! Every interval is inside the fair zone."),
    False: N_("Not fair: an interval is wholly outside the fair zone."),
    None: N_("Too early to say. Play more games."),
}


@dataclass(frozen=True)
class MatchTotals:
    """How some games of a match went."""

    match: Match
    games: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    turns: int = 0

    @classmethod
    def of(cls, match: Match, tests: Sequence[Played]) -> Self:
        wins = sum((Counter(test.wins) for test in tests), Counter[str]())
        return cls(match, sum(test.games for test in tests), wins, sum(test.turns for test in tests))

    @property
    def rates(self) -> dict[str, Proportion]:
        return {player: Proportion(self.wins[player], self.games) for player in self.match.seats}

    @property
    def shares(self) -> str:
        return separated(f"{self.called(player)} {percent(rate.p)}" for player, rate in self.rates.items())

    def called(self, player: str) -> str:
        """By its key, unless the page has another word for it."""
        name = definition_of(self.match.board).words.player(player)
        return player if name.lower() == player else name

    @property
    def can_be_won(self) -> bool:
        return 2 * self.wins.total() > self.games

    def summary(self, goal: float = 0) -> str:
        """The totals in words, with the verdict if there is a `goal`."""
        words = [trn("{n:,} game.", "{n:,} games.", self.games) if self.games else tr("No games yet.")]
        if unfinished := self.games - self.wins.total():
            words.append(
                trn(
                    "{n:,} had no winner after {limit} turns.",
                    "{n:,} had no winner after {limit} turns.",
                    unfinished,
                    limit=TURN_LIMIT,
                )
            )
        if goal and self.games and not self.can_be_won:
            words.append(
                tr("Not fair to anybody: most games never end. Change the rules so that somebody wins.")
            )
        elif goal and self.games:
            words.append(tr(VERDICTS[is_fair(self.rates, goal)]))
            words.append(tr("A game lasts about {turns:.0f} turns.", turns=self.turns / self.games))
        return " ".join(words)


class _MatchSchedule(Schedule):
    def __init__(self, match: Match, seed: int | None) -> None:
        super().__init__(seed, TURN_LIMIT)
        self._match, self._bots = match, match.seats

    def set_up(self, number: int, rng: Random) -> tuple[State, dict[str, Bot]]:
        return self._match.opening(number, rng), self._bots


class Run(Series):
    """The games of a match so far."""

    def __init__(self, match: Match, seed: int | None = None) -> None:
        super().__init__(_MatchSchedule(match, seed), match.board)
        self.match = match
        self._distinct: dict[Result, Result] = {}

    @property
    def rates(self) -> Rates:
        return self._by_player(tr("By player"), self.match.seats)

    def next_games(self) -> tuple[Callable[[int], Result], int]:
        """What plays a game by its number, in any process, and the first number that is not played."""
        return self._schedule.play, self.games

    def take(self, results: list[Result]) -> None:
        """Games that ended alike share one result, since a class may play a million."""
        self.results += map(self._distinct.setdefault, results, results)

    def entry(self, step: str, games: int) -> Played:
        """The entry that stores its last so many games."""
        results = self.results[self.games - games :]
        wins = Counter(result.winner for result in results if result.winner)
        return Played(step, self.match.key, games, dict(wins), sum(result.turns for result in results))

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
