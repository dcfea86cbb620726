"""What a browser can ask of a page's server, besides static files and the websocket."""

import ipaddress
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from markupsafe import Markup
from tornado.web import HTTPError, RequestHandler

from muppetnb.classes.languages import language_menu
from muppetnb.language import N_, Language, current_language, speaking, tr
from muppetnb.markup import html
from muppetnb.server.assets import page_config
from muppetnb.server.languages import language_for
from muppetnb.server.open_pages import OpenPage
from muppetnb.server.visitors import returning_visitor
from muppetnb.widgets.browser import words_for

if TYPE_CHECKING:
    from muppetnb.server.page_server import PageServer

FAILED = N_("The reason is in the window where muppetnb was started. This page will try again by itself.")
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

    role = place = ""
    """Of the page that is asked for, as far as they are known. They decide its language."""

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

    def language_of(self, role: str, place: str) -> Language:
        chosen = self.server.chosen_language(self, role, place)
        return language_for(chosen[:20], self.request.headers.get("Accept-Language", "")[:300])

    def in_own_language(self) -> AbstractContextManager[None]:
        """All handlers share one scope, so nothing may be awaited in here."""
        return speaking(self.language_of(self.role, self.place))

    def write_head(self, title: str, words: str, **options: object) -> None:
        """The title and the words are messages, which are translated here. `options` have their values."""
        with self.in_own_language():
            self._write("notice.html", title=tr(title), words=tr(words, **options), **options)

    def _write(self, template: str, **values: object) -> None:
        base, menu, now = self.server.reach.base_path, language_menu(), current_language()
        shown = now.tag if now.tag in menu else now.code
        switch = html(_source("switch.html"), base=base, role=self.role, menu=menu, shown=shown)
        usual = {"is_loading": False, "retry_seconds": 0, "asks_for_code": False}
        self.write(html(_source(template), base=base, switch=switch, **usual | values))

    def refuse(self, status: int, title: str, words: str, **options: object) -> None:
        self.set_status(status)
        self.write_head(title, words, **options)

    def write_error(self, status_code: int, **details: Any) -> None:
        self.write_head(N_("There is nothing here for you"), N_("Check the link that you were given."))

    def show(self, title: Callable[[], str], build: Callable[[], object], person: str) -> None:
        """Open a page with the widget that `build` makes. A person's oldest gives way if she has too many."""
        pages, role, place = self.server.pages, self.role, self.place
        own = [each for each in pages.open if (each.person, each.role, each.place) == (person, role, place)]
        for old in own[::-1][self.server.tabs_each(role) - 1 :]:
            pages.end(old, "replaced")
        if not (page := pages.add(person, role, place, build, self.language_of(role, place))):
            return self.refuse(500, N_("This page could not start"), FAILED, retry_seconds=RETRY_SECONDS)
        config = page_config(self.server.reach.base_path) | {"kernelId": page.id}
        view = {"version_major": 2, "version_minor": 0, "model_id": page.comms.root.model_id}
        script = Markup(_source("come_back.js"))
        with speaking(page.language):
            self._write("notice.html", title=title(), words=tr("Getting ready…"), is_loading=True)
            self._write("widget.html", config=config, view=view, come_back=script, words=words_for(script))


class NothingHere(PlainHandler):
    def prepare(self) -> None:
        raise HTTPError(404)


class LanguageHandler(PlainHandler):
    def post(self) -> None:
        if (tag := self.get_query_argument("tag")) not in language_menu() or not self.is_from_own_page:
            raise HTTPError(400)
        self.server.choose_language(self, self.get_query_argument("role"), tag)
        self.set_status(204)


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
        if not page.ending and self.language_of(page.role, page.place) is not page.language:
            page.run(page.note_whereabouts)
            return self.write({"standing": "reworded"})
        self.write({"standing": page.ending or ("cut" if page.was_cut_off else "well")})
