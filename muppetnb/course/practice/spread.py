"""Standard deviations, and sums against multiples."""

from fractions import Fraction
from math import sqrt

from muppetnb.chance import Spinner
from muppetnb.course.practice.averages import STEPS, a_distribution, as_table
from muppetnb.course.practice.equipment import a_go, a_scoring_die, points_of, successes
from muppetnb.course.practice.wording import FRAGGLES, dec, faces_text, saying
from muppetnb.language import N_, tr
from muppetnb.lessons.templates import Draws, Problem, asks

NO_ROOT = N_("That is the variance. Take its square root.")


@asks("standard-deviation", 1)
def spread_of_some_moves(rng: Draws) -> Problem | None:
    moves = sorted(rng.choices(range(10), k=rng.randint(4, 5)))
    die, n = points_of(tuple(moves)), len(moves)
    if die.mean().denominator > 1:
        return None
    squares = [(move - die.mean()) ** 2 for move in moves]
    say = saying(faces=faces_text(moves))
    return Problem(
        say("A fair spinner has equal sectors marked {faces}. Find the standard deviation of one spin."),
        die.sd(),
        tr("Find the mean, and then the mean of the squared distances from it."),
        tr("The mean is {mean}. Average the squared distances, and take the root:", mean=die.mean())
        + f" √(({' + '.join(map(str, squares))}) ÷ {n})",
        ("no-root", die.variance(), tr(NO_ROOT)),
        ("sample", sqrt(sum(squares) / (n - 1)), tr("This is not a sample, so divide by {n}.", n=n)),
        kind="number",
    )


@asks("standard-deviation", 1)
def spread_from_two_means(rng: Draws) -> Problem:
    x = Spinner(a_distribution(rng))
    square = x.variance() + x.mean() ** 2
    say = saying(mean=dec(x.mean()), square=dec(square))
    return Problem(
        f"{tr(STEPS)} " + say("E(X) = {mean} and E(X²) = {square}. Find the standard deviation of X."),
        x.sd(),
        tr("The variance is the mean of the squares, minus the square of the mean."),
        f"√(E(X²) − E(X)²) = √({dec(square)} − {dec(x.mean())}²)",
        ("no-root", x.variance(), tr(NO_ROOT)),
        ("not-squared", sqrt(square - x.mean()), tr("Square the mean before you take it off.")),
        kind="number",
    )


@asks("standard-deviation", 2)
def spread_from_a_table(rng: Draws) -> Problem:
    chances = a_distribution(rng)
    x = Spinner(chances)
    square = x.variance() + x.mean() ** 2
    return Problem(
        f"{tr(STEPS)} " + tr("Find the standard deviation of X."),
        x.sd(),
        "Var(X) = E(X²) − E(X)².",
        tr("So the standard deviation is √({square} − {mean}²)", square=dec(square), mean=dec(x.mean())),
        ("no-root", x.variance(), tr(NO_ROOT)),
        ("mean-left-in", sqrt(square), tr("Take off the square of the mean first.")),
        kind="number",
        first_step=tr("E(X) = {mean} and E(X²) = {square}.", mean=dec(x.mean()), square=dec(square)),
        table=as_table(chances),
    )


@asks("standard-deviation", 3)
def spread_of_a_score(rng: Draws) -> Problem:
    (intro, _, die), times, start = a_scoring_die(rng), rng.randint(2, 5), rng.randint(10, 40)
    say = saying(start=start, times=times)
    return Problem(
        f"{intro} "
        + say(
            "X is the points from one roll, and a player's score is Y = {start} − {times}X. Find the "
            "standard deviation of Y."
        ),
        sd := (start - times * die).sd(),
        tr("Adding a number moves every value alike. Multiplying stretches the spread."),
        say("The {start} and the minus sign don't change the spread:") + f" {times} × √({die.variance()})",
        ("sign", -sd, tr("A spread is never negative.")),
        ("shifted", start - sd, tr("A shift doesn't change the spread.")),
        ("no-root", sd * sd, tr(NO_ROOT)),
        kind="number",
        first_step=tr("E(X) = {mean} and Var(X) = {variance}.", mean=die.mean(), variance=die.variance()),
    )


@asks("standard-deviation", 3)
def spread_of_a_count(rng: Draws) -> Problem:
    go, n = a_go(rng), rng.randrange(20, 201, 10)
    hits = successes(go.a.p, n)
    say = saying(go=go, n=n)
    return go.ask(
        say(
            "{go.who} {go.noun}s {n} times, and X counts how often {go.a} comes up. Find the standard "
            "deviation of X."
        ),
        hits.sd(),
        tr("X is binomial, so its variance is np(1 − p)."),
        f"√(np(1 − p)) = √({n} × {go.a.p} × {go.a.q})",
        ("no-root", hits.variance(), tr(NO_ROOT)),
        ("mean", hits.mean(), tr("That is the mean.")),
        kind="number",
    )


@asks("sums", 1)
def mean_of_many_turns(rng: Draws) -> Problem:
    (intro, _, die), n, bonus = a_scoring_die(rng), rng.randint(5, 20), rng.randint(2, 3)
    say = saying(n=n, who=rng.choice(FRAGGLES), bonus=bonus)
    return Problem(
        f"{intro} "
        + say(
            "In each of {n} turns, {who} moves the points rolled plus {bonus}. Find the expected total "
            "distance."
        ),
        (die + bonus).total(n).mean(),
        tr("Find the mean of one turn. Means add up."),
        tr("One roll has mean {mean}:", mean=die.mean()) + f" {n} × ({die.mean()} + {bonus})",
        ("one-bonus", n * die.mean() + bonus, tr("The bonus comes in every turn.")),
        ("one-go", die.mean() + bonus, tr("That is for one turn.")),
        kind="number",
    )


def _a_turn(rng: Draws) -> tuple[Fraction, Fraction]:
    """A likely mean and standard deviation for one turn's steps."""
    return Fraction(rng.randint(28, 48), 10), Fraction(rng.randint(12, 26), 10)


@asks("sums", 2)
def spread_of_a_sum(rng: Draws) -> Problem:
    (mean, sd), n = _a_turn(rng), rng.randint(3, 20)
    say = saying(mean=dec(mean), sd=dec(sd), n=n)
    return Problem(
        say(
            "The steps in one turn have mean {mean} and standard deviation {sd}. Find the standard deviation "
            "of the total steps in {n} independent turns."
        ),
        sqrt(n) * sd,
        tr("Variances add. Standard deviations don't."),
        say("Add {n} variances, and take the root:") + f" √({n} × {dec(sd)}²)",
        (
            "spreads-added",
            n * sd,
            say("That is one turn multiplied by {n}. Separate turns partly cancel out."),
        ),
        ("no-root", n * sd * sd, tr(NO_ROOT)),
        kind="number",
    )


@asks("sums", 2)
def a_doubled_turn_and_a_plain_one(rng: Draws) -> Problem:
    (_, sd), times = _a_turn(rng), rng.randint(2, 5)
    say = saying(sd=dec(sd), who=rng.choice(FRAGGLES), times=times)
    return Problem(
        say(
            "The steps in one turn have standard deviation {sd}. A bonus card multiplies {who}'s first turn "
            "by {times}. The second turn is an ordinary, independent one. Find the variance of the total "
            "steps."
        ),
        (times**2 + 1) * sd * sd,
        tr("Multiplying by a multiplies the variance by a². Then the two turns' variances add."),
        tr("Add the two turns' variances:") + f" {times}² × {dec(sd)}² + {dec(sd)}²",
        ("multiple-as-sum", (times + 1) * sd * sd, say("One turn × {times} is not {times} separate turns.")),
        ("sum-as-multiple", (times + 1) ** 2 * sd * sd, tr("The second turn is a roll of its own.")),
        kind="number",
    )


@asks("sums", 3)
def a_multiple_against_a_sum(rng: Draws) -> Problem:
    (_, x), (_, y), (one, other) = _a_turn(rng), _a_turn(rng), rng.sample(FRAGGLES, 2)
    times, n = rng.randint(2, 4), rng.randint(2, 5)
    variance, if_multiplied = times**2 * x * x + n * y * y, times**2 * x * x + n**2 * y * y
    say = saying(one=one, x=dec(x), times=times, other=other, y=dec(y), n=n)
    return Problem(
        say(
            "{one} rolls a die with standard deviation {x} once, and multiplies the result by {times}. "
            "{other} rolls a die with standard deviation {y} and adds up {n} rolls. Find the standard "
            "deviation of the difference between their scores, {one}'s minus {other}'s."
        ),
        sqrt(variance),
        tr(
            "Var(aX) = a²Var(X), but a sum of n rolls has n times the variance. For a difference, variances "
            "add."
        ),
        tr("Add the two variances, and take the root:") + f" √({times}² × {dec(x)}² + {n} × {dec(y)}²)",
        ("no-root", variance, tr(NO_ROOT)),
        ("subtracted", sqrt(abs(variance - 2 * n * y * y)), tr("Variances add, even for a difference.")),
        ("sum-as-multiple", sqrt(if_multiplied), say("{n} rolls are not one roll multiplied by {n}.")),
        kind="number",
    )
