"""The teacher's pack. It holds the answers, so it never goes into the pupils' folder."""

import json
import os
from pathlib import Path
from typing import NamedTuple

from muppetnb.classroom.teacher.guides import guides
from muppetnb.course import plans
from muppetnb.engine.art.printables import TallySheet, printed_games, tally_sheets_pdf
from muppetnb.storage.files import create_if_missing

_INSTRUCTIONS = """# The class's results

Choose **Run ▸ Run All Cells**, and pick the class and the lesson. Then type each group's result, paste or
upload a spreadsheet, or paste the pupils' codes, as many at once as you like.

This can go on the projector: the exact answer and the pupils' answers stay hidden until you ask for them.
"""


class Pack(NamedTuple):
    written: list[str]
    kept: list[str]
    """Files that were already there, and were left as they are."""


def write_pack(folder: str | os.PathLike[str]) -> Pack:
    """Write the guides, the printable boards and tally sheets, and a notebook for the class's results."""
    home, pack = Path(folder).expanduser(), Pack([], [])
    home.mkdir(parents=True, exist_ok=True)
    for name, content in _contents().items():
        (pack.written if create_if_missing(home / name, content) else pack.kept).append(name)
    return pack


def _contents() -> dict[str, bytes]:
    files = {name: text.encode() for name, text in guides().items()} | printed_games()
    sheets = [
        TallySheet(f"Lesson {plan.number}: {plan.title}", plan.step("guess").prompt, plan.notes.real_dice)
        for plan in plans()
    ]
    return files | {"tally-sheets.pdf": tally_sheets_pdf(sheets), "class-results.ipynb": _results_notebook()}


def _results_notebook() -> bytes:
    code = "import muppetnb as mnb\n\nmnb.tally(1)"
    not_run: dict[str, object] = {"execution_count": None, "outputs": []}
    cells = [
        {"cell_type": "markdown", "id": "how", "metadata": {}, "source": _INSTRUCTIONS},
        {"cell_type": "code", "id": "tally", "metadata": {}, "source": code, **not_run},
    ]
    kernel = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
    notebook = {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1).encode()
