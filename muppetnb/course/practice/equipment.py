"""The dice, spinners, cards and bags that questions are about, each with two events to ask about."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from muppetnb.chance import Die, Experiment, Spinner
from muppetnb.course.practice.wording import (
    COLOURS,
    FRAGGLES,
    MUPPETS,
    bag_text,
    colour_name,
    die_text,
    faces_text,
    saying,
    unreduced,
)
from muppetnb.engine.board_file import board_or_stock
from muppetnb.games.fraggle_rock.rules.board import RockBoard
from muppetnb.games.fraggle_rock.rules.dice import TURN, Face, worth
from muppetnb.games.muppet_show.rules.board import ShowBoard
from muppetnb.games.muppet_show.rules.script import KINDS, Instruction
from muppetnb.language import NC_, cached_by_language, tr, trn
from muppetnb.lessons.templates import Draws, FactTable, Problem, Value, WrongValue
from muppetnb.text import listed

ROCK, STAGE = board_or_stock(None, RockBoard), board_or_stock(None, ShowBoard)
_KIND_NAMES = {
    "own": NC_("a kind of move in the Script", "own"),
    "diagonal": NC_("a kind of move in the Script", "diagonal"),
    "set": NC_("a kind of move in the Script", "set"),
    "either": NC_("a kind of move in the Script", "either"),
    "other": NC_("a kind of move in the Script", "other"),
}
_ROLL = NC_("one go, as a noun or a verb", "roll")
_SPIN = NC_("one go, as a noun or a verb", "spin")
_DRAW = NC_("one go, as a noun or a verb", "draw")

Events = Mapping[str, tuple[str, Container[Any]]]
"""Each event's id, with its words and its outcomes."""


class Wanted(NamedTuple):
    """An event: its id and words, where its outcomes stand in the list of all, and its chance."""

    id: str
    words: str
    places: frozenset[int]
    p: Fraction

    @property
    def ways(self) -> int:
        return len(self.places)

    @property
    def q(self) -> Fraction:
        return 1 - self.p

    def __str__(self) -> str:
        return self.words


@dataclass(frozen=True)
class Go:
    """One roll, spin or draw, with `size` equally likely outcomes."""

    intro: str
    who: str
    noun: str
    size: int
    a: Wanted
    b: Wanted
    table: FactTable = ()

    @property
    def overlap(self) -> int:
        return len(self.a.places & self.b.places)

    def chance(self, ways: int) -> Fraction:
        return Fraction(ways, self.size)

    def does(self, n: int) -> str:
        if n == 2:
            return tr("{go.who} {go.noun}s twice.", go=self)
        return trn("{go.who} {go.noun}s once.", "{go.who} {go.noun}s {n} times.", n, go=self)

    def ask(
        self,
        question: str,
        answer: Value,
        hint: str,
        working: str,
        *wrong: WrongValue,
        with_b: bool = False,
        **more: Any,
    ) -> Problem:
        """The question after the introduction. Its first step counts event a, and `with_b` both."""
        named = [event for event in ([self.a, self.b] if with_b else [self.a]) if event.p != answer]
        steps = [f"P({event}) = {unreduced(event.ways, self.size)}" for event in named]
        first = tr("For one {go}, {chances}.", go=self.noun, chances=listed(steps)) if steps else ""
        text = f"{self.intro} {question}"
        return Problem(text, answer, hint, working, *wrong, first_step=first, table=self.table, **more)


def a_go(rng: Draws) -> Go:
    return rng.choice([a_roll, a_roll, a_draw, a_number, a_spin])(rng)


def overlapping_go(rng: Draws) -> Go:
    """Its two events can happen together, and each without the other."""
    return rng.until(
        lambda: rng.choice([a_roll, a_number, a_number, a_spin])(rng),
        lambda go: 0 < go.overlap < min(go.a.ways, go.b.ways),
    )


def a_roll(rng: Draws) -> Go:
    name, faces = a_die(rng)
    return _go(rng, die_text(name, faces), FRAGGLES, _ROLL, _number_events(faces))


def a_number(rng: Draws) -> Go:
    if rng.chance(0.3):
        intro = tr("The Scene spinner has equal sectors numbered 1 to {last}.", last=len(STAGE.scenes.faces))
        return _go(rng, intro, MUPPETS, _SPIN, _number_events(tuple(STAGE.scenes.faces)))
    last = rng.choice([len(ROCK.targets), len(ROCK.targets), 9, 15, 16, 20])
    if last == len(ROCK.targets):
        cards = tr("Fraggle Rock's target cards are numbered 1 to {last}.", last=last)
    else:
        cards = tr("The cards for a home-made board are numbered 1 to {last}.", last=last)
    intro = f"{cards} " + tr("Each card is drawn at random and then put back.")
    return _go(rng, intro, FRAGGLES, _DRAW, _number_events(tuple(range(1, last + 1))))


def a_draw(rng: Draws) -> Go:
    counts = a_bag(rng, 3)
    counters = [colour for colour, count in counts.items() for _ in range(count)]
    events: Events = {id: (tr("a {colour} counter", colour=colour_name(id)), [id]) for id in counts}
    intro = f"{bag_text(counts)} " + tr("Each counter is drawn at random and then put back.")
    return _go(rng, intro, MUPPETS, _DRAW, _events(counters, events))


def a_spin(rng: Draws) -> Go:
    intro = tr(
        "The clapboard picks one box of this Script at random. A box gives a kind of move, and its steps."
    )
    return _go(rng, intro, MUPPETS, _SPIN, _script_events(), script_table())


def line_text(line: Instruction) -> str:
    return f"{tr(_KIND_NAMES[line.kind])} {line.steps}"


@cached_by_language()
def script_table() -> FactTable:
    scenes = STAGE.scenes.faces
    rows = [
        [tr("Act {act}", act=act), *(line_text(STAGE.script[act, at]) for at in scenes)]
        for act in STAGE.acts.faces
    ]
    return [[tr("Scene"), *scenes], *rows]


def a_die(rng: Draws) -> tuple[str, tuple[Face, ...]]:
    """One of Fraggle Rock's dice, or one that its house rules allow."""
    if rng.chance(0.3):
        colour, die = rng.choice([("green", ROCK.green), ("red", ROCK.red)])
        return tr("Fraggle Rock's {colour} die", colour=colour_name(colour)), tuple(die.faces)
    size, symbols = rng.choice([6, 6, 8, 10]), rng.randint(1, 3)
    numbers = [*rng.sample(range(1, 7), 3), *rng.choices(range(1, 7), k=size - symbols - 3)]
    return tr("A fair house-rule die"), (*[TURN] * symbols, *sorted(numbers))


def a_scoring_die(rng: Draws) -> tuple[str, tuple[Face, ...], Experiment[int]]:
    """Its introduction, its faces, and the points of one roll."""
    name, faces = a_die(rng)
    say = saying(die=name, faces=faces_text(faces))
    intro = say("{die} has the faces {faces} (the turn symbol ↻ is worth 0 points).")
    return intro, faces, points_of(faces)


def a_bag(rng: Draws, colours: int) -> dict[str, int]:
    return {colour: rng.randint(2, 8) for colour in rng.sample(COLOURS, colours)}


@lru_cache(maxsize=1024)
def points_of(faces: tuple[Face, ...]) -> Experiment[int]:
    return Die([worth(face).points for face in faces])


@lru_cache(maxsize=1024)
def attempt(p: Fraction) -> Experiment[bool]:
    return Spinner({True: p, False: 1 - p})


@lru_cache(maxsize=1024)
def successes(p: Fraction, tries: int) -> Experiment[int]:
    return attempt(p).count(True, tries)


def hundredths(rng: Draws, low: int, high: int, step: int = 5) -> Fraction:
    return Fraction(rng.randrange(low, high + 1, step), 100)


def _go(
    rng: Draws,
    intro: str,
    names: Sequence[str],
    noun: str,
    outcomes: tuple[int, list[Wanted]],
    table: FactTable = (),
) -> Go:
    size, events = outcomes
    a, b = rng.sample(events, 2)
    return Go(intro, rng.choice(names), tr(noun), size, a, b, table)


def _events(outcomes: Sequence[Any], events: Events) -> tuple[int, list[Wanted]]:
    """How many outcomes there are, and the events that are neither impossible nor nearly certain."""
    size, usable = len(outcomes), []
    for id, (words, among) in events.items():
        places = frozenset(place for place, outcome in enumerate(outcomes) if outcome in among)
        if 0 < len(places) <= 0.75 * size:
            usable.append(Wanted(id, words, places, Fraction(len(places), size)))
    return size, usable


@cached_by_language(1024)
def _number_events(faces: tuple[Face, ...]) -> tuple[int, list[Wanted]]:
    top = max(worth(face).points for face in faces)
    events: Events = {
        "turn": (tr("the turn symbol"), [TURN]),
        "even": (tr("an even number"), range(2, top + 1, 2)),
        "odd": (tr("an odd number"), range(1, top + 1, 2)),
        "threes": (tr("a multiple of 3"), range(3, top + 1, 3)),
        "prime": (tr("a prime number"), [2, 3, 5, 7, 11, 13, 17, 19]),
        "high": (tr("a number greater than {limit}", limit=top * 2 // 3), range(top * 2 // 3 + 1, top + 1)),
        "low": (tr("a number less than {limit}", limit=top // 2 + 1), range(1, top // 2 + 1)),
        "top": (tr("the number {top}", top=top), [top] * (top <= 6)),
        "square": (tr("a square number"), [1, 4, 9, 16] * (top > 6)),
    }
    return _events(faces, events)


@cached_by_language()
def _script_events() -> tuple[int, list[Wanted]]:
    lines = list(STAGE.script.values())
    events = {}
    for kind in KINDS:
        words = tr("a move marked “{kind}”", kind=tr(_KIND_NAMES[kind]))
        events[kind] = words, [x for x in lines if x.kind == kind]
    for steps in sorted({line.steps for line in lines}):
        words = trn("a move of {n} step", "a move of {n} steps", steps)
        events[str(steps)] = words, [x for x in lines if x.steps == steps]
    return _events(lines, events)
