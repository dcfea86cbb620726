"""Random variables: their chances, means and spreads, and fair games."""

from fractions import Fraction
from math import sqrt

from muppetnb.course.practice.equipment import hundredths
from muppetnb.course.practice.everyday.settings import (
    NAMES,
    a_lucky_dip,
    a_variable,
    everyday,
    weighted,
)
from muppetnb.course.practice.everyday.slips import slips
from muppetnb.course.practice.normal import TABLES, below
from muppetnb.course.practice.wording import added, dec, power
from muppetnb.lessons.templates import Draws, Problem


@everyday("random-variables", 1)
def between_two_values(rng: Draws) -> Problem:
    story, chances, x, table = a_variable(rng)
    low, a, b, _ = chances
    return Problem(
        f"{story} Find P({low} < X ≤ {b}).",
        chances[a] + chances[b],
        "Which values in the table fit? Look at each sign.",
        f"Only {a} and {b} fit: {dec(chances[a])} + {dec(chances[b])}",
        *slips(boundary=x.at_most(b)),
        table=table,
    )


@everyday("random-variables", 2)
def from_cumulative_chances(rng: Draws) -> Problem:
    story, chances, x, _ = a_variable(rng)
    before, value = list(chances)[(place := rng.randint(0, 1)) : place + 2]
    return Problem(
        f"{story} The table gives cumulative probabilities for all its values. Find P(X ≥ {value}).",
        x.at_least(value),
        "Which values are left out? The table has their total.",
        f"1 − P(X ≤ {before}) = 1 − {dec(x.at_most(before))}",
        *slips(boundary=1 - x.at_most(value), wrong_tail=x.at_most(value)),
        table=[["x", *chances], ["P(X ≤ x)", *(dec(x.at_most(each)) for each in chances)]],
    )


@everyday("random-variables", 3)
def more_on_the_second_day(rng: Draws) -> Problem:
    story, chances, _, table = a_variable(rng)
    tie = sum(p * p for p in chances.values())
    return Problem(
        f"{story} Days are independent. Find the probability that X is greater tomorrow than today.",
        (1 - tie) / 2,
        "Find the probability of a tie. Either day is as likely to be the greater.",
        f"Halve what is left after the ties: (1 − {added(f'{dec(p)}²' for p in chances.values())}) ÷ 2",
        *slips(boundary=(1 + tie) / 2, not_divided=1 - tie),
        table=table,
    )


@everyday("random-variables", 3)
def two_unknown_chances(rng: Draws) -> Problem:
    story, chances, x, table = a_variable(rng)
    (low, a), (high, b) = list(chances.items())[:2]
    table[1][1:3] = "a", "b"
    return Problem(
        f"{story} E(X) = {dec(x.mean())}. Find b.",
        b,
        "Write one equation for the total probability, and another for the mean.",
        f"a + b = {dec(a + b)} and {low}a + {high}b = {dec(low * a + high * b)}, so b = "
        f"({dec(low * a + high * b)} − {low} × {dec(a + b)}) ÷ {high - low}",
        ("other-unknown", a, "That is a."),
        *slips(unfinished=a + b),
        table=table,
    )


@everyday("expected-value", 1)
def a_lucky_dips_payout(rng: Draws) -> Problem:
    story, mean, working = a_lucky_dip(rng)
    return Problem(
        f"{story} What is the expected payout of one go, in pounds?",
        mean,
        "Multiply each prize by its probability.",
        f"Weight each prize by its probability: {working}",
        ("divided-again", mean / 2, "The probabilities have done the dividing already."),
        kind="number",
    )


@everyday("expected-value", 1)
def the_prize_from_the_mean(rng: Draws) -> Problem:
    p, prize = hundredths(rng, 2, 20, 2), rng.randrange(15, 101, 5)
    return Problem(
        f"A raffle ticket wins its one prize with probability {dec(p)}. Its expected winnings are "
        f"£{float(p * prize):.2f}. How many pounds is the prize?",
        prize,
        "Expected winnings = probability × prize.",
        f"Divide by the probability: {dec(p * prize)} ÷ {dec(p)}",
        *slips(multiplied=p * p * prize),
        kind="number",
    )


@everyday("expected-value", 2)
def a_cost_that_depends_on_x(rng: Draws) -> Problem:
    (story, chances, x, table), fixed, each = a_variable(rng), rng.randrange(10, 41, 5), rng.randint(2, 6)
    mean = Problem(
        "Find E(X).",
        x.mean(),
        "Multiply each value by its probability.",
        f"E(X) = {weighted(chances)}",
        *slips(unweighted=Fraction(sum(chances), 4)),
        kind="number",
    )
    return Problem(
        f"A day's costs are £{fixed}, and £{each} more for each one. Find the expected costs, in pounds.",
        fixed + each * x.mean(),
        "E(a + bX) = a + bE(X).",
        f"Put the mean into the rule: {fixed} + {each} × {dec(x.mean())}",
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
        f"{story} E(X) = {dec(x.mean())}. Find k.",
        top,
        "Write E(X) in terms of k.",
        f"The other values give {dec(x.mean() - top * p)}, so k = ({dec(x.mean())} − "
        f"{dec(x.mean() - top * p)}) ÷ {dec(p)}",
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
        f"X is the number of cakes that customers ask a baker for in a day. She bakes only {stock}. Find "
        "the expected number that she sells.",
        sum(min(value, stock) * p for value, p in chances.items()),
        "For each value of X, how many does she really sell?",
        f"She never sells more than {stock}: {sold}",
        ("no-limit", x.mean(), "She can't sell more than she bakes."),
        kind="number",
        table=table,
    )


@everyday("fairness", 1)
def how_far_from_fair(rng: Draws) -> Problem:
    p, prize, fee = hundredths(rng, 5, 30), rng.randint(4, 12), rng.randint(2, 4)
    return Problem(
        f"A game at a fair costs £{fee}, and pays £{prize} with probability {dec(p)}. In a fair game the "
        "expected gain is zero. What is a player's expected gain here, in pounds? A loss is negative.",
        p * prize - fee,
        "Find the expected winnings, and take off the cost.",
        f"Winnings less cost: {dec(p)} × {prize} − {fee}",
        *slips(sign=fee - p * prize, unfinished=p * prize),
        kind="number",
    )


@everyday("fairness", 1)
def the_chance_that_is_fair(rng: Draws) -> Problem:
    fee, prize = rng.randint(2, 6), rng.randrange(10, 51, 5)
    return Problem(
        f"A game at a fair costs £{fee}. It pays £{prize} for a win, and otherwise nothing. What "
        "probability of winning makes it fair?",
        Fraction(fee, prize),
        "In a fair game, the expected winnings equal the cost.",
        f"p × {prize} = {fee}, so p = {fee} ÷ {prize}",
        ("stake-back", Fraction(fee, fee + prize), "A winner doesn't get the cost back as well."),
    )


@everyday("fairness", 2)
def takings_above_a_fair_price(rng: Draws) -> Problem:
    (story, mean, working), fee, n = a_lucky_dip(rng), rng.randint(3, 6), rng.randrange(50, 301, 50)
    fair = Problem(
        "What price for a go, in pounds, is fair?",
        mean,
        "A fair price is the expected payout.",
        f"Weight each prize by its probability: {working}",
        ("divided-again", mean / 2, "The probabilities have done the dividing already."),
        kind="number",
    )
    return Problem(
        f"A go really costs £{fee}. What profit, in pounds, should the stall expect from {n} goes? A loss "
        "is negative.",
        (fee - mean) * n,
        "How far is the price from a fair one?",
        f"Each go makes the difference: ({fee} − {dec(mean)}) × {n}",
        *slips(one_go=fee - mean, unfinished=mean * n),
        kind="number",
        story=story,
        before=[fair],
    )


@everyday("fairness", 2)
def blanks_to_make_it_fair(rng: Draws) -> Problem | None:
    wins, fee, prize, blanks = (
        rng.randint(2, 6),
        rng.randint(2, 3),
        rng.randrange(12, 31, 6),
        rng.randint(4, 12),
    )
    total = Fraction(wins * prize, fee)
    if total <= wins + blanks:
        return None
    return Problem(
        f"A hat holds {wins} tickets that win £{prize} each, and {blanks} blanks. It costs £{fee} to draw "
        "one. How many more blanks would make the game fair?",
        total - wins - blanks,
        "In a fair game, buying every ticket would just pay for all the prizes.",
        f"The hat needs {wins} × {prize} ÷ {fee} = {total} tickets: {total} − {wins + blanks}",
        *slips(unfinished=total),
        kind="count",
    )


@everyday("fairness", 3)
def the_top_prize_that_is_fair(rng: Draws) -> Problem:
    small, p, top, fee = (
        rng.randint(2, 4),
        hundredths(rng, 10, 40),
        hundredths(rng, 2, 10, 1),
        rng.randint(2, 5),
    )
    return Problem(
        f"A lucky dip costs £{fee}. It pays £{small} with probability {dec(p)}, a top prize with "
        f"probability {dec(top)}, and otherwise nothing. How many pounds must the top prize be, for it to "
        "be fair?",
        (fee - small * p) / top,
        "Call the top prize x. The expected payout must equal the cost.",
        f"{small} × {dec(p)} + {dec(top)}x = {fee}, so x = {dec(fee - small * p)} ÷ {dec(top)}",
        ("one-prize", fee / top, "The small prize pays out too."),
        *slips(not_divided=fee - small * p),
        kind="count",
    )


@everyday("fairness", 3)
def sharing_an_unfinished_match(rng: Draws) -> Problem:
    need, pot, (one, other) = rng.randint(2, 4), rng.randrange(16, 161, 16), rng.sample(NAMES, 2)
    return Problem(
        f"{one} and {other} play for £{pot}, and each is as likely to win any round. They have to stop "
        f"when {one} needs just one more round to win, and {other} needs {need}. How many pounds is "
        f"{one}'s fair share?",
        pot * (1 - Fraction(1, 2**need)),
        f"Share the money by their chances of winning. How could {other} still win?",
        f"{other} must win {need} in a row, so {one} gets: {pot} × (1 − {power(Fraction(1, 2), need)})",
        ("by-rounds", Fraction(pot * need, need + 1), "Share by the chances, not by the rounds needed."),
        *slips(opposite=Fraction(pot, 2**need)),
        kind="count",
    )


@everyday("standard-deviation", 1)
def back_to_the_mean_square(rng: Draws) -> Problem:
    story, _, x, _ = a_variable(rng)
    sd = Fraction(rng.randint(11, 25), 10)
    return Problem(
        f"{story} It has mean {dec(x.mean())} and standard deviation {dec(sd)}. Find E(X²).",
        sd**2 + x.mean() ** 2,
        "The variance is E(X²) − E(X)², and is the square of the standard deviation.",
        f"Var(X) + E(X)² = {dec(sd)}² + {dec(x.mean())}²",
        *slips(not_squared=sd + x.mean() ** 2, unfinished=x.mean() ** 2),
        kind="number",
    )


@everyday("standard-deviation", 2)
def spread_of_a_prize(rng: Draws) -> Problem:
    p, prize = hundredths(rng, 5, 45), rng.randrange(10, 101, 10)
    mean = Problem(
        "Find the mean of the winnings, in pounds.",
        p * prize,
        "Multiply the prize by its probability.",
        f"E(X) = {dec(p)} × {prize}",
        *slips(unweighted=Fraction(prize, 2)),
        kind="number",
    )
    return Problem(
        "Find their standard deviation, in pounds.",
        prize * sqrt(p * (1 - p)),
        "Var(X) = E(X²) − E(X)².",
        f"√(E(X²) − E(X)²) = √({dec(p)} × {prize}² − {dec(p * prize)}²)",
        *slips(no_root=prize**2 * p * (1 - p)),
        kind="number",
        story=f"A scratch card wins £{prize} with probability {dec(p)}, and otherwise nothing.",
        before=[mean],
    )


@everyday("standard-deviation", 2)
def within_one_deviation(rng: Draws) -> Problem:
    story, chances, x, table = a_variable(rng)
    sd = float(x.sd())
    near = [p for value, p in chances.items() if (value - x.mean()) ** 2 < x.variance()]
    return Problem(
        f"{story} Its mean is {dec(x.mean())}. Find the probability that X is less than one standard "
        "deviation from the mean.",
        sum(near),
        "Find the standard deviation, and see which values are that close.",
        f"The standard deviation is {dec(sd)}. Add the chances of the values that are closer: "
        f"{' + '.join(map(dec, near))}",
        ("normal", Fraction(68, 100), "That is for a normal curve. Use the table."),
        *slips(opposite=1 - sum(near)),
        table=table,
    )


@everyday("standard-deviation", 3)
def rescaling_marks(rng: Draws) -> Problem:
    mean, sd, aim = rng.randint(30, 50), rng.choice([4, 5, 8, 10]), rng.choice([12, 15, 20])
    return Problem(
        f"A test's marks X have mean {mean} and standard deviation {sd}. They are rescaled to Y = aX + b, "
        f"with a positive, so that the mean is 100 and the standard deviation is {aim}. Find b.",
        100 - Fraction(aim * mean, sd),
        "Only a changes the spread, so find a first.",
        f"a = {aim} ÷ {sd}, and then b = 100 − {dec(Fraction(aim, sd))} × {mean}",
        ("not-scaled", 100 - mean, "The mean is multiplied by a as well."),
        *slips(unfinished=Fraction(aim, sd)),
        kind="number",
    )


@everyday("sums", 1)
def mean_of_a_difference(rng: Draws) -> Problem:
    (a, b), (n, m) = rng.sample(range(12, 40), 2), rng.sample(range(2, 7), 2)
    return Problem(
        f"A large bag has {a + b} sweets on average, and a small bag {b}. {rng.choice(NAMES)} buys {n} "
        f"large bags, and gives away enough to fill {m} small ones. How many sweets are expected to be "
        "left?",
        n * (a + b) - m * b,
        "Means add and subtract just as the amounts do.",
        f"Take one expected total from the other: {n} × {a + b} − {m} × {b}",
        *slips(sign=n * (a + b) + m * b, one_go=a),
        kind="count",
    )


@everyday("sums", 1)
def spread_of_a_fare(rng: Draws) -> Problem:
    sd, rate, fixed = Fraction(rng.randint(12, 35), 10), rng.randint(2, 4), rng.randint(3, 6)
    return Problem(
        f"A taxi charges £{fixed}, and £{rate} for each mile. Its trips have a standard deviation of "
        f"{dec(sd)} miles. Find the standard deviation of its fares, in pounds.",
        rate * sd,
        "Multiplying stretches the spread. Does adding?",
        f"Only the rate changes the spread: {rate} × {dec(sd)}",
        *slips(shifted=rate * sd + fixed),
        kind="number",
    )


@everyday("sums", 2)
def spread_of_a_difference(rng: Draws) -> Problem:
    a, b = rng.sample(range(2, 13), 2)
    return Problem(
        f"The time to get to work has standard deviation {a} minutes. Independently, the time to get home "
        f"has standard deviation {b} minutes. Find the standard deviation of the first time minus the "
        "second.",
        sqrt(a * a + b * b),
        "Work with variances. A difference is no steadier than a sum.",
        f"Add the variances, and take the root: √({a}² + {b}²)",
        *slips(subtracted=sqrt(abs(a * a - b * b)), spreads_added=a + b, no_root=a * a + b * b),
        kind="number",
    )


@everyday("sums", 3)
def back_to_one_item(rng: Draws) -> Problem:
    n, box, whole = rng.randint(4, 12), rng.randint(3, 8), rng.randint(10, 20)
    return Problem(
        f"A box of {n} eggs has a total mass with standard deviation {whole} grams. The empty box has "
        f"standard deviation {box} grams. All the masses are independent. Find the standard deviation of "
        "one egg's mass.",
        sqrt((whole**2 - box**2) / n),
        "The whole variance is the box's plus that of each egg.",
        f"Take off the box's variance, share the rest, and take the root: √(({whole}² − {box}²) ÷ {n})",
        *slips(spreads_added=Fraction(whole - box, n), no_root=Fraction(whole**2 - box**2, n)),
        kind="number",
    )


@everyday("sums", 3)
def an_overloaded_lift(rng: Draws) -> Problem:
    n, mean, sd = rng.choice([4, 9, 16]), rng.randint(65, 80), rng.randint(8, 14)
    limit = n * mean + rng.randrange(10, 61, 5)
    z = (limit - n * mean) / (sd * sqrt(n))
    return Problem(
        f"People's masses are independent and normal, with mean {mean} kg and standard deviation {sd} kg. "
        f"Find the probability that {n} people weigh more than {limit} kg in all.",
        1 - below(z),
        "The total is normal too. Add the means, and add the variances.",
        f"The total has mean {n * mean} and standard deviation {dec(sd * sqrt(n))}, so z = {dec(z)}: 1 − "
        f"Φ({dec(z)})",
        *slips(spreads_added=1 - below(z / sqrt(n)), wrong_tail=below(z)),
        within=TABLES,
    )
