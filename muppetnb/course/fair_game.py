"""Lesson 9: a project. Change the rules until the game is fair, and prove it."""

from fractions import Fraction

from muppetnb.chance import wilson
from muppetnb.chance.formatting import percent
from muppetnb.classroom.activities import Arena, Comparison, Measure
from muppetnb.classroom.lesson_plan import Notes
from muppetnb.classroom.questions import Check, Explanation, Misconception, MultipleChoice, Option, Prediction
from muppetnb.course.common import module_plan, whole_games
from muppetnb.games.fraggle_rock.match import RockMatch
from muppetnb.games.fraggle_rock.rules.dice import TURN
from muppetnb.games.fraggle_rock.words import RED_DIE
from muppetnb.games.muppet_show.match import ShowMatch

GOAL = Fraction(2, 100)
GREEN_STARTS = ShowMatch(("red", "blue", "green"), "green")
FAIR_FOR_TWO = ShowMatch(("red", "blue"), "red", changes=(("own", "one"),))
FAIR_FOR_THREE = ShowMatch(("red", "blue", "yellow"), "red", changes=(("set", "more"),))
FAIR_ROCK = RockMatch(players=2, green=(TURN, TURN, 1, 2, 3, 6))
EQUAL = Fraction(1, len(GREEN_STARTS.colours))

PLAN = module_plan(
    id="9",
    number=9,
    slug="design-a-fair-game",
    title="Design a fair game",
    topic="Project: house rules, judged with intervals",
    measure=Measure("Games won by green, who starts", "green won"),
    steps=[
        Prediction(
            "guess",
            "Red, blue and green are equally good, and green starts. What is the chance that green wins?",
        ),
        whole_games(GREEN_STARTS, goes=20),
        Arena("simulation", "Test the friends' way of playing", needs=["guess"], opening=GREEN_STARTS),
        Comparison(
            "compare",
            "How close were you?",
            needs=["guess", "simulation"],
            title="Green wins (nobody knows the exact chance)",
            prediction="guess",
            simulation="simulation",
            exact=None,
        ),
        Check(
            "limit",
            f"Fair means within {GOAL * 100} points of an equal share. With three players, "
            "what is the highest chance that any of them may have?",
            answer=EQUAL + GOAL,
            misconceptions=[
                Misconception(
                    Fraction(1, 2) + GOAL, "That is for two players. What is an equal share for three?"
                ),
                Misconception(EQUAL, "That is the equal share itself. A little more is allowed."),
                Misconception(EQUAL * (1 + GOAL), "Points are added straight on: 2 points above 10% is 12%."),
            ],
            hints=["Share 100% between three, then add the points."],
            worked=f"An equal share is {percent(EQUAL)}, "
            f"so fair is {percent(EQUAL - GOAL)} to {percent(EQUAL + GOAL)}.",
        ),
        MultipleChoice(
            "proof",
            "Two players test a design, and win 50 games each. The 95% intervals are "
            f"{' to '.join(map(percent, wilson(50, 100)))}. Have they shown that it is fair?",
            options=[
                Option(
                    "fair",
                    "Yes: the wins are equal.",
                    "A player whose chance is 57% could easily win just 50.",
                ),
                Option(
                    "unfair",
                    "No: they have shown that it is unfair.",
                    "50% is inside the intervals, so it may be fair.",
                ),
                Option("unknown", "Not yet: the intervals are too long."),
            ],
            hints=["Is every chance inside the interval a fair one?"],
            worked="The whole interval has to fit inside the fair zone. "
            f"That takes about {int(1 / GOAL**2):,} games "
            "if the wins come out dead level, and usually many more.",
        ),
        Arena("design", "Your game", needs=["guess"], opening=GREEN_STARTS, goal=float(GOAL)),
        MultipleChoice(
            "retest",
            "You try twenty designs, and one of them only just passes. What should you do before you boast?",
            options=[
                Option(
                    "nothing", "Nothing: a pass is a pass.", "Out of twenty tries, one may well pass by luck."
                ),
                Option("again", "Test that design again, with new games."),
                Option(
                    "trim",
                    "Leave out the games that spoil it.",
                    "Then the test would show whatever you wanted.",
                ),
            ],
            hints=["Think of the classes in lesson 3 whose intervals missed."],
            worked='The best of many tries is often a lucky one. Press "Forget these games", '
            "and test it afresh.",
        ),
        Explanation(
            "explain",
            "Write the note for the lid of the box: what you changed, why it helps, and how you know.",
            model="A good note gives the rules, says whose advantage they take away, and gives the number of "
            "games with each player's interval. It also admits that bots did the testing, not people.",
        ),
    ],
    notes=Notes(
        ages="14 and up",
        before="Lessons 3 and 8.",
        aims=[
            "Turn 'fair' into something that can be tested.",
            "Change one thing at a time, and judge each change by its intervals.",
            "Report a result with its evidence and its limits.",
        ],
        minutes=(3, 5, 4, 4, 22, 7),
        real_dice="Play The Muppet Show on the printed board with red, blue and green, and let green start. "
        "Draw cards for the Act (1 to 4) and the Scene (1 to 10). A win for green is a success.",
        discussion=[
            "Drawing lots for colours and for the start makes any game fair. "
            "Why might players still complain?",
            "Is your fair game still fun? How long does it last?",
            "Would it be fair between people, who don't play like these bots?",
        ],
        standards=["7.SP.C.7", "7.SP.C.8", "HSS-IC.B.4", "HSS-MD.B.6", "HSS-MD.B.7"],
        background=[
            "The goal can be reached: the table shows three designs that pass. In The Muppet Show, most of "
            "the work is done by letting a weak colour start. We know of no design for four that passes.",
            "In Fraggle Rock everybody starts in the pool, so the only advantage is going first. It counts "
            f"for less when the dice make the race longer and luckier. {RED_DIE}",
            "A good design needs 10,000 to 30,000 games to pass, "
            "so tell pupils to keep adding games while it is "
            "too early to say. Stopping at the first pass flatters a design, which is why it should be "
            "tested afresh. Each pupil's last design and its verdict come with the hand-in.",
        ],
        matches={
            "As the lesson starts": GREEN_STARTS,
            "Fair for two": FAIR_FOR_TWO,
            "Fair for three": FAIR_FOR_THREE,
            "Fair Fraggle Rock": FAIR_ROCK,
        },
    ),
)
