"""The scale, sample spaces, complements and frequencies."""

from fractions import Fraction
from itertools import combinations, product
from math import comb

from muppetnb.chance.formatting import percent
from muppetnb.course.practice.equipment import hundredths
from muppetnb.course.practice.everyday.settings import (
    NAMES,
    ONE,
    a_trial,
    an_assortment,
    everyday,
)
from muppetnb.course.practice.everyday.slips import slips
from muppetnb.course.practice.wording import dec, raised
from muppetnb.lessons.templates import Draws, Problem


@everyday("scale", 1)
def chance_from_a_ratio(rng: Draws) -> Problem:
    box = an_assortment(rng, 2)
    a, b = box.counts
    return Problem(
        f"{box.in_ratio} {ONE} What is the probability that it is {box.sorts[0]}?",
        Fraction(a, a + b),
        "How many parts does the ratio have altogether?",
        f"Divide its parts by all the parts: {a} ÷ ({a} + {b})",
        *slips(odds=Fraction(a, b), opposite=Fraction(b, a + b)),
    )


@everyday("scale", 1)
def count_from_a_chance(rng: Draws) -> Problem:
    box, times = an_assortment(rng, 2), rng.randint(2, 6)
    p = Fraction(box.counts[0], sum(box.counts))
    n = p.denominator * times
    return Problem(
        f"A {box.holder} holds {n} {box.things}. The probability of picking a {box.sorts[0]} one at random "
        f"is {p}. How many are {box.sorts[0]}?",
        p * n,
        "The probability is their share of the whole.",
        f"Take that fraction of them all: {p} × {n}",
        ("numerator", p.numerator, "The fraction has been cancelled down."),
        *slips(opposite=n - p * n),
        kind="count",
    )


@everyday("scale", 2)
def size_of_a_bag(rng: Draws) -> Problem:
    box, p, have = an_assortment(rng, 3), hundredths(rng, 10, 45), rng.randint(3, 24)
    return Problem(
        f"{box.only} Of these, {have} are {box.sorts[0]}. The probability of picking a {box.sorts[0]} one "
        f"at random is {dec(p)}. How many {box.things} are there altogether?",
        have / p,
        "Probability × total = the number of that sort.",
        f"{dec(p)} of the total is {have}, so divide: {have} ÷ {dec(p)}",
        ("others", have / p - have, "Those are only the other sorts."),
        *slips(multiplied=have * p),
        kind="count",
    )


@everyday("scale", 3)
def counts_in_terms_of_x(rng: Draws) -> Problem:
    box, x, more, times = an_assortment(rng, 3), rng.randint(3, 12), rng.randint(2, 9), rng.randint(2, 4)
    (a, b, c), total = box.sorts, (times + 2) * x + more
    p = Fraction(x, total)
    return Problem(
        f"A {box.holder} holds x {a}, x + {more} {b} and {times}x {c} {box.things}. The probability of "
        f"picking a {a} one at random is {p}. How many {box.things} are there altogether?",
        total,
        "Write the total in terms of x. Then x ÷ total is the probability.",
        f"x ÷ ({times + 2}x + {more}) = {p} gives x = {x}: {times + 2} × {x} + {more}",
        *slips(unfinished=x),
        kind="count",
    )


@everyday("sample-space", 1)
def the_same_number_on_both(rng: Draws) -> Problem:
    a, b = sorted(rng.sample(range(3, 11), 2))
    low = rng.randint(2, a - 1)
    return Problem(
        f"One fair spinner is numbered 1 to {a}, and another {low} to {b}. Both are spun. What is the "
        "probability that they show the same number?",
        Fraction(a - low + 1, cells := a * (b - low + 1)),
        "Draw a table with one spinner down the side and the other along the top.",
        f"The numbers {low} to {a} can match, and the table has {cells} cells: {a - low + 1} ÷ {cells}",
        ("one-cell", Fraction(1, cells), "More than one cell has a match."),
        ("added", Fraction(a - low + 1, a + b - low + 1), "Count pairs of numbers, so multiply."),
    )


@everyday("sample-space", 2)
def a_product_of_two(rng: Draws) -> Problem:
    a, b, limit = rng.randint(3, 5), rng.randint(4, 6), rng.randint(4, 12)
    cells = [x * y for x, y in product(range(1, a + 1), range(1, b + 1))]
    wanted = sum(cell > limit for cell in cells)
    return Problem(
        f"Two fair spinners are numbered 1 to {a} and 1 to {b}. Both are spun, and the numbers are "
        f"multiplied. What is the probability that the product is more than {limit}?",
        Fraction(wanted, a * b),
        "Draw a table, and write the product in each cell.",
        f"Count the cells above {limit}, out of all the cells: {wanted} ÷ {a * b}",
        *slips(boundary=Fraction(wanted + cells.count(limit), a * b)),
    )


@everyday("sample-space", 3)
def two_different_cards(rng: Draws) -> Problem:
    n, limit = rng.randint(5, 8), rng.randint(6, 11)
    wanted = sum(x + y >= limit for x, y in combinations(range(1, n + 1), 2))
    doubles = sum(2 * x >= limit for x in range(1, n + 1))
    return Problem(
        f"{rng.choice(NAMES)} takes two cards together, at random, from a set numbered 1 to {n}. What is "
        f"the probability that they add up to at least {limit}?",
        Fraction(wanted, comb(n, 2)),
        "Draw a table of the two cards, and cross out the cells that can't happen.",
        f"Count the pairs of different cards that are enough, out of all such pairs: {wanted} ÷ {comb(n, 2)}",
        *slips(repeats=Fraction(2 * wanted + doubles, n * n)),
    )


@everyday("complement", 1)
def neither_of_two_sorts(rng: Draws) -> Problem:
    box, a, b = an_assortment(rng, 3), hundredths(rng, 10, 45), hundredths(rng, 10, 40, 2)
    return Problem(
        f"{box.only} {ONE} It is {box.sorts[0]} with probability {dec(a)}, and {box.sorts[1]} with "
        f"probability {dec(b)}. What is the probability that it is neither?",
        1 - a - b,
        "All the probabilities add up to 1.",
        f"Take both from 1: 1 − {dec(a)} − {dec(b)}",
        *slips(opposite=a + b, unfinished=1 - a),
    )


@everyday("complement", 1)
def how_many_are_not(rng: Draws) -> Problem:
    box, p, n = an_assortment(rng, 2), hundredths(rng, 10, 45), rng.randrange(20, 121, 20)
    return Problem(
        f"A {box.holder} holds {n} {box.things}. The probability of picking a {box.sorts[0]} one at random "
        f"is {percent(p)}. How many are not {box.sorts[0]}?",
        n * (1 - p),
        "Find the probability of not picking one first.",
        f"P(not) = 1 − {dec(p)}, so take that share: {dec(1 - p)} × {n}",
        *slips(opposite=n * p),
        kind="count",
    )


@everyday("complement", 2)
def chances_in_terms_of_x(rng: Draws) -> Problem:
    box, x, times = an_assortment(rng, 3), hundredths(rng, 6, 18, 1), rng.randint(2, 4)
    known = 1 - (times + 1) * x
    return Problem(
        f"{box.only} The table gives the probability of picking each sort. Find x.",
        x,
        "The three probabilities add up to 1.",
        f"x + {times}x = 1 − {dec(known)}, so x = {dec(1 - known)} ÷ {times + 1}",
        ("one-part", (1 - known) / times, "Two sorts share what is left."),
        *slips(not_divided=1 - known),
        table=[["Sort", *box.sorts], ["Probability", dec(known), "x", f"{times}x"]],
    )


@everyday("complement", 3)
def not_all_alike(rng: Draws) -> Problem:
    t, n = a_trial(rng), rng.randint(3, 5)
    return Problem(
        f"{t} Of the next {n} {t.many}, what is the probability that some are {t.hit} and some are not?",
        1 - t.p**n - t.q**n,
        "There are just two ways for this not to happen.",
        f"1 − P(all) − P(none) = 1 − {dec(t.p)}{raised(n)} − {dec(t.q)}{raised(n)}",
        *slips(opposite=t.p**n + t.q**n, unfinished=1 - t.p**n),
    )


@everyday("relative-frequency", 1)
def after_some_more_trials(rng: Draws) -> Problem:
    t, n, more = a_trial(rng), rng.randrange(20, 61, 10), rng.randrange(10, 41, 5)
    hits, later = rng.randint(4, 12), rng.randint(2, 8)
    return Problem(
        f"Of {n} {t.many}, {hits} are {t.hit}. Of the next {more}, {later} are. What is the relative "
        f"frequency of being {t.hit}, over all of them?",
        Fraction(hits + later, n + more),
        "Put the two lots together first.",
        f"Divide all the successes by all the trials: ({hits} + {later}) ÷ ({n} + {more})",
        *slips(same_total=Fraction(hits + later, n)),
    )


@everyday("relative-frequency", 2)
def the_most_reliable_estimate(rng: Draws) -> Problem:
    t, sizes = a_trial(rng), rng.sample([20, 50, 200], 3)
    hits = [rng.randint(n // 10, n // 2) for n in sizes]
    best, least = hits[sizes.index(200)], hits[sizes.index(20)]
    return Problem(
        f"Three people count how many {t.many} are {t.hit}. Using just the most reliable of their surveys, "
        f"estimate the probability of being {t.hit}.",
        Fraction(best, 200),
        "Which survey would chance upset the least?",
        f"The biggest survey is the most reliable: {best} ÷ 200",
        (
            "small-sample",
            Fraction(least, 20),
            "That is from the smallest survey, which is the least reliable.",
        ),
        table=[["Survey", *rng.sample(NAMES, 3)], [t.many.capitalize(), *sizes], [t.hit.capitalize(), *hits]],
    )


@everyday("relative-frequency", 2)
def estimate_and_predict(rng: Draws) -> Problem:
    t, n, many = a_trial(rng), rng.choice([20, 40, 50, 80]), rng.randrange(400, 2001, 400)
    hits = rng.randint(3, n // 2 - 1)
    estimate = Problem(
        f"Estimate the probability that the next is {t.hit}.",
        Fraction(hits, n),
        "Use the relative frequency.",
        f"Divide the successes by the trials: {hits} ÷ {n}",
        *slips(odds=Fraction(hits, n - hits)),
    )
    return Problem(
        f"Estimate how many of {many} {t.many} will be {t.hit}.",
        Fraction(hits * many, n),
        "Use your estimate as the probability.",
        f"Take the same share of them all: {hits}/{n} × {many}",
        *slips(opposite=many - Fraction(hits * many, n)),
        kind="count",
        story=f"In a survey of {n} {t.many}, {hits} are {t.hit}.",
        before=[estimate],
    )


@everyday("relative-frequency", 3)
def capture_and_recapture(rng: Draws) -> Problem:
    tagged, caught, again = rng.randrange(30, 91, 10), rng.randrange(24, 61, 4), rng.randint(3, 12)
    return Problem(
        f"A ranger tags {tagged} fish in a lake, and lets them go. Later she catches {caught} fish at "
        f"random, and {again} have tags. Estimate the number of fish in the lake.",
        Fraction(tagged * caught, again),
        "The tagged share of the catch estimates the tagged share of the lake.",
        f"{again}/{caught} of the lake is {tagged} fish: {tagged} × {caught} ÷ {again}",
        ("seen", tagged + caught - again, "Those are only the fish that she has seen."),
        kind="count",
    )


@everyday("relative-frequency", 3)
def between_two_readings(rng: Draws) -> Problem | None:
    t, n, more = a_trial(rng), rng.choice([20, 40, 60]), rng.choice([40, 60, 140])
    later = hundredths(rng, 20, 50)
    if (hits := later * (n + more) - t.p * n) <= 0 or hits >= more:
        return None
    return Problem(
        f"After {n} {t.many}, the relative frequency of being {t.hit} is {dec(t.p)}. After {n + more} in "
        f"all, it is {dec(later)}. How many of the last {more} were {t.hit}?",
        hits,
        "Turn each relative frequency into a count.",
        f"Take the first count from the second: {dec(later)} × {n + more} − {dec(t.p)} × {n}",
        *slips(unfinished=later * (n + more), wrong_whole=later * more),
        kind="count",
    )


@everyday("expected-frequency", 1)
def expected_from_a_ratio(rng: Draws) -> Problem:
    box, times = an_assortment(rng, 2), rng.randrange(5, 31, 5)
    a, b = box.counts
    return Problem(
        f"{box.in_ratio} {rng.choice(NAMES)} picks one at random and puts it back, {(a + b) * times} "
        f"times. How many picks would you expect to be {box.sorts[0]}?",
        a * times,
        "Turn the ratio into a probability first.",
        f"Probability × trials = {a}/{a + b} × {(a + b) * times}",
        *slips(opposite=b * times, odds=Fraction(a * (a + b) * times, b)),
        kind="count",
    )


@everyday("expected-frequency", 1)
def more_than_expected(rng: Draws) -> Problem:
    t, n, extra = a_trial(rng), rng.randrange(40, 201, 20), rng.randint(2, 9)
    return Problem(
        f"{t} Of {n} {t.many}, {t.p * n + extra} are {t.hit}. How many more is that than you would expect?",
        extra,
        "Find the expected number first.",
        f"Take the expected number from the real one: {t.p * n + extra} − {dec(t.p)} × {n}",
        *slips(unfinished=t.p * n),
        kind="count",
    )


@everyday("expected-frequency", 2)
def expected_of_the_missing_sort(rng: Draws) -> Problem:
    box, n = an_assortment(rng, 3), rng.randrange(60, 401, 20)
    a, b = hundredths(rng, 10, 45), hundredths(rng, 10, 40)
    return Problem(
        f"{box.only} The table gives the probability of picking each sort. One is picked and put back, {n} "
        f"times. How many picks would you expect to be {box.sorts[2]}?",
        n * (1 - a - b),
        "Find the missing probability first.",
        f"Probability × trials = (1 − {dec(a)} − {dec(b)}) × {n}",
        *slips(opposite=n * (a + b), equally_likely=Fraction(n, 3)),
        kind="count",
        table=[["Sort", *box.sorts], ["Probability", dec(a), dec(b), "?"]],
    )


@everyday("expected-frequency", 2)
def expected_from_two_groups(rng: Draws) -> Problem:
    t, other, n, m = (
        a_trial(rng),
        hundredths(rng, 10, 45),
        rng.randrange(100, 301, 20),
        rng.randrange(20, 81, 20),
    )
    return Problem(
        f"In one town, {t.many} are {t.hit} with probability {dec(t.p)}, and in another with probability "
        f"{dec(other)}. A survey covers {n} in the first town and {m} in the second. How many would you "
        f"expect to be {t.hit} in all?",
        t.p * n + other * m,
        "Find an expected number for each group.",
        f"Add the two groups: {dec(t.p)} × {n} + {dec(other)} × {m}",
        *slips(unweighted=(t.p + other) * (n + m) / 2, unfinished=t.p * n),
        kind="count",
    )


@everyday("expected-frequency", 3)
def expected_pairs(rng: Draws) -> Problem:
    t, n = a_trial(rng), rng.randrange(200, 1201, 200)
    return Problem(
        f"{t} The {t.many} are recorded in pairs. In how many of {n} pairs would you expect just one to be "
        f"{t.hit}?",
        2 * t.p * t.q * n,
        "Find the probability for one pair first.",
        f"It can be either of the two: 2 × {dec(t.p)} × {dec(t.q)} × {n}",
        *slips(one_order=t.p * t.q * n, one_go=t.p * n),
        kind="count",
    )


@everyday("expected-frequency", 3)
def trials_from_a_difference(rng: Draws) -> Problem:
    t, n = a_trial(rng), rng.randrange(40, 401, 20)
    gap = (t.q - t.p) * n
    return Problem(
        f"{t} In a survey, the expected number that are not {t.hit} is {gap} more than the expected number "
        f"that are. How many {t.many} are in the survey?",
        n,
        "Call the number n, and write both expected numbers in terms of it.",
        f"{dec(t.q)}n − {dec(t.p)}n = {gap}, so n = {gap} ÷ {dec(t.q - t.p)}",
        *slips(unfinished=t.q * n, wrong_whole=gap / t.p),
        kind="count",
    )
