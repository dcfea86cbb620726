"""The tallies that release 0.1 kept, one folder for each notebook. Only deleting for good changes them."""

import re
from pathlib import Path
from typing import Literal

import msgspec

from muppetnb.classes.changes import Change, GroupCount, HandIn, Received
from muppetnb.errors import Refusal, SaveError
from muppetnb.language import tr
from muppetnb.storage import Store, stable_id
from muppetnb.storage.files import read_text, write_atomically
from muppetnb.work import hand_in
from muppetnb.work.names import class_id

MAX_BYTES = 50_000_000

_FILE_NAME = r"tally-([1-9])(-earlier-\w+)?\.json"


class _Kept(msgspec.Struct):
    muppetnb: Literal["tally"]
    format: Literal[1]
    groups: list[str | tuple[str, int, int]]


def tally_files(store: Store) -> dict[str, list[Path]]:
    """By the name of the class that they become, which is the notebook's."""
    found: dict[str, list[Path]] = {}
    for file in store.released_files("tally-*.json"):
        if re.fullmatch(_FILE_NAME, file.name):
            found.setdefault(file.parent.stem, []).append(file)
    return found


def files_of(store: Store, class_: str) -> list[Path]:
    """`class_` is the class's id."""
    return [file for name, files in tally_files(store).items() if class_id(name) == class_ for file in files]


def take_out_of(file: Path, ids: set[str]) -> None:
    """Release 0.1 can still open what is left."""
    kept, results, _ = _read(file)
    groups = [group for group, result in zip(kept.groups, results, strict=True) if result.id not in ids]
    if groups != kept.groups:
        whole = msgspec.json.decode(read_text(file, MAX_BYTES, SaveError))
        write_atomically(file, msgspec.json.encode(whole | {"groups": groups}).decode())


def as_change(file: Path, known: dict[str, Received]) -> Change:
    """The same for the same file. What had been set aside arrives taken out, ready to be brought back."""
    set_aside, table = re.findall(_FILE_NAME, file.name)[0][1], _table(file)
    _, results, text = _read(file)
    ids, new = {each.id for each in results}, tuple(each for each in results if each.id not in known)
    # Release 0.1 may have gone on changing the file since it was last read.
    gone = [
        id
        for id, each in known.items()
        if isinstance(each, GroupCount) and each.table == table and id not in ids
    ]
    removes = [each.id for each in new] if set_aside else gone
    return Change("import", adds=new, removes=tuple(removes), id=stable_id(table, text))


def _table(file: Path) -> str:
    return stable_id(file.parent.name, file.name)


def _read(file: Path) -> tuple[_Kept, list[Received], str]:
    lesson, text = re.findall(_FILE_NAME, file.name)[0][0], read_text(file, MAX_BYTES, SaveError)
    try:
        kept = msgspec.json.decode(text, type=_Kept)
        return kept, [_result(group, lesson, _table(file)) for group in kept.groups], text
    except (Refusal, msgspec.DecodeError):
        raise SaveError(
            tr("{folder}/{file} is damaged, and was left as it is.", folder=file.parent.name, file=file.name)
        ) from None


def _result(group: str | tuple[str, int, int], lesson: str, table: str) -> Received:
    if isinstance(group, str):
        return HandIn.of(hand_in.from_code(group))
    name, hits, tries = group
    given = "" if re.fullmatch(r"Unnamed \d+", name) else name  # it stored the labels that it made up
    return GroupCount(
        id=stable_id(table, group), lesson=lesson, name=given, hits=hits, tries=tries, table=table
    )
