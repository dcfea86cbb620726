"""Reading and writing a user's file, with a plain message for whatever goes wrong."""

import io
import os
import secrets
import shutil
import stat
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from muppetnb.errors import Refusal, SaveError
from muppetnb.language import N_, tr

IN_USE = (5, 32, 33)
"""Windows's errors for a file that is open, which it lets nobody rename, replace or delete."""
PAUSES = (0.01, 0.04, 0.15, 0.3)
"""Seconds to wait for such a file. A virus scanner or another kernel soon lets go."""
_CAUSES = (
    N_("No such file or directory"),
    N_("Permission denied"),
    N_("No space left on device"),
    N_("Read-only file system"),
    N_("Is a directory"),
)
"""The system's words for the usual faults."""


def read_text(path: str | os.PathLike[str], max_bytes: int, refusal: type[Refusal]) -> str:
    return decode(read_bytes(path, max_bytes, refusal), Path(path).name, max_bytes, refusal)


def read_bytes(path: str | os.PathLike[str], max_bytes: int, refusal: type[Refusal]) -> bytes:
    """At most one byte more than `max_bytes`, which is enough to tell that the file is too big."""
    try:
        with Path(path).expanduser().open("rb") as stream:
            return stream.read(max_bytes + 1)
    except OSError as error:
        raise refusal(tr("{path} can't be opened: {reason}.", path=path, reason=cause_of(error))) from None


def decode(content: bytes, name: str, max_bytes: int, refusal: type[Refusal]) -> str:
    if len(content) > max_bytes:
        raise refusal(tr("{name} is too big: the limit is {limit:,} bytes.", name=name, limit=max_bytes))
    try:
        return io.TextIOWrapper(io.BytesIO(content), encoding="utf-8-sig").read()
    except UnicodeDecodeError:
        raise refusal(
            tr("{name} is not UTF-8 text. If it is the right file, save it again as UTF-8.", name=name)
        ) from None


def write_atomically(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Afterwards the file is the old one or the new one, never half of each."""
    target = Path(path).expanduser().resolve()
    draft = target.parent / f".{secrets.token_hex(8)}.tmp"
    try:
        with draft.open("xb") as stream:
            stream.write(content.encode() if isinstance(content, str) else content)
            stream.flush()
            os.fsync(stream.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        patiently(draft.replace, target)
    except OSError as error:
        message = N_("{path} can't be saved: {reason}. Any earlier save is unharmed.")
        raise SaveError(tr(message, path=path, reason=cause_of(error))) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def delete(*paths: Path) -> None:
    """Delete these files and folders, where they exist. If any file is held open, nothing is deleted."""
    require_closed(*paths)
    for path in _deepest_first(paths):
        try:
            with suppress(FileNotFoundError):
                patiently(_remove, path)
        except OSError as error:
            raise SaveError(
                tr("{path} can't be deleted: {reason}.", path=path, reason=cause_of(error))
            ) from None


def require_closed(*paths: Path) -> None:
    """Refuse if one of these files, or one in these folders, is held open so that it can't be deleted."""
    for file in filter(Path.is_file, _deepest_first(paths)):
        try:
            with suppress(FileNotFoundError):
                patiently(file.rename, file)  # changes nothing, but needs the same right as deleting
        except OSError as error:
            message = N_("{path} can't be deleted: {reason}. Nothing was changed.")
            raise SaveError(tr(message, path=file, reason=cause_of(error))) from None


def patiently(change: Callable[[Path], object], path: Path) -> None:
    """Call `change(path)`, and again for half a second while Windows says that a file is open."""
    for pause in PAUSES:
        try:
            change(path)
            return
        except OSError as error:
            if not _is_in_use(error):
                raise
        time.sleep(pause)
    change(path)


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


def _deepest_first(paths: tuple[Path, ...]) -> list[Path]:
    inside = [each for path in paths if path.is_dir() and not path.is_symlink() for each in path.rglob("*")]
    return sorted({*paths, *inside}, reverse=True)


def _remove(path: Path) -> None:
    if path.is_symlink():
        return path.unlink()
    if os.name == "nt":
        path.chmod(stat.S_IWRITE)  # Windows deletes nothing that is read-only
    return path.rmdir() if path.is_dir() else path.unlink()


def _is_in_use(error: OSError) -> bool:
    return getattr(error, "winerror", None) in IN_USE


def cause_of(error: OSError) -> str:
    if _is_in_use(error):
        return tr("it is open in another program, or locked. Close it, and try again")
    return tr(error.strerror) if error.strerror in _CAUSES else error.strerror or str(error)
