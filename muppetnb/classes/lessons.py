"""The lessons that a live class can be given: the course's, and the teacher's own."""

from pathlib import Path

import muppetnb.course as course
from muppetnb.classes.live_class import LiveClass
from muppetnb.errors import Refusal
from muppetnb.lessons.plan import LessonPlan


def lesson_ids(live: LiveClass) -> list[str]:
    return [*map(str, course.numbers()), *live.pacing.own_lessons]


def plan_of(live: LiveClass, lesson: str) -> LessonPlan:
    """As its file is now, or as it last could be read. A refusal may quote it, so is for the teacher only."""
    own = live.pacing.own_lessons.get(lesson)
    return live.own_lessons.plan(lesson, own.file, own.trust) if own else course.plan(int(lesson))


def read_own_lesson(file: Path, trust: bool = False) -> LessonPlan:
    """Check a file before it is offered to a class."""
    plan = course.find_plan(file, trust)
    if plan.id in map(str, course.numbers()):
        raise Refusal(f"{file.name} has the id of the course's lesson {plan.id}. Give it one of its own.")
    return plan
