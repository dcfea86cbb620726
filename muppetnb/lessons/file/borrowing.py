"""A lesson that is `based_on` one of the course's takes that one's @NAMES. Our own Python needs no trust."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from muppetnb.errors import Refusal
from muppetnb.language import N_, tr
from muppetnb.lessons.file.sections import head_of
from muppetnb.lessons.file.values import names_in, python_names
from muppetnb.text import quoted

COURSE = Path(__file__).resolve().parents[2] / "course"
COURSE_FILES = {int(file.name.split("-")[1]): file for file in COURSE.glob("lesson-*.md")}


def course_number(written: object, _: object = None) -> int:
    if type(written) is not int or written not in COURSE_FILES:
        message = N_("The lessons are numbered 1 to {last}, not {number}.")
        raise Refusal(tr(message, last=max(COURSE_FILES), number=quoted(written)))
    return written


@lru_cache(maxsize=64)
def based_on(text: str) -> int:
    """0 if it is based on no lesson. The key is found even in a faulty head, or each name would fail."""
    found = re.search(r"""(?m)^\s*["']?based_on["']?\s*=\s*([0-9]{1,3})\b""", head_of(text).text)
    return int(found[1]) if found and int(found[1]) in COURSE_FILES else 0


def borrowed_names(text: str) -> Mapping[str, Any] | None:
    return _lent_by(number) if (number := based_on(text)) else None


@cache
def _lent_by(number: int) -> dict[str, Any]:
    """Only the names that the lesson itself uses, so that a file can call nothing else that we import."""
    lesson = COURSE_FILES[number].resolve()
    names = python_names(lesson, lesson.with_suffix(".py").read_text(encoding="utf-8"))
    used = [*names_in(lesson.read_text(encoding="utf-8")), "NAMES"]
    return {name: names[name] for name in used if name in names}
