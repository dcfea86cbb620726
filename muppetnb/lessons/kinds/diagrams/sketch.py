"""Sketching a distribution before seeing it. A sketch is a prediction: it is locked in, and never wrong."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, Self

from markupsafe import Markup

from muppetnb.chance.diagrams.notation import Slot
from muppetnb.chance.formatting import percent
from muppetnb.chance.outcomes import label, shown
from muppetnb.errors import Refusal
from muppetnb.language import N_, property_by_language, tr
from muppetnb.lessons.file.fields import ExperimentId, Key, LessonScope, Markdown, StepId, at_key
from muppetnb.lessons.kinds.diagrams.drawings import framed
from muppetnb.lessons.kinds.diagrams.places import Filling, Meaning
from muppetnb.lessons.kinds.diagrams.scale import OnSliders, read_slider
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.printed import answer_box
from muppetnb.lessons.questions import Mark
from muppetnb.lessons.registry import register_kind
from muppetnb.lessons.typed_numbers import Unclear
from muppetnb.markup import html
from muppetnb.text import listed
from muppetnb.work.work import Work

MOST_BARS = 16
LEEWAY = Fraction(1, 10)  # of the total, since the bars are drawn by hand
_TOPS = (Fraction(1, 4), Fraction(1, 2), Fraction(1))  # so few that they tell little

_SKETCH = """\
<div class="mnb-bars"><div class="mnb-axis" aria-hidden="true">
{%- for fifth in range(6) %}<span style="bottom:{{ 20 * fifth }}%">{{ percent(top * fifth / 5) }}</span>
{%- endfor %}</div>
{% for id, bar in bars.items() %}
<span class="mnb-slide mnb-upright" style="--at:{{ level(heights.get(id, 0)) }}">
{% if live %}<input type="range" name="{{ id }}" min="0" max="{{ top | float }}" step="0.01" value="0"
 aria-label="{{ tr('Bar for {outcome}', outcome=bar.about) }}" aria-orientation="vertical">{% endif %}
<span class="mnb-rail"><span class="mnb-bar"><span class="mnb-reading{{ ' mnb-unseen' if solved }}">
{{- percent(heights[id]) if id in heights }}</span></span>
{%- if solved %}<span class="mnb-true-bar" style="--at:{{ level(bar.value) }}">
<span>{{ bar.text }}</span></span>
{%- endif %}</span><span class="mnb-under">{{ bar.about }}</span></span>
{% endfor %}</div>
{% if live %}<p class="mnb-key">
{{- tr_html("Drag to draw the bars. They add up to {total}.", total=total) }}</p>
{% elif solved and heights %}<p class="mnb-key"><span class="mnb-bar"></span> {{ tr("the sketch") }}
<span class="mnb-true-bar"></span> {{ tr("the true probabilities") }}</p>{% endif %}"""
_SKETCHES = """<div class="mnb-sketches" tabindex="0" role="group"
 aria-label="{{ tr('Their sketches') }}">
{% for name, drawn in sketches %}<div><b><bdi>{{ name }}</bdi></b>{{ drawn }}</div>{% endfor %}</div>"""


@register_kind("sketch", panel="muppetnb.lessons.kinds.diagrams.widgets:SketchPanel")
@dataclass(frozen=True, kw_only=True)
class Sketch(OnSliders):
    """A bar chart to draw, before seeing the true one."""

    experiment: Annotated[ExperimentId, Key("The experiment whose chances are sketched.")]
    down_to: Annotated[int | None, Key("The first bar is for this number or less.")] = None
    up_to: Annotated[int | None, Key("The last bar is for this number or more.")] = None
    reveal_after: Annotated[Sequence[StepId], Key("The steps that the true bars wait for.")] = ()
    worked: Annotated[Markdown, Key("Shown with the true bars.")] = ""

    heading = N_("Question {number}: your prediction")
    task = N_("your sketch in question {number}")
    locks = True

    def prepared(self, scope: LessonScope) -> Self:
        with at_key("experiment"):
            if len(self.bars) > MOST_BARS or sum(bar.value for bar in self.bars.values()) != 1:
                message = N_("A sketch has room for {most} bars. Pool the ends with up_to or down_to.")
                raise Refusal(tr(message, most=MOST_BARS))
        return self

    @property_by_language
    def bars(self) -> dict[str, Slot]:
        experiment, low, high = self.experiment, self.down_to, self.up_to
        if low is not None and high is not None and low >= high:
            raise Refusal(tr("down_to must be less than up_to."))
        first = (
            [] if low is None else [(str(low), tr("{number} or less", number=low), experiment.at_most(low))]
        )
        last = (
            []
            if high is None
            else [(str(high), tr("{number} or more", number=high), experiment.at_least(high))]
        )
        outcomes = _with_gaps(list(experiment.listing()))
        outcomes = [x for x in outcomes if (low is None or x > low) and (high is None or x < high)]
        with self.in_own_words():
            middle = [(label(x), shown(x), experiment.p([x])) for x in outcomes[: MOST_BARS + 1]]
        return {
            id: Slot(id, about, chance, percent(chance, 2)) for id, about, chance in [*first, *middle, *last]
        }

    @property
    def places(self) -> list[str]:
        return list(self.bars)

    @property
    def meanings(self) -> dict[str, Meaning]:
        """A bar for a whole number needs none, since a number is not reworded."""
        return {id: Meaning(id, bar.value) for id, bar in self.bars.items() if not id.lstrip("-").isdigit()}

    def heights(self, typed: str) -> dict[str, Fraction]:
        return {id: read_slider(text) for id, text in self.filling(typed).items()}

    def mark(self, typed: str) -> Mark:
        mark, total = self.mark_stored(typed), sum(self.heights(typed).values(), Fraction(0))
        if abs(total - 1) > LEEWAY:
            message = N_("Your bars add up to {total}. One of them has to happen, so make that about 100%.")
            raise Unclear(tr(message, total=percent(total)))
        return mark

    def mark_stored(self, stored: str, work: Work | None = None) -> Mark:
        if not any(self.heights(stored).values()):
            raise Unclear(tr("Draw your bars first: drag across the chart, or use Tab and the arrow keys."))
        return Mark(True, tr("Locked in. We'll see how close you are."))

    def in_words(self, typed: str) -> str:
        heights = self.heights(typed).items()
        return "; ".join(f"{self.bars[id].about}: {percent(height)}" for id, height in heights if height)

    def comparison(self, typed: str) -> str:
        """The overlap is what the picture shows. Bars that add up to more than 1 are scaled down first."""
        heights, truth = self.heights(typed), {id: bar.value for id, bar in self.bars.items()}
        total = max(Fraction(1), sum(heights.values(), Fraction(0)))
        shared = sum(min(height / total, truth[id]) for id, height in heights.items())
        message = N_(
            "Your bars and the true ones overlap by {share}. Your highest: {yours}. The true highest: {true}."
        )
        return tr(message, share=percent(shared, 2), yours=self._peak(heights), true=self._peak(truth))

    def draw(self, filling: Filling, live: bool, solved: bool = False) -> Markup:
        tallest = max(bar.value for bar in self.bars.values())
        top = next((top for top in _TOPS if top >= tallest * Fraction(5, 4)), _TOPS[-1])
        content = html(
            _SKETCH,
            bars=self.bars,
            heights={id: read_slider(text) for id, text in filling.items()},
            top=top,
            level=lambda chance: round(float(min(1, chance / top)), 3),
            percent=percent,
            total=Markup('<b class="mnb-bars-total">0%</b>'),
            live=live,
            solved=solved,
        )
        return framed("sketch", tr("A bar chart of probabilities"), content)

    def drawn_solved(self, typed: str = "") -> Markup:
        """The true bars, over a sketch if there is one."""
        return self.draw(self.filling(typed), live=False, solved=True)

    def printed_solution(self, plan: LessonPlan) -> Markup:
        return self.drawn_solved() + answer_box(tr("Not marked. These are the true bars."), self.worked)

    def summary(self, plan: LessonPlan, works: Mapping[str, Work]) -> Markup:
        tries = {name: self.attempt(work).tries for name, work in works.items()}
        sketches = [
            (name, self.for_work(works[name]).drawn(each[0].typed)) for name, each in tries.items() if each
        ]
        return html(_SKETCHES, sketches=sketches) if sketches else Markup()

    def _peak(self, heights: Mapping[str, Fraction]) -> str:
        highest = [self.bars[id].about for id in heights if heights[id] == max(heights.values())]
        return tr("all level") if len(highest) == len(self.bars) else listed(highest)


def _with_gaps(outcomes: list[Any]) -> Sequence[Any]:
    """A whole number that can't happen keeps its place, if there is room: the gap is part of the shape."""
    if all(type(outcome) is int for outcome in outcomes) and max(outcomes) - min(outcomes) < MOST_BARS:
        return range(min(outcomes), max(outcomes) + 1)
    return outcomes
