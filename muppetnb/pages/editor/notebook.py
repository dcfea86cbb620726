"""The editor as a notebook's cell shows it."""

import os
from pathlib import Path

from muppetnb.course import FILES, LessonFile
from muppetnb.errors import Refusal
from muppetnb.lessons.file.drafts import LessonDraft
from muppetnb.pages.editor.page import LessonEditor
from muppetnb.reports.pack.authoring import create_lesson, first_text
from muppetnb.widgets.reruns import close_on_rerun


def edit(file: LessonFile, *, based_on: int | None = None, trust: bool = False) -> LessonEditor:
    """Write or change a lesson of your own, by forms beside a live preview. It is saved as you go.

    If the file is not there yet, it is made: empty, or from the lesson of the course that it is `based_on`.
    `trust` is needed only to run a Python file of your own beside it.
    """
    path = Path(file).expanduser() if isinstance(file, str | os.PathLike) else None
    if not path or not path.name or path.resolve() in (each.resolve() for each in FILES.values()):
        raise Refusal('Name a file of your own. To start from our lesson 2: edit("mine.md", based_on=2).')
    if not path.is_file() and path.suffix.lower() != ".md":
        path = Path(f"{path}.md")
    if not path.exists():
        create_lesson(path, first_text(path.stem if based_on is None else "", based_on))
    close_on_rerun(editor := LessonEditor(LessonDraft(path, trust)))
    return editor
