"""A real JupyterLab in a real Chromium. `notebook("code", ...)` opens and runs a fresh notebook."""

import os
import shutil

import pytest

from tests.browser.jupyter import NO_CHROMIUM, Notebook, launch_chromium, serve


@pytest.fixture(scope="session")
def browser():
    with launch_chromium() as chromium:
        if chromium is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_CHROMIUM)
        yield chromium


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    with serve(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture
def notebook(browser, lab, tmp_path):
    """Give cells of code, or `copy_of=` a notebook file. Other options go to the browser's context."""
    opened = []

    def open_notebook(*cells, copy_of=None, server=lab, theme=None, **options):
        folder = server.root / f"{tmp_path.name}-{len(opened)}"
        folder.mkdir()
        file = shutil.copy(copy_of, folder) if copy_of else Notebook.write(folder / "test.ipynb", cells)
        opened.append(Notebook(browser, server, file, **options))
        if theme:
            opened[-1].set_theme(theme)
        opened[-1].run_all()
        return opened[-1]

    yield open_notebook
    errors = [error for page in opened for error in page.errors()]
    for page in opened:
        page.close()
    assert errors == []
