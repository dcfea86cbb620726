"""The pages that are open in browsers: each one's widgets, timers and connection, until it has gone."""

import asyncio
import logging
import time
import uuid
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, Literal, TypeVar

from muppetnb.language import ENGLISH, Language, in_current_language, set_language
from muppetnb.pages.whereabouts import Places, bring_back, whereabouts_in
from muppetnb.scope import Callback, Scope, current_scope
from muppetnb.server.allowance import Allowance
from muppetnb.server.comms import PageComms
from muppetnb.server.drawings import Drawings
from muppetnb.server.protocol import KernelMessage
from muppetnb.server.turns import Turns
from muppetnb.server.workers import Workers

T = TypeVar("T")
PageEnding = Literal["left", "replaced", "flooded"]

SECONDS_TO_LOAD = 120
SECONDS_TO_RELOAD = 20
SECONDS_AWAY = 120
"""After that, a sleeping tablet's page is closed. It gets another when it wakes."""
SECONDS_TO_FINISH = 1
"""For what a browser sent as it went."""
MESSAGES_AT_ONCE, MESSAGES_PER_SECOND = 200, 30


class OpenPage(Scope):
    """Whatever runs for a page goes through `run`, so an exception goes no further than the log."""

    is_served = True

    def __init__(self, pages: "OpenPages", person: str, role: str, place: str, language: Language) -> None:
        """`place` tells apart one person's pages of the same role, such as those of two classes."""
        super().__init__()
        self.id, self.person, self.role, self.place = str(uuid.uuid4()), person, role, place
        self.sockets: list[Any] = []
        self.connections = 0
        """How many it has ever made."""
        self.messages = Allowance(MESSAGES_AT_ONCE, MESSAGES_PER_SECOND)
        self.since = time.monotonic()
        """When it was served or last lost its connection."""
        self.ending: PageEnding | None = None
        self.language = language
        self.whereabouts: Places = {}
        self._pages, self._is_closed = pages, False
        self._owed: dict[Callback, None] = {}
        self._timers: set[asyncio.TimerHandle] = set()
        with self.entered():
            set_language(language.tag)
            self.comms = PageComms(self._send, pages.drawings)

    @property
    def was_cut_off(self) -> bool:
        """If so, it may have missed messages."""
        return self.connections > len(self.sockets)

    def run(self, callback: Callback) -> None:
        if not self._is_closed:
            with self.entered():
                try:
                    callback()
                except Exception:
                    logging.getLogger(__name__).exception("A page failed.")

    def receive(self, message: KernelMessage) -> None:
        """News from other pages comes first, so that no click gets in ahead of a pause."""
        self._catch_up()
        self.run(lambda: self.comms.receive(message))

    def notify(self, callback: Callback) -> None:
        """What another page caused waits for a turn, so that its click is not slowed, nor broken."""
        if current_scope() is self:
            callback()
        else:
            if not self._owed:
                self._pages.turns.add(self._catch_up)
            self._owed[callback] = None

    def later(self, seconds: float, callback: Callback) -> bool:
        def ring() -> None:
            self._timers.discard(timer)
            timer.cancel()  # or it and this would hold each other, and the callback's panel
            self._pages.turns.add(lambda: self.run(callback))

        if not self._is_closed:
            self._timers.add(timer := asyncio.get_running_loop().call_later(seconds, ring))
        return not self._is_closed

    def submit(self, work: Callable[[], T]) -> Future[T]:
        return self._pages.workers.submit(in_current_language(work))

    def note_whereabouts(self) -> None:
        """For the page that is about to take its place, and not for whoever comes to the device later."""
        self.whereabouts = whereabouts_in(self.comms.root)
        asyncio.get_running_loop().call_later(SECONDS_TO_RELOAD, self.whereabouts.clear)

    def close(self) -> None:
        """Work that is not yet saved stays with its journal, which goes on trying."""
        self._is_closed = True
        for socket in list(self.sockets):
            socket.close()
        for timer in self._timers:
            timer.cancel()
        with self.entered():
            self.comms.close()
        for held in (self._timers, self._owed, self.values):
            held.clear()

    def _catch_up(self) -> None:
        owed, self._owed = self._owed, {}
        for callback in owed:
            self.run(callback)

    def _send(self, messages: list[KernelMessage]) -> None:
        for socket in self.sockets:
            socket.send(messages)


class OpenPages:
    """A browser says when a page goes, but not on a tablet, nor if it was still loading.

    So a page with no connection also ends once its visitor has opened another, or after a wait.
    """

    def __init__(self) -> None:
        self.turns, self.workers = Turns(), Workers()
        self.drawings = Drawings(self.workers)
        self.open: list[OpenPage] = []
        self._ended: deque[OpenPage] = deque(maxlen=500)

    def find(self, person: str | None, id: str) -> OpenPage | None:
        """Only ever the person's own. It may have ended."""
        return next(
            (each for each in (*self.open, *self._ended) if (each.id, each.person) == (id, person)), None
        )

    def add(
        self, person: str, role: str, place: str, build: Callable[[], Any], language: Language = ENGLISH
    ) -> OpenPage | None:
        """A new page, which shows the widget that `build` makes. None if that fails."""
        page = OpenPage(self, person, role, place, language)
        page.run(lambda: setattr(page.comms, "root", build()))
        if page.comms.root is None:
            page.close()
            return None
        for old in (*self.open, *self._ended):
            if old.whereabouts and (old.person, old.role, old.place) == (person, role, place):
                page.run(partial(bring_back, page.comms.root, old.whereabouts))
                old.whereabouts = {}
                break
        self.open.append(page)
        return page

    def end(self, page: OpenPage, ending: PageEnding) -> None:
        if page.ending is None:
            page.ending = ending
            self.open.remove(page)
            self._ended.append(page)
            asyncio.get_running_loop().call_later(SECONDS_TO_FINISH, page.close)

    def end_abandoned(self) -> None:
        for page in list(filter(self._is_abandoned, self.open)):
            self.end(page, "left")

    def _is_abandoned(self, page: OpenPage) -> bool:
        if page.sockets:
            return False
        waited = time.monotonic() - page.since
        if not page.connections:
            return waited > SECONDS_TO_LOAD
        later = self.open[self.open.index(page) + 1 :]
        own = page.person, page.role, page.place
        return waited > SECONDS_AWAY or any((each.person, each.role, each.place) == own for each in later)
