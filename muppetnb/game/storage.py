"""Where a pupil's work is kept, and how it is written."""

import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from muppetnb.game.errors import SaveError


def notebook_folder() -> Path | None:
    """The hidden folder for this notebook's games and answers. None where no notebook is known."""
    notebook = Path(os.environ.get("JPY_SESSION_NAME", ""))
    return notebook.parent / ".muppetnb" / notebook.name if notebook.suffix == ".ipynb" else None


def keep(path: Path, text: str) -> None:
    """Write a file in the notebook's hidden folder, which may not exist yet."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SaveError(f"Nothing can be saved beside this notebook: {error.strerror}.") from None
    write_atomically(path, text)


def write_atomically(path: str | os.PathLike[str], text: str) -> None:
    """Afterwards the file is the old one or the new one, never half of each."""
    target = Path(path).expanduser().resolve()
    draft = target.parent / f".{secrets.token_hex(8)}.tmp"
    try:
        with draft.open("x", encoding="utf-8", newline="") as stream:
            stream.write(text)
            stream.flush()
            os.fsync(stream.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise SaveError(
            f"{path} can't be saved: {error.strerror or error}. Any earlier save is unharmed."
        ) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def create_if_missing(file: Path, content: bytes) -> bool:
    """False, with nothing written, if something is there already."""
    try:
        file.touch(exist_ok=False)
    except FileExistsError:
        return False
    try:
        file.write_bytes(content)
    except BaseException:
        file.unlink()  # or the next run would take half a file for somebody's own work
        raise
    return True
