"""`muppetnb app`: the same page for whoever has the token, with each visitor's own store behind it."""

import os
from pathlib import Path

from tornado.web import authenticated

from muppetnb.server.page_handlers import WidgetPageHandler
from muppetnb.server.page_server import PageServer, UrlRule
from muppetnb.server.visitors import recognise

CODE = """\
from muppetnb.pages.app import App
from muppetnb.server.visitors import use_visitors_store
use_visitors_store()
page = App()"""


class AppHandler(WidgetPageHandler):
    @authenticated
    async def get(self) -> None:
        await self.show(self.kernel_manager.admit(recognise(self), "app"), CODE, "Games of chance")


class AppServer(PageServer):
    def page_routes(self) -> list[UrlRule]:
        logging_in = [(path.lstrip("/"), *rest) for path, *rest in self.identity_provider.get_handlers()]
        return [("", AppHandler), *logging_in]

    @property
    def own_link(self) -> str:
        address = self.connection_url.replace("//0.0.0.0:", "//127.0.0.1:")
        return f"{address}?token={self.identity_provider.token}"


def serve_app(folder: Path, options: list[str]) -> None:
    os.chdir(folder)
    AppServer.launch_instance(options, config=AppServer.configured(Voila={"auto_token": True}))
