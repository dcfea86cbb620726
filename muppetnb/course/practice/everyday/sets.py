"""People sorted in two or three ways: Venn diagrams, tables, conditions and independence."""

from fractions import Fraction
from math import perm

from muppetnb.chance.formatting import percent
from muppetnb.course.practice.equipment import hundredths
from muppetnb.course.practice.everyday.settings import (
    ONE,
    Poll,
    Stages,
    a_crowd,
    a_poll,
    an_assortment,
    everyday,
    to_fill_in,
    two_stages,
)
from muppetnb.course.practice.everyday.slips import slips
from muppetnb.course.practice.wording import added, dec
from muppetnb.lessons.kinds.choice import MultipleChoice, Option
from muppetnb.lessons.kinds.diagrams.diagrams import FrequencyTreeFillIn, VennFillIn
from muppetnb.lessons.templates import Draws, Problem
from muppetnb.text import listed


@everyday("venn", 1)
def fill_a_venn_diagram(rng: Draws) -> Problem:
    poll = a_poll(rng)
    return Problem(
        f"{ONE} Find the probability that they do neither.",
        Fraction(poll.neither, poll.total),
        "Look outside both circles.",
        f"Divide those outside by all of them: {poll.neither} ÷ {poll.total}",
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
        f"{poll} How many {poll.crowd.a} but do not {poll.crowd.b}?",
        poll.only_a,
        "Draw a Venn diagram, and fill in the overlap first.",
        f"Take the overlap from the first circle: {poll.a} − {poll.both}",
        ("other-set", poll.only_b, "That is the other circle."),
        *slips(with_overlap=poll.a),
        kind="count",
    )


def _three_sets(rng: Draws) -> tuple[str, dict[str, int], VennFillIn]:
    """The story, the number in each region by its sets' letters, and the diagram to fill in."""
    crowd, regions = a_crowd(rng), ["ABC", "AB", "AC", "BC", "A", "B", "C", ""]
    counts = dict(zip(regions, rng.sample(range(2, 16), 8), strict=True))
    n = {sets: sum(counts[at] for at in regions if set(sets) <= set(at)) for sets in regions}
    story = (
        f"Of {n['']} {crowd.people}, {n['A']} {crowd.a}, {n['B']} {crowd.b} and {n['C']} {crowd.c}. "
        f"Also, {n['AB']} {crowd.a} and {crowd.b}, {n['AC']} {crowd.a} and {crowd.c}, and {n['BC']} "
        f"{crowd.b} and {crowd.c}. Each of those numbers includes the {n['ABC']} who do all three."
    )
    worked = f"Put {n['ABC']} in the middle, and take it from each overlap. Then make up each circle's total."
    return story, counts, to_fill_in(VennFillIn, "Complete the Venn diagram.", worked, **crowd.sets(counts))


@everyday("venn", 2)
def three_sets_and_exactly_one(rng: Draws) -> Problem:
    story, counts, venn = _three_sets(rng)
    total, alone = sum(counts.values()), [counts[letter] for letter in "ABC"]
    return Problem(
        f"{ONE} Find the probability that they do exactly one of the three.",
        Fraction(sum(alone), total),
        "Three regions lie in just one circle.",
        f"Add those regions, out of everybody: {added(alone)} ÷ {total}",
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
        "One of those who do at least two is picked at random. Find the probability that they do all three.",
        Fraction(middle, middle + sum(pairs)),
        "Keep to the regions that lie in two circles or more.",
        f"The middle, out of those four regions: {middle} ÷ {added([*pairs, middle])}",
        *slips(out_of_all=Fraction(middle, sum(counts.values())), odds=Fraction(middle, sum(pairs))),
        story=story,
        before=[venn],
    )


@everyday("venn", 3)
def regions_in_terms_of_x(rng: Draws) -> Problem:
    poll, x, times = a_poll(rng), rng.randint(3, 9), rng.randint(2, 4)
    crowd, total = poll.crowd, (times + 2) * x + poll.only_b + poll.neither
    return Problem(
        f"Of {total} {crowd.people}, x {crowd.a} and {crowd.b}, {times}x only {crowd.a}, x + {poll.only_b} "
        f"only {crowd.b}, and {poll.neither} do neither. {ONE} Find the probability that they {crowd.a}.",
        Fraction((times + 1) * x, total),
        "Draw a Venn diagram. Its four regions add up to the total.",
        f"{times + 2}x + {poll.only_b + poll.neither} = {total}, so x = {x}: ({x} + {times * x}) ÷ {total}",
        ("no-overlap", Fraction(times * x, total), "Those who do both count too."),
        *slips(overlap=Fraction(x, total)),
    )


@everyday("addition-rule", 1)
def one_part_of_an_either(rng: Draws) -> Problem:
    box, a, b = an_assortment(rng, 3), hundredths(rng, 10, 45), hundredths(rng, 10, 44, 2)
    first, second, _ = box.sorts
    return Problem(
        f"{box.only} {ONE} It is {first} with probability {dec(a)}, and {first} or {second} with "
        f"probability {dec(a + b)}. What is the probability that it is {second}?",
        b,
        "It can't be both, so the two probabilities were added.",
        f"The events are mutually exclusive, so subtract: {dec(a + b)} − {dec(a)}",
        ("third-sort", 1 - a - b, "That is for the third sort."),
    )


@everyday("addition-rule", 2)
def overlap_from_either(rng: Draws) -> Problem:
    crowd = a_crowd(rng)
    a, b, both = hundredths(rng, 35, 60), hundredths(rng, 30, 45), hundredths(rng, 10, 25)
    return Problem(
        f"{crowd.events} P(A) = {dec(a)}, P(B) = {dec(b)} and P(A ∪ B) = {dec(a + b - both)}. Find P(A ∩ B).",
        both,
        "P(A) + P(B) counts the overlap twice, and P(A ∪ B) counts it once.",
        f"P(A) + P(B) − P(A ∪ B) = {dec(a)} + {dec(b)} − {dec(a + b - both)}",
        *slips(independent=a * b),
    )


@everyday("addition-rule", 2)
def neither_from_counts(rng: Draws) -> Problem:
    poll = a_poll(rng)
    return Problem(
        f"{poll} {ONE} Use the addition rule to find the probability that they do neither.",
        Fraction(poll.neither, poll.total),
        "Find the probability that they do one or the other first.",
        f"1 − P(A ∪ B) = 1 − ({poll.a} + {poll.b} − {poll.both}) ÷ {poll.total}",
        *slips(
            opposite=1 - Fraction(poll.neither, poll.total),
            counted_twice=Fraction(poll.neither - poll.both, poll.total),
        ),
    )


@everyday("addition-rule", 3)
def either_in_terms_of_x(rng: Draws) -> Problem:
    crowd, x, times, both = (
        a_crowd(rng),
        hundredths(rng, 12, 24, 1),
        rng.randint(2, 3),
        hundredths(rng, 5, 10, 1),
    )
    either = (times + 1) * x - both
    return Problem(
        f"{crowd.events} P(A) = x, P(B) = {times}x, P(A ∩ B) = {dec(both)} and P(A ∪ B) = {dec(either)}. "
        "Find x.",
        x,
        "Put them all into the addition rule.",
        f"x + {times}x − {dec(both)} = {dec(either)}, so x = {dec(either + both)} ÷ {times + 1}",
        ("exclusive", either / (times + 1), "That treats them as mutually exclusive."),
        *slips(not_divided=either + both),
    )


def _verdict(equal: bool, test: str) -> MultipleChoice:
    """Are they independent, and why? `test` names the two things that are equal if they are."""
    again = "Compare your two answers again."
    options = [
        Option("yes", f"Yes, because {test} are equal.", "" if equal else again),
        Option("unrelated", "Yes, because they are about different things.", "Only the numbers can show it."),
        Option("no", f"No, because {test} are not equal.", again if equal else ""),
        Option("overlap", "No, because both can happen.", "That only shows that they are not exclusive."),
    ]
    worked = f"Events are independent just when {test} are equal. Here they are{'' if equal else ' not'}."
    return MultipleChoice(
        "", "Are A and B independent? Say why.", options=options, worked=worked, hints=[again]
    )


def _maybe_independent(rng: Draws) -> Poll:
    share, off = Fraction(rng.randint(1, 4), 5), rng.choice([0, 0, -2, 2])
    a, rest = (5 * n for n in rng.sample(range(3, 10), 2))
    both, only_b = int(share * a) + off, int(share * rest) - off
    return Poll(a_crowd(rng), both, a - both, only_b, rest - only_b)


@everyday("independence", 1)
def unchanged_by_the_news(rng: Draws) -> Problem:
    crowd, a, b = a_crowd(rng), hundredths(rng, 15, 85), hundredths(rng, 20, 80, 10)
    return Problem(
        f"{crowd.events} The events are independent, with P(A) = {dec(a)} and P(B) = {dec(b)}. You learn "
        "that B has happened. What is the probability now that A has not?",
        1 - a,
        "If they are independent, does B tell you anything about A?",
        f"B changes nothing, so it is 1 − P(A) = 1 − {dec(a)}",
        ("both", (1 - a) * b, "B is known already, so don't multiply by its chance."),
        *slips(opposite=a),
    )


@everyday("independence", 2)
def independent_by_the_product(rng: Draws) -> Problem:
    poll = _maybe_independent(rng)
    a, b, both = (Fraction(n, poll.total) for n in (poll.a, poll.b, poll.both))
    overlap = Problem(
        "Find P(A ∩ B).",
        both,
        "Count those who do both.",
        f"Out of everybody: {poll.both} ÷ {poll.total}",
        *slips(wrong_whole=Fraction(poll.both, poll.a)),
    )
    return Problem(
        "Find P(A) × P(B).",
        a * b,
        "Each is out of everybody.",
        f"Multiply the two: {poll.a}/{poll.total} × {poll.b}/{poll.total}",
        *slips(added=a + b),
        story=f"{poll} {ONE} A is that they {poll.crowd.a}, and B that they {poll.crowd.b}.",
        before=[overlap],
        after=[_verdict(a * b == both, "P(A ∩ B) and P(A) × P(B)")],
    )


@everyday("independence", 3)
def independent_by_a_condition(rng: Draws) -> Problem:
    poll = _maybe_independent(rng)
    b, given = Fraction(poll.b, poll.total), Fraction(poll.both, poll.a)
    overall = Problem(
        "Find P(B).",
        b,
        "Add up B's column.",
        f"Out of everybody: {poll.b} ÷ {poll.total}",
        *slips(overlap=Fraction(poll.both, poll.total)),
    )
    return Problem(
        "Find P(B | A).",
        given,
        "Keep to A's row.",
        f"Out of that row: {poll.both} ÷ {poll.a}",
        *slips(out_of_all=Fraction(poll.both, poll.total), reversed=Fraction(poll.both, poll.b)),
        story=poll.crowd.events,
        table=poll.table,
        before=[overall],
        after=[_verdict(b == given, "P(B) and P(B | A)")],
    )


@everyday("independence", 3)
def the_region_that_makes_it_so(rng: Draws) -> Problem:
    crowd, (both, only_a, only_b) = a_crowd(rng), rng.sample(range(2, 25), 3)
    return Problem(
        f"Of some {crowd.people}, {both} {crowd.a} and {crowd.b}, {only_a} only {crowd.a}, {only_b} only "
        f"{crowd.b}, and x do neither. For one picked at random, the two things are independent. Find x.",
        Fraction(only_a * only_b, both),
        "Draw a two-way table. Its two rows must be in the same ratio.",
        f"{both} : {only_a} = {only_b} : x, so x = {only_a} × {only_b} ÷ {both}",
        ("difference", only_a + only_b - both, "The rows need the same ratio, not the same difference."),
        kind="count",
    )


@everyday("conditional", 1)
def among_those_who_do(rng: Draws) -> Problem:
    poll = a_poll(rng)
    return Problem(
        f"{poll} One of those who {poll.crowd.a} is picked at random. What is the probability that they do "
        f"not {poll.crowd.b}?",
        Fraction(poll.only_a, poll.a),
        "Only the first group matters. How many of them don't do both?",
        f"Keep to that group: ({poll.a} − {poll.both}) ÷ {poll.a}",
        *slips(out_of_all=Fraction(poll.only_a, poll.total), opposite=Fraction(poll.both, poll.a)),
    )


@everyday("conditional", 1)
def told_what_it_is_not(rng: Draws) -> Problem:
    box = an_assortment(rng, 3)
    a, b, c = box.counts
    return Problem(
        f"{box.in_ratio} {ONE} It is not {box.sorts[2]}. What is the probability that it is {box.sorts[0]}?",
        Fraction(a, a + b),
        "Cross out the part of the ratio that it can't be.",
        f"Keep to the other two sorts: {a} ÷ ({a} + {b})",
        *slips(out_of_all=Fraction(a, a + b + c), odds=Fraction(a, b)),
    )


@everyday("conditional", 2)
def back_to_the_condition(rng: Draws) -> Problem:
    crowd, a, given = a_crowd(rng), hundredths(rng, 20, 80, 10), hundredths(rng, 15, 85)
    return Problem(
        f"{crowd.events} P(A ∩ B) = {dec(a * given)} and P(B | A) = {dec(given)}. Find P(A).",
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
        f"{box} Two are picked at random, without replacement. Given that they are of the same sort, find "
        f"the probability that both are {box.sorts[0]}.",
        Fraction(first, first + second),
        "Draw a tree, and keep only the two paths that match.",
        f"Those paths have probabilities {first}/{perm(n, 2)} and {second}/{perm(n, 2)}: {first} ÷ "
        f"({first} + {second})",
        *slips(out_of_all=Fraction(first, perm(n, 2)), condition_ignored=Fraction(a, n)),
    )


@everyday("two-way-tables", 1)
def fill_a_table(rng: Draws) -> Problem:
    poll = a_poll(rng)
    return Problem(
        f"{ONE} Find the probability that they do not {poll.crowd.a}.",
        1 - Fraction(poll.a, poll.total),
        "Use the total of one row.",
        f"The second row, out of everybody: {poll.total - poll.a} ÷ {poll.total}",
        ("one-cell", Fraction(poll.neither, poll.total), "Both cells of that row count."),
        *slips(opposite=Fraction(poll.a, poll.total)),
        story=str(poll),
        before=[poll.two_way_table()],
    )


@everyday("two-way-tables", 2)
def scale_up_a_table(rng: Draws) -> Problem:
    poll, times = a_poll(rng), rng.randrange(10, 41, 5)
    return Problem(
        f"The table shows a random sample of {poll.crowd.people}. Estimate how many of "
        f"{poll.total * times} {poll.crowd.people} do just one of the two things.",
        (poll.only_a + poll.only_b) * times,
        "Two cells fit. What share of the sample are they?",
        f"Take the same share of them all: ({poll.only_a} + {poll.only_b}) ÷ {poll.total} × "
        f"{poll.total * times}",
        *slips(with_overlap=(poll.total - poll.neither) * times, unfinished=poll.only_a + poll.only_b),
        kind="count",
        table=poll.table,
    )


@everyday("two-way-tables", 3)
def two_from_one_row(rng: Draws) -> Problem:
    poll = a_poll(rng)
    return Problem(
        f"The table shows some {poll.crowd.people}. Two different ones are picked at random from those who "
        f"{poll.crowd.a}. Find the probability that both {poll.crowd.b}.",
        Fraction(perm(poll.both, 2), perm(poll.a, 2)),
        "Keep to one row. It has one fewer for the second pick.",
        f"Multiply the two picks: {poll.both}/{poll.a} × {poll.both - 1}/{poll.a - 1}",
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
    return Problem(
        f"The table shows some {crowd.people}. For one picked at random from those who {crowd.b}, the "
        f"probability that they {crowd.a} is {given}. How many are in the whole table?",
        poll.total,
        "The probability tells you the total of the first column.",
        f"That column holds {poll.both} ÷ ({given}) = {poll.b}: {poll.b} + {poll.only_a} + {poll.neither}",
        *slips(unfinished=poll.only_b),
        kind="count",
        table=table,
    )


def _counted(rng: Draws) -> tuple[Stages, str, list[int], FrequencyTreeFillIn]:
    """The stages, their story in percentages, the tree's four ends, and the tree to fill in."""
    s, total = two_stages(rng), rng.randrange(200, 901, 100)
    story = (
        f"Of {total} {s.many}, {percent(s.p)} are {s.first}. Of those, {percent(s.after)} are {s.second}, "
        f"and so are {percent(s.otherwise)} of the rest."
    )
    branches = (s.p, s.after), (1 - s.p, s.otherwise)
    ends = [int(total * share * p) for share, second in branches for p in (second, 1 - second)]
    ask, worked = "Complete the frequency tree.", "Take each percentage of the number just before it."
    return s, story, ends, to_fill_in(FrequencyTreeFillIn, ask, worked, experiment=s.experiment, out_of=total)


@everyday("frequency-trees", 1)
def fill_a_frequency_tree(rng: Draws) -> Problem:
    s, story, (a, b, c, d), tree = _counted(rng)
    return Problem(
        f"{ONE} Find the probability that it is neither {s.first} nor {s.second}.",
        Fraction(d, a + b + c + d),
        "Find the one end that fits.",
        f"That end, out of them all: {d} ÷ {a + b + c + d}",
        *slips(wrong_whole=Fraction(d, c + d)),
        story=story,
        before=[tree],
    )


@everyday("frequency-trees", 1)
def an_end_by_subtracting(rng: Draws) -> Problem:
    s, (a, b, c, d) = two_stages(rng), rng.sample(range(5, 45), 4)
    return Problem(
        f"Of {a + b + c + d} {s.many}, {a + b} are {s.first}. Of the rest, {d} are not {s.second}. How "
        f"many are {s.second} but not {s.first}?",
        c,
        "Draw a frequency tree. Each pair of branches adds up to the number before it.",
        f"Find the rest, and take off those that are not: {a + b + c + d} − {a + b} − {d}",
        *slips(unfinished=c + d),
        kind="count",
    )


@everyday("frequency-trees", 2)
def a_tree_from_a_ratio(rng: Draws) -> Problem:
    s, (one, other), part = two_stages(rng), rng.sample([2, 3, 5, 7], 2), rng.randrange(10, 61, 10)
    first, rest = one * part, other * part
    return Problem(
        f"Of {first + rest} {s.many}, the ratio of {s.first} to not {s.first} is {one} : {other}. Of the "
        f"{s.first} ones, {percent(s.after)} are {s.second}. In all, "
        f"{first * s.after + rest * s.otherwise} are {s.second}. How many are {s.second} but not {s.first}?",
        rest * s.otherwise,
        "Draw a frequency tree, and share the total in that ratio first.",
        f"{first} are {s.first}. Take those of them that are {s.second} from all that are: "
        f"{first * s.after + rest * s.otherwise} − {dec(s.after)} × {first}",
        *slips(unfinished=first * s.after),
        kind="count",
    )


@everyday("frequency-trees", 2)
def fill_a_tree_and_pool_its_ends(rng: Draws) -> Problem:
    s, story, (a, b, c, d), tree = _counted(rng)
    return Problem(
        f"{ONE} Find the probability that it is not {s.second}.",
        Fraction(b + d, a + b + c + d),
        "Two of the four ends fit.",
        f"Add those ends, out of them all: ({b} + {d}) ÷ {a + b + c + d}",
        *slips(one_path=Fraction(d, a + b + c + d), unweighted=1 - (s.after + s.otherwise) / 2),
        story=story,
        before=[tree],
    )


@everyday("frequency-trees", 3)
def the_first_split_is_x(rng: Draws) -> Problem:
    s, _, (a, b, c, d), _ = _counted(rng)
    total = a + b + c + d
    return Problem(
        f"Of {total} {s.many}, x are {s.first}. Of those, {percent(s.after)} are {s.second}, and so are "
        f"{percent(s.otherwise)} of the rest. In all, {a + c} are {s.second}. Find x.",
        a + b,
        f"Draw a frequency tree, with x and {total} − x on its first branches.",
        f"{dec(s.after)}x + {dec(s.otherwise)}({total} − x) = {a + c}, so x = "
        f"{a + c - s.otherwise * total} ÷ {dec(s.after - s.otherwise)}",
        *slips(opposite=c + d, one_path=(a + c) / s.after),
        kind="count",
    )


@everyday("bayes", 1)
def fill_a_tree_and_go_back(rng: Draws) -> Problem:
    s, story, (a, b, c, d), tree = _counted(rng)
    return Problem(
        f"One that is {s.second} is picked at random. Find the probability that it is {s.first}.",
        Fraction(a, a + c),
        f"Keep to the two ends that are {s.second}.",
        f"One of those ends, out of both: {a} ÷ ({a} + {c})",
        *slips(reversed=s.after, out_of_all=Fraction(a, a + b + c + d)),
        story=story,
        before=[tree],
    )


@everyday("bayes", 1)
def turned_round_by_the_formula(rng: Draws) -> Problem:
    s = two_stages(rng)
    return Problem(
        f"A {s.each} is {s.first} with probability {dec(s.p)}, and {s.second} with probability "
        f"{dec(s.p_second)}. If it is {s.first}, it is {s.second} with probability {dec(s.after)}. If it "
        f"is {s.second}, what is the probability that it is {s.first}?",
        s.p * s.after / s.p_second,
        "Find the probability of both first.",
        f"P(both) ÷ P({s.second}) = {dec(s.p)} × {dec(s.after)} ÷ {dec(s.p_second)}",
        *slips(reversed=s.after, out_of_all=s.p * s.after),
    )


@everyday("bayes", 2)
def told_that_it_did_not(rng: Draws) -> Problem:
    s = two_stages(rng)
    path = s.p * (1 - s.after)
    overall = Problem(
        f"Find the probability that it is not {s.second}.",
        1 - s.p_second,
        "Draw a tree, and add two paths.",
        f"1 − P({s.second}) = 1 − ({s.paths})",
        *slips(one_path=path, opposite=s.p_second),
    )
    return Problem(
        f"Given that it is not {s.second}, find the probability that it is {s.first}.",
        path / (1 - s.p_second),
        f"Which share of your last answer comes from the {s.first} branch?",
        f"One path, out of both: {dec(s.p)} × {dec(1 - s.after)} ÷ {dec(1 - s.p_second)}",
        *slips(reversed=1 - s.after, out_of_all=path),
        story=str(s),
        before=[overall],
    )


@everyday("bayes", 3)
def which_of_three_machines(rng: Draws) -> Problem:
    parts, rates = rng.sample(range(1, 7), 3), [hundredths(rng, 2, 9, 1) for _ in range(3)]
    faulty = [part * rate for part, rate in zip(parts, rates, strict=True)]
    return Problem(
        f"Machines A, B and C fill bottles in the ratio {' : '.join(map(str, parts))}. They underfill "
        f"{listed(map(percent, rates))} of their bottles. A bottle is underfilled. Find the probability "
        "that A filled it.",
        faulty[0] / sum(faulty),
        "Weight each machine's rate by its part of the ratio.",
        f"A's weighted rate, out of all three: {dec(faulty[0])} ÷ {added(map(dec, faulty))}",
        *slips(equally_likely=rates[0] / sum(rates), out_of_all=faulty[0] / sum(parts)),
    )


@everyday("bayes", 3)
def back_to_the_base_rate(rng: Draws) -> Problem:
    s = two_stages(rng)
    given = s.p * s.after / s.p_second
    return Problem(
        f"A {s.each} is {s.first} with probability x. If so, it is {s.second} with probability "
        f"{dec(s.after)}, and if not, with probability {dec(s.otherwise)}. Of those that are {s.second}, "
        f"{given} are {s.first}. Find x.",
        s.p,
        f"Draw a tree. The two paths that end in {s.second} are in a known ratio.",
        f"{dec(s.after)}x : {dec(s.otherwise)}(1 − x) = {given.numerator} : "
        f"{given.denominator - given.numerator}, so x : (1 − x) = {(odds := s.p / (1 - s.p)).numerator} : "
        f"{odds.denominator}, and x = {odds.numerator} ÷ ({odds.numerator} + {odds.denominator})",
        *slips(opposite=1 - s.p, reversed=given),
    )
