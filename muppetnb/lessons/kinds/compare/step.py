"""The `compare` step: a prediction beside what happened."""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Self

from muppetnb.lessons.file.keys import StepKeys
from muppetnb.lessons.kinds.check import Check
from muppetnb.lessons.kinds.predict import Prediction
from muppetnb.lessons.prose import plain
from muppetnb.lessons.step import LessonStep

if TYPE_CHECKING:
    from muppetnb.lessons.plan import LessonPlan


@dataclass(frozen=True, kw_only=True)
class Comparison(LessonStep):
    """A prediction beside the pupil's goes, the simulation and the exact answer, where there are such."""

    title: str
    prediction: str
    exact: Fraction | float | None
    simulation: str | None = None
    own_goes: bool = True

    @classmethod
    def read(cls, keys: StepKeys) -> Self:
        return cls(
            keys.id,
            keys.text("title", "How close were you?"),
            title=plain(keys.text("chart")),
            prediction=keys.step("prediction", Prediction),
            exact=keys.number("exact", None),
            simulation=keys.step("simulation", default=None),
            own_goes=keys.get("own_goes", bool, True),
        )

    def exact_for(self, prediction: str) -> Fraction | float | None:
        return self.exact if prediction == self.prediction else None

    def tells(self, plan: "LessonPlan", chance: Fraction | float) -> tuple[str, ...]:
        return (self.key, *questions_answered_by(chance, plan, self.needs)) if self.exact == chance else ()


def questions_answered_by(chance: Fraction | float, plan: "LessonPlan", keys: Collection[str]) -> list[str]:
    """Of the steps with these keys, those that have the chance for their answer."""
    return [q.key for q in plan.questions if q.key in keys and isinstance(q, Check) and q.answer == chance]
