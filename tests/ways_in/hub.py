"""A real JupyterHub on loopback, with one pupil. Her server runs as the user who runs the tests."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.browser.jupyter import PATIENCE, answers, free_port, private_jupyter, wait_until
from tests.ways_in.environments import hub_proxy

PUPIL = "ann"


class Hub(NamedTuple):
    home: Path
    address: str
    password: str

    def url(self, file):
        """A link that a teacher can give the whole class. It starts the pupil's server."""
        return f"{self.address}/hub/user-redirect/lab/tree/{file.relative_to(self.home).as_posix()}"

    def log_in(self, browser):
        """Returns the cookies, as a `storage_state`."""
        with browser.new_context() as context:
            page = context.new_page()
            page.set_default_timeout(PATIENCE * 1000)
            page.goto(f"{self.address}/hub/login?next=/hub/home")
            page.get_by_label("Username").fill(PUPIL)
            page.get_by_label("Password").fill(self.password)
            page.get_by_role("button", name="Sign in").click()
            page.wait_for_url(f"{self.address}/hub/home")
            return context.storage_state()


@contextmanager
def running_hub(folder):
    hub = Hub(folder / PUPIL, _address(), os.urandom(16).hex())
    hub.home.mkdir()
    environment = private_jupyter(folder)
    settings = {
        "JupyterHub": {
            "bind_url": hub.address,
            "hub_bind_url": _address(),
            "authenticator_class": "dummy",
            "spawner_class": "simple",
        },
        "ConfigurableHTTPProxy": {"command": [str(hub_proxy())], "api_url": _address()},
        "DummyAuthenticator": {"allow_all": False, "allowed_users": [PUPIL], "password": hub.password},
        "SimpleLocalProcessSpawner": {
            "home_dir_template": str(hub.home),
            "cmd": [sys.executable, "-m", "jupyterhub.singleuser"],
            "args": [
                "--allow-root",
                "--LabApp.expose_app_in_browser=True",
                "--LabApp.extension_manager=readonly",
            ],
            "env_keep": ["PATH", *(name for name in environment if name.startswith("JUPYTER_"))],
            "http_timeout": PATIENCE,
        },
    }
    (folder / "hub.json").write_text(json.dumps(settings))
    command, log = [sys.executable, "-m", "jupyterhub", "--config=hub.json"], folder / "hub.log"
    with log.open("w") as output:
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=output, stderr=output)

    def is_up():
        assert process.poll() is None, log.read_text()
        return answers(f"{hub.address}/hub/health")

    try:
        wait_until(is_up, "the Hub")
        yield hub
    finally:
        process.terminate()  # the Hub stops its proxy and the pupil's server
        process.wait()


def _address():
    return f"http://127.0.0.1:{free_port()}"
