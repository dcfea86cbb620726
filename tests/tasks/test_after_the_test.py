"""A mark that has been earned outlasts later merges, other computers' clocks and restores."""

import time

import pytest

from muppetnb.classes.backups import make_backup, read_backup, restore
from muppetnb.classes.directory import ClassDirectory
from muppetnb.classes.homework import Homework
from muppetnb.classes.lessons import end_lesson
from muppetnb.classes.task_book import MINUTE
from muppetnb.pages.tasks.at_home import HomeworkPanel
from muppetnb.reports.task_results import TaskState
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from tests.practice.pupil import get_right
from tests.tasks.school import boxes, put
from tests.tasks.test_assignments import answer
from tests.tasks.test_second_week import backup_of
from tests.tasks.test_sitting_a_test import opened, started
from tests.widgets.driving import copied


def standing(school, task, name):
    return (row := school.row(task, name)).state, row.marks


def give_time(school, task, name, minutes):
    school.setter.tasks.give_extra_time(task, school.setter.settled(school.row(task, name)), minutes)


def minutes_left(school, task, name):
    return round(school.setter.tasks.time_left(task, school.row(task, name).sitting) / MINUTE)


def test_marks_that_were_taken_back_hide_no_sitting_after_a_merge(school):
    task = opened(school)
    put(started(school, "Bo Diaz"), "1")
    end_lesson(school.live)
    school.setter.mark_paper(school.row(task, "Ann Lee"), "0 0 0")
    school.book.merge("Bo Diaz", "Ann Lee")
    assert school.row(task, "Ann Lee").sitting.has_twin
    for label in task.worth:
        school.setter.mark(school.row(task, "Ann Lee"), label, "")
    assert standing(school, task, "Ann Lee") == (TaskState.HANDED_IN, 2)


@pytest.mark.parametrize("is_merged_first", [True, False])
def test_extra_time_under_her_other_name_ends_with_the_test(school, is_merged_first):
    task = opened(school, minutes=1)
    give_time(school, task, "Ann Lee", 10)
    put(started(school, "Bo Diaz"), "1")
    school.wait(70)
    if is_merged_first:
        school.book.merge("Bo Diaz", "Ann Lee")
        assert standing(school, task, "Ann Lee") == (TaskState.SITTING, None)
    end_lesson(school.live)
    if not is_merged_first:
        school.book.merge("Bo Diaz", "Ann Lee")
    assert standing(school, task, "Ann Lee") == (TaskState.HANDED_IN, 2)


def test_extra_time_can_still_be_given_once_the_test_has_ended(school):
    task = opened(school, minutes=1)
    put(started(school, "Ann Lee"), "1")
    school.wait(70)
    end_lesson(school.live)
    assert standing(school, task, "Ann Lee") == (TaskState.TIME_UP, 2)
    for _ in range(2):
        give_time(school, task, "Ann Lee", 5)
    assert minutes_left(school, task, "Ann Lee") == 5
    assert boxes(school.pupil("Ann Lee"))


def test_one_who_was_removed_in_mid_test_has_handed_in_when_she_is_back(school):
    task = opened(school)
    put(started(school, "Ann Lee"), "1")
    school.book.remove_pupil("Ann Lee")
    end_lesson(school.live)
    school.book.restore_pupil("Ann Lee")
    assert standing(school, task, "Ann Lee") == (TaskState.HANDED_IN, 2)


def move_the_date(monkeypatch, seconds):
    now = time.time_ns
    monkeypatch.setattr(time, "time_ns", lambda: now() + int(seconds()) * 10**9)


class Laptops:
    """The class, on its own laptop and on a spare."""

    def __init__(self, school, spare):
        self.school, self.first, self.spare = school, ClassDirectory(), ClassDirectory(spare)
        restore(self.spare, backup_of(school))
        self.folders = {self.first: school.folder, self.spare: self.spare.classes()[0].path}

    def go_to(self, directory):
        self.school.folder = self.folders[directory]
        self.school.restart()

    def bring(self, source, to):
        restore(to, read_backup("it", make_backup(source)))
        self.go_to(to)


def test_a_clock_that_is_behind_on_another_laptop_reopens_no_test(school, tmp_path_factory, monkeypatch):
    move_the_date(monkeypatch, lambda: school.seconds)
    task = opened(school, minutes=5)
    put(started(school, "Ann Lee"), "1")
    laptops = Laptops(school, tmp_path_factory.mktemp("spare"))
    laptops.go_to(laptops.spare)
    school.wait(310)
    laptops.go_to(laptops.first)
    school.wait(20)
    for source, to in ((laptops.spare, laptops.first), (laptops.first, laptops.spare)):
        laptops.bring(source, to)
        assert standing(school, task, "Ann Lee") == (TaskState.TIME_UP, 2)


@pytest.mark.parametrize("is_brought_to_him", [True, False])
def test_a_clock_that_is_ahead_on_another_laptop_costs_no_time(school, tmp_path_factory, is_brought_to_him):
    task = opened(school, minutes=10)
    started(school, "Ann Lee")
    laptops = Laptops(school, tmp_path_factory.mktemp("spare"))
    started(school, "Bo Diaz")
    school.wait(125)
    laptops.go_to(laptops.spare)
    school.wait(610)
    way = (laptops.spare, laptops.first)[:: 1 if is_brought_to_him else -1]
    for source, to in (way, way, way[::-1]):
        laptops.bring(source, to)
        assert minutes_left(school, task, "Bo Diaz") == 8
    school.wait(500)
    assert school.row(task, "Bo Diaz").state is TaskState.TIME_UP


@pytest.mark.parametrize("hours", [-30, 30])
@pytest.mark.parametrize("is_a_lesson", [True, False])
def test_a_wrong_clock_at_home_costs_no_mark(school, tmp_path_factory, monkeypatch, hours, is_a_lesson):
    plan = school.quiz() if is_a_lesson else None
    task = school.setter.assign_lesson(plan) if plan else school.setter.assign_skills(["complement"], 1, 1)
    with monkeypatch.context() as at_home:
        move_the_date(at_home, lambda: hours * 3600)
        home = HomeworkPanel(Store(Folder(tmp_path_factory.mktemp("home"))), Homework.of(task, plan).code)
        home.book.sign("Ann Lee")
        answer(home.book, "likelier") if plan else get_right(home.children[2])
        code = copied(home, "Copy my code")
    school.book.add(code)
    assert school.row(task, "Ann Lee").marks == 1
    school.setter.hand_back(school.book.tasks.rows(task))
    assert school.row(task, "Ann Lee").marks == 1


def test_a_code_that_comes_twice_or_after_a_newer_one_changes_nothing(school, tmp_path_factory):
    task = school.setter.assign_lesson(plan := school.quiz())
    home = HomeworkPanel(Store(Folder(tmp_path_factory.mktemp("home"))), Homework.of(task, plan).code)
    home.book.sign("Ann Lee")
    answer(home.book, "why", "A first thought")
    older = copied(home, "Copy my code")
    answer(home.book, "red")
    answer(home.book, "why", "A second thought")
    school.book.add(newer := copied(home, "Copy my code"))
    school.setter.mark(school.row(task, "Ann Lee"), "3", 2)
    school.setter.hand_back(school.book.tasks.rows(task))
    for code in (older, newer, older):
        school.book.add(code)
        row = school.row(task, "Ann Lee")
        assert (row.marks, row.part("3").words, row.part("3").has_changed) == (4, "A second thought", False)
