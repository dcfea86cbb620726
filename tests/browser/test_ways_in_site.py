"""`make site`, served from a subfolder of a plain web server, with Python running in the browser."""

import json
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from muppetnb.classes.homework import Homework
from muppetnb.classes.tasks import Task
from muppetnb.course import find_plan
from muppetnb.launch.course import FIRST_NOTEBOOK, notebooks
from tests.browser.jupyter import PATIENCE, Notebook
from tests.tasks.school import CASES, QUIZ
from tests.ways_in.environments import pyodide
from tests.ways_in.pupil import LESSON, PLAY_NOTEBOOKS, board_in_notebook, do_a_self_check, play_a_turn
from tools.site import build


class Site:
    def __init__(self, address):
        self.address = address

    def url(self, file):
        return self.address if file == FIRST_NOTEBOOK else f"{self.address}lab/index.html?path={file}"


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    host = tmp_path_factory.mktemp("host")
    build(host / "maths", pyodide())
    settings = json.loads((file := host / "maths/jupyter-lite.json").read_text())
    settings["jupyter-config-data"]["exposeAppInBrowser"] = True
    file.write_text(json.dumps(settings))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=host)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield Site(f"http://127.0.0.1:{server.server_port}/maths/")
        server.shutdown()


@pytest.fixture
def visit(browser, site):
    opened = []

    def open_and_run(name):
        opened.append(Notebook(browser, site, name))
        opened[-1].run_all()
        return opened[-1]

    yield open_and_run
    errors = [error for book in opened for error in book.errors()]
    for book in opened:
        book.close()
    assert errors == []


@pytest.mark.parametrize("kind", PLAY_NOTEBOOKS)
def test_a_turn_is_played_and_survives_a_reload(visit, kind):
    book = visit(PLAY_NOTEBOOKS[kind])
    board = board_in_notebook(book.page, kind)
    twin = play_a_turn(board)

    book.reload()  # which here is the end of the kernel
    book.run_all()
    board = board_in_notebook(book.page, kind)
    board.button("Resume").click()
    board.expect_to_show(twin)


def test_a_self_check(visit):
    do_a_self_check(visit(LESSON).page)


def test_the_front_page_leads_to_the_course_and_every_notebook_runs(visit):
    book = visit(FIRST_NOTEBOOK)
    assert book.page.evaluate("jupyterapp.shell.currentWidget.context.path") == FIRST_NOTEBOOK
    assert book.value("__import__('sys').platform") == "emscripten"
    for file in notebooks():
        expect(book.page.locator(".jp-DirListing-item", has_text=file.name)).to_have_count(1)
        for cell in json.loads(book.run(f"print(open({file.name!r}).read())"))["cells"]:
            if cell["cell_type"] == "code":
                book.run("".join(cell["source"]))


def test_an_assignment_opens_from_its_link_and_outlasts_a_reload(browser, site):
    homework = Homework.of(
        Task(title="For Friday", skills=("complement",), level=1, target=2), None, (), "0" * 12, "Ann"
    )
    with browser.new_context() as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE * 2000)
        page.goto(link := homework.link(site.address.rstrip("/")))
        page.get_by_label("Your answer").fill("0")  # wrong, whether it asks for a chance or a count
        page.get_by_role("button", name="Check", exact=True).click()
        page.get_by_text("0 of 1 right first time").wait_for()
        page.goto(link)
        page.get_by_text("0 of 1 right first time").wait_for()
        expect(page.get_by_text("For Friday")).to_be_visible()


def test_an_own_lesson_gets_its_picture_from_the_file(browser, site, tmp_path):
    shutil.copy(CASES / "sweets.png", tmp_path)
    text = QUIZ.replace("## A bag", "## A bag\n\n![Mostly green](sweets.png)")
    (tmp_path / "quiz.md").write_text(text, encoding="utf-8")
    task, plan = Task(title="For Friday", lesson="quiz"), find_plan(tmp_path / "quiz.md")
    name, content = Homework.of(task, plan).file
    (file := tmp_path / name).write_bytes(content)
    link = Homework.of(task, plan, (), "0" * 12, "Ann").link(site.address.rstrip("/"))

    def expect_the_picture(page):
        expect(page.get_by_alt_text("Mostly green")).to_be_visible(timeout=PATIENCE * 2000)
        assert page.get_by_alt_text("Mostly green").evaluate("picture => picture.naturalWidth")
        expect(page.get_by_text("in a file that your teacher has")).to_be_hidden()

    for address in (link, f"{site.address}assignment.html"):
        with browser.new_context() as context:
            page = context.new_page()
            page.set_default_timeout(PATIENCE * 2000)
            page.goto(address)
            with page.expect_file_chooser() as asked:
                page.get_by_role("button", name="Open the file").click()
            asked.value.set_files(file)
            expect_the_picture(page)
            page.goto(link)  # from now on the link is enough
            expect_the_picture(page)
