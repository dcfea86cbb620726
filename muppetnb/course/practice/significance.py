"""Testing a hypothesis: p-values, and both kinds of error."""

from fractions import Fraction

from muppetnb.course.practice.equipment import Go, a_go, hundredths, successes
from muppetnb.course.practice.wording import MUPPETS, added, binomial, dec, power, saying
from muppetnb.language import N_, tr, trc
from muppetnb.lessons.templates import Draws, Problem, asks

EXACTLY = N_("That is for exactly this result. More extreme results count too.")


@asks("p-value", 1)
def from_a_simulation(rng: Draws) -> Problem:
    n, seen = rng.choice([8, 10, 12]), rng.randint(4, 5)
    runs, hits = rng.choice([100, 200, 500]), successes(Fraction(1, 4), n)
    chances = [*map(hits.p, range(6)), hits.at_least(6)]
    counts = rng.tally(list(map(float, chances)), runs)
    say = saying(who=rng.choice(MUPPETS), seen=seen, n=n, runs=runs)
    return Problem(
        say(
            "{who} gets Act 1 in {seen} of {n} spins, and suspects that it comes up too often. The table "
            "shows {runs} simulated sets of {n} spins of a fair spinner. Use it to estimate the p-value."
        ),
        p := Fraction(sum(counts[seen:]), runs),
        tr("How often did a fair spinner give a result at least as extreme?"),
        say("Count the sets with {seen} or more:") + f" {added(counts[seen:])} ÷ {runs}",
        ("exactly", Fraction(counts[seen], runs), tr(EXACTLY)),
        ("boundary", p - Fraction(counts[seen], runs), tr("The result itself counts too.")),
        table=[[tr("Times Act 1 came"), *range(6), tr("6 or more")], [trc("of spins", "Sets"), *counts]],
    )


def _suspicion(go: Go) -> str:
    return tr("{go.who} suspects that {go.a} comes up too often.", go=go)


@asks("p-value", 1)
def a_suspicious_run(rng: Draws) -> Problem:
    go, n = a_go(rng), rng.randint(3, 6)
    p = go.a.p
    say = saying(n=n, go=go)
    return go.ask(
        f"{_suspicion(go)} "
        + say(
            "In a test of {n} {go.noun}s, it comes up every time. Find the p-value: the probability of so "
            "extreme a result if nothing is rigged."
        ),
        successes(p, n).at_least(n),
        tr("No result is more extreme than every time. Use the fair probability."),
        tr("If nothing is rigged, P(every time)") + f" = {power(p, n)}",
        ("opposite", 1 - p**n, tr("The p-value is the chance of the result, not of its opposite.")),
        ("one-go", p, tr("That is for one go.")),
    )


@asks("p-value", 2)
def an_exact_p_value(rng: Draws) -> Problem | None:
    go, n = a_go(rng), rng.randint(5, 10)
    k, hits = n - rng.randint(1, 3), successes(go.a.p, n)
    if k <= hits.mean() + 1:
        return None
    say = saying(k=k, n=n, go=go)
    return go.ask(
        f"{_suspicion(go)} "
        + say(
            "It comes up {k} times in {n} {go.noun}s. Find the p-value for a one-sided test of the null "
            "hypothesis that nothing is rigged."
        ),
        hits.at_least(k),
        tr("Suppose that nothing is rigged. How likely is this many, or more?"),
        say("Under H₀, X ~ {binomial}. P(X ≥ {k})", binomial=binomial(n, go.a.p))
        + f" = {' + '.join(dec(hits.p(x)) for x in range(k, n + 1))}",
        ("boundary", hits.at_least(k + 1), tr("The result itself counts too.")),
        ("wrong-tail", hits.at_most(k), tr("That is the wrong tail.")),
    )


@asks("p-value", 3)
def a_two_sided_p_value(rng: Draws) -> Problem:
    n = rng.randint(10, 24)
    k, wins = rng.randint(n // 5, n // 2 - 2), successes(Fraction(1, 2), n)
    say = saying(who=rng.choice(MUPPETS), k=k, n=n, binomial=binomial(n, dec(0.5)), high=n - k)
    return Problem(
        say(
            "{who} tests whether starting makes any difference, for better or worse. The starter wins {k} of "
            "{n} two-player games. Find the exact p-value for H₀: p = 0.5 against H₁: p ≠ 0.5."
        ),
        wins.at_most(k) + wins.at_least(n - k),
        tr("A result as far from half on the other side would be just as surprising."),
        say("Under H₀, X ~ {binomial}. P(X ≤ {k}) + P(X ≥ {high})") + f" = 2 × {dec(wins.at_most(k))}",
        ("one-tail", wins.at_most(k), tr("That is one tail. The test is two-sided.")),
        ("exactly", 2 * wins.p(k), tr(EXACTLY)),
    )


@asks("errors", 1)
def errors_to_expect(rng: Draws) -> Problem:
    fair, rigged = rng.randrange(100, 601, 100), rng.randrange(20, 101, 20)
    alpha, strength = rng.choice([1, 2, 5, 10]), rng.randrange(55, 91, 5)
    false, missed = fair * alpha // 100, rigged * (100 - strength) // 100
    name, answer, other, meaning, working = rng.choice(
        [
            ("I", false, missed, tr("A Type I error accuses a fair spinner"), f"{fair} × {alpha} ÷ 100"),
            (
                "II",
                missed,
                false,
                tr("A Type II error misses a rigged spinner"),
                f"{rigged} × {100 - strength} ÷ 100",
            ),
        ]
    )
    say = saying(fair=fair, rigged=rigged, alpha=alpha, strength=strength, name=name)
    return Problem(
        say(
            "A class tests {fair} fair spinners and {rigged} rigged ones. The null hypothesis is that a "
            "spinner is fair. The test accuses {alpha}% of fair spinners, and catches {strength}% of rigged "
            "ones. How many Type {name} errors should the class expect?"
        ),
        answer,
        f"{meaning}.",
        f"{meaning}: {working}",
        ("other-error", other, tr("That is the other type of error.")),
        ("power", rigged - missed, tr("Those are caught, and rightly.")),
        kind="count",
    )


@asks("errors", 2)
def chance_of_a_false_alarm(rng: Draws) -> Problem | None:
    go, n = a_go(rng), rng.randint(4, 8)
    p, q, hits = go.a.p, go.a.q, successes(go.a.p, n)
    if hits.at_least(n - 1) > 0.2:
        return None
    say = saying(go=go, n=n, least=n - 1)
    return go.ask(
        f"{_suspicion(go)} "
        + say(
            "{go.who} will {go.noun} {n} times, and call the game rigged if it comes up at least {least} "
            "times. Find the probability of a Type I error."
        ),
        hits.at_least(n - 1),
        tr("A Type I error calls a fair game rigged. So work with the fair probability."),
        say("If the game is fair, P(X ≥ {least})") + f" = {n} × {power(p, n - 1)} × {q} + {power(p, n)}",
        ("opposite", hits.at_most(n - 2), tr("That is the chance of rightly not complaining.")),
        ("boundary", p**n, say("{least} times is enough.")),
    )


@asks("errors", 3)
def chance_of_a_miss(rng: Draws) -> Problem:
    n, true = rng.randint(8, 16), hundredths(rng, 40, 70)
    fair, rigged = successes(Fraction(1, 4), n), successes(true, n)
    k = next(k for k in range(n) if fair.at_least(k) <= Fraction(1, 20))
    say = saying(who=rng.choice(MUPPETS), n=n, true=dec(true), binomial=binomial(n, dec(true)), most=k - 1)
    return Problem(
        say(
            "{who} spins {n} times to test H₀: P(Act 1) = 0.25 against H₁: P(Act 1) > 0.25, at the 5% level. "
            "In truth, P(Act 1) = {true}. Find the probability of a Type II error."
        ),
        rigged.at_most(k - 1),
        tr("Find the critical region under H₀. Then use the true probability to see how often it is missed."),
        say("A Type II error misses that region. With X ~ {binomial}, that is P(X ≤ {most})"),
        ("power", rigged.at_least(k), tr("That is the power: the chance of catching it.")),
        ("other-error", fair.at_least(k), tr("That is the probability of a Type I error.")),
        ("boundary", rigged.at_most(k), tr("With {k}, H₀ is rejected.", k=k)),
        first_step=tr(
            "Under H₀, P(X ≥ {k}) ≈ {p}, so the critical region is X ≥ {k}.", k=k, p=dec(fair.at_least(k))
        ),
    )
