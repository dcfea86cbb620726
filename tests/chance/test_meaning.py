"""An experiment means what was typed, when it was typed, or it is refused."""

import copy
import functools
import itertools
import os
import pickle
import random
import secrets
from collections import namedtuple
from decimal import Decimal
from fractions import Fraction as F
from types import SimpleNamespace

import numpy as np
import pytest

from muppetnb import green_die, well_jump
from muppetnb.chance import Bag, Chain, Die, Sample, Spinner, TooBig, deck, together
from muppetnb.chance.formatting import chance_text, decimal_text, interval_text, percent

SIX, COIN, JUMP = Die(range(1, 7)), Die(["H", "T"]), well_jump()
TENTHS = Die([0.1, 0.2])
Pair = namedtuple("Pair", "first both")


@pytest.mark.parametrize(
    ("experiment", "event", "chance"),
    [
        (Die([0.1, 0.2, 0.5]).repeat(3).map(sum), 0.8, F(2, 9)),
        (TENTHS.repeat(2).map(sum), 0.3, F(1, 2)),
        (SIX.count(6, 10).map(lambda k: F(k, 10)), 0.3, SIX.count(6, 10).p(3)),
        (SIX.map(lambda k: F(k, 10)), lambda x: x <= 0.3, F(1, 2)),
        (SIX.map(lambda k: (F(k, 10), "a")), {(0.3, "a")}, F(1, 6)),
        (TENTHS.repeat(2), lambda pair: sum(pair) == 0.3, F(1, 2)),
        (TENTHS.repeat(2), lambda pair: pair[0] + pair[1] <= 0.3, F(3, 4)),
        (TENTHS.repeat(2).map(lambda xs: Pair(xs[0], xs[0] + xs[1])), (0.1, 0.3), F(1, 4)),
        (SIX, lambda face: face * 0.1 == 0.3, F(1, 6)),
        (SIX.map(lambda face: face * 1.1), 3.3, F(1, 6)),
        (SIX.map(lambda face: face * 1e-7), 3e-7, F(1, 6)),
        (SIX.map(lambda face: np.float64(face) * 0.1), Decimal("0.3"), F(1, 6)),
        (Die([1000.1, 1000.3]).map(lambda x: x - 1000), F(1, 10), F(1, 2)),
        (Die([0.3, 0.1 + 0.2, F(3, 10), 1]), 0.1 * 3, F(3, 4)),
        (TENTHS.then(lambda x: Spinner({x + 0.2: 1, 0: 1})), 0.3, F(1, 4)),
        (Bag([0.1, 0.2, 0.3]).hand(2), lambda hand: sum(hand) == 0.3, F(1, 3)),
        (Die([0.6, 0.7]).map(lambda x: x // 0.1), 6, F(1, 2)),
    ],
)
def test_decimals_mean_what_was_typed(experiment, event, chance):
    assert experiment.p(event) == chance
    assert experiment.simulate(2000, seed=1).p(event) == pytest.approx(chance, abs=0.04)


def test_decimals_in_chains_samples_and_listings():
    assert Chain(0, lambda x: None if x >= 1 else Die([x + 0.1, x])).mean_steps() == 20
    assert Sample([0.1 + 0.2, 0.3]).counts == Sample({0.1 + 0.2: 1, 0.3: 1}).counts == {0.3: 2}
    assert Die([F(3, 10), 0.3]).exact() == {F(3, 10): 1}
    assert pickle.loads(pickle.dumps(TENTHS)).map(lambda x: x * 3).exact() == {0.3: F(1, 2), 0.6: F(1, 2)}
    assert SIX.map(lambda face: face**0.5).p(2**0.5) == F(1, 6)


def test_functions_made_in_a_loop_each_keep_their_value():
    made = [SIX.map(lambda f: f > k) for k in (1, 2, 3)]  # noqa: B023
    assert [experiment.p(True) for experiment in made] == [F(5, 6), F(2, 3), F(1, 2)]


def test_later_changes_to_a_variable_change_nothing():
    k = 2
    counted, kept = SIX.count(lambda f: f > k, 10), SIX.given(lambda f: f > k)
    k = 6
    assert counted.mean() == F(20, 3)
    assert counted.simulate(2000, seed=1).mean() == pytest.approx(20 / 3, abs=0.2)
    assert set(kept.exact()) == set(kept.simulate(200, seed=1).counts) == {3, 4, 5, 6}


NOTEBOOK = """
k, wins, table, rules = 2, [3, 4, 5, 6], {"least": [2]}, SimpleNamespace(k=2)
array, chosen = np.array([2]), {3, 4, 5, 6}
prizes = {face: face > 2 for face in range(1, 7)}
def helper(face): return face > k
@functools.cache
def cached(face): return face > k
class Player:
    least = 2
    def __init__(self): self.needs = 2
    def wins(self, face): return face > self.needs and face > k
ann = Player()
"""
LATER = """
k = rules.k = array[0] = table["least"][0] = Player.least = ann.needs = 5
wins.clear(); chosen.clear(); prizes.clear()
def helper(face): return False
"""


@pytest.mark.parametrize(
    "line",
    [
        "SIX.map(lambda f: f > k)",
        "SIX.map(lambda f: f in wins)",
        "SIX.map(lambda f, wins=wins: f in wins)",
        "SIX.map(lambda f: f > table['least'][0])",
        "SIX.map(lambda f: bool(f > array[0]))",
        "SIX.map(lambda f: f > rules.k)",
        "SIX.map(lambda f: f > Player.least)",
        "SIX.map(lambda f: helper(f))",
        "SIX.map(lambda f: cached(f))",
        "SIX.map(prizes.get)",
        "SIX.map(ann.wins)",
        "SIX.map(functools.partial(lambda among, f: f in among, wins))",
        "Die([ann, None]).given(lambda p: p is ann).then(lambda p: SIX.map(ann.wins))",
        "SIX.then(lambda f: SIX.then(lambda g: SIX.map(lambda h: helper(h))))",
        "SIX.count(chosen, 1).map(bool)",
        "Chain(0, lambda s: None if s else SIX.map(lambda f: (f > k,))).ending().map(all)",
    ],
)
def test_an_experiment_keeps_the_meaning_it_had_in_a_notebook(line):
    cells = {**globals(), "__name__": "__main__", "SimpleNamespace": SimpleNamespace, "functools": functools}
    exec(NOTEBOOK, cells)
    experiment = eval(line, cells)
    exec(LATER, cells)
    assert experiment.p(True) == F(2, 3)
    assert experiment.simulate(2000, seed=1).p(True) == pytest.approx(2 / 3, abs=0.04)
    assert (cells["k"], cells["ann"].needs, cells["Player"].least, cells["rules"].k) == (5, 5, 5, 5)


def test_a_chain_and_a_slider_keep_their_meaning_too():
    import ipywidgets

    goal = ipywidgets.IntSlider(3)
    chain = Chain(0, lambda n: None if n >= goal.value else Die([n, n + 1]))
    goal.value = 9
    assert (chain.mean_steps(), goal.value) == (6, 9)


LEAST = 2


def above_least(face):
    return face > LEAST


def test_copies_keep_the_meaning(monkeypatch):
    experiment = SIX.map(above_least)
    monkeypatch.setitem(globals(), "LEAST", 5)
    assert pickle.loads(pickle.dumps(experiment)).p(True) == copy.deepcopy(experiment).p(True) == F(2, 3)


def own_dice():
    rng, generator, ticks = random.Random(1), np.random.default_rng(1), itertools.count()
    holder, seed, randint = SimpleNamespace(rng=rng), [1], random.randint

    def imports(x):
        from random import choice

        return choice([x] * 999 + [0])

    def home_made(x):
        seed[0] = seed[0] * 48271 % 2147483647
        return x + seed[0] % 2

    return [
        lambda x: x + random.randint(1, 6),
        lambda x: x + (random.random() < 1e-9),
        lambda x: x + (randint(1, 10**9) == 1),
        lambda x: x + (rng.random() < 1e-9),
        lambda x: x + (holder.rng.random() < 1e-9),
        lambda x: x + int(generator.random() < 1e-9),
        lambda x: x + int(np.random.random() < 1e-9),
        lambda x: x + (secrets.randbelow(10**9) == 0),
        lambda x: x + (os.urandom(4) == b"dice"),
        lambda x: x + next(ticks) % 2,
        lambda x: x + SIX.simulate(1).mean(),
        imports,
        home_made,
    ]


@pytest.mark.parametrize("function", own_dice())
@pytest.mark.parametrize(
    "ask",
    [
        lambda f: SIX.map(f).exact(),
        lambda f: SIX.map(f).simulate(100),
        lambda f: SIX.then(f).mean(),
        lambda f: Chain(1, f).after(3).exact(),
    ],
)
def test_a_function_that_rolls_its_own_dice_is_refused(function, ask):
    with pytest.raises(ValueError, match=r"dice of its own.*\.then\(lambda"):
        ask(function)


def test_so_is_such_an_event_or_such_a_face():
    for ask in (
        lambda: SIX.p(lambda face: random.random() < 0.5),
        lambda: SIX.then(lambda face: Die([face, SIX.simulate(1).mean()])).exact(),
    ):
        with pytest.raises(ValueError, match="dice of its own"):
            ask()


@pytest.mark.parametrize(
    ("experiment", "event", "advice"),
    [
        (JUMP, "Pool", "Did you mean 'pool'"),
        (JUMP, {"pool", "back4"}, "Did you mean 'back 4'"),
        (JUMP, 4, "such as 'back 4'"),
        (JUMP, "banana", "such as 'back 4'"),
        (JUMP, lambda end: end == "Pool", "Did you mean 'pool'"),
        (green_die(), "Turn", "Did you mean 'turn'"),
        (SIX, "6", "Did you mean 6"),
        (COIN, "heads", "such as 'H' or 'T'"),
        (COIN.repeat(2), "HH", r"Did you mean \('H', 'H'\)"),
        (COIN.repeat(2), ("H", "h"), r"Did you mean \('H', 'H'\)"),
        (together(COIN, SIX), (6, "H"), "6 can't stand in that place"),
        (SIX.repeat(2), 7, r"map\(sum\)"),
        (SIX.repeat(2), range(7, 13), r"map\(sum\)"),
        (SIX.repeat(3), (6, 6), "tuple of 3"),
        (SIX.repeat(20), 70, r"map\(sum\)"),
        (deck().hand(5), "flush", "tuple of 5"),
        (COIN.map(lambda side: side == "H"), "H", "such as False or True"),
        (SIX.until(6), "3", "Did you mean 3"),
        (SIX.until(6).map(lambda k: 2 * k), "4", "Did you mean 4"),
        (JUMP.count("pool", 3), "pool", "not an outcome"),
    ],
)
def test_a_mistyped_event_is_refused_everywhere(experiment, event, advice):
    sample = experiment.simulate(50, seed=1)
    asks = [experiment.p, experiment.given, experiment.again_on, experiment.until, experiment.explode]
    asks += [lambda event: experiment.count(event, 3), sample.p, sample.interval, sample.running]
    for ask in asks:
        with pytest.raises(ValueError, match=advice):
            ask(event)


def test_charts_and_typed_results_refuse_it_too():
    sample = JUMP.simulate(50, seed=1)
    typed = Sample(["pool", "back 4"])
    for ask in (JUMP.plot, JUMP.tree, sample.plot, sample.convergence, typed.p, lambda x: Sample([x], JUMP)):
        with pytest.raises(ValueError, match="Did you mean 'pool'"):
            ask("Pool")


RUIN = Chain("start", {"start": Die(["middle"]), "middle": Die(["won", "lost"])}.get)


@pytest.mark.parametrize(
    ("asked", "event"),
    [
        (SIX, 7),
        (SIX, 2.5),
        (SIX.repeat(2), (6, 7)),
        (green_die().again_on("turn"), "turn"),
        (green_die().again_on("turn").repeat(2), ("turn", 2)),
        (COIN.then(lambda side: green_die().again_on("turn")), "turn"),
        (JUMP.given("pool").map(str.upper), "BACK 4"),
        (JUMP.given("pool").simulate(10, seed=1), "back 4"),
        (Spinner({"a": 0, "b": 2}), "a"),
        (SIX.map(lambda face: "big" if face > 6 else "small"), "big"),
        (Bag({"red": 1, "blue": 5}).take(2), ("red", "red")),
        (SIX.until(6).map(lambda k: ("miss",) * k), ()),
        (RUIN.after(1), "won"),
        (RUIN.ending(), "middle"),
        (Sample(["H", "H"]), "T"),
        (Sample(["back 4"]), "back 5"),
    ],
)
def test_what_is_only_impossible_has_no_chance(asked, event):
    assert asked.p(event) == 0


def test_weights_below_one_are_chances():
    with pytest.raises(ValueError, match=r"add up to 0\.9,"):
        Spinner({"red": 0.2, "blue": 0.3, "green": 0.4})
    assert Spinner({"a": 1 / 3, "b": 2 / 3}).p("a") == Spinner({"a": 0.5, "b": 1}).p("a") == F(1, 3)


def test_a_samples_variance_divides_by_one_less_than_its_trials():
    assert Sample([1, 2, 3, 4], SIX).variance() == 5 / 3
    with pytest.raises(ValueError, match="at least two"):
        Sample([1]).variance()


def test_halves_are_rounded_up():
    assert [percent(x) for x in (F(5, 16), 5 / 16, F(23, 80), 23 / 80)] == ["31.3%"] * 2 + ["28.8%"] * 2
    assert chance_text(F(5, 16)) == "5/16 ≈ 31.3%"
    assert f"{COIN.count('H', 5).p(2):.1%}" == "31.3%"
    assert (decimal_text(F(2469, 2)), decimal_text(0.125, 2)) == ("1,235", "0.13")


def test_the_ends_of_an_interval_never_read_alike():
    assert interval_text(*Sample({"pool": 4 * 10**6, "no": 6 * 10**6}).interval("pool")) == "39.97% to 40.03%"
    assert interval_text(0.99996, 1.0) == "99.996% to 100%"
    assert interval_text(0.3094, 0.498) == "30.9% to 49.8%"


def reach(total):
    return total if total >= 30 else SIX.then(lambda face: reach(total + face))


def test_a_function_that_meets_a_case_twice_works_it_out_once():
    chain = Chain(0, lambda total: None if total >= 30 else SIX.map(lambda face: total + face))
    assert reach(0).exact() == chain.ending().exact()


@pytest.mark.slow
def test_long_lists_of_tries():
    wait = SIX.until(6)
    assert wait.p(set(range(1, 100_001))) == 1 - F(5, 6) ** 100_000
    assert wait.p(set(range(2, 100_001, 2))) == pytest.approx(5 / 11, abs=1e-12)


def history(rolls=()):
    return rolls if len(rolls) == 30 else SIX.then(lambda face: history((*rolls, face)))


def for_ever():
    return Die([1]).then(lambda face: for_ever().map(lambda total: total + face))


def long_chain():
    return functools.reduce(lambda so_far, _: so_far.then(lambda x: Die([x, 1 - x])), range(999), Die([0]))


@pytest.mark.parametrize(
    "ask",
    [
        lambda: JUMP.count("pool", 10**9).simulate(),
        lambda: JUMP.count("pool", 10**9).draw(random.Random(1)),
        lambda: COIN.then(lambda side: JUMP.count("pool", 10**9)).simulate(),
        lambda: history().exact(),
        lambda: long_chain().simulate(10),
        lambda: long_chain().draw(random.Random(1)),
        lambda: for_ever().simulate(10),
        lambda: for_ever().mean(),
        lambda: for_ever().p(3),
    ],
)
def test_what_would_hang_is_refused(ask):
    with pytest.raises(TooBig):
        ask()
