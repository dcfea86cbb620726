"""The lessons that a live class can be given: the course's, and the teacher's own."""

from pathlib import Path

import muppetnb.course as course
from muppetnb.classes.live_class import LiveClass
from muppetnb.errors import Refusal
from muppetnb.lessons.plan import LessonPlan
from muppetnb.text import quoted


def lesson_ids(live: LiveClass) -> list[str]:
    return [*map(str, course.numbers()), *live.pacing.own_lessons]


def plan_of(live: LiveClass, lesson: str) -> LessonPlan:
    """As its file is now. A refusal may quote the file, so it is for the teacher's eyes only."""
    if not (own := live.pacing.own_lessons.get(lesson)):
        return course.plan(int(lesson))
    plan = course.find_plan(live.folder.path / own.file, own.trust)
    if plan.id != lesson:
        raise Refusal(f"The id in {own.file} is no longer {quoted(lesson)}. Add the file to the class again.")
    return plan


def read_own_lesson(file: Path, trust: bool = False) -> LessonPlan:
    """Check a file before it is offered to a class."""
    plan = course.find_plan(file, trust)
    if plan.id in map(str, course.numbers()):
        raise Refusal(f"{file.name} has the id of the course's lesson {plan.id}. Give it one of its own.")
    return plan
