"""People sorted in two or three ways: Venn diagrams, tables, conditions and independence."""

from fractions import Fraction
from math import perm

from muppetnb.chance.formatting import percent
from muppetnb.course.practice.equipment import hundredths
from muppetnb.course.practice.everyday.settings import (
    Poll,
    Stages,
    a_crowd,
    a_poll,
    an_assortment,
    everyday,
    so,
    to_fill_in,
    two_stages,
)
from muppetnb.course.practice.everyday.slips import slips
from muppetnb.course.practice.wording import added, dec, saying
from muppetnb.language import tr
from muppetnb.lessons.kinds.choice import MultipleChoice, Option
from muppetnb.lessons.kinds.diagrams.diagrams import FrequencyTreeFillIn, VennFillIn
from muppetnb.lessons.templates import Draws, Problem
from muppetnb.text import listed


@everyday("venn", 1)
def fill_a_venn_diagram(rng: Draws) -> Problem:
    poll = a_poll(rng)
    return Problem(
        tr("One of them is picked at random. Find the probability that they do neither."),
        Fraction(poll.neither, poll.total),
        tr("Look outside both circles."),
        f"{tr('Divide those outside by all of them:')} {poll.neither} ÷ {poll.total}",
        *slips(
            opposite=1 - Fraction(poll.neither, poll.total),
            odds=Fraction(poll.neither, poll.total - poll.neither),
        ),
        story=str(poll),
        before=[poll.venn()],
    )


@everyday("venn", 1)
def how_many_in_one_set_only(rng: Draws) -> Problem:
    poll = a_poll(rng)
    return Problem(
        tr("{poll} How many {crowd.a} but do not {crowd.b}?", poll=poll, crowd=poll.crowd),
        poll.only_a,
        tr("Draw a Venn diagram, and fill in the overlap first."),
        f"{tr('Take the overlap from the first circle:')} {poll.a} − {poll.both}",
        ("other-set", poll.only_b, tr("That is the other circle.")),
        *slips(with_overlap=poll.a),
        kind="count",
    )


def _three_sets(rng: Draws) -> tuple[str, dict[str, int], VennFillIn]:
    """The story, the number in each region by its sets' letters, and the diagram to fill in."""
    crowd, regions = a_crowd(rng), ["ABC", "AB", "AC", "BC", "A", "B", "C", ""]
    counts = dict(zip(regions, rng.sample(range(2, 16), 8), strict=True))
    n = {sets: sum(counts[at] for at in regions if set(sets) <= set(at)) for sets in regions}
    story = tr(
        "Of {total} {crowd.people}, {a} {crowd.a}, {b} {crowd.b} and {c} {crowd.c}. Also, {ab} {crowd.a} and "
        "{crowd.b}, {ac} {crowd.a} and {crowd.c}, and {bc} {crowd.b} and {crowd.c}. Each of those numbers "
        "includes the {abc} who do all three.",
        crowd=crowd,
        **{sets.lower() or "total": count for sets, count in n.items()},
    )
    worked = tr(
        "Put {all_three} in the middle, and take it from each overlap. Then make up each circle's total.",
        all_three=n["ABC"],
    )
    return (
        story,
        counts,
        to_fill_in(VennFillIn, tr("Complete the Venn diagram."), worked, **crowd.sets(counts)),
    )


@everyday("venn", 2)
def three_sets_and_exactly_one(rng: Draws) -> Problem:
    story, counts, venn = _three_sets(rng)
    total, alone = sum(counts.values()), [counts[letter] for letter in "ABC"]
    return Problem(
        tr("One of them is picked at random. Find the probability that they do exactly one of the three."),
        Fraction(sum(alone), total),
        tr("Three regions lie in just one circle."),
        f"{tr('Add those regions, out of everybody:')} {added(alone)} ÷ {total}",
        *slips(
            with_overlap=1 - Fraction(counts[""], total), wrong_whole=Fraction(sum(alone), total - counts[""])
        ),
        story=story,
        before=[venn],
    )


@everyday("venn", 3)
def three_sets_and_a_condition(rng: Draws) -> Problem:
    story, counts, venn = _three_sets(rng)
    pairs, middle = [counts[at] for at in ("AB", "AC", "BC")], counts["ABC"]
    return Problem(
        tr(
            "One of those who do at least two is picked at random. Find the probability that they do all "
            "three."
        ),
        Fraction(middle, middle + sum(pairs)),
        tr("Keep to the regions that lie in two circles or more."),
        f"{tr('The middle, out of those four regions:')} {middle} ÷ {added([*pairs, middle])}",
        *slips(out_of_all=Fraction(middle, sum(counts.values())), odds=Fraction(middle, sum(pairs))),
        story=story,
        before=[venn],
    )


@everyday("venn", 3)
def regions_in_terms_of_x(rng: Draws) -> Problem:
    poll, x, times = a_poll(rng), rng.randint(3, 9), rng.randint(2, 4)
    crowd, total = poll.crowd, (times + 2) * x + poll.only_b + poll.neither
    say = saying(total=total, crowd=crowd, times=times, poll=poll)
    return Problem(
        say(
            "Of {total} {crowd.people}, x {crowd.a} and {crowd.b}, {times}x only {crowd.a}, x + "
            "{poll.only_b} only {crowd.b}, and {poll.neither} do neither. One of them is picked at random. "
            "Find the probability that they {crowd.a}."
        ),
        Fraction((times + 1) * x, total),
        tr("Draw a Venn diagram. Its four regions add up to the total."),
        so(
            f"{times + 2}x + {poll.only_b + poll.neither} = {total}",
            f"x = {x}: ({x} + {times * x}) ÷ {total}",
        ),
        ("no-overlap", Fraction(times * x, total), tr("Those who do both count too.")),
        *slips(overlap=Fraction(x, total)),
    )


def _from(*facts: str, find: str) -> str:
    return tr("{facts}. Find {unknown}.", facts=listed(facts), unknown=find)


@everyday("addition-rule", 1)
def one_part_of_an_either(rng: Draws) -> Problem:
    box, a, b = an_assortment(rng, 3), hundredths(rng, 10, 45), hundredths(rng, 10, 44, 2)
    first, second, _ = box.sorts
    say = saying(box=box, first=first, p=dec(a), second=second, either=dec(a + b))
    return Problem(
        say(
            "{box.only} One of them is picked at random. It is {first} with probability {p}, and {first} or "
            "{second} with probability {either}. What is the probability that it is {second}?"
        ),
        b,
        tr("It can't be both, so the two probabilities were added."),
        f"{tr('The events are mutually exclusive, so subtract:')} {dec(a + b)} − {dec(a)}",
        ("third-sort", 1 - a - b, tr("That is for the third sort.")),
    )


@everyday("addition-rule", 2)
def overlap_from_either(rng: Draws) -> Problem:
    crowd = a_crowd(rng)
    a, b, both = hundredths(rng, 35, 60), hundredths(rng, 30, 45), hundredths(rng, 10, 25)
    return Problem(
        f"{crowd.events} "
        + _from(f"P(A) = {dec(a)}", f"P(B) = {dec(b)}", f"P(A ∪ B) = {dec(a + b - both)}", find="P(A ∩ B)"),
        both,
        tr("P(A) + P(B) counts the overlap twice, and P(A ∪ B) counts it once."),
        f"P(A) + P(B) − P(A ∪ B) = {dec(a)} + {dec(b)} − {dec(a + b - both)}",
        *slips(independent=a * b),
    )


@everyday("addition-rule", 2)
def neither_from_counts(rng: Draws) -> Problem:
    poll = a_poll(rng)
    return Problem(
        tr(
            "{poll} One of them is picked at random. Use the addition rule to find the probability that they "
            "do neither.",
            poll=poll,
        ),
        Fraction(poll.neither, poll.total),
        tr("Find the probability that they do one or the other first."),
        f"1 − P(A ∪ B) = 1 − ({poll.a} + {poll.b} − {poll.both}) ÷ {poll.total}",
        *slips(
            opposite=1 - Fraction(poll.neither, poll.total),
            counted_twice=Fraction(poll.neither - poll.both, poll.total),
        ),
    )


@everyday("addition-rule", 3)
def either_in_terms_of_x(rng: Draws) -> Problem:
    crowd, x = a_crowd(rng), hundredths(rng, 12, 24, 1)
    times, both = rng.randint(2, 3), hundredths(rng, 5, 10, 1)
    either = (times + 1) * x - both
    return Problem(
        f"{crowd.events} "
        + _from(
            "P(A) = x", f"P(B) = {times}x", f"P(A ∩ B) = {dec(both)}", f"P(A ∪ B) = {dec(either)}", find="x"
        ),
        x,
        tr("Put them all into the addition rule."),
        so(f"x + {times}x − {dec(both)} = {dec(either)}", f"x = {dec(either + both)} ÷ {times + 1}"),
        ("exclusive", either / (times + 1), tr("That treats them as mutually exclusive.")),
        *slips(not_divided=either + both),
    )


def _verdict(equal: bool, test: str) -> MultipleChoice:
    """Are they independent, and why? `test` names the two things that are equal if they are."""
    again = tr("Compare your two answers again.")
    options = [
        Option("yes", tr("Yes, because {test} are equal.", test=test), "" if equal else again),
        Option(
            "unrelated",
            tr("Yes, because they are about different things."),
            tr("Only the numbers can show it."),
        ),
        Option("no", tr("No, because {test} are not equal.", test=test), again if equal else ""),
        Option(
            "overlap", tr("No, because both can happen."), tr("That only shows that they are not exclusive.")
        ),
    ]
    worked = (
        tr("Events are independent just when {test} are equal.", test=test)
        + " "
        + (tr("Here they are.") if equal else tr("Here they are not."))
    )
    return MultipleChoice(
        "", tr("Are A and B independent? Say why."), options=options, worked=worked, hints=[again]
    )


def _maybe_independent(rng: Draws) -> Poll:
    share, off = Fraction(rng.randint(1, 4), 5), rng.choice([0, 0, -2, 2])
    a, rest = (5 * n for n in rng.sample(range(3, 10), 2))
    both, only_b = int(share * a) + off, int(share * rest) - off
    return Poll(a_crowd(rng), both, a - both, only_b, rest - only_b)


@everyday("independence", 1)
def unchanged_by_the_news(rng: Draws) -> Problem:
    crowd, a, b = a_crowd(rng), hundredths(rng, 15, 85), hundredths(rng, 20, 80, 10)
    say = saying(crowd=crowd, a=dec(a), b=dec(b))
    return Problem(
        say(
            "{crowd.events} The events are independent, with P(A) = {a} and P(B) = {b}. You learn that B has "
            "happened. What is the probability now that A has not?"
        ),
        1 - a,
        tr("If they are independent, does B tell you anything about A?"),
        f"{tr('B changes nothing, so it is 1 − P(A)')} = 1 − {dec(a)}",
        ("both", (1 - a) * b, tr("B is known already, so don't multiply by its chance.")),
        *slips(opposite=a),
    )


@everyday("independence", 2)
def independent_by_the_product(rng: Draws) -> Problem:
    poll = _maybe_independent(rng)
    a, b, both = (Fraction(n, poll.total) for n in (poll.a, poll.b, poll.both))
    overlap = Problem(
        tr("Find P(A ∩ B)."),
        both,
        tr("Count those who do both."),
        f"{tr('Out of everybody:')} {poll.both} ÷ {poll.total}",
        *slips(wrong_whole=Fraction(poll.both, poll.a)),
    )
    say = saying(poll=poll, crowd=poll.crowd)
    return Problem(
        tr("Find P(A) × P(B)."),
        a * b,
        tr("Each is out of everybody."),
        f"{tr('Multiply the two:')} {poll.a}/{poll.total} × {poll.b}/{poll.total}",
        *slips(added=a + b),
        story=say(
            "{poll} One of them is picked at random. A is that they {crowd.a}, and B that they {crowd.b}."
        ),
        before=[overlap],
        after=[_verdict(a * b == both, listed(["P(A ∩ B)", "P(A) × P(B)"]))],
    )


@everyday("independence", 3)
def independent_by_a_condition(rng: Draws) -> Problem:
    poll = _maybe_independent(rng)
    b, given = Fraction(poll.b, poll.total), Fraction(poll.both, poll.a)
    overall = Problem(
        tr("Find P(B)."),
        b,
        tr("Add up B's column."),
        f"{tr('Out of everybody:')} {poll.b} ÷ {poll.total}",
        *slips(overlap=Fraction(poll.both, poll.total)),
    )
    return Problem(
        tr("Find P(B | A)."),
        given,
        tr("Keep to A's row."),
        f"{tr('Out of that row:')} {poll.both} ÷ {poll.a}",
        *slips(out_of_all=Fraction(poll.both, poll.total), reversed=Fraction(poll.both, poll.b)),
        story=poll.crowd.events,
        table=poll.table,
        before=[overall],
        after=[_verdict(b == given, listed(["P(B)", "P(B | A)"]))],
    )


@everyday("independence", 3)
def the_region_that_makes_it_so(rng: Draws) -> Problem:
    crowd, (both, only_a, only_b) = a_crowd(rng), rng.sample(range(2, 25), 3)
    say = saying(crowd=crowd, both=both, only_a=only_a, only_b=only_b)
    return Problem(
        say(
            "Of some {crowd.people}, {both} {crowd.a} and {crowd.b}, {only_a} only {crowd.a}, {only_b} only "
            "{crowd.b}, and x do neither. For one picked at random, the two things are independent. Find x."
        ),
        Fraction(only_a * only_b, both),
        tr("Draw a two-way table. Its two rows must be in the same ratio."),
        so(f"{both} : {only_a} = {only_b} : x", f"x = {only_a} × {only_b} ÷ {both}"),
        ("difference", only_a + only_b - both, tr("The rows need the same ratio, not the same difference.")),
        kind="count",
    )


@everyday("conditional", 1)
def among_those_who_do(rng: Draws) -> Problem:
    poll = a_poll(rng)
    say = saying(poll=poll, crowd=poll.crowd)
    return Problem(
        say(
            "{poll} One of those who {crowd.a} is picked at random. What is the probability that they do not "
            "{crowd.b}?"
        ),
        Fraction(poll.only_a, poll.a),
        tr("Only the first group matters. How many of them don't do both?"),
        f"{tr('Keep to that group:')} ({poll.a} − {poll.both}) ÷ {poll.a}",
        *slips(out_of_all=Fraction(poll.only_a, poll.total), opposite=Fraction(poll.both, poll.a)),
    )


@everyday("conditional", 1)
def told_what_it_is_not(rng: Draws) -> Problem:
    box = an_assortment(rng, 3)
    a, b, c = box.counts
    return Problem(
        tr(
            "{box.in_ratio} One of them is picked at random. It is not {box.sorts[2]}. What is the "
            "probability that it is {box.sorts[0]}?",
            box=box,
        ),
        Fraction(a, a + b),
        tr("Cross out the part of the ratio that it can't be."),
        f"{tr('Keep to the other two sorts:')} {a} ÷ ({a} + {b})",
        *slips(out_of_all=Fraction(a, a + b + c), odds=Fraction(a, b)),
    )


@everyday("conditional", 2)
def back_to_the_condition(rng: Draws) -> Problem:
    crowd, a, given = a_crowd(rng), hundredths(rng, 20, 80, 10), hundredths(rng, 15, 85)
    return Problem(
        f"{crowd.events} " + _from(f"P(A ∩ B) = {dec(a * given)}", f"P(B | A) = {dec(given)}", find="P(A)"),
        a,
        "P(A ∩ B) = P(A) × P(B | A).",
        f"P(A) = P(A ∩ B) ÷ P(B | A) = {dec(a * given)} ÷ {dec(given)}",
        *slips(multiplied=a * given**2),
    )


@everyday("conditional", 3)
def told_that_they_match(rng: Draws) -> Problem:
    box = an_assortment(rng, 2)
    (a, b), n = box.counts, sum(box.counts)
    first, second = perm(a, 2), perm(b, 2)
    return Problem(
        tr(
            "{box} Two are picked at random, without replacement. Given that they are of the same sort, find "
            "the probability that both are {box.sorts[0]}.",
            box=box,
        ),
        Fraction(first, first + second),
        tr("Draw a tree, and keep only the two paths that match."),
        tr(
            "Those paths have probabilities {chances}:",
            chances=listed(f"{ways}/{perm(n, 2)}" for ways in (first, second)),
        )
        + f" {first} ÷ ({first} + {second})",
        *slips(out_of_all=Fraction(first, perm(n, 2)), condition_ignored=Fraction(a, n)),
    )


@everyday("two-way-tables", 1)
def fill_a_table(rng: Draws) -> Problem:
    poll = a_poll(rng)
    say = saying(crowd=poll.crowd)
    return Problem(
        say("One of them is picked at random. Find the probability that they do not {crowd.a}."),
        1 - Fraction(poll.a, poll.total),
        tr("Use the total of one row."),
        f"{tr('The second row, out of everybody:')} {poll.total - poll.a} ÷ {poll.total}",
        ("one-cell", Fraction(poll.neither, poll.total), tr("Both cells of that row count.")),
        *slips(opposite=Fraction(poll.a, poll.total)),
        story=str(poll),
        before=[poll.two_way_table()],
    )


@everyday("two-way-tables", 2)
def scale_up_a_table(rng: Draws) -> Problem:
    poll, times = a_poll(rng), rng.randrange(10, 41, 5)
    say = saying(crowd=poll.crowd, n=poll.total * times)
    return Problem(
        say(
            "The table shows a random sample of {crowd.people}. Estimate how many of {n} "
            "{crowd.people} do just one of the two things."
        ),
        (poll.only_a + poll.only_b) * times,
        tr("Two cells fit. What share of the sample are they?"),
        tr("Take the same share of them all:")
        + f" ({poll.only_a} + {poll.only_b}) ÷ {poll.total} × {poll.total * times}",
        *slips(with_overlap=(poll.total - poll.neither) * times, unfinished=poll.only_a + poll.only_b),
        kind="count",
        table=poll.table,
    )


@everyday("two-way-tables", 3)
def two_from_one_row(rng: Draws) -> Problem:
    poll = a_poll(rng)
    return Problem(
        tr(
            "The table shows some {crowd.people}. Two different ones are picked at random from those who "
            "{crowd.a}. Find the probability that both {crowd.b}.",
            crowd=poll.crowd,
        ),
        Fraction(perm(poll.both, 2), perm(poll.a, 2)),
        tr("Keep to one row. It has one fewer for the second pick."),
        f"{tr('Multiply the two picks:')} {poll.both}/{poll.a} × {poll.both - 1}/{poll.a - 1}",
        *slips(
            replaced=Fraction(poll.both, poll.a) ** 2,
            out_of_all=Fraction(perm(poll.both, 2), perm(poll.total, 2)),
        ),
        table=poll.table,
    )


@everyday("two-way-tables", 3)
def a_cell_from_a_chance(rng: Draws) -> Problem:
    poll = a_poll(rng)
    crowd, given, table = poll.crowd, Fraction(poll.both, poll.b), [list(row) for row in poll.table]
    table[2][1] = "x"
    say = saying(crowd=crowd, given=given)
    return Problem(
        say(
            "The table shows some {crowd.people}. For one picked at random from those who {crowd.b}, the "
            "probability that they {crowd.a} is {given}. How many are in the whole table?"
        ),
        poll.total,
        tr("The probability tells you the total of the first column."),
        tr("That column holds {total}:", total=f"{poll.both} ÷ ({given}) = {poll.b}")
        + f" {poll.b} + {poll.only_a} + {poll.neither}",
        *slips(unfinished=poll.only_b),
        kind="count",
        table=table,
    )


def _counted(rng: Draws) -> tuple[Stages, str, list[int], FrequencyTreeFillIn]:
    """The stages, their story in percentages, the tree's four ends, and the tree to fill in."""
    s, total = two_stages(rng), rng.randrange(200, 901, 100)
    first = tr("Of {total} {item.many}, {share} are {item.first}.", total=total, item=s, share=percent(s.p))
    story = f"{first} {s.second_split}"
    branches = (s.p, s.after), (1 - s.p, s.otherwise)
    ends = [int(total * share * p) for share, second in branches for p in (second, 1 - second)]
    ask, worked = tr("Complete the frequency tree."), tr("Take each percentage of the number just before it.")
    return s, story, ends, to_fill_in(FrequencyTreeFillIn, ask, worked, out_of=total, **s.branches)


@everyday("frequency-trees", 1)
def fill_a_frequency_tree(rng: Draws) -> Problem:
    s, story, (a, b, c, d), tree = _counted(rng)
    return Problem(
        tr(
            "One of them is picked at random. Find the probability that it is neither {item.first} nor "
            "{item.second}.",
            item=s,
        ),
        Fraction(d, a + b + c + d),
        tr("Find the one end that fits."),
        f"{tr('That end, out of them all:')} {d} ÷ {a + b + c + d}",
        *slips(wrong_whole=Fraction(d, c + d)),
        story=story,
        before=[tree],
    )


@everyday("frequency-trees", 1)
def an_end_by_subtracting(rng: Draws) -> Problem:
    s, (a, b, c, d) = two_stages(rng), rng.sample(range(5, 45), 4)
    say = saying(total=a + b + c + d, item=s, first=a + b, neither=d)
    return Problem(
        say(
            "Of {total} {item.many}, {first} are {item.first}. Of the rest, {neither} are not {item.second}. "
            "How many are {item.second} but not {item.first}?"
        ),
        c,
        tr("Draw a frequency tree. Each pair of branches adds up to the number before it."),
        f"{tr('Find the rest, and take off those that are not:')} {a + b + c + d} − {a + b} − {d}",
        *slips(unfinished=c + d),
        kind="count",
    )


@everyday("frequency-trees", 2)
def a_tree_from_a_ratio(rng: Draws) -> Problem:
    s, (one, other), part = two_stages(rng), rng.sample([2, 3, 5, 7], 2), rng.randrange(10, 61, 10)
    first, rest = one * part, other * part
    say = saying(n=first, item=s)
    return Problem(
        say(
            "Of {total} {item.many}, the ratio of {item.first} to not {item.first} is {one} : {other}. Of "
            "the {item.first} ones, {after} are {item.second}. In all, {second} are {item.second}. How many "
            "are {item.second} but not {item.first}?",
            total=first + rest,
            one=one,
            other=other,
            after=percent(s.after),
            second=first * s.after + rest * s.otherwise,
        ),
        rest * s.otherwise,
        tr("Draw a frequency tree, and share the total in that ratio first."),
        say("{n} are {item.first}. Take those of them that are {item.second} from all that are:")
        + f" {first * s.after + rest * s.otherwise} − {dec(s.after)} × {first}",
        *slips(unfinished=first * s.after),
        kind="count",
    )


@everyday("frequency-trees", 2)
def fill_a_tree_and_pool_its_ends(rng: Draws) -> Problem:
    s, story, (a, b, c, d), tree = _counted(rng)
    return Problem(
        tr("One of them is picked at random. Find the probability that it is not {item.second}.", item=s),
        Fraction(b + d, a + b + c + d),
        tr("Two of the four ends fit."),
        f"{tr('Add those ends, out of them all:')} ({b} + {d}) ÷ {a + b + c + d}",
        *slips(one_path=Fraction(d, a + b + c + d), unweighted=1 - (s.after + s.otherwise) / 2),
        story=story,
        before=[tree],
    )


@everyday("frequency-trees", 3)
def the_first_split_is_x(rng: Draws) -> Problem:
    s, _, (a, b, c, d), _ = _counted(rng)
    total = a + b + c + d
    say = saying(total=total, item=s, n=a + c)
    return Problem(
        say(
            "Of {total} {item.many}, x are {item.first}. {item.second_split} In all, {n} are {item.second}. "
            "Find x."
        ),
        a + b,
        say("Draw a frequency tree, with x and {total} − x on its first branches."),
        so(
            f"{dec(s.after)}x + {dec(s.otherwise)}({total} − x) = {a + c}",
            f"x = {a + c - s.otherwise * total} ÷ {dec(s.after - s.otherwise)}",
        ),
        *slips(opposite=c + d, one_path=(a + c) / s.after),
        kind="count",
    )


@everyday("bayes", 1)
def fill_a_tree_and_go_back(rng: Draws) -> Problem:
    s, story, (a, b, c, d), tree = _counted(rng)
    say = saying(item=s)
    return Problem(
        say("One that is {item.second} is picked at random. Find the probability that it is {item.first}."),
        Fraction(a, a + c),
        say("Keep to the two ends that are {item.second}."),
        f"{tr('One of those ends, out of both:')} {a} ÷ ({a} + {c})",
        *slips(reversed=s.after, out_of_all=Fraction(a, a + b + c + d)),
        story=story,
        before=[tree],
    )


@everyday("bayes", 1)
def turned_round_by_the_formula(rng: Draws) -> Problem:
    s = two_stages(rng)
    say = saying(item=s, p=dec(s.p), overall=dec(s.p_second), after=dec(s.after))
    return Problem(
        say(
            "A {item.each} is {item.first} with probability {p}, and {item.second} with probability "
            "{overall}. If it is {item.first}, it is {item.second} with probability {after}. If it is "
            "{item.second}, what is the probability that it is {item.first}?"
        ),
        s.p * s.after / s.p_second,
        tr("Find the probability of both first."),
        f"{tr('P(both)')} ÷ P({s.second}) = {dec(s.p)} × {dec(s.after)} ÷ {dec(s.p_second)}",
        *slips(reversed=s.after, out_of_all=s.p * s.after),
    )


@everyday("bayes", 2)
def told_that_it_did_not(rng: Draws) -> Problem:
    s = two_stages(rng)
    path = s.p * (1 - s.after)
    overall = Problem(
        tr("Find the probability that it is not {item.second}.", item=s),
        1 - s.p_second,
        tr("Draw a tree, and add two paths."),
        f"1 − P({s.second}) = 1 − ({s.paths})",
        *slips(one_path=path, opposite=s.p_second),
    )
    return Problem(
        tr("Given that it is not {item.second}, find the probability that it is {item.first}.", item=s),
        path / (1 - s.p_second),
        tr("Which share of your last answer comes from the {item.first} branch?", item=s),
        f"{tr('One path, out of both:')} {dec(s.p)} × {dec(1 - s.after)} ÷ {dec(1 - s.p_second)}",
        *slips(reversed=1 - s.after, out_of_all=path),
        story=s.told(),
        before=[overall],
    )


@everyday("bayes", 3)
def which_of_three_machines(rng: Draws) -> Problem:
    parts, rates = rng.sample(range(1, 7), 3), [hundredths(rng, 2, 9, 1) for _ in range(3)]
    faulty = [part * rate for part, rate in zip(parts, rates, strict=True)]
    say = saying(ratio=" : ".join(map(str, parts)), rates=listed(map(percent, rates)))
    return Problem(
        say(
            "Machines A, B and C fill bottles in the ratio {ratio}. They underfill {rates} of their bottles. "
            "A bottle is underfilled. Find the probability that A filled it."
        ),
        faulty[0] / sum(faulty),
        tr("Weight each machine's rate by its part of the ratio."),
        tr("A's weighted rate, out of all three:") + f" {dec(faulty[0])} ÷ {added(map(dec, faulty))}",
        *slips(equally_likely=rates[0] / sum(rates), out_of_all=faulty[0] / sum(parts)),
    )


@everyday("bayes", 3)
def back_to_the_base_rate(rng: Draws) -> Problem:
    s = two_stages(rng)
    given = s.p * s.after / s.p_second
    (ways, out_of), (first, rest) = given.as_integer_ratio(), (s.p / (1 - s.p)).as_integer_ratio()
    say = saying(odds=f"x : (1 − x) = {first} : {rest}", x=f"x = {first} ÷ ({first} + {rest})")
    return Problem(
        f"{s.told(p='x')} "
        + tr("Of those that are {item.second}, {share} are {item.first}. Find x.", item=s, share=given),
        s.p,
        tr("Draw a tree. The two paths that end in {item.second} are in a known ratio.", item=s),
        say(
            "{paths}, so {odds}, and {x}",
            paths=f"{dec(s.after)}x : {dec(s.otherwise)}(1 − x) = {ways} : {out_of - ways}",
        ),
        *slips(opposite=1 - s.p, reversed=given),
    )
