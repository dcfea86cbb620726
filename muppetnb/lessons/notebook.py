"""The pupils' notebook: the lesson page by page in one cell, and after it any code to try."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from muppetnb.language import N_, tr
from muppetnb.language.cells import IMPORT, with_language
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.prose import notebook_markdown
from muppetnb.lessons.screens import is_for_the_notebook
from muppetnb.lessons.step import CodeCell, Passage

NotebookCell = dict[str, Any]

KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
FOLDED = {"deletable": False, "jupyter": {"source_hidden": True}}
_WAKE = N_("*No buttons below? Choose **Run ▸ Run All Cells** from the menu. Your answers are kept.*")
_BY_HAND = N_("*To run this code, read it, and then copy it into the empty cell below.*")


def notebook_json(plan: LessonPlan, source: int | str, trust: bool = False) -> str:
    """`source` is what `mnb.lesson` is given. Without `trust`, Run All runs none of an own lesson's code."""
    return as_notebook(lesson_cells(plan, source, trust))


def lesson_cells(plan: LessonPlan, source: int | str, trust: bool = False) -> Iterator[NotebookCell]:
    is_own = isinstance(source, str)
    runs_python = is_own and trust and plan.source and plan.source.code is not None
    opening = f"mnb.lesson({json.dumps(source, ensure_ascii=False)}{', trust=True' if runs_python else ''})"
    yield text_cell(f"# {_as_text(plan.full_title)}\n\n{tr(_WAKE)}")
    yield code_cell(with_language(f"{IMPORT}\n\nlesson = {opening}\nlesson"), FOLDED | {"editable": False})
    for page in plan.pages:
        if page.title and any(isinstance(block, CodeCell) for block in page.blocks):
            yield text_cell(f"## {_as_text(page.title)}")
        for block in page.blocks:
            if isinstance(block, CodeCell):
                yield from _code_to_try(block.text.strip("\n"), trust or not is_own)
            elif isinstance(block, Passage) and is_for_the_notebook(page):
                yield text_cell(notebook_markdown(block.text))


def text_cell(markdown: str) -> NotebookCell:
    return {"cell_type": "markdown", "metadata": {"deletable": False, "editable": False}, "source": markdown}


def code_cell(code: str, metadata: dict[str, Any] | None = None) -> NotebookCell:
    not_run: NotebookCell = {"execution_count": None, "outputs": []}
    return {"cell_type": "code", "metadata": metadata or {}, "source": code, **not_run}


def as_notebook(cells: Iterable[NotebookCell]) -> str:
    numbered = [cell | {"id": f"cell-{number}"} for number, cell in enumerate(cells, 1)]
    notebook = {"cells": numbered, "metadata": {"kernelspec": KERNEL}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def _code_to_try(code: str, trusted: bool) -> list[NotebookCell]:
    if trusted:
        return [code_cell(code)]
    indented = "\n".join(f"    {line}" for line in code.splitlines())
    return [text_cell(f"{notebook_markdown(indented)}\n\n{tr(_BY_HAND)}"), code_cell("")]


def _as_text(words: str) -> str:
    """Every sign that Markdown, HTML or a template could act on becomes a character reference."""
    coded = re.sub(r"[^\w\s?!.,:;'%-]|_", lambda sign: f"&#{ord(sign[0])};", " ".join(words.split()))
    return coded.replace("&#36;", '<span class="tex2jax_ignore mathjax_ignore">&#36;</span>')
