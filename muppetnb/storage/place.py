"""Where this kernel works: its folder, and the notebook that it was started for."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

KEEP_NOTHING = "MUPPETNB_KEEP_NOTHING"
BROWSER_STORAGE = "/drive"


class Folder:
    """A folder that may be renamed while the kernel runs, since the working directory moves with it."""

    def __init__(self, path: Path) -> None:
        self._path, self._identity = path.absolute(), path.stat()

    @property
    def path(self) -> Path:
        with suppress(OSError):
            if self._identity.st_ino and os.path.samestat(self._identity, os.stat(".")):
                self._path = Path.cwd()
        return self._path


def working_folder() -> Folder | None:
    """The notebook's folder, or else the working directory. None where files would not last."""
    if os.environ.get(KEEP_NOTHING):
        return None
    with suppress(OSError):
        if sys.platform == "emscripten" and not Path.cwd().is_relative_to(BROWSER_STORAGE):
            return None
        notebook = Path(os.environ.get("JPY_SESSION_NAME", ""))
        return Folder(notebook.parent if notebook.is_absolute() and notebook.parent.is_dir() else Path.cwd())
    return None


def notebook_name() -> str:
    """Only a hint: it is stale after a rename, and VS Code adds a new UUID to it each time."""
    name = Path(os.environ.get("JPY_SESSION_NAME", "")).name
    return re.sub(r"(-jvsc)?(-?[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})+(?=\.ipynb$)", "", name)
