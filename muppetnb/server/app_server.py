"""`muppetnb app`: the same page for whoever has the link, with each visitor's own store behind it."""

from pathlib import Path

import msgspec

from muppetnb.errors import SaveError
from muppetnb.language import N_, tr
from muppetnb.pages.app import App
from muppetnb.server.links import ClassKeys, Reach
from muppetnb.server.page_handlers import PlainHandler
from muppetnb.server.page_server import PageServer, UrlRule
from muppetnb.server.visitors import COOKIE_DAYS, recognise
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from muppetnb.storage.saves import SAVES

PORTS = range(8866, 8966)


class AppHandler(PlainHandler):
    server: "AppServer"
    role = "app"

    def get(self) -> None:
        keys, folder = self.server.keys, self.server.folder
        cookie = f"muppetnb-app-{keys.port}"
        if not keys.is_token(self.get_query_argument("token", self.get_cookie(cookie) or "")):
            return self.refuse(
                403, N_("This page needs its link"), N_("Open the link that `muppetnb app` printed.")
            )
        self.keep_cookie(cookie, keys.token, COOKIE_DAYS)
        person = recognise(self, self.server.reach.is_https)
        self.show(lambda: tr("Games of chance"), lambda: App(Store(folder, person)), person)


class AppServer(PageServer):
    """Its link is kept in its folder, so that tablets come back by themselves after a restart."""

    def __init__(self, folder: Path, ip: str, port: int | None) -> None:
        super().__init__(Reach(ip))
        self.folder, self._port = Folder(folder), port
        self._file = Store(self.folder).path("app-link.json")
        try:
            self.keys = ClassKeys.kept_in(self._file)
        except SaveError:  # the file is damaged, and a new link is printed
            self.keys = ClassKeys.new()

    def page_routes(self) -> list[UrlRule]:
        return [("", AppHandler)]

    def start(self) -> str:
        port = self.listener.listen_on_first_free(
            [self._port] if self._port else [self.keys.port or PORTS[0], *PORTS]
        )
        self.keys = msgspec.structs.replace(self.keys, port=port)
        self._file.parent.mkdir(parents=True, exist_ok=True)
        self.keys.keep_in(self._file)
        self._file.chmod(0o600)
        print(
            f"Open {self.reach.shared_base(port)}?token={self.keys.token}\nCtrl+C stops the app.", flush=True
        )
        return f"{self.reach.own_base(port)}?token={self.keys.token}"

    def look_round(self) -> None:
        super().look_round()
        SAVES.look(Store(self.folder).path().parent)
