"""The course's notebooks in another language. Their code only gains a line that sets it."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from muppetnb.course import FILES
from muppetnb.course import plan as course_plan
from muppetnb.language import tr
from muppetnb.language.catalogues import Original
from muppetnb.language.cells import with_language
from muppetnb.lessons.notebook import as_notebook, lesson_cells, text_cell
from muppetnb.lessons.passages import translated_passages
from muppetnb.lessons.plan import LessonPlan

CATALOGUE = "notebooks.po"
_LESSONS = {file.stem: number for number, file in FILES.items()}


def lesson_notebook(plan: LessonPlan) -> str:
    """That of one of the course's lessons, which leads on to the next."""
    later = [(number, stem) for stem, number in _LESSONS.items() if number == plan.number + 1]
    links = (tr("Next: [lesson {number}]({file}).", number=n, file=f"{stem}.ipynb") for n, stem in later)
    return as_notebook([*lesson_cells(plan, plan.number), *map(text_cell, links)])


def translated_notebook(file: Path) -> bytes:
    """In the current language, and without the stored outputs, which are English."""
    if file.stem in _LESSONS:
        return lesson_notebook(course_plan(_LESSONS[file.stem])).encode()
    cells, words = _cells_of(file), translated_passages(CATALOGUE, file.stem)
    for cell in cells:
        if cell["cell_type"] == "markdown":
            cell["source"] = words.get(cell["source"], cell["source"])
        else:
            cell |= {"source": with_language(cell["source"]), "outputs": [], "execution_count": None}
    return as_notebook(cells).encode()


def notebook_originals(file: Path) -> Iterator[Original]:
    """None for a lesson's notebook, whose words are the lesson's."""
    texts = (cell["source"] for cell in _cells_of(file) if cell["cell_type"] == "markdown")
    return (Original(text, file.stem, file.name) for text in texts if file.stem not in _LESSONS)


def _cells_of(file: Path) -> list[dict[str, Any]]:
    return [cell | {"source": "".join(cell["source"])} for cell in json.loads(file.read_bytes())["cells"]]
