"""The lessons' questions and stations, and the teacher's tally."""

import os
from collections.abc import Iterable
from pathlib import Path

from muppetnb.course import LessonFile, find_plan
from muppetnb.exercises.choosing import checked_skills, skills_of
from muppetnb.exercises.variants import checked_level
from muppetnb.lessons.skills import SKILLS
from muppetnb.pages.lesson.lesson_cells import Lesson
from muppetnb.pages.lesson.practice_panel import PracticePanel
from muppetnb.pages.markbook.panel import MarkbookPanel, TallyPanel
from muppetnb.pages.tasks.at_home import HomeworkPanel
from muppetnb.reports import classes
from muppetnb.reports.ledger import LessonId
from muppetnb.reports.markbook import Markbook
from muppetnb.storage import Store
from muppetnb.widgets.reruns import close_on_rerun

__all__ = ["Lesson", "TallyPanel", "assignment", "lesson", "practice", "tally"]


def lesson(which: int | LessonFile, *, trust: bool = False) -> Lesson:
    """A lesson of the course by its number, or a lesson file, with the answers so far.

    Asking for it again gives the same object. With `trust`, the Python file beside a lesson file is run.
    """
    found, store = find_plan(which, trust), Store.here()
    opened = store.shared(
        (Lesson, found.id, found.source and found.source.path), lambda: Lesson(found, store)
    )
    opened.book.plan = found
    return opened


def practice(
    skills: str | Iterable[str] | None = None,
    level: int | None = None,
    *,
    lesson: int | LessonFile | None = None,
    trust: bool = False,
) -> PracticePanel:
    """Questions with fresh numbers: on any skill, on these, or on a lesson's. `level` is 1, 2 or 3."""
    named = [] if skills is None else checked_skills(skills)
    chosen = checked_skills([*named, *([] if lesson is None else skills_of(lesson, trust))] or SKILLS)
    panel = PracticePanel(Store.here(), chosen, None if level is None else checked_level(level))
    close_on_rerun(panel)
    return panel


def assignment(code: str | None = None) -> HomeworkPanel:
    """The assignment in a code or a link from your teacher. With none, it asks you to paste one."""
    panel = HomeworkPanel(Store.here(), code)
    close_on_rerun(panel)
    return panel


def tally(
    lesson: LessonId | LessonFile = 2, class_name: str | None = None, *, trust: bool = False
) -> TallyPanel:
    """Pool a class's results: typed, pasted from a spreadsheet, or as the pupils' codes and files.

    `lesson` is a number, the file of a lesson of your own, or the id of one that the markbook knows.
    """
    if isinstance(lesson, os.PathLike) or (isinstance(lesson, str) and Path(lesson).suffix):
        panel = TallyPanel(classes.markbook(class_name, lesson, trust=trust), find_plan(lesson, trust).id)
    else:
        panel = TallyPanel(classes.markbook(class_name), lesson)
    close_on_rerun(panel)
    return panel


def view_of(book: Markbook) -> MarkbookPanel:
    panel = MarkbookPanel(book)
    close_on_rerun(panel)
    return panel
