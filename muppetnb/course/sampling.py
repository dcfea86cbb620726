"""Lesson 3: how far a sample strays, and what an interval says."""

from math import isqrt

from muppetnb.chance import wilson
from muppetnb.chance.formatting import percent
from muppetnb.charts import Chart
from muppetnb.classroom.activities import Comparison, Exhibit
from muppetnb.classroom.draws import Simulation
from muppetnb.classroom.lesson_plan import Notes
from muppetnb.classroom.questions import Check, Explanation, Misconception, MultipleChoice, Option, Prediction
from muppetnb.course.common import JUMP, JUMPS_THAT_WORK, REAL_JUMP, RECALL, WORKS, module_plan, single_jumps

JUMPS, OURS, CLASSES = 100, 37, 40
EXPECTED = WORKS * JUMPS
GAP = abs(OURS - EXPECTED)
SUCCESSES = JUMP.count("pool", JUMPS)
FAR, NEAR = "as far out, or further", "closer"
STRAYING = SUCCESSES.map(lambda successes: FAR if abs(successes - EXPECTED) >= GAP else NEAR)
CLOSER = [n for n in range(JUMPS + 1) if abs(n - EXPECTED) < GAP]
EACH_CLOSER = " + ".join(percent(SUCCESSES.p(n)) for n in CLOSER)
LOW, HIGH = map(percent, wilson(OURS, JUMPS))
MISSES = round(CLASSES * 0.05)


def _many_classes(jumps: int) -> Chart:
    return JUMP.classes(CLASSES, jumps).plot("pool")


def _reach(jumps: int) -> str:
    low, high = wilson(round(WORKS * jumps), jumps)
    return f"With {jumps:,} jumps, an interval reaches about {50 * (high - low):.1f} points each way."


PLAN = module_plan(
    id="3",
    number=3,
    slug="why-37-percent",
    title=f"Why did our class get {OURS}%?",
    topic="Long-run frequency, sampling variation, intervals",
    measure=JUMPS_THAT_WORK,
    steps=[
        RECALL,
        Prediction(
            "guess",
            f"Another class does {JUMPS} jumps with a perfectly fair die. What is the chance that it misses "
            f"the exact answer by as much as {OURS}% does, or by more? Too high counts as well as too low.",
        ),
        single_jumps(goes=25),
        Simulation(
            "simulation",
            f"Each trial is a whole class doing {JUMPS} jumps",
            needs=["guess"],
            experiment=STRAYING,
            event=FAR,
            reveal="exact",
        ),
        Exhibit(
            "spread",
            f"The exact chance of each number of successes in {JUMPS} jumps",
            needs=["recall", "guess"],
            draw=lambda: SUCCESSES.plot(range(CLOSER[0], CLOSER[-1] + 1)),
        ),
        Check(
            "exact",
            f"Only {CLOSER[0]} to {CLOSER[-1]} successes are closer than our {OURS}. Their chances are "
            f"{EACH_CLOSER}. What is the chance of being as far out as we were, or further?",
            needs=["recall", "guess"],
            answer=STRAYING.p(FAR),
            within=0.005,
            misconceptions=[
                Misconception(STRAYING.p(NEAR), "That is the chance of being closer. What is left over?"),
                Misconception(
                    SUCCESSES.p(OURS),
                    f"That is {OURS} alone. Count everything further out too, on both sides.",
                ),
            ],
            hints=["Add them up to get the chance of being closer.", "Now take that away from 100%."],
            worked=f"100% − {percent(STRAYING.p(NEAR))} = {percent(STRAYING.p(FAR))}. "
            "Most classes do no better "
            f"than we did. Even hitting {EXPECTED} exactly happens only {percent(SUCCESSES.p(EXPECTED))} of "
            "the time.",
        ),
        Comparison(
            "compare",
            "How close were you?",
            needs=["guess", "exact"],
            title=f"A class is as far out as {OURS}%, or further",
            prediction="guess",
            simulation="simulation",
            own_goes=False,
            exact=STRAYING.p(FAR),
        ),
        Exhibit(
            "classes",
            f"{CLASSES} classes. Press a button again for {CLASSES} new ones",
            needs=["recall", "guess"],
            draw=_many_classes,
            caption=_reach,
            settings={f"{jumps:,} jumps each": jumps for jumps in (25, 100, 400, 1600)},
        ),
        Check(
            "halve",
            "Try the buttons. How many jumps does a class need to make its interval half as long as with "
            f"{JUMPS}?",
            kind="count",
            answer=JUMPS * 2**2,
            misconceptions=[
                Misconception(
                    2 * JUMPS, "Twice the work doesn't halve it, sadly. Compare two of the buttons."
                ),
                Misconception(JUMPS // 2, "Fewer jumps tell you less, so the interval would get longer."),
            ],
            hints=["Under the picture, read how far an interval reaches. Then try the next button."],
            worked="Four times the jumps for half the length. With n jumps an interval reaches about 1/√n "
            f"each way: {100 // isqrt(JUMPS)} points for {JUMPS} jumps.",
        ),
        Check(
            "misses",
            f"All {CLASSES} classes use fair dice and count correctly. On average, how many of their 95% "
            "intervals still miss the exact chance?",
            kind="count",
            answer=MISSES,
            misconceptions=[
                Misconception(
                    0, "95% is not 100%. Draw a few more sets of classes, and look for the squares."
                ),
                Misconception(CLASSES - MISSES, "That many catch it. How many are left?"),
                Misconception(5, f"It would be 5 out of 100 classes. There are {CLASSES} here."),
            ],
            hints=["95% of the intervals catch it. What share does not?"],
            worked=f"About 5% of {CLASSES}, which is {MISSES}. Those classes did nothing wrong: "
            "they were unlucky.",
        ),
        MultipleChoice(
            "verdict",
            f"Our {OURS} in {JUMPS} gives the interval {LOW} to {HIGH}. What does that say about our die?",
            needs=["recall"],
            options=[
                Option("loaded", "It is loaded.", "Is the exact chance for a fair die inside the interval?"),
                Option(
                    "fair",
                    "It is certainly fair.",
                    "A slightly loaded die would fit inside that interval too.",
                ),
                Option("plausible", "It could well be fair. We have no reason to doubt it."),
                Option(
                    "owed",
                    "It owes us some successes.",
                    "A die keeps no accounts. More jumps only water luck down.",
                ),
            ],
            hints=["The interval holds all the chances that could easily have given our result."],
            worked=f"{percent(WORKS)} is inside it, so luck is enough to explain our result.",
        ),
        Explanation(
            "explain",
            f"A whole school does 10,000 jumps, and also gets {OURS}%. Would you trust their dice? Say why.",
            needs=["exact"],
            model="No. With so many jumps the interval is only "
            f"{' to '.join(map(percent, wilson(OURS * 100, 10_000)))}, "
            f"and {percent(WORKS)} is far outside it. The same gap is luck in a small sample, "
            "and evidence in a big one.",
        ),
    ],
    notes=Notes(
        ages="13 and up",
        before="Lesson 2.",
        aims=[
            "Expect samples to differ from the exact chance, and from each other.",
            "See that halving an interval takes four times the trials.",
            "Use a 95% interval to judge whether a result fits a model.",
        ],
        minutes=(5, 6, 7, 6, 15, 6),
        real_dice=REAL_JUMP,
        discussion=[
            "Which group is furthest from the exact chance? Were they worse at rolling?",
            "As the tally grows, does the share get closer? Does the count get closer to its expected value?",
            "A poll asks 1,000 people. About how far out may it be?",
        ],
        standards=["7.SP.C.6", "7.SP.C.7", "HSS-IC.A.1", "HSS-IC.A.2", "HSS-IC.B.4"],
        background=[
            "The intervals are Wilson intervals. For chances near a half, they reach about 1/√n each way."
        ],
    ),
)
