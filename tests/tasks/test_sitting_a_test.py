"""Tests on screen and on paper, and handing them back."""

import re
import shutil
from contextlib import suppress

import pytest

from muppetnb.classes import papers
from muppetnb.classes.entrance import Entrance
from muppetnb.classes.lessons import end_lesson
from muppetnb.course import find_plan
from muppetnb.errors import Refusal
from muppetnb.language import speaking
from muppetnb.lessons.skills import SKILLS
from muppetnb.pages.lesson.practice_panel import PracticePanel
from muppetnb.pages.pupil.page import PupilPage
from muppetnb.pages.whereabouts import bring_back, whereabouts_in
from muppetnb.reports.task_results import TaskState
from tests.pages.teaching import act, seen, tap
from tests.practice.pupil import right_answer
from tests.tasks.school import CASES, QUIZ, boxes, hand_in, put, sent
from tests.widgets.driving import downloaded, fill, find, press, words


def opened(school, plan=None, **options):
    task = school.setter.test_on_lesson(plan or school.quiz(), **options)
    school.setter.tasks.set_open(task, True)
    return task


def started(school, name):
    press(page := school.pupil(name), "Start the test")
    return page


def without_ids(text):
    return re.sub(r"(IPY_MODEL_|mnb-id-)\w+", "", text)


def test_her_page_is_the_same_for_a_right_answer_and_a_wrong_one(school):
    for name in ("sweets.md", "sweets.png"):
        shutil.copy(CASES / name, school.folder)
    opened(school, find_plan(school.folder / "sweets.md"))
    ann = started(school, "Ann Lee")
    assert "data:image/png" in sent(ann)
    for label, box in boxes(ann).items():
        question, pages = box.part.question, []
        if label == "1b":
            wrong = [question.as_typed(dict.fromkeys(question.places, "1/99"))]
        else:
            wrong = [
                "1/99",
                f"{float(question.answer):.1f}",
                *(str(e.value) for e in question.misconceptions if e.value < 1),
            ]
        for typed in [None, *wrong]:
            typed = put(ann, label, typed).input.value
            page = sent(school.pupil("Ann Lee", "reloaded")) + sent(ann := school.pupil("Ann Lee"))
            assert not re.search(r"#[0-9a-f]{6}#[0-9a-f]{6}|✓|✗", page)
            assert 'data-verdict=\\"right' not in page
            pages.append(re.sub(r'"value": "(?!<)(\\.|[^"])*"', "", without_ids(page)))
        assert len(set(pages)) == 1


def test_no_hint_reply_or_solution_is_sent_until_it_is_handed_back(school):
    task, teacher = opened(school), school.teacher()
    ann = started(school, "Ann Lee")
    red = dict(school.row(task, "Ann Lee").sitting.paper.values)["red"]
    for label, typed in [("1", None), ("1", f"{red}/10"), ("2", "Red"), ("2", "Green"), ("3", "More green")]:
        put(ann, label, typed)
        assert "SECRET" not in sent(ann)
    hand_in(ann)
    assert "Your teacher has it" in words(ann)
    assert "SECRET" not in sent(ann)
    assert "out of" not in sent(ann)
    assert (school.row(task, "Ann Lee").marks, school.row(task, "Ann Lee").has_unmarked) == (1, True)
    act(teacher, "choose", "", "3")
    fill(teacher, Mark="4", Comment="Say <how> many")
    assert "out of 3, so it can&#39;t have 4" in seen(teacher)
    fill(teacher, Mark="2")
    tap(teacher, "Ann Lee, question 1: 0 of 2")
    fill(teacher, Mark="0.5")
    tap(teacher, "Hand back")
    press(teacher, "Hand it back")
    assert "3.5 out of 6" in words(ann)
    press(ann, "Test: A quiz")
    for text in ("Say &lt;how&gt; many", "SECRET working", "SECRET reply", "SECRET model", f"{red}/10"):
        assert text in words(ann)
    assert "SECRET" not in sent(school.pupil("Bo Diaz"))
    press(ann, "Practise what I missed")
    assert isinstance(ann.room, PracticePanel)
    assert ann.room.drill.question.skill == "sample-space"
    tap(teacher, "Take it back")
    assert "Your teacher has it" in words(ann)


def in_spanish(school, page):
    places = whereabouts_in(page)
    with speaking("es"):
        bring_back(again := school.pupil("Ann Lee"), places)
    return again


def test_another_language_keeps_her_choice(school):
    opened(school)
    chosen = put(ann := started(school, "Ann Lee"), "2", "Red").input.value
    assert boxes(in_spanish(school, ann))["2"].input.value == chosen


def test_another_language_keeps_her_screen(school):
    opened(school, find_plan(3))
    press(ann := started(school, "Ann Lee"), "Next")
    assert in_spanish(school, ann).room.whereabouts == (1,)


def test_an_unreadable_answer_is_said_to_be_so(school):
    opened(school)
    ann = started(school, "Ann Lee")
    assert "can&#39;t be read" in words(put(ann, "1", "3 // 4 ?x"))
    press(ann, "Hand in")
    assert "You have not answered 2 and 3. Your answer to 1 can&#39;t be read." in words(ann)
    assert "be read" not in words(put(ann, "1", "3/4"))


def test_all_else_is_shut_on_each_of_her_devices_and_to_a_partner(school):
    school.live.set_open("2")
    other = school.pupil("Ann Lee", "phone")
    school.live.sign_in("phone", other.pupils[0].id, is_own=True)
    task = opened(school)
    press(other, "Practice")
    ann = started(school, "Ann Lee")
    assert not other.admits({"event": "click"})
    assert other.sitting == task
    assert find(ann, "Practice").disabled
    for room in ("practice", "lesson/2", "fraggle-rock"):
        with pytest.raises(Refusal):
            ann.enter(room)
    put(ann, "1", "1/2")
    other._poll()
    assert boxes(other)["1"].input.value == "1/2"
    school.live.sign_in("Ann Lee", school.book.register.find("Bo Diaz").id)
    assert "done alone" in words(ann)
    assert not boxes(ann)
    school.live.leave("Ann Lee", school.book.register.find("Bo Diaz").id)
    hand_in(ann)
    assert school.row(task, "Bo Diaz").state is TaskState.NOT_BEGUN
    school.setter.hand_back(school.book.tasks.rows(task))
    press(ann, task.title)
    school.live.sign_in("Ann Lee", school.book.register.find("Cy Wu").id)
    press(ann, "Lessons")
    assert "alone on a device" in words(ann)
    assert "0 out of 6" not in sent(ann)


def test_a_running_test_keeps_its_device_from_anybody_else(school):
    def is_let_in(typed, device="Ann Lee", **options):
        with suppress(Refusal):
            Entrance.of(school.live).enter(device, typed, **options)
            school.live.leave(device)
            return True
        return False

    task, code_of = opened(school), school.book.code_of
    ann = started(school, "Ann Lee")
    assert not is_let_in("A partner")
    press(ann, "Ann Lee", "Sign out", "Yes")
    school.restart()
    assert not any(map(is_let_in, ["Zed", "Cy Wu", code_of("Bo Diaz")]))
    assert not is_let_in("Ann Lee", as_newcomer=True)
    assert is_let_in(code_of("Bo Diaz"), "another")
    assert is_let_in(code_of("Ann Lee"))
    (entrance := Entrance.of(school.live)).scan("Ann Lee", code_of("Bo Diaz"))
    page = school.pages["open"] = PupilPage(school.live, "Ann Lee")
    assert "still running" in words(page)
    fill(page, Your_name_or_code="Bo Diaz")
    press(page, "Join", "Ask my teacher")
    [request] = entrance.requests()
    entrance.let_in(request.id, request.pupils[0].id)
    assert [each.name for each in page.pupils] == ["Bo Diaz"]
    assert not is_let_in("Yan")
    school.setter.tasks.set_open(task, False)
    assert is_let_in("Yan")


def test_while_she_sits_a_name_waits_for_the_teacher_in_any_browser(school):
    def arrives(device, name, *buttons):
        page = school.pages[device] = PupilPage(school.live, device)
        fill(page, Your_name_or_code=name)
        press(page, "Join", *buttons)
        assert not page.pupils
        assert "A test is going on" in words(page)
        assert "Your number is" in words(page)

    def on(device):
        return [each.name for each in school.live.roster.on(device)]

    opened(school)
    started(school, "Ann Lee")
    arrives("second browser", "Mallory")
    arrives("late", "Zed")
    arrives("listed", "cy")
    arrives("namesake", "Ann Lee", "I am somebody else", "Join")
    assert len(school.book.pupils()) == 3
    school.restart()
    school.live.set_door(False)
    teacher = school.teacher()
    assert "is new, and says: I am Mallory" in seen(teacher)
    tap(teacher, "No")
    assert not [each for each in school.folder.rglob("*.jsonl") if b"Mallory" in each.read_bytes()]
    tap(teacher, "Let in all who are not in doubt")
    assert list(map(on, ["second browser", "late", "listed", "namesake"])) == [[], ["Zed"], ["Cy Wu"], []]
    tap(teacher, "Let in as somebody new")
    assert on("namesake") == ["Ann Lee (2)"]
    assert "Start the test" in sent(school.pupil("Zed", "late"))


def test_two_who_ask_under_one_new_name_are_in_doubt(school):
    opened(school)
    started(school, "Ann Lee")
    for device in "ab":
        with pytest.raises(Refusal, match="A test is going on"):
            (entrance := Entrance.of(school.live)).enter(device, "Zed")
    assert entrance.clear_requests() == []
    entrance.let_in(entrance.requests()[0].id, "")
    assert entrance.clear_requests() == []
    [request] = entrance.requests()
    entrance.let_in(request.id, request.pupils[0].id)
    assert [each["name"] for each in school.book.pupils()][3:] == ["Zed"]


def test_a_device_is_free_once_she_has_gone_on_at_another(school):
    opened(school)
    press(started(school, "Ann Lee"), "Ann Lee", "Sign out", "Yes")
    assert boxes(school.pupil("Ann Lee", "spare"))
    assert school.pupil("Bo Diaz", "Ann Lee").pupils


def test_only_time_that_she_could_use_counts(school):
    task = opened(school, minutes=10)
    ann = started(school, "Ann Lee")
    put(ann, "1")
    school.wait(120)
    school.live.set_paused(True)
    school.wait(600)
    school.live.set_paused(False)
    school.seconds += 3600  # the laptop's lid was shut
    school.wait(5)
    assert "8 minutes left" in words(ann)
    school.restart()
    school.seconds += 900
    ann = school.pupil("Ann Lee")
    assert "8 minutes left" in words(ann)
    bo = started(school, "Bo Diaz")
    school.wait(540)
    assert "Your test is over" in words(ann)
    assert (school.row(task, "Ann Lee").state, school.row(task, "Ann Lee").marks) == (TaskState.TIME_UP, 2)
    tap(teacher := school.teacher(), "Ann Lee")
    fill(teacher, Extra_minutes="5")
    press(teacher, "Give the time")
    school.wait(0)
    assert "5 minutes left" in words(ann)
    assert "1:00 left" in words(bo)
    end_lesson(school.live)
    assert school.row(task, "Bo Diaz").state is TaskState.HANDED_IN
    school.wait(600)
    teacher.catch_up()
    press(teacher, "Let her go on")
    assert "5 minutes left" in words(school.pupil("Ann Lee"))
    assert "Start the test" not in sent(school.pupil("Cy Wu"))


def test_it_reads_and_marks_the_same_after_the_file_and_the_templates_change(school, monkeypatch):
    task, on_skills = opened(school), school.setter.test_on_skills(["complement"], 1, 1)
    ann = started(school, "Ann Lee")
    put(ann, "1")
    school.quiz(QUIZ.replace("10 green", "20 green").replace("+ 10", "+ 20").replace("of red?", "of pink?"))
    assert "10 green" in words(started(school, "Bo Diaz"))
    hand_in(ann)
    school.setter.tasks.set_open(on_skills, True)
    press(ann, "Start the test")
    story = put(ann, next(iter(on_skills.worth))).part.asked.story
    hand_in(ann)
    before = [school.row(each, "Ann Lee").marks for each in (task, on_skills)]
    (school.folder / "quiz.md").unlink()
    monkeypatch.setattr(papers, "remade", lambda *_: None)
    school.restart()
    assert [school.row(each, "Ann Lee").marks for each in (task, on_skills)] == before
    assert all(before)
    for each, text in ((task, "of red?"), (on_skills, story[:20])):
        school.setter.hand_back([school.row(each, "Ann Lee")])
        press(ann := school.pupil("Ann Lee"), "Lessons", each.title)
        assert text in words(ann).replace("&#39;", "'")


def test_a_sitting_follows_a_merge_and_its_undo_and_goes_with_her(school):
    task = opened(school)
    put(started(school, "Ann Lee"), "2", "Red")
    put(bo := started(school, "Bo Diaz"), "1")
    put(bo, "3", "Only Bo wrote this")
    school.setter.tasks.set_open(task, False)
    school.book.merge("Bo Diaz", "Ann Lee")
    assert school.row(task, "Ann Lee").sitting.has_twin
    school.setter.mark(school.row(task, "Ann Lee"), "3", 3, "Only Bo was told this")
    assert school.row(task, "Ann Lee").marks == 5
    school.book.undo_change(school.book.undoable()[0][0])
    assert [row.marks for row in school.book.tasks.rows(task)] == [0, 5, None]
    school.book.delete_pupil("Bo Diaz", for_good=True)
    assert not [file for file in school.folder.rglob("*.jsonl") if b"Only Bo" in file.read_bytes()]
    assert [row.marks for row in school.book.tasks.rows(task)] == [0, None]


def test_two_sittings_that_are_merged_are_one_paper_on_every_page(school):
    task = opened(school)
    put(started(school, "Ann Lee"), "1", "1/99")
    put(bo := started(school, "Bo Diaz"), "1", "1/98")
    school.book.merge("Bo Diaz", "Ann Lee")
    for typed in (None, "", None):
        put(bo, "1", typed)
        assert school.row(task, "Ann Lee").sitting.typed("1") == boxes(bo)["1"].input.value
    hand_in(bo)
    assert school.row(task, "Ann Lee").marks == 2


def test_a_test_that_she_began_while_merged_by_mistake_stays_hers(school):
    bo = school.pupil("Bo Diaz")
    school.book.merge("Bo Diaz", "Ann Lee")
    task = opened(school, pupils=["Ann Lee"])
    press(bo, "Start the test")
    school.book.undo_change(school.book.undoable()[0][0])
    put(bo, "1")
    hand_in(bo)
    assert [row.marks for row in school.book.tasks.rows(task)] == [None, 2]


def test_it_prints_for_each_pupil_and_takes_marks_from_paper(school):
    task, teacher = opened(school), school.teacher()
    sheets = downloaded(teacher, "Print a version for each")[1].decode().split('<section class="sheet">')[1:]
    assert len(sheets) == 3
    for sheet, row in zip(sheets, school.book.tasks.rows(task), strict=True):
        assert row.pupil.name in sheet
        assert f"holds {dict(row.sitting.paper.values)['red']} red" in sheet
        assert "SECRET" not in sheet
    assert "SECRET working" in downloaded(teacher, "Print the key")[1].decode()
    tap(teacher, "Cy Wu")
    for typed, refusal in (("2 1", "Type 3 marks"), ("2 2 1", "Question 2 is out of 1"), ("2 0 1,5", "")):
        fill(teacher, Marks_from_paper=typed)
        press(teacher, "Keep the marks")
        assert refusal in seen(teacher)
        assert school.row(task, "Cy Wu").marks == (None if refusal else 3.5)
    assert "Start the test" not in sent(school.pupil("Cy Wu"))


@pytest.mark.parametrize("level", [1, 2, 3])
def test_every_skill_can_be_dealt_and_a_right_answer_is_always_legible(school, level):
    task = school.setter.test_on_skills(SKILLS, level)
    row = school.row(task, "Ann Lee")
    parts = school.setter.posed(row)
    assert {part.asked.label: part.asked.marks for part in parts} == task.worth
    for part in parts:
        part.question.check_legible(right_answer(part.question))


def test_a_diagram_to_shade_does_not_tell_what_to_shade(school):
    text = '+++\nid = "quiz"\ntitle = "Sets"\n+++\n\n'
    text += '```shade\nid = "s"\nask = "Shade it."\nsets = ["cats", "dogs"]\nregion = "{}"\n```\n'
    regions = "cats and dogs", "not cats"
    assert len({school.quiz(text.format(each)).questions[0].blank_diagram() for each in regions}) == 1


def test_pupils_have_their_own_numbers_and_order_of_options(school):
    task, plan = opened(school), school.quiz()
    dealt = [papers.deal(task, plan, str(seed)) for seed in range(12)]
    assert len({paper.values for paper in dealt}) > 2
    assert len({paper.parts[1].options for paper in dealt}) > 5
    put(ann := started(school, "Ann Lee"), "2", "Green")
    assert boxes(ann)["2"].input._options_labels == school.row(task, "Ann Lee").sitting.paper.parts[1].options


def test_a_fault_in_its_lesson_is_not_quoted_to_a_pupil(school):
    (python := school.folder / "quiz.py").write_text("SECRET = 10\n", encoding="utf-8")
    (file := school.folder / "quiz.md").write_text(QUIZ.replace("+ 10", "+ @SECRET"), encoding="utf-8")
    school.live.offer("quiz", file, trust=True)
    task = opened(school, find_plan(file, trust=True))
    python.write_text("GREEN = 10\n", encoding="utf-8")
    school.restart()
    find(ann := school.pupil("Ann Lee"), "Start the test").click()
    assert "SECRET" not in sent(ann)
    assert "Tell your teacher" in words(ann)
    assert school.row(task, "Ann Lee").state is TaskState.NOT_BEGUN
