"""School problems about bags, cards and sums of dice. The answers were worked out apart from the lab."""

import random
import re
from collections import Counter
from fractions import Fraction as F
from math import perm
from random import Random

import numpy as np
import pytest

from muppetnb import Bag, Die, Refusal, Sample, Spinner, TooBig, deck, green_die, target_cards, together
from muppetnb.chance import progress
from muppetnb.chance.stages import streams
from muppetnb.chance.stages.process import Process
from muppetnb.engine.board_file import board_or_stock
from muppetnb.games.fraggle_rock.rules.board import RockBoard

d6 = Die(range(1, 7))
socks = Bag({"red": 3, "blue": 5})
ranks = deck().map(lambda card: card.rank)


def full_house(hand):
    return sorted(Counter(hand).values()) == [2, 3]


def test_two_socks_match():
    assert socks.take(2).p(lambda pair: pair[0] == pair[1]) == F(13, 28)
    assert socks.hand(2).exact() == {
        ("blue", "blue"): F(10, 28),
        ("blue", "red"): F(15, 28),
        ("red", "red"): F(3, 28),
    }


def test_cards():
    assert deck().take(2).p(lambda cards: cards[0].rank == cards[1].rank == 14) == F(1, 221)
    assert ranks.hand(2).p((14, 14)) == F(1, 221)
    assert ranks.hand(5).p(full_house) == F(6, 4165)


def test_three_of_six_lottery_numbers():
    balls = Bag(range(1, 50)).map(lambda number: number in (4, 8, 15, 16, 23, 42))
    assert balls.hand(6).map(sum).p(3) == F(8815, 499422)


def test_target_cards():
    assert target_cards().hand(2).p(lambda hand: 3 in hand) == F(1, 6)
    assert target_cards().take(4).p(
        lambda dealt: 3 in dealt[2:], given=lambda dealt: 3 not in dealt[:2]
    ) == F(1, 5)


def test_many_dice():
    assert d6.total(10).p(35) == d6.repeat(10).map(sum).p(35) == sum([d6] * 10).p(35) == F(7631, 104976)
    assert d6.pool(4, highest=3).map(sum).mean() == F(15869, 1296)
    assert d6.matches(5).p((3, 2)) == d6.pool(5).p(full_house) == F(25, 648)


def test_birthdays():
    shared = Die(range(365)).matches(23).p(lambda groups: groups[0] > 1)
    assert shared == 1 - F(perm(365, 23), 365**23)
    assert round(float(shared), 6) == 0.507297


def test_each_mention_is_a_run_of_its_own():
    assert (d6 + d6).variance() == F(35, 6)
    assert (2 * d6).variance() == F(35, 3)
    assert (d6 - d6).p(0) == F(1, 6)


def test_a_branch_shows_the_shrinking_bag():
    first = socks.take(2).stages().branches
    read = [[(b.chance * b.out_of, b.out_of) for b in (one, *one.node.branches)] for one in first]
    assert read == [[(3, 8), (2, 7), (5, 7)], [(5, 8), (3, 7), (4, 7)]]
    assert Bag({"a": 3, "b": 4}).hand(2).stages().branches[0].node.branches[0].out_of == 6


def straight_flush(hand):
    a, b, c, d, e = hand
    if not a.suit == b.suit == c.suit == d.suit == e.suit:
        return False
    return e.rank - a.rank == 4 or (d.rank, e.rank) == (5, 14)


@pytest.mark.slow
def test_a_straight_flush_among_all_hands_of_real_cards(monkeypatch, capsys):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    hands = deck().hand(5)
    assert "2,598,960 hands" in repr(hands)
    assert hands.p(straight_flush) == F(1, 64974)
    assert "/2.60M" in capsys.readouterr().err


@pytest.mark.parametrize(
    "make",
    [
        lambda: Bag(range(1, 11)).hand(4),
        lambda: Bag({1: 3, 2: 1, 3: 4, 4: 2}).take(4),
        lambda: Spinner({1: 3, 2: 1, 3: 4, 4: 2, 5: 1}).pool(6, highest=5),
        lambda: Die(range(20)).matches(14),
    ],
)
def test_outcomes_too_many_to_hold_give_the_same_answers(make, monkeypatch):
    def answers(tuples):
        def odd(outcome):
            return outcome[0] % 2 == 1

        def low(outcome):
            return outcome[0] < 3

        return [
            tuples.p(odd),
            tuples.p(example),
            tuples.p(odd, given=low),
            tuples.map(max).exact(),
            tuples.map(lambda outcome: outcome[::-1]).p(odd),
            tuples.again_on(low).given(odd).map(max).mean(),
            tuples.count(odd, 3).exact(),
            tuples.count(lambda outcome: odd(outcome), 2).stages().branches[0].chance,
            tuples.given(odd).map(max).simulate(50, seed=1).counts,
        ]

    example = next(iter(make().exact()))
    held = answers(make())
    monkeypatch.setattr(streams, "MAX_OUTCOMES", 30)
    with pytest.raises(TooBig, match=r"too many to list.*\.p\(event\)"):
        make().exact()
    assert answers(make()) == held


def test_a_bag_maps_to_a_bag():
    colours = deck().map(lambda card: card.colour)
    assert (colours.contents, colours.size) == ({"black": 26, "red": 26}, 52)
    assert Bag(list("ABBA")).contents == Bag({"A": 2, "B": 2, "C": 0}).contents
    assert [str(card) for card in deck().contents][-2:] == ["A♥", "A♠"]


def test_what_is_only_impossible_has_no_chance():
    blues = Bag({"red": 0, "blue": 2})
    assert blues.p("red") == blues.take(2).p(("blue", "red")) == blues.hand(2).p(("blue", "red")) == 0
    assert blues.map(str.upper).take(1).p(("RED",)) == 0
    assert Bag([1, 2]).map(lambda n: "big" if n > 2 else "small").p("big") == 0
    assert Bag({"red": 1, "blue": 2}).hand(2).p(("red", "red")) == 0
    assert green_die().again_on("turn").pool(2).p((2, "turn")) == 0


def test_a_house_rule_changes_the_target_cards():
    assert sorted(target_cards().contents) == list(range(1, 13))
    data = board_or_stock(None, RockBoard).data
    data["map"] = re.sub(r"\b12\b", "40", data["map"])
    assert target_cards(RockBoard(data)).p(40) == F(1, 12)


@pytest.mark.parametrize("size", [3, 150, 300])
def test_long_and_short_deals_never_take_an_item_twice(size):
    dealt = Bag(range(300)).take(size).simulate(200, seed=1).counts
    assert {len(set(items)) for items in dealt} == {size}
    assert len({items[0] for items in dealt}) > 100


def test_simulation_never_reads_the_exact_answer(monkeypatch):
    experiments = [socks.take(2), socks.hand(2), d6.total(3), d6.pool(3, lowest=2), d6.matches(3), d6 * d6]
    monkeypatch.setattr(
        Process, "distribution", property(lambda self: pytest.fail("The exact answer was read."))
    )
    for experiment in experiments:
        assert experiment.simulate(100, seed=1).trials == 100
        experiment.draw(Random(1))


def test_sums_of_awkward_numbers():
    assert Die([0.1, 0.2, 0.5]).total(3).p(0.8) == F(2, 9)
    assert (Die([0.1, 0.2]) + 0.2).exact() == {0.3: F(1, 2), 0.4: F(1, 2)}
    assert (d6 / 3).p(F(2, 3)) == (d6 * 0.1).p(0.3) == F(1, 6)
    assert Die([-1, 0, 10**30]).total(40).p(10**30 - 39) == F(40, 3**40)
    assert Die([10**18]).total(40).simulate(3).counts == {4 * 10**19: 3}
    assert (d6.map(lambda face: face == 6).total(9)).exact() == d6.count(6, 9).exact()


def test_the_other_operators():
    assert (7 - d6).exact() == (-d6 + 7).exact() == (np.int64(1) * d6).exact() == d6.exact()
    assert abs(d6 - d6).mean() == F(35, 18)
    assert ((d6**2).mean(), (2**d6).mean(), (60 / d6).mean()) == (F(91, 6), 21, F(49, 2))
    assert ((d6 % 2).p(1), (d6 // 3).p(1), (d6**0.5).p(2)) == (F(1, 2), F(1, 2), F(1, 6))


def test_means_and_variances_need_no_list_of_outcomes():
    assert d6.total(10**6).variance() == F(35, 12) * 10**6
    assert (d6.total(5000) / 5000).sd() == pytest.approx((35 / 12 / 5000) ** 0.5)
    assert (d6.until(6) + d6.until(6)).mean() == d6.until(6).total(2).mean() == 12
    assert sum([d6] * 2000).median() == 7000
    long_sum = sum(Die(range(1, 7)) for _ in range(2000))
    assert long_sum.mean() == 7000
    assert 6500 < long_sum.draw(Random(1)) < 7500


def test_runs_of_an_experiment_with_no_last_outcome():
    wait = Die([0, 1]).until(1)
    assert wait.total(2).p(3) == sum([wait] * 2).p(3) == F(1, 4)
    assert float(wait.matches(2).p((2,))) == pytest.approx(1 / 3)
    assert float(wait.pool(2, highest=1).p((1,))) == pytest.approx(1 / 4)


def test_tails_and_quantiles():
    two = d6 + d6
    assert (two.at_most(4), two.at_most(4.5), two.at_least(11), two.at_least(-1)) == (
        F(1, 6),
        F(1, 6),
        F(1, 12),
        1,
    )
    assert [d6.quantile(share) for share in (0, 0.5, 0.51, 5 / 6, 0.9, 1)] == [1, 3, 4, 5, 6, 6]
    assert Die(range(1, 11)).quantile(0.3) == 3
    assert (d6.median(), Die([0, 1]).sd()) == (3, F(1, 2))
    assert d6.p(2, given={2, 4, 6}) == F(1, 3)


def test_a_sample_has_them_too():
    sample = Sample([4, 1, 2, 3])
    assert (sample.median(), Sample([9, 1, 2]).median(), sample.quantile(0.5)) == (2.5, 2, 2)
    assert (sample.at_most(1), sample.at_least(2), sample.p(4, given={2, 4})) == (0.25, 0.75, 0.5)
    assert sample.sd() == sample.variance() ** 0.5


@pytest.mark.parametrize(
    ("question", "advice"),
    [
        (lambda: d6 > 3, r"\.p\(lambda outcome: outcome > 3\)"),
        (lambda: d6.p(d6 == 3), "outcome == 3"),
        (lambda: d6 != 3, "outcome != 3"),
        (lambda: max(d6, d6), "together"),
        (lambda: d6 + "1", "'1' is neither"),
        (lambda: (socks + 1).exact(), "'red' is not one"),
        (lambda: (1 / (d6 - 1)).mean(), "divides by 0"),
        (lambda: (d6 / 0).mean(), "divides by 0"),
        (lambda: socks.total(2).simulate(), "can be added up"),
        (lambda: socks.median(), "order of size"),
        (lambda: green_die().pool(3, highest=1).exact(), r"again_on\('turn'\)"),
        (lambda: d6.quantile(90), "0.9 for 90%"),
        (lambda: d6.at_most("3"), "must be a number"),
        (lambda: d6.pool(3, highest=4), "Keep 3 at most"),
        (lambda: d6.pool(3, highest=1, lowest=1), "not both"),
        (lambda: socks.take(9), r"\.repeat\(9\)"),
        (lambda: socks.hand(-1), "whole number"),
        (lambda: Bag({"red": 0.5}), "whole number"),
        (lambda: Bag([]), "at least one"),
        (lambda: Bag("ABBA"), r"list\('ABBA'\)"),
        (lambda: Bag([1, True]), "tell True"),
        (lambda: Sample([1, 2]).p(1, given=3), "never happened"),
        (lambda: d6.pool(2).p((6, 1)), r"\(1, 6\)"),
        (lambda: together(d6.pool(2), d6).p(((6, 1), 2)), r"\(1, 6\)"),
        (lambda: deck().hand(5).p(tuple(deck().contents)[:-6:-1]), "Order is ignored"),
        (lambda: d6.matches(5).p((2, 3)), r"\(3, 2\)"),
        (lambda: d6.matches(5).p((3, 1)), "add up to 5"),
        (lambda: socks.hand(2).given({("red", "blue")}), r"\('blue', 'red'\)"),
        (lambda: socks.hand(2).again_on(("red", "red")).p(("red", "blue")), r"\('blue', 'red'\)"),
        (lambda: socks.hand(2).simulate(50).p(("red", "blue")), r"\('blue', 'red'\)"),
        (lambda: socks.take(2).p(("Red", "red")), "Did you mean"),
        (lambda: deck().hand(5).p("flush"), "tuple of 5"),
        (lambda: deck().hand(5).p(lambda hand: hand[0].rank > random.randint(2, 14)), "own"),
    ],
)
def test_what_has_no_answer_is_refused_with_advice(question, advice):
    with pytest.raises(Refusal, match=advice):
        question()


@pytest.mark.parametrize(
    ("question", "advice"),
    [
        (lambda: deck().take(5).p(any), r"\.hand"),
        (lambda: deck().hand(13).p(any), r"bag\.map"),
        (lambda: Bag(range(10_000)).take(5000).p(any), r"\.hand"),
        (lambda: Bag(dict.fromkeys("abcd", 10**9)).hand(10_000).p(any), "simulate"),
        (lambda: Bag(range(10**9)), "Count more"),
        (lambda: d6.pool(1000).p(any), "highest="),
        (lambda: Die(range(365)).matches(10_000).p(any), "simulate"),
        (lambda: d6.total(10**6).p(3), r"mean\(\).*simulate"),
        (lambda: Die(range(10_000)).total(100).p(3), "simulate"),
        (lambda: d6.repeat(10).map(lambda rolls: sum(rolls)).p(35), r"\.total\(10\)"),
        (lambda: (d6 ** (10**9)).exact(), "smaller exponent"),
    ],
)
def test_limits_say_what_to_do_instead(question, advice):
    with pytest.raises(TooBig, match=advice):
        question()
