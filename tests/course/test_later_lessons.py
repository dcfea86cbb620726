"""The answers of lessons 10 to 13, against brute force and textbook formulas that use none of the lab."""

import tomllib
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations
from math import comb, sqrt
from pathlib import Path
from statistics import mean, pstdev

import pytest

import muppetnb as mnb
from muppetnb.course import plan, plans
from muppetnb.lessons.kinds.check import Check
from muppetnb.lessons.questions import SelfCheck
from muppetnb.lessons.standards import STANDARDS

BOARD = Path(mnb.__file__).parent / "games/muppet_show/board.toml"
BOXES = [line.split() for act in tomllib.loads(BOARD.read_text(encoding="utf-8"))["script"] for line in act]
STEPS = [int(steps) for _, steps in BOXES]
SET = {at for at, (kind, _) in enumerate(BOXES) if kind in ("set", "either")}
MINE = {at for at, (kind, _) in enumerate(BOXES) if kind in ("own", "diagonal", "either")}
ONE_STEP = {at for at, steps in enumerate(STEPS) if steps == 1}

FAR = {3, 6, 11, 12}
UNSEEN = set(range(1, 13)) - {4, 9}
HANDS = list(map(set, combinations(UNSEEN, 2)))


def binomial(n, p, counts):
    return sum(comb(n, r) * p**r * (1 - p) ** (n - r) for r in counts)


def totals_of_ten():
    totals = Counter([0])
    for _ in range(10):
        totals = sum((Counter({total + step: n for total, n in totals.items()}) for step in STEPS), Counter())
    return {total: n / 40**10 for total, n in totals.items()}


TOTALS = totals_of_ten()
FIGURES = {
    10: {
        "second": mean(b in FAR for a, b in permutations(UNSEEN, 2) if a in FAR),
        "exact": mean(hand <= FAR for hand in HANDS),
        "at-least-one": mean(bool(hand & FAR) for hand in HANDS),
        "hands": len(HANDS),
        "three": len(list(combinations(UNSEEN, 3))),
        "mixed": mean(len(hand & FAR) == 1 for hand in HANDS),
        "clue": mean(hand <= FAR for hand in HANDS if hand & FAR),
        "exit-sweets": mean(a == b for a, b in permutations("mmmmmttt", 2)),
        "exit-team": mean("b" not in team for team in combinations("gggggbbbb", 3)),
    },
    11: {
        "either": len(SET | MINE) / 40,
        "not-both": len(set(range(40)) - (SET & MINE)) / 40,
        "rule": len(SET | ONE_STEP) / 40,
        "given": len(SET & MINE) / len(SET),
        "exit-languages": len(set(range(18)) & set(range(14, 25))) / 30,
        "exit-exclusive": 1 - 0.35 - 0.4,
    },
    12: {
        "mean": mean(STEPS),
        "sd": pstdev(STEPS),
        "multiple": pstdev(10 * steps for steps in STEPS),
        "sum": sqrt(sum(p * (total - 10 * mean(STEPS)) ** 2 for total, p in TOTALS.items())),
        "normal": (1 - 0.95) / 2,
        "binomial": binomial(10, STEPS.count(3) / 40, [2]),
        "binomial-sd": sqrt(sum(binomial(10, 0.25, [r]) * (r - 2.5) ** 2 for r in range(11))),
        "gonzo": mean(10 * steps >= 30 for steps in STEPS),
        "exit-apples": sqrt(4 * 12**2),
        "exit-seeds": binomial(6, 0.8, [5]),
    },
    13: {
        "piggy": binomial(20, 0.25, range(8, 21)),
        "critical": min(r for r in range(21) if binomial(20, 0.25, range(r, 21)) <= 0.05),
        "exit-coin": binomial(10, 0.5, [9, 10]),
    },
}
DIAGRAMS = {
    (10, "tree"): "4/10 6/10 3/9 6/9 4/9 5/9",
    (11, "venn"): "7 23 7 3",
    (11, "table"): "7 7 23 3 26 10",
    (13, "errors"): "100 100 4 96 75 25",
}


@pytest.mark.parametrize("number", FIGURES)
def test_the_answers_are_the_known_figures(number):
    answers = {q.key: float(q.answer) for q in plan(number).questions if isinstance(q, Check)}
    assert answers == pytest.approx(FIGURES[number])


@pytest.mark.parametrize(("number", "key"), DIAGRAMS)
def test_the_diagrams_hold_the_known_figures(number, key):
    step = plan(number).step(key)
    assert [step.slots[id].value for id in step.places] == list(map(Fraction, DIAGRAMS[number, key].split()))


def test_the_clues_leave_one_hand_and_each_is_needed():
    assert [hand for hand in HANDS if hand & FAR and sum(hand) == 12] == [{1, 11}]
    options = [option.text for option in plan(10).step("culprit").options]
    assert (plan(10).step("culprit").solution, options) == (
        "1 and 11",
        ["2 and 10", "3 and 9", "5 and 7", "1 and 11"],
    )


@pytest.mark.parametrize("estimate", ["2.5%", "2.3%", "2.7%", "1.8%"])
def test_the_rule_of_thumb_a_table_and_the_exact_tail_all_pass_as_estimates(estimate):
    assert plan(12).step("normal").mark(estimate).right


def test_the_race_is_compared_with_its_exact_chance():
    assert plan(12).step("compare").exact == pytest.approx(
        sum(p for total, p in TOTALS.items() if total >= 30)
    )


@pytest.mark.parametrize("number", [11, 12, 13])
def test_the_board_reads_every_spin_as_the_experiment_does(number):
    board, seen = plan(number).board, Counter()
    for act in range(1, 5):
        for scene in range(1, 11):
            game = board.start(0)
            begun = len(game.steps)
            game.spin(act, scene)
            seen[board.outcome(game, begun)] += Fraction(1, 40)
    assert seen == board.measure.go.exact()


def test_marked_questions_cover_the_ap_unit_apart_from_its_topics_of_simulation():
    practised = {
        code for p in plans() for q in p.questions if isinstance(q, SelfCheck) for code in q.standards
    }
    simulated = {code for p in plans() for step in p.steps for code in step.standards} & {"AP.2.3"}
    assert {code for code in STANDARDS if code.startswith("AP.")} <= practised | simulated
