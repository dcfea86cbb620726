"""Tournaments: whole games, in which every bot gets every colour and every seat."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from itertools import islice, permutations
from random import Random
from typing import Any

from muppetnb.engine import Board, Game, State
from muppetnb.engine.definition import definition_of, registered_games
from muppetnb.engine.players import find_player
from muppetnb.errors import Refusal
from muppetnb.language import ENGLISH, NC_, tr
from muppetnb.strategy.bots import AnyBot, Bot, bot_called, check_bot
from muppetnb.strategy.tournaments.playing import TURN_LIMIT, Schedule
from muppetnb.strategy.tournaments.series import Rates, Series
from muppetnb.text import counted, listed, quoted

SEATS = (
    NC_("order of play", "first"),
    NC_("order of play", "second"),
    NC_("order of play", "third"),
    NC_("order of play", "fourth"),
    NC_("order of play", "fifth"),
    NC_("order of play", "sixth"),
    NC_("order of play", "seventh"),
    NC_("order of play", "eighth"),
)
MOST_RINGS = 720  # every order round a table of seven

NewGame = Callable[..., Game[Any]]


def tournament(
    game: type[Game[Any]],
    entrants: Sequence[AnyBot] | Mapping[str, AnyBot],
    games: int = 1000,
    *,
    seed: int | None = None,
    executor: Executor | None = None,
    players: Sequence[str] | None = None,
    rotate: bool = True,
    turn_limit: int = TURN_LIMIT,
    progress: "bool | Callable[[Tournament], object]" = True,
    **set_up: Any,
) -> "Tournament":
    """Let bots play many games, with all of them at the table in each. Interrupting keeps the results so far.

    `entrants` is a list of bots, or a dict that gives them names. `players`, `board` and the game's own
    options are as for a single game. With `rotate=False`, each entrant keeps one of `players` and the first
    always starts, which is not a fair test. `executor` shares the games out, and changes no result.

    >>> from muppetnb import MuppetShow
    >>> tournament(MuppetShow, ["greedy", "random"], games=10, seed=1).wins
    (10, 0)
    """
    if not (isinstance(game, type) and issubclass(game, Game)):
        kinds = listed((definition.game.__name__ for definition in registered_games().values()), "or")
        raise Refusal(
            f"A tournament needs a kind of game: {kinds}, with no brackets after it. "
            "To play on from a position, use win_chances(game)."
        )
    options = {name: value for name, value in set_up.items() if value is not None}
    for name in options:
        _check_option(game, name)
    bots = _named(entrants, game.board_kind)
    trial = game(len(bots) if players is None else players, **options)
    if len(trial.players) != len(bots):
        raise Refusal(
            f"Each player needs one bot, but you gave {counted(len(trial.players), 'player')} "
            f"and {counted(len(bots), 'bot')}."
        )
    seats = trial.players
    if isinstance(players, Sequence):
        seats = tuple(find_player(name, trial.players) for name in players)
    schedule = Rotation(partial(game, trial.players, **options), seats, bots, rotate, seed, turn_limit)
    return Tournament(schedule, trial.state.board).play(games, executor, progress)


def _check_option(game: type[Game[Any]], name: str) -> None:
    if name == "first":
        raise Refusal("A tournament settles who starts. To fix it, give players= and rotate=False.")
    if _takes(game, name):
        return
    kinds = [definition.game for definition in registered_games().values()]
    if others := [kind.board_kind.title for kind in kinds if _takes(kind, name)]:
        raise Refusal(f"Only {listed(others)} can be set up with {name}=. Leave it out.")
    raise Refusal(f"Neither a tournament nor {game.board_kind.title} has an option called {quoted(name)}.")


def _takes(game: type[Game[Any]], option: str) -> bool:
    try:
        inspect.signature(game.__init__).bind_partial(**{option: None})
    except TypeError:
        return False
    return True


def _named(entrants: object, board: type[Board]) -> tuple[Bot, ...]:
    """The bots, each with a name of its own: two greedy bots become "greedy 1" and "greedy 2"."""
    if isinstance(entrants, str | Set) or not isinstance(entrants, Iterable):
        raise Refusal(f'List the bots, as in ["expert", "greedy"], not as {quoted(entrants)}.')
    if isinstance(entrants, Mapping):
        bots = [replace(check_bot(bot, board), name=str(name)) for name, bot in entrants.items()]
    else:
        bots = [check_bot(bot, board) for bot in entrants]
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
        rings = [(bots[0], *others) for others in islice(permutations(bots[1:]), MOST_RINGS)]
        self._line_ups = [ring[shift:] + ring[:shift] for ring in rings for shift in range(len(bots))]

    def set_up(self, number: int, rng: Random) -> tuple[State, dict[str, Bot]]:
        lap, first = divmod(number if self.rotate else 0, len(self.players))
        game = self._new_game(first=self.players[first], seed=rng.getrandbits(60))
        return game.state, dict(zip(self.players, self._line_ups[lap % len(self._line_ups)], strict=True))


def _seat(place: int) -> tuple[str, str]:
    """Its key, which is English, and its name on the page."""
    message = SEATS[place] if place < len(SEATS) else NC_("order of play", "seat {number}")
    return ENGLISH.translated(message, {"number": place + 1}), tr(message, number=place + 1)


class Tournament(Series):
    """The results of `tournament`. `entrants` holds the bots' names, and `players` who they played."""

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
        return Rates(tr("By bot"), {name: bot_called(name) for name in self.entrants}, winners, self.games)

    @property
    def by_seat(self) -> Rates:
        """By order of play: "first", "second" and so on."""
        named = dict(map(_seat, range(len(self.players))))
        seats = list(named)
        winners = (seats[players.index(winner)] for players, _, winner, _ in self.results if winner)
        return Rates(tr("By order of play"), named, winners, self.games)

    @property
    def by_colour(self) -> Rates:
        """By the player that each bot was given: a colour, or whatever the game has instead."""
        return self._by_player(
            tr("By {noun}", noun=tr(definition_of(self.board).words.player_noun)), self.players
        )

    def _subject(self) -> str:
        return self.board.name

    def _tables(self) -> list[Rates]:
        return [self.by_bot, self.by_seat, self.by_colour] if len(self.players) > 1 else [self.by_bot]

    def _notes(self) -> list[str]:
        fixed = tr("Each bot kept its colour and its seat, so their effects can't be told apart.")
        return [fixed] * (not self._rotates) + super()._notes()
