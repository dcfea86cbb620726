"""The panel that takes a class list, worked by its buttons."""

import threading

import pytest

import muppetnb as mnb
from muppetnb.pages.markbook.table_check import ClassListInbox
from tests.classes.test_class_lists import LISTS
from tests.widgets.driving import fill, find, on_show, open_widgets, press, upload, words


@pytest.fixture
def inbox():
    before = open_widgets()
    panel = ClassListInbox(mnb.markbook("8B"), threading.RLock())
    yield panel
    assert "Something went wrong" not in words(panel)
    panel.close()
    assert open_widgets() == before


def names(inbox):
    return [pupil["name"] for pupil in inbox.book.pupils()]


def paste(inbox, text, *then):
    fill(inbox, Names=text)
    press(inbox, "Save the list", *then)


def test_plain_names_are_saved_at_once_and_an_empty_box_removes_them(inbox):
    paste(inbox, "Ann Lee\n Child,  Tom\n")
    assert names(inbox) == ["Ann Lee", "Child, Tom"]
    assert find(inbox, "Names").value == "Ann Lee\nChild, Tom"
    paste(inbox, "")
    assert names(inbox) == []


def test_a_file_is_shown_first_and_its_rows_can_be_corrected(inbox):
    upload(inbox, "Upload a list", {"8B.csv": (LISTS / "canvas.csv").read_bytes()})
    assert [find(inbox, f"Row {number}").value for number in range(2, 7)] == [False, True, True, True, False]
    assert names(inbox) == []
    fill(inbox, Row_4=False)
    press(inbox, "Use this list")
    assert [(each["name"], each["id"]) for each in inbox.book.pupils()] == [
        ("Lee, Ann", "101"),
        ("Child, Tom", "103"),
    ]
    assert "Saved: 2 names." in words(inbox)


def test_columns_with_no_headings_are_chosen(inbox):
    paste(inbox, "Lee\t<b>Ann\nChen\tBo")
    assert find(inbox, "Use this list").disabled
    fill(inbox, Column_1="Surname", Column_2="First name")
    assert "Ticked: 2 pupils. Look at 1 row" in words(inbox)
    assert "<b>" not in words(inbox)
    press(inbox, "Use this list")
    assert names(inbox) == ["<b>Ann Lee", "Bo Chen"]


def test_an_empty_or_discarded_file_changes_nothing(inbox):
    paste(inbox, "Ann Lee")
    upload(inbox, "Upload a list", {"8B.csv": b""})
    assert inbox.notice.text == "There are no names here."
    upload(inbox, "Upload a list", {"8B.csv": b"Name,Email\n"})
    assert find(inbox, "Use this list").disabled
    press(inbox, "Discard")
    upload(inbox, "Upload a list", {"8B.csv": b"Name\nBo Chen"})
    press(inbox, "Discard")
    assert names(inbox) == ["Ann Lee"]
    assert "Use this list" not in [getattr(each, "description", "") for each in on_show(inbox)]


def test_a_file_can_be_edited_as_text(inbox):
    upload(inbox, "Upload a list", {"8B.csv": b"Name,ID\nBo Chan,7"})
    press(inbox, "Edit as text")
    paste(inbox, find(inbox, "Names").value.replace("Chan", "Chen"), "Use this list")
    assert names(inbox) == ["Bo Chen"]


def test_a_corrected_file_and_then_one_more_name_keep_each_pupil_and_her_id(inbox):
    for content in (b"Name,ID\nBo Chan,7", b"Name,ID\nBo Chen,7.0"):
        upload(inbox, "Upload a list", {"8B.csv": content})
        press(inbox, "Use this list")
    paste(inbox, find(inbox, "Names").value + "\nAnn Lee")
    assert [(each["name"], each["id"]) for each in inbox.book.pupils()] == [
        ("Bo Chen", "7"),
        ("Ann Lee", None),
    ]
