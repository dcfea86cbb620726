"""The teacher's tally, worked by its buttons."""

import re

import pytest

import muppetnb as mnb
from muppetnb.course import plan
from muppetnb.lessons.workbook import Workbook
from muppetnb.pages.markbook.tally_tab import TallyTab
from muppetnb.storage import Store
from muppetnb.work.hand_in import from_code
from tests.lessons.pupils import code_of, jumper, store_in
from tests.pages.teaching import seen as words
from tests.reports.test_tables import CLEAN, OLD_XLS, xlsx
from tests.widgets.driving import downloaded, fill, find, on_show, open_widgets, press, upload


@pytest.fixture
def tally():
    panel = mnb.tally(2)
    yield panel
    assert "Something went wrong" not in words(panel)


def paste(panel, text, *then):
    fill(panel, Codes_or_a_table=text)
    press(panel, "Add what I pasted", *then)


def type_in(panel, name, successes, tries="20"):
    fill(panel, Group=name, Successes=successes, Tries=tries)
    press(panel, "Add this group")


def choose(panel, label, option):
    find(panel, label).label = option


@pytest.mark.slow
def test_names_stay_text_and_answers_stay_hidden(tally):
    type_in(tally, "<i>$x$", "7")
    paste(tally, code_of(jumper(name="<script>")))
    paste(tally, "<i>,<script>,<u>\n<u>,1,2")
    assert "2 groups: 15 in 40" in words(tally)
    assert "2/5" not in words(tally)
    fill(tally, **{"Show the exact answer": True, "Show the pupils' answers": True})
    assert "The exact chance is 2/5" in tally.tab.charts.drawing
    assert "<b>1×</b><div><b>1/3 ≈ 33.3%</b>" in tally.tab.answers.drawing
    assert not re.search("<i>|<u>|<script>", words(tally))

    press(tally, "Remove the typed groups")
    assert "1 group: 8 in 20" in words(tally)
    assert "counted twice" not in words(tally)
    fill(tally, Lesson="3")
    assert "No results yet" in words(tally)


def test_each_typed_group_beside_codes_is_asked_about(tally):
    type_in(tally, "Window table", "8")
    type_in(tally, "Bo", "4")
    type_in(tally, "Real dice", "9")
    paste(tally, code_of(jumper(name="Ann")) + code_of(jumper(name="Bo Diaz", pool=5, missed=15)))
    [sheet] = [each for each in on_show(tally) if "Other goes" in getattr(each, "drawing", "")]
    assert "Window table with 8 in 20 was typed in, and may be the goes of Ann with 8 in 20." in sheet.drawing
    assert tally.book.pooled(2) == (30, 80)
    bo_is_other, window_is_same = (re.findall('data-act="(.*?)"', sheet.drawing)[n] for n in (1, 2))
    for act in [bo_is_other, window_is_same] * 2:  # as by a double click
        sheet.receive({"act": act}, [])
    press(tally, "Count them all")
    assert tally.book.pooled(2) == (26, 80)
    assert "counted twice" not in words(tally)


def test_a_table_is_shown_and_can_be_corrected_before_it_is_added(tally):
    paste(tally, "Gruppe;Würfe;Treffer\nZoë;20;8\nBo;25;11\nGesamt;45;19\nCy;20;lots\nDi;20;5")
    assert find(tally, "Add the ticked rows").disabled
    fill(tally, Column_1="name", Column_2="tries", Column_3="successes")
    assert [find(tally, f"Row {number}").value for number in range(2, 7)] == [True, True, False, False, True]
    assert find(tally, "Row 5").disabled
    assert "Look at 2 rows" in words(tally)
    assert tally.book.pooled(2) == (0, 0)
    fill(tally, Row_6=False)
    press(tally, "Add the ticked rows")
    assert "2 groups: 19 in 45" in words(tally)
    assert "Ticked" not in words(tally)


def test_a_waiting_table_can_be_edited_and_follows_the_lesson(tally):
    paste(tally, "Sam,30,20", "Edit as text")
    assert find(tally, "Codes or a table").value == "Sam,30,20"
    paste(tally, "Sam,3,20")
    fill(tally, Lesson="1")
    press(tally, "Add the ticked rows")
    assert (tally.book.pooled(1), tally.book.pooled(2)) == ((3, 20), (0, 0))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("answer", "pooled"),
    [("Replace the earlier table", (40, 100)), ("Add as other groups", (64, 160)), ("Discard", (24, 60))],
)
def test_a_table_that_comes_again_is_asked_about(tally, answer, pooled):
    paste(tally, "8,20\n9,20\n7,20", "Add the ticked rows")
    paste(tally, "8,20\n9,20\n7,20\n8,20\n8,20", "Add the ticked rows")
    assert tally.book.pooled(2) == (24, 60)
    press(tally, answer)
    assert tally.book.pooled(2) == pooled


@pytest.mark.slow
@pytest.mark.parametrize(
    ("answer", "pooled"), [("Correct that row", (10, 40)), ("Add as another group", (18, 60))]
)
def test_a_second_sam_waits_while_the_teacher_types_on(tally, answer, pooled):
    for name, successes in [("Sam", "8"), ("sam", "9"), ("Bo", "30"), ("Cy", "1")]:
        type_in(tally, name, successes)
    assert "Not added: Bo with 30 in 20" in words(tally)
    press(tally, answer)
    assert tally.book.pooled(2) == pooled


@pytest.mark.slow
def test_take_out_removes_the_chosen_group_whatever_is_ticked_meanwhile(tally):
    tally.book.add("A,1,20\nB,2,20\nC,4,20", lesson=2)
    press(tally, "Remove this group")
    assert "Choose a group" in tally.tab.notice.text
    choose(tally, "Take out", "B")
    fill(tally, Show_the_exact_answer=True)
    type_in(tally, "D", "8")
    press(tally, "Remove this group", "Remove this group")
    assert [group.name for group in tally.book.tally(2).groups] == ["A", "C", "D"]
    press(tally, "Undo")
    assert "4 groups" in words(tally)


@pytest.mark.slow
def test_classes_and_what_was_cleared_are_there_after_a_restart(tmp_path):
    Store.use(store_in(tmp_path))
    tally = mnb.tally(2)
    type_in(tally, "A", "1")
    fill(tally, New_class="8C")
    press(tally, "Start this class")
    assert "No results yet" in words(tally)
    type_in(tally, "By mistake", "1")
    press(tally, "Undo")
    paste(tally, CLEAN, "Add the ticked rows", "Clear this tally")

    Store.use(store_in(tmp_path))
    tally = mnb.tally(2)
    assert find(tally, "Class").label == "8C"
    assert find(tally, "Taken out").label.startswith("2 groups from Zoë to Back row, 19 in 45 (cleared")
    press(tally, "Bring back")
    assert "2 groups: 19 in 45" in words(tally)
    assert find(tally, "Taken out").label.startswith("By mistake, 1 in 20 (undone")
    choose(tally, "Class", "My class")
    assert "1 group: 1 in 20" in words(tally)


def test_codes_stay_in_the_box_if_one_is_refused(tally):
    paste(tally, pasted := f"{code_of(jumper())}\nSam: {code_of(jumper())[:50]}", "Add what I pasted")
    assert (find(tally, "Codes or a table").value, tally.book.pooled(2)) == (pasted, (8, 20))


@pytest.mark.slow
def test_files_go_in_and_come_out(tally):
    form = xlsx(codes=[["Name", "Your code"], ["Ann", code_of(jumper(name="=Ann"))]], dice=[["Zoë", 8, 20]])
    upload(tally, "Upload files", {"huge.csv": bytes(11_000_000), "old.xls": OLD_XLS, "form.xlsx": form})
    assert "huge.csv is too big" in words(tally)
    assert "Save it as .xlsx" in words(tally)
    press(tally, "Add the ticked rows")
    assert tally.book.pooled(2) == (16, 40)
    assert b"'=Ann,2,exact,True,False" in downloaded(tally, "Download the marks")[1]
    upload(tally, "Upload files", dict([downloaded(tally, "Download the table")]))
    press(tally, "Add the ticked rows", "Replace the earlier table")
    assert tally.book.pooled(2) == (16, 40)


@pytest.mark.slow
def test_shared_goes_are_in_the_charts_once(tally):
    shared = code_of(jumper())
    for name in ("Ann", "Bo"):
        pupil = Workbook(plan(2), store_in(None))
        pupil.go_on_from(from_code(shared))
        pupil.sign(name)
        paste(tally, code_of(pupil))
    assert "2 groups: 8 in 20" in words(tally)
    assert "20 shared with a group above" in words(tally)
    alone = mnb.tally(2, "alone")
    paste(alone, shared)
    assert tally.tab.charts.drawing == alone.tab.charts.drawing != ""


def test_closing_lets_go_of_every_widget():
    before = open_widgets()
    tally = mnb.tally(2)
    paste(tally, CLEAN, "Add the ticked rows")
    paste(tally, CLEAN, "Add the ticked rows")
    tally.close()
    assert open_widgets() == before


def test_an_empty_tally_has_no_empty_card():
    [tab] = [each for each in on_show(mnb.tally(2)) if isinstance(each, TallyTab)]
    assert tab.tools not in on_show(tab)
