"""Each player's chance of winning from a position, estimated by letting bots finish the game many times."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from random import Random
from typing import Any, NamedTuple

from muppetnb.engine.definition import definition_of
from muppetnb.engine.game import Game, state_of, view_after
from muppetnb.engine.players import find_player
from muppetnb.engine.state import ONLOOKER, State, View
from muppetnb.language import tr
from muppetnb.strategy.bots import AnyBot, Bot, bot_called, check_bot, usual_bot
from muppetnb.strategy.tournaments.playing import TURN_LIMIT, Result, Schedule
from muppetnb.strategy.tournaments.series import Rates, Series
from muppetnb.text import listed

AnyBots = AnyBot | Mapping[str, AnyBot] | None

BATCH = 10
"""Games: few enough for a click to wait behind."""


def win_chances(
    game: Game[Any] | View[Any],
    bots: AnyBots = None,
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
    >>> win_chances(show, games=200, seed=1).p("red") > 0.9
    True
    """
    state = state_of(game)
    hands = state.players if len(state.players) == 1 else ()
    if isinstance(game, Game):
        game = view_after(game.steps, hands)
    elif not isinstance(game, View):
        game = View.of(state, hands[0] if hands else ONLOOKER)
    return WinningChances(Endings(game, bots, seed, turn_limit)).play(games, executor, progress)


class Endings(Schedule):
    """Games that all go on from one view."""

    def __init__(
        self, view: View[Any], bots: AnyBots, seed: int | None, turn_limit: int = TURN_LIMIT
    ) -> None:
        super().__init__(seed, turn_limit)
        self.seen: State = view.state
        self._clues = () if view.clues is None else (view.clues,)
        players, board = self.seen.players, view.board
        if not isinstance(bots, Mapping):
            bots = {} if bots is None else dict.fromkeys(players, bots)
        self.bots = dict.fromkeys(players, check_bot(usual_bot(board), board))
        self.bots |= {find_player(player, players): check_bot(bot, board) for player, bot in bots.items()}

    def set_up(self, number: int, rng: Random) -> tuple[State, dict[str, Bot]]:
        deal_unseen = definition_of(self.seen.board).deal_unseen
        return deal_unseen(self.seen, rng, *self._clues) if deal_unseen else self.seen, self.bots


class WinningChances(Series):
    """The results of `win_chances`."""

    def __init__(self, schedule: Endings) -> None:
        super().__init__(schedule, schedule.seen.board)
        self.players, self.endings = schedule.seen.players, schedule

    def batches(self, games: int) -> "list[GameBatch]":
        """What is still to be played for there to be so many games, in small pieces."""
        return [GameBatch(self, range(at, min(at + BATCH, games))) for at in range(self.games, games, BATCH)]

    @property
    def by_player(self) -> Rates:
        return self._by_player(tr("By player"), self.players)

    def p(self, player: str) -> float:
        """The share of the games that this player won."""
        return self.by_player[find_player(player, self.players)].p

    def interval(self, player: str) -> tuple[float, float]:
        """The 95% interval for this player's chance."""
        return self.by_player[find_player(player, self.players)].interval

    def _subject(self) -> str:
        return tr("Chances of winning from here")

    def _tables(self) -> list[Rates]:
        return [self.by_player]

    def _notes(self) -> list[str]:
        played_by = listed(
            tr("{bot} for {player}", bot=bot_called(bot.name), player=self._player_called(player))
            for player, bot in self.endings.bots.items()
        )
        return [tr("Played out by bots: {bots}.", bots=played_by), *super()._notes()]


class GameBatch(NamedTuple):
    """Some games whose results are to be added to `chances`."""

    chances: WinningChances
    numbers: range


def play_batches(work: Sequence[tuple[Endings, range]]) -> list[list[Result]]:
    """The results of each batch. It may run in another process."""
    return [list(map(endings.play, numbers)) for endings, numbers in work]
