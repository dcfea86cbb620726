import random
import tracemalloc
from collections import Counter
from math import comb

import numpy as np
import pytest

from muppetnb.chance import Die, Sample, Spinner, TooBig, progress, together, wilson
from muppetnb.chance.proportion import band
from muppetnb.chance.stages.process import Process
from muppetnb.chance.stages.rolling import Roller

GREEN = Die(["turn", 2, 3, 4, 5, 6])
JUMP = GREEN.again_on("turn").map(lambda face: face in (2, 3))
SIX = Die(range(1, 7))


def test_a_seed_fixes_the_sample_and_global_randomness_is_left_alone():
    before = random.getstate(), np.random.get_state()[1].tobytes()
    assert JUMP.simulate(1000, seed=1).running(True) == JUMP.simulate(1000, seed=1).running(True)
    assert JUMP.simulate(1000, seed=1).running(True) != JUMP.simulate(1000, seed=2).running(True)
    assert JUMP.simulate(1000).running(True) != JUMP.simulate(1000).running(True)
    assert before == (random.getstate(), np.random.get_state()[1].tobytes())


def test_simulation_never_reads_the_exact_answer(monkeypatch):
    experiment = together(JUMP.count(True, 3), JUMP.until(True), SIX.then(lambda face: JUMP))
    monkeypatch.setattr(Process, "distribution", property(lambda self: pytest.fail("read the exact answer")))
    assert experiment.simulate(20_000, seed=1).p((0, 1, True)) == pytest.approx(0.6**3 * 0.4**2, abs=0.005)


def test_re_rolls_are_really_rolled():
    roller = Roller(np.random.default_rng(1))
    JUMP._process.run(roller, 100_000)
    assert roller.rolls == pytest.approx(120_000, rel=0.01)


def test_later_stages_never_see_a_rejected_outcome():
    assert set(GREEN.again_on("turn").map(lambda face: face + 1).simulate(500).counts) == {3, 4, 5, 6, 7}


def test_then_keeps_trials_in_a_random_order():
    steps = Die([0, 1]).then(lambda first: Die([first])).repeat(2).simulate(4000, seed=1)
    assert steps.p((0, 1)) == pytest.approx(0.25, abs=0.03)


def test_too_big_to_list_can_be_simulated():
    assert SIX.repeat(50).simulate(100, seed=1).trials == 100
    totals = SIX.repeat(50).map(lambda rolls: sum(rolls))
    assert totals.simulate(5000, seed=1).mean() == pytest.approx(175, abs=1)
    assert min(totals.given(lambda total: total > 200).simulate(50, seed=1).counts) > 200
    assert SIX.until(6).given(lambda k: k > 3).simulate(20_000, seed=1).mean() == pytest.approx(9, abs=0.2)


@pytest.mark.slow
def test_rare_events_are_waited_for_but_hopeless_ones_are_not():
    assert Spinner({"win": 1, "lose": 10**5}).given("win").simulate(20).counts == {"win": 20}
    hopeless = [
        Spinner({"win": 1, "lose": 10**12}).until("win"),
        SIX.repeat(9).map(lambda rolls: max(rolls)).given(-1),
    ]
    for experiment in hopeless:
        with pytest.raises(TooBig, match="too rare"):
            experiment.simulate(1)
        with pytest.raises(TooBig, match="too rare"):
            experiment.draw(random.Random(1))


@pytest.mark.parametrize("experiment", [Spinner({1: 1, 0: 10**5}).until(1), SIX.count(6, 10**6)])
def test_a_run_that_would_take_hours_is_refused(experiment):
    with pytest.raises(TooBig, match="fewer trials"):
        experiment.simulate(10**6)


def test_a_sample_that_would_fill_memory_is_refused(monkeypatch):
    monkeypatch.setattr("muppetnb.chance.limits.MAX_HELD", 10_000)
    with pytest.raises(TooBig, match=r"map\(sum\)"):
        SIX.repeat(50).simulate(1000)


def test_memory_does_not_grow_with_the_trials():
    def peak(trials):
        tracemalloc.start()
        JUMP.simulate(trials)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(10_000_000) < 1.5 * peak(500_000)


def test_only_long_runs_show_a_progress_bar(monkeypatch, capsys):
    JUMP.simulate(100)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    assert JUMP.simulate(200_000).trials == 200_000
    assert "/200k" in capsys.readouterr().err


def test_a_sample_from_real_dice():
    ours = Sample(["pool", "back 4", "pool", "back 5"])
    assert ours.running("pool") == [(1, 1), (2, 1), (3, 2), (4, 2)]
    pooled = ours + Sample({"pool": 1, "back 4": 5, "back 6": 0})
    assert isinstance(pooled.counts, Counter)
    assert dict(pooled.counts) == {"pool": 3, "back 4": 6, "back 5": 1}
    assert pooled.running("pool")[-2:] == [(4, 2), (10, 3)]
    assert (pooled.p("pool"), pooled.interval("pool")) == (0.3, wilson(3, 10))
    pooled.counts.clear()
    assert repr(pooled) == "<Sample of 10 trials: back 4: 6 (60%); back 5: 1 (10%); pool: 3 (30%)>"


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda: Sample().p(1), "no trials yet"),
        (lambda: Sample({"a": -1}), "count of a"),
        (lambda: Sample([True]) + Sample([1]), "True from 1"),
        (lambda: SIX.simulate(10).p((1, 2)), r"write \{1, 2\}"),
    ],
)
def test_mistakes_with_samples(mistake, advice):
    with pytest.raises(ValueError, match=advice):
        mistake()


def test_a_growing_sample_stays_small():
    sample = Sample()
    for seed in range(300):
        sample += JUMP.simulate(100, seed)
    assert sample.running(True)[-1] == (30_000, sample.counts[True])
    assert len(sample.running(True)) < 250
    assert sample.experiment is JUMP


def test_classes_vary():
    classes = JUMP.classes(400, trials=30, seed=1)
    assert classes.pooled.trials == 12_000
    assert np.std([sample.p(True) for sample in classes]) == pytest.approx((0.24 / 30) ** 0.5, rel=0.12)


def binomial(trials, chance):
    return [(k, comb(trials, k) * chance**k * (1 - chance) ** (trials - k)) for k in range(trials + 1)]


def test_wilson_by_its_definition():
    for edge in wilson(37, 100):
        assert abs(0.37 - edge) == pytest.approx(1.959964 * (edge * (1 - edge) / 100) ** 0.5)
    assert (wilson(0, 10)[0], wilson(10, 10)[1]) == (0, 1)


@pytest.mark.parametrize("trials", [10, 30, 100, 500])
def test_the_interval_covers_95_percent(trials):
    def coverage(p):
        intervals = ((wilson(k, trials), weight) for k, weight in binomial(trials, p))
        return sum(weight for (low, high), weight in intervals if low <= p <= high)

    coverages = [coverage(p / 100) for p in range(5, 96, 3)]
    assert np.mean(coverages) == pytest.approx(0.95, abs=0.01)
    assert min(coverages) > 0.91


@pytest.mark.parametrize("trials", [1, 5, 30, 1000])
@pytest.mark.parametrize("chance", [0, 0.001, 1 / 6, 0.4, 0.99, 1])
def test_the_band_covers_95_percent_and_is_no_wider_than_it_must_be(chance, trials):
    low, high = band(chance, trials)
    law = [(k / trials, weight) for k, weight in binomial(trials, chance)]
    assert sum(weight for share, weight in law if low <= share <= high) >= 0.95
    assert sum(weight for share, weight in law if share <= low) >= 0.025
    assert sum(weight for share, weight in law if share >= high) >= 0.025


def test_simulated_frequencies_fall_in_the_band_and_their_intervals_hold_the_chance():
    classes = JUMP.classes(600, trials=200, seed=1)
    low, high = band(0.4, 200)
    assert np.mean([low <= sample.p(True) <= high for sample in classes]) == pytest.approx(0.96, abs=0.025)
    intervals = [sample.interval(True) for sample in classes]
    assert np.mean([low <= 0.4 <= high for low, high in intervals]) == pytest.approx(0.95, abs=0.025)
