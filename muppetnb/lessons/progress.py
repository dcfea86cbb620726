"""What a lesson's steps come to together: a pupil's score, what she has left to do, and exact chances."""

from collections.abc import Collection
from fractions import Fraction
from typing import TYPE_CHECKING

from muppetnb.chance.proportion import Proportion
from muppetnb.language import tr
from muppetnb.lessons.step import ExactChance
from muppetnb.text import listed
from muppetnb.work.work import Work

if TYPE_CHECKING:
    from muppetnb.lessons.plan import LessonPlan


def own_score(plan: "LessonPlan", work: Work) -> Proportion:
    return plan.counted.score(work) if plan.counted else Proportion(0, 0)


def design_report(plan: "LessonPlan", work: Work) -> str:
    """What the pupil has made in the lesson, in words. Empty if there is nothing."""
    return " ".join(filter(None, (step.report(work) for step in plan.steps)))


def left_to_do(plan: "LessonPlan", work: Work, lacking: Collection[str] = ()) -> str:
    """What is not done yet, in words. The steps that her notebook is `lacking` don't count."""
    left = {step.key: step for step in plan.steps if step.key not in lacking and not step.is_done(work)}
    numbers = [plan.label(question) for question in plan.questions if question.key in left]
    words = [tr("Questions still to do: {numbers}.", numbers=listed(numbers))] if numbers else []
    return " ".join([*words, *dict.fromkeys(step.reminder for step in left.values() if step.reminder)])


def told_chance(plan: "LessonPlan", chance: Fraction | float) -> ExactChance:
    """The chance, with all the steps that tell it to the pupils."""
    keys = (key for step in plan.steps for key in step.tells(plan, chance))
    return ExactChance(chance, tuple(dict.fromkeys(keys)))


def exact_for_prediction(plan: "LessonPlan", key: str) -> ExactChance | None:
    """The exact chance that a later step sets beside this prediction, if one does."""
    chances = (step.exact_for(key) for step in plan.steps)
    return next((told_chance(plan, chance) for chance in chances if chance is not None), None)


def questions_answered_by(chance: Fraction | float, plan: "LessonPlan", keys: Collection[str]) -> list[str]:
    """Of the questions with these keys, those that have the chance for their answer."""
    return [each.key for each in plan.questions if each.key in keys and each.exact_answer == chance]
