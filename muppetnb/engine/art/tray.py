"""The tray under a map: room for spinners or dice, a line of words, and a panel for each player."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from muppetnb.engine.art.geometry import placed
from muppetnb.engine.art.icons import arrowhead
from muppetnb.engine.art.layout import HEIGHT, TRAY_TOP, WIDTH
from muppetnb.engine.art.palette import BRASS, CREAM, GOLD, INK, NIGHT, WHITE
from muppetnb.engine.art.shapes import Layer, Rect, Shape, Text
from muppetnb.engine.state import State
from muppetnb.engine.words import GameWords

PANEL_TOP, PANEL_HEIGHT = 410, 64
GAP = 6
WIDEST_PANEL = 264

BASE: Layer = (Rect(0, TRAY_TOP, WIDTH, HEIGHT - TRAY_TOP, NIGHT), Rect(0, TRAY_TOP, WIDTH, 2, BRASS))


class Plaque(NamedTuple):
    player: str
    name: str
    colour: str
    left: float
    width: float
    lit: bool
    """The player is on turn, or has won."""

    @property
    def ink(self) -> str:
        return INK if self.lit else WHITE

    def frame(self) -> Iterator[Shape]:
        fill, edge = (CREAM, GOLD) if self.lit else ("#372752", self.colour)
        yield Rect(self.left, PANEL_TOP, self.width, PANEL_HEIGHT, fill, edge, 3 if self.lit else 1.2, 8)
        if self.lit:
            yield from placed([arrowhead(GOLD, INK)], self.left + 1, PANEL_TOP + 13, 7, 0.25)


def panels(state: State, words: GameWords[Any], colours: Mapping[str, str], left: float) -> Iterator[Plaque]:
    step = min((WIDTH - left) / len(state.players), WIDEST_PANEL + GAP)
    for seat, player in enumerate(state.players):
        lit = player == (state.winner or state.turn)
        yield Plaque(player, words.player(player), colours[player], left + seat * step, step - GAP, lit)


def status(state: State, words: GameWords[Any], caption: str, left: float) -> Text:
    """The caption if there is one, or else what happens next."""
    line = caption or ": ".join(filter(None, (words.headline(state), words.task(state))))
    colour = WHITE if caption else GOLD
    return Text(left + 2, 398.5, line, 13, colour, not caption, "left", WIDTH - left - 2 * GAP)
