"""Tests and assignments beside what else happens to a class: deletions, restores and double clicks."""

import pytest

from muppetnb.classes.backups import make_backup, read_backup, restore
from muppetnb.classes.directory import ClassDirectory
from muppetnb.classes.entrance import Entrance
from muppetnb.classes.lessons import end_lesson
from muppetnb.pages.pupil.page import PupilPage
from muppetnb.pages.tasks.at_home import HomeworkPanel
from muppetnb.reports.classes import of_class
from muppetnb.reports.task_results import TaskState
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from tests.pages.teaching import seen, tap
from tests.tasks.school import boxes, hand_in, put
from tests.tasks.test_assignments import answer
from tests.tasks.test_sitting_a_test import opened, started
from tests.widgets.driving import copied, fill, find, press, words


def asking(school, name, device="late"):
    page = school.pages[device] = PupilPage(school.live, device)
    fill(page, Your_name_or_code=name)
    press(page, "Join")
    return page


def is_on_disk(school, text):
    return any(text.encode() in each.read_bytes() for each in school.folder.rglob("*.jsonl"))


def backup_of(school):
    (directory := ClassDirectory()).remember(school.folder)
    return read_backup("it", make_backup(directory))


@pytest.mark.parametrize("is_for_good", [True, False])
def test_a_pupil_is_taken_out_in_mid_test_while_her_answer_is_being_marked(school, is_for_good):
    task = opened(school)
    box = put(ann := started(school, "Ann Lee"), "3", "Her reason")
    tap(teacher := school.teacher(), "Question 3")
    mark = find(teacher, "Mark")
    if is_for_good:
        school.book.delete_pupil("Ann Lee", for_good=True)
    else:
        school.book.remove_pupil("Ann Lee")
    box.input.value, mark.value = "Her reason, late", "2"
    school.wait(5)
    assert ("Who is here?" in words(ann), "Her reason" in seen(teacher)) == (True, False)
    assert is_on_disk(school, "Her reason") != is_for_good
    assert len(school.live.folders()) == 4 - is_for_good
    assert asking(school, "Zed").pupils
    if not is_for_good:
        school.book.restore_pupil("Ann Lee")
        assert school.row(task, "Ann Lee").sitting.typed("3") == "Her reason"
        assert boxes(school.pupil("Ann Lee"))


def test_asking_twice_is_one_request_and_leaves_no_name_behind(school):
    opened(school)
    started(school, "Ann Lee")
    page, entrance = asking(school, "Zebedee"), Entrance.of(school.live)
    before, backup = entrance.requests(), backup_of(school)
    press(page, "Join")
    assert entrance.requests() == before
    fill(page, Your_name_or_code="Yasmin")
    press(page, "Join")
    assert not is_on_disk(school, "Zebedee")
    assert restore(ClassDirectory(), backup) == ["8B already has all that is in the backup."]
    end_lesson(school.live)
    assert not is_on_disk(school, "Yasmin")


def test_a_test_goes_on_at_another_laptop_and_comes_back_to_the_first(school, tmp_path_factory):
    task, here = opened(school, minutes=10), school.folder
    put(started(school, "Ann Lee"), "1")
    school.wait(120)
    restore(spare := ClassDirectory(tmp_path_factory.mktemp("spare")), backup_of(school))
    school.folder = spare.classes()[0].path
    school.restart()
    ann = school.pupil("Ann Lee")
    assert "8 minutes left" in words(ann)
    put(ann, "2")
    hand_in(ann)
    put(started(school, "Bo Diaz"), "1")
    school.wait(240)
    backup, school.folder = read_backup("it", make_backup(spare)), here
    school.restart()
    ann, teacher = school.pupil("Ann Lee"), school.teacher()
    restore(ClassDirectory(), backup)
    school.wait(5)
    assert "Handed in: 1" in seen(teacher)
    assert (school.row(task, "Ann Lee").state, school.row(task, "Ann Lee").marks) == (TaskState.HANDED_IN, 3)
    assert not boxes(ann)
    assert "minutes left" in words(school.pupil("Bo Diaz"))
    assert 5 * 60_000 < school.setter.tasks.time_left(task, school.row(task, "Bo Diaz").sitting) <= 6 * 60_000


def test_an_overruled_mark_follows_her_through_a_merge_a_new_code_and_a_restore(school, tmp_path_factory):
    task = school.setter.assign_lesson(school.quiz())
    home = HomeworkPanel(
        Store(Folder(tmp_path_factory.mktemp("home"))), copied(school.teacher(), "Copy one for the class")
    )
    home.book.sign("Cy")
    answer(home.book, "red", "1/99")
    school.book.add(copied(home, "Copy my code"))
    school.setter.mark(school.row(task, "Cy Wu"), "1", "1", "Her comment")
    answer(home.book, "likelier")
    school.book.add(copied(home, "Copy my code"))
    school.book.merge("Cy Wu", "Bo Diaz")
    assert school.row(task, "Bo Diaz").marks == 2
    school.book.undo_change(school.book.undoable()[0][0])
    restore(spare := ClassDirectory(tmp_path_factory.mktemp("spare")), backup_of(school))
    for book in (school.book, of_class(spare.classes()[0].store(), "8B")):
        assert [each.marks for each in book.tasks.rows(task)] == [None, None, 2]
    school.book.delete_pupil("Cy Wu", for_good=True)
    assert not is_on_disk(school, "Her comment")


def test_marks_from_paper_make_her_name_a_taken_one(school):
    task = school.setter.test_on_lesson(school.quiz())
    school.setter.mark_paper(school.row(task, "Ann Lee"), "2 0 1")
    assert "That name is taken" in words(asking(school, "Ann Lee"))
    assert asking(school, "Bo Diaz").pupils
