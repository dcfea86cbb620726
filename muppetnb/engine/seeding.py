"""A game's random numbers, and the contest for the first turn."""

import operator
import random
import secrets
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from muppetnb.chance import Die
from muppetnb.engine.errors import IllegalMove
from muppetnb.engine.players import find_player
from muppetnb.errors import Refusal
from muppetnb.language import tr
from muppetnb.text import listed, quoted

FaceT = TypeVar("FaceT")

Contest = list[dict[str, Any]]
"""One entry for each round: what each player still in it spun or rolled."""


def choose_seed(seed: int | None) -> int:
    try:
        return secrets.randbelow(10**9) if seed is None else operator.index(seed)
    except TypeError:
        raise Refusal(tr("A seed is a whole number, not {seed}.", seed=quoted(seed))) from None


def stream(seed: int, *purpose: object) -> random.Random:
    """Each purpose has its own numbers, so an undone roll comes out the same when it is rolled again."""
    return random.Random(":".join(map(str, (seed, *purpose))))


def find_face(typed: object, die: Die[FaceT], name: str, label: Callable[[FaceT], str] = str) -> FaceT:
    """The face that somebody read off a real die or spinner, typed as it is stored or as it is labelled."""
    faces = {key: face for face in die.faces for key in (str(face), label(face).lower())}
    if (key := str(typed).strip().lower()) not in faces:
        raise IllegalMove(
            tr(
                "The {die} can't show {typed}. It shows {faces}.",
                die=tr(name),
                typed=quoted(typed),
                faces=listed(dict.fromkeys(map(label, die.faces)), "or"),
            )
        )
    return faces[key]


def who_starts(players: Sequence[str], agreed: str | None, die: Die[Any], seed: int) -> tuple[str, Contest]:
    """The highest number starts; symbols, and ties for highest, go again."""
    if agreed is not None:
        return find_player(agreed, players), []
    contest: Contest = []
    can_differ = len({face for face in die.faces if isinstance(face, int)}) > 1
    rng = stream(seed, "first")
    while can_differ and len(players) > 1:
        numbers: dict[str, int] = {}
        while waiting := [player for player in players if player not in numbers]:
            contest.append({player: die.draw(rng) for player in waiting})
            numbers |= {player: face for player, face in contest[-1].items() if isinstance(face, int)}
        players = [player for player in players if numbers[player] == max(numbers.values())]
    return players[0], contest


def read_contest(saved: Contest, players: Sequence[str], die: Die[Any], name: str) -> Contest:
    return [
        {find_player(p, players): find_face(face, die, name) for p, face in faces.items()} for faces in saved
    ]
