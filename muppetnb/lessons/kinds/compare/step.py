"""The `compare` step: a prediction beside what happened."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from muppetnb.lessons.file.keys import StepKeys
from muppetnb.lessons.kinds.predict import Prediction
from muppetnb.lessons.prose import plain
from muppetnb.lessons.step import LessonStep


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
