"""Positions, experiments and questions that several lessons share."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from muppetnb.classroom.activities import Measure, Trial
from muppetnb.classroom.lesson_plan import LessonPage, LessonPlan
from muppetnb.classroom.questions import Check, Misconception
from muppetnb.classroom.step import LessonStep
from muppetnb.engine.board_file import board_or_stock
from muppetnb.engine.state import Transition
from muppetnb.games.fraggle_rock.experiments import well_jump
from muppetnb.games.fraggle_rock.game import FraggleRock
from muppetnb.games.fraggle_rock.rules.board import RockBoard
from muppetnb.games.fraggle_rock.rules.dice import TURN
from muppetnb.games.muppet_show.match import ShowMatch
from muppetnb.games.muppet_show.words import WORDS
from muppetnb.text import listed

ROCK = board_or_stock(None, RockBoard)
JUMP = well_jump()
JUMP_ENDINGS = dict(zip(JUMP.exact(), ["pool", "back-4", "back-5", "back-6"], strict=True))
WORKS = JUMP.p("pool")
FIRST_ROLL_WORKS = ROCK.green.p(ROCK.succeeds)
LUCKY = listed(sorted(ROCK.succeeds), "or")
DECIDING = sum(face != TURN for face in ROCK.green.faces)

REAL_GREEN = "An ordinary die is the green die: read 1 as the turn symbol."
REAL_RED = "A second die is the red one (its faces are our guess): read 4, 5 and 6 as the turn symbol."
REAL_JUMP = f"{REAL_GREEN} For a jump, roll until you get a number. {LUCKY} is a success."

JUMPS_THAT_WORK = Measure("Jumps that end in the pool", "pool", go=JUMP)

RECALL = Check(
    "recall",
    "Warm up: what is the exact chance that one jump at the well ends in the pool?",
    answer=WORKS,
    misconceptions=[
        Misconception(FIRST_ROLL_WORKS, "That is the chance for one roll. What happens on the turn symbol?")
    ],
    hints=["A turn symbol is rolled again, so count only the faces that end the jump."],
    worked=f"{DECIDING} faces end the jump, and {len(ROCK.succeeds)} of them reach the pool: {WORKS}.",
)


def nearly_home(space: str, seed: int, fraggle: str = "gobo", cave: int = 0) -> FraggleRock:
    """One Fraggle, with nothing left to collect."""
    game = FraggleRock([fraggle], seed=seed)
    game.arrange({fraggle: space}, todo={fraggle: []}, cave=cave, garden=0)
    return game


def jumps_in(events: Sequence[Transition[Any]]) -> list[str]:
    """How each finished jump ended, named as in JUMP."""
    faces = [event.outcome for event in events if event.before.phase == "jump" and event.outcome != TURN]
    return [ROCK.jump_result(face) for face in faces]


def single_jumps(goes: int) -> Trial:
    return Trial(
        "board",
        "Jump at the well",
        needs=["guess"],
        start=lambda seed: nearly_home(ROCK.well, seed),
        ending=lambda events: next(iter(jumps_in(events)), None),
        outcomes=JUMP_ENDINGS,
        buttons={"jump": "Roll the die"},
        goes=goes,
        by_hand=5,
        noun="jump",
    )


def whole_games(match: ShowMatch, goes: int) -> Trial:
    return Trial(
        "board",
        f"{WORDS.player(match.starter)} starts every game",
        needs=["guess"],
        start=lambda seed: match.game(seed=seed),
        ending=lambda events: next((f"{e.after.winner} won" for e in events[-1:] if e.after.winner), None),
        outcomes={f"{colour} won": colour for colour in match.colours},
        goes=goes,
        by_hand=0,
        noun="game",
    )


def module_plan(measure: Measure, steps: Sequence[LessonStep], **head: Any) -> LessonPlan:
    steps = [
        replace(step, measure=measure) if isinstance(step, Trial) and step.key == "board" else step
        for step in steps
    ]
    board = next(step for step in steps if isinstance(step, Trial) and step.key == "board")
    return LessonPlan(steps=steps, pages=[LessonPage("", steps)], counted=board, **head)
