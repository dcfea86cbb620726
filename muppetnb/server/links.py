"""A class's two links, which stay the same from one day to the next."""

import ipaddress
import re
import secrets
import socket
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Self
from urllib.parse import urlsplit

import msgspec
import psutil

from muppetnb.errors import Refusal, SaveError
from muppetnb.storage.files import read_text, write_atomically
from muppetnb.text import quoted

CODE_LETTERS = "bcdfghjkmnpqrstvwxz23456789"  # no words, and nothing that can be taken for something else
CODE_LENGTH = 8
KEYS_FILE = "links.json"
LOOPBACK, NETWORK = "127.0.0.1", "0.0.0.0"
EVERY_ADDRESS = (NETWORK, "::", "")
SECONDS_TO_KEEP_ADDRESS = 5


class ClassKeys(msgspec.Struct, frozen=True):
    code: Annotated[str, msgspec.Meta(pattern=f"^[a-z0-9]{{{CODE_LENGTH}}}$")]
    token: Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{32}$")]
    port: Annotated[int, msgspec.Meta(ge=0, le=65535)] = 0
    """0 until the class has first run."""

    @classmethod
    def new(cls) -> Self:
        return cls("".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH)), secrets.token_hex(16))

    @classmethod
    def kept_in(cls, file: Path) -> Self:
        if not file.exists():
            return cls.new()
        try:
            return msgspec.json.decode(read_text(file, 1000, SaveError), type=cls)
        except msgspec.DecodeError:
            raise SaveError(f"{file} is damaged. Start the class with --new-links.") from None

    @classmethod
    def renewed(cls, file: Path) -> Self:
        """On the same port, which a proxy or a firewall may know."""
        with suppress(SaveError):
            return msgspec.structs.replace(cls.new(), port=cls.kept_in(file).port)
        return cls.new()

    def keep_in(self, file: Path) -> None:
        write_atomically(file, msgspec.json.encode(self).decode())

    @property
    def written_code(self) -> str:
        return f"{self.code[: CODE_LENGTH // 2]}-{self.code[CODE_LENGTH // 2 :]}"

    def is_code(self, typed: str) -> bool:
        """Capitals, spaces and dashes make no difference."""
        return is_same(re.sub(r"[\W_]", "", typed).lower(), self.code)

    def is_token(self, given: str) -> bool:
        return is_same(given, self.token)


@dataclass(frozen=True)
class Reach:
    """Where a server listens, and where browsers find it."""

    ip: str = LOOPBACK
    is_encrypted: bool = False
    address: str = ""
    """What browsers are to use in its place, such as a proxy's."""
    path: str = ""

    def __post_init__(self) -> None:
        if self.address and not re.fullmatch(r"https?://[\w.:\[\]-]+(/[\w./~-]*)?", self.address):
            example = "https://school.example/maths/"
            raise Refusal(f"{quoted(self.address)} is not an address such as {example}")
        if not re.fullmatch(r"[\w./~-]*", self.path):
            raise Refusal(f"{quoted(self.path)} is not a path such as /maths/")

    @property
    def base_path(self) -> str:
        return f"/{(self.path or urlsplit(self.address).path).strip('/')}/".replace("//", "/")

    @property
    def public_origin(self) -> str:
        """As a browser writes it."""
        scheme, host, *_ = urlsplit(self.address.lower())
        return self.address and f"{scheme}://{host.removesuffix(':443' if scheme == 'https' else ':80')}"

    @property
    def is_https(self) -> bool:
        return self.address.startswith("https:") if self.address else self.is_encrypted

    @property
    def is_private(self) -> bool:
        """Can only this computer reach it?"""
        return not self.address and (self.ip in ("localhost", "::1") or self.ip.startswith("127."))

    def pupils_link(self, keys: ClassKeys) -> str:
        return self.shared_base(keys.port) + keys.written_code

    def teachers_link(self, keys: ClassKeys, page: str = "teacher") -> str:
        return f"{self.own_base(keys.port)}{page}?token={keys.token}"

    def shared_base(self, port: int) -> str:
        """Where other computers find it."""
        return self._base(network_address() or LOOPBACK if self.ip in EVERY_ADDRESS else self.ip, port)

    def own_base(self, port: int) -> str:
        """By loopback where it can be, so that a token never crosses the network."""
        return self._base({NETWORK: LOOPBACK, "": LOOPBACK, "::": "::1"}.get(self.ip, self.ip), port)

    def _base(self, host: str, port: int) -> str:
        own = f"{'https' if self.is_encrypted else 'http'}://{f'[{host}]' if ':' in host else host}:{port}"
        return (self.public_origin or own) + self.base_path


def network_address() -> str:
    """The likeliest of this computer's, or "". A virtual machine's adapter usually ends in .1."""

    def unlikeliness(ip: str) -> tuple[bool, bool]:
        return ipaddress.ip_address(ip).is_link_local, ip.endswith(".1")

    return min(public_ips(), key=unlikeliness, default="")


def public_ips() -> list[str]:
    return _public_ips_at(time.monotonic() // SECONDS_TO_KEEP_ADDRESS)


@lru_cache(1)
def _public_ips_at(_: float) -> list[str]:
    """Windows is slow to tell, and keeps the addresses of adapters that are down."""
    down = {name for name, adapter in psutil.net_if_stats().items() if not adapter.isup}
    addresses = (each for name, own in psutil.net_if_addrs().items() if name not in down for each in own)
    ips = (each.address for each in addresses if each.family == socket.AF_INET)
    return [ip for ip in ips if not ip.startswith("127.")]


def is_same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
