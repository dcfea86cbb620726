"""A turntable: at each of its positions, some holes or traps are closed."""

from collections.abc import Mapping
from typing import NamedTuple

from muppetnb.engine import fields
from muppetnb.engine.errors import BoardError
from muppetnb.text import listed, quoted

HEAP = "heap"


class Setting(NamedTuple):
    """One position of a turntable."""

    letters: tuple[str, ...]
    closed: frozenset[str]
    """The spaces that carry those letters."""
    heap: bool

    @property
    def data(self) -> list[str]:
        return [*self.letters, HEAP] if self.heap else list(self.letters)


Turntable = tuple[Setting, ...]


def read_turntable(value: object, half: str, holes: Mapping[str, str]) -> Turntable:
    """`holes` gives the letter of each hole or trap in this half of the board."""
    settings = []
    known = sorted(set(holes.values())) + ([HEAP] if half == "cave" else [])
    for position, entry in enumerate(fields.entries(value, f"turntables.{half}")):
        place = f"turntables.{half}, position {position}"
        shown = [fields.text(mark, place).lower() for mark in fields.entries(entry, place, may_be_empty=True)]
        for mark in shown:
            if mark not in known:
                raise BoardError(
                    f"{place}: {quoted(mark)} is not in the {half} half of the map. "
                    f"This turntable can show {listed(known, 'or')}."
                )
        letters = tuple(sorted(set(shown) - {HEAP}))
        closed = frozenset(space for space, letter in holes.items() if letter in letters)
        settings.append(Setting(letters, closed, HEAP in shown))
    if all(setting.heap for setting in settings):
        raise BoardError(
            f"turntables.{half}: a game can't start on the Trash Heap, so one position must be free of it."
        )
    return tuple(settings)
