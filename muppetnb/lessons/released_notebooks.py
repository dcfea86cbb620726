"""Release 0.1's notebooks have a cell for each step that a lesson had then. Pupils keep their copies."""

from muppetnb.lessons.plan import LessonPlan
from muppetnb.work.format_1 import is_converted
from muppetnb.work.work import Work

_STEPS = {
    "1": "guess board simulation spins script exact compare not set equal explain",
    "2": "guess board simulation first-roll second-roll exact tree compare after-turn given-miss explain",
    "3": "recall guess board simulation spread exact compare classes halve misses verdict explain",
    "4": "guess board simulation table two exact compare green-mean both-mean finish choose turns explain",
    "5": "guess board simulation recall streak fourth exact compare likeliest waits one-of-three "
    "counts explain",
    "6": "guess board simulation if-green if-both count table exact compare coins evens explain",
    "7": "recall guess board simulation one-turn chain memory turns at-the-well worse exact compare explain",
    "8": "guess board twenty simulation compare enough race bots twins best explain",
    "9": "guess board simulation compare limit proof design retest explain",
}


def added_since(plan: LessonPlan) -> frozenset[str]:
    """The keys of the steps that the lesson's released notebook lacks. None, if it had no such notebook."""
    keys = frozenset(step.key for step in plan.steps)
    return keys.difference(_STEPS[plan.id].split() if plan.id in _STEPS else keys)


def added_after(work: Work, plan: LessonPlan) -> frozenset[str]:
    """The steps that a work never had the chance of, since it was last touched in that release."""
    return added_since(plan) if work.entries and is_converted(work.entries[-1]) else frozenset()
