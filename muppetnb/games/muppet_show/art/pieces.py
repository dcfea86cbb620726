"""Muppets are tokens with eyes. Sets are little stages, each with its emblem."""

from functools import lru_cache

from muppetnb.engine.art.geometry import placed, ring, rounded
from muppetnb.engine.art.icons import BURST, GROUND_SHADOW, HEART, PADLOCK, ROUND, TICK, token
from muppetnb.engine.art.palette import INK, WHITE, ink_on, mix
from muppetnb.engine.art.shapes import Circle, Layer, Line, Point, Polygon, Rect, Text
from muppetnb.games.muppet_show.rules.cast import CAST

PLAYER_COLOURS = {"red": "#e02b3d", "blue": "#2570e0", "green": "#14893e", "yellow": "#ffd92e"}
OUTLINES = {
    "red": HEART,
    "blue": ROUND,
    "green": rounded(ring(0, 0, [1.08] * 6, first=0.25), times=1, cut=0.1),
    "yellow": BURST,
}
"""For those who can't tell the colours apart."""
_FLAT = ((-0.9, 0.92), (-0.9, -0.58), (0, -1.02), (0.9, -0.58), (0.9, 0.92))
_HALF_BALUSTER = ((0.04, -0.3), (0.05, -0.08), (0.15, 0.2), (0.05, 0.44))
_BALUSTER = ((-0.04, -0.3), *_HALF_BALUSTER, *((-x, y) for x, y in _HALF_BALUSTER[:0:-1]))


def initials(piece: str) -> str:
    """
    >>> initials("red-1"), initials("red-2")
    ('MP', 'Ro')
    """
    words = CAST[piece].name.split()
    return "".join(word[0] for word in words) if len(words) > 1 else words[0][:2]


@lru_cache(maxsize=64)
def figure(piece: str, in_play: bool = True) -> Layer:
    team = CAST[piece].colour
    if not CAST[piece].is_set:
        return token(PLAYER_COLOURS[team], OUTLINES[team], initials(piece), asleep=not in_play)
    colour = PLAYER_COLOURS[team]
    return (
        Polygon(_FLAT, INK, INK, 0.3),
        Polygon(_FLAT, colour, WHITE, 0.11),
        Rect(-1.02, 0.7, 2.04, 0.32, mix(colour, INK, 0.5), INK, 0.09, 0.08),
        *_emblem(team, ink_on(colour), -0.04),
    )


@lru_cache(maxsize=256)
def standing(piece: str, at: Point, radius: float, in_play: bool, home: bool) -> Layer:
    """A Muppet at home is locked; a Set at home can still be moved away, so it only gets a tick."""
    badge = placed(TICK if CAST[piece].is_set else PADLOCK, 0.8, 0.72, 0.42) if home and in_play else ()
    return placed((GROUND_SHADOW, *figure(piece, in_play), *badge), *at, radius)


def ghost(piece: str, ink: str) -> Layer:
    """The outline of a piece, where it belongs."""
    team = CAST[piece].colour
    if CAST[piece].is_set:
        return Polygon(_FLAT, None, ink, 0.11), *_emblem(team, ink, 0.1)
    letters = Text(0, 0, initials(piece), 0.86, ink, True, max_width=1.45)
    return Polygon(OUTLINES[team], None, ink, 0.11), letters


def _emblem(team: str, ink: str, y: float) -> Layer:
    """A hospital's cross, a comedian's microphone, a band's notes, a balcony's rail."""
    emblems: dict[str, Layer] = {
        "red": (Line(((-0.38, 0), (0.38, 0)), ink, 0.3), Line(((0, -0.38), (0, 0.38)), ink, 0.3)),
        "blue": (
            Line(((0, -0.42), (0, -0.1)), ink, 0.36),
            Line(((-0.34, -0.14), (-0.26, 0.14), (0, 0.26), (0.26, 0.14), (0.34, -0.14)), ink, 0.1),
            Line(((0, 0.26), (0, 0.52), (-0.26, 0.52), (0.26, 0.52)), ink, 0.1),
        ),
        "green": (
            Line(((-0.16, 0.32), (-0.16, -0.34), (0.42, -0.48), (0.42, 0.2)), ink, 0.14),
            Circle(-0.31, 0.34, 0.21, ink),
            Circle(0.27, 0.22, 0.21, ink),
        ),
        "yellow": (
            *(Line(((-0.6, rail), (0.6, rail)), ink, 0.14) for rail in (-0.32, 0.46)),
            *(shape for x in (-0.4, 0, 0.4) for shape in placed([Polygon(_BALUSTER, ink)], x, 0)),
        ),
    }
    return placed(emblems[team], 0, y)
