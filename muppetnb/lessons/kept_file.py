"""One file in the notebook's hidden folder, which is never lost to a failure."""

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from muppetnb.game import SaveError
from muppetnb.game.storage import keep
from muppetnb.storage.files import read_text

T = TypeVar("T")


class KeptFile:
    """`trouble` says why the last save failed, and `remark` what was wrong with the file found there."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self.trouble = "" if path else "Nothing can be saved beside this notebook."
        self.remark = ""

    @property
    def exists(self) -> bool:
        return self._path is not None

    def load(self, parse: Callable[[str, str], T], max_bytes: int) -> T | None:
        """What `parse(text, name)` makes of the file. One that can't be opened is set aside."""
        try:
            if self._path and self._path.is_file():
                return parse(read_text(self._path, max_bytes, SaveError), self._path.name)
        except (SaveError, OSError) as error:
            try:
                self.remark = f"{error} It has been kept as {self.set_aside()}."
            except SaveError as failure:
                self._path, self.trouble = None, f"{error} {failure}"
        return None

    def save(self, text: str) -> None:
        if self._path:
            try:
                keep(self._path, text)
                self.trouble = ""
            except SaveError as error:
                self.trouble = str(error)

    def set_aside(self) -> Path | None:
        """Move the file out of harm's way, if there is one, and say where to."""
        try:
            if not self._path or not self._path.exists():
                return None
            return self._path.rename(
                self._path.with_stem(f"{self._path.stem}-earlier-{secrets.token_hex(4)}")
            )
        except OSError as error:
            raise SaveError(f"The earlier work can't be moved aside: {error.strerror}.") from None
