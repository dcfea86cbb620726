"""Hands games to any `concurrent.futures.Executor`, and gives back their results in order."""

import math
from collections.abc import Generator
from concurrent.futures import Executor
from functools import lru_cache

import cloudpickle

from muppetnb.errors import Refusal
from muppetnb.strategy.bots import BotError
from muppetnb.strategy.tournaments.playing import Result, Schedule
from muppetnb.text import quoted

BATCHES = 64
LARGEST_BATCH = 250  # an interruption has to wait for the batches that have begun


def results_of(
    schedule: Schedule, numbers: range, executor: Executor | None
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
    parcel = _pack(schedule)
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


def _pack(schedule: Schedule) -> bytes:
    """Unlike pickle, cloudpickle can send a function that was typed into a notebook."""
    try:
        return bytes(cloudpickle.dumps(schedule))
    except Exception as error:
        raise BotError(
            f"A bot uses something that can't be sent to the workers: {error}. "
            "Leave that out of the bot, or play without an executor."
        ) from error


@lru_cache(maxsize=1)
def _unpack(parcel: bytes) -> Schedule:
    """Kept between batches, so that the board's routes stay worked out."""
    schedule: Schedule = cloudpickle.loads(parcel)
    return schedule


def _play_batch(parcel: bytes, numbers: range) -> list[Result]:
    return list(map(_unpack(parcel).play, numbers))
