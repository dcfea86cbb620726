"""A slip is refused by rule, and an earlier stage of `then` can be asked about."""

import itertools
import pickle
import random
import runpy
from collections import Counter
from fractions import Fraction as F

import pytest

from muppetnb import Bag, Die, Spinner, any_of, deck, green_die, together
from muppetnb.chance import snapshots

SIX, COIN = Die(range(1, 7)), Die(["H", "T"])
SOCKS = Bag({"red": 3, "blue": 5})
BUS = {"rain": Spinner({"late": 0.4, "on time": 0.6}), "dry": Spinner({"late": 0.1, "on time": 0.9})}
WEATHER = Spinner({"rain": 0.3, "dry": 0.7})
TRIP = WEATHER.then(BUS.get)
TWO_BAGS = together(Bag({"red": 1, "blue": 2}), Bag({"red": 1, "green": 1}))
WARM = {"red", "orange"}


def count_runs(tosses):
    last, runs = "", 0
    for toss in tosses:
        last, runs = toss, runs + (toss != last)
    return runs


def forgets_to_return(socks):
    socks[0] == socks[1]  # noqa: B015


@pytest.mark.parametrize(
    ("experiment", "event", "cause"),
    [
        (Bag({"choir only": 9, "both": 5, "neither": 16}), {"choir ony", "both"}, "'choir ony' is not"),
        (Bag({"toffee": 4, "mint": 6}).take(2), {("toffee", "mint"), ("mnit", "toffee")}, "'mnit' can't"),
        (Die(list("banana")), set("aeiou"), "any_of"),
        (deck(), lambda c: c.rank == "king" or c.suit == "hearts", "with 'king'"),
        (deck(), lambda c: c.rank == 13 or c.colour == "rde", "such as 'black' or 'red'"),
        (SOCKS.take(2), lambda s: s[0] == "red" or s[1] == "Red", "Did you mean 'red'"),
        (SOCKS.take(2), lambda s: s[0] != "purple", "with 'purple'"),
        (SOCKS.take(2), lambda s: s[0] in {"red", "bleu"}, "with 'bleu'"),
        (SOCKS, lambda sock: sock in WARM, "with 'orange'"),
        (SOCKS.take(2), lambda s: s.count("rod") == 1, "with 'rod'"),
        (SOCKS.take(2), lambda s: s == ["red", "red"], r"Did you mean \('red', 'red'\)"),
        (SOCKS.hand(2), lambda s: s == ("red", "blue"), "Order is ignored"),
        (SOCKS.take(2), forgets_to_return, "gives None"),
        (SOCKS.take(2), lambda s: s[0].upper() == "red", "Did you mean 'RED'"),
        (SOCKS.take(2), lambda s: s[0].strip().lower() == "rde", "with 'rde'"),
        (deck(), lambda c: c.suit.title() == "Heart", "with 'Heart'"),
        (SOCKS.take(2), lambda s: s[:1] == "red", "Did you mean"),
        (SOCKS.take(2), lambda s: s[::-1] == ["red", "blue"], "can never be"),
        (SIX.repeat(2), lambda dice: sum(dice) == "7", "Did you mean 7"),
        (SIX, lambda n: n % 2 == "even", "with 'even'"),
        (SOCKS.take(2), lambda s: s[0] == "red" or "blue", "x == 'blue'"),
        (SIX, lambda n: n == 1 or 2 or 3, "x == 2"),  # noqa: SIM222
        (SOCKS.take(2), lambda s: [each == "red" for each in s], r"all\(...\) or any"),
        (SOCKS.take(2), lambda s: (each == "red" for each in s), r"all\(...\) or any"),
        (SOCKS, lambda sock: sock.isupper, "Call it"),
        (SIX, lambda n: "yes" if n > 4 else "no", "gives the word"),
        (deck(), lambda c: c.suit, "gives the word"),
        (SOCKS.take(2), lambda s: s[0] or s[1] == "red", "gives the word"),
        (SIX.repeat(3), lambda dice: sum(dice), "all count as True"),
        (SIX.repeat(2), lambda dice: dice[0] or dice[1] == 6, "all count as True"),
        (SIX, lambda n: n == range(1, 3), "can never be"),
        (SIX.repeat(2), lambda dice: sorted(dice) == (1, 2), "square brackets"),
        (SIX.repeat(3), lambda dice: dice == sorted(dice), "can never be"),
        (SIX.repeat(2), lambda dice: set(dice) != 1, r"len\(...\)"),
        (SOCKS.take(2), lambda s: set(s) == {"red", "bleu"}, "with 'bleu'"),
        (SOCKS.take(2), lambda s: sorted(s) == ["red", "blue"], "alphabetical"),
        (TWO_BAGS, lambda s: s[0] == "gren", "with 'gren'"),
        (SIX.repeat(2), lambda x: x == 7, r"map\(sum\)"),
        (SIX.until(6), lambda k: k == "3", "Did you mean 3"),
        (TRIP.paths(), lambda path: path[0] == "rain" and path[1] == "rain", "such as 'late'"),
        (TRIP.paths(), ("late", "rain"), "'late' can't stand"),
        (TRIP, {"rian", "late"}, "'rian' is not"),
    ],
)
def test_a_slip_is_refused_wherever_it_is_used(experiment, event, cause):
    asks = [experiment.p, experiment.given, experiment.tree, experiment.simulate(20, seed=1).p]
    for ask in [*asks, lambda event: experiment.venn(event, event)]:
        with pytest.raises(ValueError, match=cause):
            ask(event)


def test_so_is_one_in_a_later_stage_or_in_hands_too_many_to_list():
    for ask in (
        lambda: WEATHER.then(lambda sky: BUS["rain" if sky == "Rain" else "dry"]).p("late"),
        lambda: deck().take(2).p(lambda s: s[0].rank == s[1].rank == 14 and s[0].suit == "heart"),
        lambda: SOCKS.map(lambda sock: sock == "Red"),
        lambda: deck().hand(5).p(lambda hand: any(card.suit == "heart" for card in hand)),
    ):
        with pytest.raises(ValueError, match="can never be"):
            ask()


@pytest.mark.parametrize(
    ("experiment", "event", "chance"),
    [
        (Die(list("banana")), any_of(set("aeiou")), F(1, 2)),
        (Die(list("banana")), lambda letter: letter in "aeiou", F(1, 2)),
        (SOCKS, lambda sock: sock in any_of(WARM), F(3, 8)),
        (SIX, lambda face: face == 7, 0),
        (SIX, {6, 7}, F(1, 6)),
        (together(SIX, COIN), lambda both: "H" in both and 6 in both, F(1, 12)),
        (together(SIX, COIN), lambda both: both[0] == both[1], 0),
        (green_die().again_on("turn"), lambda face: face == "turn", 0),
        (Bag({"red": 1, "blue": 5}).hand(2), lambda hand: hand[0] == "red", 0),
        (Bag({"red": 0, "blue": 5}).take(2), lambda pair: "red" in pair, 0),
        (deck(), lambda c: c.rank == 13 or c.colour == "red", F(7, 13)),
        (SOCKS.take(2), lambda s: s[0].upper() == "RED" and s[1:] == ("blue",), F(15, 56)),
        (SOCKS, lambda sock: sock.strip("r") == "ed", F(3, 8)),
        (SOCKS, lambda sock: sock[0] == "z", 0),
        (together(SIX, COIN), lambda both: both[0] * both[1] == "HH" or both[0] + 1 == 99, F(1, 12)),
        (SIX, lambda n: (n - 1 or 1) % 2, F(2, 3)),
        (SOCKS.take(2), lambda s: [each for each in s if each == "red"], F(9, 14)),
        (COIN.repeat(3), lambda tosses: count_runs(tosses) == 3, F(1, 4)),
        (COIN.repeat(10), lambda tosses: tosses.count("H"), F(1023, 1024)),
        (SIX.repeat(2), lambda dice: sorted(dice, reverse=True) == list(dice), F(7, 12)),
        (SOCKS.take(2), lambda s: sorted(s, key=len) == ["red", "blue"], F(15, 28)),
        (SOCKS.take(2), lambda s: sorted(s) == [s[0], s[1]], F(41, 56)),
        (together(SIX, COIN), lambda both: set(both) == {6, "H"}, F(1, 12)),
        (TWO_BAGS, lambda s: s[0] == "green" or s[1] == "green", F(1, 2)),
        (TWO_BAGS, {("red", "red"), ("blue", "blue"), ("green", "green")}, F(1, 6)),
        (COIN.repeat(2), lambda tosses: "".join(tosses) == "HH", F(1, 4)),
    ],
)
def test_what_is_meant_is_answered(experiment, event, chance):
    assert experiment.p(event) == chance


def test_an_earlier_stage_can_be_asked_about():
    assert TRIP.p("rain") == F(3, 10)
    assert TRIP.p(("rain", "late")) == TRIP.paths().p(("rain", "late")) == F(12, 100)
    assert TRIP.p({"rain", "late"}) == F(37, 100)
    assert TRIP.p("rain", given="late") == F(12, 19)
    assert TRIP.p(lambda bus: bus == "late", given="rain") == F(2, 5)
    assert TRIP.again_on("rain").exact() == BUS["dry"].exact()
    assert TRIP.until(("rain", "late")).mean() == F(25, 3)
    assert TRIP.count("rain", 10).mean() == 3
    assert pickle.loads(pickle.dumps(TRIP.given("rain"))).p("dry") == 0
    assert TRIP.given("rain").simulate(4000, seed=1).p("late") == pytest.approx(0.4, abs=0.03)
    wait = WEATHER.then(lambda sky: SIX.until(6 if sky == "dry" else {5, 6}))
    assert wait.p("rain", given=1) == pytest.approx(6 / 13, abs=1e-12)


def test_pictures_answer_about_an_earlier_stage():
    assert TRIP.tree({"rain", "late"}, show="decimals").description.count("highlighted") == 3
    assert "0.37" in TRIP.tree({"rain", "late"}, show="decimals").description
    assert "P(rain | late)" in TRIP.given("late").tree("rain").description
    assert "P(rain and late)" in TRIP.table(("rain", "late")).description
    assert "A and B: 0.12" in TRIP.venn("rain", "late", show="decimals").description


def test_a_path_is_refused_if_it_is_unclear():
    with pytest.raises(ValueError, match="More than one stage"):
        COIN.then(lambda _: COIN).then(lambda _: SIX).p("H")
    with pytest.raises(ValueError, match="all 3 stages"):
        TRIP.then(lambda _: SIX).p(("rain", "late"))
    with pytest.raises(ValueError, match="'late' is not an outcome"):
        TRIP.p(("late", "rain"))
    with pytest.raises(ValueError, match=r"write \{2, 3\}"):
        SIX.then(lambda _: SIX).p((2, 3))


@pytest.mark.parametrize("typed", ["0.9995", "0.999", "0.99999999", "0.9999871", "0.0005", "2999/3000"])
def test_a_chance_and_one_minus_it_are_exact(typed):
    p = float(F(typed))
    assert Spinner({"works": p, "fails": 1 - p}).p("works") == F(typed)
    assert Spinner({"works": p, "a": (1 - p) / 2, "b": (1 - p) / 2}).p("a") == (1 - F(typed)) / 2


@pytest.mark.parametrize("installed", [False, True])
def test_decimals_mean_the_same_wherever_the_file_lies(tmp_path, monkeypatch, installed):
    file = tmp_path / "site-packages" / "prices.py"
    file.parent.mkdir()
    file.write_text("RATE = 0.1\ndef cost(n): return n * RATE\ndef fair(n): return cost(n) == 0.3\n")
    if installed:
        monkeypatch.setattr(snapshots, "_INSTALLED", (str(file.parent),))
    assert SIX.p(runpy.run_path(str(file))["fair"]) == F(1, 6)


@pytest.mark.parametrize("seed", range(12))
def test_matches_in_a_hand_agree_with_going_through_every_hand(seed):
    rng = random.Random(seed)
    items = rng.choices("abcde", k=9)
    size = rng.randint(0, 6)
    hands = [tuple(sorted(Counter(hand).values())[::-1]) for hand in itertools.combinations(items, size)]
    matches = Bag(items).matches(size, put_back=False)
    assert matches.exact() == {groups: F(n, len(hands)) for groups, n in Counter(hands).items()}
    assert matches.simulate(3000, seed=1).p(hands[0]) == pytest.approx(matches.p(hands[0]), abs=0.04)
    assert matches.draw(rng) in hands
