"""The teacher's page and the projector, with no server."""

import re
import shutil
import time
from html import unescape
from pathlib import Path

import pytest

from muppetnb.classes import Hold, LiveClass
from muppetnb.course import numbers, plan
from muppetnb.lessons.kinds.secret.spinner import SecretSpinner
from muppetnb.lessons.kinds.secret.verdicts import EvidenceCheck
from muppetnb.lessons.questions import Question
from muppetnb.lessons.workbook import Workbook
from muppetnb.pages.markbook import tab
from muppetnb.pages.rooms import Visits
from muppetnb.pages.teacher.invitation import Invitation
from muppetnb.pages.teacher.page import TeacherPage
from muppetnb.pages.teacher.projector import ProjectorPage
from muppetnb.reports import presence
from muppetnb.reports.classes import of_class
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from muppetnb.widgets.painter import Painter
from tests.lessons.pupils import right_answer
from tests.live.made_up_class import answer, seat, turn_to
from tests.live.tables import Kernel, begun
from tests.pages.teaching import act, seen, states, tap
from tests.widgets.driving import fill, find, on_show, open_widgets, press

INVITATION = Invitation("http://127.0.0.1:8412/abcd-efgh", True, 50)
EXACT = 4  # its place in lesson 2


def own_book(live):
    return of_class(Store(live.folder), live.name)


@pytest.fixture
def page(tmp_path, monkeypatch):
    monkeypatch.setattr(tab, "CHART_SECONDS", 0)
    founder = LiveClass(Folder(tmp_path), "8B")
    founder.found()
    founder.set_open("2")
    return TeacherPage(own_book(founder), INVITATION)


@pytest.fixture
def live(page):
    return page.live


@pytest.fixture
def projector(live):
    return ProjectorPage(own_book(live), INVITATION)


def test_an_empty_class_is_told_how_to_let_pupils_in(page, projector):
    for text in (seen(page), seen(projector)):
        assert INVITATION.link in text
        assert "QR code" in text
        assert "--ip 0.0.0.0" in text


def test_the_grid_tells_how_each_pupil_is_getting_on(live, page):
    books = {name: seat(live, name) for name in ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")}
    exact = books["Ann"].plan.step("exact")
    answer(books["Bo"], "exact", "2/5")
    answer(books["Cy"], "exact", "1/3", "2/5")
    books["Di"].help_with(exact)
    answer(books["Di"], "exact", "0.4")
    answer(books["Ed"], "exact", "1/3")
    for _ in range(3):
        books["Ed"].help_with(exact)
    answer(books["Flo"], "exact", "1/3", "1/2", "0.9")
    answer(books["Gus"], "exact", "1/3")
    books["Hal"].reveal(["exact"])
    answer(books["Hal"], "exact", "2/5")
    assert states(page, EXACT + 1) == {
        "Ann": "Not tried",
        "Bo": "Right first time",
        "Cy": "Right after tries or hints",
        "Di": "Right after tries or hints",
        "Ed": "Answer shown",
        "Flo": "Stuck",
        "Gus": "Not right yet",
        "Hal": "Answer shown",
    }
    assert re.search(r"4×.*1/3.*That is the first roll alone", seen(page), re.DOTALL)


def test_going_quiet_on_a_wrong_answer_is_being_stuck_but_not_in_a_pause(live, page, monkeypatch):
    for name, key in (("Ann", "exact"), ("Bo", "explain")):
        answer(book := seat(live, name), "exact", "1/3")
        turn_to(book, key)
    later = time.time() + presence.QUIET_SECONDS_TO_BE_STUCK + 5
    monkeypatch.setattr(presence.time, "time", lambda: later)
    assert states(page, EXACT + 1) == {"Ann": "Stuck", "Bo": "Not right yet"}
    press(page, "Pause everybody", "Paused: carry on")
    assert states(page, EXACT + 1) == {"Ann": "Not right yet", "Bo": "Not right yet"}


def test_a_pair_is_on_one_page_and_its_goes_count_once(live, page):
    pair = seat(live, "Ann", "Bo")
    pair.count(pair.plan.board, {"pool": 8, "back 5": 12})
    turn_to(pair, "exact")
    assert len(re.findall(r'title="On page \d+, The whole jump\."', seen(page))) == 2
    press(page, "Results")
    assert "8 in 20, or 40%" in seen(page)
    fill(page, Group="Window", Successes="2", Tries="20")
    press(page, "Add this group")
    assert "10 in 40, or 25%" in seen(page)
    fill(page, Take_out="Window")
    press(page, "Remove this group")
    assert "8 in 20, or 40%" in seen(page)


def test_the_grid_tells_who_is_in_another_room_or_not_connected(live, page):
    for name, room in (("Ann", "practice"), ("Bo", "lesson/3"), ("Cy", "fraggle-rock"), ("Di", "lesson/2")):
        Visits(live.store_of(seat(live, name).pupil)).note(room)
    live.set_online("device-3", False)
    assert re.findall(r'title="([^"]+)">(\w+)<', seen(page).partition("<tbody>")[2]) == [
        ("In practice.", "away"),
        ("In lesson 3.", "away"),
        ("In Fraggle Rock.", "away"),
        ("Not connected.", "off"),
    ]


def test_a_cell_shows_the_tries_and_the_diagrams(live, page):
    ann = seat(live, "Ann")
    tree = ann.plan.step("two-rolls")
    answer(ann, "two-rolls", tree.as_typed(dict.fromkeys(tree.places, "1/3")), right_answer(tree))
    act(page, "choose", ann.pupil, "two-rolls")
    assert all(tree.drawn(typed) in seen(page) for typed in ann.work.answer("two-rolls").tries)


def test_a_hold_follows_its_range_and_outlasts_a_reload(live, page):
    fill(page, to="1", Pages="3")
    press(page, "Hold the class")
    assert live.pacing.hold == Hold("2", 3, 3)
    fill(page, to="5")
    again = TeacherPage(own_book(live), INVITATION)
    assert (find(again, "Pages").value, find(again, "to").value) == ("3", "5")
    press(again, "Let them go on")
    assert again.live.pacing.hold is None


def test_the_exact_answer_is_on_no_chart_until_it_is_revealed(live, page, projector):
    ann = seat(live, "Annabel")
    answer(ann, "guess", "30%")
    ann.count(ann.plan.board, {"pool": 1, "back 5": 3})
    answer(ann, "exact", "2/5")
    press(page, "Results")
    tap(page, "Reveal the exact answer")
    assert "What is the chance that his jump" in seen(projector)
    assert "exact chance" not in seen(projector)
    assert "Annabel" not in seen(projector)
    press(page, "Reveal it")
    assert {step for _, step in live.pacing.revealed} == {"simulation", "compare", "exact"}
    assert seen(projector).count("The exact chance is 2/5") == 3
    tap(page, "Reveal the exact answer")
    assert "exact chance" not in seen(projector)


def test_the_projector_shows_what_was_chosen_as_it_stood_and_as_text(live, page, projector):
    texts = {
        "<i>Annabel": "<b>Roll again</b> is no miss.",
        "Boris": "Five faces end it.",
        "Cyril": "I do not know.",
    }
    books = [seat(live, name) for name in texts]
    for book, text in zip(books, texts.values(), strict=True):
        answer(book, "explain", text)
    press(page, "Answers")
    for book in books[:2]:
        act(page, "show", "explain", book.work.entries[-1].id)
    books[1].draft(books[1].plan.step("explain"), "Something rude")
    wall = seen(projector)
    assert [text in unescape(wall) for text in texts.values()] == [True, True, False]
    assert not re.search("rude|Annabel|Boris", wall)
    assert not re.search("<b>Roll|<i>Ann", wall + seen(page))
    press(page, "Progress", "Clear the projector")
    assert "<i>Ann" not in seen(page)
    assert "Five faces" not in seen(projector)


def test_the_projector_can_show_a_table_and_the_figures(live, page, projector):
    table = begun([Kernel(live.folder.path, name) for name in ("Annabel", "Boris")], "fraggle-rock")
    press(page, "Games")
    assert "Annabel and Boris" in seen(page)
    act(page, "project", "table", table)
    assert not re.search("Annabel|Boris", seen(projector))
    assert any(isinstance(each, Painter) for each in on_show(projector))
    act(page, "project", "figures")
    assert "No game at a table has finished" in seen(projector)
    act(page, "project", "figures")
    assert "QR code" in seen(projector)


def test_renaming_merging_and_removing(live, page):
    ann, second = seat(live, "Ann"), seat(live, "Ann")
    answer(second, "exact", "2/5")
    tap(page, "Ann (2)")
    fill(page, Name="Half typ")
    seat(live, "Bo")
    assert find(page, "Name").value == "Half typ"
    press(page, "Merge", "No")
    assert len(live.roster.pupils) == 3
    press(page, "Merge", "Merge them")
    assert states(page, EXACT + 1) == {"Ann": "Right first time", "Bo": "Not tried"}
    tap(page, "Ann")
    fill(page, Name="Annie")
    press(page, "Rename")
    press(page, "Remove from the class", "Remove", "Class")
    act(page, "restore", ann.pupil)
    assert "Annie" in [each.name for each in live.roster.pupils.values()]
    page.book.remove_pupil(ann.pupil)
    act(page, "delete", ann.pupil)
    assert live.roster.removed
    press(page, "Yes, delete this pupil")
    assert ann.pupil in live.roster.erased


def test_lessons_and_the_door_open_and_close(live, page, tmp_path):
    shutil.copy(Path(__file__).parent.parent / "cases/coins.md", tmp_path)
    press(page, "Class")
    act(page, "door")
    assert not live.roster.door_is_open
    assert "The door is closed" in seen(page)
    fill(page, Your_own_lesson="nothing.md")
    press(page, "Open it")
    assert "nothing.md" in page.tab.notice.text
    fill(page, Your_own_lesson="coins.md")
    press(page, "Open it")
    act(page, "open", "2")
    assert live.pacing.open_lessons == ["coins"]
    assert page.view.plan.id == "coins"
    (tmp_path / "coins.md").unlink()
    assert TeacherPage(own_book(live), INVITATION).view.plan.title == page.view.plan.title
    (tmp_path / "coins.md").write_text("No lesson at all")
    assert "coins.md" in seen(page)


@pytest.mark.slow
def test_every_lesson_shows_its_answers_and_leaves_nothing_open(live, page):
    seat(live, "Ann")
    bo = seat(live, "Bo").pupil

    def visit(lesson):
        book = Workbook(plan(lesson), live.store_of(bo))
        for step in book.plan.steps:
            if isinstance(step, SecretSpinner):
                book.add(step.next_spins(book.work, step.goes))
            elif isinstance(step, Question) and not isinstance(step, EvidenceCheck):
                answer(book, step.key, right_answer(step))
        fill(page, Showing=str(lesson))
        for name in ("Answers", "Games", "Class", "Progress"):
            press(page, name)
            text = seen(page)
        assert f"Ann, question {len(page.view.plan.questions)}: Not tried" in text
        for question in book.plan.questions:
            act(page, "choose", bo, question.key)
        return open_widgets()

    assert len({visit(lesson) for lesson in numbers()}) == 1
    press(page, "Markbook")
    assert "8B: 2 pupils" in seen(page)
    live.delete()
    assert "This class has ended" in seen(page)
