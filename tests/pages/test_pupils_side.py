"""Reveals, names, failed saves and corrected lessons, as a pupil meets them."""

import asyncio
import errno
import os
import shutil
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

from muppetnb.classes import LiveClass
from muppetnb.classes.lessons import plan_of
from muppetnb.classes.saving import saving_trouble
from muppetnb.lessons.file.reader import read_lesson
from muppetnb.pages.lesson.lesson_cells import Lesson
from muppetnb.pages.pupil.page import PupilPage
from muppetnb.storage import journal
from muppetnb.storage.place import Folder
from muppetnb.work.attempts import AttemptState
from muppetnb.work.entries import Revealed
from muppetnb.work.hand_in import from_code
from tests.lessons.pupils import store_in
from tests.widgets.driving import fill, find, press, words
from tests.work.test_whose_work import kernel, open_work, works


@pytest.fixture
def coins(tmp_path):
    return Path(shutil.copy(Path(__file__).parents[1] / "cases/coins.md", tmp_path))


@pytest.fixture
def teacher(tmp_path, coins):
    live = LiveClass(Folder(tmp_path), "8B")
    live.found()
    live.offer("coins", coins)
    live.set_open("coins")
    return live


def visit(teacher, name=None, device="laptop"):
    page = PupilPage(LiveClass(teacher.folder, "8B"), device)
    if name:
        fill(page, Your_name_or_code=name)
        press(page, "Join", "Next")
    return page


def answer(page, typed):
    fill(page, Your_answer=typed)
    press(page, "Check")


def works_of(teacher):
    teacher.refresh()
    return {each.name: teacher.work(each.id, "coins") for each in teacher.roster.pupils.values()}


def states(teacher):
    question = plan_of(teacher, "coins").step("exact")
    return {name: question.attempt(work).state for name, work in works_of(teacher).items()}


def reveal_and_hide(teacher, *pages):
    for is_revealed in (True, False):
        teacher.set_revealed("coins", "exact", is_revealed)
        for page in pages:
            page.live.refresh()


def edit(file, old, new):
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")


@pytest.mark.parametrize("reloads", [False, True])
def test_an_answer_that_was_revealed_and_hidden_counts_as_shown(teacher, reloads):
    ann, bo, cy = (visit(teacher, name, name.lower()) for name in ("Ann", "Bo", "Cy"))
    answer(bo, "1/8")
    press(cy, "Lessons")
    for _ in range(2):
        reveal_and_hide(teacher, ann, bo, cy)
        ann = visit(teacher, device="ann") if reloads else ann
    assert [len(work.at_step("exact", Revealed)) for work in works_of(teacher).values()] == [1, 0, 0]
    press(cy, "Three coins")
    for page in (ann, bo, cy):
        answer(page, "0.125")
    assert list(states(teacher).values()) == [AttemptState.SHOWN, *[AttemptState.FIRST_TIME] * 2]


def test_a_reveal_counts_for_a_new_partner_too(teacher):
    page = visit(teacher, "Ann")
    answer(page, "1/8")
    page.live.join("laptop", "Bo")
    reveal_and_hide(teacher, page)
    answer(page, "0.125")
    assert states(teacher) == {"Ann": AttemptState.FIRST_TIME, "Bo": AttemptState.SHOWN}


@pytest.mark.parametrize("name", ["Ann", "Ann Lee", "Anne"])
def test_the_notebook_with_the_first_name_opens_the_latest_work(tmp_path, name):
    works(kernel(tmp_path), 1, "Ann")
    renamed = kernel(tmp_path, "renamed.ipynb")
    works(renamed, 2, name)
    first = kernel(tmp_path)
    assert open_work(first) == (name, 3)
    works(first, 4)
    assert from_code(renamed.code).counts("board").total() == 7
    assert open_work(kernel(tmp_path)) == open_work(kernel(tmp_path, "renamed.ipynb")) == (name, 7)


def test_it_also_opens_work_that_came_back_by_a_code(tmp_path):
    at_home = kernel()
    at_home.go_on_from(works(kernel(tmp_path), 1, "Ann"))
    kernel(tmp_path, "renamed.ipynb").go_on_from(works(at_home, 2))
    assert open_work(kernel(tmp_path)) == ("Ann", 3)


def kept(lesson):
    return {work.name: work.counts("board").total() for work in lesson.book.kept.works().values()}


@pytest.mark.parametrize("panel", [Lesson.start, Lesson.hand_in])
@pytest.mark.parametrize(
    ("button", "name", "after"),
    [
        ("It is a correction", "Bo", {"Bo": 3}),
        ("Somebody else: start new work", "Bo", {"Ann": 3, "Bo": 0}),
        ("A partner: go on from a copy", "Bo", {"Ann": 3, "Bo": 3}),
        ("Cancel", "Ann", {"Ann": 3}),
    ],
)
def test_a_name_typed_over_another_changes_nothing_until_she_says_why(tmp_path, panel, button, name, after):
    works(lesson := kernel(tmp_path), 3, "Ann")
    shown = panel(lesson)
    for typed in ("", "B", "Bo"):
        fill(shown, Name_or_group=typed)
    assert ("a correction, or" in words(shown), kept(lesson)) == (True, {"Ann": 3})
    chosen = find(shown, button)
    chosen.click(), chosen.click()
    assert ("a correction, or" in words(shown), shown.name.value, kept(lesson)) == (False, name, after)


def test_a_name_that_is_typed_with_pauses_is_one_name(tmp_path):
    lesson = kernel(tmp_path)
    for typed in ("Zo", "Zoë ", "Zoë Lee"):
        fill(lesson.start(), Name_or_group=typed)
    assert kept(lesson) == {"Zoë Lee": 0}


@pytest.mark.parametrize("first", ["", "Ann"])
def test_a_name_typed_while_start_afresh_waits_is_for_the_new_work(tmp_path, first):
    works(lesson := kernel(tmp_path), 3, first)
    press(start := lesson.start(), "Start afresh")
    fill(start, Name_or_group="Bo")
    press(start, "No")
    assert (start.name.value, kept(lesson)) == (first, {first: 3})
    press(start, "Start afresh")
    fill(start, Name_or_group="Bo")
    press(start, "Yes")
    assert (open_work(lesson), kept(lesson)) == (("Bo", 0), {first: 3, "Bo": 0})


@contextmanager
def failing(owner, name, number=errno.ENOSPC):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(owner, name, fail)
        yield


@pytest.fixture
def retries(monkeypatch):
    due = []
    monkeypatch.setattr(journal, "_call_later", lambda action: due.append(action) or True)
    return due


def test_a_full_disk_is_told_to_both_and_the_save_is_retried(teacher, retries, tmp_path):
    ann, _ = visit(teacher, "Ann"), visit(teacher, "Bo", "tablet")
    teacher.refresh()
    assert saving_trouble(teacher) == ""
    with failing(os, "fsync"):
        answer(ann, "1/8")
        files = set(tmp_path.rglob("*.jsonl"))
        retries.pop()()
        ann._poll()
        assert set(tmp_path.rglob("*.jsonl")) == files
        assert "No space left on device. Tell your teacher" in words(ann)
        assert "work of Ann is not saved" in saving_trouble(teacher)
        assert states(teacher)["Ann"] is AttemptState.NOT_TRIED
    while retries:
        retries.pop()()
    assert states(teacher)["Ann"] is AttemptState.FIRST_TIME
    ann._poll()
    ann.room.catch_up()
    assert ("No space" in words(ann), saving_trouble(teacher)) == (False, "")


def test_the_teacher_finds_a_read_only_disk_for_herself(teacher):
    with failing(Path, "write_bytes", errno.EROFS):
        assert "Read-only file system" in saving_trouble(teacher)


def test_a_notebook_says_when_saving_fails_and_when_it_works_again(tmp_path, retries):
    lesson = kernel(tmp_path)
    with failing(os, "fsync"):
        works(lesson, 2)
        assert "No space left" in words(lesson.pages())
        assert not journal.save_all()
    assert journal.save_all()
    assert open_work(kernel(tmp_path)) == ("", 2)
    view = lesson._on_show[" pages"]
    lesson.catch_up()
    assert "No space left" not in words(view)


@pytest.mark.parametrize("has_threads", [True, False])
def test_a_retry_is_made_with_or_without_threads(monkeypatch, has_threads):
    def no_thread(_):
        raise RuntimeError("can't start new thread")

    async def retry():
        loop, done = asyncio.get_running_loop(), asyncio.Event()
        assert journal._call_later(lambda: loop.call_soon_threadsafe(done.set))
        await done.wait()

    monkeypatch.setattr(journal, "RETRY_SECONDS", 0)
    if not has_threads:
        monkeypatch.setattr(threading.Timer, "start", no_thread)
    asyncio.run(retry())


def test_a_live_page_follows_a_corrected_file_and_keeps_her_place_and_typing(teacher, coins):
    ann = visit(teacher, "Ann")
    answer(ann, "1/6")
    fill(ann, Your_answer="1/")
    assert "Not yet" in words(ann)
    edit(coins, '"1/8"', '"1/6"')
    edit(coins, "## Guess", "## New\n\nOne page more.\n\n## Guess")
    ann.room.catch_up()
    assert ("Right!" in words(ann), "3 of 4" in words(ann)) == (True, True)
    assert find(ann, "Your answer").value == "1/"
    edit(coins, "answer =", "anser =")
    ann.room.catch_up()
    assert "Right!" in words(ann)


def test_reworded_text_shows_without_building_the_screen_again(tmp_path, coins):
    edit(coins, "## Guess\n", "## Guess\n\nToss three coins.\n")
    lesson = Lesson(read_lesson(coins), store_in(tmp_path))
    view = lesson.pages()
    screen = view._body.children
    edit(coins, "Toss three", "Flip three")
    lesson.catch_up()
    assert ("Flip three coins." in words(view), view._body.children) == (True, screen)


@pytest.mark.parametrize("by_pages", [True, False])
def test_a_notebook_follows_a_corrected_file(tmp_path, coins, by_pages):
    lesson = Lesson(read_lesson(coins), store_in(tmp_path))
    lesson.answer("exact", "1/6")
    shown = lesson.pages() if by_pages else lesson.ask("exact")
    edit(coins, '"1/8"', '"1/6"')
    edit(coins, "chance of three heads", "chance of a six")
    lesson.catch_up()
    assert ("Right!" in words(shown), "chance of a six" in words(shown)) == (True, True)
    edit(coins, '"exact"', '"other"')
    lesson.catch_up()
    assert "Right!" not in words(shown)
