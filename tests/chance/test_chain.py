import math
from fractions import Fraction as F
from random import Random

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from muppetnb.chance import Chain, Die, Spinner, TooBig
from muppetnb.chance.chains import absorbing

GREEN = Die(["turn", 2, 3, 4, 5, 6])


def towards_the_well(distance):
    def roll(face):
        if face == "turn" or face < distance:
            return distance if face == "turn" else distance - face
        return GREEN.again_on("turn").map(lambda jump: "home" if jump in (2, 3) else jump)

    return None if distance == "home" else GREEN.then(roll)


def ruin(start, goal, up=1, down=1):
    return Chain(start, lambda n: None if n in (0, goal) else Spinner({n + 1: up, n - 1: down}))


def test_the_seven_state_chain():
    means = [Chain(distance, towards_the_well).mean_steps() for distance in range(1, 7)]
    assert means == [F(text) for text in ("4.176", "4.176", "4.416", "4.656", "4.944", "5.28")]
    assert repr(Chain(6, towards_the_well)) == "<Chain from 6: 7 states; mean steps 132/25 = 5.28 (exact)>"


def test_a_thousand_states_are_exact():
    chain = ruin(300, 1000, up=2, down=3)
    assert chain.is_exact
    assert "(from an exact fraction)" in repr(chain)
    assert chain.ending().p(1000) == (1 - F(3, 2) ** 300) / (1 - F(3, 2) ** 1000)
    assert ruin(300, 1000).mean_steps() == 300 * 700


def test_beyond_that_answers_are_floats_and_say_so():
    chain = ruin(1000, 4000)
    ending = chain.ending()
    answers = [chain.mean_steps(), ending.p(0), ending.map(bool).mean(), ending.count(0, 2).p(2)]
    assert answers == pytest.approx([3_000_000, 0.75, 0.25, 0.5625], rel=1e-12)
    assert all(isinstance(answer, float) for answer in answers)
    assert not chain.is_exact
    assert "in floats" in repr(chain)
    assert "not as exact fractions" in ending._repr_html_()


def test_floats_stay_accurate_for_a_chain_that_hardly_ever_ends(monkeypatch):
    def heads_in_a_row(goal):
        return Chain(0, lambda n: None if n == goal else Die([0, n + 1]))

    monkeypatch.setattr(absorbing, "EXACT_STATES", 0)
    assert heads_in_a_row(200).mean_steps() == pytest.approx(2.0**201 - 2, rel=1e-12)
    with pytest.raises(TooBig, match="more steps than a float"):
        heads_in_a_row(1200).mean_steps()


@pytest.mark.parametrize(
    "step",
    [lambda n: Die([n]), lambda n: (n + 1) % 3, lambda n: None if n == 2 else Die([1, 2]) if n == 0 else 1],
)
def test_a_chain_that_may_never_end(step):
    chain = Chain(0, step)
    assert chain.mean_steps() == math.inf
    assert "may never end" in repr(chain)
    assert sum(chain.after(4).exact().values()) == 1
    for ask in (chain.ending, chain.steps):
        with pytest.raises(ValueError, match="may never end"):
            ask()


def test_a_chain_that_starts_at_its_end():
    chain = ruin(0, 5)
    assert chain.mean_steps() == chain.steps().simulate(100).mean() == 0
    assert chain.ending().exact() == chain.after(3).exact() == {0: 1}


def test_endless_states_are_refused_but_can_be_followed_for_a_while(monkeypatch):
    monkeypatch.setattr("muppetnb.chance.chains.chain.MAX_STATES", 500)
    walk = Chain(0, lambda n: Die([n - 1, n + 1]))
    with pytest.raises(TooBig, match=r"\.after\(n\)"):
        walk.mean_steps()
    assert walk.after(10).p(0) == F(252, 1024)
    with pytest.raises(TooBig, match="simulate"):
        walk.after(100_000).exact()


def test_after_many_steps_the_answer_turns_to_floats():
    weather = Chain(
        "sun", lambda day: Spinner({"sun": 0.8, "rain": 0.2}) if day == "sun" else Die(["sun", "rain"])
    )
    assert weather.after(2).p("sun") == F(74, 100)
    assert isinstance(weather.after(10_000).p("sun"), float)
    assert weather.after(10_000).p("sun") == pytest.approx(5 / 7)


def test_a_walk_that_goes_on_and_on_is_given_up():
    with pytest.raises(TooBig, match="had not ended"):
        Chain(0, lambda n: None if n == 60 else Die([0, n + 1])).steps().simulate(1)


@pytest.mark.parametrize("trials", [25, 20_000])
def test_simulation_walks_the_chain(trials):
    chain, spread = ruin(2, 5), 5 / trials**0.5
    assert chain.steps().simulate(trials, seed=1).mean() == pytest.approx(6, abs=5 * spread)
    assert chain.ending().simulate(trials, seed=1).p(5) == pytest.approx(0.4, abs=spread / 2)
    assert chain.after(3).simulate(trials, seed=1).p(0) == pytest.approx(0.25, abs=spread / 2)
    assert chain.ending().draw(Random(1)) in (0, 5)


@pytest.mark.slow
@settings(max_examples=80, deadline=None)
@given(
    st.lists(st.lists(st.integers(0, 7), min_size=2, max_size=5), min_size=6, max_size=6), st.integers(0, 6)
)
def test_random_chains_agree_with_matrices_by_every_method(faces, steps):
    def build():
        return Chain(0, lambda state: Die(faces[state]) if state < 6 else None)

    assume(build().always_ends)
    matrix = np.eye(8)
    matrix[:6] = [np.bincount(die, minlength=8) / len(die) for die in faces]
    inside = [state for state in build().states if state < 6]
    visits = np.linalg.inv(np.eye(len(inside)) - matrix[np.ix_(inside, inside)])[0]
    later = np.linalg.matrix_power(matrix, steps)[0]
    assert [build().after(steps).p(state) for state in range(8)] == pytest.approx(later)
    with pytest.MonkeyPatch.context() as patch:
        for limit in (None, "EXACT_STATES", "_SPARSE_LINKS", "_DENSE_CELLS"):  # each forces the next method
            if limit:
                patch.setattr(absorbing, limit, 0)
            assert build().is_exact == (limit is None)
            assert build().mean_steps() == pytest.approx(visits.sum())
            assert build().ending().p(7) == pytest.approx(visits @ matrix[inside, 7])


@pytest.mark.slow
def test_a_thousand_states_with_long_setbacks_are_exact():
    def step(space):
        return None if space >= 1000 else Die([max(0, space - 20), *range(space + 2, space + 7)])

    inside = np.eye(1000)
    for space in range(1000):
        for target in step(space).faces:
            if target < 1000:
                inside[space, target] -= 1 / 6
    mean = Chain(0, step).mean_steps()
    assert isinstance(mean, F)
    assert float(mean) == pytest.approx(np.linalg.solve(inside, np.ones(1000))[0])


@pytest.mark.slow
@pytest.mark.parametrize(("start", "heads", "tails"), [("", "H", "T"), ((), ("H",), ("T",))])
def test_states_that_grow_for_ever_are_refused_before_they_fill_memory(start, heads, tails):
    tosses = Chain(start, lambda seen: None if "H" in seen[-1:] else Die([seen + heads, seen + tails]))
    with pytest.raises(TooBig, match="too long to keep"):
        tosses.mean_steps()
    assert tosses.after(2).p(tails + heads) == F(1, 4)


def test_a_chain_that_provably_runs_away_is_refused_early_but_a_long_one_is_not():
    def track(end):
        return Chain(0, lambda n: None if n == end else Die([0, 1]).map(lambda step: n + step))

    with pytest.raises(TooBig, match="go on and on"):
        track(-1).mean_steps()
    assert track(2500).mean_steps() == pytest.approx(5000)
