"""The package as people get it: built, installed somewhere else, and run from a third place."""

import shutil
import sys
import sysconfig
import tomllib
import zipfile
from importlib.metadata import requires
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from muppetnb.launch.course import notebooks
from tests.ways_in.command import not_activated
from tests.ways_in.environments import program, run
from tools import site

pytestmark = pytest.mark.slow

PROJECT = tomllib.loads((site.PROJECT / "pyproject.toml").read_text())["project"]
LITTER = (
    "notebooks/.ipynb_checkpoints/00-start-here-checkpoint.ipynb",
    "notebooks/.muppetnb/00-start-here.ipynb/answers.json",
    "notebooks/Untitled.ipynb",
    "notebooks/my-game.json",
    "muppetnb/__pycache__/cli.cpython-311.pyc",
)


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A repository of its own, in which somebody has been playing."""
    folder = tmp_path_factory.mktemp("checkout")
    for name in ("muppetnb", "notebooks", "binder", "docs/teachers"):
        shutil.copytree(site.PROJECT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(site.PROJECT / name, folder)
    identity = ["-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false"]
    for step in (["init"], ["add", "."], ["commit", "--message=The project"]):
        run("git", *identity, *step, cwd=folder)
    for file in (folder / name for name in LITTER):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("{}")
    return folder


@pytest.fixture(scope="module")
def wheel(checkout, tmp_path_factory):
    """By way of the source distribution, so that this is checked too."""
    run(sys.executable, "-m", "build", "--outdir", dist := tmp_path_factory.mktemp("dist"), checkout)
    return next(dist.glob("*.whl"))


def test_the_wheel_holds_the_package_and_the_course_and_nothing_else(wheel):
    source = filter(Path.is_file, (site.PROJECT / "muppetnb").rglob("*.*"))
    expected = {file.relative_to(site.PROJECT).as_posix() for file in source if file.suffix != ".pyc"}
    expected |= {f"muppetnb/notebooks/{file.name}" for file in notebooks()}
    expected |= {"muppetnb/docs/teachers/assignments.md", "muppetnb/docs/teachers/getting-started.md"}
    assert {".toml", ".css", ".js", ".ipynb", ".typed"} <= {Path(name).suffix for name in expected}
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


@pytest.mark.parametrize("source", ["wheel", "git", "binder"])
def test_an_installed_package_works_away_from_the_checkout(source, wheel, checkout, tmp_path):
    """To be quick, the new environment borrows this one's libraries, though not its muppetnb."""
    venv = tmp_path / "venv"
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    python = program(venv, "python")
    what = {
        "wheel": [wheel],
        "git": [f"git+{checkout.as_uri()}"],
        "binder": ["-r", "binder/requirements.txt"],
    }
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", *what[source], cwd=checkout)
    libraries = Path(sysconfig.get_path("purelib", vars={"base": venv}))
    (libraries / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    away = {"cwd": tmp_path, "env": not_activated(tmp_path / "home")}
    assert f"Copied: {len(notebooks())}." in run(program(venv, "muppetnb"), "copy", "mine", **away)
    assert f"Already there: {len(notebooks())}." in run(python, "-m", "muppetnb", "copy", "mine", **away)
    page = "docs/teachers/getting-started.md"
    guide = f"from muppetnb.storage.shipped import shipped; print(shipped({page!r}).read_text())"
    assert run(python, "-X", "utf8", "-c", guide, **away).startswith("# Getting started")
    assert "Lesson 13" in run(python, "-c", "import muppetnb as mnb; print(repr(mnb.lesson(13)))", **away)
    code = "import muppetnb.pages.app as app; app.App().enter('fraggle-rock'); print(app.__file__)"
    assert Path(run(python, "-c", code, **away).strip()).is_relative_to(venv)


def test_the_site_provides_every_library_that_the_package_needs():
    bundled = site.to_bundle(PROJECT["dependencies"])
    lines = PROJECT["dependencies"] + [line for name in bundled for line in requires(name) or []]
    in_browser = {"sys_platform": "emscripten", "extra": ""}
    needs = [each for each in map(Requirement, lines) if not each.marker or each.marker.evaluate(in_browser)]
    in_every_kernel = {"ipython", "jupyterlab-widgets", "widgetsnbextension"}  # the last two hold JavaScript
    names = {canonicalize_name(each.name) for each in needs}
    assert names - in_every_kernel == {*site.FROM_PYODIDE, *bundled}


def test_the_site_never_replaces_a_folder_of_other_things(tmp_path):
    (tmp_path / "marks.csv").write_text("mine")
    with pytest.raises(FileExistsError, match="another folder"):
        site.build(tmp_path)
    assert (tmp_path / "marks.csv").read_text() == "mine"


def test_building_the_site_again_keeps_what_was_added_to_it(tmp_path):
    for name in ("jupyter-lite.json", "CNAME", "pypi/muppetnb-0.0.1-py3-none-any.whl"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("earlier")
    site.build(tmp_path)
    assert (tmp_path / "CNAME").read_text() == "earlier"
    [wheel] = tmp_path.glob("pypi/muppetnb-*")
    assert wheel.name in (tmp_path / "jupyter-lite.json").read_text()
    assert {file.name for file in (tmp_path / "files").iterdir()} == {file.name for file in notebooks()}


def test_binder_asks_for_a_python_that_the_package_runs_on():
    runtime = (site.PROJECT / "binder/runtime.txt").read_text().strip()
    assert runtime.removeprefix("python-") in SpecifierSet(PROJECT["requires-python"])
