"""Each Fraggle has a colour, and an outline for those who can't tell the colours apart."""

from muppetnb.engine.art.geometry import ring, rounded
from muppetnb.engine.art.tokens import BURST, HEART, ROUND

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
