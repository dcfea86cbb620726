"""The lessons' questions and stations, and the teacher's tally."""

from muppetnb.game.storage import notebook_folder
from muppetnb.lessons.course import plan
from muppetnb.storage import Store
from muppetnb.widgets.classroom.lesson_cells import Lesson
from muppetnb.widgets.classroom.tally_panel import TallyPanel
from muppetnb.widgets.play.reruns import close_on_rerun

__all__ = ["Lesson", "TallyPanel", "lesson", "tally"]


def lesson(number: int) -> Lesson:
    """One of the nine lessons, with the answers so far. Asking for it again gives the same object."""
    course, store = plan(number), Store.here()
    return store.shared(course, lambda: Lesson(course, store))


def tally(lesson: int = 2) -> TallyPanel:
    """Pool a class's results: typed, pasted from a spreadsheet, or as the pupils' codes and files."""
    panel = TallyPanel(plan(lesson), notebook_folder())
    close_on_rerun(panel)
    return panel
