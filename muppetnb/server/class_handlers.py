"""Who gets into a live class, and as what."""

import asyncio
from functools import cached_property, partial
from typing import TYPE_CHECKING
from urllib.parse import quote, urlencode

from tornado.web import HTTPError

from muppetnb.classes.entrance import Entrance
from muppetnb.language import N_, in_current_language, tr
from muppetnb.pages.home.page import HomePage
from muppetnb.pages.pupil.page import PupilPage
from muppetnb.pages.teacher.page import TeacherPage
from muppetnb.pages.teacher.projector import ProjectorPage
from muppetnb.reports.pack.pack import pack_file
from muppetnb.server.assets import media_type
from muppetnb.server.links import is_same
from muppetnb.server.open_pages import OpenPage
from muppetnb.server.page_handlers import RETRY_SECONDS, PlainHandler
from muppetnb.server.served_class import ServedClass
from muppetnb.server.visitors import recognise

if TYPE_CHECKING:
    from muppetnb.server.class_server import ClassServer

PUPIL = "pupil"
LONGEST_DELAY = 4
COOKIE = "muppetnb-teacher-"
ALL_CLASSES = "all"
_TITLES = {"teacher": N_("{name}: teacher"), "projector": N_("{name}: projector")}


class ClassHandler(PlainHandler):
    server: "ClassServer"

    @cached_property
    def device(self) -> str:
        return recognise(self, self.server.reach.is_https)

    async def turn_away(self, title: str, words: str, asks_for_code: bool = False) -> None:
        """Each wrong guess from an address waits longer. A right one never waits: a class may share one."""
        guesses = self.server.guesses.of(self.request.remote_ip or "")
        self.set_header("Connection", "close")
        if guesses.spend():
            await asyncio.sleep(min(LONGEST_DELAY, guesses.used / 4))
            self.refuse(403, title, words, asks_for_code=asks_for_code)
        else:
            self.set_header("Retry-After", RETRY_SECONDS)
            self.refuse(429, N_("Too many wrong tries"), words, asks_for_code=asks_for_code)

    def go_to(self, path: str) -> None:
        self.redirect(self.server.reach.base_path + path)


class PupilHandler(ClassHandler):
    role = PUPIL

    async def get(self, typed: str = "") -> None:
        if not (code := typed or self.get_query_argument("code", "")):
            return self.write_head(
                N_("Join your class"), N_("Type the code from the board."), asks_for_code=True
            )
        if not (served := self.server.class_whose(lambda keys: keys.is_code(code))):
            return await self.turn_away(
                N_("That is not the class's code"), N_("Check it against the board."), True
            )
        self.place = served.known.key
        if not self.server.visits.of(self.device).spend():
            words = N_("This page was loaded too often. It will try again by itself.")
            return self.refuse(429, N_("One moment"), words, retry_seconds=RETRY_SECONDS)
        live = served.ready()
        if own_code := self.get_query_argument("pupil", ""):  # from the QR code on her card
            Entrance.of(live).scan(self.device, own_code)
            return self.go_to(quote(code, safe=""))
        if not self._find_room(served):
            most = self.server.most_devices
            words = N_("It takes {most} devices at once. Tell your teacher, or share one.")
            return self.refuse(503, N_("The class is full"), words, most=most, retry_seconds=RETRY_SECONDS)
        self.show(lambda: live.name, partial(PupilPage, live, self.device), self.device)

    def _find_room(self, served: ServedClass) -> bool:
        """A device that has lost touch gives way to any other, and one with no name on it to a pupil's."""
        devices: dict[str, list[OpenPage]] = {}
        for page in self.server.pupils_pages(served.known.key):
            devices.setdefault(page.person, []).append(page)
        if self.device in devices or len(devices) < self.server.most_devices:
            return True
        on = served.live.roster.on
        gone = [
            each for each, pages in devices.items() if all(p.connections and not p.sockets for p in pages)
        ]
        nameless = [each for each in devices if on(self.device) and not on(each)]
        for page in devices[(gone + nameless)[0]] if gone or nameless else ():
            self.server.pages.end(page, "left")
        return bool(gone or nameless)


class TeachersOnly(ClassHandler):
    """A class's link signs her in to that class, and the link to all her classes to every one."""

    def sign_in(self, what: str, token: str, path: str) -> None:
        """The redirection keeps the token out of the address bar, where a projector would show it."""
        self.keep_cookie(COOKIE + what, self.server.sign_ins.sign_in(self.device, token, self.is_on_server))
        self.go_to(path)

    def is_signed_in(self, what: str, token: str | None) -> bool:
        given = self.get_cookie(COOKIE + what) or ""
        return bool(token and self.server.sign_ins.holds(self.device, token, given, self.is_on_server))

    def is_for_all_classes(self, token: str) -> bool:
        return bool(token) and is_same(token, self.server.own_token or "")

    @property
    def has_all_classes(self) -> bool:
        return self.is_signed_in(ALL_CLASSES, self.server.own_token)

    async def ask_for_link(self) -> None:
        words = N_("Open the teacher's link, or start muppetnb again on her computer, which opens it.")
        await self.turn_away(N_("This page is the teacher's"), words)


class HomeHandler(TeachersOnly):
    role = "home"

    async def get(self) -> None:
        server = self.server
        if self.is_for_all_classes(token := self.get_query_argument("token", "")):
            self.sign_in(ALL_CLASSES, token, "classes")
        elif self.has_all_classes:
            build = partial(HomePage, server.directory, server, self.is_on_server)
            self.show(lambda: tr("My classes"), build, self.device)
        else:
            await self.ask_for_link()


class PackHandler(TeachersOnly):
    async def get(self, name: str) -> None:
        if not self.has_all_classes:
            return await self.ask_for_link()
        with self.in_own_language():
            work = in_current_language(partial(pack_file, self.server.directory.path, name))
        making = self.server.pages.workers.submit(work)
        if (content := await asyncio.wrap_future(making)) is None:
            raise HTTPError(404)
        self.set_header("Content-Type", media_type(name))
        self.write(content)


class TeacherHandler(TeachersOnly):
    async def get(self, role: str) -> None:
        server, token = self.server, self.get_query_argument("token", "")
        key = server.only.key if server.only else self.get_query_argument("class", "")
        if self.is_for_all_classes(token):
            return self.sign_in(ALL_CLASSES, token, f"{role}?{urlencode({'class': key})}")
        if token and (served := server.class_whose(lambda keys: keys.is_token(token))):
            key = served.known.key
            return self.sign_in(key, token, role if server.only else f"{role}?class={key}")
        is_hers = self.has_all_classes
        if token or not ((is_hers or self.get_cookie(COOKIE + key)) and (served := server.class_at(key))):
            return self.go_to("classes") if is_hers else await self.ask_for_link()
        if not (is_hers or self.is_signed_in(key, keys.token if (keys := served.keys) else None)):
            return await self.ask_for_link()
        served.live.found()  # it may so far have been only a markbook
        page = TeacherPage if role == "teacher" else ProjectorPage
        build = partial(page, served.book, partial(server.invitation, served.known))
        self.role, self.place = role, key
        self.show(partial(tr, _TITLES[role], name=served.ready().name), build, self.device)


class SignOutHandler(ClassHandler):
    def get(self) -> None:
        self.server.sign_out(self.device)
        for name in [each for each in self.request.cookies if each.startswith(COOKIE)]:
            self.clear_cookie(name, path=self.server.reach.base_path)
        self.write_head(
            N_("You are signed out"), N_("To come back, open the teacher's link or start muppetnb again.")
        )
