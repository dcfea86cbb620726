"""A thousand questions of each skill, each against a count made from its own words."""

import json
import math
import os
import re
import subprocess
import sys
from contextlib import suppress
from fractions import Fraction
from statistics import NormalDist

import pytest

from muppetnb.exercises.variants import exercise, remade
from muppetnb.lessons.prose import plain
from muppetnb.lessons.skills import SKILLS
from muppetnb.lessons.templates import LEVELS, TEMPLATES, Problem
from muppetnb.lessons.typed_numbers import Unclear
from tests.practice.recount import RECOUNTS, recount

EACH_SKILL = 1_000
SIGNS = str.maketrans({"−": "-", "×": "*", "÷": "/", "√": "sqrt", "Φ": "phi", "C": "comb"})
RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")


def typed(value, kind, digits):
    places = max(0, digits - 1 - math.floor(math.log10(abs(value) or 1)))
    return str(int(value)) if kind == "count" else f"{float(value):.{places}f}"


def last_sum(working):
    """The value of the arithmetic that a worked solution ends with, if it does."""
    if not (found := re.search(r"(?:[:=] |[a-z] )((?:[-\d.,/ +−×÷()√Φ⁰¹²³⁴⁵⁶⁷⁸⁹]|C\()+)$", working)):
        return None
    code = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda power: f"**{power[0].translate(RAISED)}", found[1]).translate(SIGNS)
    return eval(code, {"sqrt": math.sqrt, "phi": NormalDist().cdf, "comb": math.comb})


@pytest.mark.parametrize("skill", SKILLS)
def test_a_thousand_questions(skill):
    different = set()
    for seed in range(EACH_SKILL):
        question = exercise(skill, seed % 3 + 1, seed // 3)
        problem, mark, about = question.problem, question.check.mark, f"{question.template}: {question!r}"
        picture = problem.picture.description if problem.picture else ""
        answer = recount(question.template, problem.ask, problem.table, picture)
        assert math.isclose(problem.answer, answer, rel_tol=1e-7), about
        assert answer not in (0, 1), about
        stated = re.findall(r"(\d+(?:[./]\d+)?)(%?)", repr(question))
        assert all(Fraction(n) / (100 if sign else 1) != problem.answer for n, sign in stated), about
        assert mark(typed(answer, problem.kind, 3)).right, about
        assert mark(typed(answer, problem.kind, 2)).right, about
        assert question.check.misconceptions, about
        for value, reply, _ in question.check.misconceptions:
            assert not math.isclose(value, answer), about
            assert mark(str(value) if value.denominator < 10**6 else typed(value, "number", 9)) == (
                False,
                reply,
            ), about
            with suppress(Unclear):
                assert not mark(typed(value, problem.kind, 2)).right, about
        if (worked := last_sum(problem.working)) is not None:
            assert math.isclose(worked, answer, rel_tol=2e-3, abs_tol=2e-4), f"{about} {problem.working}"
        different.add(repr(question))
        if seed % 10 == 0:
            again = remade(question.key, tuple(json.loads(json.dumps(question.numbers))))
            assert (repr(again), again.check) == (repr(question), question.check), about
            texts = [
                problem.worked,
                *question.check.hints,
                *(each.reply for each in question.check.misconceptions),
            ]
            assert [plain(text) for text in texts] == texts, "The panel reads these as Markdown."
    assert len(different) > 350


def test_every_level_of_every_skill_has_templates_of_its_own():
    exercise("venn", 1, 0)
    names = [template.__name__ for templates in TEMPLATES.values() for template in templates]
    assert set(TEMPLATES) == {(skill, level) for skill in SKILLS for level in LEVELS}
    assert sorted(names) == sorted(RECOUNTS)


def test_a_question_is_the_same_in_another_process():
    keys = (
        "[exercise(skill, level, seed).key for skill in SKILLS for level in (1, 2, 3) for seed in range(6)]"
    )
    imports = "from muppetnb.exercises.sheets import SKILLS, exercise"
    command = [sys.executable, "-c", f"{imports}; print({keys})"]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": "7"}, text=True)
    assert printed.strip() == str(eval(keys))


@pytest.mark.parametrize(
    ("ask", "answer", "mistake", "is_fit"),
    [
        ("Of 3 and 7?", Fraction(3, 7), Fraction(4, 7), True),
        ("Of 3 and 7?", Fraction(1), Fraction(4, 7), False),
        ("Of 3 and 7?", Fraction(1, 2), Fraction(4, 7), False),
        ("It is 3/7. What is it?", Fraction(3, 7), Fraction(4, 7), False),
        ("It is 43%. What is it?", Fraction(3, 7), Fraction(4, 7), False),
        ("Of 3 and 7?", Fraction(3, 7), Fraction(3, 7), False),
        ("Of 3 and 7?", Fraction(3, 7), Fraction(13, 30), False),
    ],
)
def test_what_is_fit_to_ask(ask, answer, mistake, is_fit):
    assert Problem(ask, answer, "", "", ("no", mistake, "No.")).is_fit == is_fit
