"""Running an experiment many times while keeping counts, and the order of the trials only if asked.

The counts are kept per *stretch* of trials. Stretches start one trial long and grow steadily, so a few
hundred of them hold the whole running frequency of even a billion trials.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Any, TypeVar

import numpy as np

from muppetnb.chance.limits import MAX_OUTCOMES, TooBig, check_rolls, fill_memory, whole_number
from muppetnb.chance.outcomes import Register
from muppetnb.chance.progress import with_progress
from muppetnb.chance.rows import OrderedTrials
from muppetnb.chance.stages.process import Process
from muppetnb.chance.stages.rolling import Batch, Codes, Roller
from muppetnb.language import N_

T = TypeVar("T")


def generator(seed: int | None) -> np.random.Generator:
    return np.random.default_rng(None if seed is None else whole_number(seed, "The seed", 0))


def simulate(
    process: Process[T], trials: int, rng: np.random.Generator, order: list[OrderedTrials] | None = None
) -> list[Counter[T]]:
    check_rolls(trials * process.least_rolls)
    batches = Roller(rng, trials).batches(process, trials)
    return in_stretches(with_progress(batches, trials, N_("trials"), len), order)


def in_stretches(batches: Iterable[Batch[T]], order: list[OrderedTrials] | None = None) -> list[Counter[T]]:
    """The trials themselves are added to `order`, if it is given."""
    register: Register[T] = Register()
    stretches: list[Counter[T]] = []
    done = end = 0
    for batch in batches:
        values = [register.outcomes[register.number(value)] for value in batch.values]
        _check_room(register.outcomes)
        codes = batch.codes
        if order is not None:
            order.append(OrderedTrials.of(values, codes))
        while len(codes):
            if done == end:
                stretches.append(Counter())
                end += _stretch_after(done)
            piece, codes = codes[: end - done], codes[end - done :]
            _count_into(stretches[-1], values, piece)
            done += len(piece)
    return stretches


def _count_into(stretch: Counter[T], values: list[T], codes: Codes) -> None:
    counts = np.bincount(codes)
    seen = counts.nonzero()[0]
    for code, count in zip(seen.tolist(), counts[seen].tolist(), strict=True):
        stretch[values[code]] = stretch.get(values[code], 0) + count


def thinned(stretches: Iterable[Counter[T]]) -> list[Counter[T]]:
    """Merge neighbours that are shorter than their place calls for, as after joining two samples."""
    merged: list[Counter[T]] = []
    done = end = 0
    for stretch in stretches:
        if done >= end:
            merged.append(Counter())
            end = done + _stretch_after(done)
        merged[-1].update(stretch)
        done += stretch.total()
    return merged


def _stretch_after(trials: int) -> int:
    return max(1, trials // 25)


def _check_room(outcomes: list[Any]) -> None:
    if len(outcomes) > MAX_OUTCOMES or fill_memory(outcomes):
        raise TooBig(
            "This sample has too many different outcomes to keep a count of each. "
            "Run fewer trials, or sum each outcome up first, as in .map(sum)."
        )
