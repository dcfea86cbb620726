"""Lesson 13's answers, from the chance of 3 steps in The Muppet Show's Script."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import muppetnb as mnb

_stage = mnb.MuppetShow().board
SPINS, LEVEL, RIGGED = 20, Fraction(5, 100), Fraction(1, 2)


def _in_words(steps: int) -> str:
    return "3 steps" if steps == 3 else "something else"


def start(seed: int) -> mnb.MuppetShow:
    return mnb.MuppetShow(first="red", seed=seed)


def steps_spun(events: Sequence[Any]) -> str | None:
    spins = (event.outcome for event in events if event.before.phase == "spin")
    return next((_in_words(_stage.script[spin].steps) for spin in spins), None)


SPIN = mnb.script().map(lambda line: _in_words(int(line.split()[1])))
FAIR = SPIN.p("3 steps")
THREES = SPIN.count("3 steps", SPINS)
EXPECTED = THREES.mean()

PIGGYS = 8
BELOW_PIGGYS = PIGGYS - 1
PIGGYS_P, JUST_PIGGYS, OVER_PIGGYS = THREES.at_least(PIGGYS), THREES.p(PIGGYS), THREES.at_least(PIGGYS + 1)
UNDER_PIGGYS, PIGGYS_SHARE = 1 - PIGGYS_P, Fraction(PIGGYS, SPINS)
PIGGYS_PERCENT = round(100 * PIGGYS_P)

_counts = range(6, 12)
TABLE = "\n".join(
    f"| {' | '.join(row)} |"
    for row in (
        ["$x$", *map(str, _counts)],
        ["---"] * (len(_counts) + 1),
        [r"$P(X \le x)$", *(f"{float(THREES.at_most(x)):.4f}" for x in _counts)],
    )
)

CRITICAL = next(x for x in range(SPINS + 1) if THREES.at_least(x) <= LEVEL)
ONE_TOO_FEW, ONE_TOO_MANY = CRITICAL - 1, CRITICAL + 1
FALSE_ALARM = THREES.at_least(CRITICAL)
MISS = mnb.Spinner({3: RIGGED, 0: 1 - RIGGED}).count(3, SPINS).at_most(ONE_TOO_FEW)
FALSE_ALARM_PERCENT, MISS_PERCENT = round(100 * FALSE_ALARM), round(100 * MISS)
NO_FALSE_ALARM_PERCENT = round(100 * (1 - FALSE_ALARM / 2) ** 15)

TRIALS = mnb.Die(["fair", "rigged"], name="clapboard").then(
    lambda truth: mnb.Spinner(
        {"convicted": FALSE_ALARM_PERCENT, "cleared": 100 - FALSE_ALARM_PERCENT}
        if truth == "fair"
        else {"convicted": 100 - MISS_PERCENT, "cleared": MISS_PERCENT},
        name="verdict",
    ).map(lambda verdict: (truth, verdict))
)

_heads = mnb.Die(["head", "tail"]).count("head", 10)
NINE_OR_MORE, JUST_NINE, ALL_TEN = _heads.at_least(9), _heads.p(9), _heads.p(10)
