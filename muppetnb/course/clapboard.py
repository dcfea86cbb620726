"""Lesson 1: sample spaces, and which outcomes are equally likely."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from muppetnb.charts import Chart
from muppetnb.charts.classroom import grid
from muppetnb.classroom.activities import Comparison, Exhibit, Measure, Trial
from muppetnb.classroom.draws import Simulation
from muppetnb.classroom.lesson_plan import Notes
from muppetnb.classroom.questions import Check, Explanation, Misconception, MultipleChoice, Option, Prediction
from muppetnb.course.common import module_plan
from muppetnb.engine.board_file import board_or_stock
from muppetnb.engine.state import Transition
from muppetnb.games.muppet_show.game import MuppetShow
from muppetnb.games.muppet_show.rules.board import ShowBoard
from muppetnb.games.muppet_show.rules.script import KINDS, Instruction

STAGE = board_or_stock(None, ShowBoard)
LINE = STAGE.clapboard.map(lambda spin: STAGE.script[spin])
KIND = LINE.map(lambda line: KINDS[line.kind].label)
KIND_IDS = {names.label: kind for kind, names in KINDS.items()}
RIVAL = KINDS["other"].label

ACTS, SCENES, SPINS = len(STAGE.acts.faces), len(STAGE.scenes.faces), len(STAGE.script)
P_RIVAL = KIND.p(RIVAL)
P_ONLY_SET, P_EITHER = KIND.p(KINDS["set"].label), KIND.p(KINDS["either"].label)


def _in_a_box(line: Instruction) -> str:
    return "\n".join([*KINDS[line.kind].short.rsplit(maxsplit=1), str(line.steps)])


def script_table() -> Chart:
    rows = [["", *(f"Scene {scene}" for scene in STAGE.scenes.faces)]]
    for act in STAGE.acts.faces:
        lines = [STAGE.script[act, scene] for scene in STAGE.scenes.faces]
        rows.append([f"Act {act}", *map(_in_a_box, lines)])
    return grid("The Script", rows, (72, 52), "Each box says what to move, and how many steps.")


def _kind_spun(events: Sequence[Transition[Any]]) -> str | None:
    spins = [event.outcome for event in events if event.before.phase == "spin"]
    return KINDS[STAGE.script[spins[0]].kind].label if spins else None


PLAN = module_plan(
    id="1",
    number=1,
    slug="the-clapboard",
    title="Which instruction will the clapboard give?",
    topic="Sample spaces, equally likely outcomes",
    measure=Measure("Spins that move a rival's Muppet", RIVAL, go=KIND),
    steps=[
        Prediction("guess", "You spin once. What is the chance that you get to move a rival's Muppet?"),
        Trial(
            "board",
            "Spin and move",
            needs=["guess"],
            start=lambda seed: MuppetShow(first="red", seed=seed),
            ending=_kind_spun,
            outcomes=KIND_IDS,
            carry_on=True,
            goes=30,
            by_hand=6,
            noun="spin",
        ),
        Simulation(
            "simulation",
            "Let the computer spin",
            needs=["guess"],
            experiment=KIND,
            event=RIVAL,
            outcomes=KIND_IDS,
            reveal="exact",
        ),
        Check(
            "spins",
            f"There are {ACTS} Acts and {SCENES} Scenes. In how many different ways can the clapboard land?",
            kind="count",
            answer=SPINS,
            misconceptions=[
                Misconception(ACTS + SCENES, "You added. But every Act can turn up with every Scene."),
                Misconception(
                    len(KINDS), "That counts kinds of instruction. Count pairs, like Act 2, Scene 7."
                ),
            ],
            hints=["How many pairs start with Act 1?", "There are just as many for each of the other Acts."],
            worked=f"{ACTS} × {SCENES} = {SPINS} pairs. This list of all that can happen is the sample "
            "space.",
        ),
        Exhibit("script", "Everything that can happen", needs=["guess", "spins"], draw=script_table),
        Check(
            "exact",
            "Use the Script. What is the exact chance that a spin moves a rival's Muppet?",
            answer=P_RIVAL,
            misconceptions=[
                Misconception(
                    Fraction(1, len(KINDS)),
                    "It is one kind out of five, but do all kinds fill as many boxes?",
                ),
                Misconception(
                    Fraction(1, SPINS), "That is the chance of one box. More than one says rival's Muppet."
                ),
                Misconception(
                    P_RIVAL / (1 - P_RIVAL), "Put all the boxes at the bottom, the rival's boxes included."
                ),
            ],
            hints=["Count the boxes that say rival's Muppet.", "Chance = boxes that count ÷ all the boxes."],
            worked=f"{P_RIVAL * SPINS} of the {SPINS} equally likely boxes say so: {P_RIVAL}.",
        ),
        Comparison(
            "compare",
            "How close were you?",
            needs=["guess", "exact"],
            title="Moving a rival's Muppet",
            prediction="guess",
            simulation="simulation",
            exact=P_RIVAL,
        ),
        Check(
            "not",
            "Your rival spins. What is the chance that the spin does not let them move one of your Muppets?",
            answer=1 - P_RIVAL,
            misconceptions=[
                Misconception(P_RIVAL, "That is the chance that it does. What is left over?"),
                Misconception(1 - Fraction(1, len(KINDS)), "Count boxes, not kinds."),
            ],
            hints=["It either does or it doesn't, so the two chances add up to 1."],
            worked=f"1 − {P_RIVAL} = {1 - P_RIVAL}. There is no need to count all those boxes.",
        ),
        Check(
            "set",
            "You badly want to move a Set. What is the chance that your spin allows it?",
            answer=P_ONLY_SET + P_EITHER,
            misconceptions=[
                Misconception(
                    P_ONLY_SET, "Two kinds of box let you move a Set. You have counted one of them."
                ),
                Misconception(Fraction(2, len(KINDS)), "Two kinds, yes. But how many boxes?"),
            ],
            hints=['Look for "any Set", and for "Set or own".'],
            worked="No box is of both kinds, so add them: "
            f"{P_ONLY_SET} + {P_EITHER} = {P_ONLY_SET + P_EITHER}.",
        ),
        MultipleChoice(
            "equal",
            "Which of these are equally likely?",
            options=[
                Option(
                    "kinds", "The five kinds of instruction", "Compare two kinds in the Script, box by box."
                ),
                Option("pairs", "All the pairs of an Act and a Scene"),
                Option(
                    "steps", "Moving 1, 2, 3 or 4 steps", "Count the boxes with a 1, then those with a 4."
                ),
            ],
            hints=["Which of them gets exactly one box each?"],
            worked="Each pair has one box. Always count in outcomes that are equally likely.",
        ),
        Explanation(
            "explain",
            "A friend says: \"Either I move a rival's Muppet or I don't, "
            "so it's fifty-fifty.\" What do you say?",
            needs=["exact"],
            model=f"Two possibilities need not be equally likely. The {SPINS} boxes are, and only "
            f"{P_RIVAL * SPINS} of them move a rival's Muppet.",
        ),
    ],
    notes=Notes(
        ages="12 and up",
        before="Fractions and percentages. No earlier lesson.",
        aims=[
            "List a sample space, and find a chance by counting equally likely outcomes.",
            "Tell outcomes that are equally likely from outcomes that only have a name each.",
            "Find the chance of 'not', and of 'or' for events that can't happen together.",
        ],
        minutes=(5, 10, 6, 4, 14, 6),
        real_dice="Draw one of the cards 1 to 4 for the Act, and one of 1 to 10 for the Scene. Read the "
        "instruction off the Script, and put the cards back. Moving a rival's Muppet is a success.",
        discussion=[
            "Did any group never move a rival's Muppet? Does that make its chance 0?",
            "How would you rewrite the Script to make the five kinds equally likely?",
            "We assumed that both spinners are fair. How could you test a real one?",
        ],
        standards=["7.SP.C.5", "7.SP.C.6", "7.SP.C.7", "7.SP.C.8", "HSS-CP.A.1"],
    ),
)
