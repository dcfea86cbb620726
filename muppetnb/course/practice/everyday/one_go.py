"""The scale, sample spaces, complements and frequencies."""

from fractions import Fraction
from itertools import combinations, product
from math import comb

from muppetnb.chance.formatting import percent
from muppetnb.course.practice.equipment import hundredths
from muppetnb.course.practice.everyday.settings import NAMES, a_trial, an_assortment, everyday, so
from muppetnb.course.practice.everyday.slips import slips
from muppetnb.course.practice.wording import dec, raised, saying
from muppetnb.language import tr, trc
from muppetnb.lessons.templates import Draws, Problem


@everyday("scale", 1)
def chance_from_a_ratio(rng: Draws) -> Problem:
    box = an_assortment(rng, 2)
    a, b = box.counts
    return Problem(
        tr(
            "{box.in_ratio} One of them is picked at random. What is the probability that it is "
            "{box.sorts[0]}?",
            box=box,
        ),
        Fraction(a, a + b),
        tr("How many parts does the ratio have altogether?"),
        f"{tr('Divide its parts by all the parts:')} {a} ÷ ({a} + {b})",
        *slips(odds=Fraction(a, b), opposite=Fraction(b, a + b)),
    )


@everyday("scale", 1)
def count_from_a_chance(rng: Draws) -> Problem:
    box, times = an_assortment(rng, 2), rng.randint(2, 6)
    p = Fraction(box.counts[0], sum(box.counts))
    n = p.denominator * times
    say = saying(box=box, n=n, p=p)
    return Problem(
        say(
            "A {box.holder} holds {n} {box.things}. The probability of picking a {box.sorts[0]} one at "
            "random is {p}. How many are {box.sorts[0]}?"
        ),
        p * n,
        tr("The probability is their share of the whole."),
        f"{tr('Take that fraction of them all:')} {p} × {n}",
        ("numerator", p.numerator, tr("The fraction has been cancelled down.")),
        *slips(opposite=n - p * n),
        kind="count",
    )


@everyday("scale", 2)
def size_of_a_bag(rng: Draws) -> Problem:
    box, p, have = an_assortment(rng, 3), hundredths(rng, 10, 45), rng.randint(3, 24)
    say = saying(box=box, have=have, p=dec(p))
    return Problem(
        say(
            "{box.only} Of these, {have} are {box.sorts[0]}. The probability of picking a {box.sorts[0]} one "
            "at random is {p}. How many {box.things} are there altogether?"
        ),
        have / p,
        tr("Probability × total = the number of that sort."),
        say("{p} of the total is {have}, so divide:") + f" {have} ÷ {dec(p)}",
        ("others", have / p - have, tr("Those are only the other sorts.")),
        *slips(multiplied=have * p),
        kind="count",
    )


@everyday("scale", 3)
def counts_in_terms_of_x(rng: Draws) -> Problem:
    box, x, more, times = an_assortment(rng, 3), rng.randint(3, 12), rng.randint(2, 9), rng.randint(2, 4)
    (a, b, c), total = box.sorts, (times + 2) * x + more
    p = Fraction(x, total)
    say = saying(box=box, first=a, more=more, second=b, times=times, third=c, p=p)
    return Problem(
        say(
            "A {box.holder} holds x {first}, x + {more} {second} and {times}x {third} {box.things}. The "
            "probability of picking a {first} one at random is {p}. How many {box.things} are there "
            "altogether?"
        ),
        total,
        tr("Write the total in terms of x. Then x ÷ total is the probability."),
        tr("{equation} gives x = {x}:", equation=f"x ÷ ({times + 2}x + {more}) = {p}", x=x)
        + f" {times + 2} × {x} + {more}",
        *slips(unfinished=x),
        kind="count",
    )


@everyday("sample-space", 1)
def the_same_number_on_both(rng: Draws) -> Problem:
    a, b = sorted(rng.sample(range(3, 11), 2))
    low = rng.randint(2, a - 1)
    say = saying(top=a, low=low, other_top=b)
    return Problem(
        say(
            "One fair spinner is numbered 1 to {top}, and another {low} to {other_top}. Both are spun. What "
            "is the probability that they show the same number?"
        ),
        Fraction(a - low + 1, cells := a * (b - low + 1)),
        tr("Draw a table with one spinner down the side and the other along the top."),
        say("The numbers {low} to {top} can match, and the table has {cells} cells:", cells=cells)
        + f" {a - low + 1} ÷ {cells}",
        ("one-cell", Fraction(1, cells), tr("More than one cell has a match.")),
        ("added", Fraction(a - low + 1, a + b - low + 1), tr("Count pairs of numbers, so multiply.")),
    )


@everyday("sample-space", 2)
def a_product_of_two(rng: Draws) -> Problem:
    a, b, limit = rng.randint(3, 5), rng.randint(4, 6), rng.randint(4, 12)
    cells = [x * y for x, y in product(range(1, a + 1), range(1, b + 1))]
    wanted = sum(cell > limit for cell in cells)
    say = saying(top=a, other_top=b, limit=limit)
    return Problem(
        say(
            "Two fair spinners are numbered 1 to {top} and 1 to {other_top}. Both are spun, and the numbers "
            "are multiplied. What is the probability that the product is more than {limit}?"
        ),
        Fraction(wanted, a * b),
        tr("Draw a table, and write the product in each cell."),
        say("Count the cells above {limit}, out of all the cells:") + f" {wanted} ÷ {a * b}",
        *slips(boundary=Fraction(wanted + cells.count(limit), a * b)),
    )


@everyday("sample-space", 3)
def two_different_cards(rng: Draws) -> Problem:
    n, limit = rng.randint(5, 8), rng.randint(6, 11)
    wanted = sum(x + y >= limit for x, y in combinations(range(1, n + 1), 2))
    doubles = sum(2 * x >= limit for x in range(1, n + 1))
    say = saying(name=rng.choice(NAMES), n=n, limit=limit)
    return Problem(
        say(
            "{name} takes two cards together, at random, from a set numbered 1 to {n}. What is the "
            "probability that they add up to at least {limit}?"
        ),
        Fraction(wanted, comb(n, 2)),
        tr("Draw a table of the two cards, and cross out the cells that can't happen."),
        tr("Count the pairs of different cards that are enough, out of all such pairs:")
        + f" {wanted} ÷ {comb(n, 2)}",
        *slips(repeats=Fraction(2 * wanted + doubles, n * n)),
    )


@everyday("complement", 1)
def neither_of_two_sorts(rng: Draws) -> Problem:
    box, a, b = an_assortment(rng, 3), hundredths(rng, 10, 45), hundredths(rng, 10, 40, 2)
    say = saying(box=box, p=dec(a), other_p=dec(b))
    return Problem(
        say(
            "{box.only} One of them is picked at random. It is {box.sorts[0]} with probability {p}, and "
            "{box.sorts[1]} with probability {other_p}. What is the probability that it is neither?"
        ),
        1 - a - b,
        tr("All the probabilities add up to 1."),
        f"{tr('Take both from 1:')} 1 − {dec(a)} − {dec(b)}",
        *slips(opposite=a + b, unfinished=1 - a),
    )


@everyday("complement", 1)
def how_many_are_not(rng: Draws) -> Problem:
    box, p, n = an_assortment(rng, 2), hundredths(rng, 10, 45), rng.randrange(20, 121, 20)
    say = saying(box=box, n=n, p=percent(p))
    return Problem(
        say(
            "A {box.holder} holds {n} {box.things}. The probability of picking a {box.sorts[0]} one at "
            "random is {p}. How many are not {box.sorts[0]}?"
        ),
        n * (1 - p),
        tr("Find the probability of not picking one first."),
        tr("P(not) = 1 − {p}, so take that share:", p=dec(p)) + f" {dec(1 - p)} × {n}",
        *slips(opposite=n * p),
        kind="count",
    )


@everyday("complement", 2)
def chances_in_terms_of_x(rng: Draws) -> Problem:
    box, x, times = an_assortment(rng, 3), hundredths(rng, 6, 18, 1), rng.randint(2, 4)
    known = 1 - (times + 1) * x
    return Problem(
        tr("{box.only} The table gives the probability of picking each sort. Find x.", box=box),
        x,
        tr("The three probabilities add up to 1."),
        so(f"x + {times}x = 1 − {dec(known)}", f"x = {dec(1 - known)} ÷ {times + 1}"),
        ("one-part", (1 - known) / times, tr("Two sorts share what is left.")),
        *slips(not_divided=1 - known),
        table=[
            [trc("a kind of thing", "Sort"), *box.sorts],
            [tr("Probability"), dec(known), "x", f"{times}x"],
        ],
    )


@everyday("complement", 3)
def not_all_alike(rng: Draws) -> Problem:
    t, n = a_trial(rng), rng.randint(3, 5)
    say = saying(trial=t, n=n)
    return Problem(
        say(
            "{trial} Of the next {n} {trial.many}, what is the probability that some are {trial.hit} and "
            "some are not?"
        ),
        1 - t.p**n - t.q**n,
        tr("There are just two ways for this not to happen."),
        f"{tr('1 − P(all) − P(none)')} = 1 − {dec(t.p)}{raised(n)} − {dec(t.q)}{raised(n)}",
        *slips(opposite=t.p**n + t.q**n, unfinished=1 - t.p**n),
    )


@everyday("relative-frequency", 1)
def after_some_more_trials(rng: Draws) -> Problem:
    t, n, more = a_trial(rng), rng.randrange(20, 61, 10), rng.randrange(10, 41, 5)
    hits, later = rng.randint(4, 12), rng.randint(2, 8)
    say = saying(n=n, trial=t, hits=hits, more=more, later=later)
    return Problem(
        say(
            "Of {n} {trial.many}, {hits} are {trial.hit}. Of the next {more}, {later} are. What is the "
            "relative frequency of being {trial.hit}, over all of them?"
        ),
        Fraction(hits + later, n + more),
        tr("Put the two lots together first."),
        f"{tr('Divide all the successes by all the trials:')} ({hits} + {later}) ÷ ({n} + {more})",
        *slips(same_total=Fraction(hits + later, n)),
    )


@everyday("relative-frequency", 2)
def the_most_reliable_estimate(rng: Draws) -> Problem:
    t, sizes = a_trial(rng), rng.sample([20, 50, 200], 3)
    hits = [rng.randint(n // 10, n // 2) for n in sizes]
    best, least = hits[sizes.index(200)], hits[sizes.index(20)]
    return Problem(
        tr(
            "Three people count how many {trial.many} are {trial.hit}. Using just the most reliable of their "
            "surveys, estimate the probability of being {trial.hit}.",
            trial=t,
        ),
        Fraction(best, 200),
        tr("Which survey would chance upset the least?"),
        f"{tr('The biggest survey is the most reliable:')} {best} ÷ 200",
        (
            "small-sample",
            Fraction(least, 20),
            tr("That is from the smallest survey, which is the least reliable."),
        ),
        table=[
            [trc("who did it", "Survey"), *rng.sample(NAMES, 3)],
            [t.many.capitalize(), *sizes],
            [t.hit.capitalize(), *hits],
        ],
    )


@everyday("relative-frequency", 2)
def estimate_and_predict(rng: Draws) -> Problem:
    t, n, many = a_trial(rng), rng.choice([20, 40, 50, 80]), rng.randrange(400, 2001, 400)
    hits = rng.randint(3, n // 2 - 1)
    estimate = Problem(
        tr("Estimate the probability that the next is {trial.hit}.", trial=t),
        Fraction(hits, n),
        tr("Use the relative frequency."),
        f"{tr('Divide the successes by the trials:')} {hits} ÷ {n}",
        *slips(odds=Fraction(hits, n - hits)),
    )
    return Problem(
        tr("Estimate how many of {many} {trial.many} will be {trial.hit}.", many=many, trial=t),
        Fraction(hits * many, n),
        tr("Use your estimate as the probability."),
        f"{tr('Take the same share of them all:')} {hits}/{n} × {many}",
        *slips(opposite=many - Fraction(hits * many, n)),
        kind="count",
        story=tr("In a survey of {n} {trial.many}, {hits} are {trial.hit}.", n=n, trial=t, hits=hits),
        before=[estimate],
    )


@everyday("relative-frequency", 3)
def capture_and_recapture(rng: Draws) -> Problem:
    tagged, caught, again = rng.randrange(30, 91, 10), rng.randrange(24, 61, 4), rng.randint(3, 12)
    say = saying(tagged=tagged, caught=caught, again=again)
    return Problem(
        say(
            "A ranger tags {tagged} fish in a lake, and lets them go. Later she catches {caught} fish at "
            "random, and {again} have tags. Estimate the number of fish in the lake."
        ),
        Fraction(tagged * caught, again),
        tr("The tagged share of the catch estimates the tagged share of the lake."),
        say("{share} of the lake is {tagged} fish:", share=f"{again}/{caught}")
        + f" {tagged} × {caught} ÷ {again}",
        ("seen", tagged + caught - again, tr("Those are only the fish that she has seen.")),
        kind="count",
    )


@everyday("relative-frequency", 3)
def between_two_readings(rng: Draws) -> Problem | None:
    t, n, more = a_trial(rng), rng.choice([20, 40, 60]), rng.choice([40, 60, 140])
    later = hundredths(rng, 20, 50)
    if (hits := later * (n + more) - t.p * n) <= 0 or hits >= more:
        return None
    say = saying(n=n, trial=t, p=dec(t.p), total=n + more, later=dec(later), more=more)
    return Problem(
        say(
            "After {n} {trial.many}, the relative frequency of being {trial.hit} is {p}. After {total} in "
            "all, it is {later}. How many of the last {more} were {trial.hit}?"
        ),
        hits,
        tr("Turn each relative frequency into a count."),
        f"{tr('Take the first count from the second:')} {dec(later)} × {n + more} − {dec(t.p)} × {n}",
        *slips(unfinished=later * (n + more), wrong_whole=later * more),
        kind="count",
    )


@everyday("expected-frequency", 1)
def expected_from_a_ratio(rng: Draws) -> Problem:
    box, times = an_assortment(rng, 2), rng.randrange(5, 31, 5)
    a, b = box.counts
    say = saying(box=box, name=rng.choice(NAMES), times=(a + b) * times)
    return Problem(
        say(
            "{box.in_ratio} {name} picks one at random and puts it back, {times} times. How many picks would "
            "you expect to be {box.sorts[0]}?"
        ),
        a * times,
        tr("Turn the ratio into a probability first."),
        f"{tr('Probability × trials')} = {a}/{a + b} × {(a + b) * times}",
        *slips(opposite=b * times, odds=Fraction(a * (a + b) * times, b)),
        kind="count",
    )


@everyday("expected-frequency", 1)
def more_than_expected(rng: Draws) -> Problem:
    t, n, extra = a_trial(rng), rng.randrange(40, 201, 20), rng.randint(2, 9)
    say = saying(trial=t, n=n, hits=t.p * n + extra)
    return Problem(
        say(
            "{trial} Of {n} {trial.many}, {hits} are {trial.hit}. How many more is that than you would "
            "expect?"
        ),
        extra,
        tr("Find the expected number first."),
        f"{tr('Take the expected number from the real one:')} {t.p * n + extra} − {dec(t.p)} × {n}",
        *slips(unfinished=t.p * n),
        kind="count",
    )


@everyday("expected-frequency", 2)
def expected_of_the_missing_sort(rng: Draws) -> Problem:
    box, n = an_assortment(rng, 3), rng.randrange(60, 401, 20)
    a, b = hundredths(rng, 10, 45), hundredths(rng, 10, 40)
    say = saying(box=box, n=n)
    return Problem(
        say(
            "{box.only} The table gives the probability of picking each sort. One is picked and put back, "
            "{n} times. How many picks would you expect to be {box.sorts[2]}?"
        ),
        n * (1 - a - b),
        tr("Find the missing probability first."),
        f"{tr('Probability × trials')} = (1 − {dec(a)} − {dec(b)}) × {n}",
        *slips(opposite=n * (a + b), equally_likely=Fraction(n, 3)),
        kind="count",
        table=[[trc("a kind of thing", "Sort"), *box.sorts], [tr("Probability"), dec(a), dec(b), "?"]],
    )


@everyday("expected-frequency", 2)
def expected_from_two_groups(rng: Draws) -> Problem:
    t, other = a_trial(rng), hundredths(rng, 10, 45)
    n, m = rng.randrange(100, 301, 20), rng.randrange(20, 81, 20)
    say = saying(trial=t, p=dec(t.p), other_p=dec(other), n=n, m=m)
    return Problem(
        say(
            "In one town, {trial.many} are {trial.hit} with probability {p}, and in another with probability "
            "{other_p}. A survey covers {n} in the first town and {m} in the second. How many would you "
            "expect to be {trial.hit} in all?"
        ),
        t.p * n + other * m,
        tr("Find an expected number for each group."),
        f"{tr('Add the two groups:')} {dec(t.p)} × {n} + {dec(other)} × {m}",
        *slips(unweighted=(t.p + other) * (n + m) / 2, unfinished=t.p * n),
        kind="count",
    )


@everyday("expected-frequency", 3)
def expected_pairs(rng: Draws) -> Problem:
    t, n = a_trial(rng), rng.randrange(200, 1201, 200)
    say = saying(trial=t, n=n)
    return Problem(
        say(
            "{trial} The {trial.many} are recorded in pairs. In how many of {n} pairs would you expect just "
            "one to be {trial.hit}?"
        ),
        2 * t.p * t.q * n,
        tr("Find the probability for one pair first."),
        f"{tr('It can be either of the two:')} 2 × {dec(t.p)} × {dec(t.q)} × {n}",
        *slips(one_order=t.p * t.q * n, one_go=t.p * n),
        kind="count",
    )


@everyday("expected-frequency", 3)
def trials_from_a_difference(rng: Draws) -> Problem:
    t, n = a_trial(rng), rng.randrange(40, 401, 20)
    gap = (t.q - t.p) * n
    say = saying(trial=t, gap=gap)
    return Problem(
        say(
            "{trial} In a survey, the expected number that are not {trial.hit} is {gap} more than the "
            "expected number that are. How many {trial.many} are in the survey?"
        ),
        n,
        tr("Call the number n, and write both expected numbers in terms of it."),
        so(f"{dec(t.q)}n − {dec(t.p)}n = {gap}", f"n = {gap} ÷ {dec(t.q - t.p)}"),
        *slips(unfinished=t.q * n, wrong_whole=gap / t.p),
        kind="count",
    )
