"""Each player's chance of winning from a position, estimated by letting bots finish the game many times."""

from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from random import Random
from typing import Any

from muppetnb.engine.definition import definition_of
from muppetnb.engine.game import Game, state_of
from muppetnb.engine.players import find_player
from muppetnb.engine.state import ONLOOKER, State, View
from muppetnb.strategy.bots import AnyBot, Bot, check_bot, usual_bot
from muppetnb.strategy.tournaments.playing import TURN_LIMIT, Schedule
from muppetnb.strategy.tournaments.series import Rates, Series
from muppetnb.text import listed


def winning_chances(
    game: Game[Any] | View[Any],
    bots: AnyBot | Mapping[str, AnyBot] | None = None,
    games: int = 1000,
    *,
    seed: int | None = None,
    executor: Executor | None = None,
    turn_limit: int = TURN_LIMIT,
    progress: "bool | Callable[[WinningChances], object]" = True,
) -> "WinningChances":
    """Estimate who will win, if `bots` play on from here: one for everybody, or `{"red": "expert"}`.

    The others are played by the game's simplest bot that tries to win, such as "greedy". Hidden cards are
    dealt afresh for every game, so the answer gives nobody's away. To count on one player's own cards, pass
    `game.view(player)` instead of the game.

    >>> from muppetnb import MuppetShow
    >>> show = MuppetShow(first="red")
    >>> show.arrange({"red-1": "b1", "red-2": "c1", "red-set": "c4"})
    >>> winning_chances(show, games=200, seed=1).p("red") > 0.9
    True
    """
    state = state_of(game)
    board = state.board
    if not isinstance(bots, Mapping):
        bots = {} if bots is None else dict.fromkeys(state.players, bots)
    seated = dict.fromkeys(state.players, check_bot(usual_bot(board), board))
    seated |= {find_player(player, state.players): check_bot(bot, board) for player, bot in bots.items()}
    if not isinstance(game, View) and len(state.players) > 1:
        state = state.seen_by(ONLOOKER)
    return WinningChances(Endings(state, seated, seed, turn_limit)).play(games, executor, progress)


class Endings(Schedule):
    def __init__(self, seen: State, bots: dict[str, Bot], seed: int | None, turn_limit: int) -> None:
        super().__init__(seed, turn_limit)
        self.seen, self.bots = seen, bots

    def set_up(self, number: int, rng: Random) -> tuple[State, dict[str, Bot]]:
        deal_unseen = definition_of(self.seen.board).deal_unseen
        return deal_unseen(self.seen, rng) if deal_unseen else self.seen, self.bots


class WinningChances(Series):
    """The results of `winning_chances`."""

    def __init__(self, schedule: Endings) -> None:
        super().__init__(schedule, schedule.seen.board)
        self.players, self._bots = schedule.seen.players, schedule.bots

    @property
    def by_player(self) -> Rates:
        return self._by_player("By player", self.players)

    def p(self, player: str) -> float:
        """The share of the games that this player won."""
        return self.by_player[find_player(player, self.players)].p

    def interval(self, player: str) -> tuple[float, float]:
        """The 95% interval for this player's chance."""
        return self.by_player[find_player(player, self.players)].interval

    def _subject(self) -> str:
        return "Chances of winning from here"

    def _tables(self) -> list[Rates]:
        return [self.by_player]

    def _notes(self) -> list[str]:
        played_by = listed(f"{bot.name} for {player}" for player, bot in self._bots.items())
        return [f"Played out by bots: {played_by}.", *super()._notes()]
