import doctest
import pickle
from decimal import Decimal
from fractions import Fraction as F
from math import comb
from random import Random

import numpy as np
import pytest

from muppetnb.chance import Die, Spinner, TooBig, dice, experiment, sample, together
from muppetnb.chance.chains import chain

GREEN = Die(["turn", 2, 3, 4, 5, 6])
RED = Die(["turn", "turn", "turn", 1, 2, 3])
JUMP = GREEN.again_on("turn").map(lambda face: face in (2, 3))
SIX = Die(range(1, 7))


@pytest.mark.parametrize("module", [chain, dice, experiment, sample])
def test_docstring_examples(module):
    result = doctest.testmod(module)
    assert result.attempted
    assert not result.failed


def test_rolling_again_is_solved_in_closed_form():
    assert JUMP.exact() == {True: F(2, 5), False: F(3, 5)}
    assert (JUMP.mean(), JUMP.variance()) == (F(2, 5), F(6, 25))
    assert GREEN.until(lambda face: face != "turn").mean() == F(6, 5)


@pytest.mark.parametrize("event", [{2, 3}, [2, 3], frozenset({2, 3}), range(2, 4), lambda f: f in (2, 3)])
def test_an_event_can_be_written_in_many_ways(event):
    assert GREEN.p(event) == F(1, 3)


def test_a_tuple_is_one_outcome():
    both = together(GREEN, RED)
    assert both.p((2, 3)) == F(1, 36)
    assert both.p({(2, 3), (3, 2)}) == F(1, 18)
    with pytest.raises(ValueError, match=r"write \{2, 3\}"):
        GREEN.p((2, 3))
    with pytest.raises(ValueError, match=r"write \(2, 3\)"):
        both.p([2, 3])


def test_sets_and_none_can_be_outcomes():
    assert SIX.repeat(2).map(frozenset).p(frozenset({1, 2})) == F(1, 18)
    assert Die([None, "word", 1, (1, "a")]).p(None) == F(1, 4)


def test_true_is_never_taken_for_one():
    with pytest.raises(ValueError, match="can't tell True from 1"):
        Die([True, 1])
    mixed = RED.map(lambda face: (face == "turn" or face, "x"))
    for ask in (mixed.exact, mixed.simulate):
        with pytest.raises(ValueError, match="can't tell True from 1"):
            ask()
    with pytest.raises(ValueError, match="gives 1, not True"):
        SIX.p(True)
    with pytest.raises(ValueError, match="gives False, not 0"):
        JUMP.count(0, 3)
    with pytest.raises(ValueError, match="gives 1, not True"):
        JUMP.until(True).p(True)
    assert Die([False, 1, 2]).p(False) == F(1, 3)
    assert SIX.map(lambda face: np.int64(face) > 4).p(True) == F(1, 3)


@pytest.mark.parametrize(
    ("weight", "meant"),
    [
        (0.1, F(1, 10)),
        (1 / 3, F(1, 3)),
        (1 - 0.9, F(1, 10)),
        (0.333, F(333, 1000)),
        (1e-9, F(1, 10**9)),
        (np.float32(0.1), F(1, 10)),
        (Decimal("0.25"), F(1, 4)),
    ],
)
def test_weights_mean_what_was_typed(weight, meant):
    assert Spinner({"a": weight, "b": 1 - meant}).p("a") == meant


def test_decimal_outcomes_have_an_exact_mean():
    assert Die([0.1, 0.2]).mean() == F(3, 20)


def test_a_weight_of_nothing_is_no_outcome():
    assert Spinner({"a": 0, "b": 2}).exact() == {"b": 1}


def test_then_takes_experiments_or_outcomes():
    explode = SIX.then(lambda face: Die([7, 8]) if face == 6 else face)
    assert (explode.p(5), explode.p(6), explode.p(8)) == (F(1, 6), 0, F(1, 12))


def test_hundreds_of_stages():
    parity = Die([0])
    for _ in range(600):
        parity = parity.then(lambda so_far: Die([so_far, 1 - so_far]))
    assert parity.p(0) == F(1, 2)


def test_bayes():
    heap = {"green": F(1, 6), "both": F(1, 2)}
    story = Die(heap.keys()).then(lambda d: Spinner({(d, "heap"): heap[d], (d, "safe"): 1 - heap[d]}))
    assert story.given(lambda pair: pair[1] == "heap").p(("both", "heap")) == F(3, 4)


def test_count_is_binomial():
    many = JUMP.count(True, 1000)
    assert many.p(400) == comb(1000, 400) * F(2, 5) ** 400 * F(3, 5) ** 600
    assert sum(many.exact().values()) == 1
    assert (many.mean(), many.variance()) == (400, 240)
    assert JUMP.count(True, 10**9).mean() == 4 * 10**8
    assert JUMP.count(True, 0).exact() == SIX.count(7, 5).exact() == {0: 1}
    assert SIX.count(range(10), 5).exact() == {5: 1}


def test_until_is_geometric():
    wait = JUMP.until(True)
    assert [wait.p(k) for k in (0, 1, 2, 2.5)] == [0, F(2, 5), F(6, 25), 0]
    assert wait.at_most(2) == wait.p({1, 2}) == wait.p(range(-5, 3)) == wait.at_most(2.5) == F(16, 25)
    assert wait.at_least(3) == wait.at_least(2.5) == F(9, 25)
    assert (wait.at_most(0), wait.at_least(0), wait.at_least(1)) == (0, 1, 1)
    assert (wait.mean(), wait.variance()) == (F(5, 2), F(15, 4))
    assert wait.count(1, 2).p(2) == F(4, 25)
    assert SIX.until(range(7)).exact() == {1: 1}
    for ask in (wait.exact, wait.map(str).exact):
        with pytest.raises(TooBig, match="at_most"):
            ask()


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda: Die([]), "at least one face"),
        (lambda: Die(6), "List the faces"),
        (lambda: Die("HT"), "List the faces"),
        (lambda: Die({"a": 1}), "use Spinner"),
        (lambda: Die([[1], [2]]), "Use tuple"),
        (lambda: Die([float("nan")]), "Use a word"),
        (lambda: Die([SIX]), r"use \.then"),
        (lambda: Spinner(["a"]), "use Die"),
        (lambda: Spinner({}), "above 0"),
        (lambda: Spinner({"a": 0}), "above 0"),
        (lambda: Spinner({"a": -1, "b": 2}), "'a', -1, is negative"),
        (lambda: Spinner({"a": "1"}), "not a number"),
        (lambda: Spinner({"a": float("inf")}), "not a number"),
        (lambda: GREEN.given(1), "never happens"),
        (lambda: GREEN.until(1), "for ever"),
        (lambda: GREEN.again_on(set(GREEN.faces)), "at least one to keep"),
        (lambda: GREEN.mean(), r"again_on\('turn'\)"),
        (lambda: SIX.repeat(2).variance(), r"map\(sum\)"),
        (lambda: SIX.repeat(2).map(sorted).exact(), "Use tuple"),
        (lambda: SIX.map(lambda face: SIX).exact(), r"Use \.then"),
        (lambda: SIX.then(SIX), "needs a function"),
        (lambda: SIX.repeat(-1), "whole number"),
        (lambda: SIX.repeat(2.5), "whole number"),
        (lambda: SIX.count(10, True), "whole number"),
        (lambda: SIX.p({"a": 1}), "is no event"),
        (lambda: SIX.simulate(0), "whole number from 1"),
        (lambda: SIX.simulate(10, seed="x"), "seed"),
        (lambda: together([SIX, SIX]), "one by one"),
    ],
)
def test_mistakes_suggest_the_fix(mistake, advice):
    with pytest.raises(ValueError, match=advice):
        mistake()


def test_a_function_that_trips_over_a_word_is_told_which():
    with pytest.raises(TypeError) as caught:
        GREEN.p(lambda face: face > 3)
    assert "outcome 'turn'" in caught.value.__notes__[0]


@pytest.mark.parametrize(
    "question",
    [
        lambda: SIX.repeat(50).exact(),
        lambda: SIX.repeat(50).map(lambda rolls: sum(rolls)).mean(),
        lambda: SIX.then(lambda face: SIX.repeat(50)).exact(),
        lambda: SIX.count(6, 10**6).p(5),
        lambda: together(SIX.count(6, 3000), Die(range(100))).exact(),
    ],
)
def test_too_big_questions_advise_simulating(question):
    with pytest.raises(TooBig, match="simulate"):
        question()


@pytest.mark.parametrize(
    "request_", [lambda: Die(range(10**12)), lambda: SIX.repeat(10**9), lambda: SIX.simulate(10**12)]
)
def test_limits_are_named(request_):
    with pytest.raises(TooBig, match="at most"):
        request_()


def test_callers_cannot_corrupt_an_experiment():
    faces = [1, 2]
    die = Die(faces)
    faces.append(3)
    die.exact().clear()
    die.listing().clear()
    assert die.exact() == die.listing() == {1: F(1, 2), 2: F(1, 2)}


def test_seeded_games_can_rely_on_how_a_die_is_drawn():
    ours, theirs = Random(1), Random(1)
    for _ in range(20):
        expected = tuple(die.faces[int(theirs.random() * 6)] for die in (RED, GREEN, RED))
        assert (RED.draw(ours), *together(GREEN, RED).draw(ours)) == expected


def test_dice_and_answers_can_be_pickled():
    both = together(GREEN, RED)
    assert pickle.loads(pickle.dumps(both.exact())) == pickle.loads(pickle.dumps(both)).exact()


def test_everything_shows_as_fraction_and_percent():
    assert repr(JUMP) == "<Experiment: False: 3/5 = 60%; True: 2/5 = 40%>"
    assert repr(JUMP.p(True)) == "Fraction(2, 5)"
    assert GREEN.p("turn")._repr_html_() == "1/6 ≈ 16.7%"
    assert JUMP.until(True).mean()._repr_html_() == "5/2 = 2.5"
    assert "<td>2/5</td><td>40%</td>" in JUMP.exact()._repr_html_()
    assert "all others" in JUMP.until(True)._repr_html_()
    assert "simulate" in repr(SIX.repeat(50))


def test_huge_fractions_show_briefly():
    many = JUMP.count(True, 8000)
    assert len(repr(many)) < 400
    assert repr(many.p(3200)) == "<Fraction ≈ 0.009104>"
    assert many.p(0)._repr_html_().startswith("≈ 1.62e-1773%")
    assert many.p(range(1, 8001))._repr_html_().startswith("over 99.9%")


def test_any_mixture_of_outcomes_shows_in_order_and_as_text():
    die = Die(["back 10", "back 9", None, (1, "a"), (1, 2), 2.5, "<b>"])
    names = [entry.split(": ")[0] for entry in repr(die).removeprefix("<Die: ").split("; ")]
    assert names == ["2.5", "<b>", "back 9", "back 10", "(1, 2)", "(1, a)", "None"]
    assert "&lt;b&gt;" in die._repr_html_()


@pytest.mark.parametrize(
    "built",
    [
        GREEN.again_on("turn").map(str),
        SIX.then(abs).given(range(3)),
        SIX.given(bool).count({1, 2}, 3),
        SIX.until(6),
    ],
)
def test_experiments_and_samples_can_be_pickled_if_the_users_functions_can(built):
    ours = built.simulate(50, seed=1)
    copy = pickle.loads(pickle.dumps(ours))
    assert copy.counts == copy.experiment.simulate(50, seed=1).counts == ours.counts
    assert copy.experiment.listing() == built.listing()


def test_a_generator_is_not_taken_for_an_outcome_that_never_happens():
    with pytest.raises(ValueError, match="curly brackets"):
        SIX.p(face for face in range(7) if face > 3)


def test_answers_go_into_f_strings():
    chance, mean = JUMP.p(True), SIX.mean()
    assert f"{chance} {chance:.1%} {mean:.2f} {mean:>4}" == "2/5 40.0% 3.50  7/2"


def test_an_experiment_that_calls_itself_is_worked_out_and_can_be_simulated():
    def roll():
        return GREEN.then(lambda face: roll() if face == "turn" else face)

    assert roll().exact() == GREEN.again_on("turn").exact()
    assert roll().simulate(10_000, seed=1).p(2) == pytest.approx(1 / 5, abs=0.02)
    assert "folded away" in roll().tree(2).description
