"""`muppetnb class`: one server for a teacher's classes and their pupils."""

import ssl
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

import msgspec

from muppetnb.classes.directory import ClassDirectory, KnownClass
from muppetnb.errors import Refusal
from muppetnb.language import tr
from muppetnb.pages.teacher.invitation import Invitation
from muppetnb.reports.markbook import Markbook
from muppetnb.server import class_handlers as handlers
from muppetnb.server.allowance import Allowance, Allowances
from muppetnb.server.languages import PupilsChoices
from muppetnb.server.links import KEYS_FILE, LOOPBACK, NETWORK, ClassKeys, Reach, network_address
from muppetnb.server.open_pages import OpenPage
from muppetnb.server.page_handlers import PlainHandler
from muppetnb.server.page_server import PageServer, UrlRule
from muppetnb.server.served_class import ServedClass
from muppetnb.server.sign_ins import TeacherSignIns
from muppetnb.server.visitors import recognise, returning_visitor

WALL_COOKIE = "muppetnb-projector-language"
PORTS = range(8100, 8800)
TABS_EACH = {handlers.PUPIL: 2, "projector": 2}
"""A further one takes over from the oldest. The teacher may have three of her other pages."""


class ClassServer(PageServer):
    """It is the `Host` of the page of all her classes. With `only`, it serves that class alone."""

    def __init__(
        self,
        directory: ClassDirectory,
        only: KnownClass | None,
        reach: Reach,
        port: int | None,
        tls: ssl.SSLContext | None,
        most_devices: int,
        new_links: bool,
        on_ready: Callable[[dict[str, str]], object],
    ) -> None:
        self.directory, self.only, self.most_devices = directory, only, most_devices
        self.can_switch_network = not only and reach.ip == LOOPBACK and not reach.address
        is_let_in = self.can_switch_network and directory.lets_network_in
        super().__init__(replace(reach, ip=NETWORK) if is_let_in else reach, tls)
        self.port, self._new_links, self._on_ready = port or 0, new_links, on_ready
        self.sign_ins = TeacherSignIns()
        self._pupils_choices = PupilsChoices()
        self.guesses = Allowances(burst=30, per_second=0.25)
        self.visits = Allowances(burst=20, per_second=0.5)
        self._searches, self._listed = Allowance(burst=1, per_second=0.1), -1
        self._classes: dict[str, ServedClass] = {}
        self._links: dict[str, str] = {}
        self._keys_file = directory.path / KEYS_FILE

    def page_routes(self) -> list[UrlRule]:
        return [
            ("classes/?", handlers.HomeHandler),
            ("pack/(.*)", handlers.PackHandler),
            ("(teacher|projector)/?", handlers.TeacherHandler),
            ("sign-out", handlers.SignOutHandler),
            ("([^/.]*)/?", handlers.PupilHandler),
        ]

    def start(self) -> str:
        """Nothing is kept until the port is had, so that a start that fails breaks no link."""
        links = self._links = self._start_one(self.served(self.only)) if self.only else self._start_all()
        self._publish()
        print("\n".join(f"{whose}: {link}" for whose, link in links.items()), flush=True)
        return links["Teacher"]

    def _publish(self) -> None:
        """With what a second start needs to write any class's link."""
        self._on_ready(self._links | {"base": self.reach.shared_base(self.port), "port": str(self.port)})

    # Finding classes

    def served(self, known: KnownClass) -> ServedClass:
        if known.key not in self._classes:
            self._classes[known.key] = ServedClass(known)
        return self._classes[known.key]

    def class_at(self, key: str) -> ServedClass | None:
        """One that is being served is found even if its folder has been renamed."""
        if (served := self._classes.get(key)) and served.keys:
            return served
        known = None if self.only else self.directory.get(key)
        return self.served(known) if known and known.is_there else None

    def class_whose(self, fits: Callable[[ClassKeys], bool]) -> ServedClass | None:
        """The class that a link's code or token leads to."""
        return next((each for each in self._candidates() if (keys := each.keys) and fits(keys)), None)

    @property
    def own_token(self) -> str | None:
        """For the page of all her classes."""
        with suppress(Refusal):
            return None if self.only else ClassKeys.kept_in(self._keys_file).token
        return None

    # What the page of all her classes asks

    @property
    def network_address(self) -> str:
        return network_address()

    @property
    def is_private(self) -> bool:
        return self.reach.is_private

    def set_network(self, is_let_in: bool) -> None:
        if not self.can_switch_network:
            raise Refusal(tr("The command that started muppetnb has said where it listens."))
        self.listener.move_to(NETWORK if is_let_in else LOOPBACK)
        self.reach = replace(self.reach, ip=self.listener.ip)
        for served in self._classes.values():
            served.have_pages_look()  # they show the pupils' link
        self.directory.set_network(is_let_in)
        self._publish()

    def book(self, known: KnownClass) -> Markbook:
        return self.served(known).book

    def invitation(self, known: KnownClass) -> Invitation:
        served = self.served(known)
        if not (keys := served.keys) and served.live.exists:
            served.keep(keys := ClassKeys.new(), self.port)
        link = self.reach.pupils_link(msgspec.structs.replace(keys, port=self.port)) if keys else ""
        return Invitation(link, self.is_private, self.most_devices, "" if self.only else known.key)

    # Looking after pages

    def tabs_each(self, role: str) -> int:
        return TABS_EACH.get(role, 3)

    def counts_bytes(self, page: OpenPage) -> bool:
        return page.role == handlers.PUPIL

    def chosen_language(self, handler: PlainHandler, role: str, place: str) -> str:
        """The wall is the class's, so there its default comes before the teacher's own choice."""
        live = served.live if (served := self._classes.get(place)) else None
        if role == handlers.PUPIL:
            return self._pupils_choices.on(returning_visitor(handler) or "", live)
        own, default = super().chosen_language(handler, role, place), live.pacing.language if live else ""
        return handler.get_cookie(WALL_COOKIE) or default or own if role == "projector" else own or default

    def choose_language(self, handler: PlainHandler, role: str, tag: str) -> None:
        if role == handlers.PUPIL:
            self._pupils_choices.note(recognise(handler, self.reach.is_https), tag)
        elif role == "projector":
            handler.keep_cookie(WALL_COOKIE, tag)  # until the browser is closed, as other classes follow
        else:
            super().choose_language(handler, role, tag)

    def pupils_pages(self, key: str) -> list[OpenPage]:
        return [each for each in self.pages.open if (each.role, each.place) == (handlers.PUPIL, key)]

    def note_presence(self, page: OpenPage) -> None:
        if page.role == handlers.PUPIL:
            is_online = any(
                each.sockets for each in self.pupils_pages(page.place) if each.person == page.person
            )
            self._classes[page.place].live.set_online(page.person, is_online)

    def before_message(self, page: OpenPage) -> None:
        if page.role != handlers.PUPIL:
            self.sign_ins.note_use(page.person)
        if served := self._classes.get(page.place):
            served.catch_up()

    def look_round(self) -> None:
        super().look_round()
        for device in self.sign_ins.idle():
            self.sign_out(device, keeps="projector")  # which nobody touches, and which names nobody
        for served in list(self._classes.values()):
            served.catch_up()

    def sign_out(self, device: str, keeps: str = "") -> None:
        self.sign_ins.sign_out(device)
        for page in list(self.pages.open):
            if page.person == device and page.role not in (handlers.PUPIL, keeps):
                self.pages.end(page, "left")

    def _candidates(self) -> Iterator[ServedClass]:
        yield from list(self._classes.values())
        # A search reads every class. Unless the list has changed, it can only find a drive that is back.
        if not self.only and (self._listed != self.directory.changes or self._searches.spend()):
            self._listed = self.directory.changes
            yield from [self.served(each) for each in self.directory.classes() if each.is_there]

    def _start_one(self, served: ServedClass) -> dict[str, str]:
        keys = self._listen(served.keys_or_new(self._new_links), first=int(served.live.id, 16) % len(PORTS))
        served.keep(keys, self.port)
        return {"Pupils": self.reach.pupils_link(keys), "Teacher": self.reach.teachers_link(keys)}

    def _start_all(self) -> dict[str, str]:
        keys = self._listen((ClassKeys.renewed if self._new_links else ClassKeys.kept_in)(self._keys_file))
        keys.keep_in(self._keys_file)
        for served in self._candidates():
            if (own := served.keys) and self._new_links:
                served.keep(ClassKeys.new(), self.port)
            elif own and own.port:
                with suppress(Refusal):  # the links that the class had by itself hold, if its port is free
                    self.listener.listen(own.port)
        return {"Teacher": self.reach.teachers_link(keys, "classes")}

    def _listen(self, keys: ClassKeys, first: int = 0) -> ClassKeys:
        """At first any port will do. Later, another would break the links, so none is tried."""
        wanted = self.port or keys.port
        self.port = self.listener.listen_on_first_free(
            [wanted] if wanted else [*PORTS[first:], *PORTS[:first]]
        )
        return msgspec.structs.replace(keys, port=self.port)


def serve_classes(
    directory: ClassDirectory,
    only: KnownClass | None,
    reach: Reach,
    port: int | None,
    tls: ssl.SSLContext | None,
    most_devices: int,
    new_links: bool,
    opens_browser: bool,
    on_ready: Callable[[dict[str, str]], object],
) -> None:
    """Until it is stopped. `on_ready` is given the links, by whose they are."""
    ClassServer(directory, only, reach, port, tls, most_devices, new_links, on_ready).serve(opens_browser)
