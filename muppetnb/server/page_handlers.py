"""What a browser can ask of a page's server, besides static files and the websocket."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from markupsafe import Markup
from tornado.web import HTTPError

from muppetnb.markup import html
from muppetnb.server.page_kernels import KernelFailure, OpenPage
from muppetnb.server.visitors import returning_visitor

FAILED = "This page could not start. The reason is in the window where muppetnb was started."


@cache
def _source(name: str) -> str:
    return Path(__file__).with_name("templates").joinpath(name).read_text(encoding="utf-8")


class PlainHandler(JupyterHandler):
    """Says no in words, with no trace of the server's insides."""

    kernel_manager: Any

    def write_head(self, title: str, words: str, **options: object) -> None:
        self.set_header("Cache-Control", "no-store")
        values = {"is_loading": False, "retry_seconds": 0, "asks_for_code": False} | options
        self.write(html(_source("notice.html"), title=title, words=words, base=self.base_url, **values))

    def refuse(self, status: int, title: str, words: str, **options: object) -> None:
        self.set_status(status)
        self.write_head(title, words, **options)

    def write_error(self, status_code: int, **_: Any) -> None:
        self.write_head("There is nothing here for you", "Check the link that you were given.")


class NothingHere(PlainHandler):
    async def prepare(self, **_: Any) -> None:
        raise HTTPError(404)


class WidgetPageHandler(PlainHandler):
    """Voilà's own handler compiles its templates for each visit, and every other page waits meanwhile."""

    _page: OpenPage | None = None

    async def show(self, page: OpenPage, code: str, title: str, comes_back: bool = False) -> None:
        """Say at once that it is coming, and send the rest when `code` has made the widget."""
        self._page, _ = (
            page,
            self.xsrf_token,
        )  # reading it sets the cookie that the page needs to stop its kernel
        self.write_head(title, "Getting ready…", is_loading=True)
        self.flush()
        try:
            model_id = await self.kernel_manager.build(page, code)
        except (KernelFailure, OSError) as failure:
            self.log.error("A page could not start. %s", failure)
            self.write(html(_source("failed.html"), words=FAILED))
            return
        config = self.settings["page_server"].page_config | {"kernelId": page.kernel_id}
        script = Markup(_source("come_back.js") if comes_back else "")
        view = {"version_major": 2, "version_minor": 0, "model_id": model_id}
        self.write(html(_source("widget.html"), config=config, view=view, come_back=script))

    def on_connection_close(self) -> None:
        if self._page:
            self.kernel_manager.end(self._page, "left")


class OwnKernelHandler(PlainHandler):
    """To anybody else, a page's kernel does not exist."""

    def own_page(self, kernel_id: str) -> OpenPage:
        if not (page := self.kernel_manager.page_of(returning_visitor(self), kernel_id)):
            raise HTTPError(404)
        self.set_header("Cache-Control", "no-store")
        return page  # type: ignore[no-any-return]


class KernelModelHandler(OwnKernelHandler):
    def get(self, kernel_id: str) -> None:
        if self.own_page(kernel_id).ending:
            raise HTTPError(404)
        self.set_header("Content-Type", "application/json")
        self.write(json.dumps(self.kernel_manager.kernel_model(kernel_id)))


class LeavingHandler(OwnKernelHandler):
    def post(self, kernel_id: str) -> None:
        self.kernel_manager.end(self.own_page(kernel_id), "left")
        self.set_status(204)


class StandingHandler(OwnKernelHandler):
    """For come_back.js."""

    def get(self, kernel_id: str) -> None:
        page = self.kernel_manager.page_of(returning_visitor(self), kernel_id)
        self.set_header("Cache-Control", "no-store")
        self.write(
            {"standing": "left" if not page else page.ending or ("cut" if page.was_cut_off else "well")}
        )
