"""School problems about bags, cards and sums of dice. The answers were worked out apart from the lab."""

from collections import Counter
from fractions import Fraction as F
from math import perm

from muppetnb import Bag, Die, deck, target_cards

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
