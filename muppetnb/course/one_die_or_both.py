"""Lesson 4: two dice at once, expected value, and a position where the average misleads."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from muppetnb.charts import Chart
from muppetnb.charts.classroom import amounts, grid
from muppetnb.classroom.activities import Comparison, Exhibit, Measure, Trial, bot_step
from muppetnb.classroom.draws import Simulation
from muppetnb.classroom.lesson_plan import Notes
from muppetnb.classroom.questions import Check, Explanation, Misconception, MultipleChoice, Option, Prediction
from muppetnb.course.common import REAL_GREEN, REAL_RED, ROCK, module_plan, nearly_home
from muppetnb.engine.state import Transition
from muppetnb.games.fraggle_rock.game import FraggleRock
from muppetnb.games.fraggle_rock.rules.dice import TURN, Roll, worth
from muppetnb.games.fraggle_rock.rules.state import DICE, RockState
from muppetnb.games.fraggle_rock.solver import best_play, solve
from muppetnb.games.fraggle_rock.words import RED_DIE

SOME, NONE = "a turn symbol", "no turn symbol"
DICE_NAMES = {"green": "green die", "both": "both dice"}
ENDINGS = {"home": "home", "Trash Heap": "heap", "not home yet": "out"}
HAND = (3, 9, "radish")


def _symbols(roll: Roll) -> str:
    return SOME if worth(roll).symbols else NONE


def _close_finish(seed: int) -> FraggleRock:
    return nearly_home("c6", seed, cave=4)


def _ending(rolled: RockState) -> str:
    if any(move.to == ROCK.pool for move in rolled.options if rolled.phase == "move"):
        return "home"
    return "Trash Heap" if rolled.at[0] == ROCK.heap else "not home yet"


def _chance_of(ending: str, dice: str) -> Fraction:
    in_hand = _close_finish(0).state.after(dice)
    assert in_hand.chance
    return in_hand.chance.p(lambda roll: _ending(in_hand.after(roll)) == ending)


def _roll_both(game: FraggleRock) -> None:
    return game.roll(both=True) if game.phase == "roll" else bot_step(game)


def _first_roll(events: Sequence[Transition[Any]]) -> str | None:
    return next((_symbols(event.outcome) for event in events if event.before.stage == "both"), None)


def _last_turn(events: Sequence[Transition[Any]]) -> str | None:
    if not events or events[-1].after.phase == "move":
        return None
    ending = "home" if events[-1].after.winner else _ending(events[-1].after)
    return f"{DICE_NAMES[events[0].before.stage]}: {ending}"


def _all_rolls() -> Chart:
    rows = [["", *(f"red {red}" for red in ROCK.red.faces)]]
    for green in ROCK.green.faces:
        worths = [worth((green, red)) for red in ROCK.red.faces]
        rows.append([f"green {green}", *(f"{points} {'↻' * symbols}".strip() for symbols, points in worths)])
    return grid(
        "Every way both dice can land",
        rows,
        (84, 30),
        "Each box shows the points, and a ↻ for each turn symbol.",
    )


def _turns_needed() -> Chart:
    finish = best_play(_close_finish(0).state).options
    turns = {
        f"Whole game, always {DICE_NAMES[dice]}": solve(HAND, dice=dice).average_turns() for dice in DICE
    }
    turns["Whole game, choosing each turn"] = solve(HAND).average_turns()
    turns |= {f"This finish, {DICE_NAMES[dice]} now": finish[dice] for dice in DICE}
    return amounts("One Fraggle alone, with targets 3 and 9", "Average turns to get home", turns)


ROLL = ROCK.both.map(_symbols)
GREEN, RED, AT_LEAST_ONE = ROCK.green.p(TURN), ROCK.red.p(TURN), ROLL.p(SOME)
TWO = ROCK.both.p((TURN, TURN))
ROLLS = len(ROCK.green.faces) * len(ROCK.red.faces)
GREEN_MEAN, RED_MEAN, BOTH_MEAN = (
    dice.map(lambda roll: worth(roll).points).mean() for dice in (ROCK.green, ROCK.red, ROCK.both)
)
GREEN_NUMBERS, RED_NUMBERS = (dice.given(lambda face: face != TURN).mean() for dice in (ROCK.green, ROCK.red))

PLAN = module_plan(
    id="4",
    number=4,
    slug="one-die-or-both",
    title="One die or both?",
    topic="Compound events, independence, expected value",
    measure=Measure("Rolls with a turn symbol", SOME, go=ROLL),
    steps=[
        Prediction("guess", "You roll both dice. What is the chance that you get at least one turn symbol?"),
        Trial(
            "board",
            "Roll both dice, and walk",
            needs=["guess"],
            start=lambda seed: FraggleRock(players=1, seed=seed),
            ending=_first_roll,
            step=_roll_both,
            outcomes={SOME: "some", NONE: "none"},
            buttons={"roll": "Roll both dice"},
            carry_on=True,
            goes=20,
            by_hand=5,
            noun="roll",
        ),
        Simulation(
            "simulation",
            "Let the computer roll",
            needs=["guess"],
            experiment=ROLL,
            event=SOME,
            reveal="exact",
        ),
        Exhibit("table", "The sample space", needs=["guess"], draw=_all_rolls),
        Check(
            "two",
            "What is the chance that both dice show the turn symbol?",
            answer=TWO,
            misconceptions=[
                Misconception(GREEN + RED, "You added. Needing both is harder than needing one."),
                Misconception(Fraction(1, ROLLS), "The red die has more than one turn symbol."),
            ],
            hints=["Count the boxes with ↻↻."],
            worked=f"{TWO * ROLLS} boxes of {ROLLS}. Neither die affects the other: they are independent. "
            f"So you can also multiply: {GREEN} × {RED} = {TWO}.",
        ),
        Check(
            "exact",
            "What is the exact chance of at least one turn symbol?",
            answer=AT_LEAST_ONE,
            misconceptions=[
                Misconception(GREEN + RED, "You added the two chances, and that counts the ↻↻ boxes twice."),
                Misconception(
                    AT_LEAST_ONE - TWO, "At least one means one or two. Count the ↻↻ boxes as well."
                ),
                Misconception(1 - AT_LEAST_ONE, "That is the chance of no turn symbol at all."),
            ],
            hints=[
                "Count every box that has a ↻, once.",
                "Or count the boxes with none, and take those away.",
            ],
            worked=f"{AT_LEAST_ONE * ROLLS} boxes of {ROLLS}. Or add, and take off the overlap: "
            f"{GREEN} + {RED} − {TWO} = {AT_LEAST_ONE}.",
        ),
        Comparison(
            "compare",
            "How close were you?",
            needs=["guess", "exact"],
            title="At least one turn symbol",
            prediction="guess",
            simulation="simulation",
            exact=AT_LEAST_ONE,
        ),
        Check(
            "green-mean",
            "A turn symbol is worth 0 points. How many points does the green die give on average?",
            kind="number",
            answer=GREEN_MEAN,
            misconceptions=[
                Misconception(
                    GREEN_NUMBERS, "You left out the turn symbol. Away from the well, it is not rolled again."
                ),
                Misconception(Fraction(7, 2), "That is an ordinary die. This one has a 0 in place of the 1."),
            ],
            hints=["Picture six rolls, one of each face. Share their points out over the six rolls."],
            worked=f"{GREEN_MEAN * 6} points in 6 rolls is {GREEN_MEAN} a roll. This is the expected value, "
            "though no roll ever gives it!",
        ),
        Check(
            "both-mean",
            "And how many points do both dice give on average?",
            kind="number",
            answer=BOTH_MEAN,
            misconceptions=[
                Misconception(GREEN_MEAN + RED_NUMBERS, "The red die's turn symbols count too, as 0 points."),
                Misconception(2 * GREEN_MEAN, "The red die is not another green one. Find its own average."),
                Misconception(RED_MEAN, "That is the red die alone. Add the green one."),
            ],
            hints=["Find the red die's average in the same way.", "Averages simply add up."],
            worked=f"The red die adds {RED_MEAN}: {GREEN_MEAN} + {RED_MEAN} = {BOTH_MEAN}. "
            "On average, both dice take you further.",
        ),
        Trial(
            "finish",
            "One turn to get home",
            needs=["guess"],
            start=_close_finish,
            ending=_last_turn,
            outcomes={
                f"{name}: {ending}": f"{dice}-{id}"
                for dice, name in DICE_NAMES.items()
                for ending, id in ENDINGS.items()
            },
            goes=8,
            by_hand=None,
            noun="turn",
        ),
        MultipleChoice(
            "choose",
            "Which dice give Gobo the better chance of getting home this turn?",
            options=[
                Option(
                    "both",
                    "Both dice",
                    "More points, yes. But how many does he need, and what does one ↻ do here?",
                ),
                Option("green", "The green die alone"),
                Option("same", "It makes no difference", "Compare the chance of a turn symbol for each."),
            ],
            hints=["Any number on the green die is enough. So all that matters is avoiding a turn symbol."],
            worked=f"Green gets him home {_chance_of('home', 'green')} of the time, and both dice only "
            f"{_chance_of('home', 'both')}. Extra points are no use to him here.",
        ),
        Exhibit(
            "turns",
            "What the choice is worth",
            needs=["both-mean", "choose"],
            draw=_turns_needed,
            caption="Shorter is better. Over a whole game, both dice beat the green one alone. "
            "In this finish it is the other way round. So the best player looks at the board every turn.",
        ),
        Explanation(
            "explain",
            "Write some advice for a new player: when should they roll both dice, and when not?",
            model="Think about what you need this turn, and not only about the average. Extra points help on "
            "a long walk. Before you take them, look at what a turn symbol would do.",
        ),
    ],
    notes=Notes(
        ages="13 and up",
        before="Lessons 1 and 2, and the mean.",
        aims=[
            "Use a table of two dice for 'and' and 'or', without counting the overlap twice.",
            "Work out expected values, and add them.",
            "See that the best choice depends on the aim, and not only on the average.",
        ],
        minutes=(3, 6, 5, 3, 22, 6),
        real_dice=f"{REAL_GREEN} {REAL_RED} Roll both. At least one turn symbol is a success.",
        discussion=[
            "Adding the chances of three red dice would give more than 1. What has gone wrong?",
            "Can a turn symbol ever help you? Look at where the Trash Heap is, and where the radish is.",
            "Where else is the choice with the best average not the one to take?",
        ],
        standards=["7.SP.C.8", "HSS-CP.A.2", "HSS-CP.B.7", "HSS-MD.A.2", "HSS-MD.A.3", "HSS-MD.B.5"],
        background=[f"{RED_DIE} Every figure for both dice depends on that guess."],
    ),
)
