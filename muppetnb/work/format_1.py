"""Work in hand-in format 1, which held totals, letters and labels, as entries.

The words in this file are those that were stored then. They must not follow a lesson's rewording.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from muppetnb.storage import Entry, stable_id
from muppetnb.work.entries import (
    MAX_NAME,
    Count,
    CountsById,
    Designed,
    Forgot,
    Goes,
    Hinted,
    LessonEntry,
    Reported,
    Resumed,
    ShortId,
    Shown,
    Signed,
    Simulated,
    Tried,
    Typed,
)
from muppetnb.work.work import Work

_TICKS = 1_000
"""Format 1 had no clock. Its entries are dated by its revision, so many milliseconds for each."""
_FIRST_REAL_TIME = 10**12  # the year 2001
_MOST_PARTNERS = 3

_EXPLANATION = "explain"
_OPTIONS = {
    (1, "equal"): "kinds pairs steps",
    (3, "verdict"): "loaded fair plausible owed",
    (4, "choose"): "both green same",
    (5, "likeliest"): "first second third same",
    (7, "memory"): "boober red same",
    (8, "twenty"): "helps same unknown",
    (8, "twins"): "bot start colour luck",
    (8, "best"): "muppets set selfish",
    (9, "proof"): "fair unfair unknown",
    (9, "retest"): "nothing again trim",
}
_OUTCOMES = {
    "own Muppet": "own",
    "own Muppet, diagonally": "diagonal",
    "any Set": "set",
    "Set or own Muppet": "either",
    "rival's Muppet": "other",
    **{f"back {spaces}": f"back-{spaces}" for spaces in (4, 5, 6)},
    "a turn symbol": "some",
    "no turn symbol": "none",
    **{
        f"{dice}: {ending}": f"{dice.split()[0]}-{id}"
        for dice in ("green die", "both dice")
        for ending, id in [
            ("home", "home"),
            ("Trash Heap", "heap"),
            ("not home yet", "out"),
            ("still in the caves", "caves"),
        ]
    },
    **{f"home on jump {number}": f"jump-{number}" for number in (1, 2, 3, 4)},
    "home later": "later",
    "1 to 3 turns": "to-3",
    "4 to 6 turns": "to-6",
    "7 to 10 turns": "to-10",
    "11 turns or more": "longer",
    **{f"{colour} won": colour for colour in ("red", "blue", "green", "yellow")},
}
_CHANGES = {
    "one step more": "more",
    "always one step": "one",
    "your own Muppet instead": "own",
    "any Set instead": "set",
    "a rival's Muppet instead": "other",
}


class _Answer(msgspec.Struct):
    tries: Annotated[list[Typed], Meta(max_length=30)]
    hints: Annotated[int, Meta(ge=0, le=30)]
    shown: bool


class _Work(msgspec.Struct):
    lesson: Annotated[int, Meta(ge=1, le=9)]
    id: ShortId
    revision: Annotated[int, Meta(ge=0, lt=10**8)]
    name: Annotated[str, Meta(max_length=MAX_NAME)]
    answers: Annotated[dict[ShortId, _Answer], Meta(max_length=100)]
    counts: Annotated[dict[ShortId, CountsById], Meta(max_length=100)]
    runs: Annotated[dict[ShortId, tuple[Count, Count]], Meta(max_length=100)]
    design: Annotated[dict[ShortId, Typed], Meta(max_length=100)]


def is_converted(entry: Entry) -> bool:
    return entry.at < _FIRST_REAL_TIME


def to_work(data: Any) -> Work:
    """The same work always gives the same entries, and a later revision repeats the ids of what it kept."""
    old = msgspec.convert(data, _Work)
    if not any([old.name, old.answers, old.counts, old.runs, old.design]):
        return Work(str(old.lesson))
    revision, begins = stable_id(old), (old.revision + 1) * _TICKS
    totals = [
        msgspec.structs.replace(entry, id=stable_id(revision, place), at=begins + place)
        for place, entry in enumerate(_overwritten(old))
    ]
    return Work.of(str(old.lesson), [Resumed(id=stable_id(old.id), at=0), *_added_to(old), *totals])


def origin(work: Work) -> str:
    """What all revisions and copies of one work in format 1 have in common. Empty for any other work."""
    return work.entries[0].id if work.entries and is_converted(work.entries[0]) else ""


def is_earlier_revision(earlier: Work, later: Work) -> bool:
    """Could the one have grown into the other while both were in format 1?"""
    if not origin(earlier) or origin(earlier) != origin(later):
        return False
    revisions = [max(each.at for each in work.entries if is_converted(each)) for work in (earlier, later)]
    boards = {entry.step for entry in earlier.entries if isinstance(entry, Goes)}
    return (
        revisions[0] // _TICKS < revisions[1] // _TICKS
        and all(each.id in later.ids for each in earlier.entries if not _TICKS <= each.at < _FIRST_REAL_TIME)
        and all(earlier.counts(board) <= later.counts(board) for board in boards)
    )


def unshared_totals(pupils: Sequence[Sequence[Work]], board: str) -> Iterator[Counter[str]]:
    """For each pupil's hand-ins, the goes from format 1 that no pupil before her has too.

    Partners share the goes of the hand-in that they grew from. Two with none such share all that they could.
    More copies than that come from a folder that was given out, and share nothing.
    """
    works = [Work.merged(own) for own in pupils]
    totals = [[goes for goes in work.at_step(board, Goes) if goes.total_of] for work in works]
    copies = Counter(map(origin, works))
    earlier = [work for own in pupils for work in own if any(is_earlier_revision(work, each) for each in own)]
    so_far: dict[str, Goes] = {}
    for work, own in zip(works, totals, strict=True):
        may_be_partner = own and copies[origin(work)] <= _MOST_PARTNERS
        forks = [fork for fork in earlier if is_earlier_revision(fork, work)] if may_be_partner else []
        known = [*own, *(goes for fork in forks for goes in fork.at_step(board, Goes) if goes.total_of)]
        shared = [goes for goes in known if goes.id in so_far]
        if copies[origin(work)] == 2 and not shared:
            shared = [goes for goes in so_far.values() if own and goes.total_of == own[0].total_of]
        yield _largest(own) - _largest(shared)
        so_far |= {goes.id: goes for goes in known}


def _largest(totals: list[Goes]) -> Counter[str]:
    return reduce(or_, (Counter(goes.counts) for goes in totals), Counter())


def _added_to(old: _Work) -> Iterator[LessonEntry]:
    for key, answer in old.answers.items():
        options = dict(zip("ABCD", _OPTIONS.get((old.lesson, key), "").split(), strict=False))
        for place, text in enumerate(answer.tries if key != _EXPLANATION else (), 1):
            yield Tried(key, options.get(text, text), id=stable_id(old.id, key, place, text), at=place)
        for place in range(answer.hints):
            yield Hinted(key, id=stable_id(old.id, key, "hint", place), at=100 + place)
        if answer.shown:
            yield Shown(key, id=stable_id(old.id, key, "shown"), at=200)


def _overwritten(old: _Work) -> Iterator[LessonEntry]:
    """What each revision held afresh."""
    yield Signed(old.name)
    if _EXPLANATION in old.answers:
        yield from (Tried(_EXPLANATION, text) for text in old.answers[_EXPLANATION].tries)
    # Goes came after a locked prediction, so copies that predicted differently have none in common.
    line = stable_id(old.id, old.answers["guess"].tries if "guess" in old.answers else [])
    for key, counts in old.counts.items():
        yield Goes(key, {_OUTCOMES.get(label, label): n for label, n in counts.items()}, total_of=line)
    for key, (hits, tries) in old.runs.items():
        yield from (Forgot(key), Simulated(key, hits, tries))
    if old.design:
        match, report = _match_key(old.design), old.design.get("report", "")
        yield Designed("design", match)
        if report and "No games yet" not in report:
            yield Reported("design", match, report)


def _match_key(design: dict[str, str]) -> str:
    def words(name: str) -> list[str]:
        return design.get(name, "").replace(",", "").replace(" or ", " ").split()

    if design.get("game") == "Fraggle Rock":
        parts = [["rock"], *map(words, ["players", "cards", "green die", "red die", "lucky"])]
    else:
        colours = [colour for colour in ("red", "blue", "green", "yellow") if design.get(colour) == "True"]
        kinds = [
            kind for kind in ("own", "diagonal", "set", "either", "other") if design.get(kind) in _CHANGES
        ]
        parts = [
            ["show"],
            colours,
            words("starter"),
            [],
            [f"{kind}={_CHANGES[design[kind]]}" for kind in kinds],
        ]
    return "/".join(" ".join(part) for part in parts)[:300]
