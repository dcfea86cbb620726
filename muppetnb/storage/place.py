"""Where this kernel works: its folder, and the notebook that it was started for."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

KEEP_NOTHING = "MUPPETNB_KEEP_NOTHING"
BROWSER_STORAGE = "/drive"


class Folder:
    """A folder that may be renamed while the kernel runs."""

    def __init__(self, path: Path) -> None:
        self._path, self._identity = path.absolute(), path.stat()

    @property
    def path(self) -> Path:
        if self._identity.st_ino:  # some network drives number no files
            self._path = next(filter(self._is_at, self._likely_places()), self._path)
        return self._path

    def _likely_places(self) -> Iterator[Path]:
        """Where it was; the working directory, which moves with it; and after a `%cd`, under another name."""
        yield self._path
        with suppress(OSError):
            yield from (Path.cwd(), *Path.cwd().parents)
        with suppress(OSError):
            yield from self._path.parent.iterdir()

    def _is_at(self, place: Path) -> bool:
        with suppress(OSError):
            return os.path.samestat(self._identity, place.stat())
        return False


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
