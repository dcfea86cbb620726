"""Small pieces that every panel is put together from. Their looks are in style.css."""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets
import traitlets

from muppetnb.widgets.browser import Scripted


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


def is_visible(widget: ipywidgets.DOMWidget) -> bool:
    return bool(widget.layout.display != "none")


def set_class(widget: ipywidgets.DOMWidget, name: str, wanted: object) -> None:
    (widget.add_class if wanted else widget.remove_class)(name)


@cache
def asset(name: str) -> str:
    """A style or script, by its path inside widgets/."""
    return Path(__file__).parent.joinpath(name).read_text(encoding="utf-8")


def style_from(name: str) -> ipywidgets.HTML:
    return styled(ipywidgets.HTML(f"<style>{asset(name)}</style>"), "asset")


def uploaded(upload: ipywidgets.FileUpload) -> Iterator[tuple[str, bytes]]:
    files, upload.value = upload.value, ()  # so that the same file can be chosen again
    return ((file["name"], bytes(file["content"])) for file in files)


class Words(ipywidgets.HTML):
    """Text that stays text. With the class "live", screen readers announce its changes."""

    def __init__(self, text: str = "", *classes: str) -> None:
        super().__init__()
        styled(self, "words", *classes)
        self.say(text)

    def say(self, text: str) -> None:
        self.text = text
        self.value = escape(text)


class _Typed(Scripted):
    """`value` changes when typing pauses, and before any click that follows it.

    ipywidgets' own either wait for a blur, or hold keys back so that a click overtakes them.
    """

    role = "typed"
    value = traitlets.Unicode().tag(sync=True, echo_update=False)  # an echo would undo later keys

    def __init__(self, label: str, value: str = "", placeholder: str = "", **options: object) -> None:
        blank = "\u200b"  # ipywidgets' stand-in for no placeholder, which keeps the baseline still
        options |= {"description": label, "value": value, "placeholder": placeholder or blank}
        super().__init__(continuous_update=False, **options)

    def receive(self, message: dict[str, Any], buffers: list[memoryview]) -> None:
        if "typed" in message:
            self.set_state({"value": message["typed"]})


class TextBox(_Typed, ipywidgets.Text):
    """One line of text."""


class TextArea(_Typed, ipywidgets.Textarea):
    """Several lines of text: give `rows`."""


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
