"""A page's websocket to its kernel. Only widgets' messages get through, and only so many."""

import json
import time
from contextlib import suppress
from typing import Any

from jupyter_server.services.kernels.connection.base import (
    deserialize_binary_message,
    deserialize_msg_from_ws_v1,
)
from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from muppetnb.server.visitors import returning_visitor

MOST_PARTS = 32
MOST_SOCKETS = 3
BYTES_PER_MESSAGE = 100_000
"""A long message counts as several."""
POLICY_VIOLATION = 1008
TOO_MANY = "Too many messages from this device."


class PageSocket(VoilaKernelWebsocketHandler):
    async def pre_get(self) -> None:
        self.page = self.kernel_manager.page_of(returning_visitor(self), self.kernel_id)
        if not self.page or self.page.ending or not self.check_origin():
            raise HTTPError(403)
        if not self.page.messages.spend(10):
            raise HTTPError(429)
        await super().pre_get()

    async def open(self, kernel_id: str) -> None:
        self.set_nodelay(True)
        self.page.sockets.append(self)
        self.page.connections += 1
        for stale in self.page.sockets[:-MOST_SOCKETS]:
            stale.close()
        self.settings["page_server"].note_presence(self.page)
        await super().open(kernel_id)

    def on_message(self, raw: str | bytes) -> None:
        if self.page.ending == "flooded":
            return
        kind = widget_message_kind(raw, bool(self.selected_subprotocol))
        cost = 0.1 if kind == "request_state" else 1  # a slow page asks for each widget in turn
        if not self.page.messages.spend(cost + len(raw) / BYTES_PER_MESSAGE):
            self.kernel_manager.end(self.page, "flooded")
            self.page.ending = "flooded"  # even if it had ended already
            self.close(POLICY_VIOLATION, TOO_MANY)
        elif kind:
            super().on_message(raw)

    def write_message(self, message: Any, binary: bool = False) -> None:
        """A page may go in mid-reply, which is no reason for tracebacks in the teacher's window."""
        with suppress(WebSocketClosedError):
            if sending := super().write_message(message, binary):
                sending.add_done_callback(lambda sent: sent.cancelled() or sent.exception())

    def on_close(self) -> None:
        if self in self.page.sockets:
            self.page.sockets.remove(self)
            self.page.since = time.monotonic()
            self.settings["page_server"].note_presence(self.page)
            super().on_close()


def widget_message_kind(raw: str | bytes, is_v1: bool) -> str | None:
    """None for whatever a page of widgets has no need to send, such as code to run, or a new widget."""
    try:
        channel, kind, content = _read(raw, is_v1)
    except Exception:  # Jupyter's readers raise whatever they happen to
        return None
    match channel, kind, content:
        case "shell", "comm_msg", {"comm_id": str(), "data": {"method": "update", "state": dict()}}:
            return "update"
        case "shell", "comm_msg", {"comm_id": str(), "data": {"method": "custom", "content": dict()}}:
            return "custom"
        case "shell", "comm_msg", {
            "comm_id": str(),
            "data": {"method": "request_state" | "request_states" as ask},
        }:
            return str(ask)
        case "shell", "comm_open", {"target_name": "jupyter.widget.control"}:
            return kind
        case "shell", "kernel_info_request" | "comm_info_request" | "comm_close", _:
            return kind
    return None


def _read(raw: Any, is_v1: bool) -> tuple[str, str, object]:
    """Jupyter's readers believe a message that says it has billions of parts."""
    if isinstance(raw, bytes):
        parts = int.from_bytes(raw[:8], "little") if is_v1 else int.from_bytes(raw[:4], "big")
        if parts > MOST_PARTS:
            raise ValueError("Too many parts")
    if is_v1:
        channel, (header, _, _, content, *_) = deserialize_msg_from_ws_v1(raw)
        return channel, json.loads(header)["msg_type"], json.loads(content)
    message = deserialize_binary_message(raw) if isinstance(raw, bytes) else json.loads(raw)
    return message.get("channel", "shell"), message["header"]["msg_type"], message["content"]
