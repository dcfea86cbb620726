"""A check's unit, wherever its box is."""

import pytest

from tests.tasks.school import QUIZ, boxes
from tests.widgets.driving import on_show, press


def beside(page):
    """The box's label, and any words after it."""
    labels = [each.description for each in on_show(page) if getattr(each, "role", "") == "typed"]
    return labels[0], [each.text for each in on_show(page) if "mnb-unit" in each._dom_classes]


@pytest.mark.parametrize(
    ("unit", "shown"), [("g", ("Your answer", ["g"])), ("X ≥", ("Your answer: X ≥", []))]
)
def test_in_a_lesson_and_in_a_test(school, unit, shown):
    plan = school.quiz(QUIZ.replace("marks = 2", f'marks = 2\nunit = "{unit}"'))
    school.setter.assign_lesson(plan)
    press(page := school.pupil("Ann Lee"), "Assignment: A quiz")
    assert beside(page) == shown
    school.setter.tasks.set_open(school.setter.test_on_lesson(plan, None), True)
    press(page := school.pupil("Bo Diaz"), "Start the test")
    assert beside(boxes(page)["1"]) == shown
