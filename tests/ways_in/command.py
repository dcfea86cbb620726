"""Running the `muppetnb` command as a user does: from some other folder, with no environment activated."""

import os
import re
import subprocess
import sysconfig
from contextlib import contextmanager
from pathlib import Path

from tests.browser.jupyter import answers, free_port, private_jupyter, wait_until

MUPPETNB = Path(sysconfig.get_path("scripts"), "muppetnb")


def not_activated(home):
    environment = private_jupyter(home) | {"PATH": os.defpath, "PYTHONUNBUFFERED": "1"}
    return {name: value for name, value in environment.items() if name not in _SIGNS_OF_ACTIVATION}


_SIGNS_OF_ACTIVATION = ("VIRTUAL_ENV", "JUPYTER_PREFER_ENV_PATH")


@contextmanager
def running(folder, *arguments, command=MUPPETNB, port=None, **environment):
    """Yields the link that the server prints."""
    port, log = port or free_port(), folder / "server.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [command, *arguments, f"--port={port}"],
            cwd=folder,
            env=not_activated(folder / "home") | environment,
            stdout=output,
            stderr=output,
        )

    def link():
        assert process.poll() is None, log.read_text()
        return re.search(rf"http://127\.\S+:{port}/\S*\?token=\w+", log.read_text())

    try:
        found = wait_until(link, "the server's link")[0]
        if {"app", "class"}.isdisjoint(arguments):  # Jupyter prints its link before it listens
            wait_until(lambda: answers(f"{found.split(f':{port}')[0]}:{port}/login"), "the server")
        yield found
    finally:
        process.terminate()
        process.wait()
