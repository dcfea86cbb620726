"""Writing a file so that it is either the old one or the new one, never half of each."""

import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from muppetnb.game.errors import SaveError


def write_atomically(path: str | os.PathLike[str], text: str) -> None:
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
