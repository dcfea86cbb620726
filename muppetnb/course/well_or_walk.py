"""Lesson 7: a Markov chain, and a decision that rests on it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from muppetnb.chance.formatting import decimal_text, percent
from muppetnb.charts import Chart
from muppetnb.charts.classroom import amounts, grid
from muppetnb.classroom.activities import Comparison, Exhibit, Measure, Trial
from muppetnb.classroom.draws import Simulation
from muppetnb.classroom.lesson_plan import Notes
from muppetnb.classroom.questions import Check, Explanation, Misconception, MultipleChoice, Option, Prediction
from muppetnb.course.common import REAL_GREEN, RECALL, ROCK, WORKS, module_plan, nearly_home
from muppetnb.course.near_the_well import (
    HOME,
    SET_BACK,
    SPACES,
    break_even,
    chain,
    towards_the_well,
    walked_to,
)
from muppetnb.engine.state import Transition
from muppetnb.games.fraggle_rock.game import FraggleRock
from muppetnb.games.fraggle_rock.solver import solve

START, QUICK = "4 away", 3
TRIPS = {QUICK: f"1 to {QUICK} turns", 6: "4 to 6 turns", 10: "7 to 10 turns"}
LONGEST = "11 turns or more"

WALK = solve([], dice="green", well=False).average_turns(SPACES[START])
TURNS_FROM = {state: chain(state).mean_steps() for state in SPACES}
BREAK_EVEN = break_even(START, WALK)
REACHES = ROCK.green.p(lambda face: walked_to(SPACES[START], face) == ROCK.well)
HOME_AT_ONCE = chain(START).after(1).p(HOME)
AFTER_A_MISS = SET_BACK.map(lambda state: TURNS_FROM[state]).mean()
AT_THE_WELL = (1 - WORKS) * AFTER_A_MISS
QUICK_TRIP = chain(START).after(QUICK).map(lambda state: TRIPS[QUICK] if state == HOME else "longer")


def _head_for_the_well(game: FraggleRock) -> None:
    if game.moves:
        game.move(towards_the_well(game.moves))
    else:
        game.jump() if game.phase == "jump" else game.roll()


def _length(events: Sequence[Transition[Any]]) -> str | None:
    if not events or not events[-1].after.winner:
        return None
    turns = sum(event.before.stage == "green" for event in events)
    return next((name for most, name in TRIPS.items() if turns <= most), LONGEST)


def _one_turn() -> Chart:
    states, rows = [HOME, *SPACES], []
    for state in SPACES:
        chances = chain(state).after(1).exact()
        rows.append([f"from {state}", *(str(chances.get(to, "")) for to in states)])
    return grid("The chance of each move", [["", *(f"to {state}" for state in states)], *rows], (96, 30))


def _well_or_walk(works: Fraction) -> Chart:
    trip = chain(START, works)
    turns = {
        "By the well, 1,000 simulated trips": trip.steps().simulate(1000).mean(),
        "By the well, exactly": trip.mean_steps(),
        "Walking": WALK,
    }
    return amounts(
        f"If a jump works {percent(works)} of the time", "Average turns to get home", turns, most=20
    )


PLAN = module_plan(
    id="7",
    number=7,
    slug="well-or-walk",
    title="How bad must the well be before you walk?",
    topic="Markov chains, decisions",
    measure=Measure(f"Trips that take {TRIPS[QUICK]}", TRIPS[QUICK], go=QUICK_TRIP),
    steps=[
        RECALL,
        Prediction(
            "guess",
            f"Walking home takes about {WALK:.0f} turns. Imagine that the jump gets harder and harder. "
            "At what chance of success would the well be just as slow as walking?",
        ),
        Trial(
            "board",
            "Go home by the well",
            needs=["guess"],
            start=lambda seed: nearly_home(SPACES[START], seed, "boober"),
            ending=_length,
            step=_head_for_the_well,
            outcomes={label: f"to-{most}" for most, label in TRIPS.items()} | {LONGEST: "longer"},
            buttons={
                "roll": "Roll the green die",
                "move": "Walk towards the well",
                "jump": "Roll for the jump",
            },
            goes=20,
            by_hand=2,
            noun="trip",
        ),
        Simulation(
            "simulation",
            f"How often is he home within {QUICK} turns?",
            needs=["guess"],
            experiment=QUICK_TRIP,
            event=TRIPS[QUICK],
            reveal="one-turn",
        ),
        Check(
            "one-turn",
            f"Boober is {START}. What is the chance that he is home after just one turn?",
            answer=HOME_AT_ONCE,
            misconceptions=[
                Misconception(REACHES, "That gets him to the well. The jump has to work too."),
                Misconception(WORKS, "That is the jump alone. First he has to reach the well."),
                Misconception(
                    ROCK.green.p(4) * WORKS, "He needs no exact roll: a bigger number reaches the well too."
                ),
            ],
            hints=["Which rolls take him as far as the well?", "He needs such a roll, and then a good jump."],
            worked=f"{REACHES} to reach the well × {WORKS} for the jump = {HOME_AT_ONCE}.",
        ),
        Exhibit(
            "chain",
            "Where one turn can lead",
            needs=["guess", "one-turn"],
            draw=lambda picture: picture(),
            settings={"As a table": _one_turn, "As arrows": chain(START).plot},
            caption=f"Start from {START}, and find your {HOME_AT_ONCE}. "
            "The chances from each state add up to 1.",
        ),
        MultipleChoice(
            "memory",
            f"Boober and Red are both {START}. He has just arrived. She has already missed five jumps. "
            "Who needs fewer turns from now, on average?",
            options=[
                Option("boober", "Boober", "Her bad luck is over and done with. Do they use different rows?"),
                Option("red", "Red", "Nobody is ever due. Do they use different rows?"),
                Option("same", "They need the same"),
            ],
            hints=["Does anything in the table depend on how you got there?"],
            worked="All that matters is where you are now. That is what makes this a Markov chain, "
            "and it is why one number for each state is enough.",
        ),
        Exhibit(
            "turns",
            "How long it takes from each state",
            needs=["guess", "one-turn"],
            draw=lambda: amounts("Home by the well", "Average turns still needed", TURNS_FROM),
        ),
        Check(
            "at-the-well",
            "Boober stands at the well, about to jump. Use the bars: how many more turns does he need "
            "after this one, on average?",
            kind="number",
            answer=AT_THE_WELL,
            within=0.03,
            misconceptions=[
                Misconception(
                    AFTER_A_MISS, "That is if the jump fails. Sometimes it works, and he needs 0 more."
                ),
                Misconception(1 / WORKS, "That counts jumps. He also needs turns to walk back to the well."),
                Misconception(AT_THE_WELL + 1, "Count only the turns after this one."),
            ],
            hints=[
                "List the five faces that can end the jump, and the turns still needed after each.",
                "Two of them need 0 turns. Read the other three off the bars, and average all five.",
            ],
            worked="(0 + 0 + "
            f"{' + '.join(decimal_text(TURNS_FROM[state], 3) for state in SET_BACK.exact())}) ÷ 5 "
            f"≈ {decimal_text(AT_THE_WELL, 3)}. Every bar is such an average of where you go next, "
            "plus 1 for the turn. The computer solves those six equations together.",
        ),
        Exhibit(
            "worse",
            "Make the well worse",
            needs=["guess", "recall"],
            draw=_well_or_walk,
            settings={f"{chance}%": Fraction(chance, 100) for chance in (50, 40, 30, 25, 20, 15, 10)},
        ),
        Check(
            "exact",
            "At what chance of success is the well just as slow as walking? Estimate it to the nearest 1%.",
            answer=BREAK_EVEN,
            within=0.0125,
            misconceptions=[
                Misconception(
                    Fraction(1, 2),
                    "A jump can fail more often than not and still be worth it. Compare the turns.",
                ),
                Misconception(
                    Fraction(1, round(WALK)),
                    "That would be right if a jump took one turn. He has to walk back too.",
                ),
            ],
            hints=[
                "Find two buttons with the well quicker for one, and slower for the other.",
                "It lies between.",
            ],
            worked=f"About {percent(BREAK_EVEN)}. Even a well that fails four times out of five beats "
            "walking!",
        ),
        Comparison(
            "compare",
            "How close were you?",
            needs=["guess", "exact"],
            title="The chance at which the well is as slow as walking",
            prediction="guess",
            own_goes=False,
            exact=BREAK_EVEN,
        ),
        Explanation(
            "explain",
            'Boober says: "The jump usually fails, so I am going to walk." Talk him round, '
            "or agree with him.",
            needs=["exact"],
            model=f"A miss costs only a few spaces, and he can try again. By the well he needs "
            f"{decimal_text(TURNS_FROM[START], 2)} turns on average, and on foot {WALK:.0f}. "
            "Weigh what each result costs, as well as how likely it is.",
        ),
    ],
    notes=Notes(
        ages="15 and up",
        before="Lessons 2, 4 and 5.",
        aims=[
            "Describe a game by its states and the chances of moving between them.",
            "Find an expected time by averaging over the next step.",
            "Compare two plans by expected value, and find where the decision tips.",
        ],
        minutes=(5, 7, 5, 3, 19, 6),
        real_dice=f"{REAL_GREEN} Start on space 4 of the arrow, and head for the well. "
        "A turn symbol loses the "
        f"turn, except in a jump. Each trip is a try. It is a success if you are home within {QUICK} turns.",
        discussion=[
            "Why do '1 away' and '2 away' need the same number of turns?",
            "Did any trip by the well take longer than walking? Was the well then the wrong choice?",
            "Your rival will be home in two turns. Is the average still what matters?",
        ],
        standards=["HSS-CP.A.5", "HSS-MD.A.2", "HSS-MD.B.5", "HSS-MD.B.7"],
        background=[
            f"Walking takes {WALK:.3f} turns: the green die alone, "
            "the best route that keeps out of the well, "
            "averaged over the ways the turntables can start. A worse well fails more often, "
            "but sends you back to the same three spaces, each as often as the others."
        ],
    ),
)
