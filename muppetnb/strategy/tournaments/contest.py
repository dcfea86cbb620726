"""Tournaments: whole games, in which every bot gets every colour and every seat."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from itertools import permutations
from random import Random
from typing import Any

from muppetnb.engine.board import Board
from muppetnb.engine.game import Game
from muppetnb.engine.players import find_player
from muppetnb.engine.state import State
from muppetnb.errors import Refusal
from muppetnb.games.fraggle_rock.game import FraggleRock
from muppetnb.games.muppet_show.game import MuppetShow
from muppetnb.strategy.bots import AnyBot, Bot, check_bot
from muppetnb.strategy.tournaments.playing import TURN_LIMIT, Schedule
from muppetnb.strategy.tournaments.rates import Rates
from muppetnb.strategy.tournaments.series import Series
from muppetnb.text import counted, quoted

SEATS = ("first", "second", "third", "fourth", "fifth")

NewGame = Callable[..., Game[Any]]


def tournament(
    game: type[MuppetShow | FraggleRock],
    entrants: Sequence[AnyBot] | Mapping[str, AnyBot],
    games: int = 1000,
    *,
    seed: int | None = None,
    executor: Executor | None = None,
    players: Sequence[str] | None = None,
    board: Board | None = None,
    targets: int | None = None,
    rotate: bool = True,
    turn_limit: int = TURN_LIMIT,
    progress: "bool | Callable[[Tournament], object]" = True,
) -> "Tournament":
    """Let bots play many games, with all of them at the table in each. Interrupting keeps the results so far.

    `entrants` is a list of bots, or a dict that gives them names. `players`, `board` and `targets` are as for
    a single game. With `rotate=False`, each entrant keeps one of `players` and the first always starts,
    which is not a fair test. `executor` shares the games out, and changes no result.

    >>> from muppetnb import MuppetShow
    >>> tournament(MuppetShow, ["greedy", "random"], games=10, seed=1).wins
    (10, 0)
    """
    if not (isinstance(game, type) and issubclass(game, MuppetShow | FraggleRock)):
        raise Refusal(
            "A tournament needs a kind of game: MuppetShow or FraggleRock, with no brackets after it. "
            "To play on from a position, use winning_chances(game)."
        )
    if targets is not None and issubclass(game, MuppetShow):
        raise Refusal("Only Fraggle Rock has target cards. Leave out targets=.")
    bots = _named(entrants)
    options: dict[str, Any] = {"board": board} | ({} if targets is None else {"targets": targets})
    trial = game(len(bots) if players is None else players, **options)
    if len(trial.players) != len(bots):
        raise Refusal(
            f"Each player needs one bot, but you gave {counted(len(trial.players), 'player')} "
            f"and {counted(len(bots), 'bot')}."
        )
    as_given = (
        [find_player(name, trial.players) for name in players] if isinstance(players, Sequence) else None
    )
    schedule = Rotation(
        partial(game, trial.players, **options), as_given or trial.players, bots, rotate, seed, turn_limit
    )
    return Tournament(schedule, trial.board).play(games, executor, progress)


def _named(entrants: object) -> tuple[Bot, ...]:
    """The bots, each with a name of its own: two greedy bots become "greedy 1" and "greedy 2"."""
    if isinstance(entrants, str | Set) or not isinstance(entrants, Iterable):
        raise Refusal(f'List the bots, as in ["expert", "greedy"], not as {quoted(entrants)}.')
    if isinstance(entrants, Mapping):
        bots = [replace(check_bot(bot), name=str(name)) for name, bot in entrants.items()]
    else:
        bots = [check_bot(bot) for bot in entrants]
    names = [bot.name for bot in bots]
    while len(set(names)) < len(names):
        names = [f"{name} {place}" if names.count(name) > 1 else name for place, name in enumerate(names, 1)]
    return tuple(replace(bot, name=name) for bot, name in zip(bots, names, strict=True))


class Rotation(Schedule):
    """The start moves on with every game, then the bots change colour, then they change neighbours."""

    def __init__(
        self,
        new_game: NewGame,
        players: Sequence[str],
        bots: tuple[Bot, ...],
        rotate: bool,
        seed: int | None,
        turn_limit: int,
    ) -> None:
        super().__init__(seed, turn_limit)
        self.players, self.bots, self.rotate = tuple(players), bots, rotate
        self._new_game = new_game
        rings = [(bots[0], *others) for others in permutations(bots[1:])]
        self._line_ups = [ring[shift:] + ring[:shift] for ring in rings for shift in range(len(bots))]

    def set_up(self, number: int, rng: Random) -> tuple[State, dict[str, Bot]]:
        lap, first = divmod(number if self.rotate else 0, len(self.players))
        game = self._new_game(first=self.players[first], seed=rng.getrandbits(60))
        return game.state, dict(zip(self.players, self._line_ups[lap % len(self._line_ups)], strict=True))


class Tournament(Series):
    """The results of `tournament`. `entrants` holds the bots' names, and `players` the colours."""

    def __init__(self, schedule: Rotation, board: Board) -> None:
        super().__init__(schedule, board)
        self.entrants = tuple(bot.name for bot in schedule.bots)
        self.players, self._rotates = schedule.players, schedule.rotate

    @property
    def wins(self) -> tuple[int, ...]:
        """Each entrant's wins, in the order that they were entered."""
        return tuple(rate.wins for rate in self.by_bot.values())

    @property
    def by_bot(self) -> Rates:
        winners = (bots[players.index(winner)] for players, bots, winner, _ in self.results if winner)
        return Rates("By bot", self.entrants, winners, self.games)

    @property
    def by_seat(self) -> Rates:
        """By order of play: "first", "second" and so on."""
        winners = (SEATS[players.index(winner)] for players, _, winner, _ in self.results if winner)
        return Rates("By order of play", SEATS[: len(self.players)], winners, self.games)

    @property
    def by_colour(self) -> Rates:
        """By colour, or in Fraggle Rock by Fraggle."""
        heading = "By Fraggle" if self.board.game == FraggleRock.board_kind.game else "By colour"
        return self._by_player(heading, self.players)

    def _subject(self) -> str:
        return self.board.name

    def _tables(self) -> list[Rates]:
        return [self.by_bot, self.by_seat, self.by_colour] if len(self.players) > 1 else [self.by_bot]

    def _notes(self) -> list[str]:
        fixed = "Each bot kept its colour and its seat, so their effects can't be told apart."
        return [fixed] * (not self._rotates) + super()._notes()
