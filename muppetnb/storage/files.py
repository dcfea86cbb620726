"""Reading and writing a user's file, with a plain message for whatever goes wrong."""

import io
import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from muppetnb.errors import Refusal, SaveError


def read_text(path: str | os.PathLike[str], max_bytes: int, refusal: type[Refusal]) -> str:
    return decode(read_bytes(path, max_bytes, refusal), Path(path).name, max_bytes, refusal)


def read_bytes(path: str | os.PathLike[str], max_bytes: int, refusal: type[Refusal]) -> bytes:
    """At most one byte more than `max_bytes`, which is enough to tell that the file is too big."""
    try:
        with Path(path).expanduser().open("rb") as stream:
            return stream.read(max_bytes + 1)
    except OSError as error:
        raise refusal(f"{path} can't be opened: {error.strerror}.") from None


def decode(content: bytes, name: str, max_bytes: int, refusal: type[Refusal]) -> str:
    if len(content) > max_bytes:
        raise refusal(f"{name} is too big: the limit is {max_bytes:,} bytes.")
    try:
        return io.TextIOWrapper(io.BytesIO(content), encoding="utf-8-sig").read()
    except UnicodeDecodeError:
        raise refusal(f"{name} is not UTF-8 text. If it is the right file, save it again as UTF-8.") from None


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
        draft.replace(target)
    except OSError as error:
        raise SaveError(
            f"{path} can't be saved: {error.strerror or error}. Any earlier save is unharmed."
        ) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def delete_file(file: Path) -> None:
    try:
        file.unlink(missing_ok=True)
    except OSError as error:
        raise SaveError(f"{file} can't be deleted: {error.strerror}.") from None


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
