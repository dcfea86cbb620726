"""The four teams and their pieces."""

from typing import NamedTuple

from muppetnb.engine.errors import IllegalMove
from muppetnb.language import N_, NC_, tr
from muppetnb.text import quoted, suggestion

TEAMS = {
    "red": ("Miss Piggy", "Rowlf", N_("Veterinarian's Hospital")),
    "blue": ("Fozzie Bear", "Scooter", N_("the comedy stage")),
    "green": ("Dr. Teeth", "Animal", N_("the bandstand")),
    "yellow": ("Statler", "Waldorf", N_("the balcony")),
}
COLOURS = tuple(TEAMS)
_TEAM_NAMES = {
    "red": NC_("a team", "Red"),
    "blue": NC_("a team", "Blue"),
    "green": NC_("a team", "Green"),
    "yellow": NC_("a team", "Yellow"),
}
_IN_A_SENTENCE = {
    "red": NC_("a team", "red"),
    "blue": NC_("a team", "blue"),
    "green": NC_("a team", "green"),
    "yellow": NC_("a team", "yellow"),
}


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


def piece_name(piece: str) -> str:
    """Muppets have the same names in every language."""
    name, _, is_set, _ = CAST[piece]
    return tr(name) if is_set else name


def team_name(colour: str) -> str:
    return tr(_TEAM_NAMES[colour])


def colour_name(colour: str) -> str:
    """A team as one would mention it: "Nobody plays red"."""
    return tr(_IN_A_SENTENCE[colour]) if colour in COLOURS else colour


def find_piece(typed: object, pieces: tuple[str, ...]) -> str:
    """The piece that somebody typed: "red-2" or "Rowlf", in either letter case."""
    known = {name: piece for piece in pieces for name in (piece, CAST[piece].name.lower())}
    name = str(typed).strip().lower()
    if name not in known:
        raise IllegalMove(
            tr("There is no piece called {typed}.", typed=quoted(typed)) + suggestion(name, known)
        )
    return known[name]
