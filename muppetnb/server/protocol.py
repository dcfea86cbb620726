"""Jupyter's messages, as they cross a websocket: in its protocol v1, or in the older one."""

import json
import secrets
import struct
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import accumulate, pairwise
from numbers import Integral, Real
from typing import Any, NamedTuple

import msgspec

V1 = "v1.kernel.websocket.jupyter.org"
MOST_PARTS = 32


class KernelMessage(NamedTuple):
    channel: str
    header: dict[str, Any]
    parent: dict[str, Any]
    metadata: dict[str, Any]
    content: Any
    buffers: Sequence[Any] = ()

    @property
    def kind(self) -> str:
        return str(self.header["msg_type"])


def new_header(kind: str) -> dict[str, Any]:
    about = {"session": "page", "username": "", "version": "5.3", "date": datetime.now(UTC).isoformat()}
    return {"msg_id": secrets.token_hex(16), "msg_type": kind, **about}


def encode(message: KernelMessage, is_v1: bool) -> bytes | str:
    buffers = list(map(bytes, message.buffers))
    if is_v1:
        parts = [message.channel.encode(), *map(_json, message[1:5]), *buffers]
        offsets = list(accumulate(map(len, parts), initial=8 * (len(parts) + 2)))
        return b"".join([struct.pack(f"<{len(offsets) + 1}Q", len(offsets), *offsets), *parts])
    text = _json(dict(zip(_KEYS, message[:5], strict=True)))
    if not buffers:
        return text.decode()
    parts = [text, *buffers]
    offsets = list(accumulate(map(len, parts[:-1]), initial=4 * (len(parts) + 1)))
    return b"".join([struct.pack(f">{len(offsets) + 1}I", len(offsets), *offsets), *parts])


def framed(raw: bytes | str) -> bytes:
    """A server's websocket frame (RFC 6455, section 5.2) with this whole message."""
    kind, payload = (0x82, raw) if isinstance(raw, bytes) else (0x81, raw.encode())
    if (size := len(payload)) < 126:
        return struct.pack(">BB", kind, size) + payload
    head = struct.pack(">BBH", kind, 126, size) if size < 2**16 else struct.pack(">BBQ", kind, 127, size)
    return head + payload


def decode(raw: bytes | str, is_v1: bool) -> KernelMessage | None:
    """None for anything that is not a message."""
    try:
        if is_v1 and isinstance(raw, bytes):
            channel, *parts = _split(raw, "<Q", has_end=True)
            header, parent, metadata, content = map(json.loads, parts[:4])
            message = KernelMessage(bytes(channel).decode(), header, parent, metadata, content, parts[4:])
        else:
            text, *buffers = _split(raw, ">I", has_end=False) if isinstance(raw, bytes) else [raw]
            fields = {"channel": "shell", "buffers": buffers} | json.loads(text)
            message = KernelMessage._make([*(fields[key] for key in _KEYS), buffers])
        return message if message.kind else None
    except (ValueError, TypeError, LookupError, RecursionError, struct.error):
        return None


_KEYS = ("channel", "header", "parent_header", "metadata", "content")


def _split(raw: bytes, number: str, has_end: bool) -> list[Any]:
    """A message starts with how many offsets it has, and then has those."""
    [count] = struct.unpack_from(number, raw)
    if count > MOST_PARTS:
        raise ValueError("Too many parts")
    offsets = struct.unpack_from(f"{number[0]}{count}{number[1]}", raw, struct.calcsize(number))
    return [raw[start:end] for start, end in pairwise(offsets if has_end else (*offsets, len(raw)))]


def _json(value: object) -> bytes:
    try:
        return msgspec.json.encode(value, enc_hook=_plain)
    except (UnicodeEncodeError, TypeError):  # half an emoji, or a key that is not text
        return json.dumps(value, default=_plain).encode()


def _plain(value: Any) -> object:
    """Markup, numpy's numbers, fractions and sets."""
    if isinstance(value, str):
        return str.__str__(value)
    return (
        int(value) if isinstance(value, Integral) else float(value) if isinstance(value, Real) else [*value]
    )
