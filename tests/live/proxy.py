"""A small reverse proxy on loopback, for a server of the test's own."""

import re
import socket
import socketserver
import threading
from contextlib import suppress


class Proxy(socketserver.ThreadingTCPServer):
    """Serves `address`, and nothing outside its path. Like most, it puts the server's name in Host."""

    daemon_threads = True

    def __init__(self, port, path="/maths/", keeps_path=True):
        super().__init__(("127.0.0.1", 0), None)
        self._port, self._path, self.keeps_path = port, path.encode(), keeps_path
        self.address = f"http://127.0.0.1:{self.server_address[1]}{path}"
        self.strays = []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def finish_request(self, browser, _):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self._port)) as server:
            request = b""
            while b"\r\n\r\n" not in request and (more := browser.recv(1 << 16)):
                request += more
            if not request.partition(b" ")[2].startswith(self._path):
                self.strays += request.splitlines()[:1]
                return
            if not self.keeps_path:
                request = request.replace(self._path, b"/", 1)
            request = re.sub(rb"(?m)^Host: [^\r]*", b"Host: 127.0.0.1:%d" % self._port, request)
            server.sendall(request.replace(b"Connection: keep-alive", b"Connection: close"))
            threading.Thread(target=_carry, args=[browser, server], daemon=True).start()
            _carry(server, browser)

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


def _carry(source, target):
    with suppress(OSError):
        while data := source.recv(1 << 20):
            target.sendall(data)
        target.shutdown(socket.SHUT_RDWR)
