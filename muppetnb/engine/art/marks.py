"""The extras that a picture can show on top of the position."""

from typing import Any, NamedTuple

Tints = tuple[tuple[str, str, str], ...]


class Marks(NamedTuple):
    moves: tuple[Any, ...] = ()
    """Moves on offer: their pieces are ringed, and the end spaces of the selected piece are shown."""
    selected: str | None = None
    """A piece, where more than one can move."""
    hands: frozenset[str] = frozenset()
    """Players whose cards are face up in the tray and flagged on the map."""
    route: tuple[str, ...] = ()
    """Spaces to join with a bold arrow, as a hint."""
    tints: Tints = ()
    """(space, colour, short label), painted under the pieces."""
    caption: str = ""
    """One line that says what the tints mean."""

    @property
    def tinted(self) -> set[str]:
        return {space for space, _, _ in self.tints}


NO_MARKS = Marks()
