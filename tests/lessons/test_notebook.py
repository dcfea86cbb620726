"""The pupils' notebook, which is written from the lesson's file."""

import json
from pathlib import Path

import nbformat
import pytest
from markdown_it import MarkdownIt

from muppetnb.lessons.file.reader import read_lesson
from muppetnb.lessons.notebook import notebook_json
from muppetnb.reports.pack.guides import guide_html
from muppetnb.reports.pack.worksheets import worksheet_html
from tools.notebooks import COURSE, clean, lesson_files, unrun

MARKS = "<script>alert(1)</script> <img src=x onerror=alert(1)> {{ 7*7 }} {% raw %}"
LESSON = f"""+++
id = "odd"
title = "{MARKS}"
+++
{MARKS}

## {MARKS}

{MARKS}

```python
print("ran")
```
"""


@pytest.fixture
def odd(tmp_path):
    (tmp_path / "odd.md").write_text(LESSON, encoding="utf-8")
    return read_lesson(tmp_path / "odd.md")


def cells_of(text):
    nbformat.validate(notebook := nbformat.reads(text, as_version=4))
    return notebook.cells


@pytest.mark.parametrize("file", lesson_files(), ids=lambda file: file.stem)
def test_the_committed_notebook_is_in_step_with_its_lesson(file):
    fresh, committed = unrun(file), nbformat.read(file, as_version=4)
    clean(fresh)
    assert [(c.source, c.metadata) for c in committed.cells] == [(c.source, c.metadata) for c in fresh.cells]
    shown = committed.cells[1]
    assert shown.metadata == {"deletable": False, "editable": False, "jupyter": {"source_hidden": True}}
    assert lesson_files()[file].title in shown.outputs[0].data["text/plain"]


def test_the_notebooks_keep_their_released_names_and_none_is_left_over():
    released = json.loads((Path(__file__).parents[1] / "fixtures/released-notebook-cells.json").read_bytes())
    names = {file.name for file in lesson_files()}
    assert set(released) <= names == {file.name for file in COURSE.glob("lesson-*.ipynb")}


def test_html_scripts_and_template_marks_stay_text(odd):
    texts = [cell.source for cell in cells_of(notebook_json(odd, "odd.md")) if cell.cell_type == "markdown"]
    as_jupyter_reads_it = MarkdownIt("commonmark").render("\n\n".join(texts))
    assert not any(mark in "".join(texts) for mark in ("{{", "{%"))
    for page in (as_jupyter_reads_it, guide_html(odd), worksheet_html(odd)):
        assert "<script" not in page
        assert "<img" not in page
        assert "&lt;script&gt;alert(1)&lt;/script&gt;" in page


@pytest.mark.parametrize("trust", [False, True])
def test_running_all_cells_runs_an_own_lessons_code_only_on_trust(odd, trust, capsys):
    cells = cells_of(notebook_json(odd, str(odd.source.path), trust))
    exec("\n".join(cell.source for cell in cells if cell.cell_type == "code"), names := {})
    assert names["lesson"].book.plan is odd
    assert capsys.readouterr().out == "ran\n" * trust
    assert any("print(" in cell.source for cell in cells)
