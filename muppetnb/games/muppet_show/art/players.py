"""Each team has a colour, and an outline for those who can't tell the colours apart."""

from muppetnb.engine.art.geometry import ring, rounded
from muppetnb.engine.art.tokens import BURST, HEART, ROUND

PLAYER_COLOURS = {"red": "#e02b3d", "blue": "#2570e0", "green": "#14893e", "yellow": "#ffd92e"}
OUTLINES = {
    "red": HEART,
    "blue": ROUND,
    "green": rounded(ring(0, 0, [1.08] * 6, first=0.25), times=1, cut=0.1),
    "yellow": BURST,
}
