"""Small pieces that every panel is put together from. Their looks are in style.css."""

from collections.abc import Iterable
from typing import Any

import ipywidgets
import traitlets
from markupsafe import escape

from muppetnb.markup import html
from muppetnb.widgets.bare import BareBox, BareHTML, DisplayLayout
from muppetnb.widgets.browser import Scripted

_LIST = """\
<ul class="mnb-list" tabindex="0" aria-label="{{ label }}">
{%- for line in lines %}<li>{{ line }}</li>{% endfor %}</ul>"""


def css(*classes: str) -> tuple[str, ...]:
    """For a new widget's `_dom_classes`. Given there, they need no message of their own."""
    return tuple(dict.fromkeys(f"mnb-{name}" for name in classes))


def styled(widget: ipywidgets.DOMWidget, *classes: str) -> ipywidgets.DOMWidget:
    widget._dom_classes = tuple(dict.fromkeys(widget._dom_classes + css(*classes)))
    return widget


def row(*children: ipywidgets.Widget, classes: Iterable[str] = ()) -> ipywidgets.Box:
    """Side by side, wrapping where there is no room."""
    return BareBox(children, _dom_classes=css("row", *classes))


def column(*children: ipywidgets.Widget, classes: Iterable[str] = ()) -> ipywidgets.Box:
    return BareBox(children, _dom_classes=css("column", *classes))


def heading(text: str) -> ipywidgets.HTML:
    return BareHTML(html("<h2>{{ text }}</h2>", text=text))


def set_visible(widget: ipywidgets.DOMWidget, visible: object) -> None:
    if widget.layout is not None:
        widget.layout.display = "" if visible else "none"  # not None, which JupyterLite never delivers
    elif not visible and widget.comm:
        widget.layout = DisplayLayout(display="none")


def is_visible(widget: ipywidgets.DOMWidget) -> bool:
    return widget.layout is None or bool(widget.layout.display != "none")


def set_class(widget: ipywidgets.DOMWidget, name: str, wanted: object) -> None:
    (widget.add_class if wanted else widget.remove_class)(name)


class Words(BareHTML):
    """Text that stays text. With the class "live", screen readers announce its changes."""

    def __init__(self, text: str = "", *classes: str) -> None:
        super().__init__(self.as_html(text), _dom_classes=css("words", *classes))
        self.text = text

    def say(self, text: str) -> None:
        self.text = text
        self.value = self.as_html(text)

    def as_html(self, text: str) -> str:
        return escape(text)


class _Typed(Scripted):
    """`value` changes when typing pauses, and before any click that follows it.

    ipywidgets' own either wait for a blur, or hold keys back so that a click overtakes them.
    """

    role = "typed"
    value = traitlets.Unicode().tag(sync=True, echo_update=False)  # an echo would undo later keys
    last_typed: str | None = None

    def __init__(self, label: str, value: str = "", placeholder: str = "", **options: object) -> None:
        blank = "\u200b"  # ipywidgets' stand-in for no placeholder, which keeps the baseline still
        options |= {"description": label, "value": value, "placeholder": placeholder or blank}
        super().__init__(continuous_update=False, **options)

    def receive(self, message: dict[str, Any], buffers: list[memoryview]) -> None:
        if "typed" in message:
            self.last_typed = message["typed"]
            self.set_state({"value": message["typed"]})

    def type_in(self, text: str) -> None:
        """Put in a text that is the user's own, and not yet stored."""
        self.last_typed = self.value = text


class TextBox(_Typed, ipywidgets.Text):
    """One line of text."""


class TextArea(_Typed, ipywidgets.Textarea):
    """Several lines of text: give `rows`."""


class OptionList(Scripted, ipywidgets.RadioButtons):
    """Radio buttons whose choice arrives before any click that follows it."""

    role = "picked"

    def receive(self, message: dict[str, Any], buffers: list[memoryview]) -> None:
        if type(index := message.get("picked")) is int and index in range(len(self.options)):
            self.set_state({"index": index})


def html_list(lines: Iterable[str], label: str) -> str:
    """Lines of plain text as a list that the keyboard can scroll."""
    return html(_LIST, lines=lines, label=label)
