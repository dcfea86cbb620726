"""How a game looks, and the extras that a picture can show on top of the position."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple

from muppetnb.engine.art.layout import WIDTH, Layout
from muppetnb.engine.art.palette import CREAM, GOLD, NIGHT, SEAT_COLOURS
from muppetnb.engine.art.shapes import Picture, Rect, Text
from muppetnb.engine.state import StateT, Transition
from muppetnb.errors import Refusal
from muppetnb.language import tr

Tints = tuple[tuple[str, str, str], ...]

LINE_HEIGHT = 32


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


class GameArt(Generic[StateT]):
    """By default a game is drawn as its description. A game overrides what it can draw."""

    controls: ClassVar[Mapping[str, Rect]] = {}
    """Places in the picture that can be clicked, each named for an option or for a phase of chance."""
    colours: ClassVar[Mapping[str, str]] = {}
    """Each player's colour, as "#rrggbb"."""

    def colour(self, state: StateT, player: str) -> str:
        return self.colours.get(player) or SEAT_COLOURS[state.players.index(player) % len(SEAT_COLOURS)]

    def picture(self, state: StateT, transitions: Sequence[Transition[StateT]], marks: Marks) -> Picture:
        """The position, with what is still to be seen of the latest transitions (oldest first)."""
        from muppetnb.engine.definition import definition_of

        lines = definition_of(state.board).words.describe(state)
        height = LINE_HEIGHT * (len(lines) + 1)
        words = tuple(
            Text(WIDTH / 2, LINE_HEIGHT * row, line, 20, CREAM if row > 1 else GOLD, max_width=WIDTH - 40)
            for row, line in enumerate(lines, 1)
        )
        return Picture(WIDTH, height, ((Rect(0, 0, WIDTH, height, NIGHT),), (), (), words))

    def frames(self, transitions: Sequence[Transition[StateT]], marks: Marks) -> Iterable[Picture]:
        """The pictures between the last transition's before and after."""
        return ()

    def layout(self, board: Any) -> Layout | None:
        """Where the spaces are, in a game that has any."""
        return None

    def blank(self, board: Any) -> Picture:
        """The board without pieces or tray, to print and play on with real counters."""
        raise Refusal(tr("{game} has no board to print.", game=board.title))

    def printed(self, board: Any) -> Sequence[Picture]:
        """All that a table needs to play on paper, a picture to a page. See `printed_page`."""
        from muppetnb.engine.art.printed_page import board_page

        return [board_page(board.title, self.blank(board))]
