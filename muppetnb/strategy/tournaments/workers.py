"""Hands games to any `concurrent.futures.Executor`, and gives back their results in order."""

import math
import os
from collections.abc import Generator
from concurrent.futures import Executor
from functools import lru_cache
from typing import NamedTuple

import cloudpickle

from muppetnb.engine.definition import GameDefinition, register_game, registered_games
from muppetnb.errors import Refusal
from muppetnb.strategy.bots import BotError
from muppetnb.strategy.tournaments.playing import Result, Schedule
from muppetnb.text import quoted

BATCHES = 64
LARGEST_BATCH = 250  # an interruption has to wait for the batches that have begun


class _Parcel(NamedTuple):
    """The game comes apart from the schedule, since a worker must know it to unpack a position."""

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
    parcel = _pack(game, schedule)
    size = min(LARGEST_BATCH, math.ceil(len(numbers) / BATCHES) or 1)
    futures = []
    try:
        for start in range(0, len(numbers), size):
            futures.append(executor.submit(_play_batch, parcel, numbers[start : start + size]))
        for future in futures:
            yield from future.result()
    finally:
        for future in futures:
            future.cancel()


def _pack(game: GameDefinition, schedule: Schedule) -> _Parcel:
    """Unlike pickle, cloudpickle can send a bot or a whole game that was typed into a notebook."""
    try:
        return _Parcel(os.getpid(), cloudpickle.dumps(game), cloudpickle.dumps(schedule))
    except Exception as error:
        raise BotError(
            f"A bot or the game uses something that can't be sent to the workers: {error}. "
            "Leave that out, or play without an executor."
        ) from error


@lru_cache(maxsize=1)
def _unpack(parcel: _Parcel) -> Schedule:
    """Kept between batches, so that the board's routes stay worked out."""
    game: GameDefinition = cloudpickle.loads(parcel.game)
    if parcel.sender != os.getpid() or game.game.board_kind.game not in registered_games():
        register_game(game)  # but a thread keeps the original
    schedule: Schedule = cloudpickle.loads(parcel.schedule)
    return schedule


def _play_batch(parcel: _Parcel, numbers: range) -> list[Result]:
    return list(map(_unpack(parcel).play, numbers))
