"""Run notebooks in place, keeping only what shows with no kernel and is the same on every machine.

A lesson's notebook is first written afresh from the lesson's file, and so is the curriculum.

Usage: python -m tools.notebooks [FILES]
"""

import argparse
import os
import re
import sys
from collections import Counter
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from muppetnb.course import plans
from muppetnb.launch.notebook_words import lesson_notebook
from muppetnb.lessons.notebook import KERNEL
from muppetnb.lessons.plan import LessonPlan
from muppetnb.reports.pack.curriculum import curriculum

COURSE = Path(__file__).parent.parent / "notebooks"
CURRICULUM = COURSE.parent / "docs/teachers/curriculum.md"
METADATA = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
AUTHORS_CELL_METADATA = {"tags", "jupyter", "deletable", "editable"}  # "jupyter" says what is folded away
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
MACHINE_PATH = re.compile(r"(?<![\w/.:<-])/(?:home|Users|root|tmp|work|usr|opt|var|private)/|\b[A-Z]:\\")


def run(notebook: NotebookNode) -> None:
    """In an empty folder, as a new user would, so that nobody's work is resumed."""
    client = NotebookClient(notebook, kernel_name="python3", timeout=600, coalesce_streams=True)
    client.extra_arguments = ["--log-level=ERROR"]
    environment = {name: value for name, value in os.environ.items() if name != "JPY_SESSION_NAME"}
    with TemporaryDirectory() as folder:
        client.execute(cwd=folder, env=environment)


def clean(notebook: NotebookNode) -> None:
    notebook.metadata = METADATA
    notebook.nbformat_minor = 5
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        seen[cell.source] += 1
        cell.id = sha256(f"{seen[cell.source]} {cell.source}".encode()).hexdigest()[:8]
        kept = {key: value for key, value in cell.metadata.items() if key in AUTHORS_CELL_METADATA}
        cell.metadata = {key: value for key, value in kept.items() if value not in (True, [], {})}
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
            for output in cell.outputs:
                output.get("data", {}).pop(WIDGET_VIEW, None)


def machine_paths(notebook: NotebookNode) -> list[str]:
    """The lines of output that name a folder on this computer."""
    texts = [
        text
        for output in _outputs(notebook)
        for kind, text in output.get("data", {"text/plain": output.get("text", "")}).items()
        if kind.startswith("text/")
    ]
    return [line for text in texts for line in text.splitlines() if MACHINE_PATH.search(line)]


def lesson_files() -> dict[Path, LessonPlan]:
    return {COURSE.resolve() / f"{plan.stem}.ipynb": plan for plan in plans()}


def unrun(file: Path) -> NotebookNode:
    """A lesson's notebook as the lesson's file gives it, and any other as it stands."""
    plan = lesson_files().get(file.resolve())
    text = lesson_notebook(plan) if plan else file.read_text(encoding="utf-8")
    notebook: NotebookNode = nbformat.reads(text, as_version=4)
    return notebook


def curriculum_text() -> str:
    return curriculum(lambda plan: f"../../notebooks/{plan.stem}.ipynb")


def refresh(file: Path) -> None:
    """The file changes only if all goes well."""
    notebook = unrun(file)
    run(notebook)
    for output in _outputs(notebook):
        if output.get("name") == "stderr":
            print(f"{file.name} wrote a warning, which nbval will refuse:\n{output.text}", file=sys.stderr)
    clean(notebook)
    if paths := machine_paths(notebook):
        raise ValueError(f"An output names a folder on this computer: {paths[0]}")
    file.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def _outputs(notebook: NotebookNode) -> list[NotebookNode]:
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    everything = sorted({*COURSE.resolve().glob("*.ipynb"), *lesson_files()})
    parser.add_argument("files", nargs="*", type=Path, default=everything)
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # this Python's kernel, even if the user has a "python3"
    files, failed = parser.parse_args().files, False
    CURRICULUM.write_text(curriculum_text(), encoding="utf-8", newline="\n")
    for file in files:
        try:
            refresh(file)
        except (CellExecutionError, OSError, ValueError) as error:
            print(f"{file.name} was left as it was. {error}", file=sys.stderr)
            failed = True
        else:
            print(f"{file.name}: {file.stat().st_size // 1000} kB")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
