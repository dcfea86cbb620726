"""A pupil at the practice widget."""

from muppetnb.exercises.variants import exercise
from muppetnb.lessons.skills import SKILLS
from muppetnb.lessons.widgets.step_panel import StepPanel
from muppetnb.pages.lesson.practice_panel import PracticePanel
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from tests.widgets.driving import on_show, press


def kernel(folder, *skills, notebook="practice.ipynb", **options):
    return PracticePanel(Store(Folder(folder), notebook=notebook), skills or tuple(SKILLS), **options)


def at(folder, template, skill, level):
    panel = kernel(folder, skill, level=level)
    while panel.drill.question.template != template:
        press(panel, "Skip")
    return panel


def of_template(name, skill, level):
    return next(each for kind in range(9) if (each := exercise(skill, level, 1, kind)).template == name)


def open_parts(panel):
    return [widget for widget in on_show(panel) if isinstance(widget, StepPanel)]


def right_answer(step):
    if hasattr(step, "slots"):
        return step.as_typed({id: step.slots[id].value for id in step.places})
    return step.option(step.solution).id if hasattr(step, "options") else str(step.answer)


def say(panel, typed):
    """In the last part that is open."""
    part = open_parts(panel)[-1]
    part.input.value = str(typed)
    press(part, "Check")


def finish(panel):
    while not panel.book.is_done((step := open_parts(panel)[-1].step).key):
        say(panel, right_answer(step))


def get_right(panel, times=1):
    for _ in range(times):
        finish(panel)
        press(panel, "Next question")


def get_wrong(panel):
    value, reply, *_ = open_parts(panel)[-1].step.misconceptions[0]
    say(panel, value)
    return reply
