"""The `predict` step."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from statistics import median

from markupsafe import Markup

from muppetnb.chance.formatting import chance_text, percent
from muppetnb.charts.deferred import chart_html
from muppetnb.language import N_, cached_by_language, tr
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.printed import answer_box, blanks
from muppetnb.lessons.progress import exact_for_prediction
from muppetnb.lessons.questions import Mark, Question
from muppetnb.lessons.registry import register_kind
from muppetnb.lessons.step import ExactChance
from muppetnb.lessons.typed_numbers import PLACEHOLDERS, read, written
from muppetnb.markup import html
from muppetnb.work.entries import Tried
from muppetnb.work.work import Work


@register_kind("predict", panel="muppetnb.lessons.kinds.widgets:PredictionPanel")
@dataclass(frozen=True, kw_only=True)
class Prediction(Question):
    """A guess at a chance. It is locked in, and never marked."""

    heading = N_("Question {number}: your prediction")
    task = N_("your prediction in question {number}")
    locks = True
    is_guess = True
    is_tall = False
    takes_number = True

    @property
    def placeholder(self) -> str:
        return tr(PLACEHOLDERS["chance"])

    def mark(self, typed: str) -> Mark:
        message = N_("Locked in: {guess}. We'll see how close you are.")
        return Mark(True, tr(message, guess=written(self.value(typed), "chance")))

    def value(self, typed: str) -> Fraction:
        return read(typed, "chance").value

    def guesses(self, works: Iterable[Work]) -> list[Fraction]:
        """The class's predictions, smallest first. One that partners made together counts once."""
        made = {}
        for work in works:
            for first in self.attempt(work).tries:
                entry = next(each for each in work.at_step(self.key, Tried) if each.text == first.typed)
                made[entry.id] = self.value(first.typed)
        return sorted(made.values())

    def exact_chance(self, plan: LessonPlan) -> ExactChance | None:
        """There is none for the class where each pupil has her own."""
        exact = exact_for_prediction(plan, self.key)
        return None if exact and any(plan.step(key).uses for key in exact.steps) else exact

    def summary(self, plan: LessonPlan, works: Mapping[str, Work]) -> Markup:
        if not (guesses := self.guesses(works.values())):
            return Markup()
        least, most, middle = map(percent, (guesses[0], guesses[-1], median(guesses)))
        words = tr(
            "From {least} to {most}, with a median of {median}.", least=least, most=most, median=middle
        )
        return html("<p>{{ words }}</p>", words=words)

    def class_chart(self, plan: LessonPlan, works: Sequence[Work], revealed: bool) -> Markup:
        guesses, exact = tuple(self.guesses(works)), self.exact_chance(plan) if revealed else None
        return _dots(guesses, exact.chance if exact else None) if guesses else Markup()

    def room_to_answer(self, plan: LessonPlan) -> Markup:
        return blanks(tr("My guess"), tr("because"))

    def printed_solution(self, plan: LessonPlan) -> Markup:
        exact = exact_for_prediction(plan, self.key)
        return answer_box(
            tr("Not marked."), tr("It is {chance}.", chance=chance_text(exact.chance)) if exact else ""
        )


@cached_by_language(16)
def _dots(guesses: tuple[Fraction, ...], exact: Fraction | float | None) -> Markup:
    from muppetnb.charts.classroom import dot_plot

    return chart_html(dot_plot, tr("Each dot is a prediction"), tr("Predicted chance"), guesses, exact)
