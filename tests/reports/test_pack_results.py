"""The pack's notebook of results, and the teacher's own lessons in it."""

import json
import shutil
from hashlib import sha256
from pathlib import Path
from unittest import mock

import nbformat
import pytest

import muppetnb as mnb
from muppetnb.cli import main
from muppetnb.pages.notebooks import view_of
from muppetnb.reports.pack import pack
from muppetnb.reports.pack.folder import LEDGER
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from tests.reports.light_pack import lighten_pack
from tests.widgets.driving import fill, press

SOCKS = Path(__file__).parents[1] / "cases/socks.md"
EARLIER_NOTEBOOK = Path(__file__).parents[1] / "fixtures/class-results-bc47f7f.json"


@pytest.fixture
def home(tmp_path, monkeypatch):
    """Of a pack without what takes long to draw."""
    lighten_pack(monkeypatch)
    (folder := tmp_path / "pack").mkdir()
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def file(tmp_path):
    return Path(shutil.copy(SOCKS, tmp_path))


def edit(file, old, new):
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")


def run_results(home):
    """Give the command, and run its notebook in a new kernel. Returns the value of its last line."""
    with mock.patch("muppetnb.cli.writing_commands.open_lab") as open_lab:
        assert main(["teacher", str(home), "--results"]) == 0
    Store.use(Store(Folder(home), notebook=open_lab.call_args.args[-1]))
    *code, last = nbformat.read(home / pack.RESULTS, as_version=4).cells[1].source.splitlines()
    exec("\n".join(code), names := {})
    return eval(last, names)


def code_of(file, answer):
    Store.use(Store(None))
    lesson = mnb.lesson(file)
    lesson.sign("Ann")
    lesson.answer("match", answer)
    return lesson.code


def is_right(book):
    [row] = [row for row in book.rows() if row["question"] == "match"]
    return row["right"]


def test_the_results_are_the_whole_markbook_and_a_new_class_has_her_lessons(home, file):
    code = code_of(file, "13/28")
    pack.write_pack(home, [file])
    run_results(home).add("Ann,8,20", lesson=5)
    book = run_results(home)
    panel = view_of(book)
    assert book.latest_lesson == "5"
    for tab in ("Skills", "Written answers", "Tally and codes"):
        press(panel, tab)

    fill(panel, New_class="9C")
    press(panel, "Start this class")
    mnb.markbook("9C").add(code)
    assert (is_right(mnb.markbook("9C")), mnb.markbook("9C").remark) == (True, "")


def test_a_correction_reaches_the_guide_and_every_class_and_outlasts_the_file(home, file, capsys):
    code = code_of(file, "1/2")
    pack.write_pack(home, [file])
    run_results(home)
    mnb.markbook("9C").add(code)
    assert run_results(home).name == "9C"
    assert not is_right(mnb.markbook("9C"))

    edit(file, '"13/28"', '"1/2"')
    edit(file, "in the dark", "at night")
    assert is_right(run_results(home))
    pack.write_pack(home)
    for name in ("index.html", "own-lessons/socks-guide.html"):
        assert "Socks at night" in (home / name).read_text("utf-8")

    file.unlink()
    assert is_right(run_results(home))
    assert f"The lesson {file} is missing." in capsys.readouterr().err
    pack.write_pack(home)
    assert "Socks" not in (home / "index.html").read_text("utf-8")


def test_a_lesson_that_has_moved_is_added_again(home, file, tmp_path, capsys):
    pack.write_pack(home, [file])
    run_results(home)
    (tmp_path / "term 2").mkdir()
    moved = file.rename(tmp_path / "term 2/socks.md")
    edit(moved, "in the dark", "at night")
    pack.write_pack(home, [moved])
    assert run_results(home).plan("socks").title == "Socks at night"
    assert capsys.readouterr().err == ""


def test_the_pack_and_its_lesson_can_be_moved_together(home, file, tmp_path_factory):
    pack.write_pack(home, [file])
    stick = shutil.copytree(home.parent, tmp_path_factory.mktemp("stick") / "maths")
    edit(stick / file.name, "in the dark", "at night")
    pack.write_pack(stick / home.name)
    assert "Socks at night" in (stick / home.name / "index.html").read_text("utf-8")


def test_a_faulty_lesson_is_named_and_the_markbook_still_opens(home, file, capsys):
    pack.write_pack(home, [file])
    run_results(home).add("Ann,8,20", lesson="socks")
    edit(file, "take = 2", "taek = 2")
    assert run_results(home).pooled("socks") == (8, 20)
    assert "socks.md, line" in capsys.readouterr().err


def test_an_earlier_pack_gets_the_markbook_and_gives_up_its_copy(home, file):
    notebook = nbformat.read(EARLIER_NOTEBOOK, as_version=4)
    notebook.cells[1].execution_count = 1  # as Jupyter saves it
    nbformat.write(notebook, home / pack.RESULTS)
    (home / "own-lessons").mkdir()
    copy = Path(shutil.copy(file, home / "own-lessons"))
    (home / LEDGER).write_text(json.dumps({"own-lessons/socks.md": sha256(copy.read_bytes()).hexdigest()}))
    assert run_results(home).plan("socks").title == "Socks in the dark"

    edit(file, "in the dark", "at night")
    assert pack.write_pack(home, [file]).kept == []
    assert (run_results(home).plan("socks").title, copy.exists()) == ("Socks at night", False)


def test_a_copy_that_she_has_changed_is_never_deleted(home, file):
    (home / "own-lessons").mkdir()
    edit(copy := Path(shutil.copy(file, home / "own-lessons")), "in the dark", "of my own")
    assert pack.write_pack(home, [file]).kept == ["own-lessons/socks.md"]
    assert "of my own" in copy.read_text("utf-8")
