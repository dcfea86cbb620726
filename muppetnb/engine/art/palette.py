"""The colours that both boards share, and ways to mix them."""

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

PLAYER_COLOURS = {
    "red": "#e02b3d",
    "blue": "#2570e0",
    "green": "#14893e",
    "yellow": "#ffd92e",
    "gobo": "#ff8f1f",
    "mokey": "#ff8ad4",
    "wembley": "#ffe234",
    "boober": "#2fd6b5",
}


def player_colour(player: str) -> str:
    """The colour of a player of either game, as "#rrggbb"."""
    return PLAYER_COLOURS[player]


def mix(colour: str, other: str, share: float) -> str:
    """
    >>> mix("#000000", "#ff8000", 0.5)
    '#804000'
    """
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def faded(colour: str, opacity: float) -> str:
    return f"{colour[:7]}{round(opacity * 255):02x}"


def solid(colour: str) -> str:
    """How a see-through colour looks on white."""
    return mix(WHITE, colour, int(colour[7:] or "ff", 16) / 255)


def ink_on(colour: str) -> str:
    """Dark or white, whichever is easier to read on this colour."""
    red, green, blue = ((channel / 255) ** 2.2 for channel in _channels(colour))
    return INK if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.21 else WHITE


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:7])
