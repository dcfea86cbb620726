"""Small pieces that every panel is put together from. Their looks are in style.css."""

from base64 import b64encode
from collections.abc import Iterable
from html import escape

import ipywidgets


def styled(widget: ipywidgets.DOMWidget, *classes: str) -> ipywidgets.DOMWidget:
    for name in classes:
        widget.add_class(f"mnb-{name}")
    return widget


def row(*children: ipywidgets.Widget, classes: Iterable[str] = ()) -> ipywidgets.Box:
    """Side by side, wrapping where there is no room."""
    return styled(ipywidgets.Box(children), "row", *classes)


def column(*children: ipywidgets.Widget, classes: Iterable[str] = ()) -> ipywidgets.Box:
    return styled(ipywidgets.Box(children), "column", *classes)


def set_visible(widget: ipywidgets.DOMWidget, visible: object) -> None:
    widget.layout.display = "" if visible else "none"  # not None, which JupyterLite never delivers


class Words(ipywidgets.HTML):
    """Text that stays text. With the class "live", screen readers announce its changes."""

    def __init__(self, text: str = "", *classes: str) -> None:
        super().__init__()
        styled(self, "words", *classes)
        self.say(text)

    def say(self, text: str) -> None:
        self.text = text
        self.value = escape(text)


def html_list(lines: Iterable[str], label: str) -> str:
    """Lines of plain text as a list that the keyboard can scroll."""
    items = "".join(f"<li>{escape(line)}</li>" for line in lines)
    return f'<ul class="mnb-list" tabindex="0" aria-label="{escape(label)}">{items}</ul>'


def html_code(code: str, label: str) -> str:
    """A code in a box, with a button that copies it."""
    return (
        f'<div class="mnb-code">'
        f'<textarea readonly rows="2" aria-label="{escape(label)}">{escape(code)}</textarea>'
        '<button type="button" class="mnb-button mnb-copy">Copy the code</button></div>'
    )


def html_download(text: str, filename: str, label: str) -> str:
    """A link that puts a file on the pupil's own computer, wherever the kernel runs."""
    address = f"data:application/octet-stream;base64,{b64encode(text.encode()).decode()}"
    return f'<a class="mnb-button" download="{escape(filename)}" href="{address}">{escape(label)}</a>'
