"""The `picture` step: a diagram of an experiment, or any chart from the lesson's Python file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, Self

from markupsafe import Markup

from muppetnb.chance.events import NO_EVENT
from muppetnb.charts import Chart
from muppetnb.language import cached_by_language, tr
from muppetnb.lessons.file.fields import (
    EventOf,
    ExperimentId,
    Function,
    Key,
    KeyContext,
    KeyFault,
    LessonScope,
    Written,
    at_key,
)
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.prose import phrase
from muppetnb.lessons.registry import register_kind
from muppetnb.lessons.step import LessonStep
from muppetnb.markup import html

_KEYS_OF = {
    "draw": {"draw", "settings"},
    "tree": {"experiment", "show", "event", "out_of"},
    "table": {"experiment", "show", "event", "out_of"},
    "plot": {"experiment", "show", "event", "normal"},
    "venn": {"experiment", "show", "sets", "shade", "out_of"},
}
_FIGURES = """<div class="figures">{% for setting, picture, caption in figures %}<figure>{{ picture | safe -}}
<figcaption>{% if setting %}<b>{{ setting }}.</b> {% endif %}{{ caption }}</figcaption></figure>
{%- endfor %}</div>"""


def _caption(written: Any, at: KeyContext) -> Any:
    return found if callable(found := at.scope.values.resolved(written)) else at.scope.text(written)


@cached_by_language(8)
def _drawn(chart: Callable[[str], Chart], setting: str) -> str:
    """A lesson's guide, worksheet and key all show the same pictures."""
    return chart(setting).html()


@register_kind("picture", panel="muppetnb.lessons.kinds.picture.widgets:PicturePanel")
@dataclass(frozen=True, kw_only=True)
class PictureStep(LessonStep):
    """A diagram or a chart to look at."""

    experiment: Annotated[ExperimentId | None, Key("The experiment to draw.", usual=True)] = None
    show: Annotated[Literal["tree", "table", "plot", "venn"] | None, Key("How to draw it.", usual=True)] = (
        None
    )
    event: Annotated[EventOf, Key("The event to pick out.", usual=True)] = NO_EVENT
    out_of: Annotated[int | None, Key("Show frequencies out of so many, in place of chances.")] = None
    normal: Annotated[bool, Key("Add the normal curve to a plot.")] = False
    sets: Annotated[Mapping[str, EventOf], Key("A Venn diagram's events, by name.")] = field(
        default_factory=dict
    )
    shade: Annotated[str | None, Key("The part of a Venn diagram to shade.")] = None
    draw: Annotated[Function | None, Key("A function that returns the chart, in place of `experiment`.")] = (
        None
    )
    settings: Annotated[Mapping[str, Any], Key("A button's label for each value to give `draw`.")] = field(
        default_factory=dict
    )
    caption: Annotated[
        str | Callable[..., str],
        Written("markdown", str, _caption),
        Key("What to see in it, or a function of the setting."),
    ] = ""

    is_picture = True

    def prepared(self, scope: LessonScope) -> Self:
        if not (self.draw or (self.experiment is not None and self.show)):
            raise KeyFault((), tr("A picture needs the keys 'experiment' and 'show', or else 'draw'."))
        how = "draw" if self.draw else str(self.show)
        for name in sorted(self.written.keys() & set().union(*_KEYS_OF.values()) - _KEYS_OF[how]):
            raise KeyFault(
                name, tr("{name} has no use in a picture with {how!r}. Take it out.", name=name, how=how)
            )
        for name in (*self.sets, *self.settings):
            scope.name(name)
        if not self.draw:
            with at_key("show"):
                self.chart()  # so that what can't be drawn is refused now
        return self

    def chart(self, setting: str = "") -> Chart:
        """The picture, at the setting with this label if it has any."""
        options: dict[str, Any] = {} if self.out_of is None else {"out_of": self.out_of}
        draw: Callable[..., Chart] = self.draw or getattr(self.experiment, str(self.show))
        with self.in_own_words():
            if self.draw:
                return draw(*self._arguments(setting))
            if self.show == "venn":
                return draw(*self.sets.values(), names=list(self.sets), shade=self.shade, **options)
            return draw(self.event, **({"normal": self.normal} if self.show == "plot" else options))

    def caption_at(self, setting: str) -> str:
        with self.in_own_words():
            return self.caption(*self._arguments(setting)) if callable(self.caption) else self.caption

    def room_to_answer(self, plan: LessonPlan) -> Markup:
        """The picture at its first setting and at its last."""
        labels = list(self.settings) or [""]
        ends = dict.fromkeys([labels[0], labels[-1]])
        with self.in_own_words():
            figures = [
                (self.named(label), _drawn(self.chart, label), phrase(self.caption_at(label)))
                for label in ends
            ]
        return html(_FIGURES, figures=figures)

    printed_solution = room_to_answer

    def _arguments(self, setting: str) -> list[Any]:
        return [self.settings[setting]] if self.settings else []
