"""Lesson 5: waiting for a success, counting successes, and the gambler's fallacy."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from muppetnb.classroom.activities import Comparison, Exhibit, Measure, Trial
from muppetnb.classroom.draws import Simulation
from muppetnb.classroom.lesson_plan import Notes
from muppetnb.classroom.questions import Check, Explanation, Misconception, MultipleChoice, Option, Prediction
from muppetnb.course.common import JUMP, REAL_GREEN, RECALL, ROCK, WORKS, jumps_in, module_plan, nearly_home
from muppetnb.engine.state import Transition
from muppetnb.games.fraggle_rock.game import FraggleRock

MISSES = 3
FAILS = 1 - WORKS
WAIT = JUMP.until("pool")
HOME_ON = [*(f"home on jump {number}" for number in range(1, MISSES + 2)), "home later"]
STREAK, ONE_OF_THREE = WAIT.at_least(MISSES + 1), JUMP.count("pool", MISSES).p(1)


def _home_on(jumps: Sequence[str]) -> str:
    return HOME_ON[min([*jumps, "pool"].index("pool"), len(HOME_ON) - 1)]


def _first_success(events: Sequence[Transition[Any]]) -> str | None:
    jumps = jumps_in(events)
    return _home_on(jumps) if "pool" in jumps else None


def _jump_again(game: FraggleRock) -> None:
    if game.phase != "jump":
        game.arrange({game.turn: ROCK.well})
    game.jump()


FOUR_JUMPS = JUMP.repeat(MISSES + 1)
NEXT_WORKS = "the fourth works"
AFTER_THE_STREAK = FOUR_JUMPS.given(lambda jumps: "pool" not in jumps[:MISSES]).map(
    lambda jumps: NEXT_WORKS if jumps[-1] == "pool" else "it misses too"
)

PLAN = module_plan(
    id="5",
    number=5,
    slug="am-i-due",
    title="I've missed three times: am I due?",
    topic="Geometric and binomial laws, the gambler's fallacy",
    measure=Measure("Fourth jumps that work", HOME_ON[MISSES], HOME_ON[MISSES:], FOUR_JUMPS.map(_home_on)),
    steps=[
        Prediction(
            "guess", "Wembley has missed three jumps in a row. What is the chance that his next one works?"
        ),
        Trial(
            "board",
            "Jump until he is home",
            needs=["guess"],
            start=lambda seed: nearly_home(ROCK.well, seed, "wembley"),
            ending=_first_success,
            step=_jump_again,
            outcomes={label: f"jump-{n}" for n, label in enumerate(HOME_ON[:-1], 1)} | {HOME_ON[-1]: "later"},
            buttons={"jump": "Roll the die", "roll": "Back to the well, and roll"},
            goes=50,
            by_hand=5,
            noun="trip",
        ),
        Simulation(
            "simulation",
            "The computer waits for three misses in a row, then watches the fourth jump",
            needs=["guess"],
            experiment=AFTER_THE_STREAK,
            event=NEXT_WORKS,
            reveal="exact",
        ),
        RECALL,
        Check(
            "streak",
            "Wembley is about to start. What is the chance that he misses his first three jumps?",
            answer=STREAK,
            misconceptions=[
                Misconception(WORKS**MISSES, "That is three successes in a row. Use the chance of a miss."),
                Misconception(FAILS, "That is one miss. He needs a miss, and then a miss, and then a miss."),
                Misconception(
                    Fraction(1, 2**MISSES), "A jump is not a coin. What is the chance of one miss?"
                ),
                Misconception(
                    MISSES * FAILS, "You added, and got more than 1. Three misses are rarer than one."
                ),
            ],
            hints=["First find the chance of one miss.", "For one thing and then another, multiply."],
            worked=f"{FAILS} × {FAILS} × {FAILS} = {STREAK}. Bad luck, but hardly rare.",
        ),
        Check(
            "fourth",
            "Still before he starts: what is the chance of miss, miss, miss, pool?",
            answer=WAIT.p(MISSES + 1),
            misconceptions=[
                Misconception(WORKS, "That is one jump alone. The three misses have to happen first."),
                Misconception(STREAK + WORKS, "Multiply along a path. Adding is for separate paths."),
                Misconception(
                    MISSES * FAILS + WORKS, "You added, and got more than 1. Each jump makes it rarer."
                ),
            ],
            hints=["Take your last answer one jump further."],
            worked=f"{STREAK} × {WORKS} = {WAIT.p(MISSES + 1)}.",
        ),
        Check(
            "exact",
            "Now the three misses have happened. What is the exact chance that the fourth jump works?",
            answer=AFTER_THE_STREAK.p(NEXT_WORKS),
            misconceptions=[
                Misconception(
                    WAIT.p(MISSES + 1), "That was the chance before he began. The misses are certain now."
                ),
                Misconception(
                    WAIT.at_most(MISSES + 1), "That is a success somewhere in four jumps. Three are used up."
                ),
                Misconception(
                    1 - STREAK, "That is a success somewhere in the first three, and those are over."
                ),
            ],
            hints=[
                f"Picture {WAIT.p(MISSES + 1).denominator} Wembleys. How many miss three times? "
                "How many of those then get home?",
                "Does the die know what it rolled before?",
            ],
            worked=f"{WAIT.p(MISSES + 1)} ÷ {STREAK} = {WORKS}, the same as ever. Jumps are independent. "
            "Feeling due is so common that it has a name: the gambler's fallacy.",
        ),
        Comparison(
            "compare",
            "How close were you?",
            needs=["guess", "exact"],
            title="A jump works after three misses",
            prediction="guess",
            simulation="simulation",
            exact=AFTER_THE_STREAK.p(NEXT_WORKS),
        ),
        MultipleChoice(
            "likeliest",
            "Before Wembley starts, which jump is the likeliest to be the one that gets him home?",
            options=[
                Option("first", "The first"),
                Option("second", "The second", "To get a second jump at all, he has to miss the first."),
                Option("third", "The third", "To get a third jump at all, he has to miss twice."),
                Option(
                    "same",
                    "They are all the same",
                    "Each jump has the same chance, but he may never need the later ones.",
                ),
            ],
            hints=["Look at your own counts from the board."],
            worked=f"Each later jump needs one more miss first, so its chance is {FAILS} of the one before. "
            f"That is a geometric law. The average wait is still {WAIT.mean()} jumps, "
            "because of long streaks.",
        ),
        Exhibit("waits", "How many jumps it takes", needs=["likeliest", "fourth"], draw=WAIT.plot),
        Check(
            "one-of-three",
            "Three Fraggles jump once each. What is the chance that exactly one of them reaches the pool?",
            answer=ONE_OF_THREE,
            misconceptions=[
                Misconception(
                    ONE_OF_THREE / MISSES,
                    "That is one order, such as pool, miss, miss. How many orders are there?",
                ),
                Misconception(1 - STREAK, "That is at least one. Leave out two and three."),
                Misconception(WORKS, "That is one jump alone. The other two Fraggles have to miss as well."),
                Misconception(
                    MISSES * WORKS, "You added, and got more than 1. In each order, two have to miss."
                ),
                Misconception(Fraction(1, MISSES + 1), "0, 1, 2 and 3 successes are not equally likely."),
            ],
            hints=["Find the chance of pool, miss, miss.", "The lucky one could be any of the three."],
            worked=f"{MISSES} orders, each with chance {WORKS} × {FAILS} × {FAILS}, make {ONE_OF_THREE}. "
            "Counting successes like this gives a binomial law.",
        ),
        Exhibit(
            "counts",
            "How many reach the pool",
            needs=["one-of-three"],
            draw=lambda fraggles: JUMP.count("pool", fraggles).plot(),
            settings={f"{fraggles} Fraggles": fraggles for fraggles in (3, 10, 30)},
        ),
        Explanation(
            "explain",
            'Wembley says: "It has to even out in the long run, '
            'so my next jump must be likelier." Answer him.',
            needs=["exact"],
            model=f"The die has no memory, so his chance is still {WORKS}. "
            "The share does settle in the long run, "
            "but not by paying him back: three misses just stop mattering among thousands of jumps.",
        ),
    ],
    notes=Notes(
        ages="14 and up",
        before="Lesson 2.",
        aims=[
            "Tell the chance of a whole run from the chance of its next step.",
            "Work out geometric and binomial chances by multiplying and by counting orders.",
            "Explain why the long run evens out without making up for bad luck.",
        ],
        minutes=(3, 7, 6, 3, 20, 6),
        real_dice=f"{REAL_GREEN} Jump until you have missed three times in a row. "
        "Only the jump after that is "
        "a try, and it is a success if it reaches the pool. Then start counting misses from 0 again.",
        discussion=[
            "Why do we have so few fourth jumps, after so many trips?",
            "Did anybody predict a lower chance, because Wembley is on a bad run? "
            "When would that be sensible?",
            "With cards that are not put back, can you be due?",
        ],
        standards=["7.SP.C.8", "HSS-CP.A.2", "HSS-CP.A.3", "HSS-CP.A.5", "HSS-MD.A.1", "HSS-MD.A.3"],
    ),
)
