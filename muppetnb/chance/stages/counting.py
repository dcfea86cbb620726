"""Listing selections one by one, each with the number of ways to get it, and counting them beforehand.

The counts stop as soon as they pass `most`, so a hopeless question is turned down at once.
"""

import itertools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import TypeVar

T = TypeVar("T")


def multisets(
    stock: Mapping[T, int], size: int, ways: Callable[[int, int, int], int]
) -> Iterator[tuple[tuple[T, ...], int]]:
    """Every choice of `size` items in the stock's order, with its weight.

    The weight is the product of `ways(kind, chosen, copies)`: the ways to add so many copies of the kind at
    that place in the stock, once so many items have been chosen.
    """
    kinds, counts = list(stock), list(stock.values())
    later = _later(counts)

    @cache
    def moves(kind: int, chosen: int) -> list[tuple[tuple[T, ...], int, bool]]:
        left = size - chosen
        numbers = range(max(1, left - later[kind]), min(left, counts[kind]) + 1)
        return [((kinds[kind],) * copies, ways(kind, chosen, copies), copies == left) for copies in numbers]

    if not size:
        yield (), 1
    waiting: list[tuple[int, tuple[T, ...], int]] = [(0, (), 1)]
    while waiting:
        first, so_far, weight = waiting.pop()
        chosen = len(so_far)
        for kind in range(first, len(kinds)):
            options = moves(kind, chosen)
            if not options:
                break
            for more, factor, complete in options:
                if complete:
                    yield so_far + more, weight * factor
                else:
                    waiting.append((kind + 1, so_far + more, weight * factor))


def sequences(stock: Mapping[T, int], size: int) -> Iterator[tuple[tuple[T, ...], int]]:
    """Every order in which `size` items can be drawn from the stock, with the ways to draw it."""
    waiting: list[tuple[tuple[T, ...], int, Mapping[T, int]]] = [((), 1, stock)]
    while waiting:
        so_far, weight, left = waiting.pop()
        wanted = size - len(so_far)
        if not wanted:
            yield so_far, weight
        elif wanted == 1 or len(left) == 1:
            for kind, count in left.items():
                yield so_far + (kind,) * wanted, weight * math.perm(count, wanted)
        else:
            for kind in reversed(list(left)):
                waiting.append(((*so_far, kind), weight * left[kind], without(left, kind)))


def without(stock: Mapping[T, int], kind: T) -> dict[T, int]:
    """The stock after one of that kind has been taken out."""
    left = {**stock, kind: stock[kind] - 1}
    if not left[kind]:
        del left[kind]
    return left


def partitions(size: int, most_groups: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """The sizes, largest first, into which so many people can be grouped, with the ways to group them."""
    waiting: list[tuple[tuple[int, ...], int, int]] = [((), size, 1)]
    while waiting:
        groups, left, weight = waiting.pop()
        room = most_groups - len(groups)
        if left <= room:
            yield groups + (1,) * left, weight
        for group in range(min(left, groups[-1] - 1 if groups else left), 1, -1):
            if group * room < left:
                break
            rest, ways = left, weight
            for copies in range(1, min(left // group, room) + 1):
                rest, ways = rest - group, ways * math.comb(rest, group) // copies
                if rest <= (group - 1) * (room - copies):
                    waiting.append((groups + (group,) * copies, rest, ways))


def count_selections(counts: Sequence[int], size: int, most: int, *, ordered: bool) -> int:
    """How many `sequences` (if ordered) or `multisets` there are, or some number above `most`."""
    begun, found = {0: 1}, 1  # by the number of items chosen; every one of these can be completed
    for count, later in zip(counts, _later(counts), strict=True):
        earlier, begun, found = begun, {}, 0
        for chosen, number in earlier.items():
            for copies in range(max(0, size - chosen - later), min(count, size - chosen) + 1):
                more = number * math.comb(size - chosen, copies) if ordered else number
                begun[chosen + copies] = begun.get(chosen + copies, 0) + more
                found += more
                if found > most:
                    return found
    return found


def count_partitions(size: int, most_groups: int, most: int) -> int:
    """How many `partitions` there are, or some number above `most`."""
    numbers = [1] + [0] * size
    for part in range(1, min(size, most_groups) + 1):  # as many have k groups as have a largest group of k
        for total in range(part, size + 1):
            numbers[total] += numbers[total - part]
        if numbers[size] > most:
            break
    return numbers[size]


def _later(counts: Sequence[int]) -> list[int]:
    """For each kind, the number of items of the kinds after it."""
    total = sum(counts)
    return [total - so_far for so_far in itertools.accumulate(counts)]
