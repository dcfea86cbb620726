"""The nine lessons. Each module holds one PLAN, with every answer worked out from the rules."""

from importlib import import_module

from muppetnb.classroom.lesson_plan import LessonPlan
from muppetnb.errors import Refusal
from muppetnb.text import quoted

_MODULES = (
    "clapboard",
    "well_jump",
    "sampling",
    "one_die_or_both",
    "am_i_due",
    "which_dice",
    "well_or_walk",
    "going_first",
    "fair_game",
)


def plan(number: int) -> LessonPlan:
    if type(number) is not int or not 1 <= number <= len(_MODULES):
        raise Refusal(f"The lessons are numbered 1 to {len(_MODULES)}, not {quoted(number)}.")
    found: LessonPlan = import_module(f"{__name__}.{_MODULES[number - 1]}").PLAN
    return found


def plans() -> list[LessonPlan]:
    return [plan(number) for number in range(1, len(_MODULES) + 1)]
