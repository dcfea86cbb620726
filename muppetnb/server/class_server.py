"""`muppetnb class`: one server for a class's pupils and its teacher."""

import errno
import logging
import os
import socket
import ssl
from contextlib import suppress
from functools import cached_property
from typing import Any

import msgspec
from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop
from tornado.netutil import bind_sockets

from muppetnb.classes import LiveClass
from muppetnb.errors import Refusal
from muppetnb.pages.teacher.invitation import Invitation
from muppetnb.server.allowance import Allowances
from muppetnb.server.class_handlers import PUPIL, PupilHandler, TeacherHandler
from muppetnb.server.links import ClassKeys, Reach
from muppetnb.server.page_kernels import OpenPage
from muppetnb.server.page_server import PageServer, UrlRule
from muppetnb.server.warm import CAN_FORK

PORTS = range(8100, 8800)
AWAY_SECONDS = 120
"""After that, a sleeping tablet's kernel stops. The page gets another when it wakes."""
SPARES_WHEN_FORKING = 2
FEWEST_EXPECTED = 12
LONGEST_REQUEST = 100_000


class ClassServer(PageServer):
    live: LiveClass
    keys: ClassKeys
    reach: Reach
    most_devices: int
    sockets: list[socket.socket]
    tls: ssl.SSLContext | None

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.guesses = Allowances(burst=30, per_second=0.25)
        self.visits = Allowances(burst=20, per_second=0.5)

    @property
    def own_link(self) -> str:
        return self.reach.teachers_link(self.keys)

    @cached_property
    def invitation(self) -> Invitation:
        return Invitation(self.reach.pupils_link(self.keys), self.reach.is_private, self.most_devices)

    def page_routes(self) -> list[UrlRule]:
        return [("(teacher|projector)/?", TeacherHandler), ("([^/.]*)/?", PupilHandler)]

    def init_settings(self) -> dict[str, Any]:
        return super().init_settings() | {
            "allow_origin": self.reach.public_origin,
            "ws_ping_interval": 10_000,
            "ws_ping_timeout": 30_000,
        }

    def note_presence(self, page: OpenPage) -> None:
        pages = [each for each in self.kernel_manager.pages if each.role == PUPIL and each.sockets]
        present = {each.person for each in pages}
        self.live.set_online(page.person, page.person in present)
        self._expect(len(present))

    def listen(self) -> None:
        self.ioloop = IOLoop.current()
        try:
            self._mark_all_away()
            self.ioloop.run_sync(self.kernel_manager.start_spare)
            self._expect(0)
            HTTPServer(self.app, ssl_options=self.tls, max_body_size=LONGEST_REQUEST).add_sockets(
                self.sockets
            )
            print(f"Pupils: {self.invitation.link}\nTeacher: {self.own_link}", flush=True)
            if self.open_browser:
                self.launch_browser()
            with suppress(KeyboardInterrupt):
                self.ioloop.start()
        finally:
            self.stop()
            self._mark_all_away()

    def _expect(self, present: int) -> None:
        """Where a kernel is slow to start, one is started ahead for each device that is still to come."""
        if self.kernel_manager.forks:
            self.kernel_manager.spares = SPARES_WHEN_FORKING
        else:
            known = sum(map(bool, self.live.roster.devices.values())) or FEWEST_EXPECTED
            self.kernel_manager.spares = max(2, min(known, self.most_devices) - present)

    def _mark_all_away(self) -> None:
        for device in self.live.online():
            self.live.set_online(device, False)


def serve_class(
    live: LiveClass,
    reach: Reach,
    port: int | None,
    tls: ssl.SSLContext | None,
    most_devices: int,
    new_links: bool,
    opens_browser: bool,
) -> None:
    os.chdir(live.path)
    file = live.store.path("links.json")
    keys = ClassKeys.renewed(file) if new_links else ClassKeys.kept_in(file)
    sockets = _listen(reach.ip, port or keys.port, live)
    keys = msgspec.structs.replace(keys, port=sockets[0].getsockname()[1])
    keys.keep_in(file)

    config = ClassServer.configured(PageKernels={"abandoned_seconds": AWAY_SECONDS, "forks": CAN_FORK})
    server = ClassServer.instance(config=config, log_level=logging.ERROR, config_file_paths=[])
    server.live, server.keys, server.reach, server.most_devices = live, keys, reach, most_devices
    server.sockets, server.tls = sockets, tls
    server.base_url, server.open_browser = reach.base_path, opens_browser
    server.initialize([])
    server.start()


def _listen(ip: str, port: int, live: LiveClass) -> list[socket.socket]:
    """A new class takes a port of its own. Later, another would break its links, so none is tried."""
    first = int(live.id, 16) % len(PORTS)
    for each in [port] if port else [*PORTS[first:], *PORTS[:first]]:
        try:
            return bind_sockets(each, ip)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise Refusal(f"The class can't listen on {ip}, port {each}: {error.strerror}.") from None
    raise Refusal(
        f"Port {each} is in use. Is {live.name} running already? If not, choose another with --port."
    )
