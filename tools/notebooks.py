"""Run notebooks in place, keeping only what shows with no kernel and is the same on every machine.

Usage: python -m tools.notebooks [FILES]
"""

import argparse
import os
import re
import sys
from collections import Counter
from hashlib import sha256
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from muppetnb.storage.place import KEEP_NOTHING

COURSE = Path(__file__).parent.parent / "notebooks"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
AUTHORS_CELL_METADATA = ("tags", "jupyter")  # "jupyter" says which cells are folded away
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
MACHINE_PATH = re.compile(r"(?<![\w/.:<-])/(?:home|Users|root|tmp|work|usr|opt|var|private)/|\b[A-Z]:\\")


def steady_environment() -> dict[str, str]:
    """Here the widgets neither keep nor resume anybody's work."""
    environment = {name: value for name, value in os.environ.items() if name != "JPY_SESSION_NAME"}
    return environment | {
        KEEP_NOTHING: "1",
        "PYTHONSTARTUP": str(Path(__file__).with_name("steady_kernel.py")),
    }


def run(notebook: NotebookNode) -> None:
    client = NotebookClient(notebook, kernel_name="python3", timeout=600, coalesce_streams=True)
    client.extra_arguments = ["--log-level=ERROR"]
    client.execute(cwd=str(COURSE), env=steady_environment())


def clean(notebook: NotebookNode) -> None:
    notebook.metadata = METADATA
    notebook.nbformat_minor = 5
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        seen[cell.source] += 1
        cell.id = sha256(f"{seen[cell.source]} {cell.source}".encode()).hexdigest()[:8]
        cell.metadata = {key: cell.metadata[key] for key in AUTHORS_CELL_METADATA if cell.metadata.get(key)}
        if cell.source.startswith("lesson."):  # or a stray key could remove a question
            cell.metadata["deletable"] = False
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


def refresh(file: Path) -> None:
    """The file changes only if all goes well."""
    notebook = nbformat.read(file, as_version=4)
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
    parser.add_argument("files", nargs="*", type=Path, default=sorted(COURSE.glob("*.ipynb")))
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # this Python's kernel, even if the user has a "python3"
    failed = False
    for file in parser.parse_args().files:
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
