"""Who gets into a live class, and as what."""

import asyncio
from typing import TYPE_CHECKING

from muppetnb.server.page_handlers import WidgetPageHandler
from muppetnb.server.page_kernels import OpenPage
from muppetnb.server.visitors import recognise

if TYPE_CHECKING:
    from muppetnb.server.class_server import ClassServer

PUPIL = "pupil"
PAGES_EACH = {PUPIL: 2, "teacher": 3, "projector": 2}
"""How many tabs one browser may have open. A further one takes over from the oldest."""
RETRY_SECONDS = 10
LONGEST_DELAY = 4

PUPIL_CODE = "from muppetnb.server.class_pages import pupil_page\npage = pupil_page({name!r})"
TEACHER_CODE = """\
from muppetnb.server.class_pages import Invitation, teacher_page
page = teacher_page({name!r}, {role!r}, Invitation(*{invitation!r}))"""


class ClassHandler(WidgetPageHandler):
    @property
    def server(self) -> "ClassServer":
        return self.settings["page_server"]  # type: ignore[no-any-return]

    async def let_in(self, device: str, role: str, code: str) -> None:
        own = [page for page in self.kernel_manager.pages if (page.person, page.role) == (device, role)]
        for page in own[::-1][PAGES_EACH[role] - 1 :]:
            self.kernel_manager.end(page, "replaced")
        title = self.server.live.name if role == PUPIL else f"{self.server.live.name}: {role}"
        await self.show(self.kernel_manager.admit(device, role), code, title, comes_back=True)

    async def turn_away(self, title: str, words: str, asks_for_code: bool = False) -> None:
        """Each wrong guess from an address waits longer. A right one never waits: a class may share one."""
        guesses = self.server.guesses.of(self.request.remote_ip or "")
        if guesses.spend():
            await asyncio.sleep(min(LONGEST_DELAY, guesses.used / 4))
            self.refuse(403, title, words, asks_for_code=asks_for_code)
        else:
            self.set_header("Retry-After", RETRY_SECONDS)
            self.refuse(429, "Too many wrong tries", words, asks_for_code=asks_for_code)


class PupilHandler(ClassHandler):
    async def get(self, typed: str = "") -> None:
        if not (code := typed or self.get_query_argument("code", "")):
            return self.write_head("Join your class", "Type the code from the board.", asks_for_code=True)
        if not self.server.keys.is_code(code):
            return await self.turn_away("That is not the class's code", "Check it against the board.", True)
        device = recognise(self, self.server.reach.is_https)
        if not self.server.visits.of(device).spend():
            words = "This page was loaded too often. It will try again by itself."
            return self.refuse(429, "One moment", words, retry_seconds=RETRY_SECONDS)
        if not self._find_room(device):
            words = f"It takes {self.server.most_devices} devices at once. Tell your teacher, or share one."
            return self.refuse(503, "The class is full", words, retry_seconds=RETRY_SECONDS)
        await self.let_in(device, PUPIL, PUPIL_CODE.format(name=self.server.live.name))

    def _find_room(self, device: str) -> bool:
        """A device that has lost touch gives way to any other, and one with no name on it to a pupil's."""
        devices: dict[str, list[OpenPage]] = {}
        for page in self.kernel_manager.pages:
            if page.role == PUPIL:
                devices.setdefault(page.person, []).append(page)
        if device in devices or len(devices) < self.server.most_devices:
            return True
        self.server.live.refresh()
        on = self.server.live.roster.on
        gone = [
            each for each, pages in devices.items() if all(p.connections and not p.sockets for p in pages)
        ]
        nameless = [each for each in devices if on(device) and not on(each)]
        for page in devices[(gone + nameless)[0]] if gone or nameless else ():
            self.kernel_manager.end(page, "left")
        return bool(gone or nameless)


class TeacherHandler(ClassHandler):
    async def get(self, role: str) -> None:
        server, cookie = self.server, f"muppetnb-teacher-{self.server.live.id}"
        if not server.keys.is_token(self.get_query_argument("token", self.get_cookie(cookie) or "")):
            words = "Open the teacher's link, which was printed when the class was started."
            return await self.turn_away("This page is the teacher's", words)
        secure = server.reach.is_https
        self.set_cookie(
            cookie, server.keys.token, path=self.base_url, httponly=True, samesite="Lax", secure=secure
        )
        code = TEACHER_CODE.format(name=server.live.name, role=role, invitation=tuple(server.invitation))
        await self.let_in(recognise(self, secure), role, code)
