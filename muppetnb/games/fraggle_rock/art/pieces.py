"""The Fraggles on the map, and the marks round them."""

from collections.abc import Iterator
from functools import lru_cache

from muppetnb.engine import Layer, Line, Marks, Point, Polygon, Shape, Text
from muppetnb.engine.art import overlays
from muppetnb.engine.art.geometry import placed, polar, ring, rounded, star
from muppetnb.engine.art.icons import BURST, GROUND_SHADOW, HEART, ROUND, token
from muppetnb.engine.art.layout import WIDTH
from muppetnb.engine.art.palette import GOLD, INK, ink_on
from muppetnb.engine.art.timing import Pose
from muppetnb.games.fraggle_rock.art.obstacles import BARS
from muppetnb.games.fraggle_rock.art.terrain import layout_of
from muppetnb.games.fraggle_rock.rules.state import RockState
from muppetnb.games.fraggle_rock.words import WORDS

PLAYER_COLOURS = {
    "gobo": "#ff8f1f",
    "mokey": "#ff8ad4",
    "wembley": "#ffe234",
    "boober": "#2fd6b5",
    "red": "#e02b3d",
}
OUTLINES = {
    "gobo": rounded(((0, -1.6), (1.3, 0.88), (-1.3, 0.88)), cut=0.2),
    "mokey": rounded(ring(0, 0, [1.3] * 4), cut=0.14),
    "wembley": BURST,
    "boober": ROUND,
    "red": HEART,
}
"""For those who can't tell the colours apart."""
HUDDLES = {1: (0, 1), 2: (0.66, 0.84), 3: (0.82, 0.8), 4: (0.98, 0.78), 5: (1.12, 0.77)}
"""For so many Fraggles on a space: how far each stands from its middle, and their size."""


@lru_cache(maxsize=8)
def fraggle(player: str) -> Layer:
    return token(PLAYER_COLOURS[player], OUTLINES[player], WORDS.player(player)[0])


def pieces(state: RockState, marks: Marks, pose: Pose | None = None) -> Iterator[Shape]:
    layout = layout_of(state.board)
    places = _places(state)
    if marks.moves:
        yield from overlays.halo(*places[marks.moves[0].piece], chosen=True)
    printed = {*state.board.arrow, *state.at, *marks.tinted}
    for space in dict.fromkeys(move.to for move in marks.moves):
        plain = state.board.grid.marks[space] == "." and space not in printed
        yield from overlays.end_space(layout, space, plain=plain)
    yield from overlays.hint(layout, marks.route)
    for player in sorted(places, key=lambda player: player == state.turn):
        if pose is None or player != pose.piece:
            yield from _standing(player, *places[player])
    for space in dict.fromkeys(state.at):
        if space in state.board.traps and space in state.closed:
            yield from placed(BARS, *layout.centre(space), layout.piece_radius * 1.15)
    yield from _flags(state, marks.hands)
    for space in dict.fromkeys(move.to for move in marks.moves if move.collects):
        yield from placed(_PRIZE, *layout.centre(space), layout.piece_radius)
    if pose:
        yield from placed(fraggle(pose.piece), *pose.at, layout.piece_radius * pose.size, pose.tilt)
    if state.winner:
        yield from overlays.banner(WORDS.wins(state.winner), PLAYER_COLOURS[state.winner])


_PRIZE: Layer = (Polygon(star(0.78, 0.72, 0.62), GOLD, INK, 0.1),)


def _places(state: RockState) -> dict[str, tuple[Point, float]]:
    """Where each Fraggle stands, and its radius. Those on one space make a ring."""
    layout, places = layout_of(state.board), {}
    for player, space in state.positions.items():
        group = [other for other, where in state.positions.items() if where == space]
        spread, size = (share * layout.piece_radius for share in HUDDLES[len(group)])
        angle = (group.index(player) - 0.5) / len(group)
        x, y = layout.centre(space)
        margin = spread + size
        x = min(max(x, layout.left + min(margin, layout.cell * 0.68)), WIDTH - 2 - margin)
        places[player] = polar(x, max(y, margin + 3), spread, angle), size
    return places


@lru_cache(maxsize=256)
def _standing(player: str, at: Point, radius: float) -> Layer:
    return placed((GROUND_SHADOW, *fraggle(player)), *at, radius)


def _flags(state: RockState, players: frozenset[str]) -> Iterator[Shape]:
    """A flag with the player's initial on each target still to find."""
    layout = layout_of(state.board)
    for number, space in state.board.targets.items():
        seekers = [player for player in state.players if player in players and number in state.todo[player]]
        x, y = layout.centre(space)
        size = max(layout.piece_radius, 10)
        for index, player in enumerate(seekers):
            yield from placed(_flag(player), x + size * (0.6 - index), max(y - size * 0.3, size * 1.6), size)


def _flag(player: str) -> Layer:
    colour = PLAYER_COLOURS[player]
    return (
        Line(((0, 0), (0, -1.45)), INK, 0.14),
        Polygon(((0, -1.48), (1.4, -1.48), (1.1, -1), (1.4, -0.52), (0, -0.52)), colour, INK, 0.1),
        Text(0.55, -0.98, WORDS.player(player)[0], 0.8, ink_on(colour), bold=True),
    )
