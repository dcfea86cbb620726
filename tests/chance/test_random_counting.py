"""Random bags, pools and sums, nested: the lab against a plain list of paths, worked in Fractions."""

import operator
from collections import Counter
from fractions import Fraction as F
from itertools import permutations
from random import Random
from typing import Any, NamedTuple

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from muppetnb.chance import Bag, Die, Spinner
from muppetnb.chance.formatting import as_fraction
from muppetnb.chance.paths import unfold
from tests.chance.test_random_experiments import assert_fits, merged, runs


class Paired(NamedTuple):
    ours: Any
    paths: list  # (outcome, chance), with every number a Fraction


def typed(number):
    return int(number) if number.denominator == 1 else float(number)


def meant(chances):
    """With each outcome as the fraction that it stands for. No two may stand for the same."""
    exact = {
        tuple(map(as_fraction, x)) if isinstance(x, tuple) else as_fraction(x): p for x, p in chances.items()
    }
    assert len(exact) == len(chances)
    return exact


def paired(ours, paths):
    return Paired(ours, list(merged(paths).items()))


def die(faces):
    return paired(Die(map(typed, faces)), [(face, F(1, len(faces))) for face in faces])


def spinner(weights):
    paths = [(outcome, F(weight, sum(weights.values()))) for outcome, weight in weights.items()]
    return paired(Spinner({typed(outcome): weight for outcome, weight in weights.items()}), paths)


def drawn(items, size, ordered, halved):
    bag, size = Bag(map(typed, items)), min(size, len(items))
    if halved:
        bag, items = bag.map(lambda item: item // 2), [item // 2 for item in items]
    orders = list(permutations(items, size))
    paths = [(order if ordered else tuple(sorted(order)), F(1, len(orders))) for order in orders]
    return paired(bag.take(size) if ordered else bag.hand(size), paths)


def pooled(a, times, keep, end):
    keep = min(keep, times) if end else times
    kept = slice(times - keep, None) if end == "highest" else slice(keep)
    paths = [(tuple(sorted(xs)[kept]), p) for xs, p in runs(a, times)]
    return paired(a.ours.pool(times, **({end: keep} if end else {})), paths)


def matched(a, times):
    paths = [(tuple(sorted(Counter(xs).values(), reverse=True)), p) for xs, p in runs(a, times)]
    return paired(a.ours.matches(times), paths)


def totalled(a, times):
    return paired(a.ours.total(times), [(sum(xs), p) for xs, p in runs(a, times)])


def combined(a, operation, b):
    assume(len(a.paths) * len(b.paths) < 500)
    return paired(
        operation(a.ours, b.ours), [(operation(x, y), p * q) for x, p in a.paths for y, q in b.paths]
    )


def with_number(a, operation, number, reflected):
    certain = Paired(typed(number), [(number, 1)])
    return combined(certain, operation, a) if reflected else combined(a, operation, certain)


def scored(a):
    def score(parts):
        return sum(place * part for place, part in enumerate(parts, 1))

    return paired(a.ours.map(score), [(score(xs), p) for xs, p in a.paths])


NUMBERS = st.sampled_from(
    [F(text) for text in ("0", "1", "2", "3", "-1", "-4", "100", ".1", ".2", ".3", "-.7", "2.5")]
)
SIZES = st.integers(0, 5)
OPERATIONS = st.sampled_from([operator.add, operator.sub, operator.mul])


def tuples_of(inner):
    return st.one_of(
        st.builds(drawn, st.lists(NUMBERS, min_size=1, max_size=6), SIZES, st.booleans(), st.booleans()),
        st.builds(pooled, inner, SIZES, SIZES, st.sampled_from([None, "highest", "lowest"])),
        st.builds(matched, inner, SIZES),
    )


VARIABLES = st.recursive(
    st.builds(die, st.lists(NUMBERS, min_size=1, max_size=4))
    | st.builds(spinner, st.dictionaries(NUMBERS, st.integers(1, 9), min_size=1, max_size=4)),
    lambda inner: st.one_of(
        st.builds(totalled, inner, SIZES),
        st.builds(combined, inner, OPERATIONS, inner),
        st.builds(with_number, inner, OPERATIONS, NUMBERS, st.booleans()),
        st.builds(scored, tuples_of(inner)),
    ),
    max_leaves=3,
)
EXPERIMENTS = VARIABLES | tuples_of(VARIABLES)


@pytest.mark.slow
@settings(max_examples=250, deadline=None)
@given(EXPERIMENTS)
def test_exact_simulated_and_drawn_agree_with_brute_force(built):
    rng, chances = Random(1), dict(built.paths)
    assert meant(built.ours.exact()) == chances
    assert_fits(Counter(meant(built.ours.simulate(3000, seed=1).counts)), chances)
    assert_fits(Counter(meant(Counter(built.ours.draw(rng) for _ in range(60)))), chances)


@settings(max_examples=120, deadline=None)
@given(VARIABLES, NUMBERS, st.integers(1, 20))
def test_summaries_agree_with_their_definitions(built, limit, twentieths):
    def chance(happens):
        return sum(p for x, p in built.paths if happens(x))

    ours, mean = built.ours, sum(x * p for x, p in built.paths)
    variance = sum((x - mean) ** 2 * p for x, p in built.paths)
    assert (ours.mean(), ours.variance()) == (mean, variance)
    assert float(ours.sd()) == pytest.approx(variance**0.5)
    assert ours.at_most(typed(limit)) == chance(lambda x: x <= limit)
    assert ours.at_least(typed(limit)) == chance(lambda x: x >= limit)
    enough = [k for k, _ in built.paths if chance(lambda x, k=k: x <= k) >= F(twentieths, 20)]
    assert as_fraction(ours.quantile(twentieths / 20)) == min(enough)
    if known := chance(lambda x: x >= 0):
        assert ours.p(typed(limit), given=lambda x: x >= 0) == chance(lambda x: x == limit >= 0) / known


@pytest.mark.slow
@settings(max_examples=80, deadline=None)
@given(EXPERIMENTS)
def test_the_trees_paths_add_up_to_the_exact_chances(built):
    outcome, chance = next(iter(built.ours.exact().items()))
    shares = [tip.share(lambda end: end == outcome) for tip in unfold(built.ours.stages()).tips()]
    assume(None not in shares)
    assert sum(shares) == chance
