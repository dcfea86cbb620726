"""Questions about a position on a board. The rules say what each roll or spin can do there."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from muppetnb.course.practice.equipment import ROCK, STAGE, line_text, script_table
from muppetnb.course.practice.wording import FRAGGLES, faces_text, power, saying
from muppetnb.engine import art
from muppetnb.engine.art.shapes import Point, Rect
from muppetnb.engine.art.svg import svg
from muppetnb.engine.grid import distances
from muppetnb.games.fraggle_rock.experiments import well_jump
from muppetnb.games.fraggle_rock.game import FraggleRock
from muppetnb.games.fraggle_rock.rules.dice import TURN, worth
from muppetnb.games.fraggle_rock.rules.state import RockState
from muppetnb.games.muppet_show.game import MuppetShow
from muppetnb.games.muppet_show.rules.cast import CAST
from muppetnb.games.muppet_show.rules.script import Instruction
from muppetnb.games.muppet_show.rules.state import ShowState
from muppetnb.language import N_, tr
from muppetnb.lessons.templates import Draws, Illustration, Problem, asks
from muppetnb.text import listed

GREEN, RED = faces_text(ROCK.green.faces), faces_text(ROCK.red.faces)
EXACT_ROLL = N_("A bigger roll gets there too.")
WORKS = well_jump().p("pool")


class Errand(NamedTuple):
    """A Fraggle some steps from where it wants to be, with the chance of getting there in one turn."""

    who: str
    story: str
    steps: int
    p: Fraction
    exact_roll: Fraction
    board: Illustration


def _window(points: Sequence[Point]) -> Rect:
    """Round the points with a margin, and inside the board."""
    xs, ys = zip(*points, strict=True)
    across = [art.centre(ROCK, space)[0] for space in ROCK.neighbours]
    cell = (max(across) - min(across)) / (ROCK.grid.width - 1)
    width, height = max(8 * cell, max(xs) - min(xs) + 3 * cell), max(6 * cell, max(ys) - min(ys) + 3 * cell)
    x = min(max(0, (min(xs) + max(xs) - width) / 2), max(across) + cell / 2 - width)
    return Rect(x, max(0, (min(ys) + max(ys) - height) / 2), width, height)


def _close_up(state: RockState, goal: str, closed: frozenset[str]) -> Illustration:
    """The part of the board that holds every shortest way to the goal, big enough to count the steps."""
    space = state.at[0]

    def draw() -> str:
        there, back = _steps_from(space, closed), _steps_from(goal, closed)
        ways = [art.centre(ROCK, at) for at in back if there[at] + back[at] == back[space]]
        return svg(art.picture(state), _window(ways))

    red = sorted(closed.intersection(ROCK.holes))
    holes = tr("The red holes are on {red}.", red=listed(red)) if red else tr("No trap is in the way.")
    part = tr("Part of the board, from {space} to {goal}.", space=space, goal=goal)
    return Illustration(f"{part} {holes}", draw)


@cache
def _alone(who: str) -> RockState:
    return FraggleRock([who.lower()], seed=0).state


@cache
def _steps_from(goal: str, closed: frozenset[str]) -> dict[str, int]:
    return distances(goal, lambda space: [near for near in ROCK.neighbours[space] if near not in closed])


@cache
def _chances(state: RockState, dice: str, goal: str, steps: int) -> tuple[Fraction, Fraction]:
    """Of being able to move to the goal, and of rolling just the steps to it."""
    in_hand = state.after(dice)
    assert in_hand.chance
    rolls = in_hand.chance.exact()
    rolled = {roll: in_hand.after(roll) for roll in rolls}
    good = {
        roll for roll, now in rolled.items() if now.phase == "move" and goal in [m.to for m in now.options]
    }
    return in_hand.chance.p(good), in_hand.chance.p({roll for roll in rolls if worth(roll).points == steps})


def _near_a_target(rng: Draws) -> Errand:
    who, (target, goal) = rng.choice(FRAGGLES), rng.choice(list(ROCK.targets.items()))
    cave, _ = rng.choice(ROCK.turntable_starts)
    red = ROCK.cave[cave].closed
    away = _steps_from(goal, red)
    space = rng.choice(sorted(space for space, steps in away.items() if 2 <= steps <= 6) or [goal])
    state = _alone(who)._replace(at=(space,), hands=(frozenset({target}),), cave=cave)
    say = saying(who=who, target=target, green=GREEN)
    story = say(
        "{who} needs target {target}. Red holes block the way, and any roll that is big enough will do. The "
        "green die has the faces {green} (the turn symbol ↻ is worth 0 points)."
    )
    board = _close_up(state, goal, red)
    return Errand(who, story, away[space], *_chances(state, "green", goal, away[space]), board)


def _near_the_well(rng: Draws) -> Errand:
    who, away = rng.choice(FRAGGLES), _steps_from(ROCK.well, frozenset(ROCK.traps))
    space = rng.choice(sorted(space for space, steps in away.items() if 3 <= steps <= 8))
    state = _alone(who)._replace(at=(space,), hands=(frozenset(),))
    say = saying(who=who, green=GREEN, red=RED)
    story = say(
        "{who} wants to reach the well's Jump space. Any total that is big enough will do. {who} rolls both "
        "dice: green has {green}, and red has {red} (the turn symbol ↻ is worth 0 points)."
    )
    board = _close_up(state, ROCK.well, frozenset(ROCK.traps))
    return Errand(who, story, away[space], *_chances(state, "both", ROCK.well, away[space]), board)


@asks("scale", 2)
def reach_a_target(rng: Draws) -> Problem:
    trip, faces = _near_a_target(rng), len(ROCK.green.faces)
    return Problem(
        f"{trip.story} "
        + tr("What is the probability that one roll lets {trip.who} reach the target?", trip=trip),
        trip.p,
        tr("Count the steps on the board. Which faces are enough?"),
        tr("{ways} of the {faces} faces are enough:", ways=trip.p * faces, faces=faces)
        + f" {trip.p * faces} ÷ {faces}",
        ("exact-roll", trip.exact_roll, tr(EXACT_ROLL)),
        ("symbol-left-out", trip.p / (1 - ROCK.green.p(TURN)), tr("The ↻ face is an outcome too.")),
        first_step=tr("The target is {trip.steps} steps away.", trip=trip),
        picture=trip.board,
    )


@asks("complement", 2)
def fall_short(rng: Draws) -> Problem:
    trip = _near_a_target(rng)
    return Problem(
        f"{trip.story} "
        + tr("What is the probability that {trip.who} can't reach the target with one roll?", trip=trip),
        1 - trip.p,
        tr("Count the steps, and find the probability of getting there first."),
        tr("1 − P(gets there)") + f" = 1 − {trip.p}",
        ("opposite", trip.p, tr("That is the probability of getting there.")),
        ("symbol-left-out", 1 - trip.p - ROCK.green.p(TURN), tr("A ↻ falls short too.")),
        first_step=tr("The target is {trip.steps} steps away.", trip=trip),
        picture=trip.board,
    )


@asks("sample-space", 2)
def reach_the_well(rng: Draws) -> Problem:
    trip, cells = _near_the_well(rng), len(ROCK.green.faces) * len(ROCK.red.faces)
    return Problem(
        f"{trip.story} " + tr("What is the probability of reaching the well this turn?"),
        trip.p,
        tr("Count the steps. Then draw a table of the totals, green by red."),
        tr("{ways} of the table's {cells} cells are enough:", ways=trip.p * cells, cells=cells)
        + f" {trip.p * cells} ÷ {cells}",
        ("exact-roll", trip.exact_roll, tr(EXACT_ROLL)),
        ("boundary", trip.p - trip.exact_roll, tr("Exactly {trip.steps} is enough too.", trip=trip)),
        first_step=tr("The well is {trip.steps} steps away.", trip=trip),
        picture=trip.board,
    )


@asks("multiply", 3)
def reach_the_well_and_jump(rng: Draws) -> Problem:
    trip = _near_the_well(rng)
    say = saying(trip=trip, works=WORKS)
    return Problem(
        f"{trip.story} "
        + say(
            "At the well {trip.who} jumps at once, and a jump reaches the pool with probability {works}. "
            "What is the probability of reaching the pool this turn?"
        ),
        trip.p * WORKS,
        tr("Two things must happen. For the first, count the steps and draw a table of totals."),
        tr("Multiply by the chance of the jump:") + f" {trip.p} × {WORKS}",
        ("added", trip.p + WORKS, tr("Both must happen, so multiply.")),
        ("unfinished", trip.p, tr("The jump must work too.")),
        ("exact-roll", trip.exact_roll * WORKS, tr(EXACT_ROLL)),
        first_step=say("The well is {trip.steps} steps away, so P(reaches it) = {trip.p}."),
        picture=trip.board,
    )


@cache
def _one_muppet_out(piece: str, space: str) -> tuple[ShowState, list[Instruction]]:
    """The position, and the lines of the Script that let the Muppet go home."""
    colour, final = CAST[piece].colour, STAGE.finals[STAGE.index[piece]]
    state = MuppetShow(players=4, first=colour, seed=0).state.arranged({piece: space})
    spins = {line: spin for spin, line in STAGE.script.items()}
    moves = {
        line: [(move.piece, move.to) for move in state.after(spin).options] for line, spin in spins.items()
    }
    return state, sorted(line for line in moves if (piece, final) in moves[line])


def _nearly_home(rng: Draws) -> tuple[str, list[int], Fraction, Illustration]:
    """The story, how many boxes hold each line that will do, and the chance of one of them."""
    piece = rng.choice([piece for piece in STAGE.pieces if not CAST[piece].is_set])
    final = STAGE.finals[STAGE.index[piece]]
    away = distances(final, STAGE.neighbours.__getitem__)
    space = rng.choice(sorted(at for at, steps in away.items() if 1 <= steps <= 4 and at not in STAGE.starts))
    (state, lines), name = _one_muppet_out(piece, space), CAST[piece].name
    ways = listed((tr("“{words}”", words=line_text(line)) for line in lines), "or")
    say = saying(name=name, space=space, final=final, ways=ways)
    story = say(
        "{name} is on {space}, and can get home to {final} only with {ways}. The clapboard picks one box of "
        "the Script at random."
    )
    boxes = [list(STAGE.script.values()).count(line) for line in lines]
    p = STAGE.clapboard.p({spin for spin, line in STAGE.script.items() if line in lines})
    words = say("The stage, with {name} on {space}.")
    return story, boxes, p, Illustration(words, lambda: svg(art.picture(state)))


@asks("addition-rule", 1)
def any_line_that_gets_home(rng: Draws) -> Problem | None:
    (story, boxes, p, board), size = _nearly_home(rng), len(STAGE.script)
    if len(boxes) < 2:
        return None
    return Problem(
        f"{story} " + tr("What is the probability of getting home with one spin?"),
        p,
        tr("Count the boxes for each instruction. One spin can't give two of them."),
        tr("The instructions are mutually exclusive, so add:")
        + f" {' + '.join(f'{count}/{size}' for count in boxes)}",
        ("equally-likely", Fraction(len(boxes), size), tr("An instruction can be in several boxes.")),
        ("opposite", 1 - p, tr("That is for not getting home.")),
        table=script_table(),
        picture=board,
    )


@asks("at-least-one", 3)
def home_within_some_spins(rng: Draws) -> Problem:
    (story, _, p, board), n = _nearly_home(rng), rng.randint(3, 6)
    return Problem(
        f"{story} "
        + tr(
            "If nothing moves meanwhile, what is the probability of a way home in at least one of {n} spins?",
            n=n,
        ),
        1 - (1 - p) ** n,
        tr("Find the probability for one spin, and then that every spin fails."),
        tr("1 − P(none)") + f" = 1 − {power(1 - p, n)}",
        ("added", n * p, tr("The spins' chances don't simply add up.")),
        ("opposite", (1 - p) ** n, tr("That is the probability of none.")),
        first_step=tr("One spin gives a way home with probability {p}.", p=p),
        table=script_table(),
        picture=board,
    )
