"""Writing files into a folder without overwriting what the teacher has changed."""

import json
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec

from muppetnb.storage.files import delete, write_atomically

LEDGER = ".muppetnb-pack.json"
"""The digest of each file as we last wrote it. Without it, every file counts as the teacher's."""
_EARLIER_RESULTS = "56eb0f7ca439753fd4b5ef2a4cb9da35393c8e48aa3afa9d1400f46e6a0333be"
"""Of the notebook of results that showed only a tally. Its ledger can't tell running it from editing it."""


class Refreshed(NamedTuple):
    written: list[str]
    kept: list[str]
    """Files that the teacher has changed, or that were there before. They are left as they are."""


def refresh(folder: Path, files: Mapping[str, str | bytes | None], replace: bool = False) -> Refreshed:
    """Bring these files up to date, or for None delete them. Only with `replace` are her changes lost."""
    ledger: dict[str, str] = {}
    with suppress(FileNotFoundError, msgspec.DecodeError):
        ledger = msgspec.json.decode((folder / LEDGER).read_bytes(), type=dict[str, str])
    done = Refreshed([], [])
    try:
        for name, content in files.items():
            file = folder / name
            present = _digest(file, file.read_bytes()) if file.is_file() else ""
            wanted = _digest(file, content) if content is not None else ""
            if present not in ("", wanted, ledger.get(name), _EARLIER_RESULTS) and not replace:
                done.kept.append(name)
                continue
            if content is None:
                delete(file)
            elif present != wanted:
                file.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(file, content)
                done.written.append(name)
            ledger[name] = wanted
    finally:
        write_atomically(folder / LEDGER, msgspec.json.encode(ledger))
    return done


def _digest(file: Path, content: str | bytes) -> str:
    """Of a notebook, only the cells' sources count, since running it is no edit."""
    if file.suffix == ".ipynb":
        with suppress(ValueError, LookupError, TypeError):
            content = "\0".join(filter(None, ("".join(c["source"]) for c in json.loads(content)["cells"])))
    return sha256(content.encode() if isinstance(content, str) else content).hexdigest()
