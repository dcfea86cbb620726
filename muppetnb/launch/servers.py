"""Running JupyterLab or Voilà in this process, until Ctrl+C."""

import os
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from muppetnb.errors import Refusal
from muppetnb.launch.course import FIRST_NOTEBOOK

NOTEBOOKS_FOLDER = "muppetnb-notebooks"
LAB_DEFAULTS = Path(__file__).with_name("config")
"""A course notebook wakes when it is opened, closing it stops its kernel, and no news pops up."""


@contextmanager
def made_folder(named: Path) -> Iterator[Path]:
    """Make the folder that the user named. A failure to write it, or in it, becomes a Refusal."""
    if (folder := named.expanduser().resolve()).is_file():
        advice = " To add a lesson, put --lesson before it." * (folder.suffix == ".md")
        raise Refusal(f"{folder} is a file. Name a folder.{advice}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield folder
    except OSError as error:
        cause = f"Can't write {error.filename or folder}: {error.strerror}."
        raise Refusal(f"{cause} Choose another folder.") from None


def require_voila(command: str) -> None:
    if not find_spec("voila"):
        install = f'"{sys.executable}" -m pip install voila'
        raise Refusal(f"muppetnb {command} needs Voilà. Install it with:\n  {install}")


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


def use_this_environment() -> None:
    """As if it were activated, and with its kernel ahead of any "python3" that the user has elsewhere."""
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
