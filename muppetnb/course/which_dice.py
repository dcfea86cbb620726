"""Lesson 6: reasoning backwards from what happened, with a two-way table."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from muppetnb.chance import Experiment, Spinner
from muppetnb.charts import Chart
from muppetnb.charts.classroom import grid
from muppetnb.classroom.activities import Comparison, Exhibit, Measure, Trial
from muppetnb.classroom.draws import Simulation
from muppetnb.classroom.lesson_plan import Notes
from muppetnb.classroom.questions import Check, Explanation, Misconception, Prediction
from muppetnb.course.common import REAL_GREEN, REAL_RED, ROCK, module_plan
from muppetnb.engine import seeding
from muppetnb.engine.state import Transition
from muppetnb.games.fraggle_rock.game import FraggleRock
from muppetnb.games.fraggle_rock.rules.state import RockState
from muppetnb.games.fraggle_rock.words import RED_DIE

TURNS = 240
FAIR = Fraction(1, 2)
DICE_NAMES = {"both": "both dice", "green": "green die"}
PLACES = ("Trash Heap", "still in the caves")
AT_THE_HEAP = [f"{dice}: {PLACES[0]}" for dice in DICE_NAMES.values()]


def _in_the_caves(seed: int) -> FraggleRock:
    game = FraggleRock(["mokey"], seed=seed)
    game.arrange({"mokey": "d6"}, todo={"mokey": ["radish"]}, cave=4, garden=0)
    return game


def _coin(both: Fraction) -> Spinner[str]:
    return Spinner({"both": both, "green": 1 - both}, name="coin")


def _outcome(dice: str, rolled: RockState) -> str:
    return f"{DICE_NAMES[dice]}: {PLACES[rolled.at[0] != ROCK.heap]}"


def _roll(dice: str) -> Experiment[str]:
    in_hand = _in_the_caves(0).state.after(dice)
    assert in_hand.chance
    return in_hand.chance.map(lambda roll: _outcome(dice, in_hand.after(roll)))


def _toss_and_roll(game: FraggleRock) -> None:
    game.roll(both=_coin(FAIR).draw(seeding.stream(game.seed, "coin")) == "both")


def _read(events: Sequence[Transition[Any]]) -> str | None:
    return _outcome(events[0].before.stage, events[0].after) if events else None


def _table(both: Fraction) -> Chart:
    turn = _coin(both).then(_roll)
    counts = [[turn.p(f"{dice}: {place}") * TURNS for place in PLACES] for dice in DICE_NAMES.values()]
    counts.append([sum(column, Fraction(0)) for column in zip(*counts, strict=True)])
    names = [*DICE_NAMES.values(), "total"]
    rows = [[name, *map(str, row), str(sum(row))] for name, row in zip(names, counts, strict=True)]
    title = f"{TURNS} typical turns, if the coin says both {both} of the time"
    return grid(title, [["", *PLACES, "total"], *rows], (135, 32), RED_DIE)


TURN = _coin(FAIR).then(_roll)
MEASURE = Measure("Trips to the Trash Heap that came from both dice", AT_THE_HEAP[0], AT_THE_HEAP, TURN)
AT_HEAP = TURN.given(set(AT_THE_HEAP))
IF_BOTH, IF_GREEN = (_roll(dice).p(set(AT_THE_HEAP)) for dice in DICE_NAMES)
BOTH_AND_HEAP, HEAP, WAS_BOTH = TURN.p(MEASURE.hit), TURN.p(set(AT_THE_HEAP)), AT_HEAP.p(MEASURE.hit)
EVENS = IF_GREEN / (IF_GREEN + IF_BOTH)

PLAN = module_plan(
    id="6",
    number=6,
    slug="which-dice",
    title="She went to the Trash Heap: which dice did she roll?",
    topic="Two-way tables, Bayes' rule",
    measure=MEASURE,
    steps=[
        Prediction("guess", "Mokey is at the Trash Heap. What is the chance that she rolled both dice?"),
        Trial(
            "board",
            "Replay Mokey's turn",
            needs=["guess"],
            start=_in_the_caves,
            ending=_read,
            step=_toss_and_roll,
            outcomes={
                f"{name}: {place}": f"{dice}-{id}"
                for place, id in zip(PLACES, ["heap", "caves"], strict=True)
                for dice, name in DICE_NAMES.items()
            },
            buttons={"roll": "Toss the coin and roll"},
            goes=40,
            by_hand=5,
            noun="turn",
        ),
        Simulation(
            "simulation",
            "The computer replays the turn, and keeps only the trips to the Trash Heap",
            needs=["guess"],
            experiment=AT_HEAP,
            event=MEASURE.hit,
            reveal="exact",
        ),
        Check(
            "if-green",
            "Suppose she rolls the green die alone. What is the chance that she goes to the Trash Heap?",
            answer=IF_GREEN,
            misconceptions=[
                Misconception(FAIR * IF_GREEN, "Leave the coin out: suppose that it has already said green.")
            ],
            hints=["She needs exactly one turn symbol."],
            worked=f"She needs the turn symbol, which has chance {IF_GREEN}.",
        ),
        Check(
            "if-both",
            "Suppose she rolls both dice. What is the chance that she goes to the Trash Heap?",
            answer=IF_BOTH,
            misconceptions=[
                Misconception(
                    ROCK.both.p(lambda roll: "turn" in roll),
                    "That is at least one turn symbol. Two of them turn the turntable past the Trash Heap.",
                ),
                Misconception(
                    ROCK.green.p("turn") + ROCK.red.p("turn"), "You added, but she needs exactly one symbol."
                ),
            ],
            hints=[
                "There are two ways: a symbol on green but not on red, or on red but not on green.",
                "Multiply for each way, then add the two.",
            ],
            worked=f"{ROCK.green.p('turn')} × {1 - ROCK.red.p('turn')} + {1 - ROCK.green.p('turn')} × "
            f"{ROCK.red.p('turn')} = {IF_BOTH}.",
        ),
        Check(
            "count",
            f"Picture {TURNS} such turns, coin and all. How many would you expect to end at the Trash Heap?",
            kind="count",
            answer=HEAP * TURNS,
            misconceptions=[
                Misconception(
                    BOTH_AND_HEAP * TURNS, "Those are the trips with both dice. Add the green die's."
                ),
                Misconception(
                    (IF_BOTH + IF_GREEN) * TURNS, "The coin gives each choice only half of the turns."
                ),
            ],
            hints=["Split the turns by the coin first.", "Use your last two answers, one for each half."],
            worked=f"{BOTH_AND_HEAP * TURNS} with both dice, and {(HEAP - BOTH_AND_HEAP) * TURNS} with green "
            f"alone: {HEAP * TURNS} in all.",
        ),
        Exhibit("table", "The turns in a two-way table", needs=["guess", "count"], draw=lambda: _table(FAIR)),
        Check(
            "exact",
            "She is at the Trash Heap. What is the exact chance that she rolled both dice?",
            answer=WAS_BOTH,
            misconceptions=[
                Misconception(
                    FAIR,
                    "That is the coin before you knew anything, or the Trash Heap given both dice. "
                    "You want it the other way round: both dice, given the Trash Heap.",
                ),
                Misconception(
                    BOTH_AND_HEAP, "That is out of all the turns. Keep only those that reach the Trash Heap."
                ),
                Misconception(
                    HEAP, "That is the chance of the Trash Heap, and you already know that she is there."
                ),
            ],
            hints=[
                "Cover up the columns that did not happen.",
                "What share of the column left is both dice?",
            ],
            worked=f"{BOTH_AND_HEAP * TURNS} of the {HEAP * TURNS} trips: {WAS_BOTH}. "
            "Working back from a clue to its cause like this is Bayes' rule.",
        ),
        Comparison(
            "compare",
            "How close were you?",
            needs=["guess", "exact"],
            title="Both dice, given the Trash Heap",
            prediction="guess",
            simulation="simulation",
            exact=WAS_BOTH,
        ),
        Exhibit(
            "coins",
            "Change the coin",
            needs=["exact"],
            draw=_table,
            settings={
                f"Both {p} of the time": p for p in map(Fraction, ["1/2", "1/10", "1/4", "3/4", "9/10"])
            },
        ),
        Check(
            "evens",
            "Boober uses a bent coin. When he lands on the Trash Heap, both dice and green alone are equally "
            "likely. What is the chance that his coin says both?",
            needs=["exact"],
            answer=EVENS,
            misconceptions=[
                Misconception(FAIR, "That is Mokey's coin, and her Trash Heap column was not even."),
                Misconception(1 - EVENS, "That coin makes both dice even likelier. Go the other way."),
            ],
            hints=["Try each coin, and look for equal numbers in the Trash Heap column."],
            worked=f"With {EVENS}, green is rolled {(1 - EVENS) / EVENS} times as often, "
            "and that just makes up "
            "for its smaller risk. The clue is the same, but the answer depends on the coin too.",
        ),
        Explanation(
            "explain",
            '"Both dice often lead to the Trash Heap, '
            'so anyone there probably rolled both." Is that always true?',
            needs=["exact"],
            model="No. It also depends on how often they choose both dice. Someone who hardly ever does "
            "probably got there with the green die, though it is the safer one.",
        ),
    ],
    notes=Notes(
        ages="15 and up",
        before="Lessons 2 and 4.",
        aims=[
            "Build a two-way table of expected counts.",
            "Tell the chance of A given B from the chance of B given A.",
            "See how the chance of a cause depends on how common it was to begin with.",
        ],
        minutes=(4, 6, 6, 3, 20, 6),
        real_dice=f"{REAL_GREEN} {REAL_RED} Toss a coin: heads for both dice, tails for green alone. Only a "
        "roll with exactly one turn symbol is a try. It is a success if you rolled both dice.",
        discussion=[
            "The coin was tossed before the roll. How can the roll change its chance?",
            "Suppose she is still in the caves. Which dice are likelier now?",
            "A good test for a rare illness comes back positive. What plays the part of the coin?",
        ],
        standards=["HSS-CP.A.3", "HSS-CP.A.4", "HSS-CP.A.5", "HSS-CP.B.6", "HSS-CP.B.8"],
        background=[f"{RED_DIE} Every figure for both dice depends on that guess."],
    ),
)
