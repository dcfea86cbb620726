"""What can happen in a lesson. Steps, options and outcomes are named by their ids."""

import re
from typing import Annotated

from msgspec import Meta, Struct

from muppetnb.errors import Refusal
from muppetnb.storage import Entry

MAX_NAME = 60
MAX_DRAFT = 10_000
MAX_SECRET_SPINS = 100
MAX_COUNT = 1_000_000_000
MAX_WORDS = 200
MAX_WORD = 200
MAX_VARIABLES = 30
READING_STARTS, READING_ENDS = "⟦=", "⟧"

ShortId = Annotated[str, Meta(max_length=80)]
MatchKey = Annotated[str, Meta(max_length=300)]
Typed = Annotated[str, Meta(max_length=MAX_DRAFT)]
Count = Annotated[int, Meta(ge=0, le=MAX_COUNT)]
CountsById = Annotated[dict[ShortId, Count], Meta(max_length=1_000)]
DrawnValue = (
    Annotated[int, Meta(gt=-(10**15), lt=10**15)] | Annotated[float, Meta(gt=-1e15, lt=1e15)] | ShortId
)
DrawnValues = Annotated[tuple[tuple[ShortId, DrawnValue], ...], Meta(max_length=MAX_VARIABLES)]
"""A pupil's own numbers in a lesson that varies, each after its name."""


def without_readings(stored: str) -> str:
    """Just what the pupil typed. `lessons.readings` puts the English reading after each of her numbers."""
    if READING_STARTS not in stored:
        return stored
    return re.sub(f"{READING_STARTS}[^⟦⟧]*{READING_ENDS}", "", stored)


class Signed(Entry, frozen=True):
    name: Annotated[str, Meta(max_length=MAX_NAME)]


class Resumed(Entry, frozen=True):
    """Somebody went on from a code here. It may have been a partner's."""


class Addressed(Entry, frozen=True):
    """It was begun from one pupil's own link to an assignment."""

    pupil: ShortId


class VariantEntry(Entry, frozen=True, kw_only=True):
    """It carries the numbers that were on the screen, so it means the same in a partner's work."""

    values: DrawnValues = ()


class NumbersDealt(VariantEntry, frozen=True, tag="dealt"):
    """The pupil was given her own numbers."""


class StepEntry(VariantEntry, frozen=True):
    step: ShortId


class Tried(StepEntry, frozen=True):
    text: Typed


class TriedVariant(Tried, frozen=True, tag="varied"):
    """A try at a question that uses her numbers. `right` stands only if the file can't use them any more."""

    right: bool = False


class Practised(Tried, frozen=True):
    """A try at a practice question. It keeps its mark, since a later release may not make that question."""

    right: bool = False
    misconception: Annotated[str, Meta(max_length=300)] = ""
    """The reply that she was given for a known mistake, as earlier releases stored it."""
    mistake: ShortId = ""
    """The id of the misconception that it shows, if any."""


class NumbersDrawn(StepEntry, frozen=True, tag="drawn"):
    """The numbers of a practice question, in the order in which its template drew them."""

    numbers: Annotated[list[int | float | ShortId], Meta(max_length=200)]


class Drafted(StepEntry, frozen=True):
    """What stands in a question's box, and has not been checked."""

    text: Typed


class Hinted(StepEntry, frozen=True):
    pass


class Shown(StepEntry, frozen=True):
    """The pupil asked to see the answer."""


class Revealed(StepEntry, frozen=True):
    """The teacher showed the class the answer while this pupil had the lesson open."""


class ExperimentStamp(Struct, frozen=True, array_like=True):
    """An experiment as it was when results were stored, so that they can follow a renaming."""

    experiment: ShortId
    """A digest of its outcomes and their chances."""
    shape: ShortId
    """A digest of its chances and its event, which is the same in any wording and any order."""
    words: Annotated[tuple[Annotated[str, Meta(max_length=MAX_WORD)], ...], Meta(max_length=MAX_WORDS)]
    """The words that its outcomes are made of, sorted by their roles in that shape."""


class Goes(StepEntry, frozen=True):
    """How some goes ended, on the board or with real dice."""

    counts: CountsById
    total_of: ShortId = ""
    """Format 1 kept only totals. Those with the same `total_of` overlap, and are not added up."""
    stamp: ExperimentStamp | None = None
    hits: Count = 0
    """How many of the goes gave the event, if there is a stamp."""

    def __post_init__(self) -> None:
        if self.hits > sum(self.counts.values()):
            raise Refusal("There can't be more successes than goes")


class Simulated(StepEntry, frozen=True):
    hits: Count
    tries: Count
    misses: CountsById = {}  # noqa: RUF012 (msgspec copies it)
    """How the other trials ended, as far as that is known."""
    kinds_of_hit: CountsById = {}  # noqa: RUF012
    """How the hits ended, as far as that is known."""
    stamp: ExperimentStamp | None = None

    def __post_init__(self) -> None:
        if self.hits + sum(self.misses.values()) > self.tries:
            raise Refusal("A simulation can't have more results than trials")


class SecretSpins(StepEntry, frozen=True):
    """Some spins of a secret spinner, after the first `start`. The seal tells which spinner it is."""

    seal: Annotated[str, Meta(pattern=r"^[0-9a-f]{12}$")]
    planned: Annotated[int, Meta(ge=1, le=MAX_SECRET_SPINS)]
    start: Count
    results: Annotated[list[bool], Meta(max_length=MAX_SECRET_SPINS)]


class Designed(StepEntry, frozen=True):
    """The pupil set up this match in an arena."""

    match: MatchKey


class Played(StepEntry, frozen=True):
    """Bots played some games of a match. The games that nobody won were cut short."""

    match: MatchKey
    games: Count
    wins: CountsById
    turns: Count

    def __post_init__(self) -> None:
        if sum(self.wins.values()) > self.games:
            raise Refusal("A test can't have more wins than games")


class Reported(StepEntry, frozen=True):
    """A test of a match from format 1, which kept only these words."""

    match: MatchKey
    text: Typed


class Forgot(StepEntry, frozen=True):
    """The step's trials, or its games of one match, no longer count."""

    match: MatchKey = ""


LessonEntry = (
    Signed
    | Resumed
    | Addressed
    | NumbersDealt
    | Tried
    | TriedVariant
    | Practised
    | NumbersDrawn
    | Drafted
    | Hinted
    | Shown
    | Revealed
    | Goes
    | Simulated
    | SecretSpins
    | Designed
    | Played
    | Reported
    | Forgot
)
