"""Running JupyterLab or Voilà in this process, until Ctrl+C."""

import os
import sysconfig
from pathlib import Path

from muppetnb.launch.course import FIRST_NOTEBOOK

NOTEBOOKS_FOLDER = "muppetnb-notebooks"
LAB_DEFAULTS = Path(__file__).with_name("config")
"""A course notebook wakes when it is opened, closing it stops its kernel, and no news pops up."""


def open_lab(folder: Path, ip: str, options: list[str], notebook: str = FIRST_NOTEBOOK) -> None:
    use_this_environment()
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(
        filter(None, [os.environ.get("JUPYTER_CONFIG_PATH"), str(LAB_DEFAULTS)])
    )
    from jupyterlab.labapp import LabApp

    os.chdir(folder)
    start = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{notebook}"]
    as_anybody = "--allow-root"  # in a container, root is the only user
    LabApp.launch_instance([*start, f"--ip={ip}", as_anybody, *options])


def open_app(folder: Path, ip: str, options: list[str]) -> None:
    use_this_environment()
    from muppetnb.server.app_server import serve_app

    serve_app(folder, [f"--Voila.ip={ip}", *options])


def use_this_environment() -> None:
    """As if it were activated, and with its kernel ahead of any "python3" that the user has elsewhere."""
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
