"""The course's own notebooks in the newest JupyterLab, in Binder's, and in Notebook 7."""

import json
import sys
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

import muppetnb as mnb
from muppetnb.engine.kept import KeptGames
from muppetnb.launch.course import FIRST_NOTEBOOK
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from tests.browser.jupyter import KERNEL, PATIENCE, Notebook, serve, wait_until
from tests.browser.table import BoardOnPage, start_cell
from tests.ways_in.command import running
from tests.ways_in.environments import binder_python
from tests.ways_in.pupil import (
    LESSON,
    PLAY_NOTEBOOKS,
    board_in_notebook,
    do_a_self_check,
    go_to_cell,
    play_a_turn,
)
from tools.notebooks import COURSE, WIDGET_VIEW


@pytest.fixture(scope="module")
def binder(browser, tmp_path_factory):
    with serve(tmp_path_factory.mktemp("binder"), python=binder_python()) as server:
        yield server


@pytest.fixture(scope="module")
def notebook7(browser, tmp_path_factory):
    with serve(tmp_path_factory.mktemp("notebook7"), app="notebook") as server:
        yield server


@pytest.fixture(params=["lab", "binder", "notebook7"])
def way_in(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize("kind", PLAY_NOTEBOOKS)
def test_a_turn_is_played_kept_and_resumed_after_a_restart(way_in, lab, notebook, kind):
    book = notebook(copy_of=COURSE / PLAY_NOTEBOOKS[kind], server=way_in)
    board = board_in_notebook(book.page, kind)
    twin, played = play_a_turn(board), board.last.text_content()

    def kept():
        return [game.open() for game in KeptGames(Store(Folder(book.file.parent)), twin.board.game).all()]

    wait_until(lambda: kept() == [twin], "the game to be kept")
    if way_in == lab:
        book.restart()
        book.run_all()
        go_to_cell(book.page, "mnb.play(")
        board.button("Resume").press("Enter")
        expect(board.last).to_have_text(played)
        expect(board.choices.first).to_be_focused()


def test_a_self_check(way_in, notebook):
    do_a_self_check(notebook(copy_of=COURSE / LESSON, server=way_in).page)


def test_on_binder_a_board_from_a_subshell_can_be_played_while_a_cell_runs(binder, notebook):
    """Clicks go to the thread that last drew the board, so here they are not on the cells' thread."""
    book = notebook(start_cell(mnb.FraggleRock), server=binder)
    assert book.value("__import__('ipykernel').version_info[:2]") >= [7, 4]  # the image's own can hang
    assert book.page.evaluate("jupyterapp.version") == "4.4.9"
    made = book.page.evaluate(f"async () => (await {KERNEL}.requestCreateSubshell({{}}).done).content")
    use_subshell = f"id => {{ const kernel = {KERNEL}; kernel.subshellId = id }}"
    book.page.evaluate(use_subshell, made["subshell_id"])
    book.run_all()
    book.page.evaluate(use_subshell, None)
    board = BoardOnPage(book.page, mnb.FraggleRock().board)

    busy = "import os, time\nopen('busy', 'w').close()\nwhile os.path.exists('busy'): time.sleep(0.01)"
    book.page.evaluate(f"code => {{ {KERNEL}.requestExecute({{code}}) }}", busy)
    wait_until((flag := book.file.with_name("busy")).exists, "the cell to start")
    try:
        twin = play_a_turn(board)
    finally:
        flag.unlink()
    assert book.value("game.code") == twin.code

    book.run("game.undo()")  # and the cells' thread can still draw
    twin.undo()
    board.expect_to_show(twin)


def test_the_command_opens_the_first_notebook_with_its_own_python_and_frees_it_on_closing(browser, tmp_path):
    stray = tmp_path / "home/data/kernels/python3/kernel.json"  # as another installation may have left
    stray.parent.mkdir(parents=True)
    stray.write_text(json.dumps({"argv": ["/no/such/python"], "display_name": "Old", "language": "python"}))
    with running(tmp_path, "--no-browser", "--expose-app-in-browser") as link:
        book = Notebook(browser, SimpleNamespace(url=lambda _: link), FIRST_NOTEBOOK)
        expect(book.button("Undo")).to_be_visible(timeout=PATIENCE * 1000)  # it wakes by itself
        saved = tmp_path / "muppetnb-notebooks" / FIRST_NOTEBOOK
        wait_until(lambda: WIDGET_VIEW.encode() in saved.read_bytes(), "the woken notebook to be saved")
        assert book.page.evaluate("jupyterapp.shell.currentWidget.context.path") == FIRST_NOTEBOOK
        assert book.value("__import__('sys').prefix") == sys.prefix
        assert book.value("__import__('os').getcwd()") == str(tmp_path / "muppetnb-notebooks")
        assert book.errors() == []

        book.command("docmanager:save")
        book.command("application:close")
        kernels = "jupyterapp.serviceManager.kernels"
        count = f"async () => {{ await {kernels}.refreshRunning(); return [...{kernels}.running()].length }}"
        wait_until(lambda: book.page.evaluate(count) == 0, "the closed notebook's kernel to stop")
        book.close()
