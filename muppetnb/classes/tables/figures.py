"""Who won the class's finished games, and how long they took. Nobody is named."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from muppetnb.chance.proportion import Proportion
from muppetnb.chance.rows import Row
from muppetnb.classes.live_class import LiveClass
from muppetnb.classes.tables.class_table import ClassTable
from muppetnb.classes.tables.directory import Tables
from muppetnb.classes.tables.state import TableState
from muppetnb.language import N_, tr

LONGEST_WAIT = 120_000
"""Milliseconds. No more of a wait counts, as it was a pause or the end of a lesson."""
PERSON, BOT = N_("A person"), N_("A bot")


class FinishedGame(NamedTuple):
    """One finished game. Players have their names in the game, such as Red, and never a pupil's."""

    players: tuple[str, ...]
    starter: str
    winner: str
    bots: tuple[str, ...]
    """The seats in which a bot took most of the actions."""
    turns: int
    minutes: float
    throws_undone: int


@dataclass(frozen=True)
class TableFigures:
    """The results of one game with one number of players. Each Proportion is wins out of games played."""

    game: str
    players: int
    games: list[FinishedGame]

    @property
    def title(self) -> str:
        return tr("{game}, {players} players", game=self.game, players=self.players)

    @property
    def by_seat(self) -> dict[str, Proportion]:
        return _wins((player, player == game.winner) for game in self.games for player in game.players)

    @property
    def by_start(self) -> dict[str, Proportion]:
        return _wins((tr("Whoever started"), game.starter == game.winner) for game in self.games)

    @property
    def by_kind(self) -> dict[str, Proportion]:
        """People's and bots' wins, in the games that had both. Each seat counts as a try."""
        mixed = [game for game in self.games if 0 < len(game.bots) < self.players]
        seats = sorted((p in game.bots, p == game.winner) for game in mixed for p in game.players)
        return _wins((tr(BOT if is_bot else PERSON), won) for is_bot, won in seats)

    @property
    def groups(self) -> list[tuple[str, dict[str, Proportion]]]:
        groups = (
            (tr("By seat"), self.by_seat),
            (tr("By start"), self.by_start),
            (tr("Person or bot"), self.by_kind),
        )
        return [(heading, scores) for heading, scores in groups if scores]

    @property
    def turns(self) -> list[int]:
        return [game.turns for game in self.games]

    def rows(self) -> list[Row]:
        return [
            {
                "game": self.game,
                "players": self.players,
                "bots": len(game.bots),
                "starter": game.starter,
                "winner": game.winner,
                "winner_is_bot": game.winner in game.bots,
                "turns": game.turns,
                "minutes": round(game.minutes, 1),
                "throws_undone": game.throws_undone,
            }
            for game in self.games
        ]


def class_figures(live: LiveClass) -> list[TableFigures]:
    tables = Tables.of(live)
    tables.refresh()
    alike: dict[tuple[str, int], list[FinishedGame]] = defaultdict(list)
    for table in tables.all():
        if table.state.winner:
            alike[table.title, len(table.state.seats)].append(_finished(table))
    return [TableFigures(*key, alike[key]) for key in sorted(alike)]


def _finished(table: ClassTable) -> FinishedGame:
    state, called = table.state, table.definition.words.player
    assert state.begun
    assert state.winner
    times = [entry.at for entry in (state.begun, *state.actions)]
    return FinishedGame(
        tuple(map(called, state.seats)),
        called(state.actions[0].player),
        called(state.winner),
        tuple(called(player) for player in state.seats if _was_played_by_bot(state, player)),
        sum(action.ends_turn for action in state.actions),
        sum(min(later - earlier, LONGEST_WAIT) for earlier, later in pairwise(times)) / 60_000,
        state.throws_undone,
    )


def _was_played_by_bot(state: TableState, player: str) -> bool:
    by_bot = Counter(action.by_bot for action in state.actions if action.player == player)
    return not state.seats[player].pupils or by_bot[True] > by_bot[False]


def _wins(results: Iterable[tuple[str, bool]]) -> dict[str, Proportion]:
    counts = Counter(results)
    labels = dict.fromkeys(label for label, _ in counts)
    return {each: Proportion(counts[each, True], counts[each, True] + counts[each, False]) for each in labels}
