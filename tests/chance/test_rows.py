import io
import tracemalloc
from collections import Counter
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd
import pytest

import muppetnb as mnb
from muppetnb.chance import Die, Sample, TooBig
from muppetnb.storage.spreadsheets import to_csv

D6 = Die(range(1, 7))


def outcomes(sample):
    return [row["outcome"] for row in sample.rows()]


@pytest.mark.parametrize("die", [mnb.well_jump(), Die(range(300)), Die(range(10_000)), D6.until(6)])
def test_the_rows_are_the_trials_that_were_counted_in_their_order(die):
    sample = die.simulate(70_000, seed=1)
    seen = outcomes(sample)
    assert Counter(seen) == sample.counts
    assert [row["trial"] for row in sample.rows()] == list(range(1, 70_001))
    hits = list(accumulate(outcome == seen[0] for outcome in seen))
    assert all(hits[trials - 1] == successes for trials, successes in sample.running(seen[0]))


def test_the_order_within_a_stretch_is_the_order_of_the_rolls():
    seen = outcomes(D6.simulate(60_000, seed=2))
    assert sum(a == b for a, b in pairwise(seen)) == pytest.approx(10_000, abs=400)


def test_typed_and_pooled_samples_keep_their_order():
    typed, run = [3, 1, 2, "turn"] * 100, D6.simulate(500, seed=3)
    assert outcomes(Sample(typed) + Sample() + run + Sample(typed)) == typed + outcomes(run) + typed
    classes = D6.classes(3, 200, seed=1)
    assert outcomes(classes.pooled) == [outcome for sample in classes for outcome in outcomes(sample)]
    assert Sample().rows() == []


def test_counts_have_no_order_and_say_so():
    rows = (Sample(["b"]) + Sample({"a": 2, "b": 1})).rows()
    assert [tuple(row.values()) for row in rows] == [
        (1, "b", True),
        (2, "a", False),
        (3, "a", False),
        (4, "b", False),
    ]


def test_tuples_become_plain_columns():
    class Card(NamedTuple):
        rank: int
        suit: str

    sample = Sample(
        [(Fraction(1, 4), (np.int64(2), True)), (Fraction(2), Card(9, "clubs")), frozenset({2, 1})]
    )
    rows = sample.rows()
    assert len({tuple(row) for row in rows}) == 1
    filled = [{key: cell for key, cell in row.items() if cell is not None} for row in rows]
    assert repr(filled) == repr(
        [
            {"trial": 1, "outcome_1": 0.25, "outcome_2_1": 2, "outcome_2_2": True},
            {"trial": 2, "outcome_1": 2, "outcome_2_rank": 9, "outcome_2_suit": "clubs"},
            {"trial": 3, "outcome": "{1, 2}"},
        ]
    )


def test_pandas_reads_the_csv_and_no_text_is_a_formula():
    sample = Sample([("王小明", -1), ('a,"b"\nc', 2), ("=1+1", 3)])
    table = pd.read_csv(io.BytesIO(to_csv(sample.rows())))
    assert table.to_dict("list") == {
        "trial": [1, 2, 3],
        "outcome_1": ["王小明", 'a,"b"\nc', "'=1+1"],
        "outcome_2": [-1, 2, 3],
    }


@pytest.mark.slow
def test_a_million_trials_have_rows_and_more_keep_only_counts():
    million = D6.simulate(1_000_000, seed=1)
    assert len(million.rows()) == 1_000_000
    with pytest.raises(TooBig, match="1,000,001 trials"):
        (million + Sample([1])).rows()
    tracemalloc.start()
    kept = D6.simulate(3_000_000), D6.classes(3, 1_000_000)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 1_000_000
    assert not kept[1][0].rows()[-1]["order_known"]
