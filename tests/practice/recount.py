"""Each template's answer again, from nothing but what the pupil is shown. It uses no part of muppetnb."""

import re
import tomllib
from collections import Counter
from fractions import Fraction as F
from functools import cache
from itertools import combinations, count, permutations, product, starmap
from math import erf, factorial, isqrt, sqrt
from pathlib import Path
from statistics import pstdev

GAMES = Path(__file__).parents[2] / "muppetnb" / "games"
FACES = r"(?:↻|\d+)(?:, (?:↻|\d+))+"
EVENTS = {
    "the turn symbol": lambda x: x == "↻",
    r"an? (\w+) counter(?! from)": lambda x, colour: x == colour,
    r"a move marked “(\w+)”": lambda x, kind: x.split()[0] == kind,
    r"a move of (\d) steps?": lambda x, steps: x.split()[1] == steps,
    "an even number": lambda x: x != "↻" and x % 2 == 0,
    "an odd number": lambda x: x != "↻" and x % 2 == 1,
    "a multiple of 3": lambda x: x != "↻" and x % 3 == 0,
    "a prime number": lambda x: x != "↻" and sum(x % k == 0 for k in range(1, x + 1)) == 2,
    "a square number": lambda x: x != "↻" and isqrt(x) ** 2 == x,
    r"a number greater than (\d+)": lambda x, k: x != "↻" and x > int(k),
    r"a number less than (\d+)": lambda x, k: x != "↻" and x < int(k),
    r"the number (\d+)": lambda x, k: x == int(k),
}


def faces(text):
    return [face if face == "↻" else int(face) for face in text.split(", ")]


def points(die):
    return [0 if face == "↻" else face for face in die]


class Shown:
    """The equally likely `outcomes`, the events `a` and `b` among them, and the other `numbers` in order."""

    def __init__(self, text, table, picture):
        self.text, self.picture, self.table = text, picture, [[str(cell) for cell in row] for row in table]
        self.dice = [faces(each) for each in re.findall(rf"(?:faces|has|marked) ({FACES})", text)]
        self.outcomes = self.dice[0] if self.dice else []
        if found := re.search(r"numbered 1 to (\d+)", text):
            self.outcomes = list(range(1, int(found[1]) + 1))
        elif found := re.search(r"A bag holds (.*?) counters", text):
            self.outcomes = [c for n, c in re.findall(r"(\d+) (\w+)", found[1]) for _ in range(int(n))]
        elif "Script" in text:
            self.outcomes = [cell for row in self.table[1:] for cell in row[1:]]
        rest = re.sub(
            rf"(?:faces|has|marked) {FACES}|\([^(]*↻.*?\)|numbered 1 to \d+|A bag holds .*? counters",
            "",
            text,
        )
        events = []
        for pattern, test in EVENTS.items() if self.outcomes else ():
            for found in re.finditer(pattern, rest):
                events.append((found.start(), [test(x, *found.groups()) for x in self.outcomes]))
            rest = re.sub(pattern, lambda found: " " * len(found[0]), rest)
        self.a, self.b, *_ = [holds for _, holds in sorted(events)] + [None, None]
        self.p = self.a and share(self.a)
        rest = re.sub(r"\b[a-z]\d+\b|“.*?”", "", rest).replace("once", "1").replace("twice", "2")
        self.numbers = [
            F(n) / 100 if sign else F(n) if re.search("[./]", n) else int(n)
            for n, sign in re.findall(r"(\d+(?:[./]\d+)?)(%?)", rest)
        ]

    def row(self, index):
        return [F(cell) for cell in self.table[index][1:]]

    @property
    def points(self):
        return points(self.outcomes)

    @property
    def spins(self):
        """A table of chances in tenths, as ten equal sectors."""
        tenths = [None if cell == "?" else int(10 * F(cell)) for cell in self.table[1][1:]]
        missing = 10 - sum(filter(None, tenths))
        return [int(x) for x, n in zip(self.row(0), tenths, strict=True) for _ in range(n or missing)]

    @property
    def cells(self):
        """A two-way table, as a (first row?, won?) for each game."""
        return games(*self.row(1), *self.row(2))

    @property
    def circles(self):
        only_a, both, only_b, neither = map(int, re.findall(r"\d+", self.picture))
        return games(both, only_a, only_b, neither)

    def word(self, pattern):
        return re.search(pattern, self.text)[1]


def games(*counts):
    kinds = product([True, False], repeat=2)
    return [kind for kind, n in zip(kinds, counts, strict=True) for _ in range(int(n))]


def share(truths):
    truths = list(truths)
    return F(sum(truths), len(truths))


mean = share


def sd(values):
    return pstdev(map(float, values))


def pairs(one, other=None):
    return product(one, other or one)


@cache
def hits(p, n):
    """The chance of each number of successes, built up a go at a time."""
    if n == 0:
        return [F(1)]
    before = hits(p, n - 1)
    return [miss * (1 - p) + hit * p for miss, hit in zip([*before, 0], [0, *before], strict=True)]


def runs(p, n, test):
    return sum(p ** sum(run) * (1 - p) ** (n - sum(run)) for run in product([1, 0], repeat=n) if test(run))


@cache
def hands(size, near, n):
    """How many hands hold each number of near cards."""
    return Counter(sum(card < near for card in hand) for hand in combinations(range(size), n))


@cache
def orders(size, n):
    return sum(1 for _ in permutations(range(size), n))


def phi(z):
    return (1 + erf(z / sqrt(2))) / 2


def solve(rising, target, low, high):
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if rising(middle) < target else (low, middle)
    return low


def for_ever(step, start):
    """Repeats a step until its values have settled."""
    for _ in range(60):
        start = step(*start)
    return start[0]


@cache
def cave_map():
    rows = tomllib.loads((GAMES / "fraggle_rock" / "board.toml").read_text())["map"].strip().splitlines()
    return {
        (x, y)
        for y, row in enumerate(reversed(rows), 1)
        for x, mark in enumerate(row.split())
        if mark not in "#O"
    }


def steps(q):
    start, goal, *red = (
        (ord(x) - 97, int(y)) for x, y in re.findall(r"\b([a-z])(\d+)\b", q.text + q.picture)
    )
    reached, free = {start}, cave_map() - set(red)
    for n in range(20):
        if goal in reached:
            return n
        reached |= {(x + i, y + j) for x, y in reached for i, j in [(0, 1), (1, 0), (0, -1), (-1, 0)]} & free
    raise AssertionError("There is no way there.")


def reaches(q):
    needed = steps(q)
    return share(sum(roll) >= needed for roll in product(*map(points, q.dice)))


def gets_home(q):
    return share(box in re.findall("“(.*?)”", q.text) for box in q.outcomes)


def jump(q):
    """For each face: 1 for the pool, 0 for a failure, None for another roll."""
    lucky = [int(n) for n in q.word(r"A roll of (.*?) reaches").split(" or ")]
    return [None if face == "↻" else face in lucky for face in q.outcomes]


def in_region(q):
    notation = q.word(r"Find P\((.*)\)\.")
    python = re.sub(r"(\(.*\)|\w)′", r"(not \1)", notation).replace("∩", "and").replace("∪", "or")
    return share(starmap(eval(f"lambda A, B: {python}"), q.circles))


def tree(total, first, one, other):
    return [
        total * first * one,
        total * first * (1 - one),
        total * (1 - first) * other,
        total * (1 - first) * (1 - other),
    ]


def posterior(*ways):
    return ways[0] / sum(ways)


def missing_cells(q):
    (won, _, first), (all_won, _, total) = ([F(c) if c != "?" else 0 for c in q.table[i][1:]] for i in (1, 3))
    return 1 - (all_won - won) / (total - first)


def type_two(q, n, _, null, __, ___, alpha, ____, true):
    return sum(chance for k, chance in enumerate(hits(true, n)) if sum(hits(null, n)[k:]) > alpha)


def climb(q, deep, _):
    """The mean is the sum over n of the chance of still being in the well."""
    p, at, total = float(q.p), [1.0] + [0.0] * (deep - 1), 0
    while (inside := sum(at)) > 1e-9:
        total, at = total + inside, [inside * (1 - p), *(x * p for x in at[:-1])]
    return total


RECOUNTS = {
    "one_event": lambda q, _: q.p,
    "mark_on_a_scale": lambda q, _, __, length, ___: q.p * length,
    "reach_a_target": lambda q, _: reaches(q),
    "counters_to_add": lambda q, aim: next(
        n for n in count() if F(q.outcomes.count(q.word(r"some (\w+)")) + n, len(q.outcomes) + n) == aim
    ),
    "counters_unseen": lambda q, p: next(n for n in count() if F(n, n + len(q.outcomes)) == p),
    "size_of_the_space": lambda q, acts, scenes: len(list(pairs(range(acts), range(scenes)))),
    "cells_of_the_clapboard": lambda q, _, acts, __, scenes, act, scene: share(
        a + 1 > act and s + 1 < scene for a, s in pairs(range(acts), range(scenes))
    ),
    "total_of_two": lambda q, _, total: share(a + b == total for a, b in pairs(q.points)),
    "reach_the_well": reaches,
    "one_die_beats_another": lambda q: share(a > b for a, b in pairs(*map(points, q.dice))),
    "the_gap_between_two": lambda q, _, gap: share(abs(a - b) > gap for a, b in pairs(q.points)),
    "not_the_event": lambda q, _: share(not x for x in q.a),
    "fall_short": lambda q, _: 1 - reaches(q),
    "the_last_player": lambda q, a, b, c: 1 - a - b - c,
    "the_rest_in_a_ratio": lambda q, p, times: p + (1 - p) / (1 + times),
    "a_repeat": lambda q, n, scenes: 1 - F(orders(scenes, n), scenes**n),
    "share_of_the_jumps": lambda q, worked, failed: share([1] * worked + [0] * failed),
    "back_to_the_count": lambda q, n, p: next(k for k in count() if F(k, n) == p),
    "from_a_tally": lambda q, least: (
        sum(n for act, n in zip(q.row(0), q.row(1), strict=True) if act >= least) / sum(q.row(1))
    ),
    "pooled_estimate": lambda q, *_: (
        sum(n * p for n, p in zip(q.row(1), q.row(2), strict=True)) / sum(q.row(1))
    ),
    "how_many_times": lambda q, n: sum(q.a * (n // len(q.a))),
    "how_many_goes": lambda q, seen: F(seen * len(q.a), sum(q.a)),
    "takings_at_a_stall": lambda q, fee, prize, n: n * mean(fee - prize * won for won in q.a),
    "twice_running": lambda q, _: share(x and y for x, y in pairs(q.a)),
    "one_then_not_another": lambda q, _: share(x and not y for x, y in pairs(q.a, q.b)),
    "a_run_then_another": lambda q, n: runs(q.p, n - 1, all) * share(q.b),
    "reach_the_well_and_jump": lambda q, _, works: reaches(q) * works,
    "one_path": lambda q, _: share(x and not y for x, y in pairs(q.a)),
    "exactly_once": lambda q, *_: share(x != y for x, y in pairs(q.a)),
    "start_and_win": lambda q, *chances: sum(tree(1, *chances)[::2]),
    "best_of_three": lambda q: runs(q.p, 3, lambda run: sum(run) >= 2),
    "on_the_second_roll": lambda q, *_: share(x is None and y is True for x, y in pairs(jump(q))),
    "a_whole_jump": lambda q, *_: share(x for x in jump(q) if x is not None),
    "limited_re_rolls": lambda q, *n: share(
        next((x for x in run if x is not None), 0) for run in product(jump(q), repeat=n[-1])
    ),
    "once_in_two": lambda q, n, _: runs(q.p, n, any),
    "once_in_many": lambda q, n, _: sum(hits(q.p, n)[1:]),
    "one_of_three_friends": lambda q, a, b, c: a + (1 - a) * (b + (1 - b) * c),
    "goes_to_be_sure": lambda q, _, sure: next(n for n in count() if 1 - (1 - q.p) ** n > sure),
    "home_within_some_spins": lambda q, n: sum(hits(gets_home(q), n)[1:]),
    "the_second_counter": lambda q: share(
        y == x for x, y in permutations(q.outcomes, 2) if x == q.word(r"takes a (\w+)")
    ),
    "the_next_card": lambda q, size, near, seen: F(near - 1, size - seen),
    "two_of_a_colour": lambda q: share(
        x == y == q.word(r"both are (\w+)") for x, y in combinations(q.outcomes, 2)
    ),
    "a_rivals_hand": lambda q, size, near: F((found := hands(size - 2, near, 2))[0], found.total()),
    "different_colours": lambda q: share(x != y for x, y in combinations(q.outcomes, 2)),
    "a_near_card_at_last": lambda q, *deal: 1 - F(hands(*deal)[0], hands(*deal).total()),
    "orders_of_visits": lambda q, size, n: orders(size, n),
    "a_running_order": lambda q, n: factorial(n) // n,
    "hands": lambda q, size, n: hands(size, 0, n).total(),
    "a_cast": lambda q, n, muppets, k, sets: hands(muppets, 0, n).total() * hands(sets, 0, k).total(),
    "exactly_so_many_in_a_hand": lambda q, size, near, n, k: F(
        (found := hands(size, near, n))[k], found.total()
    ),
    "hands_with_a_near_card": lambda q, *deal: sum(n for near, n in hands(*deal).items() if near),
    "a_plain_region": in_region,
    "a_region_with_a_complement": in_region,
    "sort_the_outcomes": lambda q: share(a and not b for a, b in zip(q.a, q.b, strict=True)),
    "find_the_overlap": lambda q, total, a, b, neither: F(2 * (total - neither) - a - b, total),
    "given_a_region": lambda q: share(a for a, b in q.circles if not b),
    "exclusive_events": lambda q, _: share(map(max, q.a, q.b)),
    "overlapping_events": lambda q, _: share(map(max, q.a, q.b)),
    "any_line_that_gets_home": gets_home,
    "overlap_from_neither": lambda q, a, b, neither: a - (1 - b - neither),
    "one_go_or_the_next": lambda q, _: share(x or y for x, y in pairs(q.a, q.b)),
    "after_a_dry_spell": lambda q, _: q.p,
    "both_if_independent": lambda q, a, b: a * b,
    "the_count_for_independence": lambda q, total, a, b: F(a * b, total),
    "either_if_independent": lambda q, a, b: a + (1 - a) * b,
    "the_other_event": lambda q, a, either: 1 - (1 - either) / (1 - a),
    "told_about_one_go": lambda q, _: share(b for a, b in zip(q.a, q.b, strict=True) if a),
    "by_the_formula": lambda q, _, given, both: both / given,
    "the_multiplication_rule": lambda q, jumps, wins: jumps - jumps * wins,
    "told_at_least_one": lambda q, n, _: runs(q.p, n, all) / runs(q.p, n, any),
    "told_the_total": lambda q, least, top: share(x == top for x, y in pairs(q.points) if x + y >= least),
    "one_cell": lambda q: share(first and not won for first, won in q.cells),
    "one_column": lambda q: share(won for _, won in q.cells),
    "within_a_column": lambda q: share(not first for first, won in q.cells if won),
    "a_row_or_a_column": lambda q: share(first or won for first, won in q.cells),
    "complete_the_table": missing_cells,
    "one_end": lambda q, *story: tree(*story)[1],
    "two_ends": lambda q, *story: sum(tree(*story)[::2]),
    "back_up_the_tree": lambda q, *story: posterior(*tree(*story)[1::2]),
    "back_to_the_root": lambda q, a, b, c, wins: wins / sum(tree(1, a, b, c)[::2]),
    "false_alarms": lambda q, _, __, caught, accused: share([1] * caught + [0] * accused),
    "a_rare_fault": lambda q, *chances: posterior(*tree(1, *chances)[::2]),
    "which_bag": lambda q, a, b, c, d: F(a * (c + d), a * (c + d) + c * (a + b)),
    "which_die": lambda q, greens, red, green, *n: F(red ** n[-1], red ** n[-1] + greens * green ** n[-1]),
    "a_range_of_values": lambda q, k: share(x >= k for x in q.spins),
    "a_missing_probability": lambda q, k: share(x <= k for x in q.spins),
    "a_constant_to_find": lambda q, shift, low, top, k: share(
        x < k for x in range(low, top + 1) for _ in range(x + shift)
    ),
    "the_total_of_two_spins": lambda q, _, total: share(x + y == total for x, y in pairs(q.spins)),
    "the_higher_of_two": lambda q, _, k: share(max(pair) == k for pair in pairs(q.spins)),
    "points_of_a_die": lambda q: mean(q.points),
    "mean_from_a_table": lambda q: mean(q.spins),
    "forward_or_back": lambda q, _, forward, back: mean(forward if x else -back for x in q.a),
    "keep_or_roll_again": lambda q, keep, _: mean(x if x >= keep else y for x, y in pairs(q.points)),
    "a_fair_price": lambda q, prize: mean(prize * won for won in q.a),
    "a_fair_bet": lambda q, _, stake: F(stake * q.a.count(False), q.a.count(True)),
    "the_starters_edge": lambda q: sum(float(1 - q.p) ** turn * float(q.p) for turn in range(0, 400, 2)),
    "spread_of_some_moves": lambda q: sd(q.outcomes),
    "spread_from_two_means": lambda q, middle, square: sqrt(square - middle**2),
    "spread_from_a_table": lambda q: sd(q.spins),
    "spread_of_a_score": lambda q, start, times: sd([start - times * x for x in q.points]),
    "spread_of_a_count": lambda q, n: sqrt(n) * sd(q.a),
    "mean_of_many_turns": lambda q, n, bonus: n * mean(x + bonus for x in q.points),
    "spread_of_a_sum": lambda q, _, one, n: sqrt(sum([one**2] * n)),
    "a_doubled_turn_and_a_plain_one": lambda q, one, times: (
        sd([times * x + y for x, y in pairs([one, -one])]) ** 2
    ),
    "a_multiple_against_a_sum": lambda q, x, _, times, y, n: sd(
        [times * a - sum(b) for a in (x, -x) for b in product([y, -y], repeat=n)]
    ),
    "a_z_score": lambda q, middle, spread, x: F(x - middle, spread),
    "back_from_a_z_score": lambda q, middle, spread, z: middle - z * spread,
    "one_tail": lambda q, middle, spread, x: phi((middle - x) / spread),
    "between_two_totals": lambda q, middle, spread, low, high: (
        phi((high - middle) / spread) - phi((low - middle) / spread)
    ),
    "normal_for_a_binomial": lambda q, n, k: phi((n * q.p - k + 0.5) / sqrt(n * q.p * (1 - q.p))),
    "a_percentile_to_a_spread": lambda q, middle, above, x: solve(
        lambda s: phi((middle - x) / s), float(above), 0.1, 99
    ),
    "the_mean_wait": lambda q: F(len(q.a), sum(q.a)),
    "the_first_success": lambda q, k: runs(q.p, k, lambda run: run[-1] and sum(run) == 1),
    "no_memory": lambda q, most, missed: 1 - hits(q.p, most)[0] / hits(q.p, missed)[0],
    "so_many_in_three": lambda q, k: runs(q.p, 3, lambda run: sum(run) == k),
    "the_formula": lambda q, n, k: hits(q.p, n)[k],
    "a_binomial_tail": lambda q, n, k: sum(hits(q.p, n)[k + 1 :]),
    "two_turns_on": lambda q, stays, opens: sum(tree(1, stays, stays, opens)[::2]),
    "three_steps_on": lambda q, _: runs(q.p, 3, lambda run: sum(2 * x - 1 for x in run) == 1),
    "home_before_the_heap": lambda q, _: for_ever(
        lambda a, b, p=float(q.p): (p * b, p + (1 - p) * a), (0, 0)
    ),
    "turns_to_climb_out": climb,
    "margin_from_the_ends": lambda q, low, high: high - mean([low, high]),
    "the_top_of_an_interval": lambda q, n, seen, margin: F(seen, n) + margin,
    "margin_of_a_sample": lambda q, n, seen, _, z: z * sqrt(seen * (n - seen) / n**3),
    "interval_for_a_difference": lambda q, a, n, b, m, _, z: (
        a / n - b / m + z * sqrt(a * (n - a) / n**3 + b * (m - b) / m**3)
    ),
    "margin_with_more_games": lambda q, n, margin, more: margin * sqrt(n / more),
    "margin_by_rule_of_thumb": lambda q, _, n: n**-0.5,
    "games_for_a_smaller_margin": lambda q, n, margin, aim: n * (margin / aim) ** 2,
    "games_to_plan": lambda q, p, _, margin, z: -(-z * z * p * (1 - p) // margin**2),
    "from_a_simulation": lambda q, _, seen, __, sets, ___: sum(q.row(1)[seen:]) / sets,
    "a_suspicious_run": lambda q, n: runs(q.p, n, all),
    "an_exact_p_value": lambda q, k, n: sum(hits(q.p, n)[k:]),
    "a_two_sided_p_value": lambda q, k, n, p, _: sum(x for x in hits(p, n) if x <= hits(p, n)[k]),
    "errors_to_expect": lambda q, fair, rigged, alpha, power: (
        rigged * (1 - power) if "Type II" in q.text else fair * alpha
    ),
    "chance_of_a_false_alarm": lambda q, n, k: sum(hits(q.p, n)[k:]),
    "chance_of_a_miss": type_two,
}


def recount(template, text, table, picture):
    shown = Shown(text, table, picture)
    return RECOUNTS[template](shown, *shown.numbers)
