"""A task that the teacher did not name is stored with an English title, which each reads in her language."""

import re

from muppetnb import course
from muppetnb.classes.tasks import Task
from muppetnb.language import ENGLISH, current_language, speaking, tr, trn
from muppetnb.lessons.skills import SKILLS
from muppetnb.text import listed

MAX_TITLE = 80


def usual_title(task: Task, own_lesson: str = "") -> str:
    """To be stored. `own_lesson` is the title of its lesson, if that is none of the course's."""
    with speaking(ENGLISH):
        return _worded(task, own_lesson)


def title_of(task: Task) -> str:
    if current_language() is ENGLISH:
        return task.title
    title = re.sub(r" \(\d+\)$", "", task.title)  # a second of one name has a number
    own_lesson = title.partition(": ")[2]
    is_usual = title == usual_title(task, own_lesson)
    return _worded(task, own_lesson) + task.title.removeprefix(title) if is_usual else task.title


def _worded(task: Task, lesson: str) -> str:
    if task.lesson in map(str, course.numbers()):
        plan = course.plan(int(task.lesson))
        if not task.was_set:
            return plan.full_title
        lesson = plan.title
    if task.is_personal:
        return tr("Your weakest skills")
    if task.lesson:
        return tr("Test: {topic}", topic=lesson) if task.is_test else tr("Assignment: {topic}", topic=lesson)
    skills = listed(tr(SKILLS.get(each, each)) for each in task.skills)
    if task.is_test:
        title = tr("Test: {topic}", topic=skills)
        brief = trn("Test on {n} skill", "Test on {n} skills", len(task.skills))
    else:
        title = tr("Practice: {topic}", topic=skills)
        brief = trn("Practice on {n} skill", "Practice on {n} skills", len(task.skills))
    return title if len(title) <= MAX_TITLE else brief
