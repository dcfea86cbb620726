"""What runs in the browser: one script and one stylesheet, sent once for each page and language."""

import re
import uuid
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

import anywidget
import traitlets

from muppetnb.language import ENGLISH, bidi, cached_by_language, current_language, tr
from muppetnb.scope import current_scope
from muppetnb.widgets.bare import Bare
from muppetnb.widgets.browser.glossary import glossary
from muppetnb.widgets.browser.spoken import spoken_maths

_WIDGETS = Path(__file__).parent.parent


@cache
def _joined(folder: Path, pattern: str) -> str:
    return "\n".join(file.read_text(encoding="utf-8") for file in sorted(set(folder.glob(pattern))))


@cached_by_language()
def words_for(script: str) -> dict[str, str]:
    """The messages that a script passes to its own `tr`, in the page's language."""
    messages = [] if current_language() is ENGLISH else re.findall(r'\btr\("([^"]+)"', script)
    return {message: tr(message) for message in messages}


class _PageScript(anywidget.AnyWidget):
    """Never displayed: it runs when a browser learns of it, so clearing an output can't take it away.

    It is the only anywidget, as each sends its own copy of its script, and goes deaf to the kernel
    if a slow browser takes two seconds to load that. The script works through plain widgets instead.
    """

    styles = traitlets.Unicode().tag(sync=True)
    mark = traitlets.Unicode().tag(sync=True)
    language = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        self._esm = _joined(_WIDGETS, "browser/*.js")
        styles = _joined(_WIDGETS, "style.css") + "\n" + _joined(_WIDGETS.parent, "*/*/**/*.css")
        now = current_language()
        language = {
            "lang": now.tag,
            "dir": now.direction,
            "decimal": now.decimal,
            "maths": bidi.is_right_to_left() and [bidi.MATHS, bidi.BETWEEN_EVENTS],
            "words": words_for(self._esm),
            "glossary": glossary(),
            "spoken": spoken_maths(),
        }
        super().__init__(styles=styles, mark=f"mnb-kernel-{uuid.uuid4().hex}", language=language)


def send_page_script() -> str:
    """Returns the class by which the script knows a panel's kernel and language."""
    sent, key = current_scope().values, (_PageScript, current_language().tag)
    if key not in sent or sent[key].comm is None:
        sent[key] = _PageScript()
    return str(sent[key].mark)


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
