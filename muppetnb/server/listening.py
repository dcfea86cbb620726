"""The ports that a server listens on, and the connections that it keeps at once."""

import asyncio
import errno
import ipaddress
import socket
import ssl
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream
from tornado.netutil import bind_sockets
from tornado.web import Application

from muppetnb.errors import Refusal
from muppetnb.language import N_, tr

MOST_CONNECTIONS = 470
"""Windows's `select` fails past 512 sockets. Further connections wait for a place."""
MOST_WAITING = 500
IDLE_SECONDS = 5
"""A browser keeps six connections after loading a page, and would keep them for minutes."""
LONGEST_REQUEST = 100_000


class PortInUse(Refusal):
    pass


class Listener:
    def __init__(self, app: Application, ip: str, tls: ssl.SSLContext | None) -> None:
        self.ip, self._app, self._tls = ip, app, tls
        self._ports: dict[int, HTTPServer] = {}
        self._streams: dict[IOStream, str] = {}
        self._waiting = 0
        _allow_open_files(2 * (MOST_CONNECTIONS + MOST_WAITING))

    def listen(self, port: int) -> None:
        if port not in self._ports:
            sockets = self._bind(port)
            self._ports[port] = server = _PatientServer(
                self._app,
                ssl_options=self._tls,
                max_body_size=LONGEST_REQUEST,
                idle_connection_timeout=IDLE_SECONDS,
            )
            server.listener = self
            server.add_sockets(sockets)

    def listen_on_first_free(self, ports: Iterable[int]) -> int:
        for port in ports:
            with suppress(PortInUse):
                self.listen(port)
                return port
        raise PortInUse(
            tr(
                "Port {port} is in use. Is muppetnb running already? If not, choose another with --port.",
                port=port,
            )
        )

    def move_to(self, ip: str) -> None:
        """Listen on another address, with the same ports. Back on loopback, other computers are cut off."""
        ports, before = list(self._ports), self.ip
        try:
            self._listen_afresh(ip, ports)
        except Refusal:
            self._listen_afresh(before, ports)
            raise
        for stream, peer in self._streams.items():
            if ipaddress.ip_address(ip).is_loopback and not ipaddress.ip_address(peer).is_loopback:
                stream.close()

    def stop(self) -> None:
        while self._ports:
            self._ports.popitem()[1].stop()

    async def find_room(self, stream: IOStream, peer: str) -> bool:
        """A stream joins the loop's `select` when it is first read, or if it is encrypted, at once."""
        self._waiting += 1
        try:
            while len(self._open_streams()) >= MOST_CONNECTIONS:
                if self._tls or self._waiting > MOST_WAITING:
                    return False
                await asyncio.sleep(0.1)
        finally:
            self._waiting -= 1
        self._streams[stream] = peer
        return True

    def _open_streams(self) -> dict[IOStream, str]:
        self._streams = {stream: peer for stream, peer in self._streams.items() if not stream.closed()}
        return self._streams

    def _listen_afresh(self, ip: str, ports: list[int]) -> None:
        self.stop()
        self.ip = ip
        for port in ports:
            self.listen(port)

    def _bind(self, port: int) -> list[socket.socket]:
        try:
            return bind_sockets(port, self.ip, backlog=MOST_WAITING)
        except OSError as error:
            if error.errno == errno.EADDRINUSE or getattr(error, "winerror", 0) == 10013:  # a reserved port
                raise PortInUse(tr("Port {port} is in use by another program.", port=port)) from None
            message = N_("muppetnb can't listen on {address}, port {port}: {cause}.")
            raise Refusal(tr(message, address=self.ip, port=port, cause=error.strerror)) from None


class _PatientServer(HTTPServer):
    listener: Listener

    async def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:  # type: ignore[override]
        if await self.listener.find_room(stream, address[0]):
            super().handle_stream(stream, address)
        else:
            stream.close()


def _allow_open_files(wanted: int) -> None:
    """macOS starts a program with room for 256."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = wanted if most == resource.RLIM_INFINITY else min(most, wanted)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))
