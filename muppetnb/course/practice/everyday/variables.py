"""Random variables: their chances, means and spreads, and fair games."""

from fractions import Fraction
from math import sqrt

from muppetnb.course.practice.equipment import hundredths
from muppetnb.course.practice.everyday.settings import NAMES, a_lucky_dip, a_variable, everyday, so, weighted
from muppetnb.course.practice.everyday.slips import slips
from muppetnb.course.practice.normal import TABLES, below
from muppetnb.course.practice.wording import added, dec, power, saying
from muppetnb.language import tr
from muppetnb.lessons.templates import Draws, Problem
from muppetnb.text import listed


@everyday("random-variables", 1)
def between_two_values(rng: Draws) -> Problem:
    story, chances, x, table = a_variable(rng)
    low, a, b, _ = chances
    return Problem(
        tr("{story} Find P({low} < X ≤ {b}).", story=story, low=low, b=b),
        chances[a] + chances[b],
        tr("Which values in the table fit? Look at each sign."),
        tr("Only {a} and {b} fit:", a=a, b=b) + f" {dec(chances[a])} + {dec(chances[b])}",
        *slips(boundary=x.at_most(b)),
        table=table,
    )


@everyday("random-variables", 2)
def from_cumulative_chances(rng: Draws) -> Problem:
    story, chances, x, _ = a_variable(rng)
    before, value = list(chances)[(place := rng.randint(0, 1)) : place + 2]
    say = saying(story=story, value=value)
    return Problem(
        say("{story} The table gives cumulative probabilities for all its values. Find P(X ≥ {value})."),
        x.at_least(value),
        tr("Which values are left out? The table has their total."),
        f"1 − P(X ≤ {before}) = 1 − {dec(x.at_most(before))}",
        *slips(boundary=1 - x.at_most(value), wrong_tail=x.at_most(value)),
        table=[["x", *chances], ["P(X ≤ x)", *(dec(x.at_most(each)) for each in chances)]],
    )


@everyday("random-variables", 3)
def more_on_the_second_day(rng: Draws) -> Problem:
    story, chances, _, table = a_variable(rng)
    tie = sum(p * p for p in chances.values())
    say = saying(story=story)
    return Problem(
        say("{story} Days are independent. Find the probability that X is greater tomorrow than today."),
        (1 - tie) / 2,
        tr("Find the probability of a tie. Either day is as likely to be the greater."),
        tr("Halve what is left after the ties:")
        + f" (1 − {added(f'{dec(p)}²' for p in chances.values())}) ÷ 2",
        *slips(boundary=(1 + tie) / 2, not_divided=1 - tie),
        table=table,
    )


@everyday("random-variables", 3)
def two_unknown_chances(rng: Draws) -> Problem:
    story, chances, x, table = a_variable(rng)
    (low, a), (high, b) = list(chances.items())[:2]
    table[1][1:3] = "a", "b"
    if low:
        both, rest = dec(a + b), dec(low * a + high * b)
        known = listed([f"a + b = {both}", f"{'a' if low == 1 else f'{low}a'} + {high}b = {rest}"])
        left = f"{rest} − {both if low == 1 else f'{low} × {both}'}"
    else:  # then the mean has no a in it
        mean, others = dec(x.mean()), dec(x.mean() - high * b)
        known, left = f"E(X) = {'b' if high == 1 else f'{high}b'} + {others} = {mean}", f"{mean} − {others}"
    return Problem(
        tr("{story} E(X) = {mean}. Find b.", story=story, mean=dec(x.mean())),
        b,
        tr("Write one equation for the total probability, and another for the mean."),
        so(known, f"b = {left}" if high - low == 1 else f"b = ({left}) ÷ {high - low}"),
        ("other-unknown", a, tr("That is a.")),
        *slips(unfinished=a + b),
        table=table,
    )


@everyday("expected-value", 1)
def a_lucky_dips_payout(rng: Draws) -> Problem:
    story, mean, working = a_lucky_dip(rng)
    return Problem(
        tr("{story} What is the expected payout of one go, in pounds?", story=story),
        mean,
        tr("Multiply each prize by its probability."),
        f"{tr('Weight each prize by its probability:')} {working}",
        ("divided-again", mean / 2, tr("The probabilities have done the dividing already.")),
        kind="number",
    )


@everyday("expected-value", 1)
def the_prize_from_the_mean(rng: Draws) -> Problem:
    p, prize = hundredths(rng, 2, 20, 2), rng.randrange(15, 101, 5)
    say = saying(p=dec(p), mean=float(p * prize))
    return Problem(
        say(
            "A raffle ticket wins its one prize with probability {p}. Its expected winnings are £{mean:.2f}. "
            "How many pounds is the prize?"
        ),
        prize,
        tr("Expected winnings = probability × prize."),
        f"{tr('Divide by the probability:')} {dec(p * prize)} ÷ {dec(p)}",
        *slips(multiplied=p * p * prize),
        kind="number",
    )


@everyday("expected-value", 2)
def a_cost_that_depends_on_x(rng: Draws) -> Problem:
    (story, chances, x, table), fixed, each = a_variable(rng), rng.randrange(10, 41, 5), rng.randint(2, 6)
    mean = Problem(
        tr("Find E(X)."),
        x.mean(),
        tr("Multiply each value by its probability."),
        f"E(X) = {weighted(chances)}",
        *slips(unweighted=Fraction(sum(chances), 4)),
        kind="number",
    )
    say = saying(fixed=fixed, each=each)
    return Problem(
        say("A day's costs are £{fixed}, and £{each} more for each one. Find the expected costs, in pounds."),
        fixed + each * x.mean(),
        "E(a + bX) = a + bE(X).",
        f"{tr('Put the mean into the rule:')} {fixed} + {each} × {dec(x.mean())}",
        *slips(unfinished=each * x.mean()),
        kind="number",
        story=story,
        table=table,
        before=[mean],
    )


@everyday("expected-value", 3)
def the_value_from_the_mean(rng: Draws) -> Problem:
    story, chances, x, table = a_variable(rng)
    *_, (top, p) = chances.items()
    table[0][-1] = "k"
    return Problem(
        tr("{story} E(X) = {mean}. Find k.", story=story, mean=dec(x.mean())),
        top,
        tr("Write E(X) in terms of k."),
        so(
            tr("The other values give {rest}", rest=dec(x.mean() - top * p)),
            f"k = ({dec(x.mean())} − {dec(x.mean() - top * p)}) ÷ {dec(p)}",
        ),
        *slips(not_divided=top * p),
        kind="number",
        table=table,
    )


@everyday("expected-value", 3)
def only_so_many_in_stock(rng: Draws) -> Problem:
    _, chances, x, table = a_variable(rng)
    stock = list(chances)[2]
    sold = " + ".join(f"{min(value, stock)} × {dec(p)}" for value, p in chances.items())
    return Problem(
        tr(
            "X is the number of cakes that customers ask a baker for in a day. She bakes only {stock}. Find "
            "the expected number that she sells.",
            stock=stock,
        ),
        sum(min(value, stock) * p for value, p in chances.items()),
        tr("For each value of X, how many does she really sell?"),
        tr("She never sells more than {stock}:", stock=stock) + f" {sold}",
        ("no-limit", x.mean(), tr("She can't sell more than she bakes.")),
        kind="number",
        table=table,
    )


@everyday("fairness", 1)
def how_far_from_fair(rng: Draws) -> Problem:
    p, prize, fee = hundredths(rng, 5, 30), rng.randint(4, 12), rng.randint(2, 4)
    say = saying(fee=fee, prize=prize, p=dec(p))
    return Problem(
        say(
            "A game at a fair costs £{fee}, and pays £{prize} with probability {p}. In a fair game the "
            "expected gain is zero. What is a player's expected gain here, in pounds? A loss is negative."
        ),
        p * prize - fee,
        tr("Find the expected winnings, and take off the cost."),
        f"{tr('Winnings less cost:')} {dec(p)} × {prize} − {fee}",
        *slips(sign=fee - p * prize, unfinished=p * prize),
        kind="number",
    )


@everyday("fairness", 1)
def the_chance_that_is_fair(rng: Draws) -> Problem:
    fee, prize = rng.randint(2, 6), rng.randrange(10, 51, 5)
    say = saying(fee=fee, prize=prize)
    return Problem(
        say(
            "A game at a fair costs £{fee}. It pays £{prize} for a win, and otherwise nothing. What "
            "probability of winning makes it fair?"
        ),
        Fraction(fee, prize),
        tr("In a fair game, the expected winnings equal the cost."),
        so(f"p × {prize} = {fee}", f"p = {fee} ÷ {prize}"),
        ("stake-back", Fraction(fee, fee + prize), tr("A winner doesn't get the cost back as well.")),
    )


@everyday("fairness", 2)
def takings_above_a_fair_price(rng: Draws) -> Problem:
    (story, mean, working), fee, n = a_lucky_dip(rng), rng.randint(3, 6), rng.randrange(50, 301, 50)
    fair = Problem(
        tr("What price for a go, in pounds, is fair?"),
        mean,
        tr("A fair price is the expected payout."),
        f"{tr('Weight each prize by its probability:')} {working}",
        ("divided-again", mean / 2, tr("The probabilities have done the dividing already.")),
        kind="number",
    )
    say = saying(fee=fee, n=n)
    return Problem(
        say(
            "A go really costs £{fee}. What profit, in pounds, should the stall expect from {n} goes? A loss "
            "is negative."
        ),
        (fee - mean) * n,
        tr("How far is the price from a fair one?"),
        f"{tr('Each go makes the difference:')} ({fee} − {dec(mean)}) × {n}",
        *slips(one_go=fee - mean, unfinished=mean * n),
        kind="number",
        story=story,
        before=[fair],
    )


@everyday("fairness", 2)
def blanks_to_make_it_fair(rng: Draws) -> Problem | None:
    wins, fee = rng.randint(2, 6), rng.randint(2, 3)
    prize, blanks = rng.randrange(12, 31, 6), rng.randint(4, 12)
    total = Fraction(wins * prize, fee)
    if total <= wins + blanks:
        return None
    say = saying(wins=wins, prize=prize, blanks=blanks, fee=fee)
    return Problem(
        say(
            "A hat holds {wins} tickets that win £{prize} each, and {blanks} blanks. It costs £{fee} to draw "
            "one. How many more blanks would make the game fair?"
        ),
        total - wins - blanks,
        tr("In a fair game, buying every ticket would just pay for all the prizes."),
        tr("The hat needs {sum} tickets:", sum=f"{wins} × {prize} ÷ {fee} = {total}")
        + f" {total} − {wins + blanks}",
        *slips(unfinished=total),
        kind="count",
    )


@everyday("fairness", 3)
def the_top_prize_that_is_fair(rng: Draws) -> Problem:
    small, p = rng.randint(2, 4), hundredths(rng, 10, 40)
    top, fee = hundredths(rng, 2, 10, 1), rng.randint(2, 5)
    say = saying(fee=fee, small=small, p=dec(p), top=dec(top))
    return Problem(
        say(
            "A lucky dip costs £{fee}. It pays £{small} with probability {p}, a top prize with probability "
            "{top}, and otherwise nothing. How many pounds must the top prize be, for it to be fair?"
        ),
        (fee - small * p) / top,
        tr("Call the top prize x. The expected payout must equal the cost."),
        so(f"{small} × {dec(p)} + {dec(top)}x = {fee}", f"x = {dec(fee - small * p)} ÷ {dec(top)}"),
        ("one-prize", fee / top, tr("The small prize pays out too.")),
        *slips(not_divided=fee - small * p),
        kind="count",
    )


@everyday("fairness", 3)
def sharing_an_unfinished_match(rng: Draws) -> Problem:
    need, pot, (one, other) = rng.randint(2, 4), rng.randrange(16, 161, 16), rng.sample(NAMES, 2)
    say = saying(one=one, other=other, pot=pot, need=need)
    return Problem(
        say(
            "{one} and {other} play for £{pot}, and each is as likely to win any round. They have to stop "
            "when {one} needs just one more round to win, and {other} needs {need}. How many pounds is "
            "{one}'s fair share?"
        ),
        pot * (1 - Fraction(1, 2**need)),
        say("Share the money by their chances of winning. How could {other} still win?"),
        say("{other} must win {need} in a row, so {one} gets:")
        + f" {pot} × (1 − {power(Fraction(1, 2), need)})",
        ("by-rounds", Fraction(pot * need, need + 1), tr("Share by the chances, not by the rounds needed.")),
        *slips(opposite=Fraction(pot, 2**need)),
        kind="count",
    )


@everyday("standard-deviation", 1)
def back_to_the_mean_square(rng: Draws) -> Problem:
    story, _, x, _ = a_variable(rng)
    sd = Fraction(rng.randint(11, 25), 10)
    say = saying(story=story, mean=dec(x.mean()), sd=dec(sd))
    return Problem(
        say("{story} It has mean {mean} and standard deviation {sd}. Find E(X²)."),
        sd**2 + x.mean() ** 2,
        tr("The variance is E(X²) − E(X)², and is the square of the standard deviation."),
        f"Var(X) + E(X)² = {dec(sd)}² + {dec(x.mean())}²",
        *slips(not_squared=sd + x.mean() ** 2, unfinished=x.mean() ** 2),
        kind="number",
    )


@everyday("standard-deviation", 2)
def spread_of_a_prize(rng: Draws) -> Problem:
    p, prize = hundredths(rng, 5, 45), rng.randrange(10, 101, 10)
    mean = Problem(
        tr("Find the mean of the winnings, in pounds."),
        p * prize,
        tr("Multiply the prize by its probability."),
        f"E(X) = {dec(p)} × {prize}",
        *slips(unweighted=Fraction(prize, 2)),
        kind="number",
    )
    say = saying(prize=prize, p=dec(p))
    return Problem(
        tr("Find their standard deviation, in pounds."),
        prize * sqrt(p * (1 - p)),
        "Var(X) = E(X²) − E(X)².",
        f"√(E(X²) − E(X)²) = √({dec(p)} × {prize}² − {dec(p * prize)}²)",
        *slips(no_root=prize**2 * p * (1 - p)),
        kind="number",
        story=say("A scratch card wins £{prize} with probability {p}, and otherwise nothing."),
        before=[mean],
    )


@everyday("standard-deviation", 2)
def within_one_deviation(rng: Draws) -> Problem:
    story, chances, x, table = a_variable(rng)
    sd = float(x.sd())
    near = [p for value, p in chances.items() if (value - x.mean()) ** 2 < x.variance()]
    say = saying(story=story, mean=dec(x.mean()))
    return Problem(
        say(
            "{story} Its mean is {mean}. Find the probability that X is less than one standard deviation "
            "from the mean."
        ),
        sum(near),
        tr("Find the standard deviation, and see which values are that close."),
        tr("The standard deviation is {sd}. Add the chances of the values that are closer:", sd=dec(sd))
        + f" {' + '.join(map(dec, near))}",
        ("normal", Fraction(68, 100), tr("That is for a normal curve. Use the table.")),
        *slips(opposite=1 - sum(near)),
        table=table,
    )


@everyday("standard-deviation", 3)
def rescaling_marks(rng: Draws) -> Problem:
    mean, sd, aim = rng.randint(30, 50), rng.choice([4, 5, 8, 10]), rng.choice([12, 15, 20])
    say = saying(mean=mean, sd=sd, aim=aim)
    return Problem(
        say(
            "A test's marks X have mean {mean} and standard deviation {sd}. They are rescaled to Y = aX + b, "
            "with a positive, so that the mean is 100 and the standard deviation is {aim}. Find b."
        ),
        100 - Fraction(aim * mean, sd),
        tr("Only a changes the spread, so find a first."),
        say("a = {aim} ÷ {sd}, and then b") + f" = 100 − {dec(Fraction(aim, sd))} × {mean}",
        ("not-scaled", 100 - mean, tr("The mean is multiplied by a as well.")),
        *slips(unfinished=Fraction(aim, sd)),
        kind="number",
    )


@everyday("sums", 1)
def mean_of_a_difference(rng: Draws) -> Problem:
    (a, b), (n, m) = rng.sample(range(12, 40), 2), rng.sample(range(2, 7), 2)
    say = saying(large=a + b, small=b, name=rng.choice(NAMES), n=n, m=m)
    return Problem(
        say(
            "A large bag has {large} sweets on average, and a small bag {small}. {name} buys {n} large bags, "
            "and gives away enough to fill {m} small ones. How many sweets are expected to be left?"
        ),
        n * (a + b) - m * b,
        tr("Means add and subtract just as the amounts do."),
        f"{tr('Take one expected total from the other:')} {n} × {a + b} − {m} × {b}",
        *slips(sign=n * (a + b) + m * b, one_go=a),
        kind="count",
    )


@everyday("sums", 1)
def spread_of_a_fare(rng: Draws) -> Problem:
    sd, rate, fixed = Fraction(rng.randint(12, 35), 10), rng.randint(2, 4), rng.randint(3, 6)
    say = saying(fixed=fixed, rate=rate, sd=dec(sd))
    return Problem(
        say(
            "A taxi charges £{fixed}, and £{rate} for each mile. Its trips have a standard deviation of {sd} "
            "miles. Find the standard deviation of its fares, in pounds."
        ),
        rate * sd,
        tr("Multiplying stretches the spread. Does adding?"),
        f"{tr('Only the rate changes the spread:')} {rate} × {dec(sd)}",
        *slips(shifted=rate * sd + fixed),
        kind="number",
    )


@everyday("sums", 2)
def spread_of_a_difference(rng: Draws) -> Problem:
    a, b = rng.sample(range(2, 13), 2)
    say = saying(there=a, back=b)
    return Problem(
        say(
            "The time to get to work has standard deviation {there} minutes. Independently, the time to get "
            "home has standard deviation {back} minutes. Find the standard deviation of the first time minus "
            "the second."
        ),
        sqrt(a * a + b * b),
        tr("Work with variances. A difference is no steadier than a sum."),
        f"{tr('Add the variances, and take the root:')} √({a}² + {b}²)",
        *slips(subtracted=sqrt(abs(a * a - b * b)), spreads_added=a + b, no_root=a * a + b * b),
        kind="number",
    )


@everyday("sums", 3)
def back_to_one_item(rng: Draws) -> Problem:
    n, box, whole = rng.randint(4, 12), rng.randint(3, 8), rng.randint(10, 20)
    say = saying(n=n, whole=whole, box=box)
    return Problem(
        say(
            "A box of {n} eggs has a total mass with standard deviation {whole} grams. The empty box has "
            "standard deviation {box} grams. All the masses are independent. Find the standard deviation of "
            "one egg's mass."
        ),
        sqrt((whole**2 - box**2) / n),
        tr("The whole variance is the box's plus that of each egg."),
        tr("Take off the box's variance, share the rest, and take the root:")
        + f" √(({whole}² − {box}²) ÷ {n})",
        *slips(spreads_added=Fraction(whole - box, n), no_root=Fraction(whole**2 - box**2, n)),
        kind="number",
    )


@everyday("sums", 3)
def an_overloaded_lift(rng: Draws) -> Problem:
    n, mean, sd = rng.choice([4, 9, 16]), rng.randint(65, 80), rng.randint(8, 14)
    limit = n * mean + rng.randrange(10, 61, 5)
    z = (limit - n * mean) / (sd * sqrt(n))
    say = saying(mean=mean, sd=sd, n=n, limit=limit)
    return Problem(
        say(
            "People's masses are independent and normal, with mean {mean} kg and standard deviation {sd} kg. "
            "Find the probability that {n} people weigh more than {limit} kg in all."
        ),
        1 - below(z),
        tr("The total is normal too. Add the means, and add the variances."),
        so(
            tr("The total has mean {mean} and standard deviation {sd}", mean=n * mean, sd=dec(sd * sqrt(n))),
            f"z = {dec(z)}: 1 − Φ({dec(z)})",
        ),
        *slips(spreads_added=1 - below(z / sqrt(n)), wrong_tail=below(z)),
        within=TABLES,
    )
