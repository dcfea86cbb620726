"""The markbook, as a teacher clicks through it."""

import pytest

from muppetnb.pages.markbook.panel import MarkbookPanel
from tests.classes.test_class_roll import EXPLAIN, hand_in, row_of, whose, writer
from tests.classes.test_markbook_live import code, reopened
from tests.pages.teaching import seen as words
from tests.widgets.driving import downloaded, fill, find, open_widgets, press, upload


@pytest.fixture
def book(tmp_path):
    return reopened(tmp_path)


def visit(panel, tab):
    press(panel, tab)
    assert panel.tab.error.text == ""
    return words(panel)


@pytest.mark.parametrize("has_work", [False, True])
def test_every_tab_opens_keeps_text_as_text_and_lets_go(book, has_work):
    if has_work:
        book.add(code(writer("<i>Ann", "<i>It is rolled again.")))
    before, panel = open_widgets(), MarkbookPanel(book)
    assert not [tab for tab in panel.tabs if "<i>" in visit(panel, tab)]
    assert ("&lt;i&gt;It is rolled again." in visit(panel, "One pupil")) == has_work
    assert downloaded(panel, "Download .xlsx")[0] == "8B markbook.xlsx"
    panel.close()
    assert open_widgets() == before


def test_a_list_is_uploaded_and_the_rest_placed(book):
    hand_in(book, "Annie", "Bo")
    panel = MarkbookPanel(book)
    press(panel, "Class list")
    upload(panel, "Upload a list", {"8B.csv": b"Surname,First name\nLee,Ann\nChen,Bo"})
    press(panel, "Use this list")
    assert find(panel, "Names").value == "Ann Lee\nBo Chen"
    assert find(panel, "Work").label == "Annie: lesson 2"
    fill(panel, Belongs_to="Ann Lee")
    press(panel, "Place it")
    assert whose(book) == {"Ann Lee": ["Annie"], "Bo Chen": ["Bo"]}
    assert "No work is waiting" in words(panel)


def test_marking_an_answer_that_changes_meanwhile(book, tmp_path):
    book.add(code(ann := writer("Ann", "It is rolled again.")))
    panel = MarkbookPanel(book)
    press(panel, "Written answers")
    ann.draft(EXPLAIN, "Something else entirely.")
    reopened(tmp_path).add(code(ann))
    fill(panel, Mark="2")
    assert "Changed since you marked it. It said: It is rolled again." in words(panel)
    press(panel, "Keep this mark")
    assert tuple(row_of(book, "explain").values())[-5:-2] == (2, "", False)
    fill(panel, Mark="two")
    assert "A mark is a number" in words(panel)


def test_deleting_asks_first_and_classes_live_side_by_side(book):
    hand_in(book, "Ann", "Bo")
    panel = MarkbookPanel(book)
    press(panel, "Delete")
    fill(panel, Pupil="Ann")
    press(panel, "Delete this pupil", "No")
    assert list(whose(book)) == ["Ann", "Bo"]
    press(panel, "Delete this pupil", "Yes, delete this pupil")
    assert list(whose(book)) == ["Bo"]
    fill(panel, New_class="9C")
    press(panel, "Start this class")
    assert "Bo<" not in visit(panel, "Lessons")
    fill(panel, Class="8B")
    assert "Bo<" in words(panel)
    press(panel, "Delete", "Delete the whole class", "Yes, delete the class")
    assert book.rows() == []
