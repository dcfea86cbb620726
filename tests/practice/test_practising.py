"""A pupil at the practice widget, and a teacher printing sheets."""

import re
from dataclasses import replace

import pytest
from markupsafe import escape

import muppetnb as mnb
from muppetnb.cli import main
from muppetnb.exercises import sheets
from muppetnb.exercises.record import skill_records
from muppetnb.lessons.skills import SKILLS
from muppetnb.lessons.templates import TEMPLATES
from muppetnb.pages.lesson.practice_panel import PracticePanel
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from muppetnb.work import hand_in
from tests.widgets.driving import copied, fill, on_show, open_widgets, press, words


def kernel(folder, *skills, notebook="practice.ipynb", **options):
    return PracticePanel(Store(Folder(folder), notebook=notebook), skills or tuple(SKILLS), **options)


def say(panel, typed):
    fill(panel, Your_answer=str(typed))
    press(panel, "Check")


def get_right(panel, times=1):
    for _ in range(times):
        say(panel, panel.drill.question.problem.answer)
        press(panel, "Next question")


def get_wrong(panel):
    value, reply, _ = panel.drill.question.check.misconceptions[0]
    say(panel, value)
    return reply


def labels(panel):
    return [getattr(widget, "description", "") for widget in on_show(panel)]


def test_a_mistake_gets_its_reply_and_nothing_is_sent_before_it_is_due(tmp_path):
    panel = kernel(tmp_path, "multiply")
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
    reply = get_wrong(panel)
    press(panel, "Check")
    get_right(panel)
    record = skill_records(panel.book.work)["counting"]
    assert [(asked.first_time, asked.solved) for asked in record.questions] == [
        (True, True),
        *[(False, True)] * 2,
    ]
    assert [tried.misconception for tried in record.questions[-1].tries] == [reply, ""]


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


def test_her_record_outlasts_the_templates(tmp_path, monkeypatch):
    before = kernel(tmp_path, "counting", level=1)
    get_right(before, 3)
    get_wrong(before)
    old = TEMPLATES["counting", 2][0]
    monkeypatch.setitem(TEMPLATES, ("counting", 1), [lambda rng: replace(old(rng), hint="New.")])
    after = kernel(tmp_path, "counting", level=1)
    assert after.drill.records["counting"].first_time == (3, 4)
    assert "Not yet" not in words(after)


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
        (lambda: mnb.worksheet("venn", versions=0), "from 1 to 8"),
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
        assert escape(problem.ask) in pupils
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


def test_the_pack_has_every_skill_and_every_link_leads_somewhere():
    pages = sheets.for_the_pack()
    links = {f"practice/{name}" for name in re.findall(r'href="(.*?)"', pages["practice/index.html"])}
    assert links == pages.keys() - {"practice/index.html"}
    assert len(links) == 2 * (len(SKILLS) + 2)
