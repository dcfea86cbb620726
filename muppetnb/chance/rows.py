"""A sample's trials in the order that they happened, and as rows for pandas or a CSV."""

import numbers
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from muppetnb.chance.limits import TooBig
from muppetnb.chance.outcomes import label

MAX_TRIAL_ROWS = 1_000_000
MAX_CELLS = 25_000_000
_LONGEST_CELL = 32_767  # in Excel

Row = dict[str, int | float | str | None]


class OrderedTrials(NamedTuple):
    """Some trials, one after another: trial i gave `outcomes[places[i]]`. Mostly a byte for each."""

    outcomes: Sequence[Any]
    places: NDArray[np.integer[Any]]

    @classmethod
    def of(cls, outcomes: Sequence[Any], places: NDArray[np.intp]) -> "OrderedTrials":
        if len(outcomes) > len(places):  # a few rolls of a huge die
            outcomes, places = [outcomes[place] for place in places.tolist()], np.arange(len(places))
        return cls(outcomes, places.astype(np.min_scalar_type(len(outcomes))))


Order = Sequence[OrderedTrials | Mapping[Any, int]]
"""All of a sample's trials. Of some, only the counts may be known."""


def trial_rows(order: Order, counts: Mapping[Any, int]) -> list[Row]:
    trials = sum(counts.values())
    if trials > MAX_TRIAL_ROWS:
        raise TooBig(
            f"This sample has {trials:,} trials, and rows are kept for {MAX_TRIAL_ROWS:,} at most. "
            "Run fewer, or use its .counts."
        )
    cells = {outcome: dict(_cells(outcome, "outcome")) for outcome in counts}
    blank: Row = dict.fromkeys(column for row in cells.values() for column in row)
    if trials * len(blank) > MAX_CELLS:
        raise TooBig(
            f"{trials:,} rows of {len(blank):,} columns are too many. "
            "Run fewer trials, or sum each outcome up first."
        )
    cells = {outcome: blank | row for outcome, row in cells.items()}
    has_gaps = any(_is_unordered(part) for part in order)
    rows: list[Row] = []
    for part in order:
        note = {"order_known": not _is_unordered(part)} if has_gaps else {}
        numbered = enumerate(_outcomes(part), len(rows) + 1)
        rows += [{"trial": number, **cells[outcome], **note} for number, outcome in numbered]
    return rows


def _is_unordered(part: OrderedTrials | Mapping[Any, int]) -> bool:
    return not isinstance(part, OrderedTrials) and len(part) > 1


def _outcomes(part: OrderedTrials | Mapping[Any, int]) -> Iterable[Any]:
    if isinstance(part, OrderedTrials):
        return map(part.outcomes.__getitem__, part.places.tolist())
    return (outcome for outcome, count in part.items() for _ in range(count))


def _cells(outcome: Any, column: str) -> Iterator[tuple[str, int | float | str | None]]:
    """A column for each part of a tuple, by its name if it has one."""
    if isinstance(outcome, tuple):
        for name, part in zip(getattr(outcome, "_fields", range(1, len(outcome) + 1)), outcome, strict=True):
            yield from _cells(part, f"{column}_{name}")
    else:
        yield column, _plain(outcome.item() if isinstance(outcome, np.generic) else outcome)


def _plain(value: Any) -> int | float | str | None:
    if value is None or type(value) in (bool, int, float, str):
        return value  # type: ignore[no-any-return]
    if isinstance(value, numbers.Rational) and value.denominator == 1:
        return int(value.numerator)
    return float(value) if isinstance(value, numbers.Real | Decimal) else label(value, _LONGEST_CELL)
