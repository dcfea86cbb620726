"""A pupil at the practice widget, and a teacher printing sheets."""

import re
from fractions import Fraction

import pytest
from markupsafe import escape

import muppetnb as mnb
from muppetnb.cli import main
from muppetnb.exercises import sheets
from muppetnb.exercises.record import skill_records
from muppetnb.exercises.variants import remade
from muppetnb.lessons.skills import SKILLS
from muppetnb.lessons.templates import TEMPLATES, Problem
from muppetnb.work import hand_in
from muppetnb.work.entries import Practised
from tests.practice.pupil import at, get_right, get_wrong, kernel, say
from tests.widgets.driving import copied, fill, on_show, open_widgets, press, words


def labels(panel):
    return [getattr(widget, "description", "") for widget in on_show(panel)]


def test_a_mistake_gets_its_reply_and_nothing_is_sent_before_it_is_due(tmp_path):
    panel = at(tmp_path, "twice_running", "multiply", 1)
    check = panel.drill.question.check
    assert not any(escape(text) in words(panel) for text in [check.worked, *check.hints])
    press(panel, "Hint", "Another hint", "Show the answer")
    assert "Check one answer of your own first" in words(panel)
    assert escape(get_wrong(panel)) in words(panel)
    assert escape(check.worked) not in words(panel)
    press(panel, "Show the answer")
    assert escape(check.worked) in words(panel)
    press(panel, "Next question")
    assert panel.drill.question.key != check.key
    assert escape(check.worked) not in words(panel)
    assert "0 of 1 right first time" in words(panel)


def test_she_moves_up_after_three_and_down_after_two(tmp_path):
    panel = kernel(tmp_path, "complement")
    get_right(panel, 2)
    say(panel, panel.drill.question.problem.answer)
    assert "Level passed" in words(panel)
    press(panel, "Next question")
    for _ in range(2):
        assert panel.drill.question.level == 2
        get_wrong(panel)
        press(panel, "Skip")
    assert panel.drill.question.level == 1
    press(panel, "My skills")
    assert "★☆☆ The chance of not: 3 of 5" in labels(panel)


def test_a_chosen_level_stays(tmp_path):
    panel = kernel(tmp_path, "counting")
    fill(panel, Level="Core")
    get_right(panel, 4)
    assert panel.drill.question.level == 2


def test_only_a_first_try_with_no_hint_counts(tmp_path):
    panel = kernel(tmp_path, "counting")
    say(panel, "lots")
    get_right(panel)
    press(panel, "Skip", "Hint")
    get_right(panel)
    get_wrong(panel)
    mistake = panel.drill.question.check.misconceptions[0].id
    press(panel, "Check")
    get_right(panel)
    record = skill_records(panel.book.work)["counting"]
    assert [(asked.first_time, asked.solved) for asked in record.questions] == [
        (True, True),
        *[(False, True)] * 2,
    ]
    assert [tried.mistake for tried in record.questions[-1].attempt.tries] == [mistake, ""]


def test_a_mix_takes_the_skills_in_turn(tmp_path):
    panel = kernel(tmp_path, "scale", "counting", "bayes")
    fill(panel, Skill="A mix of them all")
    get_right(panel, 6)
    assert {skill: len(r.questions) for skill, r in panel.drill.records.items() if r.questions} == {
        "scale": 2,
        "counting": 2,
        "bayes": 2,
    }


def test_tomorrow_she_is_at_the_question_that_she_left(tmp_path):
    today = kernel(tmp_path)
    fill(today, Skill=SKILLS["counting"])
    get_right(today, 3)
    reply = get_wrong(today)
    tomorrow = kernel(tmp_path, notebook="renamed.ipynb")
    assert tomorrow.drill.question.key == today.drill.question.key
    assert escape(reply) in words(tomorrow)


def test_her_code_carries_her_work_and_the_next_pupil_has_his_own(tmp_path):
    school, home = tmp_path / "school", tmp_path / "home"
    school.mkdir(), home.mkdir()
    ann = kernel(school, "counting")
    get_right(ann, 3)
    press(ann, "Name and code")
    fill(ann, Name_or_group="Ann")
    code = copied(ann, "Copy my code")
    assert skill_records(hand_in.from_code(code))["counting"].passed == 1
    press(ann, "Start afresh", "Yes")
    fill(ann, Name_or_group="Bo")
    press(ann, "Questions")
    assert ann.drill.question.level == 1
    get_right(ann)

    third = kernel(school, "counting", notebook="other.ipynb")
    assert "Your answer" not in labels(third)
    press(third, next(label for label in labels(third) if label.startswith("Ann: 3 questions")))
    assert "3 of 3 right first time" in words(third)

    later = kernel(home, "counting")
    press(later, "Name and code", "Go on from a code")
    fill(later, Your_code=code)
    press(later, "Open the code", "Questions")
    assert "The work of Ann" in words(later)
    assert later.drill.question.level == 2


def test_with_no_desk_there_is_no_code_and_closing_frees_everything(tmp_path):
    before = open_widgets()
    panel = kernel(tmp_path, desk=False)
    assert "Name and code" not in labels(panel)
    panel.close()
    assert open_widgets() == before


def test_a_lessons_skills(tmp_path):
    lesson = tmp_path / "own.md"
    head = '+++\nid = "own"\ntitle = "Own"\n+++\n## One\n```check\nid = "a"\nask = "What?"\nanswer = "1/3"\n'
    lesson.write_text(f'{head}skill = "bayes"\n```\n')
    assert mnb.practice(lesson=lesson).drill.question.skill == "bayes"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: mnb.practice("ven"), "Did you mean 'venn'"),
        (lambda: mnb.practice(2), "no skill called 2"),
        (lambda: mnb.practice("venn", 4), "1, 2 or 3"),
        (lambda: mnb.worksheet([]), "at least one skill"),
        (lambda: mnb.worksheet("venn", versions=0), "from 1 to 500"),
        (lambda: mnb.worksheet(["venn", "trees"], questions=1), "from 2 to 60"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(mnb.Refusal, match=message):
        call()


def test_versions_ask_the_same_things_with_other_numbers():
    sheet = mnb.worksheet(["bayes", "counting"], questions=12, versions=4, seed=3)
    versions = list(sheet.versions.values())
    assert len({tuple(question.template for question in version) for version in versions}) == 1
    assert len({repr(question) for version in versions for question in version}) == 48
    assert [question.level for question in versions[0]] == [1] * 4 + [2] * 4 + [3] * 4
    assert all(len({question.problem.answer for question in row}) == 4 for row in zip(*versions, strict=True))
    pupils, key = sheet.html(), sheet.html(key=True)
    for problem in (question.problem for version in versions for question in version):
        assert escape(problem.story or problem.ask) in pupils
        assert escape(problem.working) not in pupils
        assert escape(problem.worked) in key


def test_the_command_writes_a_sheet_and_its_key_and_replaces_nothing(tmp_path, capsys):
    command = ["worksheet", "bayes,", "counting", "--test", "--seed", "7", "--to", str(tmp_path / "new")]
    assert main(command) == main(command) == 0
    assert {path.name: path.read_text("utf-8") for path in (tmp_path / "new").iterdir()} == mnb.end_test(
        ["bayes", "counting"], seed=7
    ).files()
    assert main([*command, "--level", "3"]) == 1
    assert main(["worksheet"]) == 1
    errors = capsys.readouterr().err
    assert "already there" in errors
    assert all(skill in errors for skill in SKILLS)


@pytest.mark.slow
def test_the_pack_has_every_skill_and_every_link_leads_somewhere():
    pages = sheets.for_the_pack()
    links = {f"practice/{name}" for name in re.findall(r'href="(.*?)"', pages["practice/index.html"])}
    assert links == pages.keys() - {"practice/index.html"}
    assert len(links) == 2 * (len(SKILLS) + 2)


def test_a_reworded_and_reordered_question_comes_back_and_is_marked_alike(tmp_path, monkeypatch):
    def template(words, flip):
        def counters(rng):
            colour, have = rng.choice([("red", 2), ("blue", 3)][::flip])
            size = rng.randint(11, 13)
            wrong = [
                ("odds", Fraction(have, size - have), words),
                ("opposite", 1 - Fraction(have, size), "No."),
            ]
            return Problem(f"{words} {colour} {size}", Fraction(have, size), "", "", *wrong[::flip])

        return counters

    monkeypatch.setitem(TEMPLATES, ("scale", 1), [template("Which?", 1)])
    before = kernel(tmp_path, "scale")
    get_wrong(before)
    assert "Which?" not in hand_in.to_json(before.book.work)
    monkeypatch.setitem(TEMPLATES, ("scale", 1), [TEMPLATES["scale", 2][0], template("Lequel ?", -1)])
    remade.cache_clear()
    after = kernel(tmp_path, "scale")
    old, new = before.drill.question, after.drill.question
    assert (new.key, repr(new)) == (old.key, repr(old).replace("Which?", "Lequel ?"))
    [asked] = after.drill.records["scale"].questions
    for attempt in (asked.attempt, new.check.attempt(after.book.work)):
        assert [(tried.right, tried.mistake) for tried in attempt.tries] == [(False, "odds")]


@pytest.mark.parametrize("numbers", [(), (99, 99), ("x",) * 50, (0.5,) * 50])
def test_numbers_that_fit_no_template_make_no_question(numbers):
    names = [f"{skill}.{level}.{each.__name__}" for (skill, level), all in TEMPLATES.items() for each in all]
    assert not any(remade(f"{name}.ab", numbers) for name in [*names, "scale.1.gone"])


def test_a_question_left_half_done_in_the_last_release_comes_back(tmp_path):
    key = "trees.2.7.dc46ae"
    kernel(tmp_path).book.add(Practised(key, "1/1000", False, "A reply, as it was stored."))
    panel = kernel(tmp_path)
    assert (panel.drill.question.key, "Not yet" in words(panel)) == (key, True)
    get_right(panel)
    [asked] = panel.drill.records["trees"].questions
    assert (asked.level, asked.first_time, asked.solved) == (2, False, True)


def test_a_second_name_never_takes_the_first_pupils_stars(tmp_path):
    panel = kernel(tmp_path, "counting")
    get_right(panel, 3)
    press(panel, "Name and code")
    fill(panel, Name_or_group="Ann")
    press(panel, "Start afresh")
    fill(panel, Name_or_group="Bo")
    press(panel, "Yes")
    stars = {work.name: skill_records(work)["counting"].passed for work in panel.book.kept.works().values()}
    assert (stars, panel.book.work.name) == ({"Ann": 1, "Bo": 0}, "Bo")
