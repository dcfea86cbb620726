"""The lab's pieces put together, as a teacher or a beginner would put them."""

import itertools
import math
import statistics
from collections import Counter
from fractions import Fraction as F

import pytest

from muppetnb.chance import Bag, Chain, Die, Spinner, TooBig, deck
from muppetnb.chance.formatting import Rounded
from muppetnb.errors import Refusal

SIX, COIN, SOCKS = Die(range(1, 7)), Die(["H", "T"]), Bag({"red": 3, "blue": 5})
WAIT = SIX.until(6)
STEPS = Chain(2, lambda coins: None if coins in (0, 5) else Die([coins - 1, coins + 1])).steps()


def assert_exactly(answer, right):
    assert isinstance(answer, F)
    assert answer == right


def test_a_fraction_is_found_in_a_set_of_decimals():
    tenths = {0.1, 0.3}
    assert (SIX / 10).p(lambda x: x in {0.1, 0.3}) == F(1, 3)
    assert (SIX / 10).p(lambda x: x in tenths) == F(1, 3)
    assert Die([0.1, 0.2]).p(lambda x: x in {1, 2} or x in tenths) == F(1, 2)


def test_the_statistics_module_sees_decimals_as_typed():
    assert Die([0.1, 0.2]).repeat(2).map(statistics.mean).p(0.15) == F(1, 2)


def test_a_view_of_a_dict_keeps_its_meaning():
    prizes = {1: 10, 2: 20}
    faces, amounts = prizes.keys(), prizes.values()
    wins = SIX.map(lambda face: face in faces or 10 * face in amounts)
    prizes[3] = 40
    assert wins.p(True) == F(1, 3)


@pytest.mark.parametrize(
    "pairs",
    [
        SIX.pool(2).map(lambda pair: pair),
        SIX.pool(3).map(lambda three: three[1:]),
        SIX.pool(2).again_on((1, 1)).map(lambda pair: "double" if pair[0] == pair[1] else pair),
        SIX.pool(2).then(lambda pair: SIX.pool(2) if pair[0] == pair[1] else pair),
        COIN.then(lambda side: SIX.pool(2) if side == "H" else "no roll"),
    ],
)
def test_a_pool_typed_in_the_wrong_order_is_refused_after_later_stages(pairs):
    with pytest.raises(Refusal, match=r"write \(1, 6\)"):
        pairs.p((6, 1))


def test_a_number_made_into_a_word_can_be_impossible():
    assert SIX.p(lambda face: str(face) == "7") == 0


def test_an_order_that_means_something_is_only_impossible():
    assert SIX.pool(2).map(lambda pair: (pair[0], sum(pair))).p((6, 1)) == 0
    assert SIX.pool(2).map(lambda pair: pair[::-1]).p((1, 6)) == 0
    assert SIX.then(lambda low: Die(range(low, 7)).map(lambda high: (low, high))).p((6, 1)) == 0


@pytest.mark.parametrize(
    ("ask", "meant"),
    [
        (lambda: deck().p(lambda card: card.suit == "heart"), "'hearts'"),
        (lambda: deck().p(lambda card: card.colour == "Red"), "'red'"),
        (lambda: SOCKS.take(2).map(lambda pair: pair.count("Red")).p(1), "'red'"),
        (lambda: SOCKS.take(2).map(lambda pair: pair[0] == "Red").mean(), "'red'"),
        (lambda: SIX.p(lambda face: face == "6"), "Did you mean 6"),
        (lambda: Bag([0.1, 0.2]).hand(2).p((F(1, 5), F(1, 10))), "Order is ignored"),
    ],
)
def test_what_is_mistyped_inside_a_function_or_a_hand_is_refused(ask, meant):
    with pytest.raises(Refusal, match=meant):
        ask()


@pytest.mark.parametrize("pick", [max, min])
@pytest.mark.parametrize("faces", [[1, 1, 2, 5], [-0.5, 0.1, 3], ["b", "a", "a"]])
def test_the_highest_or_lowest_agrees_with_brute_force(pick, faces):
    ways = Counter(map(pick, itertools.product(faces, repeat=4)))
    best = Die(faces).repeat(4).map(pick)
    assert best.exact() == {result: F(n, len(faces) ** 4) for result, n in ways.items()}
    assert best.simulate(50, seed=1).counts.keys() <= ways.keys()


def test_the_highest_of_many():
    assert SIX.repeat(100).map(max).p(5) == F(5, 6) ** 100 - F(4, 6) ** 100
    mean = math.fsum(1 - (1 - (5 / 6) ** k) ** 10 for k in range(400))
    for longest in (WAIT.repeat(10).map(max), WAIT.pool(10, highest=1).map(sum)):
        assert_exactly(longest.at_most(10), (1 - F(5, 6) ** 10) ** 10)
        assert longest.mean() == pytest.approx(mean, rel=1e-12)
        assert longest.median() == 15
    assert_exactly(WAIT.repeat(10).map(min).mean(), 1 / (1 - F(5, 6) ** 10))


@pytest.mark.parametrize(("once", "times"), [(WAIT, 1000), (STEPS, 10), (SIX.explode(6), 10)])
def test_the_highest_and_lowest_of_anything_endless(once, times):
    assert once.repeat(times).map(max).at_most(30) == pytest.approx(once.at_most(30) ** times, abs=1e-12)
    assert once.repeat(times).map(min).at_least(3) == pytest.approx(once.at_least(3) ** times, abs=1e-12)


def test_a_wait_is_looked_up_in_a_set_exactly():
    assert_exactly(WAIT.p(lambda rolls: rolls in {2, 3}), F(55, 216))
    assert WAIT.map(lambda rolls: rolls in {1, 2}).exact() == {True: F(11, 36), False: F(25, 36)}
    assert WAIT.at_most(10**400) == 1


def test_what_is_built_on_a_chains_steps_is_exact():
    assert_exactly((STEPS + 1).p(3), F(1, 4))
    assert_exactly((STEPS + STEPS).p(4), F(1, 16))
    assert_exactly(STEPS.p(3, given=lambda steps: steps > 2), F(1, 6))
    assert_exactly(STEPS.given(lambda steps: steps > 3).mean(), F(41, 5))
    assert_exactly(STEPS.map(lambda steps: steps * steps).mean(), 22 + 6**2)
    assert_exactly(STEPS.map(lambda steps: min(steps, 5)).mean(), F(31, 8))


def test_the_tail_of_a_chains_steps_is_never_taken_for_geometric():
    assert STEPS.map(lambda steps: steps % 2).p(0) == pytest.approx(F(3, 5), abs=1e-12)
    assert (STEPS + 0).at_least(70) == pytest.approx(STEPS.at_least(70), rel=1e-9)
    cubes = sum(steps**3 * STEPS.p(steps) for steps in range(250))
    assert STEPS.map(lambda steps: steps**3).mean() == pytest.approx(cubes, rel=1e-12)
    with pytest.raises(Refusal, match="grows without end"):
        (2**STEPS).mean()


def test_a_die_that_explodes_on_several_faces():
    die = SIX.explode({5, 6})
    assert_exactly(die.p(8), F(1, 18))
    assert_exactly(die.at_most(8), F(29, 36))
    assert_exactly(die.map(lambda total: total * total).mean(), die.variance() + die.mean() ** 2)
    wild = SIX.explode(range(2, 7))
    assert wild.at_most(wild.median() - 1) < F(1, 2) <= wild.at_most(wild.median())
    assert wild.map(lambda total: float(total)).mean() == pytest.approx(21, rel=1e-12)


@pytest.mark.parametrize(
    ("start", "step"),
    [
        (0, lambda n: Die([n - 1, n + 1])),
        (5, lambda n: None if n == 0 else Die([n - 1, n + 1])),
        (0.0, lambda n: Die([n - 0.1, n + 0.1])),
        (("on", 0, 0), lambda at: Die([("on", at[1] + 1, at[2]), ("on", at[1], at[2] + 1)])),
    ],
)
def test_a_chain_that_runs_away_is_seen_to(start, step):
    with pytest.raises(TooBig, match="go on and on"):
        Chain(start, step).mean_steps()


def test_a_long_chain_with_an_end_does_not_run_away():
    assert Chain(0, lambda n: None if n >= 2500 else Die([n, n + 1])).mean_steps() == pytest.approx(5000)


@pytest.mark.slow
def test_a_long_walk_is_followed_in_floats():
    home = Chain(0, lambda n: Die([n - 1, n + 1])).after(5000).p(0)
    assert isinstance(home, Rounded)
    assert home == pytest.approx(math.comb(5000, 2500) / 2**5000, rel=1e-12)
    leak = Chain("in", lambda at: Spinner({"in": 9999, "out": 1}) if at == "in" else None)
    assert leak.after(10_000).p("in") == pytest.approx(F(9999, 10000) ** 10_000, rel=1e-11)
