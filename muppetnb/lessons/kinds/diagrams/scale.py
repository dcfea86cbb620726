"""The `scale` step: placing events on the scale from 0 to 1."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from markupsafe import Markup

from muppetnb.chance.diagrams.notation import Notation, Slot
from muppetnb.chance.events import NO_EVENT
from muppetnb.chance.formatting import plain_decimal
from muppetnb.errors import Refusal
from muppetnb.language import N_, NC_, local_numbers, property_by_language, tr
from muppetnb.lessons.file.fields import (
    BlockId,
    EventOf,
    ExperimentId,
    Key,
    KeyFault,
    Number,
    PlainText,
    at_key,
)
from muppetnb.lessons.kinds.diagrams.built import BuiltQuestion, Mistake, typed_from
from muppetnb.lessons.kinds.diagrams.drawings import FilledBox, framed
from muppetnb.lessons.kinds.diagrams.fill_in import FillIn, Trace
from muppetnb.lessons.registry import register_kind
from muppetnb.lessons.typed_numbers import TypedNumber, Unclear, read
from muppetnb.markup import html

MOST_PLACED = 5

NOT_IMPOSSIBLE = Mistake(
    "impossible",
    N_("Unlikely taken as impossible"),
    N_("0 is only for what can never happen. Can this happen?"),
)
NOT_CERTAIN = Mistake(
    "certain", N_("Likely taken as certain"), N_("1 is only for what must happen. Could this fail?")
)
EVENS = Mistake(
    "evens",
    N_("It happens or it doesn't, so a half"),
    N_("It happens or it doesn't, but those two needn't be equally likely. Count the ways for each."),
)
OTHER_END = Mistake(
    "opposite",
    N_("Placed the complement"),
    N_("That is the chance that it does not happen. The likelier something is, the nearer it goes to 1."),
)
NOT_AT_THE_END = Mistake(
    "not-at-the-end",
    N_("Impossible or certain, but not at the end"),
    N_("What can never happen goes right at 0, and what must happen goes right at 1."),
)

_MARKS = {
    "0": NC_("on the probability scale", "impossible"),
    "¼": NC_("on the probability scale", "unlikely"),
    "½": NC_("on the probability scale", "even chance"),
    "¾": NC_("on the probability scale", "likely"),
    "1": NC_("on the probability scale", "certain"),
}

_SCALE = """\
<div class="mnb-marks">{% for number, word in marks.items() %}
<span style="left:{{ 25 * loop.index0 }}%"><b>{{ number }}</b>{{ tr(word) }}</span>{% endfor %}</div>
{% for box, at in rows %}
<div class="mnb-placing" data-verdict="{{ box.verdict }}" data-checked="{{ box.text }}">
<span>{{ box.about }}</span>
<span class="mnb-slide{{ ' mnb-unset' if at is none }}" style="--at:{{ 0.5 if at is none else at }}">
{% if live %}<input type="range" name="{{ box.id }}" min="0" max="1" step="0.01"
 value="{{ 0.5 if at is none else box.text }}" aria-label="{{ box.about }}">{% endif %}
<span class="mnb-rail">{% if live or at is not none %}
<span class="mnb-marker"><span class="mnb-reading">{{ local(box.text) }}</span>{{ box.sign }}</span>
{%- endif %}
</span></span></div>{% endfor %}"""


class OnSliders(BuiltQuestion):
    """A question whose inputs are sliders."""

    def stored(self, typed: str) -> str:
        """As decimals, which are all that a slider can show. From code they may come as fractions."""
        decimals = {id: plain_decimal(read_slider(text)) for id, text in self.filling(typed).items()}
        return super().stored(typed_from(decimals))


@dataclass(frozen=True, kw_only=True)
class PlacedEvent:
    """One [[place]] of a scale."""

    id: Annotated[BlockId, Key("What its marker is stored under.")]
    text: Annotated[PlainText, Key("The event, in words.")]
    experiment: Annotated[ExperimentId | None, Key("The experiment, if it is not the step's.")] = None
    event: Annotated[EventOf, Key("The event whose chance is to be placed.")] = NO_EVENT
    chance: Annotated[Number | None, Key("The chance, if there is no event to work it out from.")] = None

    def slot(self, usual: ExperimentId | None) -> Slot:
        experiment = usual if self.experiment is None else self.experiment
        if (self.event is NO_EVENT) == (self.chance is None):
            raise Refusal(tr("Give this place either a chance or an event."))
        chance = (
            experiment.p(self.event) if experiment and self.chance is None else Fraction(self.chance or 0)
        )
        if not 0 <= chance <= 1:
            raise KeyFault("chance", tr("A chance runs from 0 to 1."))
        return Notation().slot(self.id, self.text, chance)


@register_kind("scale")
@dataclass(frozen=True, kw_only=True)
class Placing(OnSliders, FillIn):
    """Events to put on the probability scale, each with a marker of its own."""

    experiment: Annotated[ExperimentId | None, Key("The experiment that the events belong to.")] = None
    within: Annotated[Number, Key("How near a marker has to be.")] = Fraction(1, 20)
    events: Annotated[Sequence[PlacedEvent], Key("The events to place.", name="place", usual=True)] = ()

    usual_hint = N_("For each one, compare the ways it can happen with all the ways.")

    @property_by_language
    def slots(self) -> dict[str, Slot]:
        slots = {}
        for number, event in enumerate(self.events):
            with at_key("place", number):
                slots[event.id] = event.slot(self.experiment)
        return slots

    @property
    def places(self) -> list[str]:
        return list(self.slots)

    def check_keys(self) -> None:
        if not 1 <= len(self.slots) == len(self.events) <= MOST_PLACED:
            raise KeyFault(
                "place", tr("A scale takes 1 to {most} of [[place]], each with its own id.", most=MOST_PLACED)
            )
        if not Fraction(1, 100) <= self.within <= Fraction(1, 4):
            raise KeyFault("within", tr("On a scale, within is from 0.01, a step of the marker, to 0.25."))

    def is_right(self, id: str, text: str) -> bool:
        return self.fits(self.figure(id, text), self.slots[id].value)

    def fits(self, figure: TypedNumber, value: Fraction) -> bool:
        """The ends of the scale are kept for the impossible and the certain."""
        if {figure.value, value} & {0, 1}:
            return figure.value == value
        return abs(figure.value - value) <= self.within

    def figure(self, id: str, text: str) -> TypedNumber:
        return TypedNumber(read_slider(text))

    def mistakes(self) -> Iterator[Trace]:
        for id, slot in self.slots.items():
            if slot.value in (0, 1):
                yield Trace(NOT_AT_THE_END, {id: abs(slot.value - Fraction(self.within))})
            elif slot.value < Fraction(1, 2):
                yield Trace(NOT_IMPOSSIBLE, {id: Fraction(0)})
            else:
                yield Trace(NOT_CERTAIN, {id: Fraction(1)})
            yield Trace(OTHER_END, {id: 1 - slot.value})
            yield Trace(EVENS, {id: Fraction(1, 2)})

    def draw_boxes(self, boxes: Iterable[FilledBox], live: bool) -> Markup:
        rows = [(box, _position(box.text)) for box in boxes]
        return framed(
            "scale",
            tr("The probability scale"),
            html(_SCALE, marks=_MARKS, rows=rows, live=live, local=local_numbers),
        )


def read_slider(text: str) -> Fraction:
    return read(text, "chance", [Fraction(1)]).value


def _position(text: str) -> float | None:
    try:
        return round(float(read_slider(text)), 3)
    except Unclear:
        return None
