"""Finding a class from any folder, and starting it twice."""

import shutil
import time
from unittest import mock

import pytest

import muppetnb as mnb
from muppetnb import cli
from muppetnb.classes import lessons
from muppetnb.classes.directory import ClassDirectory
from muppetnb.cli import class_command
from muppetnb.errors import Refusal
from muppetnb.pages.markbook.panel import MarkbookPanel
from muppetnb.reports.classes import of_class
from muppetnb.reports.pack.own_lessons import pack_markbook
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from tests.widgets.driving import fill, find


@pytest.fixture
def go_to(tmp_path, monkeypatch):
    """A new kernel, or a terminal, in this folder."""

    def go_to(name):
        (folder := tmp_path / name).mkdir(parents=True, exist_ok=True)
        monkeypatch.chdir(folder)
        Store.use(Store(Folder(folder)))
        return folder

    return go_to


@pytest.fixture
def start(monkeypatch):
    """Runs `muppetnb class`, with `meanwhile` in the place of serving."""
    monkeypatch.setattr(class_command.os, "umask", mock.Mock())

    def start(*words, meanwhile=lambda: None):
        def serve(*arguments):
            arguments[-1]({"Teacher": "http://127.0.0.1:8123/classes?token=abc"})
            meanwhile()

        with mock.patch("muppetnb.server.class_server.serve_classes", serve):
            return cli.main(["class", *words, "--no-browser"])

    return start


def folders():
    return [each.path.name for each in ClassDirectory().classes()]


def pacing():
    return ClassDirectory().find("9C").live().pacing


def test_the_command_a_notebook_and_the_pack_find_one_class(go_to, start):
    go_to("first")
    start("9C")
    go_to("second")
    start("9 c", "--lesson", "3")
    mnb.markbook("9c").add("Ann,8,20", lesson=2)
    go_to("pack")
    assert tuple(pack_markbook().pooled(2)) == (8, 20)
    assert (folders(), pacing().open_lessons) == (["first"], ["3"])


def test_a_markbook_is_remembered_once_it_holds_something(go_to):
    go_to("first")
    book = mnb.markbook("9C")
    assert folders() == []
    book.set_class_list(["Ann"])
    go_to("second")
    assert mnb.markbook("9C").pupils() == book.pupils()
    assert mnb.markbook().name == "My class"


def test_two_classes_of_one_name_open_where_they_are_and_neither_is_guessed(go_to, start, capsys):
    for folder, pupil in ("first", "Ann"), ("second", "Bo"):
        of_class(Store(Folder(go_to(folder))), "9C").set_class_list([pupil])
    for folder, pupil in ("first", "Ann"), ("second", "Bo"):
        go_to(folder)
        assert [each["name"] for each in mnb.markbook("9C").pupils()] == [pupil]
    panel = MarkbookPanel(mnb.markbook("9C"))
    fill(panel, Class=next(label for label, _ in find(panel, "Class").options if "first" in label))
    assert mnb.markbook() is panel.book
    assert panel.book.pupils()[0]["name"] == "Ann"
    go_to("third")
    with pytest.raises(Refusal, match=r"(?s)More than one.*first.*second"):
        mnb.markbook("9C")
    assert start("9C") == 1
    assert folders() == ["first", "second"]
    assert mnb.markbook("9C", folder="../second").pupils()[0]["name"] == "Bo"


def test_an_unplugged_class_is_not_begun_again_and_a_moved_one_is_followed(go_to, start, capsys, tmp_path):
    stick = go_to("stick")
    start("9C")
    go_to("desk")
    shutil.move(stick, tmp_path / "moved")
    assert start("9C") == 1
    assert "Plug its drive in" in capsys.readouterr().err
    go_to("moved")
    assert start() == 0
    assert folders() == ["moved"]


def test_a_browser_has_no_directory(go_to, monkeypatch):
    go_to("drive")
    with mock.patch("sys.platform", "emscripten"):
        mnb.markbook("9C").set_class_list(["Ann"])
    assert folders() == []


@pytest.mark.parametrize("first", [["9C"], []])
def test_a_second_start_opens_the_first_and_changes_nothing(go_to, start, capsys, tmp_path, first):
    def files():
        return {file: file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()}

    def again():
        go_to("elsewhere")
        before = files()
        assert start("9C", "--lesson", "3", "--port", "9000", "--new-links", meanwhile=pytest.fail) == 0
        assert start(*first, meanwhile=pytest.fail) == 0
        assert files() == before

    go_to("first")
    start("9C", "--lesson", "2")
    start(*first, meanwhile=again)
    assert capsys.readouterr().out.count("token=abc") == 2


def test_a_hold_and_a_pause_outlast_a_restart_but_not_their_lesson(go_to, start):
    def after(*words, hours=0):
        live = ClassDirectory().find("9C").live()
        live.hold("2", 0, 1)
        live.set_paused()
        with mock.patch.object(lessons, "time", mock.Mock(time=lambda: time.time() + hours * 3600)):
            start("9C", *words)
        return bool(pacing().hold), pacing().is_paused

    go_to("first")
    start("9C")
    assert after() == after("--lesson", "2") == (True, True)
    assert after("--lesson", "3") == after(hours=24) == after("--lesson", "2", hours=24) == (False, False)


def test_all_classes_are_refused_while_one_runs_by_itself(go_to, start, capsys):
    def all_of_them():
        assert start(meanwhile=pytest.fail) != 0
        assert "running already, for 9C only" in capsys.readouterr().err
        assert start("8B") == 0

    go_to("first")
    start("9C", meanwhile=all_of_them)
    assert start() == 0
