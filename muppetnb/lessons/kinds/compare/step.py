"""The `compare` step: a prediction beside what happened."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from markupsafe import Markup

from muppetnb.chance.formatting import chance_text
from muppetnb.language import N_, tr
from muppetnb.lessons.file.fields import Key, Number, PlainText, StepId, step_id
from muppetnb.lessons.kinds.predict import Prediction
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.printed import blanks
from muppetnb.lessons.progress import questions_answered_by
from muppetnb.lessons.registry import register_kind
from muppetnb.lessons.step import LessonStep, Title
from muppetnb.markup import html


@register_kind("compare", panel="muppetnb.lessons.kinds.compare.widgets:ComparisonPanel")
@dataclass(frozen=True, kw_only=True)
class Comparison(LessonStep):
    """A prediction beside the pupil's goes, a simulation and the exact chance."""

    prompt: Title = N_("How close were you?")
    title: Annotated[PlainText, Key("The chart's heading.", name="chart")]
    prediction: Annotated[str, step_id(Prediction), Key("The prediction to compare.")]
    exact: Annotated[Number | None, Key("The exact chance.")] = None
    simulation: Annotated[StepId, Key("The simulation or arena whose share is shown.")] = ""
    own_goes: Annotated[bool, Key("Whether the pupil's own goes are shown.")] = True

    def exact_for(self, prediction: str) -> Fraction | float | None:
        return self.exact if prediction == self.prediction else None

    def tells(self, plan: LessonPlan, chance: Fraction | float) -> tuple[str, ...]:
        return (self.key, *questions_answered_by(chance, plan, self.needs)) if self.exact == chance else ()

    def room_to_answer(self, plan: LessonPlan) -> Markup:
        return blanks(tr("My guess"), tr("Our results"), *[tr("Exact")] * (self.exact is not None))

    def printed_solution(self, plan: LessonPlan) -> Markup:
        if self.exact is None:
            words = tr("Each pair sees its prediction beside its results.")
        else:
            words = tr(
                "Each pair sees its prediction beside its results, and the exact {chance}.",
                chance=chance_text(self.exact),
            )
        return html("<p>{{ words }}</p>", words=words)
