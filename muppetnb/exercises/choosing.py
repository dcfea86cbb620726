"""Which skills somebody has asked for."""

from collections.abc import Iterable
from os import PathLike

from muppetnb.course import find_plan
from muppetnb.errors import Refusal
from muppetnb.language import tr
from muppetnb.lessons.skills import checked_skill


def checked_skills(skills: str | Iterable[str]) -> list[str]:
    """One skill or several, each once."""
    several = isinstance(skills, Iterable) and not isinstance(skills, str)
    if not (chosen := list(dict.fromkeys(map(checked_skill, skills if several else [skills])))):
        raise Refusal(tr("Name at least one skill."))
    return chosen


def skills_of(lesson: int | str | PathLike[str], trust: bool = False) -> list[str]:
    """Those that a lesson's steps name, in its order."""
    plan = find_plan(lesson, trust)
    if not (skills := [step.skill for step in plan.steps if step.skill]):
        raise Refusal(
            tr("No step of lesson {id} names a skill, so there is nothing to practise.", id=plan.id)
        )
    return checked_skills(skills)
