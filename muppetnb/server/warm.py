"""A kernel's process before it has a page: importing ahead, and starting as a fork."""

import gc
import importlib
import multiprocessing
import os
import sys
import threading
from typing import Any

CAN_FORK = sys.platform == "linux"  # Windows has no fork, and macOS's own libraries may not survive one


def start_fork_parent() -> None:
    if CAN_FORK:
        from multiprocessing import forkserver

        os.environ["PYTHONSAFEPATH"] = "1"  # a random.py in the class's folder is not Python's
        forkserver.set_forkserver_preload(["muppetnb.server.fork_parent"])
        forkserver.ensure_running()


def warm_up() -> None:
    for name in ("muppetnb.server.class_pages", "muppetnb.course.practice"):
        importlib.import_module(name)


def warm_up_for_forking() -> None:
    """Whatever is loaded now is in memory once for the whole class, so matplotlib is too."""
    from muppetnb import Die, course

    sys.modules["debugpy"] = None  # type: ignore[assignment]  # ipykernel does without it
    for name in ("ipykernel.kernelapp", "ipykernel.ipkernel", "ipykernel.debugger", "muppetnb.cli"):
        importlib.import_module(name)
    warm_up()
    course.plans()
    Die([1, 2]).plot()._repr_mimebundle_()
    gc.collect()
    gc.freeze()  # or each fork's collector would write to, and so copy, all that it shares


def run_forked_kernel(arguments: list[str], stdout: int) -> None:
    from ipykernel.kernelapp import IPKernelApp

    os.dup2(stdout, sys.stdout.fileno())
    os.setsid()  # Ctrl+C is for the server
    threading.Thread(target=_end_with, args=[multiprocessing.parent_process()], daemon=True).start()
    # Given a parent, a kernel keeps quiet about how to connect to it.
    IPKernelApp.launch_instance([*arguments, f"--IPKernelApp.parent_handle={os.getppid()}"])


def _end_with(server: Any) -> None:
    server.join()
    os._exit(0)
