"""The style that the lab's widgets add to every panel's."""

import ipywidgets

from muppetnb.widgets.parts import style_from


def stylesheet() -> ipywidgets.HTML:
    return style_from("lab/lab.css")
