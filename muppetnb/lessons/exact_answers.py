"""The exact chances that a class's charts can show, and the steps that tell each to the pupils."""

from collections.abc import Container
from fractions import Fraction
from typing import NamedTuple

from muppetnb.lessons.kinds.check import Check
from muppetnb.lessons.kinds.compare.step import Comparison
from muppetnb.lessons.kinds.predict import Prediction
from muppetnb.lessons.kinds.simulate.step import Simulation
from muppetnb.lessons.plan import LessonPlan


class ExactAnswer(NamedTuple):
    lesson: str
    chance: Fraction | float
    steps: tuple[str, ...]

    def is_revealed(self, revealed: Container[tuple[str, str]]) -> bool:
        return any((self.lesson, step) in revealed for step in self.steps)


def of_the_goes(plan: LessonPlan) -> ExactAnswer | None:
    """Where no step tells it, the board stands for one, so that it is still shown on the charts."""
    if not plan.pools or (chance := plan.measure.exact) is None:
        return None
    return ExactAnswer(plan.id, chance, _steps_that_tell(plan, chance) or (plan.board.key,))


def of_a_prediction(plan: LessonPlan, question: Prediction) -> ExactAnswer | None:
    for step in plan.steps:
        if isinstance(step, Comparison) and step.prediction == question.key and step.exact is not None:
            return ExactAnswer(plan.id, step.exact, _steps_that_tell(plan, step.exact))
    return None


def _steps_that_tell(plan: LessonPlan, chance: Fraction | float) -> tuple[str, ...]:
    """Comparisons and simulations of it, and the questions that they wait for which have it for an answer."""
    showing: list[str] = []
    awaited: list[str] = []
    for step in plan.steps:
        if isinstance(step, Comparison) and step.exact == chance:
            showing.append(step.key)
            awaited += step.needs
        elif isinstance(step, Simulation) and step.experiment.p(step.event) == chance:
            showing.append(step.key)
            awaited.append(step.reveal)
    asking = (q for q in plan.questions if q.key in awaited and isinstance(q, Check) and q.answer == chance)
    return (*showing, *(question.key for question in asking))
