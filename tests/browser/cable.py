"""A poor connection between the browser and a server of the test's own, both on loopback."""

import socket
import socketserver
import threading
import time
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


class Cable(socketserver.ThreadingTCPServer):
    """Browse to `link`. Set `delay` to slow it down, in seconds each way."""

    daemon_threads = True

    def __init__(self, link):
        super().__init__(("127.0.0.1", 0), None)
        self._port, self._open, self._is_cut = urlsplit(link).port, set(), False
        self.link = link.replace(f":{self._port}", f":{self.server_address[1]}")
        self.delay, self._flowing = 0, threading.Event()
        self._flowing.set()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    @contextmanager
    def stalled(self):
        """As when Wi-Fi fades: neither end is told, and everything arrives in the end."""
        self._flowing.clear()
        yield
        self._flowing.set()

    @contextmanager
    def cut(self):
        self._is_cut = True
        for end in list(self._open):
            _hang_up(end)
        yield
        self._is_cut = False

    def finish_request(self, browser, _):
        if self._is_cut:
            return
        with suppress(OSError), socket.create_connection(("127.0.0.1", self._port)) as server:
            self._open |= {browser, server}
            threading.Thread(target=self._carry, args=[server, browser], daemon=True).start()
            self._carry(browser, server)
            self._open -= {browser, server}

    def _carry(self, source, target):
        with suppress(OSError):
            while data := source.recv(1 << 22):
                time.sleep(self.delay)
                self._flowing.wait()
                target.sendall(data)
        _hang_up(target)

    def __exit__(self, *_):
        self._flowing.set()
        self.shutdown()
        self.server_close()


def _hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
