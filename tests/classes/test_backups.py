import gzip
import json
import random
import shutil

import pytest

from muppetnb.classes.backups import make_backup, read_backup, restore
from muppetnb.classes.directory import ClassDirectory
from muppetnb.classes.tables import Tables
from muppetnb.errors import Refusal
from muppetnb.lessons.file.reader import read_lesson
from muppetnb.pages.home.page import HomePage
from muppetnb.pages.teacher.invitation import Invitation
from muppetnb.pages.teacher.page import TeacherPage
from muppetnb.reports.classes import of_class, remember_classes
from muppetnb.work import hand_in
from muppetnb.work.entries import Signed, Tried
from muppetnb.work.work import Work
from tests.pages.teaching import seen, tap
from tests.pages.test_home_page import PretendHost, only_book
from tests.released.reporting import unpack
from tests.tasks.school import CASES
from tests.widgets.driving import press


def book_in(directory, name="9C"):
    return of_class((directory.find(name) or directory.make(name)).store(), name)


def bring_back(directory, content):
    return restore(directory, read_backup("x", content))


def on_disk(directory):
    return b"".join(file.read_bytes() for file in directory.path.rglob("*") if file.is_file())


@pytest.fixture
def home():
    return ClassDirectory()


@pytest.mark.parametrize("seed", range(5))
def test_work_on_two_computers_adds_up_whichever_backups_are_restored(tmp_path, seed):
    rng, homes = random.Random(seed), [ClassDirectory(tmp_path / name) for name in "ab"]
    book_in(homes[0])
    backups = [(make_backup(homes[0]), set())]
    bring_back(homes[1], backups[0][0])
    expected = {home: set() for home in homes}
    for number in range(25):
        home, step = rng.choice(homes), rng.choice(["work", "work", "backup", "restore"])
        if step == "work":
            book_in(home).add(f"Group {number},{number},100", lesson=2)
            expected[home].add(number)
        elif step == "backup":
            backups.append((make_backup(home), set(expected[home])))
        else:
            content, held = rng.choice(backups)
            bring_back(home, content)
            expected[home] |= held
        assert sum(expected[home]) == book_in(home).pooled(2).hits
        assert len(home.classes()) == 1


def test_an_open_class_hears_of_a_restore_and_a_deleted_one_comes_back(home):
    book = book_in(home)
    book.set_class_list(["Ann Lee"])
    content = make_backup(home)
    book.delete(for_good=True)
    assert bring_back(home, content) == ["9C was brought back."]
    assert [each["name"] for each in book.pupils()] == ["Ann Lee"]


@pytest.mark.parametrize("listed", [["Zebedee Quill", "Bo"], []])
def test_a_pupil_deleted_for_good_stays_deleted(home, listed):
    book = book_in(home)
    book.set_class_list(listed)
    written = next(each.key for each in book.plan(2).questions if each.takes_mark)
    for name in "Zebedee Quill", "Bo":
        book.add(hand_in.to_code(Work("2", (Signed(name), Tried(step=written, text=f"I am {name}")))))
        book.mark(name, 2, written, 1, f"Good, {name}")
    content = make_backup(home)
    book.delete_pupil("Zebedee Quill", for_good=True)
    assert bring_back(home, content) == ["9C already has all that is in the backup."]
    assert b"Zebedee" not in on_disk(home)
    assert b"Good, Bo" in on_disk(home)


def test_another_class_of_the_same_name_is_kept_apart(home, tmp_path):
    book_in(other := ClassDirectory(tmp_path)).set_class_list(["Ann"])
    book_in(home).set_class_list(["Bo"])
    [told] = bring_back(home, make_backup(other))
    assert "kept apart" in told
    bring_back(home, make_backup(other))
    lists = [of_class(each.store(), "9C").pupils() for each in home.classes()]
    assert [[each["name"] for each in pupils] for pupils in lists] == [["Bo"], ["Ann"]]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda backup: backup.update(format=2),
        lambda backup: backup.update(muppetnb="tally"),
        lambda backup: backup["lessons"].update({"../up": {"text": "", "changed_at": 0}}),
        lambda backup: backup["classes"][0]["journals"].update({"../../up": ["{}"]}),
        lambda backup: backup["classes"][0]["journals"].update({"own/lesson-2/other": ["{}"]}),
        lambda backup: backup["classes"][0]["known"].update(name=" "),
        lambda backup: backup["classes"][0]["known"].update(origin="another"),
        lambda backup: [lines.clear() for lines in backup["classes"][0]["journals"].values()],
    ],
)
def test_a_bad_file_is_refused(home, spoil):
    book_in(home)
    spoil(backup := json.loads(gzip.decompress(make_backup(home))))
    with pytest.raises(Refusal, match=r"newer muppetnb|is damaged"):
        read_backup("x", gzip.compress(json.dumps(backup).encode()))


def test_a_releases_classes_come_through_a_backup_whole(home, tmp_path):
    def contents(directory):
        books = [of_class(each.store(), each.name) for each in directory.classes()]
        tables = {book.name: [each.id for each in Tables(book.live).all()] for book in books if book.live}
        return {book.name: (book.pupils(), book.rows(), book.skill_rows()) for book in books}, tables

    unpack("bc47f7f", tmp_path)
    remember_classes(home, tmp_path / "teacher")
    before, content = contents(home), make_backup(home)
    shutil.rmtree(tmp_path / "teacher")
    bring_back(home, content)
    assert contents(home) == before
    assert before[0]["8B"][1]
    assert any(before[1].values())


WITH_PYTHON = """+++
id = "bag"
title = "A bag"
+++

![Sweets](bag-pictures/sweets.png)

```check
id = "red"
ask = "What is the chance of red?"
answer = "@RED / 10"
```
"""


def teachers_page(directory):
    return TeacherPage(book_in(directory), Invitation("http://x/abc", False, 60, "key"))


def lesson_with_python(folder, ran):
    (folder / "bag-pictures").mkdir(parents=True)
    shutil.copy(CASES / "sweets.png", folder / "bag-pictures")
    (folder / "bag.py").write_text(f"open({str(ran)!r}, 'w').close()\nRED = 3\n", encoding="utf-8")
    (file := folder / "bag.md").write_text(WITH_PYTHON, encoding="utf-8")
    return file


@pytest.mark.parametrize("how", ["offered", "in a notebook", "in the library", "still there"])
def test_a_lessons_python_comes_back_and_is_run_only_once_she_agrees(home, tmp_path, how):
    folder = home.path / "lessons" if how == "in the library" else tmp_path / "mine"
    file, book = lesson_with_python(folder, ran := tmp_path / "ran"), book_in(home)
    book.school_class.found()
    book.learn(read_lesson(file, trust=True))
    if how != "in a notebook":
        book.school_class.offer("bag", file, trust=True)
    book.add(hand_in.to_code(Work("bag", (Signed("Ann"), Tried(step="red", text="3/10")))))
    content, rows = make_backup(home), book.rows()
    ran.unlink()
    for laptop in ("new", "newer"):  # the second backup is made before she has agreed
        if how != "still there":
            shutil.rmtree(folder)
        bring_back(directory := ClassDirectory(folder := tmp_path / laptop), content)
        content = make_backup(directory)
        with pytest.raises(Refusal):
            directory.find("9C").live().plan("bag")
    far = HomePage(directory, PretendHost(directory))
    assert ("--trust" in seen(far), "Trust it" in seen(far)) == (True, False)
    directory.find("9C").live().set_open("bag", how != "in a notebook")
    told = seen(teachers_page(directory))
    assert ("press Trust it" in told, "trust=True" in told, "mnb.markbook" in told) == (True, False, False)
    tap(page := HomePage(directory, PretendHost(directory), is_on_server=True), "Trust it")
    assert not ran.exists()
    press(page, "Run it")
    assert (only_book(page).rows(), "Trust it" in seen(page)) == (rows, False)
    assert len(directory.find("9C").live().plan("bag").pictures) == 1
    restarted = HomePage(directory, PretendHost(directory))
    assert only_book(restarted).rows() == teachers_page(directory).book.rows() == rows


def test_a_restored_python_file_does_not_take_over_the_trust_in_a_lost_one(home, tmp_path):
    file = lesson_with_python(home.path / "lessons", ran := tmp_path / "ran")
    content, live = make_backup(home), book_in(home).school_class
    live.found()
    live.offer("bag", file, trust=True)
    file.with_suffix(".py").unlink()
    bring_back(home, content)
    with pytest.raises(Refusal, match="trust"):
        home.find("9C").live().plan("bag")
    assert (file.with_suffix(".py").exists(), ran.exists()) == (True, False)
