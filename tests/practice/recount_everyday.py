"""Each everyday template's answers again, from the numbers that the pupil is shown, in their order.

It uses no part of muppetnb, and lists outcomes or searches where the template has a formula. A question in
parts gives a tuple: a dict of places for a diagram, and the first word of the right option for a choice.
"""

import re
from fractions import Fraction as F
from itertools import combinations, count, permutations, product
from math import prod, sqrt

from tests.practice.recount import games, hands, hits, mean, phi, runs, sd, share, solve, tree

HUNDREDTHS = [F(n, 100) for n in range(1, 100)]


def only(candidates, test):
    [found] = filter(test, candidates)
    return found


def first(test, start=1):
    return next(filter(test, count(start)))


def chance(test, *chances):
    """Over independent events, each of which happens or doesn't."""
    ways = product([True, False], repeat=len(chances))
    return sum(
        prod(p if x else 1 - p for p, x in zip(chances, way, strict=True)) for way in ways if test(*way)
    )


def picks(*counts):
    return permutations([sort for sort, n in enumerate(counts) for _ in range(n)], 2)


def people(total, a, b, both):
    return games(both, a - both, b - both, total - a - b + both)


def venn(crowd):
    names = ["".join(x for x, does in zip("ABC", each, strict=False) if does) or "outside" for each in crowd]
    return {name: names.count(name) for name in names}


def three_sets(total, a, b, c, ab, ac, bc, abc):
    counts = [abc, ab - abc, ac - abc, a - ab - ac + abc, bc - abc, b - ab - bc + abc, c - ac - bc + abc]
    regions = zip(product([1, 0], repeat=3), [*counts, total - sum(counts)], strict=True)
    return [region for region, n in regions for _ in range(n)]


def two_way(crowd):
    sides = {"1": [True], "2": [False], "total": [True, False]}
    cells = {
        f"{r},{c}": sum(a in sides[r] and b in sides[c] for a, b in crowd) for r, c in product(sides, sides)
    }
    return {id: n for id, n in cells.items() if id != "total,total"}


def branches(p, after, otherwise):
    return {"1": p, "2": 1 - p, "1.1": after, "1.2": 1 - after, "2.1": otherwise, "2.2": 1 - otherwise}


def frequencies(*story):
    a, b, c, d = tree(*story)
    return {"1": a + b, "2": c + d, "1.1": a, "1.2": b, "2.1": c, "2.2": d}


def given(ends, place):
    return ends[place] / sum(ends)


def days(table):
    """Four values and their chances in tenths, as ten equally likely days."""
    return [x for x, p in zip(table[:4], table[4:8], strict=True) for _ in range(int(10 * p))]


def weather(stay, become, n, test):
    """Over the next n days, after one in the first state."""

    def step(today, tomorrow):
        return (stay if today else become) if tomorrow else 1 - (stay if today else become)

    return sum(prod(map(step, (1, *run), run)) for run in product([1, 0], repeat=n) if test(*run))


def series(term):
    return sum(map(term, range(1, 600)))


def independent(crowd, *answers):
    a, b = (share(each[side] for each in crowd) for side in (0, 1))
    return *answers, "Yes" if share(map(all, crowd)) == a * b else "No"


def by_the_product(*story):
    crowd = people(*story)
    return independent(
        crowd, share(map(all, crowd)), share(a and b for (a, _), (_, b) in product(crowd, crowd))
    )


def by_a_condition(*table):
    crowd = games(*table)
    return independent(crowd, share(b for _, b in crowd), share(b for a, b in crowd if a))


def best_survey(*table):
    size, seen = max(zip(table[:3], table[3:], strict=True))
    return F(seen, size)


def unknown_chances(average, w, x, y, z, c, d):
    return only(HUNDREDTHS, lambda b: w * (1 - b - c - d) + x * b + y * c + z * d == average)


def near_the_mean(_, *table):
    values = days(table)
    variance = mean((x - mean(values)) ** 2 for x in values)
    return share((x - mean(values)) ** 2 < variance for x in values)


def above(x, middle, spread):
    return phi((middle - x) / spread)


def error(p, n):
    return sqrt(p * (1 - p) / n)


RECOUNTS = {
    "chance_from_a_ratio": lambda a, b: share([1] * a + [0] * b),
    "count_from_a_chance": lambda n, p: first(lambda k: F(k, n) == p),
    "size_of_a_bag": lambda have, p: first(lambda n: F(have, n) == p),
    "counts_in_terms_of_x": lambda more, times, p: first(
        lambda n: n * p + (n * p + more) + times * n * p == n
    ),
    "the_same_number_on_both": lambda _, a, low, b: share(
        x + 1 == y for x, y in product(range(a), range(low, b + 1))
    ),
    "a_product_of_two": lambda _, a, __, b, k: share(
        (x + 1) * (y + 1) > k for x in range(a) for y in range(b)
    ),
    "two_different_cards": lambda _, n, k: share(sum(two) >= k for two in permutations(range(1, n + 1), 2)),
    "neither_of_two_sorts": lambda a, b: only(HUNDREDTHS, lambda c: a + b + c == 1),
    "how_many_are_not": lambda n, p: first(lambda k: F(n - k, n) == p),
    "chances_in_terms_of_x": lambda p, times: only(HUNDREDTHS, lambda x: p + x + times * x == 1),
    "not_all_alike": lambda p, n: runs(p, n, lambda run: len(set(run)) == 2),
    "after_some_more_trials": lambda n, a, m, b: share([k < a for k in range(n)] + [k < b for k in range(m)]),
    "the_most_reliable_estimate": best_survey,
    "estimate_and_predict": lambda n, k, many: (F(k, n), first(lambda x: F(x, many) == F(k, n))),
    "capture_and_recapture": lambda tagged, caught, again: first(lambda n: F(tagged, n) == F(again, caught)),
    "between_two_readings": lambda n, p, total, later, _: first(lambda k: (n * p + k) / total == later),
    "expected_from_a_ratio": lambda a, b, n: sum(k % (a + b) < a for k in range(n)),
    "more_than_expected": lambda p, n, seen: first(lambda k: F(seen - k, n) == p),
    "expected_of_the_missing_sort": lambda n, a, b: n - n * a - n * b,
    "expected_from_two_groups": lambda p, q, n, m: sum([p] * n + [q] * m),
    "expected_pairs": lambda p, n: n * hits(p, 2)[1],
    "trials_from_a_difference": lambda p, gap: first(lambda n: n - n * p == n * p + gap),
    "one_from_each": lambda *p: chance(min, *p),
    "missing_every_time": lambda p: hits(p, 3)[0],
    "the_missing_factor": lambda a, both: only(HUNDREDTHS, lambda b: a * b == both),
    "guessing_a_quiz": lambda n, k, m: share(not any(x) for x in product(*[range(k)] * n, *[range(2)] * m)),
    "back_from_both": lambda both: hits(only(HUNDREDTHS, lambda x: x * x == both), 2)[0],
    "fill_a_tree_and_follow_it": lambda *p: (branches(*p), tree(1, *p)[0]),
    "the_missing_path": lambda a, b, c: c + (1 - a - b - c),
    "fill_a_tree_and_add_paths": lambda *p: (branches(*p), sum(tree(1, *p)[1:3])),
    "the_branch_called_x": lambda p, a, all: only(HUNDREDTHS, lambda x: sum(tree(1, p, a, x)[::2]) == all),
    "moved_between_two": lambda a, b, c, d: share(
        x for moved in [1] * a + [0] * b for x in [moved] + [1] * c + [0] * d
    ),
    "a_second_serve": lambda *p: chance(max, *p),
    "still_undecided": lambda _, draw, n: runs(draw, n, all),
    "settled_within_two_games": lambda win, draw: 1 - win - draw * win - draw * draw,
    "games_until_it_is_settled": lambda _, draw, n: n * series(lambda k: float(draw) ** (k - 1)),
    "back_to_the_draws": lambda win, through: only(HUNDREDTHS, lambda d: win + d * through == through),
    "a_replay_and_then_penalties": lambda win, draw, kicks: win + draw * (win + draw * kicks),
    "neither_and_then_some": lambda *p: (chance(lambda a, b: not (a or b), *p), chance(max, *p)),
    "some_from_a_table": lambda *table: share(x >= 1 for x in days(table)),
    "at_least_one_is_not": lambda p, n: runs(p, n, lambda run: 0 in run),
    "back_from_at_least_one": lambda some: only(HUNDREDTHS, lambda x: x + x - x * x == some),
    "fill_a_tree_of_two_picks": lambda a, b: (
        branches(F(a, a + b), *(share(y == 0 for x, y in picks(a, b) if x == sort) for sort in (0, 1))),
        share(two == (0, 1) for two in picks(a, b)),
    ),
    "a_matching_pair": lambda *bag: share(x == y for x, y in picks(*bag)),
    "size_from_two_picks": lambda k, p: first(lambda n: share(x == (0, 0) for x in picks(k, n - k)) == p, k),
    "codes_with_repeats": lambda n, letters, digits: prod([letters] * n + [10] * digits),
    "a_team_with_a_captain": lambda n, k: n * hands(n - 1, 0, k - 1).total(),
    "friends_side_by_side": lambda n, k: share(x[-1] - x[0] == k - 1 for x in combinations(range(n), k)),
    "fill_a_venn_diagram": lambda *n: (venn(people(*n)), share(not any(x) for x in people(*n))),
    "how_many_in_one_set_only": lambda *n: people(*n).count((True, False)),
    "three_sets_and_exactly_one": lambda *n: (venn(all := three_sets(*n)), share(sum(x) == 1 for x in all)),
    "three_sets_and_a_condition": lambda *n: (
        venn(three_sets(*n)),
        share(all(x) for x in three_sets(*n) if sum(x) >= 2),
    ),
    "regions_in_terms_of_x": lambda total, times, more, neither: F(
        (x := first(lambda x: x + times * x + x + more + neither == total)) + times * x, total
    ),
    "one_part_of_an_either": lambda a, either: only(HUNDREDTHS, lambda b: a + b == either),
    "overlap_from_either": lambda a, b, either: a - (either - b),
    "neither_from_counts": lambda *n: share(not any(x) for x in people(*n)),
    "either_in_terms_of_x": lambda k, both, either: only(HUNDREDTHS, lambda x: x - both + k * x == either),
    "unchanged_by_the_news": lambda a, b: chance(lambda x, y: y and not x, a, b) / b,
    "independent_by_the_product": by_the_product,
    "independent_by_a_condition": by_a_condition,
    "the_region_that_makes_it_so": lambda ab, a, b: first(
        lambda x: ab * (ab + a + b + x) == (ab + a) * (ab + b)
    ),
    "among_those_who_do": lambda *n: share(not b for a, b in people(*n) if a),
    "told_what_it_is_not": lambda *bag: share(x == 0 for x, _ in picks(*bag) if x != 2),
    "back_to_the_condition": lambda both, b: only(HUNDREDTHS, lambda a: both / a == b),
    "told_that_they_match": lambda *bag: share(x == 0 for x, y in picks(*bag) if x == y),
    "fill_a_table": lambda *n: (two_way(people(*n)), share(not a for a, _ in people(*n))),
    "scale_up_a_table": lambda n, *table: n * share(a != b for a, b in games(*table)),
    "two_from_one_row": lambda a, b, *_: share(two == (0, 0) for two in picks(a, b)),
    "a_cell_from_a_chance": lambda p, a, b, d: a + b + first(lambda x: F(a, a + x) == p) + d,
    "fill_a_frequency_tree": lambda *story: (frequencies(*story), given(tree(*story), 3)),
    "an_end_by_subtracting": lambda total, some, d: first(lambda c: some + c + d == total),
    "a_tree_from_a_ratio": lambda total, a, b, p, all: all - tree(total, F(a, a + b), p, 0)[0],
    "fill_a_tree_and_pool_its_ends": lambda n, *p: (frequencies(n, *p), sum(tree(1, *p)[1::2])),
    "the_first_split_is_x": lambda n, a, b, all: first(lambda x: x * a + (n - x) * b == all),
    "fill_a_tree_and_go_back": lambda *story: (frequencies(*story), given(tree(*story)[::2], 0)),
    "turned_round_by_the_formula": lambda p, all, a: given(
        tree(1, p, a, only(HUNDREDTHS, lambda x: p * a + (1 - p) * x == all))[::2], 0
    ),
    "told_that_it_did_not": lambda *p: (sum(tree(1, *p)[1::2]), given(tree(1, *p)[1::2], 0)),
    "which_of_three_machines": lambda *n: given([n[k] * n[k + 3] for k in range(3)], 0),
    "back_to_the_base_rate": lambda a, b, p: only(HUNDREDTHS, lambda x: given(tree(1, x, a, b)[::2], 0) == p),
    "between_two_values": lambda low, high, *table: share(low < x <= high for x in days(table)),
    "from_cumulative_chances": lambda k, *t: sum(t[4 + i] - t[3 + i] for i in (1, 2, 3) if t[i] >= k),
    "more_on_the_second_day": lambda *table: share(y > x for x, y in product(days(table), repeat=2)),
    "two_unknown_chances": unknown_chances,
    "a_lucky_dips_payout": lambda a, p, b, q: sum([a] * int(100 * p) + [b] * int(100 * q)) / 100,
    "the_prize_from_the_mean": lambda p, average: first(lambda prize: prize * p == average),
    "a_cost_that_depends_on_x": lambda *n: (mean(days(n)), mean(n[8] + n[9] * x for x in days(n))),
    "the_value_from_the_mean": lambda average, *t: first(
        lambda k: mean(days((*t[:3], k, *t[3:]))) == average
    ),
    "only_so_many_in_stock": lambda stock, *table: mean(min(x, stock) for x in days(table)),
    "how_far_from_fair": lambda fee, prize, p: p * (prize - fee) - (1 - p) * fee,
    "the_chance_that_is_fair": lambda fee, prize: solve(lambda p: p * (prize - fee) - (1 - p) * fee, 0, 0, 1),
    "takings_above_a_fair_price": lambda a, p, b, q, fee, n: (a * p + b * q, n * fee - n * p * a - n * q * b),
    "blanks_to_make_it_fair": lambda wins, prize, blanks, fee: first(
        lambda k: mean([prize] * wins + [0] * (blanks + k)) == fee
    ),
    "the_top_prize_that_is_fair": lambda fee, small, p, q: first(lambda x: small * p + x * q == fee),
    "sharing_an_unfinished_match": lambda pot, need: pot * runs(F(1, 2), need, any),
    "back_to_the_mean_square": lambda middle, spread: ((middle - spread) ** 2 + (middle + spread) ** 2) / 2,
    "spread_of_a_prize": lambda prize, p: (mean(all := [prize * (k < 100 * p) for k in range(100)]), sd(all)),
    "within_one_deviation": near_the_mean,
    "rescaling_marks": lambda middle, spread, aim, wide: aim + wide * F(0 - middle, spread),
    "mean_of_a_difference": lambda large, small, n, m: sum([large] * n + [-small] * m),
    "spread_of_a_fare": lambda fixed, rate, spread: sd([fixed + rate * (9 + x) for x in (spread, -spread)]),
    "spread_of_a_difference": lambda a, b: sd([x - y for x in (a, -a) for y in (b, -b)]),
    "back_to_one_item": lambda n, whole, box: solve(lambda x: sqrt(n * x * x + box * box), whole, 0, 99),
    "an_overloaded_lift": lambda middle, spread, n, limit: above(limit / n, middle, spread / sqrt(n)),
    "chance_from_the_wait": lambda wait: solve(lambda p: p * wait, 1, 0, 1),
    "the_second_is_the_first": lambda p: runs(p, 2, lambda run: run == (0, 1)),
    "a_long_wait": lambda p, k: hits(p, k)[0],
    "the_wait_for_several": lambda p, k: k * series(lambda n: n * float(1 - p) ** (n - 1) * p),
    "a_wait_between_two_limits": lambda p, low, high: sum(hits(p, k)[0] * p for k in range(low - 1, high)),
    "the_second_success": lambda p, k: runs(p, k, lambda run: run[-1] and sum(run) == 2),
    "the_mean_of_a_binomial": lambda p, n: sum(k * x for k, x in enumerate(hits(p, n))),
    "orders_and_then_the_chance": lambda p, n, _: (hands(n, 0, 2).total(), hits(p, n)[2]),
    "at_most_one": lambda p, n: sum(hits(p, n)[:2]),
    "n_from_the_mean_and_variance": lambda middle, variance: first(
        lambda n: middle * (1 - F(middle, n)) >= variance
    ),
    "a_binomial_of_binomials": lambda p, n, m: (hits(p, n)[0], hits(hits(p, n)[0], m)[2]),
    "the_likeliest_count": lambda p, n: only(range(n), lambda k: hits(p, n)[k] == max(hits(p, n))),
    "a_spell_that_ends": lambda *p: weather(*p, 3, lambda *run: run == (1, 1, 0)),
    "from_an_uncertain_start": lambda stay, become, p: sum(tree(1, p, stay, become)[1:3]),
    "three_days_on": lambda *p: weather(*p, 3, lambda *run: run[-1]),
    "the_long_run_share": lambda stay, become: solve(lambda x: x * (1 - stay) - (1 - x) * become, 0, 0, 1),
    "the_day_in_between": lambda *p: weather(*p, 2, min) / weather(*p, 2, lambda _, last: last),
    "by_the_rule_of_thumb": lambda middle, spread, one, two, n, x: (
        n * (F(1, 2) - {1: one, 2: two}[(x - middle) / spread] / 2)
    ),
    "the_value_at_a_percentile": lambda _, spread, top: solve(lambda x: phi(x / spread), 1 - top, 0, 99),
    "all_of_several_are_above": lambda middle, spread, n, x: prod([above(x, middle, spread)] * n),
    "the_fewest_in_a_town": lambda p, n, margin: n * p - n * margin,
    "an_error_and_then_an_end": lambda n, k, _, z: (error(k / n, n), k / n - z * error(k / n, n)),
    "another_level_of_confidence": lambda margin, _, old, __, new: solve(
        lambda x: x / new, margin / old, 0, 1
    ),
    "the_sample_behind_an_interval": lambda low, high, _, z: solve(
        lambda n: -2 * z * error((low + high) / 2, n), low - high, 1, 9999
    ),
    "some_interval_misses": lambda n, level: sum(hits(level, n)[:-1]),
    "people_by_rule_of_thumb": lambda _, margin: first(lambda n: n * margin**2 >= 1),
    "the_margin_for_a_subgroup": lambda margin, part: (part / margin**2) ** -0.5,
    "forms_to_send_out": lambda _, back, margin: 1 / margin**2 / back,
    "with_no_estimate_to_go_on": lambda _, margin, z: first(lambda n: z * error(0.5, n) <= margin + 1e-12),
    "a_sample_for_a_mean": lambda spread, _, z, margin: first(lambda n: (z * spread) ** 2 <= margin**2 * n),
    "none_at_all": lambda p, n: hits(p, n)[0],
    "a_p_value_and_a_verdict": lambda p, n, level: (
        x := sum(hits(p, n)[:2]),
        "Reject" if x < level else "Do",
    ),
    "a_p_value_from_z": lambda z: phi(-z) + 1 - phi(z),
    "the_critical_value": lambda p, n, level: first(lambda k: sum(hits(p, n)[k:]) <= level),
    "a_p_value_for_a_mean": lambda spread, n, seen, null: above(n * seen, n * null, spread * sqrt(n)),
    "an_error_from_the_power": lambda _, power: 1 - power,
    "an_error_rate_from_a_table": lambda *table: share(alarm for safe, alarm in games(*table) if safe),
    "a_bad_batch_gets_through": lambda _, n, true: hits(true, n)[0],
    "false_alarms_in_many_tests": lambda n, level: sum(hits(level, n)[1:]),
    "findings_that_are_false": lambda real, one, two: given(tree(1, real, 1 - two, one)[::2], 1),
    "the_power_of_a_cut_off": lambda spread, _, n, cut, true: above(n * cut, n * true, spread * sqrt(n)),
}


def recount(template, words):
    """One answer for each part."""
    numbers = [
        F(n) / 100 if sign else F(n) if re.search("[./]", n) else int(n)
        for n, sign in re.findall(r"(\d+(?:[./]\d+)?)(%?)", words)
    ]
    answers = RECOUNTS[template](*numbers)
    return answers if isinstance(answers, tuple) else (answers,)
