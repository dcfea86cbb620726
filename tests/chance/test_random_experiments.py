"""Random experiments, built three times over: in the lab, as a plain list of paths, and in icepool."""

from collections import Counter
from fractions import Fraction as F
from itertools import product
from math import prod, sqrt
from random import Random
from typing import Any, NamedTuple

import icepool
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from muppetnb.chance import Die, Spinner, together
from muppetnb.chance.nodes import Leaf
from muppetnb.chance.paths import MAX_ROWS, unfold


class Built(NamedTuple):
    ours: Any
    paths: list  # (outcome, chance), never merged
    theirs: Any


def die(faces):
    return Built(Die(faces), [(face, F(1, len(faces))) for face in faces], icepool.Die(faces))


def spinner(weights):
    paths = [(outcome, F(weight, sum(weights.values()))) for outcome, weight in weights.items()]
    chances = {outcome: weight / sum(weights.values()) for outcome, weight in weights.items()}
    return Built(Spinner(chances), paths, icepool.Die(weights))


def mapped(a, modulus):
    def rest(x):
        return x % modulus

    return Built(a.ours.map(rest), [(rest(x), p) for x, p in a.paths], a.theirs.map(rest))


def followed(a, b):
    paths = [(x + y, p * q) for x, p in a.paths for y, q in (b.paths if x % 2 else [(0, 1)])]
    ours = a.ours.then(lambda x: b.ours.map(lambda y: x + y) if x % 2 else x)
    return Built(ours, paths, a.theirs.map(lambda x: b.theirs + x if x % 2 else x))


def kept(a, dropped, loop):
    left = sum(p for x, p in a.paths if x not in dropped)
    assume(left)
    ours = a.ours.again_on(dropped) if loop else a.ours.given(lambda x: x not in dropped)
    paths = [(x, p / left) for x, p in a.paths if x not in dropped]
    return Built(ours, paths, a.theirs.reroll(lambda x: x in dropped, depth="inf"))


def subtracted(a, b):
    paths = [(x - y, p * q) for x, p in a.paths for y, q in b.paths]
    return Built(together(a.ours, b.ours).map(lambda pair: pair[0] - pair[1]), paths, a.theirs - b.theirs)


def runs(a, times):
    assume(len(a.paths) ** times < 500)
    return [([x for x, _ in run], prod(p for _, p in run)) for run in product(a.paths, repeat=times)]


def summed(a, times):
    return Built(a.ours.repeat(times).map(sum), [(sum(xs), p) for xs, p in runs(a, times)], times @ a.theirs)


def counted(a, event, times):
    paths = [(sum(x in event for x in xs), p) for xs, p in runs(a, times)]
    return Built(a.ours.count(event, times), paths, times @ a.theirs.map(lambda x: int(x in event)))


def in_decimals(a, b, unit):
    """There and back again through decimals, which plain floats would not survive."""
    paths = [(x + 3 * y, p * q) for x, p in a.paths for y, q in b.paths]
    small = together(a.ours.map(lambda x: x * unit), b.ours.map(lambda y: (y * unit,)))
    ours = small.map(lambda pair: pair[0] + 3 * pair[1][0]).map(lambda total: int(total / unit))
    return Built(ours, paths, a.theirs + b.theirs * 3)


NUMBERS = st.integers(0, 5)
EVENTS = st.sets(NUMBERS, max_size=3)
EXPERIMENTS = st.recursive(
    st.builds(die, st.lists(NUMBERS, min_size=1, max_size=5))
    | st.builds(spinner, st.dictionaries(NUMBERS, st.integers(1, 9), min_size=1, max_size=4)),
    lambda inner: st.one_of(
        st.builds(mapped, inner, st.integers(2, 4)),
        st.builds(followed, inner, inner),
        st.builds(kept, inner, EVENTS, st.booleans()),
        st.builds(in_decimals, inner, inner, st.sampled_from([0.1, 0.07, 1.1, 1e-7])),
        st.builds(subtracted, inner, inner),
        st.builds(summed, inner, st.integers(1, 3)),
        st.builds(counted, inner, EVENTS, st.integers(1, 3)),
    ),
    max_leaves=4,
)


def merged(paths):
    chances = Counter()
    for outcome, chance in paths:
        chances[outcome] += chance
    return dict(chances)


def assert_fits(counts, chances):
    trials = counts.total()
    assert set(counts) <= set(chances)
    for outcome, p in chances.items():
        assert abs(counts[outcome] - trials * p) <= 5 * sqrt(trials * p * (1 - p)) + 3


@pytest.mark.slow
@settings(max_examples=200, deadline=None)
@given(EXPERIMENTS)
def test_exact_agrees_with_brute_force_and_icepool(built):
    theirs = built.theirs
    assert built.ours.exact() == merged(built.paths) == {x: theirs.probability(x) for x in theirs.outcomes()}
    assert built.ours.mean() == theirs.mean()
    assert built.ours.variance() == theirs.variance()


@pytest.mark.slow
@settings(max_examples=120, deadline=None)
@given(EXPERIMENTS)
def test_simulating_and_drawing_agree_with_exact(built):
    rng = Random(1)
    assert_fits(built.ours.simulate(5000, seed=1).counts, built.ours.exact())
    assert_fits(Counter(built.ours.draw(rng) for _ in range(300)), built.ours.exact())


@pytest.mark.slow
@settings(max_examples=60, deadline=None)
@given(EXPERIMENTS, EVENTS)
def test_until_agrees_with_its_simulation(built, event):
    assume(built.ours.p(event) > 0.02)
    wait = built.ours.until(event)
    sample = wait.simulate(4000, seed=1)
    assert sample.mean() == pytest.approx(wait.mean(), abs=5 * sqrt(wait.variance() / 4000))
    assert sample.p(range(3)) == pytest.approx(wait.at_most(2), abs=0.04)


@settings(max_examples=120, deadline=None)
@given(EXPERIMENTS, EVENTS)
def test_the_trees_paths_add_up_to_the_exact_chances(built, event):
    tips = unfold(built.ours.stages()).tips()
    assert len(tips) <= MAX_ROWS
    assert sum(tip.share(event.__contains__) for tip in tips) == built.ours.p(event)
    if not any(tip.folded for tip in tips):
        leaves = [(tip.node.outcome, tip.chance) for tip in tips if isinstance(tip.node, Leaf)]
        assert merged(leaves) == built.ours.exact()
