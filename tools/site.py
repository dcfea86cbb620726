"""Build the course as a static JupyterLite site.

Usage: python -m tools.site DIR [--pyodide FILE] [--lesson FILE]... [--trust] [--language TAG]
"""

import argparse
import json
import shutil
import subprocess
import sys
import tomllib
from collections import Counter
from collections.abc import Sequence
from importlib.metadata import requires, version
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from muppetnb.classes.homework import PAGE
from muppetnb.errors import Refusal
from muppetnb.language import ENGLISH, current_language, set_language
from muppetnb.language.cells import with_language
from muppetnb.launch.course import FIRST_NOTEBOOK, course_files
from muppetnb.lessons.plan import LessonPlan
from muppetnb.reports.pack.authoring import checked, pupils_files
from muppetnb.storage.files import create_if_missing

PROJECT = Path(__file__).parent.parent
FROM_PYODIDE = (
    "cloudpickle",
    "jinja2",
    "markupsafe",
    "matplotlib",
    "msgspec",
    "numpy",
    "pillow",
    "tqdm",
    "traitlets",
    "typing-extensions",
)
IN_JUPYTERLITE = ("ipython", "jupyterlab-widgets", "widgetsnbextension")
EXTENSIONS = (
    "@jupyter-widgets/jupyterlab-manager",
    "@jupyterlite/pyodide-kernel-extension",
    "anywidget",
    "ipycanvas",
)
WHEELS_FROM_KERNEL = "../../../../pypi"  # relative to the kernel's script, so the site works at any address
FRONT_PAGE = f"""\
<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>Games of chance</title>
<meta http-equiv="refresh" content="0;url=lab/index.html?path={FIRST_NOTEBOOK}">
<script id="jupyter-config-data" type="application/json" data-jupyter-lite-root=".">{{}}</script>
</head><body><a href="lab/index.html?path={FIRST_NOTEBOOK}">Start the course</a></body></html>
"""
KEEP_WORK = """\
from muppetnb.launch.lite import keep_work_for
keep_work_for({name})  # in a copy of this notebook, put the copy's name here

"""


def build(site: Path, pyodide: Path | None = None, lessons: Sequence[LessonPlan] = ()) -> None:
    """An earlier site is touched only once the new one is whole, and keeps what was added beside it."""
    if site.exists() and not (site / "jupyter-lite.json").is_file() and any(site.iterdir()):
        raise FileExistsError(f"{site} holds something other than a JupyterLite site. Name another folder.")
    with TemporaryDirectory() as scratch:
        source, built = Path(scratch, "source"), Path(scratch, "site")
        write_files(source / "files", lessons)
        _configure(source, _gather_wheels(source / "pypi"))
        options = [f"--pyodide={pyodide.resolve(strict=True)}"] if pyodide else []
        _python("jupyterlite_core", "build", f"--output-dir={built}", "--no-sourcemaps", *options, cwd=source)
        (built / "index.html").write_text(FRONT_PAGE, encoding="utf-8")
        (built / PAGE).write_text(assignment_page(), encoding="utf-8")
        (built / ".nojekyll").touch()  # or GitHub Pages leaves out files whose names start with _
        for part in built.iterdir():
            shutil.rmtree(site / part.name, ignore_errors=True)
        shutil.copytree(built, site, dirs_exist_ok=True)


def assignment_page() -> str:
    """Where a link to an assignment leads. It opens in the site's language."""
    return with_language(Path(__file__).with_name(PAGE).read_text(encoding="utf-8"))


def write_files(folder: Path, lessons: Sequence[LessonPlan]) -> None:
    """The course's notebooks, and each own lesson's with the files that it reads, but for your notes."""
    folder.mkdir(parents=True)
    files = course_files()
    if twice := [id for id, count in Counter(plan.id for plan in lessons).items() if count > 1]:
        raise Refusal(f"Two lessons have the id {twice[0]!r}. Change one.")
    for name, content in (each for plan in lessons for each in pupils_files(plan).items()):
        if files.setdefault(name, content) != content:
            raise Refusal(f"The site has a {name} already. Rename your lesson's file.")
    for name, content in files.items():
        (file := folder / name).parent.mkdir(parents=True, exist_ok=True)
        if not create_if_missing(
            file, _for_the_browser(content.decode(), name).encode() if file.suffix == ".ipynb" else content
        ):
            raise Refusal(f"The site has a {name} already. Rename your lesson's file.")


def _for_the_browser(text: str, name: str) -> str:
    notebook = nbformat.reads(text, as_version=4)
    notebook.metadata.kernelspec.update(name="python", display_name="Python (Pyodide)")
    for cell in [cell for cell in notebook.cells if cell.cell_type == "code"][:1]:
        cell.source = KEEP_WORK.format(name=json.dumps(name, ensure_ascii=False)) + cell.source
    return str(nbformat.writes(notebook)) + "\n"


def _gather_wheels(folder: Path) -> list[str]:
    """The versions are those installed here, to match the site's JavaScript. Each must be pure Python."""
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pinned = [f"{name}=={version(name)}" for name in sorted(to_bundle(project["dependencies"]))]
    _python("pip", "download", "--no-deps", "--platform=any", f"--dest={folder}", *pinned, cwd=PROJECT)
    _python("pip", "wheel", "--no-deps", f"--wheel-dir={folder}", ".", cwd=PROJECT)
    return sorted(wheel.name for wheel in folder.glob("*.whl"))


def to_bundle(requirements: list[str]) -> set[str]:
    """These and all that they need, but for what a browser gets elsewhere."""
    names = set()
    for requirement in map(Requirement, requirements):
        name, marker = str(canonicalize_name(requirement.name)), requirement.marker
        is_needed = not marker or marker.evaluate({"sys_platform": "emscripten", "extra": ""})
        if is_needed and name not in (*FROM_PYODIDE, *IN_JUPYTERLITE):
            names |= {name, *to_bundle(requires(name) or [])}
    return names


def _configure(source: Path, wheels: list[str]) -> None:
    """Every kernel starts with the package loaded, so the notebooks need no `%pip install`.

    Babel is 10 MB, so an English site leaves it until somebody installs it.
    """
    wheels = [each for each in wheels if current_language() is not ENGLISH or not each.startswith("babel-")]
    packages = [*FROM_PYODIDE, *(f"{WHEELS_FROM_KERNEL}/{wheel}" for wheel in wheels)]
    kernel = {"loadPyodideOptions": {"packages": packages}}
    page = {
        "appName": "Games of chance",
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
    }
    (source / "jupyter-lite.json").write_text(
        json.dumps({"jupyter-lite-schema-version": 0, "jupyter-config-data": page})
    )
    installed = Path(sys.prefix, "share", "jupyter", "labextensions")
    only_ours = {
        "ignore_sys_prefix": ["federated_extensions"],
        "federated_extensions": [str(installed / name) for name in EXTENSIONS],
    }
    (source / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": only_ours}))


def _python(module: str, *arguments: str, cwd: Path) -> None:
    """Both tools are chatty, so they are heard only if they fail."""
    done = subprocess.run([sys.executable, "-m", module, *arguments], cwd=cwd, capture_output=True, text=True)
    if done.returncode:
        raise ChildProcessError(f"{module} failed.\n{done.stdout}{done.stderr}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path, metavar="DIR")
    parser.add_argument(
        "--pyodide", type=Path, metavar="FILE", help="a release (.tar.bz2) to put in the site"
    )
    parser.add_argument(
        "--lesson", type=Path, action="append", default=[], metavar="FILE", help="one of your own"
    )
    parser.add_argument("--trust", action="store_true", help="run the Python files beside your lessons")
    parser.add_argument("--language", default="en", metavar="TAG", help="of the notebooks, such as es")
    arguments = parser.parse_args()
    try:
        set_language(arguments.language)
        build(
            arguments.site, arguments.pyodide, [checked(file, arguments.trust) for file in arguments.lesson]
        )
    except (OSError, Refusal) as error:
        sys.exit(str(error))
    print(f"Put the folder {arguments.site} on a web host, or try it at http://localhost:8000 with:")
    print(f"  python3 -m http.server --bind 127.0.0.1 --directory {arguments.site}")


if __name__ == "__main__":
    main()
