"""Standard deviations, and sums against multiples."""

from fractions import Fraction
from math import sqrt

from muppetnb.chance import Spinner
from muppetnb.course.practice.averages import STEPS, a_distribution, as_table
from muppetnb.course.practice.equipment import a_go, a_scoring_die, points_of, successes
from muppetnb.course.practice.wording import FRAGGLES, dec, faces_text
from muppetnb.lessons.templates import Draws, Problem, asks

NO_ROOT = "That is the variance. Take its square root."


@asks("standard-deviation", 1)
def spread_of_some_moves(rng: Draws) -> Problem | None:
    moves = sorted(rng.choices(range(10), k=rng.randint(4, 5)))
    die, n = points_of(tuple(moves)), len(moves)
    if die.mean().denominator > 1:
        return None
    squares = [(move - die.mean()) ** 2 for move in moves]
    return Problem(
        f"A fair spinner has equal sectors marked {faces_text(moves)}. Find the standard deviation of one "
        "spin.",
        die.sd(),
        "Find the mean, and then the mean of the squared distances from it.",
        f"The mean is {die.mean()}. Average the squared distances, and take the root: "
        f"√(({' + '.join(map(str, squares))}) ÷ {n})",
        ("no-root", die.variance(), NO_ROOT),
        ("sample", sqrt(sum(squares) / (n - 1)), f"This is not a sample, so divide by {n}."),
        kind="number",
    )


@asks("standard-deviation", 1)
def spread_from_two_means(rng: Draws) -> Problem:
    x = Spinner(a_distribution(rng))
    square = x.variance() + x.mean() ** 2
    return Problem(
        f"{STEPS} E(X) = {dec(x.mean())} and E(X²) = {dec(square)}. Find the standard deviation of X.",
        x.sd(),
        "The variance is the mean of the squares, minus the square of the mean.",
        f"√(E(X²) − E(X)²) = √({dec(square)} − {dec(x.mean())}²)",
        ("no-root", x.variance(), NO_ROOT),
        ("not-squared", sqrt(square - x.mean()), "Square the mean before you take it off."),
        kind="number",
    )


@asks("standard-deviation", 2)
def spread_from_a_table(rng: Draws) -> Problem:
    chances = a_distribution(rng)
    x = Spinner(chances)
    square = x.variance() + x.mean() ** 2
    return Problem(
        f"{STEPS} Find the standard deviation of X.",
        x.sd(),
        "Var(X) = E(X²) − E(X)².",
        f"So the standard deviation is √({dec(square)} − {dec(x.mean())}²)",
        ("no-root", x.variance(), NO_ROOT),
        ("mean-left-in", sqrt(square), "Take off the square of the mean first."),
        kind="number",
        first_step=f"E(X) = {dec(x.mean())} and E(X²) = {dec(square)}.",
        table=as_table(chances),
    )


@asks("standard-deviation", 3)
def spread_of_a_score(rng: Draws) -> Problem:
    (intro, _, die), times, start = a_scoring_die(rng), rng.randint(2, 5), rng.randint(10, 40)
    return Problem(
        f"{intro} X is the points from one roll, and a player's "
        f"score is Y = {start} − {times}X. Find the standard deviation of Y.",
        sd := (start - times * die).sd(),
        "Adding a number moves every value alike. Multiplying stretches the spread.",
        f"The {start} and the minus sign don't change the spread: {times} × √({die.variance()})",
        ("sign", -sd, "A spread is never negative."),
        ("shifted", start - sd, "A shift doesn't change the spread."),
        ("no-root", sd * sd, NO_ROOT),
        kind="number",
        first_step=f"E(X) = {die.mean()} and Var(X) = {die.variance()}.",
    )


@asks("standard-deviation", 3)
def spread_of_a_count(rng: Draws) -> Problem:
    go, n = a_go(rng), rng.randrange(20, 201, 10)
    hits = successes(go.a.p, n)
    return go.ask(
        f"{go.does} {n} times, and X counts how often {go.a} comes up. Find the standard deviation of X.",
        hits.sd(),
        "X is binomial, so its variance is np(1 − p).",
        f"√(np(1 − p)) = √({n} × {go.a.p} × {go.a.q})",
        ("no-root", hits.variance(), NO_ROOT),
        ("mean", hits.mean(), "That is the mean."),
        kind="number",
    )


@asks("sums", 1)
def mean_of_many_turns(rng: Draws) -> Problem:
    (intro, _, die), n, bonus = a_scoring_die(rng), rng.randint(5, 20), rng.randint(2, 3)
    return Problem(
        f"{intro} In each of {n} turns, {rng.choice(FRAGGLES)} "
        f"moves the points rolled plus {bonus}. Find the expected total distance.",
        (die + bonus).total(n).mean(),
        "Find the mean of one turn. Means add up.",
        f"One roll has mean {die.mean()}: {n} × ({die.mean()} + {bonus})",
        ("one-bonus", n * die.mean() + bonus, "The bonus comes in every turn."),
        ("one-go", die.mean() + bonus, "That is for one turn."),
        kind="number",
    )


def _a_turn(rng: Draws) -> tuple[Fraction, Fraction]:
    """A likely mean and standard deviation for one turn's steps."""
    return Fraction(rng.randint(28, 48), 10), Fraction(rng.randint(12, 26), 10)


@asks("sums", 2)
def spread_of_a_sum(rng: Draws) -> Problem:
    (mean, sd), n = _a_turn(rng), rng.randint(3, 20)
    return Problem(
        f"The steps in one turn have mean {dec(mean)} and standard deviation {dec(sd)}. Find the standard "
        f"deviation of the total steps in {n} independent turns.",
        sqrt(n) * sd,
        "Variances add. Standard deviations don't.",
        f"Add {n} variances, and take the root: √({n} × {dec(sd)}²)",
        ("spreads-added", n * sd, f"That is one turn multiplied by {n}. Separate turns partly cancel out."),
        ("no-root", n * sd * sd, NO_ROOT),
        kind="number",
    )


@asks("sums", 2)
def a_doubled_turn_and_a_plain_one(rng: Draws) -> Problem:
    (_, sd), times = _a_turn(rng), rng.randint(2, 5)
    return Problem(
        f"The steps in one turn have standard deviation {dec(sd)}. A bonus card multiplies "
        f"{rng.choice(FRAGGLES)}'s first turn by {times}. The second turn is an ordinary, independent one. "
        "Find the variance of the total steps.",
        (times**2 + 1) * sd * sd,
        "Multiplying by a multiplies the variance by a². Then the two turns' variances add.",
        f"Add the two turns' variances: {times}² × {dec(sd)}² + {dec(sd)}²",
        ("multiple-as-sum", (times + 1) * sd * sd, f"One turn × {times} is not {times} separate turns."),
        ("sum-as-multiple", (times + 1) ** 2 * sd * sd, "The second turn is a roll of its own."),
        kind="number",
    )


@asks("sums", 3)
def a_multiple_against_a_sum(rng: Draws) -> Problem:
    (_, x), (_, y), (one, other) = _a_turn(rng), _a_turn(rng), rng.sample(FRAGGLES, 2)
    times, n = rng.randint(2, 4), rng.randint(2, 5)
    variance, if_multiplied = times**2 * x * x + n * y * y, times**2 * x * x + n**2 * y * y
    return Problem(
        f"{one} rolls a die with standard deviation {dec(x)} once, and multiplies the result by {times}. "
        f"{other} rolls a die with standard deviation {dec(y)} and adds up {n} rolls. Find the standard "
        f"deviation of the difference between their scores, {one}'s minus {other}'s.",
        sqrt(variance),
        "Var(aX) = a²Var(X), but a sum of n rolls has n times the variance. For a difference, variances add.",
        f"Add the two variances, and take the root: √({times}² × {dec(x)}² + {n} × {dec(y)}²)",
        ("no-root", variance, NO_ROOT),
        ("subtracted", sqrt(abs(variance - 2 * n * y * y)), "Variances add, even for a difference."),
        ("sum-as-multiple", sqrt(if_multiplied), f"{n} rolls are not one roll multiplied by {n}."),
        kind="number",
    )
