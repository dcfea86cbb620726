"""Waiting for a success, counting successes, changing state, and the normal curve."""

from fractions import Fraction
from math import comb, floor, perm
from statistics import NormalDist

from muppetnb.chance.formatting import percent
from muppetnb.course.practice.equipment import hundredths, successes
from muppetnb.course.practice.everyday.settings import (
    a_measure,
    a_trial,
    everyday,
)
from muppetnb.course.practice.everyday.slips import slips
from muppetnb.course.practice.normal import TABLES, below
from muppetnb.course.practice.wording import dec, ncr, raised
from muppetnb.lessons.templates import Draws, Problem
from muppetnb.text import listed


@everyday("geometric", 1)
def chance_from_the_wait(rng: Draws) -> Problem:
    t, wait = a_trial(rng), Fraction(rng.randint(5, 25), 2)
    return Problem(
        f"A researcher counts {t.many} up to and including the first that is {t.hit}. They are "
        f"independent, and her mean count is {dec(wait)}. What is the probability that any one is {t.hit}?",
        1 / wait,
        "The mean wait is 1 ÷ p.",
        f"p = 1 ÷ mean = 1 ÷ {dec(wait)}",
        *slips(opposite=1 - 1 / wait, extra_go=1 / (wait + 1)),
    )


@everyday("geometric", 1)
def the_second_is_the_first(rng: Draws) -> Problem:
    t = a_trial(rng)
    return Problem(
        f"{t} What is the probability that the first to be {t.hit} is the second one?",
        t.q * t.p,
        "What must happen to the first one?",
        f"It takes a miss and then a success: {dec(t.q)} × {dec(t.p)}",
        ("both", t.p**2, f"The first must not be {t.hit}."),
        *slips(one_go=t.p),
    )


@everyday("geometric", 2)
def a_long_wait(rng: Draws) -> Problem:
    t, k = a_trial(rng), rng.randint(3, 7)
    return Problem(
        f"{t} X counts the {t.many} up to and including the first that is {t.hit}. Find P(X > {k}).",
        t.q**k,
        f"What must be true of the first {k}?",
        f"The first {k} must all miss: {dec(t.q)}{raised(k)}",
        *slips(boundary=t.q ** (k - 1), wrong_tail=1 - t.q**k, exactly=t.q**k * t.p),
    )


@everyday("geometric", 2)
def the_wait_for_several(rng: Draws) -> Problem:
    t, k = a_trial(rng), rng.randint(2, 6)
    return Problem(
        f"{t} A researcher checks {t.many} until {k} have been {t.hit}. How many should she expect to check?",
        k / t.p,
        "Find the mean wait for one. Then the wait starts again.",
        f"Add {k} mean waits: {k} × 1 ÷ {dec(t.p)}",
        *slips(one_go=1 / t.p, multiplied=k * t.p),
        kind="number",
    )


@everyday("geometric", 3)
def a_wait_between_two_limits(rng: Draws) -> Problem:
    t, low, more = a_trial(rng), rng.randint(2, 4), rng.randint(2, 4)
    return Problem(
        f"{t} X counts the {t.many} up to and including the first that is {t.hit}. Find P({low} ≤ X ≤ "
        f"{low + more}).",
        t.q ** (low - 1) - t.q ** (low + more),
        "P(X > k) is the probability of k misses. Take one such from another.",
        f"P(X > {low - 1}) − P(X > {low + more}) = {dec(t.q ** (low - 1))} − {dec(t.q)}{raised(low + more)}",
        *slips(boundary=t.q**low - t.q ** (low + more), unfinished=1 - t.q ** (low + more)),
    )


@everyday("geometric", 3)
def the_second_success(rng: Draws) -> Problem:
    t, k = a_trial(rng), rng.randint(4, 8)
    chance = t.p**2 * t.q ** (k - 2)
    return Problem(
        f"{t} Find the probability that the second to be {t.hit} is number {k}.",
        (k - 1) * chance,
        "That one is a success, and so is exactly one before it.",
        f"The first success has {k - 1} possible places: {k - 1} × {dec(t.p)}² × {dec(t.q)}{raised(k - 2)}",
        ("any-places", comb(k, 2) * chance, "The last one has to be a success."),
        *slips(one_order=chance),
    )


@everyday("binomial", 1)
def the_mean_of_a_binomial(rng: Draws) -> Problem:
    t, n = a_trial(rng), rng.randint(7, 30)
    return Problem(
        f"{t} X is how many of {n} {t.many} are {t.hit}, so it is binomial. Find E(X).",
        n * t.p,
        "A binomial's mean is np. It need not be a whole number.",
        f"np = {n} × {dec(t.p)}",
        ("variance", n * t.p * t.q, "That is the variance."),
        *slips(opposite=n * t.q),
        kind="number",
    )


@everyday("binomial", 1)
def orders_and_then_the_chance(rng: Draws) -> Problem:
    t, n = a_trial(rng, 20, 70), rng.randint(4, 6)
    one = t.p**2 * t.q ** (n - 2)
    orders = Problem(
        f"In how many orders can exactly two of them be {t.hit}?",
        comb(n, 2),
        "Choose the two places.",
        f"Choose two places of {n}: {ncr(n, 2)}",
        *slips(ordered=perm(n, 2)),
        kind="count",
    )
    return Problem(
        f"Each such order has probability {dec(one)}. Find the probability that exactly two are {t.hit}.",
        comb(n, 2) * one,
        "The orders are mutually exclusive.",
        f"Add up the equal orders: {comb(n, 2)} × {dec(one)}",
        *slips(ordered=perm(n, 2) * one),
        story=f"{t} A researcher checks {n} {t.many}.",
        before=[orders],
    )


@everyday("binomial", 2)
def at_most_one(rng: Draws) -> Problem:
    t, n = a_trial(rng), rng.randint(5, 10)
    hits = t.hits_in(n)
    return Problem(
        f"{t} Of {n} {t.many}, what is the probability that at most one is {t.hit}?",
        hits.at_most(1),
        "At most one is none, or exactly one.",
        f"P(none) + P(one) = {dec(t.q)}{raised(n)} + {n} × {dec(t.p)} × {dec(t.q)}{raised(n - 1)}",
        *slips(exactly=hits.p(1), one_order=t.q**n + hits.p(1) / n),
    )


@everyday("binomial", 2)
def n_from_the_mean_and_variance(rng: Draws) -> Problem:
    t, n = a_trial(rng), rng.randrange(20, 121, 20)
    mean, variance = n * t.p, n * t.p * t.q
    return Problem(
        f"The number of {t.many} in a sample that are {t.hit} is binomial, with mean {dec(mean)} and "
        f"variance {dec(variance)}. How many are in the sample?",
        n,
        "The mean is np and the variance is np(1 − p). Divide one by the other.",
        f"1 − p = {dec(variance)} ÷ {dec(mean)} = {dec(t.q)}, so n = {dec(mean)} ÷ {dec(t.p)}",
        ("opposite", mean / t.q, "Variance ÷ mean is 1 − p, not p."),
        kind="number",
    )


@everyday("binomial", 3)
def a_binomial_of_binomials(rng: Draws) -> Problem:
    t, n, days = a_trial(rng, 10, 30), rng.randint(3, 5), rng.randint(4, 7)
    clear = t.q**n
    p = successes(clear, days).p(2)
    first = Problem(
        f"Find the probability that none is {t.hit} on one day.",
        clear,
        "They must all miss.",
        f"Multiply the misses: {dec(t.q)}{raised(n)}",
        *slips(opposite=1 - clear),
    )
    return Problem(
        f"Find the probability that this happens on exactly two of {days} days.",
        p,
        "The number of such days is binomial too, with your last answer as its p.",
        f"Use the formula again: {ncr(days, 2)} × {dec(clear)}² × {dec(1 - clear)}{raised(days - 2)}",
        *slips(one_order=p / comb(days, 2)),
        story=f"{t} A researcher checks {n} {t.many} a day.",
        before=[first],
    )


@everyday("binomial", 3)
def the_likeliest_count(rng: Draws) -> Problem | None:
    t, n = a_trial(rng), rng.randint(11, 40)
    if (edge := (n + 1) * t.p).denominator == 1:
        return None
    hits, k = t.hits_in(n), floor(edge)
    return Problem(
        f"{t} What is the most likely number of {n} {t.many} to be {t.hit}?",
        k,
        "It is near the mean. Work out the probabilities on each side of that.",
        f"{k - 1}, {k} and {k + 1} have probabilities {listed(dec(hits.p(x)) for x in (k - 1, k, k + 1))}, "
        "so the mode",
        ("too-high", k + 1, "Compare that with the one below."),
        ("too-low", k - 1, "Compare that with the one above."),
        kind="count",
    )


def _two_states(rng: Draws) -> tuple[str, str, Fraction, Fraction]:
    """The story, the first state, and the chances of it after itself and after the other."""
    state, other = rng.one_of({"rain": ("wet", "dry"), "wind": ("windy", "calm"), "shop": ("busy", "quiet")})
    stay, become = hundredths(rng, 50, 90, 10), hundredths(rng, 10, 40)
    story = (
        f"After a {state} day, the next is {state} with probability {dec(stay)}. After a {other} day, it is "
        f"{state} with probability {dec(become)}."
    )
    return story, state, stay, become


@everyday("chains", 1)
def a_spell_that_ends(rng: Draws) -> Problem:
    story, state, stay, become = _two_states(rng)
    return Problem(
        f"{story} Monday is {state}. What is the probability that Tuesday and Wednesday are too, and "
        "Thursday is not?",
        stay**2 * (1 - stay),
        "Follow the one path, a day at a time.",
        f"Multiply the three steps: {dec(stay)} × {dec(stay)} × {dec(1 - stay)}",
        ("wrong-state", stay**2 * (1 - become), f"Wednesday is {state}, so use the chance after such a day."),
        *slips(unfinished=stay**2),
    )


@everyday("chains", 2)
def from_an_uncertain_start(rng: Draws) -> Problem:
    (story, state, stay, become), p = _two_states(rng), hundredths(rng, 10, 90, 10)
    return Problem(
        f"{story} Monday is {state} with probability {dec(p)}. What is the probability that Tuesday "
        "differs from Monday?",
        p * (1 - stay) + (1 - p) * become,
        "Draw a tree for the two days. Two paths have a change.",
        f"Add the two changes: {dec(p)} × {dec(1 - stay)} + {dec(1 - p)} × {dec(become)}",
        *slips(one_path=p * (1 - stay), added=1 - stay + become),
    )


@everyday("chains", 2)
def three_days_on(rng: Draws) -> Problem:
    story, state, stay, become = _two_states(rng)
    second = stay * stay + (1 - stay) * become
    return Problem(
        f"{story} Monday is {state}. What is the probability that Thursday is {state}?",
        second * stay + (1 - second) * become,
        "Find the probability for Tuesday, then for Wednesday, and then for Thursday.",
        f"Wednesday is {state} with probability {dec(second)}: {dec(second)} × {dec(stay)} + "
        f"{dec(1 - second)} × {dec(become)}",
        *slips(one_path=stay**3, unfinished=second),
    )


@everyday("chains", 3)
def the_long_run_share(rng: Draws) -> Problem:
    story, state, stay, become = _two_states(rng)
    share = become / (1 - stay + become)
    return Problem(
        f"{story} In the long run, what share of days are {state}?",
        share,
        "Call the share x. One more day must leave it the same.",
        f"x = {dec(stay)}x + {dec(become)}(1 − x), so x = {dec(become)} ÷ {dec(1 - stay + become)}",
        *slips(opposite=1 - share, unweighted=(stay + become) / 2),
    )


@everyday("chains", 3)
def the_day_in_between(rng: Draws) -> Problem:
    story, state, stay, become = _two_states(rng)
    return Problem(
        f"{story} Monday and Wednesday are both {state}. What is the probability that Tuesday was too?",
        stay**2 / (stay**2 + (1 - stay) * become),
        "Two paths lead from Monday to such a Wednesday.",
        f"One path, out of both: {dec(stay)}² ÷ ({dec(stay)}² + {dec(1 - stay)} × {dec(become)})",
        *slips(condition_ignored=stay, out_of_all=stay**2),
    )


@everyday("normal", 1)
def by_the_rule_of_thumb(rng: Draws) -> Problem:
    (what, mean, sd), (k, inside) = (
        a_measure(rng),
        rng.choice([(1, Fraction(68, 100)), (2, Fraction(95, 100))]),
    )
    n = rng.randrange(200, 1001, 200)
    return Problem(
        f"{what} is normal, with mean {mean} and standard deviation {sd}. About 68% lie within one "
        f"standard deviation of the mean, and 95% within two. By this rule, how many of {n} are above "
        f"{mean + k * sd}?",
        n * (1 - inside) / 2,
        "How many standard deviations is that from the mean? The curve is symmetrical.",
        f"Half of those outside are above: (1 − {dec(inside)}) ÷ 2 × {n}",
        ("two-tails", n * (1 - inside), "That is both tails."),
        *slips(wrong_tail=n * (1 + inside) / 2),
        kind="count",
    )


@everyday("normal", 2)
def the_value_at_a_percentile(rng: Draws) -> Problem:
    (what, mean, sd), share = a_measure(rng), hundredths(rng, 5, 30)
    z = NormalDist().inv_cdf(float(1 - share))
    return Problem(
        f"{what} is normal, with mean {mean} and standard deviation {sd}. The top {percent(share)} are "
        "above some value. How far above the mean is that value?",
        z * sd,
        f"Find the z-score that has {percent(1 - share)} of the curve to its left.",
        f"z = {dec(z)}, and the distance is zσ = {dec(z)} × {sd}",
        *slips(unfinished=z),
        kind="number",
        within=sd / 100,
    )


@everyday("normal", 3)
def all_of_several_are_above(rng: Draws) -> Problem:
    what, mean, sd = a_measure(rng)
    x, n = mean + rng.randint(-sd, sd), rng.randint(2, 4)
    p = 1 - below(z := (x - mean) / sd)
    return Problem(
        f"{what} is normal, with mean {mean} and standard deviation {sd}. Find the probability that {n} "
        f"independent ones are all above {x}.",
        p**n,
        "Find the probability for one of them first.",
        f"z = {dec(z)}, so one is above with probability {dec(p)}: {dec(p)}{raised(n)}",
        *slips(one_go=p, wrong_tail=(1 - p) ** n),
        within=TABLES,
    )
