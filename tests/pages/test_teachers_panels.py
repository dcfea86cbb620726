"""What the markbook and the live page do alike, since they are made of the same panels."""

import os
import re

import pytest

import muppetnb as mnb
from muppetnb.classes import LiveClass
from muppetnb.lessons.workbook import Workbook
from muppetnb.pages.markbook import tab
from muppetnb.pages.markbook.panel import MarkbookPanel, TallyPanel
from muppetnb.pages.teacher.invitation import Invitation
from muppetnb.pages.teacher.page import TeacherPage
from muppetnb.pages.teacher.projector import ProjectorPage
from muppetnb.reports.classes import of_class
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from tests.classes.test_markbook_live import code, reopened
from tests.lessons.lesson_files import HEAD, block, saved
from tests.live.made_up_class import answer, seat
from tests.pages.teaching import seen, states, tap
from tests.widgets.driving import downloaded, fill, find, on_show, press

INVITATION = Invitation("http://127.0.0.1:8412/abcd-efgh", True, 50)
EXACT, EXPLAIN = 5, 8  # their numbers in lesson 2


def own_book(live):
    return of_class(Store(live.folder), live.name)


@pytest.fixture
def live(tmp_path, monkeypatch):
    monkeypatch.setattr(tab, "CHART_SECONDS", 0)
    live = LiveClass(Folder(tmp_path), "8B")
    live.found()
    live.set_open("2")
    return live


@pytest.fixture(params=["markbook", "live"])
def page(request, live):
    if request.param == "live":
        return TeacherPage(own_book(live), INVITATION)
    return MarkbookPanel(reopened(live.folder.path))


def go(page, name):
    """To one of the markbook's tabs, wherever this page has it."""
    in_the_live_page = {"Questions": ["Progress"], "Tally and codes": ["Results"]}.get(
        name, ["Markbook", name]
    )
    press(page, *(in_the_live_page if isinstance(page, TeacherPage) else [name]))


def on_disk(live):
    return b"".join(each.read_bytes() for each in live.folder.path.rglob("*") if each.is_file()).decode()


def own_lesson(live, *blocks):
    """Write or correct the class's own lesson."""
    file = live.folder.path / "socks.md"
    before = file.stat().st_mtime if file.exists() else 0
    saved(live.folder.path, HEAD + "".join(blocks))
    os.utime(file, (before + 10, before + 10))
    live.offer("mine", file)
    live.set_open("mine")
    return mnb.lesson(file).book.plan


def show_own_lesson(page):
    page.catch_up()
    fill(page, **{"Showing" if isinstance(page, TeacherPage) else "Lesson": "mine"})


def play(faces, event):
    use = 'id = "p"', 'experiment = "e"', f'event = "{event}"'
    return block("experiment", 'id = "e"', faces) + block("play", *use)


def test_deleting_a_removed_pupil_takes_her_marked_answer_and_its_comment(live, page):
    answer(seat(live, "Annabel"), "explain", "Quokkas roll again.")
    go(page, "Written answers")
    fill(page, Mark="2", Comment="Why quokkas?")
    assert all(text in on_disk(live) for text in ("Annabel", "Quokkas roll", "Why quokkas?"))
    go(page, "Questions")
    tap(page, "Annabel")
    press(page, "Remove from the class", "Remove")
    press(page, "Class") if isinstance(page, TeacherPage) else go(page, "Class list")
    tap(page, "Delete for good")
    press(page, "Yes, delete this pupil")
    assert not re.search("Annabel|uokkas", on_disk(live) + seen(page))


def test_nobody_is_deleted_if_the_class_changed_after_the_question(live, page):
    seat(live, "Ann")
    go(page, "Delete")
    fill(page, Pupil="Ann")
    press(page, "Delete this pupil")
    seat(live, "Ann")
    press(page, "Yes, delete this pupil")
    assert "nothing was deleted" in seen(page)
    assert len(page.book.pupils()) == 2


def test_renaming_merging_and_removing_can_each_be_undone(live, page):
    seat(live, "Ann")
    answer(seat(live, "Annie"), "exact", "2/5")
    go(page, "Questions")
    before = states(page, EXACT)
    assert before == {"Ann": "Not tried", "Annie": "Right first time"}
    for typed, presses, after in [
        ({"Name": "Bo"}, ["Rename"], {"Ann": "Not tried", "Bo": "Right first time"}),
        ({"Same as": "Ann"}, ["Merge", "Merge them"], {"Ann": "Right first time"}),
        ({}, ["Remove from the class", "Remove"], {"Ann": "Not tried"}),
    ]:
        tap(page, "Ann")
        tap(page, "Annie")
        fill(page, **typed)
        press(page, *presses)
        assert states(page, EXACT) == after
        tap(page, "Undo")
        assert states(page, EXACT) == before


def test_last_week_s_merge_is_undone_from_the_class_list(live, page):
    seat(live, "Ann"), seat(live, "Annie")
    reopened(live.folder.path).merge("Annie", "Ann")
    go(page, "Class list")
    tap(page, "Undo", after="Annie was merged into Ann.")
    assert [each["name"] for each in page.book.pupils()] == ["Ann", "Annie"]


def test_same_as_never_keeps_the_last_merge_s_pupil(live, page):
    for name in ("Ann", "Annie", "Bo", "Cy", "Cy"):
        seat(live, name)
    go(page, "Questions")
    tap(page, "Annie")
    fill(page, Same_as="Ann")
    press(page, "Merge", "Merge them")
    tap(page, "Bo")
    assert find(page, "Same as").label == "Choose a pupil"
    tap(page, "Cy (2)")
    assert find(page, "Same as").label == "Cy"
    press(page, "Merge")
    tap(page, "Bo")
    assert "one person" not in seen(page)


def test_a_removed_namesake_is_told_apart(live, page):
    seat(live, "Ann")
    page.book.remove_pupil(seat(live, "Ann").pupil)
    go(page, "Class list")
    tap(page, "Delete for good", after="Ann (2)")
    assert re.search(r"Delete.*Ann \(2\)", seen(page))
    press(page, "No")
    tap(page, "Bring back")
    assert [each["name"] for each in page.book.pupils()] == ["Ann", "Ann (2)"]


def test_a_corrected_answer_reaches_the_grid_and_the_download(live, page):
    def check(right):
        return block(
            "check", 'id = "q"', 'ask = "Half?"', f'answer = "{right}"', 'worked = "So."', 'hints = ["Hm."]'
        )

    plan = own_lesson(live, check("1/3"))
    Workbook(plan, live.store_of(seat(live, "Ann").pupil)).answer(plan.step("q"), "1/2")
    show_own_lesson(page)
    go(page, "Questions")
    assert states(page, 1) == {"Ann": "Not right yet"}
    own_lesson(live, check("1/2"))
    assert states(page, 1) == {"Ann": "Right first time"}
    go(page, "Lessons")
    assert ">1/1<" in seen(page)
    assert b"Ann,mine,q,True,True" in downloaded(page, "Download CSV")[1]


def test_a_corrected_event_reaches_the_charts_and_the_projector(live, page):
    plan = own_lesson(live, play("bag = { red = 1, blue = 1 }", "red"))
    Workbook(plan, live.store_of(seat(live, "Ann").pupil)).count(plan.board, ["red", "red", "blue"])
    show_own_lesson(page)
    go(page, "Tally and codes")
    projector = ProjectorPage(own_book(live), INVITATION)
    assert all("with 66.7% in the middle" in seen(each) for each in (page, projector))
    own_lesson(live, play("bag = { red = 1, blue = 1 }", "blue"))
    assert all("with 33.3% in the middle" in seen(each) for each in (page, projector))


def test_the_teacher_is_asked_about_goes_that_cannot_be_followed(live, page):
    plan = own_lesson(live, play("bag = { red = 3, blue = 5 }", "red"))
    Workbook(plan, live.store_of(seat(live, "Ann").pupil)).count(plan.board, ["red", "red", "blue"])
    show_own_lesson(page)
    go(page, "Questions")
    assert "no longer has" not in seen(page)
    own_lesson(live, play("bag = { rouge = 4, bleu = 5 }", "rouge"))
    assert "no longer has" in seen(page)
    press(page, "Match them")
    assert "Choose an outcome beside" in seen(page)

    def match(stored, today):
        find(page, "Stored as").label = next(
            text for text, _ in find(page, "Stored as").options if stored in text
        )
        fill(page, Is_now=today)
        press(page, "Match them")
        return page.book.pooled("mine")

    match("red", "rouge")
    assert match("blue", "rouge") == (3, 3)
    assert "no longer has" not in seen(page)
    go(page, "Tally and codes")
    assert match("blue", "None: leave them out") == (2, 2)
    assert match("blue", "bleu") == (2, 3)


def test_a_comment_beside_a_mark_that_is_no_number_is_kept(live, page):
    answer(seat(live, "Ann"), "explain", "It is rolled again.")
    go(page, "Written answers")
    fill(page, Mark="B", Comment="Say why ")
    assert "A mark is a number" in seen(page)
    assert (find(page, "Mark").value, find(page, "Comment").value) == ("B", "Say why ")
    [row] = [each for each in reopened(live.folder.path).rows() if each["question"] == "explain"]
    assert (row["mark"], row["comment"]) == (None, "Say why")
    fill(page, Mark="2")
    assert "A mark is a number" not in seen(page)
    reopened(live.folder.path).mark("Ann", 2, "explain", 3, "From the other page")
    page.catch_up()
    assert find(page, "Comment").value == "From the other page"
    go(page, "Questions")
    assert states(page, EXPLAIN) == {"Ann": "Marked 3"}


def test_each_partner_s_dot_is_her_own_score_after_they_split(live, page):
    pair = seat(live, "Ann", "Bo")
    pair.count(pair.plan.board, {"pool": 7, "back 5": 1})
    bo = Workbook(pair.plan, live.store_of(live.roster.on("device-0")[1].id))
    bo.count(pair.plan.board, {"pool": 3, "back 5": 7})
    go(page, "Tally and codes")
    assert "from 55.6% to 87.5%" in seen(page)
    assert "10 in 18" in seen(page)


def test_the_class_list_shows_ids_and_emails(live, page):
    page.book.set_class_list("Name,ID,Email\nAnn Lee,<i>7,ann@school.example\nBo Chen,8,bo@school.example\n")
    go(page, "Class list")
    assert "Ann Lee</th><td>&lt;i&gt;7</td><td>ann@school.example" in seen(page)


def test_one_lesson_of_a_pupil_s_work_is_moved(live, page):
    answer(seat(live, "Ann"), "exact", "2/5")
    seat(live, "Bo")
    go(page, "One pupil")
    assert "This came live as Ann." in seen(page)
    fill(page, **{"If not hers, it belongs to": "Bo"})
    press(page, "Move it", "Next pupil")
    assert find(page, "Pupil").label == "Ann"
    go(page, "Questions")
    assert states(page, EXACT) == {"Ann": "Not tried", "Bo": "Right first time"}


def test_an_idle_page_draws_nothing(live, page, monkeypatch):
    answer(seat(live, "Ann"), "explain", "It is rolled again.")
    for name in ("Questions", "Lessons", "One pupil", "Written answers", "Class list", "Tally and codes"):
        go(page, name)
        page.catch_up()
        with monkeypatch.context() as patch:
            for each in filter(lambda each: isinstance(each, tab.Tab), on_show(page)):
                patch.setattr(each, "draw", lambda: pytest.fail("It was drawn again."))
            page.catch_up()


def test_the_teacher_is_told_of_unsaved_work_on_every_tab_and_the_projector_is_not(live):
    annabel = seat(live, "Annabel")
    page, projector = TeacherPage(own_book(live), INVITATION), ProjectorPage(own_book(live), INVITATION)
    assert "is not saved" not in seen(page)
    (in_the_way := live.store_of(annabel.pupil).path("lesson-2")).touch()
    annabel.count(annabel.plan.board, ["pool"])
    for name in page.tabs:
        press(page, name)
        assert "The latest work of Annabel is not saved" in seen(page)
    assert "Annabel" not in seen(projector)
    in_the_way.unlink()
    annabel.journal.save()
    assert "is not saved" not in seen(page)


def test_a_new_class_has_the_teacher_s_own_lessons(tmp_path):
    file, book = saved(tmp_path, HEAD + play("bag = { red = 1, blue = 1 }", "red")), reopened(tmp_path)
    book.learn(plan := mnb.lesson(file).book.plan)
    tally = TallyPanel(book, 2)
    fill(tally, New_class="9C")
    press(tally, "Start this class")
    (pupil := Workbook(plan, Store(None))).count(plan.board, ["red"])
    fill(tally, Lesson="mine", Codes_or_a_table=code(pupil))
    press(tally, "Add what I pasted")
    assert (tally.book.name, tally.book.pooled("mine")) == ("9C", (1, 1))
    assert "1 group: 1 in 1" in seen(tally)
