"""Questions in parts, marks that a code can't claim, news of a star, and sheets for a whole class."""

import json
import re
from fractions import Fraction
from pathlib import Path

import pytest
from markupsafe import escape
from msgspec.structs import replace

import muppetnb as mnb
from muppetnb.cli import main
from muppetnb.exercises.record import Goal, questions_asked, skill_records, variant_of
from muppetnb.exercises.variants import exercise, remade
from muppetnb.lessons.templates import EVERYDAY, TEMPLATES, Problem
from muppetnb.work import hand_in
from muppetnb.work.entries import NumbersDrawn, Practised, Tried
from muppetnb.work.work import Work
from tests.practice.pupil import (
    at,
    finish,
    get_right,
    get_wrong,
    kernel,
    of_template,
    open_parts,
    right_answer,
    say,
)
from tests.widgets.driving import find, open_widgets, press, words

RELEASED = json.loads((Path(__file__).parents[1] / "released/practice-bc47f7f.json").read_text())
IN_PARTS = [
    ("three_sets_and_exactly_one", "venn", 2),
    ("fill_a_tree_of_two_picks", "without-replacement", 1),
    ("fill_a_table", "two-way-tables", 1),
    ("fill_a_frequency_tree", "frequency-trees", 1),
    ("independent_by_the_product", "independence", 2),
]


def work_of(*entries):
    return Work("practice", tuple(replace(each, at=n) for n, each in enumerate(entries)))


@pytest.mark.parametrize("which", IN_PARTS)
def test_parts_open_in_turn_come_back_and_count_as_one_question(tmp_path, which):
    today = at(tmp_path, *which)
    question = today.drill.question
    [first] = open_parts(today)
    assert escape(question.parts[1].question.prompt) not in words(today)
    say(today, right_answer(first.step))
    assert (len(open_parts(today)), list(questions_asked(today.book.work))) == (2, [])

    tomorrow = kernel(tmp_path, which[1])
    assert (tomorrow.drill.question.key, len(open_parts(tomorrow))) == (question.key, 2)
    finish(tomorrow)
    handed_in = hand_in.from_code(hand_in.to_code(tomorrow.book.hand_in()))
    assert skill_records(handed_in)[which[1]].first_time == (1, 1)
    assert repr(variant_of(handed_in, question.key)) == repr(question)


def test_a_part_that_was_shown_is_a_miss_and_she_goes_on(tmp_path):
    panel = at(tmp_path, *IN_PARTS[-1])
    get_wrong(panel)
    press(panel, "Hint", "Show the answer")
    get_right(panel)
    [asked] = questions_asked(panel.book.work)
    assert (asked.solved, asked.attempt.shown) == (False, True)


def test_both_verdicts_on_independence_are_common():
    kind = sorted(each.__name__ for each in TEMPLATES["independence", 2]).index("independent_by_the_product")
    verdicts = [exercise("independence", 2, seed, kind).parts[-1].question.solution for seed in range(60)]
    assert 15 < sum(each.startswith("Yes") for each in verdicts) < 45


def test_old_questions_leave_no_widgets_behind(tmp_path):
    before = open_widgets()
    panel = kernel(tmp_path, "venn", desk=False)
    get_right(panel, 4)
    panel.close()
    assert open_widgets() == before


def test_check_never_goes_on_to_the_next_question(tmp_path):
    panel = kernel(tmp_path, "scale")
    question = panel.drill.question
    finish(panel)
    press(panel, "Check")
    assert panel.drill.question is question
    assert "Right!" in words(panel)


def test_she_is_told_of_every_star_and_change_of_level(tmp_path):
    chosen = kernel(tmp_path, "counting", level=3)
    get_right(chosen, 2)
    finish(chosen)
    assert "you have the stretch star" in words(chosen)
    assert "On to" not in words(chosen)
    moving = kernel(tmp_path, "counting")
    get_wrong(moving)
    assert "star!" not in words(moving)
    press(moving, "Skip")
    get_wrong(moving)
    assert "Next come some core questions" in words(moving)


def test_a_goal_counts_what_she_gets_right(tmp_path):
    get_right(kernel(tmp_path, "scale", level=2))
    since = kernel(tmp_path).book.work.entries[-1].at + 1
    panel = kernel(tmp_path, goal=(goal := Goal(["scale", "venn"], 2, target=2, since=since)), desk=False)
    assert find(panel, "Level").disabled
    get_right(panel)
    assert "You have 1 of 2 right" in words(panel)
    get_right(panel)
    assert "reached your target" in words(panel)
    assert {(each.skill, each.level) for each in goal.solved(panel.book.work)} == {("scale", 2), ("venn", 2)}


def test_an_edited_code_claims_nothing():
    question, goal = of_template("size_of_a_bag", "scale", 2), Goal(["scale"], target=1)
    key, right, numbers = question.key, str(question.problem.answer), list(question.numbers)
    honest = [question.drawn, Tried(key, right)]
    assert goal.solved(work_of(*honest))
    harder, copy = key.replace(".2.", ".3."), f"{key}0"
    for forged in [
        [question.drawn, Practised(key, "99999", right=True)],
        [Practised(key, right, right=True)],
        [NumbersDrawn(key, [*numbers[:-1], 10**6]), Practised(key, right, right=True)],
        [NumbersDrawn(harder, numbers), Tried(harder, right)],
    ]:
        assert not any(each.solved for each in questions_asked(work_of(*forged)))
    old_key = next(each for each in RELEASED if each.startswith("scale"))
    assert not goal.solved(work_of(NumbersDrawn(old_key, numbers), Practised(old_key, right, right=True)))
    assert len(goal.solved(work_of(*honest, NumbersDrawn(copy, numbers), Tried(copy, right)))) == 1


def test_the_first_releases_questions_are_the_same_questions():
    again = {key: remade(key, ()) for key in RELEASED}
    assert {key: float(each.problem.answer) for key, each in again.items()} == pytest.approx(RELEASED)
    assert "is 1 standard deviation below" in again["normal.1.21.258993"].story


def test_a_stored_question_names_both_mistakes_that_give_one_value():
    mark = remade("at-least-one.1.32.0e2861", ()).check.mark(str(Fraction(4, 9)))
    assert mark.mistake == "exactly+opposite"
    assert "probability of none" in mark.reply
    assert "exactly once" in mark.reply


def test_mistakes_that_differ_only_by_rounding_error_are_one_value():
    assert not Problem("", 0.7, "", "", ("a", 0.3, "A."), ("b", 0.1 + 0.2, "B.")).tells_mistakes_apart


@pytest.mark.parametrize("skill", ["counting", "sample-size"])
def test_no_sheet_asks_the_same_thing_twice(skill):
    for version in mnb.worksheet(skill, 1, questions=15, seed=5).versions.values():
        assert len({question.gist for question in version}) == 15


def test_versions_agree_in_kind_however_many_templates_there_are(monkeypatch):
    monkeypatch.setitem(
        TEMPLATES,
        ("scale", 1),
        [*TEMPLATES["scale", 1], *TEMPLATES["scale", 3], *TEMPLATES["counting", 2][:1]],
    )
    versions = mnb.worksheet("scale", 1, questions=7, versions=4, seed=1).versions.values()
    [kinds] = {tuple(question.template for question in version) for version in versions}
    assert len(set(kinds)) == 7


def test_a_test_has_a_named_version_for_each_pupil_and_no_games():
    names = ["<b>Ann</b>", *(f"Pupil {n}" for n in range(29))]
    test = mnb.end_test(["venn", "independence", "addition-rule"], 2, pupils=names, seed=2)
    assert list(test.versions)[-1] == "AD"
    assert {q.template for q in test.versions["AD"]} <= {each.__name__ for each in EVERYDAY}
    for page in test.html(), test.html(key=True):
        sheets = page.split("<section")[1:]
        assert all(escape(name) in sheet for name, sheet in zip(names, sheets, strict=True))
    assert "Complete the Venn diagram" in test.html()
    assert "Answer: " not in test.html()
    with pytest.raises(mnb.Refusal, match="list of names"):
        mnb.end_test(pupils="Ann")


def test_the_command_prints_for_a_class(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    mnb.markbook("8B").set_class_list(["Ann Lee", "Bo Chen"])
    assert main(["worksheet", "scale", "--class", "8B", "--seed", "1"]) == 0
    assert re.findall("Name <b>(.*?)<", Path("scale-1.html").read_text("utf-8")) == ["Ann Lee", "Bo Chen"]
    assert main(["worksheet", "scale", "--class", "9Z"]) == 1
    assert "No class called '9Z'" in capsys.readouterr().err


def test_a_tree_to_draw_gets_room():
    sheet = mnb.worksheet("trees", 3, questions=3, versions=1, seed=1).html()
    assert re.findall(r"--lines: (\d+)", sheet) == ["10"] * 3
