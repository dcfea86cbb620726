"""The lessons' questions and stations, and the teacher's tally."""

from muppetnb.classroom.markbook.book import LessonId, Markbook
from muppetnb.classroom.markbook.classes import markbook
from muppetnb.classroom.widgets.lesson_cells import Lesson
from muppetnb.classroom.widgets.tally_panel import TallyPanel
from muppetnb.course import plan
from muppetnb.storage import Store
from muppetnb.widgets.reruns import close_on_rerun

__all__ = ["Lesson", "TallyPanel", "lesson", "tally"]


def lesson(number: int) -> Lesson:
    """One of the nine lessons, with the answers so far. Asking for it again gives the same object."""
    course, store = plan(number), Store.here()
    return store.shared(course, lambda: Lesson(course, store))


def tally(lesson: LessonId = 2, class_name: str | None = None) -> TallyPanel:
    """Pool a class's results: typed, pasted from a spreadsheet, or as the pupils' codes and files."""
    return view_of(markbook(class_name), lesson)


def view_of(book: Markbook, lesson: LessonId) -> TallyPanel:
    panel = TallyPanel(book, lesson)
    close_on_rerun(panel)
    return panel
