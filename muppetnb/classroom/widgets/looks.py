"""Small pieces that the classroom's widgets share. Their looks are in classroom.css."""

import ipywidgets

from muppetnb.classroom.prose import phrase
from muppetnb.widgets.parts import Words, row


class ProseBox(Words):
    """A lesson's Markdown and maths."""

    def say(self, text: str) -> None:
        self.text, self.value = text, phrase(text)


def single_clicks(*children: ipywidgets.Widget) -> ipywidgets.Box:
    """A row whose buttons ignore the second click of a double click."""
    return row(*children, classes=["once"])
