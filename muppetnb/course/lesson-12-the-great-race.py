"""Lesson 12's answers, from the numbers of steps in The Muppet Show's Script."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb, sqrt
from typing import Any

import muppetnb as mnb

_stage = mnb.MuppetShow().board
BOXES, TURNS, FINISH = len(_stage.script), 10, 30

STEPS = mnb.script().map(lambda line: int(line.split()[1]))
FOZZIE, GONZO = STEPS.total(TURNS), TURNS * STEPS


def _in_words(steps: int) -> str:
    return "1 step" if steps == 1 else f"{steps} steps"


def start(seed: int) -> mnb.MuppetShow:
    return mnb.MuppetShow(first="red", seed=seed)


def steps_spun(events: Sequence[Any]) -> str | None:
    spins = (event.outcome for event in events if event.before.phase == "spin")
    return next((_in_words(_stage.script[spin].steps) for spin in spins), None)


def draw_total(spins: int) -> Any:
    return STEPS.total(spins).plot(normal=True)


SPUN = STEPS.map(_in_words)
SPINS_ADDED = {"1 spin": 1, "2 spins": 2, "4 spins": 4, "10 spins": TURNS}
ONES, TWOS, THREES, FOURS = (int(STEPS.p(steps) * BOXES) for steps in (1, 2, 3, 4))

MEAN, VARIANCE, SD = float(STEPS.mean()), float(STEPS.variance()), float(STEPS.sd())
UNWEIGHTED_MEAN = mnb.Die([1, 2, 3, 4]).mean()
MEAN_SQUARE = float(STEPS.map(lambda steps: steps**2).mean())
MEAN_NOT_SQUARED = MEAN_SQUARE - MEAN

TOTAL_MEAN, TOTAL_VARIANCE = float(FOZZIE.mean()), float(FOZZIE.variance())
FOZZIE_SD, GONZO_SD, GONZO_VARIANCE = float(FOZZIE.sd()), float(GONZO.sd()), float(GONZO.variance())
SDS_TO_FINISH = round((FINISH - TOTAL_MEAN) / FOZZIE_SD, 1)

FOZZIE_FINISHES, GONZO_FINISHES = FOZZIE.at_least(FINISH), GONZO.at_least(FINISH)
FOZZIE_PERCENT, GONZO_PERCENT = float(round(100 * FOZZIE_FINISHES, 1)), float(100 * GONZO_FINISHES)
GONZO_JUST_FINISHES, GONZO_OVERSHOOTS = GONZO.p(FINISH), GONZO.at_least(FINISH + 1)
SHORT_RACE = 15
FOZZIE_SHORT, GONZO_SHORT = (float(round(100 * each.at_least(SHORT_RACE), 1)) for each in (FOZZIE, GONZO))

THREE, NOT_THREE = STEPS.p(3), 1 - STEPS.p(3)
_threes = STEPS.count(3, TURNS)
TWO_THREES, ORDERS = float(_threes.p(2)), comb(TURNS, 2)
ONE_ORDER, NO_MISSES, TWO_OF_TEN = TWO_THREES / ORDERS, THREE**2, Fraction(2, TURNS)
UP_TO_TWO = _threes.at_most(2)
THREES_MEAN, THREES_VARIANCE, THREES_SD = map(float, (_threes.mean(), _threes.variance(), _threes.sd()))
ONE_SPIN_SD = sqrt(THREE * NOT_THREE)

_seeds = mnb.Spinner({"grows": 0.8, "fails": 0.2}).count("grows", 6)
FIVE_GROW, FIVE_OR_SIX = float(_seeds.p(5)), _seeds.at_least(5)
TWO_THREES_ROUNDED, FIVE_GROW_ROUNDED = (round(each, 3) for each in (TWO_THREES, FIVE_GROW))
FIRST_FIVE_GROW = FIVE_GROW / 6
