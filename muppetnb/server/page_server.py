"""A web server for pages of widgets, all of which live in its one process."""

import asyncio
import gc
import logging
import re
import signal
import ssl
import tempfile
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Any

from tornado.ioloop import PeriodicCallback
from tornado.web import Application

from muppetnb.markup import html
from muppetnb.server.assets import asset_routes
from muppetnb.server.links import Reach
from muppetnb.server.listening import Listener
from muppetnb.server.open_pages import OpenPage, OpenPages
from muppetnb.server.page_handlers import (
    KernelModelHandler,
    LanguageHandler,
    LeavingHandler,
    NothingHere,
    PlainHandler,
    StandingHandler,
)
from muppetnb.server.page_socket import PageSocket
from muppetnb.server.visitors import COOKIE_DAYS

UrlRule = tuple[Any, ...]

PAGE_ID = "([0-9a-f-]{36})"
LANGUAGE_COOKIE = "muppetnb-language"
PING_SECONDS = 15
LOOK_SECONDS = 0.5
SECONDS_BEFORE_WARMING = 5
COLLECTING = (3000, 10, 4)
"""A full collection stops every page, and frees closed boards. So it comes once in 600 clicks or so."""


class PageServer:
    """A subclass says in `page_routes` who is shown what, and in `start` where it listens."""

    def __init__(self, reach: Reach, tls: ssl.SSLContext | None = None) -> None:
        self.reach, self.pages = reach, OpenPages()
        self.reached_from_network = False
        self._stopped = asyncio.Event()
        app = Application(
            self._routes(),
            page_server=self,
            log_function=lambda _: None,  # it would print links' secrets
            websocket_ping_interval=PING_SECONDS,
            websocket_ping_timeout=PING_SECONDS,
        )
        self.listener = Listener(app, reach.ip, tls)

    def page_routes(self) -> list[UrlRule]:
        raise NotImplementedError

    def start(self) -> str:
        """Listen, and return the link to open on this computer."""
        raise NotImplementedError

    def tabs_each(self, role: str) -> int:
        """How many pages of a role one browser may have open."""
        return 5

    def counts_bytes(self, page: OpenPage) -> bool:
        return True

    def chosen_language(self, handler: PlainHandler, role: str, place: str) -> str:
        """The tag that has been chosen for this browser's page of a role, if any has."""
        return handler.get_cookie(LANGUAGE_COOKIE) or ""

    def choose_language(self, handler: PlainHandler, role: str, tag: str) -> None:
        handler.keep_cookie(LANGUAGE_COOKIE, tag, COOKIE_DAYS)

    def note_presence(self, page: OpenPage) -> None:
        """The page has connected, or lost a connection."""

    def before_message(self, page: OpenPage) -> None:
        """Somebody has done something on the page."""

    def look_round(self) -> None:
        """Called twice a second."""
        self.pages.end_abandoned()

    def serve(self, opens_browser: bool) -> None:
        """Until Ctrl+C, or `stop`."""
        logging.getLogger("tornado.general").setLevel(logging.ERROR)
        with suppress(KeyboardInterrupt), tempfile.TemporaryDirectory(prefix="muppetnb-") as private:
            asyncio.run(self._serve(Path(private) if opens_browser else None))

    def stop(self) -> None:
        """After a moment, in which a page that asked for it can say so."""
        asyncio.get_running_loop().call_later(0.3, self._stopped.set)

    async def _serve(self, private_folder: Path | None) -> None:
        loop, looking = asyncio.get_running_loop(), PeriodicCallback(self.look_round, LOOK_SECONDS * 1000)
        signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(self._stopped.set))
        try:
            link = self.start()
            gc.freeze()  # or each full collection would keep pages waiting while it searches the modules
            gc.set_threshold(*COLLECTING)
            looking.start()
            loop.call_later(SECONDS_BEFORE_WARMING, self.pages.workers.warm_up)
            if private_folder:
                open_in_browser(link, private_folder)
            await self._stopped.wait()
        finally:
            looking.stop()
            self.listener.stop()
            for page in self.pages.open:
                page.close()
            self.pages.workers.stop()

    def _routes(self) -> list[UrlRule]:
        """Every route that there is. A proxy may pass the base path on, or take it off."""
        routes: list[UrlRule] = [
            (f"api/kernels/{PAGE_ID}", KernelModelHandler),
            (f"api/kernels/{PAGE_ID}/channels", PageSocket),
            (f"api/kernels/{PAGE_ID}/standing", StandingHandler),
            (f"voila/api/shutdown/{PAGE_ID}", LeavingHandler),
            ("api/language", LanguageHandler),
            *asset_routes(),
            *self.page_routes(),
        ]
        bases = dict.fromkeys([self.reach.base_path, "/"])
        mounted = [(re.escape(base) + path, *rest) for base in bases for path, *rest in routes]
        return [*mounted, (".*", NothingHere)]


def open_in_browser(link: str, private_folder: Path) -> None:
    """By way of a file, so that the link's token stays out of the process list."""
    file = private_folder / "open.html"
    file.write_text(
        html('<meta http-equiv="refresh" content="0;url={{ link }}">', link=link), encoding="utf-8"
    )
    threading.Thread(target=webbrowser.open, args=[file.as_uri()], daemon=True).start()
