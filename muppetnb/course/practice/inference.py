"""Estimating from a sample: margins of error and sample sizes."""

from fractions import Fraction
from math import ceil, floor, sqrt

from muppetnb.chance.formatting import percent
from muppetnb.course.practice.equipment import hundredths
from muppetnb.course.practice.wording import FRAGGLES, MUPPETS, dec
from muppetnb.lessons.templates import Draws, Problem, asks

Z = Fraction("1.96")


def _a_sample(rng: Draws) -> tuple[str, Fraction, int]:
    n = rng.choice([50, 80, 100, 200, 250, 400])
    hits = rng.randint(n // 4, 3 * n // 5)
    story = rng.one_of(
        {
            "jumps": "jumps at the well, {} ended in the pool",
            "games": "games, {} were won by the player who started",
        }
    )
    return f"Of {n} {story.format(hits)}.", Fraction(hits, n), n


@asks("intervals", 1)
def margin_from_the_ends(rng: Draws) -> Problem:
    middle, margin = hundredths(rng, 30, 60, 1), hundredths(rng, 3, 12, 1)
    low, high = middle - margin, middle + margin
    return Problem(
        f"{rng.choice(FRAGGLES)} estimates the probability that a jump works, and gives the interval "
        f"{dec(low)} to {dec(high)}. The estimate is in its middle. What is the margin of error?",
        margin,
        "The interval is the estimate, plus or minus the margin.",
        f"The margin is half the width: ({dec(high)} − {dec(low)}) ÷ 2",
        ("width", 2 * margin, "That is the whole width."),
        ("estimate", middle, "That is the estimate itself."),
    )


@asks("intervals", 1)
def the_top_of_an_interval(rng: Draws) -> Problem:
    root = rng.choice([10, 20, 25, 50])
    n, hits = root**2, rng.randint(3 * root // 10, root // 2) * root
    p, margin = Fraction(hits, n), Fraction(1, root)
    return Problem(
        f"Of {n} jumps at the well, {hits} ended in the pool. The margin of error is about {dec(margin)}. "
        "What is the upper end of the interval for the true probability?",
        p + margin,
        "Find the relative frequency first. The interval reaches one margin to each side of it.",
        f"Estimate + margin = {hits} ÷ {n} + {dec(margin)}",
        ("lower-end", p - margin, "That is the lower end."),
        ("estimate", p, "That is the estimate. Add the margin."),
    )


@asks("intervals", 2)
def margin_of_a_sample(rng: Draws) -> Problem:
    story, p, n = _a_sample(rng)
    error = sqrt(p * (1 - p) / n)
    return Problem(
        f"{story} Find the margin of error of a 95% confidence interval for the true proportion. Use z = "
        "1.96.",
        Z * error,
        "The margin is z × √(p(1 − p) ÷ n), where p is the sample's proportion.",
        f"The sample's proportion is {dec(p)}: 1.96 × √({dec(p)} × {dec(1 - p)} ÷ {n})",
        ("standard-error", error, "That is the standard error. Multiply by z."),
        ("width", 2 * Z * error, "That is the whole width."),
    )


@asks("intervals", 3)
def interval_for_a_difference(rng: Draws) -> Problem | None:
    n, m = rng.choice([100, 200, 250]), rng.choice([100, 200, 400])
    p, q = hundredths(rng, 50, 70, 2), hundredths(rng, 30, 44, 2)
    errors = sqrt(p * (1 - p) / n), sqrt(q * (1 - q) / m)
    margin = Z * sqrt(errors[0] ** 2 + errors[1] ** 2)
    return Problem(
        f"A bot won {p * n} of {n} games with both dice, and {q * m} of {m} other games with one die. Find "
        "the upper end of a 95% confidence interval for the difference in its chances, both dice minus "
        "one. Use z = 1.96.",
        p - q + margin,
        "Each proportion has variance p(1 − p) ÷ n. For a difference, add the variances.",
        f"Estimate + margin = {dec(p)} − {dec(q)} + 1.96 × √({dec(p)} × {dec(1 - p)} ÷ {n} + {dec(q)} × "
        f"{dec(1 - q)} ÷ {m})",
        ("spreads-added", p - q + Z * sum(errors), "Add the variances, not the standard errors."),
        ("lower-end", p - q - margin, "That is the lower end."),
        ("margin", margin, "That is the margin. Add it to the estimate."),
    )


@asks("sample-size", 1)
def margin_with_more_games(rng: Draws) -> Problem:
    n, factor = rng.choice([25, 50, 100, 200]), rng.randint(2, 5)
    margin = Fraction(round(100 / sqrt(n)), 100)
    return Problem(
        f"An estimate from {n} games has a margin of error of {percent(margin)}. To divide a margin by k "
        f"takes k² times as many games. What margin would {n * factor**2} games give?",
        margin / factor,
        "How many times as many games is that? Which k has that as its square?",
        f"That is {factor**2} times as many games, so k = {factor}: {dec(margin)} ÷ {factor}",
        ("no-root", margin / factor**2, "The margin shrinks only by the square root."),
        ("multiplied", margin * factor, "More games make it smaller."),
    )


@asks("sample-size", 1)
def margin_by_rule_of_thumb(rng: Draws) -> Problem:
    root = rng.randint(5, 40)
    return Problem(
        f"An estimate from n games is usually within 1 ÷ √n of the true probability. {rng.choice(FRAGGLES)} "
        f"plays {root**2} games. How far out might the estimate be, by this rule?",
        Fraction(1, root),
        "Take the square root first.",
        f"Put n into the rule: 1 ÷ √({root**2})",
        ("no-root", Fraction(1, root**2), "You left out the square root."),
        ("halved", Fraction(2, root**2), "A square root is not a half."),
    )


@asks("sample-size", 2)
def games_for_a_smaller_margin(rng: Draws) -> Problem:
    aim, factor = rng.randint(1, 4), rng.randint(2, 5)
    n = max(20, round(10_000 / (aim * factor) ** 2 / 10) * 10) + rng.choice([0, 5, 10])
    return Problem(
        f"{rng.choice(MUPPETS)}'s estimate from {n} games has a margin of error of about {aim * factor}%. "
        f"Scale this up to find how many games in all would bring the margin down to {aim}%.",
        n * factor**2,
        "The margin shrinks with the square root of the number of games.",
        f"The margin must be divided by {factor}, so: {n} × {factor}²",
        ("not-squared", n * factor, "That would only divide the margin by its square root."),
        ("extra-only", n * (factor**2 - 1), "Count the first games too."),
        kind="count",
    )


@asks("sample-size", 3)
def games_to_plan(rng: Draws) -> Problem:
    p, margin = hundredths(rng, 20, 60), Fraction(rng.randrange(15, 61, 5), 1000)
    exact = Z**2 * p * (1 - p) / margin**2
    return Problem(
        f"The chance that a house rule's jump works is thought to be near {dec(p)}. What is the smallest "
        f"number of jumps that gives a 95% margin of error of at most {dec(margin)}? Use z = 1.96.",
        ceil(exact),
        "Solve z × √(p(1 − p) ÷ n) = margin for n.",
        f"n must be at least 1.96² × {dec(p)} × {dec(1 - p)} ÷ {dec(margin)}² ≈ {float(exact):.2f}. Round "
        "up: n",
        ("rounded-down", floor(exact), "Round up, or the margin is just too big."),
        ("not-squared", ceil(exact / Z), "Square z as well."),
        kind="count",
    )
