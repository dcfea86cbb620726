"""A real JupyterLab in a real Chromium. `notebook("code", ...)` opens and runs a fresh notebook."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.jupyter import NO_CHROMIUM, Notebook, first_program, serve, start_chromium

NO_FIREFOX = "Firefox was not found. Install it (apt install firefox-esr), or set FIREFOX to its path."


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def browser(playwright):
    with start_chromium(playwright) or pytest.skip(NO_CHROMIUM) as chromium:
        yield chromium


@pytest.fixture(scope="module")
def firefox_downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def firefox(playwright, firefox_downloads):
    """The one that people install, and not Playwright's own build."""
    path = first_program(os.environ.get("FIREFOX"), "firefox-esr", "firefox") or pytest.skip(NO_FIREFOX)
    options = {"channel": "moz-firefox", "executable_path": path, "downloads_path": firefox_downloads}
    with playwright.firefox.launch(**options) as launched:
        yield launched


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    with serve(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture(scope="session")
def spare_pages():
    """A page of `lab` with no notebook open, since loading one takes longer than most tests do."""
    return []


@pytest.fixture
def notebook(request, browser, lab, spare_pages, tmp_path):
    """Give cells of code, or `copy_of=` a notebook file. Other options go to the browser's context.

    With `own_page`, no other test has used the page or will: for a test of what a first widget brings to it.
    """
    opened, failures = [], request.session.testsfailed
    shutil.rmtree(lab.root.with_name("classes"), ignore_errors=True)  # or "8B" would be an earlier test's

    def open_notebook(*cells, copy_of=None, server=lab, theme=None, own_page=False, **options):
        folder = server.root / f"{tmp_path.name}-{len(opened)}"
        folder.mkdir()
        file = shutil.copy(copy_of, folder) if copy_of else Notebook.write(folder / "test.ipynb", cells)
        shares = server == lab and not own_page and options.keys() <= {"viewport", "permissions"}
        if shares and spare_pages:
            book = spare_pages.pop()
            book.open(server, file, **options)
        else:
            book = Notebook(browser, server, file, **options)
        opened.append((book, shares))
        if theme:
            book.set_theme(theme)
        book.run_all()
        return book

    yield open_notebook
    errors = [error for book, _ in opened for error in book.errors()]
    for book, shares in opened:
        if shares and not spare_pages and request.session.testsfailed == failures:
            book.leave()
            spare_pages.append(book)
        else:
            book.close()
    assert errors == []
