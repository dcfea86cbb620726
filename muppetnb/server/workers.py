"""A few processes for heavy work, so that no page waits for another's chart, solve or arena."""

import asyncio
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import weakref
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import Any, TypeVar

import cloudpickle

from muppetnb.errors import Refusal
from muppetnb.language import tr
from muppetnb.scope import Scope

T = TypeVar("T")

MOST_WORKERS = 2
"""Each takes about 100 MB."""


class _CannotTravel(Exception):
    """The work needs Python that only the server has loaded, such as a lesson's own."""


class Workers:
    """They are spawned when first needed, the same on every system, and end with the server."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    def submit(self, work: Callable[[], T]) -> Future[T]:
        """The result is set on the server's loop. Work that is cancelled before its turn is never done.

        What can't be sent to a worker is done here.
        """
        try:
            packed = cloudpickle.dumps(work)
        except (pickle.PicklingError, TypeError, AttributeError):
            return Scope().submit(work)
        result: Future[T] = Future()
        loop, job = asyncio.get_running_loop(), self._start(packed)
        interrupted = tr("That work was interrupted. Try it again.")  # now, while it is the page that runs

        def finish(job: Future[bytes]) -> None:
            if result.cancelled() or job.cancelled():
                return
            here = Scope().submit(work) if isinstance(job.exception(), _CannotTravel) else None
            if isinstance(error := (here or job).exception(), BrokenExecutor):
                result.set_exception(Refusal(interrupted))
            elif error:
                result.set_exception(error)
            else:
                result.set_result(here.result() if here else pickle.loads(job.result()))

        job.add_done_callback(lambda done: loop.is_closed() or loop.call_soon_threadsafe(finish, done))
        running = weakref.ref(job)  # a future keeps its callbacks, so the two would keep each other
        result.add_done_callback(lambda _: (unfinished := running()) and unfinished.cancel())
        return result

    def warm_up(self) -> None:
        """So that the first chart does not wait for matplotlib to be imported."""
        self.submit(_draw_something)

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            for worker in multiprocessing.active_children():
                worker.kill()

    def _start(self, work: bytes) -> Future[bytes]:
        if self._pool:
            try:
                return self._pool.submit(_run, work)
            except BrokenExecutor:  # one has died, as when memory runs out
                self._pool.shutdown(wait=False)
        os.environ["PYTHONSAFEPATH"] = "1"  # a random.py in the class's folder is not Python's
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        self._pool = ProcessPoolExecutor(MOST_WORKERS, multiprocessing.get_context("spawn"), _settle_in)
        return self._pool.submit(_run, work)


def _run(packed: bytes) -> Any:
    try:
        work = pickle.loads(packed)
    except Exception:
        raise _CannotTravel from None
    return cloudpickle.dumps(work())


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server
    threading.Thread(target=_end_with, args=[multiprocessing.parent_process()], daemon=True).start()
    if sys.platform == "win32":
        import psutil

        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(5)  # clicks come first


def _end_with(server: Any) -> None:
    server.join()
    os._exit(0)


def _draw_something() -> None:
    from muppetnb.chance import Die

    Die([1, 2]).plot().html()
