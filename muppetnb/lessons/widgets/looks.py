"""Small pieces that the classroom's widgets share. Their looks are in classroom.css."""

from collections.abc import Sequence

import ipywidgets

from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.prose import phrase
from muppetnb.widgets.parts import Words, row


class ProseBox(Words):
    """A lesson's Markdown and maths."""

    def as_html(self, text: str) -> str:
        return phrase(text)


def single_clicks(*children: ipywidgets.Widget) -> ipywidgets.Box:
    """A row whose buttons ignore the second click of a double click."""
    return row(*children, classes=["once"])


def lesson_title(plan: LessonPlan) -> str:
    return f"{plan.id}. {plan.title}" if plan.id.isdecimal() else f"{plan.title} ({plan.id})"


def offer(dropdown: ipywidgets.Dropdown, options: Sequence[tuple[str, object]], value: object) -> None:
    """Choose `value` if it is among them, and otherwise the first."""
    if list(dropdown.options) != options:
        dropdown.options = options
    if values := [each for _, each in options]:
        dropdown.value = value if value in values else values[0]
