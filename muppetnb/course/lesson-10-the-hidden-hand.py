"""Lesson 10's answers, from Fraggle Rock's target cards and how far each target is from the pool."""

from fractions import Fraction
from itertools import combinations
from math import comb, perm

import muppetnb as mnb

_game = mnb.FraggleRock()
_steps = {
    card: mnb.steps_between(_game.view(), _game.board.pool, space)
    for card, space in _game.board.targets.items()
}
_nearest_first = sorted(_steps, key=lambda card: _steps[card])

CARDS = len(_steps)
MY_CARDS, NEAR_CARDS, FAR_CARDS = map(sorted, (_nearest_first[:2], _nearest_first[2:-4], _nearest_first[-4:]))
FAR, NEAR = len(FAR_CARDS), len(NEAR_CARDS)
UNSEEN = FAR + NEAR
FAR_LEFT, NEAR_LEFT, LEFT = FAR - 1, NEAR - 1, UNSEEN - 1
FAR_STEPS = min(_steps[card] for card in FAR_CARDS)

IN_THE_PILE = {"far": FAR, "near": NEAR}
PILE = mnb.Bag(IN_THE_PILE)
DEAL, PUT_BACK = PILE.take(2), PILE.repeat(2)

ONE_FAR = PILE.p("far")
SECOND_FAR = DEAL.p(("far", "far"), given=lambda deal: deal[0] == "far")
ONLY_TOP_SHRINKS, ONLY_BOTTOM_SHRINKS = Fraction(FAR_LEFT, UNSEEN), Fraction(FAR, LEFT)

BOTH_FAR, BOTH_FAR_PUT_BACK = DEAL.p(("far", "far")), PUT_BACK.p(("far", "far"))
BRANCHES_ADDED = ONE_FAR + SECOND_FAR

NO_FAR = DEAL.p(("near", "near"))
SOME_FAR, SOME_FAR_PUT_BACK = 1 - NO_FAR, 1 - PUT_BACK.p(("near", "near"))
JUST_ONE_FAR, TWICE_ONE_FAR = SOME_FAR - BOTH_FAR, 2 * ONE_FAR

DEALS, HANDS, DEALS_PUT_BACK, HANDS_OF_ALL = perm(UNSEEN, 2), comb(UNSEEN, 2), UNSEEN**2, comb(CARDS, 2)
DEALS_OF_3, HANDS_OF_3 = perm(UNSEEN, 3), comb(UNSEEN, 3)
HALVED, THIRDED = DEALS_OF_3 // 2, DEALS_OF_3 // 3

FAR_HANDS, MIXED_HANDS, NEAR_HANDS = comb(FAR, 2), FAR * NEAR, comb(NEAR, 2)
ONE_ORDER, CHOICES_ADDED = DEAL.p(("far", "near")), Fraction(FAR + NEAR, HANDS)

SUSPECTS = FAR_HANDS + MIXED_HANDS
BOTH_GIVEN_SOME = DEAL.p(("far", "far"), given=lambda deal: "far" in deal)
FAR_TO_MIXED = Fraction(FAR_HANDS, MIXED_HANDS)

TOTAL = 12
_add_up = [hand for hand in combinations(sorted(_steps), 2) if sum(hand) == TOTAL]
HOLDS_MINE, ALSO_HOLDS_MINE = (hand for hand in _add_up if set(hand) & set(MY_CARDS))
BOTH_NEAR, ALSO_BOTH_NEAR = (hand for hand in _add_up if set(hand) <= set(NEAR_CARDS))
[CULPRIT] = (hand for hand in _add_up if set(hand) & set(FAR_CARDS) and not set(hand) & set(MY_CARDS))

_sweets = mnb.Bag({"mint": 5, "toffee": 3})
SAME_SWEETS = _sweets.take(2).p(lambda pair: pair[0] == pair[1])
SAME_PUT_BACK = _sweets.repeat(2).p(lambda pair: pair[0] == pair[1])
TWO_MINTS = _sweets.take(2).p(("mint", "mint"))

GIRLS_TEAMS, TEAMS = comb(5, 3), comb(9, 3)
ALL_GIRLS, GIRLS_PUT_BACK, ONE_TEAM = Fraction(GIRLS_TEAMS, TEAMS), Fraction(5, 9) ** 3, Fraction(1, TEAMS)
