"""What runs in the browser: one script and one stylesheet, sent once for each page."""

import uuid
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

import anywidget
import traitlets

from muppetnb.scope import PerPage
from muppetnb.widgets.bare import Bare

_WIDGETS = Path(__file__).parent.parent


@cache
def _joined(folder: Path, pattern: str) -> str:
    return "\n".join(file.read_text(encoding="utf-8") for file in sorted(set(folder.glob(pattern))))


class _PageScript(anywidget.AnyWidget):
    """Never displayed: it runs when a browser learns of it, so clearing an output can't take it away.

    It is the only anywidget, as each sends its own copy of its script, and goes deaf to the kernel
    if a slow browser takes two seconds to load that. The script works through plain widgets instead.
    """

    styles = traitlets.Unicode().tag(sync=True)
    mark = traitlets.Unicode().tag(sync=True)

    def __init__(self) -> None:
        self._esm = _joined(_WIDGETS, "browser/*.js")
        styles = _joined(_WIDGETS, "style.css") + "\n" + _joined(_WIDGETS.parent, "*/*/**/*.css")
        super().__init__(styles=styles, mark=f"mnb-kernel-{uuid.uuid4().hex}")


_sent: PerPage[_PageScript] = PerPage()


def send_page_script() -> str:
    """Returns the class by which the script tells this kernel's panels from another's."""
    if (script := _sent.get()) is None or script.comm is None:
        _sent.set(script := _PageScript())
    return script.mark


class Scripted(Bare):
    """A plain widget that the script finds by its `role`, and exchanges messages with."""

    role: ClassVar[str]

    def __init__(self, **options: object) -> None:
        model_id = uuid.uuid4().hex
        super().__init__(
            model_id=model_id, _dom_classes=(f"mnb-{self.role}", f"mnb-id-{model_id}"), **options
        )
        self.on_msg(lambda _, message, buffers: self.receive(message, buffers))

    def receive(self, message: dict[str, Any], buffers: list[memoryview]) -> None:
        """Handle a message from the browser."""
