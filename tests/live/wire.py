"""A device with no browser. It speaks to a class's server as a page does, and records what it is sent."""

import json
import re
import time
import urllib.error
import urllib.request
import uuid
from contextlib import suppress
from http.cookiejar import CookieJar
from typing import NamedTuple
from urllib.parse import urljoin

import websocket
from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1, serialize_msg_to_ws_v1

from muppetnb.server.drawings import UNDER_WAY
from tests.browser.jupyter import PATIENCE

PROTOCOL = "v1.kernel.websocket.jupyter.org"


class Reply(NamedTuple):
    status: int
    text: str


class WiredDevice:
    """`widgets` holds each open widget's state by its id, and `traffic` every page and message received."""

    def __init__(self, link, tls=None):
        self.link, self._tls, self.cookies = link, tls, CookieJar()
        self._opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}),
            urllib.request.HTTPCookieProcessor(self.cookies),
            urllib.request.HTTPSHandler(context=tls),
        )
        self.widgets, self.traffic, self.socket = {}, [], None
        self.headers = {}

    def request(self, path="", method="GET", **headers):
        """`path` is relative to the link."""
        headers |= self.headers
        request = urllib.request.Request(urljoin(self.link, path), method=method, headers=headers)
        try:
            response = self._opener.open(request, timeout=PATIENCE)
        except urllib.error.HTTPError as refusal:
            response = refusal
        with response:
            self.traffic.append(response.read())
        return Reply(response.status, self.traffic[-1].decode(errors="replace"))

    def load(self):
        """Open the link, or reload it."""
        self.hang_up()
        page = self.request()
        assert page.status == 200, page.text
        self.kernel_id, self._root = (
            re.search(f'"{key}": "(.+?)"', page.text)[1] for key in ("kernelId", "model_id")
        )
        self.connect()
        control = uuid.uuid4().hex
        opening = {"comm_id": control, "target_name": "jupyter.widget.control", "data": {}}
        self.ask("comm_open", opening, metadata={"version": "1.0.0"})
        self.ask("comm_msg", {"comm_id": control, "data": {"method": "request_states"}})
        self.request(f"api/kernels/{self.kernel_id}/standing?shown=1")
        return self

    def connect(self, kernel_id=None, protocols=(PROTOCOL,), **options):
        path = f"api/kernels/{kernel_id or self.kernel_id}/channels?session_id={uuid.uuid4()}"
        self.socket = websocket.create_connection(
            "ws" + urljoin(self.link, path).removeprefix("http"),
            timeout=PATIENCE,
            cookie="; ".join(f"{cookie.name}={cookie.value}" for cookie in self.cookies),
            subprotocols=list(protocols),
            sslopt={"context": self._tls},
            http_no_proxy=["*"],
            skip_utf8_validation=True,
            **options,
        )

    def hang_up(self):
        if self.socket:
            self.socket.shutdown()

    def standing(self):
        return json.loads(self.request(f"api/kernels/{self.kernel_id}/standing").text)["standing"]

    def send(self, kind, content, channel="shell", metadata=None):
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "wire", "version": "5.2"}
        parts = [json.dumps(part).encode() for part in (header, {}, metadata or {}, content)]
        self.socket.send_binary(serialize_msg_to_ws_v1(parts, channel))
        return header["msg_id"]

    def ask(self, kind, content, **options):
        """Send a message, and take in all that comes until the kernel has dealt with it."""
        sent = self.send(kind, content, **options)
        while self._receive() != (sent, "idle"):
            pass

    def tell(self, id, **content):
        self.ask("comm_msg", {"comm_id": id, "data": {"method": "custom", "content": content}})

    def set(self, id, **state):
        self.ask("comm_msg", {"comm_id": id, "data": {"method": "update", "state": state}})

    def press(self, label):
        self.tell(self.find(label), event="click")

    def type(self, label, text):
        self.tell(self.find(label), typed=text)

    def join(self, name):
        self.type("Your name or code", name)
        self.press("Join")
        return self

    def wait_for(self, words):
        """Until the page says this, by itself."""
        deadline = time.monotonic() + PATIENCE
        while words not in self.words():
            assert time.monotonic() < deadline, f"{words!r} is not in {self.words()!r}"
            self._receive()

    def wait_for_drawing(self, words):
        """Until one of a teacher's sheets says this."""
        deadline = time.monotonic() + PATIENCE
        while not any(words in state.get("drawing", "") for _, state in self.on_show()):
            assert time.monotonic() < deadline, f"{words!r} is on no sheet"
            self._receive()

    def wait_for_charts(self):
        while any(UNDER_WAY in str(state) for state in self.widgets.values()):
            self._receive()

    def listen(self, seconds):
        """Take in whatever comes for so long, as an idle page does."""
        deadline = time.monotonic() + seconds
        with suppress(websocket.WebSocketTimeoutException):
            while (left := deadline - time.monotonic()) > 0:
                self.socket.settimeout(left)
                self._receive()
        self.socket.settimeout(PATIENCE)

    def on_show(self, id=None):
        state = self.widgets.get(id := id or self._root)
        if state and self.widgets.get(_id(state["layout"] or ""), {}).get("display") != "none":
            yield id, state
            for child in state.get("children", ()):
                yield from self.on_show(_id(child))

    def find(self, label):
        [id] = [id for id, state in self.on_show() if state.get("description") == label]
        return id

    def words(self):
        shown = (state.get(key) for _, state in self.on_show() for key in ("description", "value"))
        return " ".join(text for text in shown if isinstance(text, str))

    def _receive(self):
        """Returns the id of the message that this one answers, and the kernel's state if it tells that."""
        if not (frame := self.socket.recv()):
            raise ConnectionError("The server closed the websocket.")
        self.traffic.append(frame)
        header, parent, _, content = map(json.loads, deserialize_msg_from_ws_v1(frame)[1][:4])
        self.last_header = header
        match header["msg_type"], content.get("data"):
            case "comm_open", {"state": state}:
                self.widgets[content["comm_id"]] = state
            case "comm_msg", {"method": "update" | "echo_update", "state": state}:
                self.widgets.get(content["comm_id"], {}).update(state)
            case "comm_msg", {"method": "update_states", "states": states}:
                self.widgets = {id: each["state"] for id, each in states.items()}
            case "comm_close", _:
                self.widgets.pop(content["comm_id"], None)
        return parent.get("msg_id"), content.get("execution_state")


def _id(reference):
    return reference.removeprefix("IPY_MODEL_")
