"""docs/service/ as it stands: the unit's command, behind a real nginx on https. systemd itself is not run."""

import os
import shlex
import subprocess
from configparser import ConfigParser
from contextlib import contextmanager
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.jupyter import first_program, free_port, wait_until
from tests.live.serving import device
from tests.live.teaching import expect_the_roll, open_a_first_lesson, roll_the_dice
from tests.ways_in.command import MUPPETNB
from tests.ways_in.environments import run
from tools.site import PROJECT

NO_NGINX = "nginx was not found. Install it with: apt install nginx"
NGINX = """daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log access.log; {temporary_folders}
    server {{ listen {host} ssl; ssl_certificate school.pem; ssl_certificate_key school.key; {location} }}
}}"""


class School:
    """The two files, with only their paths, host and port changed to the test's."""

    def __init__(self, folder):
        self.folder, self.host, self.state = folder, f"127.0.0.1:{free_port()}", folder / "state"
        self._changes = {
            "8100": free_port(),
            "school.example": self.host,
            "/opt/muppetnb/bin/muppetnb": MUPPETNB,
            "/var/lib/muppetnb": self.state,
        }
        self.state.mkdir()

    def _read(self, name):
        text = (PROJECT / "docs/service" / name).read_text()
        for theirs, ours in self._changes.items():
            text = text.replace(theirs, str(ours))
        return text

    @contextmanager
    def proxy(self):
        nginx = first_program("nginx", "/usr/sbin/nginx") or pytest.skip(NO_NGINX)
        certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=school -out school.pem -keyout school.key"
        run("openssl", *certificate.split(), cwd=self.folder)
        kinds = ("client_body", "fastcgi", "proxy", "scgi", "uwsgi")
        folders = " ".join(f"{kind}_temp_path {kind};" for kind in kinds)
        settings = NGINX.format(temporary_folders=folders, host=self.host, location=self._read("nginx.conf"))
        (self.folder / "nginx.conf").write_text(settings)
        with _until_done([nginx, "-p", self.folder, "-c", "nginx.conf", "-e", "error.log"]):
            wait_until((self.folder / "nginx.pid").exists, "nginx")
            yield

    @contextmanager
    def service(self):
        """Yields the link in its journal. It has no terminal, and no variables but the unit's."""
        unit = ConfigParser()
        unit.read_string(self._read("muppetnb.service"))
        service = unit["Service"]
        variables = dict(each.split("=") for each in shlex.split(service["Environment"]))
        options = {"cwd": service["WorkingDirectory"], "env": {"PATH": os.defpath} | variables, "text": True}
        with _until_done(shlex.split(service["ExecStart"]), stdout=subprocess.PIPE, **options) as process:
            yield process.stdout.readline().removeprefix("Teacher: ").strip()


@contextmanager
def _until_done(command, **options):
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def test_a_lesson_behind_nginx_goes_on_after_a_restart(browser, tmp_path):
    school, visit = School(tmp_path), partial(device, browser, ignore_https_errors=True)
    with school.proxy():
        with school.service() as teachers_link, visit(teachers_link) as home:
            link = open_a_first_lesson(home)
            assert link.startswith(f"https://{school.host}/maths/")
            with visit(link, "Ann") as page:
                roll_the_dice(page)
                cookies = page.context.storage_state()
                assert page.goto(f"https://{school.host}/maths/classes").status == 403
        assert all(cookie["secure"] for cookie in cookies["cookies"])
        with school.service() as same_link, visit(link, storage_state=cookies) as page:
            assert same_link == teachers_link
            expect(page.locator(".mnb-names")).to_contain_text("Ann")
            expect_the_roll(page)
    assert (school.state / ".muppetnb").is_dir()
