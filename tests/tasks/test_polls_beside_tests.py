import io
from datetime import date

import openpyxl

from muppetnb.classes.polls import ClassPolls
from muppetnb.lessons.widgets.step_panel import StepPanel
from tests.pages.teaching import seen
from tests.tasks.school import hand_in, sent
from tests.tasks.test_sitting_a_test import opened, started
from tests.widgets.driving import downloaded, on_show, press, words


def test_a_poll_waits_until_she_has_handed_in(school):
    opened(school)
    ann, bo, teacher = started(school, "Ann Lee"), school.pupil("Bo Diaz"), school.teacher()
    for page in (ann, bo):
        school.live.set_online(page.device, True)
    ClassPolls(school.live).ask("How lucky are you?", "chance")
    assert "How lucky" in words(bo)
    assert "How lucky" not in sent(ann)
    press(teacher, "Ask")
    assert "Still to answer: <bdi>Bo Diaz</bdi>" in seen(teacher)
    hand_in(ann)
    ann._poll()
    assert "How lucky" in words(ann)


def test_a_test_that_is_opened_during_a_poll_comes_on_show_for_those_who_have_it(school):
    ann, bo, teacher = school.pupil("Ann Lee"), school.pupil("Bo Diaz"), school.teacher()
    for page in (ann, bo):
        school.live.set_online(page.device, True)
    ClassPolls(school.live).ask("How lucky are you?", "chance")
    opened(school, pupils=["Ann Lee"])
    for page in (ann, school.pupil("Ann Lee")):
        assert "How lucky" not in words(page)
    assert "How lucky" in words(bo)
    press(teacher, "Ask")
    assert "Still to answer: <bdi>Bo Diaz</bdi>" in seen(teacher)
    press(page, "Start the test")
    hand_in(page)
    assert "How lucky" in words(page)


def test_each_pupils_last_answer_to_a_poll_is_in_the_download(school):
    polls, ann, bo = ClassPolls(school.live), school.pupil("Ann Lee"), school.pupil("Bo Diaz")
    polls.ask("How lucky?", "chance")
    for page, typed in ((ann, "1/2"), (bo, "25%"), (ann, "3/4")):
        answer_poll(page, typed)
    polls.ask("Why?", "sentence")
    answer_poll(bo, "=1+1")
    press(teacher := school.teacher(), "Markbook")
    content = downloaded(teacher, "Download .xlsx")[1]
    assert list(openpyxl.load_workbook(io.BytesIO(content))["Ask the class"].values)[1:] == [
        ("Ann Lee", str(date.today()), 1, "How lucky?", "3/4 = 75%"),
        ("Bo Diaz", str(date.today()), 1, "How lucky?", "1/4 = 25%"),
        ("Bo Diaz", str(date.today()), 2, "Why?", "=1+1"),
    ]


def answer_poll(page, typed):
    [panel] = [each for each in on_show(page) if isinstance(each, StepPanel)]
    panel.book.answer(panel.step, typed)
