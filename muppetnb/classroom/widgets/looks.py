"""Small pieces that the classroom's widgets share. Their looks are in classroom.css."""

import ipywidgets

from muppetnb.widgets.parts import row


def single_clicks(*children: ipywidgets.Widget) -> ipywidgets.Box:
    """A row whose buttons ignore the second click of a double click."""
    return row(*children, classes=["once"])
