"""Relative and expected frequencies."""

from fractions import Fraction

from muppetnb.course.practice.equipment import a_go, hundredths
from muppetnb.course.practice.wording import FRAGGLES, MUPPETS, dec, saying
from muppetnb.language import tr
from muppetnb.lessons.templates import Draws, Problem, asks


@asks("relative-frequency", 1)
def share_of_the_jumps(rng: Draws) -> Problem:
    worked, failed = rng.randint(6, 24), rng.randint(15, 36)
    say = saying(who=rng.choice(FRAGGLES), worked=worked, failed=failed)
    return Problem(
        say(
            "{who} jumps at the well again and again. {worked} jumps end in the pool, and {failed} do not. "
            "What is the relative frequency of ending in the pool?"
        ),
        Fraction(worked, worked + failed),
        tr("How many jumps were there altogether?"),
        tr("Divide the successes by all the trials:") + f" {worked} ÷ ({worked} + {failed})",
        ("odds", Fraction(worked, failed), tr("Divide by all the jumps, not only by the failures.")),
        ("opposite", Fraction(failed, worked + failed), tr("That is for the jumps that failed.")),
    )


@asks("relative-frequency", 1)
def back_to_the_count(rng: Draws) -> Problem:
    n, share = rng.choice([20, 40, 60, 80, 200]), hundredths(rng, 15, 45)
    say = saying(who=rng.choice(MUPPETS), n=n, share=dec(share))
    return Problem(
        say(
            "{who} spins the clapboard {n} times. The relative frequency of moving a Set is {share}. How "
            "many of the spins moved a Set?"
        ),
        n * share,
        tr("Relative frequency is the share of all the trials."),
        tr("Take that share of the spins:") + f" {dec(share)} × {n}",
        ("opposite", n * (1 - share), tr("Those are the other spins.")),
        ("percentage", 100 * share, tr("That would be out of 100 spins.")),
        kind="count",
    )


@asks("relative-frequency", 2)
def from_a_tally(rng: Draws) -> Problem:
    counts, least = [rng.randint(4, 30) for _ in range(4)], rng.randint(2, 3)
    wanted, total = sum(counts[least - 1 :]), sum(counts)
    say = saying(who=rng.choice(MUPPETS), least=least)
    return Problem(
        say(
            "{who} spins a bent Act spinner, and records the results. Estimate the probability that the next "
            "spin gives Act {least} or a later one."
        ),
        Fraction(wanted, total),
        tr("The spinner may be biased, so use the results."),
        tr("It happened in {wanted} of the {total} spins:", wanted=wanted, total=total)
        + f" {wanted} ÷ {total}",
        ("equally-likely", Fraction(5 - least, 4), tr("That is for a fair spinner. Use the results.")),
        ("boundary", Fraction(sum(counts[least:]), total), say("Act {least} itself counts too.")),
        table=[[tr("Act"), 1, 2, 3, 4], [tr("Frequency"), *counts]],
    )


@asks("relative-frequency", 3)
def pooled_estimate(rng: Draws) -> Problem:
    tries, names = [rng.choice(sizes) for sizes in ([10, 20], [40, 50], [100, 200])], rng.sample(MUPPETS, 3)
    shares = [hundredths(rng, 10, 70, 10), hundredths(rng, 20, 50, 10), hundredths(rng, 25, 45, 1)]
    hits = [share * n for share, n in zip(shares, tries, strict=True)]
    return Problem(
        tr(
            "Three players test the same bent spinner. The table gives each one's relative frequency of Act "
            "1. Use all their results to find the best estimate of the probability of Act 1."
        ),
        Fraction(sum(hits), sum(tries)),
        tr("Work out how many times each player got Act 1."),
        tr("Pool the successes and the spins:") + f" ({' + '.join(map(str, hits))}) ÷ {sum(tries)}",
        ("unweighted", sum(shares) / 3, tr("You averaged the three. But more spins should count for more.")),
        table=[[tr("Player"), *names], [tr("Spins"), *tries], [tr("Relative frequency"), *map(dec, shares)]],
    )


@asks("expected-frequency", 1)
def how_many_times(rng: Draws) -> Problem:
    go = a_go(rng)
    n = go.size * rng.choice([3, 4, 5, 10, 15, 20])
    return go.ask(
        f"{go.does(n)} " + tr("How many times would you expect to get {go.a}?", go=go),
        go.a.p * n,
        tr("Find the probability for one go, and take that fraction of all the goes."),
        tr("Expected frequency = probability × trials") + f" = {go.a.p} × {n}",
        ("opposite", go.a.q * n, tr("That is how often it would not happen.")),
        ("one-outcome", n // go.size, tr("More than one outcome counts.")),
        kind="count",
    )


@asks("expected-frequency", 2)
def how_many_goes(rng: Draws) -> Problem:
    go = a_go(rng)
    hits = go.a.ways * rng.randint(4, 15)
    say = saying(go=go, hits=hits)
    return go.ask(
        say(
            "{go.who} {go.noun}s many times, and gets {go.a} on {hits} of the goes. Estimate the number of "
            "{go.noun}s."
        ),
        hits / go.a.p,
        tr("Probability × trials = expected frequency. This time the trials are unknown."),
        say("{go.a.p} of the trials is {hits}, so divide:") + f" {hits} ÷ ({go.a.p})",
        ("multiplied", hits * go.a.p, tr("There must be more trials than successes.")),
        ("opposite", hits / go.a.q, tr("You used P(not).")),
        kind="count",
    )


@asks("expected-frequency", 3)
def takings_at_a_stall(rng: Draws) -> Problem:
    go, fee, prize = a_go(rng), rng.randint(2, 4), rng.randint(5, 9)
    n = go.size * rng.choice([5, 10, 20])
    wins = go.a.p * n
    say = saying(go=go, fee=fee, prize=prize, n=n)
    return go.ask(
        say(
            "{go.who} runs a stall. A {go.noun} costs {fee} tokens, and the stall pays out {prize} tokens "
            "for {go.a}. What profit, in tokens, should the stall expect from {n} {go.noun}s? A loss is "
            "negative."
        ),
        n * fee - wins * prize,
        tr("Find what the stall takes in, and how many prizes it expects to pay."),
        say("It expects to pay {go.a.p} × {n} = {wins} prizes:", wins=wins)
        + f" {n} × {fee} − {wins} × {prize}",
        ("payout", wins * prize, tr("That is what it pays out.")),
        ("winners-free", (n - wins) * fee - wins * prize, tr("Winners pay to play too.")),
        kind="number",
    )
