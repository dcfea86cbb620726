"""What holds for the tests, the doctests and the notebooks alike."""

import gc
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import pytest

from muppetnb.language import set_language
from muppetnb.language.languages import find_language
from tests.luck import seed_entropy

collect_ignore = [
    "tests/cases/odds.py",  # it belongs to a lesson, and imported it would register its kind for all
    "tests/ways_in/no_drawing.py",  # it answers to any name, pytest's too
]
collect_ignore_glob = ["tests/released/make_*.py"]  # they import earlier releases

os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # this Python's kernel, even if the user has a "python3"
sys.dont_write_bytecode = False  # or each kernel and server would compile all that it imports
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
_paths = [os.environ.get("PYTHONPATH"), str(Path(__file__).parent / "tests/startup")]
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, _paths))
gc.set_threshold(50_000)
_home = TemporaryDirectory()  # for notebooks, and for fixtures that outlast a test
os.environ["MUPPETNB_HOME"] = _home.name


@pytest.fixture(autouse=True, scope="module")
def _own_directory_for_shared_servers():
    """Or a module's class would open where an earlier module left one of the same name."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MUPPETNB_HOME", mkdtemp(dir=_home.name))
        yield


@pytest.fixture(autouse=True)
def _own_directory_of_classes(monkeypatch):
    """Each test starts with no classes, and none sees or adds to those of whoever runs it."""
    monkeypatch.setenv("MUPPETNB_HOME", mkdtemp(dir=_home.name))


@pytest.fixture(autouse=True)
def _in_english():
    """Whatever language a test sets or adds ends with it."""
    yield
    set_language("en")
    find_language.cache_clear()


def pytest_addoption(parser):
    parser.addoption("--luck", default="", help="any word, to give unseeded dice and ids other values")


def pytest_configure(config):
    config.addinivalue_line("markers", "browser: drives a browser; given by the fixtures that a test uses")
    config.addinivalue_line("markers", "slow: starts a server, or takes more than about half a second")


def pytest_collection_finish():
    gc.freeze()  # or each full collection would search all the modules and tests


def pytest_itemcollected(item):
    if "playwright" in getattr(item, "fixturenames", ()):
        item.add_marker("browser")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    seed_entropy(item.nodeid + item.config.getoption("luck"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _no_skips_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _no_skips_in_ci((yield))


def _no_skips_in_ci(report):
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"Nothing may be skipped in CI. {report.longrepr[-1]}"
    return report
