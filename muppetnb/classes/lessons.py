"""The lessons that a live class can be given, and how one begins and ends."""

import time
from pathlib import Path

import muppetnb.course as course
from muppetnb.classes.class_calls import CALLS
from muppetnb.classes.live_class import LiveClass
from muppetnb.classes.polls import OPEN_POLL
from muppetnb.classes.task_book import TaskBook
from muppetnb.errors import Refusal
from muppetnb.language import N_, tr
from muppetnb.lessons.plan import LessonPlan

LONGEST_LESSON_SECONDS = 3 * 3600


def lesson_ids(live: LiveClass) -> list[str]:
    return [*map(str, course.numbers()), *live.pacing.own_lessons]


def plan_of(live: LiveClass, lesson: str) -> LessonPlan:
    return live.plan(lesson)


def read_own_lesson(file: Path, trust: bool = False) -> LessonPlan:
    """Check a file before it is offered to a class."""
    plan = course.find_plan(file, trust)
    if plan.id in map(str, course.numbers()):
        message = N_("{file} has the id of the course's lesson {id}. Give it one of its own.")
        raise Refusal(tr(message, file=file.name, id=plan.id))
    return plan


def start_lessons(live: LiveClass, *lessons: str) -> None:
    """Open today's lessons. The last is then in hand, and what held the class in an earlier one is over."""
    release_if_stale(live)
    if lessons and live.pacing.lesson_in_hand not in lessons:
        _release(live)
        live.set_open(lessons[-1], False)  # so that it comes last, even if it was open
    for lesson in lessons:
        live.set_open(lesson)


def end_lesson(live: LiveClass) -> None:
    TaskBook.of(live).close_tests()
    _release(live)
    for lesson in list(live.pacing.open_lessons):
        live.set_open(lesson, False)
    live.end_sign_ins()


def is_asking(live: LiveClass) -> bool:
    """Do pupils have a poll, or a game to call, in place of their work?"""
    return live.pacing.projection.view in (OPEN_POLL, CALLS)


def release_if_stale(live: LiveClass) -> None:
    """For a lesson that nobody ended. A restart in the middle of one changes nothing."""
    live.refresh()
    if time.time() - live.pacing.changed_at / 1000 > LONGEST_LESSON_SECONDS:
        _release(live)


def _release(live: LiveClass) -> None:
    if live.pacing.hold:
        live.release()
    if live.pacing.is_paused:
        live.set_paused(False)
    if live.pacing.projection.view:
        live.project()
