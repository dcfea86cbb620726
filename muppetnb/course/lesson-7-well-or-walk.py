"""Lesson 7's figures: the spaces on the arrow as a Markov chain, with the green die alone."""

from fractions import Fraction
from functools import cache
from typing import Any

import muppetnb as mnb
from muppetnb.chance.formatting import decimal_text, percent
from muppetnb.charts import Chart
from muppetnb.charts.classroom import amounts, grid
from muppetnb.language import shown_name, tr

ROCK = mnb.FraggleRock().board
START, HOME, WELL = "4 away", "home", "the well"
SPACES = {f"{away} away": space for away, space in enumerate(ROCK.arrow, 1)}
NAMES = list(SPACES)
STATES = {space: state for state, space in SPACES.items()} | {ROCK.well: WELL}
WORKS = mnb.well_jump().p("pool")
SET_BACK = ROCK.green.again_on({"turn", *ROCK.succeeds}).map(lambda face: STATES[ROCK.landing(int(face))])
WELLS = {f"{chance}%": Fraction(chance, 100) for chance in (50, 40, 30, 25, 20, 15, 10)}


def head_for_the_well(game: mnb.FraggleRock) -> None:
    if game.moves:
        game.move(min(game.moves, key=lambda move: ROCK.distances_from(ROCK.well)[move.to]))
    else:
        game.jump() if game.phase == "jump" else game.roll()


@cache
def walked_to(state: str, face: Any) -> str:
    game = mnb.FraggleRock(["boober"], seed=0)
    game.arrange({"boober": SPACES[state]}, todo={"boober": []}, cave=0, garden=0)
    game.roll(green=face)
    if game.moves:
        head_for_the_well(game)
    return STATES[game.positions["boober"]]


WALKS = {
    state: mnb.Die([walked_to(state, face) for face in ROCK.green.faces], name="roll") for state in SPACES
}


def chain(start: str, works: Fraction = WORKS) -> mnb.Chain[str]:
    """One step is one turn, its jump included. `works` is the chance of that jump."""
    jump = mnb.Spinner({True: works, False: 1 - works}).then(lambda worked: HOME if worked else SET_BACK)
    turns = {state: walk.then(lambda to: jump if to == WELL else to) for state, walk in WALKS.items()}
    return mnb.Chain(start, turns.get)


def break_even(turns: float) -> float:
    """The jump's chance at which the well takes so many turns on average."""
    low, high = Fraction(0), Fraction(1)
    while high - low > 1e-5:
        middle = (low + high) / 2
        low, high = (middle, high) if chain(START, middle).mean_steps() > turns else (low, middle)
    return float(low)


JUMP = mnb.Spinner({HOME: WORKS, "sent back": 1 - WORKS}, name="jump")
FIRST_TURN = WALKS[START].then(lambda to: JUMP if to == WELL else to)
QUICK_TRIP = chain(START).after(3).map(lambda state: "1 to 3 turns" if state == HOME else "longer")
REACHES, HOME_AT_ONCE, BY_EXACT_ROLL = WALKS[START].p(WELL), FIRST_TURN.p(HOME), ROCK.green.p(4) * WORKS

TURNS_FROM = {state: chain(state).mean_steps() for state in SPACES}
AFTER_A_MISS = SET_BACK.map(TURNS_FROM.get).mean()
AT_THE_WELL = (1 - WORKS) * AFTER_A_MISS
JUMPS, WITH_THIS_TURN = 1 / WORKS, AT_THE_WELL + 1
WALK = mnb.solve([], dice="green", well=False).average_turns(SPACES[START])
BREAK_EVEN, IF_A_JUMP_TOOK_A_TURN = break_even(WALK), Fraction(1, round(WALK))

AFTER_EACH_MISS = " + ".join(decimal_text(TURNS_FROM[state], 3) for state in SET_BACK.exact())
AT_THE_WELL_TEXT, BY_THE_WELL = decimal_text(AT_THE_WELL, 3), decimal_text(TURNS_FROM[START], 2)
WALK_TURNS, WALK_EXACTLY, BREAK_EVEN_TEXT = round(WALK), f"{WALK:.3f}", percent(BREAK_EVEN)


def one_turn(shown_as: str) -> Chart:
    if shown_as == "arrows":
        return chain(START).plot()
    rows = [["", *(tr("to {state}", state=shown_name(state)) for state in (HOME, *SPACES))]]
    for state in SPACES:
        chances = chain(state).after(1).exact()
        heading = tr("from {state}", state=shown_name(state))
        rows.append([heading, *(str(chances.get(to, "")) for to in (HOME, *SPACES))])
    return grid(tr("The probability of each move"), rows, (96, 30))


def turns_from_each() -> Chart:
    return amounts(tr("Home by the well"), tr("Average turns still needed"), TURNS_FROM)


def well_or_walk(works: Fraction) -> Chart:
    trip = chain(START, works)
    turns = {
        tr("Well, 1,000 simulated trips"): trip.steps().simulate(1000).mean(),
        tr("Well, exactly"): trip.mean_steps(),
        tr("Walking"): WALK,
    }
    title = tr("If a jump works {share} of the time", share=percent(works))
    return amounts(title, tr("Average turns to get home"), turns, most=20)
