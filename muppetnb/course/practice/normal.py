"""The normal curve."""

from fractions import Fraction
from statistics import NormalDist

from muppetnb.course.practice.equipment import a_go, successes
from muppetnb.course.practice.wording import FRAGGLES, dec, saying
from muppetnb.language import N_, tr, trn
from muppetnb.lessons.templates import Draws, Problem, asks

OTHER_TAIL = N_("That is the other side. Sketch the curve, and shade what you want.")
TABLES = 0.002
"""What reading a normal table, with z to two places, can be out by."""

below = NormalDist().cdf


def _a_total(rng: Draws) -> tuple[str, int, int]:
    mean, sd = rng.randint(60, 140), rng.choice([4, 5, 8, 10])
    say = saying(who=rng.choice(FRAGGLES), mean=mean, sd=sd)
    story = say(
        "{who}'s total steps in a long game are roughly normal, with mean {mean} and standard deviation {sd}."
    )
    return story, mean, sd


@asks("normal", 1)
def a_z_score(rng: Draws) -> Problem:
    story, mean, sd = _a_total(rng)
    x = mean + rng.randint(-2 * sd, 2 * sd)
    return Problem(
        f"{story} " + tr("Find the z-score of a total of {x}.", x=x),
        z := Fraction(x - mean, sd),
        tr("How many standard deviations is it from the mean, and on which side?"),
        f"z = (x − μ) ÷ σ = ({x} − {mean}) ÷ {sd}",
        ("sign", -z, tr("Check the sign: below the mean is negative.")),
        ("not-divided", x - mean, tr("Now divide by the standard deviation.")),
        kind="number",
    )


@asks("normal", 1)
def back_from_a_z_score(rng: Draws) -> Problem:
    (story, mean, sd), z = _a_total(rng), Fraction(rng.randint(1, 5), 2)
    question = trn(
        "Which total is {z} standard deviation below the mean?",
        "Which total is {z} standard deviations below the mean?",
        z,
        z=dec(z),
    )
    return Problem(
        f"{story} {question}",
        mean - z * sd,
        tr("How many steps is that many standard deviations?"),
        f"x = μ − zσ = {mean} − {dec(z)} × {sd}",
        ("sign", mean + z * sd, tr("That is above the mean.")),
        ("unfinished", z * sd, tr("Now take that from the mean.")),
        kind="count",
    )


@asks("normal", 2)
def one_tail(rng: Draws) -> Problem:
    story, mean, sd = _a_total(rng)
    x = mean + rng.randint(-2 * sd, 2 * sd)
    z, working = (x - mean) / sd, f"({x} − {mean}) ÷ {sd}"
    return Problem(
        f"{story} "
        + tr(
            "Use the normal curve, with no continuity correction, to find the probability of a total above "
            "{x}.",
            x=x,
        ),
        1 - below(z),
        tr("Find the z-score. A table gives the area to its left."),
        tr("z = {working} = {z}, and the area to its right is 1 − Φ({z})", working=working, z=dec(z)),
        ("wrong-tail", below(z), tr(OTHER_TAIL)),
        within=TABLES,
    )


@asks("normal", 2)
def between_two_totals(rng: Draws) -> Problem:
    story, mean, sd = _a_total(rng)
    low, high = mean - rng.randint(2, 2 * sd), mean + rng.randint(2, 2 * sd)
    left, right = (low - mean) / sd, (high - mean) / sd
    say = saying(low=low, high=high)
    return Problem(
        f"{story} "
        + say("Use the normal curve, with no continuity correction, to find P({low} < total < {high})."),
        p := below(right) - below(left),
        tr("Find both z-scores, and take one area from the other."),
        tr("The z-scores are {left} and {right}:", left=dec(left), right=dec(right))
        + f" Φ({dec(right)}) − Φ({dec(left)})",
        ("cumulative", below(right), say("Take off the area below {low}.")),
        ("opposite", 1 - p, tr("That is the two tails.")),
        within=TABLES,
    )


@asks("normal", 3)
def normal_for_a_binomial(rng: Draws) -> Problem | None:
    go, n = a_go(rng), rng.randrange(60, 201, 20)
    hits = successes(go.a.p, n)
    mean, sd = hits.mean(), float(hits.sd())
    k = round(mean + rng.uniform(0.4, 2) * sd)
    z, edge = (k - 0.5 - mean) / sd, dec(k - 0.5)
    if mean < 10:
        return None
    say = saying(go=go, k=k, mean=dec(mean), sd=dec(sd), edge=edge, z=dec(z))
    return go.ask(
        f"{go.does(n)} "
        + say(
            "Use a normal approximation, with a continuity correction, to find the probability of getting "
            "{go.a} at least {k} times."
        ),
        1 - below(z),
        say("The mean is np and the variance is np(1 − p). The bar for {k} starts at {edge}."),
        say("μ = {mean} and σ = {sd}, so z = ({edge} − μ) ÷ σ = {z}:") + f" 1 − Φ({dec(z)})",
        ("wrong-tail", below(z), tr(OTHER_TAIL)),
        ("boundary", 1 - below((k + 0.5 - mean) / sd), say("{k} itself counts, so start at {edge}.")),
        within=TABLES,
    )


@asks("normal", 3)
def a_percentile_to_a_spread(rng: Draws) -> Problem:
    mean, gap, share = rng.randint(60, 140), rng.randint(5, 25), rng.choice([2, 5, 10, 15, 20, 25])
    z = NormalDist().inv_cdf(1 - share / 100)
    say = saying(who=rng.choice(FRAGGLES), mean=mean, share=share, limit=mean + gap)
    return Problem(
        say(
            "{who}'s total steps in a long game are roughly normal, with mean {mean}. In {share}% of games "
            "the total is above {limit}. Find the standard deviation, with no continuity correction."
        ),
        gap / z,
        tr("Find the z-score that has {share}% of the curve to its left.", share=100 - share),
        tr("z = {z}, and σ", z=dec(z)) + f" = (x − μ) ÷ z = {gap} ÷ {dec(z)}",
        ("multiplied", gap * z, tr("Divide by z.")),
        ("two-tails", gap / NormalDist().inv_cdf(1 - share / 200), tr("All of that share is in one tail.")),
        kind="number",
        within=gap / z / 100,
    )
