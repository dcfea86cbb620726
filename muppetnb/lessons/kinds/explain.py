"""The `explain` step: a written answer."""

from dataclasses import dataclass
from typing import Annotated

from markupsafe import Markup

from muppetnb.language import N_, tr
from muppetnb.lessons.file.fields import Key, Markdown
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.printed import answer_box
from muppetnb.lessons.questions import Mark, Question
from muppetnb.lessons.registry import register_kind
from muppetnb.lessons.typed_numbers import Unclear

MAX_WRITING = 1_000


@register_kind("explain", panel="muppetnb.lessons.kinds.widgets:ExplanationPanel")
@dataclass(frozen=True, kw_only=True)
class Explanation(Question):
    """A few sentences in the pupil's own words. Only a teacher can mark them."""

    model: Annotated[Markdown, Key("A good answer, shown once the pupil has written hers.")]

    heading = N_("Question {number}: in your own words")
    is_tall = False
    takes_mark = True

    @property
    def solution(self) -> str:
        return self.model

    def room_to_answer(self, plan: LessonPlan) -> Markup:
        return Markup('<div class="lines" style="--lines:1"></div>') * 3

    def printed_solution(self, plan: LessonPlan) -> Markup:
        return answer_box(tr("A good answer."), self.model)

    def mark(self, typed: str) -> Mark:
        if len(typed) > MAX_WRITING:
            message = N_("That has {count:,} characters. Shorten it to {most:,} or fewer.")
            raise Unclear(tr(message, count=len(typed), most=MAX_WRITING))
        if len(typed.strip()) < 10:
            raise Unclear(tr("Write a sentence or two first."))
        return Mark(True, self.model)
