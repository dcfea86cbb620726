"""The `predict` step."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from muppetnb.lessons.file.keys import StepKeys
from muppetnb.lessons.questions import Mark, Question
from muppetnb.lessons.typed_numbers import read, written


@dataclass(frozen=True, kw_only=True)
class Prediction(Question):
    """A guess at a chance. It is locked in, and never marked."""

    label = ": your prediction"
    task = "your prediction in question"
    locks = True
    is_tall = False

    @classmethod
    def read(cls, keys: StepKeys) -> Self:
        return cls(keys.id, keys.text("ask"))

    def mark(self, typed: str) -> Mark:
        return Mark(True, f"Locked in: {written(self.value(typed), 'chance')}. We'll see how close you are.")

    def value(self, typed: str) -> Fraction:
        return read(typed, "chance").value
