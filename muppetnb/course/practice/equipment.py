"""The dice, spinners, cards and bags that questions are about, each with two events to ask about."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, NamedTuple

from muppetnb.chance import Die, Experiment, Spinner
from muppetnb.course.practice.wording import (
    COLOURS,
    FRAGGLES,
    MUPPETS,
    POINTS,
    SYMBOL,
    bag_text,
    faces_text,
    unreduced,
)
from muppetnb.engine.board_file import board_or_stock
from muppetnb.games.fraggle_rock.rules.board import RockBoard
from muppetnb.games.fraggle_rock.rules.dice import TURN, Face, worth
from muppetnb.games.muppet_show.rules.board import ShowBoard
from muppetnb.games.muppet_show.rules.script import KINDS
from muppetnb.lessons.templates import Draws, FactTable, Problem, Value, WrongValue
from muppetnb.text import counted, listed

ROCK, STAGE = board_or_stock(None, RockBoard), board_or_stock(None, ShowBoard)
SCRIPT: list[list[Any]] = [
    ["Scene", *STAGE.scenes.faces],
    *([f"Act {act}", *(STAGE.script[act, at].code for at in STAGE.scenes.faces)] for act in STAGE.acts.faces),
]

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
    def does(self) -> str:
        return f"{self.who} {self.noun}s"

    @property
    def overlap(self) -> int:
        return len(self.a.places & self.b.places)

    def chance(self, ways: int) -> Fraction:
        return Fraction(ways, self.size)

    def ask(
        self, question: str, answer: Value, hint: str, working: str, *wrong: WrongValue, **more: Any
    ) -> Problem:
        """The question after the introduction. Its first step counts the events that it names."""
        named = [event for event in (self.a, self.b) if event.words in question and event.p != answer]
        steps = [f"P({event}) = {unreduced(event.ways, self.size)}" for event in named]
        first = f"For one {self.noun}, {listed(steps)}." if steps else ""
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
    intro = f"{name} has the faces {faces_text(faces)} {SYMBOL}."
    return _go(rng, intro, FRAGGLES, "roll", _number_events(faces))


def a_number(rng: Draws) -> Go:
    if rng.chance(0.3):
        intro = f"The Scene spinner has equal sectors numbered 1 to {len(STAGE.scenes.faces)}."
        return _go(rng, intro, MUPPETS, "spin", _number_events(tuple(STAGE.scenes.faces)))
    last = rng.choice([len(ROCK.targets), len(ROCK.targets), 9, 15, 16, 20])
    cards = "Fraggle Rock's target cards" if last == len(ROCK.targets) else "The cards for a home-made board"
    intro = f"{cards} are numbered 1 to {last}. Each card is drawn at random and then put back."
    return _go(rng, intro, FRAGGLES, "draw", _number_events(tuple(range(1, last + 1))))


def a_draw(rng: Draws) -> Go:
    counts = a_bag(rng, 3)
    counters = [colour for colour, count in counts.items() for _ in range(count)]
    events: Events = {colour: (f"a {colour} counter", [colour]) for colour in counts}
    intro = f"{bag_text(counts)} Each counter is drawn at random and then put back."
    return _go(rng, intro, MUPPETS, "draw", _events(counters, events))


def a_spin(rng: Draws) -> Go:
    intro = "The clapboard picks one box of this Script at random. A box gives a kind of move, and its steps."
    return _go(rng, intro, MUPPETS, "spin", _script_events(), SCRIPT)


def a_die(rng: Draws) -> tuple[str, tuple[Face, ...]]:
    """One of Fraggle Rock's dice, or one that its house rules allow."""
    if rng.chance(0.3):
        colour, die = rng.choice([("green", ROCK.green), ("red", ROCK.red)])
        return f"Fraggle Rock's {colour} die", tuple(die.faces)
    size, symbols = rng.choice([6, 6, 8, 10]), rng.randint(1, 3)
    numbers = [*rng.sample(range(1, 7), 3), *rng.choices(range(1, 7), k=size - symbols - 3)]
    return "A fair house-rule die", (*[TURN] * symbols, *sorted(numbers))


def a_scoring_die(rng: Draws) -> tuple[str, tuple[Face, ...], Experiment[int]]:
    """Its introduction, its faces, and the points of one roll."""
    name, faces = a_die(rng)
    return f"{name} has the faces {faces_text(faces)} {POINTS}.", faces, points_of(faces)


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
    return Go(intro, rng.choice(names), noun, size, a, b, table)


def _events(outcomes: Sequence[Any], events: Events) -> tuple[int, list[Wanted]]:
    """How many outcomes there are, and the events that are neither impossible nor nearly certain."""
    size, usable = len(outcomes), []
    for id, (words, among) in events.items():
        places = frozenset(place for place, outcome in enumerate(outcomes) if outcome in among)
        if 0 < len(places) <= 0.75 * size:
            usable.append(Wanted(id, words, places, Fraction(len(places), size)))
    return size, usable


@lru_cache(maxsize=1024)
def _number_events(faces: tuple[Face, ...]) -> tuple[int, list[Wanted]]:
    top = max(worth(face).points for face in faces)
    events: Events = {
        "turn": ("the turn symbol", [TURN]),
        "even": ("an even number", range(2, top + 1, 2)),
        "odd": ("an odd number", range(1, top + 1, 2)),
        "threes": ("a multiple of 3", range(3, top + 1, 3)),
        "prime": ("a prime number", [2, 3, 5, 7, 11, 13, 17, 19]),
        "high": (f"a number greater than {top * 2 // 3}", range(top * 2 // 3 + 1, top + 1)),
        "low": (f"a number less than {top // 2 + 1}", range(1, top // 2 + 1)),
        "top": (f"the number {top}", [top] * (top <= 6)),
        "square": ("a square number", [1, 4, 9, 16] * (top > 6)),
    }
    return _events(faces, events)


@cache
def _script_events() -> tuple[int, list[Wanted]]:
    lines = list(STAGE.script.values())
    events = {kind: (f"a move marked “{kind}”", [x for x in lines if x.kind == kind]) for kind in KINDS}
    for steps in sorted({line.steps for line in lines}):
        events[str(steps)] = f"a move of {counted(steps, 'step')}", [x for x in lines if x.steps == steps]
    return _events(lines, events)
