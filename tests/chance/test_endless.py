import math
import pickle
from fractions import Fraction as F

import numpy as np
import pytest

from muppetnb.chance import Chain, Die, Spinner, TooBig, together
from muppetnb.chance.formatting import Rounded

SIX, COIN = Die(range(1, 7)), Die(["H", "T"])
WAIT, TOSSES = SIX.until(6), COIN.until("H")
ALL_FACES = Chain(0, lambda seen: None if seen == 6 else Spinner({seen: seen, seen + 1: 6 - seen})).steps()


def exploding():
    return SIX.then(lambda face: exploding().map(lambda more: more + 6) if face == 6 else face)


def added_on():
    return SIX.then(lambda face: face + added_on() if face == 6 else face)


def carrying(total=0):
    return SIX.then(lambda face: carrying(total + 6) if face == 6 else total + face)


BY_NAME = SIX.then(lambda face: BY_NAME + 6 if face == 6 else face)


def assert_exactly(answer, right):
    assert isinstance(answer, F)
    assert answer == right


def assert_rounded(answer, right):
    assert isinstance(answer, Rounded)
    assert answer == pytest.approx(float(right), rel=1e-12, abs=1e-12)


@pytest.mark.parametrize(
    ("ask", "right"),
    [
        (lambda: WAIT.p(lambda k: k % 2 == 0), F(5, 11)),
        (lambda: WAIT.map(lambda k: "odd" if k % 2 else "even").exact()["even"], F(5, 11)),
        (lambda: WAIT.given(lambda k: k > 3).mean(), 9),
        (lambda: WAIT.p(5, given=lambda k: k > 3), F(5, 36)),
        (lambda: WAIT.again_on({1, 2, 3}).variance(), 30),
        (lambda: (WAIT + WAIT).mean(), 12),
        (lambda: WAIT.total(2).mean(), 12),
        (lambda: together(WAIT, SIX.until(6)).map(sum).mean(), 12),
        (lambda: WAIT.then(lambda k: WAIT.map(lambda more: k + more)).mean(), 12),
        (lambda: WAIT.then(lambda k: k + WAIT).variance(), 60),
        (lambda: (WAIT + WAIT).p(4), 3 * F(1, 36) * F(25, 36)),
        (lambda: WAIT.total(5).at_most(30), SIX.count(6, 30).at_least(5)),
        (lambda: WAIT.repeat(2).p(lambda ks: ks[0] < ks[1]), F(5, 11)),
        (lambda: WAIT.repeat(2).p((1, 2)), F(5, 216)),
        (lambda: WAIT.repeat(3).map(min).mean(), F(216, 91)),
        (lambda: WAIT.repeat(2).map(max).mean(), 12 - F(36, 11)),
        (lambda: (WAIT - WAIT).p(0), F(1, 11)),
        (lambda: WAIT.map(lambda k: k * k).mean(), 66),
        (lambda: WAIT.map(lambda k: 0.1 * k).at_most(0.3), F(91, 216)),
        (lambda: TOSSES.map(lambda k: k // 2).mean(), F(2, 3)),
        (lambda: TOSSES.map(lambda k: min(2**k, 1024)).mean(), 11),
        (lambda: TOSSES.map(lambda k: 1.5**k).mean(), 3),
        (lambda: TOSSES.map(lambda k: (-1) ** k).p(1), F(1, 3)),
        (lambda: TOSSES.p(lambda k: k % 2 == 0 or k == 201), F(1, 3) + F(1, 2**201)),
        (lambda: ALL_FACES.variance(), F(3899, 100)),
        (lambda: ALL_FACES.at_most(10), F(38045, 139968)),
        (lambda: ALL_FACES.p(lambda steps: steps > 10), 1 - F(38045, 139968)),
        (lambda: ALL_FACES.at_least(7), 1 - F(720, 6**6)),
        (lambda: ALL_FACES.listing()[6], F(720, 6**6)),
    ],
)
def test_fractions(ask, right):
    assert_exactly(ask(), right)


@pytest.mark.parametrize("die", [SIX.explode(6), exploding(), added_on(), carrying(), BY_NAME])
def test_an_exploding_die(die):
    assert_exactly(die.mean(), F(21, 5))
    assert_exactly(die.variance(), F(266, 25))
    assert_exactly(die.p(8), F(1, 36))
    assert_exactly(die.at_least(13), F(1, 36))
    assert (die.p(6), die.median(), die.quantile(0.9)) == (0, 3, 9)
    assert die.simulate(5000, seed=1).mean() == pytest.approx(4.2, abs=0.2)


def test_a_die_that_explodes_on_two_faces():
    die = pickle.loads(pickle.dumps(SIX.explode({5, 6})))
    assert_exactly(die.mean(), F(21, 4))
    assert_exactly(die.map(abs).variance(), die.variance())
    assert_rounded(die.map(float).variance(), die.variance())
    assert die.p(7) == pytest.approx(2 / 36, abs=1e-12)


def swallowing(k):
    try:
        return k % 2 == 0
    except BaseException:
        return False


@pytest.mark.parametrize(
    ("ask", "right"),
    [
        (lambda: TOSSES.map(lambda k: 1 / k).mean(), math.log(2)),
        (lambda: TOSSES.p(lambda k: math.isqrt(k) ** 2 == k), sum(0.5 ** (n * n) for n in range(1, 9))),
        (lambda: WAIT.p(lambda k: str(k)[-1] in "02468"), F(5, 11)),
        (lambda: WAIT.p(lambda k: isinstance(k, int) and k % 2 == 0), F(5, 11)),
        (lambda: WAIT.p(swallowing), F(5, 11)),
        (lambda: WAIT.given(lambda k: int(k) > 300).mean(), 306),
        (lambda: TOSSES.then(lambda k: SIX.count(6, k)).mean(), F(1, 3)),
        (lambda: ALL_FACES.given(lambda k: int(k) > 5).variance(), F(3899, 100)),
        (lambda: (ALL_FACES + ALL_FACES).map(int).p(12), F(720, 6**6) ** 2),
        (
            lambda: Spinner({1: 1, 0: 10**6 - 1}).until(1).at_least(10**6 + 1),
            math.exp(1e6 * math.log1p(-1e-6)),
        ),
    ],
)
def test_what_algebra_cannot_follow_is_rounded_and_says_so(ask, right):
    assert_rounded(ask(), right)


def test_a_running_total_that_changes_the_rules_is_not_taken_for_one_that_does_not():
    def doubling(total):
        return SIX.then(lambda face: doubling(2 * total) if face == 6 else total)

    def tiring(total):
        return SIX.then(lambda face: tiring(total + 6) if face == 6 else total + face * (total < 12))

    assert_rounded(doubling(1).mean(), F(5, 4))
    assert_rounded(tiring(0).mean(), F(6, 5) + 3 * F(35, 36))
    assert_exactly(carrying(10).mean(), F(71, 5))


@pytest.mark.parametrize(
    "ask",
    [
        TOSSES.map(lambda k: 2**k).mean,
        (2**TOSSES).mean,
        TOSSES.map(lambda k: (-2) ** k).mean,
        TOSSES.map(lambda k: 2**k if k > 1500 else 0).mean,
        TOSSES.map(lambda k: 1.5**k).variance,
        TOSSES.map(lambda k: 1 << k).mean,
        TOSSES.map(lambda k: 2**k / k).mean,
        Spinner({1: 99, 0: 1}).until(1).map(math.factorial).mean,
        (2**ALL_FACES).mean,
    ],
)
def test_a_mean_that_grows_without_end_is_no_number(ask):
    with pytest.raises(ValueError, match="grows without end"):
        ask()


def test_quantiles():
    assert (ALL_FACES.median(), ALL_FACES.quantile(0.9), ALL_FACES.quantile(0)) == (13, 23, 6)
    assert (WAIT.median(), TOSSES.median(), TOSSES.quantile(0.75), TOSSES.quantile(0.76)) == (4, 1, 2, 3)
    assert ((2**TOSSES).median(), (WAIT + WAIT).median(), WAIT.total(10).median()) == (2, 10, 58)
    assert Spinner({1: 1, 0: 10**6 - 1}).until(1).median() == 693_147
    longest = WAIT.repeat(3).map(max)
    assert (longest.median(), longest.listing()[1]) == (9, F(1, 216))
    for endless in (WAIT, WAIT + 1, ALL_FACES):
        with pytest.raises(ValueError, match="no largest"):
            endless.quantile(1)


def test_a_chains_steps_agree_with_until():
    steps = Chain(
        "on", lambda state: SIX.map(lambda f: "off" if f == 6 else "on") if state == "on" else None
    ).steps()
    for event in (3, {1, 4}, range(2, 9), lambda k: k % 2 == 0, lambda k: (k > 4 and k % 3 == 1) or k == 2):
        assert_exactly(steps.p(event), WAIT.p(event))
    assert (steps.variance(), steps.sd(), steps.listing()) == (30, WAIT.sd(), WAIT.listing())


def test_a_chain_with_no_way_back_has_a_last_step():
    steps = Chain(0, lambda n: None if n >= 3 else Die([n + 1, n + 2])).steps()
    assert steps.exact() == {2: F(3, 4), 3: F(1, 4)}


def test_a_big_chains_variance_is_rounded():
    steps = Chain(1000, lambda n: None if n in (0, 2000) else Die([n - 1, n + 1])).steps()
    assert steps.variance() == pytest.approx(2 * 1000**2 * (1000**2 - 1) / 3, rel=1e-12)
    assert isinstance(steps.variance(), Rounded)


@pytest.mark.parametrize("endless", [WAIT + WAIT, SIX.explode(6), ALL_FACES, WAIT.map(math.sqrt)])
def test_the_likeliest_outcomes_are_shown(endless):
    assert 0.999 <= sum(endless.listing().values()) < 1
    assert "all others" in repr(endless)
    assert endless.plot().description
    with pytest.raises(TooBig, match="no last outcome"):
        endless.exact()


def over_three_by_match(wait):
    match wait:
        case int():
            return wait > 3
    return False


@pytest.mark.parametrize("over_three", [over_three_by_match, lambda wait: np.isscalar(wait) and wait > 3])
def test_a_function_that_asks_for_a_type_unseen_gets_real_numbers(over_three):
    wait = Die(range(1, 7)).until(6)
    assert wait.p(over_three) == pytest.approx(125 / 216, abs=1e-12)
    assert wait.map(over_three).p(True) == pytest.approx(125 / 216, abs=1e-12)
