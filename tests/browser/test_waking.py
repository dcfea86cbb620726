"""Opening a notebook, leaving it and coming back, on a server set up by Binder's own script."""

import json
import os
import shutil
import subprocess
import urllib.request

import nbformat
import pytest
from playwright.sync_api import expect

from muppetnb.launch.course import notebooks
from muppetnb.launch.servers import LAB_DEFAULTS
from tests.browser.jupyter import PATIENCE, Notebook, serve, wait_until
from tests.ways_in.environments import binder_python
from tools.notebooks import COURSE, WIDGET_VIEW

SHOW = "03-play-the-muppet-show.ipynb"


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    python = binder_python()
    path = os.pathsep.join([str(python.parent), os.defpath])
    environment = os.environ | {"HOME": str(home), "PATH": path}
    subprocess.run(["bash", "binder/postBuild"], cwd=COURSE.parent, env=environment, check=True)
    (home / ".jupyter").rename(home / "config")
    with serve(home, python=python) as server:
        yield server._replace(root=home / "pupils")


def look(book, name):
    if folder := os.environ.get("SCREENSHOTS"):
        book.page.screenshot(path=f"{folder}/{name}.png")


def listing(server, folder):
    with urllib.request.urlopen(f"{server.address}/api/contents/{folder}?token={server.token}") as reply:
        return sorted(entry["name"] for entry in json.load(reply)["content"])


def test_pupils_are_shown_only_the_notebooks(server):
    assert listing(server, "") == ["notebooks"]
    assert listing(server, "notebooks") == [file.name for file in notebooks()]


def test_a_game_wakes_lives_through_a_reload_and_is_offered_the_next_day(browser, server):
    file = server.root / "notebooks" / SHOW
    book = Notebook(browser, server, file)
    book.button("Spin the clapboard").click()
    wait_until(lambda: WIDGET_VIEW in file.read_text(encoding="utf-8"), "the woken notebook to be saved")
    wait_until(lambda: book.value("show.actions_done") == 1, "the spin")
    book.page.reload()
    expect(book.button("Undo")).to_be_enabled()
    book.wait_for_kernel()
    assert book.value("show.actions_done") == 1
    look(book, "reloaded")
    book.close()

    saved = nbformat.read(file, as_version=4)
    assert "widgets" not in saved.metadata  # a widget's state may hold the cards that were on show
    saved.cells[-1].source += "\nopen('ran-unasked', 'w').close()"
    nbformat.write(saved, file)
    book = Notebook(browser, server, file)
    expect(book.button("Resume")).to_be_in_viewport()
    look(book, "next-day")
    assert book.value("'race' in globals()") is False
    assert not file.with_name("ran-unasked").exists()
    book.close()


def test_any_other_notebook_reopens_as_its_picture_and_a_line_on_waking_it(browser, server):
    code = "import muppetnb as mnb\nmnb.play(mnb.FraggleRock(seed=1))"
    file = Notebook.write(server.root / "notebooks/mine.ipynb", [code])
    book = Notebook(browser, server, file)
    book.run_all()
    expect(book.button("Undo")).to_be_visible()
    book.command("docmanager:save")
    book.close()

    book = Notebook(browser, server, file)
    output = book.page.locator(".jp-OutputArea")
    expect(output).to_contain_text("This is asleep. To wake it, choose Run ▸ Run All Cells in the menu.")
    expect(output.locator("img")).to_be_visible()
    look(book, "asleep")
    assert book.value("'mnb' in globals()") is False
    book.run_all()
    expect(book.button("Undo")).to_be_visible()
    expect(output).not_to_contain_text("asleep")
    book.close()
    file.unlink()


@pytest.mark.parametrize("name", ["01-muppet-show-rules.ipynb", "lesson-2-the-well-jump.ipynb"])
def test_run_all_ends_at_the_start_each_time(browser, server, name):
    """The module keeps the notebook from waking, as on a server that we did not set up."""
    (folder := server.root / "notebooks" / name.removesuffix(".ipynb")).mkdir()
    (folder / "mine.py").touch()
    book = Notebook(browser, server, shutil.copy(COURSE / name, folder))
    start = book.page.locator(".mnb-screen-title" if "lesson" in name else ".jp-Notebook h1")
    for _ in range(2):
        book.run_all()
        expect(book.page.locator(".mnb-panel").first).to_be_attached()
        expect(start).to_be_in_viewport()
        look(book, name)
    book.close()
    shutil.rmtree(folder)


def test_a_lesson_wakes_in_notebook_7_with_the_hubs_set_up(browser, tmp_path):
    shutil.copytree(LAB_DEFAULTS, tmp_path / "config")
    with serve(tmp_path, app="notebook") as server:
        book = Notebook(browser, server, shutil.copy(COURSE / "lesson-2-the-well-jump.ipynb", server.root))
        expect(book.page.locator(".mnb-screen-title")).to_be_in_viewport(timeout=PATIENCE * 1000)
        look(book, "notebook-7")
        book.close()
