"""Placing events on the scale from 0 to 1."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from markupsafe import Markup

from muppetnb.chance.diagrams.notation import Notation, Slot
from muppetnb.chance.formatting import decimal_text
from muppetnb.lessons.file.keys import StepKeys
from muppetnb.lessons.kinds.diagrams.built import Filling, Mistake, typed_from
from muppetnb.lessons.kinds.diagrams.drawings import framed, sign_of
from muppetnb.lessons.kinds.diagrams.fill_in import FillIn, Space, Trace
from muppetnb.lessons.prose import plain
from muppetnb.lessons.typed_numbers import TypedNumber, Unclear, read
from muppetnb.markup import html

MOST_PLACED = 5

NOT_IMPOSSIBLE = Mistake(
    "impossible", "Unlikely taken as impossible", "0 is only for what can never happen. Can this happen?"
)
NOT_CERTAIN = Mistake(
    "certain", "Likely taken as certain", "1 is only for what must happen. Could this fail?"
)
EVENS = Mistake(
    "evens",
    "It happens or it doesn't, so a half",
    "It happens or it doesn't, but those two needn't be equally likely. Count the ways for each.",
)
OTHER_END = Mistake(
    "opposite",
    "Placed the complement",
    "That is the chance that it does not happen. The likelier something is, the nearer it goes to 1.",
)
NOT_AT_THE_END = Mistake(
    "not-at-the-end",
    "Impossible or certain, but not at the end",
    "What can never happen goes right at 0, and what must happen goes right at 1.",
)

_MARKS = {"0": "impossible", "¼": "unlikely", "½": "even chance", "¾": "likely", "1": "certain"}

_SCALE = """\
<div class="mnb-marks">{% for number, word in marks.items() %}
<span style="left:{{ 25 * loop.index0 }}%"><b>{{ number }}</b>{{ word }}</span>{% endfor %}</div>
{% for space, at, sign in rows %}
<div class="mnb-placing" data-verdict="{{ space.verdict }}" data-checked="{{ space.text }}">
<span>{{ space.about }}</span>
<span class="mnb-slide{{ ' mnb-unset' if at is none }}" style="--at:{{ 0.5 if at is none else at }}">
{% if live %}<input type="range" name="{{ space.id }}" min="0" max="1" step="0.01"
 value="{{ 0.5 if at is none else space.text }}" aria-label="{{ space.about }}">{% endif %}
<span class="mnb-rail">{% if live or at is not none %}
<span class="mnb-marker"><span class="mnb-reading">{{ space.text }}</span>{{ sign }}</span>{% endif %}
</span></span></div>{% endfor %}"""


@dataclass(frozen=True, kw_only=True)
class Placing(FillIn):
    within: Fraction

    @classmethod
    def read(cls, keys: StepKeys) -> Self:
        places = [_place(place, keys) for place in keys.tables("place")]
        slots = {slot.id: slot for slot in places}
        if not 1 <= len(slots) == len(places) <= MOST_PLACED:
            raise keys.fault("place", f"A scale takes 1 to {MOST_PLACED} of [[place]], each with its own id.")
        within = Fraction(keys.number("within", Fraction(1, 20)))
        if not Fraction(1, 100) <= within <= Fraction(1, 4):
            raise keys.fault("within", "On a scale, within is from 0.01, a step of the marker, to 0.25.")
        return cls(
            keys.id,
            keys.text("ask"),
            hints=keys.texts("hints") or ("For each one, compare the ways it can happen with all the ways.",),
            worked=keys.text("worked", ""),
            slots=slots,
            blanks=set(slots),
            kind="chance",
            traces=list(_traces(slots, within)),
            drawing=_scale_html,
            within=within,
        )

    def is_right(self, id: str, text: str) -> bool:
        return self.fits(self.figure(id, text), self.slots[id].value)

    def fits(self, figure: TypedNumber, value: Fraction) -> bool:
        """The ends of the scale are kept for the impossible and the certain."""
        if {figure.value, value} & {0, 1}:
            return figure.value == value
        return abs(figure.value - value) <= self.within

    def figure(self, id: str, text: str) -> TypedNumber:
        return TypedNumber(read_slider(text))

    def stored(self, typed: str) -> str:
        return for_sliders(self.filling(typed))


def read_slider(text: str) -> Fraction:
    return read(text, "chance", [Fraction(1)]).value


def for_sliders(filling: Filling) -> str:
    """As decimals, which are all that a slider can show. From code they may come as fractions."""
    return typed_from({id: decimal_text(read_slider(text)) for id, text in filling.items()})


def _place(place: StepKeys, step: StepKeys) -> Slot:
    if "event" in place:
        experiment = (place if "experiment" in place else step).experiment()
        chance = experiment.p(place.event(experiment))
    elif not 0 <= (chance := Fraction(place.number("chance"))) <= 1:
        raise place.fault("chance", "A chance runs from 0 to 1.")
    return Notation().slot(place.id, plain(place.text("text")), chance)


def _traces(slots: Mapping[str, Slot], within: Fraction) -> Iterator[Trace]:
    for id, slot in slots.items():
        if slot.value in (0, 1):
            yield Trace(NOT_AT_THE_END, {id: abs(slot.value - within)})
        elif slot.value < Fraction(1, 2):
            yield Trace(NOT_IMPOSSIBLE, {id: Fraction(0)})
        else:
            yield Trace(NOT_CERTAIN, {id: Fraction(1)})
        yield Trace(OTHER_END, {id: 1 - slot.value})
        yield Trace(EVENS, {id: Fraction(1, 2)})


def _scale_html(spaces: Mapping[str, Space], live: bool) -> Markup:
    rows = [(space, _position(space.text), sign_of(space)) for space in spaces.values()]
    return framed("scale", "The probability scale", html(_SCALE, marks=_MARKS, rows=rows, live=live))


def _position(text: str) -> float | None:
    try:
        return round(float(read_slider(text)), 3)
    except Unclear:
        return None
