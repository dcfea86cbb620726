"""What is given: conditional probability, and reversing a condition."""

from fractions import Fraction

from muppetnb.chance.formatting import percent
from muppetnb.course.practice.equipment import a_go, a_scoring_die, hundredths, overlapping_go, successes
from muppetnb.course.practice.wording import FRAGGLES, MUPPETS, dec, power, times
from muppetnb.lessons.templates import Draws, Problem, asks

REVERSED = "That is the condition the other way round."
OUT_OF_ALL = "That is out of all the cases. Keep only those that fit what you are told."


@asks("conditional", 1)
def told_about_one_go(rng: Draws) -> Problem:
    go = overlapping_go(rng)
    return go.ask(
        f"{go.does} once, and tells you that it is {go.a}. What is the probability that it is {go.b}?",
        Fraction(go.overlap, go.a.ways),
        "Cross out the outcomes that can't have happened.",
        f"Only {go.a.ways} outcomes are still possible, and you want {go.overlap} of them: {go.overlap} ÷ "
        f"{go.a.ways}",
        ("out-of-all", go.chance(go.overlap), OUT_OF_ALL),
        ("reversed", Fraction(go.overlap, go.b.ways), REVERSED),
        ("condition-ignored", go.b.p, "Use what you are told."),
    )


@asks("conditional", 2)
def by_the_formula(rng: Draws) -> Problem:
    both, who = hundredths(rng, 10, 30, 2), rng.choice(FRAGGLES)
    a, b = both + hundredths(rng, 4, 30, 2), both + hundredths(rng, 4, 30, 2)
    return Problem(
        f"W is the event that {who} wins, and J that {who} jumps at the well. P(W) = {dec(a)}, P(J) = "
        f"{dec(b)} and P(W ∩ J) = {dec(both)}. Find P(W | J).",
        both / b,
        "P(W | J) is the share of J in which W happens too.",
        f"P(W | J) = P(W ∩ J) ÷ P(J) = {dec(both)} ÷ {dec(b)}",
        ("reversed", both / a, REVERSED),
        ("out-of-all", both, OUT_OF_ALL),
        ("multiplied", both * b, "Divide by P(J)."),
    )


@asks("conditional", 2)
def the_multiplication_rule(rng: Draws) -> Problem:
    who, jumps, wins = rng.choice(FRAGGLES), hundredths(rng, 20, 80, 10), hundredths(rng, 25, 75)
    return Problem(
        f"W is the event that {who} wins, and J that {who} jumps at the well. P(J) = {dec(jumps)} and P(W | "
        f"J) = {dec(wins)}. Find P(J ∩ W′).",
        jumps * (1 - wins),
        "Among the games with a jump, what share is not won?",
        f"P(J ∩ W′) = P(J) × P(W′ | J) = {dec(jumps)} × {dec(1 - wins)}",
        ("not-missed", jumps * wins, "That is P(J ∩ W)."),
        ("conditional", 1 - wins, "That is P(W′ | J). The jump has to happen too."),
    )


@asks("conditional", 3)
def told_at_least_one(rng: Draws) -> Problem:
    go, n = a_go(rng), rng.randint(2, 3)
    p, hits = go.a.p, successes(go.a.p, n)
    return go.ask(
        f"{go.does} {times(n)}. Given that {go.a} comes up at least once, find the probability that it "
        "comes up every time.",
        hits.p(n, given=range(1, n + 1)),
        "You are not told which go it was. Divide P(every time) by P(at least once).",
        f"P(every time) ÷ P(at least once) = {power(p, n)} ÷ (1 − {power(1 - p, n)})",
        ("known-go", p ** (n - 1), "That would be right if you knew which go it was."),
        ("out-of-all", p**n, OUT_OF_ALL),
    )


@asks("conditional", 3)
def told_the_total(rng: Draws) -> Problem | None:
    (intro, faces, die), least = a_scoring_die(rng), rng.randint(5, 9)
    size, top = len(faces) ** 2, int(faces[-1])
    given, both = die.total(2).at_least(least), die.p(top) * die.at_least(least - top)
    if not both:
        return None
    return Problem(
        f"{intro} Two rolls add up to at least {least}. What is "
        f"the probability that the first roll was {top}?",
        both / given,
        "Draw the table of two rolls, and keep only the cells with a big enough total.",
        f"{given * size} cells have such a total. In {both * size} the first roll is {top}: {both * size} ÷ "
        f"{given * size}",
        ("out-of-all", both, OUT_OF_ALL),
        ("condition-ignored", die.p(top), "The total tells you something."),
        ("reversed", both / die.p(top), REVERSED),
    )


@asks("bayes", 1)
def false_alarms(rng: Draws) -> Problem:
    rigged, fair = rng.randrange(10, 41, 5), rng.randrange(100, 401, 20)
    caught, accused = rigged - rng.randint(1, 4), rng.randint(6, 30)
    return Problem(
        f"{rng.choice(MUPPETS)} tests {rigged} rigged spinners and {fair} fair ones. The test flags "
        f"{caught} of the rigged ones and {accused} of the fair ones. What is the probability that a "
        "flagged spinner is rigged?",
        Fraction(caught, caught + accused),
        "How many spinners are flagged altogether?",
        f"Keep to the flagged spinners: {caught} ÷ ({caught} + {accused})",
        ("reversed", Fraction(caught, rigged), REVERSED),
        ("out-of-all", Fraction(caught, rigged + fair), OUT_OF_ALL),
    )


@asks("bayes", 2)
def a_rare_fault(rng: Draws) -> Problem:
    rare, caught, accused = hundredths(rng, 2, 20, 2), hundredths(rng, 70, 95), hundredths(rng, 5, 20)
    true, false = rare * caught, (1 - rare) * accused
    return Problem(
        f"In a box of dice, {percent(rare)} are loaded. A test flags {percent(caught)} of loaded dice, and "
        f"also {percent(accused)} of fair dice. {rng.choice(FRAGGLES)}'s die is flagged. Find the "
        "probability that it is loaded.",
        true / (true + false),
        "A die can be flagged in two ways. Find the probability of each.",
        f"P(loaded and flagged) = {dec(true)} and P(fair and flagged) = {dec(false)}: "
        f"{dec(true)} ÷ ({dec(true)} + {dec(false)})",
        ("reversed", caught, REVERSED),
        ("out-of-all", true, OUT_OF_ALL),
        ("base-rate", 1 - accused, "That forgets how rare loaded dice are."),
    )


@asks("bayes", 2)
def which_bag(rng: Draws) -> Problem:
    a, b, c, d = (rng.randint(1, 7) for _ in range(4))
    first, second = Fraction(a, a + b), Fraction(c, c + d)
    return Problem(
        f"Bag A holds {a} red and {b} blue counters. Bag B holds {c} red and {d} blue. "
        f"{rng.choice(MUPPETS)} picks a bag by tossing a fair coin, and draws a red counter from it. Find "
        "the probability that it is bag A.",
        first / (first + second),
        "Draw a tree: the bag, then the colour. Two paths end in red.",
        f"The path through A, over both red paths: (1/2 × {first}) ÷ (1/2 × {first} + 1/2 × {second})",
        ("reversed", first, REVERSED),
        ("out-of-all", first / 2, OUT_OF_ALL),
        ("equally-likely", Fraction(a, a + c), "The red counters are not equally likely."),
    )


@asks("bayes", 3)
def which_die(rng: Draws) -> Problem:
    (one, other), decoys, n = rng.sample(range(1, 5), 2), rng.randint(2, 5), rng.randint(2, 3)
    prior, green, red = Fraction(1, decoys + 1), Fraction(other, 6), Fraction(one, 6)
    true, false = prior * red**n, (1 - prior) * green**n
    return Problem(
        f"A box has one red die and {decoys} green dice, all fair and six-sided. The turn symbol is on "
        f"{one} of the red die's faces, and on {other} of each green die's. {rng.choice(FRAGGLES)} picks a "
        f"die at random, rolls it {n} times, and gets the turn symbol every time. Find the probability that "
        "it is the red die.",
        true / (true + false),
        "For each colour, multiply the chance of picking it by the chance of those rolls.",
        f"Red gives {prior} × {power(red, n)} = {true}, and green gives {1 - prior} × {power(green, n)} = "
        f"{false}: ({true}) ÷ ({true} + {false})",
        ("reversed", red**n, REVERSED),
        ("out-of-all", true, OUT_OF_ALL),
        ("base-rate", red**n / (red**n + green**n), "There are more green dice than red."),
    )
