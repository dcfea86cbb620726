"""A page's widgets, and their line to its browser. To the browser, this is a kernel.

ipywidgets talks through `comm.create_comm`, which is there to be replaced. Each comm belongs to the page
that made it: it publishes only there, and a browser's message is looked up only among its page's comms.
"""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

import comm
from comm.base_comm import BaseComm

from muppetnb.charts.deferred import MARK
from muppetnb.scope import PerPage
from muppetnb.server.drawings import ChartSlots, Drawings
from muppetnb.server.protocol import KernelMessage, new_header
from muppetnb.widgets.bare import drop_callbacks

INPUTS = {"value", "index", "selected_index"}
"""The traits that a browser may set. Left to itself, ipywidgets lets it set any."""
KERNEL_INFO = {"status": "ok", "protocol_version": "5.3", "language_info": {"name": "python"}}

_own: PerPage["PageComms"] = PerPage()


class WidgetComm(BaseComm):
    widget: Any = None

    def __init__(self, comms: "PageComms", **options: Any) -> None:
        self._comms, self._charts = comms, dict[str, ChartSlots]()
        super().__init__(**options)
        comms.open[self.comm_id] = self

    def on_msg(self, callback: Any) -> None:
        """A widget gives this one of its methods."""
        self.widget = getattr(callback, "__self__", None)
        super().on_msg(callback)

    def publish_msg(
        self, msg_type: str, data: Any = None, metadata: Any = None, buffers: Any = None, **keys: Any
    ) -> None:
        if msg_type == "comm_close":
            self._comms.open.pop(self.comm_id, None)
            drop_callbacks(self.widget)
            self._charts.clear()
            self.on_msg(None)
        if self._comms.is_listened_to:
            data = data | {"state": self.with_charts(data["state"])} if "state" in data else data
            self._comms.publish(msg_type, {"comm_id": self.comm_id, "data": data, **keys}, metadata, buffers)

    def with_charts(self, state: dict[str, Any]) -> dict[str, Any]:
        ordering = [name for name, value in state.items() if isinstance(value, str) and MARK in value]
        for name in ordering:
            if name not in self._charts:
                self._charts[name] = ChartSlots(self._comms.drawings, partial(self._send_again, name))
        return state | {name: self._charts[name].fill(state[name]) for name in ordering}

    def _send_again(self, name: str) -> None:
        if self.widget:
            self.widget.send_state(name)


class PageComms:
    """Make it in its page's scope: every widget made there afterwards is among those `open`."""

    def __init__(self, send: Callable[[list[KernelMessage]], object], drawings: Drawings) -> None:
        self._send, self.drawings = send, drawings
        self.open: dict[str, WidgetComm] = {}
        self.root: Any = None
        self.is_listened_to = False
        self._outbox: list[KernelMessage] = []
        self._is_held = False
        self._asked: dict[str, Any] = {}
        comm.create_comm = _create_comm
        _own.set(self)

    def publish(self, kind: str, content: object, metadata: Any = None, buffers: Any = None) -> None:
        """It is sent with all else that the running callback publishes."""
        if not self._outbox:
            asyncio.get_running_loop().call_soon(self._flush)
        self._outbox.append(
            KernelMessage("iopub", new_header(kind), self._asked, metadata or {}, content, buffers or ())
        )

    def release(self) -> None:
        """The browser has built its widgets. While it does that, it would lose their updates."""
        self._is_held = False
        self._flush()

    def receive(self, message: KernelMessage) -> None:
        """Deal with a message that `request_of` has passed."""
        self._asked = message.header
        self._answer("status", {"execution_state": "busy"})
        try:
            if message.kind == "kernel_info_request":
                self._answer("kernel_info_reply", KERNEL_INFO, "shell")
            elif message.kind == "comm_info_request":
                comms = {id: {"target_name": each.target_name} for id, each in self.open.items()}
                self._answer("comm_info_reply", {"status": "ok", "comms": comms}, "shell")
            elif request_of(message) == "request_states":
                self._send_states(message.content["comm_id"])
            elif message.kind == "comm_msg":
                self.is_listened_to = True
                self.release()
                self._deliver(message.content["comm_id"], message.content["data"], message)
        finally:
            self._answer("status", {"execution_state": "idle"})
            self._asked = {}

    def close(self) -> None:
        """Panels let go of what they watch as they close."""
        self.is_listened_to, self._outbox, self.root = False, [], None
        while self.open:
            _, each = self.open.popitem()
            (each.widget or each).close()
            each.close()

    def _answer(self, kind: str, content: object, channel: str = "iopub") -> None:
        self._flush()
        self._send([KernelMessage(channel, new_header(kind), self._asked, {}, content)])

    def _flush(self) -> None:
        if self._outbox and not self._is_held:
            messages, self._outbox = self._outbox, []
            self._send(messages)

    def _send_states(self, control: str) -> None:
        states = {}
        for id, each in self.open.items():
            state = each.with_charts(each.widget.get_state())
            about = {key: state[f"_{key}"] for key in ("model_name", "model_module", "model_module_version")}
            states[id] = about | {"state": state}
        data = {"method": "update_states", "states": states, "buffer_paths": []}
        self._answer("comm_msg", {"comm_id": control, "data": data})
        self.is_listened_to, self._is_held, self._outbox = True, True, []

    def _deliver(self, id: str, data: dict[str, Any], message: KernelMessage) -> None:
        data.pop("buffer_paths", None)  # they could name any trait
        if id not in self.open:  # a tap on what has just gone
            return
        is_allowed = data["method"] == "request_state" or self._may_pass(self.open[id].widget, data)
        if not (target := self.open.get(id)):  # deciding may have closed it
            return
        if is_allowed:
            buffers = [memoryview(each) for each in message.buffers]
            target.handle_msg({"content": message.content, "buffers": buffers})
        elif data["method"] == "update" or "typed" in data["content"]:
            target.widget.send_state()  # so that the browser shows what the server holds

    def _may_pass(self, widget: Any, data: dict[str, Any]) -> bool:
        """The root widget has a say, if it has `admits(content)`."""
        is_update = data["method"] == "update"
        if is_update and not data["state"].keys() <= INPUTS:
            return False
        is_admitted = not hasattr(self.root, "admits") or self.root.admits(
            {} if is_update else data["content"]
        )
        return is_admitted and not getattr(widget, "disabled", False)


def request_of(message: KernelMessage) -> str | None:
    """None for whatever a page of widgets has no need to send, such as code to run, or a new widget."""
    match message.channel, message.kind, message.content:
        case "shell", "comm_msg", {"comm_id": str(), "data": dict(data)}:
            match data:
                case {"method": "update", "state": dict()} | {"method": "custom", "content": dict()}:
                    return str(data["method"])
                case {"method": "request_state" | "request_states"}:
                    return str(data["method"])
        case "shell", "comm_open", {"target_name": "jupyter.widget.control"}:
            return message.kind
        case "shell", "kernel_info_request" | "comm_info_request" | "comm_close", _:
            return message.kind
    return None


def _create_comm(**options: Any) -> BaseComm:
    return WidgetComm(comms, **options) if (comms := _own.get()) else _elsewhere(**options)


_elsewhere = comm.create_comm
