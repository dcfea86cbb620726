"""Questions of every template, each against a count made from its own words.

PRACTICE_SAMPLE=1000 in the environment makes so many of each template.
"""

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

from muppetnb.course.practice.wording import FRAGGLES, MUPPETS
from muppetnb.exercises.variants import exercise, remade
from muppetnb.lessons.prose import plain
from muppetnb.lessons.skills import SKILLS
from muppetnb.lessons.templates import EVERYDAY, LEVELS, TEMPLATES, Problem
from muppetnb.lessons.typed_numbers import Unclear
from tests.practice import recount, recount_everyday

SAMPLE = int(os.environ.get("PRACTICE_SAMPLE", "6"))
KINDS = {
    template.__name__: (*place, kind)
    for place, templates in TEMPLATES.items()
    for kind, template in enumerate(sorted(templates, key=lambda each: each.__name__))
}
OF_THE_GAMES = re.compile(
    "|".join([*FRAGGLES, *MUPPETS, "Muppet|Fraggle|Script|clapboard|↻|the well|the pool"])
)
MARKED = set()  # many questions have the same answer and mistakes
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


def recounted(question):
    if question.template in recount_everyday.RECOUNTS:
        return recount_everyday.recount(question.template, repr(question))
    problem = question.problem
    picture = problem.picture.description if problem.picture else ""
    return [recount.recount(question.template, problem.ask, problem.table, picture)]


def check_a_number(problem, check, answer):
    assert math.isclose(problem.answer, answer, rel_tol=1e-7)
    assert answer not in (0, 1)
    if (worked := last_sum(problem.working)) is not None:
        assert math.isclose(worked, answer, rel_tol=2e-3, abs_tol=2e-4), problem.working
    if (values := (check.kind, check.answer, check.within, *check.misconceptions)) in MARKED:
        return
    MARKED.add(values)
    assert check.mark(typed(answer, problem.kind, 3)).right
    assert check.mark(typed(answer, problem.kind, 2)).right
    assert check.misconceptions
    for value, reply, id, *_ in check.misconceptions:
        assert not math.isclose(value, answer)
        assert "+" not in id
        exactly = str(value) if value.denominator < 10**6 else typed(value, "number", 9)
        assert check.mark(exactly) == (False, reply)
        with suppress(Unclear):
            assert not check.mark(typed(value, problem.kind, 2)).right


def check_a_question(question):
    for problem, (check, _), answer in zip(
        question.problem.parts, question.parts, recounted(question), strict=True
    ):
        if isinstance(answer, dict):
            assert {id: check.slots[id].value for id in check.places} == answer
            assert check.mark(check.as_typed(answer)).right
        elif isinstance(answer, str):
            assert check.solution.startswith(answer)
        else:
            check_a_number(problem, check, answer)
    asked = f"{question.story} {question.problem.ask} {question.problem.table}"
    stated = re.findall(r"(\d+(?:[./]\d+)?)(%?)", asked)
    assert all(Fraction(n) / (100 if sign else 1) != question.problem.answer for n, sign in stated)
    assert not re.search(
        r"\d \d|(?<![\d./])1 (standard deviations|(?!reaches)[a-z]+[^s\W]s\b)", question.story
    )


def check_its_words(question):
    again = remade(question.key, tuple(json.loads(json.dumps(question.numbers))))
    assert (repr(again), again.worked, again.check) == (repr(question), question.worked, question.check)
    for part, _ in question.parts:
        texts = [part.prompt, part.worked, *part.hints, *(reply for _, reply in part.wrong_answers())]
        assert [plain(text) for text in texts] == texts, "The panel reads these as Markdown."
        if question.template in recount_everyday.RECOUNTS:
            assert not OF_THE_GAMES.search(" ".join([repr(question), *texts]))


@pytest.mark.parametrize("template", KINDS)
def test_questions_against_a_recount(template):
    skill, level, kind = KINDS[template]
    different, seen = set(), set()
    for seed in range(SAMPLE):
        question = exercise(skill, level, seed, kind)
        try:
            if question.numbers not in seen:
                check_a_question(question)
            if seed % 100 == 0:
                check_its_words(question)
        except Exception as error:
            error.add_note(repr(question))
            raise
        different.add(question.gist)
        seen.add(question.numbers)
    assert len(different) > 1


def test_every_level_has_three_kinds_and_an_everyday_one():
    assert set(TEMPLATES) == {(skill, level) for skill in SKILLS for level in LEVELS}
    assert [place for place, each in TEMPLATES.items() if len(each) < 3 or EVERYDAY.isdisjoint(each)] == []
    names = [template.__name__ for templates in TEMPLATES.values() for template in templates]
    assert sorted(names) == sorted([*recount.RECOUNTS, *recount_everyday.RECOUNTS])
    assert {each.__name__ for each in EVERYDAY} == recount_everyday.RECOUNTS.keys()


@pytest.mark.slow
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
