"""The lessons. Each is a lesson file, with a Python file beside it that works from the games' rules."""

import os
from pathlib import Path

from muppetnb.errors import Refusal
from muppetnb.lessons.file.borrowing import COURSE_FILES
from muppetnb.lessons.file.reader import own_lesson, read_lesson
from muppetnb.lessons.plan import LessonPlan
from muppetnb.text import quoted

LessonFile = str | os.PathLike[str]

FILES = COURSE_FILES


def numbers() -> list[int]:
    return sorted(FILES)


def plan(number: int) -> LessonPlan:
    if type(number) is not int or number not in numbers():
        raise Refusal(f"The lessons are numbered 1 to {numbers()[-1]}, not {quoted(number)}.")
    return read_lesson(FILES[number], trust=True)


def plans() -> list[LessonPlan]:
    return [plan(number) for number in numbers()]


def find_plan(which: int | LessonFile, trust: bool = False) -> LessonPlan:
    """A lesson of the course by its number, or a teacher's own by its file."""
    if not isinstance(which, str | os.PathLike) or str(which).strip().isdecimal():
        return plan(which)  # type: ignore[arg-type]
    if (file := Path(which).expanduser().resolve()) in (each.resolve() for each in FILES.values()):
        return read_lesson(file, trust=True)
    return own_lesson(which, trust)
