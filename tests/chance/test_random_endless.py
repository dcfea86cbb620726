"""Random experiments with decimals or with no last outcome, against plain lists of paths and simulation."""

from collections import Counter
from fractions import Fraction as F
from itertools import product
from math import prod, sqrt

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from muppetnb.chance import Chain, Die, together

FACES = st.lists(st.integers(1, 4), min_size=2, max_size=4)
DEPTH = 60  # at most half of the chance goes on at each roll, so what is left out is below 1e-18


def merged(paths):
    chances = Counter()
    for outcome, chance in paths:
        chances[outcome] += chance
    return chances


def waiting(sides):
    return Die(range(sides)).until(set(range(1, sides))), {
        k: (1 - 1 / sides) / sides ** (k - 1) for k in range(1, DEPTH)
    }


def exploding(faces, top):
    every = [*faces, top]
    paths = [(top * n + face, len(every) ** -(n + 1)) for n in range(DEPTH) for face in faces]
    return Die(every).explode(top), merged(paths)


def walking(goal, sides):
    """Each roll but a 0 is a step forward."""
    chain = Chain(0, lambda n: None if n == goal else Die([n] + [n + 1] * (sides - 1)))
    waits = [waiting(sides)[1].items()] * goal
    return chain.steps(), merged((sum(k for k, _ in ks), prod(p for _, p in ks)) for ks in product(*waits))


STARTS = (
    st.builds(waiting, st.integers(2, 4))
    | st.builds(exploding, FACES, st.integers(5, 6))
    | st.builds(walking, st.integers(1, 2), st.integers(3, 4))
)
SMALL = st.integers(1, 5)
FUNCTIONS = st.one_of(
    st.builds(lambda a, b: lambda k: a * k - b, SMALL, SMALL),
    st.builds(lambda a: lambda k: k % a, SMALL),
    st.builds(lambda a: lambda k: k // a, SMALL),
    st.builds(lambda a: lambda k: abs(k - a), SMALL),
    st.builds(lambda a: lambda k: min(k * k, 7 * a), SMALL),
    st.builds(lambda a: lambda k: k if k % 2 else a - k, SMALL),
    st.builds(lambda a: lambda k: len(str(k)) + a, SMALL),
)
CONDITIONS = st.one_of(
    st.builds(lambda a: lambda k: k > a, SMALL),
    st.builds(lambda a: lambda k: k % a == 0, SMALL),
    st.builds(lambda a: lambda k: k * k - a * k != 0, SMALL),
)


def assert_agrees(ours, chances, condition):
    mean = sum(x * p for x, p in chances.items())
    variance = sum((x - mean) ** 2 * p for x, p in chances.items())
    chance = sum(p for x, p in chances.items() if condition(x))
    right = [chance, chances.get(3, 0), sum(p for x, p in chances.items() if x <= 4), mean, variance]
    answers = [ours.p(condition), ours.p(3), ours.at_most(4), ours.mean(), ours.variance()]
    assert list(map(float, answers)) == pytest.approx(right, rel=1e-11, abs=1e-11)
    below = ours.quantile(0.37)
    assert sum(p for x, p in chances.items() if x < below) < 0.37 <= ours.at_most(below)
    assert ours.simulate(1000, seed=1).mean() == pytest.approx(mean, abs=6 * sqrt(variance / 1000) + 0.05)


@pytest.mark.slow
@settings(max_examples=60, deadline=None)
@given(STARTS, st.lists(FUNCTIONS, max_size=2), st.none() | CONDITIONS, CONDITIONS)
def test_what_is_built_on_an_endless_experiment(start, functions, known, condition):
    ours, chances = start
    for function in functions:
        ours, chances = ours.map(function), merged((function(x), p) for x, p in chances.items())
    if known:
        left = sum(p for x, p in chances.items() if known(x))
        assume(left > 0.01)
        ours, chances = ours.given(known), {x: p / left for x, p in chances.items() if known(x)}
    assert_agrees(ours, chances, condition)


@settings(max_examples=10, deadline=None)
@given(
    st.builds(waiting, st.integers(2, 4)),
    STARTS,
    st.sampled_from([sum, min, max, lambda pair: 2 * pair[0] - 3 * pair[1]]),
    CONDITIONS,
)
def test_two_side_by_side(one, other, function, condition):
    paths = ((function((x, y)), p * q) for x, p in one[1].items() for y, q in other[1].items())
    assert_agrees(together(one[0], other[0]).map(function), merged(paths), condition)


@settings(max_examples=60, deadline=None)
@given(
    st.lists(st.integers(-300, 300), min_size=1, max_size=4),
    st.integers(1, 3),
    st.sampled_from([sum, prod, lambda xs: sum(xs) / len(xs), lambda xs: max(xs) - min(xs)]),
)
def test_decimals_agree_with_fractions(hundredths, times, function):
    ours = Die([n / 100 for n in hundredths]).repeat(times).map(function)
    runs = list(product([F(n, 100) for n in hundredths], repeat=times))
    chances = merged((function(run), F(1, len(runs))) for run in runs)
    assert ours.exact() == {float(x): p for x, p in chances.items()}
    assert ours.mean() == sum(x * p for x, p in chances.items())
    sample = ours.simulate(1000, seed=1)
    for x, p in chances.items():
        assert ours.p(x) == ours.p(float(x)) == p
        assert sample.p(float(x)) == pytest.approx(p, abs=0.08)
