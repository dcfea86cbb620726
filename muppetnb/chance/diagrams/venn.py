"""A Venn diagram of two or three events. Positions are in pixels, from the frame's top left corner."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from muppetnb.chance.diagrams.captions import given_remark, p_of, refuse_if_mistyped
from muppetnb.chance.diagrams.notation import (
    STYLES,
    Blank,
    Diagram,
    Notation,
    Slot,
    blanks_among,
    check_style,
    decimal,
)
from muppetnb.chance.diagrams.regions import Inside, all_regions, read_regions
from muppetnb.chance.events import Event, as_test, event_name, is_nameless
from muppetnb.chance.experiment import Experiment, as_process
from muppetnb.chance.limits import TooBig
from muppetnb.chance.outcomes import in_order, label, shown
from muppetnb.errors import Refusal
from muppetnb.language import tr, trc
from muppetnb.text import listed, separated

FramePoint = tuple[float, float]

RADIUS = 105
OUTSIDE = "outside"
_FRAMES = {2: (460, 270), 3: (460, 400)}
_CENTRES = {2: [(172, 145), (288, 145)], 3: [(175, 145), (285, 145), (230, 245)]}
_MIDDLES = {
    2: {"A": (125, 145), "B": (335, 145), "AB": (230, 145), OUTSIDE: (412, 238)},
    3: {
        **{"A": (128, 124), "B": (332, 124), "C": (230, 298), "ABC": (230, 180), OUTSIDE: (396, 350)},
        **{"AB": (230, 108), "AC": (165, 220), "BC": (295, 220)},
    },
}


class Ring(NamedTuple):
    letter: str
    name: str  # "" if the event has none
    centre: FramePoint

    @property
    def title(self) -> str:
        return f"{self.letter}: {self.name}" if self.name else self.letter


class Region(NamedTuple):
    inside: Inside
    slot: Slot  # its id is the letters of the sets that it lies in, such as "AB", or "outside"
    middle: FramePoint
    shaded: bool


@dataclass(frozen=True)
class VennDiagram(Diagram):
    frame: tuple[int, int]
    rings: tuple[Ring, ...]
    regions: tuple[Region, ...]

    @property
    def title(self) -> str:
        return tr("Venn diagram")

    @property
    def slots(self) -> dict[str, Slot]:
        return {region.slot.id: region.slot for region in self.regions}

    def _in_words(self) -> Iterator[str]:
        yield f"{self.title}. {'. '.join(ring.title for ring in self.rings)}."
        for _, slot, _, shaded in self.regions:
            text = trc("an empty box", "blank") if slot.id in self.blanks else slot.text or tr("nothing")
            yield f"{slot.about}: {tr('{number} (shaded)', number=text) if shaded else text}."


def venn_diagram(
    experiment: Experiment[Any],
    events: Sequence[Event],
    *,
    shade: str | None = None,
    names: Sequence[str] | None = None,
    show: str = "fractions",
    blank: Blank = False,
    out_of: int | None = None,
) -> VennDiagram:
    check_style(show, (*STYLES, "outcomes"))
    notation = Notation("fractions" if show == "outcomes" else show, out_of)
    rings = _rings(events, names)
    letters = "".join(ring.letter for ring in rings)
    if not isinstance(shade, str | None):
        raise Refusal('Say what to shade in letters, as in shade="A and not B".')
    names = [*map(label, names or [ring.name for ring in rings])]
    shaded, printed = (frozenset[Inside](), "") if shade is None else read_regions(shade, letters, names)
    chances, ways = region_chances(experiment, events)

    slots = {}
    for inside in all_regions(len(rings)):
        within = [letter for letter, is_in in zip(letters, inside, strict=True) if is_in]
        about = listed(within) if within else trc("a Venn diagram", "Outside")
        about = tr("{sets} only", sets=about) if 0 < len(within) < len(rings) else about
        slots[inside] = notation.slot("".join(within) or OUTSIDE, about, chances[inside], ways)
    if show == "outcomes":
        slots = {
            inside: slots[inside]._replace(text=text) for inside, text in _lists(experiment, events).items()
        }
    blanks = blanks_among([slot.id for slot in slots.values()], blank)
    regions = tuple(
        Region(inside, slot, _MIDDLES[len(rings)][slot.id], inside in shaded and not blanks)
        for inside, slot in slots.items()
    )

    conclusion = "" if shade is None else f"{p_of(printed, experiment)} ="
    if conclusion and not blanks:
        parts = [chances[inside] for inside in slots if inside in shaded and chances[inside]]
        total = sum(parts, Fraction(0))
        if notation.out_of:
            steps = [f"{decimal(total * notation.out_of)}/{decimal(notation.out_of)}"]
        else:
            terms = [notation.step(part, ways) for part in parts]
            steps = [" + ".join(terms) if all(terms) else "", notation.step(total, ways)]
        conclusion = notation.equation(
            [tr("Shaded: {chance}", chance=p_of(printed, experiment)), *steps], total
        )
    size = tr("Frequencies out of {total:,}.", total=notation.out_of) if notation.out_of else ""
    remark = f"{given_remark(experiment)} {size}".strip()
    notes = tuple(notation.warnings(slots.values()))
    return VennDiagram(
        _FRAMES[len(rings)], rings, regions, blanks=blanks, remark=remark, conclusion=conclusion, notes=notes
    )


def _rings(events: Sequence[Event], names: Sequence[str] | None) -> tuple[Ring, ...]:
    if len(events) not in _FRAMES:
        raise Refusal("A Venn diagram takes two or three events, as in .venn({2, 4, 6}, {4, 5, 6}).")
    if names is None:
        names = ["" if is_nameless(event) else event_name(event) for event in events]
    if not isinstance(names, list | tuple) or len(names) != len(events):
        raise Refusal(f'Give one name for each of the {len(events)} events, as in names=["even", "high"].')
    return tuple(map(Ring, "ABC", map(shown, names), _CENTRES[len(events)]))


def region_chances(
    experiment: Experiment[Any], events: Sequence[Event]
) -> tuple[dict[Inside, Fraction], int | None]:
    """Each region's chance, and the number of equally likely ways, if they can be counted."""
    for event in events:
        refuse_if_mistyped(experiment, event)
    tests, regions = [as_test(event) for event in events], all_regions(len(events))
    sorted_out = experiment.map(lambda outcome: regions.index(tuple(test(outcome) for test in tests)))
    chances = {inside: sorted_out.p(number) for number, inside in enumerate(regions)}
    try:
        return chances, as_process(sorted_out).distribution.total
    except TooBig:
        return chances, None


def _lists(experiment: Experiment[Any], events: Sequence[Event]) -> dict[Inside, str]:
    tests = [as_test(event) for event in events]
    found: dict[Inside, list[str]] = {inside: [] for inside in all_regions(len(events))}
    for outcome in in_order(experiment.exact()):
        found[tuple(test(outcome) for test in tests)].append(shown(outcome))
    return {inside: separated(names) for inside, names in found.items()}
