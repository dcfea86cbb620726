"""The four teams and their pieces."""

from typing import NamedTuple

from muppetnb.engine.errors import IllegalMove
from muppetnb.text import quoted, suggestion

TEAMS = {
    "red": ("Miss Piggy", "Rowlf", "Veterinarian's Hospital"),
    "blue": ("Fozzie Bear", "Scooter", "the comedy stage"),
    "green": ("Dr. Teeth", "Animal", "the bandstand"),
    "yellow": ("Statler", "Waldorf", "the balcony"),
}
COLOURS = tuple(TEAMS)
TEAM_NAMES = {"red": "Red", "blue": "Blue", "green": "Green", "yellow": "Yellow"}


class CastMember(NamedTuple):
    name: str
    colour: str
    is_set: bool
    mark: str
    """Its start on a map. The same in capitals is its final position."""


CAST = {
    f"{colour}-{part}": CastMember(name, colour, part == "set", colour[0] + part[0])
    for colour, names in TEAMS.items()
    for part, name in zip(("1", "2", "set"), names, strict=True)
}


def find_piece(typed: object, pieces: tuple[str, ...]) -> str:
    """The piece that somebody typed: "red-2" or "Rowlf", in either letter case."""
    known = {name: piece for piece in pieces for name in (piece, CAST[piece].name.lower())}
    name = str(typed).strip().lower()
    if name not in known:
        raise IllegalMove(f"There is no piece called {quoted(typed)}.{suggestion(name, known)}")
    return known[name]
