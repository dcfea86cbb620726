"""Lesson 3's figures: how far 100 jumps stray."""

import muppetnb as mnb
from muppetnb import charts
from muppetnb.chance import wilson
from muppetnb.chance.formatting import interval_text, percent
from muppetnb.charts import Chart
from muppetnb.language import tr

JUMPS, OURS = 100, 37
JUMP = mnb.well_jump()
WORKS = JUMP.p("pool")
EXPECTED = round(WORKS * JUMPS)
EXPECTED_MISSES, GAP = JUMPS - EXPECTED, abs(OURS - EXPECTED)

SUCCESSES = JUMP.count("pool", JUMPS)
CLOSER = range(EXPECTED - GAP + 1, EXPECTED + GAP)
FAR = f"out by {GAP} or more"
STRAYING = SUCCESSES.map(lambda successes: "closer" if successes in CLOSER else FAR)
P_FAR, NEAR_CHANCE, P_OURS = STRAYING.p(FAR), STRAYING.p("closer"), SUCCESSES.p(OURS)
LEAST, MOST = SUCCESSES.quantile(0.025), SUCCESSES.quantile(0.975)
WIDTH, MARGIN = MOST - LEAST, (MOST - LEAST) / 2

CLOSEST = f"{CLOSER[0]} to {CLOSER[-1]}"
WORKS_TEXT, P_NEAR, P_FAR_TEXT, P_SPOT_ON = map(percent, (WORKS, NEAR_CHANCE, P_FAR, SUCCESSES.p(EXPECTED)))
OUR_INTERVAL, SCHOOL_INTERVAL = (interval_text(*wilson(OURS * n, JUMPS * n)) for n in (1, 100))


def spread() -> Chart:
    return SUCCESSES.plot(CLOSER)


def simulated_classes() -> Chart:
    return SUCCESSES.simulate(10_000, seed=1).plot(range(LEAST, MOST + 1), exact=False)


def many_classes(jumps: int) -> Chart:
    return charts.many_classes(JUMP.classes(40, jumps), "pool", WORKS, top=1)


def reach(jumps: int) -> str:
    low, high = wilson(round(WORKS * jumps), jumps)
    points = 50 * (high - low)
    return tr(
        "With {n:,} jumps, an interval reaches about {points:.1f} points each way.", n=jumps, points=points
    )
