"""Lesson 2: rolling again, trees, and a first look at conditional probability."""

from fractions import Fraction

from muppetnb.classroom.activities import Comparison, Exhibit
from muppetnb.classroom.draws import Simulation
from muppetnb.classroom.lesson_plan import Notes
from muppetnb.classroom.questions import Check, Explanation, Misconception, Prediction
from muppetnb.course.common import (
    DECIDING,
    FIRST_ROLL_WORKS,
    JUMP,
    JUMP_ENDINGS,
    JUMPS_THAT_WORK,
    LUCKY,
    REAL_JUMP,
    ROCK,
    WORKS,
    module_plan,
    single_jumps,
)
from muppetnb.games.fraggle_rock.rules.dice import TURN

FACES = len(ROCK.green.faces)
AGAIN = ROCK.green.p(TURN)
SECOND_ROLL_WORKS = AGAIN * FIRST_ROLL_WORKS
WORST = list(JUMP.exact())[-1]
WORST_IF_FAILED = JUMP.given(lambda outcome: outcome != "pool").p(WORST)

PLAN = module_plan(
    id="2",
    number=2,
    slug="the-well-jump",
    title="Will the jump work?",
    topic="Re-rolls, trees, conditional probability",
    measure=JUMPS_THAT_WORK,
    steps=[
        Prediction("guess", "Gobo is at the well. What is the chance that his jump ends in the pool?"),
        single_jumps(goes=20),
        Simulation(
            "simulation",
            "Let the computer jump",
            needs=["guess"],
            experiment=JUMP,
            event="pool",
            outcomes=JUMP_ENDINGS,
            reveal="exact",
        ),
        Check(
            "first-roll",
            "What is the chance that Gobo's very first roll takes him to the pool?",
            answer=FIRST_ROLL_WORKS,
            misconceptions=[
                Misconception(Fraction(1, FACES), "That is one face. How many faces take him to the pool?"),
                Misconception(
                    WORKS, "This is about one roll only, and that can land on the turn symbol too."
                ),
                Misconception(
                    Fraction(1, 2), "Compare the good faces with all the faces, not with the bad ones."
                ),
            ],
            hints=["How many faces has the die, and how many of them reach the pool?"],
            worked=f"He needs {LUCKY}. That is {len(ROCK.succeeds)} faces out of {FACES}: "
            f"{FIRST_ROLL_WORKS}.",
        ),
        Check(
            "second-roll",
            "What is the chance that he rolls the turn symbol first, "
            "and reaches the pool with his second roll?",
            answer=SECOND_ROLL_WORKS,
            misconceptions=[
                Misconception(
                    AGAIN + FIRST_ROLL_WORKS, "You added. But needing two things is harder than needing one."
                ),
                Misconception(
                    FIRST_ROLL_WORKS, "That is the second roll alone. He needs the turn symbol first."
                ),
                Misconception(AGAIN / FACES, "Nearly. More than one face works on the second roll."),
            ],
            hints=[
                f"Picture {FACES**2} jumps. About how many start with the turn symbol?",
                f"About {AGAIN * FACES**2}. How many of those then roll {LUCKY}? "
                f"That is out of all {FACES**2}.",
            ],
            worked=f"{FIRST_ROLL_WORKS} of {AGAIN} is {AGAIN} × {FIRST_ROLL_WORKS} = {SECOND_ROLL_WORKS}. "
            "For one thing and then another, multiply.",
        ),
        Check(
            "exact",
            "Now the whole jump, however many rolls it takes. "
            "What is the exact chance that it ends in the pool?",
            answer=WORKS,
            misconceptions=[
                Misconception(
                    FIRST_ROLL_WORKS, "That is the first roll alone. What happens on the turn symbol?"
                ),
                Misconception(
                    Fraction(1, 2),
                    "A turn symbol is no success yet, and two endings need not be fifty-fifty.",
                ),
                Misconception(
                    FIRST_ROLL_WORKS + SECOND_ROLL_WORKS,
                    "Good start: that covers two rolls. But he might need three, or four... "
                    "Is there a short cut?",
                ),
                Misconception(1 - WORKS, "That is the chance that the jump fails."),
            ],
            hints=[
                "You could add up roll 1, roll 2, roll 3... for ever. Instead, "
                "think only about the last roll.",
                "The last roll is never the turn symbol. Which faces can it be? Is any of them likelier?",
            ],
            worked=f"The roll that ends the jump is one of {DECIDING} equally likely faces, and "
            f"{len(ROCK.succeeds)} of them work: {WORKS}. It is as if the turn symbol weren't on the die.",
        ),
        Exhibit(
            "tree",
            "The jump as a tree",
            needs=["exact"],
            draw=lambda: JUMP.tree("pool"),
            caption="The dashed arrow goes back to the start, "
            f"so its {AGAIN} is shared out equally among the {DECIDING} paths that finish.",
        ),
        Comparison(
            "compare",
            "How close were you?",
            needs=["guess", "exact"],
            title="The jump ends in the pool",
            prediction="guess",
            simulation="simulation",
            exact=WORKS,
        ),
        Check(
            "after-turn",
            "Gobo has just rolled the turn symbol. What is the chance now that this jump ends in the pool?",
            answer=WORKS,
            misconceptions=[
                Misconception(
                    AGAIN * WORKS, "The turn symbol has happened already, so don't multiply by its chance."
                ),
                Misconception(
                    SECOND_ROLL_WORKS, "The turn symbol has happened already. Start from where he is now."
                ),
                Misconception(
                    FIRST_ROLL_WORKS, "That is the next roll alone. He might get another turn symbol."
                ),
            ],
            hints=["Where is Gobo standing, and what does he have to do next?"],
            worked=f"He is just where he began, and the die remembers nothing: still {WORKS}.",
        ),
        Check(
            "given-miss",
            "You hear a groan from the next table: their jump failed. "
            f'What is the chance that it was "{WORST}"?',
            answer=WORST_IF_FAILED,
            misconceptions=[
                Misconception(
                    JUMP.p(WORST), "That was the chance before the groan. Which faces can you cross out now?"
                ),
                Misconception(
                    Fraction(1, FACES), "You know more than that. Which faces can end a failed jump?"
                ),
            ],
            hints=["List the faces that make a jump fail. It must have been one of those."],
            worked=f"Only the failing faces are left, all equally likely: {WORST_IF_FAILED}. "
            "A chance that uses what you know is called a conditional probability.",
        ),
        Explanation(
            "explain",
            f'A friend says: "{len(ROCK.succeeds)} faces out of {FACES} work, so the jump works '
            f'{len(ROCK.succeeds)} times in {FACES}." What have they missed?',
            needs=["exact"],
            model="The turn symbol is not a failure: you roll again, and may still make it. "
            f"Only {DECIDING} faces can end the jump, so the chance is {WORKS}.",
        ),
    ],
    notes=Notes(
        ages="12 and up",
        before="Lesson 1, and multiplying fractions.",
        aims=[
            "Multiply along the branches of a tree, and add the branches of an event.",
            "See that rolling again removes an outcome from the sample space.",
            "Work out a chance given some information, by crossing out what can't have happened.",
        ],
        minutes=(4, 8, 7, 4, 16, 6),
        real_dice=REAL_JUMP,
        discussion=[
            f"Could your own jumps tell {FIRST_ROLL_WORKS} from {WORKS}? Could the class's? The computer's?",
            "Could a jump go on for ever? What is the chance of five turn symbols in a row?",
            "Would more turn symbols on a bigger die change the chance? What would they change?",
        ],
        standards=["7.SP.C.6", "7.SP.C.7", "7.SP.C.8", "HSS-CP.A.3", "HSS-CP.B.6"],
        background=[
            f"Older pupils can sum the series {FIRST_ROLL_WORKS} + {SECOND_ROLL_WORKS} + "
            f"{AGAIN * SECOND_ROLL_WORKS} + ..., or solve p = {FIRST_ROLL_WORKS} + {AGAIN} × p. "
            f"Both give {WORKS}."
        ],
    ),
)
