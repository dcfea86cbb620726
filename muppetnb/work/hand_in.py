"""A pupil's work as a file and as a code."""

import json
from collections.abc import Iterable
from itertools import accumulate, pairwise
from typing import Annotated, Any

import msgspec

from muppetnb.errors import Refusal, SaveError
from muppetnb.language import tr
from muppetnb.storage import codes
from muppetnb.work import format_1
from muppetnb.work.entries import LessonEntry, ShortId
from muppetnb.work.work import Work

FORMAT = 2
MAX_FILE_BYTES = 5_000_000


class _File(msgspec.Struct):
    lesson: ShortId
    entries: list[LessonEntry]


class _Code(msgspec.Struct):
    """Ids and times are given as the steps from one to the next, which pack much smaller."""

    lesson: ShortId
    entries: list[dict[str, Any]]
    ids: list[Annotated[int, msgspec.Meta(gt=-(16**12), lt=16**12)]]
    times: list[int]


def to_json(work: Work) -> str:
    return json.dumps(_headed(_File(work.lesson, list(work.entries))), ensure_ascii=False) + "\n"


def to_code(work: Work) -> str:
    entries = msgspec.to_builtins(list(work.entries))
    ids = _steps([int(entry.pop("id"), 16) for entry in entries])
    times = _steps([entry.pop("at") for entry in entries])
    return codes.pack("MNBWORK", _headed(_Code(work.lesson, entries, ids, times)))


def from_json(text: str, source: str) -> Work:
    return _opened(codes.parse_json(text, source), source)


def from_code(text: str) -> Work:
    return _opened(codes.unpack("MNBWORK", text), tr("This code"))


def _headed(body: _File | _Code) -> dict[str, Any]:
    return {"muppetnb": "work", "format": FORMAT, **msgspec.to_builtins(body)}


def _steps(numbers: Iterable[int]) -> list[int]:
    return [after - before for before, after in pairwise([0, *numbers])]


def _opened(data: Any, source: str) -> Work:
    kind = data.get("muppetnb") if isinstance(data, dict) else None
    if kind != "work":
        raise SaveError(
            tr("{source} is a saved game, not a lesson's hand-in.", source=source)
            if kind == "game"
            else tr("{source} is not a lesson's hand-in.", source=source)
        )
    codes.check_format(data.get("format"), FORMAT, source)
    try:
        msgspec.json.encode(data)  # JSON can hold half a character, which no page can show
        return format_1.to_work(data) if data["format"] == 1 else _to_work(data)
    except (Refusal, UnicodeError, OverflowError, RecursionError, msgspec.ValidationError) as fault:
        raise SaveError(
            tr("{source} has been changed: {fault}.", source=source, fault=str(fault)[:200].rstrip("."))
        ) from None


def _to_work(data: dict[str, Any]) -> Work:
    if "ids" in data:
        code = msgspec.convert(data, _Code)
        if not len(code.entries) == len(code.ids) == len(code.times):
            raise Refusal(tr("some of its entries are missing"))
        stamps = zip(code.entries, accumulate(code.ids), accumulate(code.times), strict=True)
        data = data | {"entries": [entry | {"id": f"{id:012x}", "at": at} for entry, id, at in stamps]}
    file = msgspec.convert(data, _File)
    if not all("id" in entry and "at" in entry for entry in data["entries"]):
        raise Refusal(tr("an entry has lost its id or its time"))  # or it would be new at each reading
    return Work.of(file.lesson, file.entries)
