"""Random variables, expected values, and fair games."""

from fractions import Fraction
from itertools import pairwise

from muppetnb.chance import Spinner
from muppetnb.course.practice.equipment import a_go, a_scoring_die
from muppetnb.course.practice.wording import FRAGGLES, MUPPETS, added, dec, saying
from muppetnb.language import N_, tr
from muppetnb.lessons.templates import Draws, Problem, asks

UNWEIGHTED = N_("The values are not equally likely. Weight each by its probability.")
STEPS = N_("X is the number of steps that a home-made spinner gives.")


def a_distribution(rng: Draws) -> dict[int, Fraction]:
    """Four values, with chances in tenths."""
    cuts = [0, *sorted(rng.sample(range(1, 10), 3)), 10]
    chances = [Fraction(high - low, 10) for low, high in pairwise(cuts)]
    return dict(zip(sorted(rng.sample(range(9), 4)), chances, strict=True))


def as_table(chances: dict[int, Fraction]) -> list[list[object]]:
    return [["x", *chances], ["P(X = x)", *map(dec, chances.values())]]


@asks("random-variables", 1)
def a_range_of_values(rng: Draws) -> Problem:
    chances = a_distribution(rng)
    x, limit = Spinner(chances), rng.choice(list(chances)[1:3])
    return Problem(
        f"{tr(STEPS)} " + tr("Find P(X ≥ {limit}).", limit=limit),
        x.at_least(limit),
        tr("≥ means {limit} or more.", limit=limit),
        tr("Add the probabilities from {limit} up:", limit=limit)
        + f" {' + '.join(dec(p) for k, p in chances.items() if k >= limit)}",
        ("boundary", x.at_least(limit + 1), tr("{limit} itself counts.", limit=limit)),
        ("one-value", x.p(limit), tr("Bigger values count too.")),
        (
            "wrong-tail",
            x.at_most(limit),
            tr("That is P(X ≤ {limit}). Look at which way the sign points.", limit=limit),
        ),
        table=as_table(chances),
    )


@asks("random-variables", 1)
def a_missing_probability(rng: Draws) -> Problem:
    chances = a_distribution(rng)
    table, (_, low, _, _) = as_table(chances), chances
    table[1][1] = "?"
    x, above = Spinner(chances), [dec(p) for k, p in chances.items() if k > low]
    return Problem(
        f"{tr(STEPS)} " + tr("One probability is missing from the table. Find P(X ≤ {low}).", low=low),
        x.at_most(low),
        tr("All four probabilities add up to 1."),
        tr("Take the values above {low} away from 1:", low=low) + f" 1 − {added(above)}",
        ("boundary", x.at_most(low - 1), tr("That is the missing one. {low} counts too.", low=low)),
        ("wrong-tail", 1 - x.at_most(low), tr("That is >.")),
        table=table,
    )


@asks("random-variables", 2)
def the_total_of_two_spins(rng: Draws) -> Problem:
    chances = a_distribution(rng)
    total = sum(rng.sample(list(chances), 2))
    pairs = [(chances[x], chances[total - x]) for x in chances if total - x in chances]
    say = saying(who=rng.choice(MUPPETS), total=total)
    return Problem(
        f"{tr(STEPS)} " + say("{who} spins it twice, and T is the total. Find P(T = {total})."),
        p := Spinner(chances).total(2).p(total),
        say("List the ordered pairs that add up to {total}."),
        tr("Add over the pairs:") + f" {' + '.join(f'{dec(a)} × {dec(b)}' for a, b in pairs)}",
        ("one-order", p / 2, tr("Each pair can come in either order.")),
        ("equally-likely", Fraction(len(pairs), 16), tr("The pairs are not equally likely.")),
        table=as_table(chances),
    )


@asks("random-variables", 2)
def a_constant_to_find(rng: Draws) -> Problem:
    top, shift = rng.randint(4, 6), rng.randint(1, 6)
    weights, limit = {x: x + shift for x in range(1, top + 1)}, rng.randint(3, top)
    x, total = Spinner(weights), sum(weights.values())
    say = saying(shift=shift, top=top, limit=limit)
    return Problem(
        f"{tr(STEPS)} "
        + say("P(X = x) = k(x + {shift}) for x from 1 to {top}, where k is a constant. Find P(X < {limit})."),
        x.at_most(limit - 1),
        tr("The probabilities add up to 1. That gives you k."),
        tr("They add up to {total}k, so k = 1/{total}:", total=total)
        + f" ({' + '.join(str(weights[k]) for k in range(1, limit))}) ÷ {total}",
        ("boundary", x.at_most(limit), say("< leaves out {limit} itself.")),
        ("unfinished", Fraction(1, total), tr("That is k. Keep going.")),
    )


@asks("random-variables", 3)
def the_higher_of_two(rng: Draws) -> Problem:
    chances = a_distribution(rng)
    x, top = Spinner(chances), rng.choice(list(chances)[1:])
    say = saying(who=rng.choice(MUPPETS), top=top)
    return Problem(
        f"{tr(STEPS)} "
        + say(
            "{who} spins it twice, and M is the higher result, or their common value if they are equal. Find "
            "P(M = {top})."
        ),
        x.pool(2, highest=1).p((top,)),
        say("Both spins must be at most {top}, but not both below it."),
        say("P(both ≤ {top}) − P(both < {top})") + f" = {dec(x.at_most(top))}² − {dec(x.at_most(top - 1))}²",
        ("both-equal", x.p(top) ** 2, tr("The other spin may be lower.")),
        ("cumulative", x.at_most(top) ** 2, say("That is P(M ≤ {top}).")),
        table=as_table(chances),
    )


@asks("expected-value", 1)
def points_of_a_die(rng: Draws) -> Problem:
    intro, faces, die = a_scoring_die(rng)
    numbers = [face for face in faces if isinstance(face, int)]
    return Problem(
        f"{intro} " + tr("What is the expected number of points for one roll?"),
        die.mean(),
        tr("Picture one roll of each face, and share the points out."),
        tr("Share the points over all {faces} faces:", faces=len(faces))
        + f" ({' + '.join(map(str, numbers))}) ÷ {len(faces)}",
        ("symbol-left-out", Fraction(sum(numbers), len(numbers)), tr("A ↻ is a roll too.")),
        ("not-divided", sum(numbers), tr("Now divide by the faces.")),
        kind="number",
    )


@asks("expected-value", 2)
def mean_from_a_table(rng: Draws) -> Problem:
    chances = a_distribution(rng)
    return Problem(
        f"{tr(STEPS)} " + tr("Find E(X)."),
        mean := Spinner(chances).mean(),
        tr("Multiply each value by its probability."),
        f"E(X) = {' + '.join(f'{x} × {dec(p)}' for x, p in chances.items())}",
        ("unweighted", Fraction(sum(chances), 4), tr(UNWEIGHTED)),
        ("divided-again", mean / 4, tr("The probabilities have done the dividing already.")),
        kind="number",
        table=as_table(chances),
    )


@asks("expected-value", 2)
def forward_or_back(rng: Draws) -> Problem:
    go, forward, back = a_go(rng), rng.randint(3, 9), rng.randint(2, 4)
    p, q = go.a.p, go.a.q
    say = saying(go=go, forward=forward, back=back)
    return go.ask(
        say(
            "{go.who} {go.noun}s once, and moves {forward} spaces forward for {go.a}, and otherwise {back} "
            "spaces back. What is the expected move, in spaces? Back is negative."
        ),
        Spinner({forward: p, -back: q}).mean(),
        tr("Multiply each move by its probability, and mind the sign."),
        tr("Weight each move by its probability:") + f" {forward} × {p} − {back} × {q}",
        ("sign", forward * p + back * q, tr("A move back is negative.")),
        ("unweighted", Fraction(forward - back, 2), tr(UNWEIGHTED)),
        kind="number",
    )


@asks("expected-value", 3)
def keep_or_roll_again(rng: Draws) -> Problem:
    (intro, faces, die), keep = a_scoring_die(rng), rng.randint(2, 4)
    kept, again = sum(x * p for x, p in die.exact().items() if x >= keep), die.at_most(keep - 1)
    say = saying(who=rng.choice(FRAGGLES), keep=keep, mean=die.mean(), kept=kept * len(faces))
    return Problem(
        f"{intro} "
        + say(
            "{who} keeps a roll of {keep} or more. A lower one is rolled again, just once, and the new roll "
            "stands. Find the expected number of points."
        ),
        kept + again * die.mean(),
        tr("Each face that is rolled again is worth the die's mean."),
        say("A fresh roll is worth {mean}, and the faces kept add up to {kept}:")
        + f" {kept * len(faces)}/{len(faces)} + {again} × {die.mean()}",
        ("no-re-roll", die.mean(), tr("That is with no second roll.")),
        ("kept-only", kept, tr("The second roll scores too.")),
        kind="number",
    )


@asks("fairness", 1)
def a_fair_price(rng: Draws) -> Problem:
    go = a_go(rng)
    prize = go.a.p.denominator * rng.randint(2, 6)
    say = saying(go=go, prize=prize)
    return go.ask(
        say(
            "{go.who} wins {prize} tokens for getting {go.a}, and otherwise nothing. What price for one "
            "{go.noun}, in tokens, makes the game fair?"
        ),
        go.a.p * prize,
        tr("In a fair game, the price equals the average winnings."),
        tr("The price must equal the expected winnings:") + f" {go.a.p} × {prize}",
        ("opposite", go.a.q * prize, tr("You used the chance of losing.")),
        ("equally-likely", Fraction(prize, 2), tr("Winning is not an even chance.")),
        kind="count",
    )


@asks("fairness", 2)
def a_fair_bet(rng: Draws) -> Problem:
    go = a_go(rng)
    p, q, stake = go.a.p, go.a.q, go.a.p.numerator * rng.randint(2, 6)
    say = saying(go=go, stake=stake)
    return go.ask(
        f"{go.does(1)} "
        + say(
            "For {go.a}, {go.who} wins some tokens, and otherwise loses {stake}. How many tokens must a win "
            "be worth, for the game to be fair?"
        ),
        stake * q / p,
        tr("The expected gain must equal the expected loss."),
        say("{p} × win = {q} × {stake}, so win", p=p, q=q) + f" = {q * stake} ÷ ({p})",
        ("swapped", stake * p / q, tr("The chances are swapped.")),
        ("stake-lost", stake / p, tr("Nothing is lost on a win.")),
        ("equally-likely", stake, tr("The chances are not even.")),
        kind="count",
    )


@asks("fairness", 3)
def the_starters_edge(rng: Draws) -> Problem:
    go = a_go(rng)
    p, q = go.a.p, go.a.q
    return go.ask(
        tr(
            "{go.who} and a friend take turns to {go.noun}, and the first to get {go.a} wins. To see how "
            "unfair this is, find the probability that {go.who}, who starts, wins.",
            go=go,
        ),
        p / (1 - q * q),
        tr("If both miss, the game is back where it began."),
        tr("Call it w. Then w = {p} + ({q})² × w, so w", p=p, q=q) + f" = ({p}) ÷ (1 − ({q})²)",
        ("equally-likely", Fraction(1, 2), tr("Starting is an advantage.")),
        ("one-go", p, tr("There may be later turns.")),
        ("other-player", q / (1 + q), tr("That is for the friend.")),
    )
