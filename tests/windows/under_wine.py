"""The portable zip under Wine. `make test-windows` builds it and runs these."""

import re
import shutil
import zipfile

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.jupyter import NO_CHROMIUM, free_port, start_chromium, wait_until
from tests.live.serving import device
from tests.live.teaching import button, open_a_first_lesson, roll_the_dice
from tests.windows.wine import Wine
from tools.portable import MAKE_ICON, PROJECT, START, install_for_windows

SLOW = 600  # seconds: under qemu, Python takes minutes to compile what it imports
OWN_FOLDER = "users/teacher/AppData/Local/muppetnb"
IMPORT_ALL = """import pkgutil, importlib, muppetnb
for each in pkgutil.walk_packages(muppetnb.__path__, "muppetnb."):
    if each.name != "muppetnb.launch.waking":  # which is for JupyterLab
        importlib.import_module(each.name)
chart = muppetnb.Die(range(1, 7)).total(2).plot()
print(chart.png[1:4], chart.pdf[:4], "<svg" in chart.svg)"""
RUN_PYTEST = """import _winapi, sys
del _winapi.CopyFile2  # which Wine 8 lacks
sys.path.append(".")
import pytest
sys.exit(pytest.main(["-q", "-o", "markers=slow", "storage"]))"""


@pytest.fixture(scope="module")
def wine(tmp_path_factory):
    with Wine(tmp_path_factory.mktemp("windows")) as windows:
        yield windows


@pytest.fixture(scope="module")
def unpacked(wine):
    folder = wine.drive / "users/teacher/Zoë's maths (1)"
    with zipfile.ZipFile(PROJECT / "dist/muppetnb-windows.zip") as archive:
        archive.extractall(folder)
    return folder


@pytest.fixture
def browser():
    with sync_playwright() as playwright, start_chromium(playwright) or pytest.skip(NO_CHROMIUM) as chromium:
        yield chromium


def test_nothing_that_the_package_needs_was_left_out(wine, unpacked):
    assert wine.run(unpacked / "python/python.exe", "-c", IMPORT_ALL).split() == ["b'PNG'", "b'%PDF'", "True"]


def test_the_stores_tests_pass(wine, unpacked):
    install_for_windows(folder := wine.drive / "tests", "pytest")
    shutil.copytree(PROJECT / "tests/storage", folder / "storage")
    printed = wine.run(unpacked / "python/python.exe", "-c", RUN_PYTEST, cwd=folder)
    assert re.search(r"\d\d passed in", printed)


def test_the_icon_leads_to_this_python_with_no_console(wine, unpacked):
    wine.run("cmd", "/c", MAKE_ICON, cwd=unpacked)
    link = (wine.drive / "users/teacher/Desktop/muppetnb.lnk").read_bytes()
    assert b"python\\pythonw.exe" in link
    assert "-m muppetnb.cli.from_icon".encode("utf-16-le") in link
    assert (wine.drive / OWN_FOLDER / "icon.ico").is_file()


def test_a_double_click_opens_her_classes_and_a_pupil_joins(wine, unpacked, browser):
    def files():
        return {file for file in unpacked.rglob("*") if "__pycache__" not in file.parts}

    def teachers_link():
        printed = log.read_text() if log.exists() else ""
        assert "Traceback" not in printed, printed
        return re.search(r"Teacher: (\S+)\n", printed)

    before, log = files(), wine.drive / OWN_FOLDER / "Logs/muppetnb.log"
    wine.run("reg", "add", r"HKCR\.js", "/v", "Content Type", "/d", "text/plain", "/f")  # as some programs do
    double_click = "start", wine.name_of(unpacked / START), "--no-browser", f"--port={free_port()}"
    wine.start(*double_click)
    with device(browser, wait_until(teachers_link, "her link", SLOW)[1]) as home:
        with device(browser, open_a_first_lesson(home), "Zoë") as page:
            roll_the_dice(page)
        expect(home.locator(".mnb-class-card")).to_contain_text("1 pupil")
        sheet = home.request.get(home.url.replace("/classes", "/pack/index.html"), timeout=SLOW * 1000)
        assert "orksheet" in sheet.text()  # made by a worker process
        wine.start(*double_click)
        wait_until(lambda: "running already" in log.read_text(), "the second start", SLOW)
        button(home, "Stop").click()
        button(home, "Stop it").click()
        wait_until(lambda: "pythonw.exe" not in wine.run("tasklist"), "the server and its workers to end")
    assert "Traceback" not in log.read_text()
    assert files() == before
    assert any("Zoë" in file.read_text() for file in (wine.drive / OWN_FOLDER).rglob("*.jsonl"))
