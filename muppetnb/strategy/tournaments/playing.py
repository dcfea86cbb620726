"""Playing games between bots, here or on an executor. A game's seed and number settle everything."""

import math
import os
from abc import ABC, abstractmethod
from collections.abc import Generator
from concurrent.futures import Executor
from functools import lru_cache
from random import Random
from typing import NamedTuple

import cloudpickle

from muppetnb.chance.limits import whole_number
from muppetnb.chance.rows import Row
from muppetnb.engine import State, seeding
from muppetnb.engine.definition import GameDefinition, definition_of, register_game, registered_games
from muppetnb.errors import Refusal
from muppetnb.strategy.bots import Bot, BotError
from muppetnb.text import quoted

TURN_LIMIT = 5_000
ACTIONS_IN_A_TURN = 100  # far above any average, so it only stops a turn that would never end

BATCHES = 64
LARGEST_BATCH = 250  # an interruption has to wait for the batches that have begun


class Result(NamedTuple):
    players: tuple[str, ...]
    """In their order of play."""
    bots: tuple[str, ...]
    """Who played each of them."""
    winner: str | None
    """None if the game reached the turn limit."""
    turns: int
    """All the players' turns together."""

    def row(self) -> Row:
        """A player's number is their place in the order of play."""
        place = self.players.index(self.winner) if self.winner else None
        cells: Row = {
            "winner": self.winner,
            "winning_bot": None if place is None else self.bots[place],
            "winning_seat": None if place is None else place + 1,
            "turns": self.turns,
        }
        for seat, (player, bot) in enumerate(zip(self.players, self.bots, strict=True), 1):
            cells |= {f"player_{seat}": player, f"bot_{seat}": bot}
        return cells


class Schedule(ABC):
    """An endless list of games, counted from 0. It is all that a worker needs."""

    def __init__(self, seed: int | None, turn_limit: int) -> None:
        self.seed = seeding.choose_seed(seed)
        self.turn_limit = whole_number(turn_limit, "The turn limit", 1)

    @abstractmethod
    def set_up(self, number: int, rng: Random) -> tuple[State, dict[str, Bot]]:
        """Where this game starts, and each player's bot."""

    def play(self, number: int) -> Result:
        dice, bots_rng = seeding.stream(self.seed, number, "dice"), seeding.stream(self.seed, number, "bots")
        start, bots = self.set_up(number, dice)
        try:
            winner, turns = _play_out(start, bots, dice, bots_rng, self.turn_limit)
        except BotError as error:
            raise BotError(f"Game {number + 1:,}: {error}") from error.__cause__
        first = start.players.index(start.turn)
        players = start.players[first:] + start.players[:first]
        return Result(players, tuple(bots[player].name for player in players), winner, turns)


def _play_out(
    state: State, bots: dict[str, Bot], dice: Random, bots_rng: Random, turn_limit: int
) -> tuple[str | None, int]:
    begins_turn = definition_of(state.board).words.begins_turn
    before, turns = None, 0
    for _ in range(ACTIONS_IN_A_TURN * (turn_limit + 100)):
        if not state.winner and begins_turn(before, state):
            if turns == turn_limit:
                break
            turns += 1
        before = state
        if state.options:
            state = state.after(bots[state.turn].choose(state, bots_rng))
        elif (chance := state.chance) is not None:
            state = state.after(chance.draw(dice))
        else:
            break
    return state.winner, turns


class _PackedJob(NamedTuple):
    """What a worker is sent. The game is pickled apart, since it is needed to unpickle a position."""

    sender: int
    game: bytes
    schedule: bytes


def results_of(
    game: GameDefinition, schedule: Schedule, numbers: range, executor: Executor | None
) -> Generator[Result, None, None]:
    """Closing the generator cancels what has not begun."""
    if executor is None:
        yield from map(schedule.play, numbers)
        return
    if not isinstance(executor, Executor):
        raise Refusal(
            f"{quoted(executor)} is not an executor. Use concurrent.futures.ProcessPoolExecutor(), "
            "or for Dask, client.get_executor()."
        )
    job = _pack(game, schedule)
    size = min(LARGEST_BATCH, math.ceil(len(numbers) / BATCHES) or 1)
    futures = []
    try:
        for start in range(0, len(numbers), size):
            futures.append(executor.submit(_play_batch, job, numbers[start : start + size]))
        for future in futures:
            yield from future.result()
    finally:
        for future in futures:
            future.cancel()


def _pack(game: GameDefinition, schedule: Schedule) -> _PackedJob:
    """Unlike pickle, cloudpickle can send a bot or a whole game that was typed into a notebook."""
    try:
        return _PackedJob(os.getpid(), cloudpickle.dumps(game), cloudpickle.dumps(schedule))
    except Exception as error:
        raise BotError(
            f"A bot or the game uses something that can't be sent to the workers: {error}. "
            "Leave that out, or play without an executor."
        ) from error


@lru_cache(maxsize=1)
def _unpack(job: _PackedJob) -> Schedule:
    """Kept between batches, so that the board's routes stay worked out."""
    game: GameDefinition = cloudpickle.loads(job.game)
    if job.sender != os.getpid() or game.game.board_kind.game not in registered_games():
        register_game(game)  # but a thread keeps the original
    schedule: Schedule = cloudpickle.loads(job.schedule)
    return schedule


def _play_batch(job: _PackedJob, numbers: range) -> list[Result]:
    return list(map(_unpack(job).play, numbers))
