"""Voilà, cut down to serving pages of widgets, each from a kernel that only its own visitor can reach."""

import logging
import re
import shutil
import sys
import threading
import webbrowser
from functools import cached_property
from pathlib import Path
from typing import Any

import voila.app
import zmq
from jupyter_server.base.handlers import FileFindHandler
from jupyterlab_server.themes_handler import ThemesHandler
from tornado.ioloop import IOLoop
from traitlets.config import Config
from voila.static_file_handler import MultiStaticFileHandler
from voila.utils import get_page_config

from muppetnb.markup import html
from muppetnb.server.page_handlers import KernelModelHandler, LeavingHandler, NothingHere, StandingHandler
from muppetnb.server.page_kernels import OpenPage, PageKernels
from muppetnb.server.page_socket import PageSocket

UrlRule = tuple[Any, ...]

KERNEL_ID = "(?P<kernel_id>[0-9a-f-]{36})"
MOST_OPEN_FILES = 8192  # each kernel takes about twenty, and macOS starts a program with room for 256
LONGEST_SOCKET_FOLDER = 50  # a socket's whole path has room for 103 bytes
EXTENSIONS = [
    "@voila-dashboards/widgets-manager8",
    "@jupyter-widgets/jupyterlab-manager",
    "anywidget",
    "ipycanvas",
]
HEADERS = {
    # Nothing comes from another site, whatever a widget's script may ask for.
    "Content-Security-Policy": (
        "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob: ws: wss:; frame-ancestors 'self'"
    ),
    "Referrer-Policy": "same-origin",
}


class PageServer(voila.app.Voila):
    """A subclass says in `page_routes` who is shown what."""

    def page_routes(self) -> list[UrlRule]:
        raise NotImplementedError

    @property
    def own_link(self) -> str:
        """What to open on this computer."""
        raise NotImplementedError

    def note_presence(self, page: OpenPage) -> None:
        """The page has connected, or lost a connection."""

    @classmethod
    def configured(cls, **sections: dict[str, Any]) -> Config:
        config = Config(
            VoilaConfiguration=Config(multi_kernel_manager_class=PageKernels, extension_allowlist=EXTENSIONS),
            KernelRestarter=Config(restart_limit=0),  # a new kernel would have no widgets
            ZMQChannelsWebsocketConnection=Config(limit_rate=False),  # it drops messages, and pages go wrong
        )
        config.merge(Config(sections))
        return config

    @cached_property
    def page_config(self) -> dict[str, Any]:
        config = get_page_config(self.base_url, self.app.settings, self.log, self.voila_configuration)
        return config | {"jupyterLabTheme": self.voila_configuration.theme}  # type: ignore[no-any-return]

    def init_settings(self) -> dict[str, Any]:
        _make_room_for_kernels()
        logging.getLogger("tornado.access").setLevel(logging.CRITICAL)  # it would print links' secrets
        logging.getLogger("tornado.general").setLevel(logging.ERROR)
        if zmq.has("ipc") and sys.platform != "win32" and len(self.connection_dir) < LONGEST_SOCKET_FOLDER:
            self.config.KernelManager.transport = "ipc"  # any user of the computer could listen to a port
        settings: dict[str, Any] = super().init_settings()
        self.kernel_manager.context.set(zmq.MAX_SOCKETS, MOST_OPEN_FILES)
        IOLoop.current().spawn_callback(self.kernel_manager.look_after)
        return settings | {"headers": HEADERS, "page_server": self}

    def init_handlers(self) -> list[UrlRule]:
        """Every route that there is. A proxy may pass the base path on, or take it off."""
        themes = {"themes_url": f"{self.base_url}voila/api/themes", "path": self.themes_dir}
        routes: list[UrlRule] = [
            (f"api/kernels/{KERNEL_ID}", KernelModelHandler),
            (f"api/kernels/{KERNEL_ID}/channels", PageSocket),
            (f"api/kernels/{KERNEL_ID}/standing", StandingHandler),
            (f"voila/api/shutdown/{KERNEL_ID}", LeavingHandler),
            ("voila/static/(.*)", MultiStaticFileHandler, {"paths": self.static_paths}),
            ("voila/api/themes/(.*)", ThemesHandler, themes),
            ("voila/labextensions/(.*)", FileFindHandler, {"path": self.labextensions_path}),
            *self.page_routes(),
        ]
        bases = dict.fromkeys([self.server_url, "/"])
        mounted = [(re.escape(base) + path, *rest) for base in bases for path, *rest in routes]
        return [*mounted, (".*", NothingHere)]

    def launch_browser(self) -> None:
        """By way of a private file, the link's token stays out of the process list."""
        file = Path(self.connection_dir, "open.html")
        page = html('<meta http-equiv="refresh" content="0;url={{ link }}">', link=self.own_link)
        file.write_text(page, encoding="utf-8")
        threading.Thread(target=webbrowser.open, args=[file.as_uri()], daemon=True).start()

    def stop(self) -> None:
        self.kernel_manager.spares = 0
        IOLoop.current().run_sync(lambda: self.kernel_manager.shutdown_all(now=True))
        shutil.rmtree(self.connection_dir, ignore_errors=True)


def _make_room_for_kernels() -> None:
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = MOST_OPEN_FILES if most == resource.RLIM_INFINITY else min(most, MOST_OPEN_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))
