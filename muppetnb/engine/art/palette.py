"""The colours that all boards share, and ways to mix them."""

INK = "#231433"
WHITE = "#ffffff"
CREAM = "#fff4d9"
GOLD = "#ffcb3d"
BRASS = "#c98a1b"
SHADOW = "#1408204d"
NIGHT = "#1d1230"
MUTED = "#b9aacd"
STOP = "#dc2430"
GO = "#23a648"

SEAT_COLOURS = ("#e02b3d", "#2570e0", "#14893e", "#ffd92e", "#ff8f1f", "#ff8ad4", "#ffe234", "#2fd6b5")
"""For confetti, and for players whose game gives them no colour."""


def mix(colour: str, other: str, share: float) -> str:
    """
    >>> mix("#000000", "#ff8000", 0.5)
    '#804000'
    """
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def faded(colour: str, opacity: float) -> str:
    return f"{colour[:7]}{round(opacity * 255):02x}"


def ink_on(colour: str) -> str:
    """Dark or white, whichever is easier to read on this colour."""
    red, green, blue = ((channel / 255) ** 2.2 for channel in _channels(colour))
    return INK if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.21 else WHITE


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:7])
