"""Buttons that carry text and files between the kernel and the user's own computer.

Their other half is browser/transfer.js.
"""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any

import ipywidgets
import traitlets

from muppetnb.chance.rows import Row
from muppetnb.errors import Refusal
from muppetnb.language import N_, NC_, tr
from muppetnb.storage.spreadsheets import to_csv
from muppetnb.widgets.browser import Scripted
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import styled

MEGABYTE = 1_000_000
LARGEST_UPLOAD = 10 * MEGABYTE
_THINGS = {
    "actions": NC_("rows of a file", "actions"),
    "games": NC_("rows of a file", "games"),
    "jumps": NC_("rows of a file", "jumps"),
    "trials": NC_("rows of a file", "trials"),
}


class _Transfer(Scripted, ipywidgets.Button):
    def __init__(self, panel: Panel, label: str, *classes: str, **options: object) -> None:
        super().__init__(description=label, **options)
        styled(panel.own(self), "button", *classes)


class _Request(_Transfer):
    """The browser asks with a ticket, and waits for the reply that bears it."""

    def __init__(self, panel: Panel, label: str, reply: Callable[[], None], *classes: str) -> None:
        super().__init__(panel, label, *classes)
        self._ticket = None

        def clicked(_: object) -> None:
            try:
                reply()
            except Exception:
                self._reply()  # so that the browser stops waiting
                raise

        self.on_click(panel.guard(clicked))

    def receive(self, message: dict[str, Any], buffers: list[memoryview]) -> None:
        if "ticket" in message:
            self._ticket = message["ticket"]
            self.click()

    def _reply(self, *buffers: bytes, **message: str) -> None:
        self.send({"ticket": self._ticket, **message}, list(buffers))


class CopyButton(_Request):
    """`text` is called on the click, after whatever was being typed has arrived."""

    role = "copy"

    def __init__(self, panel: Panel, label: str, text: Callable[[], str], *classes: str) -> None:
        super().__init__(panel, label, lambda: self._reply(text=text()), *classes)


class DownloadButton(_Request):
    """`file` gives a name and the bytes. It is called on the click, as a CopyButton's `text` is.

    If the bytes take long to make, it gives what makes them, for `Panel.in_background`.
    `done` is called once they are sent.
    """

    role = "download"

    def __init__(
        self,
        panel: Panel,
        label: str,
        file: Callable[[], tuple[str, bytes | Callable[[], bytes]]],
        *classes: str,
        done: Callable[[], object] = lambda: None,
    ) -> None:
        def reply() -> None:
            name, content = file()
            if callable(content):
                self.disabled, self.description = True, tr("Making the file…")
                panel.in_background(content, partial(send, name)).add_done_callback(be_ready)
            else:
                send(name, content)

        def send(name: str, content: bytes) -> None:
            self._reply(content, name=name)
            done()

        def be_ready(job: Future[bytes]) -> None:
            self.disabled, self.description = False, label
            if job.cancelled() or job.exception():
                self._reply()

        super().__init__(panel, label, reply, *classes)


class UploadButton(_Transfer):
    """`take` gets each file's name and bytes. A file that is refused doesn't stop the others.

    `done` is called once after them all. The browser doesn't send a file over `max_bytes`.
    """

    role = "upload"
    accept = traitlets.Unicode().tag(sync=True)
    multiple = traitlets.Bool().tag(sync=True)
    max_bytes = traitlets.Int(min=0).tag(sync=True)

    def __init__(
        self,
        panel: Panel,
        label: str,
        take: Callable[[str, bytes], object],
        *classes: str,
        accept: str = "",
        multiple: bool = False,
        max_bytes: int = LARGEST_UPLOAD,
        done: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__(panel, label, *classes, accept=accept, multiple=multiple, max_bytes=max_bytes)
        self._panel, self._take, self._done = panel, take, done
        self._arrived: list[tuple[str, int, bytes | None]] = []
        self._pieces = bytearray()

    def receive(self, message: dict[str, Any], buffers: list[memoryview]) -> None:
        """A big file's first pieces come ahead of it, since a message over 10 MiB drops the connection."""
        del self._pieces[message.get("start", 0) :]  # what is left of an upload that was cut off
        if buffers and len(self._pieces) <= self.max_bytes:
            self._pieces += buffers[0]
        if "name" not in message:
            return
        content, self._pieces = bytes(self._pieces), bytearray()
        del self._arrived[message["number"] :]
        self._arrived.append(
            (message["name"], message["size"], content if len(content) == message["size"] else None)
        )
        if message["number"] + 1 == message["of"]:
            self._panel.guard(self._take_all)()

    def _take_all(self) -> None:
        files, self._arrived = self._arrived, []
        refusals = []
        for name, size, content in files:
            if size > self.max_bytes:
                message = N_("{name} is too big: the limit is {limit:g} MB.")
                refusals.append(tr(message, name=name, limit=self.max_bytes / MEGABYTE))
            elif size and content is None:
                refusals.append(tr("The browser couldn't read {name}.", name=name))
            else:
                try:
                    self._take(name, content or b"")
                except Refusal as refusal:
                    refusals.append(f"{name}: {refusal}" if len(files) > 1 else str(refusal))
        self._done()
        if refusals:
            raise Refusal(" ".join(filter(None, [self._panel.notice.text, *refusals])))


def rows_button(panel: Panel, things: str, rows: Callable[[], list[Row]], *classes: str) -> DownloadButton:
    """`things` is what the rows are, such as "trials". It names the button and the file."""
    called = tr(_THINGS.get(things, things))

    def file() -> tuple[str, bytes]:
        if not (table := rows()):
            raise Refusal(tr("There are no {things} to download yet.", things=called))
        return f"{things}.csv", to_csv(table)

    return DownloadButton(panel, tr("Download the {things} (CSV)", things=called), file, *classes)
