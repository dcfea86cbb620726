"""The committed notebooks are as `make notebooks` leaves them. nbval checks what their outputs say."""

import copy

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tools.notebooks import COURSE, WIDGET_VIEW, clean, machine_paths, refresh


@pytest.mark.parametrize("file", sorted(COURSE.glob("*.ipynb")), ids=lambda file: file.stem)
def test_a_committed_notebook_is_run_and_clean(file):
    notebook = nbformat.read(file, as_version=4)
    nbformat.validate(notebook)
    cleaned = copy.deepcopy(notebook)
    clean(cleaned)
    assert notebook == cleaned, "Run `make notebooks`."
    assert machine_paths(notebook) == []
    counts = [cell.execution_count for cell in notebook.cells if cell.cell_type == "code" and cell.source]
    assert counts == list(range(1, len(counts) + 1)), "nbval doesn't check a cell that was never run."


def write(folder, *code):
    cells = [new_markdown_cell("Twice"), new_markdown_cell("Twice"), *map(new_code_cell, code)]
    nbformat.write(new_notebook(cells=cells), folder / "test.ipynb")
    return folder / "test.ipynb"


@pytest.mark.slow
def test_refreshing_keeps_pictures_and_words_only_and_is_repeatable(tmp_path, monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", "lesson.ipynb")
    file = write(
        tmp_path,
        "import muppetnb as mnb\nmnb.play(mnb.MuppetShow(seed=1))",
        "import os, sys\n"
        "open('litter.txt', 'w').close()\n"
        "print('noise', file=sys.stderr)\n"
        "print(os.environ.get('JPY_SESSION_NAME'))",
    )
    refresh(file)
    first = file.read_text()
    notebook = nbformat.reads(first, as_version=4)
    [board], [printed] = (cell.outputs for cell in notebook.cells[2:])
    assert set(board.data) == {"image/png", "text/plain"}
    assert printed.text == "None\n"
    assert not (COURSE / "litter.txt").exists()
    assert WIDGET_VIEW not in first
    assert set(notebook.metadata) == {"kernelspec", "language_info"}
    assert [cell.metadata for cell in notebook.cells] == [{}] * 4
    assert len({cell.id for cell in notebook.cells}) == 4
    refresh(file)
    assert file.read_text() == first


@pytest.mark.slow
def test_an_output_with_a_machine_path_is_refused_and_the_file_stays(tmp_path):
    file = write(tmp_path, "print('Saved in /home/kermit/game.json')")
    before = file.read_bytes()
    with pytest.raises(ValueError, match="/home/kermit"):
        refresh(file)
    assert file.read_bytes() == before


def test_no_stored_html_holds_a_picture():
    """nbval would compare its bytes, which differ from one computer to the next."""
    for file in COURSE.glob("*.ipynb"):
        for cell in nbformat.read(file, as_version=4).cells:
            for output in cell.get("outputs", []):
                assert "data:image/" not in output.get("data", {}).get("text/html", ""), file.name
