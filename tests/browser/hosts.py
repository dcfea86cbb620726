"""Two computers on a network of their own: Linux network namespaces, joined by a veth pair."""

import os
import shlex
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

import pytest

from tests.browser.jupyter import NO_CHROMIUM, QUIET_CHROMIUM, find_chromium, first_program
from tests.ways_in.environments import run

NO_NAMESPACES = "Network namespaces need Linux, iproute2 and root."


class Host(NamedTuple):
    name: str
    address: str

    @property
    def prefix(self):
        """Put before a command, it runs that there."""
        return [first_program("ip"), "netns", "exec", self.name]

    def chromium(self, playwright, folder):
        """Playwright drives it through a pipe, so the test itself stays where it is."""
        program = find_chromium(playwright) or pytest.skip(NO_CHROMIUM)
        (script := folder / self.name).write_text(
            f'#!/bin/sh\nexec {shlex.join([*self.prefix, program])} "$@"\n'
        )
        script.chmod(0o755)
        return playwright.chromium.launch(executable_path=script, args=[*QUIET_CHROMIUM, "--no-proxy-server"])


@contextmanager
def two_hosts():
    """Neither has a route to anywhere else, as in a school with no internet."""
    if not (first_program("ip") and os.geteuid() == 0):
        pytest.skip(NO_NAMESPACES)
    laptop, tablet = hosts = [Host(f"muppetnb-{os.getpid()}-{n}", f"192.168.77.{n}") for n in (20, 31)]
    with ExitStack() as stack:
        for host in hosts:
            run("ip", "netns", "add", host.name)
            stack.callback(run, "ip", "netns", "delete", host.name)
        run("ip", "-n", laptop.name, *f"link add wifi type veth peer name wifi netns {tablet.name}".split())
        for host in hosts:
            for setting in (f"address add {host.address}/24 dev wifi", "link set wifi up", "link set lo up"):
                run("ip", "-n", host.name, *setting.split())
        yield laptop, tablet
