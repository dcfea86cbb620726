"""Waiting for a success, counting successes, changing state, and the normal curve."""

from fractions import Fraction
from math import comb, floor, perm
from statistics import NormalDist

from muppetnb.chance.formatting import percent
from muppetnb.course.practice.equipment import hundredths, successes
from muppetnb.course.practice.everyday.settings import a_measure, a_trial, everyday, so
from muppetnb.course.practice.everyday.slips import slips
from muppetnb.course.practice.normal import TABLES, below
from muppetnb.course.practice.wording import dec, ncr, raised, saying
from muppetnb.language import NC_, tr
from muppetnb.lessons.templates import Draws, Problem
from muppetnb.text import listed


@everyday("geometric", 1)
def chance_from_the_wait(rng: Draws) -> Problem:
    t, wait = a_trial(rng), Fraction(rng.randint(5, 25), 2)
    say = saying(trial=t, wait=dec(wait))
    return Problem(
        say(
            "A researcher counts {trial.many} up to and including the first that is {trial.hit}. They are "
            "independent, and her mean count is {wait}. What is the probability that any one is {trial.hit}?"
        ),
        1 / wait,
        tr("The mean wait is 1 ÷ p."),
        f"{tr('p = 1 ÷ mean')} = 1 ÷ {dec(wait)}",
        *slips(opposite=1 - 1 / wait, extra_go=1 / (wait + 1)),
    )


@everyday("geometric", 1)
def the_second_is_the_first(rng: Draws) -> Problem:
    t = a_trial(rng)
    return Problem(
        tr("{trial} What is the probability that the first to be {trial.hit} is the second one?", trial=t),
        t.q * t.p,
        tr("What must happen to the first one?"),
        f"{tr('It takes a miss and then a success:')} {dec(t.q)} × {dec(t.p)}",
        ("both", t.p**2, tr("The first must not be {trial.hit}.", trial=t)),
        *slips(one_go=t.p),
    )


@everyday("geometric", 2)
def a_long_wait(rng: Draws) -> Problem:
    t, k = a_trial(rng), rng.randint(3, 7)
    say = saying(trial=t, k=k)
    return Problem(
        say(
            "{trial} X counts the {trial.many} up to and including the first that is {trial.hit}. Find P(X > "
            "{k})."
        ),
        t.q**k,
        say("What must be true of the first {k}?"),
        say("The first {k} must all miss:") + f" {dec(t.q)}{raised(k)}",
        *slips(boundary=t.q ** (k - 1), wrong_tail=1 - t.q**k, exactly=t.q**k * t.p),
    )


@everyday("geometric", 2)
def the_wait_for_several(rng: Draws) -> Problem:
    t, k = a_trial(rng), rng.randint(2, 6)
    say = saying(trial=t, k=k)
    return Problem(
        say(
            "{trial} A researcher checks {trial.many} until {k} have been {trial.hit}. How many should she "
            "expect to check?"
        ),
        k / t.p,
        tr("Find the mean wait for one. Then the wait starts again."),
        say("Add {k} mean waits:") + f" {k} × 1 ÷ {dec(t.p)}",
        *slips(one_go=1 / t.p, multiplied=k * t.p),
        kind="number",
    )


@everyday("geometric", 3)
def a_wait_between_two_limits(rng: Draws) -> Problem:
    t, low, more = a_trial(rng), rng.randint(2, 4), rng.randint(2, 4)
    say = saying(trial=t, low=low, high=low + more)
    return Problem(
        say(
            "{trial} X counts the {trial.many} up to and including the first that is {trial.hit}. Find "
            "P({low} ≤ X ≤ {high})."
        ),
        t.q ** (low - 1) - t.q ** (low + more),
        tr("P(X > k) is the probability of k misses. Take one such from another."),
        f"P(X > {low - 1}) − P(X > {low + more}) = {dec(t.q ** (low - 1))} − {dec(t.q)}{raised(low + more)}",
        *slips(boundary=t.q**low - t.q ** (low + more), unfinished=1 - t.q ** (low + more)),
    )


@everyday("geometric", 3)
def the_second_success(rng: Draws) -> Problem:
    t, k = a_trial(rng), rng.randint(4, 8)
    chance = t.p**2 * t.q ** (k - 2)
    return Problem(
        tr("{trial} Find the probability that the second to be {trial.hit} is number {k}.", trial=t, k=k),
        (k - 1) * chance,
        tr("That one is a success, and so is exactly one before it."),
        tr("The first success has {places} possible places:", places=k - 1)
        + f" {k - 1} × {dec(t.p)}² × {dec(t.q)}{raised(k - 2)}",
        ("any-places", comb(k, 2) * chance, tr("The last one has to be a success.")),
        *slips(one_order=chance),
    )


@everyday("binomial", 1)
def the_mean_of_a_binomial(rng: Draws) -> Problem:
    t, n = a_trial(rng), rng.randint(7, 30)
    say = saying(trial=t, n=n)
    return Problem(
        say("{trial} X is how many of {n} {trial.many} are {trial.hit}, so it is binomial. Find E(X)."),
        n * t.p,
        tr("A binomial's mean is np. It need not be a whole number."),
        f"np = {n} × {dec(t.p)}",
        ("variance", n * t.p * t.q, tr("That is the variance.")),
        *slips(opposite=n * t.q),
        kind="number",
    )


@everyday("binomial", 1)
def orders_and_then_the_chance(rng: Draws) -> Problem:
    t, n = a_trial(rng, 20, 70), rng.randint(4, 6)
    one = t.p**2 * t.q ** (n - 2)
    say = saying(p=dec(one), trial=t)
    orders = Problem(
        say("In how many orders can exactly two of them be {trial.hit}?"),
        comb(n, 2),
        tr("Choose the two places."),
        tr("Choose two places of {n}:", n=n) + f" {ncr(n, 2)}",
        *slips(ordered=perm(n, 2)),
        kind="count",
    )
    return Problem(
        say("Each such order has probability {p}. Find the probability that exactly two are {trial.hit}."),
        comb(n, 2) * one,
        tr("The orders are mutually exclusive."),
        f"{tr('Add up the equal orders:')} {comb(n, 2)} × {dec(one)}",
        *slips(ordered=perm(n, 2) * one),
        story=say("{trial} A researcher checks {n} {trial.many}.", n=n),
        before=[orders],
    )


@everyday("binomial", 2)
def at_most_one(rng: Draws) -> Problem:
    t, n = a_trial(rng), rng.randint(5, 10)
    hits = t.hits_in(n)
    say = saying(trial=t, n=n)
    return Problem(
        say("{trial} Of {n} {trial.many}, what is the probability that at most one is {trial.hit}?"),
        hits.at_most(1),
        tr("At most one is none, or exactly one."),
        f"{tr('P(none) + P(one)')} = {dec(t.q)}{raised(n)} + {n} × {dec(t.p)} × {dec(t.q)}{raised(n - 1)}",
        *slips(exactly=hits.p(1), one_order=t.q**n + hits.p(1) / n),
    )


@everyday("binomial", 2)
def n_from_the_mean_and_variance(rng: Draws) -> Problem:
    t, n = a_trial(rng), rng.randrange(20, 121, 20)
    mean, variance = n * t.p, n * t.p * t.q
    say = saying(trial=t, mean=dec(mean), variance=dec(variance))
    return Problem(
        say(
            "The number of {trial.many} in a sample that are {trial.hit} is binomial, with mean {mean} and "
            "variance {variance}. How many are in the sample?"
        ),
        n,
        tr("The mean is np and the variance is np(1 − p). Divide one by the other."),
        so(f"1 − p = {dec(variance)} ÷ {dec(mean)} = {dec(t.q)}", f"n = {dec(mean)} ÷ {dec(t.p)}"),
        ("opposite", mean / t.q, tr("Variance ÷ mean is 1 − p, not p.")),
        kind="number",
    )


@everyday("binomial", 3)
def a_binomial_of_binomials(rng: Draws) -> Problem:
    t, n, days = a_trial(rng, 10, 30), rng.randint(3, 5), rng.randint(4, 7)
    clear = t.q**n
    p = successes(clear, days).p(2)
    first = Problem(
        tr("Find the probability that none is {trial.hit} on one day.", trial=t),
        clear,
        tr("They must all miss."),
        f"{tr('Multiply the misses:')} {dec(t.q)}{raised(n)}",
        *slips(opposite=1 - clear),
    )
    return Problem(
        tr("Find the probability that this happens on exactly two of {days} days.", days=days),
        p,
        tr("The number of such days is binomial too, with your last answer as its p."),
        f"{tr('Use the formula again:')} {ncr(days, 2)} × {dec(clear)}² × {dec(1 - clear)}{raised(days - 2)}",
        *slips(one_order=p / comb(days, 2)),
        story=tr("{trial} A researcher checks {n} {trial.many} a day.", trial=t, n=n),
        before=[first],
    )


@everyday("binomial", 3)
def the_likeliest_count(rng: Draws) -> Problem | None:
    t, n = a_trial(rng), rng.randint(11, 40)
    if (edge := (n + 1) * t.p).denominator == 1:
        return None
    hits, k = t.hits_in(n), floor(edge)
    return Problem(
        tr("{trial} What is the most likely number of {n} {trial.many} to be {trial.hit}?", trial=t, n=n),
        k,
        tr("It is near the mean. Work out the probabilities on each side of that."),
        tr(
            "{counts} have probabilities {chances}, so the mode",
            counts=listed([k - 1, k, k + 1]),
            chances=listed(dec(hits.p(x)) for x in (k - 1, k, k + 1)),
        ),
        ("too-high", k + 1, tr("Compare that with the one below.")),
        ("too-low", k - 1, tr("Compare that with the one above.")),
        kind="count",
    )


def _two_states(rng: Draws) -> tuple[str, str, Fraction, Fraction]:
    """The story, the first state, and the chances of it after itself and after the other."""
    states = {
        "rain": (NC_("a day is", "wet"), NC_("a day is", "dry")),
        "wind": (NC_("a day is", "windy"), NC_("a day is", "calm")),
        "shop": (NC_("a day is", "busy"), NC_("a day is", "quiet")),
    }
    state, other = map(tr, rng.one_of(states))
    stay, become = hundredths(rng, 50, 90, 10), hundredths(rng, 10, 40)
    say = saying(state=state, stay=dec(stay), other=other, become=dec(become))
    story = say(
        "After a {state} day, the next is {state} with probability {stay}. After a {other} day, it is "
        "{state} with probability {become}."
    )
    return story, state, stay, become


@everyday("chains", 1)
def a_spell_that_ends(rng: Draws) -> Problem:
    story, state, stay, become = _two_states(rng)
    say = saying(story=story, state=state)
    return Problem(
        say(
            "{story} Monday is {state}. What is the probability that Tuesday and Wednesday are too, and "
            "Thursday is not?"
        ),
        stay**2 * (1 - stay),
        tr("Follow the one path, a day at a time."),
        f"{tr('Multiply the three steps:')} {dec(stay)} × {dec(stay)} × {dec(1 - stay)}",
        (
            "wrong-state",
            stay**2 * (1 - become),
            say("Wednesday is {state}, so use the chance after such a day."),
        ),
        *slips(unfinished=stay**2),
    )


@everyday("chains", 2)
def from_an_uncertain_start(rng: Draws) -> Problem:
    (story, state, stay, become), p = _two_states(rng), hundredths(rng, 10, 90, 10)
    say = saying(story=story, state=state, p=dec(p))
    return Problem(
        say(
            "{story} Monday is {state} with probability {p}. What is the probability that Tuesday differs "
            "from Monday?"
        ),
        p * (1 - stay) + (1 - p) * become,
        tr("Draw a tree for the two days. Two paths have a change."),
        f"{tr('Add the two changes:')} {dec(p)} × {dec(1 - stay)} + {dec(1 - p)} × {dec(become)}",
        *slips(one_path=p * (1 - stay), added=1 - stay + become),
    )


@everyday("chains", 2)
def three_days_on(rng: Draws) -> Problem:
    story, state, stay, become = _two_states(rng)
    second = stay * stay + (1 - stay) * become
    say = saying(story=story, state=state)
    return Problem(
        say("{story} Monday is {state}. What is the probability that Thursday is {state}?"),
        second * stay + (1 - second) * become,
        tr("Find the probability for Tuesday, then for Wednesday, and then for Thursday."),
        say("Wednesday is {state} with probability {p}:", p=dec(second))
        + f" {dec(second)} × {dec(stay)} + {dec(1 - second)} × {dec(become)}",
        *slips(one_path=stay**3, unfinished=second),
    )


@everyday("chains", 3)
def the_long_run_share(rng: Draws) -> Problem:
    story, state, stay, become = _two_states(rng)
    share = become / (1 - stay + become)
    return Problem(
        tr("{story} In the long run, what share of days are {state}?", story=story, state=state),
        share,
        tr("Call the share x. One more day must leave it the same."),
        so(f"x = {dec(stay)}x + {dec(become)}(1 − x)", f"x = {dec(become)} ÷ {dec(1 - stay + become)}"),
        *slips(opposite=1 - share, unweighted=(stay + become) / 2),
    )


@everyday("chains", 3)
def the_day_in_between(rng: Draws) -> Problem:
    story, state, stay, become = _two_states(rng)
    say = saying(story=story, state=state)
    return Problem(
        say("{story} Monday and Wednesday are both {state}. What is the probability that Tuesday was too?"),
        stay**2 / (stay**2 + (1 - stay) * become),
        tr("Two paths lead from Monday to such a Wednesday."),
        f"{tr('One path, out of both:')} {dec(stay)}² ÷ ({dec(stay)}² + {dec(1 - stay)} × {dec(become)})",
        *slips(condition_ignored=stay, out_of_all=stay**2),
    )


@everyday("normal", 1)
def by_the_rule_of_thumb(rng: Draws) -> Problem:
    what, mean, sd = a_measure(rng)
    k, inside = rng.choice([(1, Fraction(68, 100)), (2, Fraction(95, 100))])
    n = rng.randrange(200, 1001, 200)
    say = saying(what=what, mean=mean, sd=sd, n=n, limit=mean + k * sd)
    return Problem(
        say(
            "{what} is normal, with mean {mean} and standard deviation {sd}. About 68% lie within one "
            "standard deviation of the mean, and 95% within two. By this rule, how many of {n} are above "
            "{limit}?"
        ),
        n * (1 - inside) / 2,
        tr("How many standard deviations is that from the mean? The curve is symmetrical."),
        f"{tr('Half of those outside are above:')} (1 − {dec(inside)}) ÷ 2 × {n}",
        ("two-tails", n * (1 - inside), tr("That is both tails.")),
        *slips(wrong_tail=n * (1 + inside) / 2),
        kind="count",
    )


@everyday("normal", 2)
def the_value_at_a_percentile(rng: Draws) -> Problem:
    (what, mean, sd), share = a_measure(rng), hundredths(rng, 5, 30)
    z = NormalDist().inv_cdf(float(1 - share))
    say = saying(what=what, mean=mean, sd=sd, share=percent(share))
    return Problem(
        say(
            "{what} is normal, with mean {mean} and standard deviation {sd}. The top {share} are above some "
            "value. How far above the mean is that value?"
        ),
        z * sd,
        tr("Find the z-score that has {share} of the curve to its left.", share=percent(1 - share)),
        tr("z = {z}, and the distance is zσ", z=dec(z)) + f" = {dec(z)} × {sd}",
        *slips(unfinished=z),
        kind="number",
        within=sd / 100,
    )


@everyday("normal", 3)
def all_of_several_are_above(rng: Draws) -> Problem:
    what, mean, sd = a_measure(rng)
    x, n = mean + rng.randint(-sd, sd), rng.randint(2, 4)
    p = 1 - below(z := (x - mean) / sd)
    say = saying(what=what, mean=mean, sd=sd, n=n, x=x)
    return Problem(
        say(
            "{what} is normal, with mean {mean} and standard deviation {sd}. Find the probability that {n} "
            "independent ones are all above {x}."
        ),
        p**n,
        tr("Find the probability for one of them first."),
        tr("z = {z}, so one is above with probability {p}:", z=dec(z), p=dec(p)) + f" {dec(p)}{raised(n)}",
        *slips(one_go=p, wrong_tail=(1 - p) ** n),
        within=TABLES,
    )
