"""The normal curve."""

from fractions import Fraction
from statistics import NormalDist

from muppetnb.course.practice.equipment import a_go, successes
from muppetnb.course.practice.wording import FRAGGLES, dec
from muppetnb.lessons.templates import Draws, Problem, asks

OTHER_TAIL = "That is the other side. Sketch the curve, and shade what you want."
TABLES = 0.002
"""What reading a normal table, with z to two places, can be out by."""

below = NormalDist().cdf


def _a_total(rng: Draws) -> tuple[str, int, int]:
    mean, sd = rng.randint(60, 140), rng.choice([4, 5, 8, 10])
    story = f"{rng.choice(FRAGGLES)}'s total steps in a long game are roughly normal"
    return f"{story}, with mean {mean} and standard deviation {sd}.", mean, sd


@asks("normal", 1)
def a_z_score(rng: Draws) -> Problem:
    story, mean, sd = _a_total(rng)
    x = mean + rng.randint(-2 * sd, 2 * sd)
    return Problem(
        f"{story} Find the z-score of a total of {x}.",
        z := Fraction(x - mean, sd),
        "How many standard deviations is it from the mean, and on which side?",
        f"z = (x − μ) ÷ σ = ({x} − {mean}) ÷ {sd}",
        ("sign", -z, "Check the sign: below the mean is negative."),
        ("not-divided", x - mean, "Now divide by the standard deviation."),
        kind="number",
    )


@asks("normal", 1)
def back_from_a_z_score(rng: Draws) -> Problem:
    (story, mean, sd), z = _a_total(rng), Fraction(rng.randint(1, 5), 2)
    distance = "1 standard deviation" if z == 1 else f"{dec(z)} standard deviations"
    return Problem(
        f"{story} Which total is {distance} below the mean?",
        mean - z * sd,
        "How many steps is that many standard deviations?",
        f"x = μ − zσ = {mean} − {dec(z)} × {sd}",
        ("sign", mean + z * sd, "That is above the mean."),
        ("unfinished", z * sd, "Now take that from the mean."),
        kind="count",
    )


@asks("normal", 2)
def one_tail(rng: Draws) -> Problem:
    story, mean, sd = _a_total(rng)
    x = mean + rng.randint(-2 * sd, 2 * sd)
    z = (x - mean) / sd
    return Problem(
        f"{story} Use the normal curve, with no continuity correction, to find the probability of a total "
        f"above {x}.",
        1 - below(z),
        "Find the z-score. A table gives the area to its left.",
        f"z = ({x} − {mean}) ÷ {sd} = {dec(z)}, and the area to its right is 1 − Φ({dec(z)})",
        ("wrong-tail", below(z), OTHER_TAIL),
        within=TABLES,
    )


@asks("normal", 2)
def between_two_totals(rng: Draws) -> Problem:
    story, mean, sd = _a_total(rng)
    low, high = mean - rng.randint(2, 2 * sd), mean + rng.randint(2, 2 * sd)
    left, right = (low - mean) / sd, (high - mean) / sd
    return Problem(
        f"{story} Use the normal curve, with no continuity correction, to find P({low} < total < {high}).",
        p := below(right) - below(left),
        "Find both z-scores, and take one area from the other.",
        f"The z-scores are {dec(left)} and {dec(right)}: Φ({dec(right)}) − Φ({dec(left)})",
        ("cumulative", below(right), f"Take off the area below {low}."),
        ("opposite", 1 - p, "That is the two tails."),
        within=TABLES,
    )


@asks("normal", 3)
def normal_for_a_binomial(rng: Draws) -> Problem | None:
    go, n = a_go(rng), rng.randrange(60, 201, 20)
    hits = successes(go.a.p, n)
    mean, sd = hits.mean(), float(hits.sd())
    k = round(mean + rng.uniform(0.4, 2) * sd)
    z = (k - 0.5 - mean) / sd
    if mean < 10:
        return None
    return go.ask(
        f"{go.does} {n} times. Use a normal approximation, with a continuity correction, to find the "
        f"probability of getting {go.a} at least {k} times.",
        1 - below(z),
        f"The mean is np and the variance is np(1 − p). The bar for {k} starts at {k - 0.5}.",
        f"μ = {dec(mean)} and σ = {dec(sd)}, so z = ({k - 0.5} − μ) ÷ σ = {dec(z)}: 1 − Φ({dec(z)})",
        ("wrong-tail", below(z), OTHER_TAIL),
        ("boundary", 1 - below((k + 0.5 - mean) / sd), f"{k} itself counts, so start at {k - 0.5}."),
        within=TABLES,
    )


@asks("normal", 3)
def a_percentile_to_a_spread(rng: Draws) -> Problem:
    mean, gap, share = rng.randint(60, 140), rng.randint(5, 25), rng.choice([2, 5, 10, 15, 20, 25])
    z = NormalDist().inv_cdf(1 - share / 100)
    return Problem(
        f"{rng.choice(FRAGGLES)}'s total steps in a long game are roughly normal, with mean {mean}. In "
        f"{share}% of games the total is above {mean + gap}. Find the standard deviation, with no "
        "continuity correction.",
        gap / z,
        f"Find the z-score that has {100 - share}% of the curve to its left.",
        f"z = {dec(z)}, and σ = (x − μ) ÷ z = {gap} ÷ {dec(z)}",
        ("multiplied", gap * z, "Divide by z."),
        ("two-tails", gap / NormalDist().inv_cdf(1 - share / 200), "All of that share is in one tail."),
        kind="number",
        within=gap / z / 100,
    )
