"""A kernel for each page that is open, some started ahead, and none for a page that has gone."""

import asyncio
import os
import time
import uuid
from collections import deque
from collections.abc import Coroutine
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal

from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from traitlets import Bool, Float, Int

from muppetnb.server.allowance import Allowance
from muppetnb.server.visitors import FOLDER_VARIABLE, PERSON_VARIABLE

SECONDS_TO_LOAD = 60
SECONDS_TO_START = 120
SECONDS_TO_FINISH = 1
"""For a kernel to save what its page sent as it went."""
SECONDS_BETWEEN_SAVES = 2
MESSAGES_AT_ONCE, MESSAGES_PER_SECOND = 200, 30
STARTING_AT_ONCE = os.cpu_count() or 2
STDERR = 2
KERNEL_OPTIONS = [
    "--log-level=ERROR",
    "--HistoryManager.enabled=False",
    "--InteractiveShellApp.ignore_cwd=True",  # a random.py in the folder is not Python's
    "--IPKernelApp.outstream_class=None",  # what a kernel prints is for the log, and not for a browser
]

PageEnding = Literal["left", "replaced", "flooded"]


class KernelFailure(Exception):
    """A page's kernel died, or its code failed."""


@dataclass(eq=False)
class OpenPage:
    person: str
    role: str
    kernel_id: str = ""
    sockets: list[Any] = field(default_factory=list)
    messages: Allowance = field(default_factory=lambda: Allowance(MESSAGES_AT_ONCE, MESSAGES_PER_SECOND))
    since: float = field(default_factory=time.monotonic)
    """When it was served, or last lost its connection."""
    connections: int = 0
    """How many it has ever made."""
    ending: PageEnding | None = None

    @property
    def was_cut_off(self) -> bool:
        """If so, it may have missed messages."""
        return self.connections > len(self.sockets)


class PageKernels(AsyncMappingKernelManager):
    """A page asks for its kernel to be stopped as it goes, but not on a tablet, nor if it was still loading.

    So a kernel with no connection also stops once its visitor has opened another page, or after a wait.
    """

    abandoned_seconds = Float(30 * 60, help="How long a kernel waits for its page to reconnect.").tag(
        config=True
    )
    spares = Int(0, help="How many kernels are kept started ahead.").tag(config=True)
    forks = Bool(False, help="Fork kernels from one warm process.").tag(config=True)

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        if self.forks:
            self.kernel_manager_class = "muppetnb.server.forking.ForkingKernelManager"
        self.pages: list[OpenPage] = []
        self._ended: deque[OpenPage] = deque(maxlen=500)
        self._spares: deque[str] = deque()
        self._turns = asyncio.Semaphore(STARTING_AT_ONCE)
        self._tasks: set[asyncio.Task[None]] = set()

    def page_of(self, person: str | None, kernel_id: str) -> OpenPage | None:
        """Only ever the person's own. It may have ended."""
        pages = (*self.pages, *self._ended)
        return next((each for each in pages if (each.person, each.kernel_id) == (person, kernel_id)), None)

    def admit(self, person: str, role: str) -> OpenPage:
        self.pages.append(OpenPage(person, role))
        return self.pages[-1]

    async def build(self, page: OpenPage, code: str) -> str:
        """Give the page a kernel, and run code there that sets `page` to a widget. Returns its id."""
        variables = {PERSON_VARIABLE: page.person, FOLDER_VARIABLE: os.getcwd()}  # it may have been renamed
        setting_up = f"import os, muppetnb.server.gate as gate\nos.environ.update({variables!r})"
        kernel_id = ""
        try:
            async with self._turns:  # so that the first to come are the first in
                if page.ending:
                    raise KernelFailure("The page has gone.")
                kernel_id = await self._take_kernel()
                model_id = await self._run(kernel_id, f"{setting_up}\n{code}", "gate.guarding(page)")
        except Exception:
            self.end(page, "left")
            raise
        finally:
            page.kernel_id, page.since = kernel_id, time.monotonic()
            if page.ending:
                self._in_background(self._stop(kernel_id))
        return model_id

    def end(self, page: OpenPage, ending: PageEnding) -> None:
        if page.ending is None:
            page.ending = ending
            self.pages.remove(page)
            self._ended.append(page)
            self._in_background(self._see_off(page, page.kernel_id))

    def remove_kernel(self, kernel_id: str) -> Any:
        for page in [each for each in self.pages if each.kernel_id == kernel_id]:
            self.end(page, "left")
        return super().remove_kernel(kernel_id)

    async def look_after(self) -> None:
        """For as long as the server runs."""
        while True:
            for page in list(filter(self._is_abandoned, self.pages)):
                self.end(page, "left")
            if len(self._spares) < self.spares and all(page.kernel_id for page in self.pages):
                try:
                    await self.start_spare()
                    continue
                except (KernelFailure, OSError) as failure:
                    self.log.error("A kernel could not be started ahead. %s", failure)
            await asyncio.sleep(1)

    async def start_spare(self) -> None:
        kernel_id = await self._start()
        try:
            await self._run(kernel_id, "from muppetnb.server.warm import warm_up\nwarm_up()")
        except KernelFailure:
            await self._stop(kernel_id)
            raise
        self._spares.append(kernel_id)

    def _is_abandoned(self, page: OpenPage) -> bool:
        if page.sockets or not page.kernel_id:
            return False
        waited = time.monotonic() - page.since
        if not page.connections:
            return waited > SECONDS_TO_LOAD
        later = self.pages[self.pages.index(page) + 1 :]
        is_replaced = any((each.person, each.role) == (page.person, page.role) for each in later)
        return is_replaced or waited > self.abandoned_seconds

    async def _take_kernel(self) -> str:
        while self._spares:
            if (kernel_id := self._spares.popleft()) in self:
                return kernel_id
        return await self._start()

    async def _start(self) -> str:
        options = [
            *KERNEL_OPTIONS,
            f"--ipython-dir={self.connection_dir}",
        ]  # none of the user's start-up files
        return await self.start_kernel(kernel_id=str(uuid.uuid4()), extra_arguments=options, stdout=STDERR)

    async def _run(
        self, kernel_id: str, code: str, text: str = "''", seconds: float = SECONDS_TO_START
    ) -> str:
        """Run the code, and return the value of the expression `text`."""
        kernel: Any = self.get_kernel(kernel_id)
        reply = asyncio.get_running_loop().create_future()
        shell = kernel.connect_shell()
        shell.on_recv(reply.set_result)
        request = {"code": code, "silent": True, "user_expressions": {"text": text}, "allow_stdin": False}
        kernel.session.send(shell, "execute_request", request)
        deadline = time.monotonic() + seconds
        while not reply.done() and time.monotonic() < deadline and await kernel.is_alive():
            await asyncio.wait([reply], timeout=1)
        shell.close()
        if not reply.done():
            raise KernelFailure("Python did not start.")
        content = kernel.session.deserialize(kernel.session.feed_identities(reply.result())[1])["content"]
        result = content["user_expressions"]["text"] if content["status"] == "ok" else content
        if result["status"] != "ok":
            raise KernelFailure("\n".join(result["traceback"]))
        return str(result["data"]["text/plain"].strip("'"))

    async def _see_off(self, page: OpenPage, kernel_id: str) -> None:
        await asyncio.sleep(SECONDS_TO_FINISH)
        for socket in list(page.sockets):
            socket.close()
        while await self._holds_unsaved_work(kernel_id):
            await asyncio.sleep(SECONDS_BETWEEN_SAVES)
        await self._stop(kernel_id)

    async def _holds_unsaved_work(self, kernel_id: str) -> bool:
        """Have it try to save once more. While the disk is full, it has the only copy."""
        code = "from muppetnb.storage.journal import save_all"
        with suppress(KernelFailure):
            return kernel_id in self and await self._run(kernel_id, code, "save_all()", seconds=5) == "False"
        return False

    async def _stop(self, kernel_id: str) -> None:
        """At once, since all that matters was saved as it happened."""
        if kernel_id in self and not self.get_kernel(kernel_id).shutting_down:
            with suppress(ProcessLookupError):
                await self.shutdown_kernel(kernel_id, now=True)

    def _in_background(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
