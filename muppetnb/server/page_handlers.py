"""What a browser can ask of a page's server, besides static files and the websocket."""

import ipaddress
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from markupsafe import Markup
from tornado.web import HTTPError, RequestHandler

from muppetnb.markup import html
from muppetnb.server.assets import page_config
from muppetnb.server.open_pages import OpenPage
from muppetnb.server.visitors import returning_visitor

if TYPE_CHECKING:
    from muppetnb.server.page_server import PageServer

FAILED = "The reason is in the window where muppetnb was started. This page will try again by itself."
RETRY_SECONDS = 10
HEADERS = {
    # Nothing comes from another site, whatever a widget's script may ask for.
    "Content-Security-Policy": (
        "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob: ws: wss:; frame-ancestors 'self'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


@cache
def _source(name: str) -> str:
    return Path(__file__).with_name("templates").joinpath(name).read_text(encoding="utf-8")


class PlainHandler(RequestHandler):
    """Says no in words, with no trace of the server's insides."""

    @property
    def server(self) -> "PageServer":
        return self.settings["page_server"]  # type: ignore[no-any-return]

    @property
    def is_on_server(self) -> bool:
        """Is the browser on this computer? Through a proxy, that can't be told."""
        reach, headers = self.server.reach, self.request.headers
        if reach.address or reach.path or "X-Forwarded-For" in headers or "Forwarded" in headers:
            return False
        return (
            self.request.remote_ip == reach.ip
            or ipaddress.ip_address(self.request.remote_ip or "").is_loopback
        )

    @property
    def is_from_own_page(self) -> bool:
        """A browser names the site whose script is asking."""
        origin = self.request.headers.get("Origin", "").lower()
        own = urlsplit(origin).netloc == self.request.host.lower()
        return own or origin in ("", self.server.reach.public_origin)

    def set_default_headers(self) -> None:
        for name, value in HEADERS.items():
            self.set_header(name, value)

    def prepare(self) -> None:
        self.server.reached_from_network |= not self.is_on_server

    def keep_cookie(self, name: str, value: str, days: int | None = None) -> None:
        reach = self.server.reach
        self.set_cookie(
            name,
            value,
            None,
            None,
            reach.base_path,
            days,
            httponly=True,
            samesite="Lax",
            secure=reach.is_https,
        )

    def write_head(self, title: str, words: str, **options: object) -> None:
        values = {"is_loading": False, "retry_seconds": 0, "asks_for_code": False} | options
        base = self.server.reach.base_path
        self.write(html(_source("notice.html"), title=title, words=words, base=base, **values))

    def refuse(self, status: int, title: str, words: str, **options: object) -> None:
        self.set_status(status)
        self.write_head(title, words, **options)

    def write_error(self, status_code: int, **details: Any) -> None:
        self.write_head("There is nothing here for you", "Check the link that you were given.")

    def show(self, title: str, build: Callable[[], object], person: str, role: str, place: str = "") -> None:
        """Open a page with the widget that `build` makes. A person's oldest gives way if she has too many."""
        pages = self.server.pages
        own = [each for each in pages.open if (each.person, each.role, each.place) == (person, role, place)]
        for old in own[::-1][self.server.tabs_each(role) - 1 :]:
            pages.end(old, "replaced")
        if not (page := pages.add(person, role, place, build)):
            return self.refuse(500, "This page could not start", FAILED, retry_seconds=RETRY_SECONDS)
        config = page_config(self.server.reach.base_path) | {"kernelId": page.id}
        view = {"version_major": 2, "version_minor": 0, "model_id": page.comms.root.model_id}
        self.write_head(title, "Getting ready…", is_loading=True)
        script = Markup(_source("come_back.js"))
        self.write(html(_source("widget.html"), config=config, view=view, come_back=script))


class NothingHere(PlainHandler):
    def prepare(self) -> None:
        raise HTTPError(404)


class OwnPageHandler(PlainHandler):
    """To anybody else, a page does not exist."""

    def own_page(self, id: str) -> OpenPage:
        if not (page := self.server.pages.find(returning_visitor(self), id)) or not self.is_from_own_page:
            raise HTTPError(404)
        return page


class KernelModelHandler(OwnPageHandler):
    def get(self, id: str) -> None:
        if self.own_page(id).ending:
            raise HTTPError(404)
        self.write({"id": id, "name": "page", "execution_state": "idle"})


class LeavingHandler(OwnPageHandler):
    def post(self, id: str) -> None:
        self.server.pages.end(self.own_page(id), "left")
        self.set_status(204)


class StandingHandler(OwnPageHandler):
    """For come_back.js, which first asks when the page's widgets are on show."""

    def get(self, id: str) -> None:
        if not (page := self.server.pages.find(returning_visitor(self), id)):
            return self.write({"standing": "left"})
        if self.get_query_argument("shown", ""):
            page.comms.release()
        self.write({"standing": page.ending or ("cut" if page.was_cut_off else "well")})
