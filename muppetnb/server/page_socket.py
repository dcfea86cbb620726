"""A page's websocket. Only widgets' messages get through, and only so many."""

import time
from collections.abc import Sequence
from contextlib import suppress

from tornado.iostream import StreamClosedError
from tornado.web import HTTPError
from tornado.websocket import WebSocketHandler

from muppetnb.server import protocol
from muppetnb.server.comms import request_of
from muppetnb.server.page_handlers import PlainHandler
from muppetnb.server.visitors import returning_visitor

MOST_SOCKETS = 3
BYTES_PER_MESSAGE = 100_000
"""A long message counts as several, unless the page takes uploads of any size."""
POLICY_VIOLATION = 1008
TOO_MANY = "Too many messages from this device."


class PageSocket(PlainHandler, WebSocketHandler):
    def prepare(self) -> None:
        super().prepare()
        page = self.server.pages.find(returning_visitor(self), self.path_args[0])
        if not page or page.ending or not self.is_from_own_page:
            raise HTTPError(403)
        if not page.messages.spend(10):
            raise HTTPError(429)
        self.page = page

    def check_origin(self, origin: str) -> bool:
        return self.is_from_own_page

    def select_subprotocol(self, subprotocols: list[str]) -> str | None:
        return protocol.V1 if protocol.V1 in subprotocols else None

    def open(self, *_: str, **__: str) -> None:
        self.set_nodelay(True)
        self._is_v1 = self.selected_subprotocol == protocol.V1
        self.page.sockets.append(self)
        self.page.connections += 1
        for stale in self.page.sockets[:-MOST_SOCKETS]:
            stale.close()
        self.server.note_presence(self.page)

    def on_message(self, raw: str | bytes) -> None:
        if (page := self.page).ending == "flooded":
            return
        message = protocol.decode(raw, self._is_v1)
        request = message and request_of(message)
        cost = 0.1 if request == "request_state" else 1  # a slow page asks for each widget in turn
        if not page.messages.spend(cost + len(raw) / BYTES_PER_MESSAGE * self.server.counts_bytes(page)):
            self.server.pages.end(page, "flooded")
            page.ending = "flooded"  # even if it had ended already
            self.close(POLICY_VIOLATION, TOO_MANY)
        elif message and request:
            if request in ("update", "custom"):
                self.server.before_message(page)
            page.receive(message)

    def send(self, messages: Sequence[protocol.KernelMessage]) -> None:
        """In one write. A page turn has a hundred, and `write_message` makes a task and a packet of each."""
        if (connection := self.ws_connection) and connection.stream and not connection.is_closing():
            frames = (protocol.framed(protocol.encode(each, self._is_v1)) for each in messages)
            with suppress(StreamClosedError):  # a page may go in mid-reply
                connection.stream.write(b"".join(frames))

    def on_close(self) -> None:
        if hasattr(self, "page") and self in self.page.sockets:
            self.page.sockets.remove(self)
            self.page.since = time.monotonic()
            self.server.note_presence(self.page)
