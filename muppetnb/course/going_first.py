"""Lesson 8: simulation as evidence, how much of it is enough, and a confounder."""

from fractions import Fraction

from muppetnb.chance import together, wilson
from muppetnb.chance.formatting import percent
from muppetnb.classroom.activities import Arena, Comparison, Measure
from muppetnb.classroom.lesson_plan import Notes
from muppetnb.classroom.questions import Check, Explanation, Misconception, MultipleChoice, Option, Prediction
from muppetnb.course.common import ROCK, module_plan, whole_games
from muppetnb.games.fraggle_rock.rules.dice import TURN
from muppetnb.games.muppet_show.match import BOTS, IN_TURN, ShowMatch

RED_STARTS = ShowMatch(("red", "yellow"), "red")
TWINS = ShowMatch(("blue", "red"), IN_TURN, ("greedy", "greedy"))
BEST_BOT = "set"

WON, PLAYED, REACH = 13, 20, Fraction(2, 100)
ROUND = together(ROCK.green, ROCK.green).map(
    lambda rolls: "starter" if rolls[0] == TURN else "second" if rolls[1] == TURN else "nobody"
)
RACE = ROUND.again_on("nobody").p("starter")
ROUNDS = len(ROCK.green.faces) ** 2

PLAN = module_plan(
    id="8",
    number=8,
    slug="going-first",
    title="Does going first matter? Is your bot better?",
    topic="Simulation as evidence, sample size, confounders",
    measure=Measure("Games won by the starter", "red won"),
    steps=[
        Prediction(
            "guess", "Red and yellow are equally good, and red starts. What is the chance that red wins?"
        ),
        whole_games(RED_STARTS, goes=20),
        MultipleChoice(
            "twenty",
            f"One group's starter won {WON} of {PLAYED} games. The 95% interval is "
            f"{' to '.join(map(percent, wilson(WON, PLAYED)))}. What have they shown?",
            options=[
                Option(
                    "helps",
                    "Going first helps.",
                    "Is 50% inside their interval? Then luck alone could do this.",
                ),
                Option(
                    "same", "Going first makes no difference.", "60% and 70% are inside their interval too."
                ),
                Option("unknown", "Not much: they need more games."),
            ],
            hints=["Which chances could easily have given their result?"],
            worked="Their interval allows a big advantage, none at all, or even a handicap.",
        ),
        Arena("simulation", "Let the bots play", needs=["guess"], opening=RED_STARTS),
        Comparison(
            "compare",
            "How close were you?",
            needs=["guess", "simulation"],
            title="The starter wins (nobody knows the exact chance)",
            prediction="guess",
            simulation="simulation",
            exact=None,
        ),
        Check(
            "enough",
            "With n games, an interval reaches about 1/√n each way. "
            f"How many games make that {percent(REACH)}?",
            needs=["guess"],
            kind="count",
            answer=1 / REACH**2,
            within=100,
            misconceptions=[Misconception(1 / REACH, "That is √n. Now square it.")],
            hints=[f"{percent(REACH)} is {REACH}. So what is √n?"],
            worked=f"√n = {1 / REACH}, so n = {int(1 / REACH**2):,}. "
            "A small effect takes a lot of games to see.",
        ),
        Check(
            "race",
            "A tiny game: two players take turns to roll the green die, and the first to get the turn symbol "
            "wins. What is the exact chance that the starter wins?",
            answer=RACE,
            misconceptions=[
                Misconception(
                    Fraction(1, 2), "The die is the same. But does the second player always get to roll?"
                ),
                Misconception(
                    ROUND.p("starter"), "That is the first roll alone. If both miss, they go round again."
                ),
                Misconception(
                    1 - ROUND.p("nobody"), "That is the chance that somebody wins in the first round."
                ),
            ],
            hints=[
                f"Picture {ROUNDS} rounds of one roll each. How many does the starter win? "
                "And the other player?",
                "A round that nobody wins is played again, like the turn symbol at the well. "
                "Cross those out.",
            ],
            worked=f"In {ROUNDS} rounds the starter wins {ROUND.p('starter') * ROUNDS} and the other player "
            f"{ROUND.p('second') * ROUNDS}. The rest are played again, so it is {RACE}. "
            "The starter gets the ties!",
        ),
        Arena("bots", "Bot against bot", needs=["guess"], opening=TWINS),
        MultipleChoice(
            "twins",
            "Play 2,000 games or more with the settings as you found them: the same bot as blue and as red, "
            "taking turns to start. What best explains the result?",
            options=[
                Option("bot", "One bot is cleverer.", "They are the very same bot."),
                Option("start", "One of them starts more often.", "They take turns to start."),
                Option("colour", "One colour has an easier job."),
                Option("luck", "Nothing but luck.", "Add more games. Do the intervals still hold 50%?"),
            ],
            hints=["Swap the colours. Does the lead stay with the player, or go with the colour?"],
            worked="Blue beats red on this board, whoever plays it. "
            "Something that gets mixed up with what you "
            "want to test is a confounder. Red and yellow mirror each other, so they make a fair test.",
        ),
        MultipleChoice(
            "best",
            "Now set up a fair test, and try these bots against the greedy one. "
            "Which is clearly better than it?",
            options=[
                Option(
                    "muppets",
                    "Muppets first",
                    "In a fair test, with 2,000 games or more, is its whole interval above 50%?",
                ),
                Option(BEST_BOT, BOTS[BEST_BOT].name),
                Option(
                    "selfish", "ignores rivals", "In a fair test, is its whole interval above 50%, or below?"
                ),
            ],
            hints=["Use red and yellow, taking turns to start, and at least 2,000 games for each bot."],
            worked="Its whole interval ends up above 50%, with colour and starting ruled out.",
        ),
        Explanation(
            "explain",
            'Someone boasts: "My bot beat yours 11 games to 9." What would you ask before you believe it is '
            "better?",
            model="I would ask for far more games, and for the interval. Then I would ask what else was "
            "different between the two bots, apart from how they play, and whether that was swapped round.",
        ),
    ],
    notes=Notes(
        ages="14 and up",
        before="Lessons 2 and 3, and square roots.",
        aims=[
            "Use a simulation as evidence where no exact answer is within reach.",
            "Choose a sample size for the effect that you want to see.",
            "Spot a confounder, and design a test that rules it out.",
        ],
        minutes=(3, 9, 6, 5, 17, 5),
        real_dice="Play The Muppet Show on the printed board, red against yellow, with red starting. "
        "Draw cards for the Act (1 to 4) and the Scene (1 to 10). A win for red is a success.",
        discussion=[
            "Did the whole class together play enough games to settle it?",
            "Our evidence is about bots. What would it take to say the same of people?",
            "Pupils who eat breakfast get better marks. What might be playing the part of colour?",
        ],
        standards=["7.SP.C.6", "7.SP.C.8", "HSS-IC.A.2", "HSS-IC.B.4", "HSS-IC.B.5"],
        background=[
            "The board is a reconstruction, so the difference between colours may not be in the boxed game. "
            "The class tally mixes games played by pupils with games played by bots."
        ],
        matches={
            "Going first": RED_STARTS,
            "Colour": TWINS,
            "The better bot": ShowMatch(("red", "yellow"), IN_TURN, (BEST_BOT, "greedy")),
        },
    ),
)
