"""The `explain` step: a written answer."""

from dataclasses import dataclass
from typing import Self

from muppetnb.lessons.file.keys import StepKeys
from muppetnb.lessons.questions import Mark, Question
from muppetnb.lessons.typed_numbers import Unclear

MAX_WRITING = 1_000


@dataclass(frozen=True, kw_only=True)
class Explanation(Question):
    """A few sentences in the pupil's own words. Only a teacher can mark them."""

    model: str
    label = ": in your own words"
    is_tall = False
    takes_mark = True

    @classmethod
    def read(cls, keys: StepKeys) -> Self:
        return cls(keys.id, keys.text("ask"), model=keys.text("model"))

    def mark(self, typed: str) -> Mark:
        if len(typed) > MAX_WRITING:
            raise Unclear(f"That has {len(typed):,} characters. Shorten it to {MAX_WRITING:,} or fewer.")
        if len(typed.strip()) < 10:
            raise Unclear("Write a sentence or two first.")
        return Mark(True, self.model)
