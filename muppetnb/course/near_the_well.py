"""The few spaces on the arrow as a Markov chain: the green die alone, always heading for the well."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from muppetnb.chance import Chain, Experiment, Spinner
from muppetnb.course.common import ROCK, WORKS, nearly_home
from muppetnb.games.fraggle_rock.bots.walking import steps_to
from muppetnb.games.fraggle_rock.rules.dice import Face
from muppetnb.games.fraggle_rock.rules.moves import RockMove

HOME = "home"
STATES = {space: f"{away} away" for away, space in enumerate(ROCK.arrow, 1)}
SPACES = {state: space for space, state in STATES.items()}
SET_BACK = ROCK.green.given(lambda face: isinstance(face, int) and face not in ROCK.succeeds).map(
    lambda face: STATES[ROCK.landing(int(face))]
)


def towards_the_well(moves: Sequence[RockMove]) -> RockMove:
    return min(moves, key=lambda move: steps_to(ROCK, ROCK.well)[move.to])


@cache
def walked_to(space: str, face: Face) -> str:
    rolled = nearly_home(space, seed=0).state.after("green").after(face)
    return towards_the_well(rolled.options).to if rolled.phase == "move" else space


def chain(start: str, works: Fraction = WORKS) -> Chain[str]:
    """One step is one turn, its jump included. `works` is the chance of that jump."""
    jump = Spinner({True: works, False: 1 - works}).then(lambda worked: HOME if worked else SET_BACK)

    def turn(state: str) -> Experiment[str] | None:
        if state == HOME:
            return None
        walk = ROCK.green.map(lambda face: walked_to(SPACES[state], face))
        return walk.then(lambda space: jump if space == ROCK.well else STATES[space])

    return Chain(start, turn)


def break_even(start: str, turns: float) -> float:
    """The jump's chance at which the well takes so many turns on average."""
    low, high = Fraction(0), Fraction(1)
    while high - low > 1e-5:
        middle = (low + high) / 2
        low, high = (middle, high) if chain(start, middle).mean_steps() > turns else (low, middle)
    return float(low)
