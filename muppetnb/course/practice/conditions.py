"""What is given: conditional probability, and reversing a condition."""

from fractions import Fraction

from muppetnb.chance.formatting import percent
from muppetnb.course.practice.equipment import a_go, a_scoring_die, hundredths, overlapping_go, successes
from muppetnb.course.practice.wording import FRAGGLES, MUPPETS, dec, power, saying
from muppetnb.language import N_, tr
from muppetnb.lessons.templates import Draws, Problem, asks

REVERSED = N_("That is the condition the other way round.")
OUT_OF_ALL = N_("That is out of all the cases. Keep only those that fit what you are told.")


@asks("conditional", 1)
def told_about_one_go(rng: Draws) -> Problem:
    go = overlapping_go(rng)
    return go.ask(
        tr(
            "{go.who} {go.noun}s once, and tells you that it is {go.a}. What is the probability that it is "
            "{go.b}?",
            go=go,
        ),
        Fraction(go.overlap, go.a.ways),
        tr("Cross out the outcomes that can't have happened."),
        tr("Only {go.a.ways} outcomes are still possible, and you want {go.overlap} of them:", go=go)
        + f" {go.overlap} ÷ {go.a.ways}",
        ("out-of-all", go.chance(go.overlap), tr(OUT_OF_ALL)),
        ("reversed", Fraction(go.overlap, go.b.ways), tr(REVERSED)),
        ("condition-ignored", go.b.p, tr("Use what you are told.")),
        with_b=True,
    )


@asks("conditional", 2)
def by_the_formula(rng: Draws) -> Problem:
    both, who = hundredths(rng, 10, 30, 2), rng.choice(FRAGGLES)
    a, b = both + hundredths(rng, 4, 30, 2), both + hundredths(rng, 4, 30, 2)
    say = saying(who=who, a=dec(a), b=dec(b), both=dec(both))
    return Problem(
        say(
            "W is the event that {who} wins, and J that {who} jumps at the well. P(W) = {a}, P(J) = {b} and "
            "P(W ∩ J) = {both}. Find P(W | J)."
        ),
        both / b,
        tr("P(W | J) is the share of J in which W happens too."),
        f"P(W | J) = P(W ∩ J) ÷ P(J) = {dec(both)} ÷ {dec(b)}",
        ("reversed", both / a, tr(REVERSED)),
        ("out-of-all", both, tr(OUT_OF_ALL)),
        ("multiplied", both * b, tr("Divide by P(J).")),
    )


@asks("conditional", 2)
def the_multiplication_rule(rng: Draws) -> Problem:
    who, jumps, wins = rng.choice(FRAGGLES), hundredths(rng, 20, 80, 10), hundredths(rng, 25, 75)
    say = saying(who=who, jumps=dec(jumps), wins=dec(wins))
    return Problem(
        say(
            "W is the event that {who} wins, and J that {who} jumps at the well. P(J) = {jumps} and P(W | J) "
            "= {wins}. Find P(J ∩ W′)."
        ),
        jumps * (1 - wins),
        tr("Among the games with a jump, what share is not won?"),
        f"P(J ∩ W′) = P(J) × P(W′ | J) = {dec(jumps)} × {dec(1 - wins)}",
        ("not-missed", jumps * wins, tr("That is P(J ∩ W).")),
        ("conditional", 1 - wins, tr("That is P(W′ | J). The jump has to happen too.")),
    )


@asks("conditional", 3)
def told_at_least_one(rng: Draws) -> Problem:
    go, n = a_go(rng), rng.randint(2, 3)
    p, hits = go.a.p, successes(go.a.p, n)
    say = saying(go=go)
    return go.ask(
        f"{go.does(n)} "
        + say("Given that {go.a} comes up at least once, find the probability that it comes up every time."),
        hits.p(n, given=range(1, n + 1)),
        tr("You are not told which go it was. Divide P(every time) by P(at least once)."),
        tr("P(every time) ÷ P(at least once)") + f" = {power(p, n)} ÷ (1 − {power(1 - p, n)})",
        ("known-go", p ** (n - 1), tr("That would be right if you knew which go it was.")),
        ("out-of-all", p**n, tr(OUT_OF_ALL)),
    )


@asks("conditional", 3)
def told_the_total(rng: Draws) -> Problem | None:
    (intro, faces, die), least = a_scoring_die(rng), rng.randint(5, 9)
    size, top = len(faces) ** 2, int(faces[-1])
    given, both = die.total(2).at_least(least), die.p(top) * die.at_least(least - top)
    if not both:
        return None
    say = saying(least=least, top=top, cells=given * size, ways=both * size)
    return Problem(
        f"{intro} "
        + say("Two rolls add up to at least {least}. What is the probability that the first roll was {top}?"),
        both / given,
        tr("Draw the table of two rolls, and keep only the cells with a big enough total."),
        say("{cells} cells have such a total. In {ways} the first roll is {top}:")
        + f" {both * size} ÷ {given * size}",
        ("out-of-all", both, tr(OUT_OF_ALL)),
        ("condition-ignored", die.p(top), tr("The total tells you something.")),
        ("reversed", both / die.p(top), tr(REVERSED)),
    )


@asks("bayes", 1)
def false_alarms(rng: Draws) -> Problem:
    rigged, fair = rng.randrange(10, 41, 5), rng.randrange(100, 401, 20)
    caught, accused = rigged - rng.randint(1, 4), rng.randint(6, 30)
    say = saying(who=rng.choice(MUPPETS), rigged=rigged, fair=fair, caught=caught, accused=accused)
    return Problem(
        say(
            "{who} tests {rigged} rigged spinners and {fair} fair ones. The test flags {caught} of the "
            "rigged ones and {accused} of the fair ones. What is the probability that a flagged spinner is "
            "rigged?"
        ),
        Fraction(caught, caught + accused),
        tr("How many spinners are flagged altogether?"),
        tr("Keep to the flagged spinners:") + f" {caught} ÷ ({caught} + {accused})",
        ("reversed", Fraction(caught, rigged), tr(REVERSED)),
        ("out-of-all", Fraction(caught, rigged + fair), tr(OUT_OF_ALL)),
    )


@asks("bayes", 2)
def a_rare_fault(rng: Draws) -> Problem:
    rare, caught, accused = hundredths(rng, 2, 20, 2), hundredths(rng, 70, 95), hundredths(rng, 5, 20)
    true, false = rare * caught, (1 - rare) * accused
    say = saying(true=dec(true), false=dec(false))
    return Problem(
        tr(
            "In a box of dice, {rare} are loaded. A test flags {caught} of loaded dice, and also {accused} "
            "of fair dice. {who}'s die is flagged. Find the probability that it is loaded.",
            rare=percent(rare),
            caught=percent(caught),
            accused=percent(accused),
            who=rng.choice(FRAGGLES),
        ),
        true / (true + false),
        tr("A die can be flagged in two ways. Find the probability of each."),
        say("P(loaded and flagged) = {true} and P(fair and flagged) = {false}:")
        + f" {dec(true)} ÷ ({dec(true)} + {dec(false)})",
        ("reversed", caught, tr(REVERSED)),
        ("out-of-all", true, tr(OUT_OF_ALL)),
        ("base-rate", 1 - accused, tr("That forgets how rare loaded dice are.")),
    )


@asks("bayes", 2)
def which_bag(rng: Draws) -> Problem:
    a, b, c, d = (rng.randint(1, 7) for _ in range(4))
    first, second = Fraction(a, a + b), Fraction(c, c + d)
    say = saying(a=a, b=b, c=c, d=d, who=rng.choice(MUPPETS))
    return Problem(
        say(
            "Bag A holds {a} red and {b} blue counters. Bag B holds {c} red and {d} blue. {who} picks a bag "
            "by tossing a fair coin, and draws a red counter from it. Find the probability that it is bag A."
        ),
        first / (first + second),
        tr("Draw a tree: the bag, then the colour. Two paths end in red."),
        tr("The path through A, over both red paths:")
        + f" (1/2 × {first}) ÷ (1/2 × {first} + 1/2 × {second})",
        ("reversed", first, tr(REVERSED)),
        ("out-of-all", first / 2, tr(OUT_OF_ALL)),
        ("equally-likely", Fraction(a, a + c), tr("The red counters are not equally likely.")),
    )


@asks("bayes", 3)
def which_die(rng: Draws) -> Problem:
    (one, other), decoys, n = rng.sample(range(1, 5), 2), rng.randint(2, 5), rng.randint(2, 3)
    prior, green, red = Fraction(1, decoys + 1), Fraction(other, 6), Fraction(one, 6)
    true, false = prior * red**n, (1 - prior) * green**n
    say = saying(decoys=decoys, one=one, other=other, who=rng.choice(FRAGGLES), n=n)
    return Problem(
        say(
            "A box has one red die and {decoys} green dice, all fair and six-sided. The turn symbol is on "
            "{one} of the red die's faces, and on {other} of each green die's. {who} picks a die at random, "
            "rolls it {n} times, and gets the turn symbol every time. Find the probability that it is the "
            "red die."
        ),
        true / (true + false),
        tr("For each colour, multiply the chance of picking it by the chance of those rolls."),
        tr(
            "Red gives {prior} × {red_rolls} = {true}, and green gives {rest} × {green_rolls} = {false}:",
            prior=prior,
            red_rolls=power(red, n),
            true=true,
            rest=1 - prior,
            green_rolls=power(green, n),
            false=false,
        )
        + f" ({true}) ÷ ({true} + {false})",
        ("reversed", red**n, tr(REVERSED)),
        ("out-of-all", true, tr(OUT_OF_ALL)),
        ("base-rate", red**n / (red**n + green**n), tr("There are more green dice than red.")),
    )
