"""Estimating from a sample: margins of error and sample sizes."""

from fractions import Fraction
from math import ceil, floor, sqrt

from muppetnb.chance.formatting import percent
from muppetnb.course.practice.equipment import hundredths
from muppetnb.course.practice.wording import FRAGGLES, MUPPETS, dec, saying
from muppetnb.language import N_, tr
from muppetnb.lessons.templates import Draws, Problem, asks

Z = Fraction("1.96")


def _a_sample(rng: Draws) -> tuple[str, Fraction, int]:
    n = rng.choice([50, 80, 100, 200, 250, 400])
    hits = rng.randint(n // 4, 3 * n // 5)
    story = rng.one_of(
        {
            "jumps": N_("Of {n} jumps at the well, {hits} ended in the pool."),
            "games": N_("Of {n} games, {hits} were won by the player who started."),
        }
    )
    return tr(story, n=n, hits=hits), Fraction(hits, n), n


@asks("intervals", 1)
def margin_from_the_ends(rng: Draws) -> Problem:
    middle, margin = hundredths(rng, 30, 60, 1), hundredths(rng, 3, 12, 1)
    low, high = middle - margin, middle + margin
    say = saying(who=rng.choice(FRAGGLES), low=dec(low), high=dec(high))
    return Problem(
        say(
            "{who} estimates the probability that a jump works, and gives the interval {low} to {high}. The "
            "estimate is in its middle. What is the margin of error?"
        ),
        margin,
        tr("The interval is the estimate, plus or minus the margin."),
        tr("The margin is half the width:") + f" ({dec(high)} − {dec(low)}) ÷ 2",
        ("width", 2 * margin, tr("That is the whole width.")),
        ("estimate", middle, tr("That is the estimate itself.")),
    )


@asks("intervals", 1)
def the_top_of_an_interval(rng: Draws) -> Problem:
    root = rng.choice([10, 20, 25, 50])
    n, hits = root**2, rng.randint(3 * root // 10, root // 2) * root
    p, margin = Fraction(hits, n), Fraction(1, root)
    say = saying(n=n, hits=hits, margin=dec(margin))
    return Problem(
        say(
            "Of {n} jumps at the well, {hits} ended in the pool. The margin of error is about {margin}. What "
            "is the upper end of the interval for the true probability?"
        ),
        p + margin,
        tr("Find the relative frequency first. The interval reaches one margin to each side of it."),
        tr("Estimate + margin") + f" = {hits} ÷ {n} + {dec(margin)}",
        ("lower-end", p - margin, tr("That is the lower end.")),
        ("estimate", p, tr("That is the estimate. Add the margin.")),
    )


@asks("intervals", 2)
def margin_of_a_sample(rng: Draws) -> Problem:
    story, p, n = _a_sample(rng)
    error = sqrt(p * (1 - p) / n)
    return Problem(
        f"{story} "
        + tr("Find the margin of error of a 95% confidence interval for the true proportion. Use z = 1.96."),
        Z * error,
        tr("The margin is z × √(p(1 − p) ÷ n), where p is the sample's proportion."),
        tr("The sample's proportion is {p}:", p=dec(p)) + f" {dec(Z)} × √({dec(p)} × {dec(1 - p)} ÷ {n})",
        ("standard-error", error, tr("That is the standard error. Multiply by z.")),
        ("width", 2 * Z * error, tr("That is the whole width.")),
    )


@asks("intervals", 3)
def interval_for_a_difference(rng: Draws) -> Problem | None:
    n, m = rng.choice([100, 200, 250]), rng.choice([100, 200, 400])
    p, q = hundredths(rng, 50, 70, 2), hundredths(rng, 30, 44, 2)
    errors = sqrt(p * (1 - p) / n), sqrt(q * (1 - q) / m)
    margin = Z * sqrt(errors[0] ** 2 + errors[1] ** 2)
    variances = f"{dec(p)} × {dec(1 - p)} ÷ {n} + {dec(q)} × {dec(1 - q)} ÷ {m}"
    say = saying(wins=p * n, n=n, other_wins=q * m, m=m)
    return Problem(
        say(
            "A bot won {wins} of {n} games with both dice, and {other_wins} of {m} other games with one die. "
            "Find the upper end of a 95% confidence interval for the difference in its chances, both dice "
            "minus one. Use z = 1.96."
        ),
        p - q + margin,
        tr("Each proportion has variance p(1 − p) ÷ n. For a difference, add the variances."),
        tr("Estimate + margin") + f" = {dec(p)} − {dec(q)} + {dec(Z)} × √({variances})",
        ("spreads-added", p - q + Z * sum(errors), tr("Add the variances, not the standard errors.")),
        ("lower-end", p - q - margin, tr("That is the lower end.")),
        ("margin", margin, tr("That is the margin. Add it to the estimate.")),
    )


@asks("sample-size", 1)
def margin_with_more_games(rng: Draws) -> Problem:
    n, factor = rng.choice([25, 50, 100, 200]), rng.randint(2, 5)
    margin = Fraction(round(100 / sqrt(n)), 100)
    say = saying(n=n, margin=percent(margin), more=n * factor**2)
    return Problem(
        say(
            "An estimate from {n} games has a margin of error of {margin}. To divide a margin by k takes k² "
            "times as many games. What margin would {more} games give?"
        ),
        margin / factor,
        tr("How many times as many games is that? Which k has that as its square?"),
        tr("That is {times} times as many games, so k = {factor}:", times=factor**2, factor=factor)
        + f" {dec(margin)} ÷ {factor}",
        ("no-root", margin / factor**2, tr("The margin shrinks only by the square root.")),
        ("multiplied", margin * factor, tr("More games make it smaller.")),
    )


@asks("sample-size", 1)
def margin_by_rule_of_thumb(rng: Draws) -> Problem:
    root = rng.randint(5, 40)
    say = saying(who=rng.choice(FRAGGLES), games=root**2)
    return Problem(
        say(
            "An estimate from n games is usually within 1 ÷ √n of the true probability. {who} plays {games} "
            "games. How far out might the estimate be, by this rule?"
        ),
        Fraction(1, root),
        tr("Take the square root first."),
        tr("Put n into the rule:") + f" 1 ÷ √({root**2})",
        ("no-root", Fraction(1, root**2), tr("You left out the square root.")),
        ("halved", Fraction(2, root**2), tr("A square root is not a half.")),
    )


@asks("sample-size", 2)
def games_for_a_smaller_margin(rng: Draws) -> Problem:
    aim, factor = rng.randint(1, 4), rng.randint(2, 5)
    n = max(20, round(10_000 / (aim * factor) ** 2 / 10) * 10) + rng.choice([0, 5, 10])
    say = saying(who=rng.choice(MUPPETS), n=n, margin=aim * factor, aim=aim)
    return Problem(
        say(
            "{who}'s estimate from {n} games has a margin of error of about {margin}%. Scale this up to find "
            "how many games in all would bring the margin down to {aim}%."
        ),
        n * factor**2,
        tr("The margin shrinks with the square root of the number of games."),
        tr("The margin must be divided by {factor}, so:", factor=factor) + f" {n} × {factor}²",
        ("not-squared", n * factor, tr("That would only divide the margin by its square root.")),
        ("extra-only", n * (factor**2 - 1), tr("Count the first games too.")),
        kind="count",
    )


@asks("sample-size", 3)
def games_to_plan(rng: Draws) -> Problem:
    p, margin = hundredths(rng, 20, 60), Fraction(rng.randrange(15, 61, 5), 1000)
    exact = Z**2 * p * (1 - p) / margin**2
    working = f"{dec(Z)}² × {dec(p)} × {dec(1 - p)} ÷ {dec(margin)}²"
    say = saying(p=dec(p), margin=dec(margin))
    return Problem(
        say(
            "The chance that a house rule's jump works is thought to be near {p}. What is the smallest "
            "number of jumps that gives a 95% margin of error of at most {margin}? Use z = 1.96."
        ),
        ceil(exact),
        tr("Solve z × √(p(1 − p) ÷ n) = margin for n."),
        tr("n must be at least {working} ≈ {exact:.2f}. Round up: n", working=working, exact=float(exact)),
        ("rounded-down", floor(exact), tr("Round up, or the margin is just too big.")),
        ("not-squared", ceil(exact / Z), tr("Square z as well.")),
        kind="count",
    )
