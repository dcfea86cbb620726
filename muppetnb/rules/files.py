"""Reading a user's text file, with a plain message for whatever goes wrong."""

import io
import os
from pathlib import Path


def read_text(path: str | os.PathLike[str], max_bytes: int, refusal: type[ValueError]) -> str:
    file = Path(path).expanduser()
    try:
        with file.open("rb") as stream:
            content = stream.read(max_bytes + 1)
    except OSError as error:
        raise refusal(f"{path} can't be opened: {error.strerror}.") from None
    return decode(content, file.name, max_bytes, refusal)


def decode(content: bytes, name: str, max_bytes: int, refusal: type[ValueError]) -> str:
    if len(content) > max_bytes:
        raise refusal(f"{name} is too big: the limit is {max_bytes:,} bytes.")
    try:
        return io.TextIOWrapper(io.BytesIO(content), encoding="utf-8-sig").read()
    except UnicodeDecodeError:
        raise refusal(f"{name} is not UTF-8 text. If it is the right file, save it again as UTF-8.") from None
