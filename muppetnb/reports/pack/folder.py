"""A folder that is partly ours and partly the teacher's. A file stays ours only until she changes it."""

from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec

from muppetnb.storage.files import create_if_missing, write_atomically

LEDGER = ".muppetnb-pack.json"
"""The digest of each file as we last wrote it."""


class Pack(NamedTuple):
    written: list[str]
    kept: list[str]
    """Files that the teacher has changed, or that were there before. They are left as they are."""


def refresh(folder: Path, files: Mapping[str, bytes]) -> Pack:
    ledger, pack = _read_ledger(folder), Pack([], [])
    try:
        for name, content in files.items():
            file = folder / name
            file.parent.mkdir(parents=True, exist_ok=True)
            present = _digest(file.read_bytes()) if file.is_file() else None
            if present != _digest(content):
                if present and present == ledger.get(name):
                    file.unlink()
                if not create_if_missing(file, content):
                    pack.kept.append(name)
                    continue
                pack.written.append(name)
            ledger[name] = _digest(content)
    finally:
        write_atomically(folder / LEDGER, msgspec.json.encode(ledger).decode())
    return pack


def _read_ledger(folder: Path) -> dict[str, str]:
    """Without it, every file counts as the teacher's."""
    try:
        return msgspec.json.decode((folder / LEDGER).read_bytes(), type=dict[str, str])
    except (FileNotFoundError, msgspec.DecodeError):
        return {}


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()
