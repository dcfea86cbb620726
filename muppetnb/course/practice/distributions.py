"""Waiting for a success, counting successes, and journeys from state to state."""

from fractions import Fraction
from functools import lru_cache
from math import comb

from muppetnb.chance import Chain, Spinner
from muppetnb.course.practice.equipment import a_go, attempt, hundredths, successes
from muppetnb.course.practice.wording import FRAGGLES, binomial, dec, ncr, power, saying
from muppetnb.language import N_, tr
from muppetnb.lessons.templates import Draws, Problem, asks

ONE_ORDER = N_("That is for one order. The successes can come in several.")


@asks("geometric", 1)
def the_mean_wait(rng: Draws) -> Problem:
    go = a_go(rng)
    return go.ask(
        tr(
            "{go.who} {go.noun}s until {go.a} comes up. What is the expected number of {go.noun}s, counting "
            "the last one?",
            go=go,
        ),
        attempt(go.a.p).until(True).mean(),
        tr("If something happens one time in ten, you wait ten goes on average."),
        tr("The mean wait is 1 ÷ p") + f" = 1 ÷ ({go.a.p})",
        ("probability", go.a.p, tr("That is the probability.")),
        ("misses-only", go.a.q / go.a.p, tr("Count the success too.")),
        ("opposite", 1 / go.a.q, tr("That is the wait for a miss.")),
        kind="number",
    )


@asks("geometric", 2)
def the_first_success(rng: Draws) -> Problem:
    go, k = a_go(rng), rng.randint(3, 5)
    p, q = go.a.p, go.a.q
    say = saying(go=go, k=k)
    return go.ask(
        say(
            "{go.who} {go.noun}s until {go.a} comes up. What is the probability that this takes exactly {k} "
            "{go.noun}s?"
        ),
        attempt(p).until(True).p(k),
        tr("What must happen in every go before the last?"),
        tr("It takes {misses} misses and then a success:", misses=k - 1) + f" {power(q, k - 1)} × {p}",
        ("extra-go", q**k * p, tr("That is one miss too many.")),
        ("one-go", p, tr("The earlier goes must all miss.")),
        ("misses-only", q ** (k - 1), tr("The last go must succeed.")),
    )


@asks("geometric", 3)
def no_memory(rng: Draws) -> Problem:
    go, missed, more = a_go(rng), rng.randint(2, 6), rng.randint(2, 4)
    q, total = go.a.q, missed + more
    say = saying(go=go, total=total, missed=missed)
    return go.ask(
        say(
            "{go.who} {go.noun}s until {go.a} comes up, and X is the number of {go.noun}s. Find P(X ≤ "
            "{total} | X > {missed})."
        ),
        attempt(go.a.p).until(True).at_most(more),
        tr("The misses so far change nothing. How many more goes are allowed?"),
        tr("The wait starts afresh, with {more} goes left:", more=more) + f" 1 − {power(q, more)}",
        ("condition-ignored", 1 - q**total, tr("The first misses have happened already.")),
        ("not-divided", q**missed - q**total, tr("Now divide by the chance of what is given.")),
    )


@asks("binomial", 1)
def so_many_in_three(rng: Draws) -> Problem:
    go, k = a_go(rng), rng.randint(1, 2)
    p, q = go.a.p, go.a.q
    once = tr("What is the probability of getting {go.a} exactly once?", go=go)
    twice = tr("What is the probability of getting {go.a} exactly twice?", go=go)
    return go.ask(
        tr("{go.who} {go.noun}s three times.", go=go) + f" {once if k == 1 else twice}",
        chance := successes(p, 3).p(k),
        tr("List the orders in which it can happen. Each has the same probability."),
        tr("There are 3 orders:") + f" 3 × {power(p, k)} × {power(q, 3 - k)}",
        ("one-order", chance / 3, tr(ONE_ORDER)),
        ("no-misses", 3 * p**k, tr("The other goes must miss.")),
    )


@asks("binomial", 2)
def the_formula(rng: Draws) -> Problem:
    go, n = a_go(rng), rng.randint(5, 10)
    p, q, k = go.a.p, go.a.q, rng.randint(2, n - 2)
    say = saying(go=go, n=n, k=k)
    return go.ask(
        say("{go.who} {go.noun}s {n} times, and X counts how often {go.a} comes up. Find P(X = {k})."),
        chance := successes(p, n).p(k),
        tr("X is binomial. Find the probability of one order, and count the orders with nCr."),
        say("X ~ {binomial}, so P(X = {k})", binomial=binomial(n, p))
        + f" = {ncr(n, k)} × {power(p, k)} × {power(q, n - k)}",
        ("one-order", chance / comb(n, k), tr(ONE_ORDER)),
        ("no-misses", comb(n, k) * p**k, tr("The other goes must miss.")),
    )


@asks("binomial", 3)
def a_binomial_tail(rng: Draws) -> Problem:
    go, n, k = a_go(rng), rng.randint(6, 12), rng.randint(2, 3)
    hits = successes(go.a.p, n)
    return go.ask(
        f"{go.does(n)} " + tr("Find the probability of getting {go.a} more than {k} times.", go=go, k=k),
        hits.at_least(k + 1),
        tr("It is quicker to add the probabilities of 0 to {k}.", k=k),
        tr("X ~ {binomial}. Take P(X = 0) to P(X = {k}) from 1:", binomial=binomial(n, go.a.p), k=k)
        + f" 1 − ({' + '.join(dec(hits.p(x)) for x in range(k + 1))})",
        ("boundary", hits.at_least(k), tr("More than {k} leaves out {k}.", k=k)),
        ("wrong-tail", hits.at_most(k), tr("That is {k} or fewer.", k=k)),
    )


@asks("chains", 1)
def two_turns_on(rng: Draws) -> Problem:
    stay, opens = hundredths(rng, 40, 90, 10), hundredths(rng, 20, 70, 10)
    say = saying(stay=dec(stay), opens=dec(opens), who=rng.choice(FRAGGLES))
    return Problem(
        say(
            "On a home-made board, an open trap is still open a turn later with probability {stay}. A closed "
            "trap opens with probability {opens}. {who} sees that it is open now. What is the probability "
            "that it is open two turns from now?"
        ),
        stay * stay + (1 - stay) * opens,
        tr("After one turn it may be open or closed. Follow both paths."),
        tr("Either it stays open twice, or it closes and opens again:")
        + f" {dec(stay)} × {dec(stay)} + {dec(1 - stay)} × {dec(opens)}",
        ("one-path", stay * stay, tr("It could also close, and open again.")),
        ("one-go", stay, tr("That is after one turn.")),
    )


@asks("chains", 1)
def three_steps_on(rng: Draws) -> Problem:
    go = a_go(rng)
    p, q = go.a.p, go.a.q
    return go.ask(
        tr(
            "In each turn {go.who} {go.noun}s once: {go.a} is a step forward, and anything else is a step "
            "back. What is the probability of being one step ahead of the start after three turns?",
            go=go,
        ),
        successes(p, 3).p(2),
        tr("List the journeys that end there, such as forward, back, forward."),
        tr("The journeys are FFB, FBF and BFF:") + f" 3 × {power(p, 2)} × {q}",
        ("one-path", p * p * q, tr("That is one journey. There are others.")),
        ("opposite", 3 * p * q * q, tr("Those end one step behind.")),
    )


@lru_cache(maxsize=256)
def _walk(p: Fraction, start: int, home: int) -> Chain[int]:
    return Chain(start, lambda at: None if at in (0, home) else Spinner({at + 1: p, at - 1: 1 - p}))


@asks("chains", 2)
def home_before_the_heap(rng: Draws) -> Problem:
    go = a_go(rng)
    p, q = go.a.p, go.a.q
    return go.ask(
        tr(
            "A path runs Trash Heap, A, B, pool. {go.who} starts on A, and in each turn {go.noun}s once: "
            "{go.a} is a step towards the pool, and anything else is a step back. Find the probability of "
            "reaching the pool before the Heap.",
            go=go,
        ),
        _walk(p, 1, 3).ending().p(3),
        tr("Call the probabilities from A and from B a and b. Write an equation for each."),
        tr("a = {p} × b and b = {p} + {q} × a, so a", p=p, q=q) + f" = ({p})² ÷ (1 − {p} × {q})",
        ("one-path", p * p, tr("A step back from B is not the end.")),
        ("wrong-start", p / (1 - p * q), tr("That is starting from B.")),
    )


@lru_cache(maxsize=256)
def _climb(p: Fraction, steps: int) -> Chain[int]:
    return Chain(0, lambda at: None if at == steps else Spinner({at + 1: p, 0: 1 - p}))


@asks("chains", 3)
def turns_to_climb_out(rng: Draws) -> Problem | None:
    go, steps = a_go(rng), rng.randint(2, 3)
    p = go.a.p
    if p < 0.2:
        return None
    say = saying(go=go, steps=steps)
    return go.ask(
        say(
            "{go.who} is at the bottom of a well {steps} steps deep, and in each turn {go.noun}s once: "
            "{go.a} is a step up, and anything else is a slide to the bottom. Find the expected number of "
            "turns to get out."
        ),
        _climb(p, steps).mean_steps(),
        tr(
            "Suppose that reaching one step takes m turns on average. Each try at the next step then costs m "
            "+ 1."
        ),
        tr(
            "If one step takes m turns to reach, the next takes (m + 1) ÷ p. From m = 0, that gives {total}",
            total=" + ".join(power(1 / p, n) for n in range(1, steps + 1)),
        ),
        ("no-slide", steps / p, tr("A miss loses the steps already climbed.")),
        ("tries-for-turns", 1 / p**steps, tr("A try can last more than one turn.")),
        kind="number",
    )
