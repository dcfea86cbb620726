"""HTML that changes under the reader's hands. The other half is browser/live_sheet.js."""

from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets
import traitlets

from muppetnb.widgets.browser import Scripted
from muppetnb.widgets.panel import Panel


class LiveSheet(Scripted, ipywidgets.Box):
    """The browser changes only what differs in a new `drawing`, so the focus and the scrolling stay.

    A press on `<button data-act="open 2">` calls `actions["open"]("2")`.
    """

    role = "live-sheet"
    drawing = traitlets.Unicode().tag(sync=True)

    def __init__(self, panel: Panel, actions: Mapping[str, Callable[..., object]] | None = None) -> None:
        super().__init__()
        self._panel, self._actions = panel, actions or {}

    def receive(self, message: dict[str, Any], buffers: list[memoryview]) -> None:
        name, *ids = str(message.get("act")).split(" ")
        if name in self._actions:
            self._panel.guard(self._actions[name])(*ids)
