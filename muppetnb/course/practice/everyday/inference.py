"""Estimating from a sample, and testing a hypothesis."""

from fractions import Fraction
from itertools import count
from math import ceil, floor, sqrt

from muppetnb.chance.formatting import percent
from muppetnb.course.practice.equipment import hundredths
from muppetnb.course.practice.everyday.settings import NAMES, Trial, a_crowd, a_measure, a_trial, everyday, so
from muppetnb.course.practice.everyday.slips import slips
from muppetnb.course.practice.inference import Z
from muppetnb.course.practice.normal import TABLES, below
from muppetnb.course.practice.wording import dec, raised, saying
from muppetnb.language import tr, trc
from muppetnb.lessons.kinds.choice import MultipleChoice, Option
from muppetnb.lessons.templates import Draws, Problem


@everyday("intervals", 1)
def the_fewest_in_a_town(rng: Draws) -> Problem:
    crowd, p = a_crowd(rng), hundredths(rng, 25, 60, 1)
    margin, n = hundredths(rng, 2, 6, 1), rng.randrange(2000, 9001, 1000)
    say = saying(p=percent(p), n=n, crowd=crowd, margin=percent(margin))
    return Problem(
        say(
            "A poll says that {p} of a town's {n} {crowd.people} {crowd.a}, with a margin of error of "
            "{margin} of them all. What is the smallest number of them that fits the poll?"
        ),
        (p - margin) * n,
        tr("Find the lower end of the interval first."),
        tr("Take the lower end's share:") + f" ({dec(p)} − {dec(margin)}) × {n}",
        ("estimate", p * n, tr("That is the estimate. Take off the margin.")),
        *slips(sign=(p + margin) * n),
        kind="count",
    )


def _a_survey(rng: Draws) -> tuple[str, Fraction, int, float]:
    """Its story, its proportion, its size and its standard error."""
    crowd, n, p = a_crowd(rng), rng.randrange(100, 601, 100), hundredths(rng, 20, 70, 1)
    return (
        tr("In a random sample of {n} {crowd.people}, {hits} {crowd.a}.", n=n, crowd=crowd, hits=p * n),
        p,
        n,
        sqrt(p * (1 - p) / n),
    )


@everyday("intervals", 2)
def an_error_and_then_an_end(rng: Draws) -> Problem:
    story, p, n, error = _a_survey(rng)
    first = Problem(
        tr("Find the standard error of the proportion."),
        error,
        tr("It is √(p(1 − p) ÷ n)."),
        tr("The proportion is {p}:", p=dec(p)) + f" √({dec(p)} × {dec(1 - p)} ÷ {n})",
        *slips(no_root=error**2),
    )
    return Problem(
        tr("Find the lower end of a 95% confidence interval. Use z = 1.96."),
        p - Z * error,
        tr("The margin is z standard errors."),
        f"{tr('Estimate − margin')} = {dec(p)} − {dec(Z)} × {dec(error)}",
        *slips(sign=p + Z * error, unfinished=Z * error),
        story=story,
        before=[first],
    )


@everyday("intervals", 2)
def another_level_of_confidence(rng: Draws) -> Problem:
    margin = hundredths(rng, 2, 9, 1)
    level, z = rng.choice([(90, Fraction("1.645")), (99, Fraction("2.576"))])
    say = saying(margin=dec(margin), level=level, z=dec(z))
    return Problem(
        say(
            "A poll's margin of error is {margin} at 95% confidence, where z = 1.96. What is it at {level}% "
            "confidence, where z = {z}?"
        ),
        margin * z / Z,
        tr("The margin is z standard errors, and the standard error stays the same."),
        tr("Divide by the old z, and multiply by the new:") + f" {dec(margin)} ÷ {dec(Z)} × {dec(z)}",
        *slips(not_divided=margin * z, unfinished=margin / Z),
    )


@everyday("intervals", 3)
def the_sample_behind_an_interval(rng: Draws) -> Problem:
    p, margin = hundredths(rng, 20, 60), hundredths(rng, 3, 8, 1)
    n = Z**2 * p * (1 - p) / margin**2
    say = saying(low=dec(p - margin), high=dec(p + margin))
    return Problem(
        say(
            "A poll gives {low} to {high} as a 95% confidence interval for a proportion, using z = 1.96. "
            "About how many people did it ask?"
        ),
        float(n),
        tr("Read off the estimate and the margin. Then solve z × √(p(1 − p) ÷ n) = margin."),
        so(
            tr("p = {p} and the margin is {margin}", p=dec(p), margin=dec(margin)),
            f"n = {dec(Z)}² × {dec(p)} × {dec(1 - p)} ÷ {dec(margin)}²",
        ),
        *slips(width=float(n / 4), not_squared=float(n / Z)),
        kind="number",
        within=1,
    )


@everyday("intervals", 3)
def some_interval_misses(rng: Draws) -> Problem:
    n, level = rng.randint(3, 20), rng.choice([Fraction(90, 100), Fraction(95, 100), Fraction(99, 100)])
    say = saying(n=n, level=percent(level))
    return Problem(
        say(
            "Each of {n} independent polls gives a {level} confidence interval. What is the probability that "
            "at least one of the intervals misses the true value?"
        ),
        1 - level**n,
        tr("The confidence level is the probability that one poll's interval will hold the true value."),
        f"{tr('1 − P(all hold it)')} = 1 − {dec(level)}{raised(n)}",
        *slips(opposite=level**n, one_go=1 - level),
    )


@everyday("sample-size", 1)
def people_by_rule_of_thumb(rng: Draws) -> Problem:
    root = rng.choice([5, 8, 10, 20, 25, 40, 50])
    return Problem(
        tr(
            "A poll of n people is usually within 1 ÷ √n of the true proportion. By this rule, how many must "
            "be asked, to be within {margin}?",
            margin=percent(Fraction(1, root)),
        ),
        root**2,
        tr("Write the margin as a decimal, and find √n first."),
        so(f"√n = 1 ÷ {dec(Fraction(1, root))} = {root}", f"n = {root}²"),
        *slips(not_squared=root),
        kind="count",
    )


@everyday("sample-size", 2)
def the_margin_for_a_subgroup(rng: Draws) -> Problem:
    crowd, margin, parts = a_crowd(rng), hundredths(rng, 2, 5, 1), rng.randint(2, 10)
    say = saying(crowd=crowd, margin=dec(margin), parts=parts)
    return Problem(
        say(
            "A poll of {crowd.people} has a margin of error of {margin}. Only 1/{parts} of its sample live "
            "in the north. About what is the margin for a result about the north alone?"
        ),
        margin * sqrt(parts),
        tr("The margin goes with 1 ÷ √n."),
        say("The sample is divided by {parts}, so the margin grows:") + f" {dec(margin)} × √({parts})",
        ("smaller", margin / sqrt(parts), tr("A smaller sample has a bigger margin.")),
        *slips(no_root=margin * parts),
    )


@everyday("sample-size", 2)
def forms_to_send_out(rng: Draws) -> Problem:
    root, reply = rng.choice([10, 20, 25, 40, 50]), rng.choice([10, 20, 25, 40, 50, 80])
    say = saying(reply=reply, margin=percent(Fraction(1, root)))
    return Problem(
        say(
            "A survey with n replies has a margin of error of about 1 ÷ √n. Only {reply}% of its forms come "
            "back. How many should be sent out, for a margin of {margin}?"
        ),
        Fraction(100 * root**2, reply),
        tr("Find the number of replies that it needs first."),
        tr("It needs {root}² = {n} replies:", root=root, n=root**2)
        + f" {root**2} ÷ {dec(Fraction(reply, 100))}",
        *slips(unfinished=root**2, multiplied=Fraction(reply * root**2, 100)),
        kind="count",
    )


@everyday("sample-size", 3)
def with_no_estimate_to_go_on(rng: Draws) -> Problem:
    margin = Fraction(rng.randrange(15, 61, 5), 1000)
    level, z = rng.choice([(90, Fraction("1.645")), (95, Z), (99, Fraction("2.576"))])
    n = (z / margin) ** 2 / 4
    say = saying(level=level, margin=dec(margin), z=dec(z), n=float(n))
    return Problem(
        say(
            "Nothing is known about a proportion. What is the smallest sample that is sure to give a "
            "{level}% margin of error of at most {margin}? Use z = {z}."
        ),
        ceil(n),
        tr("Plan for the p that makes p(1 − p) greatest."),
        say("The worst case is p = 0.5, so n is at least {z}² × 0.25 ÷ {margin}² ≈ {n:.2f}. Round up: n"),
        *slips(rounded_down=floor(n), not_squared=ceil(n / z)),
        kind="count",
    )


@everyday("sample-size", 3)
def a_sample_for_a_mean(rng: Draws) -> Problem:
    (what, _, sd), margin = a_measure(rng), Fraction(rng.randint(6, 25), 10)
    n = (Z * sd / margin) ** 2
    say = saying(what=what, sd=sd, margin=dec(margin), n=float(n))
    return Problem(
        say(
            "{what} has standard deviation {sd}. The 95% margin of error of a sample's mean is 1.96σ ÷ √n. "
            "What is the smallest sample that brings it down to {margin} or less?"
        ),
        ceil(n),
        tr("Solve for √n, and then square."),
        say("n is at least (1.96 × {sd} ÷ {margin})² ≈ {n:.2f}. Round up: n"),
        *slips(rounded_down=floor(n), not_squared=ceil(Z * sd / margin)),
        kind="count",
    )


def _claim(t: Trial) -> str:
    say = saying(trial=t, p=dec(t.p))
    return say(
        "The null hypothesis is that each {trial.one} is {trial.hit} with probability {p}, independently."
    )


@everyday("p-value", 1)
def none_at_all(rng: Draws) -> Problem:
    t, n = a_trial(rng, 15, 40), rng.randint(6, 14)
    say = saying(claim=_claim(t), name=rng.choice(NAMES), n=n, trial=t)
    return Problem(
        say(
            "{claim} {name} thinks that it is less. Of {n} {trial.many}, none is {trial.hit}. Find the "
            "p-value."
        ),
        t.q**n,
        tr("No result is more extreme than none. Suppose that the null hypothesis is true."),
        f"{tr('Under H₀, P(none)')} = {dec(t.q)}{raised(n)}",
        *slips(opposite=1 - t.q**n, one_go=t.q),
    )


@everyday("p-value", 2)
def a_p_value_and_a_verdict(rng: Draws) -> Problem:
    t, n = a_trial(rng, 25, 45), rng.randint(8, 16)
    p = t.hits_in(n).at_most(1)
    rejects, again = p < Fraction(1, 20), tr("Compare the p-value with 5% again.")
    options = [
        Option(
            "reject",
            tr("Reject it: there is evidence that the probability is less."),
            "" if rejects else again,
        ),
        Option("keep", tr("Do not reject it: there is not enough evidence."), again if rejects else ""),
        Option(
            "proved",
            tr("Accept it: the test proves that it is true."),
            tr("A test never proves the null hypothesis."),
        ),
    ]
    worked = tr("A p-value below 5% rejects the null hypothesis. Any other leaves it standing, but unproved.")
    verdict = MultipleChoice(
        "",
        tr("At the 5% level, what should be done with the null hypothesis?"),
        options=options,
        worked=worked,
        hints=[again],
    )
    say = saying(claim=_claim(t), name=rng.choice(NAMES), n=n, trial=t)
    return Problem(
        tr("Find the p-value."),
        p,
        tr("Fewer than one would be even more extreme."),
        f"{tr('Under H₀, P(X ≤ 1)')} = {dec(t.q)}{raised(n)} + {n} × {dec(t.p)} × {dec(t.q)}{raised(n - 1)}",
        *slips(wrong_tail=1 - t.q**n, boundary=t.q**n),
        story=say("{claim} {name} thinks that it is less. Of {n} {trial.many}, just one is {trial.hit}."),
        after=[verdict],
    )


@everyday("p-value", 2)
def a_p_value_from_z(rng: Draws) -> Problem:
    z = Fraction(rng.randint(110, 260), 100)
    p = 1 - below(float(z))
    return Problem(
        tr(
            "A factory tests whether the mean mass of its loaves has changed, up or down. Under the null "
            "hypothesis its test statistic is standard normal. It finds z = {z}. Find the p-value.",
            z=dec(z),
        ),
        2 * p,
        tr("A change in either direction would count."),
        f"{tr('Add the two equal tails:')} 2 × (1 − Φ({dec(z)}))",
        *slips(one_tail=p, opposite=1 - 2 * p),
        within=TABLES / 4,
    )


@everyday("p-value", 3)
def the_critical_value(rng: Draws) -> Problem:
    t, n = a_trial(rng), rng.randint(10, 20)
    hits = t.hits_in(n)
    k = next(k for k in count() if hits.at_least(k) <= Fraction(1, 20))
    say = saying(claim=_claim(t), name=rng.choice(NAMES), n=n, trial=t)
    return Problem(
        say(
            "{claim} {name} thinks that it is more, and checks {n} {trial.many}. What is the smallest number "
            "{trial.hit} that gives a p-value of at most 5%?"
        ),
        k,
        tr("Work out P(X ≥ k) for greater and greater k."),
        tr(
            "{before} is too big, and {enough} is not. So k",
            before=f"P(X ≥ {k - 1}) ≈ {dec(hits.at_least(k - 1))}",
            enough=f"P(X ≥ {k}) ≈ {dec(hits.at_least(k))}",
        ),
        *slips(boundary=k - 1),
        kind="count",
    )


@everyday("p-value", 3)
def a_p_value_for_a_mean(rng: Draws) -> Problem:
    (what, mean, sd), n, gap = a_measure(rng), rng.choice([9, 16, 25, 36]), rng.randint(1, 6)
    z = gap * sqrt(n) / sd
    say = saying(what=what, sd=sd, n=n, found=mean + gap, mean=mean)
    return Problem(
        say(
            "{what} is normal with standard deviation {sd}. A sample of {n} has mean {found}. Find the "
            "p-value for the null hypothesis that the true mean is {mean}, against its being greater."
        ),
        1 - below(z),
        tr("A sample's mean has standard deviation σ ÷ √n."),
        f"z = {gap} ÷ ({sd} ÷ √{n}) = {dec(z)}: 1 − Φ({dec(z)})",
        *slips(one_go=1 - below(gap / sd), wrong_tail=below(z)),
        within=TABLES / 4,
    )


@everyday("errors", 1)
def an_error_from_the_power(rng: Draws) -> Problem:
    level, strength = rng.choice([1, 2, 5, 10]), hundredths(rng, 55, 88, 1)
    say = saying(level=level, strength=dec(strength))
    return Problem(
        say(
            "A trial of a medicine uses a {level}% significance level. If the medicine works, the trial "
            "finds that out with probability {strength}. What is then the probability of a Type II error?"
        ),
        1 - strength,
        tr("A Type II error misses an effect that is real."),
        f"{tr('It is the chance of not finding it:')} 1 − {dec(strength)}",
        *slips(power=strength, other_error=Fraction(level, 100)),
    )


@everyday("errors", 1)
def an_error_rate_from_a_table(rng: Draws) -> Problem:
    false, fine = rng.randint(3, 12), rng.randint(70, 140)
    caught, missed = rng.randint(20, 45), rng.randint(4, 15)
    return Problem(
        tr(
            "A scanner's null hypothesis is that a bag is safe, and its alarm rejects that. Use the table to "
            "estimate the probability of a Type I error, for a bag that is safe."
        ),
        Fraction(false, false + fine),
        tr("A Type I error rejects a null hypothesis that is true."),
        f"{tr('Keep to the safe bags:')} {false} ÷ ({false} + {fine})",
        *slips(other_error=Fraction(missed, caught + missed), reversed=Fraction(false, false + caught)),
        table=[
            ["", trc("a scanner", "Alarm"), trc("a scanner", "No alarm")],
            [trc("a bag", "Safe"), false, fine],
            [trc("a bag", "Not safe"), caught, missed],
        ],
    )


@everyday("errors", 2)
def a_bad_batch_gets_through(rng: Draws) -> Problem:
    null, true, n = hundredths(rng, 2, 5, 1), hundredths(rng, 10, 30), rng.randint(5, 12)
    say = saying(null=percent(null), n=n, true=percent(true))
    return Problem(
        say(
            "A shop's null hypothesis is that {null} of a supplier's bulbs are faulty. It tests {n}, and "
            "rejects that if any is faulty. In truth {true} are. Find the probability of a Type II error."
        ),
        (1 - true) ** n,
        tr("A Type II error fails to reject. Use the true probability."),
        f"{tr('None of them must be faulty:')} {dec(1 - true)}{raised(n)}",
        *slips(power=1 - (1 - true) ** n, other_error=1 - (1 - null) ** n),
    )


@everyday("errors", 2)
def false_alarms_in_many_tests(rng: Draws) -> Problem:
    n, level = rng.randint(4, 25), Fraction(rng.choice([1, 2, 5, 10]), 100)
    say = saying(n=n, level=percent(level))
    return Problem(
        say(
            "A lab runs {n} independent tests, each at the {level} level. Every null hypothesis is true. "
            "What is the probability of at least one Type I error?"
        ),
        1 - (1 - level) ** n,
        tr("The level is each test's probability of a Type I error."),
        f"{tr('1 − P(no error)')} = 1 − {dec(1 - level)}{raised(n)}",
        *slips(added_chances=n * level, opposite=(1 - level) ** n),
    )


@everyday("errors", 3)
def findings_that_are_false(rng: Draws) -> Problem:
    real, level = hundredths(rng, 10, 40), Fraction(rng.choice([1, 5, 10]), 100)
    strength = hundredths(rng, 50, 90, 10)
    false, true = (1 - real) * level, real * strength
    say = saying(real=percent(real), type_one=percent(level), type_two=percent(1 - strength))
    return Problem(
        say(
            "Of the medicines that a lab tests, {real} work. Its test has a Type I error rate of {type_one} "
            "and a Type II error rate of {type_two}. It finds that a medicine works. What is the probability "
            "that it does not?"
        ),
        false / (false + true),
        tr("Draw a tree: works or not, and then found to work or not."),
        f"{tr('False findings, out of all findings:')} {dec(false)} ÷ ({dec(false)} + {dec(true)})",
        *slips(reversed=level, out_of_all=false),
    )


@everyday("errors", 3)
def the_power_of_a_cut_off(rng: Draws) -> Problem:
    (what, mean, sd), n = a_measure(rng), rng.choice([4, 9, 16])
    cut, shift = rng.randint(3, 7), rng.randint(4, 10)
    z = (cut - shift) * sqrt(n) / sd
    say = saying(what=what, sd=sd, mean=mean, n=n, limit=mean + cut, true_mean=mean + shift)
    return Problem(
        say(
            "{what} is normal with standard deviation {sd}. The null hypothesis that its mean is {mean} is "
            "rejected if a sample of {n} has a mean above {limit}. The true mean is {true_mean}. Find the "
            "test's power."
        ),
        1 - below(z),
        tr(
            "The power is the chance of rejecting, with the true mean. A sample's mean has standard "
            "deviation σ ÷ √n."
        ),
        f"z = ({mean + cut} − {mean + shift}) ÷ ({sd} ÷ √{n}) = {dec(z)}: 1 − Φ({dec(z)})",
        ("miss", below(z), tr("That is the probability of a Type II error.")),
        ("level", 1 - below(cut * sqrt(n) / sd), tr("That is the probability of a Type I error.")),
        within=TABLES,
    )
